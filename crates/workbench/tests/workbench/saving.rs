//! Nothing that a reader made is lost.

use crate::browser::{Browser, Profile};
use crate::{grid, number, set, too_long_for_a_link};
use flippoint_core::Column;
use flippoint_core::format::{apply_changes, encode_link};
use flippoint_core::scenario::worlds::random_world;
use flippoint_core::scenario::{NewPolicy, Scenario, Table, World};
use flippoint_workbench::edit::ModelEdit;
use flippoint_workbench::{Edit, Event, Setting};

fn notes(text: &str) -> Edit {
    Edit::Notes(text.into())
}

fn break_the_model() -> Event {
    Event::Edit(Edit::Model(ModelEdit::SetCell { row: 0, column: Column::Probability, text: "1/2".into() }))
}

fn large() -> Scenario {
    Scenario { notes: too_long_for_a_link().into(), ..grid(3) }
}

#[test]
fn work_outlives_next_back_undo_and_a_reload() {
    let mut browser = Browser::open("#lesson=no-gain");
    browser.act(set(Setting::Magnitude, "0.4"));
    let work = browser.scenario();
    browser.act(Event::OpenLesson(1));
    browser.go(-1);
    browser.act(Event::Undo);
    assert!(browser.reload() && browser.go(-1));
    assert_eq!(browser.scenario(), work);
}

#[test]
fn a_model_too_large_for_a_link_is_one_back_away_and_in_the_list() {
    let mut browser = Browser::open("#lesson=no-gain");
    browser.act(Event::Open(Box::new(random_world(1500, 4, 4, 1).unwrap())));
    browser.send(set(Setting::Discount, "0.5"));
    let work = browser.scenario();
    browser.act(Event::OpenLesson(0));
    assert!(browser.reload() && browser.go(-1));
    assert!(browser.scenario() == work && browser.fragment().starts_with("#saved="));
    assert_eq!(browser.profile.recent_work(), [work]);
}

#[test]
fn a_reload_before_the_link_is_written_asks_first_and_then_has_the_change() {
    let mut browser = Browser::open(&encode_link(&grid(36)));
    browser.send(set(Setting::Discount, "0.5"));
    assert!(!browser.reload());
    browser.settle();
    assert!(browser.reload());
    assert_eq!(browser.scenario().gamma, number("0.5"));
}

#[test]
fn large_work_is_on_screen_after_a_reload_that_did_not_wait_for_its_address() {
    let mut browser = Browser::open("#lesson=no-gain");
    browser.act(set(Setting::Magnitude, "0.4"));
    let earlier = browser.scenario();
    browser.send(Event::Open(Box::new(random_world(4000, 4, 5, 1).unwrap())));
    browser.send(set(Setting::Discount, "0.5"));
    let work = browser.scenario();
    browser.reload_anyway();
    assert!(browser.scenario() == work);
    assert!(browser.go(-1) && browser.scenario() == earlier);
}

#[test]
fn an_entry_that_was_left_before_it_could_be_written_leads_to_the_latest_work_after_a_reload() {
    let mut browser = Browser::open("#lesson=no-gain");
    browser.act(set(Setting::Magnitude, "0.4"));
    browser.act(Event::Open(Box::new(large())));
    assert!(browser.reload());
    browser.send(set(Setting::Discount, "0.5"));
    assert!(browser.go(-1) && browser.go(1) && browser.reload());
    assert_eq!(browser.scenario().gamma, number("0.5"));
}

#[test]
fn a_draw_that_makes_the_link_too_long_is_kept() {
    let mut browser = Browser::open(&encode_link(&grid(100)));
    browser.act(Event::Edit(Edit::Draw(0)));
    let work = browser.scenario();
    assert!(browser.reload() && browser.scenario() == work && !work.perturbation.is_empty());
}

#[test]
fn notes_reach_the_address_although_the_typing_never_ends() {
    let mut browser = Browser::open(&encode_link(&grid(36)));
    browser.act(Event::Adjust(notes("typed")));
    assert_eq!(&*Browser::open(browser.fragment()).scenario().notes, "typed");
}

#[test]
fn a_half_finished_model_takes_notes_and_outlives_a_reload() {
    let mut browser = Browser::open("#lesson=no-gain");
    browser.act(break_the_model());
    browser.act(Event::Adjust(notes("typed")));
    let work = browser.scenario();
    assert!(browser.reload() && browser.state().fault.is_some());
    assert_eq!((browser.scenario(), &*work.notes), (work.clone(), "typed"));
    // The link holds the last valid model, with the notes.
    let friend = Browser::open(browser.fragment());
    assert!(friend.state().fault.is_none() && &*friend.scenario().notes == "typed");
}

#[test]
fn undo_holds_no_more_than_its_share_of_memory() {
    let mut browser = Browser::open("#lesson=no-gain");
    let small = browser.scenario();
    let World::Table(table) = &*small.world else { panic!("the lesson is a table") };
    // Rows that can never happen make the table large and leave the model small.
    let never = flippoint_core::scenario::Transition { probability: 0.into(), ..table.transitions.row(0) };
    let transitions = table.transitions.iter().chain(std::iter::repeat_n(never, 600_000)).collect();
    browser.send(Event::Open(Box::new(Scenario {
        world: World::Table(Table { transitions, ..table.clone() }).into(),
        ..small
    })));
    for reward in 0..10 {
        let text = format!("{reward}.5");
        browser.send(Event::Edit(Edit::Model(ModelEdit::SetCell { row: 0, column: Column::Reward, text })));
    }
    assert!(browser.workbench.undo_bytes() < 1 << 20, "an edit shares the rows that it leaves alone");
    // Each of these changes every row, and they come to 290 MB.
    for number in 0..15 {
        let old = browser.scenario().world.start().remove(0);
        browser.send(Event::Edit(Edit::Model(ModelEdit::RenameState { old, new: format!("room {number}") })));
    }
    assert!((200 << 20..=256 << 20).contains(&browser.workbench.undo_bytes()) && browser.state().can_undo);
}

#[test]
fn a_downloaded_page_stays_itself() {
    for refuses_storage in [false, true] {
        let page = Profile { own_fragment: encode_link(&large()) + "&lock", refuses_storage, ..Profile::default() };
        assert_eq!((page.open("#compact").scenario(), page.open("").state().view.lock), (large(), true));
        let mut browser = page.open("");
        browser.act(set(Setting::Discount, "0.5"));
        assert_eq!(browser.state().is_unsaved, refuses_storage);
        assert_eq!(browser.reload(), !refuses_storage);
        assert_eq!(browser.scenario(), Scenario { gamma: number("0.5"), ..large() });
    }
}

#[test]
fn without_storage_large_work_stays_in_memory_and_leaving_asks_first() {
    let mut browser = Profile { refuses_storage: true, ..Profile::default() }.open("");
    browser.act(Event::Open(Box::new(large())));
    assert!(browser.state().is_unsaved);
    browser.act(Event::OpenLesson(1));
    assert!(!browser.state().is_unsaved && !browser.reload() && browser.go(-1));
    assert!(browser.scenario() == large() && browser.state().is_unsaved);
}

#[test]
fn the_proof_s_choices_are_in_the_link() {
    let mut browser = Browser::open("#lesson=strictly-worse");
    browser.act(Event::Edit(Edit::NewPolicy(NewPolicy::Exact)));
    browser.act(set(Setting::ProofSteps, "7"));
    let why = Browser::open(browser.fragment()).scenario().why;
    assert_eq!((why.policy(), why.steps), (NewPolicy::Exact, 7));
}

#[test]
fn two_tabs_on_the_same_work_do_not_overwrite_each_other() {
    let mut first = Browser::open("#lesson=no-gain");
    first.act(Event::Open(Box::new(large())));
    let mut second = first.profile.open(first.fragment());
    first.act(set(Setting::Discount, "0.1"));
    second.act(set(Setting::Discount, "0.2"));
    assert!(first.reload() && second.reload());
    assert_eq!([first, second].map(|tab| tab.scenario().gamma.value()), [0.1, 0.2]);
}

#[test]
fn a_long_drag_keeps_to_safari_s_limit_and_announces_its_end() {
    let mut browser = Profile { is_framed: true, ..Profile::default() }.open("");
    for frame in 1..=3000 {
        browser.send(Event::Adjust(Edit::Set(Setting::Discount, number(&format!("{frame}/4000")))));
        browser.sleep(16.0);
    }
    browser.act(Event::EndGesture);
    assert!(browser.writes.windows(100).all(|writes| writes[99] - writes[0] > 30_000.0));
    assert!(browser.announced.len() < 200 && browser.announced.last().unwrap().contains("3000/4000"));
    assert_eq!(browser.profile.recent_work(), []);
}

#[test]
fn what_is_kept_for_a_crash_is_the_work_as_written() {
    let mut browser = Browser::open("#lesson=no-gain");
    browser.act(break_the_model());
    let base = flippoint_core::format::read_scenario(&browser.rescue[0]).unwrap();
    let rescued = browser.rescue[1..].iter().fold(base, |scenario, layer| apply_changes(&scenario, layer).unwrap());
    assert_eq!(rescued, browser.scenario());
}

#[test]
fn saved_work_that_this_browser_lacks_is_explained() {
    let browser = Browser::open("#saved=elsewhere-1");
    assert!(
        browser.state().is_blank && browser.state().alert.as_ref().unwrap().contains("this browser does not have it")
    );
}

#[test]
fn work_that_was_reopened_is_forgotten_whole() {
    let mut browser = Browser::open("#lesson=no-gain");
    browser.act(set(Setting::Discount, "0.5"));
    assert!(browser.reload());
    browser.act(set(Setting::Discount, "0.6"));
    browser.act(Event::ListSaved);
    let recent = browser.state().recent.clone();
    assert_eq!(recent.len(), 1);
    browser.act(Event::ForgetSaved(recent[0].key.clone()));
    assert!(browser.state().recent.is_empty());
}
