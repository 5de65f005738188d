//! How numbers, names and named values look in JSON.

use crate::error::quoted;
use crate::limits;
use crate::scenario::{Name, Named, Number, Pick};
use serde::de::{self, Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde::ser::{Serialize, Serializer};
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

/// Implements `Deserialize` with a visitor that has the given methods.
macro_rules! deserialize_with {
    ($type:ty, $expecting:literal, $($methods:tt)*) => {
        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                struct Reader;
                impl<'de> Visitor<'de> for Reader {
                    type Value = $type;
                    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                        formatter.write_str($expecting)
                    }
                    $($methods)*
                }
                deserializer.deserialize_any(Reader)
            }
        }
    };
}

deserialize_with! { Number, "a number, or a fraction such as \"1/3\"",
    fn visit_f64<E: de::Error>(self, value: f64) -> Result<Number, E> {
        Number::new(value).map_err(E::custom)
    }
    fn visit_i64<E: de::Error>(self, value: i64) -> Result<Number, E> {
        self.visit_f64(value as f64)
    }
    fn visit_u64<E: de::Error>(self, value: u64) -> Result<Number, E> {
        self.visit_f64(value as f64)
    }
    fn visit_str<E: de::Error>(self, text: &str) -> Result<Number, E> {
        Number::parse(text).map_err(E::custom)
    }
}

/// A name, which may be written as a whole number.
pub(super) struct Label(pub Name);

deserialize_with! { Label, "a name",
    fn visit_str<E: de::Error>(self, text: &str) -> Result<Label, E> {
        limits::check_name(text).map(|()| Label(text.into())).map_err(E::custom)
    }
    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Label, E> {
        self.visit_str(&number.to_string())
    }
    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Label, E> {
        self.visit_str(&number.to_string())
    }
}

deserialize_with! { Pick, "a name, or {name: probability}",
    fn visit_str<E: de::Error>(self, text: &str) -> Result<Pick, E> {
        Ok(Pick::One(text.into()))
    }
    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Pick, E> {
        self.visit_str(&number.to_string())
    }
    fn visit_map<M: MapAccess<'de>>(self, map: M) -> Result<Pick, M::Error> {
        NamedReader(PhantomData).visit_map(map).map(Pick::Mix)
    }
}

struct NamedReader<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for NamedReader<T> {
    type Value = Named<T>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object, in braces")
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<Named<T>, M::Error> {
        let mut entries = Vec::new();
        while let Some(Label(name)) = map.next_key()? {
            limits::ROWS.check(entries.len() + 1).map_err(de::Error::custom)?;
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
