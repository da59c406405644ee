//! The running effects, by name.

use glam::Vec3;
use indexmap::IndexMap;
use paddock_formats::effect::Effect;
use paddock_formats::level::PlacedEffect;
use paddock_formats::{Error, Out};
use paddock_particles::{Emitter, System};
use paddock_sim::World;

pub struct Effects(IndexMap<String, System>);

impl Effects {
    pub fn load(out: &Out, names: impl IntoIterator<Item = String>) -> Result<Self, Error> {
        let load = |(seed, name): (u64, String)| out.load::<Effect>(&name).map(|it| (name, System::new(&it, seed)));
        (0..).zip(names).map(load).collect::<Result<_, _>>().map(Self)
    }

    /// Takes the particles and marks of each effect of `old` that is as it was.
    pub fn carry_on(&mut self, old: Self) {
        for (name, running) in old.0 {
            if let Some(system) = self.0.get_mut(&name).filter(|system| system.effect() == running.effect()) {
                *system = running;
            }
        }
    }

    /// Runs the emitter `key` of `effect` through the next step.
    pub fn emit(&mut self, effect: &str, key: u64, emitter: &Emitter, inputs: &[(&str, f32)]) {
        if let Some(system) = self.0.get_mut(effect) {
            system.emit(key, emitter, inputs);
        }
    }

    pub fn step(&mut self, dt: f32) {
        self.0.values_mut().for_each(|system| system.step(dt));
    }

    /// Runs them through the step that `world` has just taken, from all its mounts and from where its level has `placed`
    /// them. The camera is at `eye`, and moves at `velocity`.
    pub fn follow(&mut self, world: &World, placed: &IndexMap<String, PlacedEffect>, (eye, velocity): (Vec3, Vec3)) {
        // A mount's keys count up from its number in the high half.
        for (key, placed) in (0..=u64::MAX).rev().zip(placed.values()) {
            self.emit(
                &placed.asset,
                key,
                &Emitter::new(placed.source(eye, velocity), placed.direction, Vec3::ZERO),
                &[],
            );
        }
        for (number, mount) in (0..).zip(world.mounts()) {
            for emission in mount.state().emissions(number, world.time(), |index| world.surface(index)) {
                self.emit(emission.effect, emission.key, &emission.emitter, emission.inputs());
            }
        }
        self.step(world.dt());
    }

    pub fn systems(&self) -> impl Iterator<Item = (&str, &System)> {
        self.0.iter().map(|(name, system)| (name.as_str(), system))
    }
}
