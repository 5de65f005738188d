//! Everything that the page has the core compute. Each function here pairs a job with the type of its answer.

mod answers;
mod engine;
mod job;
mod lane;
mod sampling;
mod scheduler;
mod wire;

pub use answers::{Answer, Status, begin_drawing, end_drawing};
pub use engine::answer;
pub use scheduler::is_small;

use answers::ask;
use flippoint_core::Problem;
use flippoint_core::analysis::estimators::HarmByEpisodes;
use flippoint_core::analysis::noise::{Flips, Quadrature, SigmaPoint, Tally, is_enumerable};
use flippoint_core::analysis::{Band, CurveStep, Danger, Iteration, Runs, Step, Unrolling, Witness};
use flippoint_core::format::Part;
use flippoint_core::scenario::Goal;
use job::{Job, decode};
use std::cell::Cell;
use std::rc::Rc;

macro_rules! questions {
    ($($name:ident($($argument:ident: $type:ty),*) -> $answer:ty = $job:expr;)*) => {$(
        pub fn $name(problem: &Rc<Problem>, $($argument: $type),*) -> Answer<$answer> {
            ask($job, problem)
        }
    )*};
}

questions! {
    step() -> Step = Job::Step;
    curve() -> Vec<CurveStep> = Job::Curve;
    band() -> Option<Band> = Job::Band;
    witness(goal: Goal) -> Witness = Job::Witness(goal);
    dangers() -> Vec<Danger> = Job::Dangers;
    quadrature() -> Option<Quadrature> = Job::Quadrature;
    flips() -> Flips = Job::Flips;
    by_sigma(widest: f64) -> Vec<SigmaPoint> = Job::BySigma(widest);
    unroll(exact: bool) -> Unrolling = Job::Unroll { exact };
    step_sizes() -> Vec<(f64, f64)> = Job::StepSizes;
    by_sweeps() -> Vec<(u32, f64)> = Job::BySweeps;
    by_episodes() -> HarmByEpisodes = Job::ByEpisodes;
    iterate(exact: bool) -> Iteration = if exact { Job::IterateExact } else { Job::IterateEstimated };
    runs() -> Runs = Job::Runs;
}

pub fn tally(problem: &Rc<Problem>) -> Answer<Tally> {
    ask(Job::Trials(0..problem.scenario().noise.trials), problem)
}

/// The link to `problem`, for a view.
pub fn shown_link(problem: &Rc<Problem>) -> Answer<String> {
    ask(Job::Link, problem)
}

/// Is given a text once it is ready.
type Then = Box<dyn FnOnce(String)>;

/// Runs a job apart from the screen. Nothing cancels it.
fn text(job: Job, problem: &Rc<Problem>, then: Then) {
    let (then, is_encoded) = (Cell::new(Some(then)), job == Job::Link);
    let task = scheduler::start(
        job,
        problem,
        Rc::new(move |response, bytes| {
            if response.done
                && let Some(then) = then.take()
            {
                then(if is_encoded { decode(&bytes) } else { String::from_utf8(bytes).expect("the job wrote text") });
            }
        }),
    );
    scheduler::hurry(task, 4.0);
}

pub fn link(problem: &Rc<Problem>, then: Then) {
    text(Job::Link, problem, then);
}

/// The scenario as JSON.
pub fn json(problem: &Rc<Problem>, then: Then) {
    text(Job::Json, problem, then);
}

/// Computes the report as JSON, with any trials shared among the cores.
pub fn report(problem: &Rc<Problem>, parts: Vec<Part>, then: Then) {
    if !parts.contains(&Part::Noise) || problem.scenario().noise.sigma.value() == 0.0 || is_enumerable(problem.model())
    {
        return text(Job::Report(parts, None), problem, then);
    }
    let (then, about) = (Cell::new(Some(then)), problem.clone());
    sampling::Sampling::start(
        problem,
        Box::new(move |tally, done| {
            if done && let Some(then) = then.take() {
                text(Job::Report(parts.clone(), Some(Box::new(tally.clone()))), &about, then);
            }
        }),
    );
}
