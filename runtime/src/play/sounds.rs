//! Gives each step's telemetry and events to the sounds that the vehicles name.

use std::collections::BTreeMap;

use glam::Vec3;
use paddock_sim::{Event, Mount, MountEvent, MountId, World};

use crate::audio::{Audio, Library, Listener, Place, Voice};

/// Only this many engines play: the nearest. A large field would otherwise cost more than it could add.
const MOST_ENGINES: usize = 12;

/// Metres of advantage for an engine that is playing, so that two at one range do not take turns.
const INCUMBENT: f32 = 15.0;

struct Engine {
    voice: Voice,
    /// The idle and redline that its sound was fitted to.
    revs: Option<[f32; 2]>,
}

impl Engine {
    /// Whether tuning or a new build has changed the mount's range, and its revs have since left the old one.
    fn is_outgrown(&self, mount: &Mount) -> bool {
        let is_within = self.revs.is_some_and(|[idle, redline]| (idle..=redline).contains(&mount.telemetry().rpm));
        self.revs != mount.vehicle().motion.rev_range() && !is_within
    }
}

pub(super) struct Sounds {
    pub(super) audio: Audio,
    engines: BTreeMap<MountId, Engine>,
    horns: BTreeMap<MountId, Voice>,
    /// The mounts that someone sat down in during the step before. A driver's input reaches them in this one.
    sat_down: Vec<MountId>,
}

impl Sounds {
    pub(super) fn new(audio: Audio) -> Self {
        Self { audio, engines: BTreeMap::new(), horns: BTreeMap::new(), sat_down: Vec::new() }
    }

    pub(super) fn step(&mut self, world: &World, listener: Listener) {
        self.audio.listen(listener);
        self.engines(world, listener.position);
        self.horns(world);
        world.events().iter().for_each(|event| self.answer(world, event));
        self.audio.advance(world.dt());
    }

    /// Fades out all that is playing. The next step starts it again.
    pub(super) fn hush(&mut self) {
        let engines = std::mem::take(&mut self.engines).into_values().map(|engine| engine.voice);
        engines.chain(std::mem::take(&mut self.horns).into_values()).for_each(|voice| self.audio.stop(voice));
    }

    /// The sound of each mount's engine.
    pub(super) fn named(world: &World) -> BTreeMap<MountId, String> {
        world.mounts().filter_map(|mount| Some((mount.id(), mount.vehicle().sound.clone()?))).collect()
    }

    /// Fades out each engine whose sound is not what it was `before`. The next step starts the new one, running.
    pub(super) fn reload(&mut self, sounds: Library, before: &BTreeMap<MountId, String>, world: &World) {
        let (changed, now) = (self.audio.reload(sounds), Self::named(world));
        let is_stale =
            |id: &MountId| now.get(id) != before.get(id) || now.get(id).is_some_and(|it| changed.contains(it));
        for (_, engine) in self.engines.extract_if(.., |id, _| is_stale(id)) {
            self.audio.stop(engine.voice);
        }
    }

    fn engines(&mut self, world: &World, ear: Vec3) {
        let range = |mount: &Mount| {
            mount.transform().translation.distance(ear) - INCUMBENT * f32::from(self.engines.contains_key(&mount.id()))
        };
        let mut running: Vec<_> = world.mounts().filter(|mount| mount.input().is_some() && mount.runs()).collect();
        running.sort_by(|a, b| range(a).total_cmp(&range(b)));
        running.truncate(MOST_ENGINES);
        let is_over = |id: &MountId, engine: &mut Engine| {
            running.iter().find(|mount| mount.id() == *id).is_none_or(|mount| engine.is_outgrown(mount))
        };
        for (_, engine) in self.engines.extract_if(.., is_over) {
            self.audio.stop(engine.voice);
        }
        for mount in running {
            let (Some(sound), telemetry) = (&mount.vehicle().sound, mount.telemetry()) else { continue };
            // A mount with no engine and no wheels has a motor that follows its slew.
            let travels = telemetry.redline_rpm > 0.0 || !telemetry.wheels.is_empty();
            let speed = if travels { telemetry.speed.abs() } else { telemetry.slew.abs() };
            // Halfway, so that the rev limiter and traction control are heard without cutting the engine dead.
            let throttle = telemetry.throttle.midpoint(telemetry.engine_load);
            let inputs = [("rpm", telemetry.rpm), ("throttle", throttle), ("skid", telemetry.skid), ("speed", speed)];
            let engine = self.engines.entry(mount.id()).or_insert_with(|| {
                // One that has only come into earshot was running already.
                let starter = ("starter", f32::from(self.sat_down.contains(&mount.id())));
                let (revs, inputs) = (mount.vehicle().motion.rev_range(), [&inputs[..], &[starter]].concat());
                Engine { voice: self.audio.start_fitted(sound, revs, place(mount), &inputs), revs }
            });
            self.audio.update(engine.voice, place(mount), &inputs);
        }
        self.sat_down.clear();
    }

    fn horns(&mut self, world: &World) {
        let pressed = |mount: &Mount| mount.input().is_some_and(|input| input.horn);
        for (_, voice) in self.horns.extract_if(.., |id, _| !world.mount(*id).is_some_and(pressed)) {
            self.audio.stop(voice);
        }
        for mount in world.mounts().filter(|mount| pressed(mount)) {
            if let Some(sound) = mount.vehicle().sounds.get("horn") {
                let voice = *self.horns.entry(mount.id()).or_insert_with(|| self.audio.start(sound, place(mount), &[]));
                self.audio.update(voice, place(mount), &[]);
            }
        }
    }

    fn answer(&mut self, world: &World, event: &Event) {
        let (mount, occasion, position, input) = match *event {
            Event::Door { mount, position, open } => (mount, "door", position, ("shut", f32::from(!open))),
            Event::Mount { mount, event: MountEvent::Footfall { position, speed } } => {
                (mount, "step", position, ("speed", speed))
            }
            Event::Mount { mount, event: MountEvent::Impact { position, speed } } => {
                (mount, "impact", position, ("speed", speed))
            }
            Event::Mount { mount, event: MountEvent::Shift { .. } } => {
                return self.engines.get(&mount).into_iter().for_each(|it| self.audio.trigger(it.voice, "shift"));
            }
            Event::Seated { seat, .. } => return self.sat_down.push(seat.mount),
            _ => return,
        };
        if let Some(mount) = world.mount(mount)
            && let Some(sound) = mount.vehicle().sounds.get(occasion)
        {
            self.audio.play(sound, Place { position, velocity: mount.velocity() }, &[input]);
        }
    }
}

fn place(mount: &Mount) -> Place {
    let bounds = mount.vehicle().model.bounds;
    Place { position: mount.transform().point(bounds.min.midpoint(bounds.max)), velocity: mount.velocity() }
}
