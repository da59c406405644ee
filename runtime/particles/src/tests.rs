use glam::Vec3;
use paddock_formats::Baked;
use paddock_formats::effect::{Action, Blend, Draw, Effect, Input, Module, Space};

use crate::{Emitter, Segment, Sprite, System};

#[global_allocator]
static ALLOCATOR: assert_no_alloc::AllocDisabler = assert_no_alloc::AllocDisabler;

fn effect(actions: impl IntoIterator<Item = Action>) -> Effect {
    let modules =
        actions.into_iter().enumerate().map(|(at, action)| (at.to_string(), Module { action, by: [].into() }));
    Effect {
        cap: 5000,
        life: [1.5, 1.5],
        space: Space::World,
        draw: Draw::Billboard,
        blend: Blend::Alpha,
        lit: true,
        frames: 4,
        inputs: [("slip".to_owned(), Input { range: [0.0, 2.0], default: 2.0 })].into(),
        modules: modules.collect(),
    }
}

fn smoke() -> Effect {
    effect([
        Action::Rate(50.3),
        Action::Distance(0.7),
        Action::Sphere(0.2),
        Action::Launch { speed: [1.0, 2.0], spread: 1.0 },
        Action::Inherit([0.2, 0.4]),
        Action::Gravity(-0.5),
        Action::Drag(3.0),
        Action::Curl { speed: 0.5, size: 2.0, rate: 0.3 },
        Action::Size { start: [0.3, 0.6], over_life: vec![(0.0, 1.0), (1.0, 3.0)] },
        Action::Opacity(vec![(0.0, 0.0), (0.1, 0.6), (1.0, 0.0)]),
    ])
}

fn marks() -> Effect {
    let mut marks =
        effect([Action::Opacity(vec![(0.0, 1.0)]), Action::Size { start: [0.25; 2], over_life: vec![(0.0, 1.0)] }]);
    marks.modules[0].by.insert("slip".to_owned(), [0.0, 1.0]);
    Effect { draw: Draw::Ribbon { spacing: 0.2, lift: 0.01 }, life: [12.0; 2], ..marks }
}

/// Runs an emitter for `seconds` at `rate` steps a second.
fn drive(system: &mut System, rate: u32, seconds: f32, path: impl Fn(f32) -> Emitter) {
    system.effect().validate().unwrap();
    for step in 1..=(seconds * rate as f32).round() as u32 {
        system.emit(1, &path(step as f32 / rate as f32), &[]);
        system.step(1.0 / rate as f32);
    }
}

fn straight(speed: f32) -> impl Fn(f32) -> Emitter {
    move |time| Emitter::new(Vec3::Z * speed * time, Vec3::Y, Vec3::Z * speed)
}

fn sprites(effect: &Effect, rate: u32, seconds: f32, speed: f32) -> Vec<Sprite> {
    let mut system = System::new(effect, 1);
    drive(&mut system, rate, seconds, straight(speed));
    system.sprites().collect()
}

fn segments(rate: u32, seconds: f32, path: impl Fn(f32) -> Emitter) -> Vec<Segment> {
    let mut system = System::new(&marks(), 1);
    drive(&mut system, rate, seconds, path);
    system.segments().collect()
}

#[test]
fn smoke_behind_a_fast_emitter_is_evenly_spread_in_place_and_age() {
    let trail = sprites(&effect([Action::Rate(600.0), Action::Opacity(vec![(0.0, 1.0), (1.0, 0.0)])]), 20, 1.0, 60.0);
    assert!(trail.len().abs_diff(600) <= 1);
    for pair in trail.windows(2) {
        assert!((pair[1].position.z - pair[0].position.z - 0.1).abs() < 1e-3);
        assert!((pair[1].colour.w - pair[0].colour.w - 1.0 / 900.0).abs() < 1e-5);
    }
}

#[test]
fn the_look_does_not_depend_on_the_frame_rate() {
    let (slow, fast) = (sprites(&smoke(), 30, 1.0, 20.0), sprites(&smoke(), 240, 1.0, 20.0));
    assert_eq!((slow.len(), fast.len()), (78, 78));
    for (slow, fast) in slow.iter().zip(&fast) {
        assert!(slow.position.distance(fast.position) < 0.06, "{slow:?} {fast:?}");
        assert!((slow.size - fast.size).abs() < 1e-3 && (slow.colour.w - fast.colour.w).abs() < 1e-3);
    }
    for rate in [30, 240] {
        let lengths: Vec<f32> =
            segments(rate, 1.0, straight(20.0)).iter().map(|s| s.to.left.distance(s.from.left)).collect();
        assert!(lengths.len() >= 96 && lengths[..lengths.len() - 1].iter().all(|length| (length - 0.2).abs() < 1e-3));
    }
}

#[test]
fn flight_follows_the_closed_form() {
    let forces = [Action::Gravity(9.0), Action::Drag(2.0), Action::Wind(Vec3::X * 4.0)];
    let thrown = effect([Action::Burst(1), Action::Launch { speed: [10.0; 2], spread: 0.0 }].into_iter().chain(forces));
    let travel = (1.0 - libm::expf(-2.0)) / 2.0;
    let expected = Vec3::new(4.0 * (1.0 - travel), 14.5 * travel - 4.5, 0.0);
    for rate in [2, 60] {
        assert!(sprites(&thrown, rate, 1.0, 0.0)[0].position.distance(expected) < 1e-4);
    }
}

#[test]
fn sparks_bounce_on_a_slope_and_stay_above_it() {
    let sparks = effect([
        Action::Burst(50),
        Action::Sphere(0.3),
        Action::Gravity(10.0),
        Action::Bounce { keep: 0.5, slide: 0.8 },
    ]);
    let normal = Vec3::new(0.3, 1.0, 0.0).normalize();
    let mut system = System::new(&sparks, 1);
    let mut heights = Vec::new();
    for _ in 0..140 {
        drive(&mut system, 100, 0.01, |_| {
            Emitter::new(Vec3::Y * 2.0, Vec3::Y, Vec3::ZERO).over_ground(Vec3::ZERO, normal)
        });
        assert!(system.sprites().all(|sprite| sprite.position.dot(normal) > -1e-5));
        heights.push(system.sprites().map(|sprite| sprite.position.dot(normal)).sum::<f32>() / 50.0);
    }
    // Half the speed back is a quarter of the height.
    let rebound = heights[75..].iter().copied().fold(0.0, f32::max) / heights[0];
    assert!((rebound - 0.25).abs() < 0.03, "{rebound}");
}

#[test]
fn past_the_cap_the_oldest_go_first_and_the_dead_take_no_room() {
    let kept = sprites(&Effect { cap: 10, ..effect([Action::Distance(1.0)]) }, 60, 1.0, 30.5);
    let places: Vec<i32> = kept.iter().map(|sprite| sprite.position.z.round() as i32).collect();
    assert_eq!(places, (21..=30).collect::<Vec<_>>());
    let uneven = Effect { life: [0.05, 1.0], ..effect([Action::Rate(300.0)]) };
    assert_eq!(sprites(&Effect { cap: 200, ..uneven.clone() }, 60, 3.0, 1.0), sprites(&uneven, 60, 3.0, 1.0));
}

#[test]
fn local_particles_ride_with_their_emitter_and_play_their_frames() {
    let flame = effect([Action::Burst(1), Action::Flipbook { cycles: 1.0, random_start: false }]);
    let sprite = sprites(&Effect { space: Space::Local, ..flame }, 60, 1.0, 30.0)[0];
    assert_eq!((sprite.position, sprite.frame), (Vec3::Z * 30.0, 2));
}

#[test]
fn marks_lie_on_a_slope() {
    let normal = Vec3::new(0.3, 1.0, -0.4).normalize();
    let way = Vec3::new(1.0, 0.0, 2.0).reject_from(normal);
    let strip = segments(60, 1.0, |time| Emitter::new(way * 5.0 * time, normal, way * 5.0));
    assert!(strip.len() > 40);
    for corner in strip.iter().flat_map(|segment| [segment.from.left, segment.to.right]) {
        assert!((corner.dot(normal) - 0.01).abs() < 1e-4);
    }
}

#[test]
fn marks_never_fold_in_a_spin_or_a_reversal() {
    let looping = |t: f32| Vec3::new(libm::sinf(9.0 * t), 0.0, libm::cosf(9.0 * t) + 8.6 * t);
    let reversing = |t: f32| Vec3::new(3.0 * libm::sinf(4.0 * t), 0.0, 0.02 * t);
    for path in [&looping as &dyn Fn(f32) -> Vec3, &reversing] {
        let strip = segments(60, 3.0, |time| Emitter::new(path(time), Vec3::Y, Vec3::ZERO));
        assert!(strip.len() > 50);
        for Segment { from, to, .. } in strip {
            let travel = to.left + to.right - from.left - from.right;
            assert!((to.left - from.left).dot(travel) > 0.0 && (to.right - from.right).dot(travel) > 0.0);
            assert!((to.left - to.right).dot(from.left - from.right) > 0.0);
            assert!((to.left.distance(to.right) - 0.25).abs() < 1e-4);
        }
    }
}

#[test]
fn a_strip_joins_neither_the_origin_nor_the_last_slide_nor_a_teleport() {
    let mut system = System::new(&marks(), 1);
    let slide = |x: f32| move |time: f32| Emitter::new(Vec3::new(x, 0.0, 9.0 + time * 5.0), Vec3::Y, Vec3::Z * 5.0);
    drive(&mut system, 60, 0.5, slide(10.0));
    system.step(1.0 / 60.0);
    drive(&mut system, 60, 0.5, slide(11.0));
    drive(&mut system, 60, 0.5, slide(90.0));
    let lanes: Vec<f32> =
        system.segments().flat_map(|s| [s.from, s.to]).map(|e| (e.left.x + e.right.x) / 2.0).collect();
    for lane in [10.0, 11.0, 90.0] {
        assert_eq!(lanes.iter().filter(|x| (**x - lane).abs() < 1e-4).count() * 3, lanes.len());
    }
}

#[test]
fn marks_are_darker_with_slip_and_last_their_life() {
    let mut system = System::new(&marks(), 1);
    for step in 0..10 {
        system.emit(
            1,
            &straight(10.0)(step as f32 * 0.1),
            &[("slip", if step < 5 { 0.5 } else { 9.0 }), ("other", 1.0)],
        );
        system.step(0.1);
    }
    let opacities: Vec<f32> = system.segments().map(|segment| segment.to.colour.w).collect();
    assert_eq!((opacities[5], opacities[35]), (0.25, 1.0));
    system.step(11.0);
    assert!(system.count() >= 44);
    system.step(1.01);
    assert_eq!(system.count(), 0);
}

#[test]
fn a_frame_allocates_nothing() {
    for effect in [smoke(), marks()] {
        let mut system = System::new(&Effect { cap: 64, ..effect }, 1);
        drive(&mut system, 60, 0.1, straight(20.0));
        let drawn = assert_no_alloc::assert_no_alloc(|| {
            for step in 6..300 {
                if step % 50 != 0 {
                    system.emit(1, &straight(20.0)(step as f32 / 60.0), &[("slip", 1.0)]);
                }
                system.step(1.0 / 60.0);
            }
            system.sprites().count() + system.segments().count()
        });
        assert!(drawn >= 64);
    }
}
