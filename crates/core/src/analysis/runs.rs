//! Several tables of estimates, each audited alone.

use super::Audit;
use crate::Verdict;
use crate::model::ByState;
use crate::solve::Evaluator;
use crate::work::pause;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RunResult {
    /// The true return of the table's greedy policy.
    pub value: f64,
    pub verdict: Verdict,
    /// The states in which it is not truly greedy.
    pub flips: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Runs {
    pub results: Vec<RunResult>,
    /// For each state, the share of tables that flip it.
    pub flip_shares: ByState<f64>,
    /// The share of tables whose return is below the reference's.
    pub harm_share: f64,
}

impl Audit {
    pub async fn runs(&self) -> Runs {
        let (model, baseline, tables) = (self.model(), self.baseline().await, &self.problem.runs);
        let mut evaluator = Evaluator::new(self.mdp());
        let (mut results, mut flip_counts) = (Vec::new(), model.per_state(0));
        for table in tables.iter() {
            let estimates = baseline.table_estimates(table);
            let policy = baseline.greedy(model, &estimates, self.problem.scenario().ties);
            let flipped = model.states().filter(|&state| baseline.is_flip(&policy[state]));
            let flips = flipped.inspect(|&state| flip_counts[state] += 1).count();
            let judged = baseline.judge(&mut evaluator, policy);
            results.push(RunResult { value: judged.start.value, verdict: judged.verdict, flips });
            pause().await;
        }
        let share = |count: usize| count as f64 / tables.len().max(1) as f64;
        let harm_share = share(results.iter().filter(|result| result.verdict == Verdict::Worse).count());
        Runs { results, flip_shares: flip_counts.into_iter().map(share).collect(), harm_share }
    }
}
