//! The report's `proof` part.

use crate::Verdict;
use crate::model::{Model, PairId};
use crate::proof::{Exact, Proof, Solved};
use crate::scenario::{Goal, Name};
use serde::{Serialize, Serializer};

/// The figures of a report in exact fractions.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ProofReport {
    /// Each policy's return.
    pub returns: ExactValues,
    /// The noisy return against the reference's.
    pub verdict: Verdict,
    /// The largest error in any estimate.
    pub magnitude: Exact,
    /// Every state but the terminals, in order.
    pub states: Vec<ExactState>,
    /// As in the band. With no band there are none, which is written `null`.
    #[serde(serialize_with = "as_object")]
    pub thresholds: Vec<(Goal, Option<Exact>)>,
    /// The states where the rest of the report has a tie that exact arithmetic breaks.
    pub broken_ties: Vec<Name>,
}

/// One exact value for each policy.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ExactValues {
    /// Under the reference policy.
    pub reference: Exact,
    /// Under the policy that is greedy on the true action values.
    pub exact: Exact,
    /// Under the policy that is greedy on the estimates.
    pub noisy: Exact,
}

/// The exact results at one state.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ExactState {
    /// The state.
    pub name: Name,
    /// Its value under each policy.
    pub values: ExactValues,
    /// The reference's value of each action.
    #[serde(serialize_with = "as_object")]
    pub q: Vec<(Name, Exact)>,
    /// The actions that are truly best.
    pub best: Vec<Name>,
}

impl ProofReport {
    pub(super) fn new(model: &Model, proof: Proof) -> Self {
        let values = |of: &dyn Fn(&Solved) -> Exact| ExactValues {
            reference: of(&proof.reference),
            exact: of(&proof.exact),
            noisy: of(&proof.noisy),
        };
        let action = |pair: PairId| model.action(pair).clone();
        let state = |state| ExactState {
            name: model.name(state).clone(),
            values: values(&|solved| solved.values[state].clone()),
            q: model.pairs(state).map(|pair| (action(pair), proof.q[pair].clone())).collect(),
            best: proof.best[state].iter().copied().map(action).collect(),
        };
        Self {
            returns: values(&|solved| solved.start.clone()),
            states: model.states().map(state).collect(),
            broken_ties: proof.broken_ties.iter().map(|&state| model.name(state).clone()).collect(),
            verdict: proof.verdict,
            magnitude: proof.magnitude,
            thresholds: proof.thresholds,
        }
    }
}

fn as_object<K: Serialize, V: Serialize, S: Serializer>(entries: &[(K, V)], serializer: S) -> Result<S::Ok, S::Error> {
    if entries.is_empty() {
        serializer.serialize_none()
    } else {
        serializer.collect_map(entries.iter().map(|(key, value)| (key, value)))
    }
}
