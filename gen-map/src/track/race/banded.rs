//! Solves symmetric, positive-definite equations in which each unknown meets only its two neighbours on either
//! side, round a ring, in linear time.
//!
//! Numbering the ring from both ends at once (0, n-1, 1, n-2, ...) makes it an ordinary band of twice the width,
//! which an LDLᵀ factorisation handles with no fill outside the band.

const BAND: usize = 4;

pub(super) struct Ring {
    /// `rows[i][k]` is the coefficient at row `i`, column `i - k`.
    rows: Vec<[f64; BAND + 1]>,
}

impl Ring {
    pub(super) fn new(count: usize) -> Self {
        Self { rows: vec![[0.0; BAND + 1]; count] }
    }

    fn row(&self, unknown: usize) -> usize {
        let count = self.rows.len();
        if 2 * unknown < count { 2 * unknown } else { 2 * (count - 1 - unknown) + 1 }
    }

    /// Adds to the coefficient that joins two unknowns at most two apart, and to its mirror image.
    pub(super) fn add(&mut self, a: usize, b: usize, value: f64) {
        let (a, b) = (self.row(a), self.row(b));
        self.rows[a.max(b)][a.abs_diff(b)] += value;
    }

    pub(super) fn solve(mut self, right_side: &[f64]) -> Vec<f64> {
        let count = self.rows.len();
        let mut x = vec![0.0; count];
        for (unknown, value) in right_side.iter().enumerate() {
            x[self.row(unknown)] = *value;
        }
        for i in 0..count {
            let (mut row, reach) = (self.rows[i], BAND.min(i));
            // The row's entries of L, each times its column's entry of D.
            let mut scaled = [0.0; BAND + 1];
            for k in (1..=reach).rev() {
                let above = &self.rows[i - k];
                scaled[k] = row[k] - (k + 1..=reach).map(|far| scaled[far] * above[far - k]).sum::<f64>();
                row[k] = scaled[k] / above[0];
                row[0] -= scaled[k] * row[k];
                x[i] -= row[k] * x[i - k];
            }
            self.rows[i] = row;
        }
        for i in (0..count).rev() {
            x[i] = x[i] / self.rows[i][0]
                - (1..=BAND.min(count - 1 - i)).map(|k| self.rows[i + k][k] * x[i + k]).sum::<f64>();
        }
        (0..count).map(|unknown| x[self.row(unknown)]).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_recovers_the_unknowns_of_odd_and_even_rings() {
        for count in [5, 8, 13] {
            let unknowns: Vec<f64> = (0..count).map(|at| (at * at % 7) as f64).collect();
            let mut ring = Ring::new(count);
            let mut right_side = vec![0.0; count];
            for at in 0..count {
                ring.add(at, at, 9.0);
                right_side[at] += 9.0 * unknowns[at];
                for (other, value) in [((at + 1) % count, -2.0), ((at + 2) % count, 1.5)] {
                    ring.add(at, other, value);
                    right_side[at] += value * unknowns[other];
                    right_side[other] += value * unknowns[at];
                }
            }
            assert!(ring.solve(&right_side).iter().zip(&unknowns).all(|(found, known)| (found - known).abs() < 1e-9));
        }
    }
}
