//! Text for other programs to read. Whatever a user has typed stays text in each of them.

mod address;
mod csv;
mod latex;
mod printout;
mod snippet;
#[cfg(test)]
mod tests;

pub use address::{Reach, page_address, reach};
pub use csv::csv;
pub use latex::latex;
pub use printout::printout;
pub use snippet::{PLATFORMS, snippet};

const LONGEST_STEM: usize = 60;

/// A name that every file system takes, and that needs no escaping in an address.
pub fn file_name(title: &str, ending: &str) -> String {
    let mut stem = String::new();
    for letter in title.chars().take(LONGEST_STEM) {
        if letter.is_ascii_alphanumeric() {
            stem.push(letter.to_ascii_lowercase());
        } else if !stem.is_empty() && !stem.ends_with('-') {
            stem.push('-');
        }
    }
    [if stem.is_empty() { "flip-point" } else { stem.strip_suffix('-').unwrap_or(&stem) }, ending].concat()
}
