//! Stages that audits share, and work that is paused.

use crate::brute::Case;
use crate::cases;
use flippoint_core::analysis::Audit;
use flippoint_core::work::finish;
use serde_json::json;
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Context, Wake, Waker};

fn is_done_after_one_piece(work: Pin<&mut impl Future>) -> bool {
    work.poll(&mut Context::from_waker(Waker::noop())).is_ready()
}

fn ring() -> Case {
    Case::plain(0.99, (0..4).map(|state| vec![vec![(Some((state + 1) % 4), 1.0, state as f64)]]).collect())
}

#[test]
fn an_audit_that_reuses_others_answers_as_a_new_one_does() {
    let edits = [
        json!({}),
        json!({"gamma": 0.3}),
        json!({"start": "s0"}),
        json!({"reference": "uniform"}),
        json!({"ties": "last"}),
        json!({"estimator": {"kind": "sweeps", "sweeps": 1}}),
        json!({"perturbation": {}}),
        json!({"scale": 9}),
    ];
    let mut earlier: Vec<Audit> = Vec::new();
    for case in cases(200).filter(|case| case.gamma < 1.0) {
        for edit in &edits {
            let new = case.audit_with(edit.clone());
            let reusing = Audit::reusing(new.problem().clone(), earlier.iter().rev().take(20));
            assert_eq!(finish(reusing.step()), finish(new.step()), "{edit}: {case}");
            assert_eq!(finish(reusing.quadrature(1.0)), finish(new.quadrature(1.0)), "{edit}: {case}");
            earlier.push(reusing);
        }
    }
}

#[test]
fn each_stage_comes_from_an_audit_that_has_computed_it() {
    let sweeps = json!({"kind": "sweeps", "sweeps": 1});
    let wanted = json!({"ties": "last", "estimator": sweeps});
    let [idle, same_ties, same_estimator] =
        [wanted, json!({"ties": "last"}), json!({"estimator": sweeps})].map(|keys| ring().audit_with(keys));
    let (exact, direction) = (finish(same_ties.exact()), finish(same_estimator.direction()));
    let audit = Audit::reusing(idle.problem().clone(), [&idle, &same_ties, &same_estimator]);
    assert!(Arc::ptr_eq(finish(audit.exact()), exact) && Arc::ptr_eq(finish(audit.direction()), direction));
}

#[test]
fn an_estimator_shows_its_share_done_only_while_it_runs() {
    for estimator in [
        json!({"kind": "rollouts", "episodes": 100}),
        json!({"kind": "sweeps", "sweeps": 50}),
        json!({"kind": "features", "features": {"s0": [1, 0], "s1": [1, 1], "s2": [1, 2], "s3": [1, 3]}}),
    ] {
        let audit = ring().audit_with(json!({"estimator": estimator}));
        let mut abandoned = Box::pin(audit.step());
        while audit.estimator_progress().is_none() {
            assert!(!is_done_after_one_piece(abandoned.as_mut()), "{estimator}");
        }
        drop(abandoned);
        assert_eq!(audit.estimator_progress(), None);

        let (mut work, mut shares) = (Box::pin(audit.step()), Vec::new());
        while !is_done_after_one_piece(work.as_mut()) {
            shares.extend(audit.estimator_progress());
        }
        assert!(shares.is_sorted_by(|a, b| a < b) && shares[0] <= 0.5, "{shares:?}");
        assert!((0.9..=1.0).contains(&shares[shares.len() - 1]), "{shares:?}");
        assert_eq!(audit.estimator_progress(), None);
    }
}

#[test]
fn the_estimator_shows_its_share_done_in_the_rounds_of_an_iteration() {
    let audit = ring().audit_with(json!({"estimator": {"kind": "rollouts", "episodes": 100}}));
    finish(audit.step());
    let (mut work, mut shares) = (Box::pin(audit.iterate(false)), Vec::new());
    while !is_done_after_one_piece(work.as_mut()) {
        shares.extend(audit.estimator_progress());
    }
    assert!(shares.iter().any(|share| (0.1..0.9).contains(share)), "{shares:?}");
}

#[test]
fn paused_work_takes_a_stage_that_other_work_has_finished() {
    let audit = ring().audit_with(json!({"estimator": {"kind": "rollouts", "episodes": 100}}));
    let mut paused = Box::pin(audit.direction());
    assert!(!is_done_after_one_piece(paused.as_mut()));
    finish(audit.step());
    assert!(is_done_after_one_piece(paused.as_mut()));
}

#[test]
fn paused_work_asks_its_executor_to_poll_again() {
    struct Woken(AtomicBool);
    impl Wake for Woken {
        fn wake(self: Arc<Self>) {
            self.0.store(true, Ordering::Relaxed);
        }
    }
    let (audit, woken) = (ring().audit(), Arc::new(Woken(AtomicBool::new(false))));
    let (waker, mut work) = (Waker::from(woken.clone()), Box::pin(audit.step()));
    while work.as_mut().poll(&mut Context::from_waker(&waker)).is_pending() {
        assert!(woken.0.swap(false, Ordering::Relaxed));
    }
}
