//! The properties of `vehicles.xml` that follow from a baked vehicle, but for its sounds.

use paddock_formats::motion::GRAVITY;

use super::machine::{Fitted, Machine, paths};
use super::{devices, seats};
use crate::game::gear::ENGINE;
use crate::game::properties::{OWN, Table, list};
use crate::game::speed::{CAPS, TORQUES};
use crate::game::{BRIGHTNESS, FULL_STOMACH, Poses, RIGHTING_RATE, STEER_RATES, TICKS, WITHOUT_TURBO, kept_each_tick};

/// Litres, and kilometres a litre, for a vehicle that needs no fuel: in the game every engine does.
const USUAL_FUEL: [f32; 2] = [100.0, 0.2];
/// How much further the stock cameras are at top speed than at rest, and how much faster they turn.
const CAMERA_AT_SPEED: [f32; 2] = [1.3, 1.75];
const USUAL_CAMERA_TURN: f32 = 0.2;

/// What the properties depend on besides the vehicle.
pub(super) struct Basis<'a> {
    pub(super) poses: &'a Poses,
    /// The greatest of the wheels' `torqueScale_motor_brake`. The torques are written for that wheel.
    pub(super) peak_scales: [f32; 2],
    /// The game has no traction control, and a spinning tyre has half its grip, so torque past that only slows it.
    /// An imported vehicle's torque is its author's choice.
    pub(super) within_grip: bool,
}

#[derive(Default)]
pub(super) struct Derived {
    pub(super) table: Table<String>,
    /// What the game cannot do as Paddock does.
    pub(super) notes: Vec<String>,
}

impl Derived {
    pub(super) fn text(&mut self, part: &str, name: &str, value: impl Into<String>) {
        self.table.entry(part.to_owned()).or_default().insert(name.to_owned(), value.into());
    }

    pub(super) fn numbers(&mut self, part: &str, name: &str, numbers: impl IntoIterator<Item = f32>) {
        self.text(part, name, list(numbers));
    }

    pub(super) fn of(machine: &Machine, basis: &Basis) -> Self {
        let mut derived = Self::default();
        derived.add_handling(machine);
        derived.add_drive(machine, basis);
        derived.add_parts(machine);
        seats::add(&mut derived, machine, basis.poses);
        derived.add_wheels(machine, basis);
        devices::add(&mut derived, machine);
        derived
    }

    fn add_handling(&mut self, machine: &Machine) {
        let (traits, motion, bounds) = (machine.vehicle.traits, machine.motion, machine.vehicle.model.bounds);
        let distance = traits.camera_distance.unwrap_or(2.0 + 0.75 * (bounds.max.z - bounds.min.z));
        self.numbers(OWN, "cameraDistance", [distance, distance * CAMERA_AT_SPEED[0]]);
        let turn = traits.camera_turn_rate.map_or(USUAL_CAMERA_TURN, |rate| 1.0 - kept_each_tick(rate));
        self.numbers(OWN, "cameraTurnRate", [turn, (turn * CAMERA_AT_SPEED[1]).min(1.0)]);

        let lock = machine.wheels.iter().map(|each| each.wheel.lock.abs()).fold(0.0, f32::max).to_degrees();
        let rates =
            motion.assists.steering_rate.map(|rate| [1.0, rate.unwind].map(|share| share * rate.at_rest * lock));
        // The game divides by it.
        self.numbers(OWN, "steerAngleMax", [lock.max(0.01)]);
        self.numbers(OWN, "steerRate", [rates.unwrap_or(STEER_RATES)[0]]);
        self.numbers(OWN, "steerCenteringRate", [rates.unwrap_or(STEER_RATES)[1]]);
        let steers = |index: usize| index == 0 || (index == 1 && machine.has_front_pair());
        if machine.wheels.iter().enumerate().any(|(index, each)| (each.wheel.lock != 0.0) != steers(index)) {
            self.notes.push("the game steers the front axle, and no other".to_owned());
        }

        self.numbers(OWN, "upAngleMax", [motion.righting.map_or(70.0, |righting| righting.from.to_degrees())]);
        self.numbers(OWN, "upForce", [motion.righting.map_or(0.0, |righting| righting.rate / RIGHTING_RATE)]);
        // The game leans every vehicle unless it is told not to. 5 is what holds its own bikes up.
        self.numbers(OWN, "tiltAngleMax", [motion.steering.lean.unwrap_or_default().to_degrees()]);
        self.numbers(OWN, "tiltUpForce", [if motion.steering.lean.is_some() { 5.0 } else { 0.0 }]);
        if let Some(hop) = motion.hop {
            self.numbers(OWN, "hopForce", [(2.0 * GRAVITY * hop.height).sqrt(), hop.ahead]);
        }
        self.numbers(OWN, "unstickForce", [traits.unstick.map_or(0.0, |unstick| unstick.push)]);
        if let Some(water) = traits.water {
            self.numbers(OWN, "waterDrag_y_velScale_velMaxScale", [water.depth, kept_each_tick(water.drag), water.cap]);
        }
        if !motion.flight.is_none() {
            let damping = [motion.flight.damping.z, motion.flight.turn_damping];
            // With no drag at all, nothing in the game but the cap would slow it.
            let square_law = motion.drag(1.0) * caps(machine)[0] / motion.mass;
            let kept = [kept_each_tick(damping[0].max(square_law).min(TICKS)), kept_each_tick(damping[1])];
            self.numbers(OWN, "airDrag_velScale_angVelScale", kept);
        }
    }

    fn add_drive(&mut self, machine: &Machine, basis: &Basis) {
        let (motion, gearbox) = (machine.motion, &machine.motion.gearbox);
        let engine = motion.engine.torque.0.iter().map(|[_, torque]| *torque).fold(0.0, f32::max);
        let radius: f32 = machine.wheels.iter().map(|each| each.corner.drive * each.wheel.radius).sum();
        let grip = motion.spec_sheet.traction_limit * GRAVITY * motion.mass * radius;
        let most = if basis.within_grip { grip } else { f32::MAX };
        let [drive, brake] = peaks(machine);
        let for_wheel = |ratio: f32, boost: f32| {
            (engine * ratio * gearbox.final_drive * gearbox.efficiency * boost).min(most) * drive / basis.peak_scales[0]
        };
        let (ratios, boost) = ([gearbox.ratios[0], gearbox.reverse], machine.vehicle.traits.turbo.unwrap_or(1.0));
        let plain = ratios.map(|ratio| for_wheel(ratio, 1.0) / WITHOUT_TURBO);
        self.numbers(OWN, TORQUES, plain.into_iter().chain(ratios.map(|ratio| for_wheel(ratio, boost))));
        let caps @ [forward, reverse, turbo_forward, turbo_reverse] = caps(machine);
        self.numbers(OWN, CAPS, caps);
        if turbo_forward < forward || turbo_reverse < reverse {
            self.notes.push("a cap of its `turbo` is below the one without, so the turbo slows it".to_owned());
        }
        let grip = machine.wheels.iter().map(|each| each.corner.tyre.grip).fold(0.0, f32::max);
        if let Some(threshold) = motion.spec_sheet.rollover_threshold.filter(|threshold| *threshold < grip) {
            let figures = format!("it tips at {threshold:.2} g, and its tyres hold {grip:.2} g");
            self.notes.push(format!(
                "it will roll over in the game, which has no assist: {figures}. Lower its `centre_of_mass`"
            ));
        }
        self.numbers(OWN, "brakeTorque", [brake / basis.peak_scales[1]]);
    }

    fn add_parts(&mut self, machine: &Machine) {
        let upkeep = &machine.vehicle.upkeep;
        self.text("chassis", "class", "Chassis");
        self.text("chassis", "paint", paths::PAINT);
        if machine.has_pedals() {
            self.text("pedals", "class", "Pedals");
            self.text("pedals", "transform", paths::CRANK);
            self.text("pedals", "pedalSound", "bicycle_pedal");
        } else {
            let fuel = upkeep.fuel.map(|fuel| [fuel.capacity * 1000.0, fuel.range / fuel.capacity / 1e6]);
            let [litres, economy] = fuel.unwrap_or(USUAL_FUEL);
            self.text(ENGINE, "class", "Engine");
            self.numbers(ENGINE, "fuelKmPerL", [economy]);
            self.text("fuelTank", "class", "FuelTank");
            self.numbers("fuelTank", "capacity", [litres]);
        }
        if let Some(lights) = &upkeep.headlights {
            self.text("headlight", "class", "Headlight");
            self.text("headlight", "transform", paths::HEADLIGHT);
            self.numbers("headlight", "bright", [lights.intensity / BRIGHTNESS]);
        }
        if upkeep.storage > 0 {
            self.text("storage", "class", "Storage");
        }
        if upkeep.expansions > 0 {
            self.text("storage", "class", "Storage");
            self.text("storage", "mod", "storage");
        }
        if let Some(food) = upkeep.food {
            let part = if machine.has_pedals() { "pedals" } else { ENGINE };
            self.numbers(part, "foodDrain", [FULL_STOMACH / food.lasts, FULL_STOMACH / food.under_turbo]);
        }
        if upkeep.fuel.is_some_and(|fuel| fuel.electric) {
            self.notes.push("the game has no batteries, so it burns a litre of petrol for each kWh".to_owned());
        }
    }

    fn add_wheels(&mut self, machine: &Machine, basis: &Basis) {
        let peaks = peaks(machine);
        for (index, Fitted { wheel, corner, .. }) in machine.wheels.iter().enumerate() {
            let part = format!("wheel{index}");
            if wheel.lock != 0.0 {
                self.text(&part, "steerTransform", paths::wheel(index));
            }
            self.text(&part, "tireTransform", paths::wheel(index));
            self.text(&part, "tireSuspensionPercent", "1");
            let scale = |slot: usize, own: f32| own / peaks[slot].max(f32::MIN_POSITIVE) * basis.peak_scales[slot];
            self.numbers(&part, "torqueScale_motor_brake", [scale(0, corner.drive), scale(1, corner.brake)]);
        }
    }
}

/// The greatest share of the drive that a wheel has, and the greatest braking torque.
fn peaks(machine: &Machine) -> [f32; 2] {
    let corners = machine.wheels.iter().map(|each| each.corner);
    corners.fold([0.0; 2], |[drive, brake], corner| [corner.drive.max(drive), corner.brake.max(brake)])
}

/// In the order of `velocityMax_turbo`. With no caps of its own, they are where drag or the gearing stops it.
pub(super) fn caps(machine: &Machine) -> [f32; 4] {
    if let Some(caps) = machine.vehicle.traits.speed_caps {
        return [caps.forward[0], caps.reverse[0], caps.forward[1], caps.reverse[1]];
    }
    let motion = machine.motion;
    let reverse = motion.engine.redline_rpm / motion.rpm_per_speed(&machine.vehicle.wheels, motion.gearbox.reverse);
    let (forward, turbo) = (motion.spec_sheet.top_speed, motion.spec_sheet.turbo_top_speed);
    [forward, reverse.min(forward), turbo.unwrap_or(forward), reverse.min(forward)]
}
