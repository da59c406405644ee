//! A level's scene.

use std::f32::consts::PI;

use glam::{Quat, Vec3};
use indexmap::IndexMap;
use paddock_formats::Error;
use paddock_formats::level::{Level, Line, Sky};
use paddock_formats::model::Prop;
use paddock_formats::motion::Motion;
use paddock_formats::track::{Course, Track};
use paddock_formats::vehicle::Vehicle;
use paddock_vehicle::race::{POLE_REACH, grid_slots};
use paddock_vehicle::{Transform, heading_of};

use super::parts::{BUS, add_colliders, add_lamp, add_player, decibels, shine, stream_path};
use super::tscn::{Document, Node, NodePath, Value};
use super::vehicle::usual_rig;
use super::{ADDON, Scenes, scene_of};

/// Where a white surface in sun and sky lands on Godot's tone curve.
const WHITE: f32 = 1.15;
/// The height and the depth of a checkpoint's gate. It is deeper than a car goes in a step.
const GATE: [f32; 2] = [6.0, 2.0];

pub(super) fn level(scenes: &mut Scenes, name: &str) -> Result<(), Error> {
    let (level, mut document, root) = (scenes.out.load::<Level>(name)?, Document::default(), NodePath::root());
    let (definition, glb) = (scenes.json::<Level>(&mut document, name)?, scenes.glb::<Level>(&mut document, name)?);
    let rig = scene_of(&mut document, &level.player.rig);
    document.root(name, "PaddockLevel3D").set("definition", definition).set("player_rig", rig);
    let model = document.instance(&root, "Model", &glb).path.clone();
    add_sky(&mut document, &level.sky);
    let lamps = document.folder(&root, "Lamps");
    level
        .lights
        .iter()
        .zip(1..)
        .for_each(|(light, number)| _ = add_lamp(&mut document, &lamps, &format!("lamp_{number}"), light));
    let at = Transform::upright(level.player.position, level.player.heading);
    let start = document.add(&root, "PlayerStart", "Marker3D").set("transform", at).path.clone();
    document.top().refer("model", &model).refer("player_start", &start);

    add_effects(&mut document, &level);
    add_ambience(scenes, &mut document, &level)?;
    add_lifts(scenes, &mut document, &level)?;
    let tracks = document.folder(&root, "Tracks");
    level
        .tracks
        .iter()
        .try_for_each(|name| scenes.out.load(name).map(|track| add_track(&mut document, &tracks, name, &track)))?;
    let player = add_vehicles(scenes, &mut document, &level)?;
    add_race(scenes, &mut document, (name, &level), &model, player)?;
    scenes.add_scene(name, &document);
    Ok(())
}

fn add_sky(document: &mut Document, sky: &Sky) {
    let shader = document.external("Shader", &format!("res://{ADDON}/shaders/sky.gdshader"));
    let billows = document.external("Texture2D", &format!("res://{ADDON}/shaders/billows.tres"));
    let material = document.resource(
        "ShaderMaterial",
        &[
            ("shader", shader),
            ("shader_parameter/zenith", Value::colour(sky.zenith)),
            ("shader_parameter/horizon", Value::colour(sky.horizon)),
            ("shader_parameter/ground", Value::colour(sky.ground)),
            ("shader_parameter/clouds", sky.clouds.into()),
            ("shader_parameter/billows", billows),
        ],
    );
    let dome = document.resource("Sky", &[("sky_material", material)]);
    let environment = document.resource(
        "Environment",
        &[
            // `BG_SKY`.
            ("background_mode", 2_u32.into()),
            ("sky", dome),
            // `TONE_MAPPER_ACES`, which is the nearest to Paddock's own curve.
            ("tonemap_mode", 3_u32.into()),
            ("tonemap_exposure", (WHITE / sky.white()).into()),
            ("tonemap_white", 4.0.into()),
            ("ssao_enabled", true.into()),
            ("glow_enabled", true.into()),
            ("fog_enabled", true.into()),
            ("fog_light_color", Value::colour(sky.horizon)),
            ("fog_density", sky.visibility.recip().into()),
            ("fog_sky_affect", 0.0.into()),
        ],
    );
    document.add(&NodePath::root(), "WorldEnvironment", "WorldEnvironment").set("environment", environment);
    let towards = sky.sun.direction;
    let rotation =
        Quat::from_rotation_y(heading_of(towards)) * Quat::from_rotation_x(-libm::asinf(towards.y.clamp(-1.0, 1.0)));
    let sun = document.add(&NodePath::root(), "Sun", "DirectionalLight3D");
    shine(sun.set("transform", Transform { translation: Vec3::ZERO, rotation }), sky.sun.colour, sky.sun.intensity)
        .set("shadow_enabled", true)
        .set("directional_shadow_max_distance", 200.0)
        .set("directional_shadow_split_1", 0.05)
        .set("directional_shadow_split_2", 0.15)
        .set("directional_shadow_split_3", 0.4);
}

fn add_effects(document: &mut Document, level: &Level) {
    let folder = (!level.effects.is_empty()).then(|| document.folder(&NodePath::root(), "Effects"));
    for ((name, placed), folder) in level.effects.iter().zip(folder.iter().cycle()) {
        let at =
            Transform { translation: placed.position, rotation: Quat::from_rotation_arc(Vec3::Y, placed.direction) };
        let scene = scene_of(document, &placed.asset);
        document
            .instance(folder, name, &scene)
            .set("transform", at)
            .set("emitting", true)
            .set("weather", placed.weather);
    }
}

/// Even a level with none has the node, for its reverb.
fn add_ambience(scenes: &Scenes, document: &mut Document, level: &Level) -> Result<(), Error> {
    let script = document.external("Script", &format!("res://{ADDON}/ambience.gd"));
    let folder = document.add(&NodePath::root(), "Ambience", "Node3D").set("script", script).path.clone();
    for (name, sound) in &level.ambience {
        let player = match sound.position {
            Some(at) => add_player(scenes, document, (&folder, name), (&sound.asset, sound.volume), at)?,
            None => {
                let stream = document.external("PaddockAudioStream", &stream_path(&sound.asset));
                let player = document.add(&folder, name, "AudioStreamPlayer");
                player.set("stream", stream).set("volume_db", decibels(sound.volume)).set("bus", BUS)
            }
        };
        player.set("autoplay", true);
    }
    Ok(())
}

fn light_up(vehicle: &mut Node, is_on: bool) -> &mut Node {
    if is_on { vehicle.set("headlights", true) } else { vehicle }
}

/// Each stands at its lowest floor, for a script to move.
fn add_lifts(scenes: &mut Scenes, document: &mut Document, level: &Level) -> Result<(), Error> {
    for (name, lift) in &level.lifts {
        let lowest = Vec3::Y * lift.floors.values().next().copied().unwrap_or_default();
        let floors = Value::dictionary(
            "String, float",
            lift.floors.iter().map(|(name, it)| (name.as_str().into(), (*it).into())),
        );
        let body = document.add(&NodePath::root(), name, "AnimatableBody3D");
        let body = body
            .set("transform", Transform::upright(lift.position + lowest, lift.heading))
            .set("metadata/floors", floors)
            .path
            .clone();
        let glb = scenes.glb::<Prop>(document, &lift.asset)?;
        document.instance(&body, "Model", &glb);
        // The importer knows a GLB by the JSON beside it.
        scenes.json::<Prop>(&mut Document::default(), &lift.asset)?;
        let colliders = lift.colliders.iter().zip(1..).map(|(it, number)| (format!("part_{number}"), it.clone()));
        add_colliders(document, &body, &colliders.collect());
    }
    Ok(())
}

fn add_track(document: &mut Document, parent: &NodePath, name: &str, track: &Track) {
    // The editor's plugin gives handles to a node with this metadata.
    let node = document.add(parent, name, "Node3D").set("metadata/paddock_track", name).path.clone();
    let grid = document.folder(&node, "Grid");
    for (slot, number) in track.grid.iter().zip(1..) {
        document
            .add(&grid, &format!("slot_{number}"), "Marker3D")
            .set("transform", Transform::upright(slot.position, slot.heading));
    }
    let checkpoints = document.folder(&node, "Checkpoints");
    for (gate, number) in track.checkpoints.iter().zip(0..) {
        let (across, [height, depth]) = (gate.left - gate.right, GATE);
        let at = Transform::upright(gate.left.midpoint(gate.right), heading_of(across) - PI / 2.0);
        let area = document.add(&checkpoints, &format!("checkpoint_{number}"), "Area3D");
        let area =
            area.set("transform", at).set("monitorable", false).set("metadata/distance", gate.distance).path.clone();
        let shape = document.resource("BoxShape3D", &[("size", Vec3::new(across.length(), height, depth).into())]);
        document.add(&area, "Gate", "CollisionShape3D").set("position", Vec3::Y * height / 2.0).set("shape", shape);
    }
}

fn paint<'a>(vehicle: &'a mut Node, colours: &IndexMap<String, Vec3>, number: Option<u8>) -> &'a mut Node {
    number.into_iter().for_each(|number| _ = vehicle.set("number", u32::from(number)));
    let entries = colours.iter().map(|(material, colour)| (material.as_str().into(), Value::colour(*colour)));
    if colours.is_empty() { vehicle } else { vehicle.set("colours", Value::dictionary("String, Color", entries)) }
}

/// Returns the one that the player starts in, and where it is.
fn add_vehicles(scenes: &Scenes, document: &mut Document, level: &Level) -> Result<Option<(NodePath, Vec3)>, Error> {
    let (folder, mut player) = (document.folder(&NodePath::root(), "Vehicles"), None);
    for (name, placed) in &level.vehicles {
        let rotation = placed.rotation.unwrap_or(Quat::from_rotation_y(placed.heading));
        let scene = scene_of(document, &placed.asset);
        let node = document
            .instance(&folder, name, &scene)
            .set("transform", Transform { translation: placed.position, rotation });
        if matches!(scenes.out.load::<Vehicle>(&placed.asset)?.motion, Motion::Wheeled(_)) {
            let is_players = level.player.seated_in.as_ref() == Some(name);
            let path = paint(light_up(node, is_players && level.headlights), &placed.colours, placed.number)
                .set("parked", true)
                .path
                .clone();
            if is_players {
                document.top().refer("player_vehicle", &path);
                player = Some((path, placed.position));
            }
        }
    }
    Ok(player)
}

/// The level's race, or practice if it has a track and no race.
fn add_race(
    scenes: &mut Scenes,
    document: &mut Document,
    (level_name, level): (&str, &Level),
    model: &NodePath,
    player: Option<(NodePath, Vec3)>,
) -> Result<(), Error> {
    let Some(name) = level.race.as_ref().map(|race| &race.track).or(level.tracks.first()) else { return Ok(()) };
    let ((track, course), json) = (Course::load(scenes.out, name)?, scenes.json::<Track>(document, name)?);
    let racers: Vec<_> = level.race.iter().flat_map(|race| &race.racers).collect();
    let slots = grid_slots(&track, &course, racers.len() + 1, None);
    let pole = player.filter(|(_, at)| slots.first().is_some_and(|slot| slot.translation.distance(*at) < POLE_REACH));
    let race = document.add(&NodePath::root(), "Race", "PaddockRace3D").set("track", json);
    race.refer("course", &model.child("Courses").child(name))
        .set("laps", level.race.as_ref().map_or(0, |race| race.laps))
        .set("interval", level.race.as_ref().map_or(0.0, |race| race.interval))
        .set("best_times_file", format!("user://{level_name}.best.json").as_str());
    pole.iter().for_each(|(path, _)| _ = race.refer("pole", path));
    let race = race.path.clone();
    document.top().refer("race", &race);

    for (number, (name, racer)) in racers.into_iter().enumerate() {
        let slot = slots.get(number + usize::from(pole.is_some())).copied().unwrap_or_default();
        let (scene, has_own_rig) = (scene_of(document, &racer.vehicle), usual_rig(scenes).as_ref() != Some(&racer.rig));
        let node = paint(document.instance(&race, name, &scene).set("transform", slot), &racer.colours, racer.number);
        let node = light_up(node, level.headlights);
        let car = if has_own_rig { node.set("parked", true) } else { node }.path.clone();
        document
            .add(&car, "AI", "PaddockDriver")
            .set("pace", racer.pace)
            .set("racing_line", racer.line == Line::Racing);
        if has_own_rig {
            let rig = scene_of(document, &racer.rig);
            document.instance(&car, "Rider", &rig);
        }
    }
    Ok(())
}
