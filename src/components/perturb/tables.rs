//! The numbers behind the verdict.

use super::sliders::listed_states;
use crate::chart::Ink;
use crate::components::Screen;
use crate::components::controls::{card, paragraph, pending, table};
use crate::components::words::{choice, verdict_cell};
use crate::jobs;
use crate::sheet::{Cell, Sheet};
use flippoint_core::Verdict;
use flippoint_core::model::{PairId, StateId};
use flippoint_core::readable::{short, signed};
use yew::prelude::*;

const SHORT_PAGE: usize = 6;

impl Screen {
    pub fn state_cell(&self, state: StateId) -> Cell {
        Cell::State(state.index(), self.model().name(state).clone())
    }

    /// A card with a line of explanation over a table of the step's figures.
    pub fn table_card(&self, hint: &str, sheet: Sheet, page_length: usize) -> Html {
        let title = sheet.title.clone();
        let rows = if sheet.row_count == 0 { Html::default() } else { table(sheet, page_length) };
        card(&title, "", vec![pending(self.status, vec![paragraph("hint", hint), rows])])
    }
}

pub fn action_values(screen: &Screen) -> Html {
    let pairs: Vec<PairId> = listed_states(screen).into_iter().flat_map(|state| screen.model().pairs(state)).collect();
    let (concealed, shown) = (screen.state.is_concealed(), screen.clone());
    let head = [
        "State",
        "Action",
        "True Q",
        if concealed { "Error at magnitude 1" } else { "Error" },
        "Estimate",
        "Gap to best",
        "Safety margin",
        "Chosen by",
    ];
    let columns = if concealed { 4 } else { head.len() };
    let sheet = Sheet::new("Action values", &head[..columns], pairs.len(), move |row| {
        action_row(&shown, pairs[row])[..columns].to_vec()
    });
    let hint = if concealed {
        "At any magnitude, an action’s estimate is its true Q plus that many times its error here."
    } else {
        "An action’s safety margin is half its gap, since two errors add: no smaller error can make it the choice."
    };
    screen.table_card(hint, sheet, 12)
}

fn action_row(screen: &Screen, pair: PairId) -> [Cell; 8] {
    let (step, model) = (&screen.step, screen.model());
    let (state, baseline) = (model.state_of(pair), &step.baseline);
    let policies = [
        (Ink::Reference, "reference", step.reference()),
        (Ink::Exact, "exact greedy", &step.exact),
        (Ink::Noisy, "noisy greedy", &step.noisy),
    ];
    let mut chosen_by: Vec<_> = policies
        .iter()
        .filter(|policy| policy.2.policy[state].takes(pair))
        .map(|policy| (policy.0, policy.1))
        .collect();
    let tied = model.pairs(state).filter(|&other| baseline.is_best(other)).count() > 1;
    let highest: Vec<PairId> = step.estimates.best(model, state).collect();
    if highest.len() > 1 && highest.contains(&pair) {
        chosen_by.push((Ink::Muted, "(estimates tie)"));
    }
    let best = || Cell::text(if tied { "tied best" } else { "best" });
    [
        screen.state_cell(state),
        Cell::text(model.action(pair)),
        Cell::Number(baseline.q[pair].value),
        Cell::Signed(if screen.state.is_concealed() { step.error_a_unit(pair) } else { step.error(pair) }),
        Cell::Number(step.estimates.of(pair)),
        Cell::Number(baseline.gaps[pair].value),
        if baseline.is_best(pair) { best() } else { Cell::Number(baseline.margin(pair)) },
        Cell::Inked(chosen_by),
    ]
}

pub fn state_values(screen: &Screen) -> Html {
    let (mut states, others): (Vec<StateId>, Vec<StateId>) =
        listed_states(screen).into_iter().partition(|&state| screen.step.verdict_at(state) == Verdict::Worse);
    states.extend(others);
    let shown = screen.clone();
    let head = ["State", "Reference", "Exact greedy", "Noisy greedy", "Noisy choice", "Verdict"];
    let sheet = Sheet::new("Value of each state", &head, states.len(), move |row| {
        let (step, state) = (&shown.step, states[row]);
        let mut cells = vec![shown.state_cell(state)];
        cells.extend(
            [step.reference(), &step.exact, &step.noisy].map(|policy| Cell::Number(policy.values[state].value)),
        );
        let verdict = step.verdict_at(state);
        cells.extend([Cell::Text(choice(shown.model(), &step.noisy.policy[state])), verdict_cell(verdict)]);
        cells
    });
    screen.table_card(
        "The theorem is about every state, not only the start. Those that are worse come first.",
        sheet,
        SHORT_PAGE,
    )
}

pub fn dangers(screen: &Screen) -> Html {
    let answer = jobs::dangers(screen.problem());
    let (dangers, shown) = (answer.value.clone().unwrap_or_default(), screen.clone());
    let hint = match (&answer.value, dangers.len()) {
        (None, _) => "Trying each flip…",
        (_, 0) => "No single flip would lose any of the exact-greedy return.",
        _ => "What each flip alone would lose of the exact-greedy return, ranked by loss for each unit of error.",
    };
    let sheet = Sheet::new(
        "Most dangerous states",
        &["State", "Flips to", "Error needed", "Loss"],
        dangers.len(),
        move |row| {
            let (danger, model) = (&dangers[row], shown.model());
            vec![
                shown.state_cell(model.state_of(danger.pair)),
                Cell::text(model.action(danger.pair)),
                Cell::Number(danger.margin),
                Cell::Number(danger.loss),
            ]
        },
    );
    Screen { status: answer.status, ..screen.clone() }.table_card(hint, sheet, SHORT_PAGE)
}

pub fn account(screen: &Screen) -> Html {
    let (account, shown) = (&screen.step.account, screen.clone());
    let mut hint = match (account.terms.len(), account.endless) {
        (0, 0.0) => "No state that the agent visits gains or loses anything.".into(),
        _ => format!(
            "The return changes by {}: the sum of visits times advantage. This is an accounting, not the effect of undoing one flip.",
            signed(account.change)
        ),
    };
    if account.endless != 0.0 {
        hint +=
            &format!(" A loop that never ends accounts for {}, which no state’s term shows.", short(account.endless));
    }
    let sheet = Sheet::new(
        "Where the change comes from",
        &["State", "Visits", "Advantage", "Change"],
        account.terms.len(),
        move |row| {
            let term = &shown.step.account.terms[row];
            vec![
                shown.state_cell(term.state),
                Cell::Number(term.visits),
                Cell::Signed(term.advantage),
                Cell::Signed(term.amount),
            ]
        },
    );
    screen.table_card(&hint, sheet, SHORT_PAGE)
}
