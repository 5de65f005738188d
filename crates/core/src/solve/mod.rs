//! Exact evaluation, the best and worst policies of a model, and the loops that matter at discount 1.

mod chain;
mod component;
mod components;
mod doubt;
mod eliminate;
mod evaluate;
mod extreme;
mod krylov;
mod limit;
mod loops;
mod mesh;
mod operator;
mod optimum;
mod plan;
mod precise;
mod ranking;
mod system;
mod updates;
mod vectors;
mod visits;

pub(crate) use doubt::Visits;
pub use evaluate::Evaluator;
pub(crate) use evaluate::Payoffs;
pub(crate) use extreme::{Extreme, Sense};
pub use limit::{Limit, limit};
pub(crate) use loops::check_finite_at_one;
pub use loops::endless_gain;
pub(crate) use mesh::{LANES, Mesh};
pub use optimum::{Optimum, optimum};
pub(crate) use plan::Plan;
pub(crate) use precise::changes as precise_changes;
pub use ranking::Precision;
pub(crate) use ranking::{Care, Ranking};
pub use visits::visits;
