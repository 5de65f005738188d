//! Finds the statements that may change a variable, under its own name or any other.
//!
//! The script is traced into a graph of where values flow (`statements`, `expressions`, `calls`), without regard to
//! the order of its statements. A variable may be changed if a part of it can flow to something that is (`flows`).

mod calls;
mod expressions;
mod flows;
mod known;
mod layers;
mod scopes;
mod statements;
mod tokens;

use calls::{Call, Function};
use flows::Flows;
use scopes::Scopes;
use std::collections::{HashMap, HashSet};

/// A statement, or a block's header with whatever follows it on its line.
pub(super) struct Statement<'a> {
    pub code: &'a str,
    pub offset: usize,
    /// How many blocks it is in.
    pub depth: usize,
}

/// Everything that a script does with its values.
#[derive(Default)]
pub(super) struct Changes<'a> {
    flows: Flows,
    scopes: Scopes<'a>,
    /// The script's own functions and methods. Several may have one name.
    functions: HashMap<&'a str, Vec<Function<'a>>>,
    /// Followed last, since a function may be defined below a call to it.
    calls: Vec<Call<'a>>,
    /// The names that were imported from libraries whose functions are known.
    imports: HashSet<&'a str>,
    /// A statement such as `exec(…)`, which can change any variable.
    wildcard: Option<usize>,
    /// Where the statement that is being traced begins.
    offset: usize,
}

impl<'a> Changes<'a> {
    pub fn trace(statements: &[Statement<'a>]) -> Self {
        let mut changes = Self::default();
        for statement in statements {
            changes.offset = statement.offset;
            changes.scopes.close_blocks(statement.depth);
            changes.statement(&tokens::of(statement.code), statement.depth);
        }
        for call in std::mem::take(&mut changes.calls) {
            changes.follow_call(&call);
        }
        changes.scopes.link_outer_names(&mut changes.flows);
        changes
    }

    /// The offset of a statement that may change the variable `name`, which was written out at `assigned_at`.
    /// `written` gives the code of any variable's value.
    pub fn find(&self, name: &str, assigned_at: usize, written: &dyn Fn(&str) -> Option<&'a str>) -> Option<usize> {
        let variable = self.scopes.global(name)?;
        let rebound = variable.bound_at.filter(|&offset| offset > assigned_at);
        let in_place = || self.flows.first_change(variable.node, &layers::of(written(name)?, written));
        rebound.or_else(in_place).or(self.wildcard)
    }
}
