//! The variables of a Python script, found without running it. A JSON document is a script of one bare value.

mod changes;

use super::delimited::FIRST_LINES;
use super::literal::Literal;
use super::names::is_among;
use super::scan::{Fault, Piece, identifier, piece};
use super::text::{line_at, on_line};
use changes::{Changes, Statement};
use flippoint_core::{Error, Result};
use flippoint_core::{quoted, refusal};
use std::cell::{Cell, OnceCell};
use std::collections::HashMap;

const MOST_STATEMENTS: usize = 100_000;
/// Names may stand for this many bytes in all, besides [`MOST_READINGS`] times the script's own length.
const MOST_EXPANDED: usize = 128 << 20;
const MOST_READINGS: usize = 12;
const BLOCKS: &str = "if elif else for while with try except finally";

pub(super) struct Script<'a> {
    pub text: &'a str,
    variables: HashMap<&'a str, Variable<'a>>,
    changes: Changes<'a>,
    /// The values that stand alone, such as a printed dictionary.
    bare: Vec<&'a str>,
    /// The bytes that names have stood for so far. Names within names could otherwise stand for terabytes.
    expanded: Cell<usize>,
}

#[derive(Default)]
struct Variable<'a> {
    /// What is assigned at the top level.
    value: Option<&'a str>,
    /// Where the last statement that assigns that value begins.
    assigned_at: usize,
    /// A statement that gives it another value, or changes it in place by its own name.
    change: Option<&'a str>,
    /// Where a statement begins that may change it in any other way, once that has been looked for.
    traced_change: OnceCell<Option<usize>>,
    /// A statement that assigns a local variable of this name.
    local: Option<&'a str>,
}

/// Where a statement stands.
#[derive(Clone, Copy, PartialEq)]
enum Scope<'a> {
    /// It runs exactly once.
    Top,
    /// It is in a loop or under a condition.
    Block,
    /// It is in the function or class that begins with this statement.
    Function(&'a str),
}

/// Whether text is Python or JSON, and not a table of cells.
pub(super) fn is_code(text: &str) -> bool {
    let opens = |code: &str| {
        let (name, rest) = identifier(code.trim_start());
        rest.starts_with(if name.is_empty() { &['{', '[', '('][..] } else { &['('] })
    };
    let is_assignment = |(at, _)| {
        let before: &str = text[..at].trim_end_matches(' ');
        before.ends_with(|last: char| last.is_ascii_alphanumeric() || "_]".contains(last)) && opens(&text[at + 1..])
    };
    let is_skipped =
        |line: &&str| line.is_empty() || ["#", "//", ">>>", "```"].iter().any(|mark| line.starts_with(mark));
    let first = text.lines().map(str::trim).take(FIRST_LINES).find(|line| !is_skipped(line)).unwrap_or("");
    let (name, _) = identifier(first);
    let is_printed = opens(first) && !first.starts_with('(') && (name.is_empty() || super::literal::is_wrapper(name));
    is_printed || text.match_indices('=').any(is_assignment)
}

impl<'a> Script<'a> {
    pub fn read(text: &'a str) -> Result<Self> {
        let mut script = Self {
            text,
            variables: HashMap::new(),

            changes: Changes::default(),
            bare: Vec::new(),
            expanded: Cell::new(0),
        };
        let mut statements = Vec::new();
        // The indentation of each open block's header, and the scope within it.
        let mut blocks: Vec<(usize, Scope)> = Vec::new();
        let mut rest = text;
        let mut starts_line = true;
        let mut indent = 0;
        while !rest.is_empty() {
            let line = script.piece(rest, b"\n\r;")?;
            if let Some(stray @ (b')' | b']' | b'}')) = line.stop {
                return Err(
                    script.refuse(line.rest, &refusal!(Syntax, "The “{}” here closes nothing.", char::from(stray)))
                );
            }
            if starts_line {
                indent = script.offset(line.text) - script.offset(rest);
            }
            if !line.text.is_empty() {
                while blocks.pop_if(|(header, _)| *header >= indent && starts_line).is_some() {}
                let scope = blocks.last().map_or(Scope::Top, |&(_, scope)| scope);
                statements.push(Statement { code: line.text, offset: script.offset(line.text), depth: blocks.len() });
                blocks.extend(script.statement(line.text, scope)?.map(|inner| (indent, inner)));
                if statements.len().max(script.variables.len()) > MOST_STATEMENTS {
                    return Err(refusal!(
                        Limit,
                        "The limit is 100,000 statements or variables in a script, and this has more."
                    ));
                }
            }
            (rest, starts_line) = (line.rest, line.stop != Some(b';'));
        }
        // JSON has no variables, and may be very long.
        if !script.variables.is_empty() {
            script.changes = Changes::trace(&statements);
        }
        Ok(script)
    }

    /// Records what a statement assigns. If it opens a block, returns the scope within.
    fn statement(&mut self, code: &'a str, scope: Scope<'a>) -> Result<Option<Scope<'a>>> {
        let (word, after) = identifier(code);
        let is_function = is_among(word, "def class async");
        if !is_function && !is_among(word, BLOCKS) {
            return self.simple_statement(code, scope).map(|()| None);
        }
        let header = self.piece(after, b":")?;
        let inner = match scope {
            Scope::Function(_) => scope,
            _ if is_function => Scope::Function(code),
            _ if word == "if" && header.text.starts_with("__name__") => scope,
            _ => Scope::Block,
        };
        if word == "for" || is_function {
            // Loop variables and parameters are assigned, but not to anything written.
            let names = header.text.split(" in ").next().unwrap_or("");
            for name in names.split([',', '(']).skip(usize::from(is_function)) {
                self.assign(identifier(name.trim_start()).0, None, code, inner);
            }
        }
        self.simple_statement(header.rest.trim_start(), inner).map(|()| Some(inner))
    }

    fn simple_statement(&mut self, code: &'a str, scope: Scope<'a>) -> Result<()> {
        let (word, after) = identifier(code);
        if word == "del" || word == "global" {
            for name in after.split(',') {
                self.change(identifier(name.trim_start()).0, code, scope);
            }
            return Ok(());
        }
        let is_bare = code.starts_with(['{', '[']) || after.starts_with('(') && super::literal::is_wrapper(word);
        // A whole document need not be scanned again for an equals sign.
        let target = self.piece(if is_bare && word.is_empty() { &code[..0] } else { code }, b"=")?;
        let base = word.split('.').next().unwrap_or(word);
        if target.stop.is_none() || target.rest.starts_with('=') || target.text.ends_with(['<', '>', '!']) {
            if is_bare && scope == Scope::Top && self.bare.len() < 2 {
                self.bare.push(code);
            }
            return Ok(());
        }
        let value = target.rest.trim_start_matches(|letter: char| letter.is_whitespace() || letter == '\\');
        let names = self.piece(target.text, b":")?.text;
        if names == base {
            self.assign(base, Some(value), code, scope);
        } else if self.piece(names, b",")?.stop.is_some() {
            self.unpack(names, value, code, scope)?;
        } else {
            self.change(base, code, scope);
        }
        Ok(())
    }

    /// `UP, DOWN = 0, 1`.
    fn unpack(&mut self, mut names: &'a str, mut values: &'a str, code: &'a str, scope: Scope<'a>) -> Result<()> {
        let is_written_out = self.piece(values, b",")?.stop.is_some();
        while !names.is_empty() {
            let (name, value) = (self.piece(names, b",")?, self.piece(values, b",")?);
            match identifier(name.text) {
                (name, "") => self.assign(name, is_written_out.then_some(value.text), code, scope),
                (name, _) => self.change(name, code, scope),
            }
            (names, values) = (name.rest, value.rest);
        }
        Ok(())
    }

    fn assign(&mut self, name: &'a str, value: Option<&'a str>, code: &'a str, scope: Scope<'a>) {
        let offset = self.offset(code);
        let variable = self.variables.entry(name).or_default();
        match scope {
            Scope::Function(_) => variable.local = Some(code),
            Scope::Top if value.is_some() && (variable.value.is_none() || variable.value == value) => {
                (variable.value, variable.assigned_at) = (value, offset);
            }
            _ => variable.change = variable.change.or(Some(code)),
        }
    }

    fn change(&mut self, name: &'a str, code: &'a str, scope: Scope<'a>) {
        let variable = self.variables.entry(name).or_default();
        let is_local = |header: &str| variable.local.is_some_and(|local| local.as_ptr() >= header.as_ptr());
        if !matches!(scope, Scope::Function(header) if is_local(header)) {
            variable.change.get_or_insert(code);
        }
    }

    /// The value of a variable, if the script has one of this name.
    pub fn variable(&self, name: &str) -> Result<Option<Literal<'_>>> {
        let Some(variable) = self.variables.get(name) else { return Ok(None) };
        // A constant that is set only inside a function is still meant to be the model's.
        let is_constant = name.len() > 1 && !name.contains(|letter: char| letter.is_ascii_lowercase());
        if let Some(code) = variable.change.or(variable.local.filter(|_| is_constant && variable.value.is_none())) {
            return Err(refusal!(
                Syntax,
                "{} is computed or changed on line {}, and Python is read here, never run. Assign it once, written \
                 out in full: print it and paste that.",
                quoted(name),
                line_at(self.text, self.offset(code))
            ));
        }
        let Some(value) = variable.value else { return Ok(None) };
        if let Some(offset) = *variable.traced_change.get_or_init(|| self.trace_change(name, variable.assigned_at)) {
            return Err(refusal!(
                Syntax,
                "{} may be changed on line {}, and Python is read here, never run. Print it as it ends up and paste \
                 that, or paste only the lines that write it out.",
                quoted(name),
                line_at(self.text, offset)
            ));
        }
        self.expanded.set(self.expanded.get().saturating_add(value.len()));
        if self.expanded.get() > MOST_EXPANDED + MOST_READINGS * self.text.len() {
            return Err(refusal!(
                Limit,
                "The names in this script stand for more text than the limit allows. Write the values out."
            ));
        }
        Ok(Some(self.literal(value)))
    }

    fn trace_change(&self, name: &str, assigned_at: usize) -> Option<usize> {
        self.changes.find(name, assigned_at, &|name| self.variables.get(name)?.value)
    }

    /// The only value that stands alone.
    pub fn bare_value(&self) -> Result<Option<Literal<'_>>> {
        match self.bare[..] {
            [_, second] => {
                Err(self.refuse(second, &refusal!(Ambiguous, "A second value begins here. Keep one in a file.")))
            }
            _ => Ok(self.bare.first().map(|code| self.literal(code))),
        }
    }

    /// The variables that are assigned a dictionary.
    pub fn dictionaries(&self) -> impl Iterator<Item = (&'a str, Literal<'_>)> {
        let values = self.variables.iter().filter_map(|(name, variable)| Some((*name, variable.value?)));
        values.filter(|(_, value)| value.starts_with('{')).map(|(name, value)| (name, self.literal(value)))
    }

    /// `code` must be a part of the script's text, as for every method here.
    pub fn literal(&self, code: &'a str) -> Literal<'_> {
        Literal { script: self, text: code, depth: 0 }
    }

    pub fn offset(&self, code: &str) -> usize {
        code.as_ptr().addr() - self.text.as_ptr().addr()
    }

    pub fn refuse(&self, code: &str, error: &Error) -> Error {
        on_line(self.text, self.offset(code), error)
    }

    pub fn piece<'c>(&self, code: &'c str, stops: &[u8]) -> Result<Piece<'c>> {
        piece(code, stops).map_err(|Fault(error, code)| self.refuse(code, &error))
    }
}
