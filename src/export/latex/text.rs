//! Words and numbers as LaTeX, and how wide they are. Widths are in points, and err on the wide side.

/// What stands for a character in text.
#[rustfmt::skip]
const IN_TEXT: &[(char, &str)] = &[
    ('#', r"\#"), ('$', r"\$"), ('%', r"\%"), ('&', r"\&"), ('_', r"\_"), ('{', r"\{"), ('}', r"\}"),
    ('~', r"\textasciitilde{}"), ('^', r"\textasciicircum{}"), ('\\', r"\textbackslash{}"),
    ('`', r"\textasciigrave{}"), ('"', r#"\texttt{"}"#), ('[', "{[}"), ('*', "{*}"), ('-', "-{}"), ('–', "--"),
    ('—', "---"), ('‘', "`"), ('’', "'"), ('“', "``"), ('”', "''"), ('…', r"\dots{}"),
];
/// What stands for a character between dollar signs.
#[rustfmt::skip]
const IN_MATHS: &[(char, &str)] = &[
    ('<', "<"), ('>', ">"), ('|', "|"), ('−', "-"), ('±', r"\pm"), ('×', r"\times"), ('·', r"\cdot"), ('∞', r"\infty"),
    ('≈', r"\approx"), ('≠', r"\neq"), ('≤', r"\leq"), ('≥', r"\geq"), ('→', r"\to"), ('←', r"\gets"),
    ('↑', r"\uparrow"), ('↓', r"\downarrow"), ('▲', r"\bigtriangleup"), ('▼', r"\bigtriangledown"), ('✓', r"\surd"),
    ('✗', r"\times"), ('∑', r"\sum"), ('«', r"\ll"), ('»', r"\gg"), ('‹', "<"), ('›', ">"), ('′', "'"),
    ('α', r"\alpha"), ('β', r"\beta"), ('γ', r"\gamma"), ('δ', r"\delta"), ('ε', r"\varepsilon"), ('θ', r"\theta"),
    ('λ', r"\lambda"), ('μ', r"\mu"), ('π', r"\pi"), ('σ', r"\sigma"), ('Δ', r"\Delta"), ('Σ', r"\Sigma"),
];
/// Unicode's subscripts and superscripts: the mark that makes them, the characters, and what each stands for.
const SCRIPTS: [(char, &str, &str); 2] = [
    ('_', "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₒₓₕₖₗₘₙₚₛₜᵢⱼ", "0123456789+-=()aeoxhklmnpstij"),
    ('^', "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁿⁱ", "0123456789+-=()ni"),
];

/// "×10" with its spaces, in place of the "e" of a number.
const TIMES_TEN_WIDTH: f64 = 18.0;

pub enum Text {
    /// Stays text, whatever it looks like.
    Words(String),
    /// As the page shows it. It is set as mathematics, and never broken.
    Number(String),
}

impl Text {
    pub fn words(words: &str) -> Self {
        Self::Words(words.replace(char::is_control, " "))
    }

    pub fn number(shown: &str) -> Self {
        Self::Number(shown.into())
    }

    pub fn is_number(&self) -> bool {
        matches!(self, Self::Number(_))
    }

    pub fn width(&self) -> f64 {
        match self {
            Self::Number(shown) if shown.contains('e') => width(shown) + TIMES_TEN_WIDTH,
            Self::Number(text) | Self::Words(text) => width(text),
        }
    }

    /// How narrow it can be made by breaking it at spaces, and inside words wider than `longest_word`.
    pub fn least_width(&self, longest_word: f64) -> f64 {
        match self {
            Self::Number(_) => self.width(),
            Self::Words(words) => words.split(' ').map(width).fold(0.0, f64::max).min(longest_word),
        }
    }

    pub fn on_one_line(&self) -> String {
        match self {
            Self::Number(shown) => mathematics(shown),
            Self::Words(words) => escaped(words),
        }
    }

    /// As LaTeX, in lines no wider than `room`.
    pub fn lines(&self, room: f64) -> Vec<String> {
        let Self::Words(words) = self else { return vec![self.on_one_line()] };
        let (mut lines, mut rest) = (Vec::new(), words.as_str());
        while let Some(end) = first_beyond(rest, room) {
            let space = if rest[end..].starts_with(' ') { Some(end) } else { rest[..end].rfind(' ') };
            let (line, later) = rest.split_at(space.unwrap_or(end));
            lines.push(escaped(line));
            rest = later.trim_start_matches(' ');
        }
        lines.push(escaped(rest));
        lines
    }
}

/// Where the first character that does not fit in `room` is. A line has at least one.
fn first_beyond(text: &str, room: f64) -> Option<usize> {
    let mut used = 0.0;
    text.char_indices().find_map(|(place, letter)| {
        used += letter_width(letter);
        (used > room && place > 0).then_some(place)
    })
}

fn width(text: &str) -> f64 {
    text.chars().map(letter_width).sum()
}

/// In Computer Modern at 10 points.
fn letter_width(letter: char) -> f64 {
    match letter {
        'i' | 'l' | '\'' => 2.8,
        ' ' | 'f' | 'j' | '-' => 3.4,
        // A space after these is wider.
        'r' | 's' | 't' | '(' | ')' | ',' | '.' | ':' | ';' | '!' => 4.0,
        'a' | 'c' | 'e' | 'g' | 'o' | 'z' | '0'..='9' | '/' | '_' => 5.0,
        'm' | '%' | '#' => 8.4,
        'w' => 7.3,
        'b'..='y' => 5.6,
        'M' | 'W' | '∞' | '…' => 12.0,
        '!'..='~' | '−' => 7.9,
        _ => 10.6,
    }
}

/// "−2.5e−12" becomes `$-2.5\times10^{-12}$`.
fn mathematics(shown: &str) -> String {
    let plain = shown.replace('−', "-").replace('∞', r"\infty").replace('%', r"\%");
    let plain = plain.replace('<', "{<}").replace('>', "{>}");
    match plain.split_once('e') {
        Some((digits, power)) => format!(r"${digits}\times10^{{{power}}}$"),
        None => format!("${plain}$"),
    }
}

/// The mark that lowers or raises `letter`, and the plain letter, if it is a subscript or a superscript.
fn script(letter: char) -> Option<(char, char)> {
    SCRIPTS.iter().find_map(|(mark, small, plain)| {
        small.chars().zip(plain.chars()).find(|(small, _)| *small == letter).map(|(_, plain)| (*mark, plain))
    })
}

fn escaped(text: &str) -> String {
    let (mut out, mut letters) = (String::new(), text.chars().peekable());
    while let Some(letter) = letters.next() {
        let is_for_letter = |entry: &&(char, &str)| entry.0 == letter;
        if letter.is_ascii_alphanumeric() {
            out.push(letter);
        } else if let Some((_, command)) = IN_TEXT.iter().find(is_for_letter) {
            out += command;
        } else if let Some((_, command)) = IN_MATHS.iter().find(is_for_letter) {
            out += &format!("${command}$");
        } else if let Some((mark, first)) = script(letter) {
            let mut run = String::from(first);
            while let Some((_, next)) = letters.peek().and_then(|&next| script(next)).filter(|next| next.0 == mark) {
                run.push(next);
                letters.next();
            }
            out += &format!("${mark}{{{run}}}$");
        } else {
            out.push(letter);
        }
    }
    out
}
