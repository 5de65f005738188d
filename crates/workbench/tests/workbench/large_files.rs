//! A large file is read in a worker, and gives what a small one would.

use crate::browser::{Browser, Profile};
use crate::{number, scenario};
use flippoint_core::Column;
use flippoint_core::format::write_scenario_compact;
use flippoint_core::scenario::{Scenario, World};
use flippoint_import::File;
use flippoint_workbench::edit::ModelEdit;
use flippoint_workbench::{Edit, Event, HostRequest, RequestId};
use serde_json::{Value, json};

/// A ring of 700 states in which every step pays `reward`, so that every policy returns twice that.
fn ring(reward: i32) -> Scenario {
    let rows =
        (0..700).flat_map(|state| (1..=20).map(move |step| json!([state, "on", (state + step) % 700, "1/20", reward])));
    scenario(json!({"gamma": 0.5, "transitions": rows.collect::<Value>(), "perturbation": {"3": {"on": "1/7"}}}))
}

fn padded(text: &str) -> File {
    File { name: "ring.json".into(), bytes: (text.to_owned() + &" ".repeat(1 << 20)).into() }
}

fn large(scenario: &Scenario) -> Option<File> {
    Some(padded(&write_scenario_compact(scenario)))
}

fn ask(browser: &mut Browser, id: u32, request: HostRequest) {
    browser.send(Event::Host(RequestId(id), Box::new(request)));
}

/// The reference's return in the reply to request `id`, to nine decimals, or else its refusal.
fn answer(browser: &Browser, id: u32) -> Result<f64, String> {
    let (_, reply) = browser.replies.iter().find(|reply| reply.0 == RequestId(id)).unwrap();
    let report: Value = serde_json::from_str(reply.as_ref().map_err(ToString::to_string)?).unwrap();
    Ok((report["returns"]["reference"].as_f64().unwrap() * 1e9).round() / 1e9)
}

#[test]
fn messages_take_effect_in_order_although_the_first_is_still_being_read() {
    let mut browser = Profile { is_framed: true, ..Profile::default() }.open("#lesson=no-gain");
    let before = browser.scenario();
    ask(&mut browser, 1, HostRequest { show: true, file: large(&ring(1)), ..HostRequest::default() });
    ask(&mut browser, 2, HostRequest::default());
    ask(&mut browser, 3, HostRequest { file: large(&ring(3)), ..HostRequest::default() });
    ask(&mut browser, 4, HostRequest { show: true, file: Some(padded(r#"{"version": 2}"#)), ..HostRequest::default() });
    ask(
        &mut browser,
        5,
        HostRequest { file: large(&Scenario { gamma: 2.into(), ..ring(1) }), ..HostRequest::default() },
    );
    assert!(browser.replies.is_empty() && browser.scenario() == before, "the page's own thread has read nothing");
    browser.settle();
    assert_eq!([1, 2, 3].map(|id| answer(&browser, id)), [Ok(2.0), Ok(2.0), Ok(6.0)]);
    assert!(
        answer(&browser, 4).unwrap_err().contains("version 2") && answer(&browser, 5).unwrap_err().contains("gamma")
    );
    assert_eq!(browser.scenario(), ring(1));
}

#[test]
fn a_file_is_read_whole_even_if_its_worker_dies() {
    for dies in [false, true] {
        let mut browser = Browser::open("#lesson=no-gain");
        browser.send(Event::ReadFile(RequestId(1), large(&ring(1)).unwrap().into()));
        if dies {
            browser.send(Event::WorkerFailed);
        }
        browser.settle();
        assert_eq!(browser.models, [Ok(ring(1))]);
    }
}

#[test]
fn edits_reach_the_worker_and_the_storage_after_an_equal_model_in_other_blocks() {
    let mut browser = Browser::open("#lesson=no-gain");
    browser.act(Event::Open(Box::new(ring(1))));
    let edit = |edit| Event::Edit(Edit::Model(edit));
    browser.act(edit(ModelEdit::AddRow(5)));
    // Read afresh, the same rows are cut into other blocks.
    let World::Table(table) = &*browser.scenario().world else { panic!("the ring is a table") };
    let table = flippoint_core::scenario::Table { transitions: table.transitions.iter().collect(), ..table.clone() };
    browser.act(Event::Open(Box::new(Scenario { world: World::Table(table).into(), gamma: number("0"), ..ring(1) })));
    browser.act(edit(ModelEdit::SetCell { row: 0, column: Column::Reward, text: "21".into() }));
    // At discount 0 the return is the first reward: 19/20 + 21/20.
    assert!((browser.noisy_return() - 2.0).abs() < 1e-12);
    let edited = browser.scenario();
    assert!(browser.profile.recent_work().contains(&edited));
}
