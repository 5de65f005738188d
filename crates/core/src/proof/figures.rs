//! Tells which floats of a small problem are truly simple fractions.
//!
//! A float cannot say so itself: 0.333333333334 is as near to 1/3 as many a computed third. So the problem's figures are
//! worked out exactly, and a float is given a fraction only if every figure that it could stand for is that fraction.

use super::step::{ExactStep, largest, mean};
use super::written::{add_to, chances};
use super::{Exact, Fraction, NoProof, Solved};
use crate::Problem;
use crate::analysis::Audit;
use crate::model::ByState;
use crate::readable::fraction_within;
use crate::scenario::Cautious;
use crate::work::{Meter, finish_within, pause};

/// The work has to fit in a frame, so a problem with more pairs, rows or pieces of work than these has no figures.
const MOST_PAIRS: usize = 48;
const MOST_ROWS: usize = 200;
const MOST_PIECES: usize = 800;
/// Chances take no solving, and are worked out once for a model.
const MOST_CHANCES: usize = 1000;

/// The sizes of a problem's exact figures, each with its float.
#[derive(Clone, Debug, Default)]
pub(crate) struct Figures(Vec<(f64, Fraction)>);

impl Problem {
    /// The simple fraction, such as `11/12`, that a computed `figure` is exactly, if no short decimal says it.
    ///
    /// The figure must be one of this problem's:
    /// - the value of a state or of the start under one of the step's policies, or its change
    /// - an action value, error, estimate, gap or half-gap, or a greedy choice's mean, advantage or gap
    /// - the magnitude or twice that, or the lead, closing rate or crossing of two estimates
    ///
    /// Only small problems are solved for this, once and at first need. Larger ones always give `None`.
    ///
    /// # Examples
    /// ```
    /// use flippoint_core::{Problem, example, scenario::{Number, Scenario}};
    ///
    /// let scaled = |text| Problem::new(Scenario { scale: Number::parse(text)?, ..example::scenario() });
    /// assert_eq!(scaled("1/3")?.fraction_of(1.0 / 3.0).unwrap(), "1/3");
    /// assert_eq!(scaled("0.3333333333333333")?.fraction_of(1.0 / 3.0), None);
    /// # Ok::<(), flippoint_core::Error>(())
    /// ```
    pub fn fraction_of(&self, figure: f64) -> Option<String> {
        fraction_among(figure, || self.figures.get_or_init(|| Figures::new(self).unwrap_or_default()))
    }

    /// As [`Problem::fraction_of`], for the chance of a start or of an outcome. Outcomes that are alike count as one.
    pub fn fraction_of_chance(&self, chance: f64) -> Option<String> {
        fraction_among(chance, || self.chances.get_or_init(|| Figures::chances(self)))
    }
}

/// Asks for the `figures` only if `figure` looks like a fraction.
fn fraction_among<'f>(figure: f64, figures: impl FnOnce() -> &'f Figures) -> Option<String> {
    let text = fraction_within(figure, super::FLOAT_ERROR)?;
    let size = Fraction::parse(text.trim_start_matches('−'))?;
    let is_near = |float: f64| (float - figure.abs()).abs() <= 2.0 * super::FLOAT_ERROR * float;
    let mut candidates = figures().0.iter().filter(|(float, _)| is_near(*float)).peekable();
    (candidates.peek().is_some() && candidates.all(|(_, exact)| *exact == size)).then_some(text)
}

impl Figures {
    fn chances(problem: &Problem) -> Self {
        let mut figures = Self::default();
        if problem.model().outcome_count() <= MOST_CHANCES {
            chances(problem).iter().flatten().for_each(|chance| figures.add(chance));
        }
        figures
    }

    fn new(problem: &Problem) -> Option<Self> {
        if problem.model().pair_count() > MOST_PAIRS || problem.model().outcome_count() > MOST_ROWS {
            return None;
        }
        finish_within(MOST_PIECES, Self::of(&Audit::new(problem.clone())))?.ok()
    }

    async fn of(audit: &Audit) -> Result<Self, NoProof> {
        let step = ExactStep::new(audit, &Meter::default()).await?;
        let mut figures = Self::default();
        figures.add_values(&step.reference, &step.reference);
        for new in [&step.exact, &step.noisy] {
            figures.add_values(new, &step.reference);
            for (state, choice) in new.policy.iter_enumerated() {
                let mean_q = mean(choice, &step.q);
                figures.add(&(&step.q[step.best[state][0]] - &mean_q));
                figures.add_with_change(&mean_q.into(), &step.reference.values[state]);
            }
        }
        if let Some(cautious) = &audit.problem().scenario().cautious {
            figures.add_values(&step.cautious(cautious, audit.problem().movable()).await?, &step.reference);
        }
        let (magnitude, unit) = (largest(&step.errors), largest(&step.direction));
        figures.add(&(&magnitude + &magnitude));
        let model = step.written.model;
        for pair in model.all_pairs() {
            let margin = &step.gap(pair) * &Fraction::one_in(2);
            for figure in [&step.q[pair], &step.errors[pair], &step.estimates[pair], &margin] {
                figures.add(figure);
            }
            for other in model.pairs(model.state_of(pair)).filter(|&other| other < pair) {
                let lead = &step.q[pair] - &step.q[other];
                figures.add(&lead);
                if step.direction[pair] != step.direction[other] {
                    let closing_rate = &(&step.direction[other] - &step.direction[pair]) / &unit;
                    figures.add(&closing_rate);
                    figures.add(&(&lead / &closing_rate));
                }
                pause().await;
            }
        }
        Ok(figures)
    }

    fn add(&mut self, figure: &Fraction) {
        self.0.push((figure.to_f64().abs(), figure.abs()));
    }

    fn add_with_change(&mut self, new: &Exact, old: &Exact) {
        if let (Some(new), Some(old)) = (new.finite(), old.finite()) {
            self.add(new);
            self.add(&(new - old));
        }
    }

    fn add_values(&mut self, new: &Solved, reference: &Solved) {
        self.add_with_change(&new.start, &reference.start);
        for (new, old) in new.values.iter().zip(&reference.values) {
            self.add_with_change(new, old);
        }
    }
}

impl ExactStep<'_> {
    /// The reference, with a share moved to the noisy choice wherever `cautious` allows.
    async fn cautious(&self, cautious: &Cautious, movable: &ByState<bool>) -> Result<Solved, NoProof> {
        let (alpha, margin) = (Fraction::from(&cautious.alpha), Fraction::from(&cautious.margin));
        let mut policy = self.reference.policy.clone();
        for (state, new) in self.noisy.policy.iter_enumerated() {
            let old = &self.reference.policy[state];
            if movable[state] && mean(new, &self.estimates) > &mean(old, &self.estimates) + &margin {
                policy[state].clear();
                for (choice, weight) in [(old, &(&Fraction::ONE - &alpha)), (new, &alpha)] {
                    for (pair, share) in choice.iter().filter(|_| !weight.is_zero()) {
                        add_to(&mut policy[state], *pair, share * weight);
                    }
                }
            }
        }
        self.written.evaluate(policy).await
    }
}
