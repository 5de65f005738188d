//! Explains the pairs of figures that look as if they should agree.

use crate::controls::Card;
use crate::panels::words::{Sentence, choice, state_name};
use flippoint_core::analysis::Curve;
use flippoint_workbench::readable::figure;
use flippoint_workbench::{Answer, Screen};
use yew::prelude::*;

pub fn card(screen: &Screen, curve: &Answer<Curve>) -> Html {
    let flips = curve.value.as_ref().and_then(|curve| two_flip_points(screen, curve));
    let sentences: Vec<Sentence> = flips.into_iter().chain(once_and_always(screen)).collect();
    html! {
        if !sentences.is_empty() {
            <Card title="Why the figures differ">
                for sentence in sentences { <p>{ sentence.view() }</p> }
            </Card>
        }
    }
}

/// The flip along this error, against the same flip under the worst error.
fn two_flip_points(screen: &Screen, curve: &Curve) -> Option<Sentence> {
    let (flip, model) = (screen.step.first_flip(curve)?, screen.model());
    let soonest = screen.step.baseline.safety_margin(model, flip.state)?;
    let [here, soonest, lead, rate] =
        [flip.magnitude, soonest, flip.lead, flip.closing_rate].map(|it| figure(screen.problem(), it));
    let words = format!(
        "This error flips # at #, and the worst error at #. There # leads # by {lead}, and this error closes that gap \
         by {rate} for each unit of magnitude. The worst lowers the best action and raises the next by the whole \
         magnitude, which closes their gap by 2."
    );
    let (from, to) = (choice(model, &flip.from), choice(model, &flip.to));
    (here != soonest).then(|| Sentence::of(&words, &[&state_name(model, flip.state), &here, &soonest, &from, &to]))
}

/// What one choice gains when it is taken once, against what the whole policy gains.
fn once_and_always(screen: &Screen) -> Option<Sentence> {
    let (step, model, state) = (&screen.step, screen.model(), screen.state.focus());
    let best = &step.exact.policy[state];
    let (advantage, gain) = (step.baseline.advantage(state, best), step.exact.change.clean());
    let (once, always) = (figure(screen.problem(), advantage), figure(screen.problem(), gain));
    let words = "At #, # is worth # more than the reference’s choice, yet the exact step makes the return # higher. An \
        action value counts taking the action once, and following the reference after that. The return counts the \
        new choice at every visit to every state, discounted.";
    (advantage > 0.0 && gain > 0.0 && once != always)
        .then(|| Sentence::of(words, &[&state_name(model, state), &choice(model, best), &once, &always]))
}
