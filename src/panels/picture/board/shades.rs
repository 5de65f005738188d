//! The scale of a heat map.

use super::map::Map;
use crate::figure::scene::{Colour, Paint};
use crate::figure::{Key, SAMPLE_HEIGHT, extremes};
use crate::panels::picture::Heat;
use flippoint_workbench::readable::{short, tidy};

const STEPS: usize = 16;
/// The width of one shade in the legend.
const STEP_WIDTH: f64 = 3.0;
const OFF_THE_SCALE: [f64; 3] = [f64::NEG_INFINITY, f64::INFINITY, f64::NAN];

pub struct Scale {
    low: f64,
    high: f64,
}

fn shade(step: usize) -> Paint {
    Colour::Heat.at(0.04 + 0.6 * step as f64 / STEPS as f64)
}

fn values_on(map: &Map, heat: &Heat) -> Vec<f64> {
    map.squares.iter().filter_map(|square| Some(heat.values[square.state?])).collect()
}

impl Scale {
    /// The scale for the states that `map` shows.
    pub fn on(map: &Map, heat: &Heat) -> Self {
        Self::of(&values_on(map, heat))
    }

    fn of(values: &[f64]) -> Self {
        let (low, high) = extremes(values.iter().copied().filter(|value| value.is_finite()));
        // Values that differ only by rounding get one shade.
        Self { low, high: if low < high && tidy(low) == tidy(high) { low } else { high } }
    }

    pub fn paint(&self, value: f64) -> Paint {
        match value {
            f64::NEG_INFINITY => Colour::Worse.at(0.16),
            f64::INFINITY => Colour::Exact.at(0.3),
            _ if value.is_nan() => Colour::Muted.at(0.25),
            _ if self.high <= self.low => shade(0),
            _ => shade((((value - self.low) / (self.high - self.low) * STEPS as f64) as usize).min(STEPS - 1)),
        }
    }
}

/// The legend's entries: the range, and whichever values lie off it.
pub fn keys(map: &Map, heat: &Heat) -> Vec<Key> {
    let values = values_on(map, heat);
    let scale @ Scale { low, high } = Scale::of(&values);
    let patch = |name: &str, paint| Key::new(name, SAMPLE_HEIGHT, &|scene| scene.block((0.0, 0.0), scene.size, paint));
    let mut keys = Vec::new();
    if low < high {
        let ramp = Key::new(&short(high), STEPS as f64 * STEP_WIDTH, &|scene| {
            for step in 0..STEPS {
                let left = step as f64 * STEP_WIDTH;
                scene.block((left, 1.0), (left + STEP_WIDTH, SAMPLE_HEIGHT - 1.0), shade(step));
            }
        });
        keys.push(Key { lead: format!("{} {}", heat.label, short(low)), ..ramp });
    } else if low == high {
        keys.push(patch(&format!("{} {}", heat.label, short(low)), shade(0)));
    }
    for beyond in OFF_THE_SCALE {
        if values.iter().any(|&value| scale.paint(value) == scale.paint(beyond)) {
            let label = if keys.is_empty() { format!("{} ", heat.label) } else { String::new() };
            keys.push(patch(&(label + &short(beyond)), scale.paint(beyond)));
        }
    }
    keys
}

#[cfg(test)]
mod tests {
    use super::{Colour, OFF_THE_SCALE, STEPS, Scale, shade};

    #[test]
    fn values_that_are_not_finite_leave_the_scale_alone() {
        let scale = Scale::of(&[[-2.0, 0.0, 2.0], OFF_THE_SCALE].concat());
        assert_eq!([-2.0, 0.0, 2.0].map(|value| scale.paint(value)), [0, STEPS / 2, STEPS - 1].map(shade));
        assert_eq!(OFF_THE_SCALE.map(|value| scale.paint(value).colour), [Colour::Worse, Colour::Exact, Colour::Muted]);
    }

    #[test]
    fn rounding_error_is_not_shaded() {
        assert_eq!(Scale::of(&[0.3, 0.1 + 0.2]).paint(0.1 + 0.2), shade(0));
    }
}
