//! The size of type and the widths of the columns at which a table fits the page.

use super::text::Text;

/// Of a default `article`, in points.
const TEXT_WIDTH: f64 = 345.0;
/// A longer word may be broken, if the table needs that.
const LONGEST_WORD: f64 = 60.0;

struct Size {
    command: &'static str,
    /// The width of its letters, against those of 10 points.
    scale: f64,
    /// On each side of a column, in points.
    padding: f64,
}

const USUAL: Size = Size { command: "", scale: 1.0, padding: 6.0 };
const SMALLER: [Size; 4] = [
    Size { command: r"\small", scale: 0.925, padding: 4.0 },
    Size { command: r"\footnotesize", scale: 0.85, padding: 3.0 },
    Size { command: r"\scriptsize", scale: 0.8, padding: 2.0 },
    Size { command: r"\tiny", scale: 0.7, padding: 1.0 },
];

pub struct Layout {
    size: &'static Size,
    /// How wide a line of each column may be, measured as if in type of 10 points.
    pub widths: Vec<f64>,
}

impl Layout {
    /// A table that is too wide takes the largest of the smaller types in which whole words fit, and is then wrapped.
    pub fn fitting(head: &[Text], rows: &[Vec<Text>]) -> Self {
        let widest = |measure: fn(&Text) -> f64| -> Vec<f64> {
            let of_column =
                |column: usize| rows.iter().map(|row| measure(&row[column])).fold(measure(&head[column]), f64::max);
            (0..head.len()).map(of_column).collect()
        };
        let (least, most) = (widest(|text| text.least_width(LONGEST_WORD)), widest(Text::width));
        let (least_sum, most_sum): (f64, f64) = (least.iter().sum(), most.iter().sum());
        let room = |size: &Size| (TEXT_WIDTH - 2.0 * size.padding * head.len() as f64) / size.scale;
        let smaller = SMALLER.iter().find(|size| least_sum <= room(size)).unwrap_or(&SMALLER[SMALLER.len() - 1]);
        let size = if most_sum <= room(&USUAL) { &USUAL } else { smaller };
        if most_sum <= room(size) {
            return Self { size, widths: most };
        }
        let share = (room(size) - least_sum) / (most_sum - least_sum).max(1.0);
        Self { size, widths: least.iter().zip(most).map(|(least, most)| least + share * (most - least)).collect() }
    }

    /// The line that sets the type, unless it is the usual one.
    pub fn setup(&self) -> String {
        match self.size {
            Size { command: "", .. } => String::new(),
            Size { command, padding, .. } => format!("{command}\\setlength{{\\tabcolsep}}{{{padding}pt}}\n"),
        }
    }
}
