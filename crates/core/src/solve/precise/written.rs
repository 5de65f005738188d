//! A model's numbers as they were written, to any number of bits.
//!
//! A short decimal is exact: 0.1 is a tenth. A long one, such as 0.33333333333333337, was itself rounded, and a
//! difference that hangs on its last digit is no difference. To find those, the work is done twice, the second time with
//! every long number jittered in its last digits.

use super::number::{Float, Precise, float};
use crate::model::{ByPair, ByState, Choice, Mdp, PairId, StateId};
use crate::readable::near_tidy;
use dashu_float::ops::Abs;
use dashu_int::IBig;
use std::collections::HashMap;
use std::ops::Index;
use std::rc::Rc;

/// Bits carried beyond those that are promised. They absorb the rounding of the longest solve.
const SPARE_BITS: usize = 64;
const JITTER: f64 = 4.0 * f64::EPSILON;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reading {
    Literal,
    Jittered,
}

/// The equation v = known + Σ weight·v(next). Its unknowns are states, or during elimination their ranks.
#[derive(Clone, Default)]
pub(super) struct Equation<I = StateId> {
    pub known: Precise,
    pub weights: Vec<(I, Float)>,
    /// One minus the sum of the weights, found without subtracting.
    pub leak: Float,
}

impl<I: Copy> Equation<I> {
    pub fn right_side(&self, values: &impl Index<I, Output = Precise>) -> Precise {
        let mut sum = self.known.clone();
        for (next, weight) in &self.weights {
            sum += values[*next].times(weight);
        }
        sum
    }
}

/// An MDP in higher precision. Each action's equation is made when it is first needed.
pub(in crate::solve) struct Written<'m> {
    pub(super) mdp: &'m Mdp,
    /// Figures are right to this many bits of the sizes that they come from.
    pub(super) bits: usize,
    reading: Reading,
    pub(super) has_long_numbers: bool,
    numbers: HashMap<u64, Float>,
    equations: ByPair<Option<Rc<Equation>>>,
}

impl<'m> Written<'m> {
    pub(super) fn new(mdp: &'m Mdp, bits: usize, reading: Reading) -> Self {
        let equations = mdp.model.per_pair(None);
        Self { mdp, bits, reading, has_long_numbers: false, numbers: HashMap::new(), equations }
    }

    /// `value` exactly, with room for a result of full length.
    pub(super) fn widened(&self, value: f64) -> Float {
        float(value).with_precision(self.bits + SPARE_BITS).value()
    }

    /// The number that was written to give `value`.
    fn number(&mut self, value: f64) -> Float {
        if let Some(known) = self.numbers.get(&value.to_bits()) {
            return known.clone();
        }
        let number = match near_tidy(value) {
            Some(short) => self.decimal(short),
            None => self.long_number(value),
        };
        self.numbers.insert(value.to_bits(), number.clone());
        number
    }

    fn decimal(&self, short: f64) -> Float {
        let text = format!("{short:e}");
        let (digits, exponent) = text.split_once('e').expect("that format has an exponent");
        let decimals = digits.split_once('.').map_or(0, |(_, decimals)| decimals.len());
        let significand: i64 = digits.replace('.', "").parse().expect("a float has at most 17 digits");
        let exponent = exponent.parse::<isize>().expect("an exponent is whole") - decimals as isize;
        let widened = |whole: IBig| Float::from(whole).with_precision(self.bits + SPARE_BITS).value();
        let (significand, power) = (widened(significand.into()), widened(IBig::from(10).pow(exponent.unsigned_abs())));
        if exponent < 0 { significand / power } else { significand * power }
    }

    fn long_number(&mut self, value: f64) -> Float {
        self.has_long_numbers = true;
        let exact = self.widened(value);
        match self.reading {
            Reading::Literal => exact,
            Reading::Jittered => {
                // Equal numbers move together, and neighbouring ones far apart.
                let draw = value.to_bits().wrapping_mul(0x9e37_79b9_7f4a_7c15) as i64 as f64 / i64::MAX as f64;
                &exact + &exact * float(JITTER * draw)
            }
        }
    }

    /// The written `shares`, scaled to sum to exactly 1.
    pub(super) fn distribution(&mut self, shares: impl Iterator<Item = f64>) -> Vec<Float> {
        let shares: Vec<Float> = shares.map(|share| self.number(share)).collect();
        let scale = Float::ONE / shares.iter().fold(Float::ZERO, |total, share| total + share);
        shares.into_iter().map(|share| share * &scale).collect()
    }

    fn action_equation(&mut self, pair: PairId) -> Rc<Equation> {
        if let Some(known) = &self.equations[pair] {
            return known.clone();
        }
        let Mdp { model, discount, .. } = self.mdp;
        // The smaller of the two is the one that kept its digits.
        let complement = if discount.complement < discount.gamma {
            self.number(discount.complement)
        } else {
            self.widened(1.0) - self.number(discount.gamma)
        };
        let gamma = self.widened(1.0) - &complement;
        let outcomes = model.outcomes(pair);
        let chances = self.distribution(outcomes.iter().map(|outcome| outcome.probability));
        let mut equation = Equation { leak: complement, ..Equation::default() };
        for (outcome, chance) in outcomes.iter().zip(chances) {
            let value = self.number(outcome.reward) * &chance;
            equation.known += Precise { error: value.clone().abs() >> self.bits as isize, value };
            match outcome.next.filter(|&next| !model.is_terminal(next)) {
                Some(next) => equation.weights.push((next, chance * &gamma)),
                None => equation.leak += chance * &gamma,
            }
        }
        self.equations[pair].insert(Rc::new(equation)).clone()
    }

    /// The Bellman equation of a state that makes `choice`.
    pub(super) fn equation(&mut self, choice: &Choice) -> Rc<Equation> {
        if let Choice::One(pair) = choice {
            return self.action_equation(*pair);
        }
        let mut mixed = Equation::default();
        for (pair, share) in choice.pairs().zip(self.distribution(choice.shares().map(|(_, share)| share))) {
            let action = self.action_equation(pair);
            mixed.known += action.known.times(&share);
            mixed.leak += &action.leak * &share;
            mixed.weights.extend(action.weights.iter().map(|(next, weight)| (*next, weight * &share)));
        }
        Rc::new(mixed)
    }

    /// The value of taking `pair` once and then receiving `values`.
    pub fn lookahead(&mut self, pair: PairId, values: &ByState<Precise>) -> Precise {
        self.action_equation(pair).right_side(values)
    }

    /// The return from the start, given each state's value.
    pub fn start_value(&mut self, values: &ByState<Precise>) -> Precise {
        let start = self.mdp.start.clone();
        start.iter().map(|&(state, share)| values[state].times(&self.number(share))).sum()
    }
}
