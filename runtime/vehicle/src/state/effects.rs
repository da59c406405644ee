//! Which effects run. Surfaces name those at the tyres, and vehicles name their own.

use glam::Vec3;
use paddock_formats::palette::Surface;
use paddock_formats::vehicle::{AttachedEffect, Occasion};
use paddock_particles::Emitter;

use super::VehicleState;
use crate::Telemetry;

/// In m/s: a slower tyre throws nothing up.
const ROLLING: f32 = 1.5;
/// The share of the red line above which an engine on no throttle is on the overrun.
const OVERRUN: f32 = 0.72;
/// A pipe pops this many times a second on the overrun, and is alight for this share of the time.
const POPS: (f64, f64) = (5.0, 0.4);

/// An emitter that is to run through the next step, for `paddock_particles::System::emit`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Emission<'a> {
    /// Its name in `out/`.
    pub effect: &'a str,
    /// The same from step to step, and no other vehicle's.
    pub key: u64,
    pub emitter: Emitter,
    inputs: [(&'static str, f32); 4],
    /// How many of those it has.
    count: usize,
}

impl Emission<'_> {
    pub fn inputs(&self) -> &[(&'static str, f32)] {
        &self.inputs[..self.count]
    }
}

impl<'a> VehicleState<'a> {
    /// `number` tells this vehicle from the others, and `time` is the game's, in seconds. `surface` gives what a
    /// [`crate::GroundMaterial::surface`] stands for.
    pub fn emissions(
        self,
        number: u32,
        time: f64,
        surface: impl Fn(u16) -> Option<&'a Surface>,
    ) -> impl Iterator<Item = Emission<'a>> {
        let (first, &Telemetry { throttle, rpm, skid, .. }) = (u64::from(number) << 32, self.telemetry);
        let tyres = self.telemetry.wheels.iter().zip(first..).filter_map(move |(wheel, key)| {
            let (contact, surface) = wheel.contact.and_then(|it| Some((it, surface(it.surface)?)))?;
            let (emitter, speed) =
                (Emitter::new(contact.point, contact.normal, contact.velocity), contact.velocity.length());
            let inputs = [("slip", wheel.skid), ("speed", speed.max(wheel.slip_speed)), ("", 0.0), ("", 0.0)];
            let sliding = surface.sliding.iter().filter(|_| wheel.skid > 0.0);
            let effects = sliding.chain(surface.rolling.iter().filter(move |_| speed > ROLLING));
            Some(effects.map(move |effect| Emission { effect, key, emitter, inputs, count: 2 }))
        });
        let own = self.vehicle.effects.values().zip(first + self.telemetry.wheels.len() as u64..);
        tyres.flatten().chain(own.filter_map(move |(attached, key)| {
            let emitter = self.source(attached, time)?;
            let inputs = [("speed", emitter.velocity.length()), ("throttle", throttle), ("rpm", rpm), ("slip", skid)];
            Some(Emission { effect: &attached.effect, key, emitter, inputs, count: 4 })
        }))
    }

    /// Where an effect of the vehicle's own comes from, if this is its occasion.
    fn source(&self, attached: &AttachedEffect, time: f64) -> Option<Emitter> {
        let (telemetry, origin, up) = (self.telemetry, self.transform.translation, self.transform.rotation * Vec3::Y);
        let at_socket = || {
            let (position, facing) =
                attached.socket.as_ref().and_then(|name| self.socket(name)).unwrap_or((origin, up));
            Emitter::new(position, facing, self.velocity)
        };
        let lifted = telemetry.throttle == 0.0 && telemetry.rpm > OVERRUN * telemetry.redline_rpm;
        let emitter = match attached.when {
            Occasion::Running if self.driven => at_socket(),
            Occasion::Overrun if lifted && (time * POPS.0).fract() < POPS.1 => at_socket(),
            Occasion::Scrape => {
                let scrape = telemetry.scrape?;
                // Up and back through the gap. Along the contact's normal is into the body, where nobody would see it.
                Emitter::new(scrape.point, Vec3::Y - scrape.velocity.normalize_or_zero(), scrape.velocity)
            }
            _ => return None,
        };
        Some(emitter.over_ground(origin, up))
    }
}
