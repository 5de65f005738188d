//! The theorem, and its premise checked state by state.

use super::NewPolicy;
use crate::figure::SeriesStyle;
use crate::components::Screen;
use crate::components::controls::{card, div, element};
use crate::components::words::{Sentence, choice, verdict_cell};
use crate::data_table::{Cell, DataTable};
use flippoint_core::model::{ByState, StateId};
use flippoint_core::readable::{counted, digits_to_tell_apart, with_digits};
use flippoint_core::scenario::Goal;
use flippoint_core::{Rounded, Verdict};
use yew::prelude::*;

const MEAN_Q: &str = "<munder><mo>∑</mo><mi>a</mi></munder><mi>π′</mi><mo stretchy=false>(</mo><mi>a</mi><mo lspace=0 rspace=0 stretchy=false>|</mo><mi>s</mi><mo stretchy=false>)</mo>\
    <mspace width=.15em></mspace><msup><mi>Q</mi><mi>π</mi></msup><mo stretchy=false>(</mo><mi>s</mi><mo>,</mo><mi>a</mi><mo stretchy=false>)</mo>";

fn value_of(policy: &str) -> String {
    format!("<msup><mi>V</mi><mi>{policy}</mi></msup><mo stretchy=false>(</mo><mi>s</mi><mo stretchy=false>)</mo>")
}

/// Only fixed text and numbers go in here, never a name.
fn math(markup: &str) -> Html {
    Html::from_html_unchecked(format!("<math>{markup}</math>").into())
}

fn comparison(left: Rounded, verdict: Verdict, right: Rounded) -> Html {
    let sign = match verdict {
        Verdict::Worse => "&lt;",
        Verdict::Equal => "=",
        Verdict::Better => "&gt;",
        Verdict::Undefined => "≠",
        Verdict::TooClose => "≈",
    };
    let digits = digits_to_tell_apart(&[left.clean(), right.clean()]);
    math(&format!(
        "<mn>{}</mn><mo>{sign}</mo><mn>{}</mn>",
        with_digits(left.clean(), digits),
        with_digits(right.clean(), digits)
    ))
}

/// The states from the lowest advantage to the highest.
fn by_advantage(screen: &Screen, new: NewPolicy) -> (Vec<StateId>, ByState<f64>) {
    let advantages: ByState<f64> = screen
        .model()
        .states()
        .map(|state| screen.step.baseline.advantage(state, &new.evaluated.policy[state]))
        .collect();
    let mut order: Vec<StateId> = advantages.keys().collect();
    order.sort_by(|&a, &b| advantages[a].total_cmp(&advantages[b]));
    (order, advantages)
}

pub fn theorem(screen: &Screen, new: NewPolicy) -> Html {
    let (baseline, (order, advantages)) = (&screen.step.baseline, by_advantage(screen, new));
    let broken = advantages.iter().filter(|&&advantage| advantage < 0.0).count();
    let state = screen.state.selected.unwrap_or(order[if broken > 0 { 0 } else { order.len() - 1 }]);
    let old = baseline.reference.values[state];
    let harmed = baseline.is_reached(Goal::StateWorse, new.evaluated);
    let undefined = new.evaluated.first_state(Verdict::Undefined).is_some();
    let standing = match (broken, harmed) {
        (0, false) if undefined => {
            "The premise holds, yet a state’s value is undefined: the theorem needs γ < 1, or policies that end.".into()
        }
        (_, false) if undefined => {
            format!("The premise breaks in {}, and a state’s value is undefined.", counted(broken, "state"))
        }
        (0, false) => "The premise holds in every state, so no state is worse.".into(),
        (0, true) => "The premise holds, yet a state is worse: the theorem needs γ < 1, or policies that end.".into(),
        (_, false) => format!(
            "The premise breaks in {}, yet none is worse. Losing the guarantee is not yet harm.",
            counted(broken, "state")
        ),
        (_, true) => {
            format!("The premise breaks in {}, so nothing is promised, and harm follows.", counted(broken, "state"))
        }
    };
    let rows = [
        ["".into(), "for every state s".into(), Sentence::of("at #", &[screen.model().name(state)]).view()],
        [
            "If".into(),
            math(&format!("{MEAN_Q}<mo>≥</mo>{}", value_of("π"))),
            comparison(
                new.evaluated.policy[state].mean(&baseline.q),
                Rounded::exact(advantages[state]).against(Rounded::ZERO),
                old,
            ),
        ],
        [
            "then".into(),
            math(&format!("{}<mo>≥</mo>{}", value_of("π′"), value_of("π"))),
            comparison(new.evaluated.values[state], new.evaluated.verdict_at(state), old),
        ],
    ];
    let cells = rows.into_iter().flatten().map(|cell| element("span", "", vec![cell]));
    html! { <>{ div("theorem", cells.collect()) }<p id="premise">{ standing }</p></> }
}

pub fn premise_table(screen: &Screen, new: NewPolicy) -> Html {
    let ((order, advantages), shown, exact) = (by_advantage(screen, new), screen.clone(), new.style == SeriesStyle::Exact);
    let head = ["State", "New choice", "Its Q", "Reference V", "Advantage", "Premise", "New V", "Outcome"];
    let sheet = DataTable::new("The premise, state by state", &head, order.len(), move |row| {
        let (step, state) = (&shown.step, order[row]);
        let (new, old) = (if exact { &*step.exact } else { &step.noisy }, step.reference().values[state]);
        let premise = if advantages[state] < 0.0 { (SeriesStyle::Worse, "✗ broken") } else { (SeriesStyle::Better, "✓ holds") };
        let outcome: Verdict = new.verdict_at(state);
        vec![
            shown.state_cell(state),
            Cell::Text(choice(shown.model(), &new.policy[state])),
            Cell::Number(new.policy[state].mean(&step.baseline.q).clean()),
            Cell::Number(old.value),
            Cell::Signed(advantages[state]),
            Cell::Styled(vec![premise]),
            Cell::Number(new.values[state].value),
            verdict_cell(outcome),
        ]
    });
    let hint = "Exact greedy always meets the premise, since the largest Q is at least their average under π. The lowest advantage comes first.";
    screen.table_card(hint, sheet, 8)
}

pub fn misconceptions() -> Html {
    let entries = [
        (
            "Only near-ties are dangerous.",
            "Harm is visits times lost advantage. A tie can be harmless, and the widest gap can do all the damage.",
        ),
        (
            "Making better actions likelier is enough.",
            "With Q = (3, 2, 0), going from (0, 1, 0) to (½, 0, ½) loses. The average advantage must be at least 0.",
        ),
        (
            "Ties are harmless.",
            "Only “no worse” survives, and only for γ < 1. The tie rule can still decide whether anything is gained.",
        ),
        ("An unchanged policy is optimal.", "Only on exact values. On estimates it can be stuck anywhere."),
    ];
    let entry = |(belief, truth): (&str, &str)| {
        element("p", "", vec![element("b", "", vec![format!("“{belief}” ").into()]), truth.into()])
    };
    card("Common misconceptions", "", entries.into_iter().map(entry).collect())
}
