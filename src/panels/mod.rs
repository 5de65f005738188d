//! What several tabs share.

pub mod action_values;
pub mod bound;
pub mod estimator;
pub mod exercises;
pub mod headline;
pub mod more;
pub mod picture;
pub mod picture_card;
pub mod shares;
pub mod sliders;
pub mod verdict;
pub mod words;

use crate::figure::{Chart, SeriesStyle, Shape};
use flippoint_core::analysis::Step;
use flippoint_workbench::Screen;
use yew::Properties;

#[derive(Properties, PartialEq)]
pub struct ScreenProps {
    pub screen: Screen,
}

/// Draws the reference's and the exact-greedy returns across a plot.
pub fn add_levels(chart: &mut Chart, step: &Step) {
    chart.add("reference", SeriesStyle::Reference, Shape::Level(step.reference().start.value));
    chart.add("exact greedy", SeriesStyle::Exact, Shape::Level(step.exact.start.value));
}
