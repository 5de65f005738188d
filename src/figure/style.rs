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
    Text,
    Muted,
    Rule,
    Paper,
}

/// The CSS name, the colour on white, the line's width, and its dashes, in the order of [`SeriesStyle`].
const STYLES: [(&str, u32, f64, &[f64]); 14] = [
    ("reference", 0x55_62_72, 1.5, &[6.0, 4.0]),
    ("exact", 0x1d_4e_d8, 1.75, &[]),
    ("noisy", 0xc2_41_0c, 3.5, &[]),
    ("optimal", 0x15_73_3c, 2.0, &[1.5, 4.0]),
    ("cautious", 0x7e_22_ce, 2.5, &[10.0, 3.0, 2.0, 3.0]),
    ("bound", 0x85_4d_0e, 1.5, &[12.0, 5.0]),
    ("worse", 0xbe_12_3c, 3.0, &[]),
    ("equal", 0x64_70_82, 2.0, &[3.0, 3.0]),
    ("better", 0x0f_76_6e, 2.0, &[9.0, 4.0]),
    ("flip", 0x9a_5b_06, 1.5, &[8.0, 3.0, 2.0, 3.0]),
    ("text", 0x1b_24_33, 2.0, &[]),
    ("muted", 0x56_61_71, 1.0, &[]),
    ("rule", 0xe3_e7_ed, 1.0, &[]),
    ("paper", 0xff_ff_ff, 2.0, &[]),
];

impl SeriesStyle {
    /// The CSS class that gives text this colour. The variable is `--` and the same name.
    pub fn class(self) -> &'static str {
        STYLES[self as usize].0
    }

    pub(super) fn colour(self) -> u32 {
        STYLES[self as usize].1
    }

    pub fn width(self) -> f64 {
        STYLES[self as usize].2
    }

    /// The value for `stroke-dasharray`, with lengths multiplied by `scale`.
    pub fn dashes(self, scale: f64) -> String {
        let dashes: Vec<String> = STYLES[self as usize].3.iter().map(|length| (length * scale).to_string()).collect();
        if dashes.is_empty() { "none".into() } else { dashes.join(" ") }
    }

    pub(super) const DASHED: [Self; 7] =
        [Self::Reference, Self::Optimal, Self::Cautious, Self::Bound, Self::Equal, Self::Better, Self::Flip];
}
