//! Sparse Gaussian elimination without subtraction (Grassmann, Taksar and Heyman).
//!
//! Each pivot is the weight that leaves its state, found by adding. Nothing cancels but rewards of opposite sign, so
//! every value is accurate to its own size, however near 1 the discount. Rows are kept in blocks of four columns for
//! SIMD, and only the blocks that the present policy fills are stored.

use super::chain::Chain;
use super::system::{Equation, OUTSIDE, System};
use super::vectors::{splat, total};
use crate::Rounded;
use crate::model::ByState;
use wide::f64x4;

const LANES: usize = 4;
type Block = [f64; LANES];

/// An eliminated row, divided by its pivot.
#[derive(Clone, Copy)]
struct Reduced {
    equation: Equation,
    from: u32,
    to: u32,
    /// Its range in `marks`.
    marks: (u32, u32),
}

#[derive(Default)]
pub(super) struct Elimination {
    /// The row being reduced. All zeros between rows.
    work: Vec<Block>,
    /// A bit for each block of `work` that may not be zero.
    touched: Vec<u64>,
    rows: Vec<Reduced>,
    /// The blocks right of the diagonal, row after row, and which of `work` each lines up with.
    blocks: Vec<Block>,
    columns: Vec<u32>,
    /// The same columns as bits, each word with its place in `touched`.
    marks: Vec<(u32, u64)>,
    solution: Vec<[Block; 2]>,
}

#[inline(always)]
fn plus_times(sum: Block, block: Block, factor: f64x4) -> Block {
    (f64x4::from_array(sum) + f64x4::from_array(block) * factor).to_array()
}

impl Elimination {
    #[inline(never)]
    pub fn solve(&mut self, system: &System, chain: &Chain, gamma: f64, values: &mut ByState<Rounded>) {
        let block_count = system.states.len().div_ceil(LANES);
        self.work.resize(block_count, [0.0; LANES]);
        self.touched.resize(block_count.div_ceil(64), 0);
        self.rows.clear();
        self.blocks.clear();
        self.columns.clear();
        self.marks.clear();
        for (&state, &equation) in system.states.iter().zip(&system.equations) {
            for (next, probability) in chain.row(state).entries() {
                let place = system.place[next];
                if place != OUTSIDE {
                    let block = place as usize / LANES;
                    let lane = place as usize % LANES;
                    self.work[block][lane] = gamma * probability;
                    self.touched[block / 64] |= 1 << (block % 64);
                }
            }
            let reduced = self.reduce(equation);
            self.keep(reduced);
        }
        self.substitute(system, values);
    }

    /// Clears the working row left of the diagonal, by substituting the rows above it.
    #[inline(never)]
    fn reduce(&mut self, mut equation: Equation) -> Equation {
        let work = &mut self.work[..];
        let touched = &mut self.touched[..];
        let rows = &self.rows[..];
        let diagonal = rows.len();
        for word in 0..=diagonal / LANES / 64 {
            while touched[word] != 0 {
                let block = word * 64 + touched[word].trailing_zeros() as usize;
                let Some(above) = rows.get(block * LANES..).filter(|above| !above.is_empty()) else { break };
                for (lane, row) in above.iter().take(LANES).enumerate() {
                    let weight = work[block][lane];
                    if weight == 0.0 {
                        continue;
                    }
                    equation.known.value += weight * row.equation.known.value;
                    equation.known.error += weight * row.equation.known.error;
                    equation.leak += weight * row.equation.leak;
                    let range = row.from as usize..row.to as usize;
                    let factor = splat(weight);
                    for (&column, &entries) in self.columns[range.clone()].iter().zip(&self.blocks[range]) {
                        let sum = &mut work[column as usize];
                        *sum = plus_times(*sum, entries, factor);
                    }
                    for &(word, bits) in &self.marks[row.marks.0 as usize..row.marks.1 as usize] {
                        touched[word as usize] |= bits;
                    }
                }
                if above.len() < LANES {
                    break;
                }
                work[block] = [0.0; LANES];
                touched[word] &= !(1 << (block % 64));
            }
        }
        // What returns to the state itself is dropped: the pivot counts only what leaves.
        const RIGHT_OF: [Block; LANES] = [[0., 1., 1., 1.], [0., 0., 1., 1.], [0., 0., 0., 1.], [0.; LANES]];
        let block = &mut work[diagonal / LANES];
        *block = (f64x4::from_array(*block) * f64x4::from_array(RIGHT_OF[diagonal % LANES])).to_array();
        equation
    }

    /// Moves the working row into the factor.
    #[inline(never)]
    fn keep(&mut self, equation: Equation) {
        let (from, first_mark) = (self.blocks.len(), self.marks.len() as u32);
        let mut sum = f64x4::ZERO;
        for word in self.rows.len() / LANES / 64..self.touched.len() {
            let mut bits = std::mem::take(&mut self.touched[word]);
            if bits != 0 {
                self.marks.push((word as u32, bits));
            }
            while bits != 0 {
                let column = word * 64 + bits.trailing_zeros() as usize;
                bits &= bits - 1;
                let block = std::mem::take(&mut self.work[column]);
                sum += f64x4::from_array(block);
                self.blocks.push(block);
                self.columns.push(column as u32);
            }
        }
        let scale = 1.0 / (equation.leak + total(sum.to_array())).max(f64::MIN_POSITIVE);
        for block in &mut self.blocks[from..] {
            *block = (f64x4::from_array(*block) * splat(scale)).to_array();
        }
        let equation = Equation { known: equation.known * scale, leak: equation.leak * scale };
        let marks = (first_mark, self.marks.len() as u32);
        self.rows.push(Reduced { equation, from: from as u32, to: self.blocks.len() as u32, marks });
    }

    #[inline(never)]
    fn substitute(&mut self, system: &System, values: &mut ByState<Rounded>) {
        self.solution.clear();
        self.solution.resize(self.work.len(), [[0.0; LANES]; 2]);
        for (place, (row, &state)) in self.rows.iter().zip(&system.states).enumerate().rev() {
            let (mut value, mut error) = ([0.0; LANES], [0.0; LANES]);
            let range = row.from as usize..row.to as usize;
            for (&column, &entries) in self.columns[range.clone()].iter().zip(&self.blocks[range]) {
                let [later_values, later_errors] = self.solution[column as usize];
                value = plus_times(value, entries, f64x4::from_array(later_values));
                error = plus_times(error, entries, f64x4::from_array(later_errors));
            }
            let solved = row.equation.known + Rounded { value: total(value), error: total(error) };
            let [block_values, block_errors] = &mut self.solution[place / LANES];
            block_values[place % LANES] = solved.value;
            block_errors[place % LANES] = solved.error;
            values[state] = solved;
        }
    }
}
