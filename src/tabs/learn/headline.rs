//! How often an update does harm, and where the runs end.

use super::{Runs, status_of, use_runs};
use crate::controls::Statistic;
use crate::figure::SeriesStyle;
use crate::panels::ScreenProps;
use crate::panels::headline::TabHeadline;
use flippoint_core::Verdict;
use flippoint_core::analysis::learning::{Spread, Summary, share_near, spreads};
use flippoint_workbench::readable::{counted, percent, short};
use yew::prelude::*;

/// Where the runs end: the true return, and what the table believes.
fn ending(runs: &Runs) -> Option<(Spread, Spread)> {
    Some((spreads(runs.curves(), runs.returns()).pop()?, spreads(runs.curves(), |run| &run.believed).pop()?))
}

#[function_component]
pub fn Headline(ScreenProps { screen }: &ScreenProps) -> Html {
    let (runs, rival) = use_runs(&screen.state);
    let (ends, is_one) = (ending(&runs), runs.curves().len() == 1);
    let is_near = |optimum: f64| share_near(runs.curves(), optimum, screen.scenario().learn.distance(optimum)) >= 0.5;
    let is_short = screen.step.optimal.is_some_and(|optimal| !is_near(optimal.value));
    let (tone, answer) = match Summary::of(runs.curves()).harmful {
        None if ends.is_none() => (Verdict::Equal, "Training…".into()),
        None => (Verdict::Equal, "One checkpoint has no update to judge.".into()),
        Some(0.0) if is_short => {
            (Verdict::Equal, "No update made the policy worse, but it ends short of optimal.".into())
        }
        Some(0.0) => (Verdict::Better, "No update made the policy worse.".into()),
        Some(share) => (Verdict::Worse, format!("▼ {} of updates made the policy worse.", percent(share))),
    };
    let mut detail = ends.map_or(String::new(), |(returns, believed)| {
        let spent = counted(runs.axis.last().map_or(0, |&last| last as usize), runs.unit());
        let subject = if is_one { "the" } else { "the median run’s" };
        format!(
            "After {spent} {subject} {} gets {} and believes {}.",
            runs.policy(),
            short(returns.median),
            short(believed.median)
        )
    });
    if let Some(rival) = &rival
        && let (Some(share), Some((returns, _))) = (Summary::of(rival.curves()).harmful, ending(rival))
    {
        detail +=
            &format!(" With {}, {} did harm and it gets {}.", rival.name(), percent(share), short(returns.median));
    }
    html! {
        <TabHeadline screen={screen.clone()} status={status_of(&runs, rival.as_ref())} {tone} {answer} {detail}>
            <dl class="statistics">
                if let Some(optimal) = screen.step.optimal {
                    <Statistic label="Optimal" style={SeriesStyle::Optimal} value={short(optimal.value)} />
                }
                if let Some((returns, _)) = ends.filter(|_| !is_one) {
                    <Statistic label="Median run" style={SeriesStyle::Noisy} value={short(returns.median)} />
                    <Statistic label="Worst run" style={SeriesStyle::Worse} value={short(returns.worst)} />
                }
            </dl>
        </TabHeadline>
    }
}
