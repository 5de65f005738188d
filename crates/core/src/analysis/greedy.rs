//! The greedy choice, and the rules for a tie.

use crate::Rounded;
use crate::model::{Choice, PairId};
use crate::scenario::TieRule;

/// The highest of `values`, of which there is at least one.
pub(super) fn highest(values: impl Iterator<Item = Rounded>) -> Rounded {
    values.reduce(|best, value| if value.value > best.value { value } else { best }).unwrap_or_default()
}

/// What a state does when `tied`, ascending and not empty, are its best pairs.
pub(crate) fn break_tie(tied: &[PairId], rule: TieRule, incumbent: &Choice) -> Choice {
    match (tied, rule) {
        ([only], _) => Choice::One(*only),
        (_, TieRule::Keep) if incumbent.pairs().all(|pair| tied.contains(&pair)) => incumbent.clone(),
        (_, TieRule::Keep | TieRule::First) => Choice::One(tied[0]),
        (_, TieRule::Last) => Choice::One(tied[tied.len() - 1]),
        (_, TieRule::Split) => Choice::even(tied.iter().copied()),
    }
}
