//! The list of recent work.

use super::record::{SavedWork, StorageRequest};
use crate::event::Effect;
use flippoint_core::Ordered;

/// Older work is deleted, unless the storage has its only copy.
const MOST_KEPT: usize = 100;

/// The work to offer, newest first, from the `summaries` of all that is stored. Deletes what is old and spare.
pub(crate) fn recent_work(summaries: &[String], effects: &mut Vec<Effect>) -> Vec<SavedWork> {
    let mut all: Vec<SavedWork> = summaries.iter().filter_map(|text| serde_json::from_str(text).ok()).collect();
    all.sort_by_cached_key(|work| Ordered(-work.saved_at));
    let (mut offered, mut spare) = (Vec::new(), Vec::new());
    for (age, work) in all.iter().enumerate() {
        let is_offered = work.is_work && !all.iter().any(|later| later.supersedes(work));
        if age >= MOST_KEPT && !(is_offered && work.is_only_copy) {
            spare.push(&work.key);
        } else if is_offered {
            let lineage = std::iter::successors(Some(work), |later| all.iter().find(|other| later.supersedes(other)));
            offered.push(SavedWork { earlier: lineage.skip(1).map(|work| work.key.clone()).collect(), ..work.clone() });
        }
    }
    if !spare.is_empty() {
        effects.push(Effect::Storage(StorageRequest::delete(spare.into_iter())));
    }
    offered
}
