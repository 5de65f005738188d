//! How numbers, names and named values look in JSON.

use crate::error::{quoted, refusal};
use crate::limits;
use crate::scenario::{Name, Named, Number, Pick};
use serde::de::{self, Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde::ser::{Serialize, Serializer};
use serde_json::value::RawValue;
use std::collections::HashSet;
use std::fmt;
use std::marker::PhantomData;

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.fraction() {
            Some(text) => serializer.serialize_str(text),
            None if self.value().fract() == 0.0 => serializer.serialize_i64(self.value() as i64),
            None => serializer.serialize_f64(self.value()),
        }
    }
}

impl<T: Serialize> Serialize for Named<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

impl Serialize for Pick {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::One(name) => serializer.serialize_str(name),
            Self::Mix(shares) => shares.serialize(serializer),
        }
    }
}

/// Reads the next value from its JSON text.
fn from_raw<'de, D: Deserializer<'de>, T>(deserializer: D, read: fn(&str) -> crate::Result<T>) -> Result<T, D::Error> {
    read(<&RawValue>::deserialize(deserializer)?.get()).map_err(de::Error::custom)
}

impl<'de> Deserialize<'de> for Number {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        from_raw(deserializer, read_number)
    }
}

impl<'de> Deserialize<'de> for Pick {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        from_raw(deserializer, read_pick)
    }
}

pub(super) fn parse<'a, T: Deserialize<'a>>(json: &'a str) -> crate::Result<T> {
    serde_json::from_str(json).map_err(without_position)
}

/// Positions count from the start of the value, not of the file, so they would mislead.
fn without_position(error: serde_json::Error) -> crate::Error {
    let text = error.to_string();
    let message: String =
        text.rsplit_once(" at line ").map_or(&*text, |(message, _)| message).chars().take(400).collect();
    refusal!("{}.", message.trim_end_matches('.'))
}

/// Reads a number, or a fraction in a string, from JSON.
///
/// # Errors
/// If the JSON is anything else.
pub fn read_number(json: &str) -> crate::Result<Number> {
    if json.starts_with('"') { Number::parse(&parse::<String>(json)?) } else { Number::parse(json) }
}

/// Reads a name, which may be written as a whole number.
pub(super) fn read_name(json: &str) -> crate::Result<Name> {
    let name: Name = match json.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit()) {
        true => json.into(),
        false if json.starts_with('"') => parse(json)?,
        false => return Err(refusal!("{} is not a name. Write it in double quotes.", quoted(json))),
    };
    limits::check_name(&name).map(|()| name)
}

/// Reads a name, or names with probabilities, from JSON.
///
/// # Errors
/// If the JSON is anything else.
pub fn read_pick(json: &str) -> crate::Result<Pick> {
    if json.starts_with('{') { parse(json).map(Pick::Mix) } else { read_name(json).map(Pick::One) }
}

struct NamedReader<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for NamedReader<T> {
    type Value = Named<T>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object, in braces")
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<Named<T>, M::Error> {
        let mut entries = Vec::new();
        while let Some(name) = map.next_key::<Name>()? {
            limits::ROWS.check(entries.len() + 1).and(limits::check_name(&name)).map_err(de::Error::custom)?;
            let value = map.next_value().map_err(|error| at_name(&name, &error))?;
            entries.push((name, value));
        }
        match repeated(&mut entries.iter().map(|(name, _)| &**name)) {
            Some(name) => Err(de::Error::custom(format_args!("{} is given twice.", quoted(name)))),
            None => Ok(Named(entries)),
        }
    }
}

fn at_name<E: de::Error>(name: &str, error: &E) -> E {
    E::custom(format_args!("At {}: {error}", quoted(name)))
}

fn repeated<'a>(names: &mut dyn Iterator<Item = &'a str>) -> Option<&'a str> {
    let mut seen = HashSet::new();
    Iterator::find(&mut &mut *names, |&name| !seen.insert(name))
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Named<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(NamedReader(PhantomData))
    }
}

/// A list that is refused as soon as it passes the limit on rows.
pub(super) struct List<T>(pub Vec<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for List<T> {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a list, in square brackets")
    }

    fn visit_seq<S: SeqAccess<'de>>(mut self, mut items: S) -> Result<Self, S::Error> {
        while let Some(item) = items.next_element()? {
            limits::ROWS.check(self.0.len() + 1).map_err(de::Error::custom)?;
            self.0.push(item);
        }
        Ok(self)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for List<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self(Vec::new()))
    }
}
