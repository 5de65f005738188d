//! Strongly connected components of a chain, by Tarjan's method without recursion.

use super::chain::Chain;

/// Assigns a state its row, the first time that it is reached.
pub(super) type Assign<'a> = &'a mut dyn FnMut(&mut Chain, usize);

const LONG_ROW: usize = 32;
const UNSEEN: u32 = 0;
/// A finished state is marked with this less its component's number, so it never lowers a link.
const FINISHED: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Visit {
    state: u32,
    /// The next entry of the state's row to follow.
    cursor: u32,
    number: u32,
    lowest: u32,
}

/// The components that the roots can reach, each after all those that it leads to.
pub(super) struct Components {
    mark: Vec<u32>,
    states: Vec<u32>,
    ends: Vec<u32>,
    open: Vec<u32>,
    path: Vec<Visit>,
}

impl Components {
    pub fn new(state_count: usize) -> Self {
        Self {
            mark: vec![UNSEEN; state_count],
            states: Vec::new(),
            ends: Vec::new(),
            open: Vec::new(),
            path: Vec::new(),
        }
    }

    pub fn find(&mut self, chain: &mut Chain, roots: &mut dyn Iterator<Item = usize>, assign: Assign) {
        self.states.drain(..).for_each(|state| self.mark[state as usize] = UNSEEN);
        self.ends.clear();
        chain.clear();
        for root in roots {
            if self.mark[root] == UNSEEN {
                self.search(chain, root as u32, assign);
            }
        }
    }

    #[inline(always)]
    fn enter(&mut self, chain: &mut Chain, state: u32, assign: Assign) -> Visit {
        assign(chain, state as usize);
        self.open.push(state);
        let number = self.open.len() as u32;
        self.mark[state as usize] = number;
        let first = chain.row(state as usize).next.first().map_or(UNSEEN, |&next| self.mark[next as usize]);
        Visit { state, cursor: 0, number, lowest: if first == 1 { 1 } else { number } }
    }

    fn search(&mut self, chain: &mut Chain, root: u32, assign: Assign) {
        let (mut visit, mut seen_below) = (self.enter(chain, root, assign), 0);
        loop {
            let row = chain.row(visit.state as usize).next;
            // Once linked to the bottom of the stack, a long row has only unseen states to offer.
            if row.len() > LONG_ROW && visit.lowest == 1 {
                seen_below += self.mark[seen_below..].iter().take_while(|&&mark| mark != UNSEEN).count();
                visit.cursor = visit.cursor.max(row.partition_point(|&next| (next as usize) < seen_below) as u32);
            }
            let rest = &row[visit.cursor as usize..];
            let mut unseen = None;
            for (followed, &next) in (1..).zip(rest) {
                let mark = self.mark[next as usize];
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
                    self.mark[state as usize] = mark;
                    self.states.push(state);
                }
                self.ends.push(self.states.len() as u32);
            }
            let Some(parent) = self.path.pop() else { return };
            visit = Visit { lowest: parent.lowest.min(visit.lowest), ..parent };
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &[u32]> {
        self.ends.iter().scan(0, |from, &to| Some(&self.states[std::mem::replace(from, to) as usize..to as usize]))
    }

    pub fn reached(&self, state: usize) -> bool {
        self.mark[state] != UNSEEN
    }

    pub fn together(&self, state: usize, other: usize) -> bool {
        self.mark[state] == self.mark[other]
    }

    /// Whether nothing leaves `component`, not even by ending.
    pub fn is_closed(&self, chain: &Chain, component: &[u32]) -> bool {
        component.iter().all(|&state| {
            let row = chain.row(state as usize);
            row.end == 0.0 && row.next.iter().all(|&next| self.together(state as usize, next as usize))
        })
    }
}
