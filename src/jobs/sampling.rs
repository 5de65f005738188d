//! Shares a run of trials among the cores, and tallies the pieces in order as they come back.

use super::job::{Job, decode};
use super::scheduler;
use crate::browser::now;
use flippoint_core::Problem;
use flippoint_core::analysis::noise::{TRIALS_AT_ONCE, Tally, Trials};
use std::cell::RefCell;
use std::rc::Rc;

/// Pieces grow until they take about this long: long enough to hide a message, short enough to share out evenly.
const PIECE_MS: f64 = 80.0;
const LARGEST_PIECE: u32 = 50_000;

/// Is given the tally whenever it grows, and whether it is complete.
type Listener = Box<dyn Fn(&Tally, bool)>;

struct Piece {
    task: u32,
    trials: Option<Trials>,
}

struct Run {
    tally: Tally,
    /// Those not yet tallied, in order.
    pieces: Vec<Piece>,
    issued: u32,
    piece_size: u32,
    /// When the latest piece came back.
    heard_at: f64,
    paused: bool,
}

pub struct Sampling {
    problem: Rc<Problem>,
    listener: Listener,
    run: RefCell<Run>,
}

impl Sampling {
    pub fn start(problem: &Rc<Problem>, listener: Listener) -> Rc<Self> {
        let piece_size = (200_000 / problem.model().outcome_count() as u32).max(4);
        let run =
            Run { tally: Tally::default(), pieces: Vec::new(), issued: 0, piece_size, heard_at: now(), paused: false };
        let sampling = Rc::new(Self { problem: problem.clone(), listener, run: RefCell::new(run) });
        sampling.issue();
        sampling
    }

    /// The tasks that are out.
    pub fn tasks(&self) -> Vec<u32> {
        self.run.borrow().pieces.iter().map(|piece| piece.task).collect()
    }

    pub fn set_paused(&self, paused: bool) {
        self.run.borrow_mut().paused = paused;
        self.tasks().into_iter().for_each(|task| scheduler::set_paused(task, paused));
    }

    fn issue(self: &Rc<Self>) {
        let (mut run, total, cores) = (self.run.borrow_mut(), self.problem.scenario().noise.trials, scheduler::cores());
        while run.issued < total && run.pieces.iter().filter(|piece| piece.trials.is_none()).count() <= cores {
            let from = run.issued;
            run.issued = total.min(from + run.piece_size.next_multiple_of(TRIALS_AT_ONCE));
            let sampling = self.clone();
            let listener = Rc::new(move |response: &super::engine::Response, bytes: Vec<u8>| {
                if response.done {
                    sampling.receive(response.task, decode(&bytes));
                }
            });
            let task = scheduler::start(Job::Trials(from..run.issued), &self.problem, listener);
            scheduler::set_paused(task, run.paused);
            run.pieces.push(Piece { task, trials: None });
        }
    }

    fn receive(self: &Rc<Self>, task: u32, trials: Trials) {
        let mut guard = self.run.borrow_mut();
        let run = &mut *guard;
        // With every core at work, a piece takes about this many times the wait between two.
        let took = (now() - std::mem::replace(&mut run.heard_at, now())) * scheduler::cores() as f64;
        let fitting = (trials.0.len() as f64 * PIECE_MS / took.max(PIECE_MS / 4.0)) as u32;
        run.piece_size = ((run.piece_size + fitting) / 2).clamp(1, LARGEST_PIECE);
        if let Some(piece) = run.pieces.iter_mut().find(|piece| piece.task == task) {
            piece.trials = Some(trials);
        }
        let ready = run.pieces.iter().take_while(|piece| piece.trials.is_some()).count();
        run.pieces.drain(..ready).filter_map(|piece| piece.trials).for_each(|trials| run.tally.add(&trials));
        let tally = run.tally.clone();
        drop(guard);
        self.issue();
        if ready > 0 {
            (self.listener)(&tally, tally.trials == self.problem.scenario().noise.trials);
        }
    }
}
