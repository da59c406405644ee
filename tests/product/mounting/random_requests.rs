//! Riders make random requests in a crowded yard, while its mounts are driven, overturned and taken away.

use std::collections::BTreeMap;
use std::f32::consts::{PI, TAU};
use std::sync::Arc;

use glam::{Quat, Vec3, vec3};
use paddock_formats::vehicle::Vehicle;
use paddock_sim::{Cone, DriveInput, Event, MountId, Phase, RiderId, SeatId, Transform, WalkInput, World};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::{pen, vehicle, world};

const REQUESTS: usize = 100_000;
const REQUESTS_A_STEP: usize = 10;
const RIDERS: usize = 10;
/// From the yard's middle to its walls.
const HALF: f32 = 11.0;
/// Longer than the longest way out: 15 m at 3.2 m/s, and a door.
const LONGEST_TRANSITION: u64 = 6 * 60;
/// Clear of the yard's wall and roof.
const BAYS: [(f32, f32); 6] = [(-8.0, 7.0), (-1.3, 0.0), (7.0, -7.0), (9.7, 1.0), (-7.0, -5.0), (5.0, 7.5)];

struct Yard {
    world: World,
    random: Pcg32,
    vehicles: [Arc<Vehicle>; 3],
    riders: Vec<RiderId>,
    /// Removed ones too, so that stale handles are asked for.
    mounts: Vec<MountId>,
    /// The seat that each rider is making for.
    goals: BTreeMap<RiderId, SeatId>,
    /// Each rider's phase, and the step in which it began.
    phases: BTreeMap<RiderId, (Phase, u64)>,
    /// Who sits where, going by events alone.
    announced: BTreeMap<SeatId, RiderId>,
    /// How often each thing happened.
    tally: BTreeMap<String, usize>,
}

impl Yard {
    fn new(seed: u64) -> Self {
        let wall = [vec3(0.0, 0.0, -4.0), vec3(0.1, 2.5, 4.0)];
        let low_roof = [vec3(3.0, 1.65, -HALF), vec3(HALF, 1.8, -3.0)];
        let mut yard = Self {
            world: world(&[pen(HALF, 30.0), vec![wall, low_roof]].concat()),
            random: Pcg32::seed_from_u64(seed),
            vehicles: ["car", "horse", "turret"].map(vehicle),
            riders: Vec::new(),
            mounts: Vec::new(),
            goals: BTreeMap::new(),
            phases: BTreeMap::new(),
            announced: BTreeMap::new(),
            tally: BTreeMap::new(),
        };
        (0..BAYS.len()).for_each(|bay| yard.add_mount(bay));
        yard.riders = (0..RIDERS)
            .map(|index| yard.world.add_rider("rider", "", vec3(-5.0, 0.0, index as f32 - 5.0), 0.0))
            .collect();
        yard
    }

    fn add_mount(&mut self, bay: usize) {
        // The bay under the low roof takes only cars.
        let kind = if bay == 2 { 0 } else { [0, 0, 1, 2][self.random.random_range(0..4)] };
        let at = Transform::upright(vec3(BAYS[bay].0, 0.0, BAYS[bay].1), 0.0);
        self.mounts.push(self.world.add_mount(
            &format!("mount{}", self.mounts.len()),
            "",
            self.vehicles[kind].clone(),
            at,
        ));
    }

    fn count(&mut self, what: String) {
        *self.tally.entry(what).or_default() += 1;
    }

    fn request(&mut self) {
        let (random, world) = (&mut self.random, &mut self.world);
        let rider = *self.riders.choose(random).unwrap();
        let (feet, on_foot) =
            world.rider(rider).map(|it| (it.state().transform.translation, it.seat().is_none())).unwrap();
        if random.random_bool(0.02) || !self.goals.contains_key(&rider) {
            let seats: Vec<_> = world.mounts().flat_map(|mount| mount.seats().map(|(seat, ..)| seat)).collect();
            self.goals.insert(rider, *seats.choose(random).unwrap());
        }
        let goal = self.goals[&rider];
        // Most requests suit the rider's phase, or nearly all would be refused for that alone.
        let choices = if random.random_bool(0.1) {
            0..200
        } else if on_foot {
            0..100
        } else {
            100..200
        };
        let (kind, answer) = match random.random_range(choices) {
            0..30 => ("mount", world.request_mount(rider, goal)),
            30..35 => {
                let any_seat = self.mounts.choose(random).unwrap().seat(random.random_range(0..5));
                ("mount", world.request_mount(rider, any_seat))
            }
            35..45 => {
                let cone = random.random_bool(0.5).then(|| Cone::prompt(random.random_range(0.0..TAU)));
                let offer = world.offer(rider, cone);
                let answer = world.request_mount(rider, offer.as_ref().map_or(goal, |offer| offer.seat));
                assert!(offer.is_none_or(|offer| offer.refusal.is_none() == answer.is_ok()), "prompt and key disagree");
                ("mount", answer)
            }
            45..100 => {
                let entry =
                    world.seat(goal).map_or(Vec3::ZERO, |(mount, seat)| mount.seat_frame(seat).point(seat.entries[0]));
                let input =
                    WalkInput { direction: entry - feet, run: true, jump: random.random_bool(0.03), face: None };
                ("walk", world.walk(rider, input))
            }
            100..102 => ("dismount", world.request_dismount(rider)),
            102..104 => ("shuffle", world.request_shuffle(rider).map(drop)),
            _ => {
                let (steer, handbrake) = (random.random_range(-1.0..1.0), random.random_bool(0.05));
                let brake = f32::from(world.tick() % 400 > 250);
                let input = DriveInput { steer, throttle: 1.0 - brake, brake, handbrake, ..Default::default() };
                ("drive", world.drive(rider, input))
            }
        };
        self.count(answer.map_or_else(|reason| format!("{reason:?}"), |()| kind.to_owned()));
    }

    /// Now and then removes or overturns the mount of a rider, whatever they are doing.
    fn upset(&mut self) {
        let rider = self.world.rider(*self.riders.choose(&mut self.random).unwrap()).unwrap();
        let (phase, Some(seat)) = (rider.phase(), rider.seat()) else { return };
        let mount = self.world.mount(seat.mount).unwrap();
        let at = mount.transform();
        // A shuffle is brief, so it needs better odds to be hit as often as the other phases.
        match self.random.random_range(0..if phase == Phase::Shuffling { 40 } else { 200 }) {
            0..3 => {
                self.world.remove_mount(seat.mount);
                self.count(format!("removed while {}", phase.name()));
                let room = |bay: &usize| {
                    let gap = |mount: &paddock_sim::Mount| {
                        mount.transform().translation.distance(vec3(BAYS[*bay].0, 0.0, BAYS[*bay].1))
                    };
                    self.world.mounts().map(gap).fold(f32::INFINITY, f32::min)
                };
                self.add_mount((0..BAYS.len()).max_by(|a, b| room(a).total_cmp(&room(b))).unwrap());
            }
            3..9 if !mount.vehicle().wheels.is_empty() && at.translation.z > 0.0 && at.translation.y < 0.1 => {
                let rotation = at.rotation * Quat::from_rotation_z(PI);
                self.world.place_mount(seat.mount, Transform { translation: at.translation + Vec3::Y * 1.6, rotation });
                self.count("overturned".to_owned());
            }
            _ => {}
        }
    }

    /// The riders' records and the mounts' name the same pairs, each seat and each rider at most once.
    fn check_seats(&self) {
        let mut by_riders: Vec<_> = self.world.riders().filter_map(|rider| Some((rider.seat()?, rider.id()))).collect();
        let seats = self
            .world
            .mounts()
            .flat_map(|mount| mount.seats().map(move |(seat, ..)| (seat, mount.occupant(seat.index))));
        let by_mounts: Vec<_> = seats.filter_map(|(seat, rider)| Some((seat, rider?))).collect();
        by_riders.sort();
        assert_eq!(by_riders, by_mounts, "at step {}", self.world.tick());
    }

    fn step(&mut self) {
        self.world.step();
        let (world, tick) = (&self.world, self.world.tick());
        for event in world.events() {
            match *event {
                Event::Seated { rider, seat } => assert_eq!(self.announced.insert(seat, rider), None),
                Event::Left { rider, seat } => assert_eq!(self.announced.remove(&seat), Some(rider)),
                _ => {}
            }
        }
        for rider in world.riders() {
            let (phase, at) = (rider.phase(), rider.state().transform.translation);
            let began = self.phases.entry(rider.id()).or_insert((phase, tick));
            if began.0 != phase {
                *began = (phase, tick);
            }
            let resting = matches!(phase, Phase::OnFoot | Phase::Seated);
            assert!(resting || tick - began.1 < LONGEST_TRANSITION, "stuck in {phase:?} at step {tick}");
            assert!(at.is_finite());
            if phase == Phase::OnFoot {
                assert!(world.has_room(at), "inside a collider at {at}, step {tick}");
                assert!(at.x.abs() < HALF && at.z.abs() < HALF && at.y > -0.05, "through a wall at {at}, step {tick}");
            }
        }
    }
}

#[test]
fn a_hundred_thousand_random_requests_break_no_rule() {
    let seed = std::env::var("PADDOCK_SEED").map_or(7, |seed| seed.parse().unwrap());
    let mut yard = Yard::new(seed);
    for _ in 0..REQUESTS / REQUESTS_A_STEP {
        for _ in 0..REQUESTS_A_STEP {
            yard.request();
            yard.check_seats();
        }
        yard.upset();
        yard.step();
        yard.check_seats();
    }
    (0..LONGEST_TRANSITION).for_each(|_| yard.step());
    assert!(yard.world.riders().all(|rider| matches!(rider.phase(), Phase::OnFoot | Phase::Seated)));

    // The run proves something only if it went everywhere.
    println!("{:#?}", yard.tally);
    let granted = ["mount", "dismount", "shuffle", "drive", "walk", "overturned"];
    let refused = ["Taken", "DoorBlocked", "OutOfReach", "NoSuchSeat", "InTransition", "NoFreeSeat"];
    let removed = ["entering", "seated", "shuffling", "leaving"].map(|phase| format!("removed while {phase}"));
    for what in granted.into_iter().chain(refused).chain(removed.iter().map(String::as_str)) {
        assert!(yard.tally.get(what).is_some_and(|count| *count >= 5), "too few of `{what}`: {:#?}", yard.tally);
    }
}
