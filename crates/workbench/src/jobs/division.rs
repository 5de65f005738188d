//! Cuts trials or training runs into pieces for the cores, and gathers them in order as they come back.

use super::{JobId, Update};
use crate::queries::{self, AnyQuery, Output};
use flippoint_core::Problem;
use flippoint_core::analysis::learning::{Detail, RunCurve, Source};
use flippoint_core::analysis::noise::{TRIALS_AT_ONCE, Tally};
use std::collections::VecDeque;
use std::rc::Rc;

/// Pieces grow until they take about this long: long enough to hide a message, short enough to share out evenly.
const PIECE_MS: f64 = 80.0;
const LARGEST_PIECE: u32 = 50_000;
/// The first piece of trials has about this many outcomes in all.
pub(super) const FIRST_PIECE_OUTCOMES: usize = 200_000;

/// The pieces that have come back, put together.
enum Gathered {
    Trials(Tally),
    Runs(Source, Detail, Vec<RunCurve>),
}

struct Piece {
    job: JobId,
    size: u32,
    /// The share that is done.
    share: f64,
    output: Option<Rc<dyn Output>>,
}

pub(super) struct Division {
    pub job: JobId,
    query: Rc<dyn AnyQuery>,
    pub problem: Rc<Problem>,
    gathered: Gathered,
    /// Those not yet gathered, in order.
    pieces: VecDeque<Piece>,
    total: u32,
    issued: u32,
    piece_size: u32,
}

impl Division {
    /// `None` for a query that is not divided. The user's own runs are not, since each worker would need every table.
    pub fn of(job: JobId, query: &Rc<dyn AnyQuery>, problem: &Rc<Problem>) -> Option<Self> {
        let scenario = problem.scenario();
        let (gathered, total, piece_size) = match (query.downcast_ref(), query.downcast_ref()) {
            (Some(&queries::Learning(source, detail)), _)
            | (_, Some(&queries::RivalLearning(Some(source), detail))) => {
                let source = Some(source).filter(|&source| source != Source::Own)?;
                (Gathered::Runs(source, detail, Vec::new()), source.run_count(scenario), 1)
            }
            _ if query.is::<queries::Tally>() => {
                let first = (FIRST_PIECE_OUTCOMES / problem.model().outcome_count()).max(1) as u32;
                (Gathered::Trials(Tally::default()), scenario.noise.trials, first)
            }
            _ => return None,
        };
        let (query, problem) = (query.clone(), problem.clone());
        Some(Self { job, query, problem, gathered, pieces: VecDeque::new(), total, issued: 0, piece_size })
    }

    pub fn is_done(&self) -> bool {
        self.issued == self.total && self.pieces.is_empty()
    }

    pub fn has_piece(&self, job: JobId) -> bool {
        self.pieces.iter().any(|piece| piece.job == job)
    }

    /// Whether another piece is needed to keep this many `cores` busy.
    pub fn needs_piece(&self, cores: usize) -> bool {
        self.issued < self.total && self.pieces.iter().filter(|piece| piece.output.is_none()).count() <= cores
    }

    /// The query for the next piece, which `job` is to run.
    pub fn issue(&mut self, job: JobId) -> Rc<dyn AnyQuery> {
        let unit = if matches!(self.gathered, Gathered::Trials(_)) { TRIALS_AT_ONCE } else { 1 };
        let numbers = self.issued..self.total.min(self.issued + self.piece_size.next_multiple_of(unit));
        self.issued = numbers.end;
        self.pieces.push_back(Piece { job, size: numbers.len() as u32, share: 0.0, output: None });
        match self.gathered {
            Gathered::Trials(_) => Rc::new(queries::Trials(numbers)),
            Gathered::Runs(source, detail, _) => Rc::new(queries::LearningRuns(source, detail, numbers)),
        }
    }

    /// Takes news of a piece that has had this many `milliseconds`, and gives the news of the whole.
    pub fn receive(&mut self, news: Update, milliseconds: f64) -> Update {
        if let Some(piece) = self.pieces.iter_mut().find(|piece| piece.job == news.job) {
            piece.share = news.progress.unwrap_or(1.0);
            if news.progress.is_none() {
                let fitting = (f64::from(piece.size) * PIECE_MS / milliseconds.max(PIECE_MS / 4.0)) as u32;
                self.piece_size = self.piece_size.midpoint(fitting).clamp(1, LARGEST_PIECE);
                piece.output = news.output;
            }
        }
        let waiting = self.pieces.len();
        while let Some(output) = self.pieces.front_mut().and_then(|piece| piece.output.take()) {
            self.pieces.pop_front();
            match &mut self.gathered {
                Gathered::Trials(tally) => tally.add(&output.of::<queries::Trials>()),
                Gathered::Runs(.., runs) => runs.extend(Rc::unwrap_or_clone(output.of::<queries::LearningRuns>())),
            }
        }
        let output = (self.pieces.len() < waiting).then(|| match &self.gathered {
            Gathered::Trials(tally) => Rc::new(tally.clone()) as Rc<dyn Output>,
            Gathered::Runs(.., runs) => Rc::new(runs.clone()),
        });
        let left: f64 = self.pieces.iter().map(|piece| f64::from(piece.size) * (1.0 - piece.share)).sum();
        let progress = (!self.is_done()).then(|| (f64::from(self.issued) - left) / f64::from(self.total));
        Update { job: self.job, query: self.query.clone(), problem: self.problem.clone(), output, progress }
    }
}
