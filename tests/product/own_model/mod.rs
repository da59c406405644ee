//! A vehicle's `body`, from models that the tests make and from other people's.

mod baked;
mod cabin;
mod cases;
mod driving;
mod maker;
mod materials;

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Affine3A, Vec3};
use serde_json::Value;

use crate::support::{fails, run};
use baked::{Baked, project};
use maker::{HUB, Model, RADIUS, STEERING_WHEEL, Shape, WIDTH, tyre};

fn car(steer: f32, camber: f32) -> Model {
    Model::car(&tyre(24, 8), steer, camber)
}

fn scaled(by: f32) -> Affine3A {
    Affine3A::from_scale(Vec3::splat(by))
}

/// The wheels are where the maker put them and turn true, with their rims, valves and discs and without their calipers.
fn assert_is_the_car(baked: &Baked, case: &str) {
    let wheels = &baked.vehicle.wheels;
    assert_eq!(wheels.keys().collect::<Vec<_>>(), ["front_left", "front_right", "rear_left", "rear_right"], "{case}");
    for (wheel, [across, along]) in wheels.values().zip([[1.0, 1.0], [-1.0, 1.0], [1.0, -1.0], [-1.0, -1.0]]) {
        assert!(wheel.hub.abs_diff_eq(HUB * Vec3::new(across, 1.0, along), 0.002), "{case}: {wheel:?}");
        assert!((wheel.radius - RADIUS).abs() < 0.001 && (wheel.width - WIDTH).abs() < 0.002, "{case}: {wheel:?}");
        assert_eq!(wheel.lock > 0.0, along > 0.0, "{case}");
        assert_eq!(baked.materials_of(Some(&wheel.group)), ["Brass", "Chrome", "Rubber", "Steel"], "{case}");
    }
    assert!(baked.run_out(24) < 0.0005, "{case}: {}", baked.run_out(24));
    let body = baked.drawn(None);
    assert_eq!(body.keys().collect::<Vec<_>>(), ["Chrome", "Glass", "Lens", "Paint", "Rubber", "Yellow"], "{case}");
    assert!(body["Lens"].iter().chain(&body["Chrome"]).all(|point| point.z > 2.0), "{case}: it is back to front");
    assert!(body["Rubber"].iter().all(|point| point.z < -2.0), "{case}: only the spare stays");
}

#[test]
fn a_car_is_found_however_its_file_is_turned_scaled_and_arranged() {
    let sketchfab = [Affine3A::from_rotation_x(-FRAC_PI_2), scaled(100.0), Affine3A::from_rotation_x(FRAC_PI_2)];
    let askew = Affine3A::from_translation(Vec3::new(40.0, -7.0, 12.0)) * Affine3A::from_rotation_y(2.2);
    let tilted = Affine3A::from_rotation_y(0.7) * Affine3A::from_rotation_x(-0.3) * Affine3A::from_rotation_z(0.2);
    for (case, model, roots) in [
        ("tilted for display", car(0.3, 0.0), &[tilted][..]),
        ("in centimetres, steered and cambered", car(0.5, 0.06), &sketchfab[..]),
        ("in inches and askew", car(0.0, 0.0), &[scaled(1.0 / 0.0254), askew]),
        ("with Z up, in millimetres", car(0.0, 0.02), &[Affine3A::from_rotation_x(FRAC_PI_2), scaled(1000.0)]),
        ("mirrored, and scaled twice", car(0.0, 0.0), &[Affine3A::from_scale(Vec3::new(0.01, 0.01, -0.01))]),
        ("with no names", car(-0.4, 0.03).unnamed(), &[Affine3A::from_rotation_y(PI)]),
        ("merged by material", car(0.3, 0.0).by_material(), &[Affine3A::from_rotation_y(-FRAC_PI_2)]),
    ] {
        let baked = Baked::car(&model.glb(roots), "");
        assert_eq!(baked.warnings, "", "{case}");
        assert_is_the_car(&baked, case);
    }
}

#[test]
fn a_guess_at_the_front_or_the_size_is_said_and_the_recipe_can_answer_it() {
    let model = car(0.0, 0.0).by_material().glb(&[scaled(7.0), Affine3A::from_rotation_y(PI)]);
    let guessed = Baked::car(&model, "").warnings;
    assert!(guessed.contains("if it drives backwards") && guessed.contains("no usual unit"), "{guessed}");
    for keys in ["forward: -z, length: 4.5 m", "forward: -z, up: +y, scale: 1 / 7"] {
        let told = Baked::car(&model, keys);
        assert_eq!(told.warnings, "");
        assert_is_the_car(&told, keys);
    }
}

#[test]
fn the_driver_sits_at_the_steering_wheel_which_turns_and_the_colliders_clear_the_road() {
    let baked = Baked::car(&car(0.0, 0.0).glb(&[]), "");
    let (model, seats) = (&baked.vehicle.model, &baked.vehicle.seats);
    assert_eq!(baked.materials_of(Some("steering_wheel")), ["Leather"]);
    assert!(model.groups["steering_wheel"].pivot.abs_diff_eq(STEERING_WHEEL, 0.002));
    assert_eq!((seats["driver"].hips.x, seats["passenger"].hips.x), (STEERING_WHEEL.x, -STEERING_WHEEL.x));
    let [left, right] =
        seats["driver"].hands.clone().unwrap().map(|grip| model.sockets[&grip].position - STEERING_WHEEL);
    assert!(left.x > 0.1 && right.x < -0.1 && (left.length() - 0.17).abs() < 0.005, "{left} {right}");
    let paddock_formats::motion::Motion::Wheeled(motion) = &baked.vehicle.motion else { panic!("it has no wheels") };
    assert!(model.colliders.len() == 3 && motion.spec_sheet.ground_clearance > baked.vehicle.wheels[0].bump);
}

#[test]
fn a_motorbike_on_its_stand_is_stood_up_and_its_fork_steers() {
    let leaning = [Affine3A::from_rotation_y(1.0), Affine3A::from_rotation_z(0.2)];
    let baked = Baked::of(project(
        &Model::bike(&tyre(24, 8)).glb(&leaning),
        "extends: builtin:bike_gear\ntags: bike\nbody: model.glb",
    ));
    assert_eq!(baked.warnings, "");
    for (name, along) in [("front", 0.7), ("rear", -0.7)] {
        assert!(baked.vehicle.wheels[name].hub.abs_diff_eq(Vec3::new(0.0, RADIUS, along), 0.002));
    }
    assert!(baked.run_out(24) < 0.0005);
    assert!(baked.drawn(None)["Paint"].iter().all(|point| (point.x.abs() - 0.16).abs() < 0.002));
    assert!(baked.materials_of(Some("handlebar")).contains(&"Steel".to_owned()));
    assert!((baked.vehicle.seats["driver"].hips.y - 0.9).abs() < 0.02);
}

#[test]
fn square_wheels_are_found_by_name_and_fused_ones_are_cut_out_by_size() {
    let mut cart = car(0.0, 0.0).without("Rim").without("Valve").without("Brake");
    for part in cart.0.iter_mut().filter(|part| part.node.starts_with("Tire")) {
        part.shape = Shape::block([0.18, -0.53, 0.17], [0.42, 0.13, 0.83]);
    }
    let hubs = |baked: &Baked| baked.vehicle.wheels.values().map(|wheel| wheel.hub).collect::<Vec<_>>();
    let named = Baked::car(&cart.glb(&[]), "");
    assert!(hubs(&named)[0].abs_diff_eq(HUB, 0.001));
    assert_eq!(hubs(&Baked::car(&cart.by_material().glb(&[]), "wheels: [rub*], forward: +z")), hubs(&named));

    let axle = |along| {
        format!(
            "{{ hub: {{ along: {along}, up: 0.33, across: 0.78 }}, radius: 0.33, width: 0.24, bump: 0.08, mirror: across }}"
        )
    };
    let wheels = format!("wheels: {{ front: {}, rear: {} }}", axle(1.35), axle(-1.35));
    let recipe = format!("extends: builtin:sports_gear\nbody: model.glb\n{wheels}");
    let cut = Baked::of(project(&car(0.0, 0.0).glb(&[]), &recipe));
    assert_eq!(cut.materials_of(Some("wheel_rear_right")), ["Brass", "Chrome", "Rubber", "Steel"]);
    assert!(cut.run_out(24) < 0.0005);
}

#[test]
fn materials_and_parts_are_overridden_by_name() {
    let keys =
        "omit: [wheel_5, Lens], fixed: BrakeDisc*, materials: { Glass: glass, pa*: { colour: red, metallic: 0.5 } }";
    let recipe = format!("extends: builtin:sports_gear\nbody: {{ file: model.glb, {keys} }}\npaint: Paint");
    let baked = Baked::of(project(&car(0.0, 0.0).glb(&[]), &recipe));
    assert_eq!(baked.materials_of(None), ["Chrome", "Paint", "Steel", "Yellow", "glass"]);
    let pbr =
        |name: &str| baked.glb.materials().find(|each| each.name() == Some(name)).unwrap().pbr_metallic_roughness();
    assert_eq!(
        (pbr("body.Paint").base_color_factor(), pbr("body.Paint").metallic_factor()),
        ([1.0, 0.0, 0.0, 1.0], 0.5)
    );
    assert!(pbr("glass").base_color_factor()[3] < 1.0);
    assert_eq!(baked.vehicle.upkeep.paint, ["body.Paint"]);
}

#[test]
fn a_dense_model_keeps_to_its_budget_which_changes_no_committed_text() {
    let model = Model::car(&tyre(192, 48), 0.3, 0.0).glb(&[]);
    let [fine, coarse] = [20_000, 8000].map(|budget| {
        let baked = Baked::car(&model, &format!("triangles: {budget}"));
        let drawn = baked.triangles();
        assert!((budget * 9 / 10..=budget).contains(&drawn), "{drawn} of {budget}");
        assert!(baked.run_out(24) < 0.005, "{}", baked.run_out(24));
        baked.sandbox.write("recipes/rider.yaml", "extends: builtin:mannequin\nvehicles: [mine]");
        run(baked.sandbox.paddock().arg("pose"));
        ["map/mine.json", "map/mine.svg", "pose/mine.rider.svg"].map(|file| baked.sandbox.read(&format!("out/{file}")))
    });
    assert!(fine == coarse);
}

#[test]
fn inspect_lists_nodes_bounds_materials_and_wheels() {
    let sandbox = project(&car(0.35, 0.0).glb(&[scaled(100.0), Affine3A::from_rotation_y(FRAC_PI_2)]), "");
    let inspect = |flags: &[&str]| run(sandbox.paddock().args(["map", "inspect", "recipes/model.glb"]).args(flags));
    let report: Value = serde_json::from_str(&inspect(&["--json"])).unwrap();
    let shell = report["nodes"].as_array().unwrap().iter().find(|node| node["name"] == "Shell").unwrap();
    assert_eq!(
        (&shell["depth"], &shell["triangles"], &shell["materials"][0]),
        (&2.into(), &12.into(), &"Paint".into())
    );
    assert!((shell["bounds"]["max"][0].as_f64().unwrap() - 210.0).abs() < 0.01);
    assert_eq!((&report["forward"]["value"], &report["scale"]["value"]), (&"+x".into(), &0.01.into()));
    let wheel = &report["wheels"][1];
    assert_eq!((&wheel["name"], &wheel["calipers"][0]), (&"front_right".into(), &"Caliper_FR".into()));
    assert!((wheel["straightened"].as_f64().unwrap() - 20.1).abs() < 0.11);

    inspect(&["--draw", "found.svg"]);
    let drawing = sandbox.read("found.svg");
    let parsed = roxmltree::Document::parse(&drawing).unwrap();
    let titles: Vec<_> =
        parsed.descendants().filter(|it| it.has_tag_name("title")).filter_map(|it| it.text()).collect();
    assert!(["front_left", "rear_right", "steering", "driver"].iter().all(|name| titles.contains(name)), "{titles:?}");

    // Its seats are the ones that the build gives, and can be pasted into the recipe.
    let text = inspect(&[]);
    assert!(text.contains("rear_left: hub { along: -135 cm, up: 33 cm, across: 78 cm }, radius 33 cm"), "{text}");
    let recipe = "extends: builtin:sports_gear\nbody: model.glb\n";
    sandbox.write("recipes/mine.yaml", recipe);
    let found = Baked::of(sandbox);
    found.sandbox.write("recipes/mine.yaml", recipe.to_owned() + &text[text.find("seats:").unwrap()..]);
    assert_eq!(Baked::of(found.sandbox).vehicle.seats, found.vehicle.seats);
}

#[test]
fn a_model_with_no_wheels_names_its_nodes_and_writes_nothing() {
    let wheelless = ["Tire", "Rim", "Brake"].into_iter().fold(car(0.0, 0.0), Model::without).glb(&[]);
    let sandbox = project(&wheelless, "extends: builtin:sports_gear\nbody: model.glb");
    let message = fails(sandbox.paddock().arg("build"));
    assert!(message.contains("no wheels in `model.glb`") && message.contains("`Shell`"), "{message}");
    assert!(!sandbox.dir().join("out/map").exists());
    assert!(run(sandbox.paddock().args(["map", "inspect", "recipes/model.glb"])).contains("none found"));
    sandbox.write("recipes/mine.yaml", "kind: vehicle\nbody: { file: model.glb, wheels: [] }");
    assert!(Baked::of(sandbox).vehicle.wheels.is_empty());
}

#[test]
fn what_stands_about_a_car_is_left_out_with_a_note_unless_the_recipe_keeps_it() {
    for (node, min, max, reason) in [
        ("Plane", [-9.0, -0.002, -9.0], [9.0, 0.0, 9.0], "the backdrop"),
        ("Object", [-3.0, -0.4, -3.5], [3.0, 0.0, 3.5], "the backdrop"),
        ("Wall", [-400.0, 0.0, -400.0], [400.0, 300.0, -399.0], "what stands apart from it"),
        ("UCX_Shell", [-0.9, 0.1, -2.3], [0.9, 1.5, 2.3], "collision shapes"),
    ] {
        let mut staged = car(0.0, 0.0);
        staged.add(node, "Stage", Shape::block(min, max), Affine3A::IDENTITY);
        let baked = Baked::car(&staged.glb(&[]), "");
        assert_eq!(baked.warnings, format!("note: left out of `model.glb`: {reason} (`{node}`)\n"));
        assert_is_the_car(&baked, node);
        if reason == "collision shapes" {
            assert!(Baked::car(&staged.glb(&[]), "keep: ucx*").materials_of(None).contains(&"Stage".to_owned()));
        }
    }
}

#[test]
fn a_wheel_from_a_file_of_its_own_goes_in_each_arch_with_its_face_outward() {
    let mut body = Model::default();
    for [rear, front, bottom] in
        [[-2.1, -1.72, 0.2], [-1.72, -0.98, 0.72], [-0.98, 0.98, 0.2], [0.98, 1.72, 0.72], [1.72, 2.1, 0.2]]
    {
        body.add("Shell", "Paint", Shape::block([-0.9, bottom, rear], [0.9, 0.9, front]), Affine3A::IDENTITY);
    }
    body.add("Cabin", "Paint", Shape::block([-0.7, 0.9, -1.5], [0.7, 1.45, 0.5]), Affine3A::IDENTITY);
    let mut wheel = Model::default();
    let askew = Affine3A::from_translation(Vec3::splat(7.0)) * Affine3A::from_rotation_z(2.0);
    wheel.add("Tyre", "Rubber", tyre(24, 8), askew);
    wheel.add("Cap", "Chrome", Shape::turned(&[[0.1, 0.01], [0.1, 0.15], [0.12, 0.01]], 24), askew);
    for (unit, tolerance) in [(1.0, 0.001), (100.0, 0.06)] {
        let sandbox =
            project(&body.glb(&[]), "extends: builtin:sports_gear\nbody: { file: model.glb, wheel: wheel.glb }");
        sandbox.write("recipes/wheel.glb", wheel.glb(&[scaled(unit)]));
        let baked = Baked::of(sandbox);
        assert_eq!((baked.vehicle.wheels.len(), baked.warnings.as_str()), (4, ""));
        for wheel in baked.vehicle.wheels.values() {
            assert!((wheel.hub.z.abs() - 1.35).abs() < 0.03 && (wheel.radius - RADIUS).abs() < tolerance, "{wheel:?}");
            assert!(baked.drawn(Some(&wheel.group))["wheel.Chrome"].iter().all(|point| point.x * wheel.hub.x > 0.0));
        }
        assert!(baked.run_out(24) < 0.0005);
    }
}

#[test]
fn a_third_axle_is_the_middle_one_and_twin_tyres_are_one_wheel() {
    let mut lorry = car(0.0, 0.0);
    for across in [0.78, 0.51, -0.51, -0.78] {
        lorry.wheel("Twin", &tyre(24, 8), Affine3A::from_translation(Vec3::new(across, RADIUS, -0.6)));
    }
    let baked = Baked::car(&lorry.glb(&[]), "");
    let twin = &baked.vehicle.wheels["middle_left"];
    assert_eq!((baked.vehicle.wheels.len(), twin.lock), (6, 0.0));
    assert!(
        twin.hub.abs_diff_eq(Vec3::new(0.645, RADIUS, -0.6), 0.001) && (twin.width - 0.51).abs() < 0.001,
        "{twin:?}"
    );
}

#[test]
fn loose_pieces_that_cannot_be_collapsed_still_keep_to_the_budget() {
    let mut hairy = car(0.0, 0.0);
    for at in 0..600_u16 {
        let place = Affine3A::from_translation(Vec3::new(0.0, 1.5, f32::from(at) * 0.005 - 1.5));
        hairy.add("Slat", "Paint", Shape::block([-0.6, 0.0, 0.0], [0.6, 0.5, 0.002]), place);
    }
    let drawn = Baked::car(&hairy.glb(&[]), "triangles: 1000").triangles();
    assert!((200..=1000).contains(&drawn), "{drawn}");
}

#[test]
fn a_car_on_its_side_does_not_stand_on_two_knobs() {
    let mut model = car(0.0, 0.0);
    for along in [0.0, 0.2] {
        let place = Affine3A::from_translation(Vec3::new(-1.0, 0.9, along)) * Affine3A::from_rotation_z(FRAC_PI_2);
        model.add("Knob", "Paint", Shape::tube(0.01, [0.005, 0.04], 12), place);
    }
    assert_is_the_car(&Baked::car(&model.glb(&[Affine3A::from_rotation_z(FRAC_PI_2)]), ""), "on its side");
}

#[test]
fn a_motorbike_with_no_names_is_levelled_sized_and_faced_by_its_shape() {
    for (pitch, heading, scale) in [(0.1, PI, 1.0), (-0.2, 0.0, 1.0), (0.0, FRAC_PI_2, 1.5)] {
        let roots = [Affine3A::from_rotation_y(heading), Affine3A::from_rotation_x(pitch), scaled(scale)];
        let model = Model::bike(&tyre(24, 8)).unnamed().glb(&roots);
        let baked = Baked::of(project(&model, "extends: builtin:bike_gear\nbody: model.glb"));
        let drawn: Vec<Vec3> = baked.drawn(None).into_values().flatten().collect();
        let highest = drawn.iter().max_by(|a, b| a.y.total_cmp(&b.y)).unwrap();
        let shape = *highest / baked.vehicle.wheels["front"].hub.z * 0.7;
        assert!((shape.y - 1.08).abs() < 0.005 && (0.32..0.38).contains(&shape.z), "{pitch}: {shape}");
        assert!((1.9..2.3).contains(&baked.size().z) && !baked.warnings.contains("warning"), "{}", baked.warnings);
    }
}

#[test]
fn a_pickups_bed_is_its_back_although_it_is_longer_and_lower_than_its_bonnet() {
    let mut pickup = Model::default();
    for (min, max) in [
        ([-0.62, 0.3, -2.2], [0.62, 0.7, 2.2]),
        ([-0.62, 0.7, 1.2], [0.62, 1.05, 2.2]),
        ([-0.8, 0.7, -0.5], [0.8, 1.7, 1.2]),
        ([0.7, 0.7, -2.2], [0.8, 1.1, -0.5]),
        ([-0.8, 0.7, -2.2], [-0.7, 1.1, -0.5]),
    ] {
        pickup.add("Part", "Paint", Shape::block(min, max), Affine3A::IDENTITY);
    }
    for corner in [[1.0, 1.0], [-1.0, 1.0], [1.0, -1.0], [-1.0, -1.0]].map(|[x, z]| Vec3::new(x, 1.0, z)) {
        pickup.add("Tyre", "Rubber", tyre(24, 8), Affine3A::from_translation(HUB * corner));
    }
    let baked = Baked::car(&pickup.glb(&[Affine3A::from_rotation_y(PI)]), "");
    let roof = baked.drawn(None)["Paint"].iter().filter(|point| point.y > 1.6).map(|it| it.z).fold(0.0, f32::max);
    assert!((roof - 1.2).abs() < 0.01 && !baked.warnings.contains("taken to face"), "{roof} {}", baked.warnings);
}
