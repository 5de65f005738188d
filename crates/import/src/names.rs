//! Names as people type them: numbering them, and telling when two are the same.

use flippoint_core::order::ascending;
use flippoint_core::scenario::Name;
use flippoint_core::{Result, limits};
use std::collections::HashMap;

/// Numbers names in order of first appearance.
#[derive(Default)]
pub(super) struct Names {
    pub list: Vec<Name>,
    index: HashMap<Name, u32>,
}

impl Names {
    pub fn add(&mut self, name: &str) -> Result<usize> {
        if let Some(known) = self.find(name) {
            return Ok(known);
        }
        limits::check_name(name).map(|()| self.number(name.into()))
    }

    /// As [`Names::add`], for a name that was derived from a checked one.
    pub fn number(&mut self, name: Name) -> usize {
        self.find(&name).unwrap_or_else(|| {
            self.index.insert(name.clone(), self.list.len() as u32);
            self.list.push(name);
            self.list.len() - 1
        })
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.index.get(name).map(|&index| index as usize)
    }

    /// For each name, the first of the names that are the same once [`folded`].
    pub fn groups(&self) -> Vec<usize> {
        let (mut groups, mut firsts) = (Self::default(), Firsts::default());
        let group = |(index, name): (usize, &Name)| firsts.first((groups.number(folded(name)), 0), index);
        self.list.iter().enumerate().map(group).collect()
    }
}

/// Remembers the first value offered for each pair of numbers. One map type for every use keeps the page small.
#[derive(Default)]
pub(super) struct Firsts(HashMap<(usize, usize), usize>);

impl Firsts {
    #[inline(never)]
    pub fn first(&mut self, key: (usize, usize), value: usize) -> usize {
        *self.0.entry(key).or_insert(value)
    }
}

/// Finds names as written or, where only one fits, as [`folded`].
pub(super) struct Finder {
    exact: HashMap<Name, u32>,
    loose: HashMap<Name, u32>,
}

impl Finder {
    const SEVERAL: u32 = u32::MAX;

    pub fn new(names: &[Name]) -> Self {
        let mut finder = Self { exact: HashMap::new(), loose: HashMap::new() };
        for (index, name) in (0..).zip(names) {
            finder.exact.insert(name.clone(), index);
            let key = folded(name);
            let index = if finder.loose.contains_key(&key) { Self::SEVERAL } else { index };
            finder.loose.insert(key, index);
        }
        finder
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        let found = self.exact.get(name).or_else(|| self.loose.get(&folded(name)));
        found.filter(|&&index| index != Self::SEVERAL).map(|&index| index as usize)
    }
}

/// A name without regard to letter case or to the kind and number of spaces.
pub(super) fn folded(name: &str) -> Name {
    let mut folded = String::new();
    for word in name.split_whitespace() {
        folded.extend((!folded.is_empty()).then_some(' '));
        folded.extend(word.chars().flat_map(char::to_lowercase));
    }
    folded.into()
}

/// A heading in lower case, with only its letters, digits and primes: `Next state` is `nextstate`.
pub(super) fn keyword(heading: &str) -> String {
    let plain = heading.chars().map(|letter| if "’′".contains(letter) { '\'' } else { letter.to_ascii_lowercase() });
    plain.filter(|&letter| letter.is_ascii_alphanumeric() || letter == '\'').collect()
}

/// Whether `word` is among the space-separated `words`.
pub(super) fn is_among(word: &str, words: &str) -> bool {
    words.split(' ').any(|known| known == word)
}

/// The name `3` for `3.0` or `3.000e+00`, as pandas and NumPy write whole numbers among decimals.
pub(super) fn without_decimals(name: &str) -> Option<String> {
    let value: f64 = name.contains('.').then(|| name.parse().ok())??;
    (value.fract() == 0.0 && value.abs() <= limits::NUMBER_SIZE).then(|| (value as i64).to_string())
}

/// The indices of `names` in the order of their numbers, if all are numbers.
pub(super) fn order_by_number(names: &[Name]) -> Option<Vec<usize>> {
    let number = |name: &Name| name.parse::<f64>().ok().filter(|number| number.is_finite());
    names.iter().map(number).collect::<Option<Vec<f64>>>().map(|numbers| ascending(&numbers))
}
