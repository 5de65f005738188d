//! The reader can always move on.

use crate::browser::Browser;
use crate::{grid, scenario, set};
use flippoint_core::analysis::Audit;
use flippoint_core::analysis::noise::Tally;
use flippoint_core::scenario::{Estimator, Scenario};
use flippoint_core::work::finish;
use flippoint_workbench::{Event, Results, Setting, WatcherId, queries};
use serde_json::json;
use std::rc::Rc;

#[test]
fn endless_rollouts_show_their_progress_and_can_be_lowered() {
    let mut browser = Browser::open("#lesson=no-gain");
    let estimator = Some(Estimator::Rollouts { episodes: 1_000_000, seed: 1 }.into());
    // Only the goal's neighbours have a value, so that an episode is short.
    browser.send(Event::Open(Box::new(Scenario { estimator, gamma: 0.into(), ..grid(10) })));
    let is_under_way = |browser: &Browser| matches!(browser.state().results(), Results::Pending(status) if status.progress > Some(0.0));
    assert!((0..200).any(|_| {
        browser.step();
        browser.sleep(100.0);
        is_under_way(&browser)
    }));
    browser.act(set(Setting::Episodes, "2"));
    assert_eq!(browser.noisy_return(), 0.0);
}

#[test]
fn a_worker_that_is_stuck_on_an_abandoned_model_is_stopped() {
    let mut browser = Browser::open("#lesson=no-gain");
    browser.send(Event::Open(Box::new(grid(40))));
    let stuck: Vec<_> = browser.workers.keys().copied().collect();
    // However long a wanted solve takes, it is left alone.
    browser.sleep(60_000.0);
    assert!(!stuck.is_empty() && stuck.iter().all(|worker| browser.workers.contains_key(worker)));
    browser.send(Event::Open(Box::new(grid(41))));
    browser.sleep(200.0);
    assert!(stuck.iter().all(|worker| !browser.workers.contains_key(worker)));
    browser.settle();
    assert!(browser.noisy_return() > 0.0);
}

#[test]
fn many_states_are_never_solved_on_the_page_however_few_their_outcomes() {
    let mut browser = Browser::open("#lesson=no-gain");
    let map = [format!("S{}G", ".".repeat(1000))];
    browser.send(Event::Open(Box::new(scenario(json!({"gamma": 0.9, "grid": {"map": map}})))));
    assert!(matches!(browser.state().results(), Results::Pending(_)) && !browser.workers.is_empty());
}

#[test]
fn trials_stop_when_nobody_watches_them() {
    let mut browser = Browser::open("#lesson=no-gain");
    browser.send(set(Setting::Trials, "10000000"));
    browser.send(Event::Watch(WatcherId(0), Rc::new(queries::Tally)));
    browser.send(Event::Unwatch(WatcherId(0)));
    assert!((0..20).any(|_| !browser.step()));
}

#[test]
fn trials_in_pieces_add_up_to_the_same_with_or_without_workers() {
    for has_workers in [true, false] {
        let mut browser = Browser::open("#lesson=no-gain");
        browser.act(Event::Open(Box::new(grid(5))));
        browser.send(set(Setting::Trials, "3000"));
        browser.send(Event::Watch(WatcherId(0), Rc::new(queries::Tally)));
        if !has_workers {
            browser.send(Event::WorkerFailed);
        }
        browser.settle();
        let whole = Tally::of(&finish(Audit::new((*browser.state().problem).clone()).trials(1.0, 0..3000)));
        assert_eq!(**browser.state().answer(&queries::Tally).finished().unwrap(), whole);
    }
}

#[test]
fn the_magnitude_restarts_neither_the_curve_nor_the_band() {
    let mut browser = Browser::open("#lesson=no-gain");
    browser.send(Event::Watch(WatcherId(0), Rc::new(queries::Curve)));
    browser.act(Event::Watch(WatcherId(1), Rc::new(queries::Band)));
    let before = browser.state();
    browser.act(set(Setting::Magnitude, "3"));
    let after = browser.state();
    assert!(
        before.answer(&queries::Curve) == after.answer(&queries::Curve)
            && before.answer(&queries::Band) == after.answer(&queries::Band)
    );
    assert!(before.answer(&queries::Step) != after.answer(&queries::Step));
}

#[test]
fn a_long_proof_shows_its_share_and_stops_when_nobody_waits() {
    let mut browser = Browser::open("#lesson=no-gain");
    browser.act(Event::Open(Box::new(grid(10))));
    browser.send(Event::Watch(WatcherId(9), Rc::new(queries::Proof)));
    assert!((0..200).any(|_| {
        browser.step();
        browser.sleep(100.0);
        browser.state().answer(&queries::Proof).status.progress > Some(0.0)
    }));
    browser.send(Event::Unwatch(WatcherId(9)));
    assert!((0..5).any(|_| !browser.step()), "the work goes on");
    assert!(browser.state().answer(&queries::Proof).value.is_none());
}
