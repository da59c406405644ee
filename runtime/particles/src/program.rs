//! An effect's stack of modules, folded into what a birth and a step need.

use std::f32::consts::TAU;

use glam::Vec3;
use paddock_formats::effect::{Action, Effect, Range};
use rand::Rng;
use rand_pcg::Pcg32;

use crate::Emitter;
use crate::curl::Curl;
use crate::shading::Shading;

/// Of an effect with no `size` module, in metres.
const DEFAULT_SIZE: f32 = 0.1;

/// A module that acts when particles are made, with its `by` as (input, factors).
struct Stage {
    action: Action,
    by: Vec<(usize, [f32; 2])>,
    /// The cosine of a launch's spread.
    lowest: f32,
}

impl Stage {
    fn amount(&self, inputs: &[f32]) -> f32 {
        self.by.iter().map(|&(input, [low, high])| (low + (high - low) * inputs[input]).max(0.0)).product()
    }
}

pub(crate) struct Program {
    stages: Vec<Stage>,
    life: Range,
    /// Gravity, and the wind's pull through drag.
    pub(crate) acceleration: Vec3,
    pub(crate) drag: f32,
    pub(crate) curls: Vec<Curl>,
    /// `keep` and `slide`.
    pub(crate) bounce: Option<[f32; 2]>,
    /// Times through the frames in a life.
    pub(crate) cycles: f32,
    pub(crate) shading: Shading,
}

/// A particle at the moment that it is made.
pub(crate) struct Birth {
    pub(crate) position: Vec3,
    pub(crate) velocity: Vec3,
    pub(crate) life: f32,
    pub(crate) size: f32,
    pub(crate) opacity: f32,
    pub(crate) rotation: f32,
    pub(crate) spin: f32,
    /// From 0 to 1 through the frames.
    pub(crate) frame: f32,
}

fn between([low, high]: Range, random: &mut Pcg32) -> f32 {
    low + (high - low) * random.random::<f32>()
}

/// A unit vector, evenly over the cap of a sphere whose Y is `lowest` or more.
fn direction(lowest: f32, random: &mut Pcg32) -> Vec3 {
    let up = between([lowest, 1.0], random);
    around(random) * (1.0 - up * up).max(0.0).sqrt() + Vec3::Y * up
}

fn around(random: &mut Pcg32) -> Vec3 {
    let (sin, cos) = libm::sincosf(between([0.0, TAU], random));
    Vec3::new(cos, 0.0, sin)
}

impl Program {
    pub(crate) fn new(effect: &Effect, seed: u64) -> Self {
        let mut program = Self {
            stages: Vec::new(),
            life: effect.life,
            acceleration: Vec3::ZERO,
            drag: 0.0,
            curls: Vec::new(),
            bounce: None,
            cycles: 0.0,
            shading: Shading::default(),
        };
        let mut wind = Vec3::ZERO;
        for module in effect.modules.values() {
            let shading = &mut program.shading;
            match &module.action {
                Action::Gravity(down) => program.acceleration.y -= down,
                Action::Drag(rate) => program.drag += rate,
                Action::Wind(velocity) => wind += velocity,
                Action::Curl { speed, size, rate } => {
                    program.curls.push(Curl::new(*speed, *size, *rate, seed.wrapping_add(program.curls.len() as u64)));
                }
                Action::Bounce { keep, slide } => program.bounce = Some([*keep, *slide]),
                Action::Flipbook { cycles, .. } => program.cycles = *cycles,
                Action::Size { over_life, .. } => shading.size.multiply(over_life, |size| *size),
                Action::Opacity(curve) => shading.colour[3].multiply(curve, |opacity| *opacity),
                Action::Colour(curve) => (0..3).for_each(|at| shading.colour[at].multiply(curve, |rgb| rgb[at])),
                _ => {}
            }
            let by =
                module.by.iter().filter_map(|(input, factors)| Some((effect.inputs.get_index_of(input)?, *factors)));
            let lowest = if let Action::Launch { spread, .. } = module.action { libm::cosf(spread) } else { 1.0 };
            program.stages.push(Stage { action: module.action.clone(), by: by.collect(), lowest });
        }
        program.acceleration += wind * program.drag;
        program
    }

    pub(crate) fn burst(&self, inputs: &[f32]) -> usize {
        let each = |stage: &Stage| match stage.action {
            Action::Burst(count) => count as f32 * stage.amount(inputs),
            _ => 0.0,
        };
        self.stages.iter().map(each).sum::<f32>().round() as usize
    }

    /// Particles due from an emitter that moved `distance` in `dt`.
    pub(crate) fn due(&self, inputs: &[f32], dt: f32, distance: f32) -> f64 {
        let each = |stage: &Stage| match stage.action {
            Action::Rate(rate) => f64::from(rate * stage.amount(inputs)) * f64::from(dt),
            Action::Distance(gap) => f64::from(distance / gap * stage.amount(inputs)),
            _ => 0.0,
        };
        self.stages.iter().map(each).sum()
    }

    pub(crate) fn birth(&self, emitter: &Emitter, inputs: &[f32], random: &mut Pcg32) -> Birth {
        let (mut offset, mut launch, mut inherited) = (Vec3::ZERO, Vec3::ZERO, 0.0);
        let (mut size, mut opacity, mut rotation, mut spin) = (None, 1.0, 0.0, 0.0);
        let mut frame = random.random();
        for stage in &self.stages {
            match stage.action {
                Action::Sphere(radius) => {
                    let mut in_cube = std::iter::repeat_with(|| Vec3::from(random.random::<[f32; 3]>()) * 2.0 - 1.0);
                    offset += in_cube.find(|point| point.length_squared() <= 1.0).unwrap_or_default() * radius;
                }
                Action::Disc(radius) => offset += around(random) * radius * random.random::<f32>().sqrt(),
                Action::Box(sides) => offset += (Vec3::from(random.random::<[f32; 3]>()) - 0.5) * sides,
                Action::Launch { speed, .. } => {
                    launch += direction(stage.lowest, random) * between(speed, random) * stage.amount(inputs);
                }
                Action::Inherit(share) => inherited += between(share, random) * stage.amount(inputs),
                Action::Size { start, .. } => {
                    size = Some(size.unwrap_or(1.0) * between(start, random) * stage.amount(inputs))
                }
                Action::Opacity(_) => opacity *= stage.amount(inputs),
                Action::Rotation { start, rate } => {
                    rotation += between(start, random);
                    spin += between(rate, random);
                }
                Action::Flipbook { random_start: false, .. } => frame = 0.0,
                _ => {}
            }
        }
        let turn = emitter.rotation();
        Birth {
            position: emitter.position + turn * offset,
            velocity: turn * launch + emitter.velocity * inherited,
            life: between(self.life, random),
            size: size.unwrap_or(DEFAULT_SIZE),
            opacity,
            rotation,
            spin,
            frame,
        }
    }

    /// The exact solution of `dv/dt = a - drag * v` over `dt`, so that no path depends on the frame rate. With the
    /// result `[decay, travel, fall]`: `v' = v * decay + a * travel`, and `p' = p + v * travel + a * fall`.
    pub(crate) fn flight(&self, dt: f32) -> [f32; 3] {
        let x = self.drag * dt;
        if x < 0.1 {
            // The series, as the closed form would lose its digits here.
            let fall = 0.5 - x * (1.0 / 6.0 - x * (1.0 / 24.0 - x / 120.0));
            let travel = 1.0 - x * fall;
            return [1.0 - x * travel, travel * dt, fall * dt * dt];
        }
        let decay = libm::expf(-x);
        let travel = (1.0 - decay) / self.drag;
        [decay, travel, (dt - travel) / self.drag]
    }
}
