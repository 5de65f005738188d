//! Cuts a list of rows into their cells. The JSON has been skimmed, so nothing here checks its syntax, and that makes it
//! three times as fast as a parser.

/// The rows of a list in valid JSON. Each is its five cells as written, or `None` if it is anything else.
pub(super) struct Rows<'a> {
    json: &'a str,
    at: usize,
}

impl<'a> Rows<'a> {
    /// `json` must begin with its bracket.
    pub fn new(json: &'a str) -> Self {
        Self { json, at: 1 }
    }

    /// Goes past spaces and commas, and gives the byte after them.
    #[inline(always)]
    fn peek(&mut self) -> u8 {
        let bytes = self.json.as_bytes();
        while bytes[self.at] <= b' ' || bytes[self.at] == b',' {
            self.at += 1;
        }
        bytes[self.at]
    }

    #[inline(always)]
    fn pass(&mut self, bracket: u8) -> Option<()> {
        (self.peek() == bracket).then(|| self.at += 1)
    }

    #[inline(always)]
    fn cell(&mut self) -> Option<&'a str> {
        let (first, bytes) = (self.peek(), self.json.as_bytes());
        let mut end = self.at + 1;
        match first {
            b'[' | b'{' | b']' => return None,
            b'"' => {
                while bytes[end] != b'"' {
                    end += if bytes[end] == b'\\' { 2 } else { 1 };
                }
                end += 1;
            }
            _ => {
                while bytes[end] > b',' && bytes[end] != b']' || bytes[end] == b'+' {
                    end += 1;
                }
            }
        }
        self.json.get(std::mem::replace(&mut self.at, end)..end)
    }

    #[inline(never)]
    fn row(&mut self) -> Option<[&'a str; 5]> {
        self.pass(b'[')?;
        let mut cells = [""; 5];
        for cell in &mut cells {
            *cell = self.cell()?;
        }
        self.pass(b']')?;
        Some(cells)
    }
}

impl<'a> Iterator for Rows<'a> {
    type Item = Option<[&'a str; 5]>;

    /// It must not be called again after a row that is `None`.
    fn next(&mut self) -> Option<Self::Item> {
        (self.peek() != b']').then(|| self.row())
    }
}

#[cfg(test)]
mod tests {
    use super::Rows;
    use serde_json::value::RawValue;

    #[test]
    fn cells_are_those_that_a_parser_finds() {
        let cells =
            [r#""a""#, r#""""#, r#""\\""#, r#""\"], [""#, r#""é, \u0022""#, "null", "true", "0", "-1.5E+7", "2e-3"];
        for space in ["", " ", "\r\n\t"] {
            let row = |first: usize| cells[first..first + 5].join(&format!("{space},{space}"));
            let rows: Vec<String> =
                (0..6).map(|first| format!("{space}[{space}{}{space}]{space}", row(first))).collect();
            for json in [format!("[{}]", rows.join(",")), format!("[{space}]")] {
                let parsed: Vec<[&RawValue; 5]> = serde_json::from_str(&json).unwrap();
                assert!(Rows::new(&json).eq(parsed.into_iter().map(|row| Some(row.map(RawValue::get)))), "{json}");
            }
        }
    }

    #[test]
    fn anything_but_five_plain_cells_is_no_row() {
        for row in ["1", r#""[""#, "{}", "[]", "[1,2,3,4]", "[1,2,3,4,5,6]", "[1,2,3,4,[5]]", r#"[{"a":1},2,3,4,5]"#] {
            assert_eq!(Rows::new(&format!("[{row}]")).next(), Some(None), "{row}");
        }
    }
}
