//! The bound that applies to the estimates, and how the result depends on their effort.

use crate::chart::{Chart, Ink, Scale, Shape};
use crate::components::Screen;
use crate::components::controls::{card, div, element, figure, paragraph, pending, select, statistic};
use crate::components::words::verdict_cell;
use crate::jobs;
use crate::sheet::{Cell, Sheet};
use flippoint_core::analysis::noise::wilson;
use flippoint_core::model::{Discount, StateId};
use flippoint_core::readable::{brief, counted, percent, short};
use flippoint_core::scenario::Estimator;
use yew::prelude::*;

pub fn study(screen: &Screen) -> Html {
    let plot = match screen.scenario().estimator.as_deref() {
        None => None,
        Some(&Estimator::Sweeps { sweeps }) => Some(by_sweeps(screen, sweeps)),
        Some(&Estimator::Rollouts { episodes, .. }) => Some(by_episodes(screen, episodes)),
        Some(_) => Some(Html::default()),
    };
    html! {
        <>
            if !screen.scenario().runs.is_empty() { { runs(screen) } }
            if let Some(plot) = plot { { div("columns", vec![plot, bound(screen)]) } }
        </>
    }
}

pub fn bound(screen: &Screen) -> Html {
    let (bound, discount) = (screen.step.bound(), screen.problem().mdp().discount);
    let (formula, source) = if bound.in_values {
        ("2γε/(1−γ)", "These estimates look ahead on values within ε of V")
    } else {
        ("2ε/(1−γ)", "These estimates are within ε of Q")
    };
    let promise = if discount.is_one() {
        "At discount 1 that promises nothing.".into()
    } else {
        format!("So no state can fall more than {formula} below its reference value.")
    };
    let (state, loss) = screen
        .step
        .worst_loss()
        .map_or(("no state falls".into(), 0.0), |(state, loss)| (format!("at {}", screen.model().name(state)), loss));
    let now = vec![
        statistic("ε", Ink::Text, &brief(bound.epsilon), ""),
        statistic("Bound", Ink::Bound, &short(bound.at(discount)), formula),
        statistic("Actual loss", Ink::Noisy, &short(loss), &state),
    ];
    let growth = [(0.5, 0.5), (0.9, 0.1), (0.99, 0.01), (0.999, 0.001)].map(|(gamma, complement)| {
        statistic(&format!("γ = {gamma}"), Ink::Bound, &short(bound.at(Discount { gamma, complement })), "")
    });
    let body = vec![
        paragraph("hint", &format!("{source}. {promise}")),
        element("dl", "statistics", now),
        paragraph("hint", "With the same ε, the bound grows without limit as the discount nears 1:"),
        element("dl", "statistics", growth.into()),
    ];
    card("The bound that applies", "bound-card", vec![pending(screen.status, body)])
}

fn by_sweeps(screen: &Screen, sweeps: u32) -> Html {
    let (answer, step) = (jobs::by_sweeps(screen.problem()), &screen.step);
    let points: Vec<(f64, f64)> =
        answer.value.iter().flat_map(|points| points.iter().map(|&(sweeps, value)| (sweeps.into(), value))).collect();
    let last = points.last().copied().unwrap_or((20.0, f64::NAN));
    let mut chart = Chart {
        x_scale: Scale::Whole,
        ..Chart::new("True return against sweeps", "evaluation sweeps", "true return", (0.0, last.0))
    };
    chart.summary = format!(
        "After {sweeps} sweeps the return is {}, and after {} it is {}.",
        short(step.noisy.start.value),
        last.0,
        short(last.1)
    );
    screen.add_levels(&mut chart);
    chart.add("noisy greedy", Ink::Noisy, Shape::Dots(points));
    chart.marker = Some((sweeps.into(), vec![(Ink::Noisy, step.noisy.start.value)]));
    figure(chart, answer.status.and(screen.status))
}

fn by_episodes(screen: &Screen, episodes: u32) -> Html {
    let answer = jobs::by_episodes(screen.problem());
    let (repeats, harms) = answer.value.as_ref().map_or((1, &[][..]), |study| (study.repeats, &study.harms));
    let shares: Vec<(f64, f64)> =
        harms.iter().map(|&(episodes, harms)| (episodes.into(), f64::from(harms) / f64::from(repeats))).collect();
    let (first, last) = (shares.first().copied().unwrap_or_default(), shares.last().copied().unwrap_or((100.0, 0.0)));
    let mut chart = Chart::new(
        "Chance of harm against episodes",
        "episodes for each action value",
        "chance of a worse return",
        (1.0, last.0),
    );
    (chart.x_scale, chart.y_scale, chart.marker) = (Scale::Log, Scale::Percent, Some((episodes.into(), Vec::new())));
    chart.summary = format!(
        "The return is worse {} of the time with one episode, and {} with {}.",
        percent(first.1),
        percent(last.1),
        last.0
    );
    chart.add(
        "95% interval",
        Ink::Worse,
        Shape::Ribbon(
            harms.iter().map(|&(episodes, harms)| (episodes.into(), wilson(harms, repeats).into())).collect(),
        ),
    );
    chart.add(&format!("worse, over {}", counted(repeats as usize, "seed")), Ink::Worse, Shape::Line(shares));
    figure(chart, answer.status)
}

fn runs(screen: &Screen) -> Html {
    let (answer, tables) = (jobs::runs(screen.problem()), screen.scenario().runs.clone());
    let Some(runs) = answer.value.clone().filter(|runs| runs.results.len() == tables.len()) else {
        return card("Your tables", "", vec![pending(answer.status, vec![paragraph("hint", "Auditing each table…")])]);
    };
    let hint = format!(
        "{} of the {} lead to a return below the reference’s.",
        percent(runs.harm_share),
        counted(tables.len(), "table")
    );
    let present = tables
        .iter()
        .position(|run| matches!(screen.scenario().estimator.as_deref(), Some(Estimator::Table { q }) if *q == run.q));
    let (names, offered): (Vec<_>, _) = (tables.iter().map(|run| run.name.clone()).collect(), tables.clone());
    let list = select("Table on the sliders", &names, present, move |index| {
        super::choose(Some(Estimator::Table { q: offered[index].q.clone() }))
    });
    let results = runs.clone();
    let returns = Sheet::new("Your tables", &["Table", "Flips", "True return", "Verdict"], tables.len(), move |row| {
        let result = &results.results[row];
        let verdict = verdict_cell(result.verdict);
        vec![Cell::text(&tables[row].name), Cell::Number(result.flips as f64), Cell::Number(result.value), verdict]
    });
    let screen = Screen { status: answer.status, ..screen.clone() };
    let flips = screen.shares_card(
        "How often each state flips",
        "Share of tables",
        "The share of your tables whose choice is not truly best.",
        &runs.flip_shares,
    );
    div(
        "stack",
        vec![
            crate::components::controls::labelled("Table on the sliders", list),
            div("columns", vec![screen.table_card(&hint, returns, 6), flips]),
        ],
    )
}

impl Screen {
    /// The states with a share above 0, the largest first.
    pub fn shares_card(
        &self,
        title: &str,
        heading: &str,
        hint: &str,
        shares: &flippoint_core::model::ByState<f64>,
    ) -> Html {
        let mut states: Vec<(StateId, f64)> =
            shares.keys().zip(shares.iter().copied()).filter(|entry| entry.1 > 0.0).collect();
        states.sort_by(|a, b| b.1.total_cmp(&a.1));
        let (hint, shown) = (if states.is_empty() { "No state flips." } else { hint }, self.clone());
        let sheet = Sheet::new(title, &["State", heading], states.len(), move |row| {
            vec![shown.state_cell(states[row].0), Cell::Share(states[row].1)]
        });
        self.table_card(hint, sheet, 6)
    }
}
