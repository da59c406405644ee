//! `ladder.json`: which loops to play at any RPM, how fast and how loud.

use std::f64::consts::FRAC_PI_2;

use serde::Serialize;

use super::loops::{Loop, rms};

/// Rows in each table of gains. A straight line between rows is within 0.1 dB of the curve.
pub(super) const ROWS: usize = 9;

#[derive(Serialize)]
pub(super) struct Table {
    pub(super) format: &'static str,
    pub(super) version: u32,
    pub(super) sound: String,
    pub(super) sample_rate: u32,
    pub(super) rungs: Vec<Rung>,
    pub(super) windows: Vec<Window>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) tyres: Option<Layer>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) wind: Option<Layer>,
    pub(super) start: &'static str,
    pub(super) stop: &'static str,
    pub(super) shift: &'static str,
}

#[derive(Serialize)]
pub(super) struct Rung {
    /// Its loops play at their own pitch here, and at `rpm` over this anywhere else.
    pub(super) rpm: f64,
    pub(super) cycles: usize,
    pub(super) frames: usize,
    pub(super) on_load: String,
    pub(super) off_load: String,
}

/// Between two neighbouring rungs, just those two sound.
#[derive(Serialize)]
pub(super) struct Window {
    pub(super) rpm: [f64; 2],
    pub(super) rungs: [usize; 2],
    /// Rows of an RPM, the lower rung's gain and the upper's.
    pub(super) on_load: Vec<[f64; 3]>,
    pub(super) off_load: Vec<[f64; 3]>,
}

/// A loop whose gain follows one input.
#[derive(Serialize)]
pub(super) struct Layer {
    pub(super) file: &'static str,
    pub(super) input: &'static str,
    /// Rows of the input's value and the gain.
    pub(super) gain: Vec<[f64; 2]>,
}

/// The gains across a window. Two loops of one engine partly add and partly cancel, so neither an equal-power fade
/// nor an equal-gain one holds the level. These move it evenly, in decibels, from one loop's to the other's.
pub(super) fn fade([low, high]: [f64; 2], [lower, upper]: [&Loop; 2]) -> Vec<[f64; 3]> {
    let (from, to, covariance) =
        (rms(&lower.samples).max(1e-9), rms(&upper.samples).max(1e-9), lower.covariance(upper));
    let likeness = (covariance / (from * to)).max(-0.9);
    let row = |row: usize| {
        let along = row as f64 / (ROWS - 1) as f64;
        let (up, down) = libm::sincos(along * FRAC_PI_2);
        let level = from * libm::pow(to / from, along) / (1.0 + 2.0 * likeness * up * down).sqrt();
        [low * libm::pow(high / low, along), level * down / from, level * up / to]
    };
    (0..ROWS).map(row).collect()
}

/// The row for `key`, on straight lines between rows whose first column rises, and level beyond the ends.
pub(super) fn look_up<const N: usize>(rows: &[[f64; N]], key: f64) -> [f64; N] {
    let next = rows.partition_point(|row| row[0] < key).clamp(1, rows.len() - 1);
    let (a, b) = (rows[next - 1], rows[next]);
    let along = ((key - a[0]) / (b[0] - a[0])).clamp(0.0, 1.0);
    std::array::from_fn(|column| a[column] + (b[column] - a[column]) * along)
}
