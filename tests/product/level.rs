//! Levels: where things end up, and what the linter says of it.

use glam::{Quat, Vec3};
use paddock_formats::Out;
use paddock_formats::collision::{Collision, Shape};
use paddock_formats::level::Level;
use paddock_formats::track::Track;

use crate::support::{Sandbox, demo, exits, run};

const CRATE: &str = "kind: prop
let: { side: 2 m }
parts:
  all: { box: { along: [0, side], up: [0, side], across: [-side / 2, side / 2] }, material: timber }
lights:
  top: { at: { along: side, up: side }, colour: white, intensity: 1, range: 5 m }
";

/// Builds the level `yard` on plain ground, and gives it with its GLB and its warnings.
fn yard(body: &str) -> (Level, Vec<u8>, Vec<String>) {
    let sandbox = Sandbox::new();
    sandbox.write("recipes/crate.yaml", CRATE);
    let header = "kind: level\nextends: builtin:outdoors\nground: { size: 100 m, material: grass }\n";
    sandbox.write("recipes/yard.yaml", format!("{header}{body}"));
    let stderr = String::from_utf8(exits(sandbox.paddock().args(["map", "yard"]), 0).stderr).unwrap();
    let warnings = stderr.lines().filter_map(|line| line.strip_prefix("warning: ")).map(str::to_owned).collect();
    let out = Out::open(sandbox.dir().join("out")).unwrap();
    (out.load("yard").unwrap(), out.bytes("map/yard.glb").unwrap(), warnings)
}

#[test]
fn lettering_reads_rightly_however_it_comes_to_be_mirrored() {
    // The first line is short, and on the reader's left: forward from the left side, and back from the right.
    let word = r#"text: { text: "I\nIIIII", align: left, height: 1, facing: left, centre: { across: 2 } }"#;
    let project = Sandbox::new();
    project.write("recipes/plate.yaml", format!("kind: prop\nparts: {{ word: {{ {word}, material: iron }} }}"));
    project.write("recipes/holder.yaml", "kind: prop\nparts: { plate: { use: plate } }");
    let ways = [
        ("used", "parts: { a: { use: holder, mirror: across } }".to_owned()),
        (
            "copied",
            format!(
                "tools: {{ word: {{ {word} }} }}\nparts: {{ a: {{ copy: word, material: iron, mirror: across }} }}"
            ),
        ),
        (
            "ringed",
            format!("parts: {{ a: {{ {word}, material: iron, ring: {{ count: 2, axis: up }}, mirror: across }} }}"),
        ),
    ];
    for (name, parts) in ways {
        project.write(&format!("recipes/{name}.yaml"), format!("kind: prop\n{parts}"));
        run(project.paddock().args(["map", name]));
        let glb = gltf::Gltf::open(project.dir().join(format!("out/map/{name}.glb"))).unwrap();
        let primitives = glb.meshes().flat_map(|mesh| mesh.primitives());
        let corners =
            primitives.flat_map(|it| it.reader(|_| glb.blob.as_deref()).read_positions().unwrap().collect::<Vec<_>>());
        let first_line: Vec<_> = corners.filter(|[_, up, _]| *up > 0.1).collect();
        assert!(first_line.iter().any(|[across, ..]| *across < 0.0), "{name} has no image");
        assert!(first_line.iter().all(|[across, _, along]| across * along > 0.0), "{name} has mirror writing");
    }
}

#[test]
fn a_props_collider_and_light_go_where_it_goes() {
    let (level, glb, warnings) =
        yard("props:\n  big: { use: crate, at: { along: 10 m }, heading: 90 deg, scale: 2 }\n");
    assert_eq!(warnings, [""; 0]);
    let collision = Collision::from_glb(&glb).unwrap();
    let Shape::Box { centre, size, .. } = collision.solids[0].shape else { panic!("{:?}", collision.solids) };
    // A left turn takes +Z to +X.
    assert!(centre.abs_diff_eq(Vec3::new(2.0, 2.0, 10.0), 1e-4) && size == Vec3::splat(4.0), "{centre} {size}");
    assert!(level.lights[0].position.abs_diff_eq(Vec3::new(4.0, 4.0, 10.0), 1e-4));
    assert!(level.surfaces["grass"].grip < level.surfaces["timber"].grip);
}

#[test]
fn copies_share_a_mesh_unless_their_parameters_differ() {
    let (level, glb, _) = yard(
        "props:
  row: { repeat: 2, use: crate, with: { side: 1 m }, at: { along: 5 m + index * 5 m, across: -8 m }, heading: 30 deg, mirror: across }
  tall: { use: crate, with: { side: 3 m }, at: { along: -20 m } }
",
    );
    assert_eq!(
        level.props.keys().collect::<Vec<_>>(),
        ["row_1_right", "row_1_left", "row_2_right", "row_2_left", "tall"]
    );
    let image = &level.props["row_2_left"];
    assert!(image.position == Vec3::new(8.0, 0.0, 10.0) && (image.heading.to_degrees() + 30.0).abs() < 0.01);
    let glb = gltf::Gltf::from_slice(&glb).unwrap();
    assert_eq!(glb.meshes().filter(|mesh| mesh.name() == Some("crate")).count(), 2);
}

#[test]
fn a_spawn_inside_something_or_over_nothing_is_reported_unless_allowed() {
    let recipe = |allow: &str| {
        format!(
            "props:
  box: {{ use: crate, at: {{ along: -1 m }} }}
player: {{ allow: {allow} }}
vehicles:
  first: {{ use: builtin:car, at: {{ along: 20 m }} }}
  second: {{ use: builtin:car, at: {{ along: 22 m }}, allow: {allow} }}
  lost: {{ use: builtin:car, at: {{ along: 70 m }}, allow: {allow} }}
"
        )
    };
    let (_, _, warnings) = yard(&recipe("[]"));
    assert_eq!(warnings.len(), 3, "{warnings:?}");
    for (start, end) in [
        ("the player starts", "cm inside the prop `box`"),
        ("`second` starts", "cm inside the vehicle `first`"),
        ("`lost` starts", "with nothing underneath"),
    ] {
        assert!(warnings.iter().any(|warning| warning.starts_with(start) && warning.ends_with(end)), "{warnings:?}");
    }
    assert_eq!(yard(&recipe("[inside, falling]")).2, [""; 0]);
}

#[test]
fn the_demo_starts_mid_plaza_facing_the_car_with_four_racers_behind_an_empty_pole() {
    let out = Out::open(demo()).unwrap();
    let level: Level = out.load("demo").unwrap();
    let facing = Quat::from_rotation_y(level.player.heading) * Vec3::Z;
    assert_eq!(level.player.position, Vec3::ZERO);
    assert!(level.vehicles["car"].position.normalize().dot(facing) > 0.99);
    for station in ["car", "walled_car", "garage_car", "turret", "horse"].map(|name| &level.vehicles[name]) {
        let mut signs = level.props.values().filter(|prop| prop.asset == "sign");
        assert!(signs.any(|sign| sign.position.distance(station.position) < 9.0), "{station:?}");
    }
    let race = level.race.unwrap();
    let pole = out.load::<Track>(&race.track).unwrap().grid[0].position;
    assert_eq!(race.racers.len(), 4);
    assert!(level.vehicles.values().all(|vehicle| vehicle.position.distance(pole) > 10.0));
}

#[test]
fn the_demos_garage_has_150_cm_of_headroom() {
    let out = Out::open(demo()).unwrap();
    let garage = &out.load::<Level>("demo").unwrap().props["garage"];
    let inside = garage.position + Quat::from_rotation_y(garage.heading) * Vec3::NEG_Z * 4.0;
    let collision = Collision::from_glb(&out.bytes("map/demo.glb").unwrap()).unwrap();
    let underside = |shape: &Shape| match *shape {
        Shape::Box { centre, size, rotation } => {
            let offset = (rotation.inverse() * (inside - centre)).abs() - size / 2.0;
            (offset.x < 0.0 && offset.z < 0.0).then_some(offset.y)
        }
        _ => None,
    };
    let headroom = collision.solids.iter().filter_map(|solid| underside(&solid.shape)).reduce(f32::min).unwrap();
    assert!((headroom - 1.5).abs() < 1e-3, "{headroom}");
}

#[test]
fn things_with_no_height_stand_on_the_terrain() {
    let circuit: Track = Out::open(demo()).unwrap().load("circuit").unwrap();
    let middles = circuit.checkpoints.iter().map(|gate| gate.left.midpoint(gate.right));
    let summit = middles.max_by(|a, b| a.y.total_cmp(&b.y)).unwrap();
    let at = format!("{{ along: {}, across: {} }}", summit.z, summit.x);
    let (level, ..) = yard(&format!("tracks: [builtin:circuit]\nprops:\n  box: {{ use: crate, at: {at} }}\n"));
    assert!(summit.y > 1.0 && (level.props["box"].position.y - summit.y).abs() < 0.05, "{summit}");
}

#[test]
fn thousands_of_copies_are_all_built_but_not_all_listed() {
    let (level, glb, _) = yard("props:\n  row: { repeat: 3000, use: crate, at: { along: 5 m + index * 3 m } }\n");
    assert_eq!((level.props.len(), Collision::from_glb(&glb).unwrap().solids.len()), (1, 3000));
}

#[test]
#[cfg(target_os = "linux")]
fn a_level_or_a_track_that_is_far_past_its_limits_is_refused_within_a_gigabyte() {
    let signs = "repeat: 20000, use: builtin:sign, with: { half_width: 1.7 m + index * 0.01 mm }";
    let road = "centreline: { closed: false, points: [{ along: 0 }, { along: 300 }] }";
    for (recipe, cause) in [
        (format!("extends: builtin:outdoors\nprops:\n  a: {{ {signs} }}"), "the limit is 20 million"),
        (format!("kind: track\n{road}\nfeatures:\n  a: {{ {signs}, at: 50, side: left }}"), "the limit is 20 million"),
        ("extends: builtin:outdoors\nprops:\n  a: { repeat: 20000, use: fence }".to_owned(), "colliders"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("recipes/many.yaml", recipe);
        let post = "repeat: 1000, box: { along: [index, index + 0.1], up: [0, 1], across: [0, 0.1] }, material: iron";
        sandbox.write("recipes/fence.yaml", format!("kind: prop\nparts:\n  post: {{ {post} }}"));
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", "ulimit -v 1024000; exec \"$0\" map many", env!("CARGO_BIN_EXE_paddock")]);
        // Each thread reserves address space of its own.
        let message = crate::support::fails(shell.current_dir(sandbox.dir()).env("RAYON_NUM_THREADS", "2"));
        assert!(message.contains(cause) && message.contains("many.yaml"), "{message}");
    }
}
