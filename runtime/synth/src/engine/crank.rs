//! How fast the crank turns: as it is told while the engine runs, and by itself as it starts and stops.

use paddock_formats::sound::EngineLayout;

use super::Running;
use super::bearing::Bearing;
use crate::block::{BLOCK, Block, Glide, INDEX, map, mix, sine};
use crate::wiring::{Control, Phase, Sources, Wiring};

const CRANKING_RPM: f32 = 260.0;
/// Teeth on the flywheel's ring, which set the pitch of the starter's whine.
const RING_TEETH: f64 = 132.0;
/// As it catches, the engine overshoots by this many RPM, this many seconds later.
const FLARE: [f32; 2] = [650.0, 0.25];
/// A dead engine slows by this many RPM a second, plus this share of its speed.
const COASTING: [f32; 2] = [450.0, 1.2];

#[derive(Clone, Copy, PartialEq)]
enum State {
    /// Nothing has been played yet.
    New,
    Off,
    /// With the `rpm` asked for as it began. It catches at once if that rises, as the car is then moving.
    Cranking {
        idle: f32,
    },
    Caught,
    Steady,
}

#[derive(Clone)]
pub(super) struct Crank {
    asked: Control,
    throttle: Control,
    running: Control,
    starter: Control,
    starter_time: Control,
    sharpness: Control,
    bearing: Bearing,
    rate: f32,
    turns_a_cycle: f64,
    cylinders: f64,
    phase: Phase,
    state: State,
    /// Seconds in this state.
    age: f32,
    rpm: f32,
    whine: f32,
    whine_level: Glide,
}

impl Crank {
    pub(super) fn new(wiring: &mut Wiring, layout: &EngineLayout) -> Self {
        Self {
            asked: wiring.control("rpm"),
            throttle: wiring.control("throttle"),
            running: wiring.control("running"),
            starter: wiring.control("starter"),
            starter_time: wiring.control("starter_time"),
            sharpness: wiring.control("sharpness"),
            bearing: Bearing::new(wiring),
            rate: wiring.rate,
            turns_a_cycle: f64::from(layout.strokes / 2),
            cylinders: layout.cylinders.len() as f64,
            phase: wiring.phase.clone(),
            state: State::New,
            age: 0.0,
            rpm: 0.0,
            whine: 0.0,
            whine_level: Glide::default(),
        }
    }

    fn next_state(&self, sources: &Sources, asked: f32) -> State {
        match self.state {
            _ if self.running.value(sources) < 0.5 => State::Off,
            State::New if self.starter.value(sources) < 0.5 => State::Steady,
            State::New | State::Off => State::Cranking { idle: asked },
            State::Cranking { idle }
                if self.age >= self.starter_time.value(sources) || asked > 1.5 * idle.max(600.0) =>
            {
                State::Caught
            }
            State::Caught if self.age > 14.0 * FLARE[1] => State::Steady,
            state => state,
        }
    }

    pub(super) fn turn(&mut self, sources: &Sources) -> Running {
        let (asked, seconds) = (self.asked.value(sources), BLOCK as f32 / self.rate);
        let state = self.next_state(sources, asked);
        let before = if (self.state, state) == (State::New, State::Steady) { asked } else { self.rpm };
        self.age = if state == self.state { self.age + seconds } else { 0.0 };
        self.state = state;

        let cycles = self.phase.get();
        let mut load = self.throttle.value(sources);
        self.rpm = match state {
            State::New | State::Off => (before - (COASTING[0] + COASTING[1] * before) * seconds).max(0.0),
            State::Cranking { .. } => {
                // Each compression stroke drags the starter down.
                let labour = libm::sin(std::f64::consts::TAU * cycles * self.cylinders) as f32;
                before + (CRANKING_RPM * (1.0 + 0.35 * labour) - before) * (seconds / 0.02).min(1.0)
            }
            State::Caught => {
                let along = self.age / FLARE[1];
                load = load.max(libm::expf(-along));
                let shortfall = (asked - CRANKING_RPM) * libm::expf(-3.0 * along);
                asked - shortfall + FLARE[0] * along * libm::expf(1.0 - along)
            }
            State::Steady => asked,
        };
        let step = (f64::from(before) + f64::from(self.rpm)) / 120.0 / self.turns_a_cycle / f64::from(self.rate);
        self.phase.set(cycles + step * BLOCK as f64);

        let alight = matches!(state, State::Caught | State::Steady);
        // A pulse lasts a fixed angle of the crank, or a little less near idle. Ports open faster than valves.
        let sharpness = (45.0 + self.rpm / 60.0 * 3.6 / self.turns_a_cycle as f32) * self.sharpness.value(sources);
        let (load, heard) = (if alight { load } else { 0.0 }, self.bearing.balance(sources));
        Running { cycles, step, rpm: self.rpm, load, alight, sharpness, heard }
    }

    pub(super) fn add_starter(&mut self, running: &Running, out: &mut Block) {
        let engaged = matches!(self.state, State::Cranking { .. });
        if !engaged && self.whine < 1e-4 {
            return;
        }
        self.whine += (f32::from(u8::from(engaged)) - self.whine) * (BLOCK as f32 / self.rate / 0.015).min(1.0);
        let teeth = RING_TEETH * self.turns_a_cycle;
        let (start, step) = ((running.cycles * teeth).fract() as f32, (running.step * teeth) as f32);
        let whine = map(&INDEX, |index| {
            let turns = index * step + start;
            sine(turns) + sine(turns * 2.0) * 0.6 + sine(turns * 3.0) * 0.35
        });
        mix(out, &whine, &self.whine_level.to(0.022 * self.whine));
    }
}
