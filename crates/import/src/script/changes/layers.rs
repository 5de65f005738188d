//! The kinds of container in a written value, from the outside in. Below the last, nothing can be changed in place.

use super::tokens::{self, Token};
use crate::names::is_among;
use crate::scan::DEEPEST;
use std::collections::HashSet;

/// Where a depth has several kinds, the last of these stands for them, since it shares the most with its copies.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Layer {
    Tuple,
    Dictionary,
    Array,
    List,
}

struct Survey<'s, 'a> {
    layers: Vec<Layer>,
    written: &'s dyn Fn(&str) -> Option<&'a str>,
    /// The variables that were looked into, each with its depth.
    seen: HashSet<(&'a str, usize)>,
}

/// `written` gives the code of a variable that `code` names.
pub(super) fn of<'a>(code: &'a str, written: &dyn Fn(&str) -> Option<&'a str>) -> Vec<Layer> {
    let mut survey = Survey { layers: Vec::new(), written, seen: HashSet::new() };
    survey.visit(code, 0, None, 0);
    survey.layers
}

impl<'a> Survey<'_, 'a> {
    /// `made` is the kind that an enclosing call makes of its argument. `nesting` counts names as well as brackets.
    fn visit(&mut self, code: &'a str, depth: usize, made: Option<Layer>, nesting: usize) {
        if nesting > DEEPEST {
            return;
        }
        let mut previous = Token::Constant;
        for token in tokens::of(code) {
            match (previous, token) {
                (Token::Word(function), Token::Group('(', arguments)) => {
                    self.visit(arguments, depth, made.or(made_by(function)), nesting + 1);
                }
                (_, Token::Group('(', inside)) if !tokens::of(inside).contains(&Token::Symbol(",")) => {
                    self.visit(inside, depth, made, nesting + 1);
                }
                (_, Token::Group(bracket, inside)) => {
                    self.note(depth, made.unwrap_or(written_with(bracket)));
                    // An array is one all the way down.
                    self.visit(inside, depth + 1, made.filter(|&layer| layer == Layer::Array), nesting + 1);
                }
                (_, Token::Word(name)) => {
                    if let Some(value) = (self.written)(name)
                        && self.seen.insert((name, depth))
                    {
                        self.visit(value, depth, made, nesting + 1);
                    }
                }
                _ => {}
            }
            previous = token;
        }
    }

    fn note(&mut self, depth: usize, layer: Layer) {
        if layer != Layer::Tuple {
            self.layers.resize(self.layers.len().max(depth + 1), Layer::Tuple);
            self.layers[depth] = self.layers[depth].max(layer);
        }
    }
}

fn made_by(function: &str) -> Option<Layer> {
    if is_among(function, "array asarray tensor") {
        Some(Layer::Array)
    } else {
        is_among(function, "list set").then_some(Layer::List)
    }
}

fn written_with(bracket: char) -> Layer {
    match bracket {
        '{' => Layer::Dictionary,
        '[' => Layer::List,
        _ => Layer::Tuple,
    }
}
