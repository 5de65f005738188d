//! The audit as plain text: the model, the perturbation, both greedy choices and the three returns.

use flippoint_core::analysis::Step;
use flippoint_core::model::{Choice, Model, PairId};
use flippoint_core::scenario::Reference;
use flippoint_core::{Problem, Verdict};
use flippoint_workbench::Worksheet;
use flippoint_workbench::readable::{digits_to_tell_apart, short, signed, with_digits};

/// One long cell must not pad every row of a large model.
const WIDEST_COLUMN: usize = 32;

pub fn printout(problem: &Problem, step: &Step) -> String {
    let model = problem.model();
    let errors = model.all_pairs().map(|pair| {
        let [state, action] = names(model, pair);
        [state, action, short(step.baseline.q[pair].value), signed(step.error(pair)), short(step.estimates.of(pair))]
    });
    let heading = format!("Perturbation, of magnitude {}", short(step.magnitude()));
    let errors = table(&heading, ["state", "action", "true Q", "error", "estimate"], errors);

    let policies = [step.reference(), &step.exact, &step.noisy];
    let choices = model.states().map(|state| {
        let [reference, exact, noisy] = policies.map(|judged| choice(model, &judged.policy[state]));
        let flip = if step.baseline.is_flip(&step.noisy.policy[state]) { "flipped" } else { "" };
        [model.name(state).to_string(), reference, exact, noisy, flip.into()]
    });
    let choices = table("Choices", ["state", "reference", "exact greedy", "noisy greedy", ""], choices);

    let returns = policies.map(|judged| judged.start.value);
    let [reference, exact, noisy] = returns.map(|value| with_digits(value, digits_to_tell_apart(&returns)));
    let is_against_optimum = problem.scenario().reference == Reference::Optimal;
    let comparison = match step.verdict() {
        Verdict::Worse if is_against_optimum => &format!("{} below optimal", short(-step.noisy.change.value)),
        Verdict::Equal if is_against_optimum => "optimal",
        Verdict::Worse => "worse than the reference’s",
        Verdict::Equal => "equal to the reference’s",
        Verdict::Better => "better than the reference’s",
        Verdict::Undefined => "not comparable with the reference’s",
        Verdict::TooClose => "too close to call against the reference’s",
    };
    format!(
        "{}{errors}{choices}\nTrue returns\n  reference     {reference}\n  exact greedy  {exact}\n  \
         noisy greedy  {noisy}\n\nThe noisy-greedy return is {comparison}.\n",
        title_and_model(
            problem,
            "Numbers are rounded. “Show the proof”, on the Perturb tab, has exact fractions and the equations."
        )
    )
}

/// The printout for a reader who has a prediction still to make.
pub fn worksheet_printout(worksheet: &Worksheet) -> String {
    let problem = &worksheet.state().problem;
    let model = problem.model();
    let errors = model.all_pairs().map(|pair| {
        let [state, action] = names(model, pair);
        [state, action, short(worksheet.q(pair)), signed(worksheet.unit_error(pair))]
    });
    let reference = &worksheet.reference().policy;
    let choices = model.states().map(|state| [model.name(state).to_string(), choice(model, &reference[state])]);
    format!(
        "{}{}{}\nPredict: as this error grows from 0, at what magnitude does a greedy choice first flip?\n",
        title_and_model(problem, "Numbers are rounded."),
        table("Perturbation, of magnitude 1", ["state", "action", "true Q", "error"], errors),
        table("Choices", ["state", "reference"], choices),
    )
}

fn title_and_model(problem: &Problem, about: &str) -> String {
    let (scenario, model) = (problem.scenario(), problem.model());
    let title = if scenario.title.is_empty() { "Flip Point" } else { &scenario.title };
    let start = mixture(problem.mdp().start.iter().map(|&(state, share)| (&**model.name(state), share)));
    let outcomes = model.all_pairs().flat_map(|pair| {
        model.outcomes(pair).iter().map(move |outcome| {
            let [state, action] = names(model, pair);
            let next = outcome.next.map_or("(end)".into(), |next| model.name(next).to_string());
            [state, action, next, short(outcome.probability), short(outcome.reward)]
        })
    });
    let outcomes = table("Model", ["state", "action", "next", "probability", "reward"], outcomes);
    format!("{title}\n\n{about}\n\nDiscount: {}\nStart: {start}\n{outcomes}", scenario.gamma)
}

/// The names of a pair's state and action.
fn names(model: &Model, pair: PairId) -> [String; 2] {
    [model.name(model.state_of(pair)).to_string(), model.action(pair).to_string()]
}

fn choice(model: &Model, choice: &Choice) -> String {
    mixture(choice.shares().map(|(pair, share)| (&**model.action(pair), share)))
}

fn mixture<'a>(parts: impl Iterator<Item = (&'a str, f64)>) -> String {
    let parts = parts.map(|(name, share)| if share == 1.0 { name.into() } else { format!("{} {name}", short(share)) });
    parts.collect::<Vec<_>>().join(" + ")
}

/// The rows under their headings, lined up.
fn table<const COLUMNS: usize>(
    title: &str,
    head: [&str; COLUMNS],
    rows: impl Iterator<Item = [String; COLUMNS]>,
) -> String {
    let rows: Vec<_> = std::iter::once(head.map(String::from)).chain(rows).collect();
    let mut widths = [0; COLUMNS];
    for row in &rows {
        for (width, cell) in widths.iter_mut().zip(row) {
            *width = cell.chars().count().min(WIDEST_COLUMN).max(*width);
        }
    }
    let mut text = format!("\n{title}\n");
    for row in &rows {
        let line: String = row.iter().zip(widths).map(|(cell, width)| format!("  {cell:width$}")).collect();
        text += line.trim_end();
        text.push('\n');
    }
    text
}
