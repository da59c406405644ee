//! How fast a wheeled vehicle goes with its throttle held, on level, dry tarmac, before any speed cap.

use glam::Vec3;
use indexmap::IndexMap;

use super::{CHANGE_UP_FLAT_OUT, GRAVITY, ROLLING_RESISTANCE, Wheeled};
use crate::flight::{Flight, Trigger};
use crate::vehicle::Wheel;

/// Speeds are tried in this many steps up to the end of the gearing, and as finely beyond it.
const STEPS: u16 = 1000;
/// In m/s. A thrust that nothing resists is taken to stop here.
const FASTEST: f32 = 1000.0;

impl Flight {
    /// The acceleration that its forces and damping settle to at `speed`, at a height of zero. `boost` multiplies
    /// all thrust ahead.
    fn flat_out(&self, speed: f32, boost: f32) -> Vec3 {
        let read = |trigger: &Trigger, motors: &[f32]| match trigger {
            Trigger::Throttle | Trigger::Always => 1.0,
            Trigger::Brake | Trigger::Steer | Trigger::Up | Trigger::Down => 0.0,
            Trigger::Speed(full) => (speed / full).min(1.0),
            Trigger::Motor(name) => self.motors.get_index_of(name).map_or(0.0, |index| motors[index]),
        };
        // One motor may follow another, so it takes a pass for each.
        let motors = self.motors.values().fold(vec![0.0; self.motors.len()], |motors, _| {
            self.motors.values().map(|motor| read(&motor.trigger, &motors)).collect()
        });
        let thrusts = self.forces.values().map(|force| {
            let amount: f32 = force.scaled_by.iter().chain([&force.trigger]).map(|it| read(it, &motors)).product();
            let left = force.ceiling.map_or(1.0, |[from, to]| (to / (to - from)).clamp(0.0, 1.0));
            force.thrust.with_z(force.thrust.z * if force.thrust.z > 0.0 { boost } else { 1.0 }) * amount * left
        });
        thrusts.sum::<Vec3>() - Vec3::Z * self.damping.z * speed
    }
}

impl Wheeled {
    /// At the redline in top gear.
    pub(super) fn geared_top_speed(&self, wheels: &IndexMap<String, Wheel>) -> f32 {
        let top_gear = self.gearbox.ratios.iter().copied().fold(f32::MAX, f32::min);
        self.engine.redline_rpm / self.rpm_per_speed(wheels, top_gear)
    }

    /// What the engine pushes with at `speed`, in the gear that an automatic has reached by then. A taller gear that
    /// would push harder does not count, as it cannot rev high enough to change up to that.
    fn thrust_flat_out(&self, wheels: &IndexMap<String, Wheel>, speed: f32) -> f32 {
        let (ratios, engine) = (&self.gearbox.ratios, &self.engine);
        let rpm = |ratio: f32| speed * self.rpm_per_speed(wheels, ratio);
        let gear =
            ratios.iter().find(|ratio| rpm(**ratio) <= CHANGE_UP_FLAT_OUT * engine.redline_rpm).or(ratios.last());
        gear.map_or(0.0, |ratio| self.thrust_at(wheels, *ratio, rpm(*ratio).max(engine.launch_rpm)))
    }

    /// Where it stops gaining speed, from a standing start. `boost` multiplies its drive, as a turbo does.
    pub(super) fn top_speed(&self, wheels: &IndexMap<String, Wheel>, boost: f32) -> f32 {
        let weight = self.mass * GRAVITY;
        let gains = |speed: &f32| {
            let flight = self.flight.flat_out(*speed, boost) * self.mass;
            let load = (weight + self.downforce(*speed) - flight.y).max(0.0);
            let driven = self.corners.values().filter(|corner| corner.drive > 0.0);
            let grip: f32 = driven.map(|it| it.tyre.peak_force(it.load * load / weight, self.mean_load())).sum();
            // A hair under the step's speed, so that rounding does not put the last one past the redline.
            let engine = self.thrust_flat_out(wheels, *speed * 0.9999) * boost;
            engine.min(grip) + flight.z >= self.drag(*speed) + ROLLING_RESISTANCE * load
        };
        let geared = self.geared_top_speed(wheels);
        let in_gear = (1..=STEPS).map(|step| f32::from(step) / f32::from(STEPS) * geared);
        let faster =
            |speed: &f32| Some(speed + speed / f32::from(STEPS)).filter(|next| speed < next && *next < FASTEST);
        let beyond = std::iter::successors(faster(&geared), faster);
        in_gear.chain(beyond).take_while(gains).last().unwrap_or_default()
    }
}
