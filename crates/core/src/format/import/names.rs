//! Names as people type them: numbering them, and telling when two are the same.

use crate::scenario::Name;
use crate::{Result, limits};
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
        limits::check_name(name)?;
        let name = Name::from(name);
        self.index.insert(name.clone(), self.list.len() as u32);
        self.list.push(name);
        Ok(self.list.len() - 1)
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.index.get(name).map(|&index| index as usize)
    }

    /// For each name, the number of its group of names that differ only as [`folded`] ignores.
    pub fn groups(&self) -> Vec<usize> {
        let mut first = HashMap::new();
        (0u32..).zip(&self.list).map(|(index, name)| *first.entry(folded(name)).or_insert(index) as usize).collect()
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
            finder.loose.entry(folded(name)).and_modify(|other| *other = Self::SEVERAL).or_insert(index);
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
    let numbers: Vec<f64> = names.iter().map(number).collect::<Option<_>>()?;
    Some(sorted_indices(names.len(), &|a, b| numbers[a].total_cmp(&numbers[b])))
}

/// One sort, which keeps equal items in order, for every use, since each instance of a generic one adds kilobytes to the page.
pub(super) fn sorted_indices(count: usize, compare: &dyn Fn(usize, usize) -> std::cmp::Ordering) -> Vec<usize> {
    let mut indices: Vec<usize> = (0..count).collect();
    indices.sort_unstable_by(|&a, &b| compare(a, b).then(a.cmp(&b)));
    indices
}
