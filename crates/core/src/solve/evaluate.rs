//! Policy evaluation: the one place where a policy gets its values.

use super::chain::Chain;
use super::components::{Assign, Components};
use super::eliminate::Elimination;
use super::krylov::{Krylov, Need};
use super::mesh::{Batch, LANES, Mesh};
use super::plan::Plan;
use super::system::{OUTSIDE, System};
use super::updates::Updates;
use crate::model::{Choice, Mdp};
use crate::{Rounded, Verdict};

/// Components up to this size are eliminated as they come: choosing an order would cost more than it saves.
const SMALL: usize = 12;
/// From this size an update is cheaper than a new solve.
const WORTH_UPDATING: usize = 150;
/// Nearer to discount 1 than this, an update loses too many digits.
const LEAST_COMPLEMENT: f64 = 1e-4;
/// Products with the matrix that a quickly mixing component needs at most.
const FIRST_BUDGET: usize = 300;

/// Evaluates policies on one MDP, keeping its working memory between them.
///
/// It sees only the model and a policy, never the estimates that chose the policy.
///
/// ```
/// use flippoint_core::model::Choice;
/// use flippoint_core::{Problem, format, solve::Evaluator};
///
/// let text = r#"{"version": 1, "gamma": 0.5, "transitions": [["s", "stay", "s", 1, 3]]}"#;
/// let problem = Problem::new(format::read_scenario(text)?)?;
/// assert_eq!(Evaluator::new(problem.mdp()).start_value(&[Choice::One(0)]).value, 6.0);
/// # Ok::<(), flippoint_core::Error>(())
/// ```
pub struct Evaluator<'m> {
    pub(crate) mdp: &'m Mdp,
    chain: Chain<'m>,
    components: Components,
    solver: Solver,
    batch: Batch,
    updates: Updates,
}

/// Solves one component after another.
struct Solver {
    values: Vec<Rounded>,
    system: System,
    /// A bit for each rank in the model's plan, to sort a component in linear time.
    ranks: Vec<u64>,
    elimination: Elimination,
    krylov: Krylov,
}

impl<'m> Evaluator<'m> {
    pub fn new(mdp: &'m Mdp) -> Self {
        let size = mdp.model.state_count();
        let solver = Solver {
            values: vec![Rounded::ZERO; size],
            system: System::new(size),
            ranks: vec![0; size.div_ceil(64)],
            elimination: Elimination::default(),
            krylov: Krylov::default(),
        };
        let (chain, components) = (Chain::new(&mdp.model), Components::new(size));
        Self { mdp, chain, components, solver, batch: Batch::default(), updates: Updates::default() }
    }

    /// The value of every state under `policy`.
    pub fn values(&mut self, policy: &[Choice]) -> Vec<Rounded> {
        self.values_of(&mut |chain, state| chain.choose(state, &policy[state]))
    }

    /// The return of `policy` from the start. States that it cannot reach cost nothing.
    pub fn start_value(&mut self, policy: &[Choice]) -> Rounded {
        self.start_value_of(&mut |chain, state| chain.choose(state, &policy[state]))
    }

    /// The return of the policy that takes the pair `choose(state)`, which is asked once for each state reached.
    pub(crate) fn start_value_choosing(&mut self, mut choose: impl FnMut(usize) -> usize) -> Rounded {
        self.start_value_of(&mut |chain, state| chain.take(state, choose(state)))
    }

    /// [`Evaluator::start_value_choosing`] for the first `count` of several policies: `choose(policy, state)`.
    pub(crate) fn start_values_choosing(
        &mut self,
        count: usize,
        choose: impl Fn(usize, usize) -> usize,
    ) -> [Rounded; LANES] {
        let mut values = [Rounded::ZERO; LANES];
        let Some(mesh) = self.mesh() else {
            (0..count).for_each(|policy| values[policy] = self.start_value_choosing(|state| choose(policy, state)));
            return values;
        };
        self.batch.pairs.resize(self.mdp.model.state_count(), [0; LANES]);
        for (state, pairs) in self.batch.pairs.iter_mut().enumerate() {
            pairs.iter_mut().enumerate().for_each(|(policy, pair)| *pair = choose(policy, state) as u32);
        }
        self.batch.factor(self.mdp, mesh);
        self.batch.start_values(self.mdp, mesh)
    }

    /// The values of `pairs`, in a series of policies that each differ from the last in a few states.
    pub(super) fn values_in_series(&mut self, pairs: &[usize]) -> &[Rounded] {
        if let Some(mesh) = self.mesh_for_updates() {
            self.updates.follow(self.mdp, mesh, pairs);
            return &self.updates.values;
        }
        self.solve(&mut self.mdp.model.states(), &mut |chain, state| chain.take(state, pairs[state]), Need::Return);
        &self.solver.values
    }

    /// The return of `policy`, in a series of policies, where only the `changed` states differ from the last.
    pub(crate) fn start_value_in_series(
        &mut self,
        policy: &[Choice],
        changed: &mut dyn Iterator<Item = usize>,
    ) -> Rounded {
        if self.mesh_for_updates().is_some() {
            let one = |choice: &Choice| if let Choice::One(pair) = *choice { Some(pair) } else { None };
            return match policy.iter().map(one).collect::<Option<Vec<usize>>>() {
                Some(pairs) => self.mdp.start_value(self.values_in_series(&pairs)),
                None => self.start_value(policy),
            };
        }
        let unmoved =
            self.components.iter().next().is_some() && changed.filter(|&state| self.reached(state)).count() == 0;
        if unmoved { self.mdp.start_value(&self.solver.values) } else { self.start_value(policy) }
    }

    fn mesh(&self) -> Option<&'m Mesh> {
        (!self.mdp.discount.is_one()).then(|| self.mdp.model.mesh()).flatten()
    }

    fn mesh_for_updates(&self) -> Option<&'m Mesh> {
        let worthwhile =
            self.mdp.model.state_count() >= WORTH_UPDATING && self.mdp.discount.complement >= LEAST_COMPLEMENT;
        worthwhile.then(|| self.mesh()).flatten()
    }

    /// Whether the latest evaluation reached `state`.
    pub(crate) fn reached(&self, state: usize) -> bool {
        self.components.reached(state)
    }

    pub(super) fn values_of(&mut self, assign: Assign) -> Vec<Rounded> {
        self.solve(&mut self.mdp.model.states(), assign, Need::Values);
        self.solver.values.iter().map(|value| value.cleaned()).collect()
    }

    fn start_value_of(&mut self, assign: Assign) -> Rounded {
        self.solve(&mut self.mdp.start.iter().map(|&(state, _)| state), assign, Need::Return);
        self.mdp.start_value(&self.solver.values)
    }

    fn solve(&mut self, roots: &mut dyn Iterator<Item = usize>, assign: Assign, need: Need) {
        self.components.find(&mut self.chain, roots, assign);
        for component in self.components.iter() {
            if self.mdp.discount.is_one() && self.components.is_closed(&self.chain, component) {
                let value = self.solver.endless(self.mdp, &self.chain, component);
                component.iter().for_each(|&state| self.solver.values[state as usize] = Rounded::exact(value));
            } else if let [state] = *component {
                self.solver.single(self.mdp, &self.chain, state as usize);
            } else {
                self.solver.several(self.mdp, &self.chain, component, need);
            }
        }
    }
}

impl Solver {
    #[inline(always)]
    fn single(&mut self, mdp: &Mdp, chain: &Chain, state: usize) {
        let row = chain.row(state);
        let (mut later, mut out) = (Rounded::ZERO, row.end);
        for (next, probability) in row.entries() {
            if next != state {
                later += self.values[next] * probability;
                out += probability;
            }
        }
        let (known, leak) =
            (row.reward + later * mdp.discount.gamma, mdp.discount.complement + mdp.discount.gamma * out);
        self.values[state] = Rounded { value: known.value / leak, error: known.error / leak };
    }

    /// The value of a loop that is never left, at discount 1.
    fn endless(&mut self, mdp: &Mdp, chain: &Chain, component: &[u32]) -> f64 {
        let earns = |sign: f64| component.iter().any(|&state| sign * chain.row(state as usize).reward.value > 0.0);
        match (earns(1.0), earns(-1.0)) {
            (false, false) => 0.0,
            (true, false) => f64::INFINITY,
            (false, true) => f64::NEG_INFINITY,
            (true, true) => {
                // The average reward has the sign of the reward for one round trip from any state.
                let home = component[0] as usize;
                self.values[home] = Rounded::ZERO;
                self.several(mdp, chain, &component[1..], Need::Values);
                match chain.row(home).lookahead(1.0, &self.values).against(Rounded::ZERO) {
                    Verdict::Better => f64::INFINITY,
                    Verdict::Worse => f64::NEG_INFINITY,
                    Verdict::Equal | Verdict::Undefined => f64::NAN,
                }
            }
        }
    }

    fn several(&mut self, mdp: &Mdp, chain: &Chain, states: &[u32], need: Need) {
        // A bare cycle fills in one column in the order found.
        let is_cycle = || states.iter().all(|&state| chain.row(state as usize).next.len() == 1);
        let plan = (states.len() > SMALL && !is_cycle()).then(|| mdp.model.plan());
        self.system.clear();
        match plan {
            Some(plan) => self.list_in_order(states, plan),
            None => self.system.states.extend(states),
        }
        self.system.assemble(chain, mdp.discount, &self.values);
        // Every state here reaches every other, so they share any infinity, and opposite ones add up to undefined.
        let known = self.system.equations.iter().map(|equation| equation.known.value);
        if let Some(value) = known.filter(|value| !value.is_finite()).reduce(|a, b| a + b) {
            return states.iter().for_each(|&state| self.values[state as usize] = Rounded::exact(value));
        }
        let gamma = mdp.discount.gamma;
        if !plan.is_some_and(|plan| {
            plan.fills_in(states.len(), self.system.entry_count) && self.iterate(chain, gamma, need)
        }) {
            self.elimination.solve(&self.system, chain, gamma, &mut self.values);
        }
    }

    fn list_in_order(&mut self, states: &[u32], plan: &Plan) {
        for &state in states {
            let rank = plan.rank[state as usize] as usize;
            self.ranks[rank / 64] |= 1 << (rank % 64);
        }
        for (word, bits) in self.ranks.iter_mut().enumerate() {
            while *bits != 0 {
                self.system.states.push(plan.order[word * 64 + bits.trailing_zeros() as usize]);
                *bits &= *bits - 1;
            }
        }
    }

    /// Tries iteration. If it fails, the system is left in a good order for elimination.
    fn iterate(&mut self, chain: &Chain, gamma: f64, need: Need) -> bool {
        let Self { system, krylov, values, .. } = self;
        if krylov.solve(system, chain, gamma, need, FIRST_BUDGET, values).is_some() {
            return true;
        }
        let own = Plan::new(system.states.len(), &|place, link| {
            let places = chain.row(system.states[place] as usize).next.iter().map(|&next| system.place[next as usize]);
            places.filter(|&place| place != OUTSIDE).for_each(|place| link(place as usize));
        });
        system.reorder(&own.order);
        let budget = (own.cost / system.entry_count as f64 / 4.0) as usize;
        budget > FIRST_BUDGET && krylov.solve(system, chain, gamma, need, budget, values).is_some()
    }
}
