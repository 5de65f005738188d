//! The theme's colours.

/// Each is a variable of static/styles/10-theme.css.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    Paper,
    Text,
    Muted,
    Faint,
    Rule,
    Edge,
    Wash,
    Heat,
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
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paint {
    pub colour: Colour,
    pub opacity: f64,
}

impl Colour {
    /// The name of its variable, and its value in the light theme.
    pub(super) fn definition(self) -> (&'static str, u32) {
        match self {
            Self::Paper => ("paper", 0xff_ff_ff),
            Self::Text => ("text", 0x1b_24_33),
            Self::Muted => ("muted", 0x56_61_71),
            Self::Faint => ("faint", 0x85_90_a2),
            Self::Rule => ("rule", 0xe3_e7_ed),
            Self::Edge => ("edge", 0xc3_ca_d4),
            Self::Wash => ("wash", 0xee_f1_f5),
            Self::Heat => ("heat", 0x2f_b5_a0),
            Self::Reference => ("reference", 0x55_62_72),
            Self::Exact => ("exact", 0x1d_4e_d8),
            Self::Noisy => ("noisy", 0xc2_41_0c),
            Self::Optimal => ("optimal", 0x15_73_3c),
            Self::Cautious => ("cautious", 0x7e_22_ce),
            Self::Bound => ("bound", 0x85_4d_0e),
            Self::Worse => ("worse", 0xbe_12_3c),
            Self::Equal => ("equal", 0x64_70_82),
            Self::Better => ("better", 0x0f_76_6e),
            Self::Flip => ("flip", 0x9a_5b_06),
        }
    }

    pub fn name(self) -> &'static str {
        self.definition().0
    }

    pub const fn at(self, opacity: f64) -> Paint {
        Paint { colour: self, opacity }
    }

    pub const fn opaque(self) -> Paint {
        self.at(1.0)
    }

    /// The colour for words about a line of this colour. The faint one is too light to read.
    pub fn for_text(self) -> Self {
        if self == Self::Faint { Self::Muted } else { self }
    }
}

impl From<Colour> for Paint {
    fn from(colour: Colour) -> Self {
        colour.opaque()
    }
}

#[cfg(test)]
mod tests {
    use super::Colour::*;

    #[test]
    fn a_file_has_the_light_theme_of_the_page() {
        let theme = include_str!("../../../static/styles/10-theme.css");
        let greys = [Paper, Text, Muted, Faint, Rule, Edge, Wash, Reference, Equal];
        for colour in [greys, [Heat, Exact, Noisy, Optimal, Cautious, Bound, Worse, Better, Flip]].concat() {
            let (name, light) = colour.definition();
            assert!(theme.contains(&format!("--{name}: light-dark(#{light:06x},")), "{name}");
        }
    }
}
