//! Motors and forces, from the game's steps a tick to Paddock's rates a second.

use glam::Vec3;

use super::reading::Draft;
use crate::game::axes::{mirrored, mirrored_torque};
use crate::game::devices::{Devices, Force, Motor, Trigger};
use crate::game::properties::{OWN, short};
use crate::game::{AIR_DRAG, TICKS, decay_rate, kept_each_tick};

/// Of motors, and of forces, in a recipe.
const MOST: usize = 64;
/// A motor that only creeps up to its speed is taken to be there at this share of it.
const NEARLY: f32 = 0.95;

/// `cap` is the speed that the trigger `vel` is a share of.
pub(super) fn add(draft: &mut Draft, devices: &Devices, cap: f32) {
    let follower = devices.motors.iter().position(|motor| motor.needs_engine).filter(|_| !devices.forces.is_empty());
    for (index, motor) in devices.motors.iter().enumerate().take(MOST) {
        let name = format!("motor{index}");
        let drag = decay_rate(motor.kept).clamp(0.001, 50.0);
        let speed = motor.greatest * if motor.trigger == Trigger::Velocity { 1.0 } else { motor.reach() };
        // It approaches the speed at which a tick takes what it adds, and is stopped on the way at its greatest speed.
        let share = (speed * (1.0 - kept_each_tick(drag)) / motor.gain[1].max(1e-9)).min(NEARLY);
        let spin_up = (-libm::logf(1.0 - share) / drag).clamp(0.01, 600.0);
        let trigger = if motor.trigger == Trigger::Velocity { at_speed(motor, cap) } else { word(motor.trigger) };
        let [spin_up, drag, rpm] = [spin_up, drag, (speed * 60.0).min(100_000.0)].map(short);
        let mut keys = format!("trigger: {trigger}, spin_up: {spin_up} s, drag: {drag}, speed: {rpm} rpm");
        if let Some(axis) = motor.axis {
            keys += &format!(", group: {name}");
            add_blades(draft, index, axis);
        }
        keys += if follower == Some(index) { ", revs: true" } else { "" };
        draft.yaml.set(&format!("motion.wheeled.motors.{name}"), format!("{{ {keys} }}"));
    }
    for (index, force) in devices.forces.iter().enumerate().take(MOST) {
        let name = format!("force{index}");
        let mut keys = format!("trigger: {}, {}", word(force.trigger), push(draft, &name, force, devices));
        if let Some([from, to]) = force.ceiling {
            let from = from.clamp(-1000.0, 10_000.0);
            keys += &format!(", ceiling: [{} m, {} m]", short(from), short(to.clamp(from + 1.1, 20_000.0)));
        }
        draft.yaml.set(&format!("motion.wheeled.forces.{name}"), format!("{{ {keys} }}"));
    }
    if !devices.forces.is_empty() {
        let kept = draft.xml.numbers(OWN, "airDrag_velScale_angVelScale", AIR_DRAG);
        let [drag, turning] = kept.map(|kept| short(decay_rate(kept).min(20.0)));
        let damping = format!("{{ along: {drag}, up: {drag}, across: {drag}, turning: {turning} }}");
        draft.yaml.set("motion.wheeled.damping", damping);
        // They are for a car, and would fight the forces in the air.
        draft.yaml.set("motion.wheeled.assists", "{ stability: null, turn_in: null }");
    }
}

fn word(trigger: Trigger) -> String {
    match trigger {
        Trigger::Motor(index) => return format!("{{ motor: motor{index} }}"),
        Trigger::Forward => "throttle",
        Trigger::Strafe => "steer",
        Trigger::Up => "up",
        Trigger::Down => "down",
        // What is off has no strength.
        Trigger::On | Trigger::Off | Trigger::Velocity => "always",
    }
    .to_owned()
}

/// The speed from which what a tick adds makes up for its drag at full speed.
fn at_speed(motor: &Motor, cap: f32) -> String {
    let [least, most] = motor.gain;
    let share = (motor.greatest * (1.0 - motor.kept) - least) / (most - least).max(1e-9);
    format!("{{ speed: {} m/s }}", short((share * cap).clamp(0.1, 300.0)))
}

/// Its `thrust` or its `torque`.
fn push(draft: &mut Draft, name: &str, force: &Force, devices: &Devices) -> String {
    let strength = match force.trigger {
        Trigger::Off => 0.0,
        // The game's steering is positive to the right.
        Trigger::Strafe => -1.0,
        Trigger::Motor(index) if devices.motors[index].trigger != Trigger::Velocity => devices.motors[index].reach(),
        _ => 1.0,
    };
    let each_second = force.change * strength * TICKS;
    let (key, axes, unit, values, most) = if force.turns {
        // Nose up and left side down are negative by the right-hand rule.
        let degrees = mirrored_torque(each_second).map(f32::to_degrees) * Vec3::new(-1.0, 1.0, -1.0);
        ("torque", ["pitch", "yaw", "roll"], "deg/s2", degrees, 5000.0)
    } else {
        ("thrust", ["across", "up", "along"], "m/s2", mirrored(each_second), 200.0)
    };
    let given = axes.into_iter().zip(values.to_array()).filter(|(_, value)| *value != 0.0);
    let entry =
        |(axis, value)| format!(" {axis}: {} {unit}", short(draft.within((name, "force"), value, -most..=most)));
    format!("{key}: {{{} }}", given.map(entry).collect::<Vec<_>>().join(","))
}

/// A rotor over the driver or a propeller at the tail, each a little further out than the one before.
fn add_blades(draft: &mut Draft, index: usize, axis: usize) {
    let (name, offset) = (format!("motor{index}"), 10 * index);
    let (pivot, half) = match axis {
        1 => (format!("{{ along: driver_along - 45 cm, up: driver_up + {} cm }}", 130 + offset), 220),
        _ => (format!("{{ along: -half_wheelbase - {} cm, up: deck + 90 cm }}", 45 + offset), 65),
    };
    let (across, up) = if axis == 1 { (half, 1) } else { (1, half) };
    let direction = ["across", "up", "along"][axis];
    draft.yaml.set(&format!("groups.{name}"), format!("{{ pivot: {pivot}, spin: {{ axis: {direction} }} }}"));
    let blades = match axis {
        2 => format!("along: [-1 cm, 1 cm], up: [-{up} cm, {up} cm], across: [-7 cm, 7 cm]"),
        _ => format!("along: [-7 cm, 7 cm], up: [-{up} cm, {up} cm], across: [-{across} cm, {across} cm]"),
    };
    let rest = "material: dark_metal, allow: $anyhow";
    draft.yaml.set(&format!("parts.{name}"), format!("{{ box: {{ {blades} }}, at: {pivot}, group: {name}, {rest} }}"));
    let foot = if axis == 1 { "driver_along - 45 cm" } else { "20 cm - half_wheelbase" };
    let mast = format!("cylinder: {{ from: {{ along: {foot}, up: deck - 2 cm }}, to: {pivot}, radius: 3 cm }}");
    draft.yaml.set(&format!("parts.{name}_mast"), format!("{{ {mast}, {rest} }}"));
}
