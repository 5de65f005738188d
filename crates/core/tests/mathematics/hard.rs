//! Long horizons, strong drift and one distant reward, held against the high-precision solver.

use crate::brute::{Case, Outcome, Table};
use crate::oracle::{Big, Oracle};
use flippoint_core::Verdict;
use flippoint_core::random::{Purpose, Stream};
use flippoint_core::scenario::Goal;
use flippoint_core::solve::visits;
use flippoint_core::work::finish;
use serde_json::json;

/// A corridor whose two actions drift differently. It is solved by elimination, in batches and by updates.
fn corridor(size: usize, step: f64, random: &mut Stream) -> Vec<Vec<Vec<Outcome>>> {
    let drifts = [5 + random.below(20), 30 + random.below(50)];
    let mut action = |state: usize, drift: usize| {
        let on = (drift + random.below(5)) as f64;
        let forward = if state + 1 < size { (Some(state + 1), on / 100.0, step) } else { (None, on / 100.0, 1.0) };
        vec![forward, (Some(state.saturating_sub(1)), (100.0 - on) / 100.0, step)]
    };
    (0..size).map(|state| drifts.iter().map(|&drift| action(state, drift)).collect()).collect()
}

/// A combination lock, in which a slip falls back to anywhere. It fills in, so it is solved by iteration.
fn lock(size: usize, slips: usize, step: f64, random: &mut Stream) -> Vec<Vec<Vec<Outcome>>> {
    let state = |state: usize| {
        let back = (0..slips).map(|_| (Some(random.below(state + 1)), 1.0 / slips as f64, step)).collect();
        vec![back, vec![if state + 1 < size { (Some(state + 1), 1.0, step) } else { (None, 1.0, 1.0) }]]
    };
    (0..size).map(state).collect()
}

fn hard_case(seed: u64) -> Case {
    let mut random = Stream::new(seed, Purpose::Model);
    let step = [0.0, -1.0, 0.0, 1.0][random.below(4)];
    let mut case = if seed % 3 == 2 {
        Case::plain([0.9, 0.99, 0.999][random.below(3)], lock(70 + random.below(80), 20, step, &mut random))
    } else {
        let gamma = [0.9, 0.99, 0.999_999, 1.0, 1.0][random.below(5)];
        // At discount 1 the goal is certain, so without a reward for each step every action would be as good.
        let step = if gamma == 1.0 && step == 0.0 { -1.0 } else { step };
        Case::plain(gamma, corridor(50 + random.below(251), step, &mut random))
    };
    case.ties = "first";
    case.shifts.iter_mut().flatten().for_each(|shift| *shift = random.normal());
    case
}

fn hard_cases() -> impl Iterator<Item = (u64, Case)> {
    let count = std::env::var("HARD_CASES").map_or(12, |count| count.parse().unwrap());
    (0..count).map(|seed| (seed, hard_case(seed)))
}

#[track_caller]
fn assert_exact(got: f64, want: f64, what: &str, seed: u64) {
    assert!((got - want).abs() <= 1e-9 * want.abs(), "{what}: got {got:e}, want {want:e}, with seed {seed}");
}

fn scaled(table: &Table, factor: f64) -> Table {
    table.iter().map(|own| own.iter().map(|number| number * factor).collect()).collect()
}

fn verdict(new: &Big, old: &Big) -> Verdict {
    match new.above(old) {
        0.0 => Verdict::Equal,
        change if change > 0.0 => Verdict::Better,
        _ => Verdict::Worse,
    }
}

#[test]
fn values_returns_and_verdicts_are_right_to_their_own_size() {
    for (seed, case) in hard_cases() {
        let (oracle, step) = (Oracle(&case), finish(case.audit().step()));
        let (gaps, reference) = (oracle.gaps(), oracle.values(&case.reference));
        for (got, want) in step.reference().values.iter().zip(&reference) {
            assert_exact(got.value, want.float(), "reference", seed);
        }
        for (judged, scale) in [(&*step.exact, 0.0), (&step.noisy, 1.0)] {
            let values = oracle.values(&oracle.greedy(&gaps, &scaled(&case.shifts, scale)));
            for (got, want) in judged.values.iter().zip(&values) {
                assert_exact(got.value, want.float(), "greedy", seed);
            }
            assert_eq!(judged.verdict, verdict(&values[0], &reference[0]), "seed {seed}");
        }
        let optimal = oracle.extreme(&gaps, f64::INFINITY, 1.0)[0].float();
        assert_exact(step.optimal.unwrap().value, optimal, "optimal", seed);
        let as_reference = finish(case.audit_with(json!({"reference": "optimal"})).step());
        assert_exact(as_reference.reference().start.value, optimal, "optimal reference", seed);
        assert_eq!(as_reference.exact.verdict, Verdict::Equal, "seed {seed}");
    }
}

#[test]
fn curves_and_trials_are_right_to_their_own_size() {
    for (seed, case) in hard_cases() {
        let (oracle, audit) = (Oracle(&case), case.audit());
        let (gaps, curve) = (oracle.gaps(), finish(audit.curve(&mut |_, _| ())));
        let crossing = |(gaps, shifts): (&Vec<f64>, &Vec<f64>)| (gaps[0] - gaps[1]) / (shifts[0] - shifts[1]);
        let mut crossings: Vec<f64> = gaps.iter().zip(&case.shifts).map(crossing).filter(|&at| at > 0.0).collect();
        crossings.sort_by(f64::total_cmp);
        assert_eq!(curve.len(), crossings.len() + 1, "seed {seed}");
        for (step, scale) in curve[1..].iter().zip(&crossings) {
            assert_exact(step.magnitude, scale * case.largest_shift(), "step", seed);
        }
        for (step, scale) in curve[1..].iter().zip(&crossings).step_by(crossings.len() / 4) {
            let policy = oracle.greedy(&gaps, &scaled(&case.shifts, scale * (1.0 + 1e-10)));
            assert_exact(step.value, oracle.values(&policy)[0].float(), "curve", seed);
        }

        let (baseline, reference) = (finish(audit.baseline()), oracle.values(&case.reference));
        let sigma = baseline.natural_error();
        for (trial, (value, got)) in (0..).zip(finish(audit.trials(sigma, 0..3)).0) {
            let errors = case.by_state(&baseline.drawn_errors(audit.problem().model(), sigma, 1, trial));
            let want = &oracle.values(&oracle.greedy(&gaps, &errors))[0];
            assert_exact(value, want.float(), "trial", seed);
            assert_eq!(got, verdict(want, &reference[0]), "seed {seed}");
        }
    }
}

#[test]
fn bands_and_thresholds_are_right_to_their_own_size_and_in_order() {
    for (seed, case) in hard_cases() {
        let (oracle, audit) = (Oracle(&case), case.audit());
        let (gaps, reference) = (oracle.gaps(), oracle.values(&case.reference));
        let (band, step) = (finish(audit.band(&mut |_, _| ())).unwrap(), finish(audit.step()));
        let just_above = |magnitude: f64| 2.0 * magnitude * (1.0 + 1e-9);
        for (stairs, sign) in [(&band.worst, -1.0), (&band.best, 1.0)] {
            for &(magnitude, value) in [stairs[stairs.len() / 2], stairs[stairs.len() - 1]].iter() {
                assert_exact(value, oracle.extreme(&gaps, just_above(magnitude), sign)[0].float(), "band", seed);
            }
        }
        let least_gap = gaps.iter().flatten().copied().filter(|&gap| gap > 0.0).fold(f64::INFINITY, f64::min);
        assert_exact(band.threshold(Goal::Flip).unwrap(), least_gap / 2.0, "flip", seed);
        for (goal, states) in [(Goal::StartWorse, 1), (Goal::StateWorse, reference.len())] {
            let harms = |widest_gap: f64| {
                let worst = oracle.extreme(&gaps, widest_gap, -1.0);
                (0..states).any(|state| worst[state].above(&reference[state]) < 0.0)
            };
            let threshold = band.threshold(goal).unwrap();
            let sides = [harms(2.0 * threshold * (1.0 - 1e-9)), harms(just_above(threshold))];
            assert_eq!(sides, [false, true], "{goal:?} at {threshold:e}, seed {seed}");
        }

        let (best, optimal) = (band.best.iter().map(|stair| stair.1), step.optimal.unwrap().value);
        let rising: Vec<f64> =
            [step.reference().start.value, step.exact.start.value].into_iter().chain(best).chain([optimal]).collect();
        assert!(rising.windows(2).all(|pair| pair[0] <= pair[1] + 1e-9 * pair[1].abs()), "{rising:?}, seed {seed}");
    }
}

#[test]
fn visits_add_up_to_the_length_of_an_episode_however_long() {
    for seed in 0..4 {
        let mut case = Case::plain(1.0, corridor(120, 1.0, &mut Stream::new(seed, Purpose::Model)));
        case.reference.fill(vec![1.0, 0.0]);
        let audit = case.audit();
        let got = visits(audit.problem().mdp(), &finish(audit.baseline()).reference.policy);
        assert_exact(got.iter().sum(), Oracle(&case).values(&case.reference)[0].float(), "visits", seed);
    }
}

#[test]
fn a_lock_too_large_to_eliminate_has_every_value_right() {
    const WIDTH: usize = 40;
    const DEPTH: usize = 60;
    let mut random = Stream::new(1, Purpose::Model);
    let state = |state: usize| {
        let level = state / WIDTH;
        let back = (0..4).map(|_| (Some(random.below((level + 1) * WIDTH)), 0.25, 0.0)).collect();
        let on = (Some((level + 1) * WIDTH + random.below(WIDTH)), 1.0, 0.0);
        vec![back, vec![if level + 1 < DEPTH { on } else { (None, 1.0, 1.0) }]]
    };
    let case = Case::plain(0.95, (0..WIDTH * DEPTH).map(state).collect());
    let step = finish(case.audit().step());
    assert_exact(step.optimal.unwrap().value, 0.95f64.powi(DEPTH as i32 - 1), "optimal", 1);
    // Sweeps only add, so they get every value right to its own size.
    let mut values = vec![0.0; WIDTH * DEPTH];
    for _ in 0..800 {
        values = case.lookahead(&values).iter().map(|q| (q[0] + q[1]) / 2.0).collect();
    }
    for (got, &want) in step.reference().values.iter().zip(&values) {
        assert_exact(got.value, want, "reference", 1);
    }
}

#[test]
fn a_gap_too_small_for_floats_is_taken_when_it_is_paid_often_enough() {
    // Quitting pays 1/2. Climbing reaches the top in the end, and so pays 1, but one step gains only 9 to the −60.
    let climb = |state: usize| {
        let up = if state < 59 { (Some(state + 1), 0.1, 0.0) } else { (None, 0.1, 1.0) };
        vec![vec![(None, 1.0, 0.5)], vec![up, (Some(state.saturating_sub(1)), 0.9, 0.0)]]
    };
    let step = finish(Case::plain(1.0, (0..60).map(climb).collect()).audit().step());
    assert_exact(step.optimal.unwrap().value, 1.0, "optimal", 0);
    assert_exact(step.exact.start.value, 1.0, "exact", 0);
}

#[test]
fn values_beyond_a_floats_range_still_decide_the_choices() {
    let walk = |size: usize, gamma: f64, step: f64| {
        let action = |state: usize, on: f64| {
            let forward = if state + 1 < size { (Some(state + 1), on, step) } else { (None, on, 1.0 + step) };
            vec![forward, (Some(0), 1.0 - on, step)]
        };
        let actions = (0..size).map(|state| vec![action(state, 0.0), action(state, 1.0)]).collect();
        Case::plain(gamma, actions)
    };
    // The reference gets to the end once in 2 to the 1,200 tries.
    let underflowing = finish(walk(1200, 0.999, 0.0).audit().step());
    assert_exact(underflowing.exact.start.value, 0.999f64.powi(1199), "exact", 0);
    let overflowing = finish(walk(1200, 1.0, -1.0).audit().step());
    assert_exact(overflowing.exact.start.value, -1199.0, "exact", 0);
    assert_eq!([underflowing.verdict(), overflowing.verdict()], [Verdict::Better; 2]);

    let mut hopeless = walk(1200, 0.5, 0.0);
    hopeless.shifts[0] = vec![1.0, 0.0];
    let verdict = finish(hopeless.audit_with(json!({"reference": "optimal"})).step()).verdict();
    assert_eq!(verdict, Verdict::TooClose);
}

#[test]
fn ties_that_hang_on_a_sixteenth_digit_stay_ties() {
    let third =
        |state: usize, last: f64| vec![(Some(state), 1.0 / 3.0, 0.0), (None, last, 1.0), (None, 1.0 / 3.0, 0.0)];
    let case = Case::plain(
        1.0,
        vec![vec![
            third(0, 1.0 / 3.0),
            third(0, 0.333_333_333_333_333_37),
            vec![(Some(0), 1.0 - 1e-12, 0.0), (None, 1e-12, 0.5)],
        ]],
    );
    let audit = case.audit();
    let baseline = finish(audit.baseline());
    assert_eq!(baseline.precision, flippoint_core::solve::Precision::High);
    assert!(baseline.q.keys().all(|pair| baseline.is_best(pair)));
}
