//! The search for the smallest error that brings a goal about.

use flippoint_core::analysis::Witness;
use flippoint_core::scenario::Goal;
use std::rc::Rc;

#[derive(Clone, PartialEq)]
pub struct Finder {
    pub goal: Goal,
    pub search: Search,
}

/// A search is dropped, and its result forgotten, as soon as the scenario changes.
#[derive(Clone, PartialEq)]
pub enum Search {
    Idle,
    Running,
    Ended(Rc<Witness>),
}

impl Default for Finder {
    fn default() -> Self {
        Self { goal: Goal::StartWorse, search: Search::Idle }
    }
}
