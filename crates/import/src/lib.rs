//! Reads models and tables of estimates from the files that people already have.
//!
//! The kind of a file is told from its content, since pasted text has no name. Text is either a table of cells
//! (`delimited`) or code (`script`, `literal`), which covers JSON too. Code is read as data and never run.
//!
//! [`read_model`] and [`read_estimates`] are for callers who cannot be asked anything. [`Opening`] is for a dialog: it
//! tells models from estimates, and asks where a file can be read in two ways.

mod arithmetic;
mod arrays;
mod code_model;
mod decimals;
mod delimited;
mod delimited_model;
mod dictionary;
mod estimates;
mod literal;
mod names;
mod npy;
mod npz;
mod opening;
mod questions;
mod results;
mod rows;
mod scan;
mod script;
mod text;

pub use estimates::{Estimates, TableLayout, read_estimates};
pub use opening::{File, ModelPreview, Opening, Role, TablesPreview, Target, equal_world};
pub use questions::Question;

use flippoint_core::format::read_scenario;
use flippoint_core::scenario::{Cell, Name, Number, Pick, Scenario, World};
use flippoint_core::{ErrorKind, Result, refusal};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// What the reader supplies. Each applies only if the file has none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Given {
    /// The discount.
    pub gamma: Option<Number>,
    /// Where episodes begin.
    pub start: Option<Pick>,
}

/// What was understood of a file, for a preview.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Imported {
    /// The model, with whatever else the file gave.
    pub scenario: Scenario,
    /// What the file was read as.
    pub kind: Kind,
    /// Next states without rows, which were taken as terminal. A misspelt state shows up here.
    pub assumed_terminal: Vec<Name>,
    /// Neither the file nor the reader gave a discount, and the scenario holds 0.9.
    pub needs_gamma: bool,
    /// The first state is no safe guess at the start, and the scenario has none.
    pub needs_start: bool,
    /// Sentences on what was normalised or left out.
    pub remarks: Vec<String>,
}

/// The kinds of file that hold a model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    /// Flip Point's own scenario file.
    Scenario,
    /// A report, which holds its scenario.
    Results,
    /// Delimited text with a row for each transition.
    Csv,
    /// Gymnasium's `P`.
    Gymnasium,
    /// Outcomes by state and action, in Python or JSON.
    Dictionary,
    /// pymdptoolbox's arrays of transitions and rewards.
    MdpToolbox,
    /// QuantEcon's `R` and `Q`.
    QuantEcon,
}

impl Kind {
    /// A phrase that can follow "Read as".
    pub fn describe(self) -> &'static str {
        match self {
            Self::Scenario => "a scenario file",
            Self::Results => "the scenario of a results file",
            Self::Csv => "a table of transitions",
            Self::Gymnasium => "a Gymnasium table",
            Self::Dictionary => "a dictionary of transitions",
            Self::MdpToolbox => "pymdptoolbox arrays",
            Self::QuantEcon => "QuantEcon arrays",
        }
    }
}

impl Imported {
    /// The scenario, once nothing is missing.
    ///
    /// # Errors
    /// If the discount or the start is still needed.
    pub fn complete(self) -> Result<Scenario> {
        const GAMMA: &str = "The file has no discount, so give “gamma”.";
        const START: &str = "A Gymnasium table does not say where episodes begin, so give “start”.";
        match (self.needs_gamma, self.needs_start) {
            (false, false) => Ok(self.scenario),
            (true, false) => Err(refusal!(Missing, "{GAMMA}")),
            (false, true) => Err(refusal!(Missing, "{START}")),
            (true, true) => Err(refusal!(Missing, "{GAMMA} {START}")),
        }
    }

    /// A model with neither discount nor start yet.
    fn new(scenario: Scenario, kind: Kind) -> Self {
        let needs_start = kind == Kind::Gymnasium;
        Self { scenario, kind, assumed_terminal: Vec::new(), needs_gamma: true, needs_start, remarks: Vec::new() }
    }

    /// Fills in what is still missing.
    fn supply(&mut self, given: &Given) {
        if let Some(gamma) = given.gamma.as_ref().filter(|_| self.needs_gamma) {
            self.scenario.gamma = gamma.clone();
            self.needs_gamma = false;
        }
        if let Some(start) = given.start.as_ref().filter(|_| !has_start(&self.scenario)) {
            self.scenario.start = Some(Arc::new(composed(start)));
            self.needs_start = false;
        }
    }
}

impl From<Scenario> for Imported {
    /// A scenario file, which lacks nothing.
    fn from(scenario: Scenario) -> Self {
        Self { needs_gamma: false, ..Self::new(scenario, Kind::Scenario) }
    }
}

/// `pick` with its names in the Unicode form that imported names have.
fn composed(pick: &Pick) -> Pick {
    let name = |name: &Name| Name::from(names::composed(name));
    match pick {
        Pick::One(only) => Pick::One(name(only)),
        Pick::Mix(shares) => Pick::Mix(shares.iter().map(|(key, share)| (name(key), share.clone())).collect()),
    }
}

fn has_start(scenario: &Scenario) -> bool {
    scenario.start.is_some()
        || match &*scenario.world {
            World::Table(_) => false,
            World::Grid(grid) => grid.cells.contains(&Cell::Start),
            World::Textbook(_) => true,
        }
}

fn placeholder_gamma() -> Number {
    Number::clamped(0.9)
}

/// Reads a model from a file of any [`Kind`]. `name` only gives the title, where the kind has none.
///
/// # Examples
/// ```
/// use flippoint_import::{Given, read_model};
/// let imported = read_model("walk.csv", b"s,a,next,p,r\nhome,go,work,1,2", &Given::default())?;
/// assert_eq!((&*imported.assumed_terminal[0], imported.needs_gamma), ("work", true));
/// # Ok::<(), flippoint_core::Error>(())
/// ```
///
/// # Errors
/// If the file is of no known kind, is ambiguous, does not describe a model or passes a limit. The message names the
/// line where there is one.
pub fn read_model(name: &str, bytes: &[u8], given: &Given) -> Result<Imported> {
    if npy::is_npy(bytes) {
        return Err(refusal!(Syntax, "A .npy file holds one array, which is not a whole model. Open it as estimates."));
    }
    if npz::is_npz(bytes) {
        return Err(refusal!(
            Syntax,
            "A .npz file is read only as estimates. Save a model’s arrays as JSON, with tolist()."
        ));
    }
    let text = text::decode(bytes)?;
    // Most large files are scenarios, and looking for anything else takes longer than reading one.
    let mut imported = match read_scenario(text) {
        Ok(scenario) => Imported::from(scenario),
        Err(error) if error.kind() == ErrorKind::Limit => return Err(error),
        Err(_) => match results::scenario(text) {
            Some(scenario) => return Ok(Imported { kind: Kind::Results, ..code_model::read(&scenario)? }),
            // A title or a name such as “x=(0, 1)” makes a table look like code.
            None if script::is_code(text) => {
                code_model::read(text).or_else(|error| delimited_model::read(text).map_err(|_| error))?
            }
            None => delimited_model::read(text)?,
        },
    };
    if imported.kind != Kind::Scenario {
        imported.scenario.title = text::stem(name).into();
    }
    imported.supply(given);
    Ok(imported)
}
