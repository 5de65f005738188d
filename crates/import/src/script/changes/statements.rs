//! Traces statements: what each assigns, and what it changes in place.

use super::Changes;
use super::flows::{FRESH, Node, Step};
use super::known::LIBRARIES;
use super::tokens::Token::{self, Group, Symbol, Word};
use super::tokens::{self, cut, items, split};
use crate::names::is_among;

const HEADERS: &str = "if elif else while with try except finally";

impl<'a> Changes<'a> {
    pub(super) fn statement(&mut self, tokens: &[Token<'a>], depth: usize) {
        let tokens = tokens.strip_prefix(&[Word("async")]).unwrap_or(tokens);
        let (header, body) = cut(tokens, Symbol(":"));
        match header {
            [Word("def"), Word(name), Group('(', parameters), ..] => {
                self.open_function(name, &tokens::of(parameters), Some(depth));
            }
            [Word("class"), Word(name), ..] => self.scopes.open(Some(depth), Some(name)),
            [Word("for"), clause @ ..] => self.for_clause(clause),
            [Word(keyword), condition @ ..] if is_among(keyword, HEADERS) => {
                for item in items(condition) {
                    let (value, target) = cut(item, Word("as"));
                    let value = self.expression(value);
                    self.assign(target, value);
                }
            }
            _ => return self.simple_statement(tokens),
        }
        self.simple_statement(body);
    }

    fn simple_statement(&mut self, tokens: &[Token<'a>]) {
        match tokens {
            [Word("import"), names @ ..] => self.import(None, names),
            [Word("from"), module, rest @ ..] => self.import(Some(*module), cut(rest, Word("import")).1),
            [Word("global" | "nonlocal"), names @ ..] => {
                for token in names {
                    if let Word(name) = token {
                        self.scopes.declare_outer(name);
                    }
                }
            }
            [Word("return"), value @ ..] | [Word("yield"), Word("from"), value @ ..] => self.give(value, Step::Same),
            [Word("yield"), value @ ..] => self.give(value, Step::Wrap),
            [Word("del"), targets @ ..] => self.assign(targets, FRESH),
            [Word(name), Symbol("="), Word("lambda"), lambda @ ..] => self.lambda(name, lambda),
            _ => match tokens.iter().position(is_augmenting) {
                Some(at) => self.augment(&tokens[..at], &tokens[at + 1..]),
                None => self.assignment(tokens),
            },
        }
    }

    /// `import a.b as c, d`, or the names of `from module import …`.
    fn import(&mut self, module: Option<Token<'a>>, names: &[Token<'a>]) {
        let names = match names {
            [Group('(', inside)] => tokens::of(inside),
            _ => names.to_vec(),
        };
        for item in items(&names) {
            let (path, alias) = cut(item, Word("as"));
            let Some(&Word(name)) = alias.first().or(path.first()) else { continue };
            self.assign(&[Word(name)], FRESH);
            if matches!(module.unwrap_or(item[0]), Word(library) if is_among(library, LIBRARIES)) {
                self.imports.insert(name);
            }
        }
    }

    /// `targets in iterable`.
    pub(super) fn for_clause(&mut self, clause: &[Token<'a>]) {
        let (targets, iterable) = cut(clause, Word("in"));
        let whole = self.sequence(iterable);
        let item = self.flows.derive(whole, &[Step::Iterate]);
        let gives_keys = matches!(iterable, [Word("enumerate"), Group(..)] | [.., Word("items"), Group(..)]);
        match items(targets)[..] {
            // A key or a count cannot be changed in place.
            [key, value] if gives_keys => {
                self.assign(key, FRESH);
                let second = self.flows.derive(item, &[Step::Iterate]);
                self.assign(value, second);
            }
            _ => self.assign(targets, item),
        }
    }

    /// An expression, after any number of targets with their equals signs.
    fn assignment(&mut self, tokens: &[Token<'a>]) {
        let parts = split(tokens, Symbol("="));
        let Some((&value, targets)) = parts.split_last() else { return };
        // Tracing `a, b = x, y` as two assignments keeps `a` apart from `y`.
        if let [targets] = targets
            && items(targets).len() == items(value).len()
            && !targets.contains(&Symbol("*"))
            && items(value).len() > 1
        {
            for (target, value) in items(targets).into_iter().zip(items(value)) {
                let value = self.expression(value);
                self.assign(target, value);
            }
            return;
        }
        let value = self.sequence(value);
        for target in targets {
            let (without_annotation, _) = cut(target, Symbol(":"));
            self.assign(without_annotation, value);
        }
    }

    /// `target += value` changes a list or an array in place, and then assigns it.
    fn augment(&mut self, target: &[Token<'a>], value: &[Token<'a>]) {
        // The first half of `**=` or `//=`.
        let target = if let [before @ .., Symbol(_)] = target { before } else { target };
        let changed = self.expression(target);
        self.flows.change(changed, self.offset);
        let value = self.sequence(value);
        let joined = self.flows.derive(value, &[Step::Copy]);
        self.assign(target, joined);
    }

    pub(super) fn assign(&mut self, target: &[Token<'a>], value: Node) {
        if target.contains(&Symbol(",")) {
            return self.unpack(target, value);
        }
        match target {
            [Word(name)] => {
                let variable = self.scopes.bind(name, self.offset, &mut self.flows);
                self.flows.link(value, Step::Same, variable);
            }
            [Symbol("*"), Word(name)] => {
                let rest = self.flows.derive(value, &[Step::Wrap]);
                self.assign(&[Word(name)], rest);
            }
            [Group('[', inside)] => self.unpack(&tokens::of(inside), value),
            [Group(_, inside)] => self.assign(&tokens::of(inside), value),
            [container @ .., Group('[', subscript)] => {
                self.sequence(&tokens::of(subscript));
                let container = self.expression(container);
                self.flows.change(container, self.offset);
                self.flows.store(value, container);
            }
            [object @ .., Symbol("."), Word(name)] => {
                let object = self.expression(object);
                self.flows.change(object, self.offset);
                let attribute = self.scopes.attribute(name, &mut self.flows);
                self.flows.link(value, Step::Same, attribute);
            }
            _ => {}
        }
    }

    fn unpack(&mut self, targets: &[Token<'a>], value: Node) {
        let item = self.flows.derive(value, &[Step::Iterate]);
        for target in items(targets) {
            self.assign(target, item);
        }
    }
}

fn is_augmenting(token: &Token) -> bool {
    matches!(token, Symbol(symbol) if is_among(symbol, "+= -= *= /= %= @= &= |= ^="))
}
