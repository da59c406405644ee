//! One `<vehicle>` as a recipe that extends a stand-in.

use std::ops::RangeInclusive;

use paddock_formats::motion::GRAVITY;
use paddock_formats::vehicle::Vehicle;
use paddock_pipeline::{Builtins, Diagnostics, Project, Result, Source};

use super::devices;
use super::layout::{Layout, StandIn};
use super::yaml::Yaml;
use crate::bake::bake;
use crate::game::devices::Devices;
use crate::game::gear::{self, ENGINE};
use crate::game::properties::{OWN, Properties, short};
use crate::game::speed::{self, CAPS, Speed, TORQUES};
use crate::game::{
    BRAKE_TORQUE, BRIGHTNESS, FULL_STOMACH, Poses, RIGHTING_RATE, STEER_ANGLE, STEER_RATES, WITHOUT_TURBO, decay_rate,
};
use crate::xml::Element;

/// What a stand-in can do: in m/s, and in m/s² from its wheels and from its brakes.
const SPEEDS: RangeInclusive<f32> = 0.5..=150.0;
const ACCELERATIONS: RangeInclusive<f32> = 0.3..=2000.0;
const DECELERATIONS: RangeInclusive<f32> = 0.0..=199.0;
/// The slots of the stock motorcycle's store. A mod keeps its own size in another file.
const STORAGE: &str = "24";

pub(crate) struct Reading {
    /// All but its `exports`.
    pub(super) recipe: String,
    pub(crate) speed: Speed,
    /// The greatest drive and brake scales among its axles.
    pub(crate) peak_scales: [f32; 2],
    pub(crate) poses: Poses,
    pub(super) unused: Vec<String>,
    pub(super) warnings: Diagnostics,
}

/// The vehicle, and the recipe so far.
pub(super) struct Draft<'a> {
    pub(super) xml: Properties<'a>,
    pub(super) yaml: Yaml,
}

impl Reading {
    pub(crate) fn of(vehicle: &Element, source: &Source) -> Result<Self> {
        let mut xml = Properties::new(vehicle, source);
        if speed::refuse_a16(&mut xml) {
            return Err(xml.findings);
        }
        gear::check(&mut xml);
        let (speed, devices) = (Speed::read(&mut xml), Devices::read(&mut xml));
        let mut draft = Draft { xml, yaml: Yaml::default() };
        let mut layout = Layout::read(&mut draft);
        if devices.forces.is_empty() {
            layout.lighten_for(speed.torques[0] * WITHOUT_TURBO);
        }
        let has_pedals = !draft.xml.has_part(ENGINE) && draft.xml.has_part("pedals");
        let base = format!("builtin:{}", layout.stand_in.recipe);
        draft.yaml.set("kind", "vehicle");
        draft.yaml.set("extends", if has_pedals { format!("[\"{base}\", \"builtin:stand_in_pedals\"]") } else { base });
        draft.add_drive(&speed, &layout, &devices, has_pedals);
        draft.add_steering(layout.stand_in);
        layout.add_sizes(&mut draft.yaml);
        draft.add_surroundings();
        draft.add_upkeep(has_pedals);
        layout.add_seats_and_axles(&mut draft.yaml);
        draft.add_balance();
        devices::add(&mut draft, &devices, speed.caps[0].max(*SPEEDS.start()));

        let (recipe, unused, peak_scales) = (draft.yaml.text(), draft.xml.unused(), layout.peak_scales());
        let warnings = draft.xml.findings;
        warnings.clone().or_ok(Self { recipe, speed, peak_scales, poses: layout.poses(), unused, warnings })
    }

    /// With the built-in recipes alone.
    pub(crate) fn bake(&self, builtins: &Builtins) -> Result<Vehicle> {
        let mut project = Project::builtin("", builtins.clone());
        project.overlay("imported", &self.recipe)?;
        Ok(bake(&project, "imported", |_| Ok(()))?.0.vehicle)
    }
}

impl Draft<'_> {
    /// `value`, or the nearest that a recipe may have. `about` is the part and the property that it comes of.
    pub(super) fn within(&mut self, about: (&str, &str), value: f32, range: RangeInclusive<f32>) -> f32 {
        let allowed = value.max(*range.start()).min(*range.end());
        if (allowed - value).abs() > 1e-4 * allowed.abs() {
            let message = format!("`{}` is beyond what Paddock can drive, so the recipe has its limit", about.1);
            self.xml.warn(about.0, about.1, &message, "an export keeps the mod's value, unless you edit the recipe's");
        }
        allowed
    }

    fn add_drive(&mut self, speed: &Speed, layout: &Layout, devices: &Devices, has_pedals: bool) {
        let caps = speed.caps.map(|cap| self.within((OWN, CAPS), cap, SPEEDS));
        self.yaml.name("top_speed", caps[0], "m/s");
        self.yaml.name("reverse_speed", caps[1], "m/s");
        // The turbo of a recipe has one factor, for its wheels and its propellers.
        let (thrust, [drive, brake]) = (devices.thrust(false), layout.total_scales());
        let each_acceleration = layout.mass * layout.stand_in.radius;
        let from_wheels = speed.torques[0] * WITHOUT_TURBO * drive / each_acceleration;
        let boost = if thrust > from_wheels.max(0.0) { devices.thrust(true) / thrust } else { speed.boost() };
        if boost > 0.0 {
            self.yaml.name("turbo_speed", caps[2], "m/s");
            self.yaml.name("turbo_reverse_speed", caps[3], "m/s");
            let boost = self.within((OWN, TORQUES), boost, 0.1..=20.0);
            self.yaml.name("turbo_drive", boost, "");
        }
        // A flyer's wheels have next to no torque, which needs no warning.
        let from_wheels = if thrust > 0.0 { from_wheels.max(*ACCELERATIONS.start()) } else { from_wheels };
        let torque = self.within((OWN, TORQUES), from_wheels, ACCELERATIONS) * each_acceleration;
        let whence = "# for all the wheels together, and without turbo, which is half of what the game is told";
        self.yaml.name("wheel_torque", torque, &format!("Nm {whence}"));
        if !has_pedals {
            let share = (speed.torques[1] / speed.torques[0].max(1e-6)).clamp(0.05, 20.0);
            self.yaml.name("reverse_torque", torque * share, "Nm");
        }
        let braking = self.xml.number(OWN, "brakeTorque", BRAKE_TORQUE) * brake / each_acceleration;
        let braking = self.within((OWN, "brakeTorque"), braking, DECELERATIONS);
        self.yaml.name("brake_torque", braking * each_acceleration, "Nm # for all the wheels together");
        if boost <= 0.0 {
            self.yaml.set("turbo", "null");
        }
    }

    fn add_steering(&mut self, stand_in: &StandIn) {
        let lock = self.xml.number(OWN, "steerAngleMax", STEER_ANGLE);
        let lock = self.within((OWN, "steerAngleMax"), lock, 1.0..=60.0);
        let rate = self.xml.number(OWN, "steerRate", STEER_RATES[0]);
        let rate = self.within((OWN, "steerRate"), rate, 0.25 * lock..=99.0 * lock);
        let centring = self.xml.number(OWN, "steerCenteringRate", STEER_RATES[1]);
        let centring = self.within((OWN, "steerCenteringRate"), centring, 0.11 * rate..=99.0 * rate);
        self.yaml.name("lock", lock, "deg");
        self.yaml.name("steering_rate", rate, "deg/s");
        self.yaml.name("centring_rate", centring, "deg/s");
        if stand_in.leans {
            let lean = self.xml.number(OWN, "tiltAngleMax", 20.0);
            let lean = self.within((OWN, "tiltAngleMax"), lean, 0.0..=45.0);
            self.yaml.name("lean", lean, "deg");
        }
    }

    fn add_surroundings(&mut self) {
        if let Some([near, _]) = self.xml.given(OWN, "cameraDistance", [1.0; 2]) {
            let distance = self.within((OWN, "cameraDistance"), near, 0.5..=100.0);
            self.yaml.set("camera.distance", format!("{} m", short(distance)));
        }
        if let Some([share, _]) = self.xml.given(OWN, "cameraTurnRate", [1.0; 2]) {
            self.yaml.set("camera.turn_rate", short(decay_rate(1.0 - share).clamp(0.1, 100.0)));
        }
        let name = "waterDrag_y_velScale_velMaxScale";
        if let Some([depth, kept, cap]) = self.xml.given(OWN, name, [0.0, 1.0, 1.0]) {
            let [depth, drag, cap] =
                [depth.clamp(0.01, 100.0), decay_rate(kept).clamp(0.001, 50.0), cap.clamp(0.01, 1.0)];
            let [depth, drag, cap] = [depth, drag, cap].map(short);
            self.yaml.set("water", format!("{{ depth: {depth} m, drag: {drag}, cap: {cap} }}"));
        }
        let push = self.xml.number(OWN, "unstickForce", 1.0);
        if push > 0.0 {
            self.yaml.set("unstick", format!("{{ push: {} m/s }}", short(push.clamp(0.1, 20.0))));
        }
    }

    fn add_upkeep(&mut self, has_pedals: bool) {
        let tank = self.xml.part_of_class("FuelTank").filter(|_| self.xml.has_part(ENGINE));
        let litres = tank.as_ref().map_or(0.0, |tank| self.xml.number(tank, "capacity", 0.0));
        if litres > 0.0 {
            let economy = self.xml.number(ENGINE, "fuelKmPerL", 0.0);
            let litres = litres.clamp(1.0, 1e5);
            let economy = self.within((ENGINE, "fuelKmPerL"), economy, 0.011 / litres..=(9e5 / litres).min(1000.0));
            self.yaml.name("tank", litres, "l");
            self.yaml.name("economy", economy, "km / 1 l");
            self.yaml.set("fuel", "{ capacity: tank, range: tank * economy }");
        }
        if let Some(lamp) = self.xml.part_of_class("Headlight") {
            let intensity = short(self.xml.number(&lamp, "bright", 1.0).clamp(0.0, 300.0) * BRIGHTNESS);
            self.yaml.set("headlights", format!("{{ sockets: [lamp], glow: [head_lamp], intensity: {intensity} }}"));
        }
        if let Some(store) = self.xml.part_of_class("Storage") {
            self.xml.text(&store, "class");
            self.yaml.set("storage", STORAGE);
            if self.xml.text(&store, "mod").is_some() {
                self.yaml.set("expansions", "1");
            }
        }
        // Every vehicle of the game has both.
        self.yaml.set("lockable", "true");
        self.yaml.set("keypad", "true");
        let drain = self.xml.given(if has_pedals { "pedals" } else { ENGINE }, "foodDrain", [0.0; 2]);
        if let Some(drain) = drain.filter(|drain| drain.iter().any(|each| *each > 0.0)) {
            let [lasts, under_turbo] = drain.map(|each| short((FULL_STOMACH / each.max(0.0)).clamp(1.0, 1e7)));
            self.yaml.set("food", format!("{{ lasts: {lasts} s, under_turbo: {under_turbo} s }}"));
        }
        if has_pedals {
            self.xml.text("pedals", "class");
        } else if self.xml.text(ENGINE, "class").is_none() {
            self.yaml.set("sound", "null");
        }
        if self.xml.peek(OWN, "hornSound").is_none() {
            self.yaml.set("sounds", "{ horn: null }");
        }
    }

    fn add_balance(&mut self) {
        let force = self.xml.number(OWN, "upForce", 5.0);
        if force > 0.0 {
            let from = short(self.xml.number(OWN, "upAngleMax", 70.0).clamp(0.0, 170.0));
            let rate = short((force * RIGHTING_RATE).clamp(0.01, 15.0));
            self.yaml.set("motion.wheeled.righting", format!("{{ from: {from} deg, rate: {rate} }}"));
        }
        // The first is the speed that it leaves the ground with, and the second how far ahead the push is.
        if let Some([speed, ahead]) = self.xml.given(OWN, "hopForce", [0.0; 2]).filter(|[speed, _]| *speed > 0.0) {
            let [height, ahead] =
                [(speed * speed / (2.0 * GRAVITY)).clamp(0.01, 10.0), ahead.clamp(-2.0, 2.0)].map(short);
            self.yaml.set("motion.wheeled.hop", format!("{{ height: {height} m, ahead: {ahead} m }}"));
        }
    }
}
