//! What is proved: first as a claim, and last as an inequality.

use super::{Argument, NEW_V, V};
use crate::panels::words::is_against_optimum;
use crate::proof::document::Document;
use flippoint_core::Verdict;

impl Argument<'_> {
    /// What the new policy is, as the end of a sentence.
    fn outcome(&self) -> &'static str {
        match (self.proof.verdict, is_against_optimum(self.scenario)) {
            (Verdict::Worse, true) => "is below optimal",
            (Verdict::Equal, true) => "earns the optimal return",
            (Verdict::Worse, false) => "is strictly worse than the reference",
            (Verdict::Equal, false) => "is no better and no worse than the reference",
            (Verdict::Better, _) => "is strictly better than the reference",
            (Verdict::Undefined | Verdict::TooClose, _) => "has no return to compare with the reference’s",
        }
    }

    pub(super) fn claim(&self, document: &mut Document) {
        let [after, before] = [&self.proof.noisy, &self.proof.reference].map(|solved| self.tex.result(&solved.start));
        document.say(&format!(
            "Claim: the policy that is greedy on these estimates {}. Its return is ${after}$, and the reference’s is \
             ${before}$.",
            self.outcome()
        ));
    }

    pub(super) fn conclusion(&self, document: &mut Document) {
        let (proof, tex) = (self.proof, &self.tex);
        let (old, new) = (&proof.reference, &proof.noisy);
        document.heading("8. Conclusion");
        if proof.verdict == Verdict::Undefined {
            document.say(r"The rewards of $\pi'$ never settle, so $J(\pi')$ is undefined.");
        } else {
            document.equation(self.compared(r"J(\pi')", &new.start, &old.start, r"J(\pi)"));
        }
        document.say(&format!(r"So $\pi'$ {}, as claimed.", self.outcome()));
        let harmed = self.states_where(&|state| self.is_harmed(state));
        if let Some(&state) = harmed.first().filter(|_| proof.verdict != Verdict::Worse) {
            document.say(&format!("The return hides a loss at {}:", self.some_of(&harmed)));
            let (after, before) = (&new.values[state], &old.values[state]);
            document.equation(self.compared(&tex.at(NEW_V, state), after, before, &tex.at(V, state)));
        }
        document.say(&if proof.exact.policy == new.policy {
            "A greedy step on the true action values gives the same policy.".into()
        } else {
            format!(
                "A greedy step on the true action values would take {}. Solved in the same way, its return is ${}$.",
                self.choices_of(&proof.exact),
                tex.result(&proof.exact.start)
            )
        });
    }
}
