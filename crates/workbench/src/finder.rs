//! The search for the smallest error that brings a goal about.

use flippoint_core::analysis::Witness;
use flippoint_core::scenario::Goal;
use std::rc::Rc;

#[derive(Clone, PartialEq)]
pub struct Finder {
    pub goal: Goal,
    pub search: Search,
    /// Why no error makes the return worse, if the search has moved on from that to a milder goal.
    pub ruled_out: Option<Rc<Witness>>,
    /// The goals to try if this one is out of reach.
    milder: &'static [Goal],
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
        Self { search: Search::Idle, ..Self::aimed_at_the_worst() }
    }
}

impl Finder {
    pub(crate) fn aimed_at(goal: Goal) -> Self {
        Self { goal, search: Search::Running, ruled_out: None, milder: &[] }
    }

    pub(crate) fn aimed_at_the_worst() -> Self {
        Self { milder: &Goal::BY_GRAVITY[1..], ..Self::aimed_at(Goal::BY_GRAVITY[0]) }
    }

    /// Ends the search with `witness`, unless that rules the goal out and there is a milder one to try.
    pub(crate) fn receive(&mut self, witness: Rc<Witness>) {
        match self.milder.split_first() {
            Some((&goal, milder)) if !matches!(*witness, Witness::Found { .. }) => {
                (self.goal, self.milder) = (goal, milder);
                self.ruled_out.get_or_insert(witness);
            }
            _ => self.search = Search::Ended(witness),
        }
    }
}
