//! A plot's data as a table.

use super::{Chart, Point, Scale, Series, Shape};
use crate::data_table::{Cell, DataTable};

/// Where a row's y holds, seen from its x. "Above" reaches as far as the series' next row.
#[derive(Clone, Copy)]
enum Side {
    At,
    Above,
    AtAndAbove,
    Anywhere,
}

impl Side {
    fn words(self) -> &'static str {
        match self {
            Self::At => "at",
            Self::Above => "above",
            Self::AtAndAbove => "at and above",
            Self::Anywhere => "any",
        }
    }
}

fn all_on(side: Side, points: impl IntoIterator<Item = Point>) -> Vec<(Point, Side)> {
    points.into_iter().map(|point| (point, side)).collect()
}

/// A step has two rows where the value exactly at it is not the one above it.
fn step_rows(stairs: &[Point], at_steps: &[Option<f64>]) -> Vec<(Point, Side)> {
    let mut rows = Vec::new();
    for (step, &(x, above)) in stairs.iter().enumerate() {
        match at_steps.get(step).copied().flatten() {
            Some(at) if at.total_cmp(&above).is_eq() => rows.push(((x, at), Side::AtAndAbove)),
            Some(at) => rows.extend([((x, at), Side::At), ((x, above), Side::Above)]),
            None => rows.push(((x, above), Side::Above)),
        }
    }
    rows
}

impl Shape {
    /// The points to list in a table, in groups that each add something to the series' name.
    fn listed_parts(&self) -> Vec<(&'static str, Vec<(Point, Side)>)> {
        match self {
            Self::Level(_) => vec![("", all_on(Side::Anywhere, self.points()))],
            Self::Stairs { stairs, at_steps, .. } => vec![("", step_rows(stairs, at_steps))],
            Self::Band { low, high, .. } => vec![
                (": worst", all_on(Side::AtAndAbove, low.clone())),
                (": best", all_on(Side::AtAndAbove, high.clone())),
            ],
            Self::Ribbon(spans) => vec![
                (": from", all_on(Side::At, spans.iter().map(|&(x, (low, _))| (x, low)))),
                (": to", all_on(Side::At, spans.iter().map(|&(x, (_, high))| (x, high)))),
            ],
            Self::Bars { bars, .. } => vec![("", all_on(Side::At, bars.iter().map(|&(x, (from, to))| (x, to - from))))],
            _ => vec![("", all_on(Side::At, self.points()))],
        }
    }
}

impl Chart {
    /// Everything plotted, as a table. A step function adds a column for the side of the step.
    pub fn table(&self) -> DataTable {
        let has_steps = self.named().any(|series| matches!(series.shape, Shape::Stairs { .. } | Shape::Band { .. }));
        let y_cell = if self.y_scale == Scale::Percent { Cell::Share } else { Cell::Number };
        let x_cell = |x| self.problem.as_ref().map_or(Cell::Number(x), |problem| Cell::figure(problem, x));
        let mut rows = Vec::new();
        for Series { name, shape, .. } in self.named() {
            for (suffix, points) in shape.listed_parts() {
                rows.extend(points.into_iter().map(|((x, y), side)| {
                    let x = if matches!(side, Side::Anywhere) { Cell::text(side.words()) } else { x_cell(x) };
                    let mut row = vec![Cell::Text(format!("{name}{suffix}")), x, y_cell(y)];
                    row.extend(has_steps.then(|| Cell::text(side.words())));
                    row
                }));
            }
        }
        let mut head = vec!["Series", &self.x_label, &self.y_label];
        head.extend(has_steps.then_some("Side of the step"));
        DataTable::new(&self.title, &head, rows.len(), move |index| rows[index].clone())
    }
}
