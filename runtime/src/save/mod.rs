//! Keeps what players have done to a level's vehicles, from one game to the next.
//!
//! A save names vehicles and items, and holds nothing of `out/`, so a rebuild leaves it valid. What it says of things
//! that the level no longer has is kept, for when they come back.

mod best_times;
mod file;
mod hand_over;

use std::collections::BTreeSet;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::thread::JoinHandle;

use anyhow::{Context, Result};
use paddock_formats::best_times::BestTimes;
use paddock_formats::level::Level;
use paddock_sim::{Condition, HOST, Lift, Mount, MountId, PlayerId, World};

use crate::Cli;
use best_times::BestTimesFile;
use file::{Guest, Kept, Parked, Save};
pub(crate) use file::{key_from_text, key_to_text};
pub(crate) use hand_over::HandOver;

/// Steps from one look for changes to the next: three seconds.
const SAVE_EVERY: u64 = 180;
const LITRES: f32 = 1000.0;

pub(crate) struct Keeper {
    path: PathBuf,
    /// As the file has it, or soon will.
    save: Save,
    /// The mounts that have been given what the save says of them.
    restored: BTreeSet<MountId>,
    /// The vehicle that the level starts its player in. It stays where the level has it.
    start: Option<String>,
    writing: Option<JoinHandle<Result<()>>>,
    has_failed: bool,
    best_times: Option<BestTimesFile>,
    /// Held, so that a second game on the same save leaves it alone.
    _lock: File,
}

impl Keeper {
    /// Gives `world` what the save has, if this game keeps one. The second value is what to tell the player.
    pub(crate) fn open(cli: &Cli, (name, level): (&str, &Level), world: &mut World) -> (Option<Self>, Vec<String>) {
        let is_lived_in = cli.script.is_none() && (!cli.is_headless() || cli.network.host.is_some());
        let is_wanted = is_lived_in || !cli.hand_over.is_empty();
        let usual = || cli.saves_folder().join(format!("{name}.json"));
        let Some(path) = cli.save.clone().or_else(|| (is_wanted && !cli.no_save).then(usual)) else {
            return (None, Vec::new());
        };
        match Self::at(&path, level, &cli.hand_over, world) {
            Ok((keeper, notes)) => (Some(keeper), notes),
            Err(cause) => (None, vec![format!("this game is not saved\n{}: {cause:#}", path.display())]),
        }
    }

    fn at(path: &Path, level: &Level, hand_overs: &[HandOver], world: &mut World) -> Result<(Self, Vec<String>)> {
        let path = std::path::absolute(path)?;
        path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
        let lock = File::options().append(true).create(true).open(path.with_added_extension("lock"))?;
        lock.try_lock().ok().context("another game is using it")?;
        let (mut save, note) = Save::read(&path)?;
        let (mut notes, as_read) = (Vec::from_iter(note), save.clone());
        for hand_over in hand_overs {
            notes.push(hand_over.apply(&mut save).unwrap_or_else(|cause| format!("nothing was handed over: {cause}")));
        }
        if save != as_read {
            save.write(&path)?;
        }
        save.packs.iter().for_each(|(player, pack)| world.set_pack(*player, stocked(pack)));
        save.hunger.iter().for_each(|(player, share)| world.set_hunger(*player, *share));
        let guests = save.guests.iter().filter_map(|(player, guest)| Some((*player, guest.record()?)));
        guests.for_each(|(player, record)| world.set_guest(player, record));
        for (index, (name, lift)) in level.lifts.iter().enumerate() {
            let floor = save.lifts.get(name).and_then(|floor| lift.floors.get_index_of(floor));
            floor.into_iter().for_each(|floor| world.place_lift(index, floor));
        }
        let start = level.player.seated_in.clone();
        let mut keeper = Self {
            path,
            save,
            restored: BTreeSet::new(),
            start,
            writing: None,
            has_failed: false,
            best_times: None,
            _lock: lock,
        };
        notes.extend(keeper.restore(world));
        keeper.save = keeper.capture(world);
        Ok((keeper, notes))
    }

    /// Reads the best times that go with this save. The second value is what to tell the player.
    pub(crate) fn best_times(&mut self) -> (BestTimes, Option<String>) {
        match BestTimesFile::open(&self.path) {
            Ok((file, best_times, note)) => {
                self.best_times = Some(file);
                (best_times, note)
            }
            Err(cause) => (BestTimes::default(), Some(format!("best times are not saved\n{cause:#}"))),
        }
    }

    pub(crate) fn keep_best_times(&mut self, best_times: &BestTimes) -> Result<()> {
        self.best_times.as_mut().map_or(Ok(()), |file| file.write(best_times))
    }

    /// After each step. Returns what to tell the player.
    pub(crate) fn follow(&mut self, world: &mut World) -> Vec<String> {
        if !world.tick().is_multiple_of(SAVE_EVERY) || self.writing.as_ref().is_some_and(|it| !it.is_finished()) {
            return Vec::new();
        }
        let (mut notes, had_failed) = (self.restore(world), self.has_failed);
        notes.extend(self.wait().err().filter(|_| !had_failed).map(|cause| format!("{cause:#}")));
        self.begin_writing(world);
        notes
    }

    /// Writes what is not yet written, and waits for that.
    pub(crate) fn finish(&mut self, world: &World) -> Result<()> {
        // A write that failed is tried again.
        let _ = self.wait();
        self.begin_writing(world);
        self.wait().and(self.best_times.as_mut().map_or(Ok(()), BestTimesFile::wait))
    }

    fn begin_writing(&mut self, world: &World) {
        let (save, path) = (self.capture(world), self.path.clone());
        if save != self.save || self.has_failed {
            self.save = save.clone();
            // Waiting for the disk would drop a frame.
            self.writing = Some(std::thread::spawn(move || save.write(&path)));
        }
    }

    fn wait(&mut self) -> Result<()> {
        let Some(writing) = self.writing.take() else { return Ok(()) };
        let written = writing.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        self.has_failed = written.is_err();
        written.with_context(|| format!("cannot save to {}", self.path.display()))
    }

    fn capture(&self, world: &World) -> Save {
        let mut save = self.save.clone();
        (save.packs, save.hunger) = (world.packs().clone(), world.hunger().clone());
        save.guests = world.guests().iter().map(|(player, record)| (*player, Guest::of(record))).collect();
        let raised = world.lifts().iter().filter(|lift| lift.target() > 0);
        let floor =
            |lift: &Lift| Some((lift.name().to_owned(), lift.spec().floors.get_index(lift.target())?.0.clone()));
        save.lifts = raised.filter_map(floor).collect();
        for mount in world.all_mounts().filter(|mount| self.restored.contains(&mount.id())) {
            if *mount.condition() == Condition::new(&mount.vehicle().upkeep) {
                save.vehicles.remove(mount.name());
            } else {
                save.vehicles.insert(mount.name().to_owned(), kept(mount));
            }
        }
        save
    }

    /// Gives each mount that is new to the world what the save says of it.
    fn restore(&mut self, world: &mut World) -> Vec<String> {
        let new =
            world.all_mounts().filter(|mount| !world.is_spare_car(mount.id()) && self.restored.insert(mount.id()));
        let saved = new.filter_map(|mount| Some((mount.name().to_owned(), self.save.vehicles.get(mount.name())?)));
        let mut moves = Vec::new();
        for (name, kept) in saved.collect::<Vec<_>>() {
            let Some(mount) = world.mount_named(&name) else { continue };
            let (id, stays, mut now) = (mount.id(), self.start.as_ref() == Some(&name), condition(kept, mount));
            // A guest may never come back.
            now.carried_by.take_if(|player| stays || *player != HOST);
            if let Some(parked) = kept.parked.filter(|_| !stays && now.carried_by.is_none()) {
                moves.push((name, parked, now.clone()));
                // All are lifted before any is put down, as one may have been left in another's place.
                now.carried_by = Some(PlayerId(0));
            }
            world.set_condition(id, now);
        }
        let mut notes = Vec::new();
        for (name, parked, mut now) in moves {
            let Some(mount) = world.mount_named(&name) else { continue };
            let (id, berth) = (mount.id(), world.berth(mount, parked.position, parked.heading));
            match berth.refusal {
                None => world.place_mount(id, berth.transform),
                Some(reason) => {
                    notes.push(format!("`{name}` is back where the level has it\nwhere it was left, {reason}"));
                    now.placed = false;
                }
            }
            world.set_condition(id, now);
        }
        notes
    }
}

fn stocked(items: &paddock_sim::Items) -> paddock_sim::Items {
    items.iter().filter(|(_, count)| **count > 0).map(|(name, count)| (name.clone(), *count)).collect()
}

fn kept(mount: &Mount) -> Kept {
    let (now, upkeep, at) = (mount.condition(), &mount.vehicle().upkeep, mount.transform());
    // To the centimetre, so that a vehicle which only settles on its springs is no change.
    let round = |value: f32| (value * 100.0).round() / 100.0;
    let is_parked = (now.placed || now.locked_by.is_some()) && now.carried_by.is_none();
    Kept {
        litres: upkeep.fuel.map(|_| now.fuel * LITRES),
        health: upkeep.damage.map(|_| now.health),
        lights: now.lights,
        paint: now.paint,
        store: now.store.clone(),
        fitted: now.fitted.clone(),
        locked_by: now.locked_by,
        keypad: now.keypad.clone(),
        carried_by: now.carried_by,
        placed: now.placed,
        parked: is_parked.then(|| Parked { position: at.translation.map(round), heading: round(at.heading()) }),
    }
}

fn condition(kept: &Kept, mount: &Mount) -> Condition {
    let mut now = Condition::new(&mount.vehicle().upkeep);
    now.fuel = kept.litres.map_or(now.fuel, |litres| litres / LITRES);
    now.health = kept.health.unwrap_or(now.health);
    (now.lights, now.paint, now.store) = (kept.lights, kept.paint, stocked(&kept.store));
    (now.fitted, now.keypad) = (stocked(&kept.fitted), kept.keypad.clone());
    (now.locked_by, now.carried_by, now.placed) = (kept.locked_by, kept.carried_by, kept.placed);
    now
}
