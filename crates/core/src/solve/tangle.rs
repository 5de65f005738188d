//! Tells a random graph from one with a shape, in far less time than it takes to find an order of elimination for it.

use crate::model::{Model, StateId};

/// Below this size an order is quick to find.
const FEWEST_STATES: usize = 400;
/// A state with this many times the mean number of outcomes is a hub, which joins the others without causing fill.
const HUB: usize = 4;
/// With fewer arrivals than this at most states, the graph may be a tree.
const ARRIVALS: u32 = 4;

/// Whether every order of elimination fills in: most states are entered from several others, and a quarter of them are
/// at one distance from the first. A wrong answer costs only time.
pub(crate) fn is_tangled(model: &Model) -> bool {
    let size = model.state_count();
    if size < FEWEST_STATES {
        return false;
    }
    let mut search = Search { arrivals: vec![(usize::MAX, 0); size], next: vec![StateId::new(0)] };
    let mut widest = 0;
    while !search.next.is_empty() {
        widest = widest.max(search.next.len());
        for state in std::mem::take(&mut search.next) {
            search.leave(model, state);
        }
    }
    let joined = search.arrivals.iter().filter(|&&(_, count)| count >= ARRIVALS).count();
    4 * widest >= size && 4 * joined >= 3 * size
}

/// A search by distance.
struct Search {
    /// For each state, the latest state that led to it, and how many have.
    arrivals: Vec<(usize, u32)>,
    next: Vec<StateId>,
}

impl Search {
    #[inline(never)]
    fn leave(&mut self, model: &Model, state: StateId) {
        let outcomes: usize = model.pairs(state).map(|pair| model.row(pair).next.len()).sum();
        if outcomes > HUB * model.outcome_count().div_ceil(model.state_count()) {
            return;
        }
        for pair in model.pairs(state) {
            for &next in model.row(pair).next {
                let (latest, count) = &mut self.arrivals[next.index()];
                if next != state && std::mem::replace(latest, state.index()) != state.index() {
                    *count += 1;
                    if *count == 1 {
                        self.next.push(next);
                    }
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::is_tangled;
    use crate::arrays::Entry;
    use crate::model::Model;
    use crate::random::{Purpose, Stream};
    use crate::scenario::Scenario;

    const SIZE: usize = 1024;

    fn tangles(mut successors: impl FnMut(usize) -> Vec<usize>) -> bool {
        let entries = (0..SIZE).flat_map(|state| {
            let nexts = successors(state);
            let probability = 1.0 / nexts.len() as f64;
            nexts.into_iter().map(move |next| Entry {
                state,
                action: 0,
                next: Some(next % SIZE),
                probability,
                reward: 0.0,
            })
        });
        is_tangled(&Model::new(&Scenario::from_sparse(SIZE, entries, 0.5).unwrap().world).unwrap())
    }

    #[test]
    fn a_random_graph_is_tangled_and_those_with_small_cuts_are_not() {
        let mut stream = Stream::new(1, Purpose::Model);
        assert!(tangles(|_| (0..8).map(|_| stream.below(SIZE)).collect()));
        let torus = |state| [1, 32, SIZE - 1, SIZE - 32].map(|step| state + step).to_vec();
        assert!(!tangles(torus));
        assert!(!tangles(|state| if state == 0 { (0..SIZE).collect() } else { torus(state) }), "a hub");
        assert!(!tangles(|state| vec![state / 2, (2 * state).min(SIZE), (2 * state + 1).min(SIZE)]), "a tree");
    }
}
