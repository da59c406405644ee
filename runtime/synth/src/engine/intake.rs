//! What is heard at the front: each cylinder's gulp of air through the intake pipe, and the tick of its valve.

use std::f32::consts::TAU;

use super::Running;
use crate::SPEED_OF_SOUND;
use crate::block::{Block, Glide, SILENCE, mix, multiply};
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
    head: (Tuning, Svf),
    clatter_level: Glide,
    air_box: (Tuning, Svf),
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
            head: (Tuning::bandpass(HEAD / rate, 5.0), Svf::default()),
            clatter_level: Glide::default(),
            air_box: (Tuning::lowpass(AIR_BOX / rate, 0.7), Svf::default()),
            out: SILENCE,
        }
    }

    pub(super) fn gulp(&mut self, (at, fraction): (usize, f32), area: f32) {
        self.valves.add_impulse(at, fraction, area);
    }

    pub(super) fn process(&mut self, sources: &Sources, running: &Running, turbulence: f32) -> &Block {
        let air = &mut self.out;
        self.valves.finish_block(air);
        let mut ticks = *air;
        self.head.1.process(self.head.0, &mut ticks);

        self.shape.process(Tuning::lowpass(running.sharpness / self.rate, 0.5), air);
        let mut hiss = self.hiss.block();
        multiply(&mut hiss, air);
        mix(air, &hiss, &self.hiss_level.to(1.6 * turbulence));
        self.pipe.process(air, 2.0 * self.length.value(sources) / SPEED_OF_SOUND * self.rate, -0.6, self.brightness);
        // A shut throttle lets little of it out.
        multiply(air, &self.level.to(-self.amount.value(sources) * (0.1 + 0.9 * running.load)));

        // The impulses grow as the pulses widen, and a tick must not.
        mix(air, &ticks, &self.clatter_level.to(self.clatter.value(sources) * running.sharpness / HEAD));
        self.air_box.1.process(self.air_box.0, air);
        air
    }
}
