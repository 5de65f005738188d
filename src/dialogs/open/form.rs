//! All that the reader has given the Open dialog. Correcting one part keeps the others.

use flippoint_core::scenario::Scenario;
use flippoint_core::{Error, Problem, Result};
use flippoint_import::{File, Imported, Opening, Question, Role, Target};
use flippoint_workbench::{State, typed};

/// A text box grows slow with more than this, so longer text that is pasted on the page stays out of it.
const LONGEST_TEXT: usize = 200_000;

#[derive(Default)]
pub struct Form {
    pub text: String,
    pub discount: String,
    pub start: String,
    pub choices: Choices,
    /// What is understood of the files or the text.
    pub opening: Option<Opening>,
    /// The [`State::revision`] of the scenario that they were read against.
    read_at: u32,
    /// The files that are being read, by a number that tells them from any chosen later.
    pub awaited: Option<u32>,
    /// What went wrong with the last thing that the reader did.
    pub refusal: Option<Error>,
}

/// How the reader wants these files read. Other files begin afresh.
#[derive(Default)]
pub struct Choices {
    role: Option<Role>,
    declines_built_in: bool,
    answered: Vec<Question>,
    pub target: Option<Target>,
    /// What is typed for ε, once it has been changed.
    pub epsilon: Option<String>,
}

impl Form {
    /// What is typed stays, in case the files were a mistake.
    pub fn await_files(&mut self, number: u32) {
        (self.opening, self.choices, self.awaited) = (None, Choices::default(), Some(number));
    }

    pub fn receive_files(&mut self, number: u32, files: Result<(Vec<File>, Vec<Result<Imported>>)>, state: &State) {
        if self.awaited.take_if(|awaited| *awaited == number).is_some() {
            match files {
                Ok((files, models)) => self.take(Opening::with_models(files, models, current(state)), state),
                Err(error) => self.refusal = Some(error),
            }
        }
    }

    /// Takes text that is pasted on the page.
    pub fn paste(&mut self, text: String, state: &State) {
        self.choices = Choices::default();
        self.type_text(text, state);
        if self.text.len() > LONGEST_TEXT {
            self.text = String::new();
        }
    }

    pub fn type_text(&mut self, text: String, state: &State) {
        if text.is_empty() {
            (self.opening, self.choices) = (None, Choices::default());
        } else {
            let file = File { name: String::new(), bytes: text.clone().into() };
            self.take(Opening::new(vec![file], current(state)), state);
        }
        (self.text, self.awaited) = (text, None);
    }

    /// Estimates are for the scenario on screen, which may have changed while the dialog was closed.
    pub fn catch_up(&mut self, state: &State) {
        if let Some(opening) = self.opening.take_if(|_| self.read_at != state.revision) {
            self.take(opening.renewed(current(state)), state);
        }
    }

    pub fn set_role(&mut self, role: Role) {
        self.choices.role = Some(role);
        self.apply_choices();
    }

    pub fn set_takes_built_in(&mut self, is_taken: bool) {
        self.choices.declines_built_in = !is_taken;
        self.apply_choices();
    }

    pub fn set_start(&mut self, start: String) {
        self.start = start;
        self.apply_choices();
    }

    pub fn set_discount(&mut self, discount: String) {
        self.discount = discount;
        self.apply_discount();
    }

    /// Whether the files can be opened, and a single table has been said to estimate something.
    pub fn is_ready(&self) -> bool {
        let Some(opening) = self.opening.as_ref().filter(|opening| opening.is_ready()) else { return false };
        let targets = opening.tables_preview().map_or(&[][..], |tables| tables.targets);
        targets.is_empty() || self.choices.target.is_some_and(|target| targets.contains(&target))
    }

    pub fn answer(&mut self, question: Question, choice: usize) {
        self.choices.answered.retain(|earlier| !earlier.asks_the_same(&question));
        self.choices.answered.push(Question { answer: Some(choice), ..question });
        self.apply_choices();
    }

    /// The scenario that the form gives.
    pub fn scenario(&mut self) -> Result<Scenario> {
        let opening = self.opening.as_mut().ok_or_else(|| Error::new("Choose a file first."))?;
        let needs_discount = opening.model_preview().is_some_and(|model| model.gamma.is_none());
        let is_given = needs_discount && !self.discount.trim().is_empty();
        opening.gamma = if is_given { Some(typed::number(&self.discount)?) } else { None };
        opening.target = self.choices.target.unwrap_or(Target::Present);
        if let Some(epsilon) = self.choices.epsilon.as_ref().filter(|_| opening.target == Target::OwnPolicy) {
            opening.epsilon = typed::number(epsilon).map_err(|error| error.within("For ε"))?;
        }
        opening.scenario()
    }

    fn take(&mut self, opening: Opening, state: &State) {
        self.opening = Some(opening);
        self.read_at = state.revision;
        self.apply_discount();
        self.apply_choices();
    }

    /// The discount decides whether there is an optimum to offer. The tables need not be read again for it.
    fn apply_discount(&mut self) {
        if let Some(opening) = &mut self.opening {
            opening.gamma = typed::number(&self.discount).ok();
        }
    }

    fn apply_choices(&mut self) {
        let Some(opening) = &mut self.opening else { return };
        if let Some(role) = self.choices.role.filter(|&role| role != opening.role()) {
            opening.set_role(role);
        }
        if opening.takes_built_in() == self.choices.declines_built_in {
            opening.set_takes_built_in(!self.choices.declines_built_in);
        }
        // A model with a start of its own shows no box for one, so what was typed there must not count.
        if opening.model_preview().is_some_and(|model| model.start.is_none()) {
            opening.set_start(&self.start);
        }
        // Each answer can bring up the next question.
        let mut place = 0;
        while let Some(question) = opening.questions().get(place) {
            let given = self.choices.answered.iter().find(|given| given.asks_the_same(question));
            if let Some(choice) = given.and_then(|given| given.answer).filter(|&choice| question.answer != Some(choice))
            {
                opening.answer(place, choice);
            }
            place += 1;
        }
    }
}

fn current(state: &State) -> Option<&Problem> {
    (!state.is_blank).then_some(&state.problem)
}
