//! Names and exact numbers as TeX. One that is long or awkward gets a symbol, and is spelt out apart from the formulas.

use super::document::{Block, Span, words};
use crate::export::Text;
use flippoint_core::model::{Model, PairId, StateId};
use flippoint_core::proof::Exact;
use flippoint_workbench::readable::with_digits;
use std::cell::RefCell;
use std::fmt::Display;

/// In points. Two such names and three numbers fit across a page.
const WIDEST_NAME: f64 = 64.0;
/// Above or below a fraction's line.
const MOST_DIGITS: usize = 12;
const ROUNDED_DIGITS: usize = 6;

/// The texts that one letter stands for, numbered in order of first use.
struct Symbols(char, RefCell<Vec<String>>);

impl Symbols {
    fn of(&self, text: &str) -> String {
        let mut known = self.1.borrow_mut();
        let place = known.iter().position(|other| other == text).unwrap_or_else(|| {
            known.push(text.into());
            known.len() - 1
        });
        self.at(place)
    }

    fn at(&self, place: usize) -> String {
        format!("{}_{{{}}}", self.0, place + 1)
    }

    fn name(&self, name: &str) -> String {
        let is_plain = name.chars().all(|letter| letter.is_ascii_alphanumeric() || " ,.-".contains(letter))
            && name.split(' ').all(|word| !word.is_empty())
            && !name.contains("--")
            && Text::words(name).width() <= WIDEST_NAME;
        match (is_plain, name.contains(',')) {
            (false, _) => self.of(name),
            (true, false) => format!(r"\text{{{name}}}"),
            (true, true) => format!(r"\text{{({name})}}"),
        }
    }

    fn legend(&self, noun: &str, legend: &mut Vec<Block>) {
        for (place, name) in self.1.borrow().iter().enumerate() {
            let meaning = words(&format!(" stands for the {noun} “{name}”."));
            legend.push(Block::Paragraph(vec![Span::Maths(self.at(place)), meaning]));
        }
    }
}

pub struct Notation<'a> {
    model: &'a Model,
    states: Symbols,
    actions: Symbols,
    constants: Symbols,
}

impl<'a> Notation<'a> {
    pub fn new(model: &'a Model) -> Self {
        let [states, actions, constants] = ['x', 'u', 'c'].map(|letter| Symbols(letter, RefCell::default()));
        Self { model, states, actions, constants }
    }

    pub fn state(&self, state: StateId) -> String {
        self.states.name(self.model.name(state))
    }

    pub fn action(&self, pair: PairId) -> String {
        self.actions.name(self.model.action(pair))
    }

    /// `function` of a state.
    pub fn at(&self, function: &str, state: StateId) -> String {
        format!("{function}({})", self.state(state))
    }

    /// `function` of a state and an action.
    pub fn of(&self, function: &str, pair: PairId) -> String {
        format!("{function}({}, {})", self.state(self.model.state_of(pair)), self.action(pair))
    }

    /// An exact number, or a symbol for it.
    pub fn number(&self, number: &dyn Display) -> String {
        let text = number.to_string();
        short_number(&text).unwrap_or_else(|| self.constants.of(&text))
    }

    /// The same, with its size beside a symbol or a fraction that cannot be taken in at a glance.
    pub fn result(&self, number: &Exact) -> String {
        let text = number.to_string();
        let is_plain = text.split_once('/').is_none_or(|(_, below)| below.len() <= 2);
        short_number(&text)
            .filter(|_| is_plain)
            .unwrap_or_else(|| format!("{} {}", self.number(number), rounded(number)))
    }

    /// What the symbols for names stand for.
    pub fn legend(&self) -> Vec<Block> {
        let mut legend = Vec::new();
        self.states.legend("state", &mut legend);
        self.actions.legend("action", &mut legend);
        legend
    }

    /// What the symbols for numbers stand for.
    pub fn constants(&self) -> Vec<Block> {
        let definition = |(place, text): (usize, &String)| {
            Block::LongNumber(self.constants.at(place), text.replace('-', "−").replace('/', " / "))
        };
        self.constants.1.borrow().iter().enumerate().map(definition).collect()
    }
}

/// A number for a table: exact if it is short, and otherwise marked as rounded.
pub fn cell(number: &Exact) -> Span {
    Span::Maths(short_number(&number.to_string()).unwrap_or_else(|| rounded(number)))
}

fn short_number(text: &str) -> Option<String> {
    let (sign, size) = text.strip_prefix('-').map_or(("", text), |size| ("-", size));
    size.split('/').all(|digits| digits.len() <= MOST_DIGITS).then(|| match (size, size.split_once('/')) {
        ("undefined", _) => r"\text{undefined}".into(),
        ("inf", _) => format!(r"{sign}\infty"),
        (_, Some((above, below))) => format!(r"{sign}\frac{{{above}}}{{{below}}}"),
        (_, None) => text.into(),
    })
}

fn rounded(number: &Exact) -> String {
    let shown = with_digits(number.to_f64(), ROUNDED_DIGITS).replace('−', "-").replace('∞', r"\infty");
    match shown.split_once('e') {
        Some((digits, power)) => format!(r"\approx {digits} \times 10^{{{power}}}"),
        None => format!(r"\approx {shown}"),
    }
}

/// `factor` times `rest`, without a factor of 1.
pub fn times(factor: &str, rest: &str) -> String {
    if factor == "1" { rest.into() } else { format!(r"{factor}\,{rest}") }
}

/// `factor` times the sum of `terms`.
pub fn times_sum(factor: &str, terms: &[String]) -> String {
    match terms {
        _ if factor == "1" => sum(terms),
        [only] if !only.starts_with('-') && !only.contains('\n') => format!(r"{factor} \cdot {only}"),
        _ => format!(r"{factor}\,\bigl({}\bigr)", sum(terms)),
    }
}

pub fn sum(terms: &[String]) -> String {
    if terms.is_empty() { "0".into() } else { terms.join("\n+ ").replace("\n+ -", "\n- ") }
}
