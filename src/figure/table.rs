//! A plot's data as a table.

use super::{Chart, Point, Scale, Series, Shape};
use crate::data_table::{Cell, DataTable};

impl Shape {
    /// The points to list in a table, in groups that each add something to the series' name.
    fn listed_parts(&self) -> Vec<(&'static str, Vec<Point>)> {
        match self {
            Self::Band { low, high, .. } => vec![(": worst", low.clone()), (": best", high.clone())],
            Self::Ribbon(spans) => {
                let (lows, highs) = spans.iter().map(|&(x, (low, high))| ((x, low), (x, high))).unzip();
                vec![(": from", lows), (": to", highs)]
            }
            Self::Bars { bars, .. } => vec![("", bars.iter().map(|&(x, (from, to))| (x, to - from)).collect())],
            _ => vec![("", self.points())],
        }
    }
}

impl Chart {
    /// Everything plotted, as a table.
    pub fn table(&self) -> DataTable {
        let mut rows = Vec::new();
        let y_cell = if self.y_scale == Scale::Percent { Cell::Share } else { Cell::Number };
        for Series { name, shape, .. } in self.named() {
            let x_cell = |x| if matches!(shape, Shape::Level(_)) { Cell::text("any") } else { Cell::Number(x) };
            for (suffix, points) in shape.listed_parts() {
                let name = Cell::Text(format!("{name}{suffix}"));
                rows.extend(points.into_iter().map(|(x, y)| vec![name.clone(), x_cell(x), y_cell(y)]));
            }
        }
        let head = ["Series", &self.x_label, &self.y_label];
        DataTable::new(&self.title, &head, rows.len(), move |index| rows[index].clone())
    }
}
