//! The numbers behind the verdict.

use crate::controls::TableCard;
use crate::data_table::{Cell, DataTable};
use crate::figure::SeriesStyle;
use crate::hooks::use_answer;
use crate::panels::ScreenProps;
use crate::panels::words::{choice, verdict_cell};
use flippoint_core::Verdict;
use flippoint_core::analysis::FlipLoss;
use flippoint_core::model::{PairId, StateId};
use flippoint_workbench::readable::{short, signed};
use flippoint_workbench::{Screen, queries};
use yew::prelude::*;

const MARGIN_COLUMN: usize = 6;

pub fn action_values(screen: &Screen) -> Html {
    let mut head = vec!["State", "Action", "True Q", "Error", "Estimate", "Gap to best", "Safety margin", "Chosen by"];
    let mut hint =
        "An action’s safety margin is half its gap, since two errors add: no smaller error can make it the choice.";
    let has_margins = !screen.state.hides_answers();
    if !has_margins {
        head.remove(MARGIN_COLUMN);
        hint = "";
    }
    let table = DataTable::of_listed_states(&screen.state, |states| {
        let pairs: Vec<PairId> = states.into_iter().flat_map(|state| screen.model().pairs(state)).collect();
        let shown = screen.clone();
        DataTable::new("Action values", &head, pairs.len(), move |row| {
            let mut cells = action_row(&shown, pairs[row]);
            if !has_margins {
                cells.remove(MARGIN_COLUMN);
            }
            cells
        })
    });
    html! { <TableCard {table} {hint} status={screen.status} page_length=12 /> }
}

fn action_row(screen: &Screen, pair: PairId) -> Vec<Cell> {
    let (step, model) = (&screen.step, screen.model());
    let (state, baseline) = (model.state_of(pair), &step.baseline);
    let highest: Vec<PairId> = step.estimates.best(model, state).collect();
    let chosen_by = [
        step.reference().policy[state].takes(pair).then_some((SeriesStyle::Reference, "reference")),
        step.exact.policy[state].takes(pair).then_some((SeriesStyle::Exact, "exact greedy")),
        step.noisy.policy[state].takes(pair).then_some((SeriesStyle::Noisy, "noisy greedy")),
        (highest.len() > 1 && highest.contains(&pair)).then_some((SeriesStyle::Muted, "(estimates tie)")),
    ];
    let is_tied = baseline.best(model, state).count() > 1;
    let margin = match (baseline.is_best(pair), is_tied) {
        (true, true) => Cell::text("tied best"),
        (true, false) => Cell::text("best"),
        (false, _) => Cell::figure(screen.problem(), baseline.margin(pair)),
    };
    vec![
        Cell::state(model, state),
        Cell::text(model.action(pair)),
        Cell::figure(screen.problem(), baseline.q[pair].value),
        Cell::Signed(step.error(pair)),
        Cell::figure(screen.problem(), step.estimates.of(pair)),
        Cell::figure(screen.problem(), baseline.gaps[pair].value),
        margin,
        Cell::Styled(chosen_by.into_iter().flatten().collect()),
    ]
}

/// What a flip does to the return, in a few words.
pub fn flip_cost(flip: &FlipLoss) -> String {
    match flip.loss {
        _ if !flip.is_visited => "never visited".into(),
        loss if loss > 0.0 => format!("loses {}", short(loss)),
        loss if loss < 0.0 => format!("gains {}", short(-loss)),
        0.0 => "loses nothing".into(),
        _ => "in an endless loop".into(),
    }
}

pub fn flips(screen: &Screen) -> Html {
    let (shown, count) = (screen.clone(), screen.step.account.flips.len());
    let table = DataTable::new("States that flip", &["State", "Exact", "Noisy", "Return lost"], count, move |row| {
        let (step, model) = (&shown.step, shown.model());
        let FlipLoss { state, loss, .. } = step.account.flips[row];
        let [exact, noisy] = [&*step.exact, &step.noisy].map(|judged| Cell::Text(choice(model, &judged.policy[state])));
        vec![Cell::state(model, state), exact, noisy, Cell::Number(loss)]
    });
    let hint = "Each flip’s part in what the noisy-greedy return loses against the exact-greedy one.";
    html! { if count > 0 { <TableCard {table} {hint} status={screen.status} /> } }
}

pub fn state_values(screen: &Screen) -> Html {
    let table = DataTable::of_listed_states(&screen.state, |states| values_of(screen, states));
    let hint = "The theorem is about every state, not only the start. Those that are worse come first.";
    html! { <TableCard {table} {hint} status={screen.status} /> }
}

fn values_of(screen: &Screen, mut states: Vec<StateId>) -> DataTable {
    states.sort_by_cached_key(|&state| screen.step.verdict_at(state) != Verdict::Worse);
    let (shown, head) =
        (screen.clone(), ["State", "Reference", "Exact greedy", "Noisy greedy", "Noisy choice", "Verdict"]);
    DataTable::new("Value of each state", &head, states.len(), move |row| {
        let (step, state) = (&shown.step, states[row]);
        vec![
            Cell::state(shown.model(), state),
            Cell::figure(shown.problem(), step.reference().values[state].value),
            Cell::figure(shown.problem(), step.exact.values[state].value),
            Cell::figure(shown.problem(), step.noisy.values[state].value),
            Cell::Text(choice(shown.model(), &step.noisy.policy[state])),
            verdict_cell(step.verdict_at(state), shown.scenario()),
        ]
    })
}

#[function_component]
pub fn Dangers(ScreenProps { screen }: &ScreenProps) -> Html {
    let answer = use_answer(&screen.state, queries::Dangers);
    let hint = match answer.value.as_deref().map(Vec::len) {
        None => "Trying each flip…",
        Some(0) => return Html::default(),
        Some(_) => "What each flip alone would lose of the exact-greedy return, ranked by loss for each unit of error.",
    };
    let (dangers, problem) = (answer.value.unwrap_or_default(), screen.problem().clone());
    let table = DataTable::new(
        "Most dangerous states",
        &["State", "Flips to", "Error needed", "Loss"],
        dangers.len(),
        move |row| {
            let (danger, model) = (&dangers[row], problem.model());
            vec![
                Cell::state(model, model.state_of(danger.pair)),
                Cell::text(model.action(danger.pair)),
                Cell::figure(&problem, danger.margin),
                Cell::Number(danger.loss),
            ]
        },
    );
    html! { <TableCard {table} {hint} status={answer.status} /> }
}

pub fn account(screen: &Screen) -> Html {
    let (account, shown) = (&screen.step.account, screen.clone());
    if account.terms.is_empty() && account.endless == 0.0 {
        return Html::default();
    }
    let mut hint = format!(
        "The return changes by {}: the sum of visits times advantage. This is an accounting, not the effect of undoing one flip.",
        signed(account.change)
    );
    if account.endless != 0.0 {
        hint +=
            &format!(" A loop that never ends accounts for {}, which no state’s term shows.", short(account.endless));
    }
    let head = ["State", "Visits", "Advantage", "Change"];
    let table = DataTable::new("Where the change comes from", &head, account.terms.len(), move |row| {
        let term = &shown.step.account.terms[row];
        vec![
            Cell::state(shown.model(), term.state),
            Cell::Number(term.visits),
            Cell::Signed(term.advantage),
            Cell::Signed(term.amount),
        ]
    });
    html! { <TableCard {table} {hint} status={screen.status} /> }
}
