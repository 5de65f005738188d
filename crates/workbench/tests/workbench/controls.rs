//! A control changes only what it names, and refused input changes nothing.

use crate::browser::Browser;
use crate::{number, scenario, set};
use flippoint_core::model::PairId;
use flippoint_core::scenario::worlds::random_world;
use flippoint_core::scenario::{Estimator, Goal, Tab};
use flippoint_core::{Problem, analysis::Audit, work::finish};
use flippoint_workbench::{Edit, Event, Setting, WatcherId, queries};
use serde_json::json;
use std::rc::Rc;

/// One state, in which "a" is worth 0 and "b" is worth 4, with this table of estimates.
fn with_table(a: f64, b: f64) -> Browser {
    let mut browser = Browser::open("#lesson=no-gain");
    browser.act(Event::Open(Box::new(scenario(json!({
        "gamma": 0.5,
        "transitions": [["s", "a", null, 1, 0], ["s", "b", null, 1, 4]],
        "estimator": {"kind": "table", "q": {"s": {"a": a, "b": b}}},
    })))));
    browser
}

fn errors(browser: &Browser) -> [f64; 2] {
    let state = browser.state();
    [0, 1].map(|pair| state.sliders().unwrap().error(PairId::new(pair)))
}

/// Types `text` into a live box, a key at a time.
fn type_into(browser: &mut Browser, setting: Setting, text: &str) {
    for end in 1..=text.len() {
        let typed =
            setting.read(&text[..end]).and_then(|number| browser.try_send(Event::Adjust(Edit::Set(setting, number))));
        if typed.is_err() {
            browser.send(Event::CancelGesture);
        }
    }
    browser.act(Event::EndGesture);
}

#[test]
fn a_slider_moves_its_own_error_and_the_magnitude_moves_them_all() {
    let estimators = [None, Some(Estimator::Sweeps { sweeps: 1 })];
    for (seed, estimator) in (0..40).zip(estimators.into_iter().cycle()) {
        let mut browser = Browser::open("#lesson=no-gain");
        browser.act(Event::Open(Box::new(random_world(4, 3, 2, seed).unwrap().with_estimator(estimator))));
        browser.act(Event::Edit(Edit::RandomError));
        browser.act(set(Setting::Magnitude, "3"));
        let solved_errors = |browser: &Browser| -> Vec<f64> {
            let step = finish(Audit::new(Problem::new(browser.scenario()).unwrap()).step());
            (0..12).map(|pair| step.error(PairId::new(pair))).collect()
        };
        let mut expected = solved_errors(&browser);
        let assert_errors = |browser: &Browser, expected: &[f64]| {
            let actual = solved_errors(browser);
            assert!(actual.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-9), "seed {seed}: {actual:?}");
        };

        browser.act(set(Setting::ActionError(PairId::new(0)), "7"));
        expected[0] = 7.0;
        assert_errors(&browser, &expected);

        browser.act(set(Setting::Magnitude, "0"));
        browser.act(set(Setting::Magnitude, "14"));
        assert_errors(&browser, &expected.iter().map(|error| 2.0 * error).collect::<Vec<_>>());
    }
}

#[test]
fn no_slider_or_button_deletes_the_estimator() {
    let actions = || {
        let error_of_a = set(Setting::ActionError(PairId::new(0)), "1");
        let buttons = [Edit::NextDraw, Edit::Draw(3), Edit::RandomError, Edit::Reset].map(Event::Edit);
        [set(Setting::Magnitude, "3"), set(Setting::Magnitude, "0"), error_of_a, Event::Find(Goal::StartWorse)]
            .into_iter()
            .chain(buttons)
    };
    for mut browser in [with_table(0.0, 4.0), with_table(1.0, 2.0)] {
        let estimator = browser.scenario().estimator;
        for action in actions() {
            browser.act(action);
            assert_eq!(browser.scenario().estimator, estimator);
        }
    }
}

#[test]
fn an_error_that_is_put_on_the_sliders_is_the_whole_error() {
    let mut browser = with_table(1.0, 2.0);
    browser.act(Event::Find(Goal::Flip));
    // The gap is 4, so the least round error that flips the choice is 2.1.
    assert_eq!((errors(&browser), browser.noisy_return()), ([2.1, -2.1], 0.0));
    browser.act(Event::Edit(Edit::ClearSliders));
    assert_eq!((errors(&browser), browser.noisy_return()), ([1.0, -2.0], 4.0));
}

#[test]
fn the_study_of_an_estimator_is_about_the_estimator_alone() {
    let mut browser = Browser::open("#lesson=truncated");
    browser.send(Event::Watch(WatcherId(0), Rc::new(queries::BySweeps)));
    browser.act(set(Setting::Magnitude, "2.4"));
    // Five sweeps count 4.1 of the farm's 10, so the agent sells it for 5.
    assert!(browser.state().answer(&queries::BySweeps).finished().unwrap().contains(&(5, 5.0)));
    assert!(browser.state().has_moved_sliders());
}

#[test]
fn reset_goes_back_to_what_was_opened_after_an_undo_or_a_reload() {
    let mut browser = Browser::open("#lesson=no-gain");
    let lesson = browser.scenario();
    browser.act(set(Setting::Magnitude, "0.4"));
    for event in [Event::OpenLesson(1), Event::Undo, Event::Edit(Edit::Reset)] {
        browser.act(event);
    }
    assert_eq!(browser.scenario(), lesson);
    browser.act(set(Setting::Magnitude, "0.4"));
    assert!(browser.reload());
    browser.act(Event::Edit(Edit::Reset));
    assert_eq!(browser.scenario(), lesson);
}

#[test]
fn each_draw_is_new_whatever_the_tab() {
    let mut browser = Browser::open("#lesson=no-gain");
    browser.act(Event::Edit(Edit::NextDraw));
    let first = errors(&browser);
    for event in [Event::ShowTab(Tab::Why), Event::ShowTab(Tab::Noise), Event::Edit(Edit::NextDraw)] {
        browser.act(event);
    }
    assert_ne!(errors(&browser), first);
}

#[test]
fn one_drag_is_one_undo_step() {
    let mut browser = Browser::open("#lesson=no-gain");
    for text in ["0.2", "0.3", "0.4"] {
        browser.send(Event::Adjust(Edit::Set(Setting::Discount, number(text))));
    }
    browser.act(Event::EndGesture);
    browser.act(Event::Undo);
    assert!(browser.scenario().gamma.value() == 0.9 && !browser.state().can_undo);
    browser.act(Event::Redo);
    assert_eq!(browser.scenario().gamma.value(), 0.4);
}

#[test]
fn typing_that_ends_in_a_refusal_leaves_no_trace() {
    let mut browser = Browser::open("#lesson=no-gain");
    browser.act(set(Setting::Sigma, "2"));
    browser.act(Event::Undo);
    let before = browser.scenario();
    type_into(&mut browser, Setting::Discount, "1.5");
    assert!(browser.scenario() == before && !browser.state().can_undo && browser.state().can_redo);
    assert_eq!(Browser::open(browser.fragment()).scenario(), before);
}

#[test]
fn thousands_marks_and_percentages_are_read() {
    let mut browser = Browser::open("#lesson=no-gain");
    type_into(&mut browser, Setting::Trials, "20,000");
    type_into(&mut browser, Setting::StepSize, "10%");
    assert_eq!((browser.scenario().noise.trials, browser.scenario().cautious.unwrap().alpha.value()), (20_000, 0.1));
}

#[test]
fn an_alert_goes_with_the_next_change() {
    let mut browser = Browser::open("#lesson=no-gain");
    for next in [set(Setting::Sigma, "2"), Event::Undo, Event::ShowTab(Tab::Why)] {
        browser.send(set(Setting::Discount, "2"));
        assert!(browser.state().alert.is_some());
        browser.act(next);
        assert_eq!(browser.state().alert, None);
    }
}

#[test]
fn the_finder_falls_back_to_the_worst_that_can_happen() {
    // No policy is worse than this reference, but half the gap of 1 loses the gain.
    let mut browser = Browser::open("#lesson=no-gain");
    browser.act(Event::FindWorst);
    assert_eq!(browser.state().finder.goal, Goal::NoGain);
    assert_eq!(browser.state().sliders().unwrap().magnitude(), 0.51);

    let mut browser = Browser::open("#lesson=strictly-worse");
    browser.act(Event::FindWorst);
    assert_eq!((browser.state().finder.goal, browser.noisy_return().round()), (Goal::StartWorse, -10.0));
}

#[test]
fn the_focus_moves_to_a_costlier_flip_only_when_the_drag_ends() {
    // The camp flips at 1/2, and the cave at 5.
    let mut browser = Browser::open("#lesson=lucky-mistake");
    let focus = |browser: &Browser| browser.state().model().name(browser.state().focus()).to_string();
    browser.act(Event::Adjust(Edit::Set(Setting::Magnitude, 6.into())));
    assert_eq!(focus(&browser), "camp");
    browser.act(Event::EndGesture);
    assert_eq!(focus(&browser), "cave");
}
