//! Which training run a table belongs to, what it is called, and the order of the checkpoints.

use super::layout::order_by_suffix;
use crate::names::{Names, is_among, order_by, order_by_number};
use crate::text;
use flippoint_core::scenario::{Name, Run};
use std::ops::Range;

pub(super) const RUN_WORDS: &str = "run runs runid seed seeds trial trials rep repeat repetition replicate table";
pub(super) const CHECKPOINT_WORDS: &str = "checkpoint checkpoints checkpointid ckpt episode episodes ep step steps \
    timestep timesteps globalstep iteration iterations iter epoch sweep";

/// A bare number gets a noun, so that "3" reads "seed 3".
pub(super) fn titled(noun: &str, label: &str) -> String {
    if label.parse::<f64>().is_ok() { format!("{noun} {label}") } else { label.into() }
}

/// The indices of labels such as `500` or `ep500` by their numbers. Other labels stay as they came.
pub(super) fn in_order(labels: &Names) -> Vec<usize> {
    let labels: Vec<Name> = labels.list.iter().cloned().collect();
    order_by_number(&labels).or_else(|| order_by_suffix(&labels)).unwrap_or((0..labels.len()).collect())
}

/// The tables of one file, under the labels that they have there.
pub(crate) struct FileTables<'a> {
    stem: &'a str,
    tables: Vec<Run>,
}

impl<'a> FileTables<'a> {
    pub fn new(name: &'a str, mut tables: Vec<Run>) -> Self {
        // A run needs a name only to tell it from others.
        if tables.iter().all(|table| table.run == tables[0].run) {
            tables.iter_mut().for_each(|table| table.run = None);
        }
        Self { stem: Some(text::stem(name)).filter(|stem| !stem.is_empty()).unwrap_or("Table"), tables }
    }

    /// The tables of a file that is opened alone.
    fn alone(mut self) -> Vec<Run> {
        let is_single = self.tables.len() == 1;
        for table in self.tables.iter_mut().filter(|table| table.run.is_none()) {
            table.name = if is_single { self.stem.into() } else { format!("{} [{}]", self.stem, table.name).into() };
        }
        self.tables
    }

    /// The tables of a file that is a run called `title`, or that has runs of its own.
    fn into_runs(mut self, title: &str) -> Vec<Run> {
        for table in &mut self.tables {
            table.run = Some(table.run.as_ref().map_or(title.into(), |run| format!("{title}, {run}").into()));
            table.name = titled("checkpoint", &table.name).into();
        }
        self.tables
    }
}

/// The tables of all files, in the natural order of the files' names.
///
/// A file of several tables is a run. Single tables are one run's checkpoints, unless their names give their runs.
pub(crate) fn gather(files: Vec<FileTables>) -> Vec<Run> {
    let keys: Vec<String> = files.iter().map(|file| natural_key(file.stem)).collect();
    let is_alone = files.len() == 1;
    let mut files: Vec<Option<FileTables>> = files.into_iter().map(Some).collect();
    let (mut all, mut titles) = (Vec::new(), Vec::new());
    for index in order_by(keys.len(), &|a, b| keys[a].cmp(&keys[b])) {
        let file = files[index].take().expect("the order has each file once");
        let stem = file.stem;
        if is_alone {
            return file.alone();
        } else if file.tables.len() == 1 {
            let run = run_in_name(stem).map(Name::from);
            all.extend(file.alone().into_iter().map(|table| Run { run: run.clone(), ..table }));
        } else {
            // Files from different folders may have one name, and are still different runs.
            let namesakes = titles.iter().filter(|&&title| title == stem).count();
            let title = if namesakes == 0 { stem.into() } else { format!("{stem} ({})", namesakes + 1) };
            titles.push(stem);
            all.extend(file.into_runs(&title));
        }
    }
    all
}

/// A name with its numbers padded, so that `q2` sorts before `q10`.
fn natural_key(name: &str) -> String {
    let (mut key, mut rest) = (String::new(), name);
    while let Some(digits) = first_number(rest) {
        key += &format!("{}{:0>20}", rest[..digits.start].to_lowercase(), &rest[digits.clone()]);
        rest = &rest[digits.end..];
    }
    key + &rest.to_lowercase()
}

fn first_number(text: &str) -> Option<Range<usize>> {
    let start = text.bytes().position(|byte| byte.is_ascii_digit())?;
    Some(start..start + text.bytes().skip(start).take_while(u8::is_ascii_digit).count())
}

const SEPARATORS: [char; 5] = ['_', '-', ' ', '=', '.'];

/// `sarsa_seed1` for `sarsa_seed1_ep100`: the name without its checkpoint, if it numbers a run.
pub(super) fn run_in_name(name: &str) -> Option<String> {
    let run = numbered_word(name, RUN_WORDS)?;
    let Some(checkpoint) = numbered_word(name, CHECKPOINT_WORDS) else {
        // “q_table_100” counts tables, which may well be checkpoints, and so may a number after the run's.
        let is_run = !name[run.clone()].to_ascii_lowercase().starts_with("table");
        let end = if first_number(&name[run.end..]).is_some() { run.end } else { name.len() };
        return is_run.then(|| name[..end].into());
    };
    // Further numbers at the end, such as a score or a time, differ from one checkpoint to the next.
    let end = run.end.max(checkpoint.end);
    let end = if first_number(&name[end..]).is_some() { end } else { name.len() };
    let rest = [name[..checkpoint.start].trim_end_matches(SEPARATORS), &name[checkpoint.end..end]].concat();
    Some(rest.trim_matches(SEPARATORS).into())
}

/// Where `name` first has one of `words` with a number after it.
fn numbered_word(name: &str, words: &str) -> Option<Range<usize>> {
    let mut from = 0;
    while let Some(digits) = first_number(&name[from..]) {
        let before = name[..from + digits.start].trim_end_matches(SEPARATORS);
        let start = before.len() - before.bytes().rev().take_while(u8::is_ascii_alphabetic).count();
        from += digits.end;
        if is_among(&before[start..].to_ascii_lowercase(), words) {
            return Some(start..from);
        }
    }
    None
}
