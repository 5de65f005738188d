//! A table's rows, kept as numbers in blocks that an edited table shares with the one before it.

use super::{Name, Number, Transition};
use bytemuck::{Pod, Zeroable};
use indexmap::IndexSet;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::sync::Arc;

/// An edit copies a block of at most this many rows.
const BLOCK_ROWS: usize = 2048;
/// In place of a name or of fractions.
const NONE: u32 = u32::MAX;

/// The rows of a [`Table`](super::Table), in order. Each name is stored once, and a clone is cheap.
///
/// # Examples
/// ```
/// use flippoint_core::scenario::{Transition, Transitions};
///
/// let row = Transition { state: "s".into(), action: "a".into(), next: None, probability: 1.into(), reward: 2.into() };
/// let transitions: Transitions = [row.clone()].into_iter().collect();
/// assert_eq!((transitions.len(), transitions.get(0)), (1, Some(row)));
/// ```
#[derive(Clone, Default)]
pub struct Transitions {
    texts: Arc<Texts>,
    /// None is empty.
    blocks: Vec<Block>,
}

type Block = Arc<[NumberedRow]>;
type Fractions = [Option<Arc<str>>; 2];

/// What the rows refer to by number. An edit only adds to it, so the numbers in a shared block keep their meaning.
#[derive(Clone, Default)]
struct Texts {
    names: IndexSet<Name, foldhash::fast::RandomState>,
    /// The probability and the reward as typed, for the rows in which either is a fraction.
    fractions: IndexSet<Fractions, foldhash::fast::RandomState>,
}

#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct NumberedRow {
    pub state: u32,
    pub action: u32,
    next: u32,
    fractions: u32,
    pub probability: f64,
    pub reward: f64,
}

impl NumberedRow {
    #[inline]
    pub fn next(&self) -> Option<u32> {
        (self.next != NONE).then_some(self.next)
    }
}

impl Transitions {
    /// The number of rows.
    pub fn len(&self) -> usize {
        self.blocks.iter().map(|block| block.len()).sum()
    }

    /// Whether there are no rows.
    pub fn is_empty(&self) -> bool {
        self.blocks.is_empty()
    }

    /// The row at `index`, if there is one.
    pub fn get(&self, mut index: usize) -> Option<Transition> {
        for block in &self.blocks {
            match block.get(index) {
                Some(row) => return Some(self.named(row)),
                None => index -= block.len(),
            }
        }
        None
    }

    /// The row at `index`.
    ///
    /// # Panics
    /// If there is none.
    pub fn row(&self, index: usize) -> Transition {
        self.get(index).expect("the row is in the table")
    }

    /// Every row, in order.
    pub fn iter(&self) -> impl Iterator<Item = Transition> + '_ {
        self.numbered().map(|row| self.named(row))
    }

    /// The state and the action of every row, which is quicker than [`Transitions::iter`].
    pub fn pairs(&self) -> impl Iterator<Item = (&Name, &Name)> + Clone {
        self.numbered().map(|row| (self.name(row.state), self.name(row.action)))
    }

    /// `rows`, sharing memory with these as far as they begin and end alike.
    #[must_use]
    pub fn revised(&self, mut rows: &[Transition]) -> Self {
        let holds =
            |block: &Block, rows: &[Transition]| block.iter().zip(rows).all(|(own, row)| self.named(own) == *row);
        let mut changed = &self.blocks[..];
        let mut builder = Builder { texts: self.texts.clone(), ..Builder::default() };
        while let [block, later @ ..] = changed
            && let Some((first, rest)) = rows.split_at_checked(block.len())
            && holds(block, first)
        {
            builder.blocks.push(block.clone());
            (changed, rows) = (later, rest);
        }
        let mut kept = 0;
        for block in changed.iter().rev() {
            let Some((rest, last)) = rows.len().checked_sub(block.len()).map(|cut| rows.split_at(cut)) else { break };
            if !holds(block, last) {
                break;
            }
            (kept, rows) = (kept + 1, rest);
        }
        rows.iter().for_each(|row| builder.push_named(row));
        let mut revised = builder.finish();
        revised.blocks.extend_from_slice(&changed[changed.len() - kept..]);
        revised
    }

    /// About how much memory these rows take that `other` does not share.
    pub fn bytes_beyond(&self, other: &Self) -> usize {
        /// A place in a set, with its hash.
        const ENTRY: usize = 32;
        let (before, after) = self.shared_blocks(other);
        let rows: usize = self.blocks[before..self.blocks.len() - after].iter().map(|block| block.len()).sum();
        let names = if Arc::ptr_eq(&self.texts, &other.texts) { 0 } else { self.name_count() };
        rows * size_of::<NumberedRow>() + names * ENTRY
    }

    /// How many blocks at the start, and how many more at the end, are those of `other`.
    fn shared_blocks(&self, other: &Self) -> (usize, usize) {
        let is_shared = |(own, others): &(&Block, &Block)| Arc::ptr_eq(own, others);
        let before = self.blocks.iter().zip(&other.blocks).take_while(is_shared).count();
        let later = self.blocks[before..].iter().rev().zip(other.blocks[before..].iter().rev());
        (before, later.take_while(is_shared).count())
    }

    pub(crate) fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    pub(crate) fn numbered(&self) -> impl Iterator<Item = &NumberedRow> + Clone {
        self.blocks.iter().flat_map(|block| block.iter())
    }

    pub(crate) fn name(&self, number: u32) -> &Name {
        &self.texts.names[number as usize]
    }

    /// Names are numbered below this. Some may be in no row.
    pub(crate) fn name_count(&self) -> usize {
        self.texts.names.len()
    }

    fn named(&self, row: &NumberedRow) -> Transition {
        let [probability, reward] = self.texts.fractions.get_index(row.fractions as usize).cloned().unwrap_or_default();
        Transition {
            state: self.name(row.state).clone(),
            action: self.name(row.action).clone(),
            next: row.next().map(|next| self.name(next).clone()),
            probability: Number::from_parts(row.probability, probability),
            reward: Number::from_parts(row.reward, reward),
        }
    }
}

impl PartialEq for Transitions {
    fn eq(&self, other: &Self) -> bool {
        let (before, _) = self.shared_blocks(other);
        let [own, others] = [self, other].map(|side| side.blocks[before..].iter().flat_map(|block| block.iter()));
        self.len() == other.len() && own.zip(others).all(|(own, others)| self.named(own) == other.named(others))
    }
}

impl Eq for Transitions {}

impl fmt::Debug for Transitions {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_list().entries(self.iter()).finish()
    }
}

impl FromIterator<Transition> for Transitions {
    fn from_iter<I: IntoIterator<Item = Transition>>(rows: I) -> Self {
        let mut builder = Builder::default();
        rows.into_iter().for_each(|row| builder.push_named(&row));
        builder.finish()
    }
}

/// Gathers rows whose names it has numbered.
#[derive(Default)]
pub(crate) struct Builder {
    texts: Arc<Texts>,
    blocks: Vec<Block>,
    open: Vec<NumberedRow>,
    count: usize,
}

impl Builder {
    /// The rows that have been pushed.
    pub fn len(&self) -> usize {
        self.count
    }

    #[inline]
    pub fn find(&self, name: &str) -> Option<u32> {
        self.texts.names.get_index_of(name).map(|number| number as u32)
    }

    pub fn number(&mut self, name: &Name) -> u32 {
        self.find(name).unwrap_or_else(|| Arc::make_mut(&mut self.texts).names.insert_full(name.clone()).0 as u32)
    }

    #[inline]
    pub fn push(&mut self, [state, action]: [u32; 2], next: Option<u32>, probability: &Number, reward: &Number) {
        let fractions = match [probability.fraction(), reward.fraction()] {
            [None, None] => NONE,
            typed => self.number_fractions(typed.map(Option::<&Arc<str>>::cloned)),
        };
        let (next, probability, reward) = (next.unwrap_or(NONE), probability.value(), reward.value());
        self.open.push(NumberedRow { state, action, next, fractions, probability, reward });
        self.count += 1;
        if self.open.len() == BLOCK_ROWS {
            self.close_block();
        }
    }

    pub fn finish(mut self) -> Transitions {
        if !self.open.is_empty() {
            self.close_block();
        }
        Transitions { texts: self.texts, blocks: self.blocks }
    }

    fn push_named(&mut self, row: &Transition) {
        let pair = [self.number(&row.state), self.number(&row.action)];
        let next = row.next.as_ref().map(|next| self.number(next));
        self.push(pair, next, &row.probability, &row.reward);
    }

    fn number_fractions(&mut self, typed: Fractions) -> u32 {
        let known = self.texts.fractions.get_index_of(&typed);
        known.unwrap_or_else(|| Arc::make_mut(&mut self.texts).fractions.insert_full(typed).0) as u32
    }

    fn close_block(&mut self) {
        self.blocks.push(self.open[..].into());
        self.open.clear();
    }
}

/// What turns some [`Transitions`] into others, in a form that is quick to send to another copy of the same program. It is
/// no file format.
#[derive(Clone, Serialize, Deserialize)]
pub struct RowChanges {
    /// `None` if they are the same.
    texts: Option<(Vec<Name>, Vec<Fractions>)>,
    /// The blocks that stay at the start and at the end.
    kept: (usize, usize),
    between: Vec<serde_bytes::ByteBuf>,
}

impl RowChanges {
    /// From `earlier` to `later`.
    pub fn between(earlier: &Transitions, later: &Transitions) -> Self {
        let Texts { names, fractions } = &*later.texts;
        let (before, after) = later.shared_blocks(earlier);
        let between = later.blocks[before..later.blocks.len() - after].iter();
        Self {
            texts: (!Arc::ptr_eq(&earlier.texts, &later.texts))
                .then(|| (names.iter().cloned().collect(), fractions.iter().cloned().collect())),
            kept: (before, after),
            between: between.map(|block| bytemuck::cast_slice(block).to_vec().into()).collect(),
        }
    }

    /// The later rows. `earlier` must be the result of the changes before, or else the rows that these were made from.
    pub fn apply(self, earlier: &Transitions) -> Transitions {
        let texts = self.texts.map_or(earlier.texts.clone(), |(names, fractions)| {
            Arc::new(Texts { names: names.into_iter().collect(), fractions: fractions.into_iter().collect() })
        });
        let (before, after) = self.kept;
        let mut blocks = earlier.blocks[..before].to_vec();
        blocks.extend(self.between.into_iter().map(|bytes| Block::from(bytemuck::pod_collect_to_vec(&bytes))));
        blocks.extend_from_slice(&earlier.blocks[earlier.blocks.len() - after..]);
        Transitions { texts, blocks }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::{Purpose, Stream};

    fn row(stream: &mut Stream) -> Transition {
        let name = |stream: &mut Stream| Name::from(format!("n{}", stream.below(9000)));
        let number = |stream: &mut Stream| Number::parse(["1/3", "0.5", "2/7"][stream.below(3)]).unwrap();
        let next = (stream.below(5) > 0).then(|| name(stream));
        Transition {
            state: name(stream),
            action: name(stream),
            next,
            probability: number(stream),
            reward: number(stream),
        }
    }

    #[test]
    fn edited_and_sent_rows_are_those_of_a_plain_list() {
        let stream = &mut Stream::new(1, Purpose::Model);
        let mut list: Vec<Transition> = (0..4 * BLOCK_ROWS + 5).map(|_| row(stream)).collect();
        let mut own: Transitions = list.iter().cloned().collect();
        let mut sent = RowChanges::between(&Transitions::default(), &own).apply(&Transitions::default());
        for edit in 0..60 {
            let place = [0, list.len() - 1, BLOCK_ROWS, stream.below(list.len())][edit % 4];
            match edit % 3 {
                0 => list[place] = row(stream),
                1 => list.insert(place, row(stream)),
                _ => drop(list.remove(place)),
            }
            let revised = own.revised(&list);
            sent = RowChanges::between(&own, &revised).apply(&sent);
            assert!(revised.iter().eq(list.iter().cloned()) && sent.iter().eq(list.iter().cloned()));
            assert!(revised != own && revised == sent && revised.get(place) == list.get(place).cloned());
            let (before, after) = revised.shared_blocks(&own);
            assert!(revised.blocks.len() - before - after <= 2, "edit {edit} copied too much");
            own = revised;
        }
    }
}
