//! How a run ends, in words.

use super::Run;
use crate::controls::Pending;
use flippoint_core::analysis::{Ending, Iteration};
use flippoint_workbench::readable::{counted, short};
use yew::prelude::*;

/// How many returns of a cycle are listed.
const MOST_RETURNS: usize = 9;

#[derive(Properties, PartialEq)]
pub struct EndingProps {
    pub run: Run,
    pub optimum: Option<f64>,
}

#[function_component]
pub fn EndingText(EndingProps { run, optimum }: &EndingProps) -> Html {
    let heading = if run.is_exact { "On exact values: " } else { "On estimates: " };
    html! {
        <Pending status={run.answer.status}>
            if let Some(iteration) = &run.answer.value {
                <p class="ending">
                    <b class={run.style().class()}>{ heading }</b>{ words(iteration, run.is_exact, *optimum) }
                </p>
            }
        </Pending>
    }
}

fn words(iteration: &Iteration, is_exact: bool, optimum: Option<f64>) -> String {
    let Iteration { rounds, ending } = iteration;
    let last = rounds.len() - 1;
    let value = short(rounds[last].value);
    let unchanged = match iteration.last_change() {
        0 => "unchanged".into(),
        last_change => format!("after {} it is unchanged", counted(last_change, "iteration")),
    };
    match *ending {
        Ending::Optimal { residual } if is_exact => {
            format!("{unchanged}, and therefore optimal, at {value}. The Bellman residual is {}.", short(residual))
        }
        Ending::Optimal { residual } => {
            let residual = short(residual);
            format!("{unchanged} at {value}. The true Bellman residual is {residual}, so it happens to be optimal.")
        }
        Ending::Stuck { residual: 0.0 } => {
            format!("{unchanged} at {value}, but not optimal: at discount 1, a loop that earns nothing is better.")
        }
        Ending::Stuck { residual } => {
            let residual = short(residual);
            let optimum = optimum.map(|optimum| format!(" The optimum is {}.", short(optimum))).unwrap_or_default();
            format!("{unchanged} at {value}, but not optimal: the true Bellman residual is {residual}.{optimum}")
        }
        Ending::Cycle { from } => {
            let returns: Vec<_> = rounds[from..].iter().take(MOST_RETURNS).map(|round| short(round.value)).collect();
            format!(
                "cycling for ever among {} policies, since iteration {last} repeats iteration {from}: {} → …",
                last - from,
                returns.join(" → ")
            )
        }
        Ending::Wandering => format!("still wandering after {}, now at {value}.", counted(last, "iteration")),
        Ending::Infinite => {
            format!("stopped at iteration {last}: that policy never ends, so it has no finite values to be greedy on.")
        }
    }
}
