//! The named worlds. The figures come from a separate construction of each in Python, solved with NumPy.

use super::audit;
use flippoint_core::format::{decode_link, read_scenario};
use flippoint_core::model::{Model, Outcome};
use flippoint_core::work::finish;
use serde_json::Value;

/// The CRC-32 of a line `state action: next next …` for each action, which fixes every name and every order.
fn names(model: &Model) -> u32 {
    let crc = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);
    let mut digest = crc.digest();
    for pair in model.all_pairs() {
        let nexts = model.outcomes(pair).iter().map(|outcome| outcome.next.map_or("", |next| model.name(next)));
        let nexts: Vec<&str> = nexts.collect();
        digest.update(
            format!("{} {}: {}\n", model.name(model.state_of(pair)), model.action(pair), nexts.join(" ")).as_bytes(),
        );
    }
    digest.finalize()
}

#[test]
fn a_named_world_keeps_its_names_and_rules() {
    let saved: Vec<Value> = serde_json::from_str(include_str!("worlds-v1.json")).unwrap();
    for entry in saved {
        let scenario = &entry["scenario"];
        assert_eq!(decode_link(entry["link"].as_str().unwrap()), read_scenario(&scenario.to_string()));
        let audit = audit(scenario);
        let (model, step) = (audit.problem().model(), finish(audit.step()));
        assert_eq!(names(model), entry["names"], "{scenario}");
        // Returns depend only on mean rewards. What an agent samples also depends on how they are spread.
        let outcomes = model.all_pairs().flat_map(|pair| model.outcomes(pair));
        let squares = outcomes.map(|Outcome { probability, reward, .. }| probability * reward * reward).sum();
        let (uniform, optimal) = (step.reference().start.value, step.optimal.unwrap().value);
        for (key, found) in [("uniform", uniform), ("optimal", optimal), ("squared_rewards", squares)] {
            let expected = entry[key].as_f64().unwrap();
            assert!((found - expected).abs() <= 1e-10 * expected.abs(), "{key} is {found} in {scenario}");
        }
    }
}
