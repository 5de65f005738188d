//! Scenario files, links and reports: everything that is saved or sent. `docs/formats.md` is their contract.
//!
//! To add a key, give [`Scenario`](crate::scenario::Scenario) the field and list it in `file.rs`. To add an
//! estimator, list its variant in `estimator.rs`.
//!
//! # Examples
//! ```
//! use flippoint_core::format::{decode_link, encode_link, read_scenario, write_scenario};
//!
//! let scenario = read_scenario(r#"{"version": 1, "gamma": "9/10", "grid": {"map": ["S.G"]}}"#)?;
//! assert_eq!(read_scenario(&write_scenario(&scenario))?, scenario);
//! assert_eq!(decode_link(&encode_link(&scenario))?, scenario);
//! # Ok::<(), flippoint_core::Error>(())
//! ```

mod cells;
mod course;
mod estimator;
mod file;
mod grid;
mod json;
mod layout;
mod learning;
mod link;
mod proof_report;
mod read;
pub mod report;
mod rows;
mod strict;
mod textbook;
mod values;
mod write;

pub use learning::LearningReport;
pub use link::{LINK_PREFIX, decode_link, encode_link};
pub use proof_report::{ExactState, ExactValues, ProofReport};
pub use read::{apply_changes, read_scenario, read_scenario_with};
pub use report::{Omit, Part, Report, write_report};
pub(crate) use strict::{Strict, present};
pub(crate) use values::names;
pub use values::{read_number, read_pick};
pub use write::{write_changes, write_scenario, write_scenario_compact};

/// The version of the scenario file and the report.
pub const VERSION: u32 = 1;
