//! What a vehicle shows of itself after an update.

use std::ffi::c_char;

use paddock_vehicle::{Event, Telemetry, Transform};

use crate::boundary::{fill, given, text, value};
use crate::{PaddockTransform, PaddockVec3, PaddockVehicle};

/// As of the last update.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct PaddockTelemetry {
    /// Forwards.
    pub speed: f32,
    /// From -1 (right) to 1 (left), after the rate limit.
    pub steer: f32,
    /// The pedals. In an automatic's reverse the two inputs have changed places.
    pub throttle: f32,
    pub brake: f32,
    /// Zero with no driver.
    pub rpm: f32,
    /// Zero for a vehicle with pedals.
    pub redline_rpm: f32,
    /// The throttle that reaches the engine, after assists, gear changes and the rev limiter.
    pub engine_load: f32,
    /// From the nose to the direction of travel, positive to the left.
    pub slip_angle: f32,
    /// The greatest of the wheels'.
    pub skid: f32,
    /// How hard each of the two assists is working, from 0 to 1.
    pub traction_effort: f32,
    pub stability_effort: f32,
    /// The change of speed from a blow to the body in the last step, or zero.
    pub impact: f32,
    /// From 1 up; 0 is neutral and -1 is reverse.
    pub gear: i32,
    /// It changed gear in the last step.
    pub shifted: bool,
    pub handbrake: bool,
    pub airborne: bool,
    /// The body is rubbing on something.
    pub scraping: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct PaddockWheel {
    pub on_ground: bool,
    /// These three are zero in the air.
    pub surface: u16,
    pub point: PaddockVec3,
    pub normal: PaddockVec3,
    /// From 0 for a tyre that grips to 1 for one that smokes.
    pub skid: f32,
    /// Of the tread over the ground.
    pub slip_speed: f32,
    /// In newtons.
    pub load: f32,
    /// Of the hub above its resting place.
    pub rise: f32,
    /// To the left.
    pub steer: f32,
    /// In radians a second, forwards.
    pub spin: f32,
}

/// A sound to play once: make a voice from `audio/SOUND.json`, and set its `input` to `value`.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct PaddockOneShot {
    pub sound: *const c_char,
    pub input: *const c_char,
    pub value: f32,
    pub position: PaddockVec3,
}

/// A light that the vehicle casts, in the world's frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct PaddockLight {
    pub position: PaddockVec3,
    /// Of a headlamp's beam. It is zero for a light that shines all round.
    pub direction: PaddockVec3,
    pub colour: PaddockVec3,
    /// The brightness of a white surface 1 m away, on the scale of the level's sun.
    pub intensity: f32,
    pub range: f32,
}

#[unsafe(no_mangle)]
pub extern "C" fn paddock_vehicle_get_telemetry(vehicle: Option<&PaddockVehicle>) -> PaddockTelemetry {
    value(|| {
        let vehicle = &given!(vehicle).instance;
        let now = vehicle.controller().telemetry();
        let Telemetry { speed, steer, throttle, brake, rpm, redline_rpm, engine_load, slip_angle, skid, .. } = *now;
        let impact =
            vehicle.events().find_map(|it| if let Event::Impact { speed, .. } = it { Some(speed) } else { None });
        Ok(PaddockTelemetry {
            speed,
            steer,
            throttle,
            brake,
            rpm,
            redline_rpm,
            engine_load,
            slip_angle,
            skid,
            traction_effort: now.traction_effort,
            stability_effort: now.stability_effort,
            impact: impact.unwrap_or_default(),
            gear: now.gear.into(),
            shifted: vehicle.events().any(|event| matches!(event, Event::Shift { .. })),
            handbrake: now.handbrake,
            airborne: now.airborne,
            scraping: now.scrape.is_some(),
        })
    })
}

/// In the order of `wheels` in the JSON.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn paddock_vehicle_get_wheels(
    vehicle: Option<&PaddockVehicle>,
    wheels: *mut PaddockWheel,
    capacity: usize,
) -> usize {
    value(|| {
        let all = given!(vehicle).instance.controller().telemetry().wheels.iter().map(|wheel| {
            let contact = wheel.contact.unwrap_or_default();
            PaddockWheel {
                on_ground: wheel.contact.is_some(),
                surface: contact.surface,
                point: contact.point.into(),
                normal: contact.normal.into(),
                skid: wheel.skid,
                slip_speed: wheel.slip_speed,
                load: wheel.load,
                rise: wheel.rise,
                steer: wheel.steer,
                spin: wheel.spin,
            }
        });
        unsafe { fill(wheels, capacity, all) }
    })
}

/// A group is a part of the model that moves, such as a wheel, a door or the steering wheel. Its node in the GLB has
/// this name in `extras.group`.
#[unsafe(no_mangle)]
pub extern "C" fn paddock_vehicle_get_group_name(vehicle: Option<&PaddockVehicle>, group: usize) -> *const c_char {
    value(|| given!(vehicle).groups.get(group))
}

/// How each group has moved. Give its node this `rotation`, and add this `position` to the one that it has at rest.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn paddock_vehicle_get_group_poses(
    vehicle: Option<&PaddockVehicle>,
    poses: *mut PaddockTransform,
    capacity: usize,
) -> usize {
    value(|| {
        let all = given!(vehicle).instance.state().groups.iter();
        unsafe {
            fill(poses, capacity, all.map(|it| Transform { translation: it.offset, rotation: it.rotation }.into()))
        }
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn paddock_vehicle_get_seat_name(vehicle: Option<&PaddockVehicle>, seat: usize) -> *const c_char {
    value(|| given!(vehicle).seats.get(seat))
}

/// The name in the GLB of a material that glows: a brake light or a headlamp.
#[unsafe(no_mangle)]
pub extern "C" fn paddock_vehicle_get_lamp_name(vehicle: Option<&PaddockVehicle>, lamp: usize) -> *const c_char {
    value(|| given!(vehicle).lamps.get(lamp))
}

/// What multiplies the emissive colour of the `material` with this name. `headlights` is the driver's switch.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn paddock_vehicle_get_glow(
    vehicle: Option<&PaddockVehicle>,
    material: *const c_char,
    headlights: bool,
) -> f32 {
    value(|| {
        let state = given!(vehicle).instance.state();
        Ok(state.lamps(headlights).glow(state.vehicle, unsafe { text(material) }?))
    })
}

/// The lights that are on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn paddock_vehicle_get_lights(
    vehicle: Option<&PaddockVehicle>,
    headlights: bool,
    lights: *mut PaddockLight,
    capacity: usize,
) -> usize {
    value(|| {
        let all = given!(vehicle).instance.state().lights(headlights).map(|light| PaddockLight {
            position: light.position.into(),
            direction: light.direction.unwrap_or_default().into(),
            colour: light.colour.into(),
            intensity: light.intensity,
            range: light.range,
        });
        unsafe { fill(lights, capacity, all) }
    })
}

/// The NAME in `audio/NAME.json` of the sound for an `occasion`: "horn", "door" or "impact", or NULL for the engine.
/// It is NULL, and no error, if the vehicle has none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn paddock_vehicle_get_sound_name(
    vehicle: Option<&PaddockVehicle>,
    occasion: *const c_char,
) -> *const c_char {
    value(|| {
        let PaddockVehicle { instance, sounds, .. } = given!(vehicle);
        let name = match occasion.is_null() {
            true => instance.vehicle().sound.as_ref(),
            false => instance.vehicle().sounds.get(unsafe { text(occasion) }?),
        };
        Ok(name.map_or(std::ptr::null(), |name| sounds.find(name)))
    })
}

/// The impacts, the landing and the doors' latches of the last update.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn paddock_vehicle_get_one_shots(
    vehicle: Option<&PaddockVehicle>,
    shots: *mut PaddockOneShot,
    capacity: usize,
) -> usize {
    value(|| {
        let PaddockVehicle { instance, sounds, .. } = given!(vehicle);
        let all = instance.one_shots().map(|shot| PaddockOneShot {
            sound: sounds.find(shot.sound),
            input: sounds.find(shot.input.0),
            value: shot.input.1,
            position: shot.position.into(),
        });
        unsafe { fill(shots, capacity, all) }
    })
}
