//! Exact evaluation, the best and worst policies of a model, and the loops that matter at discount 1.
//!
//! An [`Evaluator`] splits a policy's chain into strongly connected components, and solves each after those that it
//! leads to: by elimination without subtraction, or by iteration where elimination would fill in. Every value carries
//! a bound on its rounding error. Where that bound leaves a figure in doubt, it is worked out again in more bits.

mod batch;
mod chain;
mod component;
mod components;
mod doubt;
mod eliminate;
mod evaluate;
mod extreme;
mod fill;
mod krylov;
mod limit;
mod loops;
mod operator;
mod optimum;
mod plan;
mod precise;
mod ranking;
mod sparsity;
mod sweep;
mod system;
mod tangle;
mod updates;
mod vectors;
mod visits;

pub(crate) use batch::LANES;
pub(crate) use doubt::Visits;
pub use evaluate::Evaluator;
pub(crate) use evaluate::Payoffs;
pub(crate) use extreme::{Extreme, Sense};
pub use limit::Limit;
pub(crate) use limit::limit;
pub use loops::endless_gain;
pub(crate) use loops::{check_finite_at_one, endless_gain_among, idle_pairs};
pub use optimum::{Optimum, optimum};
pub(crate) use plan::Plan;
pub(crate) use precise::{Changes, Solved, changes as precise_changes};
pub use ranking::Precision;
pub(crate) use ranking::{Care, Ranking};
pub(crate) use sparsity::SharedSparsity;
pub(crate) use tangle::is_tangled;
pub use visits::visits;
