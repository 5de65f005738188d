//! Edits to a scenario's world. Each is a method of [`Scenario`] that returns the edited scenario.
//!
//! Whatever refers to states and actions by name follows the edit. An edit may leave the table half-finished, for
//! [`Problem::new`](crate::Problem::new) to report. Entries are dropped and added only once the table is whole again,
//! so nothing is lost on the way.

mod conform;
mod follow;
mod grid;
mod rows;
mod states;

use super::{Name, Named, Number, Pick, Reference, Scenario, Table, World};
use crate::model::{Model, Policy};
use crate::{Result, limits, readable};
use std::collections::HashSet;
use std::sync::Arc;

impl Scenario {
    /// Starts episodes at `start`. In a grid, a single state becomes the start cell, to which cliffs lead too.
    #[must_use]
    pub fn set_start(&self, start: Pick) -> Self {
        if let (World::Grid(grid), Pick::One(name)) = (&*self.world, &start)
            && let Some(index) = grid.state_cells().find(|&index| grid.name(index) == *name)
        {
            return self.with_start_cell(grid, index);
        }
        Self { start: Some(Arc::new(start)), ..self.clone() }
    }

    /// The names at which a table's episodes start, with their probabilities as written.
    pub fn start_shares(&self) -> Named<Number> {
        let only = match (self.start.as_deref(), &*self.world) {
            (Some(Pick::Mix(shares)), _) => return shares.clone(),
            (Some(Pick::One(name)), _) => Some(name),
            (None, World::Table(table)) => table.transitions.first().map(|row| &row.state),
            (None, World::Grid(_)) => None,
        };
        only.into_iter().map(|name| (name.clone(), 1.into())).collect()
    }

    /// Sets the probability of starting at `name`, and leaves the others as they are.
    #[must_use]
    pub fn set_start_share(&self, name: &Name, share: Number) -> Self {
        let mut shares = self.start_shares();
        shares.insert(name.clone(), share);
        shares.retain(|_, share| share.value() != 0.0);
        self.set_start(match shares.first() {
            Some((only, share)) if shares.len() == 1 && share.value() == 1.0 => Pick::One(only.clone()),
            _ => Pick::Mix(shares),
        })
    }

    /// Draws a state or a terminal at `[x, y]`, kept within 0 to 100 and rounded so that links stay short.
    #[must_use]
    pub fn set_position(&self, name: &str, position: [f64; 2]) -> Self {
        let mut edited = self.clone();
        Arc::make_mut(&mut edited.positions).insert(name.into(), position.map(coordinate));
        edited
    }

    /// Makes the reference choose `pick` at `state`. A uniform or optimal reference is first written out from
    /// `present`, which is that policy on `model`.
    ///
    /// # Errors
    /// If the model has no such state.
    pub fn set_reference_at(&self, model: &Model, present: &Policy, state: &str, pick: Pick) -> Result<Self> {
        let name = model.name(model.find_state(state)?);
        let mut picks: Named<Pick> = match &self.reference {
            Reference::Given(picks) => (**picks).clone(),
            _ => model.names().iter().zip(present).map(|(name, choice)| (name.clone(), choice.named(model))).collect(),
        };
        picks.insert(name.clone(), pick);
        Ok(Self { reference: Reference::Given(Arc::new(picks)), ..self.clone() })
    }

    /// Applies `change` to a copy of the table. A grid is turned into a table first.
    fn edit_table(&self, change: &mut dyn FnMut(&mut Table, &mut Self) -> Result<()>) -> Result<Self> {
        let mut edited = self.grid_to_table()?;
        let World::Table(mut table) = (*edited.world).clone() else { return Ok(edited) };
        let first_state = |table: &Table| table.transitions.first().map(|row| row.state.clone());
        // The default start is the first state. Naming it keeps it from moving when the rows do.
        let was_default = edited.start.is_none();
        if was_default {
            edited.start = first_state(&table).map(|name| Arc::new(Pick::One(name)));
        }
        change(&mut table, &mut edited)?;
        // Unlike any other fault, too many states would keep the table from being read back once it is saved.
        limits::STATES.check(state_count(&table))?;
        if was_default && edited.start.as_deref() == first_state(&table).map(Pick::One).as_ref() {
            edited.start = None;
        }
        Ok(edited.with_world(World::Table(table)))
    }

    fn with_world(mut self, world: World) -> Self {
        // Building a large model takes a while, and a brush makes many edits.
        if self.names_states()
            && let Ok(model) = Model::new(&world)
        {
            self.conform_to(&model);
        }
        Self { world: Arc::new(world), ..self }
    }
}

fn state_count(table: &Table) -> usize {
    // A state's rows mostly stand together, so few names need hashing.
    let runs = table.transitions.chunk_by(|above, below| above.state == below.state);
    runs.map(|rows| &rows[0].state).collect::<HashSet<_>>().len()
}

fn coordinate(value: f64) -> Number {
    Number::clamped((value.clamp(0.0, 100.0) * 10.0).round() / 10.0)
}

/// A computed probability as a person would type it.
fn probability(value: f64) -> Number {
    Number::simple_fraction(value).unwrap_or(Number::clamped(readable::tidy(value)))
}

fn checked_name(text: &str) -> Result<Name> {
    limits::check_name(text.trim()).map(|()| text.trim().into())
}
