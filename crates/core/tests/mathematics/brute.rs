//! A second implementation, as plain as possible: dense matrices, pivoting, and every policy in turn.

use flippoint_core::Problem;
use flippoint_core::analysis::Audit;
use flippoint_core::format::read_scenario;
use flippoint_core::model::{Choice, Policy};
use flippoint_core::random::{Purpose, Stream};
use flippoint_core::scenario::Scenario;
use serde_json::{Map, Value, json};

pub const TOLERANCE: f64 = 1e-8;

/// Next state, probability and reward.
pub type Outcome = (Option<usize>, f64, f64);
/// A number for each action of each state.
pub type Table = Vec<Vec<f64>>;

#[derive(Clone)]
pub struct Case {
    pub gamma: f64,
    pub actions: Vec<Vec<Vec<Outcome>>>,
    pub start: Vec<f64>,
    pub reference: Table,
    pub shifts: Table,
    pub scale: f64,
    pub ties: &'static str,
}

pub fn near(a: f64, b: f64) -> bool {
    a == b || a.is_nan() && b.is_nan() || (a - b).is_finite() && (a - b).abs() <= TOLERANCE * (1.0 + b.abs())
}

pub fn below(a: f64, b: f64) -> bool {
    a < b && !near(a, b)
}

pub fn weighted(weights: &[f64], values: &[f64]) -> f64 {
    weights.iter().zip(values).filter(|(weight, _)| **weight > 0.0).map(|(weight, value)| weight * value).sum()
}

pub fn highest(values: &[f64]) -> f64 {
    values.iter().copied().fold(f64::NEG_INFINITY, f64::max)
}

/// Solves the system whose last column is its right-hand side.
pub fn solve(mut rows: Table) -> Vec<f64> {
    let size = rows.len();
    for column in 0..size {
        let pivot = (column..size).max_by(|&a, &b| rows[a][column].abs().total_cmp(&rows[b][column].abs())).unwrap();
        rows.swap(column, pivot);
        let pivot = rows[column].clone();
        for (_, row) in rows.iter_mut().enumerate().filter(|(index, row)| *index != column && row[column] != 0.0) {
            let factor = row[column] / pivot[column];
            row.iter_mut().zip(&pivot).for_each(|(entry, above)| *entry -= factor * above);
        }
    }
    (0..size).map(|row| rows[row][size] / rows[row][row]).collect()
}

fn unit(length: usize, index: usize) -> Vec<f64> {
    (0..length).map(|other| f64::from(other == index)).collect()
}

impl Case {
    pub fn small(seed: u64) -> Self {
        let mut random = Stream::new(seed, Purpose::Model);
        let (states, gamma) = (1 + random.below(4), [0.0, 0.5, 0.9, 0.99, 1.0, 1.0][random.below(6)]);
        let rewards: &[f64] = [&[-2.0, -1.0, 0.0, 0.0, 0.0, 1.0, 3.0][..], &[-1.0, 0.0, 0.0]][random.below(2)];
        let mut actions = Vec::new();
        for _ in 0..states {
            let action = |random: &mut Stream| {
                let shares: &[f64] = [&[1.0][..], &[1.0], &[0.5, 0.5], &[0.1, 0.2, 0.7]][random.below(4)];
                let outcome = |&share| match random.below(states + 1) {
                    next if next < states => (Some(next), share, rewards[random.below(rewards.len())]),
                    _ => (None, share, random.below(5) as f64 - 2.0),
                };
                shares.iter().map(outcome).collect()
            };
            actions.push((0..1 + random.below(3)).map(|_| action(&mut random)).collect::<Vec<_>>());
        }
        let choice = |random: &mut Stream, count: usize| {
            if random.below(3) == 0 { vec![1.0 / count as f64; count] } else { unit(count, random.below(count)) }
        };
        Self {
            gamma,
            start: choice(&mut random, states),
            reference: actions.iter().map(|actions| choice(&mut random, actions.len())).collect(),
            shifts: actions
                .iter()
                .map(|actions| actions.iter().map(|_| random.below(5) as f64 / 2.0 - 1.0).collect())
                .collect(),
            scale: random.below(5) as f64,
            ties: ["keep", "first", "last", "split"][random.below(4)],
            actions,
        }
    }

    /// A model with a uniform reference and no error.
    pub fn plain(gamma: f64, actions: Vec<Vec<Vec<Outcome>>>) -> Self {
        let filled =
            |value: fn(f64) -> f64| actions.iter().map(|own| vec![value(own.len() as f64); own.len()]).collect();
        let (reference, shifts) = (filled(f64::recip), filled(|_| 0.0));
        Self { gamma, start: unit(actions.len(), 0), reference, shifts, scale: 1.0, ties: "keep", actions }
    }

    /// The scenario, with the states named and listed as `order` has them.
    pub fn json(&self, order: &[usize], prefix: &str) -> Value {
        let name = |state: usize| format!("{prefix}{state}");
        let named = |table: &Table| -> Map<_, _> {
            let own = |state: usize| {
                table[state].iter().enumerate().map(|(action, &number)| (format!("a{action}"), json!(number))).collect()
            };
            order.iter().map(|&state| (name(state), Value::Object(own(state)))).collect()
        };
        let mut rows = Vec::new();
        for &state in order {
            for (action, outcomes) in self.actions[state].iter().enumerate() {
                rows.extend(outcomes.iter().map(|&(next, share, reward)| {
                    json!([name(state), format!("a{action}"), next.map(name), share, reward])
                }));
            }
        }
        let start: Map<_, _> = order.iter().map(|&state| (name(state), json!(self.start[state]))).collect();
        json!({"version": 1, "gamma": self.gamma, "transitions": rows, "start": start, "reference": named(&self.reference),
            "perturbation": named(&self.shifts), "scale": self.scale, "ties": self.ties})
    }

    pub fn states(&self) -> Vec<usize> {
        (0..self.actions.len()).collect()
    }

    pub fn scenario(&self) -> Scenario {
        read_scenario(&self.to_string()).unwrap()
    }

    pub fn audit(&self) -> Audit {
        self.audit_with(json!({}))
    }

    /// The audit with further keys in the scenario.
    pub fn audit_with(&self, keys: Value) -> Audit {
        let mut scenario = self.json(&self.states(), "s");
        scenario.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
        Audit::new(Problem::new(read_scenario(&scenario.to_string()).unwrap()).unwrap())
    }

    /// Splits one number a pair by state.
    pub fn by_state(&self, flat: &impl AsRef<[f64]>) -> Table {
        let mut flat = flat.as_ref().iter().copied();
        self.actions.iter().map(|own| flat.by_ref().take(own.len()).collect()).collect()
    }

    pub fn table_of(&self, policy: &Policy) -> Table {
        let mut flat = vec![0.0; self.actions.iter().map(Vec::len).sum()];
        policy.iter().flat_map(Choice::shares).for_each(|(pair, share)| flat[pair.index()] = share);
        self.by_state(&flat)
    }

    /// The transition matrix with the end as its last column, and the expected rewards.
    pub fn chain(&self, policy: &Table) -> (Table, Vec<f64>) {
        let size = self.actions.len();
        let (mut matrix, mut rewards) = (vec![vec![0.0; size + 1]; size], vec![0.0; size]);
        for state in 0..size {
            for (outcomes, weight) in self.actions[state].iter().zip(&policy[state]) {
                for &(next, share, reward) in outcomes {
                    matrix[state][next.unwrap_or(size)] += weight * share;
                    rewards[state] += weight * share * reward;
                }
            }
        }
        (matrix, rewards)
    }

    /// For each state, the states that it can reach in no steps or more. The end is the last.
    pub fn reach(matrix: &Table) -> Vec<Vec<bool>> {
        let mut reach: Vec<Vec<bool>> =
            matrix.iter().map(|row| row.iter().map(|&share| share > 0.0).collect()).collect();
        for via in 0..reach.len() {
            reach[via][via] = true;
            let onward = reach[via].clone();
            for row in reach.iter_mut().filter(|row| row[via]) {
                row.iter_mut().zip(&onward).for_each(|(reached, onward)| *reached |= onward);
            }
        }
        reach
    }

    /// Whether each state is on a loop that is never left.
    pub fn recurrent(reach: &[Vec<bool>]) -> Vec<bool> {
        let size = reach.len();
        (0..size)
            .map(|state| !reach[state][size] && (0..size).all(|other| !reach[state][other] || reach[other][state]))
            .collect()
    }

    pub fn values(&self, policy: &Table) -> Vec<f64> {
        let ((matrix, rewards), size) = (self.chain(policy), self.actions.len());
        let mut fixed = vec![None; size];
        if self.gamma == 1.0 {
            let reach = Self::reach(&matrix);
            let recurrent = Self::recurrent(&reach);
            let worth = |state: usize| {
                let class: Vec<usize> = (0..size).filter(|&other| reach[state][other]).collect();
                let balance = |&to: &usize| {
                    class.iter().map(|&from| matrix[from][to] - f64::from(from == to)).chain([0.0]).collect()
                };
                let shares = solve(class[1..].iter().map(balance).chain([vec![1.0; class.len() + 1]]).collect());
                let gain: f64 = class.iter().zip(shares).map(|(&state, share)| share * rewards[state]).sum();
                let silent = class.iter().all(|&state| near(rewards[state], 0.0));
                if silent {
                    0.0
                } else if near(gain, 0.0) {
                    f64::NAN
                } else {
                    gain * f64::INFINITY
                }
            };
            let first_of_class =
                |state: usize| recurrent[state] && reach[state].iter().position(|&reached| reached) == Some(state);
            let loops: Vec<(usize, f64)> =
                (0..size).filter(|&state| first_of_class(state)).map(|state| (state, worth(state))).collect();
            for state in 0..size {
                let total: f64 = loops.iter().filter(|(first, _)| reach[state][*first]).map(|(_, worth)| worth).sum();
                fixed[state] = (recurrent[state] || total != 0.0).then_some(total);
            }
        }
        let equation = |state: usize| match fixed[state] {
            Some(_) => unit(size + 1, state),
            None => (0..size)
                .map(|next| f64::from(next == state) - self.gamma * matrix[state][next])
                .chain([rewards[state]])
                .collect(),
        };
        solve((0..size).map(equation).collect())
            .into_iter()
            .zip(&fixed)
            .map(|(solved, fixed)| fixed.unwrap_or(solved))
            .collect()
    }

    pub fn return_of(&self, policy: &Table) -> f64 {
        weighted(&self.start, &self.values(policy))
    }

    pub fn has_finite_reference(&self) -> bool {
        self.values(&self.reference).iter().all(|value| value.is_finite())
    }

    pub fn lookahead(&self, values: &[f64]) -> Table {
        let worth =
            |&(next, share, reward): &Outcome| share * (reward + self.gamma * next.map_or(0.0, |next| values[next]));
        self.actions.iter().map(|own| own.iter().map(|outcomes| outcomes.iter().map(worth).sum()).collect()).collect()
    }

    pub fn q(&self) -> Table {
        self.lookahead(&self.values(&self.reference))
    }

    pub fn largest_shift(&self) -> f64 {
        self.shifts.iter().flatten().fold(0.0, |largest, shift| shift.abs().max(largest))
    }

    pub fn greedy(&self, estimates: &Table) -> Table {
        let choose = |(estimates, incumbent): (&Vec<f64>, &Vec<f64>)| {
            let tied: Vec<usize> =
                (0..estimates.len()).filter(|&action| (estimates[action] - highest(estimates)).abs() < 1e-11).collect();
            match self.ties {
                "keep" if (0..estimates.len()).all(|action| incumbent[action] == 0.0 || tied.contains(&action)) => {
                    incumbent.clone()
                }
                "last" => unit(estimates.len(), tied[tied.len() - 1]),
                "split" => {
                    (0..estimates.len()).map(|action| f64::from(tied.contains(&action)) / tied.len() as f64).collect()
                }
                _ => unit(estimates.len(), tied[0]),
            }
        };
        estimates.iter().zip(&self.reference).map(choose).collect()
    }

    pub fn noisy(&self, scale: f64) -> Table {
        let shifted =
            |(q, shifts): (&Vec<f64>, &Vec<f64>)| q.iter().zip(shifts).map(|(q, shift)| q + scale * shift).collect();
        self.greedy(&self.q().iter().zip(&self.shifts).map(shifted).collect())
    }

    /// Every deterministic policy.
    pub fn policies(&self) -> Vec<Table> {
        self.actions.iter().fold(vec![Vec::new()], |partial, own| {
            let extended = |action| {
                partial.iter().map(move |policy: &Table| [policy.clone(), vec![unit(own.len(), action)]].concat())
            };
            (0..own.len()).flat_map(extended).collect()
        })
    }

    /// Whether at discount 1 some policy repeats a positive reward for ever.
    pub fn is_unbounded(&self) -> bool {
        let repeats_a_gain = |policy: &Table| {
            let (matrix, rewards) = self.chain(policy);
            Self::recurrent(&Self::reach(&matrix))
                .iter()
                .zip(rewards)
                .any(|(&recurrent, reward)| recurrent && below(0.0, reward))
        };
        self.gamma == 1.0 && self.policies().iter().any(repeats_a_gain)
    }
}

impl std::fmt::Display for Case {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.json(&self.states(), "s").fmt(formatter)
    }
}
