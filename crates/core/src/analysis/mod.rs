//! The pipeline, and every question that is the pipeline with one input varied.
//!
//! ```text
//! model + reference ─evaluate→ Q ─estimator, sliders→ estimates ─greedy→ policy ─evaluate→ verdict
//! ```
//!
//! π is the reference, Q its true action values, and D the direction of the error. The estimates are Q + scale·D, and
//! the magnitude is the largest entry of |scale·D|.
//!
//! Start from an [`Audit`]. Its calls are `async` so that a page can pause them; [`Audit::blocking`] has them plain.

mod audit;
mod band;
mod baseline;
mod blame;
mod blocking;
mod cautious;
mod change;
mod curve;
mod envelope;
mod estimates;
pub mod estimators;
mod flip;
mod greedy;
mod iterate;
pub mod learning;
mod marks;
mod memo;
pub mod noise;
mod premise;
mod runs;
mod step;
mod threshold;
mod unroll;
mod witness;

pub use audit::Audit;
pub use band::{Band, Stair};
pub use baseline::Baseline;
pub use blame::{Account, Danger, FlipLoss, Term};
pub use blocking::Blocking;
pub use change::Judged;
pub use curve::{Curve, CurveStep, Switch};
pub use envelope::Corner;
pub use estimates::{Direction, Estimates};
pub use flip::{FirstFlip, Mark};
pub(crate) use greedy::break_tie;
pub use iterate::{Ending, Iteration, Round, Shortfall};
pub use marks::{ChallengeMark, Marks, Prospect};
pub use premise::{Premise, Standing, StatePremise};
pub use runs::{RunResult, Runs};
pub use step::{Bound, Step, loss_bound};
pub use unroll::Unrolling;
pub use witness::Witness;
