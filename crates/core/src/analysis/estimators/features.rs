//! Linear features: the least-squares projection of V, with every state weighted equally.

use super::Estimated;
use crate::analysis::Baseline;
use crate::error::{quoted, refusal};
use crate::model::{ByState, Mdp, Model};
use crate::scenario::{Estimator, Named, Number};
use crate::work::Meter;
use crate::{Problem, Result, Rounded};

/// A feature with less than this share of its length left, once the earlier ones are removed, is a mixture of them.
const COLLINEAR: f64 = 1e-11;

/// Each state's features.
#[derive(Debug)]
pub(crate) struct Features(ByState<Vec<f64>>);

impl Features {
    /// Every state needs the same number of features.
    pub(super) fn check(model: &Model, named: &Named<Vec<Number>>) -> Result<Self> {
        let length = named.first().map_or(0, |(_, numbers)| numbers.len());
        let features = model.for_every_state(named, |state, numbers| {
            if numbers.len() == length {
                return Ok(numbers.iter().map(Number::value).collect());
            }
            let name = quoted(model.name(state));
            Err(refusal!(Shape, "State {name} has {} features where the first has {length}.", numbers.len()))
        });
        features.map(Self)
    }

    pub(super) async fn estimate(&self, mdp: &Mdp, baseline: &Baseline, meter: &Meter) -> Estimated {
        let values = project(&self.0.raw, &baseline.reference.values.raw, meter).await;
        Estimated::by_lookahead(mdp, baseline, &values.into())
    }
}

/// Projects by Gram–Schmidt. The basis is kept sparse, so one-hot features cost no more than reading them.
async fn project(features: &[Vec<f64>], values: &[Rounded], meter: &Meter) -> Vec<Rounded> {
    let length = |column: &[f64]| column.iter().map(|entry| entry * entry).sum::<f64>().sqrt();
    let mut basis: Vec<Vec<(usize, f64)>> = Vec::new();
    let mut projection = vec![Rounded::ZERO; values.len()];
    for feature in 0..features[0].len() {
        let largest = features.iter().fold(f64::MIN_POSITIVE, |largest, row| row[feature].abs().max(largest));
        let mut column: Vec<f64> = features.iter().map(|row| row[feature] / largest).collect();
        let whole = length(&column);
        // The second pass removes what rounding left behind in the first.
        for unit in basis.iter().chain(&basis) {
            let along: f64 = unit.iter().map(|&(state, entry)| entry * column[state]).sum();
            if along != 0.0 {
                for &(state, entry) in unit {
                    column[state] -= along * entry;
                }
            }
        }
        let left = length(&column);
        if left > COLLINEAR * whole {
            let unit: Vec<(usize, f64)> =
                column.iter().map(|entry| entry / left).enumerate().filter(|entry| entry.1 != 0.0).collect();
            let along: Rounded = unit.iter().map(|&(state, entry)| values[state] * entry).sum();
            for &(state, entry) in &unit {
                projection[state] += along * entry;
            }
            basis.push(unit);
        }
        if basis.len() == values.len() {
            return values.to_vec();
        }
        meter.pause_at((feature + 1) as f64 / features[0].len() as f64).await;
    }
    projection
}

/// Where each state lies, from 0 up to 1: across and down a grid, or along the list of states.
fn coordinates(problem: &Problem) -> Vec<Vec<f64>> {
    match problem.scenario().world.grid() {
        Some(grid) => {
            let place = |cell: usize| {
                vec![(cell % grid.width) as f64 / grid.width as f64, (cell / grid.width) as f64 / grid.height() as f64]
            };
            grid.state_cells().map(place).collect()
        }
        None => problem
            .model()
            .states()
            .map(|state| vec![state.index() as f64 / problem.model().state_count() as f64])
            .collect(),
    }
}

fn features(model: &Model, rows: impl Iterator<Item = Vec<Number>>) -> Estimator {
    Estimator::Features { features: model.names().iter().cloned().zip(rows).collect() }
}

/// One-hot features that cut the states into `parts` runs, or a grid into `parts` by `parts` blocks.
pub fn aggregation(problem: &Problem, parts: usize) -> Estimator {
    let one_hot = |place: Vec<f64>| {
        let group = place.iter().fold(0, |group, at| group * parts + (at * parts as f64 + 1e-9) as usize);
        (0..parts.pow(place.len() as u32)).map(|feature| i32::from(feature == group).into()).collect()
    };
    features(problem.model(), coordinates(problem).into_iter().map(one_hot))
}

/// A constant, and the powers of each coordinate up to `degree`. From degree 2, a grid gets their product too.
pub fn polynomial(problem: &Problem, degree: u32) -> Estimator {
    let powers = |place: Vec<f64>| {
        let product = (degree > 1 && place.len() > 1).then(|| place[0] * place[1]);
        let powers = place.into_iter().flat_map(|at| (1..=degree).map(move |power| libm::pow(at, power.into())));
        std::iter::once(1.0)
            .chain(powers)
            .chain(product)
            .map(|power| Number::clamped(crate::readable::round_to(power, 6)))
            .collect()
    };
    features(problem.model(), coordinates(problem).into_iter().map(powers))
}
