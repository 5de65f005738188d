//! Where estimates come from.
//!
//! Each estimator has a file with its check and its computation. To add one, give [`Estimator`] a variant, write such
//! a file, and list it below: the compiler names the arms that are missing.

mod estimated;
mod features;
mod rollouts;
mod sweeps;
mod table;
mod values;

pub(super) use estimated::Estimated;
pub use features::{aggregation, polynomial};
pub use rollouts::{HarmByEpisodes, horizon};
pub(crate) use table::Table;

use super::Baseline;
use crate::Result;
use crate::model::{Mdp, Model};
use crate::scenario::Estimator;
use crate::work::Meter;
use features::Features;
use rollouts::Rollouts;
use sweeps::Sweeps;
use values::ValueErrors;

/// An [`Estimator`] that has been checked against a model, with its names turned into indices.
#[derive(Debug)]
pub(crate) enum CheckedEstimator {
    Exact,
    Sweeps(Sweeps),
    Values(ValueErrors),
    Features(Features),
    Rollouts(Rollouts),
    Table(Table),
}

impl CheckedEstimator {
    pub fn new(model: &Model, estimator: Option<&Estimator>) -> Result<Self> {
        Ok(match estimator {
            None => Self::Exact,
            Some(Estimator::Sweeps { sweeps }) => Self::Sweeps(Sweeps::check(*sweeps)?),
            Some(Estimator::Values { error }) => Self::Values(ValueErrors::check(model, error)?),
            Some(Estimator::Features { features }) => Self::Features(Features::check(model, features)?),
            Some(Estimator::Rollouts { episodes, seed }) => Self::Rollouts(Rollouts::check(*episodes, *seed)?),
            Some(Estimator::Table { q }) => Self::Table(Table::check(model, q)?),
        })
    }

    /// What this makes of the baseline's policy, or `None` for exact values. Long work pauses at `meter`.
    pub(super) async fn estimate(&self, mdp: &Mdp, baseline: &Baseline, meter: &Meter) -> Option<Estimated> {
        match self {
            Self::Exact => None,
            Self::Sweeps(sweeps) => Some(sweeps.estimate(mdp, baseline, meter).await),
            Self::Values(errors) => Some(errors.estimate(mdp, baseline)),
            Self::Features(features) => Some(features.estimate(mdp, baseline, meter).await),
            Self::Rollouts(rollouts) => Some(rollouts.estimate(mdp, baseline, meter).await),
            Self::Table(table) => Some(Estimated::of_q(table.estimates(baseline))),
        }
    }
}
