//! When each cylinder breathes, and how hard: load, unevenness, the rev limiter and pops on the overrun.

use std::f32::consts::{E, PI, TAU};

use paddock_formats::sound::EngineLayout;

use super::exhaust::Exhaust;
use super::intake::Intake;
use super::{HOT_SPEED_OF_SOUND, Running};
use crate::block::{BLOCK, flush};
use crate::dsp::Dice;
use crate::wiring::{Control, Sources, Wiring};

/// A pulse's strength with the throttle shut, and with no burn at all, against 1 at full load.
const CLOSED: f32 = 0.45;
const PUMPING: f32 = 0.2;
/// How often the limiter cuts the spark, in hertz.
const BOUNCE: f32 = 14.0;
/// How long fuel lingers in the exhaust after the throttle shuts, in seconds.
const FUEL_LINGERS: f32 = 0.8;
/// Pops a second, at the most.
const POP_RATE: f32 = 22.0;

/// Something that happens once in each engine cycle.
#[derive(Clone)]
struct Valve {
    /// As a fraction of the cycle.
    angle: f64,
    /// Samples until it is heard.
    delay: f64,
    /// The count of cycles at which it next opens.
    next: Option<f64>,
    jitter: f64,
}

impl Valve {
    /// The sample, and the fraction of one, at which it is next heard, if that is within this block.
    fn opens(&mut self, running: &Running, detour: f32) -> Option<(usize, f32)> {
        let delay = self.delay + f64::from(detour);
        let next = self.next.get_or_insert_with(|| libm::ceil(running.cycles - self.angle) + self.angle);
        let ahead = *next + self.jitter - running.cycles;
        if ahead >= (BLOCK as f64 - delay) * running.step {
            return None;
        }
        *next += 1.0;
        let time = (ahead / running.step.max(1e-12) + delay).clamp(0.0, BLOCK as f64 - 1e-6);
        Some((time as usize, time.fract() as f32))
    }
}

#[derive(Clone)]
struct Cylinder {
    exhaust: Valve,
    inlet: Valve,
    bank: usize,
    /// How much stronger than the rest it always is, at full imbalance.
    bias: f32,
    strength: f32,
}

#[derive(Clone)]
pub(super) struct Firing {
    cylinders: Vec<Cylinder>,
    variation: Control,
    imbalance: Control,
    cut: Control,
    rev_limit: Control,
    pops: Control,
    anti_lag: Control,
    rate: f32,
    dice: Dice,
    /// The part of the variation that outlasts a firing, as the mixture drifts.
    drift: f32,
    /// Turns of the limiter's cycle, or zero while it is idle.
    bounce: f32,
    /// Unburnt fuel, from 0 to 1.
    fuel: f32,
}

impl Firing {
    pub(super) fn new(wiring: &mut Wiring, layout: &EngineLayout, dice: Dice) -> Self {
        // Evenly spread and then shuffled, so that `imbalance` means as much whatever the seed. It is how the
        // engine was built, so every voice of it has the same.
        let mut build = Dice::named(wiring.name, 0);
        let count = layout.cylinders.len();
        let mut biases: Vec<(f32, f32)> =
            (0..count).map(|nth| (build.chance(), (2 * nth + 1) as f32 / count as f32 - 1.0)).collect();
        biases.sort_by(|a, b| a.0.total_cmp(&b.0));
        let cylinders = layout.cylinders.iter().zip(biases).map(|(cylinder, (_, bias))| {
            let angle = f64::from(cylinder.fires_at / (PI * f32::from(layout.strokes)));
            let delay = f64::from(cylinder.header / HOT_SPEED_OF_SOUND * wiring.rate);
            Cylinder {
                exhaust: Valve { angle, delay, next: None, jitter: 0.0 },
                // The inlet opens 220 degrees after the exhaust of a four-stroke.
                inlet: Valve { angle: angle + 220.0 / 720.0, delay: 0.0, next: None, jitter: 0.0 },
                bank: cylinder.bank,
                bias,
                strength: cylinder.strength,
            }
        });
        Self {
            cylinders: cylinders.collect(),
            variation: wiring.control("variation"),
            imbalance: wiring.control("imbalance"),
            cut: wiring.control("cut"),
            rev_limit: wiring.control("rev_limit"),
            pops: wiring.control("pops"),
            anti_lag: wiring.control("anti_lag"),
            rate: wiring.rate,
            dice,
            drift: 0.0,
            bounce: 0.0,
            fuel: 0.0,
        }
    }

    fn limiter_cuts(&mut self, sources: &Sources, running: &Running) -> bool {
        if self.bounce > 0.0 || (running.rpm >= self.rev_limit.value(sources) && running.load > 0.2) {
            self.bounce += BOUNCE * BLOCK as f32 / self.rate;
        }
        if self.bounce >= 1.0 {
            self.bounce = 0.0;
        }
        self.bounce > 0.0 && self.bounce < 0.5
    }

    pub(super) fn fire(&mut self, sources: &Sources, running: &Running, exhaust: &mut Exhaust, intake: &mut Intake) {
        let sparking = !self.limiter_cuts(sources, running) && running.alight && self.cut.value(sources) < 0.5;
        let (load, seconds) = (running.load, BLOCK as f32 / self.rate);
        self.fuel = flush(self.fuel * (1.0 - seconds / FUEL_LINGERS)).max(load);
        let overrun = if sparking { (1.0 - 6.0 * load).max(0.0) } else { 1.0 };
        let lingering = POP_RATE * self.pops.value(sources) * (self.fuel - 0.15).max(0.0);
        let pops_a_second = lingering.max(POP_RATE * self.anti_lag.value(sources)) * overrun * running.hot();
        let firings_a_second = running.step as f32 * self.rate * self.cylinders.len() as f32;

        // An impulse of this area leaves the pulse-shaping filter with a peak of one.
        let area = E * self.rate / (TAU * running.sharpness) * (running.rpm / 400.0).min(1.0);
        let strength = if sparking { CLOSED + (1.0 - CLOSED) * load } else { PUMPING };
        let variation = self.variation.value(sources) * (0.55 - 0.05 * load);
        let (imbalance, detour) = (0.7 * self.imbalance.value(sources), exhaust.detour(sources));
        for cylinder in &mut self.cylinders {
            let share = area * (1.0 + imbalance * cylinder.bias) * cylinder.strength;
            while let Some(time) = cylinder.exhaust.opens(running, cylinder.bank as f32 * detour) {
                self.drift += (self.dice.spread() - self.drift) * 0.15;
                let luck = (1.0 + variation * (0.8 * self.dice.spread() + 1.8 * self.drift)).max(0.0);
                // Some degrees of crank, since a slow burn is also a late one.
                cylinder.exhaust.jitter = f64::from(variation * self.dice.spread()) * 10.0 / 720.0;
                exhaust.pulse(cylinder.bank, time, share * strength * luck);
                if self.dice.chance() * firings_a_second < pops_a_second {
                    let size = 0.4 + 0.6 * self.dice.chance();
                    exhaust.pulse(cylinder.bank, time, 4.0 * size * area);
                    exhaust.crack(size);
                }
            }
            while let Some(time) = cylinder.inlet.opens(running, 0.0) {
                intake.gulp(time, share * (1.0 + 0.5 * variation * self.dice.spread()));
            }
        }
    }
}
