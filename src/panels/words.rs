//! Phrases that several views share.

use crate::data_table::Cell;
use crate::figure::SeriesStyle;
use flippoint_core::Verdict;
use flippoint_core::model::{Choice, Model, PairId, StateId};
use flippoint_core::scenario::{Goal, Move, Reference, Scenario};
use flippoint_workbench::readable::short;
use yew::prelude::*;

pub const NO_EXTREMES: &str =
    "At discount 1 this model can repeat a positive reward for ever, so it has no optimum and no worst or best case.";

/// How a goal reads.
pub struct GoalWords {
    pub name: &'static str,
    pub meaning: &'static str,
    /// As something to do.
    pub aim: &'static str,
}

pub fn goal_words(goal: Goal) -> GoalWords {
    let words = |name, meaning, aim| GoalWords { name, meaning, aim };
    match goal {
        Goal::Flip => words("First flip", "A state takes an action that is not truly best.", "flip a choice"),
        Goal::NoGain => words("Gain lost", "The return is no higher than the reference’s.", "wipe out the gain"),
        Goal::Premise => {
            words("Premise broken", "A state takes an action worth less than its reference value.", "break the premise")
        }
        Goal::StateWorse => {
            words("Some state worse", "Some state’s value falls below the reference’s.", "make some state worse")
        }
        Goal::StartWorse => words("Return worse", "The return falls below the reference’s.", "make the return worse"),
    }
}

pub fn is_against_optimum(scenario: &Scenario) -> bool {
    scenario.reference == Reference::Optimal
}

/// The mark and the word for a verdict, so that it never rests on colour.
pub fn verdict_cell(verdict: Verdict, scenario: &Scenario) -> Cell {
    let (mark, words) = match verdict {
        Verdict::Equal if is_against_optimum(scenario) => {
            return Cell::Marked { style: SeriesStyle::Better, mark: '✓', words: "optimal" };
        }
        Verdict::Worse if is_against_optimum(scenario) => ('▼', "below optimal"),
        Verdict::Worse => ('▼', "worse"),
        Verdict::Equal => ('=', "equal"),
        Verdict::Better => ('▲', "better"),
        Verdict::Undefined => ('?', "undefined"),
        Verdict::TooClose => ('≈', "too close to call"),
    };
    Cell::Marked { style: verdict_style(verdict), mark, words }
}

pub fn verdict_style(verdict: Verdict) -> SeriesStyle {
    match verdict {
        Verdict::Worse => SeriesStyle::Worse,
        Verdict::Equal => SeriesStyle::Equal,
        Verdict::Better => SeriesStyle::Better,
        Verdict::Undefined | Verdict::TooClose => SeriesStyle::Muted,
    }
}

pub fn is_numeric(name: &str) -> bool {
    name.contains(|letter: char| letter.is_ascii_digit()) && !name.contains(char::is_alphabetic)
}

/// A numeric name as the page writes numbers.
pub fn with_true_minus(name: &str) -> String {
    if is_numeric(name) { name.replace('-', "−") } else { name.into() }
}

/// A name for a sentence. One that is only a number says what it counts.
fn with_noun(noun: &str, name: &str) -> String {
    if is_numeric(name) { format!("{noun} {}", with_true_minus(name)) } else { name.into() }
}

/// "desk", or "state 82", or "capital 51".
pub fn state_name(model: &Model, state: StateId) -> String {
    let noun = match model.kind().map(|kind| kind.axes()) {
        Some(&[only]) => only,
        _ => "state",
    };
    with_noun(noun, model.name(state))
}

/// "work", or "action 3", or "stake 50".
pub fn action_name(model: &Model, pair: PairId) -> String {
    with_noun(model.kind().and_then(|kind| kind.action_noun()).unwrap_or("action"), model.action(pair))
}

/// The way that an action of this name goes, if it names one.
pub fn direction(action: &str) -> Option<Move> {
    let ways = [(Move::Up, "north"), (Move::Right, "east"), (Move::Down, "south"), (Move::Left, "west")];
    let is_named =
        |&(way, point): &(Move, &str)| [way.name(), point].iter().any(|name| name.eq_ignore_ascii_case(action));
    ways.into_iter().find(is_named).map(|(way, _)| way)
}

/// "work", or "0.25 wait + 0.75 cut", or "even mix".
pub fn choice(model: &Model, choice: &Choice) -> String {
    match choice {
        Choice::One(pair) => action_name(model, *pair),
        Choice::Mix(shares) if *choice == Choice::even(model.pairs(model.state_of(shares[0].0))) => "even mix".into(),
        Choice::Mix(shares) if shares.len() > 3 => format!("mix of {}", shares.len()),
        Choice::Mix(shares) => {
            let terms: Vec<String> =
                shares.iter().map(|&(pair, share)| format!("{} {}", short(share), action_name(model, pair))).collect();
            terms.join(" + ")
        }
    }
}

/// A name cut short enough for a label on a plot.
pub fn clipped(name: &str) -> String {
    clipped_to(name, 16)
}

pub fn clipped_to(text: &str, characters: usize) -> String {
    text.char_indices().nth(characters).map_or_else(|| text.into(), |(end, _)| format!("{}…", &text[..end]))
}

enum Piece {
    Words(String),
    Name(String),
}

/// A sentence in which the user's names are bold. They are kept apart from the words, so none is read as markup.
#[derive(Default)]
pub struct Sentence(Vec<Piece>);

impl Sentence {
    pub fn of(words: &str, names: &[&str]) -> Self {
        let mut sentence = Self::default();
        sentence.say(words, names);
        sentence
    }

    /// Adds `words`, with each `#` standing for the next of `names`.
    pub fn say(&mut self, words: &str, names: &[&str]) {
        for (index, piece) in words.split('#').enumerate() {
            if index > 0 {
                self.0.push(Piece::Name(names[index - 1].into()));
            }
            self.0.push(Piece::Words(piece.into()));
        }
    }

    pub fn text(&self) -> String {
        self.0.iter().map(|(Piece::Words(text) | Piece::Name(text))| text.as_str()).collect()
    }

    pub fn view(&self) -> Html {
        let view = |piece: &Piece| match piece {
            Piece::Words(words) => html! { words },
            Piece::Name(name) => html! { <b>{ name }</b> },
        };
        self.0.iter().map(view).collect()
    }
}
