use crate::brute::{Case, near};
use crate::cases;
use flippoint_core::Verdict;
use flippoint_core::analysis::noise::{Tally, wilson};
use flippoint_core::random::{Purpose, Stream};
use flippoint_core::work::finish;

fn normal_below(z: f64) -> f64 {
    0.5 * libm::erfc(-z / std::f64::consts::SQRT_2)
}

#[test]
fn two_actions_flip_with_the_closed_form_chance_and_tied_ones_share_evenly() {
    for (rewards, sigma, flip) in [
        (vec![0.0, 1.0], 0.7, normal_below(-1.0 / (0.7 * 2f64.sqrt()))),
        (vec![0.0, 1.0], 0.15, normal_below(-1.0 / (0.15 * 2f64.sqrt()))),
        ([vec![1e-13], vec![0.0; 7]].concat(), 1.0, 7.0 / 8.0),
        ([vec![1e-13], vec![0.0; 255]].concat(), 1.0, 255.0 / 256.0),
    ] {
        let case = Case::plain(0.5, vec![rewards.iter().map(|&reward| vec![(None, 1.0, reward)]).collect()]);
        let got = finish(case.audit().flips(sigma)).any;
        assert!((got - flip).abs() < 1e-11, "{got} against {flip}");
    }
}

#[test]
fn sampling_agrees_with_quadrature() {
    const TRIALS: u32 = 4000;
    for case in cases(150) {
        let audit = case.audit();
        let (exact, sampled) =
            (finish(audit.quadrature(1.5)).unwrap().odds, Tally::of(&finish(audit.trials(1.5, 0..TRIALS))).odds());
        for verdict in [Verdict::Worse, Verdict::Equal, Verdict::Better, Verdict::Undefined] {
            let (chance, trials) = (exact.of(verdict), f64::from(TRIALS));
            assert!(
                (sampled.of(verdict) - chance).abs()
                    <= 4.5 * (chance * (1.0 - chance) / trials).abs().sqrt() + 2.0 / trials,
                "{case}"
            );
        }
    }
}

#[test]
fn a_drawn_error_on_the_sliders_gives_that_trials_return() {
    for case in cases(400) {
        let audit = case.audit();
        for (number, (value, _)) in (0..).zip(finish(audit.trials(2.0, 0..5)).0) {
            let errors = finish(audit.baseline()).drawn_errors(audit.problem().model(), 2.0, 1, number);
            assert!(
                near(value, case.return_of(&Case { shifts: case.by_state(&errors), ..case.clone() }.noisy(1.0))),
                "{case}"
            );
        }
    }
}

#[test]
fn the_tally_does_not_depend_on_how_the_trials_are_divided() {
    for case in cases(60).filter(|case| case.gamma < 1.0) {
        let audit = case.audit();
        let (whole, mut pieces) = (finish(audit.trials(1.0, 0..500)), Tally::default());
        [0..1, 1..137, 137..500].into_iter().for_each(|numbers| pieces.add(&finish(audit.trials(1.0, numbers))));
        assert_eq!(pieces, Tally::of(&whole));
        let returns = || whole.0.iter().map(|trial| trial.0);
        let mean = returns().sum::<f64>() / 500.0;
        let reach = 1.959_963_985 * (returns().map(|value| (value - mean).powi(2)).sum::<f64>() / 499.0 / 500.0).sqrt();
        assert!(near(pieces.mean_interval()[0], mean - reach) && near(pieces.mean_interval()[1], mean + reach));
        assert_eq!(pieces.worst.map(|worst| worst.1), returns().reduce(f64::min));
        assert_eq!(pieces.distribution.bins.iter().flat_map(|bin| bin.weights).sum::<f64>(), 500.0);
    }
}

#[test]
fn wilsons_interval_matches_the_published_example() {
    // Newcombe (1998), table II: 81 of 263, and 0 of 20.
    let rounded = |ends: [f64; 2]| ends.map(|end| (end * 1e4).round() / 1e4);
    assert_eq!([rounded(wilson(81, 263)), rounded(wilson(0, 20))], [[0.2553, 0.3662], [0.0, 0.1611]]);
}

#[test]
fn the_draws_are_normal_into_the_tails() {
    const DRAWS: u64 = 2_000_000;
    let seeded = Stream::new(7, Purpose::Noise);
    let draws: Vec<f64> = (0..DRAWS).map(|key| seeded.branch(key / 100).branch(key % 100).normal()).collect();
    for z in [-4.0, -3.0, -1.0, -0.2, 0.0, 0.5, 2.0, 3.7] {
        let (expected, found) = (DRAWS as f64 * normal_below(z), draws.iter().filter(|&&draw| draw < z).count() as f64);
        assert!(
            (found - expected).abs() < 4.0 * (expected * normal_below(-z)).sqrt(),
            "{found} below {z}, not {expected}"
        );
    }
}
