//! How an estimator's result depends on its effort, and what each of the reader's tables gives.
//!
//! These are about the estimator alone, whatever the sliders have made of its error.

use crate::controls::{Card, Hint, Labelled, Pending, Select, TableCard};
use crate::data_table::{Cell, DataTable};
use crate::figure::{Chart, Figure, Scale, SeriesStyle, Shape};
use crate::hooks::{use_answer, use_dispatch};
use crate::panels::shares::SharesCard;
use crate::panels::words::verdict_cell;
use crate::panels::{ScreenProps, add_levels};
use flippoint_core::analysis::noise::wilson;
use flippoint_core::scenario::Estimator;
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
    let (tables, status) = (screen.scenario().runs.clone(), answer.status);
    let Some(runs) = answer.value.filter(|runs| runs.results.len() == tables.len()) else {
        return html! { <Card title="Your tables"><Pending {status}><Hint text="Auditing each table…" /></Pending></Card> };
    };
    let hint = format!(
        "{} of the {} lead to a return below the reference’s.",
        percent(runs.harm_share),
        counted(tables.len(), "table")
    );
    let present = screen.scenario().estimator.as_deref();
    let chosen = tables.iter().position(|run| matches!(present, Some(Estimator::Table { q }) if *q == run.q));
    let options: Vec<String> = tables.iter().map(|run| run.name.to_string()).collect();
    let (offered, shares) = (tables.clone(), runs.flip_shares.clone());
    let onchoose =
        dispatch.editor(move |index: usize| Edit::Estimator(Some(Estimator::Table { q: offered[index].q.clone() })));
    let table =
        DataTable::new("Your tables", &["Table", "Flips", "True return", "Verdict"], tables.len(), move |row| {
            let result = &runs.results[row];
            vec![
                Cell::text(&tables[row].name),
                Cell::Number(result.flips as f64),
                Cell::Number(result.value),
                verdict_cell(result.verdict),
            ]
        });
    html! {
        <div class="stack">
            <Labelled label="Table on the sliders">
                <Select name="Table on the sliders" {options} {chosen} {onchoose} />
            </Labelled>
            <div class="columns">
                <TableCard {table} {hint} {status} />
                <SharesCard state={screen.state.clone()} title="How often each state flips" heading="Share of tables"
                    hint="The share of your tables whose choice is not truly best." {shares} {status} />
            </div>
        </div>
    }
}
