//! Where states lie, as far as their names or their positions say.

use crate::panels::words::direction;
use flippoint_core::Ordered;
use flippoint_core::Problem;
use flippoint_core::model::{ByState, Model};
use flippoint_core::scenario::Move;
use flippoint_workbench::readable::short;

/// The most columns or rows of a plane.
const LONGEST_SIDE: usize = 250;
/// States that fill less than one square in so many are not on a lattice.
const MOST_SQUARES_A_STATE: usize = 8;
/// Scattered positions are rounded to the first of these numbers of squares each way that keeps them apart.
const ROUNDINGS: [f64; 5] = [12.0, 20.0, 32.0, 50.0, 100.0];

#[derive(Debug, PartialEq)]
pub enum Coordinates {
    Line(ByState<f64>),
    Plane(Plane),
}

/// States on a lattice, each in a square of its own.
#[derive(Debug, PartialEq)]
pub struct Plane {
    /// Each state's column and row.
    pub squares: ByState<(usize, usize)>,
    pub columns: Side,
    pub rows: Side,
}

/// The columns from the left, or the rows from the top.
#[derive(Clone, Debug, PartialEq)]
pub struct Side {
    pub label: &'static str,
    pub names: Vec<String>,
}

pub fn of(problem: &Problem) -> Option<Coordinates> {
    let model = problem.model();
    let names = &model.names()[..model.state_count()];
    if let Some(numbers) = names.iter().map(|name| number(name)).collect::<Option<ByState<f64>>>() {
        return Some(Coordinates::Line(numbers));
    }
    let pairs: Option<ByState<[f64; 2]>> = names.iter().map(|name| pair(name)).collect();
    pairs.and_then(|pairs| by_names(problem, &pairs)).map(Coordinates::Plane).or_else(|| by_positions(problem))
}

pub fn number(name: &str) -> Option<f64> {
    name.trim().parse().ok().filter(|number: &f64| number.is_finite())
}

/// The numbers of `3,4`, `(3, 4)`, `[3 4]`, `r3c4` or `x3_y4`.
fn pair(name: &str) -> Option<[f64; 2]> {
    let is_numeric = |letter: char| letter.is_ascii_digit() || matches!(letter, '-' | '.');
    let mut numbers = name.split(|letter| !is_numeric(letter)).filter(|piece| !piece.is_empty());
    let pair = [number(numbers.next()?)?, number(numbers.next()?)?];
    numbers.next().is_none().then_some(pair)
}

/// Moves that are named by direction say which way up the plane is. Otherwise the first number goes up the side.
fn by_names(problem: &Problem, pairs: &ByState<[f64; 2]>) -> Option<Plane> {
    let [right, down] = [Move::Right, Move::Down].map(|way| drift(problem.model(), pairs, way));
    let across = usize::from(right[0].abs() <= right[1].abs());
    let upright = 1 - across;
    let signs = [if right[across] < 0.0 { -1.0 } else { 1.0 }, if down[upright] > 0.0 { 1.0 } else { -1.0 }];
    let labels = match problem.model().kind().map(|kind| kind.axes()) {
        Some(&[first, second]) => [first, second],
        _ => ["first number", "second number"],
    };
    let points: ByState<[f64; 2]> =
        pairs.iter().map(|pair| [signs[0] * pair[across], signs[1] * pair[upright]]).collect();
    let plane = lattice(&points, [labels[across], labels[upright]], signs)?;
    (plane.columns.names.len() * plane.rows.names.len() <= MOST_SQUARES_A_STATE * pairs.len()).then_some(plane)
}

/// The expected change in each of the two numbers, summed over every action that goes this `way`.
fn drift(model: &Model, pairs: &ByState<[f64; 2]>, way: Move) -> [f64; 2] {
    let mut drift = [0.0; 2];
    for pair in model.all_pairs().filter(|&pair| direction(model.action(pair)) == Some(way)) {
        let from = pairs[model.state_of(pair)];
        for outcome in model.outcomes(pair) {
            let Some(next) = outcome.next.filter(|&next| !model.is_terminal(next)) else { continue };
            drift = [0, 1].map(|axis| drift[axis] + outcome.probability * (pairs[next][axis] - from[axis]));
        }
    }
    drift
}

fn by_positions(problem: &Problem) -> Option<Coordinates> {
    let (model, positions) = (problem.model(), &problem.scenario().positions);
    let position = |state| positions.get(model.name(state)).map(|[x, y]| [x.value(), y.value()]);
    let points: ByState<[f64; 2]> = model.states().map(position).collect::<Option<_>>()?;
    if points.iter().all(|point| point[1] == points.raw[0][1]) {
        return Some(Coordinates::Line(points.iter().map(|point| point[0]).collect()));
    }
    let place = |points: &ByState<[f64; 2]>| lattice(points, ["x", "y"], [1.0; 2]);
    let is_full = |plane: &Plane| plane.columns.names.len() * plane.rows.names.len() <= 2 * points.len();
    let rounded = |squares: f64| {
        let round = |value: f64| (value * squares / 100.0).round() * 100.0 / squares;
        place(&points.iter().map(|point| point.map(round)).collect())
    };
    place(&points).filter(is_full).or_else(|| ROUNDINGS.into_iter().find_map(rounded)).map(Coordinates::Plane)
}

/// A column for each x and a row for each y, unless two points coincide. A name is its coordinate times its sign.
fn lattice(points: &ByState<[f64; 2]>, labels: [&'static str; 2], signs: [f64; 2]) -> Option<Plane> {
    let [xs, ys] = [0, 1].map(|axis| {
        let mut values: Vec<f64> = points.iter().map(|point| point[axis]).collect();
        values.sort_by_cached_key(|&value| Ordered(value));
        values.dedup();
        values
    });
    if xs.len().max(ys.len()) > LONGEST_SIDE {
        return None;
    }
    let rank = |values: &[f64], value: f64| values.partition_point(|&other| other < value);
    let squares: ByState<(usize, usize)> = points.iter().map(|&[x, y]| (rank(&xs, x), rank(&ys, y))).collect();
    let mut taken = vec![false; xs.len() * ys.len()];
    if squares.iter().any(|&(column, row)| std::mem::replace(&mut taken[row * xs.len() + column], true)) {
        return None;
    }
    let side = |axis: usize, values: &[f64]| Side {
        label: labels[axis],
        names: values.iter().map(|value| short(value * signs[axis])).collect(),
    };
    Some(Plane { squares, columns: side(0, &xs), rows: side(1, &ys) })
}
