//! The width of text.
//!
//! A file is opened in fonts that we cannot know, so every letter gets at least its width in DejaVu Sans, which is among
//! the widest. A letter that is wider still in the page's own font gets its measured width.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

/// The widths of the printable ASCII characters in DejaVu Sans, in hundredths of the font's size, rounded up.
const DEJAVU_SANS: [u8; 95] = [
    32, 41, 46, 84, 64, 96, 78, 28, 40, 40, 50, 84, 32, 37, 32, 34, 64, 64, 64, 64, 64, 64, 64, 64, 64, 64, 34, 34, 84,
    84, 84, 54, 100, 69, 69, 70, 78, 64, 58, 78, 76, 30, 30, 66, 56, 87, 75, 79, 61, 79, 70, 64, 62, 74, 69, 99, 69,
    62, 69, 40, 34, 40, 84, 50, 50, 62, 64, 55, 64, 62, 36, 64, 64, 28, 28, 58, 28, 98, 64, 62, 64, 64, 42, 53, 40, 64,
    60, 82, 60, 60, 53, 64, 34, 64, 84,
];

struct Gauge {
    measure: Box<dyn Fn(char) -> f64>,
    known: RefCell<HashMap<char, f64>>,
}

/// Without a font to measure, as in a test, it knows DejaVu Sans alone.
#[derive(Clone, Default)]
pub struct Ruler(Option<Rc<Gauge>>);

impl Ruler {
    /// `measure` gives the width of a letter in the page's font, in units of the font's size.
    pub fn measuring(measure: impl Fn(char) -> f64 + 'static) -> Self {
        Self(Some(Rc::new(Gauge { measure: Box::new(measure), known: RefCell::default() })))
    }

    /// The width of `text` in a font of this `size`.
    pub fn width(&self, text: &str, size: f64) -> f64 {
        text.chars().map(|letter| self.ems(letter)).sum::<f64>() * size
    }

    /// The greatest width among `texts`, or 0.
    pub fn widest(&self, texts: &[String], size: f64) -> f64 {
        texts.iter().map(|text| self.width(text, size)).fold(0.0, f64::max)
    }

    /// `text`, cut short with an ellipsis if it is wider than `room`.
    pub fn cut(&self, text: &str, size: f64, room: f64) -> String {
        let (mut width, mut end, ellipsis) = (0.0, 0, self.ems('…') * size);
        for (place, letter) in text.char_indices() {
            if width + ellipsis <= room {
                end = place;
            }
            width += self.ems(letter) * size;
            if width > room + 1e-9 {
                return format!("{}…", &text[..end]);
            }
        }
        text.into()
    }

    /// `text` on lines no wider than `room`. A longer word has a line to itself.
    pub fn wrap(&self, text: &str, size: f64, room: f64) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for word in text.split(' ') {
            match lines.last_mut() {
                Some(line) if self.width(line, size) + (self.ems(' ') * size) + self.width(word, size) <= room => {
                    line.push(' ');
                    line.push_str(word);
                }
                _ => lines.push(word.into()),
            }
        }
        lines
    }

    fn ems(&self, letter: char) -> f64 {
        let least = match letter {
            ' '..='~' => f64::from(DEJAVU_SANS[letter as usize - ' ' as usize]) / 100.0,
            '’' | '·' => 0.32,
            'ß'..='ÿ' | 'α'..='ω' => 0.66,
            '…' | '\u{2e80}'.. => 1.0,
            _ => 0.84,
        };
        let Some(gauge) = &self.0 else { return least };
        *gauge.known.borrow_mut().entry(letter).or_insert_with(|| (gauge.measure)(letter).max(least))
    }
}

/// A page has one ruler, so props need not tell two apart.
impl PartialEq for Ruler {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl std::fmt::Debug for Ruler {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("Ruler")
    }
}

#[cfg(test)]
mod tests {
    use super::Ruler;

    #[test]
    fn a_wider_font_widens_the_text_and_a_narrower_one_does_not_narrow_it() {
        let widths = [0.1, 2.0].map(|ems| Ruler::measuring(move |_| ems).width("100%", 100.0).round());
        assert_eq!(widths, [3.0 * 64.0 + 96.0, 800.0]);
    }

    #[test]
    fn a_text_is_cut_only_if_it_is_too_wide() {
        let ruler = Ruler::measuring(|_| 1.0);
        assert_eq!([ruler.cut("abcd", 10.0, 40.0), ruler.cut("abcde", 10.0, 40.0)], ["abcd", "abc…"]);
    }
}
