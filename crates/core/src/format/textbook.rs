//! The `world` key: a name, and beside it the parameters that differ from their defaults.

use super::json::{RawObject, parse, to_serde};
use super::strict::Strict;
use super::values::read_number;
use crate::error::{quoted, refusal};
use crate::scenario::textbook::{Kind, Textbook};
use serde::ser::SerializeMap;
use serde::{Deserializer, Serialize, Serializer};

impl Serialize for Textbook {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut keys = serializer.serialize_map(None)?;
        keys.serialize_entry("name", self.kind().name())?;
        for (parameter, value) in self.parameters().filter(|(parameter, value)| **value != parameter.usual()) {
            keys.serialize_entry(parameter.key, value)?;
        }
        keys.end()
    }
}

impl<'de> Strict<'de> for Textbook {
    fn read<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read_textbook(RawObject::read(deserializer)?).map_err(to_serde)
    }
}

fn read_textbook(mut keys: RawObject) -> crate::Result<Textbook> {
    let name = keys.shift_remove("name").ok_or_else(|| refusal!(Missing, "The key “name” is missing."))?;
    let name: String = parse(name.get()).map_err(|error| error.within("At “name”"))?;
    keys.iter().try_fold(Textbook::new(Kind::named(&name)?), |world, (key, value)| {
        world.with(key, read_number(value.get()).map_err(|error| error.within(format_args!("At {}", quoted(key))))?)
    })
}
