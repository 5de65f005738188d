//! The keys in which one scenario differs from another, kept inside a scenario.

use super::Scenario;
use crate::Result;
use crate::format::{apply_changes, write_changes};
use std::sync::Arc;

/// Some top-level keys of a scenario file, as JSON.
///
/// # Examples
/// ```
/// use flippoint_core::{example, scenario::{Changes, Scenario}};
///
/// let earlier = example::scenario();
/// let later = Scenario { scale: 3.into(), ..earlier.clone() };
/// assert_eq!(Changes::between(&earlier, &later).unwrap().apply(&earlier)?, later);
/// # Ok::<(), flippoint_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Changes(pub(crate) Arc<str>);

impl Changes {
    /// What makes `later` of `earlier`. `None` if they are the same.
    pub fn between(earlier: &Scenario, later: &Scenario) -> Option<Self> {
        (earlier != later).then(|| Self(write_changes(earlier, later).into()))
    }

    /// `earlier` with these keys in place of its own.
    ///
    /// # Errors
    /// If a key is unknown or its value is faulty.
    pub fn apply(&self, earlier: &Scenario) -> Result<Scenario> {
        apply_changes(earlier, &self.0)
    }

    /// The length of the JSON.
    pub fn bytes(&self) -> usize {
        self.0.len()
    }
}
