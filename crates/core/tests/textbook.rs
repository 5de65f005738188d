//! The named worlds: the book's figures, their parameters and their form in a file.

use flippoint_core::analysis::Audit;
use flippoint_core::format::{apply_changes, encode_link, read_scenario, write_changes, write_scenario};
use flippoint_core::model::Model;
use flippoint_core::scenario::textbook::{Kind, Textbook};
use flippoint_core::scenario::worlds::{WORLDS, blank_grid, blank_model};
use flippoint_core::scenario::{Number, Scenario, World};
use flippoint_core::{ErrorKind, Problem, Result};

fn read(keys: &str) -> Result<Scenario> {
    read_scenario(&format!(r#"{{"version": 1, {keys}}}"#))
}

fn audit(keys: &str) -> Audit {
    Audit::new(Problem::new(read(keys).unwrap()).unwrap())
}

#[test]
fn the_car_rental_gives_the_books_figure_4_2() {
    let audit = audit(r#""gamma": 0.9, "world": {"name": "car-rental"}, "reference": "optimal""#);
    let (model, best) = (audit.problem().model(), &audit.blocking().baseline().reference);
    assert_eq!((model.state_count(), model.outcome_count()), (441, 1_861_461));
    for (name, value, moved) in [("0,0", "421.4", "0"), ("20,20", "637.0", "0")] {
        let state = model.find_state(name).unwrap();
        assert_eq!(format!("{:.1}", best.values[state].value), value);
        assert_eq!(&**model.action(best.policy[state].pairs().next().unwrap()), moved);
    }
    let moved = |name| model.action(best.policy[model.find_state(name).unwrap()].pairs().next().unwrap());
    assert_eq!([&**moved("20,0"), &**moved("0,20")], ["5", "-4"]);
}

#[test]
fn the_gambler_has_the_ties_behind_the_books_figure_4_3() {
    let audit = audit(r#""gamma": 1, "world": {"name": "gambler"}, "reference": "optimal""#);
    let (model, baseline) = (audit.problem().model(), audit.blocking().baseline());
    let best = |capital| -> Vec<&str> {
        baseline.best(model, model.find_state(capital).unwrap()).map(|pair| &**model.action(pair)).collect()
    };
    assert_eq!([best("50"), best("51"), best("64")], [vec!["50"], vec!["1", "49"], vec!["11", "14", "36"]]);
}

#[test]
fn a_fair_coin_ties_every_stake() {
    let audit = audit(r#""gamma": 1, "world": {"name": "gambler", "heads": "1/2", "goal": 30}"#);
    assert!(audit.problem().model().all_pairs().all(|pair| audit.blocking().baseline().is_best(pair)));
}

#[test]
fn probabilities_stay_as_they_would_be_written() -> Result<()> {
    let written = |kind, key, value| -> Result<Vec<String>> {
        let table = Textbook::new(kind).with(key, Number::parse(value)?)?.table()?;
        Ok(table.transitions.iter().map(|row| row.probability.to_string()).collect())
    };
    assert_eq!(written(Kind::Gambler, "heads", "0.9999")?[..2], ["0.9999", "0.0001"]);
    assert_eq!(written(Kind::Gambler, "heads", "18/37")?[..2], ["18/37", "19/37"]);
    assert_eq!(written(Kind::RiverSwim, "upstream", "0.7")?[4..7], ["0.7", "0.2", "0.1"]);
    assert_eq!(written(Kind::Windy, "gust", "2/3")?[12..15], ["1/3"; 3]);
    Ok(())
}

#[test]
fn every_parameter_works_up_to_its_limits_and_no_further() -> Result<()> {
    for kind in Kind::ALL {
        let usual = Textbook::new(kind);
        let world = if kind == Kind::CarRental { usual.with("cars", 3.into())? } else { usual };
        for parameter in kind.parameters() {
            let (least, most) = parameter.limits;
            let with = |value| world.clone().with(parameter.key, Number::clamped(value));
            assert!([least - 1.0, most + 1.0].iter().all(|&value| with(value).is_err()));
            for textbook in [with(least)?, with(most)?] {
                let problem = Problem::new(Scenario::new(World::Textbook(textbook.clone()), Number::parse("0.9")?))?;
                // A table has its probabilities checked. Only the largest car rental is too large for one.
                match textbook.table() {
                    Ok(table) => assert_same(problem.model(), &Model::new(&World::Table(table))?),
                    Err(error) => assert_eq!((error.kind(), parameter.key), (ErrorKind::Limit, "cars")),
                }
            }
        }
    }
    Ok(())
}

fn assert_same(model: &Model, other: &Model) {
    assert_eq!((model.names(), model.pair_count()), (other.names(), other.pair_count()));
    for pair in model.all_pairs() {
        assert_eq!((model.action(pair), model.outcomes(pair)), (other.action(pair), other.outcomes(pair)));
    }
}

#[test]
fn a_world_is_saved_by_name_and_takes_the_place_of_any_other() -> Result<()> {
    for world in WORLDS {
        let scenario = (world.build)();
        assert_eq!(read_scenario(&write_scenario(&scenario))?, scenario);
        assert!(encode_link(&scenario).len() < 450, "{}", world.id);
        for other in [blank_model(), blank_grid()] {
            assert_eq!(apply_changes(&other, &write_changes(&other, &scenario))?, scenario);
            assert!(write_changes(&scenario, &other).contains(r#""world":null"#));
        }
    }
    Ok(())
}

#[test]
fn a_start_overrides_the_worlds_own() {
    let audit = audit(r#""gamma": 1, "world": {"name": "gambler"}, "start": "25""#);
    assert!((audit.blocking().step().optimal.unwrap().value - 0.4 * 0.4).abs() < 1e-12);
}

#[test]
fn a_faulty_world_is_refused_with_what_would_be_right() {
    for (world, kind, words) in [
        (r#"{"name": "gamble"}"#, ErrorKind::UnknownName, "no world “gamble”. The worlds are “gambler”, "),
        (r#"{"goal": 4}"#, ErrorKind::Missing, "In “world”: The key “name” is missing."),
        (r#""taxi""#, ErrorKind::Syntax, "an object"),
        (r#"{"name": "gambler", "p": 1}"#, ErrorKind::UnknownName, "no parameter “p”. It has “heads”, “goal”."),
        (r#"{"name": "gambler", "goal": 2.5}"#, ErrorKind::OutOfRange, "a whole number from 2 to 500, not 2.5."),
        (r#"{"name": "gambler", "goal": "far"}"#, ErrorKind::Syntax, "At “goal”: “far” is not a number."),
        (r#"{"name": "gambler", "goal": 4, "goal": 5}"#, ErrorKind::Duplicate, "“goal” is given twice."),
        (r#"{"name": "taxi"}, "grid": {"map": ["SG"]}"#, ErrorKind::Ambiguous, "cannot also have"),
        (r#"{"name": "taxi"}, "terminal": []"#, ErrorKind::Ambiguous, "cannot also have"),
    ] {
        let error = read(&format!(r#""gamma": 1, "world": {world}"#)).unwrap_err();
        assert!(error.kind() == kind && error.message.contains(words), "{error:?}");
    }
}
