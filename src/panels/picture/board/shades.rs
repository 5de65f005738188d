//! The scale of a heat map.

use crate::panels::picture::Heat;
use crate::panels::picture::markup::{Markup, put};
use flippoint_core::readable::{short, tidy};

const STEPS: usize = 16;
/// The values that lie off the scale, each with a shade of its own after the steps.
const OFF_SCALE: [(&str, &str); 3] = [("below", "−∞"), ("above", "∞"), ("unknown", "undefined")];
pub const SHADES: usize = STEPS + OFF_SCALE.len();

pub struct Scale {
    low: f64,
    high: f64,
}

impl Scale {
    pub fn of(values: &[f64]) -> Self {
        let (mut low, mut high) = (f64::INFINITY, f64::NEG_INFINITY);
        for &value in values.iter().filter(|value| value.is_finite()) {
            (low, high) = (low.min(value), high.max(value));
        }
        // Values that differ only by rounding get one shade.
        Self { low, high: if low < high && tidy(low) == tidy(high) { low } else { high } }
    }

    pub fn shade(&self, value: f64) -> usize {
        match value {
            f64::NEG_INFINITY => STEPS,
            f64::INFINITY => STEPS + 1,
            _ if value.is_nan() => STEPS + 2,
            _ if self.high <= self.low => 0,
            _ => (((value - self.low) / (self.high - self.low) * STEPS as f64) as usize).min(STEPS - 1),
        }
    }

    /// The legend's entries: the range, and whichever values lie off it.
    pub fn keys(&self, keys: &mut Markup, heat: &Heat) {
        put!(keys.0, r#"<li class="range">{}"#, heat.label);
        if self.low < self.high {
            put!(keys.0, r#" <b>{}</b><span class="ramp"></span><b>{}</b>"#, short(self.low), short(self.high));
        } else if self.low == self.high {
            put!(keys.0, " <b>{}</b>", short(self.low));
        }
        keys.0 += "</li>";
        for (shade, (_, name)) in (STEPS..).zip(OFF_SCALE) {
            if heat.values.iter().any(|&value| !value.is_finite() && self.shade(value) == shade) {
                let mut sample = Markup::default();
                fill(&mut sample, shade, "M0 0h100v100H0z");
                keys.key(100, &sample, name);
            }
        }
    }
}

pub fn fill(svg: &mut Markup, shade: usize, outline: &str) {
    match shade.checked_sub(STEPS) {
        Some(index) => svg.path(OFF_SCALE[index].0, outline),
        None if outline.is_empty() => {}
        None => put!(svg.0, r#"<path class="shade" style="--share:{}" d="{outline}"/>"#, shade as f64 / STEPS as f64),
    }
}

#[cfg(test)]
mod tests {
    use super::{STEPS, Scale};

    #[test]
    fn values_that_are_not_finite_leave_the_scale_alone() {
        let values = [-2.0, 0.0, 2.0, f64::NEG_INFINITY, f64::INFINITY, f64::NAN];
        let scale = Scale::of(&values);
        assert_eq!(values.map(|value| scale.shade(value)), [0, STEPS / 2, STEPS - 1, STEPS, STEPS + 1, STEPS + 2]);
    }

    #[test]
    fn rounding_error_is_not_shaded() {
        assert_eq!(Scale::of(&[0.3, 0.1 + 0.2]).shade(0.1 + 0.2), 0);
    }
}
