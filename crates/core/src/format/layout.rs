//! Where a saved file breaks its lines: at each key, and at each row or state under it.

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};
use std::io::{Result, Write};

/// The value as JSON in lines.
pub(super) fn to_lines(value: &impl Serialize) -> String {
    let mut text = Vec::new();
    value.serialize(&mut Serializer::with_formatter(&mut text, Lines::default())).expect("every key is a string");
    text.push(b'\n');
    String::from_utf8(text).expect("JSON is text")
}

/// How many levels of brackets, counting the file's own, have a line for each item under a top-level key.
fn levels_in_lines(key: &str) -> usize {
    match key {
        // Their rows and states lie one level further in.
        "grid" | "estimator" => 3,
        // Each step has a line for each of its keys.
        "course" => 4,
        _ => 2,
    }
}

#[derive(Default)]
struct Lines {
    /// How many brackets are open.
    depth: usize,
    /// From [`levels_in_lines`], for the present top-level key.
    levels: usize,
    is_in_top_key: bool,
    /// Whether the bracket that was opened last has no item yet.
    is_empty: bool,
}

impl Lines {
    fn is_in_lines(&self) -> bool {
        self.depth <= self.levels.max(1)
    }

    fn open<W: Write + ?Sized>(&mut self, writer: &mut W, bracket: &[u8]) -> Result<()> {
        self.depth += 1;
        self.is_empty = true;
        writer.write_all(bracket)
    }

    fn begin_item<W: Write + ?Sized>(&mut self, writer: &mut W, first: bool) -> Result<()> {
        self.is_empty = false;
        if !first {
            writer.write_all(b",")?;
        }
        if self.is_in_lines() {
            new_line(writer, self.depth)?;
        }
        Ok(())
    }

    fn close<W: Write + ?Sized>(&mut self, writer: &mut W, bracket: &[u8]) -> Result<()> {
        if self.is_in_lines() && !self.is_empty {
            new_line(writer, self.depth - 1)?;
        }
        self.depth -= 1;
        self.is_empty = false;
        writer.write_all(bracket)
    }
}

fn new_line<W: Write + ?Sized>(writer: &mut W, indent: usize) -> Result<()> {
    writer.write_all(b"\n")?;
    (0..indent).try_for_each(|_| writer.write_all(b"  "))
}

impl Formatter for Lines {
    fn begin_array<W: Write + ?Sized>(&mut self, writer: &mut W) -> Result<()> {
        self.open(writer, b"[")
    }

    fn begin_array_value<W: Write + ?Sized>(&mut self, writer: &mut W, first: bool) -> Result<()> {
        self.begin_item(writer, first)
    }

    fn end_array<W: Write + ?Sized>(&mut self, writer: &mut W) -> Result<()> {
        self.close(writer, b"]")
    }

    fn begin_object<W: Write + ?Sized>(&mut self, writer: &mut W) -> Result<()> {
        self.open(writer, b"{")
    }

    fn begin_object_key<W: Write + ?Sized>(&mut self, writer: &mut W, first: bool) -> Result<()> {
        self.is_in_top_key = self.depth == 1;
        self.begin_item(writer, first)
    }

    fn write_string_fragment<W: Write + ?Sized>(&mut self, writer: &mut W, fragment: &str) -> Result<()> {
        if self.is_in_top_key {
            self.levels = levels_in_lines(fragment);
        }
        writer.write_all(fragment.as_bytes())
    }

    fn begin_object_value<W: Write + ?Sized>(&mut self, writer: &mut W) -> Result<()> {
        self.is_in_top_key = false;
        writer.write_all(if self.is_in_lines() { b": " } else { b":" })
    }

    fn end_object<W: Write + ?Sized>(&mut self, writer: &mut W) -> Result<()> {
        self.close(writer, b"}")
    }
}
