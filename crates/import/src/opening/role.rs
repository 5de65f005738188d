//! Tells a model from estimates by content. A faulty file must get the refusal of what it was meant to be.

use super::{File, OpenedModel, in_file};
use crate::{Imported, estimates, read_estimates};
use flippoint_core::{Error, ErrorKind, Problem, Result, quoted, refusal};

/// The model among the files, or its fault. `None` if all are estimates, for `current` if that is given.
pub(super) fn find_model(
    files: &[File],
    models: &[Result<Imported>],
    current: Option<&Problem>,
) -> Option<Result<OpenedModel>> {
    let mut found: Option<OpenedModel> = None;
    let mut faults = Vec::new();
    for index in 0..files.len() {
        match (OpenedModel::check(index, models), &found) {
            (Ok(_), Some(first)) => {
                let (first, second) = (quoted(&files[first.index].name), quoted(&files[index].name));
                return Some(Err(refusal!(
                    Ambiguous,
                    "{first} and {second} are both models. Choose one, with any tables for it."
                )));
            }
            (Ok(model), None) => found = Some(model),
            (Err(fault), _) => faults.push(fault),
        }
    }
    if let Some(model) = found {
        return Some(Ok(model));
    }
    let index = match files {
        [file] if !holds_table(file, current) => 0,
        _ => (0..files.len()).find(|&index| is_meant_as_model(&files[index], &faults[index], current))?,
    };
    Some(Err(in_file(faults.swap_remove(index), index, files)))
}

/// The model among files that the reader says have one.
pub(super) fn require_model(files: &[File], models: &[Result<Imported>]) -> Result<OpenedModel> {
    match files {
        [_] => OpenedModel::check(0, models),
        _ => find_model(files, models, None)
            .unwrap_or_else(|| Err(refusal!(Unrecognised, "None of these files is a model."))),
    }
}

/// Whether there is anything like a table of estimates in the file, even a faulty one.
fn holds_table(file: &File, current: Option<&Problem>) -> bool {
    let is_found =
        |problem| !read_estimates("", &file.bytes, problem).is_err_and(|fault| fault.kind() == ErrorKind::Unrecognised);
    estimates::is_array(&file.bytes) || current.is_some_and(is_found)
}

/// Whether an importer recognised the file as its kind of model, before it came upon `fault`.
fn is_meant_as_model(file: &File, fault: &Error, current: Option<&Problem>) -> bool {
    // Some dictionaries of estimates begin just as a dictionary of transitions does.
    let fits = |problem| read_estimates("", &file.bytes, problem).is_ok();
    fault.kind() != ErrorKind::Unrecognised && !estimates::is_array(&file.bytes) && !current.is_some_and(fits)
}
