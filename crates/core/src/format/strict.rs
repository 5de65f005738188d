//! Reads values by the rules of a scenario file, where those are not serde's.
//!
//! A name may not come twice in an object, a list is refused as soon as it passes the limit, a struct may not be
//! written as a list, and a count may be written like any other number, such as `1e4`.

use super::json::to_serde;
use crate::error::{quoted, refusal};
use crate::limits::{self, Limit};
use crate::scenario::{
    Attempt, Cautious, Challenge, Changes, Exercise, Iterate, Learn, Learning, Name, Named, Noise, Number, Pick,
    Progress, Question, Reference, Run, Tab, TieRule, Why,
};
use indexmap::map::Entry;
use serde::de::value::MapAccessDeserializer;
use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;
use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

/// A type that can be read by these rules. A field asks for them with `deserialize_with = "Strict::read"`.
pub(crate) trait Strict<'de>: Sized {
    /// How many of these a list may hold.
    const LIMIT: Limit = limits::ROWS;

    fn read<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error>;
}

/// Reads its value strictly, wherever serde wants a `Deserialize`.
pub(super) struct Strictly<T>(pub T);

impl<'de, T: Strict<'de>> Deserialize<'de> for Strictly<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        T::read(deserializer).map(Self)
    }
}

macro_rules! read_with {
    ($read:path: $($type:ty),+) => {$(
        impl<'de> Strict<'de> for $type {
            fn read<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                $read(deserializer)
            }
        }
    )+};
}

read_with!(Deserialize::deserialize: &'de RawValue, Arc<str>, String, Number, [Number; 2], Pick, Reference, TieRule, Tab, Changes);
read_with!(object: Noise, Cautious, Why, Iterate, Learning, Learn, Exercise, Challenge, Question, Attempt, Progress);
read_with!(Deserialize::deserialize: crate::scenario::NewPolicy);
read_with!(whole_number: u64);
read_with!(count: u32);

impl<'de> Strict<'de> for Run {
    const LIMIT: Limit = limits::TABLES;

    fn read<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        object(deserializer)
    }
}

fn whole_number<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
    let number = Number::deserialize(deserializer)?;
    number.whole().ok_or_else(|| to_serde(refusal!(OutOfRange, "{number} is not a whole number from 0 up.")))
}

/// A count too large to hold is still past its limit, which the problem's check names.
fn count<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    whole_number(deserializer).map(|count| count.try_into().unwrap_or(u32::MAX))
}

/// Reads a derived struct, but only from an object.
pub(super) fn object<'de, D: Deserializer<'de>, T: Deserialize<'de>>(deserializer: D) -> Result<T, D::Error> {
    deserializer.deserialize_map(ObjectVisitor(PhantomData))
}

/// Reads the value of a key that may be left out. Serde's own `Option` would take `null` for that too.
pub(crate) fn present<'de, D: Deserializer<'de>, T: Strict<'de>>(deserializer: D) -> Result<Option<T>, D::Error> {
    T::read(deserializer).map(Some)
}

impl<'de, T: Strict<'de>> Strict<'de> for Arc<T> {
    fn read<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        T::read(deserializer).map(Arc::new)
    }
}

impl<'de, T: Strict<'de>> Strict<'de> for Option<T> {
    fn read<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Option::deserialize(deserializer)?.map(|Strictly(value)| value))
    }
}

impl<'de, T: Strict<'de>> Strict<'de> for Vec<T> {
    fn read<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(ListVisitor(PhantomData))
    }
}

impl<'de, T: Strict<'de>> Strict<'de> for Named<T> {
    fn read<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(NamedVisitor(PhantomData))
    }
}

struct ObjectVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for ObjectVisitor<T> {
    type Value = T;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object, in braces")
    }

    fn visit_map<M: MapAccess<'de>>(self, map: M) -> Result<T, M::Error> {
        T::deserialize(MapAccessDeserializer::new(map))
    }
}

struct ListVisitor<T>(PhantomData<T>);

impl<'de, T: Strict<'de>> Visitor<'de> for ListVisitor<T> {
    type Value = Vec<T>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a list, in square brackets")
    }

    fn visit_seq<S: SeqAccess<'de>>(self, mut items: S) -> Result<Vec<T>, S::Error> {
        let mut list = Vec::new();
        while let Some(Strictly(item)) = items.next_element()? {
            T::LIMIT.check(list.len() + 1).map_err(to_serde)?;
            list.push(item);
        }
        Ok(list)
    }
}

struct NamedVisitor<T>(PhantomData<T>);

impl<'de, T: Strict<'de>> Visitor<'de> for NamedVisitor<T> {
    type Value = Named<T>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object, in braces")
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<Named<T>, M::Error> {
        let mut named = Named::new();
        while let Some(name) = map.next_key::<Name>()? {
            limits::ROWS.check(named.len() + 1).map_err(to_serde)?;
            limits::check_name(&name).map_err(to_serde)?;
            match named.entry(name) {
                Entry::Vacant(entry) => entry.insert(map.next_value::<Strictly<T>>()?.0),
                Entry::Occupied(entry) => {
                    return Err(to_serde(refusal!(Duplicate, "{} is given twice.", quoted(entry.key()))));
                }
            };
        }
        Ok(named)
    }
}
