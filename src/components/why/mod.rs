//! The Why it holds tab: the theorem with the present numbers, its proof, and the cautious steps that it allows.

mod cautious;
mod statement;

use super::controls::{Slider, card, div, figure, labelled, later, pending, select, whole};
use super::words::{Sentence, clipped};
use super::{Screen, ScreenProps, perturb};
use crate::chart::{Chart, Ink, Note, Scale, Shape};
use crate::jobs;
use crate::state::Panel;
use flippoint_core::analysis::{Judged, Unrolling};
use flippoint_core::readable::{counted, short};
use flippoint_core::solve::Limit;
use yew::prelude::*;

/// The policy that the theorem is applied to.
#[derive(Clone, Copy)]
struct NewPolicy<'a> {
    name: &'static str,
    ink: Ink,
    evaluated: &'a Judged,
}

impl<'a> NewPolicy<'a> {
    fn of(screen: &'a Screen, exact: bool) -> Self {
        if exact {
            Self { name: "exact greedy", ink: Ink::Exact, evaluated: &screen.step.exact }
        } else {
            Self { name: "noisy greedy", ink: Ink::Noisy, evaluated: &screen.step.noisy }
        }
    }
}

/// What the reader has chosen on this tab alone.
#[derive(Clone, Copy)]
struct Reading {
    exact: bool,
    steps: usize,
    /// A scenario that comes with a cautious step is about that. Setting one later must not move its slider.
    cautious_first: bool,
}

#[function_component]
pub fn WhyTab(ScreenProps { screen }: &ScreenProps) -> Html {
    let chosen = use_state(|| Reading { exact: false, steps: 1, cautious_first: screen.scenario().cautious.is_some() });
    let first = if chosen.cautious_first { cautious::view(screen, true) } else { proof(screen, &chosen) };
    let rest = (!screen.state.view.compact).then(|| {
        later(screen, move |screen| {
            let premise = screen
                .shows(Panel::Table)
                .then(|| statement::premise_table(screen, NewPolicy::of(screen, chosen.exact)));
            let cards =
                vec![perturb::bound(screen), statement::misconceptions(), perturb::grid_card(screen, screen.picture())];
            let (before, after) = if chosen.cautious_first {
                (Some(proof(screen, &chosen)), None)
            } else {
                (None, Some(cautious::view(screen, false)))
            };
            [before, premise, after, Some(div("columns", cards))].into_iter().map(Option::unwrap_or_default).collect()
        })
    });
    div("stack", vec![first, rest.unwrap_or_default()])
}

fn proof(screen: &Screen, chosen: &UseStateHandle<Reading>) -> Html {
    let (new, answer) = (NewPolicy::of(screen, chosen.exact), jobs::unroll(screen.problem(), chosen.exact));
    let last = answer.value.as_ref().map_or(10, |unrolling| unrolling.start.len() - 1);
    let (n, stepped, switched) = (chosen.steps.min(last), chosen.clone(), chosen.clone());
    let slider = Slider::new("Steps n", n as f64, (0.0, last as f64), move |steps| {
        whole(&steps).map(|steps| stepped.set(Reading { steps: steps.min(last as u64) as usize, ..*stepped }))
    });
    let list = select("New policy", &["noisy greedy", "exact greedy"], Some(chosen.exact.into()), move |index| {
        switched.set(Reading { exact: index == 1, ..*switched });
    });
    let sentence = answer.value.as_deref().map(|unrolling| div("", vec![reading(screen, new, unrolling, n).view()]));
    let controls = card(
        "The policy-improvement theorem",
        "",
        vec![
            statement::theorem(screen, new),
            labelled("New policy π′", list),
            if chosen.cautious_first { Html::default() } else { perturb::error_controls(screen) },
            Slider { id: Some("steps"), step: 1.0, ..slider }.view(),
            pending(answer.status, vec![sentence.unwrap_or_default()]),
        ],
    );
    let chart = answer.value.as_deref().map_or_else(|| frame(last), |unrolling| plot(screen, new, unrolling, n));
    div("stage", vec![controls, figure(chart, answer.status.and(screen.status))])
}

fn reading(screen: &Screen, new: NewPolicy, unrolling: &Unrolling, n: usize) -> Sentence {
    let (now, own) = (short(unrolling.start[n]), short(new.evaluated.start.value));
    let mut sentence =
        Sentence::of(&format!("Follow π′ for {}, then π: the return is #. ", counted(n, "step")), &[&now]);
    match unrolling.first_fall {
        Some(state) => {
            sentence.say("At n = 1 the value of # turns down, and the argument fails. ", &[screen.model().name(state)])
        }
        None => sentence.say("Putting off the switch never lowers any value. ", &[]),
    }
    let unlike = format!("yet π′’s own return is {own}: at discount 1 the switch back to π never stops counting.");
    let ending = match unrolling.limit {
        Limit::Own => format!("The limit is π′’s own {own}."),
        Limit::Other(limit) => format!("The limit is {}, {unlike}", short(limit)),
        Limit::Average(mean) => {
            format!("In the long run it averages {}, going round a cycle. π′’s own return is {own}.", short(mean))
        }
    };
    sentence.say(&ending, &[]);
    sentence
}

fn frame(last: usize) -> Chart {
    let chart = Chart::new("The proof, unrolled", "n: steps of the new policy", "value", (0.0, last as f64));
    Chart { x_scale: Scale::Whole, ..chart }
}

fn plot(screen: &Screen, new: NewPolicy, unrolling: &Unrolling, n: usize) -> Chart {
    let last = unrolling.start.len() - 1;
    let (mut chart, line) =
        (frame(last), |values: &[f64]| Shape::Line((0..).map(f64::from).zip(values.iter().copied()).collect()));
    chart.add("reference", Ink::Reference, Shape::Level(screen.step.reference().start.value));
    chart.add(new.name, new.ink, Shape::Level(new.evaluated.start.value));
    for (state, values) in unrolling.states.iter().filter(|(_, values)| *values != unrolling.start) {
        let name = clipped(screen.model().name(*state));
        chart.add(&format!("from {name}"), Ink::Muted, line(values));
        chart.notes.push(Note { at: ((last / 2) as f64, values[last / 2]), text: name, ink: Ink::Muted });
    }
    chart.add("from the start", Ink::Text, line(&unrolling.start));
    chart.marker = Some((n as f64, vec![(Ink::Text, unrolling.start[n])]));
    chart.summary = format!(
        "From the start the value goes from {} at n = 0 to {} at n = {last}.",
        short(unrolling.start[0]),
        short(unrolling.start[last])
    );
    chart
}
