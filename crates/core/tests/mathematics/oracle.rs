//! A second solver in 1,024 bits: textbook Gaussian elimination, on another library's numbers.
//!
//! It is for models whose numbers are whole millionths, and whose policies all end or are discounted.

use crate::brute::{Case, Table};
use astro_float::{BigFloat, RoundingMode};
use std::ops::{Add, Div, Mul, Sub};

const BITS: usize = 1024;

#[derive(Clone, Debug, PartialEq, PartialOrd)]
pub struct Big(BigFloat);

macro_rules! operator {
    ($name:ident, $method:ident) => {
        impl $name<&Big> for &Big {
            type Output = Big;
            fn $method(self, other: &Big) -> Big {
                Big(BigFloat::$method(&self.0, &other.0, BITS, RoundingMode::ToEven))
            }
        }
    };
}
operator!(Add, add);
operator!(Sub, sub);
operator!(Mul, mul);
operator!(Div, div);

impl Big {
    pub fn of(value: f64) -> Self {
        Self(BigFloat::from_f64(value, BITS))
    }

    fn decimal(value: f64) -> Self {
        &Self::of((value * 1e6).round()) / &Self::of(1e6)
    }

    pub fn float(&self) -> f64 {
        let Some((words, _, _, exponent, _)) = self.0.as_raw_parts().filter(|_| !self.0.is_zero()) else { return 0.0 };
        let word_bits = 8 * size_of_val(&words[0]) as i32;
        let fraction = words.iter().fold(0.0, |fraction, &word| (fraction + word as f64) / 2f64.powi(word_bits));
        fraction * 2f64.powi(exponent) * if self.0.is_negative() { -1.0 } else { 1.0 }
    }

    /// This less `other`, or 0 if they agree to 200 digits.
    pub fn above(&self, other: &Self) -> f64 {
        let difference = (self - other).float();
        if difference.abs() <= 1e-200 * self.float().abs() { 0.0 } else { difference }
    }
}

pub struct Oracle<'a>(pub &'a Case);

impl Oracle<'_> {
    pub fn values(&self, policy: &Table) -> Vec<Big> {
        let (size, gamma) = (policy.len(), Big::decimal(self.0.gamma));
        let mut rows = vec![vec![Big::of(0.0); size + 1]; size];
        for (state, row) in rows.iter_mut().enumerate() {
            row[state] = Big::of(1.0);
            let taken = self.0.actions[state].iter().zip(&policy[state]).filter(|(_, share)| **share > 0.0);
            // Every policy here shares evenly among the actions that it takes.
            let count = Big::of(taken.clone().count() as f64);
            for &(next, chance, reward) in taken.flat_map(|(outcomes, _)| outcomes) {
                let chance = &Big::decimal(chance) / &count;
                row[size] = &row[size] + &(&chance * &Big::decimal(reward));
                if let Some(next) = next {
                    row[next] = &row[next] - &(&gamma * &chance);
                }
            }
        }
        // From the last state down, since the models step forwards by one and so fill in least that way.
        for pivot in (0..size).rev() {
            let (above, below) = rows.split_at_mut(pivot);
            let columns: Vec<usize> =
                (0..pivot).chain([size]).filter(|&column| !below[0][column].0.is_zero()).collect();
            for row in above.iter_mut().filter(|row| !row[pivot].0.is_zero()) {
                let factor = &row[pivot] / &below[0][pivot];
                columns.iter().for_each(|&column| row[column] = &row[column] - &(&factor * &below[0][column]));
            }
        }
        let mut values: Vec<Big> = Vec::new();
        for (state, row) in rows.iter().enumerate() {
            let earlier = row.iter().zip(&values).filter(|(entry, _)| !entry.0.is_zero());
            let known = earlier.fold(row[size].clone(), |known, (entry, value)| &known - &(entry * value));
            values.push(&known / &row[state]);
        }
        values
    }

    pub fn lookahead(&self, values: &[Big]) -> Vec<Vec<Big>> {
        let gamma = Big::decimal(self.0.gamma);
        let q = |outcomes: &Vec<crate::brute::Outcome>| {
            outcomes.iter().fold(Big::of(0.0), |sum, &(next, chance, reward)| {
                let later = next.map_or(Big::of(0.0), |next| &gamma * &values[next]);
                &sum + &(&Big::decimal(chance) * &(&Big::decimal(reward) + &later))
            })
        };
        self.0.actions.iter().map(|own| own.iter().map(q).collect()).collect()
    }

    /// How far each action is below its state's best under the reference.
    pub fn gaps(&self) -> Table {
        let gaps = |own: Vec<Big>| {
            let best = own.iter().reduce(|best, q| if q > best { q } else { best }).unwrap();
            own.iter().map(|q| best.above(q)).collect()
        };
        self.lookahead(&self.values(&self.0.reference)).into_iter().map(gaps).collect()
    }

    /// The highest values, or with a `sign` of −1 the lowest, among the actions with at most this gap.
    pub fn extreme(&self, gaps: &Table, widest_gap: f64, sign: f64) -> Vec<Big> {
        let mut actions: Vec<usize> = gaps.iter().map(|own| own.iter().position(|&gap| gap == 0.0).unwrap()).collect();
        loop {
            let values = self.values(&self.policy(&actions));
            let before = actions.clone();
            for (state, q) in self.lookahead(&values).iter().enumerate() {
                for action in (0..q.len()).filter(|&action| gaps[state][action] <= widest_gap) {
                    if sign * q[action].above(&q[actions[state]]) > 0.0 {
                        actions[state] = action;
                    }
                }
            }
            if actions == before {
                return values;
            }
        }
    }

    pub fn policy(&self, actions: &[usize]) -> Table {
        let one = |(own, &taken): (&Vec<_>, &usize)| (0..own.len()).map(|action| f64::from(action == taken)).collect();
        self.0.actions.iter().zip(actions).map(one).collect()
    }

    /// The policy that takes the first highest of Q + `errors`.
    pub fn greedy(&self, gaps: &Table, errors: &Table) -> Table {
        let choose = |(gaps, errors): (&Vec<f64>, &Vec<f64>)| {
            let estimate = |action: usize| errors[action] - gaps[action];
            (0..gaps.len())
                .reduce(|best, action| if estimate(action) > estimate(best) { action } else { best })
                .unwrap()
        };
        self.policy(&gaps.iter().zip(errors).map(choose).collect::<Vec<_>>())
    }
}
