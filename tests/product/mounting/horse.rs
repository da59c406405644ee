//! The horse's legs, and what it does by itself.

use glam::{Vec3, vec3};
use paddock_formats::motion::Motion;
use paddock_sim::{DriveInput, Event, Mount, MountEvent, MountId, Refusal, RiderId, STEP, Transform, World};

use super::{pen, vehicle, world};

struct Paddock {
    world: World,
    horse: MountId,
}

impl Paddock {
    fn new(blocks: &[[Vec3; 2]]) -> Self {
        let mut world = world(blocks);
        let horse = world.add_mount("horse", "horse", vehicle("horse"), Transform::default());
        Self { world, horse }
    }

    fn horse(&self) -> &Mount {
        self.world.mount(self.horse).unwrap()
    }

    fn position(&self) -> Vec3 {
        self.horse().transform().translation
    }

    fn seat(&mut self, index: usize) -> RiderId {
        let rider = self.world.add_rider("rider", "", vec3(30.0, 0.0, 0.0), 0.0);
        self.world.seat_at_once(rider, self.horse.seat(index)).unwrap();
        rider
    }

    fn ride(&mut self, rider: RiderId, throttle: f32, handbrake: bool) {
        self.world.drive(rider, DriveInput { throttle, handbrake, ..Default::default() }).unwrap();
    }

    /// What `measure` gives after each step.
    fn run<T>(&mut self, seconds: f32, measure: impl Fn(&Self) -> T) -> Vec<T> {
        let step = |_| {
            self.world.step();
            measure(self)
        };
        (0..(seconds / STEP).round() as usize).map(step).collect()
    }

    fn hooves(&self) -> Vec<Vec3> {
        let (horse, vehicle) = (self.horse(), self.horse().vehicle());
        let Motion::Walker(walker) = &vehicle.motion else { panic!("the horse is no walker") };
        let hoof = |shin: &String| horse.group_frame(Some(shin)).point(vehicle.model.groups[shin].pivot.with_y(0.0));
        walker.legs.values().map(|leg| hoof(&leg.shin)).collect()
    }
}

fn range(values: impl Iterator<Item = f32> + Clone) -> f32 {
    values.clone().fold(f32::MIN, f32::max) - values.fold(f32::MAX, f32::min)
}

#[test]
fn in_each_gait_the_hooves_stay_where_they_land_and_beat_as_that_gait_does() {
    // The throttle, the gait, and how many hooves land together.
    for (throttle, gait, together) in [(0.12, 1, 1), (0.35, 2, 2), (1.0, 3, 1)] {
        let mut paddock = Paddock::new(&[]);
        let rider = paddock.seat(0);
        paddock.ride(rider, throttle, false);
        paddock.run(5.0, |_| ());
        let is_footfall = |event: &&Event| matches!(event, Event::Mount { event: MountEvent::Footfall { .. }, .. });
        let steps =
            paddock.run(4.0, |paddock| (paddock.hooves(), paddock.world.events().iter().filter(is_footfall).count()));
        let telemetry = paddock.horse().telemetry();
        assert_eq!(telemetry.gear, gait);
        assert!(steps.iter().all(|(_, landed)| [0, together].contains(landed)));
        assert!(steps.iter().map(|(_, landed)| landed).sum::<usize>() >= 12);

        let moves = steps.windows(2).flat_map(|pair| pair[0].0.iter().zip(&pair[1].0));
        let planted: Vec<f32> =
            moves.filter(|(a, b)| a.y.max(b.y) < 0.01).map(|(a, b)| (b.z - a.z).abs() / STEP).collect();
        let skate = planted.iter().sum::<f32>() / planted.len() as f32 / telemetry.speed;
        println!("gait {gait}: a planted hoof moves at {:.1}% of the horse's speed", 100.0 * skate);
        assert!(
            planted.len() > steps.len() * 4 / 10 && skate < 0.05,
            "gait {gait}: {} planted, {skate}",
            planted.len()
        );
        assert!(steps.iter().flat_map(|(hooves, _)| hooves).all(|hoof| hoof.y > -0.01));
    }
}

#[test]
fn both_riders_bob_and_neither_moves_on_the_saddle() {
    let mut paddock = Paddock::new(&[]);
    let riders = [0, 1].map(|seat| paddock.seat(seat));
    paddock.ride(riders[0], 0.35, false);
    paddock.run(3.0, |_| ());
    for (rider, seat) in riders.into_iter().zip(vehicle("horse").seats.values()) {
        let hips = paddock.run(1.0, |paddock| {
            let hips = paddock.world.rider(rider).unwrap().state().transform.translation;
            assert!(paddock.horse().group_frame(Some("body")).local(hips).distance(seat.hips) < 1e-4);
            hips.y
        });
        assert!(range(hips.into_iter()) > 0.06);
    }
}

#[test]
fn it_stops_at_a_wall_with_its_head_outside_it_and_jumps_a_fence() {
    for (height, cleared) in [(3.0, false), (0.9, true)] {
        let mut paddock = Paddock::new(&[[vec3(-9.0, 0.0, 30.0), vec3(9.0, height, 30.1)]]);
        let rider = paddock.seat(0);
        paddock.ride(rider, 1.0, false);
        while paddock.position().z < 24.0 {
            paddock.world.step();
        }
        paddock.ride(rider, 1.0, true);
        let airborne = paddock.run(3.0, |paddock| paddock.horse().telemetry().airborne);
        assert_eq!(airborne.windows(2).filter(|pair| pair[0] != pair[1]).count(), 1, "a held key is one jump");
        let (nose, speed) =
            (paddock.position().z + vehicle("horse").model.bounds.max.z, paddock.horse().telemetry().speed);
        assert!(
            if cleared { nose > 50.0 && speed > 11.0 } else { nose < 30.1 && speed < 0.1 },
            "{nose} m, {speed} m/s"
        );
    }
}

#[test]
fn a_car_that_hits_it_stops_and_a_passenger_may_leave_the_car_at_any_speed() {
    let mut paddock = Paddock::new(&[]);
    paddock.seat(1);
    let world = &mut paddock.world;
    let car = world.add_mount("car", "car", vehicle("car"), Transform::upright(vec3(0.0, 0.0, -40.0), 0.0));
    let [driver, passenger] = [0, 1].map(|seat| {
        let rider = world.add_rider("rider", "", vec3(30.0, 0.0, 0.0), 0.0);
        world.seat_at_once(rider, car.seat(seat)).unwrap();
        rider
    });
    paddock.ride(driver, 1.0, false);
    paddock.run(2.0, |_| ());
    assert_eq!(paddock.world.request_dismount(driver), Err(Refusal::TooFast));
    assert_eq!(paddock.world.request_dismount(passenger), Ok(()));
    paddock.run(2.5, |_| ());
    assert_eq!(paddock.world.rider(passenger).unwrap().seat(), None);
    let car = paddock.world.mount(car).unwrap().transform().translation;
    assert!((-8.0..0.0).contains(&car.z) && paddock.position().length() < 0.5, "{car}, {}", paddock.position());
}

#[test]
fn unridden_it_strolls_and_rests_within_15_m() {
    let steps = Paddock::new(&[]).run(300.0, |paddock| (paddock.position(), paddock.horse().telemetry().speed));
    let furthest = steps.iter().map(|(at, _)| at.length()).fold(0.0, f32::max);
    assert!((10.0..=15.0).contains(&furthest), "{furthest}");
    assert!(steps.iter().all(|(_, speed)| (0.0..1.25).contains(speed)));
    let rests = steps.chunk_by(|a, b| a.0.distance(b.0) < 1e-4).filter(|still| still.len() as f32 * STEP > 2.5).count();
    assert!(rests >= 10, "{rests}");
}

#[test]
fn it_gives_up_a_blocked_walk_but_not_walking() {
    let steps =
        Paddock::new(&pen(2.5, 3.0)).run(180.0, |paddock| (paddock.position(), paddock.horse().telemetry().throttle));
    assert!(steps.iter().all(|(at, _)| at.x.abs() < 2.5 && at.z.abs() < 2.5));
    let walks: Vec<_> = steps.chunk_by(|a, b| (a.1 > 0.0) == (b.1 > 0.0)).filter(|run| run[0].1 > 0.0).collect();
    assert!(walks.len() >= 8 && walks.iter().all(|walk| walk.len() as f32 * STEP < 12.0), "{} walks", walks.len());
}

#[test]
fn it_stops_when_mounted_and_lingers_when_left() {
    let mut paddock = Paddock::new(&[]);
    while paddock.horse().telemetry().speed < 1.0 {
        paddock.world.step();
        assert!(paddock.world.time() < 60.0);
    }
    let beside = paddock.horse().transform().point(vec3(2.0, 0.0, 0.0));
    let rider = paddock.world.add_rider("rider", "", beside, 0.0);
    // The pillion has no reins, so it is the rider's being there that stops it.
    paddock.world.request_mount(rider, paddock.horse.seat(1)).unwrap();
    paddock.run(0.5, |_| ());
    let stopped = paddock.position();
    assert!(paddock.run(30.0, Paddock::position).iter().all(|at| at.distance(stopped) < 1e-3));
    paddock.world.request_dismount(rider).unwrap();
    assert!(paddock.run(8.0, Paddock::position).iter().all(|at| at.distance(stopped) < 1e-3));
    assert!(paddock.run(20.0, Paddock::position).iter().any(|at| at.distance(stopped) > 1.0));
}

#[test]
fn a_horse_and_a_person_go_under_a_lintel_that_just_clears_their_heads() {
    let under = |height: f32| world(&[[vec3(-5.0, height, 3.0), vec3(5.0, 3.0, 3.3)]]);
    for (height, passes) in [(1.7, false), (1.85, true), (2.05, true)] {
        let mut world = under(height);
        let walker = world.add_rider("walker", "", Vec3::ZERO, 0.0);
        world.walk(walker, paddock_sim::WalkInput { direction: Vec3::Z, ..Default::default() }).unwrap();
        (0..180).for_each(|_| world.step());
        assert_eq!(world.rider(walker).unwrap().state().transform.translation.z > 4.0, passes, "under {height} m");
    }
    let mut world = under(2.2);
    let horse = world.add_mount("horse", "horse", vehicle("horse"), Transform::default());
    let rider = world.add_rider("rider", "", Vec3::X * 2.0, 0.0);
    world.seat_at_once(rider, horse.seat(0)).unwrap();
    world.drive(rider, DriveInput { throttle: 0.3, ..DriveInput::default() }).unwrap();
    (0..240).for_each(|_| world.step());
    assert!(world.mount(horse).unwrap().transform().translation.z > 5.0);
}
