//! Several tables of estimates, each audited alone.

use super::Audit;
use crate::Verdict;
use crate::model::ByState;
use crate::solve::Evaluator;
use crate::work::pause;
use serde::{Deserialize, Serialize};

/// How one table of [`Runs`] turns out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RunResult {
    /// The true return of the table's greedy policy.
    pub value: f64,
    /// That return against the reference's.
    pub verdict: Verdict,
    /// The states in which it is not truly greedy.
    pub flips: usize,
}

/// The scenario's tables of estimates, each audited alone.
///
/// # Examples
/// ```
/// use flippoint_core::{Problem, analysis::Audit, format::read_scenario};
///
/// let text = r#"{"version": 1, "gamma": 0.5, "transitions": [["s", "a", null, 1, 0], ["s", "b", null, 1, 1]],
///     "runs": [{"name": "early", "q": {"s": {"a": 1, "b": 0}}}, {"name": "late", "q": {"s": {"a": 0, "b": 1}}}]}"#;
/// let runs = Audit::new(Problem::new(read_scenario(text)?)?).blocking().runs();
/// assert_eq!((runs.results[0].flips, runs.results[1].value, runs.harm_share), (1, 1.0, 0.5));
/// # Ok::<(), flippoint_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Runs {
    /// One for each table, in order.
    pub results: Vec<RunResult>,
    /// For each state, the share of tables that flip it.
    pub flip_shares: ByState<f64>,
    /// The share of tables whose return is below the reference's.
    pub harm_share: f64,
}

impl Audit {
    /// Takes a greedy step on each of the scenario's tables, without its perturbation or scale.
    pub async fn runs(&self) -> Runs {
        let model = self.model();
        let baseline = self.baseline().await;
        let tables = &self.problem.runs;
        let mut evaluator = Evaluator::new(self.mdp());
        let mut results = Vec::new();
        let mut flip_counts = model.per_state(0);
        for table in tables.iter() {
            let estimates = table.estimates(baseline);
            let policy = baseline.greedy(model, &estimates, self.problem.scenario().ties);
            let mut flips = 0;
            for state in model.states().filter(|&state| baseline.is_flip(&policy[state])) {
                flip_counts[state] += 1;
                flips += 1;
            }
            let judged = baseline.judge(&mut evaluator, policy);
            results.push(RunResult { value: judged.start.value, verdict: judged.verdict, flips });
            pause().await;
        }
        let share = |count: usize| count as f64 / tables.len().max(1) as f64;
        let harm_share = share(results.iter().filter(|result| result.verdict == Verdict::Worse).count());
        Runs { results, flip_shares: flip_counts.into_iter().map(share).collect(), harm_share }
    }
}
