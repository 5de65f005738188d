//! Calls serde, and turns its errors into refusals that name the key at fault.

use super::strict::{Strict, Strictly};
use crate::error::{quoted, refusal};
use crate::scenario::Named;
use crate::{Error, ErrorKind, Result};
use serde::de::value::StrDeserializer;
use serde::de::{self, Deserialize, Deserializer};
use serde::ser::Serialize;
use serde_json::value::RawValue;
use serde_path_to_error::{Path, Segment};

/// The keys of an object, with values that have been skimmed but not yet parsed.
pub(super) type RawObject<'a> = Named<&'a RawValue>;

/// Serde quotes a faulty value whole, however long it is.
const LONGEST_MESSAGE: usize = 400;

pub(super) fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every key is a string")
}

/// Skims a whole file. Only here does an error give a line and a column: later they would count from a value's start.
pub(super) fn skim(text: &str) -> Result<RawObject<'_>> {
    match serde_json::from_str(text) {
        Ok(Strictly(keys)) => Ok(keys),
        Err(error) => {
            let (cause, line, column) = (from_serde(&error), error.line(), error.column());
            Err(cause.within(format_args!("This is not a valid scenario in JSON, at line {line} column {column}")))
        }
    }
}

/// Parses a value that has no keys in it, and so no path to track.
pub(super) fn parse<'a, T: Deserialize<'a>>(json: &'a str) -> Result<T> {
    serde_json::from_str(json).map_err(|error| from_serde(&error))
}

/// Parses a value. An error says under which names it lies.
pub(super) fn parse_nested<'a, T: Strict<'a>>(json: &'a str) -> Result<T> {
    read_nested(parse::<&RawValue>(json)?)
}

/// Reads a value. An error says under which names it lies.
pub(super) fn read_nested<'a, T: Strict<'a>>(source: impl Deserializer<'a, Error = serde_json::Error>) -> Result<T> {
    read_tracking(source, "At").map(|Strictly(value)| value)
}

/// Reads the keys of a file. An error says in which of them it lies, and under which names there.
pub(super) fn read_keys<'a, T: Deserialize<'a>>(keys: RawObject<'a>) -> Result<T> {
    read_tracking(deserializer_of(&keys), "In")
}

/// Lets a derived type read an object that has been skimmed.
pub(super) fn deserializer_of<'a>(
    keys: &RawObject<'a>,
) -> impl Deserializer<'a, Error = serde_json::Error> + de::IntoDeserializer<'a, serde_json::Error> {
    de::value::MapDeserializer::new(keys.iter().map(|(key, &value)| (&**key, value)))
}

fn read_tracking<'a, T: Deserialize<'a>>(
    source: impl Deserializer<'a, Error = serde_json::Error>,
    first_word: &str,
) -> Result<T> {
    serde_path_to_error::deserialize(source).map_err(|error| with_path(error.inner(), error.path(), first_word))
}

fn with_path(cause: &serde_json::Error, path: &Path, first_word: &str) -> Error {
    let mut steps = Vec::new();
    for segment in path {
        match segment {
            Segment::Map { key } if steps.is_empty() => steps.push(format!("{first_word} {}", quoted(key))),
            Segment::Map { key } => steps.push(format!("At {}", quoted(key))),
            Segment::Seq { index } => steps.push(format!("Item {}", index + 1)),
            Segment::Enum { .. } | Segment::Unknown => {}
        }
    }
    // The path ends in the unknown key, which the message names already.
    if cause.to_string().starts_with(UNKNOWN_KEY) {
        steps.pop();
    }
    steps.iter().rev().fold(from_serde(cause), Error::within)
}

/// Serde's errors hold only text, so the kind travels in brackets at its end. [`from_serde`] takes it off again.
pub(super) fn to_serde<E: de::Error>(error: Error) -> E {
    E::custom(format_args!("{error} [{:?}]", error.kind()))
}

fn from_serde(error: &serde_json::Error) -> Error {
    let text = error.to_string();
    let position = format!(" at line {} column {}", error.line(), error.column());
    let text = text.strip_suffix(&position).unwrap_or(&text);
    own_error(text).unwrap_or_else(|| reworded(text))
}

fn own_error(text: &str) -> Option<Error> {
    let (message, kind) = text.strip_suffix(']')?.rsplit_once(" [")?;
    let kind = ErrorKind::deserialize(StrDeserializer::<de::value::Error>::new(kind)).ok()?;
    Some(Error::new(message).with_kind(kind))
}

const UNKNOWN_KEY: &str = "unknown field `";

/// Puts one of serde's own messages in the words of a file.
fn reworded(text: &str) -> Error {
    let key_after = |opening: &str| text.strip_prefix(opening)?.strip_suffix('`').map(quoted);
    let word_after = |opening: &str| text.strip_prefix(opening)?.rsplit_once("`, expected ");
    if let Some((key, _)) = word_after(UNKNOWN_KEY) {
        refusal!(UnknownName, "The key {} is not known.", quoted(key))
    } else if let Some((word, choices)) = word_after("unknown variant `") {
        refusal!(UnknownName, "{} is not known. Write {}.", quoted(word), choices.replace('`', "\""))
    } else if let Some(key) = key_after("missing field `") {
        refusal!(Missing, "The key {key} is missing.")
    } else if let Some(key) = key_after("duplicate field `") {
        refusal!(Duplicate, "{key} is given twice.")
    } else {
        refusal!(Syntax, "{}.", text.chars().take(LONGEST_MESSAGE).collect::<String>())
    }
}
