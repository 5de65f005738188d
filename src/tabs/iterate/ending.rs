//! How a run ends, in words.

use super::Run;
use crate::controls::Pending;
use crate::panels::words::clipped;
use flippoint_core::Problem;
use flippoint_core::analysis::{Ending, Iteration, Shortfall};
use flippoint_core::scenario::textbook::Kind;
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
                    <b class={run.style().class()}>{ heading }</b>{ words(run, iteration, *optimum) }
                </p>
            }
        </Pending>
    }
}

fn words(run: &Run, iteration: &Iteration, optimum: Option<f64>) -> String {
    let Iteration { rounds, ending, shortfall } = iteration;
    let last = rounds.len() - 1;
    let value = short(rounds[last].value);
    let unchanged = match iteration.last_change() {
        0 => "unchanged".into(),
        last_change => format!("after {} it is unchanged", counted(last_change, "iteration")),
    };
    let fault = shortfall.map(|shortfall| fault(&run.problem, shortfall));
    let optimum = optimum.map(|optimum| format!(" The optimum is {}.", short(optimum))).unwrap_or_default();
    let seed = run.reused_seed().map(|seed| {
        format!(
            " Every iteration’s rollouts reuse seed {seed}, so a policy always gets the same estimates. With new \
            samples it could move on."
        )
    });
    let seed = seed.unwrap_or_default();
    match *ending {
        Ending::Optimal { residual } if run.is_exact => {
            format!("{unchanged}, and therefore optimal, at {value}. The Bellman residual is {}.", short(residual))
        }
        Ending::Optimal { residual } => {
            let residual = short(residual);
            format!("{unchanged} at {value}. The true Bellman residual is {residual}, so it happens to be optimal.")
        }
        Ending::Stuck { .. } => {
            format!("{unchanged} at {value}, but not optimal: {}.{optimum}{seed}", fault.unwrap_or_default())
        }
        Ending::Cycle { from } => {
            let returns: Vec<_> = rounds[from..].iter().take(MOST_RETURNS).map(|round| short(round.value)).collect();
            format!(
                "cycling for ever among {} policies, since iteration {last} repeats iteration {from}: {} → …{seed}",
                last - from,
                returns.join(" → ")
            )
        }
        Ending::Unfinished => {
            let stopped = format!("stopped at the limit of {}, at {value}", counted(last, "iteration"));
            match fault {
                Some(fault) => {
                    format!("{stopped}. No state has got worse, and there is more to gain: {fault}.{optimum}")
                }
                None => format!("{stopped}. It is optimal, but has kept changing."),
            }
        }
        Ending::Wandering => format!("still wandering after {}, now at {value}.", counted(last, "iteration")),
        Ending::Infinite => {
            format!("stopped at iteration {last}: that policy never ends, so it has no finite values to be greedy on.")
        }
    }
}

/// Where a policy falls short, as a clause.
fn fault(problem: &Problem, Shortfall { state, better, gain }: Shortfall) -> String {
    let (state, gain) = (clipped(problem.model().name(state)), short(gain));
    let Some(pair) = better else {
        return format!("in state {state}, a loop that earns nothing is better by {gain}, since the discount is 1");
    };
    let noun = problem.scenario().world.kind().and_then(Kind::action_noun).unwrap_or("action");
    let action = clipped(problem.model().action(pair));
    format!("in state {state}, {noun} {action} is better by {gain}, which is the true Bellman residual")
}
