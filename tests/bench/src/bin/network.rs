//! The network's targets: what each client is sent, how far a driver is corrected, and what 16 cost a server.

#[path = "../../../product/network/autopilot.rs"]
mod autopilot;

use std::net::SocketAddr;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use glam::Vec3;
use paddock_bench::{Targets, output, program};
use paddock_formats::Out;
use paddock_formats::collision::Collision;
use paddock_formats::level::{Level, Placement};
use paddock_net::{Error, Guest, Host, Identity, Invitation, Link, MOST_PLAYERS, Server, SimulatedNetwork};
use paddock_sim::{Phase, Race, Request, RiderId, STEP, WalkInput, World};

const POOR_LINK: Link = Link { round_trip: 0.15, jitter: 0.03, loss: 0.05 };
/// Metres from the origin within which the players' cars stand.
const PLAZA: f32 = 20.0;
/// Seeds of the link, each for one race of one lap.
const RACES: u64 = 5;
/// Seconds into the full server's game at which its players take the grid, and from which it is measured, for so long.
const CROWD_START: f64 = 15.0;
const CROWD_RACING: f64 = 20.0;
const MEASURED: Duration = Duration::from_secs(20);

fn main() -> Result<ExitCode> {
    let folder = tempfile::tempdir()?;
    output(program("paddock")?.args(["build", "--out"]).arg(folder.path()))?;
    let (out, mut targets) = (Out::open(folder.path())?, Targets::default());
    two_players(&Demo::new(&out, 2)?, &mut targets)?;
    full_server(&Demo::new(&out, MOST_PLAYERS)?, &mut targets)?;
    Ok(targets.exit_code())
}

/// The demo, with a car for each player beside where they start.
struct Demo<'a> {
    out: &'a Out,
    level: Level,
    collision: Collision,
}

impl<'a> Demo<'a> {
    fn new(out: &'a Out, players: usize) -> Result<Self> {
        let mut level: Level = out.load("demo")?;
        level.race.as_mut().context("the demo has no race")?.laps = 1;
        level.vehicles.shift_remove("car");
        for index in 0..players {
            let position = Vec3::new((index % 8) as f32 * 3.5 - 12.0, 0.0, if index < 8 { -7.0 } else { 5.0 });
            let car = Placement {
                asset: "car".to_owned(),
                position,
                heading: 0.0,
                rotation: None,
                colours: Default::default(),
                number: None,
            };
            level.vehicles.insert(format!("car_{}", index + 1), car);
        }
        Ok(Self {
            out,
            level,
            collision: Collision::from_glb(&out.bytes("map/demo.glb")?).map_err(anyhow::Error::msg)?,
        })
    }

    fn server(&self) -> Result<Server> {
        Ok(Server::of_level(self.out, &self.level, &self.collision, Invitation::default())?)
    }

    fn world(&self) -> Result<(World, RiderId)> {
        Ok(World::from_level(self.out, &self.level, &self.collision, STEP)?)
    }
}

/// One step of player `number`, who walks to their own car, takes the grid at `start` seconds, and races.
fn play(world: &mut World, player: RiderId, number: usize, start: f64) -> Option<Request> {
    let (rider, car) = (world.rider(player)?, world.mount_named(&format!("car_{number}"))?);
    if rider.phase() == Phase::OnFoot {
        let (seat, feet) = (car.seat_named("driver")?, rider.state().transform.translation);
        let way = car.transform().point(world.seat(seat)?.1.entries[0]) - feet;
        // Down the aisle between the two rows first.
        let direction = if way.x.abs() > 0.1 { way.with_z(0.0) } else { way };
        let arrived = way.length() < 0.5;
        world.walk(player, WalkInput { direction, run: true, ..WalkInput::default() }).ok()?;
        return arrived.then_some(Request::Mount(seat));
    }
    if car.transform().translation.length() > PLAZA {
        autopilot::drive(world, player, if number.is_multiple_of(2) { 2.0 } else { -2.0 });
        return None;
    }
    // The first gets pole.
    (world.time() > start + f64::from(number > 1) && world.tick().is_multiple_of(30)).then_some(Request::Race)
}

/// What came of [`RACES`] races through the poor link.
#[derive(Default)]
struct Races {
    /// The bytes sent to a client in its busiest second.
    busiest: usize,
    /// For each player, the metres by which each snapshot moved them, in order of size.
    corrections: [Vec<f32>; 2],
}

/// Two players race the four AI cars. The first has pole. The second starts last and drives blindly through the field.
fn race(demo: &Demo) -> Result<Races> {
    const START: f64 = 8.0;
    let mut races = Races::default();
    for seed in 0..RACES {
        let mut network = SimulatedNetwork::new(demo.server()?, seed);
        for _ in 0..2 {
            let (world, player) = demo.world()?;
            network.connect(world, player, POOR_LINK);
        }
        let is_over = |race: &Race| race.standings().iter().filter(|car| car.finish_time.is_some()).count() == 6;
        let mut received = [0; 2];
        while !network.server.world().race().is_some_and(is_over) {
            ensure!(network.server.world().time() < 300.0, "the race did not end");
            for _ in 0..(1.0 / STEP).round() as usize {
                network.step(|_, it| {
                    let Some(number) = it.client.number() else { return };
                    let request = play(&mut it.world, it.player, number, START);
                    request.into_iter().for_each(|request| drop(it.client.request(&mut it.world, request)));
                    // Being put on the grid is no correction.
                    races.corrections[number - 1]
                        .extend(it.client.correction().filter(|_| it.world.time() > START + 2.5));
                });
            }
            for (before, participant) in received.iter_mut().zip(&network.participants) {
                races.busiest = races.busiest.max(participant.bytes_received - *before);
                *before = participant.bytes_received;
            }
        }
    }
    races.corrections.iter_mut().for_each(|metres| metres.sort_by(f32::total_cmp));
    Ok(races)
}

fn two_players(demo: &Demo, targets: &mut Targets) -> Result<()> {
    let Races { busiest, corrections } = race(demo)?;
    targets.at_most(
        "kB to a client in its busiest second, with two players and four AI cars",
        busiest as f64 / 1e3,
        20.0,
    );
    for (metres, who) in corrections.iter().zip(["the driver from pole", "the driver through the field"]) {
        let moved = &metres[metres.partition_point(|metres| *metres == 0.0)..];
        let centimetres = |share: f64| {
            let place = (moved.len().saturating_sub(1) as f64 * share).ceil() as usize;
            moved.get(place).map_or(0.0, |metres| f64::from(*metres) * 100.0)
        };
        let far = moved.iter().filter(|metres| **metres > 0.25).count();
        println!(
            "of {} snapshots, {} moved {who}, {far} by over 25 cm, and one by {:.1} cm",
            metres.len(),
            moved.len(),
            centimetres(1.0)
        );
        targets.at_most(&format!("cm within which 99% of corrections move {who}"), centimetres(0.99), 25.0);
    }
    Ok(())
}

/// Sixteen clients race over UDP on loopback, in real time. They share one thread, and the server has another.
fn full_server(demo: &Demo, targets: &mut Targets) -> Result<()> {
    let mut host = Host::bind(([127, 0, 0, 1], 0).into(), None, demo.server()?)?;
    let worlds = (0..MOST_PLAYERS).map(|_| demo.world()).collect::<Result<Vec<_>>>()?;
    let address = host.address();
    let clients = std::thread::spawn(move || crowd(address, worlds));
    host.run(|server| server.world().time() < CROWD_RACING);
    let (started, cpu, from) = (Instant::now(), cpu_time::ThreadTime::now(), host.server().world().time());
    host.run(|_| started.elapsed() < MEASURED);
    let (wall, cpu, world) = (started.elapsed().as_secs_f64(), cpu.elapsed().as_secs_f64(), host.server().world());
    let racing = world.race().map_or(0, |race| race.standings().iter().filter(|standing| !standing.ai).count());
    let simulated = world.time() - from;
    drop(host);
    let most_bytes = clients.join().expect("the clients panicked")?;
    ensure!(racing == MOST_PLAYERS, "only {racing} players got into the race");
    println!("with {racing} players racing, each is sent up to {:.1} kB/s", most_bytes as f64 / simulated / 1e3);
    targets.at_least("seconds simulated in a second, with 16 clients", simulated / wall, 0.99);
    targets.at_most("share of one core that the server then takes", cpu / wall, 1.0);
    Ok(())
}

/// Plays until the host closes the game. Returns the most bytes that one client was sent once the race was on.
fn crowd(address: SocketAddr, worlds: Vec<(World, RiderId)>) -> Result<usize> {
    let mut players = Vec::new();
    for (mut world, player) in worlds {
        let mut guest = Guest::connect(address, None, &Identity::random(None))?;
        guest.join(&mut world, player)?;
        players.push((guest, world, player, 0));
    }
    loop {
        for (guest, world, player, bytes_before) in &mut players {
            let steps = match guest.owed() {
                Err(Error::Closed) => {
                    let received = players.iter().map(|(guest, .., before)| guest.bytes_received() - before);
                    return Ok(received.max().unwrap_or_default());
                }
                owed => (owed? / STEP) as usize,
            };
            for _ in 0..steps {
                let request = guest.client().number().and_then(|number| play(world, *player, number, CROWD_START));
                request.into_iter().for_each(|request| drop(guest.request(world, request)));
                guest.step(world);
            }
            if world.time() < CROWD_RACING {
                *bytes_before = guest.bytes_received();
            }
        }
        std::thread::sleep(Duration::from_millis(2));
    }
}
