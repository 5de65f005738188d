//! All that the page shows.

use crate::answers::{Answer, Answers, Status};
use crate::edit::Sliders;
use crate::editor::EditorState;
use crate::finder::Finder;
use crate::focus::HeldFocus;
use crate::lessons::LESSONS;
use crate::queries::{self, Query, baseline_of};
use crate::saving::SavedWork;
use crate::view_options::ViewOptions;
use flippoint_core::analysis::{Judged, Step};
use flippoint_core::model::{Model, PairId, StateId};
use flippoint_core::scenario::{Panel, Scenario, Tab};
use flippoint_core::{Error, Problem};
use std::rc::Rc;

/// A model with no more action values than this lists its states in their own order.
const FEW_PAIRS: usize = 12;

/// One moment of the app. The workbench makes a new one for each change, so two are equal only if they are the same.
#[derive(Clone)]
pub struct State {
    /// What the reader has written, which may be half-finished.
    pub scenario: Scenario,
    /// The latest valid scenario, which the results are about.
    pub problem: Rc<Problem>,
    /// What keeps `scenario` from being valid.
    pub fault: Option<Error>,
    /// No scenario is shown, because the address held none that could be read or it is still being fetched.
    pub is_blank: bool,
    pub view: ViewOptions,
    /// Why the last thing that the reader tried did not happen, or what else it did.
    pub alert: Option<String>,
    /// The state whose sliders come first.
    pub selected: Option<StateId>,
    /// Narrows the lists of a large model to the states whose names hold this.
    pub filter: String,
    /// The plot's range is doubled this many times.
    pub zoom: i32,
    pub finder: Finder,
    pub editor: EditorState,
    /// A drag or some typing is under way.
    pub is_in_gesture: bool,
    pub can_undo: bool,
    pub can_redo: bool,
    /// The work fits in no link, and the browser refuses to keep it.
    pub is_unsaved: bool,
    /// The work in the browser's storage, newest first, as it was when last listed.
    pub recent: Rc<[SavedWork]>,
    /// The course as it was when another scenario took its place.
    pub left_course: Option<Rc<Scenario>>,
    /// Counts the changes to the scenario.
    pub revision: u32,
    /// Changes when another scenario takes the place of this one. A control drops what was half-typed for the last.
    pub opening: u32,
    /// The problem as of the last change that was no drag. Its errors order the lists, which must not move under a finger.
    pub(crate) featured: Rc<Problem>,
    /// The scenario as it was opened.
    pub(crate) opened: Rc<Scenario>,
    /// The setup that the notes, the task or the step were written for.
    pub(crate) start: Rc<Scenario>,
    pub(crate) held_focus: Option<HeldFocus>,
    pub(crate) answers: Answers,
}

impl PartialEq for State {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

/// What may be shown of the greedy step.
pub enum Results {
    /// There is no step for this model yet.
    Pending(Status),
    /// A prediction is still to be made.
    Concealed(Worksheet),
    Revealed(Screen),
}

/// The state, with the latest step for its model.
#[derive(Clone)]
pub struct Screen {
    pub state: Rc<State>,
    /// On a large model this can be a slider's move behind the state.
    pub step: Rc<Step>,
    pub status: Status,
}

impl PartialEq for Screen {
    fn eq(&self, other: &Self) -> bool {
        self.state == other.state
    }
}

/// All that a reader needs to make a prediction, and nothing that gives the answer away.
#[derive(Clone, PartialEq)]
pub struct Worksheet(Screen);

impl State {
    /// A blank page, over the first lesson.
    pub(crate) fn blank() -> Self {
        let scenario = LESSONS[0].scenario.clone();
        let problem = Rc::new(Problem::new(scenario.clone()).expect("the lessons are tested"));
        Self {
            opened: Rc::new(scenario.clone()),
            start: Rc::new(scenario.clone()),
            scenario,
            featured: problem.clone(),
            problem,
            fault: None,
            is_blank: true,
            view: ViewOptions::default(),
            alert: None,
            selected: None,
            filter: String::new(),
            zoom: 0,
            finder: Finder::default(),
            editor: EditorState::default(),
            is_in_gesture: false,
            can_undo: false,
            can_redo: false,
            is_unsaved: false,
            recent: Rc::default(),
            left_course: None,
            revision: 0,
            opening: 0,
            held_focus: None,
            answers: Answers::default(),
        }
    }

    pub fn model(&self) -> &Model {
        self.problem.model()
    }

    /// The latest answer to a query. It is kept up to date only while the query is [watched](crate::Event::Watch).
    pub fn answer<Q: Query>(&self, query: &Q) -> Answer<Q::Output> {
        self.answers.get(query, self.problem.scenario())
    }

    pub fn results(self: &Rc<Self>) -> Results {
        let Answer { value, status } = self.answer(&queries::Step);
        match value.map(|step| Screen { state: self.clone(), step, status }) {
            None => Results::Pending(status),
            Some(screen) if self.is_concealed() => Results::Concealed(Worksheet(screen)),
            Some(screen) => Results::Revealed(screen),
        }
    }

    /// The tabs to offer. While an answer is concealed, the others would give it away.
    pub fn offered_tabs(&self) -> Vec<Tab> {
        match self.guiding_step() {
            _ if self.is_concealed() => vec![Tab::Perturb],
            Some(step) => vec![step.scenario.tab],
            None => self.view.offered_tabs(self.scenario.tab),
        }
    }

    pub fn tab(&self) -> Tab {
        let offered = self.offered_tabs();
        if offered.contains(&self.scenario.tab) { self.scenario.tab } else { offered[0] }
    }

    /// The error as it is set now. `None` while the estimator's part of it is being computed.
    pub fn sliders(&self) -> Option<Sliders<'_>> {
        let Some(estimator) = &self.problem.scenario().estimator else {
            return Some(Sliders::new(&self.problem, None));
        };
        let (_, about) = self.answers.latest::<queries::Step>()?;
        let step =
            self.step_on_present_reference().filter(|_| about.scenario().estimator.as_ref() == Some(estimator))?;
        Some(Sliders::new(&self.problem, Some(step)))
    }

    /// Whether the error is anything but the estimator's own.
    pub fn has_moved_sliders(&self) -> bool {
        self.problem.scenario().scale.value() != 1.0 || self.problem.shifts().iter().any(|&shift| shift != 0.0)
    }

    pub(crate) fn step_on_present_reference(&self) -> Option<&Step> {
        let (step, about) = self.answers.latest::<queries::Step>()?;
        (baseline_of(about.scenario()) == baseline_of(self.problem.scenario())).then_some(step)
    }

    /// The states in the order to list them. In a large model that is the selected one, those with an error and then
    /// the rest, each from the closest call on and as far as the filter lets them through.
    pub fn listed_states(&self) -> Vec<StateId> {
        self.states_matching(&self.filter)
    }

    /// The [listed states](Self::listed_states) if the filter were this.
    pub fn states_matching(&self, filter: &str) -> Vec<StateId> {
        let model = self.model();
        let order: Vec<StateId> = match self.answers.latest::<queries::Step>() {
            _ if model.pair_count() <= FEW_PAIRS && filter.is_empty() => return model.states().collect(),
            Some((step, _)) => step.baseline.closest_calls.clone(),
            None => model.states().collect(),
        };
        let has_error = |state: &StateId| model.pairs(*state).any(|pair| self.featured.shifts()[pair] != 0.0);
        let (mut states, others): (Vec<StateId>, Vec<StateId>) = order.into_iter().partition(has_error);
        states.extend(others);
        let lower = filter.trim().to_lowercase();
        states.retain(|&state| lower.is_empty() || model.name(state).to_lowercase().contains(&lower));
        if let Some(first) = self.selected.or(model.find_state(filter.trim()).ok()) {
            states.retain(|&state| state != first);
            states.insert(0, first);
        }
        states
    }
}

impl Screen {
    pub fn problem(&self) -> &Rc<Problem> {
        &self.state.problem
    }

    pub fn scenario(&self) -> &Scenario {
        self.state.problem.scenario()
    }

    pub fn model(&self) -> &Model {
        self.state.model()
    }

    pub fn shows(&self, panel: Panel) -> bool {
        self.state.shows(panel)
    }
}

impl Worksheet {
    pub fn state(&self) -> &Rc<State> {
        &self.0.state
    }

    pub fn status(&self) -> Status {
        self.0.status
    }

    pub fn reference(&self) -> &Judged {
        self.0.step.reference()
    }

    /// The true value of `pair`.
    pub fn q(&self, pair: PairId) -> f64 {
        self.0.step.baseline.q[pair].value
    }

    /// The error of `pair` at magnitude 1.
    pub fn unit_error(&self, pair: PairId) -> f64 {
        self.0.step.error_a_unit(pair)
    }
}
