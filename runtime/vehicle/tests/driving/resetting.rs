//! A reset ends somewhere that the vehicle can drive away from, whatever it has run into.

use std::f32::consts::TAU;

use glam::{Quat, Vec3, vec3};
use paddock_formats::collision::{Collision, Shape};
use paddock_formats::level::Level;
use paddock_formats::model::Prop;
use paddock_formats::motion::Motion;
use paddock_formats::vehicle::{Role, Vehicle};
use paddock_sim::{DriveInput, MountId, Request, RiderId, STEP, Transform, World};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::built::{out, vehicle};
use super::run::{expect, ground, keys, surfaces};

pub(super) struct Driver {
    pub(super) world: World,
    pub(super) mount: MountId,
    rider: RiderId,
}

impl Driver {
    pub(super) fn on(collision: &Collision, name: &str, at: Transform) -> Self {
        Self::within(World::new(STEP, collision, &surfaces(1.0)), name, at)
    }

    fn within(mut world: World, name: &str, at: Transform) -> Self {
        let mount = world.add_mount("mine", name, vehicle(name), at);
        let rider = world.add_rider("driver", "", at.point(Vec3::X * 5.0), 0.0);
        let (seat, ..) = world.mount(mount).unwrap().seats().find(|(.., seat)| seat.role == Role::Driver).unwrap();
        world.seat_at_once(rider, seat).unwrap();
        Self { world, mount, rider }
    }

    pub(super) fn at(&self) -> Transform {
        self.world.mount(self.mount).unwrap().transform()
    }

    /// Gives the furthest that it got from where it was.
    pub(super) fn hold(&mut self, seconds: f32, input: DriveInput) -> f32 {
        let from = self.at().translation;
        let step = |_| {
            self.world.drive(self.rider, input).unwrap();
            self.world.step();
            self.at().translation.distance(from)
        };
        (0..(seconds / STEP) as usize).map(step).fold(0.0, f32::max)
    }

    pub(super) fn reset(&mut self) {
        self.world.request(self.rider, Request::Reset).unwrap();
    }

    /// Resets, and checks that it can then drive off backwards, and from the same place ahead.
    fn resets_and_leaves(&mut self, what: &str) -> Transform {
        self.reset();
        let start = self.at();
        for (way, input) in [("backwards", keys(0.0, 0.0, 1.0)), ("ahead", keys(0.0, 1.0, 0.0))] {
            self.world.place_mount(self.mount, start);
            let mut far = (0..10).map(|_| (self.hold(0.5, input), self.at().translation.distance(start.translation)));
            assert!(far.any(|(_, metres)| metres > 2.5), "{what}: it cannot leave {start:?} {way}");
        }
        start
    }
}

/// Every demo vehicle that travels, but for those that differ from another only in their looks and sound.
pub(super) fn travellers() -> Vec<String> {
    let mut motions = vec![Motion::Fixed];
    let is_new = |name: &String| {
        let motion = vehicle(name).motion.clone();
        let is_new = !motions.contains(&motion) && !matches!(motion, Motion::Turret(_));
        motions.push(motion);
        is_new
    };
    out().names::<Vehicle>().into_iter().filter(is_new).collect()
}

fn add_block(collision: &mut Collision, min: Vec3, max: Vec3) {
    collision.add_solid(Shape::Box { centre: min.midpoint(max), size: max - min, rotation: Quat::IDENTITY }, "ground");
}

#[test]
fn after_driving_into_any_demo_prop_a_reset_frees_the_vehicle() {
    let (mut random, names, props) = (Pcg32::seed_from_u64(1), travellers(), out().names::<Prop>());
    assert!(names.len() >= 7 && props.len() >= 30, "{names:?} {props:?}");
    for prop in props {
        let model = out().load::<Prop>(&prop).unwrap().0;
        let mut collision = ground(Quat::IDENTITY);
        collision.add_model(&model, 1.0, Quat::IDENTITY, Vec3::ZERO);
        let (min, max) = (model.bounds.min, model.bounds.max);
        for name in ["car", &names[random.random_range(..names.len())], &names[random.random_range(..names.len())]] {
            let target = vec3(random.random_range(min.x..=max.x), 0.0, random.random_range(min.z..=max.z));
            let aim = Transform::upright(target, random.random_range(0.0..TAU));
            let is_outside = |point: &Vec3| point.clamp(min, max).with_y(0.0).distance(*point) > 4.0;
            let edge = (0..1000_u16).map(|back| aim.point(Vec3::NEG_Z * f32::from(back))).find(is_outside).unwrap();
            let from = edge - aim.forward() * random.random_range(0.0..8.0);
            let mut driver = Driver::on(&collision, name, Transform { translation: from, ..aim });
            driver.hold(3.5, keys(0.0, random.random_range(0.3..1.0), 0.0));
            let crash = driver.at().translation;
            let place = driver.resets_and_leaves(&format!("the {name} at the {prop}"));
            expect("metres that the reset moved it", place.translation.distance(crash), ..25.0);
        }
    }
}

#[test]
fn a_car_that_is_wedged_under_a_board_is_put_back_on_the_side_that_it_came_from() {
    let mut collision = ground(Quat::IDENTITY);
    add_block(&mut collision, vec3(-1.7, 0.85, -0.05), vec3(1.7, 2.85, 0.05));
    let mut driver = Driver::on(&collision, "car", Transform::upright(Vec3::NEG_Z * 4.0, 0.0));
    driver.hold(2.0, keys(0.0, 1.0, 0.0));
    expect("backed out with no reset", driver.hold(3.0, keys(0.0, 0.0, 1.0)), ..0.5);
    let place = driver.resets_and_leaves("the car under a board");
    assert!(place.translation.z < 0.0 && place.translation.length() < 8.0, "{place:?}");
}

#[test]
fn the_demos_sign_lets_a_car_back_away() {
    let mut collision = ground(Quat::IDENTITY);
    collision.add_model(&out().load::<Prop>("sign").unwrap().0, 1.0, Quat::IDENTITY, Vec3::ZERO);
    let mut driver = Driver::on(&collision, "car", Transform::upright(Vec3::NEG_Z * 4.0, 0.0));
    driver.hold(2.0, keys(0.0, 1.0, 0.0));
    expect("backed out", driver.hold(3.0, keys(0.0, 0.0, 1.0)), 2.0..);
}

#[test]
fn any_vehicle_is_got_out_of_a_pen_off_a_stump_and_out_of_a_heap_of_blocks() {
    let mut random = Pcg32::seed_from_u64(2);
    for name in travellers() {
        let [mut pen, mut stump, mut heap] = [(); 3].map(|()| ground(Quat::IDENTITY));
        for side in [-3.2, 3.0] {
            add_block(&mut pen, vec3(side, 0.0, -3.2), vec3(side + 0.2, 3.0, 3.2));
            add_block(&mut pen, vec3(-3.2, 0.0, side), vec3(3.2, 3.0, side + 0.2));
        }
        add_block(&mut stump, vec3(-0.6, 0.0, -0.6), vec3(0.6, 0.9, 0.6));
        for _ in 0..40 {
            let mut point = |low: f32, high: f32| Vec3::from_array([(); 3].map(|()| random.random_range(low..high)));
            let corner = point(-7.0, 7.0) * vec3(1.0, 0.1, 1.0);
            add_block(&mut heap, corner, corner + point(0.1, 1.5));
        }
        for (what, collision, height) in [("pen", pen, 0.0), ("stump", stump, 1.0), ("heap", heap, 2.5)] {
            let mut driver = Driver::on(&collision, &name, Transform::upright(Vec3::Y * height, 0.3));
            driver.hold(1.5, DriveInput::default());
            driver.resets_and_leaves(&format!("the {name} in the {what}"));
        }
    }
}

#[test]
fn on_a_circuit_a_reset_keeps_clear_of_a_prop_on_the_road() {
    let mut level: Level = out().load("demo").unwrap();
    level.race.as_mut().unwrap().racers.clear();
    let mut collision = Collision::from_glb(&out().bytes("map/demo.glb").unwrap()).unwrap();
    let load = |collision: &Collision| World::from_level(out(), &level, collision, STEP).unwrap().0;
    let course = load(&collision).race().unwrap().course().clone();
    let road = course.at(100.0);
    add_block(&mut collision, road.position + vec3(-1.5, 0.6, -1.5), road.position + vec3(1.5, 3.0, 1.5));
    let mut driver = Driver::within(load(&collision), "car", Transform::upright(road.point(4.0), road.heading()));
    driver.hold(0.2, DriveInput::default());
    driver.reset();
    expect("back from the prop", (road.position - driver.at().translation).dot(road.forward), 6.0..14.0);
    expect("driven", driver.hold(1.5, keys(0.0, 1.0, 0.0)), 2.5..);
}
