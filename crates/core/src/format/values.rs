//! The values that can be written in more than one way: numbers, names, picks and the reference.
//!
//! Each is read from its raw JSON text, so a number is parsed exactly and a message can quote what was written.

use super::json::{parse, parse_nested, to_serde};
use super::strict::Strict;
use crate::error::{quoted, refusal};
use crate::scenario::{Guess, Name, Number, Pick, Reference};
use crate::{Result, limits};
use serde::de::{Deserialize, Deserializer};
use serde::ser::{Serialize, Serializer};
use serde_json::value::RawValue;
use std::result::Result as SerdeResult;

/// Reads a number, or a fraction in a string, from JSON.
///
/// # Errors
/// If the JSON is anything else, or the number is past the size limit.
///
/// # Examples
/// ```
/// assert_eq!(flippoint_core::format::read_number(r#""1/4""#)?.value(), 0.25);
/// # Ok::<(), flippoint_core::Error>(())
/// ```
pub fn read_number(json: &str) -> Result<Number> {
    match json.parse::<f64>() {
        Ok(value) if value.is_finite() => Number::new(value),
        _ => read_other_number(json),
    }
}

#[cold]
fn read_other_number(json: &str) -> Result<Number> {
    if json.starts_with('"') { Number::parse(&parse::<String>(json)?) } else { Number::parse(json) }
}

/// Reads a name, which may be written as a whole number.
pub(super) fn read_name(json: &str) -> Result<Name> {
    let name: Name = if json.starts_with('"') {
        parse(json)?
    } else if json.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit()) {
        json.into()
    } else {
        return Err(refusal!(Syntax, "{} is not a name. Write it in double quotes.", quoted(json)));
    };
    limits::check_name(&name)?;
    Ok(name)
}

/// Reads a name, or names with probabilities, from JSON.
///
/// # Errors
/// If the JSON is anything else, or gives a name twice.
///
/// # Examples
/// ```
/// use flippoint_core::{format::read_pick, scenario::Pick};
///
/// assert_eq!(read_pick(r#""desk""#)?, Pick::One("desk".into()));
/// assert!(matches!(read_pick(r#"{"desk": 0.5, "bed": 0.5}"#)?, Pick::Mix(_)));
/// # Ok::<(), flippoint_core::Error>(())
/// ```
pub fn read_pick(json: &str) -> Result<Pick> {
    if json.starts_with('{') { parse_nested(json).map(Pick::Mix) } else { read_name(json).map(Pick::One) }
}

fn read_reference(json: &str) -> Result<Reference> {
    match json {
        r#""uniform""# => Ok(Reference::Uniform),
        r#""optimal""# => Ok(Reference::Optimal),
        _ if json.starts_with('{') => parse_nested(json).map(Reference::Given),
        _ => Err(refusal!(Syntax, r#"Write "uniform", "optimal" or an action for every state, not {}."#, quoted(json))),
    }
}

pub(super) fn from_text<'de, D: Deserializer<'de>, T>(
    deserializer: D,
    read: fn(&str) -> Result<T>,
) -> SerdeResult<T, D::Error> {
    read(<&RawValue>::deserialize(deserializer)?.get()).map_err(to_serde)
}

impl<'de> Deserialize<'de> for Number {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> SerdeResult<Self, D::Error> {
        from_text(deserializer, read_number)
    }
}

impl<'de> Deserialize<'de> for Pick {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> SerdeResult<Self, D::Error> {
        from_text(deserializer, read_pick)
    }
}

impl<'de> Deserialize<'de> for Reference {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> SerdeResult<Self, D::Error> {
        from_text(deserializer, read_reference)
    }
}

impl<'de> Deserialize<'de> for Guess {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> SerdeResult<Self, D::Error> {
        from_text(
            deserializer,
            |json| if json == r#""never""# { Ok(Self::Never) } else { read_number(json).map(Self::At) },
        )
    }
}

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> SerdeResult<S::Ok, S::Error> {
        match self.fraction() {
            Some(text) => serializer.serialize_str(text),
            None if self.value().fract() == 0.0 => serializer.serialize_i64(self.value() as i64),
            None => serializer.serialize_f64(self.value()),
        }
    }
}

/// A name in a list. Unlike other text, it is checked and may be written as a whole number.
struct ListedName(Name);

impl<'de> Strict<'de> for ListedName {
    fn read<D: Deserializer<'de>>(deserializer: D) -> SerdeResult<Self, D::Error> {
        from_text(deserializer, read_name).map(Self)
    }
}

/// Reads a list of names, or `null`.
pub(crate) fn names<'de, D: Deserializer<'de>>(deserializer: D) -> SerdeResult<Option<Vec<Name>>, D::Error> {
    let listed: Option<Vec<ListedName>> = Strict::read(deserializer)?;
    Ok(listed.map(|listed| listed.into_iter().map(|ListedName(name)| name).collect()))
}
