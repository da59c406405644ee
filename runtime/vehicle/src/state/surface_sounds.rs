//! What is heard of a vehicle against the ground. Surfaces name the sounds.

use glam::Vec3;
use paddock_formats::motion::Motion;
use paddock_formats::palette::SurfaceSounds;

use super::sounds::SPEED;
use super::{OneShot, VehicleState};
use crate::WheelTelemetry;

/// In m/s: a slower tyre is silent.
const ROLLING: f32 = 0.3;
/// Metres of water that a tyre is heard in.
const WADING: f32 = 0.02;
/// A landing comes after this many seconds in the air, and at this many m/s into the ground. Less is only a bump.
const LANDING: (f32, f32) = (0.15, 1.0);

/// A sound that is to play through the next step. One that is left out of a step has stopped.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct HeldSound<'a> {
    /// Its name in `out/`. A vehicle has one voice of each.
    pub sound: &'a str,
    pub position: Vec3,
    pub inputs: [(&'static str, f32); 4],
}

impl HeldSound<'_> {
    /// Metres from the listener past which one is not worth a voice.
    pub const EARSHOT: f32 = 120.0;
    /// The names in `inputs`.
    pub const INPUTS: [&'static str; 4] = [SPEED, "skid", "weight", "depth"];
}

/// What a vehicle's sounds must know of the ground, beyond its telemetry. It has no effect on how the vehicle moves.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct GroundTracker {
    /// Seconds for which no wheel has touched.
    air_time: f32,
    /// The last that a tyre was on, which is still the best guess for a car on its roof.
    surface: Option<u16>,
    /// Where it came down in the last step, and how fast.
    landing: Option<(Vec3, f32)>,
    water_depth: f32,
}

impl GroundTracker {
    /// After each step of `dt` seconds. `water_depth` is as in [`crate::Conditions`].
    pub fn update(&mut self, state: &VehicleState, water_depth: f32, dt: f32) {
        let contacts = state.telemetry.wheels.iter().filter_map(|wheel| wheel.contact);
        let hardest = contacts.map(|it| (it, -it.velocity.dot(it.normal))).max_by(|a, b| a.1.total_cmp(&b.1));
        let landing = hardest.filter(|(_, speed)| self.air_time >= LANDING.0 && *speed >= LANDING.1);
        *self = Self {
            air_time: if hardest.is_some() { 0.0 } else { self.air_time + dt },
            surface: hardest.map(|(contact, _)| contact.surface).or(self.surface),
            landing: landing.map(|(contact, speed)| (contact.point, speed)),
            water_depth,
        };
    }

    /// The sound of the landing in the last step, if there was one. `surface` gives the sounds of a
    /// [`crate::GroundMaterial::surface`].
    pub fn landing<'a>(&self, surface: impl Fn(u16) -> Option<&'a SurfaceSounds>) -> Option<OneShot<'a>> {
        let (position, speed) = self.landing?;
        Some(OneShot { sound: surface(self.surface?)?.landing.as_ref()?, position, input: (SPEED, speed) })
    }

    /// The sounds that the ground has for this wheel rolling, and sliding. It is `None` in the air.
    pub(super) fn under<'a>(
        &self,
        wheel: &WheelTelemetry,
        surface: impl Fn(u16) -> Option<&'a SurfaceSounds>,
    ) -> Option<[Option<&'a str>; 2]> {
        Some(surface(wheel.contact?.surface).map_or([None; 2], |sounds| {
            let wet = sounds.wet.as_deref().filter(|_| self.water_depth > WADING);
            [wet.or(sounds.rolling.as_deref()), wet.or(sounds.sliding.as_deref())]
        }))
    }
}

impl<'a> VehicleState<'a> {
    /// Its tyres on each surface, and its body scraping. `surface` gives the sounds of a
    /// [`crate::GroundMaterial::surface`].
    pub fn surface_sounds(
        self,
        ground: GroundTracker,
        surface: impl Fn(u16) -> Option<&'a SurfaceSounds> + Copy,
    ) -> impl Iterator<Item = HeldSound<'a>> {
        let wheels = &self.telemetry.wheels;
        let mass = if let Motion::Wheeled(spec) = &self.vehicle.motion { spec.mass } else { 0.0 };
        // Each cause of a sound: its name, its place, and its speed, skid and weight.
        let tyres = wheels.iter().filter_map(move |wheel| {
            let (contact, [rolling, sliding]) = (wheel.contact?, ground.under(wheel, surface)?);
            let (speed, weight) = (contact.velocity.length(), mass / wheels.len() as f32);
            let sliding = sliding.filter(|_| wheel.skid > 0.0);
            let rolling = rolling.filter(|_| speed > ROLLING && rolling != sliding);
            let causes =
                [(rolling, [speed, 0.0, weight]), (sliding, [speed.max(wheel.slip_speed), wheel.skid, weight])];
            Some(causes.into_iter().filter_map(move |(sound, figures)| Some((sound?, contact.point, figures))))
        });
        let scrape = self.telemetry.scrape.and_then(|scrape| {
            let sound = surface(ground.surface?)?.scrape.as_deref()?;
            Some((sound, scrape.point, [scrape.velocity.length(), 0.0, mass]))
        });
        let causes = tyres.flatten().chain(scrape);
        causes.clone().enumerate().filter_map(move |(index, (sound, ..))| {
            if causes.clone().take(index).any(|earlier| earlier.0 == sound) {
                return None;
            }
            let (mut sum, mut count, [mut speed, mut skid, mut weight]) = (Vec3::ZERO, 0.0, [0.0_f32; 3]);
            for (_, point, figures) in causes.clone().filter(|cause| cause.0 == sound) {
                (sum, count) = (sum + point, count + 1.0);
                (speed, skid, weight) = (speed.max(figures[0]), skid.max(figures[1]), weight + figures[2]);
            }
            let values = [speed, skid, weight, ground.water_depth];
            let inputs = std::array::from_fn(|input| (HeldSound::INPUTS[input], values[input]));
            Some(HeldSound { sound, position: sum / count, inputs })
        })
    }
}
