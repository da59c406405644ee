//! The mod of a vehicle that began in Paddock.

use glam::{Affine3A, EulerRot, Quat, Vec3};
use paddock_formats::Out;
use paddock_formats::motion::{GRAVITY, Motion};
use paddock_formats::vehicle::Vehicle;

use super::{Properties, assert_near, baked, car_file, car_mod, exported, fixture, imported, numbers};
use crate::support::{Sandbox, demo, fails, files_under, node, run};

fn car() -> (Vehicle, Properties) {
    (Out::open(demo()).unwrap().load("car").unwrap(), Properties::of(&car_file("Config/vehicles.xml"), 0))
}

fn prefab() -> gltf::Gltf {
    gltf::Gltf::from_slice(&std::fs::read(car_mod().0.join("Unity/vehicleCar.glb")).unwrap()).unwrap()
}

/// The attribute `wanted` of each element that has the tag or the name `which`.
fn values(file: &str, which: &str, wanted: &str) -> Vec<String> {
    let text = car_file(file);
    let document = roxmltree::Document::parse(&text).unwrap();
    let found = document.descendants().filter(|node| node.has_tag_name(which) || node.attribute("name") == Some(which));
    found.map(|node| node.attribute(wanted).unwrap().to_owned()).collect()
}

/// The node at `path` under the prefab's root, and its frame.
fn find<'a>(glb: &'a gltf::Gltf, path: &str) -> (gltf::Node<'a>, Affine3A) {
    let root = glb.default_scene().unwrap().nodes().next().unwrap();
    path.split('/').fold((root, Affine3A::IDENTITY), |(parent, frame), name| {
        let node = parent.children().find(|child| child.name() == Some(name)).unwrap_or_else(|| panic!("no {path}"));
        let local = Affine3A::from_mat4(glam::Mat4::from_cols_array_2d(&node.transform().matrix()));
        (node, frame * local)
    })
}

fn from_unity(point: &[f32]) -> Vec3 {
    Vec3::new(-point[0], point[1], point[2])
}

/// The row of the sheet that starts with `label`, as cells of numbers.
fn cells(label: &str) -> Vec<Vec<f32>> {
    let sheet = car_file("Unity/PREFAB.md");
    let row = sheet.lines().rfind(|line| line.starts_with(&format!("| {label} |"))).unwrap();
    row.trim_matches('|').split('|').skip(1).map(numbers).collect()
}

#[test]
fn its_files_name_each_other() {
    let [name] = &values("Config/vehicles.xml", "vehicle", "name")[..] else { panic!("one vehicle") };
    assert_eq!(values("Config/entityclasses.xml", "entity_class", "name"), [&**name]);
    assert_eq!(values("Config/items.xml", "Vehicle", "value"), [&**name]);
    assert_eq!(
        values("Config/entityclasses.xml", "LootListAlive", "value"),
        values("Config/loot.xml", "lootcontainer", "name")
    );
    let item = values("Config/items.xml", "item", "name");
    assert_eq!((&item, &item[0]), (&values("Config/recipes.xml", "recipe", "name"), &format!("{name}Placeable")));
    let words = car_file("Config/Localization.csv");
    assert_eq!(words, car_file("Config/Localization.txt"));
    for key in [name, &item[0], &values("Config/items.xml", "DescriptionKey", "value")[0]] {
        assert!(words.contains(&format!("\n{key},")), "{key}");
    }
    assert_eq!(values("ModInfo.xml", "Name", "value"), [&**name]);

    let (sounds, vehicles) = (values("Config/sounds.xml", "SoundDataNode", "name"), car_file("Config/vehicles.xml"));
    assert_eq!(car_mod().1["other_sounds"], serde_json::json!([]));
    assert_eq!(files_under(&car_mod().0.join("Unity/Sounds")).len(), sounds.len());
    for (sound, clip) in sounds.iter().zip(values("Config/sounds.xml", "AudioClip", "ClipName")) {
        assert!(vehicles.contains(sound) && clip == format!("#@modfolder:Resources/{name}.unity3d?{sound}"));
        let mut wav = hound::WavReader::open(car_mod().0.join(format!("Unity/Sounds/{sound}.wav"))).unwrap();
        assert_eq!((wav.spec().channels, wav.spec().bits_per_sample), (1, 16));
        assert!(wav.samples::<i16>().any(|sample| sample.unwrap() > 100), "{sound} is silent");
    }
}

#[test]
fn torque_is_for_each_wheel_and_doubled_and_the_prediction_follows_from_it() {
    let (car, xml) = car();
    let Motion::Wheeled(motion) = &car.motion else { panic!("the car has wheels") };
    let scales: Vec<Vec<f32>> =
        (0..4).map(|index| xml.numbers(&format!("wheel{index}.torqueScale_motor_brake"))).collect();
    assert_eq!(scales.iter().map(|scale| scale[0]).collect::<Vec<_>>(), [0.0, 0.0, 1.0, 1.0]);
    assert_near(&[scales[2][1] * xml.numbers("brakeTorque")[0]], &[motion.corners["rear_left"].brake]);
    let acceleration = xml.numbers("motorTorque_turbo")[0] * 0.5 * 2.0 / (car.wheels["rear_left"].radius * motion.mass);
    assert_near(&[acceleration], &[motion.spec_sheet.traction_limit * GRAVITY]);

    let predicted = &car_mod().1["without_turbo"];
    let top_speed = xml.numbers("velocityMax_turbo")[0].min(acceleration / 0.15);
    assert_near(
        &["acceleration", "top_speed"].map(|key| predicted[key].as_f64().unwrap() as f32),
        &[acceleration, top_speed],
    );
}

#[test]
fn seats_are_in_unitys_axes_and_their_targets_lead_back_to_the_wheel_and_the_pedals() {
    let ((car, xml), glb) = (car(), prefab());
    let driver = &car.seats["driver"];
    assert!(driver.hips.x > 0.0 && xml.numbers("seat0.position")[0] < 0.0, "the driver sits on the left");
    assert_eq!([0, 1, 2, 3].map(|seat| xml.text(&format!("seat{seat}.pose"))), ["40", "41", "42", "43"]);
    let exits: Vec<Vec3> = xml.text("seat0.exit").split('~').map(|exit| from_unity(&numbers(exit))).collect();
    let (above, beside) = exits.split_last().unwrap();
    assert!(above.y > car.model.bounds.max.y && beside.len() == driver.exits.len());
    assert!(beside.iter().zip(&driver.exits).all(|(exported, own)| exported.distance(*own) < 0.002));

    let helm = find(&glb, &format!("GameObject/{}", xml.text("handlebars.transform"))).1;
    let [x, y, z] = [0, 1, 2].map(|axis| xml.numbers("seat0.rotation")[axis].to_radians());
    let rotation = Quat::from_euler(EulerRot::YXZ, -y, x, -z);
    let rider = Affine3A::from_rotation_translation(rotation, from_unity(&xml.numbers("seat0.position")));
    for (side, letter) in ["L", "R"].into_iter().enumerate() {
        let socket = |rests: &Option<[String; 2]>| car.model.sockets[&rests.as_ref().unwrap()[side]].position;
        let wrist = helm.transform_point3(from_unity(&xml.numbers(&format!("handlebars.IKHand{letter}Position"))));
        let ankle = rider.transform_point3(from_unity(&xml.numbers(&format!("seat0.IKFoot{letter}Position"))));
        assert!(wrist.distance(socket(&driver.hands)) < 0.08 && wrist.z < socket(&driver.hands).z);
        assert!(ankle.distance(socket(&driver.feet)) < 0.12 && ankle.z < socket(&driver.feet).z);
    }
}

#[test]
fn the_prefab_has_its_front_wheels_first_and_its_paint_first_with_the_colour_in_the_texture() {
    let ((car, xml), glb) = (car(), prefab());
    for (index, name) in ["front_left", "front_right", "rear_left", "rear_right"].into_iter().enumerate() {
        let (wheel, frame) = find(&glb, &format!("GameObject/{}", xml.text(&format!("wheel{index}.tireTransform"))));
        assert!(Vec3::from(frame.translation).distance(car.wheels[name].hub) < 1e-4);
        let bounds = wheel.mesh().unwrap().primitives().map(|primitive| primitive.bounding_box());
        let reach = bounds.flat_map(|each| [-each.min[1], each.max[1], -each.min[2], each.max[2]]).fold(0.0, f32::max);
        assert!((reach - car.wheels[name].radius).abs() < 0.005, "it turns about its hub");
        let collider = find(&glb, &format!("Physics/Wheel{index}")).1.translation;
        assert!(Vec3::from(collider).distance(from_unity(&cells("Position")[index])) < 0.002);
    }
    let body = find(&glb, &format!("GameObject/{}", xml.text("chassis.paint"))).0.children().next().unwrap();
    let paint = body.mesh().unwrap().primitives().next().unwrap().material();
    let finish = paint.pbr_metallic_roughness();
    assert_eq!((paint.name(), paint.index(), finish.base_color_factor()), (Some("paint"), Some(0), [1.0; 4]));
    let gltf::image::Source::View { view, .. } = finish.base_color_texture().unwrap().texture().source().source()
    else {
        panic!("the texture is in the file")
    };
    let png = &glb.blob.as_ref().unwrap()[view.offset()..][..view.length()];
    let texel = image::load_from_memory(png).unwrap().into_rgb8()[(0, 0)].0;
    let original = gltf::Gltf::from_slice(&std::fs::read(demo().join("map/car.glb")).unwrap()).unwrap();
    let colour = original.materials().find(|each| each.name() == Some("paint")).unwrap().pbr_metallic_roughness();
    let encoded =
        |channel: usize| (255.0 * paddock_pipeline::colour::encoded(colour.base_color_factor()[channel])).round();
    assert_eq!(texel.map(f32::from), [0, 1, 2].map(encoded));

    let triangles = |file: &gltf::Gltf| -> usize {
        let shown = file.nodes().filter_map(|node| node.mesh()).flat_map(|mesh| mesh.primitives());
        shown.map(|primitive| primitive.indices().unwrap().count()).sum()
    };
    assert_eq!(triangles(&glb), triangles(&original));
}

#[test]
fn by_the_sheet_each_loaded_wheel_rests_where_it_is_drawn_and_the_boxes_clear_the_ground() {
    let (car, _) = car();
    let Motion::Wheeled(motion) = &car.motion else { panic!("the car has wheels") };
    for (index, name) in ["front_left", "front_right", "rear_left", "rear_right"].into_iter().enumerate() {
        let [distance, spring, target] =
            ["Suspension Distance", "Spring", "Target Position"].map(|row| cells(row)[index][0]);
        let bump = distance * (1.0 - target) - motion.corners[name].load / spring;
        let hub = cells("Position")[index][1] - bump;
        assert!(bump > 0.079 && (hub - car.wheels[name].hub.y).abs() < 0.002, "{bump}, {hub}");
    }
    for index in 0..car.model.colliders.len() {
        let [centre, size] = &cells(&format!("B{index}"))[..] else { panic!("a position and a size") };
        let floor = if centre[2].abs() > car.wheels["front_left"].hub.z { 0.42 } else { 0.3 };
        assert!(centre[1] - size[1] / 2.0 > floor - 0.002, "B{index}");
    }
}

#[test]
fn a_flyer_and_a_pedal_bike_come_back_from_their_mods_as_they_went() {
    let (project, _) = imported(&fixture("older.xml"));
    for (name, class) in [("whirler", "EntityVGyroCopter"), ("boneshaker", "EntityBicycle")] {
        project.write("recipes/own.yaml", format!("extends: {name}\nexports: null\nsound: null\n"));
        exported(&project, &["own"]);
        assert!(project.read("mod/Config/entityclasses.xml").contains(class));
        let (again, _) = imported(&project.dir().join("mod/Config/vehicles.xml"));
        let [before, after] = [&project, &again].map(|project| {
            let (vehicle, motion) = baked(project, "own");
            let motors = motion.flight.motors.values().flat_map(|motor| [motor.drag, motor.speed, motor.spin_up]);
            let forces = motion.flight.forces.values().flat_map(|force| [force.thrust, force.torque]);
            let vectors =
                forces.chain([motion.flight.damping, vehicle.seats["driver"].hips]).flat_map(|each| each.to_array());
            let hop = motion.hop.iter().flat_map(|hop| [hop.height, hop.ahead]);
            motors.chain(vectors).chain(hop).chain(motion.steering.lean).collect::<Vec<f32>>()
        });
        assert_near(&after, &before);
    }
}

#[test]
fn the_garages_vehicles_take_no_name_of_the_games_and_one_that_hovers_is_refused() {
    let project = Sandbox::new();
    project.write("recipes/gyrocopter.yaml", "extends: builtin:gyrocopter\nsound: null\n");
    let flyer = exported(&project, &["gyrocopter"]);
    assert!(project.read("mod/Config/items.xml").contains("\"vehicleGyrocopterPaddockPlaceable\""));
    assert_eq!([flyer.text("seat0.pose"), flyer.text("seat1.pose")], ["50", "51"]);
    let model = || {
        gltf::Gltf::from_slice(&std::fs::read(project.dir().join("mod/Unity/vehicleGyrocopterPaddock.glb")).unwrap())
    };
    for motor in ["motor0", "motor1"] {
        let path = format!("GameObject/{}", flyer.text(&format!("{motor}.transform")));
        assert!(find(&model().unwrap(), &path).0.mesh().is_some());
    }

    project.write("recipes/bike.yaml", "extends: builtin:motorbike\nsound: null\n");
    let bike = exported(&project, &["bike", "--force"]);
    assert!(["20", "30"].contains(&bike.text("seat0.pose")) && bike.text("seat1.pose") == "21");

    let bicycle = exported(&project, &["bicycle", "--force"]);
    assert_eq!(bicycle.text("seat0.pose"), "20");
    let glb =
        gltf::Gltf::from_slice(&std::fs::read(project.dir().join("mod/Unity/vehicleBicyclePaddock.glb")).unwrap())
            .unwrap();
    let pedal = |name| find(&glb, &format!("GameObject/{}/{name}", bicycle.text("pedals.transform"))).1.translation;
    assert!(pedal("PedalL").x > 0.0 && pedal("PedalR").x < 0.0 && !bicycle.0.contains_key("engine"));
    assert!(fails(project.paddock().args(["export", "7dtd", "hover_bike", "-o", "mod"])).contains("it hovers"));
}

#[test]
fn what_would_go_wrong_in_the_game_is_a_warning() {
    let project = Sandbox::new();
    let tall = "motion: { wheeled: { centre_of_mass: { up: 110 cm } } }";
    project.write(
        "recipes/odd.yaml",
        format!("extends: builtin:gyrocopter\nsound: null\nturbo: {{ forward: 5 m/s }}\n{tall}"),
    );
    let said = crate::support::exits(project.paddock().args(["export", "7dtd", "odd", "-o", "mod"]), 0).stderr;
    let said = String::from_utf8(said).unwrap();
    for warning in ["`hold_nose` is left out", "is silent", "the turbo slows it", "roll over in the game"] {
        assert!(said.contains(warning), "{said}");
    }
}

#[test]
fn the_models_pass_the_khronos_validator_and_an_imported_mod_finds_its_own_paths() {
    let (project, _) = imported(&fixture("dune_cart.xml"));
    exported(&project, &["dune_cart"]);
    let cart = project.dir().join("mod/Unity/vehicleDuneCart.glb");
    let glb = gltf::Gltf::from_slice(&std::fs::read(&cart).unwrap()).unwrap();
    let [(kingpin, at), (tyre, hub)] =
        ["Rig/kingpinL", "Rig/kingpinL/tyre"].map(|path| find(&glb, &format!("GameObject/{path}")));
    assert!(kingpin.mesh().is_none() && tyre.mesh().is_some() && at.abs_diff_eq(hub, 1e-5) && hub.translation.x > 0.5);
    assert!(find(&glb, "GameObject/Shell/panels/Body").0.mesh().is_some());
    run(node().arg("checks/validate.mjs").arg(cart).arg(car_mod().0.join("Unity/vehicleCar.glb")));
}
