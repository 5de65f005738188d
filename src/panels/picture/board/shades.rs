//! The scale of a heat map.

use crate::panels::picture::Heat;
use crate::panels::picture::markup::{Markup, put};
use flippoint_workbench::readable::{short, tidy};

const STEPS: usize = 16;

/// How a cell is filled. The last three are for values off the scale.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shade {
    Step(usize),
    MinusInfinity,
    Infinity,
    Undefined,
}

impl Shade {
    pub fn fill(self, svg: &mut Markup, outline: &str) {
        match self {
            Self::Step(step) => {
                put!(svg.0, r#"<path class="shade" style="--share:{}" d="{outline}"/>"#, step as f64 / STEPS as f64);
            }
            Self::MinusInfinity => svg.path("below", outline),
            Self::Infinity => svg.path("above", outline),
            Self::Undefined => svg.path("unknown", outline),
        }
    }
}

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

    pub fn shade(&self, value: f64) -> Shade {
        match value {
            f64::NEG_INFINITY => Shade::MinusInfinity,
            f64::INFINITY => Shade::Infinity,
            _ if value.is_nan() => Shade::Undefined,
            _ if self.high <= self.low => Shade::Step(0),
            _ => Shade::Step((((value - self.low) / (self.high - self.low) * STEPS as f64) as usize).min(STEPS - 1)),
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
        for (shade, name) in [(Shade::MinusInfinity, "−∞"), (Shade::Infinity, "∞"), (Shade::Undefined, "undefined")]
        {
            if heat.values.iter().any(|&value| self.shade(value) == shade) {
                let mut sample = Markup::default();
                shade.fill(&mut sample, "M0 0h100v100H0z");
                keys.key(100, &sample, name);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Shade::{Infinity, MinusInfinity, Step, Undefined};
    use super::{STEPS, Scale};

    #[test]
    fn values_that_are_not_finite_leave_the_scale_alone() {
        let values = [-2.0, 0.0, 2.0, f64::NEG_INFINITY, f64::INFINITY, f64::NAN];
        let scale = Scale::of(&values);
        let shades = [Step(0), Step(STEPS / 2), Step(STEPS - 1), MinusInfinity, Infinity, Undefined];
        assert_eq!(values.map(|value| scale.shade(value)), shades);
    }

    #[test]
    fn rounding_error_is_not_shaded() {
        assert_eq!(Scale::of(&[0.3, 0.1 + 0.2]).shade(0.1 + 0.2), Step(0));
    }
}
