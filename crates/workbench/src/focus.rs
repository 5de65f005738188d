//! Which states have their sliders on screen, and which one has its estimates plotted.

use crate::edit::{Edit, Setting};
use crate::queries;
use crate::state::State;
use flippoint_core::analysis::Step;
use flippoint_core::model::StateId;

/// A model with no more states and action values than these has room for all its sliders.
const FEW_STATES: usize = 2;
const FEW_PAIRS: usize = 5;

/// Keeps the focus from moving under a finger.
#[derive(Clone, Copy)]
pub(crate) struct HeldFocus {
    state: StateId,
    /// The reader has moved this state's own sliders, so it stays when the drag ends, even if it no longer flips.
    outlasts_gesture: bool,
}

impl State {
    /// The state to look at closely: the one that the reader has chosen, or else the one that matters most.
    pub fn focus(&self) -> StateId {
        let held = self.held_focus.filter(|held| held.outlasts_gesture || self.is_in_gesture).map(|held| held.state);
        let searched = || (!self.filter.trim().is_empty()).then(|| self.listed_states().first().copied()).flatten();
        self.selected.or_else(searched).or(held).or_else(|| self.most_telling()).unwrap_or(StateId::new(0))
    }

    /// The costliest flip, or else the state that this error would flip first, or else the closest call.
    fn most_telling(&self) -> Option<StateId> {
        let (step, _) = self.answers.latest::<queries::Step>()?;
        let first_to_flip = || Some(step.first_flip(self.answers.latest::<queries::Curve>()?.0)?.state);
        let flipped = step.account.flips.first().map(|flip| flip.state);
        flipped.or_else(first_to_flip).or(step.baseline.closest_calls.first().copied())
    }

    /// The hold on the focus once `edit` has become part of a gesture.
    pub(crate) fn focus_held_through(&self, edit: &Edit) -> HeldFocus {
        match (edit, self.held_focus) {
            (&Edit::Set(Setting::ActionError(pair), _), _) => {
                HeldFocus { state: self.model().state_of(pair), outlasts_gesture: true }
            }
            (_, Some(held)) if held.outlasts_gesture => held,
            _ => HeldFocus { state: self.focus(), outlasts_gesture: false },
        }
    }

    /// Whether the model is too large for every state's sliders to be on screen at once.
    pub fn shows_one_state(&self) -> bool {
        let model = self.model();
        model.state_count() > 1 && (model.state_count() > FEW_STATES || model.pair_count() > FEW_PAIRS)
    }

    /// The states whose sliders are on screen. A course leaves out those in which nothing is at stake.
    pub fn states_on_sliders(&self) -> Vec<StateId> {
        let focus = self.focus();
        if self.shows_one_state() {
            return vec![focus];
        }
        let step = self.answers.latest::<queries::Step>().map(|(step, _)| step).filter(|_| self.is_guided());
        let is_shown = |&state: &StateId| state == focus || step.is_none_or(|step| self.has_stake(step, state));
        self.model().states().filter(is_shown).collect()
    }

    fn has_stake(&self, step: &Step, state: StateId) -> bool {
        self.model().pairs(state).any(|pair| !step.baseline.is_best(pair) || self.featured.shifts()[pair] != 0.0)
    }
}
