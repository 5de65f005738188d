//! The estimates, what they choose, and whether that meets the theorem's premise.

use super::values::chain;
use super::{Argument, ESTIMATE, Q, V, relation, taken};
use crate::proof::document::{Block, Document, words};
use crate::proof::notation::{cell, sum, times};
use flippoint_core::model::{ByPair, PairId, StateId};
use flippoint_core::proof::Exact;
use flippoint_core::scenario::{Estimator, TieRule};
use flippoint_workbench::readable::counted;

/// No more states than this are named in one sentence.
const MOST_NAMED: usize = 5;

impl Argument<'_> {
    pub(super) fn estimates(&self, document: &mut Document) {
        let (proof, scenario) = (self.proof, self.scenario);
        document.heading("4. The estimates");
        let mut text = String::from(r"The agent does not see $Q^{\pi}$, but estimates $\hat{Q}$. ");
        if let Some(estimator) = &scenario.estimator {
            text += &source(estimator);
            if !scenario.perturbation.is_empty() {
                text += "The scenario’s shifts are added. ";
            }
            if scenario.scale.value() != 1.0 {
                text += &format!("The whole error is then multiplied by {}. ", scenario.scale);
            }
        }
        if proof.magnitude.is_zero() {
            text += "Here they have no error at all.";
        } else {
            text += &format!(r"The largest error is $\varepsilon = {}$.", self.tex.result(&proof.magnitude));
        }
        document.say(&text);
        let mut rows = vec![["state", "action", "true Q", "error", "estimate"].map(words).into()];
        for pair in self.shown_pairs() {
            let mut cells = self.pair_cells(pair);
            cells.extend([&proof.q, &proof.errors, &proof.estimates].map(|column| cell(&column[pair])));
            rows.push(cells);
        }
        document.blocks.push(Block::Table(rows));
    }

    pub(super) fn choices(&self, document: &mut Document) {
        let proof = self.proof;
        document.heading("5. The greedy step");
        let flips = match &self.states_where(&|state| self.flips(state))[..] {
            [] => "No choice flips: each is also truly best.".into(),
            states => format!("At {} the choice flips to an action that is not truly best.", self.some_of(states)),
        };
        document.say(&format!(r"The new policy $\pi'$ takes the highest estimate in each state. {flips}"));
        for &state in &self.shown {
            self.choice_at(document, state);
        }
        if !proof.broken_ties.is_empty() {
            document.say(&format!(
                "At {} the page’s floating-point numbers see a tie that exact arithmetic breaks. That happens when a \
                 number was rounded before it was written, as 0.3333333333333333 is. This proof takes each number as \
                 it is written, so its choices and its verdict can differ from the page’s. Write such numbers as \
                 fractions to keep the tie.",
                self.some_of(&proof.broken_ties)
            ));
        }
    }

    fn choice_at(&self, document: &mut Document, state: StateId) {
        let proof = self.proof;
        let highest = &proof.estimates[taken(&proof.noisy, state)[0]];
        let is_tied = self.model.pairs(state).filter(|&pair| proof.estimates[pair] == *highest).count() > 1;
        let (name, choice) = (self.tex.state(state), self.choice(&proof.noisy, state));
        let text = if is_tied {
            let rule = match self.scenario.ties {
                TieRule::Keep if proof.noisy.policy[state] == proof.reference.policy[state] => {
                    "keeps the reference’s choice"
                }
                TieRule::Keep => "cannot keep the reference’s choice, and takes the first of them",
                TieRule::First => "takes the first of them",
                TieRule::Last => "takes the last of them",
                TieRule::Split => "shares evenly among them",
            };
            format!(r"At ${name}$ the highest estimates tie. The tie rule {rule}, so $\pi'$ takes {choice}")
        } else {
            format!(r"At ${name}$, $\pi'$ takes {choice}")
        };
        let Some(wrong) = self.wrong_choice(state) else {
            return document.say(&format!("{text}, which is truly best."));
        };
        let best = proof.best[state][0];
        document.say(&format!("{text}. This is a flip. The estimates say"));
        document.equation(self.comparison(ESTIMATE, &proof.estimates, wrong, best));
        document.say("but in truth");
        document.equation(self.comparison(Q, &proof.q, wrong, best));
        let is_between = |&pair: &PairId| pair != wrong && proof.estimates[pair] > proof.estimates[best];
        let higher =
            |first: PairId, next: PairId| if proof.estimates[next] > proof.estimates[first] { next } else { first };
        if let Some(runner_up) = self.model.pairs(state).filter(is_between).reduce(higher) {
            document.say("Its nearest rival among the estimates is another action:");
            document.equation(self.comparison(ESTIMATE, &proof.estimates, wrong, runner_up));
        }
    }

    fn comparison(&self, function: &str, values: &ByPair<Exact>, left: PairId, right: PairId) -> String {
        let tex = &self.tex;
        let (own, other) = (&values[left], &values[right]);
        self.compared(&tex.of(function, left), own, other, &tex.of(function, right))
    }

    /// `left = own < other = right`, with whichever sign is true.
    pub(super) fn compared(&self, left: &str, own: &Exact, other: &Exact, right: &str) -> String {
        let (own_tex, other_tex) = (self.tex.number(own), self.tex.number(other));
        match relation(own, other) {
            "=" => chain(&[left.into(), own_tex, right.into()]),
            sign => format!("{left}\n= {own_tex}\n{sign} {other_tex}\n= {right}"),
        }
    }

    pub(super) fn premise(&self, document: &mut Document) {
        let (proof, tex) = (self.proof, &self.tex);
        document.heading("6. The theorem’s premise");
        document.say(
            "The policy-improvement theorem asks that, in every state, the new choice be truly worth at least the \
             reference’s value:",
        );
        document.equation(format!("\\textstyle\\sum_a \\pi'(a \\mid s)\\,{Q}(s,a)\n\\geq {V}(s)"));
        let broken = self.states_where(&|state| self.breaks_premise(state));
        document.say(&match &broken[..] {
            [] => "This holds in every state:".into(),
            broken => format!("This fails at {}, so the theorem promises nothing:", self.some_of(broken)),
        });
        for &state in self.shown.iter().filter(|state| broken.is_empty() || broken.contains(state)) {
            let choice = &proof.noisy.policy[state];
            let term = |place: usize| times(&tex.number(&choice[place].1), &tex.of(Q, choice[place].0));
            let (worth, value) = (&proof.lookahead[state], &proof.reference.values[state]);
            document.equation(self.compared(&sum(&self.terms(choice.len(), &term)), worth, value, &tex.at(V, state)));
        }
        if broken.is_empty() {
            document.say(if self.is_undiscounted {
                r"At discount 1 that is not enough: the theorem also needs $\pi'$ to end its episodes."
            } else {
                r"Since $\gamma < 1$, the theorem applies, and no state’s value can fall."
            });
        }
    }

    /// The first few of `states`, and how many more there are.
    pub(super) fn some_of(&self, states: &[StateId]) -> String {
        let mut names: Vec<String> =
            states.iter().take(MOST_NAMED).map(|&state| format!("${}$", self.tex.state(state))).collect();
        names.extend((states.len() > MOST_NAMED).then(|| counted(states.len() - MOST_NAMED, "more state")));
        let last = names.pop().unwrap_or_default();
        if names.is_empty() { last } else { format!("{} and {last}", names.join(", ")) }
    }
}

fn source(estimator: &Estimator) -> String {
    let values = match estimator {
        Estimator::Sweeps { sweeps } => {
            format!(
                "the values after {} of the equations of part 2, starting from 0",
                counted(*sweeps as usize, "sweep")
            )
        }
        Estimator::Values { .. } => r"$V^{\pi}$ plus the scenario’s error in each state".into(),
        Estimator::Features { .. } => r"the least-squares fit of $V^{\pi}$ by the scenario’s features".into(),
        Estimator::Table { .. } => return "They come from the scenario’s table. ".into(),
        Estimator::Rollouts { .. } => return "They are the means of sampled returns. ".into(),
    };
    format!(r"They come from the equations of part 3, with $V^{{\pi}}$ replaced by {values}. ")
}
