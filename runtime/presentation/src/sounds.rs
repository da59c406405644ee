//! Turns each step's telemetry and events into cues for the sounds that the vehicles name.

use std::borrow::Cow;
use std::collections::BTreeMap;

use glam::Vec3;
use paddock_sim::{Event, Mount, MountId, World};
use paddock_synth::{Listener, Place};
use serde::{Deserialize, Serialize};

/// Only this many engines play: the nearest. A large field would otherwise cost more than it could add.
const MOST_ENGINES: usize = 12;

/// Metres of advantage for an engine that is playing, so that two at one range do not take turns.
const INCUMBENT: f32 = 15.0;

type Inputs = Vec<(Cow<'static, str>, f32)>;

/// An order for a [`crate::SoundBank`], which may be on another thread, or in a browser's audio worklet.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Cue {
    Listen(Listener),
    /// A sound that plays until it is stopped. With `revs` it is fitted to that idle and redline.
    Start {
        voice: u32,
        sound: String,
        revs: Option<[f32; 2]>,
        place: Place,
        inputs: Inputs,
    },
    Update {
        voice: u32,
        place: Place,
        inputs: Inputs,
    },
    Stop {
        voice: u32,
    },
    Once {
        sound: String,
        place: Place,
        inputs: Inputs,
    },
}

fn named(inputs: impl IntoIterator<Item = (&'static str, f32)>) -> Inputs {
    inputs.into_iter().map(|(name, value)| (name.into(), value)).collect()
}

struct Engine {
    voice: u32,
    sound: String,
    /// The idle and redline that its sound was fitted to.
    revs: Option<[f32; 2]>,
}

impl Engine {
    /// Whether tuning or a new build has given the mount another sound, or another range and its revs have since left
    /// the old one.
    fn is_outgrown(&self, mount: &Mount) -> bool {
        let is_within = self.revs.is_some_and(|[idle, redline]| (idle..=redline).contains(&mount.telemetry().rpm));
        mount.vehicle().sound.as_ref() != Some(&self.sound)
            || (self.revs != mount.vehicle().motion.rev_range() && !is_within)
    }
}

#[derive(Default)]
pub struct Sounds {
    cues: Vec<Cue>,
    /// How many voices have been started.
    started: u32,
    engines: BTreeMap<MountId, Engine>,
    horns: BTreeMap<MountId, u32>,
    /// The mounts that someone sat down in during the step before. A driver's input reaches them in this one.
    sat_down: Vec<MountId>,
}

impl Sounds {
    /// After a step of `world`.
    pub fn step(&mut self, world: &World, listener: Listener) {
        self.cues.push(Cue::Listen(listener));
        self.engines(world, listener.position);
        self.horns(world);
        world.events().iter().for_each(|event| self.answer(world, event));
    }

    /// The cues since this was last called, in order.
    pub fn take_cues(&mut self) -> Vec<Cue> {
        std::mem::take(&mut self.cues)
    }

    /// Fades out all that is playing. The next step starts it again.
    pub fn hush(&mut self) {
        let engines = std::mem::take(&mut self.engines).into_values().map(|engine| engine.voice);
        self.cues.extend(engines.chain(std::mem::take(&mut self.horns).into_values()).map(|voice| Cue::Stop { voice }));
    }

    /// Fades out each engine whose sound a new build has `changed`. The next step starts the new one, running.
    pub fn forget(&mut self, changed: &[String]) {
        let stale = self.engines.extract_if(.., |_, engine| changed.contains(&engine.sound));
        self.cues.extend(stale.map(|(_, Engine { voice, .. })| Cue::Stop { voice }));
    }

    fn start(&mut self, sound: &str, revs: Option<[f32; 2]>, place: Place, inputs: Inputs) -> u32 {
        self.started = self.started.wrapping_add(1);
        self.cues.push(Cue::Start { voice: self.started, sound: sound.to_owned(), revs, place, inputs });
        self.started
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
        self.cues.extend(self.engines.extract_if(.., is_over).map(|(_, Engine { voice, .. })| Cue::Stop { voice }));
        for mount in running {
            let (Some(sound), inputs) = (&mount.vehicle().sound, mount.state().sound_inputs()) else { continue };
            if let Some(&Engine { voice, .. }) = self.engines.get(&mount.id()) {
                self.cues.push(Cue::Update { voice, place: place(mount), inputs: named(inputs) });
                continue;
            }
            // One that has only come into earshot was running already.
            let (starter, revs) = (f32::from(self.sat_down.contains(&mount.id())), mount.vehicle().motion.rev_range());
            let voice = self.start(sound, revs, place(mount), named(inputs.into_iter().chain([("starter", starter)])));
            self.engines.insert(mount.id(), Engine { voice, sound: sound.clone(), revs });
        }
        self.sat_down.clear();
    }

    fn horns(&mut self, world: &World) {
        let pressed = |mount: &Mount| mount.input().is_some_and(|input| input.horn);
        let released = self.horns.extract_if(.., |id, _| !world.mount(*id).is_some_and(pressed));
        self.cues.extend(released.map(|(_, voice)| Cue::Stop { voice }));
        for mount in world.mounts().filter(|mount| pressed(mount)) {
            if let Some(&voice) = self.horns.get(&mount.id()) {
                self.cues.push(Cue::Update { voice, place: place(mount), inputs: Vec::new() });
            } else if let Some(sound) = mount.state().horn() {
                let voice = self.start(sound, None, place(mount), Vec::new());
                self.horns.insert(mount.id(), voice);
            }
        }
    }

    fn answer(&mut self, world: &World, event: &Event) {
        let (id, shot) = match *event {
            Event::Door { mount, position, open } => {
                (mount, world.mount(mount).and_then(|it| it.state().door_sound(position, open)))
            }
            Event::Mount { mount: id, event } => {
                let Some(mount) = world.mount(id) else { return };
                if let (Some(trigger), Some(&Engine { voice, .. })) = (event.trigger(), self.engines.get(&id)) {
                    self.cues.push(Cue::Update { voice, place: place(mount), inputs: named([(trigger, 1.0)]) });
                }
                (id, mount.state().one_shot(&event))
            }
            Event::Seated { seat, .. } => return self.sat_down.push(seat.mount),
            _ => return,
        };
        if let (Some(shot), Some(mount)) = (shot, world.mount(id)) {
            let place = Place { position: shot.position, velocity: mount.velocity() };
            self.cues.push(Cue::Once { sound: shot.sound.to_owned(), place, inputs: named([shot.input]) });
        }
    }
}

fn place(mount: &Mount) -> Place {
    Place { position: mount.state().sound_position(), velocity: mount.velocity() }
}
