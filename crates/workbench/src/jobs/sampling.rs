//! Cuts a run of trials into pieces for the cores, and tallies them in order as they come back.

use super::JobId;
use flippoint_core::Problem;
use flippoint_core::analysis::noise::{TRIALS_AT_ONCE, Tally, Trials};
use std::collections::VecDeque;
use std::ops::Range;
use std::rc::Rc;

/// Pieces grow until they take about this long: long enough to hide a message, short enough to share out evenly.
const PIECE_MS: f64 = 80.0;
const LARGEST_PIECE: u32 = 50_000;
/// The first piece has about this many outcomes in all.
pub(super) const FIRST_PIECE_OUTCOMES: usize = 200_000;

struct Piece {
    job: JobId,
    trials: Option<Rc<Trials>>,
}

pub(super) struct Sampling {
    pub job: JobId,
    pub problem: Rc<Problem>,
    pub tally: Tally,
    /// Those not yet tallied, in order.
    pieces: VecDeque<Piece>,
    issued: u32,
    piece_size: u32,
}

impl Sampling {
    pub fn new(job: JobId, problem: Rc<Problem>) -> Self {
        let piece_size = (FIRST_PIECE_OUTCOMES / problem.model().outcome_count()).max(1) as u32;
        Self { job, problem, tally: Tally::default(), pieces: VecDeque::new(), issued: 0, piece_size }
    }

    fn total(&self) -> u32 {
        self.problem.scenario().noise.trials
    }

    /// The share that is tallied, or `None` once all is.
    pub fn progress(&self) -> Option<f64> {
        (self.tally.trials < self.total()).then(|| f64::from(self.tally.trials) / f64::from(self.total()))
    }

    pub fn has_piece(&self, job: JobId) -> bool {
        self.pieces.iter().any(|piece| piece.job == job)
    }

    /// Whether another piece is needed to keep this many `cores` busy.
    pub fn needs_piece(&self, cores: usize) -> bool {
        self.issued < self.total() && self.pieces.iter().filter(|piece| piece.trials.is_none()).count() <= cores
    }

    /// The trials of the next piece, which `job` is to run.
    pub fn issue(&mut self, job: JobId) -> Range<u32> {
        let from = self.issued;
        self.issued = self.total().min(from + self.piece_size.next_multiple_of(TRIALS_AT_ONCE));
        self.pieces.push_back(Piece { job, trials: None });
        from..self.issued
    }

    /// Takes the `trials` of a piece that took this many `milliseconds`. Returns whether the tally has grown.
    pub fn receive(&mut self, job: JobId, trials: Rc<Trials>, milliseconds: f64) -> bool {
        let fitting = (trials.0.len() as f64 * PIECE_MS / milliseconds.max(PIECE_MS / 4.0)) as u32;
        self.piece_size = self.piece_size.midpoint(fitting).clamp(1, LARGEST_PIECE);
        if let Some(piece) = self.pieces.iter_mut().find(|piece| piece.job == job) {
            piece.trials = Some(trials);
        }
        let before = self.tally.trials;
        while let Some(trials) = self.pieces.front().and_then(|piece| piece.trials.as_ref()) {
            self.tally.add(trials);
            self.pieces.pop_front();
        }
        self.tally.trials > before
    }
}
