//! Marks on bodywork, and race numbers.

use glam::{Vec2, Vec3};
use paddock_formats::Out;
use paddock_formats::vehicle::Vehicle;

use crate::support::{Sandbox, exits, fails, root, run};

/// Each vertex of a material that is on the root or a door, with its UV.
fn vertices(project: &Sandbox, name: &str, material: &str) -> Vec<(Vec3, Vec2)> {
    let glb = gltf::Gltf::open(project.dir().join(format!("out/map/{name}.glb"))).unwrap();
    let mut all = Vec::new();
    for (node, mesh) in glb.nodes().filter_map(|node| Some((node.clone(), node.mesh()?))) {
        for primitive in mesh.primitives().filter(|it| it.material().name() == Some(material)) {
            let (reader, place) =
                (primitive.reader(|_| glb.blob.as_deref()), Vec3::from(node.transform().decomposed().0));
            let uvs =
                reader.read_tex_coords(0).into_iter().flat_map(|uvs| uvs.into_f32()).chain(std::iter::repeat([0.0; 2]));
            all.extend(reader.read_positions().unwrap().zip(uvs).map(|(at, uv)| (Vec3::from(at) + place, uv.into())));
        }
    }
    all
}

fn build(project: &Sandbox) -> String {
    String::from_utf8(exits(project.paddock().arg("build"), 0).stderr).unwrap()
}

#[test]
fn lettering_and_a_picture_read_from_the_left_on_every_side() {
    let project = Sandbox::new();
    project
        .write("recipes/logo.png", paddock_pipeline::picture::png(&image::RgbaImage::from_pixel(8, 4, [9; 4].into())));
    project.write(
        "recipes/mine.yaml",
        "extends: builtin:van
livery:
  word: { text: { text: 'I .', height: 30 cm }, at: { along: -1.2 m, up: 1.5 m }, colour: navy }
  logo: { picture: { file: logo.png, width: 40 cm }, at: { along: -1 m, up: 1 m } }
  tail: { picture: { file: logo.png, width: 30 cm }, from: back, at: { up: 1 m, across: 45 cm } }
",
    );
    assert!(!build(&project).contains("warning"));
    // From the left, what is further back is further right.
    for side in [1.0, -1.0] {
        let own =
            |material: &str| vertices(&project, "mine", material).into_iter().filter(move |(at, _)| at.x * side > 0.0);
        assert!(own("word").filter(|(at, _)| at.y > 1.5).all(|(at, _)| (at.z + 1.2) * side > 0.0), "the I comes first");
        assert!(own("word").count() > 6 && own("logo").count() > 3);
        for (at, uv) in own("logo") {
            assert!(uv.distance(Vec2::new(-side * (at.z + 1.0) / 0.4, (1.0 - at.y) / 0.2) + 0.5) < 0.01, "{at} {uv}");
        }
    }
    assert!(vertices(&project, "mine", "tail").iter().all(|(at, uv)| (uv.x - 0.5 + (at.x - 0.45) / 0.3).abs() < 0.01));
}

#[test]
fn a_stripe_goes_over_an_imported_model_and_leaves_its_wheels() {
    let project = Sandbox::new();
    project.write("recipes/van.gltf", std::fs::read(root().join("tests/models/van.gltf")).unwrap());
    let recipe = "extends: builtin:sports_gear\nbody: { file: van.gltf }\nlivery: { band: { stripe: [10 cm, 80 cm] } }";
    project.write("recipes/mine.yaml", recipe);
    build(&project);
    let vehicle: Vehicle = Out::open(project.dir().join("out")).unwrap().load("mine").unwrap();
    let (band, body) = (vehicle.livery.marks["band"].bounds.unwrap(), vehicle.model.bounds);
    assert!(
        band.max.z - band.min.z > 0.9 * (body.max.z - body.min.z) && band.min.x < 0.0 && band.max.x > 0.0,
        "{band:?}"
    );
    let glb = gltf::Gltf::open(project.dir().join("out/map/mine.glb")).unwrap();
    let wheels = glb.nodes().filter(|node| node.name().is_some_and(|name| name.starts_with("wheel")));
    let worn: Vec<_> = wheels.filter_map(|node| node.mesh()).flat_map(|mesh| mesh.primitives()).collect();
    assert!(worn.len() >= 4 && worn.iter().all(|it| it.material().name() != Some("band")));
}

#[test]
fn a_mark_that_misses_and_a_number_with_no_place_are_reported() {
    let project = Sandbox::new();
    project.write("recipes/mine.yaml", "extends: builtin:kart\nlivery: { high: { stripe: [2 m, 3 m] } }");
    assert!(build(&project).contains("none of `high` lands on the bodywork"));
    project.write("recipes/day.yaml", "extends: builtin:track_day\nrace: { racers: { blue: { number: 7 } } }");
    let printed = fails(project.paddock().arg("build"));
    assert!(printed.contains("no place for a race number") && printed.contains("day.yaml:2"), "{printed}");
}

#[test]
fn a_grid_of_twenty_shares_one_mesh_and_each_shows_its_own_number() {
    let project = Sandbox::new();
    project.write("recipes/eight.yaml", "extends: builtin:kart\nlet: { number: 88 }");
    let level = |vehicles: &str| {
        let ground = "ground: { size: 400 m, material: tarmac }\nplayer: { at: { along: 99 m } }";
        format!("extends: builtin:outdoors\n{ground}\nvehicles: {{ it: {{ {vehicles} }} }}")
    };
    project.write(
        "recipes/grid.yaml",
        level("repeat: 20, use: builtin:kart, number: 88 - index, at: { along: index * 9 m }"),
    );
    project.write("recipes/baked.yaml", level("use: eight"));
    project.write("recipes/plain.yaml", level("use: builtin:kart"));
    build(&project);
    let meshes = crate::support::files_under(&project.dir().join("out/map"));
    assert_eq!(meshes.iter().filter(|file| file.starts_with("kart") && file.ends_with(".glb")).count(), 1);
    let picture = |level: &str, along: u32| {
        project.write("a.play", format!("hide hud\nwait 1 s\ncamera free 1.2,0.2,{along} at 0,0.15,{along} fov 12"));
        let flags = ["--headless", "--size", "160x120", "--script", "a.play", "--shot", "a.png", "--level", level];
        run(project.paddock().arg("play").args(flags));
        image::open(project.dir().join("a.png")).unwrap().into_luma8()
    };
    let baked = picture("baked", 0);
    let unlike =
        |other: image::GrayImage| baked.pixels().zip(other.pixels()).filter(|(a, b)| a[0].abs_diff(b[0]) > 60).count();
    let [same, next, blank] = [picture("grid", 0), picture("grid", 9), picture("plain", 0)].map(unlike);
    assert!(same < 30 && next > 200 && blank > 1000, "{same}, {next} and {blank} pixels differ");
}

#[test]
fn a_window_that_is_only_painted_on_takes_no_mark() {
    let project = Sandbox::new();
    let van = std::fs::read_to_string(root().join("tests/models/van.gltf")).unwrap();
    project.write("recipes/van.gltf", van.replace("\"shell\"", "\"Glass.006\""));
    let recipe = "extends: builtin:sports_gear\nbody: { file: van.gltf }\nlivery: { band: { stripe: [50 cm, 80 cm] } }";
    project.write("recipes/mine.yaml", recipe);
    assert!(build(&project).contains("none of `band` lands on the bodywork"));
}

#[test]
fn a_level_repaints_a_body_whatever_its_paint_is_called_and_a_mark_may_have_any_name() {
    let project = Sandbox::new();
    project.write("recipes/mine.yaml", "extends: builtin:kart\nlivery: { stripes: { stripe: [0, 9 cm], from: top } }");
    let level = "extends: builtin:outdoors\nground: { size: 99 m, material: tarmac }\nplayer: { at: { along: 9 m } }";
    project
        .write("recipes/yard.yaml", format!("{level}\nvehicles: {{ it: {{ use: mine, colours: {{ paint: red }} }} }}"));
    build(&project);
    let level: paddock_formats::level::Level = Out::open(project.dir().join("out")).unwrap().load("yard").unwrap();
    assert_eq!(level.vehicles["it"].colours["paint_yellow"], Vec3::X);
    assert!(!vertices(&project, "mine", "stripes").is_empty());
}
