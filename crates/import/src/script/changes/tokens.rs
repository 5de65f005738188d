//! Python as a row of tokens, in which a pair of brackets with its contents is one token.

use crate::scan::{piece, string_end};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Token<'a> {
    /// A keyword or a name, without dots.
    Word(&'a str),
    /// A string, a number, a truth value or `None`.
    Constant,
    Symbol(&'a str),
    /// The opening bracket and the code inside.
    Group(char, &'a str),
}

pub(super) fn of(mut code: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    while let Some((token, rest)) = next(code) {
        tokens.push(token);
        code = rest;
    }
    tokens
}

fn next(code: &str) -> Option<(Token<'_>, &str)> {
    let code = without_leading_comments(code);
    let first = code.chars().next()?;
    let (word, rest) = code.split_at(code.find(|letter| !is_in_word(letter)).unwrap_or(code.len()));
    if rest.starts_with(['"', '\'']) && word.chars().all(|prefix| "fFrRbBuU".contains(prefix)) {
        Some((Token::Constant, rest.get(string_end(rest.as_bytes(), 0)..)?))
    } else if first.is_ascii_digit() || matches!(word, "True" | "False" | "None") {
        Some((Token::Constant, rest))
    } else if !word.is_empty() {
        Some((Token::Word(word), rest))
    } else if matches!(first, '(' | '[' | '{') {
        let inside = piece(&code[1..], b"").ok()?;
        Some((Token::Group(first, inside.text), inside.rest))
    } else {
        let takes_equals = "+-*/%@&|^<>=!:".contains(first) && code[1..].starts_with('=');
        let (symbol, rest) = code.split_at(first.len_utf8() + usize::from(takes_equals));
        Some((Token::Symbol(symbol), rest))
    }
}

fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

fn without_leading_comments(mut code: &str) -> &str {
    loop {
        code = code.trim_start_matches(|letter: char| letter.is_whitespace() || letter == '\\');
        if !code.starts_with('#') {
            return code;
        }
        code = code.trim_start_matches(|letter| !matches!(letter, '\n' | '\r'));
    }
}

/// The parts between separators that are not empty. A lambda's parameters are never parted.
pub(super) fn split<'t, 'a>(tokens: &'t [Token<'a>], separator: Token) -> Vec<&'t [Token<'a>]> {
    let mut in_parameters = false;
    let separates = |token: &Token| {
        match token {
            Token::Word("lambda") => in_parameters = true,
            Token::Symbol(":") => in_parameters = false,
            _ => {}
        }
        !in_parameters && *token == separator
    };
    tokens.split(separates).filter(|part| !part.is_empty()).collect()
}

pub(super) fn items<'t, 'a>(tokens: &'t [Token<'a>]) -> Vec<&'t [Token<'a>]> {
    split(tokens, Token::Symbol(","))
}

/// What comes before the first `separator`, and what comes after it if there is one.
pub(super) fn cut<'t, 'a>(tokens: &'t [Token<'a>], separator: Token) -> (&'t [Token<'a>], &'t [Token<'a>]) {
    match tokens.iter().position(|token| *token == separator) {
        Some(at) => (&tokens[..at], &tokens[at + 1..]),
        None => (tokens, &[]),
    }
}
