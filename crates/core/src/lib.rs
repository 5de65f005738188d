#![doc = include_str!("../README.md")]
#![warn(missing_docs)]

pub mod analysis;
pub mod arrays;
mod error;
pub mod example;
pub mod format;
pub mod limits;
pub mod model;
mod ordered;
mod problem;
pub mod proof;
pub mod random;
pub mod readable;
mod rounded;
pub mod scenario;
pub mod solve;
pub mod work;

pub use error::{Column, Error, ErrorKind, Place, Result, quoted};
pub use ordered::Ordered;
pub use problem::Problem;
pub use rounded::{Rounded, Verdict};
