//! A bank of sines on one phase, so that they can never drift apart.

use crate::block::{BLOCK, Block, Glide, INDEX, SILENCE, map, mix, samples, samples_mut, sine};
use crate::graph::Processor;
use crate::wiring::{Control, Phase, Sources, Wiring};

/// A partial fades out between these fractions of the sample rate, and so never aliases.
const FADE: [f32; 2] = [0.42, 0.48];

/// The highest order that goes in a table.
const HIGHEST_TABLED: f32 = 32.0;
/// The least points in a table for each cycle of its highest partial. Straight lines between them err by -84 dB.
const POINTS: f32 = 128.0;

#[derive(Clone)]
struct Partial {
    order: f32,
    amplitude: Control,
    glide: Glide,
    tabled: bool,
}

/// Two turns of the base, summed beforehand from the whole and half orders whose amplitudes are fixed.
#[derive(Clone)]
struct Table {
    /// A power of two of them, each with the slope to the next.
    points: Vec<[f32; 2]>,
    highest: f32,
}

impl Table {
    fn new(partials: &[(f32, f32)]) -> Self {
        let highest = partials.iter().fold(0.5, |highest: f32, (order, _)| highest.max(*order));
        let length = ((2.0 * highest * POINTS) as usize).next_power_of_two();
        let mut wave = vec![SILENCE; length / BLOCK];
        for (nth, block) in wave.iter_mut().enumerate() {
            for (order, amplitude) in partials {
                let partial = map(&INDEX, |at| sine((at + (nth * BLOCK) as f32) * (2.0 * order / length as f32)));
                mix(block, &partial, &Glide::default().to(*amplitude));
            }
        }
        let at = |index: usize| samples(&wave[index % length / BLOCK])[index % BLOCK];
        Self { points: (0..length).map(|index| [at(index), at(index + 1) - at(index)]).collect(), highest }
    }

    /// The arguments are in turns of the base. `step` grows by `speeding` before each sample is left.
    fn read(&self, phase: f64, step: f64, speeding: f64, out: &mut Block) {
        // In fixed point, with 32 bits of a point's width.
        let fixed = |turns: f64| (turns * (self.points.len() as f64 * 2_147_483_648.0)) as i64;
        let (mut position, mut step) = (fixed(phase - 2.0 * libm::floor(phase / 2.0)), fixed(step));
        let (speeding, points) = (fixed(speeding), self.points.as_slice());
        for sample in samples_mut(out) {
            let [value, slope] = points[(position >> 32) as usize & (points.len() - 1)];
            *sample = value + slope * (f32::from_bits(0x3f80_0000 | (position as u32 >> 9)) - 1.0);
            step += speeding;
            position += step;
        }
    }
}

#[derive(Clone)]
pub(super) struct Partials {
    base: Control,
    partials: Vec<Partial>,
    table: Table,
    rate: f64,
    phase: Phase,
    step: Option<f64>,
}

impl Partials {
    pub(super) fn new(wiring: &mut Wiring) -> Self {
        let (mut tabled, mut partials) = (Vec::new(), Vec::new());
        for (order, amplitude) in &wiring.node.orders {
            let fixed = amplitude.number().filter(|_| (order * 2.0).fract() == 0.0 && *order <= HIGHEST_TABLED);
            tabled.extend(fixed.map(|amplitude| (*order, amplitude)));
            let (amplitude, glide) = (wiring.formula(amplitude), Glide::default());
            partials.push(Partial { order: *order, amplitude, glide, tabled: fixed.is_some() });
        }
        let (rate, phase) = (f64::from(wiring.rate), wiring.phase.clone());
        Self { base: wiring.control("base"), partials, table: Table::new(&tabled), rate, phase, step: None }
    }
}

impl Processor for Partials {
    fn process(&mut self, sources: &Sources, out: &mut Block) {
        // The frequency ramps across the block, so the phase follows a parabola.
        let step = f64::from(self.base.value(sources)) / self.rate;
        let before = self.step.replace(step).unwrap_or(step);
        let bend = (step - before) / BLOCK as f64 / 2.0;
        let phase = self.phase.get();
        self.phase.set(phase + BLOCK as f64 * (before + bend * (BLOCK + 1) as f64));

        let use_table = step.max(before) as f32 * self.table.highest <= FADE[0];
        if use_table {
            self.table.read(phase, before, 2.0 * bend, out);
        } else {
            *out = SILENCE;
        }
        for Partial { order, amplitude, glide, .. } in
            self.partials.iter_mut().filter(|each| !(each.tabled && use_table))
        {
            let audible = ((FADE[1] - step as f32 * *order) / (FADE[1] - FADE[0])).clamp(0.0, 1.0);
            let [start, step, bend] = [phase, before, bend].map(|turns| turns * f64::from(*order));
            let [start, step, bend] = [start - libm::floor(start), step, bend].map(|turns| turns as f32);
            let wave = map(&INDEX, |index| sine(index * ((index + 1.0) * bend + step) + start));
            mix(out, &wave, &glide.to(amplitude.value(sources) * audible));
        }
    }
}
