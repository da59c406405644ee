//! The sounds of the ground, where the listener is, and how that place reverberates.

use std::collections::BTreeSet;
use std::ffi::c_char;

use paddock_vehicle::{Acoustics, HeldSound, OneShot};

use crate::boundary::{Names, check, fill, given, slice, status, value};
use crate::{PaddockResult, PaddockSurfaces, PaddockVec3, PaddockVehicle};

/// A sound to keep playing: make a voice from `audio/SOUND.json`, and set its inputs of these four names, where it has
/// them. A vehicle has one voice of each sound. Stop one that is no longer listed.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct PaddockHeldSound {
    pub sound: *const c_char,
    pub position: PaddockVec3,
    pub speed: f32,
    pub skid: f32,
    pub weight: f32,
    pub depth: f32,
}

/// What the scenery round a listener does to what they hear.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct PaddockAcoustics {
    /// The level of the reverberation, as a multiple of the direct sound's.
    pub reverb: f32,
    /// The seconds in which that falls 60 dB.
    pub decay: f32,
    /// Multiplies the level's `ambience` that has no `position`.
    pub outdoors: f32,
}

/// Gives the vehicle the sounds of the `surfaces` that its ground's materials come from. It keeps a copy, and the names
/// of sounds that it gave before are no longer valid. Until then, its engine's sound has the tyres on all ground.
#[unsafe(no_mangle)]
pub extern "C" fn paddock_vehicle_set_surfaces(
    vehicle: Option<&mut PaddockVehicle>,
    surfaces: Option<&PaddockSurfaces>,
) -> PaddockResult {
    status(|| {
        let (vehicle, PaddockSurfaces(surfaces)) = (given!(vehicle), given!(surfaces));
        let own = vehicle.instance.vehicle();
        let of_ground = surfaces.values().flat_map(|surface| surface.sounds.names());
        let sounds = own.sound.iter().chain(own.sounds.values()).chain(of_ground).map(String::as_str);
        vehicle.sounds = Names::new(sounds.chain(OneShot::INPUTS).collect::<BTreeSet<_>>())?;
        vehicle.instance.set_surfaces(surfaces.values());
        Ok(())
    })
}

/// Says where the vehicle is heard from, in the world's frame, for paddock_voice_follow. With NULL it sounds as it does
/// from the side.
#[unsafe(no_mangle)]
pub extern "C" fn paddock_vehicle_set_listener(
    vehicle: Option<&mut PaddockVehicle>,
    position: Option<&PaddockVec3>,
) -> PaddockResult {
    status(|| {
        given!(vehicle).instance.set_listener(position.map(|position| (*position).into()));
        Ok(())
    })
}

/// The sounds of its tyres on each surface, and of its body scraping, as of the last update.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn paddock_vehicle_get_surface_sounds(
    vehicle: Option<&PaddockVehicle>,
    held: *mut PaddockHeldSound,
    capacity: usize,
) -> usize {
    value(|| {
        let PaddockVehicle { instance, sounds, .. } = given!(vehicle);
        let all = instance.surface_sounds().map(|HeldSound { sound, position, inputs, .. }| {
            let [speed, skid, weight, depth] = inputs.map(|(_, value)| value);
            PaddockHeldSound { sound: sounds.find(sound), position: position.into(), speed, skid, weight, depth }
        });
        unsafe { fill(held, capacity, all) }
    })
}

/// The rays to cast from the listener at the scenery, each as the way from its start to its end. They never change.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn paddock_get_acoustic_rays(rays: *mut PaddockVec3, capacity: usize) -> usize {
    value(|| unsafe { fill(rays, capacity, Acoustics::RAYS.into_iter().map(|ray| (ray * Acoustics::REACH).into())) })
}

/// For your engine's reverb, from the distance at which each of those rays hit. A negative one is a miss.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn paddock_get_acoustics(distances: *const f32, count: usize) -> PaddockAcoustics {
    value(|| {
        check((count != Acoustics::RAYS.len()).then_some("`count` is not the number of acoustic rays"))?;
        let distances = unsafe { slice(distances, count) }?;
        let Acoustics { reverb, decay, outdoors, .. } =
            Acoustics::from_hits(std::array::from_fn(|ray| distances.get(ray).copied()));
        Ok(PaddockAcoustics { reverb, decay, outdoors })
    })
}
