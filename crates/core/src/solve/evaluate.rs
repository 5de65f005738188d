//! Policy evaluation: the one place where a policy gets its values.

use super::batch::{Batch, LANES};
use super::chain::Chain;
use super::component::Solver;
use super::components::{Assign, Components};
use super::doubt::Visits;
use super::krylov::Need;
use super::precise;
use super::sparsity::SharedSparsity;
use super::updates::Updates;
use crate::Rounded;
use crate::model::{ByPair, ByState, Choice, Mdp, PairId, Policy, StateId};

/// From this size an update is cheaper than a new solve.
const WORTH_UPDATING: usize = 150;
/// Nearer to discount 1 than this, an update loses too many digits.
const LEAST_COMPLEMENT: f64 = 1e-4;

/// Evaluates policies on one MDP, keeping its working memory between them.
///
/// It sees only the model and a policy, never the estimates that chose the policy.
///
/// # Examples
/// ```
/// use flippoint_core::model::{Choice, PairId};
/// use flippoint_core::{Problem, format, solve::Evaluator};
///
/// let text = r#"{"version": 1, "gamma": 0.5, "transitions": [["s", "stay", "s", 1, 3]]}"#;
/// let problem = Problem::new(format::read_scenario(text)?)?;
/// let policy = vec![Choice::One(PairId::new(0))].into();
/// assert_eq!(Evaluator::new(problem.mdp()).start_value(&policy).value, 6.0);
/// # Ok::<(), flippoint_core::Error>(())
/// ```
pub struct Evaluator<'m> {
    pub(crate) mdp: &'m Mdp,
    chain: Chain<'m>,
    components: Components,
    solver: Solver,
    batch: Batch,
    updates: Updates,
    in_loops: Option<&'m ByState<Rounded>>,
}

/// Rewards in place of a model's own, to sum something else along a policy's way.
#[derive(Clone, Copy)]
pub(crate) struct Payoffs<'a> {
    /// By pair.
    pub rewards: &'a ByPair<Rounded>,
    /// What each state is worth if it is in a loop that is never left, at discount 1.
    pub in_loops: &'a ByState<Rounded>,
}

impl<'m> Evaluator<'m> {
    /// An evaluator for `mdp`. Its calls panic if a policy is not one of that model's.
    pub fn new(mdp: &'m Mdp) -> Self {
        let size = mdp.model.state_count();
        Self {
            mdp,
            chain: Chain::new(&mdp.model),
            components: Components::new(size),
            solver: Solver::new(size),
            batch: Batch::default(),
            updates: Updates::default(),
            in_loops: None,
        }
    }

    /// An evaluator for policies that are each close to the last. A value's last digits then depend on those before it.
    pub(crate) fn in_series(mdp: &'m Mdp) -> Self {
        let mut evaluator = Self::new(mdp);
        evaluator.solver.is_in_series = true;
        evaluator
    }

    /// An evaluator that sums `payoffs`. Only its methods that stay in floats do so.
    pub(crate) fn with_payoffs(mdp: &'m Mdp, payoffs: Payoffs<'m>) -> Self {
        let mut evaluator = Self { in_loops: Some(payoffs.in_loops), ..Self::new(mdp) };
        evaluator.chain.rewards = Some(payoffs.rewards);
        evaluator
    }

    /// The value of every state under `policy`.
    pub fn values(&mut self, policy: &Policy) -> ByState<Rounded> {
        let rough = self.rough_values(policy);
        self.sharpened(policy, &rough).unwrap_or(rough)
    }

    /// The values of `policy` in floats, however much has cancelled in them.
    pub(crate) fn rough_values(&mut self, policy: &Policy) -> ByState<Rounded> {
        self.values_of(&mut |chain, state| chain.choose(state, &policy[state]))
    }

    /// Better values than the `rough` ones, if they are needed and can be had.
    pub(crate) fn sharpened(&self, policy: &Policy, rough: &ByState<Rounded>) -> Option<ByState<Rounded>> {
        if !rough.iter().any(|&value| self.mdp.is_blurred(value)) {
            return None;
        }
        precise::values(self.mdp, policy, rough, Visits::near(self.mdp, rough).depth(true))
    }

    /// The return of `policy` from the start. States that it cannot reach cost nothing.
    pub fn start_value(&mut self, policy: &Policy) -> Rounded {
        let rough = self.start_value_of(&mut |chain, state| chain.choose(state, &policy[state]));
        self.sharpened_start(policy, rough)
    }

    /// The return of `policy`, given its `rough` one.
    pub(crate) fn sharpened_start(&self, policy: &Policy, rough: Rounded) -> Rounded {
        if !self.mdp.is_blurred(rough) {
            return rough;
        }
        // Another evaluator, so that this one still knows which states the start reaches.
        let values = Evaluator::new(self.mdp).rough_values(policy);
        precise::start_value(self.mdp, policy, &values, Visits::near(self.mdp, &values).depth(true)).unwrap_or(rough)
    }

    /// In floats, the return of the policy that takes the pair `choose(state)`, which is asked once for each state reached.
    pub(crate) fn start_value_choosing(&mut self, mut choose: impl FnMut(StateId) -> PairId) -> Rounded {
        self.start_value_of(&mut |chain, state| chain.take(state, choose(state)))
    }

    /// [`Evaluator::start_value_choosing`] for the first `count` of several policies: `choose(policy, state)`.
    pub(crate) fn start_values_choosing(
        &mut self,
        count: usize,
        choose: impl Fn(usize, StateId) -> PairId,
    ) -> [Rounded; LANES] {
        let mut values = [Rounded::ZERO; LANES];
        let Some(sparsity) = self.sparsity() else {
            for (policy, value) in values[..count].iter_mut().enumerate() {
                *value = self.start_value_choosing(|state| choose(policy, state));
            }
            return values;
        };
        self.batch.pairs.resize(self.mdp.model.state_count(), [PairId::default(); LANES]);
        for (state, pairs) in self.batch.pairs.iter_mut_enumerated() {
            for (policy, pair) in pairs.iter_mut().enumerate() {
                *pair = choose(policy, state);
            }
        }
        self.batch.factor(self.mdp, sparsity, &self.chain);
        self.batch.start_values(self.mdp, sparsity)
    }

    /// The values of `pairs`, in a series of policies that each differ from the last in a few states.
    pub(super) fn values_in_series(&mut self, pairs: &ByState<PairId>) -> &ByState<Rounded> {
        if let Some(sparsity) = self.sparsity_for_updates() {
            self.updates.update_policy(self.mdp, sparsity, &self.chain, pairs);
            return &self.updates.values;
        }
        self.solve(self.mdp.model.states(), &mut |chain, state| chain.take(state, pairs[state]), Need::Return);
        &self.solver.values
    }

    /// The return of `policy`, in a series of policies, where only the `changed` states differ from the last.
    pub(crate) fn start_value_in_series(&mut self, policy: &Policy, changed: &[StateId]) -> Rounded {
        if self.sparsity_for_updates().is_some() {
            let one = |choice: &Choice| if let Choice::One(pair) = *choice { Some(pair) } else { None };
            return match policy.iter().map(one).collect::<Option<ByState<PairId>>>() {
                Some(pairs) => {
                    let rough = self.mdp.start_value(self.values_in_series(&pairs));
                    self.sharpened_start(policy, rough)
                }
                None => self.start_value(policy),
            };
        }
        let unmoved = self.components.iter().next().is_some() && !changed.iter().any(|&state| self.reached(state));
        if unmoved {
            self.sharpened_start(policy, self.mdp.start_value(&self.solver.values))
        } else {
            self.start_value(policy)
        }
    }

    fn sparsity(&self) -> Option<&'m SharedSparsity> {
        if self.mdp.discount.is_one() { None } else { self.mdp.model.sparsity() }
    }

    fn sparsity_for_updates(&self) -> Option<&'m SharedSparsity> {
        let worthwhile =
            self.mdp.model.state_count() >= WORTH_UPDATING && self.mdp.discount.complement >= LEAST_COMPLEMENT;
        if worthwhile { self.sparsity() } else { None }
    }

    /// Whether the latest evaluation reached `state`.
    pub(crate) fn reached(&self, state: StateId) -> bool {
        self.components.reached(state)
    }

    pub(super) fn values_of(&mut self, assign: Assign) -> ByState<Rounded> {
        self.solve(self.mdp.model.states(), assign, Need::Values);
        self.solver.values.iter().map(|value| value.cleaned()).collect()
    }

    fn start_value_of(&mut self, assign: Assign) -> Rounded {
        self.solve(self.mdp.start.iter().map(|&(state, _)| state), assign, Need::Return);
        self.mdp.start_value(&self.solver.values)
    }

    fn solve(&mut self, roots: impl Iterator<Item = StateId>, assign: Assign, need: Need) {
        self.components.find(&mut self.chain, roots, assign);
        for component in self.components.iter() {
            if self.mdp.discount.is_one() && self.components.is_closed(&self.chain, component) {
                match self.in_loops {
                    Some(given) => self.solver.set(component, |state| given[state]),
                    None => {
                        let value = self.solver.endless(self.mdp, &self.chain, component);
                        self.solver.set(component, |_| Rounded::exact(value));
                    }
                }
            } else if component.len() == 1 || self.mdp.discount.gamma == 0.0 {
                for &state in component {
                    self.solver.single(self.mdp, &self.chain, state);
                }
            } else {
                self.solver.several(self.mdp, &self.chain, component, need);
            }
        }
    }
}
