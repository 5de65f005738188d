//! How the two runs end, in short.

use super::{Run, use_runs};
use crate::panels::ScreenProps;
use crate::panels::headline::TabHeadline;
use crate::panels::words::clipped;
use flippoint_core::Verdict;
use flippoint_core::analysis::Ending;
use flippoint_workbench::readable::short;
use yew::prelude::*;

#[function_component]
pub fn Headline(ScreenProps { screen }: &ScreenProps) -> Html {
    let [exact, estimated] = use_runs(&screen.state);
    let tone = match estimated.answer.value.as_ref().map(|iteration| &iteration.ending) {
        Some(Ending::Optimal { .. }) => Verdict::Better,
        Some(Ending::Unfinished) | None => Verdict::Equal,
        Some(_) => Verdict::Worse,
    };
    let answer = format!("On estimates, repeating the step {}.", outcome(&estimated));
    let detail = format!("On exact values it {}.", outcome(&exact));
    let status = exact.answer.status.and(estimated.answer.status);
    html! { <TabHeadline screen={screen.clone()} {status} {tone} {answer} {detail} /> }
}

fn outcome(run: &Run) -> String {
    let Some(iteration) = &run.answer.value else { return "is still running".into() };
    let value = short(iteration.rounds[run.last_round()].value);
    match iteration.ending {
        Ending::Optimal { .. } => format!("ends at an optimal policy, with a return of {value}"),
        Ending::Stuck { .. } => {
            let state = iteration.shortfall.map(|shortfall| clipped(run.problem.model().name(shortfall.state)));
            let state = state.unwrap_or_default();
            format!("gets stuck on a policy that is not optimal in state {state}, with a return of {value}")
        }
        Ending::Cycle { from } => {
            let cause = if run.reused_seed().is_some() { ", because the rollouts reuse their seed" } else { "" };
            format!("cycles for ever among {} policies{cause}", run.last_round() - from)
        }
        Ending::Unfinished => {
            format!("reaches the limit of {} iterations without a step back, at a return of {value}", run.last_round())
        }
        Ending::Wandering => format!("has not settled after {} iterations", run.last_round()),
        Ending::Infinite => "stops at a policy that has no finite values".into(),
    }
}
