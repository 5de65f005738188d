//! Where an episode begins. Taxi has 300 starts and episodes of 13 steps, so a scan would take as long as the episode.

use crate::model::StateId;

/// Far more than the rounding in a sum of shares.
const MARGIN: f64 = 1e-9;

pub(super) struct Starts<'m> {
    shares: &'m [(StateId, f64)],
    /// The sum of the shares up to and including each.
    totals: Vec<f64>,
}

impl<'m> Starts<'m> {
    pub fn new(shares: &'m [(StateId, f64)]) -> Self {
        let totals = shares.iter().scan(0.0, |total, (_, share)| {
            *total += share;
            Some(*total)
        });
        Self { shares, totals: totals.collect() }
    }

    /// The start that a uniform `draw` falls on. `None` is a start in a terminal.
    #[inline]
    pub fn at(&self, draw: f64) -> Option<StateId> {
        let place = self.totals.partition_point(|&total| total < draw - MARGIN);
        if *self.totals.get(place)? > draw + MARGIN { Some(self.shares[place].0) } else { self.by_subtracting(draw) }
    }

    /// The rule that a seed's runs are defined by. It rounds otherwise than the totals do, so it decides at their edges.
    #[cold]
    fn by_subtracting(&self, mut draw: f64) -> Option<StateId> {
        let start = self.shares.iter().find(|(_, share)| {
            draw -= share;
            draw < 0.0
        });
        start.map(|&(state, _)| state)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_draw_falls_on_the_share_that_holds_it() {
        let shares = [0.25, 1e-12, 0.5].into_iter().enumerate().map(|(state, share)| (StateId::new(state), share));
        let shares: Vec<_> = shares.collect();
        let found = [0.0, 0.25 - 1e-13, 0.25, 0.25 + 2e-12, 0.5, 0.75, 0.76].map(|draw| Starts::new(&shares).at(draw));
        assert_eq!(
            found.map(|state| state.map(StateId::index)),
            [Some(0), Some(0), Some(1), Some(2), Some(2), Some(2), None]
        );
    }
}
