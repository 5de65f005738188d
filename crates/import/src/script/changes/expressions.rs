//! Traces expressions: which variables a value may share its parts with.

use super::Changes;
use super::calls::Callee;
use super::flows::{FRESH, Node, Step};
use super::known::CHANGING_METHODS;
use super::tokens::Token::{self, Constant, Group, Symbol, Word};
use super::tokens::{self, cut, items, split};
use crate::names::is_among;

const KEYWORDS: &str = "if else and or not in is for lambda assert raise await yield return";

impl<'a> Changes<'a> {
    /// An expression, a tuple of them or a generator, as between parentheses.
    pub(super) fn sequence(&mut self, tokens: &[Token<'a>]) -> Node {
        if tokens.contains(&Word("for")) || tokens.contains(&Symbol(",")) {
            self.container(tokens)
        } else {
            self.expression(tokens)
        }
    }

    /// A list, a tuple, a set or a dictionary, from what is between its brackets.
    fn container(&mut self, tokens: &[Token<'a>]) -> Node {
        let (elements, clauses) = cut(tokens, Word("for"));
        if !clauses.is_empty() {
            self.scopes.open(None, None);
        }
        for clause in split(clauses, Word("for")) {
            let (clause, condition) = cut(clause, Word("if"));
            self.for_clause(clause);
            self.expression(condition);
        }
        let mut container = FRESH;
        for element in items(elements) {
            let part = self.container_of(element);
            container = self.flows.either(container, part);
        }
        if !clauses.is_empty() {
            self.scopes.close();
        }
        container
    }

    /// A container with this one element.
    fn container_of(&mut self, element: &[Token<'a>]) -> Node {
        let (before_colon, after_colon) = cut(element, Symbol(":"));
        let (value, steps): (_, &[Step]) = match element {
            [Symbol("*"), Symbol("*"), spread @ ..] => (spread, &[Step::Copy]),
            [Symbol("*"), spread @ ..] => (spread, &[Step::Iterate, Step::Wrap]),
            _ if after_colon.is_empty() => (element, &[Step::Wrap]),
            _ => {
                // A key cannot be changed in place, but may call something.
                self.expression(before_colon);
                (after_colon, &[Step::WrapByKey])
            }
        };
        let value = self.expression(value);
        self.flows.derive(value, steps)
    }

    pub(super) fn expression(&mut self, tokens: &[Token<'a>]) -> Node {
        if let [Word(name), Symbol(":="), value @ ..] = tokens {
            let value = self.alternatives(value);
            self.assign(&[Word(name)], value);
            return value;
        }
        self.alternatives(tokens)
    }

    /// `a if condition else b or c` may be any of `a`, `b` and `c`.
    fn alternatives(&mut self, tokens: &[Token<'a>]) -> Node {
        let mut result = FRESH;
        for branch in tokens.split(|token| *token == Word("else")) {
            let (value, condition) = cut(branch, Word("if"));
            self.operation(condition);
            for alternative in value.split(|token| matches!(token, Word("or" | "and"))) {
                let value = self.operation(alternative);
                result = self.flows.either(result, value);
            }
        }
        result
    }

    /// One operand, or several with operators between them.
    fn operation(&mut self, mut tokens: &[Token<'a>]) -> Node {
        let (mut operands, mut operators) = (FRESH, Vec::new());
        while let [first, rest @ ..] = tokens {
            if is_operator(first) {
                operators.push(*first);
                tokens = rest;
            } else {
                let (operand, rest) = self.operand(tokens);
                operands = self.flows.either(operands, operand);
                tokens = rest;
            }
        }
        if operators.is_empty() {
            operands
        } else if operators.iter().all(|operator| matches!(operator, Symbol("+" | "*" | "|"))) {
            // These join containers, and share what was in them.
            self.flows.derive(operands, &[Step::Copy])
        } else {
            FRESH
        }
    }

    /// A value with its subscripts, attributes and calls, and the tokens after them.
    fn operand<'t>(&mut self, tokens: &'t [Token<'a>]) -> (Node, &'t [Token<'a>]) {
        let (mut value, mut tokens) = self.atom(tokens);
        loop {
            (value, tokens) = match tokens {
                [Symbol("."), Word(name), Group('(', arguments), rest @ ..] => {
                    (self.call(Callee::Method(value), name, arguments), rest)
                }
                [Symbol("."), Word(name), rest @ ..] => (self.attribute(value, name), rest),
                [Group('(', arguments), rest @ ..] => (self.call(Callee::Function, "", arguments), rest),
                [Group('[', subscript), rest @ ..] => (self.subscript(value, &tokens::of(subscript)), rest),
                _ => return (value, tokens),
            };
        }
    }

    /// The value that an operand begins with, and the tokens after it.
    fn atom<'t>(&mut self, tokens: &'t [Token<'a>]) -> (Node, &'t [Token<'a>]) {
        match tokens {
            [Word(library), ..] if self.is_library(library) => {
                let mut path = tokens;
                while let [Word(_), Symbol("."), rest @ ..] = path {
                    path = rest;
                }
                match path {
                    [Word(name), Group('(', arguments), rest @ ..] => {
                        (self.call(Callee::Library, name, arguments), rest)
                    }
                    _ => (FRESH, path.get(1..).unwrap_or_default()),
                }
            }
            // `list.append(rows, row)` is a function of `rows`, not a method of `list`.
            [Word("list" | "dict"), Symbol("."), Word(name), Group('(', arguments), rest @ ..]
            | [Word(name), Group('(', arguments), rest @ ..] => (self.call(Callee::Function, name, arguments), rest),
            [Word(name), rest @ ..] => (self.scopes.read(name, &mut self.flows), rest),
            [Group('(', inside), rest @ ..] => (self.sequence(&tokens::of(inside)), rest),
            [Group(_, inside), rest @ ..] => (self.container(&tokens::of(inside)), rest),
            _ => (FRESH, tokens.get(1..).unwrap_or_default()),
        }
    }

    fn attribute(&mut self, object: Node, name: &'a str) -> Node {
        // Such a method can be kept and called under another name.
        if is_among(name, CHANGING_METHODS) {
            self.flows.change(object, self.offset);
        }
        let stored = self.scopes.attribute(name, &mut self.flows);
        let is_view = is_among(name, "T flat real data");
        let view = if is_view { self.flows.derive(object, &[Step::View]) } else { FRESH };
        self.flows.either(stored, view)
    }

    fn subscript(&mut self, container: Node, subscript: &[Token<'a>]) -> Node {
        self.sequence(subscript);
        let is_slice = |index: &[Token]| index.contains(&Symbol(":")) || index.starts_with(&[Symbol(".")]);
        let indices = items(subscript).into_iter().filter(|index| !is_slice(index)).count();
        self.flows.derive(container, &[Step::Index(indices)])
    }
}

fn is_operator(token: &Token) -> bool {
    match token {
        Symbol(_) => true,
        Word(word) => is_among(word, KEYWORDS),
        Constant | Group(..) => false,
    }
}
