//! From one design to a better one nearby, by Levenberg and Marquardt's method.

use paddock_pipeline::Result;
use rayon::prelude::*;

use super::design::Design;
use super::study::{Performance, Study};

/// The change of a place from which a slope is taken.
const NUDGE: f64 = 0.01;
/// A step that gains less than this share is the last.
const SETTLED: f64 = 0.003;

#[derive(Clone)]
pub(super) struct Fit {
    pub(super) design: Design,
    pub(super) performance: Performance,
    errors: Vec<f64>,
    pub(super) cost: f64,
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// Solves a system whose matrix is symmetric and positive definite, and so needs no pivots.
fn solve(mut matrix: Vec<Vec<f64>>, mut right: Vec<f64>) -> Vec<f64> {
    for pivot in 0..right.len() {
        let own = matrix[pivot].clone();
        for row in (0..right.len()).filter(|row| *row != pivot) {
            let share = matrix[row][pivot] / own[pivot];
            matrix[row].iter_mut().zip(&own).for_each(|(entry, own)| *entry -= share * own);
            right[row] -= share * right[pivot];
        }
    }
    right.iter().enumerate().map(|(row, right)| right / matrix[row][row]).collect()
}

impl Fit {
    pub(super) fn new(study: &Study, design: Design) -> Result<Self> {
        Ok(Self::of(study, study.perform(&design)?, design))
    }

    fn of(study: &Study, performance: Performance, design: Design) -> Self {
        let errors = study.errors(&performance);
        Self { design, performance, cost: dot(&errors, &errors), errors }
    }

    /// Of another design, which is played only if its engine differs from this one's.
    pub(super) fn changed(&self, study: &Study, design: Design) -> Result<Self> {
        let performance = study.adapt(&design, &self.performance).map_or_else(|| study.perform(&design), Ok)?;
        Ok(Self::of(study, performance, design))
    }

    pub(super) fn best_of(&self, study: &Study, designs: Vec<Design>) -> Result<Option<Self>> {
        let fits: Vec<Self> =
            designs.into_par_iter().map(|design| self.changed(study, design)).collect::<Result<_>>()?;
        Ok(fits.into_iter().min_by(|a, b| a.cost.total_cmp(&b.cost)))
    }

    pub(super) fn or_better(self, other: Option<Self>) -> Self {
        other.filter(|other| other.cost < self.cost).unwrap_or(self)
    }

    /// Takes up to so many steps, in which only the `free` numbers change.
    pub(super) fn descend(mut self, study: &Study, free: &[usize], steps: usize) -> Result<Self> {
        let mut damping = 3.0;
        for _ in 0..steps {
            let slope = |index: &usize| -> Result<Vec<f64>> {
                let place = self.design.places[*index];
                let nudge = if place + NUDGE > self.design.knob(*index).bounds()[1] { -NUDGE } else { NUDGE };
                let nudged = self.changed(study, self.design.clone().with(*index, place + nudge))?;
                Ok(nudged.errors.iter().zip(&self.errors).map(|(new, old)| (new - old) / nudge).collect())
            };
            let slopes: Vec<Vec<f64>> = free.par_iter().map(slope).collect::<Result<_>>()?;
            // One that is held at the end of its range takes no part.
            let can_move = |(index, slope): &(&usize, Vec<f64>)| {
                let ([low, high], place) = (self.design.knob(**index).bounds(), self.design.places[**index]);
                if dot(slope, &self.errors) > 0.0 { place > low } else { place < high }
            };
            let (moving, slopes): (Vec<usize>, Vec<Vec<f64>>) = free.iter().zip(slopes).filter(can_move).unzip();
            let normal: Vec<Vec<f64>> = slopes.iter().map(|a| slopes.iter().map(|b| dot(a, b)).collect()).collect();
            let downhill: Vec<f64> = slopes.iter().map(|slope| -dot(slope, &self.errors)).collect();
            let mut better = None;
            for _ in 0..6 {
                let mut damped = normal.clone();
                damped.iter_mut().enumerate().for_each(|(at, row)| row[at] += damping);
                let moves = moving.iter().zip(solve(damped, downhill.clone()));
                let design = moves.fold(self.design.clone(), |it, (at, by)| it.with(*at, self.design.places[*at] + by));
                better = Some(self.changed(study, design)?).filter(|tried| tried.cost < self.cost);
                damping *= if better.is_some() { 0.3 } else { 5.0 };
                if better.is_some() {
                    break;
                }
            }
            let before = self.cost;
            self = self.or_better(better);
            if self.cost > (1.0 - SETTLED) * before {
                break;
            }
        }
        Ok(self)
    }
}
