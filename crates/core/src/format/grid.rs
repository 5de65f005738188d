//! The `grid` key, which has a map of letters where a [`Grid`] has cells.

use super::json::to_serde;
use super::strict::{Strict, object, present};
use crate::scenario::{Grid, Move, Number};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct GridKeys {
    #[serde(deserialize_with = "Strict::read")]
    map: Vec<String>,
    #[serde(default, deserialize_with = "present")]
    slip: Option<Number>,
    #[serde(default, deserialize_with = "present")]
    step: Option<Number>,
    #[serde(default, deserialize_with = "present")]
    goal: Option<Number>,
    #[serde(default, deserialize_with = "present")]
    pit: Option<Number>,
    #[serde(default, deserialize_with = "present")]
    cliff: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    actions: Option<[Move; 4]>,
}

impl Serialize for Grid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let keys = GridKeys {
            map: self.map(),
            slip: Some(self.slip.clone()),
            step: Some(self.step.clone()),
            goal: Some(self.goal.clone()),
            pit: Some(self.pit.clone()),
            cliff: Some(self.cliff.clone()),
            actions: (self.actions != Move::CLOCKWISE).then_some(self.actions),
        };
        keys.serialize(serializer)
    }
}

impl<'de> Strict<'de> for Grid {
    fn read<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let keys: GridKeys = object(deserializer)?;
        let plain = Grid::from_map(&keys.map).map_err(|error| to_serde(error.within("At “map”")))?;
        Ok(Grid {
            slip: keys.slip.unwrap_or(plain.slip),
            step: keys.step.unwrap_or(plain.step),
            goal: keys.goal.unwrap_or(plain.goal),
            pit: keys.pit.unwrap_or(plain.pit),
            cliff: keys.cliff.unwrap_or(plain.cliff),
            actions: keys.actions.unwrap_or(plain.actions),
            ..plain
        })
    }
}
