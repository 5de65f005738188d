//! What the Open dialog makes of the files that are chosen together.

use crate::estimates::{WIDE, problem, values};
use crate::printouts::ISLAND;
use crate::questions::NUMBERED;
use crate::{FOREST_CSV, assert_says, read};
use flippoint_core::analysis::Audit;
use flippoint_core::format::write_report;
use flippoint_core::scenario::{Number, Pick, Reference, Scenario, TieRule};
use flippoint_core::{Problem, work};
use flippoint_import::{File, Kind, Opening, Role, Target};

/// The files are called 0, 1 and so on.
fn open(texts: &[&str], current: Option<&Problem>) -> Opening {
    let file = |(index, &text): (usize, &&str)| File { name: index.to_string(), bytes: text.into() };
    Opening::new(texts.iter().enumerate().map(file).collect(), current)
}

#[track_caller]
fn assert_refused_as(role: Role, texts: &[&str], words: &[&str]) {
    for current in [problem(FOREST_CSV), problem(NUMBERED)] {
        let opening = open(texts, Some(&current));
        assert_eq!(opening.role(), role, "{texts:?}");
        assert_says(&opening.refusal().unwrap().message, words);
    }
}

#[test]
fn a_faulty_model_gets_a_model_s_refusal() {
    assert_refused_as(
        Role::Model,
        &["From,Action,To,Chance,Payoff\nx,go,x,0.4,2\nx,go,y,0.5,1"],
        &["Line", "sum to 0.9"],
    );
    assert_refused_as(
        Role::Model,
        &["From,Action,To,Chance,Payoff\n0,0,0,0.4,2\n0,0,1,0.5,1"],
        &["Line", "sum to 0.9"],
    );
    assert_refused_as(Role::Model, &["{0: {0: [(0.5, 0, 1, True)]}}"], &["0.5"]);
    assert_refused_as(Role::Model, &["{\"version\": 1, \"transitions\": [["], &["not closed"]);
    assert_refused_as(Role::Model, &["Von,Tat,Nach,Anteil,Lohn\nx,los,y,1,2"], &["No model", "header"]);
    assert_refused_as(Role::Model, &["1,2\n3,4", "s,a,next,p,r\nx,go,x,0.5,2"], &["“1”", "0.5"]);
    assert_refused_as(Role::Model, &[FOREST_CSV, NUMBERED], &["both models"]);
}

#[test]
fn a_faulty_table_gets_a_table_s_refusal() {
    assert_refused_as(Role::Estimates, &["state,action,q\nelsewhere,a,1"], &["“elsewhere”"]);
    assert_refused_as(Role::Estimates, &["[[1, 2, 3], [4, 5, 6]]"], &["3 columns"]);
    assert_refused_as(Role::Estimates, &["Q:\n[[1 2]\n ...\n [3 4]]"], &["“...”"]);
    assert_refused_as(Role::Estimates, &["{'elsewhere': {0: 1, 1: 2}}"], &["“elsewhere”"]);
    assert_refused_as(Role::Estimates, &["1,2\n3,4", "nonsense"], &["“1”", "No table"]);
    assert_says(&open(&["[[1 2]]"], None).refusal().unwrap().message, &["Open the model"]);
}

#[test]
fn a_model_and_its_table_open_together_in_either_order() {
    for texts in [[FOREST_CSV, WIDE], [WIDE, FOREST_CSV]] {
        for current in [None, Some(&problem(NUMBERED))] {
            let mut opening = open(&texts, current);
            assert_eq!(values(&opening.estimates().unwrap().runs), [[1.0, 2.5, -3.0, 4.0]]);
            assert_says(&opening.scenario().unwrap_err().message, &["discount"]);
            opening.gamma = Some(0.into());
            opening.target = Target::Optimal;
            let scenario = opening.scenario().unwrap();
            assert_eq!(scenario.world, read(FOREST_CSV).scenario.world);
            assert_eq!((scenario.gamma, scenario.ties), (0.into(), TieRule::First));
            assert!(scenario.estimator.is_some() && scenario.reference == Reference::Optimal);
        }
    }
}

#[test]
fn a_table_s_own_policy_explores_evenly_and_shares_its_ties() {
    let mut opening = open(&["[[1, 2], [3, 3]]"], Some(&problem(FOREST_CSV)));
    opening.target = Target::OwnPolicy;
    let shares = |opening: &Opening| {
        let Reference::Given(picks) = opening.scenario().unwrap().reference else { panic!("no policy") };
        let mixes = picks.values().map(|pick| if let Pick::Mix(shares) = pick { shares } else { panic!("no mix") });
        mixes.flat_map(|shares| shares.values().map(Number::value)).collect::<Vec<_>>()
    };
    assert_eq!(shares(&opening), [0.05, 0.95, 0.5, 0.5]);
    opening.epsilon = Number::clamped(0.5);
    assert_eq!(shares(&opening), [0.25, 0.75, 0.5, 0.5]);
    opening.epsilon = 2.into();
    assert_says(&opening.scenario().unwrap_err().message, &["ε", "0 to 1"]);
}

#[test]
fn the_optimal_values_are_offered_only_if_there_are_any() {
    let mut opening = open(&["s,a,next,p,r\nx,stay,x,1,1\nx,go,end,1,0", "[[1, 2]]"], None);
    opening.gamma = Some(Number::clamped(0.5));
    assert_eq!(opening.tables_preview().unwrap().targets, [Target::Optimal, Target::OwnPolicy, Target::Present]);
    opening.gamma = Some(1.into());
    assert_eq!(opening.tables_preview().unwrap().targets, [Target::OwnPolicy, Target::Present]);
}

#[test]
fn the_start_decides_which_states_a_table_keeps() {
    let gymnasium = "{0: {0: [(1.0, 0, 0, True)]}, 1: {0: [(1.0, 0, 3, False)]}}";
    let mut opening = open(&["5\n6", gymnasium], None);
    assert!(opening.estimates().is_none() && opening.refusal().is_none());
    opening.set_start("0");
    assert_eq!(values(&opening.estimates().unwrap().runs), [[5.0]]);
    opening.set_start("1");
    assert_eq!(values(&opening.estimates().unwrap().runs), [[5.0, 6.0]]);
}

#[test]
fn one_answer_serves_every_file() {
    let mut opening = open(&["0,1\n1,2\n3,4", "0,1\n5,6\n7,8"], Some(&problem(NUMBERED)));
    opening.answer(0, 0);
    assert_eq!(values(&opening.estimates().unwrap().runs), [[1.0, 2.0, 3.0, 4.0], [5.0, 6.0, 7.0, 8.0]]);
}

#[test]
fn the_preview_says_what_is_filled_in_left_out_and_changed() {
    let preview = open(&["{0: {1: 5}, 3: {0: 1, 1: 2}}"], Some(&problem(ISLAND))).tables_preview().unwrap();
    assert_says(&preview.summary, &["1 table", "3 states"]);
    assert_says(&preview.caution.unwrap(), &["lacks 1 state, and 1 action", "read as 0"]);
    assert_says(&preview.remarks.join(" "), &["1 state that no policy can reach", "“1”", "“keep” to “first”"]);

    let split = Problem::new(Scenario { ties: TieRule::Split, ..read(FOREST_CSV).scenario }).unwrap();
    let preview = open(&[WIDE], Some(&split)).tables_preview().unwrap();
    assert!(preview.caution.is_none() && preview.remarks.is_empty());
}

#[test]
fn a_results_file_opens_as_its_scenario() {
    let forest = problem(FOREST_CSV);
    let results = work::finish(write_report(&Audit::new(forest.clone()), &[], None));
    assert_eq!(read(&results).kind, Kind::Results);
    assert_eq!(open(&[&results], Some(&problem(NUMBERED))).scenario().as_ref(), Ok(forest.scenario()));
}
