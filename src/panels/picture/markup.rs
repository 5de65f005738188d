//! Markup as a string. Text gets in only through [`Markup::text`] and [`Markup::escaped`].

use super::{Picture, ShownPolicy};
use crate::figure::SeriesStyle;
use yew::Html;

#[derive(Default)]
pub struct Markup(pub String);

/// Appends format arguments to a `String`.
macro_rules! put {
    ($string:expr, $($arguments:tt)*) => {
        std::fmt::Write::write_fmt(&mut $string, format_args!($($arguments)*)).expect("a string takes any text")
    };
}
pub(super) use put;

/// A generous guess at the width of `text`, in units of the font's size.
pub fn ems(text: &str) -> f64 {
    let width = |letter| match letter {
        ' ' | '.' | ',' | ':' | 'i' | 'l' | 'j' | 't' | 'f' | 'r' | '/' => 0.36,
        'm' | 'w' | 'M' | 'W' | '\u{2e80}'.. => 1.0,
        'A'..='Z' => 0.72,
        _ => 0.61,
    };
    text.chars().map(width).sum()
}

impl Markup {
    pub fn escaped(&mut self, text: &str) {
        for letter in text.chars() {
            match letter {
                '&' | '<' | '>' | '"' => put!(self.0, "&#{};", letter as u32),
                _ => self.0.push(letter),
            }
        }
    }

    pub fn text(&mut self, class: &str, x: f64, y: f64, text: &str) {
        put!(self.0, r#"<text class="{class}" x="{x:.1}" y="{y:.1}">"#);
        self.escaped(text);
        self.0 += "</text>";
    }

    pub fn path(&mut self, class: &str, outline: &str) {
        if !outline.is_empty() {
            put!(self.0, r#"<path class="{class}" d="{outline}"/>"#);
        }
    }

    /// A line in the style of `style`, with its width and dashes multiplied by `scale`.
    pub fn stroke(&mut self, style: SeriesStyle, scale: f64, outline: &str) {
        let (class, width, dashes) = (style.class(), style.width() * scale, style.dashes(scale * 0.75));
        put!(
            self.0,
            r#"<path class="line {class}" stroke-width="{width:.2}" stroke-dasharray="{dashes}" d="{outline}"/>"#
        );
    }

    pub fn solid(&mut self, style: SeriesStyle, outline: &str) {
        self.path(&format!("head {}", style.class()), outline);
    }

    /// An entry of a legend. `sample` is drawn in a box 100 high and `width` wide.
    pub fn key(&mut self, width: usize, sample: &Self, name: &str) {
        put!(self.0, r#"<li><svg viewBox="0 0 {width} 100" aria-hidden="true">{}</svg>"#, sample.0);
        self.escaped(name);
        self.0 += "</li>";
    }

    /// The legend's entries for the policies, and for a flip wherever one could appear.
    pub fn policy_keys(&mut self, picture: &Picture) {
        for &ShownPolicy { style, name, .. } in &picture.policies {
            let mut sample = Self::default();
            sample.stroke(style, 7.0, "M0 50H120");
            sample.solid(style, "M160 50l-55-34v68z");
            self.key(160, &sample, name);
        }
        if picture.policies.len() > 1 || !picture.flipped.is_empty() {
            let mut sample = Self::default();
            sample.path("flag", "M50 8l42 42-42 42-42-42z");
            self.key(100, &sample, "flipped");
        }
    }

    /// These entries as a legend.
    pub fn legend(self) -> Html {
        Self(format!(r#"<ul class="legend">{}</ul>"#, self.0)).view()
    }

    pub fn view(self) -> Html {
        Html::from_html_unchecked(self.0.into())
    }
}

#[cfg(test)]
mod tests {
    use super::Markup;

    #[test]
    fn a_name_cannot_open_a_tag_or_close_an_attribute() {
        let mut markup = Markup::default();
        markup.escaped(r#"<b a="&">"#);
        assert_eq!(markup.0, "&#60;b a=&#34;&#38;&#34;&#62;");
    }
}
