//! The controls and the bits of layout that every part of the page is made of.

mod button;
mod choice;
mod deferred;
mod field;
mod layout;
mod long_text;
#[allow(dead_code, reason = "courses will use it")]
mod markdown;
mod modal;
mod slider;
mod table;
mod touch;

pub use button::{Button, Look};
pub use choice::{Checkbox, Select, chooser};
pub use deferred::Deferred;
pub use field::{Field, NumberField, text_area};
pub use layout::{Card, Hint, Labelled, Pending, Statistic};
pub use long_text::{LongText, piece_length};
pub use markdown::{Markdown, mathml};
pub use modal::Modal;
pub use slider::{Slider, Target, Track, round_range, use_steady_range};
pub use table::{Table, TableCard};
pub use touch::{Touch, TouchIntent};
