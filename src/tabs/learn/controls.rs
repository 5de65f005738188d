//! The agent and its settings, and how soon its runs settle.

use super::{Runs, agent_name};
use crate::controls::{Button, Checkbox, Labelled, Look, NumberField, Pending, Slider, Track, chooser, round_range};
use crate::dialogs::Dialog;
use crate::hooks::{use_dispatch, use_show_dialog};
use flippoint_core::analysis::learning::{Source, Summary, settles_at, share_near};
use flippoint_core::scenario::{Agent, Learn, Learning, Panel};
use flippoint_workbench::readable::{counted, percent, short, with_digits};
use flippoint_workbench::{Edit, LearnSetting, Setting, State};
use std::rc::Rc;
use yew::prelude::*;

/// `None` is the user's own checkpoints, or no rival.
const CHOICES: [Option<Agent>; 6] = {
    let [first, second, third, fourth, fifth] = Agent::ALL;
    [None, Some(first), Some(second), Some(third), Some(fourth), Some(fifth)]
};

#[derive(Properties, PartialEq)]
pub struct ControlsProps {
    pub state: Rc<State>,
    pub runs: Runs,
    pub optimum: Option<f64>,
}

#[function_component]
pub fn Controls(&ControlsProps { ref state, ref runs, optimum }: &ControlsProps) -> Html {
    let (dispatch, open) = (use_dispatch(), use_show_dialog().opener(Dialog::Open));
    let scenario = state.problem.scenario();
    let (learning, learn) = (&scenario.learning, scenario.learn.clone());
    let agent = if let Source::Agent(agent) = runs.source { Some(agent) } else { None };
    let sources = if scenario.runs.is_empty() { &CHOICES[1..] } else { &CHOICES[..] };
    let set_rival = {
        let learn = learn.clone();
        dispatch.editor(move |rival| Edit::Learn(Learn { rival, ..learn.clone() }))
    };
    let set_followed = dispatch.editor(move |followed| Edit::Learn(Learn { followed, ..learn.clone() }));
    let explores = agent != Some(Agent::ValueIteration);
    html! {
        <section class="card" aria-label="Training">
            <div class="row">
                { chooser("Agent", sources, |agent| agent.map_or("Your checkpoints", agent_name), agent, dispatch.editor(Edit::Agent)) }
                if agent.is_some() {
                    { chooser("against", &CHOICES, |rival| rival.map_or("no other", agent_name), scenario.learn.rival, set_rival) }
                }
            </div>
            <div class="errors">
                if state.shows(Panel::Sliders) { { sliders(learning, agent, optimum, scenario.learn.followed) } }
            </div>
            if explores {
                <Checkbox label="Show the ε-greedy policy that it follows" checked={scenario.learn.followed}
                    onchange={set_followed} />
            }
            if state.shows(Panel::Tools) {
                <Pending status={runs.answer.status}>{ settling(state, runs, optimum) }</Pending>
            }
            if state.shows(Panel::Settings) {
                <div class="row">
                    if agent.is_some() { <details><summary>{ "More settings" }</summary>{ rarer_settings(learning) }</details> }
                    if !state.view.lock { <Button label="Open your own checkpoints…" look={Look::Link} onclick={open} /> }
                </div>
            }
        </section>
    }
}

/// Those that matter for `agent`, or for the user's own checkpoints.
fn sliders(learning: &Learning, agent: Option<Agent>, optimum: Option<f64>, is_followed: bool) -> Html {
    let slider = |label: &'static str, setting, value: f64, range, track| {
        html! { <Slider key={label} {label} target={Setting::Learn(setting)} {value} {range} {track} /> }
    };
    let epsilon = slider("Exploration ε", LearnSetting::Epsilon, learning.epsilon.value(), (0.0, 1.0), Track::Fine);
    let Some(agent) = agent else { return html! { if is_followed { { epsilon } } } };
    let reach = round_range(2.0 * optimum.filter(|&optimum| optimum != 0.0).map_or(1.0, f64::abs));
    let initial =
        slider("Initial value", LearnSetting::Initial, learning.initial.value(), (-reach, reach), Track::Fine);
    let episodes =
        |label| slider(label, LearnSetting::Episodes, learning.episodes.into(), (10.0, 1e5), Track::Logarithmic);
    if agent == Agent::ValueIteration {
        return [episodes("Sweeps"), initial].into_iter().collect();
    }
    let alpha = slider("Step size α", LearnSetting::Alpha, learning.alpha.value(), (0.0, 1.0), Track::Fine);
    let runs = slider("Runs", LearnSetting::Runs, learning.runs.into(), (1.0, 1000.0), Track::Logarithmic);
    [episodes("Episodes"), alpha, epsilon, initial, runs].into_iter().collect()
}

fn rarer_settings(learning: &Learning) -> Html {
    let field = |label: &'static str, setting, value: u64| {
        html! { <Labelled {label}><NumberField {label} setting={Setting::Learn(setting)} value={value.to_string()} /></Labelled> }
    };
    html! {
        <div class="row">
            { field("Checkpoints", LearnSetting::Checkpoints, learning.checkpoints.into()) }
            { field("Longest episode", LearnSetting::MaxSteps, learning.max_steps.into()) }
            { field("Seed", LearnSetting::Seed, learning.seed) }
        </div>
    }
}

fn settling(state: &State, runs: &Runs, optimum: Option<f64>) -> Html {
    let flips = Summary::of(runs.curves())
        .flips
        .map(|flips| format!("An update changes {} choices on average. ", with_digits(flips, 2)));
    let settled = optimum.map(|optimum| {
        let (distance, is_one) = (state.scenario.learn.distance(optimum), runs.curves().len() == 1);
        let at = settles_at(runs.curves(), optimum, distance).and_then(|checkpoint| runs.axis.get(checkpoint));
        let opening = match (at, is_one) {
            (Some(&at), true) => format!("After {} it stays", counted(at as usize, runs.unit())),
            (Some(&at), false) => format!("After {}, 95% of runs stay", counted(at as usize, runs.unit())),
            (None, true) => "It does not end".into(),
            (None, false) => format!("{} of runs end", percent(share_near(runs.curves(), optimum, distance))),
        };
        let label = "Distance from the optimum";
        html! {
            <>
                { opening }{ " within " }
                <NumberField {label} setting={Setting::Learn(LearnSetting::Within)} value={short(distance)} />
                { " of the optimum." }
            </>
        }
    });
    html! { <div class="settling"><span>{ flips }</span>{ settled }</div> }
}
