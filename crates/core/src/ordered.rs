//! A float as a key to sort by.

use std::cmp::Ordering;

/// A float in the order of [`f64::total_cmp`].
///
/// # Examples
/// ```
/// use flippoint_core::Ordered;
///
/// let mut changes: [f64; 3] = [1.0, -3.0, 2.0];
/// changes.sort_by_cached_key(|change| Ordered(-change.abs()));
/// assert_eq!(changes, [-3.0, 2.0, 1.0]);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Ordered(pub f64);

impl Ord for Ordered {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.total_cmp(&other.0)
    }
}

impl PartialOrd for Ordered {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Ordered {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Ordered {}
