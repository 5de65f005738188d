//! Works out a number written with `+ - * /`, parentheses and constants: `1/3`, `(1 - SLIP) / 2`, `-np.inf`.

use super::literal::{Literal, last_part};
use super::scan::identifier;
use flippoint_core::Result;
use flippoint_core::refusal;
use flippoint_core::scenario::Number;

struct Reader<'a> {
    whole: Literal<'a>,
    rest: &'a str,
}

pub(super) fn evaluate(literal: Literal) -> Result<f64> {
    let whole = literal.plain()?;
    if let Some(string) = whole.string() {
        let as_fraction = || Number::parse(&string).map(|number| number.value()).map_err(|error| whole.refuse(&error));
        return string.trim().parse().or_else(|_| as_fraction());
    }
    let mut reader = Reader { whole, rest: whole.text };
    let value = reader.sum()?;
    if reader.rest.is_empty() { Ok(value) } else { Err(whole.expected("a number")) }
}

impl Reader<'_> {
    /// Takes the next symbol if it is one of `symbols`.
    fn take(&mut self, symbols: &[char]) -> Option<char> {
        self.rest = self.rest.trim_start();
        let symbol = self.rest.chars().next().filter(|symbol| symbols.contains(symbol))?;
        self.rest = &self.rest[symbol.len_utf8()..];
        Some(symbol)
    }

    fn sum(&mut self) -> Result<f64> {
        let mut sum = self.product()?;
        while let Some(sign) = self.take(&['+', '-']) {
            sum += if sign == '+' { self.product()? } else { -self.product()? };
        }
        Ok(sum)
    }

    fn product(&mut self) -> Result<f64> {
        let mut product = self.factor()?;
        while let Some(symbol) = self.take(&['*', '/']) {
            match (symbol, self.factor()?) {
                ('*', factor) => product *= factor,
                (_, 0.0) => return Err(self.whole.refuse(&refusal!(OutOfRange, "This divides by zero."))),
                (_, divisor) => product /= divisor,
            }
        }
        Ok(product)
    }

    fn factor(&mut self) -> Result<f64> {
        let mut sign = 1.0;
        while let Some(symbol) = self.take(&['+', '-', '−']) {
            sign *= if symbol == '+' { 1.0 } else { -1.0 };
        }
        let (name, after) = identifier(self.rest);
        let length = match after.strip_prefix('(') {
            Some(inside) => self.rest.len() - self.whole.script.piece(inside, b"")?.rest.len(),
            None if name.is_empty() => number_length(self.rest),
            None => name.len(),
        };
        let (text, rest) = self.rest.split_at(length);
        self.rest = rest;
        let operand = self.whole.inner(text)?;
        let plain = operand.plain()?;
        if plain.text != text {
            return Ok(sign * plain.float()?);
        }
        let digits = if name.is_empty() { text } else { last_part(text) }.replace('_', "");
        digits.parse().map(|value: f64| sign * value).map_err(|_| self.whole.expected("a number"))
    }
}

fn number_length(code: &str) -> usize {
    let bytes = code.as_bytes();
    let is_part = |&at: &usize| match bytes[at] {
        b'+' | b'-' => at > 0 && bytes[at - 1].eq_ignore_ascii_case(&b'e'),
        byte => byte.is_ascii_digit() || b"._eE".contains(&byte),
    };
    (0..bytes.len()).take_while(is_part).count()
}
