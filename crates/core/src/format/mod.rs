//! Scenario files, links and reports: everything that is saved or sent.

mod link;
mod read;
mod report;
mod values;
mod write;

pub use link::{LINK_PREFIX, decode_link, encode_link};
pub use read::{apply_changes, read_scenario, read_scenario_with};
pub use report::{Part, write_report};
pub use values::{read_number, read_pick};
pub use write::{write_changes, write_scenario, write_scenario_compact};

/// The version of the scenario file and the report.
pub const VERSION: u32 = 1;
