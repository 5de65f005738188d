//! The files that a reader has chosen, and all that is understood of them so far. The Open dialog only shows this.

mod built_in;
mod preview;
mod role;
mod target;

pub use built_in::equal_world;
pub use preview::{ModelPreview, TablesPreview};
pub use target::Target;

use crate::estimates::FileTables;
use crate::questions::{Interview, Question};
use crate::{Estimates, Given, Imported, estimates, read_model};
use flippoint_core::scenario::{Learn, Learning, Number, Pick, Scenario, Tab};
use flippoint_core::{Error, Problem, Result, quoted, refusal};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// A file, or pasted text, which has no name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct File {
    /// Gives a title, and tells files apart in messages. It does not decide how the file is read.
    pub name: String,
    /// The content.
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
}

/// What the files are taken for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// One file is a model, and any others are estimates for it.
    Model,
    /// All are estimates for the model that is open already.
    Estimates,
}

/// Files on their way to becoming a scenario.
///
/// ```
/// use flippoint_import::{File, Opening};
/// let file = |name: &str, text: &str| File { name: name.into(), bytes: text.into() };
/// let table = file("q.csv", "state,down,left\n0,5,7");
/// let model = file("walk.csv", "s,a,next,p,r\n0,0,end,1,1\n0,1,end,1,2");
/// let mut opening = Opening::new(vec![table, model], None);
///
/// assert_eq!(opening.questions()[0].text, "Which of the model’s numbered actions is “down”?");
/// opening.answer(0, 1);
/// opening.answer(1, 0);
/// opening.gamma = Some(1.into());
/// assert!(opening.scenario()?.estimator.is_some());
/// # Ok::<(), flippoint_core::Error>(())
/// ```
pub struct Opening {
    /// The discount for a model that has none.
    pub gamma: Option<Number>,
    /// What a single table estimates. Several tables leave the reference as it is.
    pub target: Target,
    /// The chance of a random action, for [`Target::OwnPolicy`].
    pub epsilon: Number,
    files: Vec<File>,
    /// Each file read as a model.
    models: Vec<Result<Imported>>,
    current: Option<Problem>,
    role: Role,
    start: Option<Pick>,
    takes_built_in: bool,
    /// Checked once, since it may be large.
    model: Option<OpenedModel>,
    estimates: Option<Estimates>,
    questions: Vec<Question>,
    refusal: Option<Error>,
}

struct OpenedModel {
    /// Its place among the files.
    index: usize,
    as_written: Reading,
    /// The built-in world that it equals.
    built_in: Option<Reading>,
}

struct Reading {
    imported: Imported,
    problem: Problem,
}

impl Opening {
    /// Reads `files` in the role that their content suggests. `current` is the scenario that is open, if one is.
    pub fn new(files: Vec<File>, current: Option<&Problem>) -> Self {
        let models = files.iter().map(|file| read_model(&file.name, &file.bytes, &Given::default())).collect();
        Self::with_models(files, models, current)
    }

    /// Begins again with the same files, now that `current` is open.
    #[must_use]
    pub fn renewed(self, current: Option<&Problem>) -> Self {
        Self::with_models(self.files, self.models, current)
    }

    /// [`Opening::new`], for a caller that has what [`read_model`] gives for each file, with nothing [`Given`].
    pub fn with_models(files: Vec<File>, models: Vec<Result<Imported>>, current: Option<&Problem>) -> Self {
        let model = role::find_model(&files, &models, current);
        let mut opening = Self {
            gamma: None,
            target: Target::Present,
            epsilon: Learning::default().epsilon,
            files,
            models,
            current: current.cloned(),
            role: if model.is_some() { Role::Model } else { Role::Estimates },
            start: None,
            takes_built_in: true,
            model: None,
            estimates: None,
            questions: Vec::new(),
            refusal: None,
        };
        opening.read(model);
        opening
    }

    /// The files that are being opened.
    pub fn files(&self) -> &[File] {
        &self.files
    }

    /// What the files are taken for.
    pub fn role(&self) -> Role {
        self.role
    }

    /// Overrules the role that the content suggested.
    pub fn set_role(&mut self, role: Role) {
        self.role = role;
        self.questions.clear();
        self.read((role == Role::Model).then(|| role::require_model(&self.files, &self.models)));
    }

    /// Gives a model without a start the state of this name, or takes that back if the name is empty.
    pub fn set_start(&mut self, name: &str) {
        self.start = Some(name.trim()).filter(|name| !name.is_empty()).map(|name| Pick::One(name.into()));
        // The start decides which states the tables need.
        if self.model.is_some() {
            self.read_tables();
        }
    }

    /// The title of the built-in world that the model equals, if there is one.
    pub fn built_in(&self) -> Option<&str> {
        Some(&self.model.as_ref()?.built_in.as_ref()?.imported.scenario.title)
    }

    /// Whether such a world is opened in the model's place. It is, unless the reader declines.
    pub fn takes_built_in(&self) -> bool {
        self.takes_built_in
    }

    /// Takes or declines the built-in world. Its states and actions have other names, so the tables are read again.
    pub fn set_takes_built_in(&mut self, is_taken: bool) {
        (self.takes_built_in, self.start) = (is_taken, None);
        self.questions.clear();
        if self.model.is_some() {
            self.read_tables();
        }
    }

    /// What the files do not settle. Those that have been answered stay, so that the answer can be changed.
    pub fn questions(&self) -> &[Question] {
        &self.questions
    }

    /// Takes an index into [`Opening::questions`], and one into that question's choices. More questions may follow.
    pub fn answer(&mut self, question: usize, choice: usize) {
        if let Some(question) = self.questions.get_mut(question).filter(|question| choice < question.choices.len()) {
            question.answer = Some(choice);
            self.read_tables();
        }
    }

    /// Why the files cannot be opened, if the fault is theirs or an answer's.
    pub fn refusal(&self) -> Option<&Error> {
        self.refusal.as_ref()
    }

    /// Whether nothing is refused and no question is open. A discount or a start may still be needed.
    pub fn is_ready(&self) -> bool {
        self.refusal.is_none() && self.open_question().is_none()
    }

    /// What was understood of the model, if one was read.
    pub fn model_preview(&self) -> Option<ModelPreview> {
        self.reading().map(|model| ModelPreview::new(&model.imported, &model.problem))
    }

    /// What was understood of the estimates, if any were read.
    pub fn tables_preview(&self) -> Option<TablesPreview> {
        Some(TablesPreview::new(self.estimates.as_ref()?, &self.problem().ok()?, self.given_gamma()))
    }

    /// The tables of estimates, if any were read.
    pub fn estimates(&self) -> Option<&Estimates> {
        self.estimates.as_ref()
    }

    /// The scenario that the files give, which has been checked.
    ///
    /// # Errors
    /// If they are refused, a question is open, or the discount or the start is missing or wrong.
    pub fn scenario(&self) -> Result<Scenario> {
        if let Some(error) =
            self.refusal.clone().or(self.open_question().map(|question| refusal!(Ambiguous, "{}", question.text)))
        {
            return Err(error);
        }
        if self.needs_gamma() && self.gamma.is_none() {
            return Err(refusal!(Missing, "This model has no discount. Type one from 0 to 1."));
        }
        let problem = self.problem()?;
        let mut scenario = problem.scenario().clone();
        if let Some(estimates) = &self.estimates {
            scenario = problem.with_tables(estimates.runs.clone());
            if let [table] = &estimates.runs[..] {
                scenario.reference = self.target.reference(&problem, &table.q, &self.epsilon)?;
                scenario.tab = Tab::Perturb;
            } else if scenario.own_runs().len() == scenario.runs.len() {
                // One table from each run has no update to study.
                scenario.tab = Tab::Perturb;
            } else {
                (scenario.tab, scenario.learn) = (Tab::Learn, Learn::default());
            }
        }
        scenario.gamma = self.given_gamma().cloned().unwrap_or(scenario.gamma);
        Ok(problem.revise(scenario)?.scenario().clone())
    }

    fn reading(&self) -> Option<&Reading> {
        let model = self.model.as_ref()?;
        Some(model.built_in.as_ref().filter(|_| self.takes_built_in).unwrap_or(&model.as_written))
    }

    fn needs_gamma(&self) -> bool {
        self.reading().is_some_and(|model| model.imported.needs_gamma)
    }

    /// The reader's discount, if it counts.
    fn given_gamma(&self) -> Option<&Number> {
        self.gamma.as_ref().filter(|_| self.needs_gamma())
    }

    fn open_question(&self) -> Option<&Question> {
        self.questions.iter().find(|question| question.answer.is_none())
    }

    /// The model that estimates are for, with the start that the reader gave.
    fn problem(&self) -> Result<Problem> {
        let Some(model) = self.reading() else {
            let missing =
                || refusal!(Missing, "Open the model that these estimates are for first, or choose both together.");
            return self.current.clone().ok_or_else(missing);
        };
        match &self.start {
            Some(start) => {
                let start = Some(Arc::new(start.clone()));
                model.problem.revise(Scenario { start, ..model.problem.scenario().clone() })
            }
            None if model.imported.needs_start => {
                Err(refusal!(Missing, "The file does not say where episodes begin. Type the start state."))
            }
            None => Ok(model.problem.clone()),
        }
    }

    /// Begins again with this model, or with none but the current one.
    fn read(&mut self, model: Option<Result<OpenedModel>>) {
        match model.transpose() {
            Ok(model) => {
                self.model = model;
                self.read_tables();
            }
            Err(error) => {
                self.model = None;
                self.estimates = None;
                self.refusal = Some(error);
            }
        }
    }

    fn read_tables(&mut self) {
        self.estimates = None;
        self.refusal = None;
        let problem = self.problem();
        // A new model's tables wait for its start, which may be half typed.
        if self.model.is_some() && (self.files.len() == 1 || problem.is_err()) {
            return;
        }
        let interview = Interview::with_answers(std::mem::take(&mut self.questions));
        let estimates = problem.and_then(|problem| self.tables(&problem, &interview));
        self.questions = interview.into_questions();
        if self.open_question().is_none() {
            match estimates {
                Ok(estimates) => self.estimates = Some(estimates),
                Err(error) => self.refusal = Some(error),
            }
        }
    }

    /// The tables of every file but the model.
    fn tables(&self, problem: &Problem, interview: &Interview) -> Result<Estimates> {
        let (mut all, mut files, mut count) = (Estimates::default(), Vec::new(), 0);
        for (index, file) in self.files.iter().enumerate() {
            if self.model.as_ref().is_some_and(|model| model.index == index) {
                continue;
            }
            let found = estimates::read(&file.bytes, count, problem, interview)
                .map_err(|error| in_file(error, index, &self.files))?;
            count += found.runs.len();
            files.push(FileTables::new(&file.name, found.runs));
            all.lacking_states += found.lacking_states;
            all.lacking_actions += found.lacking_actions;
        }
        all.runs = estimates::gather(files);
        if all.runs.is_empty() { Err(estimates::no_table()) } else { Ok(all) }
    }
}

impl OpenedModel {
    fn check(index: usize, models: &[Result<Imported>]) -> Result<Self> {
        let imported = models[index].clone()?;
        let problem = Problem::new(imported.scenario.clone())?;
        let built_in = equal_world(&imported, &problem).map(|problem| Reading {
            imported: Imported { scenario: problem.scenario().clone(), needs_start: false, ..imported.clone() },
            problem,
        });
        Ok(Self { index, as_written: Reading { imported, problem }, built_in })
    }
}

/// Names the file, if there are several.
fn in_file(error: Error, index: usize, files: &[File]) -> Error {
    if files.len() > 1 { error.within(quoted(&files[index].name)) } else { error }
}
