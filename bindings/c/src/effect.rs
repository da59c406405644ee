//! Smoke, dust, sparks and skid marks.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use glam::Vec3;
use indexmap::IndexMap;
use paddock_formats::effect::{Blend, Draw, Effect};
use paddock_formats::palette::Surface;
use paddock_particles::{Emitter, System, Vertex};
use paddock_vehicle::{Conditions, GroundMaterial, Transform};

use crate::boundary::{check, create, explained, fill, given, slice, status, text, value};
use crate::{PaddockBytes, PaddockGroundMaterial, PaddockResult, PaddockTransform, PaddockVec3, PaddockVehicle};

/// The most emitters that an effect can have room for.
pub const PADDOCK_MAX_EMITTERS: usize = 65536;
/// The most inputs that paddock_effect_emit takes.
pub const PADDOCK_MAX_EFFECT_INPUTS: usize = 16;

/// Each material's grip and sounds, and the effects that a tyre throws up from it.
pub struct PaddockSurfaces(pub(crate) IndexMap<String, Surface>);

/// The particles or marks of one effect, from all its emitters.
pub struct PaddockEffect {
    name: String,
    system: System,
    /// Seconds that it has been stepped for.
    time: f64,
}

/// How to draw an effect. Its texture is `fx/NAME.png`, which must repeat from top to bottom.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct PaddockEffectInfo {
    /// The most quads that it ever has.
    pub capacity: usize,
    /// Whether it adds its light, as fire does. If not, it covers what is behind it.
    pub additive: bool,
    /// Whether the scene's light falls on it.
    pub lit: bool,
    /// Whether it lies on the ground, and so is drawn before the others.
    pub ribbon: bool,
}

/// Where an effect of your own comes from, in the world's frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct PaddockEmitter {
    pub position: PaddockVec3,
    /// The way that it points. Particles bounce on the plane that is square to it.
    pub normal: PaddockVec3,
    pub velocity: PaddockVec3,
}

#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct PaddockEffectInput {
    pub name: *const c_char,
    pub value: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct PaddockVertex {
    pub position: PaddockVec3,
    /// From the top left of the texture.
    pub uv: [f32; 2],
    /// Linear RGB and alpha, not premultiplied. It multiplies the texture.
    pub colour: [f32; 4],
}

/// Draw the triangles (0, 2, 1) and (1, 2, 3), from both sides.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct PaddockQuad {
    pub vertices: [PaddockVertex; 4],
}

/// From `map/NAME.json` of a palette, a track or a level.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn paddock_surfaces_create(json: PaddockBytes) -> Option<Box<PaddockSurfaces>> {
    create(|| Surface::all_from_bytes(unsafe { json.json() }?).map(PaddockSurfaces).map_err(explained))
}

#[unsafe(no_mangle)]
pub extern "C" fn paddock_surfaces_destroy(surfaces: Option<Box<PaddockSurfaces>>) {
    drop(surfaces);
}

/// Gives the `material` for ground that is made of `name`, such as "tarmac". A GLB's materials have the same names.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn paddock_surfaces_find(
    surfaces: Option<&PaddockSurfaces>,
    name: *const c_char,
    material: Option<&mut MaybeUninit<PaddockGroundMaterial>>,
) -> PaddockResult {
    status(|| {
        let (index, _, surface) =
            given!(surfaces).0.get_full(unsafe { text(name) }?).ok_or("there is no material of that name")?;
        let number = index.try_into().map_err(|_| "only the first 65536 materials can be driven on")?;
        given!(material).write(GroundMaterial::of(surface, number).into());
        Ok(())
    })
}

/// From `fx/NAME.json`, with that `name`. It has room for `emitters` at once, such as four for each car, and ignores
/// any more. The same `seed` and calls give the same particles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn paddock_effect_create(
    name: *const c_char,
    json: PaddockBytes,
    emitters: usize,
    seed: u64,
) -> Option<Box<PaddockEffect>> {
    create(|| {
        check(
            (!(1..=PADDOCK_MAX_EMITTERS).contains(&emitters))
                .then_some("`emitters` must be from 1 to PADDOCK_MAX_EMITTERS"),
        )?;
        let (name, effect): (_, Effect) = unsafe { (text(name)?.to_owned(), json.load()?) };
        Ok(PaddockEffect { name, system: System::new(&effect, seed).with_emitters(emitters), time: 0.0 })
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn paddock_effect_destroy(effect: Option<Box<PaddockEffect>>) {
    drop(effect);
}

#[unsafe(no_mangle)]
pub extern "C" fn paddock_effect_get_info(effect: Option<&PaddockEffect>) -> PaddockEffectInfo {
    value(|| {
        let effect = given!(effect).system.effect();
        let (additive, ribbon) = (effect.blend == Blend::Additive, matches!(effect.draw, Draw::Ribbon { .. }));
        Ok(PaddockEffectInfo { capacity: effect.cap as usize, additive, lit: effect.lit, ribbon })
    })
}

/// Runs through the next step whichever emitters of this effect `vehicle` has now: at its tyres, by the `surfaces` that
/// its ground's materials came from, and of its own. Call it for each vehicle after its update. `surfaces` may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn paddock_effect_follow(
    effect: Option<&mut PaddockEffect>,
    vehicle: Option<&PaddockVehicle>,
    surfaces: Option<&PaddockSurfaces>,
) -> PaddockResult {
    status(|| {
        let (PaddockEffect { name, system, time }, vehicle) = (given!(effect), given!(vehicle));
        let surface = |number: u16| Some(surfaces?.0.get_index(number.into())?.1);
        // The keys of the host's own emitters are those of vehicle 0.
        for emission in vehicle
            .instance
            .state()
            .emissions(vehicle.number.wrapping_add(1), *time, surface)
            .filter(|it| it.effect == name)
        {
            system.emit(emission.key, &emission.emitter, emission.inputs());
        }
        Ok(())
    })
}

/// Runs an emitter of your own through the next step. Its `key` is the same from step to step. One that is left out of
/// a step has stopped. An input that is left out has its default.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn paddock_effect_emit(
    effect: Option<&mut PaddockEffect>,
    key: u32,
    emitter: Option<&PaddockEmitter>,
    inputs: *const PaddockEffectInput,
    input_count: usize,
) -> PaddockResult {
    status(|| {
        let (system, at) = (&mut given!(effect).system, given!(emitter));
        let [position, normal, velocity] = [at.position, at.normal, at.velocity].map(Vec3::from);
        check((!(position + normal + velocity).is_finite()).then_some("the emitter is not finite"))?;
        let mut named = [("", 0.0); PADDOCK_MAX_EFFECT_INPUTS];
        let named = named.get_mut(..input_count).ok_or("there are over PADDOCK_MAX_EFFECT_INPUTS inputs")?;
        for (slot, input) in named.iter_mut().zip(unsafe { slice(inputs, input_count) }?) {
            *slot = (unsafe { text(input.name) }?, input.value);
            check((!system.effect().inputs.contains_key(slot.0)).then_some("the effect has no input of that name"))?;
        }
        system.emit(key.into(), &Emitter::new(position, normal, velocity), named);
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn paddock_effect_step(effect: Option<&mut PaddockEffect>, dt: f32) -> PaddockResult {
    status(|| {
        let effect = given!(effect);
        check(Conditions::new(dt).fault())?;
        effect.system.step(dt);
        effect.time += f64::from(dt);
        Ok(())
    })
}

/// What to draw, oldest first, for a `camera` that looks along its own Z.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn paddock_effect_get_quads(
    effect: Option<&PaddockEffect>,
    camera: Option<&PaddockTransform>,
    quads: *mut PaddockQuad,
    capacity: usize,
) -> usize {
    value(|| {
        let (system, Transform { translation, rotation }) = (&given!(effect).system, (*given!(camera)).into());
        let vertex = |Vertex { position, uv, colour }| PaddockVertex { position: position.into(), uv, colour };
        let all = system
            .quads(translation, rotation, |_| Vec3::ZERO)
            .map(|it| it.vertices(system.effect().frames).map(vertex));
        unsafe { fill(quads, capacity, all.map(|vertices| PaddockQuad { vertices })) }
    })
}
