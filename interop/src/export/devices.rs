//! Motors and forces, from Paddock's rates a second to the game's steps a tick.

use std::f32::consts::TAU;

use glam::Vec3;
use paddock_formats::flight::{self, Force, Motor};

use super::machine::{Machine, paths};
use super::vehicle::{Derived, caps};
use crate::game::axes::{mirrored, mirrored_torque};
use crate::game::devices::{MOST_MOTORS, Trigger};
use crate::game::gear::ENGINE;
use crate::game::{TICKS, kept_each_tick};

/// A motor that only measures speed follows it with this rate, per second.
const GAUGE_DRAG: f32 = 5.0;

pub(super) fn add(derived: &mut Derived, machine: &Machine) {
    let flight = &machine.motion.flight;
    for (index, (name, motor)) in flight.motors.iter().enumerate() {
        add_motor(derived, machine, index, name, motor);
        if motor.group.is_some() {
            derived.text(&format!("motor{index}"), "transform", paths::motor(index));
            derived.text(&format!("motor{index}"), "axis", machine.spinner(motor).1.to_string());
        }
    }
    let (mut motors, mut forces) = (flight.motors.len(), 0);
    let mut unscaled = Vec::new();
    for (name, force) in &flight.forces {
        if force.trigger == flight::Trigger::Steer && force.scaled_by == Some(flight::Trigger::Steer) {
            let cause = "in the game it would push one way in a left turn, and the other in a right";
            derived.notes.push(format!("the force `{name}` is left out: {cause}"));
            continue;
        }
        let trigger = match chosen_trigger(force) {
            flight::Trigger::Motor(motor) => flight.motors.get_index_of(motor).map(Trigger::Motor),
            // Only a motor can follow speed.
            trigger @ flight::Trigger::Speed(_) => {
                let (trigger, spin_up, drag) = (trigger.clone(), 1.0, GAUGE_DRAG);
                let gauge = Motor { trigger, spin_up, drag, group: None, speed: TAU, revs: false };
                add_motor(derived, machine, motors, name, &gauge);
                motors += 1;
                Some(Trigger::Motor(motors - 1))
            }
            key => input(key),
        };
        let Some(trigger) = trigger.filter(|trigger| !matches!(trigger, Trigger::Motor(MOST_MOTORS..))) else {
            let cause =
                format!("a force in the game cannot follow the brake, or a motor after the first {MOST_MOTORS}");
            derived.notes.push(format!("the force `{name}` is left out: {cause}"));
            continue;
        };
        unscaled.extend(force.scaled_by.as_ref().map(|_| format!("`{name}`")));
        // The game's steering is positive to the right.
        let each_tick = if trigger == Trigger::Strafe { -1.0 } else { 1.0 } / TICKS;
        let thrust = (force.thrust != Vec3::ZERO || force.torque == Vec3::ZERO).then(|| mirrored(force.thrust));
        let torque = (force.torque != Vec3::ZERO).then(|| mirrored_torque(force.torque));
        for (kind, change) in [("relative", thrust), ("relativeTorque", torque)] {
            let (part, Some(change)) = (format!("force{forces}"), change) else { continue };
            derived.text(&part, "trigger", trigger.word());
            derived.text(&part, "type", kind);
            derived.numbers(&part, "force", (change * each_tick).to_array());
            force.ceiling.into_iter().for_each(|ceiling| derived.numbers(&part, "ceiling", ceiling));
            forces += 1;
        }
    }
    if !unscaled.is_empty() {
        derived
            .notes
            .push(format!("the game has no `scaled_by`, so only one trigger is left to {}", unscaled.join(", ")));
    }
    if flight.damping != Vec3::splat(flight.damping.z) {
        derived.notes.push("the game has one drag for every direction, which is the `damping` `along`".to_owned());
    }
}

/// The game has one trigger to a force. Of two, it must be the one that the driver works.
fn chosen_trigger(force: &Force) -> &flight::Trigger {
    let Some(second) = &force.scaled_by else { return &force.trigger };
    let is_key = |trigger| input(trigger).is_some_and(|input| input != Trigger::On);
    if is_key(second) && !is_key(&force.trigger) { second } else { &force.trigger }
}

fn input(trigger: &flight::Trigger) -> Option<Trigger> {
    match trigger {
        flight::Trigger::Throttle => Some(Trigger::Forward),
        flight::Trigger::Steer => Some(Trigger::Strafe),
        flight::Trigger::Up => Some(Trigger::Up),
        flight::Trigger::Down => Some(Trigger::Down),
        flight::Trigger::Always => Some(Trigger::On),
        flight::Trigger::Brake | flight::Trigger::Speed(_) | flight::Trigger::Motor(_) => None,
    }
}

fn add_motor(derived: &mut Derived, machine: &Machine, index: usize, name: &str, motor: &Motor) {
    let (part, kept) = (format!("motor{index}"), kept_each_tick(motor.drag));
    // A force follows its share of this, so it cannot be zero.
    let greatest = (motor.speed.abs() / TAU).max(0.01);
    // With the trigger at 1 it would settle at this many times its greatest speed, were it not stopped there.
    let (trigger, overshoot) = match motor.trigger {
        flight::Trigger::Speed(full) => (Trigger::Velocity, caps(machine)[0] / full),
        ref other => {
            let trigger = input(other).unwrap_or_else(|| {
                let cause = "a motor in the game cannot follow the brake or another motor";
                derived.notes.push(format!("the motor `{name}` follows the throttle, as {cause}"));
                Trigger::Forward
            });
            (trigger, (1.0 - libm::expf(-motor.drag * motor.spin_up)).max(1e-5).recip())
        }
    };
    derived.text(&part, "trigger", trigger.word());
    derived.text(&part, "type", "spin");
    derived.numbers(&part, "rpmAccel_min_max", [0.0, overshoot * greatest * (1.0 - kept)]);
    derived.numbers(&part, "rpmMax", [greatest]);
    derived.numbers(&part, "rpmDrag", [kept]);
    if trigger != Trigger::Velocity && !machine.has_pedals() {
        derived.text(&part, "engine", ENGINE);
    }
    if let Some(boost) = machine.vehicle.traits.turbo.filter(|_| trigger == Trigger::Forward) {
        derived.numbers(&part, "turbo", [boost]);
    }
}
