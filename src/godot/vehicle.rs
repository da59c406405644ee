//! A vehicle's scene.

use std::collections::BTreeSet;
use std::f32::consts::PI;

use glam::Quat;
use paddock_formats::Error;
use paddock_formats::level::Level;
use paddock_formats::motion::Motion;
use paddock_formats::palette::{Palette, Surface};
use paddock_formats::pose::Rig;
use paddock_formats::vehicle::{Role, Vehicle};
use paddock_vehicle::{BODY_BOUNCE, BODY_FRICTION, Transform};

use super::parts::{add_colliders, add_lamp, add_player, shine};
use super::tscn::{Document, NodePath};
use super::{ADDON, Scenes, scene_of};

/// Degrees from the middle of a headlight's beam to its edge.
const BEAM: f32 = 32.0;
/// `DOPPLER_TRACKING_PHYSICS_STEP`.
const DOPPLER: u32 = 2;

/// The one that the project's recipes get if they name none, or else the first.
fn usual(names: Vec<String>, stock: &str) -> Option<String> {
    names.iter().find(|name| *name == stock).or(names.first()).cloned()
}

/// The rig of the driver that each vehicle's scene has.
pub(super) fn usual_rig(scenes: &Scenes) -> Option<String> {
    usual(scenes.out.names::<Rig>(), "mannequin")
}

pub(super) fn vehicle(scenes: &mut Scenes, name: &str) -> Result<(), Error> {
    let (vehicle, mut document, root) = (scenes.out.load::<Vehicle>(name)?, Document::default(), NodePath::root());
    // Horses, turrets and hover bikes are moved by `paddock-sim`, so here they are bodies for a script to move.
    let kind = match vehicle.motion {
        Motion::Wheeled(_) => "PaddockVehicle3D",
        Motion::Hover(_) | Motion::Walker(_) => "AnimatableBody3D",
        Motion::Fixed | Motion::Turret(_) => "StaticBody3D",
    };
    document.root(name, kind);
    let glb = scenes.glb::<Vehicle>(&mut document, name)?;
    let model = document.instance(&root, "Model", &glb).path.clone();
    add_colliders(&mut document, &root, &vehicle.model.colliders);
    if matches!(vehicle.motion, Motion::Wheeled(_)) {
        let bodywork =
            document.resource("PhysicsMaterial", &[("friction", BODY_FRICTION.into()), ("bounce", BODY_BOUNCE.into())]);
        let definition = scenes.json::<Vehicle>(&mut document, name)?;
        let top = document.top().set("definition", definition).refer("model", &model);
        top.set("physics_material_override", bodywork).set("continuous_cd", true);
        if let Some(palette) = usual(scenes.out.names::<Palette>(), "palette") {
            let palette = scenes.json::<Palette>(&mut document, &palette)?;
            document.top().set("palette", palette);
        }
        let surfaces = all_surfaces(scenes)?;
        add_sounds(scenes, &mut document, &vehicle, &surfaces)?;
        add_effects(scenes, &mut document, &vehicle, &surfaces);
        add_lights(&mut document, &vehicle);
        add_driver(scenes, &mut document, &vehicle);
    }
    scenes.add_scene(name, &document);
    Ok(())
}

/// Its own, and those of the `surfaces`.
fn add_sounds(scenes: &Scenes, document: &mut Document, vehicle: &Vehicle, surfaces: &[Surface]) -> Result<(), Error> {
    let others =
        [("Horn", "horn"), ("Impact", "impact"), ("Door", "door")].map(|(node, key)| (node, vehicle.sounds.get(key)));
    let of_ground: BTreeSet<_> = surfaces.iter().flat_map(|surface| surface.sounds.names()).collect();
    let built = of_ground.into_iter().filter(|name| scenes.out.contains(&format!("audio/{name}.json")));
    let own = [("Engine", vehicle.sound.as_ref())].into_iter().chain(others);
    for (node, sound) in own.chain(built.map(|name| (name.as_str(), Some(name)))) {
        let (Some(sound), bounds) = (sound, vehicle.model.bounds) else { continue };
        add_player(scenes, document, (&NodePath::root(), node), (sound, 1.0), bounds.min.midpoint(bounds.max))?
            .set("max_polyphony", 4_u32)
            .set("doppler_tracking", DOPPLER)
            .set("metadata/sound", sound.as_str());
    }
    Ok(())
}

/// Every one that a vehicle may meet.
fn all_surfaces(scenes: &Scenes) -> Result<Vec<Surface>, Error> {
    let mut surfaces: Vec<Surface> = Vec::new();
    for name in scenes.out.names::<Palette>() {
        let Palette { surface, materials, .. } = scenes.out.load(&name)?;
        surfaces.extend(materials.into_values().filter_map(|finish| finish.surface).chain([surface]));
    }
    for name in scenes.out.names::<Level>() {
        surfaces.extend(scenes.out.load::<Level>(&name)?.surfaces.into_values());
    }
    Ok(surfaces)
}

/// Its own, and those of the `surfaces`.
fn add_effects(scenes: &Scenes, document: &mut Document, vehicle: &Vehicle, surfaces: &[Surface]) {
    let of_tyres = surfaces.iter().flat_map(|surface| surface.sliding.iter().chain(&surface.rolling));
    let all: BTreeSet<_> = of_tyres.chain(vehicle.effects.values().map(|attached| &attached.effect)).collect();
    let folder = document.folder(&NodePath::root(), "Effects");
    for name in all.into_iter().filter(|name| scenes.out.contains(&format!("fx/{name}.json"))) {
        let scene = scene_of(document, name);
        document.instance(&folder, name, &scene);
    }
}

fn add_lights(document: &mut Document, vehicle: &Vehicle) {
    let folder = document.folder(&NodePath::root(), "Lights");
    for (name, light) in &vehicle.model.lights {
        add_lamp(document, &folder, name, light).set("metadata/while_driven", true);
    }
    let Some(lamps) = &vehicle.upkeep.headlights else { return };
    for (name, socket) in lamps.sockets.iter().filter_map(|name| Some((name, vehicle.model.sockets.get(name)?))) {
        // A light shines along its -Z.
        let at = Transform { translation: socket.position, rotation: socket.rotation * Quat::from_rotation_y(PI) };
        shine(document.add(&folder, name, "SpotLight3D").set("transform", at), lamps.colour, lamps.intensity)
            .set("visible", false)
            .set("spot_range", lamps.range)
            .set("spot_attenuation", 2.0)
            .set("spot_angle", BEAM)
            .set("metadata/headlight", name.as_str());
    }
}

fn add_driver(scenes: &Scenes, document: &mut Document, vehicle: &Vehicle) {
    let seat = vehicle.seats.values().find(|seat| seat.role == Role::Driver);
    if let Some(rig) = usual_rig(scenes).filter(|_| seat.is_some()) {
        let scene = scene_of(document, &rig);
        document.instance(&NodePath::root(), "Driver", &scene);
    }
    let (script, bounds) =
        (document.external("Script", &format!("res://{ADDON}/chase_camera.gd")), vehicle.model.bounds);
    let distance = vehicle.traits.camera_distance.unwrap_or(2.4 + 0.75 * (bounds.max.z - bounds.min.z));
    let height = seat.map_or(bounds.max.y, |seat| seat.camera.y) + 0.5;
    document
        .add(&NodePath::root(), "Camera", "Camera3D")
        .set("transform", Transform::upright(glam::Vec3::new(0.0, height + 1.0, -distance), PI))
        .set("doppler_tracking", 1_u32)
        .set("script", script)
        .set("distance", distance)
        .set("height", height);
}
