//! Reads the `estimator` key.
//!
//! Serde's own reader for a `"kind"` inside an object copies the whole object first, which doubles the memory of a
//! large table and loses the path of an error. So the kind is taken out here, and the rest is read as that variant.

use super::json::{RawObject, deserializer_of, parse, read_nested, to_serde};
use super::strict::Strict;
use crate::error::refusal;
use crate::scenario::{ByAction, Estimator, Named, Number};
use serde::de::value::{MapAccessDeserializer, MapDeserializer};
use serde::{Deserialize, Deserializer};
use std::iter::once;
use std::sync::Arc;

/// The keys of each kind of [`Estimator`].
#[derive(Deserialize)]
#[serde(remote = "Estimator", rename_all = "snake_case", deny_unknown_fields)]
enum EstimatorKeys {
    Sweeps {
        #[serde(deserialize_with = "Strict::read")]
        sweeps: u32,
    },
    Values {
        #[serde(deserialize_with = "Strict::read")]
        error: Named<Number>,
    },
    Features {
        #[serde(deserialize_with = "Strict::read")]
        features: Named<Vec<Number>>,
    },
    Rollouts {
        #[serde(deserialize_with = "Strict::read")]
        episodes: u32,
        #[serde(deserialize_with = "Strict::read", default = "default_seed")]
        seed: u64,
    },
    Table {
        #[serde(deserialize_with = "Strict::read")]
        q: Arc<ByAction>,
    },
}

fn default_seed() -> u64 {
    1
}

/// An estimator in the form that serde reads as it goes: `{kind: {the other keys}}`.
struct UnderKind(Estimator);

impl<'de> Strict<'de> for UnderKind {
    fn read<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        EstimatorKeys::deserialize(deserializer).map(Self)
    }
}

impl<'de> Strict<'de> for Estimator {
    fn read<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read_estimator(RawObject::read(deserializer)?).map_err(to_serde)
    }
}

fn read_estimator(mut keys: RawObject) -> crate::Result<Estimator> {
    let kind = keys.shift_remove("kind").ok_or_else(|| refusal!(Missing, "The key “kind” is missing."))?;
    let kind: String = parse(kind.get()).map_err(|error| error.within("At “kind”"))?;
    let under_kind = MapDeserializer::new(once((kind, deserializer_of(&keys))));
    read_nested(MapAccessDeserializer::new(under_kind)).map(|UnderKind(estimator)| estimator)
}
