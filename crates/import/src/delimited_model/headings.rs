//! What the heading of a column means.

use crate::names::{is_among, keyword};

pub(super) const STATE: usize = 0;
pub(super) const ACTION: usize = 1;
pub(super) const NEXT: usize = 2;
pub(super) const PROBABILITY: usize = 3;
pub(super) const REWARD: usize = 4;
pub(super) const DONE: usize = 5;

pub(crate) const STATE_HEADINGS: &str =
    "state states s st s0 from fromstate statefrom source src current currentstate stateid statename obs observation";
pub(crate) const ACTION_HEADINGS: &str = "action actions a at act actionid actionname";

/// What each column is called in messages, and its usual headings as [`keyword`] writes them.
pub(super) const COLUMNS: [(&str, &str); 6] = [
    ("state", STATE_HEADINGS),
    ("action", ACTION_HEADINGS),
    (
        "next state",
        "next nextstate nextstates statenext s' state' sprime sp ns snext nexts s1 s2 st1 to tostate stateto target \
         dest destination dst successor newstate nextobs nextobservation",
    ),
    (
        "probability",
        "probability probabilities prob probs proba pr p chance transitionprobability transitionprob ps'sa psas' \
         tsas' ts'sa pass' tass'",
    ),
    ("reward", "reward rewards r rew rt rt1 payoff immediatereward expectedreward rsa rsas' rass'"),
    ("done", "done isdone terminated terminal isterminal terminates end ends"),
];

/// These stand for the probability, but also for a time or a label.
const TRANSITION: &str = "t tr transition";

pub(super) fn column_of(heading: &str) -> Option<usize> {
    let find = |heading: &str| {
        let keyword = keyword(heading);
        COLUMNS.iter().position(|(_, headings)| is_among(&keyword, headings))
    };
    // A unit or arguments may follow: “Reward (€)”, “R(s, a)”.
    find(heading).or_else(|| find(before_brackets(heading)))
}

/// Whether a heading such as “T” can be the probability's, where no other is.
pub(super) fn is_transition(heading: &str) -> bool {
    is_among(&keyword(before_brackets(heading)), TRANSITION)
}

/// Whether an unknown heading is a slip or two away from one of a column's.
pub(super) fn is_misspelling(heading: &str, column: usize) -> bool {
    let typed = keyword(before_brackets(heading));
    COLUMNS[column].1.split(' ').any(|known| is_near(typed.as_bytes(), known.as_bytes()))
}

/// Whether two words begin alike and differ in one short stretch: a letter, a swap, or a few letters of a long word.
fn is_near(typed: &[u8], known: &[u8]) -> bool {
    let same_start = typed.iter().zip(known).take_while(|(a, b)| a == b).count();
    let (typed_rest, known_rest) = (&typed[same_start..], &known[same_start..]);
    let same_end = typed_rest.iter().rev().zip(known_rest.iter().rev()).take_while(|(a, b)| a == b).count();
    let typed_stretch = &typed_rest[..typed_rest.len() - same_end];
    let known_stretch = &known_rest[..known_rest.len() - same_end];
    let is_swap = typed_stretch.len() == 2 && typed_stretch.iter().eq(known_stretch.iter().rev());
    let longest = if known.len() >= 10 { 3 } else { 1 };
    known.len() >= 4 && same_start > 0 && (is_swap || typed_stretch.len().max(known_stretch.len()) <= longest)
}

fn before_brackets(heading: &str) -> &str {
    heading.split(['(', '[']).next().unwrap_or(heading)
}

/// Makes one heading again of the cells that an unquoted “T(s,a,s')” was cut into.
pub(super) fn rejoined(cells: &[&str]) -> Vec<String> {
    /// No function of a transition has more arguments.
    const MOST_CELLS: usize = 4;
    let (mut headings, mut rest) = (Vec::new(), cells);
    while let Some(first) = rest.first() {
        let is_open = first.contains('(') && !first.contains(')');
        let closing = rest.iter().take(MOST_CELLS).position(|cell| cell.contains(')')).filter(|_| is_open);
        let (heading, after) = rest.split_at(closing.unwrap_or(0) + 1);
        headings.push(heading.join(","));
        rest = after;
    }
    headings
}
