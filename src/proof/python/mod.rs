//! A Python script that solves the scenario by itself. Its code is the files beside this one.

use flippoint_core::proof::{Proof, Solved};
use flippoint_core::scenario::{ByAction, Estimator, Name, Named, Number, Pick, Reference, Table, TieRule, World};
use flippoint_core::{Problem, Verdict};

const OPENING: &str = r#""""Checks a Flip Point verdict in exact fractions. It needs Python 3.11 or later, and nothing else."""

import sys
from collections.abc import Mapping
from fractions import Fraction

sys.set_int_max_str_digits(0)

# State, action, next state, probability and reward. A next state that has no rows ends the episode.
ROWS = [
"#;

/// What comes from `proof` is only asserted: the verdict, the returns, and at discount 1 that a policy is optimal.
pub fn python(problem: &Problem, proof: &Proof) -> String {
    let (scenario, is_undiscounted) = (problem.scenario(), problem.mdp().discount.is_one());
    let mut script = String::from(OPENING);
    for row in table(&scenario.world).transitions.iter() {
        let next = row.next.map_or("None".into(), |next| text(&next));
        let cells = [text(&row.state), text(&row.action), next, number(&row.probability), number(&row.reward)];
        script += &format!("    ({}),\n", cells.join(", "));
    }
    script += "]\n";
    let mut set = |name: &str, value: String| script += &format!("{name} = {value}\n");
    let evenly = || Pick::Mix(scenario.world.start().into_iter().map(|name| (name, 1.into())).collect());
    set("DISCOUNT", number(&scenario.gamma));
    set("START", pick(&scenario.start.as_deref().cloned().unwrap_or_else(evenly)));
    set("SHIFTS", by_action(&scenario.perturbation));
    set("SCALE", number(&scenario.scale));
    let ties = match scenario.ties {
        TieRule::Keep => "keep",
        TieRule::First => "first",
        TieRule::Last => "last",
        TieRule::Split => "split",
    };
    set("TIES", text(ties));

    let evaluation = if is_undiscounted { include_str!("undiscounted.py") } else { include_str!("discounted.py") };
    let mut pieces = vec![evaluation];
    match &scenario.reference {
        Reference::Uniform => pieces.push(include_str!("uniform.py")),
        Reference::Optimal if is_undiscounted => {
            let model = problem.model();
            let choice = |state| {
                (model.name(state).clone(), Pick::One(model.action(proof.reference.policy[state][0].0).clone()))
            };
            set("REFERENCE", by_state(&model.states().map(choice).collect(), pick));
            pieces.push(include_str!("optimal_at_one.py"));
        }
        Reference::Optimal => pieces.push(include_str!("optimal.py")),
        Reference::Given(picks) => {
            set("REFERENCE", by_state(picks, pick));
            pieces.push(include_str!("given.py"));
        }
    }
    pieces.push(match scenario.estimator.as_deref() {
        // Rollouts have no proof, and so no script.
        None | Some(Estimator::Rollouts { .. }) => include_str!("true_values.py"),
        Some(Estimator::Sweeps { sweeps }) => {
            set("SWEEPS", sweeps.to_string());
            include_str!("sweeps.py")
        }
        Some(Estimator::Values { error }) => {
            set("VALUE_ERRORS", by_state(error, number));
            include_str!("value_errors.py")
        }
        Some(Estimator::Features { features }) => {
            let list = |row: &Vec<Number>| format!("[{}]", row.iter().map(number).collect::<Vec<_>>().join(", "));
            set("FEATURES", by_state(features, list));
            include_str!("features.py")
        }
        Some(Estimator::Table { q }) => {
            set("TABLE", by_action(q));
            include_str!("table.py")
        }
    });
    for piece in [include_str!("model.py")].into_iter().chain(pieces).chain([include_str!("audit.py")]) {
        script += "\n\n";
        script += after_imports(piece);
    }
    script + &assertions(proof)
}

fn assertions(proof: &Proof) -> String {
    let verdict = match proof.verdict {
        Verdict::Worse => "noisy < reference",
        Verdict::Equal => "noisy == reference",
        Verdict::Better => "noisy > reference",
        Verdict::Undefined | Verdict::TooClose => r#"str(noisy) == "nan""#,
    };
    let shown = |solved: &Solved| text(&solved.start.to_string().replace("undefined", "nan"));
    let returns = [&proof.reference, &proof.exact, &proof.noisy].map(shown).join(", ");
    format!(
        "\n\nreference, exact, noisy = audit()\nassert {verdict}, \"The verdict is not as claimed.\"\n\
         assert [str(reference), str(exact), str(noisy)] == [{returns}], \"The returns are not as claimed.\"\n\
         print(\"The verdict holds.\")\n"
    )
}

fn after_imports(piece: &str) -> &str {
    let last_import = piece.rsplit_once("\nfrom ").and_then(|(_, rest)| rest.split_once('\n'));
    last_import.map_or(piece, |(_, code)| code.trim_start())
}

fn table(world: &World) -> Table {
    let table = match world {
        World::Table(table) => Ok(table.clone()),
        World::Grid(grid) => grid.table(),
        World::Textbook(textbook) => textbook.table(),
    };
    table.expect("a world with a proof is valid and small")
}

/// A string literal. Whatever is not plainly visible is escaped.
fn text(text: &str) -> String {
    let mut literal = String::from('"');
    for letter in text.chars() {
        match letter {
            '"' | '\\' => literal.extend(['\\', letter]),
            _ if matches!(letter, ' '..='~') || letter.is_alphanumeric() => literal.push(letter),
            _ => literal += &format!("\\U{:08x}", u32::from(letter)),
        }
    }
    literal + "\""
}

/// As it was written, in a string, so that it never passes through a float.
fn number(number: &Number) -> String {
    text(&number.to_string().replace('−', "-"))
}

fn entries<T>(named: &Named<T>, value: impl Fn(&T) -> String) -> Vec<String> {
    named.iter().map(|(name, entry): (&Name, &T)| format!("{}: {}", text(name), value(entry))).collect()
}

fn numbers(named: &Named<Number>) -> String {
    format!("{{{}}}", entries(named, number).join(", "))
}

/// A dictionary with a line for each state.
fn by_state<T>(named: &Named<T>, value: impl Fn(&T) -> String) -> String {
    if named.is_empty() { "{}".into() } else { format!("{{\n    {},\n}}", entries(named, value).join(",\n    ")) }
}

fn by_action(named: &ByAction) -> String {
    by_state(named, numbers)
}

fn pick(pick: &Pick) -> String {
    match pick {
        Pick::One(name) => format!("{{{}: \"1\"}}", text(name)),
        Pick::Mix(shares) => numbers(shares),
    }
}
