//! What is heard at the front: each cylinder's gulp of air through the intake pipe, and the tick of its valve.

use std::f32::consts::TAU;

use super::Running;
use crate::SPEED_OF_SOUND;
use crate::block::{Block, Glide, SILENCE, add};
use crate::dsp::{Dice, Edges, Resonator, Svf, Tuning, White, approach};
use crate::wiring::{Control, Sources, Wiring};

/// The air box passes what is below this many hertz.
const AIR_BOX: f32 = 2200.0;
/// Where a cylinder head rings when a valve lands, in hertz.
const HEAD: f32 = 2900.0;

#[derive(Clone)]
pub(super) struct Intake {
    amount: Control,
    length: Control,
    clatter: Control,
    rate: f32,
    valves: Edges,
    shape: Svf,
    hiss: White,
    hiss_level: Glide,
    pipe: Resonator,
    brightness: f32,
    level: Glide,
    head: Svf,
    ticks: Block,
    clatter_level: Glide,
    air_box: Svf,
    out: Block,
}

impl Intake {
    pub(super) fn new(wiring: &mut Wiring, dice: &mut Dice) -> Self {
        let (length, rate) = (wiring.control("intake_length"), wiring.rate);
        Self {
            amount: wiring.control("intake"),
            pipe: Resonator::new(2.0 * length.highest() / SPEED_OF_SOUND * rate),
            length,
            clatter: wiring.control("clatter"),
            rate,
            valves: Edges::new(),
            shape: Svf::default(),
            hiss: White::new(dice, rate),
            hiss_level: Glide::default(),
            brightness: approach(1.0 / (TAU * AIR_BOX), rate),
            level: Glide::default(),
            head: Svf::default(),
            ticks: SILENCE,
            clatter_level: Glide::default(),
            air_box: Svf::default(),
            out: SILENCE,
        }
    }

    pub(super) fn gulp(&mut self, (at, fraction): (usize, f32), area: f32) {
        self.valves.add_impulse(at, fraction, area);
    }

    pub(super) fn process(&mut self, sources: &Sources, running: &Running, turbulence: f32) -> &Block {
        let air = &mut self.out;
        self.valves.finish_block(air);
        self.head.filter([HEAD / self.rate, 5.0], Tuning::bandpass, air, &mut self.ticks);

        self.shape.process([running.sharpness / self.rate, 0.5], Tuning::lowpass, air);
        self.hiss.roughen(air, self.hiss_level.ramp(1.6 * turbulence));
        self.pipe.process(air, 2.0 * self.length.value(sources) / SPEED_OF_SOUND * self.rate, -0.6, self.brightness);
        // A shut throttle lets little of it out.
        let level = self.amount.value(sources) * (0.1 + 0.9 * running.load) * running.heard.intake;
        self.level.ramp(-level).scale(air);

        // The impulses grow as the pulses widen, and a tick must not.
        let clatter = self.clatter.value(sources) * running.sharpness / HEAD * running.heard.bay;
        self.clatter_level.ramp(clatter).scale(&mut self.ticks);
        add(air, &self.ticks);
        self.air_box.process([AIR_BOX / self.rate, 0.7], Tuning::lowpass, air);
        air
    }
}
