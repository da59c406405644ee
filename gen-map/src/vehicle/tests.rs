use glam::{Vec2, Vec3, Vec3Swizzles};
use paddock_formats::vehicle::Vehicle;
use paddock_pipeline::Kind;

use crate::model::testing::{Bake, checkout};

/// A vehicle of the demo with some lines added. It must trip no lint.
fn bake(name: &str, changes: &str) -> Bake {
    let bake = Bake::of(Kind::Vehicle, &format!("extends: {name}\n{changes}"));
    assert_eq!(bake.messages, [""; 0], "{name}");
    bake
}

#[test]
fn the_car_stands_on_its_origin_with_its_controls_in_reach() {
    let bake = bake("car", "");
    let car: Vehicle = bake.baked();
    let (front, rear) = (&car.wheels["front_left"], &car.wheels["rear_right"]);
    assert!((front.hub + rear.hub).abs_diff_eq(Vec3::Y * 2.0 * front.radius, 0.001));
    assert_eq!(car.model.groups[&front.group].pivot, front.hub);

    let driver = &car.seats["driver"];
    let wheel = car.model.groups["steering_wheel"].pivot;
    assert!((wheel - driver.hips).abs_diff_eq(Vec3::new(0.0, 0.34, 0.52), 0.001));
    let [left, right] = driver.hands.clone().unwrap().map(|grip| car.model.sockets[&grip].position - wheel);
    let clock = |grip: Vec3| libm::asinf(grip.x / grip.length()).to_degrees();
    assert!((clock(left) - 60.0).abs() < 1.0 && (clock(right) + 60.0).abs() < 1.0 && left.y > 0.0);

    let doors: Vec<_> = car.seats.values().filter_map(|seat| seat.door.as_deref()).collect();
    assert_eq!(doors, ["front_door_left", "front_door_right", "rear_door_left", "rear_door_right"]);
    for seat in car.seats.values() {
        assert!(seat.entries.len() == 1 && seat.entries[0].x * seat.hips.x > 0.0 && seat.entries[0].y == 0.0);
        assert!(seat.headroom.unwrap() > 0.84, "{:?}", seat.headroom);
    }

    let glb = gltf::Gltf::from_slice(bake.file(".glb")).unwrap();
    let extras = |name: &str| glb.nodes().find(|node| node.name() == Some(name)).unwrap().extras().clone().unwrap();
    assert!(extras("seat_driver").get().contains(r#""door":"front_door_left""#));
    assert!(extras("front_door_left").get().contains("hinge"));
    assert!(extras("socket_wheel_grip_left").get().contains("socket"));
}

#[test]
fn raising_the_beltline_raises_what_rests_on_it_and_nothing_else() {
    let [low, high] = ["", "let: {beltline: 92 cm}"].map(|change| bake("car", change).baked::<Vehicle>().model.parts);
    let rise = |part: &str| high[part].max.y - low[part].max.y;
    for part in ["bonnet", "boot", "front_door_left", "wing_mirror_left", "headlamp_left", "light_bar", "spoiler"] {
        assert!((rise(part) - 0.04).abs() < 0.006, "{part} rose by {}", rise(part));
    }
    for part in ["roof", "wheel_front_left", "front_seat_left", "sill_left"] {
        assert!(rise(part).abs() < 0.001, "{part} rose by {}", rise(part));
    }
}

/// The height of the body's highest paint over a point of the plan.
fn paint_over(bake: &Bake, point: Vec2) -> Option<f32> {
    let glb = gltf::Gltf::from_slice(bake.file(".glb")).unwrap();
    let body = glb.nodes().find_map(|node| node.mesh()).unwrap();
    let paint = body.primitives().find(|primitive| primitive.material().name() == Some("paint")).unwrap();
    let reader = paint.reader(|_| glb.blob.as_deref());
    let positions: Vec<Vec3> = reader.read_positions().unwrap().map(Vec3::from).collect();
    let corners: Vec<Vec3> = reader.read_indices().unwrap().into_u32().map(|index| positions[index as usize]).collect();
    let height = |triangle: &[Vec3]| {
        let [a, b, c] = [0, 1, 2].map(|corner| triangle[corner].xz() - point);
        let areas = Vec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
        let shares = areas / areas.element_sum();
        shares.cmpge(Vec3::ZERO).all().then(|| shares.dot(Vec3::new(triangle[0].y, triangle[1].y, triangle[2].y)))
    };
    corners.chunks(3).filter_map(height).reduce(f32::max)
}

#[test]
fn the_wings_cover_the_wells_under_a_low_beltline() {
    for beltline in [76, 80] {
        let bake = bake("car", &format!("let: {{beltline: {beltline} cm}}"));
        let car: Vehicle = bake.baked();
        let wheel = &car.wheels["front_left"];
        let wing = paint_over(&bake, wheel.hub.xz() + Vec2::new(0.13, 0.005));
        assert!(wing.is_some_and(|wing| wing > wheel.hub.y + wheel.radius + wheel.bump + 0.02), "{beltline}: {wing:?}");
    }
}

#[test]
fn a_short_tail_pushes_the_rear_window_forward_and_keeps_its_boot() {
    let [usual, short] =
        ["", "let: {rear_bumper: -205 cm}"].map(|change| bake("car", change).baked::<Vehicle>().model.parts);
    let shift = |part: &str| short[part].min.z - usual[part].min.z;
    assert!((shift("boot") - 0.41).abs() < 0.02, "{}", shift("boot"));
    assert!(shift("rear_window") > 0.15 && short["rear_window"].min.z > short["boot"].min.z + 0.15);
}

#[test]
fn the_safari_is_another_car_in_under_forty_lines() {
    let recipe = std::fs::read_to_string(checkout().join("recipes/vehicles/safari.yaml")).unwrap();
    assert!(recipe.lines().count() < 40);
    let safari: Vehicle = bake("safari", "").baked();
    assert!(safari.model.bounds.max.y > 1.9 && !safari.model.parts.contains_key("spoiler"));
}

#[test]
fn the_horse_and_the_turret_carry_their_seats_on_moving_groups() {
    let horse: Vehicle = bake("horse", "").baked();
    assert!(horse.seats.len() == 2 && horse.seats.values().all(|seat| seat.group.as_deref() == Some("body")));
    assert_eq!(horse.seats["rider"].entries.len(), 2);
    assert_eq!(horse.model.groups["hind_shin_right"].parent.as_deref(), Some("hind_leg_right"));
    let turret: Vehicle = bake("turret", "").baked();
    let gunner = &turret.seats["gunner"];
    let [left, right] = gunner.hands.clone().unwrap().map(|grip| turret.model.sockets[&grip].clone());
    assert!(
        gunner.group.as_deref() == Some("head") && left.group == gunner.group && left.position.x > right.position.x
    );
    assert_eq!(gunner.headroom, None);
}
