//! The Why it holds tab: the theorem with the present numbers, its proof, and the cautious steps that it allows.

mod cautious;
mod statement;

use super::controls::{Slider, card, div, figure, labelled, select, whole};
use super::words::{Sentence, clipped};
use super::{Screen, ScreenProps, perturb};
use crate::chart::{Chart, Ink, Note, Scale, Shape};
use crate::jobs;
use crate::state::Panel;
use flippoint_core::analysis::{Evaluated, Unrolling};
use flippoint_core::readable::{counted, short};
use yew::prelude::*;

/// The policy that the theorem is applied to.
#[derive(Clone, Copy)]
struct NewPolicy<'a> {
    name: &'static str,
    ink: Ink,
    evaluated: &'a Evaluated,
}

#[function_component]
pub fn WhyTab(ScreenProps { screen }: &ScreenProps) -> Html {
    let (exact, steps) = (use_state(|| false), use_state(|| 1));
    // A scenario that comes with a cautious step is about that. Setting one later must not move the slider.
    let cautious_first = *use_state(|| screen.scenario().cautious.is_some());
    let new = if *exact {
        NewPolicy { name: "exact greedy", ink: Ink::Exact, evaluated: &screen.step.exact }
    } else {
        NewPolicy { name: "noisy greedy", ink: Ink::Noisy, evaluated: &screen.step.noisy }
    };
    let answer = jobs::unroll(screen.problem(), *exact);
    let last = answer.value.as_ref().map_or(10, |unrolling| unrolling.start.len() - 1);
    let (n, set_exact, set_steps) = ((*steps).min(last), exact.setter(), steps.setter());
    let slider = Slider::new("Steps n", n as f64, (0.0, last as f64), move |steps| {
        whole(&steps).map(|steps| set_steps.set(steps as usize))
    });
    let controls = card(
        "The policy-improvement theorem",
        "",
        vec![
            statement::theorem(screen, new),
            labelled(
                "New policy π′",
                select("New policy", &["noisy greedy", "exact greedy"], Some((*exact).into()), move |index| {
                    set_exact.set(index == 1)
                }),
            ),
            if cautious_first { Html::default() } else { perturb::error_controls(screen) },
            Slider { id: Some("steps"), step: 1.0, ..slider }.view(),
            answer
                .value
                .as_deref()
                .map(|unrolling| div("", vec![reading(screen, new, unrolling, n).view()]))
                .unwrap_or_default(),
        ],
    );
    let chart = answer.value.as_deref().map_or_else(|| frame(last), |unrolling| plot(screen, new, unrolling, n));
    let mut proof = vec![div("stage", vec![controls, figure(chart, answer.status.and(screen.status))])];
    let partial = cautious::view(screen, cautious_first);
    if screen.state.view.compact {
        return if cautious_first { partial } else { div("stack", proof) };
    }
    if screen.shows(Panel::Table) {
        proof.push(statement::premise_table(screen, new));
    }
    proof.insert(if cautious_first { 0 } else { proof.len() }, partial);
    proof.push(div(
        "columns",
        vec![perturb::bound(screen), statement::misconceptions(), perturb::grid_card(screen, screen.picture())],
    ));
    div("stack", proof)
}

fn reading(screen: &Screen, new: NewPolicy, unrolling: &Unrolling, n: usize) -> Sentence {
    let (now, limit) = (short(unrolling.start[n]), short(new.evaluated.start.value));
    let mut sentence =
        Sentence::of(&format!("Follow π′ for {}, then π: the return is #. ", counted(n, "step")), &[&now]);
    match unrolling.first_fall {
        Some((n, state)) => sentence.say(
            &format!("At n = {n} the value of # turns down, and the argument fails. The limit is {limit}."),
            &[screen.model().name(state)],
        ),
        None if unrolling.stalls => sentence.say(
            &format!(
                "It never falls, yet π′ is worth {limit}: at discount 1 the switch back to π never stops counting."
            ),
            &[],
        ),
        None => sentence
            .say(&format!("Putting off the switch never lowers any value, and the limit is π′’s own {limit}."), &[]),
    }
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
