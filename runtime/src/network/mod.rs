//! Hosting and joining. A host's own player joins as any other does, so its server keeps time whatever its window does.

mod flags;
mod identity;

use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::mpsc::{self, TryRecvError};
use std::thread::JoinHandle;

use anyhow::{Result, ensure};
use paddock_formats::Out;
use paddock_formats::collision::Collision;
use paddock_net::{Guest, Host, Invitation, Server};
use paddock_sim::World;
use serde_json::{Map, Value, json};

pub(crate) use flags::Flags;

use self::identity::Credentials;
use crate::save::Keeper;
use crate::selection::Selection;
use crate::{Cli, interrupt};

/// For which a dedicated server stays after its race, so that players see the result.
const STEPS_FOR_RESULTS: u32 = 300;

/// This player's place in a game for several.
pub(crate) struct Session {
    pub(crate) guest: Guest,
    /// How many snapshots corrected the prediction, and the most metres that one did.
    corrections: (usize, f32),
    _credentials: Credentials,
    /// After `guest`, so that it hears them leave.
    _hosting: Option<Hosting>,
}

/// A server on a thread, until this is dropped.
struct Hosting(Option<(mpsc::Sender<()>, JoinHandle<()>)>);

impl Drop for Hosting {
    fn drop(&mut self) {
        if let Some((wanted, thread)) = self.0.take() {
            drop(wanted);
            // A panic there has been printed already.
            let _ = thread.join();
        }
    }
}

impl Session {
    /// Connects, if the flags ask for that, to a game that `out` can play.
    pub(crate) fn open(cli: &Cli, out: &Out) -> Result<Option<Self>> {
        let name = cli.network.name.clone();
        let (address, credentials, hosting) = match (&cli.network.host, &cli.network.join) {
            (Some(address), _) => {
                // The save is the host's, so they need no lasting identity to be known by.
                let credentials = Credentials::passing(name);
                let (mut host, mut keeper) = listen(cli, out, address, Some(credentials.identity.profile().key))?;
                let (address, (wanted, is_wanted)) = (host.address(), mpsc::channel());
                let serve = move || {
                    host.run(|server| {
                        attend(server, &mut keeper);
                        is_wanted.try_recv() == Err(TryRecvError::Empty) && !interrupt::is_asked()
                    });
                    if let Some(Err(cause)) = keeper.map(|mut keeper| keeper.finish(host.server().world())) {
                        say(&format!("{cause:#}"));
                    }
                };
                (address, credentials, Some(Hosting(Some((wanted, std::thread::spawn(serve))))))
            }
            (None, Some(address)) => {
                let address = flags::address(address)?;
                let credentials = Credentials::lasting(cli, name.clone())?.unwrap_or_else(|| {
                    say("warning: your data folder cannot be written, so the host will not know you next time");
                    Credentials::passing(name)
                });
                (address, credentials, None)
            }
            (None, None) => return Ok(None),
        };
        let guest = Guest::connect(reachable(address), cli.network.password().as_deref(), &credentials.identity)?;
        interrupt::catch();
        guest.invitation().check(out)?;
        let level = &guest.invitation().level;
        let asked = cli.level.as_ref().unwrap_or(level);
        ensure!(asked.eq_ignore_ascii_case(level), "the host plays the level `{level}`, and not `{asked}`");
        Ok(Some(Self { guest, corrections: (0, 0.0), _credentials: credentials, _hosting: hosting }))
    }

    pub(crate) fn step(&mut self, world: &mut World) {
        self.guest.step(world);
        if let Some(metres) = self.guest.client().correction().filter(|metres| *metres > 0.0) {
            self.corrections = (self.corrections.0 + 1, self.corrections.1.max(metres));
        }
    }

    pub(crate) fn report(&self) -> Value {
        json!({
            "player": self.guest.client().number(),
            "round_trip_s": self.guest.client().round_trip(),
            "bytes_received": self.guest.bytes_received(),
            "corrections": self.corrections.0,
            "worst_correction_m": self.corrections.1,
        })
    }
}

/// Runs a dedicated server: until it is interrupted or, with `--race`, until all in the race have finished. Returns its report.
pub(crate) fn serve(cli: &Cli, out: &Out, address: &str) -> Result<Map<String, Value>> {
    let (mut host, mut keeper) = listen(cli, out, address, None)?;
    let mut steps_since_finish = 0;
    host.run(|server| {
        let standings = server.world().race().map(|race| race.standings()).unwrap_or_default();
        let is_driven = |mount| server.world().mount(mount).is_some_and(|mount| mount.input().is_some());
        let is_over = standings.iter().all(|it| it.finish_time.is_some() || !(it.ai || is_driven(it.mount)));
        steps_since_finish = if is_over && cli.race.is_some() { steps_since_finish + 1 } else { 0 };
        attend(server, &mut keeper);
        steps_since_finish < STEPS_FOR_RESULTS && !interrupt::is_asked()
    });
    let world = host.server().world();
    keeper.iter_mut().try_for_each(|keeper| keeper.finish(world))?;
    let cars = serde_json::to_value(world.race().map_or_else(Vec::new, |race| race.report().cars))?;
    let fields = [("level", Selection::of(cli, out)?.level.into()), ("seconds", world.time().into()), ("cars", cars)];
    Ok(fields.into_iter().map(|(key, value)| (key.to_owned(), value)).collect())
}

/// `own_key` is that of the host's own player, if there is one.
fn listen(cli: &Cli, out: &Out, address: &str, own_key: Option<[u8; 32]>) -> Result<(Host, Option<Keeper>)> {
    let (address, selection, password) = (flags::address(address)?, Selection::of(cli, out)?, cli.network.password());
    let (level, name) = (selection.load(out)?, selection.level);
    let collision = Collision::load(out, &name)?;
    let mut server = Server::of_level(out, &level, &collision, Invitation::new(out, &name, cli.race))?;
    own_key.into_iter().for_each(|key| server.set_host(key));
    let (keeper, notes) = Keeper::open(cli, (&name, &level), server.world_mut());
    let host = Host::bind(address, password.as_deref(), server)?;
    // With a player of its own, it has nothing to lose until they are connected.
    if own_key.is_none() {
        interrupt::catch();
    }
    let who = match (address.ip().is_loopback(), password) {
        (true, _) => "for this machine only",
        (false, Some(_)) => "for those who have the password",
        (false, None) => "for anyone who can reach it",
    };
    say(&format!("hosting `{name}` on {} {who}", host.address()));
    notes.iter().for_each(|note| say(note));
    Ok((host, keeper))
}

/// An address to listen on may stand for all of this machine's, and is then none to send to.
fn reachable(mut address: SocketAddr) -> SocketAddr {
    if address.ip().is_unspecified() {
        address.set_ip(if address.is_ipv4() { Ipv4Addr::LOCALHOST.into() } else { Ipv6Addr::LOCALHOST.into() });
    }
    address
}

/// Between steps: keeps the log and the save.
fn attend(server: &mut Server, keeper: &mut Option<Keeper>) {
    keeper.iter_mut().flat_map(|keeper| keeper.follow(server.world_mut())).for_each(|note| say(&note));
    server.notices().iter().for_each(|notice| say(&notice.to_string()));
}

/// A log that nobody reads any more is no reason to stop serving.
fn say(line: &str) {
    use std::io::Write;
    let _ = writeln!(std::io::stderr(), "{line}");
}
