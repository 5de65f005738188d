//! A piece of mathematical writing, apart from how it is shown.

#[derive(Debug, PartialEq)]
pub enum Span {
    /// Stays text, whatever it looks like. Users' names go here.
    Words(String),
    /// A short formula in TeX.
    Maths(String),
}

#[derive(Debug, PartialEq)]
pub enum Block {
    Heading(&'static str),
    Paragraph(Vec<Span>),
    /// TeX on a line of its own. Where it is too long, it can be broken at any of its newlines.
    Equation(String),
    /// A symbol in TeX, and the number that it stands for, which may take many lines.
    LongNumber(String, String),
    /// The first row has the headings.
    Table(Vec<Vec<Span>>),
}

#[derive(Debug, Default, PartialEq)]
pub struct Document {
    pub title: String,
    pub blocks: Vec<Block>,
}

impl Document {
    pub fn heading(&mut self, heading: &'static str) {
        self.blocks.push(Block::Heading(heading));
    }

    /// Adds a paragraph of our own words, with TeX between dollar signs.
    pub fn say(&mut self, text: &str) {
        let span = |(place, part): (usize, &str)| if place % 2 == 0 { words(part) } else { Span::Maths(part.into()) };
        self.blocks.push(Block::Paragraph(text.split('$').enumerate().map(span).collect()));
    }

    pub fn equation(&mut self, tex: String) {
        self.blocks.push(Block::Equation(tex));
    }
}

pub fn words(text: &str) -> Span {
    Span::Words(text.replace(char::is_control, " "))
}
