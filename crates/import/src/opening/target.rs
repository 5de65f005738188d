//! What a single table estimates, which decides the reference that it is judged against.

use flippoint_core::scenario::{ByAction, Number, Reference, Scenario};
use flippoint_core::{Problem, Result};

/// The values that a table was learnt towards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// The optimal policy's, as in Q-learning.
    Optimal,
    /// Those of the table's own ε-greedy policy, as in SARSA.
    OwnPolicy,
    /// Those of the reference that the model has already.
    Present,
}

impl Target {
    /// The targets that `problem` can have at the discount `gamma`. At 1 there may be no optimum.
    pub(super) fn offered(problem: &Problem, gamma: Option<&Number>) -> &'static [Self] {
        const ALL: [Target; 3] = [Target::Optimal, Target::OwnPolicy, Target::Present];
        let gamma = gamma.unwrap_or(&problem.scenario().gamma).clone();
        let is_undiscounted = gamma.value() == 1.0;
        let optimal = Scenario { gamma, reference: Reference::Optimal, ..problem.scenario().clone() };
        if is_undiscounted && problem.revise(optimal).is_err() { &ALL[1..] } else { &ALL }
    }

    pub(super) fn reference(self, problem: &Problem, table: &ByAction, epsilon: &Number) -> Result<Reference> {
        match self {
            Self::Optimal => Ok(Reference::Optimal),
            Self::OwnPolicy => problem.model().epsilon_greedy_reference(table, epsilon),
            Self::Present => Ok(problem.scenario().reference.clone()),
        }
    }
}
