//! What many runs have in common.

use super::RunCurve;

/// The share of runs that must stay near the optimum.
const SETTLED_SHARE: f64 = 0.95;

/// How the updates of some runs go. Each figure is `None` if there is no update.
#[derive(Clone, Debug, PartialEq)]
pub struct Summary {
    /// The share of updates that lower the true return.
    pub harmful: Option<f64>,
    /// The mean number of choices that change in an update.
    pub flips: Option<f64>,
    /// For each update, the share of runs in which it does harm.
    pub harmful_by_update: Vec<f64>,
}

/// One figure at one checkpoint, over the runs. An undefined return counts as the lowest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spread {
    /// The lowest.
    pub worst: f64,
    /// The 10th percentile, by nearest rank.
    pub low: f64,
    /// The median.
    pub median: f64,
    /// The 90th percentile, by nearest rank.
    pub high: f64,
}

fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (count, sum) = values.fold((0.0, 0.0), |(count, sum), value| (count + 1.0, sum + value));
    (count > 0.0).then(|| sum / count)
}

/// For each place, the items that the runs have there. A user's runs may differ in length.
fn columns<T: Copy>(runs: &[RunCurve], row: fn(&RunCurve) -> &[T]) -> impl Iterator<Item = Vec<T>> {
    let longest = runs.iter().map(|run| row(run).len()).max().unwrap_or(0);
    (0..longest).map(move |place| runs.iter().filter_map(|run| row(run).get(place).copied()).collect())
}

impl Summary {
    /// The summary of `runs`.
    pub fn of(runs: &[RunCurve]) -> Self {
        let as_share = |&harm: &bool| f64::from(u8::from(harm));
        Self {
            harmful: mean(runs.iter().flat_map(|run| &run.harms).map(as_share)),
            flips: mean(runs.iter().flat_map(|run| &run.flips).map(|&flips| flips.into())),
            harmful_by_update: columns(runs, |run| &run.harms)
                .filter_map(|harms| mean(harms.iter().map(as_share)))
                .collect(),
        }
    }
}

/// The spread of `figure` at each checkpoint.
pub fn spreads(runs: &[RunCurve], figure: fn(&RunCurve) -> &[f64]) -> Vec<Spread> {
    let spread = |mut values: Vec<f64>| {
        values.sort_by(|a, b| b.is_nan().cmp(&a.is_nan()).then(a.total_cmp(b)));
        let (last, tenth) = (values.len() - 1, values.len().div_ceil(10) - 1);
        let median = values[last / 2].midpoint(values[last.div_ceil(2)]);
        Spread { worst: values[0], low: values[tenth], median, high: values[last - tenth] }
    };
    columns(runs, figure).map(spread).collect()
}

/// The mean of `figure` at each checkpoint.
pub fn means(runs: &[RunCurve], figure: fn(&RunCurve) -> &[f64]) -> Vec<f64> {
    columns(runs, figure).filter_map(|values| mean(values.into_iter())).collect()
}

/// For each run that ends within `distance` of `optimum`, the first checkpoint from which it stays there.
fn settlings(runs: &[RunCurve], optimum: f64, distance: f64) -> Vec<usize> {
    let floor = optimum - distance - 1e-9 * optimum.abs();
    let settles = |run: &RunCurve| {
        let near = run.returns.iter().rev().take_while(|&&value| value >= floor).count();
        (near > 0).then(|| run.returns.len() - near)
    };
    runs.iter().filter_map(settles).collect()
}

/// The share of the runs whose last greedy return is within `distance` of `optimum`.
pub fn share_near(runs: &[RunCurve], optimum: f64, distance: f64) -> f64 {
    settlings(runs, optimum, distance).len() as f64 / runs.len().max(1) as f64
}

/// The first checkpoint, from 0, from which 95% of the runs keep their greedy return within `distance` of `optimum`.
pub fn settles_at(runs: &[RunCurve], optimum: f64, distance: f64) -> Option<usize> {
    let settled = settlings(runs, optimum, distance);
    let needed = SETTLED_SHARE * runs.len() as f64 - 1e-9;
    let is_enough = |&checkpoint: &usize| settled.iter().filter(|&&own| own <= checkpoint).count() as f64 >= needed;
    settled.iter().copied().filter(is_enough).min()
}
