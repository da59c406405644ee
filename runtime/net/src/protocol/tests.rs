use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use glam::{Quat, Vec3, vec3};
use paddock_formats::collision::{Collision, Shape, Solid};
use paddock_formats::level::Player;
use paddock_sim::{DriveInput, Phase, STEP, Transform, World};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::*;
use crate::{Client, Departure, Error, Identity, Link, Notice, Server, SimulatedNetwork};

/// Level ground with the demo's car, horse and turret on it, from their committed text.
fn world() -> World {
    let shape = Shape::Box { centre: Vec3::NEG_Y, size: vec3(400.0, 2.0, 400.0), rotation: Quat::IDENTITY };
    let collision =
        Collision { surfaces: vec![String::new()], meshes: Vec::new(), solids: vec![Solid { shape, surface: 0 }] };
    let mut world = World::new(STEP, &collision, &Default::default());
    for (name, across) in [("car", 4.0), ("horse", -8.0), ("turret", 16.0)] {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../../out/map/{name}.json"));
        let vehicle = paddock_formats::from_text(&std::fs::read(&path).unwrap(), &path).unwrap();
        world.add_mount(name, name, Arc::new(vehicle), Transform::upright(Vec3::X * across, 0.0));
    }
    world
}

fn start(seated_in: &str) -> Player {
    Player { rig: String::new(), position: Vec3::ZERO, heading: 0.0, seated_in: Some(seated_in.to_owned()) }
}

fn input() -> Input {
    let walk = Command::Walk { direction: [100, -3000], run: true, jump: false, face: Some(9) };
    let drive = Command::Drive { steer: -77, throttle: 255, brake: 0, shift: 1, switches: 0x7c, automatic: None };
    let requests = vec![(20, Wish::Mount { mount: 0, seat: 1 }), (21, Wish::Race)];
    Input { tick: 40, clock: 700, commands: vec![walk, drive, Command::Rest], requests, ..Input::default() }
}

/// A peer who sends what they like, after a second of a game in which an honest player drives.
struct Rogue {
    network: SimulatedNetwork,
    connection: Connection,
}

impl Rogue {
    const PEER: u64 = 99;

    fn joined() -> Self {
        let (mut network, mut own) =
            (SimulatedNetwork::new(Server::new(world(), start("car"), Invitation::default()), 1), world());
        let player = own.add_player("player", &start("car"));
        network.connect(own, player, Link::default());
        let mut rogue = Self { network, connection: Connection::new() };
        rogue.play(30);
        assert!(rogue.network.server.connect(Self::PEER, Identity::random(None).profile()));
        rogue.send(&ToServer::Join { clock: 0 }.encode());
        rogue.play(30);
        assert_eq!(
            rogue.network.server.notices(),
            [1, 2].map(|player| Notice::Joined { player, name: None, again: false })
        );
        rogue
    }

    fn send(&mut self, message: &[u8]) {
        self.connection.send_bytes(Channel::Unreliable, message.to_vec());
        self.connection.packets().iter().for_each(|packet| self.network.server.receive(Self::PEER, packet));
    }

    fn play(&mut self, steps: usize) {
        for _ in 0..steps {
            self.network
                .step(|_, it| drop(it.world.drive(it.player, DriveInput { throttle: 0.3, ..Default::default() })));
        }
    }

    #[track_caller]
    fn alone_gets_dropped_for(mut self, fault: Fault) {
        self.play(60);
        let SimulatedNetwork { server, participants, .. } = &mut self.network;
        assert_eq!(server.notices(), [Notice::Left { player: 2, why: Departure::Dropped(fault) }]);
        assert!(!server.is_connected(Self::PEER) && server.world().riders().count() == 1);
        assert!(participants[0].ended.is_none() && server.rider(0).unwrap().phase() == Phase::Seated);
        assert!(server.world().mount_named("car").unwrap().telemetry().speed > 1.0);
    }
}

#[test]
fn a_bad_message_costs_only_its_sender_the_connection() {
    let encoded = |input| ToServer::Input(input).encode();
    for (message, fault) in [
        (vec![9, 9, 9], Fault::Malformed),
        (Vec::new(), Fault::Malformed),
        ([encoded(input()), vec![0]].concat(), Fault::Malformed),
        (ToServer::Join { clock: 0 }.encode(), Fault::Malformed),
        (encoded(Input { tick: 1, ..input() }), Fault::Malformed),
        (encoded(Input { clock: u64::MAX, ..input() }), Fault::Malformed),
        (encoded(Input { seen: 5000, ..input() }), Fault::Malformed),
        (encoded(Input { answered: 3, ..input() }), Fault::Malformed),
        (encoded(Input { look: [f32::NAN, 0.0], ..input() }), Fault::NotFinite),
        (encoded(Input { look: [0.0, f32::INFINITY], ..input() }), Fault::NotFinite),
        (encoded(Input { commands: vec![Command::Rest; 11], ..input() }), Fault::Oversized),
        (encoded(Input { requests: vec![(0, Wish::Reset); 9], ..input() }), Fault::Oversized),
        (vec![1; 600], Fault::Oversized),
        (vec![1; 50_000], Fault::Oversized),
    ] {
        let mut rogue = Rogue::joined();
        rogue.send(&message);
        rogue.alone_gets_dropped_for(fault);
    }
}

#[test]
fn a_flood_is_dropped_and_a_backlog_is_not() {
    let (mut rogue, message) = (Rogue::joined(), ToServer::Input(input()).encode());
    (0..300).for_each(|_| rogue.send(&message));
    rogue.play(1);
    assert_eq!(rogue.network.server.notices(), []);
    (0..1000).for_each(|_| rogue.send(&message));
    rogue.alone_gets_dropped_for(Fault::TooFrequent);
}

#[test]
fn a_slice_with_a_false_number_is_a_fault_at_either_end() {
    // An unreliable slice: sequence 0, channel 1, message 0, slice 5 of 2, and 1,200 bytes.
    let packet = [&[3, 0, 1, 0, 5, 2, 0x44, 0xb0][..], &[0; 1200]].concat();
    let mut rogue = Rogue::joined();
    rogue.network.server.receive(Rogue::PEER, &packet);
    rogue.alone_gets_dropped_for(Fault::Oversized);
    assert!(matches!(Client::default().receive(&packet, Duration::ZERO), Err(Error::BadHost(Fault::Malformed))));
}

#[test]
fn a_dropped_client_is_told_why() {
    let mut rogue = Rogue::joined();
    rogue.network.server.receive(0, &[200]);
    rogue.play(10);
    let said = rogue.network.participants[0].ended.as_ref().unwrap().to_string();
    assert_eq!(said, "the host dropped you for a malformed message");
}

#[test]
fn another_protocol_is_named() {
    let greeting = Greeting { key: [7; 32], needs_password: true, seconds: u32::MAX };
    let mut datagram = greeting.encode();
    assert!(datagram.len() < GREETING_ASKED.len());
    assert_eq!(Greeting::decode(&datagram).unwrap().unwrap(), greeting);
    datagram[8] = 99;
    let said = Greeting::decode(&datagram[..datagram.len() - 9]).unwrap().unwrap_err().to_string();
    assert!(said.contains("with protocol 99, and this is Paddock") && said.contains("with protocol 4:"), "{said}");
}

/// The first snapshot of a player who starts in `mount`.
fn snapshot(mount: &str) -> Snapshot {
    let (mut server, mut connection) = (Server::new(world(), start(mount), Invitation::default()), Connection::new());
    for peer in [1, 0] {
        server.connect(peer, Identity::random(None).profile());
        let mut joining = Connection::new();
        joining.send(Channel::Reliable, &ToServer::Join { clock: 0 });
        joining.packets().iter().for_each(|packet| server.receive(peer, packet));
    }
    let packets = (0..SNAPSHOT_EVERY).flat_map(|_| server.step());
    packets.filter(|(peer, _)| *peer == 1).for_each(|(_, packet)| connection.receive(&packet).unwrap());
    let mut messages = std::iter::from_fn(|| connection.next_message()).map(|bytes| ToClient::decode(&bytes).unwrap());
    messages.find_map(|message| if let ToClient::Snapshot(snapshot) = message { Some(snapshot) } else { None }).unwrap()
}

fn damaged(mut bytes: Vec<u8>, random: &mut Pcg32) -> Vec<u8> {
    for _ in 0..random.random_range(1..4) {
        let at = random.random_range(0..bytes.len());
        match random.random_range(0..8) {
            0 => bytes.truncate(at + 1),
            1 => bytes.insert(at, random.random()),
            2 => bytes[at] = 0xff,
            _ => bytes[at] ^= 1 << random.random_range(0..8),
        }
    }
    bytes
}

#[test]
fn damaged_messages_are_read_or_refused_and_never_panic() {
    let mut random = Pcg32::seed_from_u64(11);
    let mut connection = Connection::new();
    connection.send(Channel::Unreliable, &ToServer::Input(input()));
    let whole = [
        ToServer::Input(input()).encode(),
        ToClient::Snapshot(snapshot("car")).encode(),
        ToClient::Refused(Refusal::Needs("key".to_owned())).encode(),
        Greeting { key: [7; 32], needs_password: false, seconds: 3 }.encode(),
        connection.packets().remove(0),
    ];
    let mounts: Vec<_> = world().mounts().map(|mount| mount.id()).collect();
    for message in whole {
        assert!(decode_every_way(&message, &mounts) > 0);
        let read = (0..4000).filter(|_| decode_every_way(&damaged(message.clone(), &mut random), &mounts) > 0).count();
        assert!((100..3900).contains(&read), "{read} of 4,000 were read");
    }
}

#[test]
fn a_server_outlasts_any_input_that_decodes() {
    let (mut random, mut rogue) = (Pcg32::seed_from_u64(12), Rogue::joined());
    for _ in 0..3000 {
        let tick = rogue.network.server.world().tick() as u32;
        let message = damaged(ToServer::Input(Input { tick: tick + 2, ..input() }).encode(), &mut random);
        if matches!(ToServer::decode(&message), Ok(ToServer::Input(it)) if it.answered == 0 && it.seen <= tick) {
            rogue.send(&message);
            rogue.play(1);
        }
    }
    let server = &rogue.network.server;
    assert!(server.world().tick() > 500 && server.rider(Rogue::PEER).is_some());
    assert!(server.world().riders().all(|rider| rider.state().transform.translation.is_finite()));
}

#[test]
fn a_client_outlasts_any_numbers_in_a_snapshot() {
    let mut random = Pcg32::seed_from_u64(13);
    for mount in ["car", "horse", "turret"] {
        let honest = snapshot(mount);
        let table = Table::default().changed(&honest.changes).unwrap();
        for _ in 0..100 {
            let mut table = table.clone();
            for row in table.0.values_mut() {
                let at = random.random_range(0..row.len());
                let odd =
                    [0, -1, 1, 2, 5, i32::MAX, f32::MAX.to_bits() as i32, (-3.0_f32).to_bits() as i32, random.random()];
                row[at] = odd[random.random_range(0..odd.len())];
            }
            let (mut client, mut world, mut host) = (Client::default(), world(), Connection::new());
            let player = world.add_player("player", &start(mount));
            client.join(&mut world, player, Duration::ZERO);
            let changes = table.changes_from(&Table::default());
            host.send(Channel::Unreliable, &ToClient::Snapshot(Snapshot { changes, ..honest.clone() }));
            host.packets().iter().for_each(|packet| client.receive(packet, Duration::ZERO).unwrap());
            for time in (0..10).map(|step| Duration::from_secs_f32(STEP) * step) {
                while client.owed(time) >= STEP {
                    client.step(&mut world);
                }
            }
            assert!(world.tick() > 8 && world.riders().count() == 2);
        }
    }
}
