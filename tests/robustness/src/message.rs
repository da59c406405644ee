//! Any bytes from the network are a message that can be acted on, or are refused.

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use glam::Vec3;
use paddock_formats::level::Player;
use paddock_net::{Client, Identity, Invitation, Server, decode_every_way};
use paddock_sim::{DriveInput, Mount, MountId, Request, STEP, Transform, World};

use crate::{Target, checkout};

pub const MESSAGE: Target = Target { name: "message", check, more_seeds };

/// The demo's car and horse, with nothing to stand on.
fn world() -> World {
    let mut world = World::new(STEP, &Default::default(), &Default::default());
    for (name, across) in [("car", 0.0), ("horse", 8.0)] {
        let path = checkout().join(format!("out/map/{name}.json"));
        let vehicle = paddock_formats::from_text(&std::fs::read(&path).unwrap(), &path).unwrap();
        world.add_mount(name, name, Arc::new(vehicle), Transform::upright(Vec3::X * across, 0.0));
    }
    world
}

/// Every packet of a game's first half second, both ways.
fn more_seeds() -> Vec<Vec<u8>> {
    let start = Player { rig: String::new(), position: Vec3::ZERO, heading: 0.0, seated_in: Some("car".to_owned()) };
    let (mut server, mut client) = (Server::new(world(), start.clone(), Invitation::default()), Client::default());
    let (mut own, mut seeds) = (world(), Vec::new());
    let player = own.add_player("player", &start);
    server.connect(0, Identity::new([1; 32], "Ann".parse().ok()).profile());
    client.join(&mut own, player, Duration::ZERO);
    for step in 0..30 {
        let time = Duration::from_secs_f32(STEP) * step;
        let _ = own.drive(player, DriveInput { throttle: 1.0, steer: 0.4, ..DriveInput::default() });
        if step == 20 {
            let _ = client.request(&mut own, Request::Shuffle);
        }
        while client.owed(time) >= STEP {
            client.step(&mut own);
        }
        for packet in client.packets(time) {
            server.receive(0, &packet);
            seeds.push(packet);
        }
        for (_, packet) in server.step() {
            client.receive(&packet, time).unwrap();
            seeds.push(packet);
        }
    }
    // The rest are acknowledgements.
    seeds.retain(|packet| check(packet));
    seeds
}

fn check(input: &[u8]) -> bool {
    static MOUNTS: LazyLock<Vec<MountId>> = LazyLock::new(|| world().mounts().map(Mount::id).collect());
    decode_every_way(input, &MOUNTS) > 0
}
