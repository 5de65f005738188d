//! The four rules, held through seeded sessions of edits, drags, undo, reloads, Back and Forward.

use crate::browser::{Browser, Profile};
use crate::{grid, number, too_long_for_a_link};
use flippoint_core::analysis::Audit;
use flippoint_core::format::write_changes;
use flippoint_core::model::PairId;
use flippoint_core::random::{Purpose, Stream};
use flippoint_core::scenario::{Estimator, Reference, Scenario, Tab, TieRule};
use flippoint_core::work::finish;
use flippoint_core::{Column, Problem};
use flippoint_workbench::edit::{CourseEdit, ModelEdit};
use flippoint_workbench::lessons::LESSONS;
use flippoint_workbench::view_options::Keyed;
use flippoint_workbench::{Edit, Event, Setting, WatcherId, queries};
use std::rc::Rc;

struct Session {
    browser: Browser,
    random: Stream,
    /// Whether the reader has changed the scenario that is on screen.
    is_edited: bool,
}

fn without_tab(scenario: &Scenario) -> Scenario {
    Scenario { tab: Tab::Perturb, ..scenario.clone() }
}

impl Session {
    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.random.below(items.len())].clone()
    }

    /// An edit, which may be one to refuse, and the keys of a scenario file that it may change.
    fn random_edit(&mut self) -> (Edit, &'static [&'static str]) {
        const ERROR: &[&str] = &["perturbation", "scale"];
        let text = self.pick(&["0", "1", "1/2", "0.25", "3", "-1", "1.5"]);
        let set = |setting| Edit::Set(setting, number(text));
        let pair = PairId::new(self.random.below(self.browser.state().model().pair_count()));
        match self.random.below(14) {
            0 => (set(Setting::Discount), &["gamma"]),
            1 => (set(Setting::Magnitude), ERROR),
            2 => (set(Setting::ActionError(pair)), ERROR),
            3 => (self.pick(&[Edit::RandomError, Edit::NextDraw, Edit::ClearSliders]), ERROR),
            4 => (set(self.pick(&[Setting::Sigma, Setting::Trials, Setting::NoiseSeed])), &["noise"]),
            5 => (set(self.pick(&[Setting::StepSize, Setting::Margin])), &["cautious"]),
            6 => (set(Setting::Sweeps), &["estimator"]),
            7 => (Edit::Estimator(Some(Estimator::Sweeps { sweeps: 2 })), &["estimator", "perturbation", "scale"]),
            8 => (Edit::Ties(self.pick(&TieRule::ALL)), &["ties"]),
            9 => (Edit::Reference(self.pick(&[Reference::Uniform, Reference::Optimal])), &["reference"]),
            10 => (
                Edit::Notes(if self.random.below(4) == 0 { too_long_for_a_link() } else { text.into() }.into()),
                &["notes"],
            ),
            11 => (set(Setting::ProofSteps), &["why"]),
            _ => {
                let edit = ModelEdit::SetCell {
                    row: 0,
                    column: self.pick(&[Column::Probability, Column::Reward]),
                    text: text.into(),
                };
                (Edit::Model(edit), &["transitions", "terminal", "start", "positions", "grid", "world"])
            }
        }
    }

    fn edit(&mut self) {
        let ((edit, keys), before) = (self.random_edit(), self.browser.state());
        let is_drag = self.random.below(2) == 0;
        let outcome =
            self.browser.try_send(if is_drag { Event::Adjust(edit.clone()) } else { Event::Edit(edit.clone()) });
        let after = self.browser.state();
        let changes: serde_json::Map<_, _> =
            serde_json::from_str(&write_changes(&before.scenario, &after.scenario)).unwrap();
        assert!(
            changes.keys().all(|key| keys.contains(&&**key) || key == "attempt"),
            "{:?} changed {:?}",
            std::mem::discriminant(&edit),
            changes.keys()
        );
        if outcome.is_err() {
            assert!(changes.is_empty() && (before.can_undo, before.can_redo) == (after.can_undo, after.can_redo));
        }
        self.is_edited |= !changes.is_empty();
        if is_drag && self.random.below(2) == 0 {
            self.browser.send(Event::EndGesture);
        }
    }

    /// The work on the step that is left must be there on coming back.
    fn go_to_a_step(&mut self) {
        let (before, place) = (self.browser.scenario(), self.random.below(8));
        let Some(left) = before.step_number() else { return };
        if self.browser.try_send(Event::Edit(Edit::Course(CourseEdit::GoTo(place)))).is_ok() {
            assert!(self.browser.scenario().at_step(left) == before, "another step lost work");
            // Back would now lead to the last step, and not to the screen as it was.
            self.is_edited = false;
            self.browser.settle();
        }
    }

    fn undo_and_redo(&mut self) {
        let before = self.browser.state();
        self.browser.send(Event::Undo);
        self.is_edited = false;
        if before.can_undo && self.random.below(2) == 0 {
            self.browser.send(Event::Redo);
            assert!(self.browser.scenario() == before.scenario, "Redo did not bring back what Undo took");
        }
    }

    fn reload(&mut self) {
        let before = self.browser.scenario();
        if self.browser.reload() {
            assert!(
                !self.is_edited || without_tab(&self.browser.scenario()) == without_tab(&before),
                "a reload lost work"
            );
        } else {
            self.browser.settle();
            let may_ask = self.browser.profile.refuses_storage;
            assert!(may_ask || !self.browser.workbench.has_work_at_risk(), "the page asks although it has storage");
        }
    }

    fn open_another(&mut self) {
        let (before, was_edited) = (self.browser.scenario(), self.is_edited);
        let event = match self.random.below(6) {
            0 => Event::Open(Box::new(grid(12))),
            _ => Event::OpenLesson(self.random.below(LESSONS.len())),
        };
        self.browser.send(event);
        self.is_edited = false;
        if was_edited && self.random.below(2) == 0 {
            self.browser.settle();
            assert!(
                self.browser.go(-1) && without_tab(&self.browser.scenario()) == without_tab(&before),
                "Back lost work"
            );
        } else if was_edited {
            self.assert_listed(&before);
        }
    }

    fn go_and_return(&mut self) {
        let (before, direction) = (self.browser.scenario(), self.pick(&[-1, 1]));
        // A scenario gets its entry within moments of being opened, long before a reader could press a button.
        let is_in_history = self.random.below(2) == 0;
        if is_in_history {
            self.browser.settle();
        }
        if !self.browser.go(direction) {
            return;
        }
        if std::mem::take(&mut self.is_edited) {
            self.assert_listed(&before);
            if is_in_history {
                assert!(
                    self.browser.go(-direction) && self.browser.scenario() == before,
                    "going there and back lost work"
                );
            }
        }
    }

    fn assert_listed(&mut self, work: &Scenario) {
        self.browser.settle();
        // Back turns a course to an earlier step, with the work on the later one kept.
        let turned = |listed: &Scenario| listed.at_step(work.step_number().unwrap_or(0));
        let listed = || {
            self.browser.profile.recent_work().iter().any(|listed| without_tab(&turned(listed)) == without_tab(work))
        };
        assert!(self.browser.profile.refuses_storage || listed(), "work is missing from the list");
    }

    /// Whatever went before, the page comes to rest on the answers for what it shows.
    fn assert_answered(&mut self) {
        self.browser.act(Event::Watch(WatcherId(0), Rc::new(queries::Curve)));
        let state = self.browser.state();
        let audit = Audit::new(Problem::new(state.problem.scenario().clone()).unwrap());
        let (step, curve) = (state.answer(&queries::Step), state.answer(&queries::Curve));
        // As text, since an undefined value is not equal to itself.
        assert_eq!(format!("{:?}", step.finished().unwrap().noisy), format!("{:?}", finish(audit.step()).noisy));
        assert_eq!(format!("{:?}", curve.finished().unwrap()), format!("{:?}", finish(audit.curve(&mut |_, _| ()))));
        assert!(self.browser.profile.refuses_storage || !state.is_unsaved);
    }
}

#[test]
fn the_four_rules_hold_in_any_order() {
    let count = std::env::var("SESSIONS").map_or(40, |count| count.parse().unwrap());
    for seed in 0..count {
        println!("seed {seed}");
        let browser = Profile { refuses_storage: seed % 4 == 3, ..Profile::default() }.open(if seed % 3 == 0 {
            ""
        } else {
            "#lesson=no-gain"
        });
        let mut session = Session { browser, random: Stream::new(seed, Purpose::Model), is_edited: false };
        for _ in 0..40 {
            match session.random.below(18) {
                0..8 => session.edit(),
                8 => session.undo_and_redo(),
                9 | 10 => session.reload(),
                11 => session.open_another(),
                12 => session.go_and_return(),
                13 => session.assert_answered(),
                15 | 16 => session.go_to_a_step(),
                14 => {
                    let tab = session.pick(Tab::ALL);
                    session.browser.send(Event::ShowTab(tab));
                }
                _ => {
                    for _ in 0..session.random.below(5) {
                        session.browser.step();
                    }
                }
            }
        }
        session.assert_answered();
    }
}
