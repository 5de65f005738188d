//! The fragment of an address: what to open, then view options.

use crate::lessons::LESSONS;
use crate::saving::WorkKey;
use crate::view_options::ViewOptions;
use flippoint_core::format::decode_link;
use flippoint_core::scenario::{Course, Scenario};
use flippoint_core::{Error, Result, quoted};

/// The longest link that is kept in the address.
pub const LONGEST_ADDRESS: usize = 100_000;

/// What a fragment opens.
#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    /// The page's own scenario if it was downloaded with one, and otherwise the built-in course.
    Default,
    Lesson(String),
    /// A step of the built-in course.
    Step(String),
    /// A link, without its `#`.
    Link(String),
    /// Work in this browser's storage.
    Saved(WorkKey),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Address {
    pub target: Target,
    pub view: ViewOptions,
}

impl Address {
    pub fn read(fragment: &str) -> Self {
        let mut view = ViewOptions::default();
        let mut parts = fragment.trim_start_matches('#').split('&');
        let target = match parts.next().filter(|first| !first.is_empty() && !view.read(first)) {
            None => Target::Default,
            Some(first) => match first.split_once('=') {
                Some(("lesson", id)) => Target::Lesson(id.into()),
                Some(("step", id)) => Target::Step(id.into()),
                Some(("saved", key)) => Target::Saved(WorkKey(key.into())),
                _ => Target::Link(first.into()),
            },
        };
        // Options that a later release adds are passed over: they change the look, never the numbers.
        for option in parts {
            view.read(option);
        }
        Self { target, view }
    }

    /// The fragment with its `#`, or nothing for the bare address.
    pub fn fragment(&self) -> String {
        let target = match &self.target {
            Target::Default => String::new(),
            Target::Lesson(id) => format!("lesson={id}"),
            Target::Step(id) => format!("step={id}"),
            Target::Link(link) => link.clone(),
            Target::Saved(WorkKey(key)) => format!("saved={key}"),
        };
        let text = target + &self.view.suffix();
        if text.is_empty() { text } else { format!("#{}", text.trim_start_matches('&')) }
    }
}

impl Target {
    /// The lesson, or the step of the built-in course, that `scenario` is, untouched.
    pub fn naming(scenario: &Scenario) -> Option<Self> {
        match scenario.step_number().filter(|_| scenario.course.as_ref().is_some_and(Course::is_built_in)) {
            Some(place) => {
                let course = Course::built_in();
                (course.opening_at(place) == *scenario).then(|| Self::Step(course.steps[place].id.to_string()))
            }
            None => {
                LESSONS.iter().find(|lesson| lesson.scenario == *scenario).map(|lesson| Self::Lesson(lesson.id.into()))
            }
        }
    }

    /// The scenario that the target holds by itself.
    ///
    /// # Errors
    /// If it is an unknown lesson or a damaged link, or if it is saved work, which only the storage can supply.
    pub fn scenario(&self) -> Result<Scenario> {
        match self {
            Self::Default => Ok(Course::built_in().opening_at(0)),
            Self::Step(id) => match Course::built_in().find(id) {
                Some(place) => Ok(Course::built_in().opening_at(place)),
                None => Err(Error::new(format!("The course has no step {}.", quoted(id)))),
            },
            Self::Link(link) => decode_link(link),
            Self::Lesson(id) => match LESSONS.iter().find(|lesson| lesson.id == id) {
                Some(lesson) => Ok(lesson.scenario.clone()),
                None => {
                    let ids: Vec<&str> = LESSONS.iter().map(|lesson| lesson.id).collect();
                    Err(Error::new(format!("There is no lesson {}. The lessons are {}.", quoted(id), ids.join(", "))))
                }
            },
            Self::Saved(_) => Err(Error::new(
                "This address leads to work that was too large for a link, and this browser does not have it. \
                 Open it where it was made, and save it as a file.",
            )),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fragment_is_written_as_it_was_read() {
        let options = "&compact&lock&theme=dark&tabs=perturb,why&hide=notes,table";
        for fragment in
            [&format!("#lesson=seesaw{options}"), "#compact", "#step=margin", "#saved=a-1&lock", "#v1xAbc", ""]
        {
            assert_eq!(Address::read(fragment).fragment(), *fragment);
        }
        assert_eq!(Address::read("#lesson=seesaw&later=1").fragment(), "#lesson=seesaw");
    }

    #[test]
    fn an_unknown_lesson_is_named() {
        assert!(Address::read("#lesson=seasaw").target.scenario().unwrap_err().message.contains("seasaw"));
    }
}
