//! The knobs of `motion.wheeled`, and the steering lock.

use paddock_formats::model::Bounds;
use paddock_formats::motion::{Assists, Engine, GRAVITY, Gearbox, Motion, SpecSheet, Steering, Wheeled};
use paddock_formats::setup::{Axle, BOX_SHARE, LEAST_LOAD, Spring, axle_of, box_inertia, weight_shares};
use paddock_formats::tunable::{self, Tunable, tunable};
use paddock_formats::unit::{CM, KMH, PLAIN, RPM, Unit};
use paddock_formats::vehicle::Vehicle;

use super::knob::{Section, Turner, Within};

/// The least by which a gear's ratio is below the one before.
const RATIO_GAP: f64 = 1e-4;

pub(super) fn turn(vehicle: &mut Vehicle, turner: &mut Turner) {
    let Vehicle { motion: Motion::Wheeled(car), setup, wheels, model, traits, .. } = vehicle else { return };
    let Some(gear) = &mut setup.running_gear else { return };
    body(car, gear.inertia_given, model.bounds, turner);
    if car.electric {
        turner.under(Section::Engine, "", &["electric"]).turn(tunable::REGENERATION, &mut car.engine.braking);
        turner.under(Section::Gears, "", &["electric"]).turn(tunable::MOTOR_RATIO, &mut car.gearbox.final_drive);
    } else if car.pedals.is_none() {
        engine(&mut car.engine, &mut gear.torque, turner);
        gearbox(&mut car.gearbox, turner);
    }
    turner.under(Section::Brakes, "With grip enough", &["brakes"]);
    turner.turn(tunable::PEDAL, &mut gear.pedal).turn(tunable::HANDBRAKE, &mut gear.handbrake);

    let mut locks = indexmap::IndexMap::new();
    for (name, key) in &setup.steered {
        let mut lock = wheels[name].lock;
        wheels[name].lock = *locks.entry(key).or_insert_with(|| {
            turner.at(Section::Steering, "Lock", &["wheels", key]).turn(tunable::LOCK, &mut lock);
            turner.labelled(key);
            lock
        });
    }
    steering(&mut car.steering, turner);

    let shares = weight_shares(wheels, car.centre_of_mass);
    for (name, axle) in &mut gear.axles {
        let own: Vec<f32> = wheels.keys().zip(&shares).filter(|it| axle_of(it.0) == name).map(|it| *it.1).collect();
        if own.iter().any(|share| *share < LEAST_LOAD / wheels.len() as f32) {
            turner.refuse(format!("that centre of mass would leave the `{name}` wheels no weight"));
        }
        torques((name, axle), own.iter().sum(), turner);
        springs((name, axle), &own.iter().map(|share| share * car.mass * GRAVITY).collect::<Vec<_>>(), turner);
        tyres((name, axle), turner);
    }
    assists(&mut car.assists, turner);

    if turner.turned(turner.knobs.len()) && turner.fault.is_none() {
        car.corners = gear.corners(wheels, car.mass, car.centre_of_mass);
        car.spec_sheet = SpecSheet::of(car, wheels, model, traits);
    }
}

fn body(car: &mut Wheeled, inertia_given: bool, bounds: Bounds, turner: &mut Turner) {
    turner.under(Section::Body, "", &[]).turn(tunable::MASS, &mut car.mass);
    let (centre, [min, max]) = (&mut car.centre_of_mass, [bounds.min, bounds.max].map(|it| it.as_dvec3() * 100.0));
    turner.under(Section::Body, "Centre of mass", &["centre_of_mass"]);
    turner.turn(tunable("along", CM, min.z.floor(), max.z.ceil()), &mut centre.z);
    turner.turn(tunable("up", CM, 1.0, max.y), &mut centre.y);
    turner.turn(tunable("across", CM, min.x.floor(), max.x.ceil()), &mut centre.x);
    let of_box = box_inertia(bounds, car.mass);
    if inertia_given {
        turner.under(Section::Body, "Inertia", &["inertia"]);
        for (axis, key) in ["pitch", "yaw", "roll"].into_iter().enumerate() {
            turner.turn(tunable::inertia(key, of_box[axis]), &mut car.inertia[axis]);
        }
    } else {
        car.inertia = of_box * BOX_SHARE;
    }
    let aero = &mut car.aero;
    turner.under(Section::Body, "Aero", &["aero"]).turn(tunable::DRAG_AREA, &mut aero.drag_area);
    turner.turn(tunable::DOWNFORCE_AREA, &mut aero.downforce_area);
    turner.turn(tunable::DOWNFORCE_AHEAD, &mut aero.downforce_ahead);
}

fn engine(engine: &mut Engine, torque: &mut f32, turner: &mut Turner) {
    let built_torque = *torque;
    turner.under(Section::Engine, "", &["engine"]).turn(tunable::TORQUE, torque);
    turner.turn(tunable::IDLE, &mut engine.idle_rpm);
    turner.turn(tunable::redline(engine.idle_rpm), &mut engine.redline_rpm);
    turner.turn(tunable::launch(engine.idle_rpm, engine.redline_rpm), &mut engine.launch_rpm);
    turner.turn(tunable::ENGINE_BRAKING, &mut engine.braking);
    turner.turn(tunable::FLYWHEEL, &mut engine.inertia);
    turner.under(Section::Engine, "Share of the torque", &["engine"]);
    for (index, [rpm, at_rpm]) in engine.torque.0.iter_mut().enumerate() {
        let mut share = *at_rpm / built_torque;
        turner.visit(tunable::CURVE, Some(Within::Point(index, RPM.text(RPM.shown(*rpm)))), &mut share);
        *at_rpm = *torque * share;
    }
}

fn gearbox(gearbox: &mut Gearbox, turner: &mut Turner) {
    let mut automatic = f32::from(gearbox.automatic);
    turner.under(Section::Gears, "", &["gearbox"]).turn(tunable("automatic", Unit::SWITCH, 0.0, 1.0), &mut automatic);
    gearbox.automatic = automatic != 0.0;
    let mut most = tunable::RATIO.most;
    for (index, ratio) in gearbox.ratios.iter_mut().enumerate() {
        turner.visit(Tunable { most, ..tunable::RATIO }, Some(Within::Item(index)), ratio);
        most = PLAIN.shown(*ratio) - RATIO_GAP;
    }
    turner.turn(tunable::REVERSE, &mut gearbox.reverse);
    turner.turn(tunable::FINAL_DRIVE, &mut gearbox.final_drive);
    turner.turn(tunable::EFFICIENCY, &mut gearbox.efficiency);
    turner.turn(tunable::SHIFT_TIME, &mut gearbox.shift_time);
    turner.turn(tunable::SHIFT_DRIVE, &mut gearbox.shift_drive);
    turner.turn(tunable::DIFFERENTIAL_LOCK, &mut gearbox.differential_lock);
}

fn steering(steering: &mut Steering, turner: &mut Turner) {
    turner.under(Section::Steering, "Geometry", &["steering"]);
    turner.turn(tunable::ACKERMANN, &mut steering.ackermann);
    if let Some(lean) = &mut steering.lean {
        turner.turn(tunable::LEAN, lean);
    }
    turner.under(Section::Steering, "Share of the lock", &["steering"]);
    for (index, [speed, share]) in steering.by_speed.0.iter_mut().enumerate() {
        turner.visit(tunable::BY_SPEED, Some(Within::Point(index, KMH.text(KMH.shown(*speed)))), share);
    }
}

fn torques((name, axle): (&str, &mut Axle), weight_share: f32, turner: &mut Turner) {
    turner.under(Section::Gears, "Share of the drive", &["axles", name]);
    turner.turn(tunable::DRIVE_SHARE, &mut axle.drive).labelled(name);
    let mut brake = axle.brake.unwrap_or(weight_share);
    turner.under(Section::Brakes, "Share of the pedal", &["axles", name]);
    if turner.turn(tunable::BRAKE_SHARE, &mut brake).labelled(name).turned(1) {
        axle.brake = Some(brake);
    }
    turner.under(Section::Brakes, "Share of the handbrake", &["axles", name]);
    turner.turn(tunable::HANDBRAKE_SHARE, &mut axle.handbrake).labelled(name);
}

/// `loads` are those on the axle's wheels.
fn springs((name, axle): (&str, &mut Axle), loads: &[f32], turner: &mut Turner) {
    turner.under(Section::Springs, name, &["axles", name]);
    match &mut axle.spring {
        Spring::Frequency(frequency) => turner.turn(tunable::FREQUENCY, frequency),
        Spring::Rate(rate) => turner.turn(tunable::spring_rate(loads), rate),
    };
    turner.labelled("spring").turn(tunable::TRAVEL, &mut axle.travel);
    for (field, share) in ["bump", "rebound"].into_iter().zip(&mut axle.damping) {
        turner.visit(tunable::DAMPING, Some(Within::Field(field)), share);
    }
    turner.turn(tunable::ANTI_ROLL, &mut axle.anti_roll);
}

fn tyres((name, axle): (&str, &mut Axle), turner: &mut Turner) {
    let tyres = &mut axle.tyres;
    turner.under(Section::Tyres, name, &["axles", name, "tyres"]).turn(tunable::GRIP, &mut tyres.grip);
    turner.turn(tunable::SLIDING_GRIP, &mut tyres.sliding_grip);
    turner.turn(tunable::CORNERING_STIFFNESS, &mut tyres.cornering_stiffness);
    turner.turn(tunable::SLIP_STIFFNESS, &mut tyres.slip_stiffness);
    turner.turn(tunable::LOAD_SENSITIVITY, &mut tyres.load_sensitivity);
    turner.turn(tunable::WHEEL_MASS, &mut tyres.mass);
}

fn assists(assists: &mut Assists, turner: &mut Turner) {
    let open = |turner: &mut Turner, name| _ = turner.under(Section::Assists, name, &["assists", name]);
    if let Some(rate) = &mut assists.steering_rate {
        open(turner, "steering_rate");
        turner.turn(tunable::RATE_AT_REST, &mut rate.at_rest);
        turner.turn(tunable::RATE_AT_SPEED, &mut rate.at_speed);
        turner.turn(tunable::RATE_SPEED, &mut rate.speed).turn(tunable::UNWIND, &mut rate.unwind);
    }
    if let Some(turn_in) = &mut assists.turn_in {
        open(turner, "turn_in");
        turner.turn(tunable::TURN_IN_STRENGTH, &mut turn_in.strength);
        turner.turn(tunable::TURN_IN_FROM, &mut turn_in.from);
    }
    if let Some(traction) = &mut assists.traction {
        open(turner, "traction");
        turner.turn(tunable::TRACTION_SLIP, &mut traction.slip);
        turner.turn(tunable::TRACTION_RELEASE, &mut traction.release);
    }
    if let Some(stability) = &mut assists.stability {
        open(turner, "stability");
        turner.turn(tunable::FREE_SLIP, &mut stability.free_slip);
        turner.turn(tunable::full_slip(stability.free_slip), &mut stability.full_slip);
        turner.turn(tunable::STABILITY_STRENGTH, &mut stability.strength);
        turner.turn(tunable::STABILITY_DAMPING, &mut stability.damping);
        turner.turn(tunable::LIFT, &mut stability.lift);
        turner.turn(tunable::LEVELLING, &mut stability.levelling);
    }
    if let Some(anti_lock) = &mut assists.anti_lock {
        open(turner, "anti_lock");
        turner.turn(tunable::ANTI_LOCK_SLIP, &mut anti_lock.slip);
    }
}
