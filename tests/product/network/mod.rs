//! Several players in one world: through simulated links, and as processes on loopback.

mod autopilot;
mod garage;
mod identity;
#[cfg(unix)]
mod interrupts;
mod processes;
mod racing;
mod seats;
mod showing;

use std::sync::{Arc, LazyLock};

use glam::{Quat, Vec3, vec3};
use paddock_formats::Out;
use paddock_formats::collision::{Collision, Shape, Solid};
use paddock_formats::level::{Level, Player};
use paddock_formats::vehicle::Vehicle;
use paddock_net::{Invitation, Link, Participant, Server, SimulatedNetwork};
use paddock_sim::{Mount, Rider, STEP, Transform, World};

const POOR_LINK: Link = Link { round_trip: 0.15, jitter: 0.03, loss: 0.05 };

static OUT: LazyLock<Out> = LazyLock::new(|| Out::open(crate::support::demo()).unwrap());

/// Level ground with one of the demo's vehicles at the origin, and a player for each link, who starts at `position`.
fn yard(vehicle: &'static str, position: Vec3, seated: bool, links: &[Link], seed: u64) -> SimulatedNetwork {
    static VEHICLES: LazyLock<[(&str, Arc<Vehicle>); 3]> =
        LazyLock::new(|| ["car", "horse", "turret"].map(|name| (name, Arc::new(OUT.load(name).unwrap()))));
    let world = || {
        let shape = Shape::Box { centre: Vec3::NEG_Y, size: vec3(2000.0, 2.0, 2000.0), rotation: Quat::IDENTITY };
        let solids = vec![Solid { shape, surface: 0 }];
        let collision = Collision { surfaces: vec!["tarmac".to_owned()], meshes: Vec::new(), solids };
        let mut world = World::new(STEP, &collision, &Default::default());
        let (_, data) = VEHICLES.iter().find(|(name, _)| *name == vehicle).unwrap();
        world.add_mount(vehicle, vehicle, data.clone(), Transform::default());
        world
    };
    let start =
        Player { rig: "mannequin".to_owned(), position, heading: 0.0, seated_in: seated.then(|| vehicle.to_owned()) };
    let mut network = SimulatedNetwork::new(Server::new(world(), start.clone(), Invitation::default()), seed);
    for link in links {
        let mut world = world();
        let player = world.add_player("player", &start);
        network.connect(world, player, *link);
        // One at a time, so that their places and their numbers are in the same order.
        wait(&mut network, |network| network.participants.last().unwrap().world.tick() > 0);
    }
    network
}

/// The demo, in which players start in the car, or on foot.
struct Demo {
    level: Level,
    collision: Collision,
}

impl Demo {
    fn new(seated: bool, laps: u32) -> Self {
        let mut level: Level = OUT.load("demo").unwrap();
        level.player.seated_in = seated.then(|| "car".to_owned());
        level.race.as_mut().unwrap().laps = laps;
        Self { level, collision: Collision::from_glb(&OUT.bytes("map/demo.glb").unwrap()).unwrap() }
    }

    fn serve(&self, seed: u64) -> SimulatedNetwork {
        SimulatedNetwork::new(
            Server::of_level(&OUT, &self.level, &self.collision, Invitation::default()).unwrap(),
            seed,
        )
    }

    fn join(&self, network: &mut SimulatedNetwork, link: Link) {
        let (world, player) = World::from_level(&OUT, &self.level, &self.collision, STEP).unwrap();
        let place = network.connect(world, player, link);
        wait(network, |network| network.participants[place].world.tick() > 0);
    }
}

#[track_caller]
fn wait(network: &mut SimulatedNetwork, done: impl Fn(&SimulatedNetwork) -> bool) {
    let mut steps = (0..600).map(|_| {
        network.step(|_, _| {});
        done(network)
    });
    assert!(steps.any(|done| done), "it did not happen in 10 s");
}

fn play(network: &mut SimulatedNetwork, seconds: f32, mut each: impl FnMut(usize, &mut Participant)) {
    (0..(seconds / STEP) as usize).for_each(|_| network.step(&mut each));
}

fn own(participant: &Participant) -> &Rider {
    participant.world.rider(participant.player).unwrap()
}

fn first_mount(world: &World) -> &Mount {
    world.mounts().next().unwrap()
}
