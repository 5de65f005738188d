//! Exact evaluation, the best and worst policies of a model, and the loops that matter at discount 1.

mod chain;
mod components;
mod eliminate;
mod evaluate;
mod extreme;
mod krylov;
mod loops;
mod mesh;
mod operator;
mod plan;
mod system;
mod updates;
mod vectors;
mod visits;

pub use evaluate::Evaluator;
pub(crate) use extreme::{Extreme, Sense};
pub use extreme::{Optimum, optimum};
pub(crate) use loops::check_finite_at_one;
pub use loops::endless_gain;
pub(crate) use mesh::{LANES, Mesh};
pub(crate) use plan::Plan;
pub use visits::visits;
