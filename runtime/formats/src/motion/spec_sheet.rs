//! What follows from a wheeled vehicle's numbers by formula, on level, dry tarmac.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::Vec3;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::{AIR_DENSITY, Corner, GRAVITY, Wheeled};
use crate::collision::Shape;
use crate::model::Model;
use crate::traits::Traits;
use crate::vehicle::Wheel;

/// Accelerations are in g, and leave out downforce.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct SpecSheet {
    pub axles: IndexMap<String, AxleSheet>,
    /// The cornering at which the first axle slides.
    pub grip: f32,
    /// The cornering that lifts the inside wheels. A vehicle that leans has none.
    pub rollover_threshold: Option<f32>,
    /// The acceleration at which the driven wheels spin, or the front ones lift.
    pub traction_limit: f32,
    /// The deceleration that brakes and tyres allow, short of lifting the rear wheels.
    pub braking: f32,
    /// Under the lowest collider.
    pub ground_clearance: f32,
    /// The steepest ramp that the nose clears.
    pub approach_angle: f32,
    pub departure_angle: f32,
    /// At full lock and a crawl. A vehicle with no steered wheel has none.
    pub turning_radius: Option<f32>,
    /// Of the engine or the pedals, without the turbo.
    pub peak_power: f32,
    /// At the redline in top gear.
    pub geared_top_speed: f32,
    /// Where its speed cap, drag or the gearing stops it, with all that pushes it but the turbo.
    pub top_speed: f32,
    /// The same with the turbo held, if it has one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub turbo_top_speed: Option<f32>,
    /// What `top_speed` would be with no cap, if it is the cap that stops it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub uncapped_top_speed: Option<f32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct AxleSheet {
    pub weight_share: f32,
    /// How far the weight compresses the springs.
    pub sag: f32,
    /// What is left before the bump stops.
    pub bump_travel: f32,
    pub ride_frequency: f32,
    /// The cornering at which it slides. The lowest at the front is understeer.
    pub grip: f32,
}

/// The geometry of the steering: all wheels roll round one point, level with the unsteered ones.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Turning {
    /// How far ahead of the origin that point is.
    pub pivot: f32,
    /// One over the radius at which the first wheel reaches its lock.
    pub curvature: f32,
}

type Wheels = IndexMap<String, Wheel>;

impl Wheeled {
    pub fn mean_load(&self) -> f32 {
        self.mass * GRAVITY / self.corners.len() as f32
    }

    /// Engine RPM for each metre a second of road speed, in a gear of `ratio`.
    pub fn rpm_per_speed(&self, wheels: &Wheels, ratio: f32) -> f32 {
        ratio * self.gearbox.final_drive / self.driven_radius(wheels) * 60.0 / TAU
    }

    /// The most that the engine can push at `speed`, in the best gear, were there grip enough.
    pub fn thrust(&self, wheels: &Wheels, speed: f32) -> f32 {
        let in_gear = |ratio: &f32| self.thrust_at(wheels, *ratio, speed * self.rpm_per_speed(wheels, *ratio));
        self.gearbox.ratios.iter().map(in_gear).fold(0.0, f32::max)
    }

    /// What the engine pushes with at `rpm`, in a gear of `ratio`.
    pub(super) fn thrust_at(&self, wheels: &Wheels, ratio: f32, rpm: f32) -> f32 {
        let torque = if rpm <= self.engine.redline_rpm { self.engine.torque.at(rpm) } else { 0.0 };
        torque * ratio * self.gearbox.final_drive * self.gearbox.efficiency / self.driven_radius(wheels)
    }

    pub fn drag(&self, speed: f32) -> f32 {
        0.5 * AIR_DENSITY * self.aero.drag_area * speed * speed
    }

    pub fn downforce(&self, speed: f32) -> f32 {
        0.5 * AIR_DENSITY * self.aero.downforce_area * speed * speed
    }

    pub fn turning(&self, wheels: &Wheels) -> Turning {
        let fixed: Vec<f32> = wheels.values().filter(|wheel| wheel.lock == 0.0).map(|wheel| wheel.hub.z).collect();
        let pivot = fixed.iter().sum::<f32>() / fixed.len().max(1) as f32;
        let at_lock = |wheel: &Wheel| {
            let slope = libm::tanf(wheel.lock.abs());
            slope / ((wheel.hub.z - pivot).abs() + self.steering.ackermann * wheel.hub.x.abs() * slope).max(0.01)
        };
        let curvature = wheels.values().filter(|wheel| wheel.lock != 0.0).map(at_lock).reduce(f32::min);
        Turning { pivot, curvature: curvature.unwrap_or_default() }
    }

    fn driven_radius(&self, wheels: &Wheels) -> f32 {
        self.fitted(wheels).map(|(corner, wheel)| corner.drive * wheel.radius).sum()
    }

    fn fitted<'a>(&'a self, wheels: &'a Wheels) -> impl Iterator<Item = (&'a Corner, &'a Wheel)> {
        self.corners.values().zip(wheels.values())
    }

    /// The load on a wheel under `ahead` g of acceleration and `left` g of cornering. The weight that moves is
    /// shared along the vehicle by distance from the middle, and across it by roll stiffness.
    fn load_under(&self, wheels: &Wheels, (corner, wheel): (&Corner, &Wheel), ahead: f32, left: f32) -> f32 {
        let moment = self.mass * GRAVITY * self.centre_of_mass.y;
        let middle = wheels.values().map(|wheel| wheel.hub.z).sum::<f32>() / wheels.len() as f32;
        let spread: f32 = wheels.values().map(|wheel| (wheel.hub.z - middle) * (wheel.hub.z - middle)).sum();
        let in_roll = |corner: &Corner| corner.suspension.spring + 2.0 * corner.suspension.anti_roll;
        let roll_stiffness: f32 = self.fitted(wheels).map(|(it, wheel)| in_roll(it) * wheel.hub.x * wheel.hub.x).sum();
        let pitched = moment * ahead * (wheel.hub.z - middle) / spread.max(f32::EPSILON);
        let rolled = moment * left * in_roll(corner) * wheel.hub.x / roll_stiffness.max(1.0);
        // An inside wheel cannot give up more than it carries.
        (corner.load - pitched - rolled.clamp(-corner.load, corner.load)).max(0.0)
    }

    fn tyre_force(&self, wheels: &Wheels, fitted: (&Corner, &Wheel), ahead: f32, left: f32) -> f32 {
        fitted.0.tyre.peak_force(self.load_under(wheels, fitted, ahead, left), self.mean_load())
    }
}

/// The acceleration, in g, that equals what the tyres give once it has moved the weight.
fn settled(gives: impl Fn(f32) -> f32) -> f32 {
    (0..40).fold(0.0, |acceleration, _| (acceleration + gives(acceleration)) / 2.0)
}

/// Points that bound a collider from below and at both ends.
fn extremes(shape: &Shape) -> Vec<Vec3> {
    let rim =
        |centre: Vec3, radius: f32| [-0.7, 0.0, 0.7].map(|z| centre + Vec3::new(0.0, -1.0, z).normalize() * radius);
    match shape {
        Shape::Box { centre, size, rotation } => {
            let side = |corner: u8, bit: u8| f32::from(corner >> bit & 1) - 0.5;
            (0..8).map(|at| centre + *rotation * (size * Vec3::new(side(at, 0), side(at, 1), side(at, 2)))).collect()
        }
        Shape::Sphere { centre, radius } => rim(*centre, *radius).to_vec(),
        Shape::Capsule { from, to, radius } | Shape::Cylinder { from, to, radius } => {
            [rim(*from, *radius), rim(*to, *radius)].concat()
        }
        Shape::Hull { points } => points.clone(),
    }
}

impl SpecSheet {
    /// Works the sheet out from all of `car` but its own `spec_sheet`.
    pub fn of(car: &Wheeled, wheels: &Wheels, model: &Model, traits: &Traits) -> Self {
        let weight = car.mass * GRAVITY;
        let mut axles = IndexMap::new();
        for corner in car.corners.values() {
            let on_axle = || car.fitted(wheels).filter(|(other, _)| other.axle == corner.axle);
            let load: f32 = on_axle().map(|(corner, _)| corner.load).sum();
            let sag = corner.load / corner.suspension.spring;
            axles.entry(corner.axle.clone()).or_insert_with(|| AxleSheet {
                weight_share: load / weight,
                sag,
                bump_travel: corner.suspension.bump,
                ride_frequency: (GRAVITY / sag).sqrt() / TAU,
                grip: settled(|left| on_axle().map(|it| car.tyre_force(wheels, it, 0.0, left)).sum::<f32>() / load),
            });
        }
        let traction = |ahead: f32| {
            let driven = car.fitted(wheels).filter(|(corner, _)| corner.drive > 0.0);
            driven.map(|it| car.tyre_force(wheels, it, ahead, 0.0)).sum::<f32>() / weight
        };
        let braking = |behind: f32| {
            let each = |it: (&Corner, &Wheel)| car.tyre_force(wheels, it, -behind, 0.0).min(it.0.brake / it.1.radius);
            car.fitted(wheels).map(each).sum::<f32>() / weight
        };
        let half_track: f32 = car.fitted(wheels).map(|(corner, wheel)| corner.load * wheel.hub.x.abs() / weight).sum();

        let points: Vec<Vec3> = model.colliders.values().flat_map(|collider| extremes(&collider.shape)).collect();
        // `end` is 1 for the front, and -1 for the rear.
        let last_axle = |end: f32| wheels.values().map(|wheel| wheel.hub.z * end).fold(f32::MIN, f32::max);
        let pitches_over = |end: f32| (last_axle(end) - car.centre_of_mass.z * end) / car.centre_of_mass.y;
        let overhang_angle = |end: f32| {
            let axle = last_axle(end);
            points.iter().map(|point| libm::atan2f(point.y, point.z * end - axle)).fold(FRAC_PI_2, f32::min)
        };

        let [cap, turbo_cap] = traits.speed_caps.map_or([f32::INFINITY; 2], |caps| caps.forward);
        let uncapped = car.top_speed(wheels, 1.0);
        let shares = (1..=1000_u16).map(|step| f32::from(step) / 1000.0);
        let power = |rpm: f32| car.engine.torque.at(rpm) * rpm * TAU / 60.0;
        let curvature = car.turning(wheels).curvature * car.steering.by_speed.at(0.0).min(1.0);
        Self {
            grip: axles.values().map(|axle| axle.grip).fold(f32::MAX, f32::min),
            axles,
            rollover_threshold: car.steering.lean.is_none().then(|| half_track / car.centre_of_mass.y),
            traction_limit: settled(traction).min(pitches_over(-1.0)),
            braking: settled(braking).min(pitches_over(1.0)),
            ground_clearance: points.iter().map(|point| point.y).reduce(f32::min).unwrap_or_default(),
            approach_angle: overhang_angle(1.0),
            departure_angle: overhang_angle(-1.0),
            turning_radius: (curvature > 0.0).then(|| 1.0 / curvature),
            peak_power: shares.map(|share| power(share * car.engine.redline_rpm)).fold(0.0, f32::max),
            geared_top_speed: car.geared_top_speed(wheels),
            top_speed: uncapped.min(cap),
            turbo_top_speed: traits.turbo.map(|boost| car.top_speed(wheels, boost).min(turbo_cap)),
            uncapped_top_speed: (cap < uncapped).then_some(uncapped),
        }
    }
}
