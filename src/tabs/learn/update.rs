//! One update of one run: both policies on the model's picture, and the states to blame.

use super::{Chosen, Runs};
use crate::controls::{Button, Hint, Look, Pending, Slider, Track};
use crate::figure::SeriesStyle;
use crate::hooks::{use_answer, use_dispatch};
use crate::panels::picture::{ModelPicture, Picture, ShownPolicy};
use crate::panels::words::{Sentence, choice, state_name};
use flippoint_core::analysis::learning::{Blame, RunCurve, Source, Update};
use flippoint_core::scenario::Scenario;
use flippoint_workbench::readable::{count, counted, digits_to_tell_apart, short, with_digits};
use flippoint_workbench::{Event as Input, LearnSetting, Setting, State, queries};
use std::rc::Rc;
use yew::prelude::*;

const MOST_BLAMED: usize = 5;

#[derive(Properties, PartialEq)]
pub struct UpdateProps {
    pub state: Rc<State>,
    pub runs: Runs,
    pub chosen: Chosen,
}

#[function_component]
pub fn UpdateCard(&UpdateProps { ref state, ref runs, chosen: Chosen { run, update } }: &UpdateProps) -> Html {
    let (dispatch, answer) = (use_dispatch(), use_answer(state, queries::Update(runs.source, run as u32, update)));
    let (curve, run_count) = (&runs.curves()[run], runs.source.run_count(state.problem.scenario()));
    let title = title(state.problem.scenario(), runs, run, update);
    let found = answer.value.as_deref().and_then(Option::as_ref);
    let inspect = {
        let (answer, problem, title) = (answer.clone(), state.problem.clone(), format!("{}: {title}", runs.name()));
        dispatch.callback(move |()| {
            match answer.current().and_then(|found| (**found).as_ref()?.as_scenario(&problem)) {
                Some(scenario) => Input::Open(Box::new(Scenario { title: title.as_str().into(), ..scenario })),
                None => Input::Alert(Some(
                    "The earlier policy never ends, so it has no values to judge the update by.".into(),
                )),
            }
        })
    };
    let slider = |label: &'static str, setting, place: usize, most: usize| {
        html! {
            if most > 1 {
                <Slider {label} target={Setting::Learn(setting)} value={(place + 1) as f64} range={(1.0, most as f64)}
                    track={Track::Whole} />
            }
        }
    };
    html! {
        <section class="card update">
            <h2>{ title }</h2>
            <div class="errors">
                { slider("Run", LearnSetting::Run, run, run_count as usize) }
                { slider("Update", LearnSetting::Update, update, curve.harms.len()) }
            </div>
            <Pending status={answer.status.and(runs.answer.status)}>
                <p>{ outcome(curve, update).view() }</p>
                if let Some(found) = found {
                    if !found.blame.is_empty() { { blame(state, found) } }
                    if !state.view.lock {
                        <div class="row">
                            <Button label="Inspect this update" look={Look::Primary} disabled={!answer.status.current}
                                onclick={inspect} />
                        </div>
                    }
                    <ModelPicture picture={picture(state, found)} is_selectable=false />
                }
            </Pending>
        </section>
    }
}

fn title(scenario: &Scenario, runs: &Runs, run: usize, update: usize) -> String {
    let own = scenario.own_runs();
    match own.get_index(run).filter(|(_, places)| runs.source == Source::Own && update + 1 < places.len()) {
        Some((name, places)) => {
            let [from, to] = [update, update + 1].map(|checkpoint| &scenario.runs[places[checkpoint]].name);
            name.map_or(format!("From {from} to {to}"), |name| format!("{name}, from {from} to {to}"))
        }
        None => {
            let [from, to] = [update, update + 1].map(|checkpoint| count(runs.axis[checkpoint] as usize));
            format!("Run {}, from {} {from} to {to}", run + 1, runs.unit())
        }
    }
}

fn outcome(curve: &RunCurve, update: usize) -> Sentence {
    let returns = [curve.returns[update], curve.returns[update + 1]];
    let [from, to] = returns.map(|value| with_digits(value, digits_to_tell_apart(&returns)));
    let mut sentence = match (curve.harms[update], from == to) {
        (true, _) => Sentence::of("The greedy return fell from # to #.", &[&from, &to]),
        (false, true) => Sentence::of("The greedy return stayed at #.", &[&to]),
        (false, false) => Sentence::of("The greedy return went from # to #.", &[&from, &to]),
    };
    if returns.iter().any(|value| !value.is_finite()) {
        sentence.say(" That is a policy that may never end.", &[]);
    }
    sentence.say(&format!(" {} changed.", counted(curve.flips[update] as usize, "choice")), &[]);
    sentence
}

fn blame(state: &State, update: &Update) -> Html {
    let model = state.model();
    let losses: Vec<&Blame> = update.blame.iter().filter(|blame| blame.loss > 0.0).collect();
    let items = losses.iter().take(MOST_BLAMED).map(|&&Blame { state, loss }| {
        let (from, to) = (choice(model, &update.before[state]), choice(model, &update.after[state]));
        let words = if from == to { "#: now reached, and # there loses" } else { "#: # in place of # loses" };
        html! { <li>{ Sentence::of(words, &[&state_name(model, state), &to, &from]).view() }{ " " }{ short(loss) }</li> }
    });
    html! {
        <div>
            <Hint text={format!("{} to blame, by return lost:", counted(losses.len(), "state"))} />
            <ol class="blame">{ for items }</ol>
        </div>
    }
}

fn picture(state: &State, update: &Update) -> Picture {
    let policies = vec![
        ShownPolicy { style: SeriesStyle::Reference, name: "before", choices: update.before.clone() },
        ShownPolicy { style: SeriesStyle::Noisy, name: "after", choices: update.after.clone() },
    ];
    Picture {
        policies,
        flipped: update.before.keys().filter(|&state| update.before[state] != update.after[state]).collect(),
        on_sliders: update.blame.first().map(|blame| blame.state),
        ..Picture::of_model(state)
    }
}
