//! The GLB files, as other programs see them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

use paddock_formats::collision::Collision;
use serde_json::Value;

use crate::support::{Sandbox, demo, files_under, node, paddock, root, run};

/// The level and the car, in a folder that is built for `profile`.
fn level_and_car(profile: &'static str) -> [PathBuf; 2] {
    static BUILT: [OnceLock<PathBuf>; 2] = [const { OnceLock::new() }; 2];
    let build = || {
        let out = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("demo-{profile}"));
        let recipes = root().join("recipes");
        run(paddock()
            .args(["map", "demo", "car", "--profile", profile, "--recipes"])
            .arg(recipes)
            .arg("--out")
            .arg(&out));
        out
    };
    let out = match profile {
        "default" => demo(),
        other => BUILT[usize::from(other == "web")].get_or_init(build),
    };
    [out.join("map/demo.glb"), out.join("map/car.glb")]
}

fn demo_glbs() -> Vec<PathBuf> {
    files_under(demo()).iter().filter(|file| file.ends_with(".glb")).map(|file| demo().join(file)).collect()
}

fn document(file: &Path) -> Value {
    serde_json::from_slice(&gltf::Glb::from_slice(&std::fs::read(file).unwrap()).unwrap().json).unwrap()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// One line of JSON for each file, from a loader that may print other things too.
fn reports(command: &mut Command) -> Vec<BTreeMap<String, Value>> {
    run(command).lines().filter(|line| line.starts_with('{')).map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Asserts that a loader drew each triangle of a default-profile file once, in a material like the file's.
fn assert_draws(report: &BTreeMap<String, Value>, file: &Path) {
    let gltf = gltf::Gltf::open(file).unwrap();
    let mut expected: BTreeMap<String, (u64, bool, bool)> = BTreeMap::new();
    for primitive in gltf.nodes().filter_map(|node| node.mesh()).flat_map(|mesh| mesh.primitives()) {
        let material = primitive.material();
        let textured = material.pbr_metallic_roughness().base_color_texture().is_some();
        let blended = material.alpha_mode() == gltf::material::AlphaMode::Blend;
        let entry = expected.entry(material.name().unwrap().to_owned()).or_insert((0, textured, blended));
        entry.0 += primitive.indices().unwrap().count() as u64 / 3;
    }
    let seen =
        |drawn: &Value| (drawn["triangles"].as_u64().unwrap(), drawn["textured"] == true, drawn["blended"] == true);
    let found: BTreeMap<_, _> = report.iter().map(|(name, drawn)| (name.clone(), seen(drawn))).collect();
    assert!(expected.len() > 5);
    assert_eq!(found, expected, "{}", file.display());
}

#[test]
fn every_glb_of_every_profile_passes_the_khronos_validator() {
    let files = [demo_glbs(), level_and_car("web").into(), level_and_car("godot").into()].concat();
    let summary = run(node().arg("checks/validate.mjs").args(&files));
    assert!(files.len() > 20 && summary.contains(&format!("{} files, 0 errors", files.len())), "{summary}");
}

#[test]
fn only_the_web_profile_requires_an_extension() {
    for file in [demo_glbs(), level_and_car("godot").into()].concat() {
        assert_eq!(document(&file)["extensionsRequired"], Value::Null, "{}", file.display());
    }
    let required = document(&level_and_car("web")[0])["extensionsRequired"].to_string();
    for name in ["EXT_mesh_gpu_instancing", "EXT_meshopt_compression", "KHR_mesh_quantization"] {
        assert!(required.contains(name), "{required}");
    }
}

#[test]
fn blender_imports_the_level_and_the_car_with_their_materials() {
    let files = level_and_car("default");
    let mut blender = Command::new("blender");
    blender.args(["-b", "--factory-startup", "--python-exit-code", "1", "--python"]);
    let reports = reports(blender.arg(root().join("tests/checks/load_blender.py")).arg("--").args(&files));
    assert_eq!(reports.len(), 2);
    reports.iter().zip(&files).for_each(|(report, file)| assert_draws(report, file));
}

#[test]
fn three_js_draws_the_same_from_the_default_and_web_profiles() {
    let (plain, web) = (level_and_car("default"), level_and_car("web"));
    let reports = reports(node().arg("checks/load_three.mjs").args(&plain).args(&web));
    for index in 0..2 {
        assert_draws(&reports[index], &plain[index]);
        assert!(reports[index + 2].keys().eq(reports[index].keys()));
        for (name, exact) in &reports[index] {
            let packed = &reports[index + 2][name];
            assert!(["colour", "textured", "blended"].iter().all(|key| packed[key] == exact[key]), "{name}");
            // The web has no LODs, so it stores the trees that are far from the road coarser.
            if ["needles.blend", "oak_leaves.blend"].contains(&name.as_str()) {
                let share = packed["triangles"].as_f64().unwrap() / exact["triangles"].as_f64().unwrap();
                assert!((0.1..0.4).contains(&share), "{name}: {share}");
                continue;
            }
            assert_eq!(packed["triangles"], exact["triangles"], "{name}");
            let area = |drawn: &Value| drawn["area"].as_f64().unwrap();
            assert!((area(packed) / area(exact) - 1.0).abs() < 0.02, "{name}: {packed} against {exact}");
            // Height is where a coarse grid would show, as flattened kerbs and paint.
            let height = |drawn: &Value| drawn["moment"][1].as_f64().unwrap() / area(drawn);
            assert!((height(packed) - height(exact)).abs() < 0.005, "{name}: {packed} against {exact}");
        }
        let size = |file: &PathBuf| std::fs::metadata(file).unwrap().len();
        assert!(2 * size(&web[index]) < size(&plain[index]));
    }
}

#[test]
fn a_kerb_far_from_the_middle_of_a_long_mesh_keeps_its_height_on_the_web() {
    let sandbox = Sandbox::new();
    let kerb = "{ along: [index * 900.1 m, index * 900.1 m + 1 m], up: [0, 5 cm], across: [0, 1 m] }";
    sandbox.write(
        "recipes/far.yaml",
        format!("kind: prop\nparts:\n  kerb: {{ repeat: 2, box: {kerb}, material: kerb_red }}\n"),
    );
    run(sandbox.paddock().args(["map", "--profile", "web"]));
    let drawn = &reports(node().arg("checks/load_three.mjs").arg(sandbox.dir().join("out/map/far.glb")))[0]["kerb_red"];
    // Two boxes, each with a top and a bottom of 1 m2 and four sides of 0.05 m2.
    assert!((drawn["area"].as_f64().unwrap() - 4.4).abs() < 0.02, "{drawn}");
}

/// Godot's importer drops trailing digits, spaces and underscores, and then looks for these.
#[test]
fn no_node_has_a_name_that_godot_would_act_on() {
    let hints = "noimp col convcol colonly convcolonly rigid navmesh occ occonly vehicle wheel";
    let mut renamed = false;
    for file in [demo_glbs(), level_and_car("godot").into()].concat() {
        for node in list(&document(&file)["nodes"]) {
            let name = node["name"].as_str().unwrap().to_lowercase().replace('.', "_");
            let stem = name.trim_end_matches(|last: char| last.is_ascii_digit() || " _".contains(last));
            for hint in hints.split(' ') {
                let acts = stem.contains(&format!("${hint}"))
                    || ["-", "_"].iter().any(|gap| stem.ends_with(&format!("{gap}{hint}")));
                assert!(!acts, "{name} in {}", file.display());
            }
            renamed |= node["extras"]["group"] == "steering_wheel" && node["name"] == "steeringWheel";
        }
    }
    assert!(renamed, "the car's steering wheel should have needed another name");
}

/// The rules of the `OMI_physics_shape` schemas: one of six types, with its parameters under its own name.
fn assert_is_omi_shape(shape: &Value, document: &Value) {
    let kind = shape["type"].as_str().unwrap();
    let parameters = shape[kind].as_object().unwrap();
    assert_eq!(shape.as_object().unwrap().len(), 2, "{shape}");
    let keys: Vec<&str> = parameters.keys().map(String::as_str).collect();
    let positive = |value: &Value| value.as_f64().is_some_and(|number| number > 0.0);
    let is_sound = match (kind, keys.as_slice()) {
        ("box", ["size"]) => list(&parameters["size"]).iter().filter(|side| positive(side)).count() == 3,
        ("sphere", ["radius"]) | ("cylinder", ["radius", "height"]) => parameters.values().all(positive),
        ("capsule", ["radius", "height"]) => {
            parameters["height"].as_f64() >= parameters["radius"].as_f64().map(|radius| 2.0 * radius)
        }
        ("convex" | "trimesh", ["mesh"]) => {
            let primitives = list(&document["meshes"][parameters["mesh"].as_u64().unwrap() as usize]["primitives"]);
            primitives.len() == 1 && primitives[0]["mode"].is_null()
        }
        _ => false,
    };
    assert!(is_sound, "{shape}");
}

#[test]
fn the_godot_profile_has_every_collider_as_an_omi_shape_under_one_body() {
    for (file, motion) in level_and_car("godot").iter().zip(["static", "dynamic"]) {
        let document = document(file);
        let used = document["extensionsUsed"].to_string();
        assert!(used.contains("OMI_physics_body") && used.contains("OMI_physics_shape"), "{used}");
        let shapes = list(&document["extensions"]["OMI_physics_shape"]["shapes"]);
        shapes.iter().for_each(|shape| assert_is_omi_shape(shape, &document));

        let node = |index: &Value| &document["nodes"][index.as_u64().unwrap() as usize];
        let [top] = list(&document["scenes"][0]["nodes"]) else { panic!("the body should be the only top node") };
        let body = &node(top)["extensions"]["OMI_physics_body"]["motion"];
        assert_eq!(body["type"], motion);
        assert_eq!(body["mass"].as_f64().is_some_and(|mass| mass > 500.0), motion == "dynamic");
        let shape_of = |child| node(child)["extensions"]["OMI_physics_body"]["collider"]["shape"].as_u64();
        let worn: Vec<u64> = list(&node(top)["children"]).iter().filter_map(shape_of).collect();
        assert_eq!(worn, (0..shapes.len() as u64).collect::<Vec<_>>());

        let collision = Collision::from_glb(&std::fs::read(file).unwrap()).unwrap();
        let (meshes, solids): (Vec<_>, Vec<_>) = shapes.iter().partition(|shape| shape["type"] == "trimesh");
        let corners = |shape: &&Value| {
            let indices =
                &document["meshes"][shape["trimesh"]["mesh"].as_u64().unwrap() as usize]["primitives"][0]["indices"];
            document["accessors"][indices.as_u64().unwrap() as usize]["count"].as_u64().unwrap() as usize
        };
        assert!(!solids.is_empty() && solids.len() == collision.solids.len());
        let triangles: usize = collision.meshes.iter().map(|mesh| mesh.triangles.len()).sum();
        assert_eq!(meshes.iter().map(corners).sum::<usize>(), 3 * triangles);
    }
}
