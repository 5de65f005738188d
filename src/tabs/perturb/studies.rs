//! How an estimator's result depends on its effort, and what each of the reader's tables gives.
//!
//! These are about the estimator alone, whatever the sliders have made of its error.

use crate::browser::Dispatch;
use crate::controls::{Card, Hint, Labelled, Pending, Select, TableCard};
use crate::data_table::{Cell, DataTable};
use crate::figure::{Chart, Figure, Scale, SeriesStyle, Shape};
use crate::hooks::{use_answer, use_dispatch};
use crate::panels::shares::SharesCard;
use crate::panels::words::verdict_cell;
use crate::panels::{ScreenProps, add_levels};
use flippoint_core::analysis::noise::wilson;
use flippoint_core::scenario::{Estimator, Run, Scenario};
use flippoint_workbench::readable::{counted, percent, short};
use flippoint_workbench::{Edit, Screen, queries};
use std::rc::Rc;
use yew::prelude::*;

/// The plot against the estimator's effort, if it has one.
pub fn by_effort(screen: &Screen) -> Html {
    match screen.scenario().estimator.as_deref() {
        Some(&Estimator::Sweeps { sweeps }) => html! { <BySweeps screen={screen.clone()} count={sweeps} /> },
        Some(&Estimator::Rollouts { episodes, .. }) => {
            html! { <ByEpisodes screen={screen.clone()} count={episodes} /> }
        }
        _ => Html::default(),
    }
}

#[derive(Properties, PartialEq)]
struct EffortProps {
    screen: Screen,
    /// The present number of sweeps or episodes.
    count: u32,
}

fn title(screen: &Screen, subject: &str) -> String {
    if screen.state.has_moved_sliders() { format!("{subject}, without the sliders") } else { subject.into() }
}

#[function_component]
fn BySweeps(&EffortProps { ref screen, count }: &EffortProps) -> Html {
    let answer = use_answer(&screen.state, queries::BySweeps);
    let points: Vec<(f64, f64)> =
        answer.value.iter().flat_map(|points| points.iter()).map(|&(sweeps, value)| (sweeps.into(), value)).collect();
    let (most, last) = points.last().copied().unwrap_or((20.0, f64::NAN));
    let present = if screen.state.has_moved_sliders() {
        points.iter().find(|point| point.0 == f64::from(count)).map(|point| point.1)
    } else {
        Some(screen.step.noisy.start.value)
    };
    let mut chart =
        Chart::new(&title(screen, "True return against sweeps"), "evaluation sweeps", "true return", (0.0, most));
    chart.x_scale = Scale::Whole;
    chart.summary = match present {
        Some(present) => {
            format!("After {count} sweeps the return is {}, and after {most} it is {}.", short(present), short(last))
        }
        None => format!("After {most} sweeps the return is {}.", short(last)),
    };
    add_levels(&mut chart, &screen.step);
    chart.add("noisy greedy", SeriesStyle::Noisy, Shape::Dots(points));
    chart.marker = Some((count.into(), present.map(|value| (SeriesStyle::Noisy, value)).into_iter().collect()));
    html! { <Figure chart={Rc::new(chart)} status={answer.status.and(screen.status)} /> }
}

#[function_component]
fn ByEpisodes(&EffortProps { ref screen, count }: &EffortProps) -> Html {
    let answer = use_answer(&screen.state, queries::ByEpisodes);
    let (repeats, harms) = answer.value.as_ref().map_or((1, &[][..]), |study| (study.repeats, &study.harms));
    let shares: Vec<(f64, f64)> =
        harms.iter().map(|&(episodes, harms)| (episodes.into(), f64::from(harms) / f64::from(repeats))).collect();
    let intervals = harms.iter().map(|&(episodes, harms)| (episodes.into(), wilson(harms, repeats).into())).collect();
    let (first, (most, last)) =
        (shares.first().map_or(0.0, |first| first.1), shares.last().copied().unwrap_or((100.0, 0.0)));
    let title = title(screen, "Chance of harm against episodes");
    let mut chart = Chart {
        x_scale: Scale::Log,
        y_scale: Scale::Percent,
        marker: Some((count.into(), Vec::new())),
        summary: format!(
            "The return is worse {} of the time with one episode, and {} with {most}.",
            percent(first),
            percent(last)
        ),
        ..Chart::new(&title, "episodes for each action value", "chance of a worse return", (1.0, most))
    };
    chart.add("95% interval", SeriesStyle::Worse, Shape::Ribbon(intervals));
    chart.add(&format!("worse, over {}", counted(repeats as usize, "seed")), SeriesStyle::Worse, Shape::Line(shares));
    html! { <Figure chart={Rc::new(chart)} status={answer.status} /> }
}

#[function_component]
pub fn Runs(ScreenProps { screen }: &ScreenProps) -> Html {
    let (answer, dispatch) = (use_answer(&screen.state, queries::Runs), use_dispatch());
    let viewed = use_state(|| 0);
    let (tables, status) = (screen.scenario().runs.clone(), answer.status);
    let Some(runs) = answer.value.filter(|runs| runs.results.len() == tables.len()) else {
        return html! { <Card title="Your tables"><Pending {status}><Hint text="Auditing each table…" /></Pending></Card> };
    };
    let hint = format!(
        "{} of the {} lead to a return below the reference’s.",
        percent(runs.harm_share),
        counted(tables.len(), "table")
    );
    let choosers = choosers(screen.scenario(), &viewed, &dispatch);
    let (shown, shares) = (screen.clone(), runs.flip_shares.clone());
    let table =
        DataTable::new("Your tables", &["Table", "Flips", "True return", "Verdict"], tables.len(), move |row| {
            let (result, Run { run, name, .. }) = (&runs.results[row], &tables[row]);
            vec![
                Cell::Text(run.as_ref().map_or(name.to_string(), |run| format!("{run}, {name}"))),
                Cell::Number(result.flips as f64),
                Cell::Number(result.value),
                verdict_cell(result.verdict, shown.scenario()),
            ]
        });
    html! {
        <div class="stack">
            { choosers }
            <div class="columns">
                <TableCard {table} {hint} {status} />
                <SharesCard state={screen.state.clone()} title="How often each state flips" heading="Share of tables"
                    hint="The share of your tables whose choice is not truly best." {shares} {status} />
            </div>
        </div>
    }
}

/// A list of the runs, and one of a run's tables, so that neither grows to thousands of lines.
///
/// Runs can hold equal tables, so the one on the sliders does not tell which run the reader `viewed` last.
fn choosers(scenario: &Scenario, viewed: &UseStateHandle<usize>, dispatch: &Dispatch) -> Html {
    let (tables, runs, present) = (&scenario.runs, scenario.own_runs(), scenario.estimator.as_deref());
    let is_present = |&place: &usize| matches!(present, Some(Estimator::Table { q }) if *q == tables[place].q);
    let last_viewed = (**viewed).min(runs.len() - 1);
    let has_present = |&run: &usize| runs[run].iter().any(is_present);
    let run = std::iter::once(last_viewed).chain((0..runs.len()).rev()).find(has_present).unwrap_or(last_viewed);

    let offered = tables.clone();
    let put =
        dispatch.editor(move |place: usize| Edit::Estimator(Some(Estimator::Table { q: offered[place].q.clone() })));
    let places = runs[run].clone();
    let options: Vec<String> = places.iter().map(|&place| tables[place].name.to_string()).collect();
    let chosen = places.iter().position(is_present);
    let onchoose = put.reform(move |index: usize| places[index]);

    let names: Vec<String> = runs.keys().map(|name| name.map_or("unnamed".into(), |name| name.to_string())).collect();
    let lasts: Vec<usize> = runs.values().map(|places| places[places.len() - 1]).collect();
    let viewed = viewed.setter();
    let choose_run = put.reform(move |run: usize| {
        viewed.set(run);
        lasts[run]
    });
    html! {
        <div class="row">
            if runs.len() > 1 {
                <Labelled label="Run"><Select name="Run" options={names} chosen={run} onchoose={choose_run} /></Labelled>
            }
            <Labelled label="Table on the sliders">
                <Select name="Table on the sliders" {options} {chosen} {onchoose} />
            </Labelled>
        </div>
    }
}
