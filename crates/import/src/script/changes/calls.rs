//! Traces calls. The script's own functions are followed, and one that is unknown may change whatever it is given.

use super::Changes;
use super::flows::{FRESH, Node, Step};
use super::known::{self, CHANGING_FUNCTIONS, CHANGING_METHODS, LIBRARIES, READERS, WILDCARDS};
use super::tokens::Token::{self, Symbol, Word};
use super::tokens::{self, cut, items};
use crate::names::is_among;

/// A function's result is kept as a variable that no script can name.
const RESULT: &str = "return";
/// The name of every lambda that is not assigned one.
const LAMBDA: &str = "lambda";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Callee {
    Function,
    /// A function of one of the known libraries.
    Library,
    /// A method of this object.
    Method(Node),
}

/// How an argument is passed, or how a parameter takes one.
#[derive(Clone, Copy, PartialEq)]
enum Passing<'a> {
    Position,
    Keyword(&'a str),
    /// `*values` or `**values`.
    Spread,
}

#[derive(Clone, Copy)]
struct Slot<'a> {
    passing: Passing<'a>,
    node: Node,
}

pub(super) struct Call<'a> {
    callee: Callee,
    name: &'a str,
    arguments: Vec<Slot<'a>>,
    result: Node,
    offset: usize,
}

#[derive(Clone)]
pub(super) struct Function<'a> {
    parameters: Vec<Slot<'a>>,
    result: Node,
}

impl<'a> Changes<'a> {
    /// A pasted part of a script may use `np` without importing it.
    pub(super) fn is_library(&self, name: &str) -> bool {
        self.imports.contains(name) || is_among(name, LIBRARIES) && !self.scopes.is_bound(name)
    }

    /// Defines a function, and opens its scope.
    pub(super) fn open_function(&mut self, name: &'a str, parameters: &[Token<'a>], header_depth: Option<usize>) {
        let parameters = items(parameters).into_iter().map(|parameter| cut(parameter, Symbol("=")));
        let parameters: Vec<_> = parameters.map(|(head, default)| (head, self.expression(default))).collect();
        let name = self.scopes.class().filter(|_| name == "__init__").unwrap_or(name);
        self.scopes.open(header_depth, None);
        let result = self.scopes.bind(RESULT, self.offset, &mut self.flows);
        let mut function = Function { parameters: Vec::new(), result };
        for (head, default) in parameters {
            let (passing, name) = match head {
                [Word("self" | "cls"), ..] => continue,
                [Word(name), ..] => (Passing::Keyword(name), name),
                [Symbol("*"), Word(name), ..] | [Symbol("*"), Symbol("*"), Word(name), ..] => (Passing::Spread, name),
                _ => continue,
            };
            let node = self.scopes.bind(name, self.offset, &mut self.flows);
            self.flows.link(default, Step::Same, node);
            function.parameters.push(Slot { passing, node });
        }
        self.functions.entry(name).or_default().push(function);
    }

    /// `parameters: body`.
    pub(super) fn lambda(&mut self, name: &'a str, tokens: &[Token<'a>]) {
        let (parameters, body) = cut(tokens, Symbol(":"));
        self.open_function(name, parameters, None);
        self.give(body, Step::Same);
        self.scopes.close();
    }

    /// `return value`, or `yield value`.
    pub(super) fn give(&mut self, value: &[Token<'a>], step: Step) {
        let value = self.sequence(value);
        let result = self.scopes.read(RESULT, &mut self.flows);
        self.flows.link(value, step, result);
    }

    /// The result of a call, which is followed later.
    pub(super) fn call(&mut self, callee: Callee, name: &'a str, arguments: &'a str) -> Node {
        let tokens = tokens::of(arguments);
        if tokens.contains(&Word("for")) {
            let generator = Slot { passing: Passing::Position, node: self.sequence(&tokens) };
            return self.put_off(callee, name, vec![generator]);
        }
        match (name, &items(&tokens)[..]) {
            ("map", [function, iterables @ ..]) => self.map(function, iterables),
            (_, arguments) => {
                let arguments = arguments.iter().map(|argument| self.argument(argument)).collect();
                self.put_off(callee, name, arguments)
            }
        }
    }

    fn put_off(&mut self, callee: Callee, name: &'a str, arguments: Vec<Slot<'a>>) -> Node {
        // A printed table has an `np.float64(…)` for every number.
        if callee == Callee::Library && arguments.iter().all(|argument| argument.node == FRESH) {
            return FRESH;
        }
        let result = self.flows.node();
        self.calls.push(Call { callee, name, arguments, result, offset: self.offset });
        result
    }

    fn argument(&mut self, tokens: &[Token<'a>]) -> Slot<'a> {
        let (passing, value) = match tokens {
            [Word(keyword), Symbol("="), value @ ..] => (Passing::Keyword(keyword), value),
            [Symbol("*"), Symbol("*"), value @ ..] | [Symbol("*"), value @ ..] => (Passing::Spread, value),
            _ => (Passing::Position, tokens),
        };
        let value = self.expression(value);
        let node = if passing == Passing::Spread { self.flows.derive(value, &[Step::Index(1)]) } else { value };
        Slot { passing, node }
    }

    /// `map(function, …)` calls the function with each item.
    fn map(&mut self, function: &[Token<'a>], iterables: &[&[Token<'a>]]) -> Node {
        let (callee, name) = match function {
            [Word("lambda"), lambda @ ..] => {
                self.lambda(LAMBDA, lambda);
                (Callee::Function, LAMBDA)
            }
            [Word(library), .., Word(name)] if self.is_library(library) => (Callee::Library, *name),
            [.., Word(name)] => (Callee::Function, *name),
            _ => (Callee::Function, ""),
        };
        let mut arguments = Vec::new();
        for iterable in iterables {
            let whole = self.expression(iterable);
            arguments.push(Slot { passing: Passing::Position, node: self.flows.derive(whole, &[Step::Iterate]) });
        }
        let result = self.put_off(callee, name, arguments);
        self.flows.derive(result, &[Step::Wrap])
    }

    pub(super) fn follow_call(&mut self, call: &Call<'a>) {
        let own = self.functions.get(call.name).filter(|_| call.callee != Callee::Library).cloned().unwrap_or_default();
        for function in &own {
            self.enter(function, call);
        }
        let is_known = match call.callee {
            Callee::Method(object) => self.follow_method(object, call) || self.follow_known(call),
            Callee::Function if !own.is_empty() => true,
            Callee::Function | Callee::Library => self.follow_known(call),
        };
        if !is_known && own.is_empty() {
            for argument in &call.arguments {
                // What is in a new container can be reached too.
                let inside = self.flows.derive(argument.node, &[Step::Index(1)]);
                self.flows.change(argument.node, call.offset);
                self.flows.change(inside, call.offset);
            }
        }
    }

    fn enter(&mut self, function: &Function<'a>, call: &Call<'a>) {
        for (place, argument) in call.arguments.iter().enumerate() {
            for (index, parameter) in function.parameters.iter().enumerate() {
                let step = match (argument.passing, parameter.passing) {
                    (_, Passing::Spread) if index <= place => Step::Wrap,
                    (Passing::Position, _) if index == place => Step::Same,
                    (Passing::Spread, _) if index >= place => Step::Same,
                    (Passing::Keyword(given), Passing::Keyword(name)) if given == name => Step::Same,
                    _ => continue,
                };
                self.flows.link(argument.node, step, parameter.node);
            }
        }
        self.flows.link(function.result, Step::Same, call.result);
    }

    /// Follows a method of a list, a dictionary or an array. Returns whether it is one.
    fn follow_method(&mut self, object: Node, call: &Call<'a>) -> bool {
        let ways = known::method_result(call.name);
        self.share(object, ways, call.result);
        // `__setitem__` ends in an underscore, and so does every method that changes a tensor.
        let changes = is_among(call.name, CHANGING_METHODS) || call.name.ends_with('_');
        if changes {
            self.flows.change(object, call.offset);
            let adds_contents = is_among(call.name, "extend update");
            for argument in &call.arguments {
                let steps: &[Step] = if adds_contents { &[Step::Index(1)] } else { &[] };
                let item = self.flows.derive(argument.node, steps);
                self.flows.store(item, object);
            }
        }
        changes || !ways.is_empty()
    }

    /// Follows a function of Python's or of a library. Returns whether it is one.
    fn follow_known(&mut self, call: &Call<'a>) -> bool {
        let is_builtin = call.callee == Callee::Function;
        if is_builtin && is_among(call.name, WILDCARDS) {
            self.wildcard.get_or_insert(call.offset);
        }
        let ways = if is_builtin { known::builtin_result(call.name) } else { known::function_result(call.name) };
        let changes_first = is_among(call.name, CHANGING_FUNCTIONS);
        for (place, argument) in call.arguments.iter().enumerate() {
            if changes_first && place == 0 || argument.passing == Passing::Keyword("out") {
                self.flows.change(argument.node, call.offset);
            }
            match argument.passing {
                Passing::Keyword(_) if call.name == "dict" => {
                    self.flows.link(argument.node, Step::WrapByKey, call.result)
                }
                _ => self.share(argument.node, ways.unwrap_or_default(), call.result),
            }
        }
        call.callee == Callee::Library || ways.is_some() || changes_first || is_among(call.name, READERS)
    }

    fn share(&mut self, from: Node, ways: &[&[Step]], result: Node) {
        for steps in ways {
            let shared = self.flows.derive(from, steps);
            self.flows.link(shared, Step::Same, result);
        }
    }
}
