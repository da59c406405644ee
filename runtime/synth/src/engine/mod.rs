//! A piston engine, from its cylinders and pipes.
//!
//! Each opening of an exhaust valve sends a pulse of pressure down that cylinder's header, to the pipe that its
//! bank shares. The pipes ring at frequencies that their lengths fix, whatever the revs. Gas in motion hisses, so
//! each pulse also gates noise. What makes it an engine rather than a buzz is that no two cylinders, headers or
//! firings are quite alike.

mod bearing;
mod crank;
mod exhaust;
mod firing;
mod intake;
mod turbo;

pub use self::exhaust::engine_harshness;
use crate::block::{Block, Glide};
use crate::dsp::{Cascade, Tuning};
use crate::graph::Processor;
use crate::wiring::{Control, Sources, Wiring};

/// In hot exhaust gas, in metres a second.
const HOT_SPEED_OF_SOUND: f32 = 480.0;

/// What the engine is doing during one block.
#[derive(Clone, Copy)]
struct Running {
    /// Engine cycles done at the start of the block, and in each sample of it.
    cycles: f64,
    step: f64,
    rpm: f32,
    /// The throttle, as the engine feels it: 0 to 1.
    load: f32,
    /// Whether fuel is burning.
    alight: bool,
    /// The corner frequency of a pulse's shape, in hertz.
    sharpness: f32,
    heard: bearing::Balance,
}

impl Running {
    /// How readily unburnt fuel lights in the exhaust, from 0 to 1.
    fn hot(&self) -> f32 {
        if self.alight { ((self.rpm - 2000.0) / 2000.0).clamp(0.0, 1.0) } else { 0.0 }
    }
}

#[derive(Clone)]
pub(crate) struct Engine {
    crank: crank::Crank,
    firing: firing::Firing,
    exhaust: exhaust::Exhaust,
    intake: intake::Intake,
    turbo: turbo::Turbo,
    resonances: Option<Cascade>,
    turbulence: Control,
    level: Glide,
}

impl Engine {
    pub(crate) fn new(wiring: &mut Wiring) -> Self {
        let layout = wiring.node.layout.as_ref().expect("a validated engine has a layout");
        let mut dice = wiring.dice();
        let (crank, rate) = (crank::Crank::new(wiring, layout), wiring.rate);
        let bells = layout.resonances.iter().map(|each| {
            // One that is too high for this sample rate is left out.
            let gain = if each.frequency < 0.49 * rate { libm::exp10f(each.gain / 20.0) } else { 1.0 };
            Tuning::bell(each.frequency / rate, each.q, gain)
        });
        Self {
            resonances: (!layout.resonances.is_empty()).then(|| Cascade::new(bells)),
            exhaust: exhaust::Exhaust::new(wiring, layout, &mut dice),
            crank,
            intake: intake::Intake::new(wiring, &mut dice),
            turbo: turbo::Turbo::new(wiring, &mut dice),
            firing: firing::Firing::new(wiring, layout, dice),
            turbulence: wiring.control("turbulence"),
            level: Glide::default(),
        }
    }
}

impl Processor for Engine {
    fn process(&mut self, sources: &Sources, out: &mut Block) {
        let running = self.crank.turn(sources);
        self.firing.fire(sources, &running, &mut self.exhaust, &mut self.intake);
        let turbulence = self.turbulence.value(sources);
        self.exhaust.process(sources, &running, turbulence, self.intake.process(sources, &running, turbulence), out);
        self.resonances.iter_mut().for_each(|resonances| resonances.process(out));
        // Louder with load and with revs, beyond what the pulses give, since saturation evens those out.
        let revs = (running.rpm / 7000.0).min(1.5);
        self.level.ramp(0.5 * (0.58 + 0.42 * running.load) * (0.65 + 0.35 * revs)).scale(out);
        self.turbo.add(sources, &running, out);
        self.crank.add_starter(&running, out);
    }
}
