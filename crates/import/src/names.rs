//! Names as people type them: numbering them, and telling when two are the same.

use flippoint_core::scenario::Name;
use flippoint_core::{Result, limits};
use icu_normalizer::ComposingNormalizerBorrowed;
use indexmap::IndexSet;
use std::borrow::Cow;
use std::cell::OnceCell;
use std::cmp::Ordering;
use std::collections::HashMap;

pub(super) type NameSet = IndexSet<Name, foldhash::fast::RandomState>;

/// Numbers names in order of first appearance, and keeps them [`composed`].
#[derive(Clone, Default)]
pub(super) struct Names {
    pub list: NameSet,
}

impl Names {
    /// The number of `name`, which is checked and added if it is new.
    pub fn add(&mut self, name: &str) -> Result<usize> {
        if let Some(known) = self.find(name) {
            return Ok(known);
        }
        let name = composed(name);
        limits::check_name(&name)?;
        Ok(self.list.insert_full(name.into()).0)
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.list.get_index_of(name).or_else(|| self.list.get_index_of(&*composed(name)))
    }

    /// For each name, the first of the names that are the same once [`folded`].
    pub fn groups(&self) -> Vec<usize> {
        let mut firsts = HashMap::new();
        self.list.iter().enumerate().map(|(index, name)| *firsts.entry(folded(name)).or_insert(index)).collect()
    }
}

/// Finds names as written or, where only one fits, as [`composed`] or else as [`folded`].
pub(super) struct Finder {
    names: Vec<Name>,
    /// The names in each of the [`FORMS`], with `None` where several have the same. Most files need only the first.
    by_form: [OnceCell<HashMap<Name, Option<usize>>>; 3],
}

/// From the strictest to the loosest.
const FORMS: [fn(&str) -> Name; 3] = [|name| name.into(), |name| composed(name).into(), folded];

impl Finder {
    pub fn new(names: &[Name]) -> Self {
        Self { names: names.to_vec(), by_form: Default::default() }
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        let mut forms = FORMS.into_iter().zip(&self.by_form);
        *forms.find_map(|(form, index)| index.get_or_init(|| self.index(form)).get(&form(name)))?
    }

    fn index(&self, form: fn(&str) -> Name) -> HashMap<Name, Option<usize>> {
        let mut index = HashMap::new();
        for (place, name) in self.names.iter().enumerate() {
            index.entry(form(name)).and_modify(|only| *only = None).or_insert(Some(place));
        }
        index
    }
}

/// A name in Unicode's form C, in which an accented letter has only one encoding.
pub(super) fn composed(name: &str) -> Cow<'_, str> {
    ComposingNormalizerBorrowed::new_nfc().normalize(name)
}

/// A name without regard to letter case, to how accents are encoded, or to the kind and number of spaces.
pub(super) fn folded(name: &str) -> Name {
    let mut folded = String::new();
    for word in composed(name).split_whitespace() {
        if !folded.is_empty() {
            folded.push(' ');
        }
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
    if !name.contains('.') {
        return None;
    }
    let value: f64 = name.parse().ok()?;
    (value.fract() == 0.0 && value.abs() <= limits::NUMBER_SIZE).then(|| (value as i64).to_string())
}

/// The indices of `names` in the order of their numbers, if all are numbers.
pub(super) fn order_by_number<'a>(names: impl IntoIterator<Item = &'a Name>) -> Option<Vec<usize>> {
    let number = |name: &Name| name.parse::<f64>().ok().filter(|number| number.is_finite());
    let numbers: Vec<f64> = names.into_iter().map(number).collect::<Option<_>>()?;
    Some(order_by(numbers.len(), &|a, b| numbers[a].total_cmp(&numbers[b])))
}

/// The indices below `count`, sorted. It is not generic, since each copy of the sort adds kilobytes to the page.
pub(super) fn order_by(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order: Vec<usize> = (0..count).collect();
    order.sort_by(|&a, &b| compare(a, b));
    order
}
