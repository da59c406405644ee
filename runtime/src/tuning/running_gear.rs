//! The knobs of `motion.wheeled`, and the steering lock. Their limits are those of the generator.

use paddock_formats::model::Bounds;
use paddock_formats::motion::{Assists, Engine, GRAVITY, Gearbox, Motion, SpecSheet, Steering, Wheeled};
use paddock_formats::setup::{Axle, BOX_SHARE, LEAST_LOAD, Spring, axle_of, box_inertia, weight_shares};
use paddock_formats::vehicle::Vehicle;

use super::knob::{Section, Turner, Within};
use super::unit::*;

/// The least by which a gear's ratio is below the one before.
const RATIO_GAP: f64 = 1e-4;

pub(super) fn turn(vehicle: &mut Vehicle, turner: &mut Turner) {
    let Vehicle { motion: Motion::Wheeled(car), setup, wheels, model, traits, .. } = vehicle else { return };
    let Some(gear) = &mut setup.running_gear else { return };
    body(car, gear.inertia_given, model.bounds, turner);
    if car.pedals.is_none() {
        engine(&mut car.engine, &mut gear.torque, turner);
        gearbox(&mut car.gearbox, turner);
    }
    let hardest = 200.0 / STANDARD_GRAVITY;
    turner.under(Section::Brakes, "With grip enough", &["brakes"]);
    turner.turn("pedal", G, 0.0..=hardest, &mut gear.pedal).turn("handbrake", G, 0.0..=hardest, &mut gear.handbrake);

    let mut locks = indexmap::IndexMap::new();
    for (name, key) in &setup.steered {
        let mut lock = wheels[name].lock;
        wheels[name].lock = *locks.entry(key).or_insert_with(|| {
            turner.at(Section::Steering, "Lock", &["wheels", key]).turn("lock", DEG, 0.0..=80.0, &mut lock);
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
    turner.under(Section::Body, "", &[]).turn("mass", KG, 1.0..=1e6, &mut car.mass);
    let (centre, [min, max]) = (&mut car.centre_of_mass, [bounds.min, bounds.max].map(|it| it.as_dvec3() * 100.0));
    turner.under(Section::Body, "Centre of mass", &["centre_of_mass"]);
    turner.turn("along", CM, min.z.floor()..=max.z.ceil(), &mut centre.z);
    turner.turn("up", CM, 1.0..=max.y, &mut centre.y);
    turner.turn("across", CM, min.x.floor()..=max.x.ceil(), &mut centre.x);
    let of_box = box_inertia(bounds, car.mass);
    if inertia_given {
        turner.under(Section::Body, "Inertia, in kg m2", &["inertia"]);
        for (axis, key) in ["pitch", "yaw", "roll"].into_iter().enumerate() {
            let guess = f64::from(of_box[axis]);
            turner.turn(key, PLAIN, (guess / 10.0).floor().max(0.01)..=(guess * 10.0).ceil(), &mut car.inertia[axis]);
        }
    } else {
        car.inertia = of_box * BOX_SHARE;
    }
    let aero = &mut car.aero;
    turner.under(Section::Body, "Aero", &["aero"]).turn("drag_area", M2, 0.0..=100.0, &mut aero.drag_area);
    turner.turn("downforce_area", M2, -20.0..=20.0, &mut aero.downforce_area);
    turner.turn("downforce_ahead", CM, -1000.0..=1000.0, &mut aero.downforce_ahead);
}

fn engine(engine: &mut Engine, torque: &mut f32, turner: &mut Turner) {
    let built_torque = *torque;
    turner.under(Section::Engine, "", &["engine"]).turn("torque", NM, 0.1..=1e6, torque);
    turner.turn("idle", RPM, 1.0..=1e4, &mut engine.idle_rpm);
    let idle = RPM.shown(engine.idle_rpm);
    turner.turn("redline", RPM, idle + 100.0..=5e4, &mut engine.redline_rpm);
    turner.turn("launch", RPM, idle..=RPM.shown(engine.redline_rpm), &mut engine.launch_rpm);
    turner.turn("braking", NM, 0.0..=1e6, &mut engine.braking);
    turner.turn("flywheel", FINE, 1e-4..=1e3, &mut engine.inertia).labelled("flywheel, kg m2");
    turner.under(Section::Engine, "Share of the torque", &["engine"]);
    for (index, [rpm, at_rpm]) in engine.torque.0.iter_mut().enumerate() {
        let mut share = *at_rpm / built_torque;
        turner.visit("curve", Some(Within::Point(index, RPM.text(RPM.shown(*rpm)))), (PLAIN, 0.0..=1.0), &mut share);
        *at_rpm = *torque * share;
    }
}

fn gearbox(gearbox: &mut Gearbox, turner: &mut Turner) {
    let mut automatic = f32::from(gearbox.automatic);
    turner.under(Section::Gears, "", &["gearbox"]).turn("automatic", Unit::SWITCH, 0.0..=1.0, &mut automatic);
    gearbox.automatic = automatic != 0.0;
    let mut most = 100.0;
    for (index, ratio) in gearbox.ratios.iter_mut().enumerate() {
        turner.visit("ratios", Some(Within::Item(index)), (PLAIN, 0.1..=most), ratio);
        most = PLAIN.shown(*ratio) - RATIO_GAP;
    }
    turner.turn("reverse", PLAIN, 0.1..=100.0, &mut gearbox.reverse);
    turner.turn("final_drive", PLAIN, 0.1..=100.0, &mut gearbox.final_drive);
    turner.turn("efficiency", PLAIN, 0.1..=1.0, &mut gearbox.efficiency);
    turner.turn("shift_time", MS, 0.0..=5000.0, &mut gearbox.shift_time);
    turner.turn("differential_lock", PLAIN, 0.0..=1.0, &mut gearbox.differential_lock);
}

fn steering(steering: &mut Steering, turner: &mut Turner) {
    turner.under(Section::Steering, "Geometry", &["steering"]);
    turner.turn("ackermann", PLAIN, 0.0..=1.0, &mut steering.ackermann);
    if let Some(lean) = &mut steering.lean {
        turner.turn("lean", DEG, 0.0..=45.0, lean);
    }
    turner.under(Section::Steering, "Share of the lock", &["steering"]);
    for (index, [speed, share]) in steering.by_speed.0.iter_mut().enumerate() {
        turner.visit("by_speed", Some(Within::Point(index, KMH.text(KMH.shown(*speed)))), (PLAIN, 0.0..=1.0), share);
    }
}

fn torques((name, axle): (&str, &mut Axle), weight_share: f32, turner: &mut Turner) {
    turner.under(Section::Gears, "Share of the drive", &["axles", name]);
    turner.turn("drive", PLAIN, 0.0..=100.0, &mut axle.drive).labelled(name);
    let mut brake = axle.brake.unwrap_or(weight_share);
    turner.under(Section::Brakes, "Share of the pedal", &["axles", name]);
    if turner.turn("brake", PLAIN, 0.0..=100.0, &mut brake).labelled(name).turned(1) {
        axle.brake = Some(brake);
    }
    turner.under(Section::Brakes, "Share of the handbrake", &["axles", name]);
    turner.turn("handbrake", PLAIN, 0.0..=100.0, &mut axle.handbrake).labelled(name);
}

/// `loads` are those on the axle's wheels.
fn springs((name, axle): (&str, &mut Axle), loads: &[f32], turner: &mut Turner) {
    let rates = |frequency| loads.iter().map(move |load| f64::from(Spring::Frequency(frequency).rate(*load)));
    let limits = rates(0.5).fold(1.0, f64::max).floor()..=rates(8.0).fold(f64::MAX, f64::min).ceil();
    turner.under(Section::Springs, name, &["axles", name]);
    match &mut axle.spring {
        Spring::Frequency(frequency) => turner.turn("suspension.spring.frequency", HZ, 0.5..=8.0, frequency),
        Spring::Rate(rate) => turner.turn("suspension.spring.rate", N_M, limits, rate),
    };
    turner.labelled("spring").turn("suspension.travel", CM, 0.0..=300.0, &mut axle.travel);
    for (field, share) in ["bump", "rebound"].into_iter().zip(&mut axle.damping) {
        turner.visit("suspension.damping", Some(Within::Field(field)), (PLAIN, 0.05..=2.0), share);
    }
    turner.turn("anti_roll", PLAIN, 0.0..=3.0, &mut axle.anti_roll);
}

fn tyres((name, axle): (&str, &mut Axle), turner: &mut Turner) {
    let tyres = &mut axle.tyres;
    turner.under(Section::Tyres, name, &["axles", name, "tyres"]).turn("grip", PLAIN, 0.1..=5.0, &mut tyres.grip);
    turner.turn("sliding_grip", PLAIN, 0.3..=1.0, &mut tyres.sliding_grip);
    turner.turn("cornering_stiffness", PLAIN, 2.0..=100.0, &mut tyres.cornering_stiffness);
    turner.turn("slip_stiffness", PLAIN, 2.0..=100.0, &mut tyres.slip_stiffness);
    turner.turn("load_sensitivity", FINE, 0.0..=0.5, &mut tyres.load_sensitivity);
    turner.turn("mass", KG, 0.01..=1e4, &mut tyres.mass);
}

fn assists(assists: &mut Assists, turner: &mut Turner) {
    let open = |turner: &mut Turner, name| _ = turner.under(Section::Assists, name, &["assists", name]);
    if let Some(rate) = &mut assists.steering_rate {
        open(turner, "steering_rate");
        turner.turn("at_rest", PLAIN, 0.1..=100.0, &mut rate.at_rest);
        turner.turn("at_speed", PLAIN, 0.1..=100.0, &mut rate.at_speed);
        turner.turn("speed", KMH, 3.6..=720.0, &mut rate.speed).turn("unwind", PLAIN, 0.1..=100.0, &mut rate.unwind);
    }
    if let Some(turn_in) = &mut assists.turn_in {
        open(turner, "turn_in");
        turner.turn("strength", DEG_S2, 0.0..=1000.0, &mut turn_in.strength);
        turner.turn("from", KMH, 0.36..=360.0, &mut turn_in.from);
    }
    if let Some(traction) = &mut assists.traction {
        open(turner, "traction");
        turner.turn("slip", FINE, 0.01..=2.0, &mut traction.slip);
        turner.turn("release", MS, 10.0..=1e4, &mut traction.release);
    }
    if let Some(stability) = &mut assists.stability {
        open(turner, "stability");
        turner.turn("free_slip", DEG, 0.0..=80.0, &mut stability.free_slip);
        turner.turn("full_slip", DEG, DEG.shown(stability.free_slip).round() + 1.0..=90.0, &mut stability.full_slip);
        turner.turn("strength", DEG_S2, 0.0..=2000.0, &mut stability.strength);
        turner.turn("damping", PLAIN, 0.0..=20.0, &mut stability.damping);
        turner.turn("lift", PLAIN, 0.0..=1.0, &mut stability.lift);
        turner.turn("levelling", PLAIN, 0.0..=10.0, &mut stability.levelling);
    }
    if let Some(anti_lock) = &mut assists.anti_lock {
        open(turner, "anti_lock");
        turner.turn("slip", FINE, 0.01..=0.9, &mut anti_lock.slip);
    }
}
