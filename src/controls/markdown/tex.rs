//! TeX to MathML. A formula can arrive in a stranger's link, so what goes in and what comes out are both checked.

use math_core::{LatexToMathML, MathDisplay};
use std::rc::Rc;

// The converter recurses on groups and on commands, so these three bound its stack.
const MAX_CHARACTERS: usize = 2_000;
const MAX_COMMANDS: usize = 200;
const MAX_BRACE_DEPTH: usize = 16;
/// Browsers lay MathML out by recursion too.
const MAX_ELEMENT_DEPTH: usize = 48;
/// An inline formula with more TeX than this may not fit across a phone.
const SHORT_CHARACTERS: usize = 32;

/// A macro can double its argument at every expansion, so no limit on expansions makes macros safe.
const DEFINITIONS: [&str; 6] = ["def", "gdef", "let", "newcommand", "providecommand", "renewcommand"];
/// These would make ids, and links that skip the check on Markdown's.
const REFERENCES: [&str; 4] = ["eqref", "href", "label", "url"];

const TOO_DEEP: &str = "This formula is nested too deeply.";

#[derive(Debug, PartialEq)]
pub struct Formula {
    pub source: String,
    pub is_display: bool,
    /// The markup, or why there is none.
    pub mathml: Result<Rc<str>, String>,
}

impl Formula {
    pub fn new(source: &str, is_display: bool) -> Self {
        Self { source: source.into(), is_display, mathml: convert(source, is_display) }
    }

    pub fn may_be_wide(&self) -> bool {
        self.is_display || self.source.len() > SHORT_CHARACTERS
    }
}

fn convert(source: &str, is_display: bool) -> Result<Rc<str>, String> {
    check_commands(source)?;
    check_braces(source)?;
    let display = if is_display { MathDisplay::Block } else { MathDisplay::Inline };
    let converted = LatexToMathML::default().convert_with_local_state(source, display);
    let mathml = converted.map_err(|error| error.to_string())?.mathml;
    check_elements(&mathml)?;
    Ok(mathml.into())
}

fn check_commands(source: &str) -> Result<(), String> {
    if source.chars().count() > MAX_CHARACTERS || source.matches('\\').count() > MAX_COMMANDS {
        return Err(format!("A formula can have {MAX_CHARACTERS} characters and {MAX_COMMANDS} commands at most."));
    }
    for rest in source.split('\\').skip(1) {
        let name = rest.split(|letter: char| !letter.is_ascii_alphabetic()).next().unwrap_or_default();
        if DEFINITIONS.contains(&name) || REFERENCES.contains(&name) {
            return Err(format!("\\{name} is not available here."));
        }
    }
    Ok(())
}

fn check_braces(source: &str) -> Result<(), String> {
    let mut depth = 0_usize;
    let mut characters = source.chars();
    while let Some(character) = characters.next() {
        match character {
            // An escaped brace, or one in a comment, neither opens nor closes a group.
            '\\' => drop(characters.next()),
            '%' => drop(characters.find(|&next| next == '\n')),
            '{' if depth == MAX_BRACE_DEPTH => return Err(TOO_DEEP.into()),
            '{' => depth += 1,
            '}' => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    Ok(())
}

/// The converter escapes text, so each `<` starts a tag. Nothing but MathML may reach the page.
fn check_elements(mathml: &str) -> Result<(), String> {
    let mut depth = 0_usize;
    for rest in mathml.split('<').skip(1) {
        let tag = rest.split('>').next().unwrap_or_default();
        if tag.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !tag.split([' ', '/']).next().is_some_and(|name| ELEMENTS.split(' ').any(|known| known == name)) {
            return Err("This formula needs more than MathML.".into());
        } else if !tag.ends_with('/') {
            depth += 1;
        }
        if depth > MAX_ELEMENT_DEPTH {
            return Err(TOO_DEEP.into());
        }
    }
    Ok(())
}

const ELEMENTS: &str = "math menclose merror mfrac mi mmultiscripts mn mo mover mpadded mphantom mprescripts mroot \
    mrow ms mspace msqrt mstyle msub msubsup msup mtable mtd mtext mtr munder munderover";
