//! What is put to the reader where a file can be read in more than one way.

use flippoint_core::{Result, refusal};
use std::cell::RefCell;

/// A choice that the file does not settle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question {
    /// The question, as a sentence for the reader.
    pub text: String,
    /// The readings to choose from.
    pub choices: Vec<String>,
    /// An index into `choices`, once the reader has chosen.
    pub answer: Option<usize>,
}

impl Question {
    /// Whether the two ask the same thing, whatever their answers.
    pub fn asks_the_same(&self, other: &Self) -> bool {
        self.text == other.text && self.choices == other.choices
    }
}

/// The questions that one reading of the files comes upon. A reading stops at a question without an answer, and is
/// begun again when there is one.
#[derive(Default)]
pub(crate) struct Interview {
    /// The questions of the reading before, or `None` if there is nobody to ask.
    earlier: Option<Vec<Question>>,
    asked: RefCell<Vec<Question>>,
}

impl Interview {
    pub fn unattended() -> Self {
        Self::default()
    }

    pub fn with_answers(earlier: Vec<Question>) -> Self {
        Self { earlier: Some(earlier), asked: RefCell::default() }
    }

    /// The index of the reader's choice, or `unattended` if there is nobody to ask.
    pub fn ask(&self, text: &str, choices: &[impl AsRef<str>], unattended: Result<usize>) -> Result<usize> {
        let Some(earlier) = &self.earlier else { return unattended };
        let choices = choices.iter().map(|choice| choice.as_ref().into()).collect();
        let question = Question { text: text.into(), choices, answer: None };
        let answer = earlier.iter().find(|other| other.asks_the_same(&question)).and_then(|other| other.answer);
        let mut asked = self.asked.borrow_mut();
        // A hundred checkpoints of one form raise the same question, and one answer serves them all.
        if !asked.iter().any(|other| other.asks_the_same(&question)) {
            asked.push(Question { answer, ..question });
        }
        answer.ok_or_else(|| refusal!(Ambiguous, "{text}"))
    }

    pub fn into_questions(self) -> Vec<Question> {
        self.asked.into_inner()
    }
}
