//! Text for other programs to read. Whatever a user has typed stays text in each of them.

mod address;
mod csv;
mod frame_height;
mod latex;
mod printout;
mod snippet;
#[cfg(test)]
mod tests;

pub use address::{Reach, page_address, reach};
pub use csv::csv;
pub use frame_height::FrameHeight;
pub use latex::{Layout, Text, latex};
pub use printout::{printout, worksheet_printout};
pub use snippet::{Platform, snippet};

const LONGEST_STEM: usize = 60;

/// A name that every file system takes, and that needs no escaping in an address.
pub fn file_name(title: &str, ending: &str) -> String {
    let beginning: String = title.chars().take(LONGEST_STEM).collect();
    let words: Vec<&str> =
        beginning.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let stem = if words.is_empty() { "flip-point".into() } else { words.join("-").to_ascii_lowercase() };
    stem + ending
}
