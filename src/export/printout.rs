//! The audit as plain text: the model, the perturbation, both greedy choices and the three returns.

use flippoint_core::Problem;
use flippoint_core::analysis::Step;
use flippoint_core::model::{Choice, Model, StateId};
use flippoint_core::readable::{brief, digits_to_tell_apart, signed, with_digits};

const VERDICTS: [&str; 5] =
    ["worse than", "equal to", "better than", "not comparable with", "too close to call against"];

/// If `concealed`, it stops before anything that answers a prediction.
pub fn printout(problem: &Problem, step: &Step, concealed: bool) -> String {
    let (scenario, model) = (problem.scenario(), problem.model());
    let name = |state: StateId| model.name(state).to_string();
    let start = mixture(&mut problem.mdp().start.iter().map(|&(state, share)| (name(state), share)));
    let title = if scenario.title.is_empty() { "Flip Point" } else { &scenario.title };
    let mut text = format!("{title}\n\nDiscount: {}\nStart: {start}\n", scenario.gamma);

    let (mut outcomes, mut errors, mut choices) = (Vec::new(), Vec::new(), Vec::new());
    for state in model.states() {
        for pair in model.pairs(state) {
            let action = || model.action(pair).to_string();
            for outcome in model.outcomes(pair) {
                let next = outcome.next.map_or("(end)".into(), name);
                outcomes.push([name(state), action(), next, brief(outcome.probability), brief(outcome.reward)]);
            }
            let (q, estimate) = (brief(step.baseline.q[pair].value), brief(step.estimates.of(pair)));
            let error = if concealed { step.error_a_unit(pair) } else { step.error(pair) };
            errors.push([name(state), action(), q, signed(error), estimate]);
        }
        let [reference, exact, noisy] =
            [step.reference(), &step.exact, &step.noisy].map(|taken| choice(model, &taken.policy[state]));
        let flip = if step.baseline.is_flip(&step.noisy.policy[state]) { "flipped" } else { "" };
        choices.push([name(state), reference, exact, noisy, flip.into()]);
    }
    text += &table("Model", &["state", "action", "next", "probability", "reward"], &outcomes);
    let heading = format!("Perturbation, of magnitude {}", brief(if concealed { 1.0 } else { step.magnitude() }));
    let head = ["state", "action", "true Q", "error", "estimate"];
    text += &table(&heading, &head[..if concealed { 4 } else { 5 }], &errors);
    let head = ["state", "reference", "exact greedy", "noisy greedy", ""];
    text += &table("Choices", &head[..if concealed { 2 } else { 5 }], &choices);
    if concealed {
        return text + "\nPredict: as this error grows from 0, at what magnitude does a greedy choice first flip?\n";
    }
    let returns = [step.reference().start.value, step.exact.start.value, step.noisy.start.value];
    let [reference, exact, noisy] = returns.map(|value| with_digits(value, digits_to_tell_apart(&returns)));
    text + &format!(
        "\nTrue returns\n  reference     {reference}\n  exact greedy  {exact}\n  noisy greedy  {noisy}\n\n\
         The noisy-greedy return is {} the reference’s.\n",
        VERDICTS[step.verdict() as usize]
    )
}

fn choice(model: &Model, choice: &Choice) -> String {
    mixture(&mut choice.shares().map(|(pair, share)| (model.action(pair).to_string(), share)))
}

fn mixture(parts: &mut dyn Iterator<Item = (String, f64)>) -> String {
    let parts = parts.map(|(name, share)| if share == 1.0 { name } else { format!("{} {name}", brief(share)) });
    parts.collect::<Vec<_>>().join(" + ")
}

/// As many of the columns as `head` names, lined up.
fn table(title: &str, head: &[&str], rows: &[[String; 5]]) -> String {
    /// One long cell must not pad every row of a large model.
    const WIDEST: usize = 32;
    let mut widths: Vec<usize> = head.iter().map(|heading| heading.len()).collect();
    for row in rows {
        for (width, cell) in widths.iter_mut().zip(row) {
            *width = cell.chars().count().min(WIDEST).max(*width);
        }
    }
    let mut text = format!("\n{title}\n");
    let mut line = |cells: &mut dyn Iterator<Item = &str>| {
        for (&width, cell) in widths.iter().zip(cells) {
            text += &format!("  {cell:width$}");
        }
        text.truncate(text.trim_end().len());
        text.push('\n');
    };
    line(&mut head.iter().copied());
    rows.iter().for_each(|row| line(&mut row.iter().map(String::as_str)));
    text
}
