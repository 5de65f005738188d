//! What was understood, in words, so that the reader can check it before anything is replaced.

use super::Target;
use crate::{Estimates, Imported};
use flippoint_core::model::StateId;
use flippoint_core::readable::{count, counted, short};
use flippoint_core::scenario::{Name, Named, Number, Run, Scenario, TieRule, World};
use flippoint_core::{Problem, quoted};

const MOST_LISTED: usize = 12;

/// A model that is about to be opened.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ModelPreview {
    /// The kind of file, and the model's size.
    pub summary: String,
    /// `None` if the reader must give it.
    pub gamma: Option<Number>,
    /// The start states, or `None` if the reader may give one.
    pub start: Option<String>,
    /// The state that is taken if the reader gives none. `None` if one is needed.
    pub usual_start: Option<String>,
    /// What may well be a mistake in the file.
    pub caution: Option<String>,
    /// Sentences on what was normalised or left out.
    pub remarks: Vec<String>,
}

/// Tables of estimates that are about to be opened.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TablesPreview {
    /// How many runs and checkpoints there are, and their names.
    pub summary: String,
    /// A row in the reader's own numbers, which shows whether the columns went to the right actions.
    pub sample: Option<String>,
    /// What was lacking, and was read as 0.
    pub caution: Option<String>,
    /// What is left out, and what changes in the scenario.
    pub remarks: Vec<String>,
    /// What a single table may estimate, for the reader to choose from. Empty if there are several.
    pub targets: &'static [Target],
}

impl Imported {
    /// A sentence on what may well be a mistake in the file, although it could be read.
    pub fn caution(&self) -> Option<String> {
        let ends = listed(self.assumed_terminal.iter().map(|name| quoted(name)));
        let caution =
            format!("Taken as terminal, since they have no rows: {ends}. Check that none is a misspelt state.");
        (!self.assumed_terminal.is_empty()).then_some(caution)
    }
}

impl ModelPreview {
    pub(super) fn new(imported: &Imported, problem: &Problem) -> Self {
        let (scenario, model) = (&imported.scenario, problem.model());
        let summary = format!(
            "Read as {}: {}, {}, {} and {}.",
            imported.kind.describe(),
            counted(model.state_count(), "state"),
            counted(model.terminals().len(), "terminal"),
            counted(model.pair_count(), "action"),
            counted(model.outcome_count(), "outcome"),
        );
        let course = scenario.course.as_ref().map(|course| {
            format!("It has the course {}, of {}.", quoted(&course.title), counted(course.steps.len(), "step"))
        });
        let has_start = scenario.start.is_some() || !matches!(*scenario.world, World::Table(_));
        let starts = problem.mdp().start.iter().map(|&(state, _)| model.name(state).to_string());
        Self {
            summary,
            gamma: (!imported.needs_gamma).then(|| scenario.gamma.clone()),
            start: has_start.then(|| listed(starts)),
            usual_start: (!imported.needs_start).then(|| model.name(model.states().first()).to_string()),
            caution: imported.caution(),
            remarks: course.into_iter().chain(imported.remarks.iter().cloned()).collect(),
        }
    }
}

impl TablesPreview {
    pub(super) fn new(estimates: &Estimates, problem: &Problem, gamma: Option<&Number>) -> Self {
        let (runs, model, reachable) = (&estimates.runs, problem.model(), problem.mdp().reachable());
        let left_out: Vec<StateId> = model.states().filter(|&state| !reachable[state]).collect();
        let summary = format!(
            "Read as {} of estimates for {}: {}.",
            counted(runs.len(), "table"),
            counted(model.state_count() - left_out.len(), "state"),
            series(&Scenario { runs: runs.clone().into(), ..problem.scenario().clone() })
        );
        let mut remarks = Vec::new();
        if !left_out.is_empty() {
            let names = listed(left_out.iter().map(|&state| quoted(model.name(state))));
            let states = counted(left_out.len(), "state");
            remarks.push(format!("Left out: {states} that no policy can reach from the start ({names})."));
        }
        if problem.scenario().ties == TieRule::Keep {
            remarks.push("The tie rule changes from “keep” to “first”, which is what an agent’s argmax does.".into());
        }
        let targets = if runs.len() == 1 { Target::offered(problem, gamma) } else { &[] };
        Self { summary, sample: sample(runs), caution: lacking(estimates), remarks, targets }
    }
}

/// The runs and checkpoints as the Learn tab will take them, by name, so that their order can be checked.
fn series(scenario: &Scenario) -> String {
    let (tables, runs) = (&scenario.runs, scenario.own_runs());
    let first = in_short(runs[0].iter().map(|&place| quoted(&tables[place].name)).collect());
    let (fewest, most) =
        runs.values().fold((usize::MAX, 0), |(fewest, most), run| (run.len().min(fewest), run.len().max(most)));
    let range = if fewest < most { format!("{} to ", count(fewest)) } else { String::new() };
    let size = format!("{} of {range}{}", counted(runs.len(), "run"), counted(most, "checkpoint"));
    match (tables.len(), runs.len()) {
        (1, _) => first,
        (_, 1) => format!("{size}, in the order {first}"),
        _ => {
            let names = runs.keys().map(|name| name.map_or("the single tables".into(), |name| quoted(name)));
            let names = in_short(names.collect());
            format!("{size}. The runs are {names}. The first has {first}")
        }
    }
}

/// The start and the end of a series show its order.
fn in_short(names: Vec<String>) -> String {
    match &names[..] {
        [first, second, _, _, .., last] => format!("{first}, {second} … {last}"),
        few => few.join(", "),
    }
}

fn sample(runs: &[Run]) -> Option<String> {
    let rows = &runs.last()?.q;
    // A row of equal values would look the same in any order.
    let is_varied = |row: &Named<Number>| row.values().any(|value| *value != row[0]);
    let (state, row) = rows.iter().find(|(_, row)| is_varied(row)).or(rows.first())?;
    let entry = |(action, value): (&Name, &Number)| {
        let noun = if action.parse::<f64>().is_ok() { "action " } else { "" };
        format!("{noun}{action} = {}", short(value.value()))
    };
    let values = listed(row.iter().map(entry));
    let table = if runs.len() > 1 { "The last table goes on the sliders. It" } else { "It" };
    Some(format!("{table} has {values} at state {}, and replaces the present error.", quoted(state)))
}

fn lacking(estimates: &Estimates) -> Option<String> {
    let (states, actions) = (counted(estimates.lacking_states, "state"), counted(estimates.lacking_actions, "action"));
    let what = match (estimates.lacking_states, estimates.lacking_actions) {
        (0, 0) => return None,
        (_, 0) => states,
        (0, _) => actions,
        _ => format!("{states}, and {actions} of other states"),
    };
    let lack = if estimates.runs.len() > 1 { "Between them, the tables lack" } else { "The table lacks" };
    Some(format!("{lack} {what}. What is lacking is read as 0, as in a defaultdict."))
}

fn listed(items: impl ExactSizeIterator<Item = String>) -> String {
    let total = items.len();
    let shown = items.take(MOST_LISTED).collect::<Vec<_>>().join(", ");
    if total > MOST_LISTED { format!("{shown} and {} more", count(total - MOST_LISTED)) } else { shown }
}
