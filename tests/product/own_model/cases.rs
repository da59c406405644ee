//! The files of `tests/models`, each of which stands for a kind of download.

use std::fs;

use glam::Vec3;
use paddock_formats::Out;
use paddock_formats::pose::{Fit, Rig};
use serde_json::{Value, json};

use super::baked::{Baked, with_models};
use super::cabin::assert_riders_belong;
use super::driving::drives;
use crate::support::{Sandbox, corpus, exits, fails, node, root, run};

fn recipe(file: &str) -> String {
    format!("extends: builtin:sports_gear\nbody: {file}")
}

#[test]
fn riders_are_inside_each_car_at_a_real_size_and_see_the_road() {
    for (case, length) in [
        ("blind", 4.2),
        ("van", 4.8),
        ("van_facing_x", 4.8),
        ("open_top", 4.4),
        ("giant", 4.2),
        ("toy", 4.2),
        ("backdrop", 4.2),
        ("joined_axles", 4.2),
        ("mirrored", 4.2),
    ] {
        let baked = drives(with_models(&recipe(&format!("{case}.gltf"))));
        assert!((baked.size().z - length).abs() < 0.2, "{case}: {}", baked.size());
        assert_riders_belong(&baked, case);
        let (vehicle, shell) = (&baked.vehicle, &baked.drawn(None)["shell"]);
        let tallest = shell.iter().filter(|point| point.y > 0.98 * baked.size().y).map(|point| point.z);
        assert!(case == "open_top" || tallest.clone().sum::<f32>() < 0.0, "{case}: its bonnet is at the back");
        match case {
            "joined_axles" => {
                assert!(vehicle.wheels.values().all(|wheel| (wheel.radius - 0.33).abs() < 0.002));
                assert_eq!(baked.materials_of(Some("wheel_rear_left")), ["rim", "rubber"]);
            }
            "open_top" => {
                let ahead = vehicle.model.groups["steering_wheel"].pivot - vehicle.seats["driver"].hips;
                assert!(ahead.x.abs() < 0.01 && (0.3..0.55).contains(&ahead.z), "{ahead}");
            }
            _ => {}
        }
    }
}

#[test]
fn a_compressed_car_is_the_same_as_a_plain_one() {
    let [plain, draco, meshopt] =
        ["uv_transform.gltf", "car_draco.glb", "car_meshopt.glb"].map(|file| Baked::of(with_models(&recipe(file))));
    for packed in [draco, meshopt] {
        assert!(packed.size().abs_diff_eq(plain.size(), 0.002) && packed.warnings.is_empty(), "{}", packed.warnings);
        assert_eq!(packed.triangles(), plain.triangles());
        assert!(packed.vehicle.wheels[0].hub.abs_diff_eq(plain.vehicle.wheels[0].hub, 0.002));
    }
}

#[test]
fn paddocks_own_web_profile_reads_back_with_its_instances() {
    let sandbox = Sandbox::new();
    let posts = "a: { use: builtin:guard_post, at: { along: 0 } }, b: { use: builtin:guard_post, at: { along: 9 m } }";
    sandbox.write("recipes/yard.yaml", format!("extends: builtin:outdoors\nground: {{ size: 40 m, material: concrete }}\nprops: {{ {posts} }}\nplayer: {{ at: {{ across: 5 m }} }}"));
    let [plain, web] = ["default", "web"].map(|profile| {
        run(sandbox.paddock().args(["map", "yard", "--profile", profile]));
        serde_json::from_str::<Value>(&run(sandbox.paddock().args(["map", "inspect", "out/map/yard.glb", "--json"])))
            .unwrap()
    });
    let corner = |report: &Value| serde_json::from_value::<Vec3>(report["bounds"]["max"].clone()).unwrap();
    assert!(plain["triangles"] == web["triangles"] && corner(&plain).abs_diff_eq(corner(&web), 0.01), "{plain} {web}");
}

/// A GLB of `tests/models` with its JSON changed.
fn edited(file: &str, edit: impl Fn(&mut Value)) -> Vec<u8> {
    let bytes = fs::read(root().join("tests/models").join(file)).unwrap();
    let glb = gltf::Glb::from_slice(&bytes).unwrap();
    let mut json = serde_json::from_slice(&glb.json).unwrap();
    edit(&mut json);
    gltf::Glb { json: json.to_string().into_bytes().into(), ..glb }.to_vec().unwrap()
}

#[test]
fn a_small_compressed_file_that_claims_a_huge_mesh_is_refused_before_it_is_decoded() {
    let counts = |json: &mut Value| {
        json["accessors"].as_array_mut().unwrap().iter_mut().for_each(|it| it["count"] = json!(3_000_000_000_u32));
    };
    let stream = |json: &mut Value| {
        let views = json["bufferViews"].as_array_mut().unwrap().iter_mut();
        views
            .filter_map(|view| view.pointer_mut("/extensions/EXT_meshopt_compression/count"))
            .for_each(|it| *it = json!(900_000_000));
    };
    // Draco's own header: its magic, version, mesh, sequential coding and no flags, then 2^30 faces and points.
    let header = b"DRACO\x02\x02\x01\x00\x00\x00\x80\x80\x80\x80\x04\x80\x80\x80\x80\x04\x00";
    let mut liar = edited("car_draco.glb", |_| {});
    let start = liar.windows(5).position(|bytes| bytes == b"DRACO").unwrap();
    liar[start..start + header.len()].copy_from_slice(header);
    for (file, cause) in [
        (edited("car_draco.glb", counts), "more than 6000000 triangles"),
        (edited("car_meshopt.glb", counts), "more than 6000000 triangles"),
        (edited("car_meshopt.glb", stream), "more than 1073741824 bytes"),
        (liar, "cannot use `bomb.glb`"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("bomb.glb", file);
        let message = fails(sandbox.paddock().args(["map", "inspect", "bomb.glb"]));
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn odd_but_valid_files_are_read_and_what_is_left_out_is_said_once() {
    let sandbox = with_models("kind: prop\nparts: { it: { file: animation_pointer.gltf } }");
    let decimals = sandbox.read("recipes/clamp.gltf").replace("5126", "5126.0").replace("33071", "3.3071e4");
    sandbox.write("recipes/decimals.gltf", decimals);
    let files = [
        "blender_two_scenes.glb",
        "empty_second_scene.gltf",
        "animation_pointer.gltf",
        "sparse_no_view.gltf",
        "decimals.gltf",
    ];
    for (number, file) in files.iter().enumerate() {
        sandbox.write(
            &format!("recipes/p{number}.yaml"),
            format!("kind: prop\nparts: {{ it: {{ file: {file}, allow: [grounded] }} }}"),
        );
    }
    let said = String::from_utf8(exits(sandbox.paddock().arg("map"), 0).stderr).unwrap();
    assert_eq!(said.matches("left out of `animation_pointer.gltf`: animations").count(), 1, "{said}");
}

fn fitted(sandbox: &Sandbox, rig: &str) -> Value {
    let output =
        exits(sandbox.paddock().args(["pose", "fit", rig, "--vehicle", "car", "-o", "fitted.glb", "--json"]), 0);
    assert_eq!(String::from_utf8_lossy(&output.stderr), "", "{rig}");
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn a_figure_fits_the_car_however_it_is_packed_and_the_khronos_validator_accepts_it() {
    let sandbox = with_models("kind: rig");
    for rig in ["figure.gltf", "figure_draco.glb", "figure_meshopt.glb", "figure_false_hand.gltf"] {
        let report = fitted(&sandbox, &format!("recipes/{rig}"));
        assert!(
            (report["height"].as_f64().unwrap() - 1.77).abs() < 0.01 && report["fit"]["lean"].is_null(),
            "{report}"
        );
        assert_eq!(report["bones"]["hand.l"]["name"], if rig.contains("false") { "Palm2.L" } else { "LeftHand" });
        run(node().arg("checks/validate.mjs").arg(sandbox.dir().join("fitted.glb")));
    }
}

#[test]
fn adults_of_every_height_and_build_fit_the_car_with_their_backs_on_the_seat() {
    let sandbox = Sandbox::new();
    sandbox.write("recipes/car.yaml", "extends: builtin:car");
    for (height, arms, legs) in [155, 175, 195]
        .into_iter()
        .flat_map(|it| [90, 110].map(|arms| [90, 110].map(|legs| (it, arms, legs))))
        .flatten()
    {
        let recipe = format!("kind: rig\nheight: {height} cm\nproportions: {{ arms: {arms}%, legs: {legs}% }}");
        sandbox.write(&format!("recipes/adult_{height}_{arms}_{legs}.yaml"), recipe);
    }
    assert_eq!(String::from_utf8_lossy(&exits(sandbox.paddock().arg("build"), 0).stderr), "");
    let out = Out::open(sandbox.dir().join("out")).unwrap();
    let driver = |rig: &str| out.load::<Fit>(&format!("car.{rig}")).unwrap().seats["driver"].clone();
    assert!(out.names::<Rig>().len() >= 12 && out.names::<Rig>().iter().all(|rig| driver(rig).lean == 0.0));
    let [short, tall] = ["adult_155_90_90", "adult_195_110_110"].map(|rig| driver(rig).adjusted.unwrap());
    assert!(short.slide > tall.slide + 0.15 && short.height > tall.height, "{short:?} {tall:?}");
}

#[test]
#[ignore = "needs PADDOCK_CORPUS"]
fn downloaded_adults_fit_the_car_with_their_backs_on_the_seat() {
    for rig in ["ready_player_me.glb", "vroid.glb"] {
        let report = fitted(&Sandbox::new(), &corpus().join("downloads/characters").join(rig).to_string_lossy());
        assert!(report["fit"]["lean"].is_null(), "{report}");
    }
}
