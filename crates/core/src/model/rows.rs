//! Sparse rows of transition probabilities: the form that the solver reads.

use super::{ByState, StateId};
use crate::Rounded;

/// Where one step leads, and what it earns on average.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Row<'a> {
    /// Ascending, each state once.
    pub next: &'a [StateId],
    pub probability: &'a [f64],
    /// The chance that the episode ends.
    pub end: f64,
    pub reward: Rounded,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Head {
    from: u32,
    to: u32,
    end: f64,
    reward: Rounded,
}

/// Rows stored end to end.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Rows {
    heads: Vec<Head>,
    next: Vec<StateId>,
    probability: Vec<f64>,
}

impl<'a> Row<'a> {
    #[inline]
    pub fn entries(self) -> impl Iterator<Item = (StateId, f64)> + 'a {
        self.next.iter().zip(self.probability).map(|(&next, &probability)| (next, probability))
    }

    #[inline(always)]
    pub fn lookahead(self, gamma: f64, values: &ByState<Rounded>) -> Rounded {
        let mut later = Rounded::ZERO;
        for (next, probability) in self.entries() {
            later.value += probability * values[next].value;
            later.error += probability * values[next].error;
        }
        self.reward + later * gamma
    }
}

impl Rows {
    pub fn with_capacity(rows: usize, entries: usize) -> Self {
        Self {
            heads: Vec::with_capacity(rows),
            next: Vec::with_capacity(entries),
            probability: Vec::with_capacity(entries),
        }
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Row<'_> {
        let Head { from, to, end, reward } = self.heads[index];
        let range = from as usize..to as usize;
        Row { next: &self.next[range.clone()], probability: &self.probability[range], end, reward }
    }

    pub fn len(&self) -> usize {
        self.heads.len()
    }

    pub fn clear(&mut self) {
        self.heads.clear();
        self.next.clear();
        self.probability.clear();
    }

    /// Adds a row from `entries` in any order, summing those for the same state. Leaves `entries` empty.
    pub fn push(&mut self, entries: &mut Vec<(StateId, f64)>, end: f64, reward: Rounded) {
        let from = self.next.len() as u32;
        entries.sort_unstable_by_key(|entry| entry.0);
        let mut latest = None;
        for &(next, probability) in &*entries {
            match self.probability.last_mut() {
                Some(sum) if latest == Some(next) => *sum += probability,
                _ => {
                    self.next.push(next);
                    self.probability.push(probability);
                }
            }
            latest = Some(next);
        }
        entries.clear();
        self.heads.push(Head { from, to: self.next.len() as u32, end, reward });
    }
}
