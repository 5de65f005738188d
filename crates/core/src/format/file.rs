//! The top-level keys of a scenario file, version 1. A whole file and a list of changes are both some of these keys.

use super::strict::present;
use super::values::names;
use crate::scenario::textbook::Textbook;
use crate::scenario::{
    Attempt, ByAction, Cautious, Course, Estimator, Exercise, Grid, Iterate, Learn, Learning, Name, Named, Noise,
    Number, Pick, Progress, Reference, Run, Scenario, Tab, TieRule, Transitions, Why,
};
use serde::{Deserialize, Deserializer, Serialize};
use std::sync::Arc;

/// Declares `FileKeys` from one list, so that reading, writing and comparing cannot disagree about a key.
macro_rules! file_keys {
    (before_the_world { $($early:ident: $Early:ty,)+ } after_the_world { $($late:ident: $Late:ty,)+ }) => {
        /// The keys in the order written. `None` is a key that is left out, and `Some(None)` one that is `null`.
        #[derive(Default, Serialize, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub(super) struct FileKeys<'a> {
            /// Read before the other keys, since it decides what they mean.
            #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
            pub version: Option<u32>,
            $(
                #[serde(deserialize_with = "present", skip_serializing_if = "Option::is_none")]
                pub $early: Option<$Early>,
            )+
            #[serde(deserialize_with = "present", skip_serializing_if = "Option::is_none")]
            pub world: Option<Option<Textbook>>,
            #[serde(deserialize_with = "present", skip_serializing_if = "Option::is_none")]
            pub grid: Option<Option<Grid>>,
            #[serde(deserialize_with = "present_names", skip_serializing_if = "Option::is_none")]
            pub terminal: Option<Option<Vec<Name>>>,
            /// Read by `rows.rs`.
            #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
            pub transitions: Option<Option<&'a Transitions>>,
            $(
                #[serde(deserialize_with = "present", skip_serializing_if = "Option::is_none")]
                pub $late: Option<$Late>,
            )+
        }

        impl FileKeys<'_> {
            /// The keys in which `scenario` differs from `earlier`, apart from the world's.
            pub fn between(earlier: &Scenario, scenario: &Scenario) -> Self {
                // With no `..` here, a field that is not in the list does not compile.
                let Scenario { world: _, $($early,)+ $($late,)+ } = scenario;
                Self {
                    $($early: changed(&earlier.$early, $early),)+
                    $($late: changed(&earlier.$late, $late),)+
                    ..Self::default()
                }
            }

            /// `earlier` with these keys in place of its own, apart from the world's.
            pub fn over(self, earlier: Scenario) -> Scenario {
                Scenario {
                    world: earlier.world,
                    $($early: self.$early.unwrap_or(earlier.$early),)+
                    $($late: self.$late.unwrap_or(earlier.$late),)+
                }
            }
        }
    };
}

file_keys! {
    before_the_world {
        title: Arc<str>,
        notes: Arc<str>,
        gamma: Number,
        start: Option<Arc<Pick>>,
    }
    after_the_world {
        reference: Reference,
        perturbation: Arc<ByAction>,
        estimator: Option<Arc<Estimator>>,
        scale: Number,
        ties: TieRule,
        noise: Noise,
        cautious: Option<Arc<Cautious>>,
        runs: Arc<Vec<Run>>,
        positions: Arc<Named<[Number; 2]>>,
        why: Why,
        iterate: Iterate,
        learning: Learning,
        learn: Learn,
        exercise: Exercise,
        attempt: Attempt,
        tab: Tab,
        progress: Progress,
        course: Option<Arc<Course>>,
    }
}

fn changed<T: Clone + PartialEq>(earlier: &T, value: &T) -> Option<T> {
    (value != earlier).then(|| value.clone())
}

fn present_names<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Option<Vec<Name>>>, D::Error> {
    names(deserializer).map(Some)
}
