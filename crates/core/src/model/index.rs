//! The numbers of states and pairs, and vectors that only the right kind of number can index.

use serde::{Deserialize, Serialize};
use std::fmt;
use std::marker::PhantomData;
use std::ops::Range;
use typed_index_collections::TiVec;

/// One value for each state that has actions. Its field `raw` is the plain `Vec`.
///
/// # Examples
/// ```
/// use flippoint_core::model::{ByState, StateId};
///
/// let values = ByState::from(vec![0.5, 2.0]);
/// assert_eq!(values[StateId::new(1)], 2.0);
/// ```
/// A pair cannot be mistaken for a state:
/// ```compile_fail
/// use flippoint_core::model::{ByState, PairId};
///
/// let values = ByState::from(vec![0.5, 2.0]);
/// assert_eq!(values[PairId::new(1)], 2.0);
/// ```
pub type ByState<T> = TiVec<StateId, T>;

/// One value for each pair. Its field `raw` is the plain `Vec`.
pub type ByPair<T> = TiVec<PairId, T>;

macro_rules! index_type {
    ($(#[$docs:meta])* $name:ident) => {
        $(#[$docs])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(transparent)]
        pub struct $name(u32);

        impl $name {
            /// The one numbered `index`, counting from 0. Every model within the limits has fewer than 2³² of them.
            #[inline(always)]
            pub const fn new(index: usize) -> Self {
                Self(index as u32)
            }

            /// Its number, counting from 0.
            #[inline(always)]
            pub const fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl From<usize> for $name {
            #[inline(always)]
            fn from(index: usize) -> Self {
                Self::new(index)
            }
        }

        impl From<$name> for usize {
            #[inline(always)]
            fn from(id: $name) -> Self {
                id.index()
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(formatter)
            }
        }
    };
}

index_type! {
    /// A state, numbered in order of first appearance.
    ///
    /// Named terminals are numbered after all the states that have actions, and have no entry in a [`ByState`].
    ///
    /// # Examples
    /// ```
    /// let problem = flippoint_core::example::problem();
    /// assert_eq!(problem.model().find("door").map(|state| state.index()), Some(0));
    /// ```
    StateId
}

index_type! {
    /// One action of one state. The pairs of a state are consecutive.
    ///
    /// # Examples
    /// ```
    /// let problem = flippoint_core::example::problem();
    /// assert_eq!(&**problem.model().action(flippoint_core::model::PairId::new(1)), "right");
    /// ```
    PairId
}

/// Consecutive states or pairs. Stable Rust can iterate a `Range` only over the built-in integers.
///
/// # Examples
/// ```
/// use flippoint_core::example::{self, DOOR, LEFT, RIGHT};
///
/// let problem = example::problem();
/// assert!(problem.model().pairs(DOOR).eq([LEFT, RIGHT]));
/// assert_eq!(problem.model().pairs(DOOR).of(problem.shifts()), [1.0, -1.0]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct IdRange<I> {
    indices: Range<usize>,
    kind: PhantomData<I>,
}

impl<I: From<usize> + Into<usize>> IdRange<I> {
    #[inline(always)]
    pub(super) fn new(indices: Range<usize>) -> Self {
        Self { indices, kind: PhantomData }
    }

    /// The first of them. Every model has a state, and every state a pair.
    #[inline(always)]
    pub fn first(&self) -> I {
        self.indices.start.into()
    }

    /// Whether `id` is one of them.
    pub fn contains(&self, id: I) -> bool {
        self.indices.contains(&id.into())
    }

    /// Their plain numbers.
    #[inline(always)]
    pub fn indices(&self) -> Range<usize> {
        self.indices.clone()
    }

    /// Their entries in `all`.
    #[inline(always)]
    pub fn of<'a, T>(&self, all: &'a TiVec<I, T>) -> &'a [T] {
        &all.raw[self.indices()]
    }
}

impl<I: From<usize>> Iterator for IdRange<I> {
    type Item = I;

    #[inline(always)]
    fn next(&mut self) -> Option<I> {
        self.indices.next().map(I::from)
    }

    #[inline(always)]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.indices.size_hint()
    }
}

impl<I: From<usize>> DoubleEndedIterator for IdRange<I> {
    fn next_back(&mut self) -> Option<I> {
        self.indices.next_back().map(I::from)
    }
}

impl<I: From<usize>> ExactSizeIterator for IdRange<I> {}
