//! A value written in Python or JSON.
//!
//! It stays a slice of the text until it is asked for as a list, a name or a number. So a large file takes no memory
//! beyond the model, and what a script computes is an error only if the model needs it.

use super::arithmetic;
use super::names::{is_among, without_decimals};
use super::scan::{DEEPEST, identifier, string_end, too_deep};
use super::script::Script;
use flippoint_core::scenario::Number;
use flippoint_core::{Error, Result, limits};
use flippoint_core::{quoted, refusal};
use std::borrow::Cow;

/// Calls that leave a value as it is, for the purposes of a model.
const WRAPPERS: &str = "array asarray tensor float float16 float32 float64 int8 int16 int32 int64 uint8 uint16 uint32 \
    uint64 intp bool bool_ str_ list tuple set frozenset dict OrderedDict defaultdict";

#[derive(Clone, Copy)]
pub(super) struct Literal<'a> {
    pub script: &'a Script<'a>,
    pub text: &'a str,
    /// How many brackets and names were passed through to reach it.
    pub depth: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shape {
    /// A dictionary or a set.
    Braces,
    /// A list or a tuple.
    List,
    Scalar,
}

/// What is inside a pair of brackets.
pub(super) struct Items<'a> {
    whole: Literal<'a>,
    rest: Option<&'a str>,
}

/// The key of a dictionary's entry, or the index of a list's item.
#[derive(Clone, Copy)]
pub(super) enum Key<'a> {
    Written(Literal<'a>),
    Index(usize),
}

pub(super) fn is_wrapper(function: &str) -> bool {
    is_among(last_part(function), WRAPPERS)
}

/// `inf` for `np.inf`.
pub(super) fn last_part(name: &str) -> &str {
    name.rsplit('.').next().unwrap_or(name)
}

impl<'a> Literal<'a> {
    pub fn refuse(self, error: &Error) -> Error {
        self.script.refuse(self.text, error)
    }

    pub fn offset(self) -> usize {
        self.script.offset(self.text)
    }

    /// The error for a value that is not what the model needs here.
    pub fn expected(self, what: &str) -> Error {
        let found = quoted(self.text.lines().next().unwrap_or(""));
        self.refuse(&refusal!(
            Syntax,
            "Expected {what}, but found {found}. If it is computed, write it out: Python is read here, never run."
        ))
    }

    /// A value one level further in.
    pub fn inner(self, text: &'a str) -> Result<Self> {
        if self.depth < DEEPEST {
            Ok(Self { text, depth: self.depth + 1, ..self })
        } else {
            Err(self.refuse(&too_deep()))
        }
    }

    /// The value itself, from behind any variable's name, plain parentheses or a call such as `np.int64(3)`.
    pub fn plain(self) -> Result<Self> {
        let (name, rest) = identifier(self.text);
        if rest.is_empty() {
            return self.script.variable(name)?.map_or(Ok(self), |value| self.inner(value.text)?.plain());
        }
        if !rest.starts_with('(') || !(name.is_empty() || is_wrapper(name)) {
            return Ok(self);
        }
        let mut argument = self.script.piece(&rest[1..], b",")?;
        if name.is_empty() && (argument.stop == Some(b',') || argument.text.is_empty()) {
            return Ok(self);
        }
        if last_part(name) == "defaultdict" && argument.stop == Some(b',') {
            argument = self.script.piece(argument.rest, b",")?;
        }
        let after =
            if argument.stop == Some(b',') { self.script.piece(argument.rest, b"")?.rest } else { argument.rest };
        if after.is_empty() && !argument.text.is_empty() { self.inner(argument.text)?.plain() } else { Ok(self) }
    }

    pub fn shape(self) -> Result<Shape> {
        let text = self.plain()?.text;
        Ok(match text.as_bytes().first() {
            Some(b'{') => Shape::Braces,
            Some(b'[') => Shape::List,
            Some(b'(') if text == "()" || self.script.piece(&text[1..], b",")?.stop == Some(b',') => Shape::List,
            _ => Shape::Scalar,
        })
    }

    /// The items of a list, a tuple or a set.
    pub fn items(self) -> Result<Items<'a>> {
        let whole = self.plain()?;
        match whole.text.strip_prefix(['[', '(', '{']) {
            Some(rest) => Ok(Items { whole, rest: Some(rest) }),
            None => Err(whole.expected("a list or a dictionary")),
        }
    }

    /// The items of a list, of which there may be no more than `limit` allows.
    pub fn list(self, limit: limits::Limit) -> Result<Vec<Self>> {
        let (mut items, mut list) = (self.items()?, Vec::new());
        while let Some(item) = items.item()? {
            limit.check(list.len() + 1)?;
            list.push(item);
        }
        Ok(list)
    }

    /// Visits the entries of a dictionary, or the items of a list with their indices.
    pub fn for_each(self, visit: &mut dyn FnMut(Key<'a>, Self) -> Result<()>) -> Result<()> {
        let (mut items, mut index) = (self.items()?, 0);
        while let Some((key, value)) = items.entry(index)? {
            visit(key, value)?;
            index += 1;
        }
        Ok(())
    }

    /// The first entry of a dictionary or a list.
    pub fn first(self) -> Result<Option<(Key<'a>, Self)>> {
        if self.shape()? == Shape::Scalar { Ok(None) } else { self.items()?.entry(0) }
    }

    pub fn is_none(self) -> bool {
        self.plain().is_ok_and(|value| matches!(value.text, "None" | "null"))
    }

    /// The contents, if the value is one string.
    pub fn string(self) -> Option<Cow<'a, str>> {
        let quote = self.text.chars().next().filter(|quote| matches!(quote, '"' | '\''))?;
        let inner =
            self.text[1..].strip_suffix(quote).filter(|_| string_end(self.text.as_bytes(), 0) == self.text.len())?;
        if !inner.contains('\\') {
            return Some(inner.trim_matches(quote).into());
        }
        let json = if quote == '"' { inner.into() } else { inner.replace('"', "\\\"") }.replace("\\'", "'");
        serde_json::from_str::<String>(&format!("\"{json}\"")).ok().map(Cow::from)
    }

    /// A string, a number or a tuple of them, as the name of a state or an action.
    pub fn name(self) -> Result<Cow<'a, str>> {
        let value = self.plain()?;
        let name = if let Some(string) = value.string() {
            string
        } else if value.text.parse::<f64>().is_ok_and(f64::is_finite) || matches!(value.text, "True" | "False") {
            without_decimals(value.text).map_or(value.text.into(), Cow::from)
        } else if value.shape()? == Shape::List {
            let (mut items, mut name) = (value.items()?, String::new());
            while let Some(item) = items.item()?.filter(|_| limits::check_name(&name).is_ok() || name.is_empty()) {
                name.extend([if name.is_empty() { "" } else { ", " }, &item.name()?]);
            }
            format!("({name})").into()
        } else {
            return Err(value.expected("a name in quotes, or a number"));
        };
        limits::check_name(&name).map(|()| name).map_err(|error| value.refuse(&error))
    }

    /// A number, which may be infinite or NaN.
    pub fn float(self) -> Result<f64> {
        self.text.parse().or_else(|_| arithmetic::evaluate(self))
    }

    /// A finite number. A fraction is kept as it was written.
    pub fn number(self) -> Result<Number> {
        let value = self.plain()?;
        Number::parse(value.string().as_deref().unwrap_or(value.text))
            .or_else(|_| Number::new(value.float()?).map_err(|error| value.refuse(&error)))
    }
}

impl<'a> Items<'a> {
    pub fn item(&mut self) -> Result<Option<Literal<'a>>> {
        let Some(rest) = self.rest else { return Ok(None) };
        let piece = self.whole.script.piece(rest, b",")?;
        self.rest = (piece.stop == Some(b',')).then_some(piece.rest);
        if self.rest.is_none() && !piece.rest.is_empty() {
            return Err(self
                .whole
                .expected("one list or dictionary, with commas (for an array, print array.tolist())"));
        }
        if self.rest.is_none() && piece.text.is_empty() { Ok(None) } else { self.whole.inner(piece.text).map(Some) }
    }

    pub fn entry(&mut self, index: usize) -> Result<Option<(Key<'a>, Literal<'a>)>> {
        let Some(item) = self.item()? else { return Ok(None) };
        if !self.whole.text.starts_with('{') {
            return Ok(Some((Key::Index(index), item)));
        }
        let key = item.script.piece(item.text, b":")?;
        let mut value = key.rest.trim_start();
        if value.starts_with(['#', '\\']) {
            value = item.script.piece(value, b"")?.text;
        }
        match key.stop {
            Some(_) => Ok(Some((Key::Written(Literal { text: key.text, ..item }), Literal { text: value, ..item }))),
            None => Err(item.expected("a key, a colon and a value")),
        }
    }
}

impl<'a> Key<'a> {
    pub fn name(self) -> Result<Cow<'a, str>> {
        match self {
            Self::Written(key) => key.name(),
            Self::Index(index) => Ok(index.to_string().into()),
        }
    }

    /// The state and the action, if the key is a tuple of two.
    pub fn pair(self) -> Result<Option<[Literal<'a>; 2]>> {
        match self {
            Self::Written(key) if key.shape()? == Shape::List => Ok(key.list(limits::ACTIONS)?.try_into().ok()),
            _ => Ok(None),
        }
    }
}
