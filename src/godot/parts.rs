//! What vehicles and levels are made of: sounds, effects, riders, colliders and lamps.

use glam::Vec3;
use indexmap::IndexMap;
use paddock_formats::Error;
use paddock_formats::collision::Shape;
use paddock_formats::effect::{Blend, Draw, Effect};
use paddock_formats::model::{Collider, Light};
use paddock_formats::pose::{Pose, Rig};
use paddock_formats::sound::Sound;
use paddock_vehicle::Transform;

use super::tscn::{Document, Node, NodePath, Value};
use super::{ADDON, SCENES, Scenes};

/// Metres from the camera at which a lamp starts to fade out.
const LAMP_DISTANCE: f32 = 150.0;

pub(super) fn stream_path(sound: &str) -> String {
    format!("res://{SCENES}/audio/{sound}.tres")
}

/// The audio bus of all that is heard in a level. The add-on's `ambience.gd` makes it, and gives it its reverb.
pub(super) const BUS: &str = "Paddock";
/// It leaves room for a grid of engines, as Godot's master bus has no limiter.
const HEADROOM_DB: f32 = -6.0;

/// The `volume_db` of a player whose sound is multiplied by `volume`.
pub(super) fn decibels(volume: f32) -> f32 {
    HEADROOM_DB + 20.0 * libm::log10f(volume.max(1e-4))
}

/// A player of `sound` that is somewhere.
pub(super) fn add_player<'a>(
    scenes: &Scenes,
    document: &'a mut Document,
    (parent, name): (&NodePath, &str),
    (sound, volume): (&str, f32),
    position: Vec3,
) -> Result<&'a mut Node, Error> {
    let stream = document.external("PaddockAudioStream", &stream_path(sound));
    Ok(document
        .add(parent, name, "AudioStreamPlayer3D")
        .set("position", position)
        .set("stream", stream)
        .set("volume_db", decibels(volume))
        .set("max_db", decibels(volume))
        .set("unit_size", scenes.out.load::<Sound>(sound)?.radius)
        .set("bus", BUS))
}

pub(super) fn sound(scenes: &mut Scenes, name: &str) -> Result<(), Error> {
    let mut document = Document::default();
    let mut properties = vec![("patch", scenes.json::<Sound>(&mut document, name)?)];
    let recordings = format!("audio/{name}.bin");
    if scenes.out.contains(&recordings) {
        let text = base64::Engine::encode(&base64::prelude::BASE64_STANDARD, scenes.out.bytes(&recordings)?);
        properties.push(("recordings", Value::call("PackedByteArray", [&*text])));
    }
    let text = document.to_resource(&stream_path(name), "PaddockAudioStream", &properties);
    scenes.files.insert(format!("audio/{name}.tres"), text.into());
    Ok(())
}

pub(super) fn effect(scenes: &mut Scenes, name: &str) -> Result<(), Error> {
    let (effect, mut document) = (scenes.out.load::<Effect>(name)?, Document::default());
    let is_ribbon = matches!(effect.draw, Draw::Ribbon { .. });
    let code = [
        "shader_type spatial;\n",
        if effect.blend == Blend::Additive { "render_mode blend_add, fog_disabled;\n" } else { "" },
        if effect.lit { "#define LIT\n" } else { "render_mode unshaded;\n" },
        if is_ribbon { "#define RIBBON\n" } else { "" },
        &format!("#include \"res://{ADDON}/shaders/effect.gdshaderinc\"\n"),
    ];
    let shader = document.resource("Shader", &[("code", code.concat().as_str().into())]);
    let texture = scenes.copy(&mut document, "Texture2D", format!("fx/{name}.png"))?;
    let material = document.resource(
        "ShaderMaterial",
        &[
            // Smoke is drawn over marks.
            ("render_priority", u32::from(!is_ribbon).into()),
            ("shader", shader),
            ("shader_parameter/picture", texture),
            ("shader_parameter/frames", (effect.frames as f32).into()),
        ],
    );
    let definition = scenes.json::<Effect>(&mut document, name)?;
    document.root(name, "PaddockEffect3D").set("definition", definition).set("material", material);
    scenes.add_scene(name, &document);
    Ok(())
}

pub(super) fn rig(scenes: &mut Scenes, name: &str) -> Result<(), Error> {
    let mut document = Document::default();
    let (rig, model) = (scenes.json::<Rig>(&mut document, name)?, scenes.glb::<Rig>(&mut document, name)?);
    let poses = scenes.out.names::<Pose>().into_iter().map(|pose| scenes.json::<Pose>(&mut document, &pose));
    let poses = Value::array("JSON", poses.collect::<Result<Vec<_>, _>>()?);
    document.root(name, "PaddockRider3D").set("rig", rig).set("poses", poses);
    document.instance(&NodePath::root(), "Model", &model);
    scenes.add_scene(name, &document);
    Ok(())
}

pub(super) fn add_colliders(document: &mut Document, body: &NodePath, colliders: &IndexMap<String, Collider>) {
    for (name, Collider { shape, surface, .. }) in colliders {
        let upright = |radius: f32, height: f32| vec![("radius", radius.into()), ("height", height.into())];
        let (kind, properties) = match *shape {
            Shape::Box { size, .. } => ("BoxShape3D", vec![("size", size.into())]),
            Shape::Sphere { radius, .. } => ("SphereShape3D", vec![("radius", radius.into())]),
            Shape::Capsule { from, to, radius } => {
                ("CapsuleShape3D", upright(radius, from.distance(to) + 2.0 * radius))
            }
            Shape::Cylinder { from, to, radius } => ("CylinderShape3D", upright(radius, from.distance(to))),
            Shape::Hull { ref points } => {
                let points = Value::call("PackedVector3Array", points.iter().flat_map(Vec3::to_array));
                ("ConvexPolygonShape3D", vec![("points", points)])
            }
        };
        let (resource, (translation, rotation)) = (document.resource(kind, &properties), shape.frame());
        document
            .add(body, &format!("{name}_shape"), "CollisionShape3D")
            .set("transform", Transform { translation, rotation })
            .set("shape", resource)
            .set("metadata/surface", surface.as_str());
    }
}

/// Godot's energy is on Paddock's scale: 1 makes a white surface that faces the light as bright as 1.
pub(super) fn shine(light: &mut Node, colour: Vec3, intensity: f32) -> &mut Node {
    let peak = colour.max_element().max(1.0);
    light.set("light_color", Value::colour(colour / peak)).set("light_energy", intensity * peak)
}

pub(super) fn add_lamp<'a>(document: &'a mut Document, parent: &NodePath, name: &str, light: &Light) -> &'a mut Node {
    shine(document.add(parent, name, "OmniLight3D").set("position", light.position), light.colour, light.intensity)
        .set("omni_range", light.range)
        .set("omni_attenuation", 2.0)
        .set("distance_fade_enabled", true)
        .set("distance_fade_begin", LAMP_DISTANCE)
}
