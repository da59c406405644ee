//! The figures by which two engine notes are compared: orders, third-octave bands, and the noise between the orders.

use std::iter::StepBy;
use std::ops::Range;

use crate::revs::window::Window;

/// Engine cycles in a window.
pub(super) const CYCLES: usize = 12;
/// From one line to the next. The first holds the line, and the third is clear of both.
pub(super) const CELLS: usize = 4;
/// The lines that are compared, at full weight and in all. A four-stroke has two to an order.
pub(super) const MAIN_LINES: usize = 24;
const LINES: usize = 48;
/// Thirds of an octave from 1 kHz: 50 Hz to 8 kHz.
pub(super) const THIRDS: Range<i32> = -13..10;
const TOP: f64 = 9000.0;

/// A window's power by frequency.
#[derive(Clone)]
pub(super) struct Cells {
    pub(super) power: Vec<f64>,
    /// The cycle rate.
    pub(super) hertz: f64,
}

impl Cells {
    pub(super) fn of(window: &Window, samples: &[f32]) -> Self {
        let bins = window.power(samples);
        let cells = bins[2..].chunks_exact(CYCLES / CELLS).map(|bins| bins.iter().sum());
        let count = (TOP / window.hertz) as usize * CELLS + CELLS;
        Self { power: std::iter::once(0.0).chain(cells).take(count).collect(), hertz: window.hertz }
    }

    pub(super) fn frequency(&self, cell: usize) -> f64 {
        cell as f64 * self.hertz / CELLS as f64
    }

    pub(super) fn total(&self) -> f64 {
        self.power.iter().sum()
    }

    /// The share of the power that is in lines, over the noise under them.
    pub(super) fn harmonic_share(&self) -> f64 {
        let every = |first: usize| self.power.iter().skip(first).step_by(CELLS).sum::<f64>();
        (every(CELLS) - every(CELLS / 2)) / self.total().max(1e-30)
    }

    pub(super) fn sum(&self, figure: Figure) -> f64 {
        figure.cells(self.hertz).filter_map(|cell| self.power.get(cell)).sum()
    }
}

/// A sum of cells.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Figure {
    Line(usize),
    /// The noise under that line, from the gaps around it.
    NoiseAt(usize),
    /// By its place in [`THIRDS`].
    Band(i32),
    /// What is between the lines, from one frequency to another.
    Noise(f64, f64),
}

pub(super) fn band_centre(third: i32) -> f64 {
    1000.0 * libm::exp2(f64::from(third) / 3.0)
}

impl Figure {
    /// Those that a sound with nothing above `top` hertz has, at this cycle rate, each with its weight.
    pub(super) fn all(hertz: f64, top: f64) -> Vec<(Self, f64)> {
        let lines = (1..=LINES).map(|line| (Self::Line(line), if line <= MAIN_LINES { 1.0 } else { 0.25 }));
        let bands = THIRDS.map(|third| (Self::Band(third), 1.4));
        let octaves = (0..7).map(|octave| 44.0 * f64::from(1 << octave)).map(|low| (Self::Noise(low, 2.0 * low), 0.6));
        let all = lines.chain(bands).chain(octaves).chain([(Self::Noise(0.0, top.min(6000.0)), 2.5)]);
        let is_there = |cell: usize| cell as f64 * hertz / CELLS as f64 <= top;
        all.filter(|(figure, _)| figure.cells(hertz).next_back().is_some_and(is_there)).collect()
    }

    pub(super) fn cells(self, hertz: f64) -> StepBy<Range<usize>> {
        let cell = |frequency: f64| libm::ceil(frequency / hertz * CELLS as f64) as usize;
        match self {
            Self::Line(line) => (line * CELLS..line * CELLS + 1).step_by(1),
            Self::NoiseAt(line) => (line * CELLS - CELLS / 2..(line + 1) * CELLS).step_by(CELLS),
            Self::Band(third) => {
                let (centre, edge) = (band_centre(third), libm::exp2(1.0 / 6.0));
                (cell(centre / edge)..cell(centre * edge)).step_by(1)
            }
            Self::Noise(low, high) => ((cell(low) + 1) / CELLS * CELLS + CELLS / 2..cell(high)).step_by(CELLS),
        }
    }
}
