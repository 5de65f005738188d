//! The proof, unrolled: follow the new policy for n steps, and the reference after that.

use super::theorem::Theorem;
use super::{StageProps, new_policy};
use crate::controls::{Card, Pending, Slider, Track, chooser};
use crate::figure::{Chart, Figure, Note, Scale, SeriesStyle, Shape};
use crate::hooks::{use_answer, use_dispatch};
use crate::panels::picture_card::picture_for_step;
use crate::panels::words::{Sentence, clipped, state_name};
use flippoint_core::analysis::Unrolling;
use flippoint_core::scenario::NewPolicy;
use flippoint_core::solve::Limit;
use flippoint_workbench::readable::{counted, short};
use flippoint_workbench::{Edit, Screen, Setting, Status, queries};
use std::rc::Rc;
use yew::prelude::*;

const POLICIES: [NewPolicy; 2] = [NewPolicy::Noisy, NewPolicy::Exact];
/// The end of the slider until the proof has been unrolled.
const FEWEST_STEPS: usize = 10;

pub fn name_and_style(policy: NewPolicy) -> (&'static str, SeriesStyle) {
    match policy {
        NewPolicy::Noisy => ("noisy greedy", SeriesStyle::Noisy),
        NewPolicy::Exact => ("exact greedy", SeriesStyle::Exact),
    }
}

#[function_component]
pub fn Proof(StageProps { state, screen, children }: &StageProps) -> Html {
    let (answer, why) = (use_answer(state, queries::Unrolling), state.scenario.why);
    let set_policy = use_dispatch().editor(Edit::NewPolicy);
    let wanted = why.steps as usize;
    let last = answer.value.as_ref().map_or(wanted.max(FEWEST_STEPS), |unrolling| unrolling.start.len() - 1);
    let n = wanted.min(last);

    let unrolled = screen.as_ref().zip(answer.value.as_deref());
    let status = answer.status.and(screen.as_ref().map_or(Status::WAITING, |screen| screen.status));
    let mut chart = Chart::new("The proof, unrolled", "n: steps of the new policy", "value", (0.0, last as f64));
    chart.x_scale = Scale::Whole;
    if let Some((screen, unrolling)) = unrolled {
        add_values(&mut chart, screen, unrolling, n);
    }
    html! {
        <div class="stage">
            <Card title="The policy-improvement theorem">
                <Theorem state={state.clone()} screen={screen.clone()} />
                { chooser("New policy", &POLICIES, |policy| name_and_style(policy).0, why.policy(), set_policy) }
                { children.clone() }
                <Slider id="steps" label="Steps n" target={Setting::ProofSteps} value={n as f64}
                    range={(0.0, last as f64)} track={Track::Whole} />
                <Pending {status}>
                    if let Some((screen, unrolling)) = unrolled { <div>{ reading(screen, unrolling, n).view() }</div> }
                </Pending>
                { picture_for_step(screen.as_ref()) }
            </Card>
            <Figure chart={Rc::new(chart)} {status} />
        </div>
    }
}

fn reading(screen: &Screen, unrolling: &Unrolling, n: usize) -> Sentence {
    let opening = format!("Follow π′ for {}, then π: the return is #. ", counted(n, "step"));
    let mut sentence = Sentence::of(&opening, &[&short(unrolling.start[n])]);
    match unrolling.first_fall.map(|state| state_name(screen.model(), state)) {
        Some(name) => sentence.say("At n = 1 the value of # turns down, and the argument fails. ", &[&name]),
        None => sentence.say("Putting off the switch never lowers any value. ", &[]),
    }
    let own = short(new_policy(screen).start.value);
    let ending = match unrolling.limit {
        Limit::Own => format!("The limit is π′’s own {own}."),
        Limit::Other(limit) => format!(
            "The limit is {}, yet π′’s own return is {own}: at discount 1 the switch back to π never stops counting.",
            short(limit)
        ),
        Limit::Average(mean) => {
            format!("In the long run it averages {}, going round a cycle. π′’s own return is {own}.", short(mean))
        }
    };
    sentence.say(&ending, &[]);
    sentence
}

fn add_values(chart: &mut Chart, screen: &Screen, Unrolling { start, states, .. }: &Unrolling, n: usize) {
    let line = |values: &[f64]| Shape::Line((0..).map(f64::from).zip(values.iter().copied()).collect());
    let (name, style) = name_and_style(screen.scenario().why.policy());
    let last = start.len() - 1;
    chart.add("reference", SeriesStyle::Reference, Shape::Level(screen.step.reference().start.value));
    chart.add(name, style, Shape::Level(new_policy(screen).start.value));
    for (state, values) in states.iter().filter(|(_, values)| values != start) {
        let name = clipped(&state_name(screen.model(), *state));
        chart.add(&format!("from {name}"), SeriesStyle::Muted, line(values));
        chart.notes.push(Note { at: ((last / 2) as f64, values[last / 2]), text: name, style: SeriesStyle::Muted });
    }
    chart.add("from the start", SeriesStyle::Text, line(start));
    chart.marker = Some((n as f64, vec![(SeriesStyle::Text, start[n])]));
    let (from, to) = (short(start[0]), short(start[last]));
    chart.summary = format!("From the start the value goes from {from} at n = 0 to {to} at n = {last}.");
}
