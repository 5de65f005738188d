//! One colour and one line style for each thing that is drawn, the same everywhere.

use super::scene::{Colour, Pen};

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
    /// An estimate that is not the highest, or an action that no policy takes.
    Rival,
    Text,
    Muted,
}

impl SeriesStyle {
    pub fn pen(self) -> Pen {
        let pen = |colour: Colour, width, dashes| Pen { dashes, ..Pen::solid(colour, width) };
        match self {
            Self::Reference => pen(Colour::Reference, 1.5, &[6.0, 4.0]),
            Self::Exact => pen(Colour::Exact, 1.75, &[]),
            Self::Noisy => pen(Colour::Noisy, 3.5, &[]),
            Self::Optimal => pen(Colour::Optimal, 2.0, &[1.5, 4.0]),
            Self::Cautious => pen(Colour::Cautious, 2.5, &[10.0, 3.0, 2.0, 3.0]),
            Self::Bound => pen(Colour::Bound, 1.5, &[12.0, 5.0]),
            Self::Worse => pen(Colour::Worse, 3.0, &[]),
            Self::Equal => pen(Colour::Equal, 2.0, &[3.0, 3.0]),
            Self::Better => pen(Colour::Better, 2.0, &[9.0, 4.0]),
            Self::Flip => pen(Colour::Flip, 1.5, &[8.0, 3.0, 2.0, 3.0]),
            Self::Crossing => pen(Colour::Noisy, 1.0, &[2.0, 3.0]),
            Self::Rival => pen(Colour::Faint, 1.5, &[]),
            Self::Text => pen(Colour::Text, 2.0, &[]),
            Self::Muted => pen(Colour::Muted, 1.0, &[]),
        }
    }

    pub fn colour(self) -> Colour {
        self.pen().paint.colour
    }

    /// The CSS class that gives text this colour.
    pub fn class(self) -> &'static str {
        self.colour().for_text().name()
    }
}
