//! Playing on the keys, nodes that are set up wrongly, and the `godot` profile with no add-on.

use serde_json::json;

use super::{figures, godot, import, measure, outcome, scripted};
use crate::game::number;
use crate::support::{Sandbox, paddock, root, run};

#[test]
fn the_player_walks_gets_in_by_the_door_drives_with_hands_on_the_wheel_and_gets_out() {
    let found = measure("playing", "jolt", 60, &[]);
    for (key, least, most) in [
        ("walked", 3.5, 4.5),
        ("door_in", 0.9, 1.3),
        ("door_after", 0.0, 0.0),
        ("idle_rpm", 600.0, 1100.0),
        ("wheel_turn", 0.5, 3.0),
        // From the wrist, so it is the length of the palm.
        ("hands_straight", 0.05, 0.12),
        ("hands_turned", 0.05, 0.12),
        ("speed", 12.0, 20.0),
        ("brake_glow", 5.9, 6.1),
        ("door_out", 0.9, 1.3),
        ("stands_at", 1.2, 2.5),
        ("rpm_after", 0.0, 0.0),
    ] {
        assert!((least..=most).contains(&number(&found[key])), "{key} in {found}");
    }
    assert!(["has_camera", "beam", "is_passenger", "outlives_vehicle"].iter().all(|key| found[key] == true), "{found}");
    assert!(found["enters_from_afar"] == false && found["leaves_at_speed"] == false, "{found}");
    let shown: f32 = found["hud"].as_str().unwrap().trim_end_matches(" km/h").parse().unwrap();
    assert!((shown - 3.6 * number(&found["speed"])).abs() < 1.5, "{found}");
}

#[test]
fn a_race_outlasts_stopped_time_a_moved_level_freed_nodes_and_a_users_script() {
    for engine in ["jolt", "jolt,threaded"] {
        let found = figures(&mut scripted(godot(super::demo(), None), "upsets", engine, 60));
        for (key, least, most) in [
            ("eye_height", 1.5, 1.8),
            ("camera_height", 2.0, 3.0),
            ("lap_after_a_move", 50.0, 60.0),
            ("mass_when_ready", 1000.0, 2000.0),
            ("speed", 12.0, 20.0),
            ("needle", 60.0, 240.0),
        ] {
            assert!((least..=most).contains(&number(&found[key])), "{key} in {found}");
        }
        assert!(found["told_after_a_restart"] == json!([]) && found["freed"] == json!([null, null]), "{found}");
        assert_eq!(found["paint"], "(0.0, 0.0, 1.0, 1.0)");
        assert_eq!([0, 1].map(|axis| (10.0 * number(&found["number_shift"][axis])).round()), [7.0, 5.0]);
    }
}

#[test]
fn each_node_that_is_set_up_wrongly_gives_one_error_with_its_cause() {
    let (found, errors) = outcome(&mut scripted(godot(super::demo(), None), "faults", "jolt", 60));
    let expected = [
        ("PaddockVehicle3D", "`definition` needs the vehicle's JSON"),
        ("PaddockRace3D", "`track` needs the track's JSON"),
        ("PaddockRider3D", "`rig` needs the rig's JSON"),
        ("PaddockEffect3D", "`definition` needs the effect's JSON"),
        ("PaddockLevel3D", "`definition` needs the level's JSON"),
        ("PaddockAudioStream", "`patch` needs the sound's JSON"),
        ("Newer", "newer.json has format version 2"),
        ("Horse", "not wheeled"),
        ("Sound", "it holds a paddock/sound, not a paddock/vehicle"),
        ("Scaled", "It is scaled"),
        ("Stale", "car.glb is stale"),
    ];
    let is_told =
        |(node, cause): &(&str, &str)| errors.iter().any(|it| it.contains(&format!("{node}: ")) && it.contains(cause));
    assert!(errors.len() == expected.len() && expected.iter().all(is_told), "{errors:#?}");
    assert!(found["answers"] == json!([[], [], false, false, false, false]) && found["is_finite"] == true, "{found}");
}

#[test]
fn the_godot_profile_needs_no_add_on_for_mass_collision_lights_the_course_and_loops() {
    let project = Sandbox::new();
    let recipes = root().join("recipes");
    let assets = ["demo", "car", "horse", "hover_bike", "mannequin"];
    run(paddock()
        .args(["build", "--profile=godot", "--recipes"])
        .arg(recipes)
        .arg("--out")
        .arg(project.dir().join("out")));
    for (asset, folder) in assets.into_iter().zip(["map", "map", "map", "map", "pose"]) {
        let file = format!("{folder}/{asset}.glb");
        project.write(&file, std::fs::read(project.dir().join("out").join(&file)).unwrap());
    }
    let level: serde_json::Value = serde_json::from_str(&project.read("out/map/demo.json")).unwrap();
    let car: serde_json::Value = serde_json::from_str(&project.read("out/map/car.json")).unwrap();
    project.write("out/.gdignore", "");
    project.write("project.godot", "config_version=5\n[physics]\n3d/physics_engine=\"Jolt Physics\"\n");
    import(project.dir());
    let found = figures(&mut scripted(godot(project.dir(), None), "plain", "jolt", 60));
    println!("{found}");
    let (wheeled, sun) = (&car["motion"]["wheeled"], &level["sky"]["sun"]);
    for (key, expected) in [
        ("mass", &wheeled["mass"]),
        ("centre_height", &wheeled["centre_of_mass"][1]),
        ("inertia", &wheeled["inertia"][1]),
        ("sun", &sun["intensity"]),
        ("sun_height", &sun["direction"][1]),
        ("lamps", &json!(level["lights"].as_array().unwrap().len())),
        ("lamp", &level["lights"][0]["intensity"]),
        ("falloff", &json!(2)),
        ("walk_speed", &json!(1.4)),
        ("coat_paint", &json!(1)),
    ] {
        assert!((number(&found[key]) / number(expected) - 1.0).abs() < 1e-3, "{key} is not {expected} in {found}");
    }
    assert!(number(&found["rays"]) > 15_000.0 && found["misses"] == 0 && found["road_surface"] == "tarmac");
    assert!(number(&found["meshes"]) < 60.0 && number(&found["grid"]) >= 5.0 && number(&found["coat_carpet"]) == 0.0);
    assert_eq!(found["loops"], json!(["idle", "run", "walk"]));
    assert_eq!(
        [&found["horse"], &found["hover_bike"][1]],
        [&json!(["physics_body", "AnimatableBody3D"]), &json!("AnimatableBody3D")]
    );
}

#[test]
fn a_downloads_materials_are_whole_and_the_driver_moves_the_seat_and_the_wheel() {
    let found = measure("downloads", "jolt", 60, &[]);
    let (paint, grille, lens) = (&found["paint"], &found["grille"], &found["lens"]);
    assert_eq!(paint["maps"], json!(["albedo", "normal", "roughness", "ao", "emission", "clearcoat"]), "{found}");
    assert!(paint["tangents"] == true && paint["ao_on_second_uvs"] == true && paint["coat"] == 0.5, "{found}");
    assert!(grille["is_cut_out"] == true && grille["cutoff"] == 0.25 && grille["repeats"] == false, "{found}");
    assert!(lens["is_blended"] == true && lens["maps"] == json!(["albedo"]), "{found}");
    let fit = std::fs::read_to_string(super::demo().join("out/pose/car.mannequin.json")).unwrap();
    let fit: serde_json::Value = serde_json::from_str(&fit).unwrap();
    let [slide, height, reach] =
        ["slide", "height", "reach"].map(|key| number(&fit["seats"]["driver"]["adjusted"][key]));
    let travel = (slide * slide + height * height).sqrt();
    assert!(travel > 0.01 && reach > 0.01, "{fit}");
    for (group, expected) in [("front_seat_left", travel), ("front_seat_right", 0.0), ("steeringWheel", reach)] {
        assert!((number(&found[group]) - expected).abs() < 0.002, "{group} in {found}");
    }
}

#[test]
fn each_ground_has_its_sound_and_the_tunnel_reverberates_and_keeps_out_the_wind() {
    let found = measure("world_sound", "jolt", 60, &[]);
    let are_heard = ["tarmac", "gravel", "is_windy"].iter().all(|key| found[key] == true);
    assert!(are_heard && found["crunches_on_tarmac"] == false, "{found}");
    let [open, tunnel] = ["open", "tunnel"].map(|place| ["wet", "wind"].map(|key| number(&found[place][key])));
    assert!(open[0] < 0.05 && tunnel[0] > 0.2 && tunnel[1] < open[1] - 10.0, "{found}");
    assert!(number(&found["listener_outside"]) < 0.05, "{found}");
}
