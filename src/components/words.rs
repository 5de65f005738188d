//! Phrases that several views share.

use super::controls::element;
use crate::chart::Ink;
use crate::sheet::Cell;
use flippoint_core::Verdict;
use flippoint_core::model::{Choice, Model};
use flippoint_core::readable::brief;
use yew::prelude::*;

/// How each goal reads, in the order of `Goal::ALL`.
#[derive(Clone, Copy)]
pub struct GoalWords {
    pub name: &'static str,
    pub meaning: &'static str,
    /// As something to do.
    pub aim: &'static str,
}

pub const GOALS: [GoalWords; 5] = [
    GoalWords { name: "First flip", meaning: "A state takes an action that is not truly best.", aim: "flip a choice" },
    GoalWords {
        name: "Gain lost", meaning: "The return is no higher than the reference’s.", aim: "wipe out the gain"
    },
    GoalWords {
        name: "Premise broken",
        meaning: "A state takes an action worth less than its reference value.",
        aim: "break the premise",
    },
    GoalWords {
        name: "Some state worse",
        meaning: "Some state’s value falls below the reference’s.",
        aim: "make some state worse",
    },
    GoalWords {
        name: "Return worse",
        meaning: "The return falls below the reference’s.",
        aim: "make the return worse",
    },
];

/// The mark and the word for a verdict, so that it never rests on colour.
pub fn verdict_cell(verdict: Verdict) -> Cell {
    Cell::Inked(vec![(
        verdict_ink(verdict),
        ["▼ worse", "= equal", "▲ better", "? undefined", "≈ too close to call"][verdict as usize],
    )])
}

pub fn verdict_ink(verdict: Verdict) -> Ink {
    [Ink::Worse, Ink::Equal, Ink::Better, Ink::Muted, Ink::Muted][verdict as usize]
}

/// "work", or "1/2 wait + 1/2 cut", or "even mix".
pub fn choice(model: &Model, choice: &Choice) -> String {
    match choice {
        Choice::One(pair) => model.action(*pair).to_string(),
        Choice::Mix(shares) if *choice == Choice::even(model.pairs(model.state_of(shares[0].0))) => "even mix".into(),
        Choice::Mix(shares) if shares.len() > 3 => format!("mix of {}", shares.len()),
        Choice::Mix(shares) => shares
            .iter()
            .map(|&(pair, share)| format!("{} {}", brief(share), model.action(pair)))
            .collect::<Vec<_>>()
            .join(" + "),
    }
}

/// A name cut short enough for a label on a plot.
pub fn clipped(name: &str) -> String {
    name.char_indices().nth(16).map_or_else(|| name.into(), |(end, _)| format!("{}…", &name[..end]))
}

/// A sentence in which the user's names are bold. They are kept apart from the words, so none is read as markup.
#[derive(Default)]
pub struct Sentence(Vec<(String, bool)>);

impl Sentence {
    /// Adds `words`, with each `#` standing for the next of `names`.
    pub fn say(&mut self, words: &str, names: &[&str]) {
        for (index, piece) in words.split('#').enumerate() {
            self.0.extend(index.checked_sub(1).map(|index| (names[index].into(), true)));
            self.0.push((piece.into(), false));
        }
    }

    pub fn of(words: &str, names: &[&str]) -> Self {
        let mut sentence = Self::default();
        sentence.say(words, names);
        sentence
    }

    pub fn text(&self) -> String {
        self.0.iter().map(|(piece, _)| &**piece).collect()
    }

    pub fn view(&self) -> Html {
        self.0
            .iter()
            .map(|(piece, bold)| if *bold { element("b", "", vec![piece.into()]) } else { piece.into() })
            .collect()
    }
}
