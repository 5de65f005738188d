//! One colour and one line style for each thing that is drawn, the same everywhere.

/// The style sheet maps each of these colours to the theme's, so an exported plot needs no style sheet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SeriesStyle {
    Reference,
    Exact,
    Noisy,
    Optimal,
    Cautious,
    Bound,
    Worse,
    Equal,
    Better,
    Flip,
    /// Joins a crossing of two estimates to its step in the return.
    Crossing,
    /// An estimate that is not the highest.
    Rival,
    Text,
    Muted,
    Rule,
    Paper,
}

/// How a style is drawn. Lengths are in pixels.
struct Pen {
    class: &'static str,
    /// On white.
    colour: u32,
    width: f64,
    dashes: &'static [f64],
}

impl SeriesStyle {
    pub(super) const DASHED: [Self; 8] = [
        Self::Reference,
        Self::Optimal,
        Self::Cautious,
        Self::Bound,
        Self::Equal,
        Self::Better,
        Self::Flip,
        Self::Crossing,
    ];

    fn pen(self) -> Pen {
        match self {
            Self::Reference => Pen { class: "reference", colour: 0x55_62_72, width: 1.5, dashes: &[6.0, 4.0] },
            Self::Exact => Pen { class: "exact", colour: 0x1d_4e_d8, width: 1.75, dashes: &[] },
            Self::Noisy => Pen { class: "noisy", colour: 0xc2_41_0c, width: 3.5, dashes: &[] },
            Self::Optimal => Pen { class: "optimal", colour: 0x15_73_3c, width: 2.0, dashes: &[1.5, 4.0] },
            Self::Cautious => Pen { class: "cautious", colour: 0x7e_22_ce, width: 2.5, dashes: &[10.0, 3.0, 2.0, 3.0] },
            Self::Bound => Pen { class: "bound", colour: 0x85_4d_0e, width: 1.5, dashes: &[12.0, 5.0] },
            Self::Worse => Pen { class: "worse", colour: 0xbe_12_3c, width: 3.0, dashes: &[] },
            Self::Equal => Pen { class: "equal", colour: 0x64_70_82, width: 2.0, dashes: &[3.0, 3.0] },
            Self::Better => Pen { class: "better", colour: 0x0f_76_6e, width: 2.0, dashes: &[9.0, 4.0] },
            Self::Flip => Pen { class: "flip", colour: 0x9a_5b_06, width: 1.5, dashes: &[8.0, 3.0, 2.0, 3.0] },
            Self::Crossing => Pen { class: "noisy", colour: 0xc2_41_0d, width: 1.0, dashes: &[2.0, 3.0] },
            Self::Rival => Pen { class: "muted", colour: 0x85_90_a2, width: 1.5, dashes: &[] },
            Self::Text => Pen { class: "text", colour: 0x1b_24_33, width: 2.0, dashes: &[] },
            Self::Muted => Pen { class: "muted", colour: 0x56_61_71, width: 1.0, dashes: &[] },
            Self::Rule => Pen { class: "rule", colour: 0xe3_e7_ed, width: 1.0, dashes: &[] },
            Self::Paper => Pen { class: "paper", colour: 0xff_ff_ff, width: 2.0, dashes: &[] },
        }
    }

    /// The CSS class that gives text this colour. The variable is `--` and the same name.
    pub fn class(self) -> &'static str {
        self.pen().class
    }

    pub(super) fn colour(self) -> u32 {
        self.pen().colour
    }

    pub fn width(self) -> f64 {
        self.pen().width
    }

    /// The value for `stroke-dasharray`, with lengths multiplied by `scale`.
    pub fn dashes(self, scale: f64) -> String {
        let dashes: Vec<String> = self.pen().dashes.iter().map(|length| (length * scale).to_string()).collect();
        if dashes.is_empty() { "none".into() } else { dashes.join(" ") }
    }
}
