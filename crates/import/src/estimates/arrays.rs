//! Estimates as NumPy saves them, and what the axes of any array stand for.

use super::draft::Draft;
use super::layout::label_numbers;
use super::{Tables, check_values, is_named_q};
use crate::npy::Array;
use crate::npz::Member;
use flippoint_core::{Result, limits, quoted, refusal};

/// How many of an array's last axes make one table: 3 if they are the grid's rows, columns and actions.
pub(super) fn table_axes(shape: &[usize], tables: &Tables) -> Result<usize> {
    let Some(grid) = tables.layout.grid else { return Ok(2) };
    let (height, width) = (grid.height(), grid.width);
    if !shape.ends_with(&[height, width, 4]) {
        return Ok(2);
    }
    if shape.len() > 3 || height == 1 || !tables.layout.fits_rows(width) {
        return Ok(3);
    }
    let refusal = refusal!(
        Ambiguous,
        "An array of shape ({height}, {width}, 4) could be one table by the grid’s rows and columns, or {height} \
         tables. Save one table as states × actions, or several with a row for every cell."
    );
    let choices = ["One table, by the grid’s rows and columns.", "Several tables, each with a row for each state."];
    let chosen = tables.interview.ask("What does the array hold?", &choices, Err(refusal))?;
    Ok(if chosen == 0 { 3 } else { 2 })
}

/// `name` goes before the number of each table, and may be empty.
pub(super) fn read(array: &Array, name: &str, tables: &mut Tables) -> Result<()> {
    check_values(array.len())?;
    let (table_count, width) = match (&array.shape[..], table_axes(&array.shape, tables)?) {
        ([] | [_, _, _, _, _, ..], _) | ([_, _, _, _], 2) => {
            let shape: Vec<String> = array.shape.iter().map(usize::to_string).collect();
            return Err(refusal!(
                Shape,
                "The array has shape ({}). Save states × actions, or tables × states × actions.",
                shape.join(", ")
            ));
        }
        ([first, .., last], axes) if array.shape.len() > axes => (*first, *last),
        ([.., last], _) => (1, *last),
    };
    limits::TABLES.check(table_count)?;
    let size = array.len().checked_div(table_count).unwrap_or(0);
    for table in 0..table_count {
        let mut draft = Draft::default();
        for index in 0..size {
            draft.push(index / width, index % width, array.get(table * size + index), 0);
        }
        let label = if table_count == 1 { name.into() } else { format!("{name} {table}") };
        tables.add(label.trim_start(), &draft)?;
    }
    Ok(())
}

pub(super) fn read_archive(members: &[Member], tables: &mut Tables) -> Result<()> {
    for member in chosen_members(members, tables)? {
        let array = Array::read(&member.bytes).map_err(|error| error.within(quoted(&member.name)))?;
        read(&array, &member.name, tables)?;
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
    // A series such as “run1”, “run2”.
    if candidates.len() == 1 || label_numbers(&names).is_some() {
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
