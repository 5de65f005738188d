//! Every axis is built here, so none is infinite, NaN or of no width.

use flippoint_workbench::readable::{count, digits_to_tell_apart, percent, round_up, tidy, with_digits};

/// The height of the lane for an infinite or undefined value, in pixels.
const LANE: f64 = 26.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Scale {
    #[default]
    Linear,
    /// Linear, with ticks at whole numbers only.
    Whole,
    /// Linear from 0, labelled in per cent.
    Percent,
    /// For counts from 1 up.
    Log,
}

/// Maps values to pixels.
#[derive(Clone, Debug, PartialEq)]
pub struct Axis {
    scale: Scale,
    low: f64,
    high: f64,
    /// The pixels of `low` and `high`.
    pixels: (f64, f64),
    /// The values that are not finite, each with its pixel.
    lanes: Vec<(f64, f64)>,
}

/// A round distance that cuts `span` into at most `parts`.
pub fn tick_step(span: f64, parts: f64) -> f64 {
    round_up((span / parts).max(f64::MIN_POSITIVE))
}

/// The least and the greatest of `values`.
pub fn extremes(values: impl Iterator<Item = f64>) -> (f64, f64) {
    values.fold((f64::INFINITY, f64::NEG_INFINITY), |(least, most), value| (least.min(value), most.max(value)))
}

/// Round numbers a little below and above `values`, unless those are all the same.
pub fn round_ends(values: &[f64]) -> Vec<f64> {
    let (least, most) = extremes(values.iter().copied().filter(|value| value.is_finite()));
    if least >= most {
        return Vec::new();
    }
    let step = tick_step(most - least, 10.0);
    vec![(least / step + 1e-9).floor() * step, (most / step - 1e-9).ceil() * step]
}

impl Axis {
    /// An axis that holds `values` between two pixels, with `padding` pixels to spare at each end.
    pub fn new(values: &[f64], scale: Scale, (from, to): (f64, f64), padding: f64) -> Self {
        let finite = values.iter().filter(|value| value.is_finite()).map(|&value| value.clamp(-1e300, 1e300));
        let placed = finite.map(|value| if scale == Scale::Log { value.max(1.0).log10() } else { value });
        let start = if scale == Scale::Percent { (0.0, 0.0) } else { (f64::INFINITY, f64::NEG_INFINITY) };
        let (mut low, mut high) = placed.fold(start, |(low, high), value| (low.min(value), high.max(value)));
        if low > high {
            (low, high) = (0.0, 0.0);
        }
        if high - low <= 1e-12 * high.abs().max(1e-280) {
            let reach = if high.abs() < 1e-280 { 1.0 } else { high.abs() / 2.0 };
            (low, high) = (if scale == Scale::Linear { low - reach } else { low }, high + reach);
        }
        let direction = (to - from).signum();
        let mut pixels = (from + direction * padding, to - direction * padding);
        let mut lanes = Vec::new();
        for beyond in [f64::NAN, f64::NEG_INFINITY, f64::INFINITY] {
            if values.iter().any(|&value| is_same(value, beyond)) {
                let (end, inwards) =
                    if beyond > 0.0 { (&mut pixels.1, -direction) } else { (&mut pixels.0, direction) };
                lanes.push((beyond, *end));
                *end += inwards * LANE;
            }
        }
        Self { scale, low, high, pixels, lanes }
    }

    pub fn pixel(&self, value: f64) -> f64 {
        if let Some(&(_, pixel)) = self.lanes.iter().find(|lane| is_same(lane.0, value)) {
            return pixel;
        }
        let placed = if self.scale == Scale::Log { value.max(1.0).log10() } else { value };
        let share = ((placed - self.low) / (self.high - self.low)).clamp(-1e3, 1e3);
        self.pixels.0 + if share.is_nan() { 0.0 } else { share } * (self.pixels.1 - self.pixels.0)
    }

    /// The value at `pixel`, within the axis and no finer than a pixel can mean.
    pub fn value(&self, pixel: f64) -> f64 {
        let share = ((pixel - self.pixels.0) / (self.pixels.1 - self.pixels.0)).clamp(0.0, 1.0);
        let (placed, unit) = (self.low + share * (self.high - self.low), tick_step(self.high - self.low, 400.0));
        match self.scale {
            Scale::Log => 10f64.powf(placed).round(),
            Scale::Whole => placed.round(),
            Scale::Linear | Scale::Percent => tidy((placed / unit).round() * unit),
        }
    }

    /// Pixels and labels, at least `spacing` pixels apart.
    pub fn ticks(&self, spacing: f64) -> Vec<(f64, String)> {
        let parts = ((self.pixels.1 - self.pixels.0).abs() / spacing).max(2.0);
        let least_step = if matches!(self.scale, Scale::Whole | Scale::Log) { 1.0 } else { 0.0 };
        let step = tick_step(self.high - self.low, parts).max(least_step);
        let first = (self.low / step - 1e-9).ceil();
        // Adding 0 turns −0 into 0.
        let all = (0..=parts as u32 + 1).map(|index| (first + f64::from(index)) * step + 0.0);
        let mut values: Vec<f64> = all.take_while(|&value| value <= self.high + 1e-9 * step).collect();
        values.extend(self.lanes.iter().map(|lane| lane.0));
        let digits = digits_to_tell_apart(&values);
        let tick = |value: f64| match self.scale {
            Scale::Log => (self.pixel(10f64.powf(value)), count(10f64.powf(value).round() as usize)),
            Scale::Percent => (self.pixel(value), percent(value)),
            Scale::Linear | Scale::Whole => (self.pixel(value), with_digits(value, digits)),
        };
        values.into_iter().map(tick).collect()
    }

    /// Ticks at 0, 1, 2 and so on with these `names`, or at every few if they would be closer than `spacing`.
    pub fn named_ticks(&self, names: &[String], spacing: f64) -> Vec<(f64, String)> {
        let every = (spacing / (self.pixel(1.0) - self.pixel(0.0)).abs()).ceil().max(1.0) as usize;
        names.iter().enumerate().step_by(every).map(|(place, name)| (self.pixel(place as f64), name.clone())).collect()
    }
}

fn is_same(a: f64, b: f64) -> bool {
    a == b || a.is_nan() && b.is_nan()
}
