//! Strongly connected components of a chain, by Tarjan's method without recursion.

use super::chain::Chain;
use crate::model::{ByState, StateId};

/// Assigns a state its row, the first time that it is reached.
pub(super) type Assign<'a> = &'a mut dyn FnMut(&mut Chain, StateId);

const LONG_ROW: usize = 32;
const UNSEEN: u32 = 0;
/// A finished state is marked with this less its component's number, so it never lowers a link.
const FINISHED: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Visit {
    state: StateId,
    /// The next entry of the state's row to follow.
    cursor: u32,
    number: u32,
    lowest: u32,
}

/// The components that the roots can reach, each after all those that it leads to.
pub(super) struct Components {
    mark: ByState<u32>,
    states: Vec<StateId>,
    ends: Vec<u32>,
    open: Vec<StateId>,
    path: Vec<Visit>,
}

impl Components {
    pub fn new(state_count: usize) -> Self {
        Self {
            mark: vec![UNSEEN; state_count].into(),
            states: Vec::new(),
            ends: Vec::new(),
            open: Vec::new(),
            path: Vec::new(),
        }
    }

    pub fn find(&mut self, chain: &mut Chain, roots: impl Iterator<Item = StateId>, assign: Assign) {
        for state in self.states.drain(..) {
            self.mark[state] = UNSEEN;
        }
        self.ends.clear();
        chain.clear();
        for root in roots {
            if self.mark[root] == UNSEEN {
                self.search(chain, root, assign);
            }
        }
    }

    #[inline(always)]
    fn enter(&mut self, chain: &mut Chain, state: StateId, assign: Assign) -> Visit {
        assign(chain, state);
        self.open.push(state);
        let number = self.open.len() as u32;
        self.mark[state] = number;
        let first = chain.row(state).next.first().map_or(UNSEEN, |&next| self.mark[next]);
        Visit { state, cursor: 0, number, lowest: if first == 1 { 1 } else { number } }
    }

    fn search(&mut self, chain: &mut Chain, root: StateId, assign: Assign) {
        let mut visit = self.enter(chain, root, assign);
        let mut seen_below = 0;
        loop {
            let row = chain.row(visit.state).next;
            // Once linked to the bottom of the stack, a long row has only unseen states to offer.
            if row.len() > LONG_ROW && visit.lowest == 1 {
                seen_below += self.mark.raw[seen_below..].iter().take_while(|&&mark| mark != UNSEEN).count();
                visit.cursor = visit.cursor.max(row.partition_point(|&next| next.index() < seen_below) as u32);
            }
            let rest = &row[visit.cursor as usize..];
            let mut unseen = None;
            for (followed, &next) in (1..).zip(rest) {
                let mark = self.mark[next];
                if mark == UNSEEN {
                    visit.cursor += followed;
                    unseen = Some(next);
                    break;
                }
                visit.lowest = visit.lowest.min(mark);
            }
            if let Some(next) = unseen {
                self.path.push(visit);
                visit = self.enter(chain, next, assign);
                continue;
            }
            if visit.lowest == visit.number {
                let mark = FINISHED - self.ends.len() as u32;
                while self.open.len() >= visit.number as usize
                    && let Some(state) = self.open.pop()
                {
                    self.mark[state] = mark;
                    self.states.push(state);
                }
                self.ends.push(self.states.len() as u32);
            }
            let Some(parent) = self.path.pop() else { return };
            visit = Visit { lowest: parent.lowest.min(visit.lowest), ..parent };
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &[StateId]> {
        let starts = std::iter::once(&0).chain(&self.ends);
        starts.zip(&self.ends).map(|(&from, &to)| &self.states[from as usize..to as usize])
    }

    pub fn reached(&self, state: StateId) -> bool {
        self.mark[state] != UNSEEN
    }

    pub fn together(&self, state: StateId, other: StateId) -> bool {
        self.mark[state] == self.mark[other]
    }

    /// Whether nothing leaves `component`, not even by ending.
    pub fn is_closed(&self, chain: &Chain, component: &[StateId]) -> bool {
        component.iter().all(|&state| {
            let row = chain.row(state);
            row.end == 0.0 && row.next.iter().all(|&next| self.together(state, next))
        })
    }
}
