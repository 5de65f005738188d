//! Estimates as NumPy saves them, and what the axes of any array stand for.

use super::draft::Draft;
use super::layout::label_numbers;
use super::series::run_in_name;
use super::{Tables, check_values, is_named_q};
use crate::npy::Array;
use crate::npz::Member;
use flippoint_core::{Result, quoted, refusal};

pub(super) const SHAPES: &str =
    "states × actions, with checkpoints or runs × checkpoints in front if there are several";

/// How many of an array's last axes make one table: 3 if they are the grid's rows, columns and actions.
pub(super) fn table_axes(shape: &[usize], tables: &Tables) -> Result<usize> {
    let Some(grid) = tables.layout.grid else { return Ok(2) };
    let (height, width) = (grid.height(), grid.width);
    if !shape.ends_with(&[height, width, 4]) {
        return Ok(2);
    }
    if shape.len() > 4 || height == 1 || !tables.layout.fits_rows(width) {
        return Ok(3);
    }
    let (refusal, choices) = match shape {
        [first, _, _, _] => (
            refusal!(
                Ambiguous,
                "An array of shape ({first}, {height}, {width}, 4) could be checkpoints by the grid’s rows and \
                 columns, or runs of {height} checkpoints. Save it with a row for every cell."
            ),
            ["One run’s checkpoints, by the grid’s rows and columns.", "Runs × checkpoints × states × actions."],
        ),
        _ => (
            refusal!(
                Ambiguous,
                "An array of shape ({height}, {width}, 4) could be one table by the grid’s rows and columns, or \
                 {height} tables. Save one table as states × actions, or several with a row for every cell."
            ),
            ["One table, by the grid’s rows and columns.", "Several tables, each with a row for each state."],
        ),
    };
    let chosen = tables.interview.ask("What does the array hold?", &choices, Err(refusal))?;
    Ok(if chosen == 0 { 3 } else { 2 })
}

/// `name` may be empty. An array that `has_siblings` in its archive is a run of that name, if it has an axis of checkpoints.
pub(super) fn read(array: &Array, name: &str, has_siblings: bool, tables: &mut Tables) -> Result<()> {
    let shape = &array.shape[..];
    let outer = &shape[..shape.len().saturating_sub(table_axes(shape, tables)?)];
    let (runs, checkpoints, width) = match (outer, shape.last()) {
        ([], Some(&width)) => (1, 1, width),
        (&[checkpoints], Some(&width)) => (1, checkpoints, width),
        (&[runs, checkpoints], Some(&width)) => (runs, checkpoints, width),
        _ => {
            let shape: Vec<String> = shape.iter().map(usize::to_string).collect();
            return Err(refusal!(Shape, "The array has shape ({}). Save {SHAPES}.", shape.join(", ")));
        }
    };
    let table_count = runs.saturating_mul(checkpoints);
    tables.check_room(table_count)?;
    let size = array.len().checked_div(table_count).unwrap_or(0);
    check_values(size)?;
    for table in 0..table_count {
        let mut draft = Draft::default();
        for index in 0..size {
            draft.push(index / width, index % width, array.get(table * size + index), 0);
        }
        let checkpoint = format!("checkpoint {}", table % checkpoints);
        let (run, label) = match (runs, checkpoints, has_siblings) {
            (1, 1, _) if outer.is_empty() || !has_siblings => (run_in_name(name), name.into()),
            (1, _, false) => (None, format!("{name} {table}")),
            (1, _, true) => (Some(name.into()), checkpoint),
            (_, _, false) => (Some(format!("run {}", table / checkpoints)), checkpoint),
            (_, _, true) => (Some(format!("{name}, run {}", table / checkpoints)), checkpoint),
        };
        tables.add(run.as_deref(), label.trim_start(), &draft)?;
    }
    Ok(())
}

pub(super) fn read_archive(members: &[Member], tables: &mut Tables) -> Result<()> {
    let chosen = chosen_members(members, tables)?;
    for member in &chosen {
        let array = Array::read(&member.bytes).map_err(|error| error.within(quoted(&member.name)))?;
        read(&array, &member.name, chosen.len() > 1, tables)?;
    }
    Ok(())
}

/// Visit counts and rewards are saved beside a table, and have its shape. So only a name tells which array is meant.
fn chosen_members<'m>(members: &'m [Member], tables: &Tables) -> Result<Vec<&'m Member>> {
    let named: Vec<&Member> = members.iter().filter(|member| is_named_q(&member.name)).collect();
    if named.len() == 1 {
        return Ok(named);
    }
    let is_table = |member: &&Member| Array::read(&member.bytes).is_ok_and(|array| array.shape.len() > 1);
    let candidates: Vec<&Member> = members.iter().filter(is_table).collect();
    let names: Vec<&str> = candidates.iter().map(|member| &*member.name).collect();
    if candidates.is_empty() {
        return Ok(members.iter().take(1).collect());
    }
    // A series such as “run1”, “run2”, or “seed1_ep100”, “seed1_ep200”.
    let is_series = label_numbers(&names).is_some() || names.iter().all(|name| run_in_name(name).is_some());
    if candidates.len() == 1 || is_series {
        return Ok(candidates);
    }
    let mut choices: Vec<String> = names.into_iter().map(quoted).collect();
    let refusal = refusal!(
        Ambiguous,
        "The file has several arrays: {}. Name the estimates Q, as in np.savez(file, Q=Q).",
        choices.join(", ")
    );
    choices.push("All of them, as separate tables".into());
    let chosen = tables.interview.ask("Which array holds the estimates?", &choices, Err(refusal))?;
    Ok(candidates.get(chosen).map_or(candidates.clone(), |&member| vec![member]))
}
