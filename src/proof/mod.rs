//! The exact proof of a verdict. It is written once, as a document, for the page, LaTeX and Markdown.

mod argument;
mod document;
mod latex;
mod markdown;
mod notation;
mod python;
#[cfg(test)]
mod tests;
mod view;

pub use view::ProofView;
