//! Starts and stops effects from telemetry. Surfaces name those at the tyres, and vehicles name their own.

use glam::Vec3;
use paddock_formats::palette::Surface;
use paddock_formats::vehicle::{AttachedEffect, Occasion};
use paddock_particles::Emitter;
use paddock_sim::{Mount, Telemetry, World};

use crate::particles::Particles;

/// In m/s: a slower tyre throws nothing up.
const ROLLING: f32 = 1.5;

/// The share of the red line above which an engine on no throttle is on the overrun.
const OVERRUN: f32 = 0.72;

/// A pipe pops this many times a second on the overrun, and is alight for this share of the time.
const POPS: (f64, f64) = (5.0, 0.4);

/// `surfaces` is in the order of the level's collision.
pub(super) fn emit(particles: &mut Particles, world: &World, surfaces: &[Option<Surface>]) {
    for (number, mount) in (0_u64..).zip(world.mounts()) {
        let mut keys = number << 16..;
        for (wheel, key) in mount.telemetry().wheels.iter().zip(&mut keys) {
            let Some(contact) = wheel.contact else { continue };
            let Some(Some(surface)) = surfaces.get(usize::from(contact.surface)) else { continue };
            let (emitter, speed) =
                (Emitter::new(contact.point, contact.normal, contact.velocity), contact.velocity.length());
            let sliding = surface.sliding.iter().filter(|_| wheel.skid > 0.0);
            for effect in sliding.chain(surface.rolling.iter().filter(|_| speed > ROLLING)) {
                particles.emit(effect, key, &emitter, &[("slip", wheel.skid), ("speed", speed.max(wheel.slip_speed))]);
            }
        }
        for (attached, key) in mount.vehicle().effects.values().zip(keys) {
            if let Some(emitter) = source(mount, attached, world.time()) {
                let Telemetry { throttle, rpm, skid, .. } = *mount.telemetry();
                let inputs =
                    [("speed", emitter.velocity.length()), ("throttle", throttle), ("rpm", rpm), ("slip", skid)];
                particles.emit(&attached.effect, key, &emitter, &inputs);
            }
        }
    }
}

/// Where an effect of the vehicle's own comes from, if this is its occasion.
fn source(mount: &Mount, attached: &AttachedEffect, time: f64) -> Option<Emitter> {
    let (telemetry, body) = (mount.telemetry(), mount.transform());
    let at_socket = || {
        let socket = attached.socket.as_ref().and_then(|name| mount.vehicle().model.sockets.get(name));
        let (position, facing) = socket.map_or((body.translation, body.rotation * Vec3::Y), |socket| {
            let frame = mount.group_frame(socket.group.as_deref());
            (frame.point(socket.position), frame.rotation * socket.rotation * Vec3::Z)
        });
        Emitter::new(position, facing, mount.velocity())
    };
    let lifted = telemetry.throttle == 0.0 && telemetry.rpm > OVERRUN * telemetry.redline_rpm;
    let emitter = match attached.when {
        Occasion::Running => mount.input().map(|_| at_socket()),
        Occasion::Overrun => (lifted && (time * POPS.0).fract() < POPS.1).then(at_socket),
        Occasion::Scrape => telemetry.scrape.map(|scrape| {
            // Up and back through the gap. Along the contact's normal is into the body, where nobody would see it.
            let way = Vec3::Y - scrape.velocity.normalize_or_zero();
            Emitter::new(scrape.point, way, scrape.velocity)
        }),
    };
    emitter.map(|emitter| emitter.over_ground(body.translation, body.rotation * Vec3::Y))
}
