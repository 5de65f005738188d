//! Plain calls, for a caller who has no need to pause the work or to watch it.

use super::estimators::HarmByEpisodes;
use super::noise::{Flips, Quadrature, SigmaPoint, Trials};
use super::{Audit, Band, Baseline, Curve, Danger, Direction, Iteration, Judged, Runs, Step, Unrolling, Witness};
use crate::proof::{NoProof, Proof};
use crate::scenario::Goal;
use crate::solve::Optimum;
use crate::work::finish;
use std::ops::Range;
use std::sync::Arc;

/// An [`Audit`] whose calls return when they are done. They share its stages.
///
/// # Examples
/// ```
/// let audit = flippoint_core::example::audit();
/// assert_eq!(audit.blocking().step().noisy.start.value, 0.0);
/// assert_eq!(audit.blocking().curve().stairs(), [(0.0, 1.0), (0.5, 0.0)]);
/// ```
#[derive(Clone, Copy)]
pub struct Blocking<'a>(&'a Audit);

impl Audit {
    /// The same questions as plain calls, with no `async` and no progress closure.
    pub fn blocking(&self) -> Blocking<'_> {
        Blocking(self)
    }
}

impl<'a> Blocking<'a> {
    /// [`Audit::step`], run to its end.
    pub fn step(self) -> Step {
        finish(self.0.step())
    }

    /// [`Audit::curve`], run to its end.
    pub fn curve(self) -> Curve {
        finish(self.0.curve(&mut |_, _| ()))
    }

    /// [`Audit::band`], run to its end.
    pub fn band(self) -> Option<Band> {
        finish(self.0.band(&mut |_, _| ()))
    }

    /// [`Audit::proof`], run to its end.
    ///
    /// # Errors
    /// As there.
    pub fn proof(self) -> Result<Proof, NoProof> {
        finish(self.0.proof())
    }

    /// [`Audit::baseline`], run to its end.
    pub fn baseline(self) -> &'a Arc<Baseline> {
        finish(self.0.baseline())
    }

    /// [`Audit::exact`], run to its end.
    pub fn exact(self) -> &'a Arc<Judged> {
        finish(self.0.exact())
    }

    /// [`Audit::direction`], run to its end.
    pub fn direction(self) -> &'a Arc<Direction> {
        finish(self.0.direction())
    }

    /// [`Audit::optimum`], run to its end.
    pub fn optimum(self) -> Option<&'a Optimum> {
        finish(self.0.optimum())
    }

    /// [`Audit::witness`], run to its end.
    pub fn witness(self, goal: Goal) -> Witness {
        finish(self.0.witness(goal))
    }

    /// [`Audit::dangers`], run to its end.
    pub fn dangers(self) -> Vec<Danger> {
        finish(self.0.dangers())
    }

    /// [`Audit::unroll`], run to its end.
    pub fn unroll(self, new: &Judged) -> Unrolling {
        finish(self.0.unroll(new))
    }

    /// [`Audit::step_sizes`], run to its end.
    pub fn step_sizes(self) -> Vec<(f64, f64)> {
        finish(self.0.step_sizes())
    }

    /// [`Audit::iterate`], run to its end.
    pub fn iterate(self, exact: bool) -> Iteration {
        finish(self.0.iterate(exact))
    }

    /// [`Audit::runs`], run to its end.
    pub fn runs(self) -> Runs {
        finish(self.0.runs())
    }

    /// [`Audit::flips`], run to its end.
    pub fn flips(self, sigma: f64) -> Flips {
        finish(self.0.flips(sigma))
    }

    /// [`Audit::quadrature`], run to its end.
    pub fn quadrature(self, sigma: f64) -> Option<Quadrature> {
        finish(self.0.quadrature(sigma))
    }

    /// [`Audit::trials`], run to its end.
    pub fn trials(self, sigma: f64, numbers: Range<u32>) -> Trials {
        finish(self.0.trials(sigma, numbers))
    }

    /// [`Audit::noise_by_sigma`], run to its end.
    pub fn noise_by_sigma(self, widest: f64) -> Vec<SigmaPoint> {
        finish(self.0.noise_by_sigma(widest, &mut |_, _| ()))
    }

    /// [`Audit::return_by_sweeps`], run to its end.
    pub fn return_by_sweeps(self) -> Vec<(u32, f64)> {
        finish(self.0.return_by_sweeps())
    }

    /// [`Audit::harm_by_episodes`], run to its end.
    pub fn harm_by_episodes(self) -> HarmByEpisodes {
        finish(self.0.harm_by_episodes(&mut |_, _| ()))
    }
}
