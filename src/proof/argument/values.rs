//! The model, and the Bellman equations of both policies.

use super::{Argument, CHOSEN_TERMS, NEW_V, Q, V, taken};
use crate::proof::document::{Block, Document, Span, words};
use crate::proof::notation::{cell, sum, times, times_sum};
use flippoint_core::model::{PairId, StateId};
use flippoint_core::proof::{Exact, Fraction, Solved};
use flippoint_core::scenario::Reference;
use flippoint_workbench::readable::counted;

impl Argument<'_> {
    pub(super) fn model(&self, document: &mut Document) {
        let (tex, proof) = (&self.tex, self.proof);
        document.heading("1. The model");
        document.say(&format!(
            "The discount is $\\gamma = {}$. Each action has an expected reward, and a probability of leading to each \
             next state. With any probability that is left the episode ends, and nothing more is earned.",
            tex.number(&proof.gamma)
        ));
        if !self.is_small {
            return document.say(&format!(
                "The model has {} and {}, and all of it was solved exactly. The equations are written out where they \
                 matter most, at {}. The table at the end has every state.",
                counted(self.model.state_count(), "state"),
                counted(self.model.pair_count(), "action value"),
                self.some_of(&self.shown)
            ));
        }
        let mut rows = vec![["state", "action", "reward", "next", "probability"].map(words).into()];
        for pair in self.model.all_pairs() {
            let row = &proof.rows[pair];
            let mut cells = self.pair_cells(pair);
            cells.push(Span::Maths(tex.number(&row.reward)));
            for (next, chance) in &row.next {
                cells.extend([tex.state(*next), tex.number(chance)].map(Span::Maths));
                rows.push(std::mem::replace(&mut cells, ["", "", ""].map(words).into()));
            }
            if row.next.is_empty() {
                cells.extend(["(ends)", ""].map(words));
                rows.push(cells);
            }
        }
        document.blocks.push(Block::Table(rows));
    }

    pub(super) fn pair_cells(&self, pair: PairId) -> Vec<Span> {
        [self.tex.state(self.model.state_of(pair)), self.tex.action(pair)].map(Span::Maths).into()
    }

    pub(super) fn reference_values(&self, document: &mut Document) {
        let reference = &self.proof.reference;
        document.heading("2. The reference’s values");
        let choices = match self.scenario.reference {
            Reference::Uniform => "takes each of a state’s actions equally often".into(),
            Reference::Optimal => format!("is an optimal policy. It takes {}", self.choices_of(reference)),
            Reference::Given(_) => format!("takes {}", self.choices_of(reference)),
        };
        document.say(&format!(r"The reference $\pi$ {choices}. Its values satisfy the Bellman equations:"));
        self.evaluation(document, reference, V, r"J(\pi)");
    }

    pub(super) fn action_values(&self, document: &mut Document) {
        document.heading("3. The true action values");
        document.say(r"$Q^{\pi}(s,a)$ is the return from taking $a$ once and then following $\pi$:");
        for pair in self.shown_pairs() {
            let (backup, value) = (sum(&self.backup(pair, V)), self.tex.result(&self.proof.q[pair]));
            document.equation(chain(&[self.tex.of(Q, pair), backup, value]));
        }
        if self.scenario.reference == Reference::Optimal && !self.is_undiscounted {
            document.say(r"No action is worth more than its state, which is why $\pi$ is optimal.");
        }
    }

    /// The pairs of the shown states. Of a state with many in a large model, those that a policy is first to take.
    pub(super) fn shown_pairs(&self) -> Vec<PairId> {
        let proof = self.proof;
        let matters = |state: StateId, pair: PairId| {
            self.is_small
                || self.model.pairs(state).count() <= CHOSEN_TERMS
                || pair == proof.best[state][0]
                || self.wrong_choice(state) == Some(pair)
                || [&proof.reference, &proof.noisy].iter().any(|solved| solved.policy[state][0].0 == pair)
        };
        let of_state = |&state: &StateId| self.model.pairs(state).filter(move |&pair| matters(state, pair));
        self.shown.iter().flat_map(of_state).collect()
    }

    pub(super) fn new_values(&self, document: &mut Document) {
        let noisy = &self.proof.noisy;
        document.heading("7. The new policy’s values");
        if noisy.policy == self.proof.reference.policy {
            return document.say(r"$\pi'$ is $\pi$ itself, so it has the same equations and the same values.");
        }
        document.say(r"The estimates chose $\pi'$, but the true model decides what it earns:");
        self.evaluation(document, noisy, NEW_V, r"J(\pi')");
    }

    /// A policy's equations, their solution and its return.
    fn evaluation(&self, document: &mut Document, solved: &Solved, function: &str, name_of_return: &str) {
        let tex = &self.tex;
        let (mut equations, mut solution) = (Vec::new(), Vec::new());
        for &state in &self.shown {
            let (choice, value) = (&solved.policy[state], tex.at(function, state));
            let term = |place: usize| times_sum(&tex.number(&choice[place].1), &self.backup(choice[place].0, function));
            equations.push(Block::Equation(format!("{value}\n= {}", sum(&self.terms(choice.len(), &term)))));
            solution.push(Block::Equation(format!("{value}\n= {}", tex.result(&solved.values[state]))));
        }
        if equations != solution {
            document.blocks.extend(equations);
            document.say(&self.way_to_solution(solved));
        }
        document.blocks.extend(solution);
        let start = &self.proof.start;
        let term = |place: usize| times(&tex.number(&start[place].1), &tex.at(function, start[place].0));
        document.say("So its return from the start is:");
        document.equation(chain(&[
            name_of_return.into(),
            sum(&self.terms(start.len(), &term)),
            tex.result(&solved.start),
        ]));
    }

    fn way_to_solution(&self, solved: &Solved) -> String {
        let mut text = String::new();
        if self.is_undiscounted {
            if solved.values.iter().any(Exact::is_zero) {
                text += "At discount 1, a loop that is never left and pays nothing is worth 0. ";
            }
            for (value, reason) in &ENDLESS {
                if solved.values.iter().any(|own| own == value) {
                    text += reason;
                }
            }
        }
        text + if self.is_small { "The solution is:" } else { "Solved together with the other states’, they give:" }
    }

    /// The terms of r + γ Σ P·V for one pair.
    fn backup(&self, pair: PairId, function: &str) -> Vec<String> {
        let (tex, row) = (&self.tex, &self.proof.rows[pair]);
        let term = |place: usize| times(&tex.number(&row.next[place].1), &tex.at(function, row.next[place].0));
        let later = self.terms(row.next.len(), &term);
        let later = (!later.is_empty()).then(|| times_sum(&tex.number(&self.proof.gamma), &later));
        [tex.number(&row.reward)].into_iter().chain(later).collect()
    }

    /// "a at s0; b at s1", for the shown states.
    pub(super) fn choices_of(&self, solved: &Solved) -> String {
        let at = |&state: &StateId| format!("{} at ${}$", self.choice(solved, state), self.tex.state(state));
        self.shown.iter().map(at).collect::<Vec<_>>().join("; ")
    }

    /// "a", or "a with probability 1/4 and b with probability 3/4".
    pub(super) fn choice(&self, solved: &Solved, state: StateId) -> String {
        match &solved.policy[state][..] {
            [(pair, _)] => format!("${}$", self.tex.action(*pair)),
            many if many.len() > CHOSEN_TERMS => format!("a mix of {} actions", many.len()),
            mix => {
                let part = |(pair, share): &(PairId, Fraction)| {
                    format!("${}$ with probability ${}$", self.tex.action(*pair), self.tex.number(share))
                };
                mix.iter().map(part).collect::<Vec<_>>().join(" and ")
            }
        }
    }

    pub(super) fn every_state(&self, document: &mut Document) {
        if self.is_small {
            return;
        }
        document.heading("Every state");
        document.say("Values that are too long to write here are rounded, and were compared exactly.");
        let mut rows = vec![["state", "reference", "its value", "new policy", "its value"].map(words).into()];
        for state in self.model.states() {
            let mut cells = vec![Span::Maths(self.tex.state(state))];
            for solved in [&self.proof.reference, &self.proof.noisy] {
                let choice = match taken(solved, state)[..] {
                    [pair] => Span::Maths(self.tex.action(pair)),
                    ref mix => words(&format!("mix of {}", mix.len())),
                };
                cells.extend([choice, cell(&solved.values[state])]);
            }
            rows.push(cells);
        }
        document.blocks.push(Block::Table(rows));
    }
}

/// Why a state has each value that is not finite.
const ENDLESS: [(Exact, &str); 3] = [
    (
        Exact::MinusInfinity,
        r"A state that can lead to an endless loop with a negative average reward is worth $-\infty$. ",
    ),
    (Exact::Infinity, r"A state that can lead to an endless loop with a positive average reward is worth $\infty$. "),
    (
        Exact::Undefined,
        "A state has no value if it can lead to an endless loop whose rewards average 0 without all being 0, or to \
         loops of both signs. ",
    ),
];

/// Equal things in a row, without saying any twice.
pub(super) fn chain(sides: &[String]) -> String {
    let mut sides = sides.to_vec();
    sides.dedup();
    sides.join("\n= ")
}
