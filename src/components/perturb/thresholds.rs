//! How large an error has to be, and a button that finds one.

use crate::components::controls::{button, card, div, element, paragraph, pending, select};
use crate::components::words::GOALS;
use crate::components::{Screen, ScreenProps};
use crate::jobs;
use crate::state::{Action, Panel};
use crate::store;
use flippoint_core::analysis::Witness;
use flippoint_core::readable::{brief, counted, full, short};
use flippoint_core::scenario::{Goal, Reference};
use std::cell::Cell;
use yew::prelude::*;

pub const NO_EXTREMES: &str =
    "At discount 1 this model can repeat a positive reward for ever, so it has no optimum and no worst or best case.";

pub fn view(screen: &Screen) -> Html {
    let answer = jobs::band(screen.problem());
    let entry = |(goal, words): (Goal, &crate::components::words::GoalWords),
                 band: Option<&flippoint_core::analysis::Band>| {
        let size = match band.map(|band| (band.threshold(goal), band.known_to)) {
            Some((Some(0.0), _)) => "any error".into(),
            Some((Some(threshold), _)) => format!("beyond {}", full(threshold)),
            Some((None, f64::INFINITY)) => "never".into(),
            _ => "…".into(),
        };
        let parts = vec![
            element("dt", "", vec![words.name.into()]),
            element("dd", "", vec![size.into()]),
            element("dd", "detail", vec![words.meaning.into()]),
        ];
        div("statistic", parts)
    };
    let body = match answer.value.as_deref() {
        Some(None) => paragraph("", NO_EXTREMES),
        band => element(
            "dl",
            "statistics thresholds",
            Goal::ALL.into_iter().zip(&GOALS).map(|goal| entry(goal, band.and_then(Option::as_ref))).collect(),
        ),
    };
    let hint = "The smallest error, free in every action value and aimed as badly as possible, that can bring each of these about.";
    card("How much error it takes", "", vec![paragraph("hint", hint), pending(answer.status, vec![body])])
}

#[derive(Clone, PartialEq)]
enum Search {
    Idle,
    /// Begun at this revision, and dropped if the reader changes anything meanwhile.
    Running(u32),
    /// What to say for as long as the scenario is at this revision, and whether to offer the optimal reference.
    Ended(u32, String, bool),
}

#[function_component]
pub fn Finder(ScreenProps { screen }: &ScreenProps) -> Html {
    let (goal, search) = (use_state(|| Goal::StartWorse), use_state(|| Search::Idle));
    let (aim, revision) = (*goal, screen.state.revision);
    let running = (*search == Search::Running(revision)).then(|| jobs::witness(screen.problem(), aim));
    let (found, ended) = (running.as_ref().and_then(|answer| answer.finished().cloned()), search.setter());
    use_effect(move || {
        if let Some(witness) = found {
            if let Witness::Found { errors, .. } = &*witness {
                store::edit(&|scenario| *scenario = store::state().problem.with_errors(errors));
                store::apply(Action::Zoom(-store::state().zoom));
            }
            let offer = matches!(*witness, Witness::Impossible { optimal_reference_can: true, .. });
            ended.set(Search::Ended(store::state().revision, outcome(aim, &witness), offer));
        }
    });
    let begin = |change: fn()| {
        let search = search.setter();
        move || {
            change();
            search.set(Search::Running(store::state().revision));
        }
    };
    let (set_goal, restart, randomised) = (goal.setter(), begin(|| ()), screen.clone());
    let mut buttons = Vec::new();
    // A challenge is the reader's to solve.
    if screen.scenario().exercise.challenge.is_none() {
        buttons.push(button(
            if aim == Goal::StartWorse { "Find the smallest harmful error" } else { "Find the smallest such error" },
            "",
            begin(|| ()),
        ));
        if screen.shows(Panel::Thresholds) {
            buttons.push(select("Aim", &GOALS.map(|goal| goal.name), Some(aim as usize), move |index| {
                set_goal.set(Goal::ALL[index]);
                restart();
            }));
        }
    }
    buttons.push(button("Random error", "random", move || {
        thread_local!(static DRAWN: Cell<u64> = const { Cell::new(0) });
        let seed = DRAWN.replace(DRAWN.get() + 1) + 1;
        store::edit(&|scenario| *scenario = randomised.step.baseline.with_random_error(&store::state().problem, seed));
    }));
    buttons.push(button("Reset", "", || store::apply(Action::Reset)));
    let message = match (&*search, running) {
        (_, Some(answer)) => pending(jobs::Status { current: true, ..answer.status }, vec!["Searching…".into()]),
        (Search::Ended(at, message, offer), _) if *at == revision => html! {
            <>
                { message }
                if *offer && !screen.state.view.lock {
                    { " " }{ button("Try the optimal reference, which can.", "link", begin(|| store::edit(&|scenario| scenario.reference = Reference::Optimal))) }
                }
            </>
        },
        _ => Html::default(),
    };
    html! { <>{ div("row finder", buttons) }<div class="found" role="status">{ message }</div></> }
}

fn outcome(goal: Goal, witness: &Witness) -> String {
    let aim = GOALS[goal as usize].aim;
    match witness {
        Witness::Unbounded => NO_EXTREMES.into(),
        Witness::Found { threshold, errors } => match errors.iter().filter(|&&error| error != 0.0).count() {
            0 => format!("It takes no error at all to {aim}."),
            moved if *threshold == 0.0 => {
                format!("Any error, however small, can {aim}. This one moves {}.", counted(moved, "value"))
            }
            moved => format!(
                "No error below {} can {aim}. This one moves {} and works under every tie rule.",
                brief(*threshold),
                counted(moved, "value")
            ),
        },
        Witness::Impossible { worst, .. } => {
            let reason = match (goal, worst) {
                (Goal::Flip, _) => "in every state all the actions are tied".into(),
                (Goal::Premise, _) => "every action is worth at least its state’s reference value".into(),
                (Goal::StartWorse | Goal::NoGain, Some(worst)) => {
                    format!("the worst of all policies returns {}, just as the reference does", short(*worst))
                }
                _ => "no policy is worse than the reference in any state".into(),
            };
            format!("No error of any size can {aim}: {reason}.")
        }
    }
}
