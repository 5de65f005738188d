//! What Random noise and Why it holds start at.

use crate::browser::Browser;
use crate::{scenario, set};
use flippoint_core::format::encode_link;
use flippoint_core::scenario::{NewPolicy, Tab};
use flippoint_workbench::{Edit, Event, Setting};
use serde_json::{Value, json};

/// One choice, between 0 and `gap`. The error makes the step keep the reference's 0.
fn open(gap: f64, mut keys: Value) -> Browser {
    keys["gamma"] = json!(0.9);
    keys["transitions"] = json!([["s", "a", null, 1, 0], ["s", "b", null, 1, gap]]);
    keys["reference"] = json!({"s": "a"});
    keys["perturbation"] = json!({"s": {"a": 2.0 * gap}});
    Browser::open(&encode_link(&scenario(keys)))
}

fn sigma_on_arrival(browser: &mut Browser) -> f64 {
    browser.act(Event::ShowTab(Tab::Perturb));
    browser.act(Event::ShowTab(Tab::Noise));
    browser.scenario().noise.sigma()
}

fn policy_on_arrival(browser: &mut Browser) -> NewPolicy {
    browser.act(Event::ShowTab(Tab::Why));
    browser.scenario().why.policy()
}

#[test]
fn noise_starts_at_a_round_sigma_near_the_gap_and_a_link_keeps_it() {
    for (gap, sigma) in [(0.004, 0.005), (1.5, 1.0), (170.0, 200.0)] {
        let mut browser = open(gap, json!({}));
        assert_eq!(sigma_on_arrival(&mut browser), sigma);
        assert!(!browser.state().can_undo);
        assert_eq!(Browser::open(browser.fragment()).scenario().noise.sigma(), sigma);
        assert!(browser.reload());
        assert_eq!(browser.scenario().noise.sigma(), sigma);
    }
}

#[test]
fn a_sigma_of_one_stays_if_it_was_written_or_in_use() {
    let in_use = [json!({"tab": "noise"}), json!({"iterate": {"fresh_noise": true}})];
    for keys in in_use.into_iter().chain([json!({"noise": {"sigma": 1}})]) {
        assert_eq!(sigma_on_arrival(&mut open(170.0, keys)), 1.0);
    }
    let mut browser = open(170.0, json!({}));
    sigma_on_arrival(&mut browser);
    browser.act(set(Setting::Sigma, "1"));
    assert_eq!(sigma_on_arrival(&mut browser), 1.0);
    browser.act(Event::ShowTab(Tab::Perturb));
    assert_eq!(sigma_on_arrival(&mut Browser::open(browser.fragment())), 1.0);
}

#[test]
fn undo_and_redo_move_through_the_readers_edits_alone() {
    let mut browser = open(170.0, json!({}));
    browser.act(set(Setting::Discount, "0.5"));
    browser.act(set(Setting::Discount, "0.25"));
    browser.act(Event::Undo);
    sigma_on_arrival(&mut browser);
    for (event, gamma) in [(Event::Undo, 0.9), (Event::Redo, 0.5), (Event::Redo, 0.25)] {
        browser.act(event);
        assert_eq!((browser.scenario().gamma.value(), browser.scenario().noise.sigma()), (gamma, 200.0));
    }
}

#[test]
fn the_proof_opens_on_exact_greedy_only_where_noisy_greedy_changes_nothing() {
    assert_eq!(policy_on_arrival(&mut Browser::open("#lesson=no-gain")), NewPolicy::Exact);
    assert_eq!(policy_on_arrival(&mut Browser::open("#lesson=strictly-worse")), NewPolicy::Noisy);
    assert_eq!(policy_on_arrival(&mut open(1.0, json!({"why": {"policy": "noisy"}}))), NewPolicy::Noisy);

    let mut browser = open(1.0, json!({}));
    assert_eq!(policy_on_arrival(&mut browser), NewPolicy::Exact);
    browser.act(Event::Edit(Edit::NewPolicy(NewPolicy::Noisy)));
    browser.act(Event::ShowTab(Tab::Perturb));
    assert_eq!(policy_on_arrival(&mut Browser::open(browser.fragment())), NewPolicy::Noisy);
}
