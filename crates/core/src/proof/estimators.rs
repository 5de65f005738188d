//! The estimators, in fractions.

use super::fraction::{bits, check_bits, common_denominator};
use super::written::Written;
use super::{Exact, Fraction, NoProof, Solved};
use crate::model::{ByPair, ByState};
use crate::scenario::{Estimator, Named, Number};
use crate::work::pause;

impl Written<'_> {
    /// The estimator's action values, before the perturbation and the scale.
    pub async fn estimate(
        &self,
        estimator: Option<&Estimator>,
        reference: &Solved,
        q: &ByPair<Fraction>,
    ) -> Result<ByPair<Fraction>, NoProof> {
        let true_values: Vec<Fraction> = reference.values.iter().filter_map(Exact::finite).cloned().collect();
        let values = match estimator {
            None => return Ok(q.clone()),
            Some(Estimator::Rollouts { .. }) => return Err(NoProof::Sampled),
            Some(Estimator::Table { q: table }) => {
                return Ok(self.by_pair(table).into_iter().zip(q).map(|(own, q)| own.unwrap_or(q.clone())).collect());
            }
            Some(Estimator::Values { error }) => {
                let error = |name| error.get(name).map_or(Fraction::ZERO, Fraction::from);
                true_values.iter().zip(self.model.names()).map(|(value, name)| value + &error(name)).collect()
            }
            Some(Estimator::Sweeps { sweeps }) => self.swept(reference, *sweeps as usize).await?,
            Some(Estimator::Features { features }) => self.projected(features, &true_values).await?,
        };
        common_denominator(&mut values.iter())?;
        Ok(self.action_values(&values.into_iter().map(Exact::Finite).collect::<ByState<_>>()).await)
    }

    /// The values after `count` synchronous sweeps from 0.
    async fn swept(&self, reference: &Solved, count: usize) -> Result<Vec<Fraction>, NoProof> {
        let equations = self.equations(&reference.policy).await;
        let growth = bits(&common_denominator(&mut equations.iter().flat_map(|equation| &equation.weights))?);
        let mut values = vec![Fraction::ZERO; equations.len()];
        for done in 0..count {
            let mut next = Vec::new();
            for equation in &equations {
                next.push(equation.right_side(&values));
                pause().await;
            }
            if next == values {
                break;
            }
            values = next;
            common_denominator(&mut values.iter())?;
            // Values that ever stop changing do so within one sweep for each state. Others lengthen with every sweep.
            if done == equations.len() {
                check_bits(count.saturating_mul(growth))?;
            }
        }
        Ok(values)
    }

    /// The least-squares projection of `values`, by Gram–Schmidt without square roots.
    async fn projected(&self, features: &Named<Vec<Number>>, values: &[Fraction]) -> Result<Vec<Fraction>, NoProof> {
        let rows: Vec<&Vec<Number>> = self.model.states().map(|state| &features[self.model.name(state)]).collect();
        let mut columns = Vec::new();
        let mut gram_bits = 0;
        for feature in 0..rows[0].len() {
            let column: Vec<Fraction> = rows.iter().map(|row| Fraction::from(&row[feature])).collect();
            // No Gram determinant is above the product of the squared lengths, once the columns are made whole.
            let scale = common_denominator(&mut column.iter())?;
            gram_bits += bits(&dot(&column, &column).cleared(&(&scale * &scale)));
            check_bits(gram_bits)?;
            columns.push(column);
            pause().await;
        }
        let mut basis = Vec::new();
        for column in &columns {
            let along = project(column, &basis).await;
            let rest: Vec<Fraction> = column.iter().zip(&along).map(|(entry, along)| entry - along).collect();
            let square = dot(&rest, &rest);
            if !square.is_zero() {
                basis.push((rest, square));
            }
            if basis.len() == values.len() {
                return Ok(values.to_vec());
            }
        }
        Ok(project(values, &basis).await)
    }
}

fn dot(one: &[Fraction], other: &[Fraction]) -> Fraction {
    Fraction::dot(&mut one.iter().zip(other))
}

/// The part of `vector` along the orthogonal `basis`, which has each of its vectors with its squared length.
async fn project(vector: &[Fraction], basis: &[(Vec<Fraction>, Fraction)]) -> Vec<Fraction> {
    let mut factors = Vec::new();
    for (direction, square) in basis {
        factors.push(&dot(vector, direction) / square);
        pause().await;
    }
    let mut projection = Vec::new();
    for state in 0..vector.len() {
        projection.push(Fraction::dot(&mut basis.iter().map(|(direction, _)| &direction[state]).zip(&factors)));
        pause().await;
    }
    projection
}
