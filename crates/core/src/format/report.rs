//! The report, version 1: what the `audit` message answers and "Download results" saves.

use super::write::{Object, append, json};
use super::{VERSION, encode_link, write_scenario_compact};
use crate::analysis::noise::{Interval, Odds, Tally};
use crate::analysis::{Audit, Band, Stair, Step};
use crate::model::{Model, PairId};
use crate::rounded::OVERFLOW;
use crate::scenario::Goal;
use crate::{Verdict, work::pause};
use serde::{Deserialize, Serialize};

const VERDICTS: [Verdict; 4] = [Verdict::Worse, Verdict::Equal, Verdict::Better, Verdict::Undefined];
const TRIALS_A_PIECE: u32 = 1 << 16;

/// The optional parts of a report.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Part {
    Curve,
    Band,
    Noise,
    Link,
}

/// The report as JSON. If the noise has to be sampled, `sampled` is used when given, so that a caller can run the
/// trials on several cores.
pub async fn write_report(audit: &Audit, parts: &[Part], sampled: Option<&Tally>) -> String {
    let (scenario, model, step) = (audit.problem().scenario(), audit.problem().model(), audit.step().await);
    let returns = Object::default()
        .with("reference", &number(step.reference().start.value))
        .with("exact", &number(step.exact.start.value))
        .with("noisy", &number(step.noisy.start.value))
        .with("optimal", &optional(step.optimal.map(|optimal| optimal.value)))
        .with_some("cautious", step.cautious.as_ref().map(|cautious| number(cautious.start.value)));
    let mut report = Object::default()
        .with("version", &json(&VERSION))
        .with("scenario", &write_scenario_compact(scenario))
        .with("returns", &returns.finish())
        .with("verdict", &json(&step.verdict()))
        .with("magnitude", &number(step.magnitude()))
        .with("believed", &number(step.believed));
    pause().await;
    report = report.with("states", &states(model, &step));
    if parts.contains(&Part::Curve) {
        let curve: Vec<Stair> =
            audit.curve(&mut |_, _| ()).await.iter().map(|step| (step.magnitude, step.value)).collect();
        report = report.with("curve", &stairs(&curve));
    }
    if parts.contains(&Part::Band) {
        report = report.with("band", &audit.band(&mut |_, _| ()).await.as_ref().map_or("null".into(), band));
    }
    if parts.contains(&Part::Noise) {
        report = report.with("noise", &noise(audit, sampled).await);
    }
    report.with_some("link", parts.contains(&Part::Link).then(|| json(&encode_link(scenario)))).finish()
}

/// JSON has no infinities, so they are words.
fn append_number(text: &mut Vec<u8>, value: f64) {
    match value {
        OVERFLOW.. => append(text, "inf"),
        _ if value <= -OVERFLOW => append(text, "-inf"),
        _ if value.is_nan() => append(text, "undefined"),
        _ if value.fract() == 0.0 && value.abs() < 1e15 => append(text, &(value as i64)),
        _ => append(text, &value),
    }
}

fn number(value: f64) -> String {
    let mut text = Vec::new();
    append_number(&mut text, value);
    String::from_utf8(text).expect("JSON is text")
}

fn optional(value: Option<f64>) -> String {
    value.map_or("null".into(), number)
}

fn list(items: &mut dyn Iterator<Item = String>) -> String {
    format!("[{}]", items.collect::<Vec<_>>().join(","))
}

fn interval(ends: Interval) -> String {
    list(&mut ends.into_iter().map(number))
}

fn stairs(stairs: &[Stair]) -> String {
    list(&mut stairs.iter().map(|&stair| interval(stair.into())))
}

/// A unit variant's name, as its key.
fn key<T: Serialize>(variant: &T) -> String {
    json(variant).replace('"', "")
}

/// Written straight into one text, since a large model has tens of thousands of these keys.
fn states(model: &Model, step: &Step) -> String {
    fn object(text: &mut Vec<u8>, key: &str, entries: &mut dyn Iterator<Item = (&str, f64)>) {
        text.extend_from_slice(key.as_bytes());
        for (index, (name, value)) in entries.enumerate() {
            text.push(if index == 0 { b'{' } else { b',' });
            append(text, name);
            text.push(b':');
            append_number(text, value);
        }
        text.push(b'}');
    }
    let (mut text, action) = (Vec::new(), |pair: PairId| &**model.action(pair));
    for state in model.states() {
        text.extend_from_slice(if state.index() == 0 { b"[{\"name\":" } else { b",{\"name\":" });
        append(&mut text, &**model.name(state));
        let policies = [("reference", step.reference()), ("exact", &step.exact), ("noisy", &step.noisy)];
        object(&mut text, ",\"values\":", &mut policies.iter().map(|(key, policy)| (*key, policy.values[state].value)));
        object(&mut text, ",\"q\":", &mut model.pairs(state).map(|pair| (action(pair), step.baseline.q[pair].value)));
        object(
            &mut text,
            ",\"choice\":",
            &mut step.noisy.policy[state].shares().map(|(pair, share)| (action(pair), share)),
        );
        text.extend_from_slice(b",\"best\":");
        append(
            &mut text,
            &model.pairs(state).filter(|&pair| step.baseline.is_best(pair)).map(action).collect::<Vec<_>>(),
        );
        text.push(b'}');
    }
    String::from_utf8(text).expect("JSON is text") + "]"
}

fn band(band: &Band) -> String {
    let thresholds = Goal::ALL
        .iter()
        .fold(Object::default(), |object, &goal| object.with(&key(&goal), &optional(band.threshold(goal))));
    Object::default()
        .with("worst", &stairs(&band.worst))
        .with("best", &stairs(&band.best))
        .with("thresholds", &thresholds.finish())
        .finish()
}

async fn noise(audit: &Audit, sampled: Option<&Tally>) -> String {
    let settings = &audit.problem().scenario().noise;
    let sigma = settings.sigma.value();
    let flip = audit.flips(sigma).await.any;
    let figures = |method: &str, odds: Odds| {
        let object = Object::default().with("method", &json(method));
        let object =
            VERDICTS.iter().fold(object, |object, &verdict| object.with(&key(&verdict), &number(odds.of(verdict))));
        object.with("flip", &number(flip)).with("mean", &number(odds.mean))
    };
    if let Some(quadrature) = audit.quadrature(sigma).await {
        return figures("quadrature", quadrature.odds).finish();
    }
    let mut tally = sampled.cloned().unwrap_or_default();
    while tally.trials < settings.trials {
        tally.add(&audit.trials(sigma, tally.trials..settings.trials.min(tally.trials + TRIALS_A_PIECE)).await);
    }
    let intervals = VERDICTS
        .iter()
        .fold(Object::default(), |object, &verdict| object.with(&key(&verdict), &interval(tally.interval(verdict))));
    let intervals = intervals.with("flip", &interval([flip; 2])).with("mean", &interval(tally.mean_interval()));
    figures("sampled", tally.odds())
        .with("trials", &json(&tally.trials))
        .with("intervals", &intervals.finish())
        .finish()
}
