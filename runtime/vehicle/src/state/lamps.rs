//! Which of a vehicle's materials glow, and the light that it casts.

use glam::Vec3;
use paddock_formats::vehicle::Vehicle;
use serde::Serialize;

use super::VehicleState;

/// How many times brighter a brake light is with the pedal down, and a headlamp when it is on.
const GLOW: f32 = 6.0;
/// The share of the pedal's travel at which the brake lights are fully on.
const BRAKE_SWITCH: f32 = 0.25;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Lamps {
    /// From 0 to 1.
    pub braking: f32,
    pub headlights: bool,
}

/// A light that a vehicle casts, in the level's frame. Its last fields are those of a `paddock_formats::model::Light`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct CastLight {
    pub position: Vec3,
    /// Of a headlamp's beam. With none, it shines all round.
    pub direction: Option<Vec3>,
    pub colour: Vec3,
    pub intensity: f32,
    pub range: f32,
}

impl Lamps {
    /// The materials whose [`Self::glow`] can change.
    pub fn materials(vehicle: &Vehicle) -> impl Iterator<Item = &str> {
        vehicle.brake_lights.iter().chain(vehicle.upkeep.headlights.iter().flat_map(|it| &it.glow)).map(String::as_str)
    }

    /// What multiplies the light that a `material` of the vehicle gives off.
    pub fn glow(&self, vehicle: &Vehicle, material: &str) -> f32 {
        let has = |names: &[String]| names.iter().any(|name| name == material);
        let braking = if has(&vehicle.brake_lights) { self.braking } else { 0.0 };
        let is_on = self.headlights && vehicle.upkeep.headlights.iter().any(|lamps| has(&lamps.glow));
        1.0 + (GLOW - 1.0) * braking.max(is_on.into())
    }
}

impl VehicleState<'_> {
    /// `headlights` is the driver's switch.
    pub fn lamps(&self, headlights: bool) -> Lamps {
        Lamps { braking: (self.telemetry.brake / BRAKE_SWITCH).min(1.0), headlights }
    }

    /// Those that are on: the model's own while a driver sits, and the `headlights` by their switch.
    pub fn lights(self, headlights: bool) -> impl Iterator<Item = CastLight> {
        let own = self.vehicle.model.lights.values().filter(move |_| self.driven).map(move |light| {
            let (colour, intensity, range) = (light.colour, light.intensity, light.range);
            CastLight { position: self.transform.point(light.position), direction: None, colour, intensity, range }
        });
        own.chain(self.vehicle.upkeep.headlights.iter().filter(move |_| headlights).flat_map(move |lamps| {
            let (colour, intensity, range) = (lamps.colour, lamps.intensity, lamps.range);
            let sockets = lamps.sockets.iter().filter_map(move |name| self.socket(name));
            sockets.map(move |(position, way)| CastLight { position, direction: Some(way), colour, intensity, range })
        }))
    }
}
