//! Turns each step's telemetry and events into cues for the sounds that the vehicles, the surfaces and the level name.

mod ambience;
mod voices;

use std::collections::BTreeMap;

use glam::Vec3;
use indexmap::IndexMap;
use paddock_formats::level::AmbientSound;
use paddock_formats::palette::SurfaceSounds;
use paddock_sim::{Event, Mount, MountId, World};
use paddock_synth::{Listener, Place, Reverb};
use paddock_vehicle::{Acoustics, GroundTracker};
pub use voices::Cue;

use self::voices::{Cause, Voices, named};

/// Only this many engines play: the nearest. A large field would otherwise cost more than it could add.
const MOST_ENGINES: usize = 12;

/// Metres of advantage for an engine that is playing, so that two at one range do not take turns.
const INCUMBENT: f32 = 15.0;

/// Only this many moving vehicles are heard against the ground: the nearest.
const MOST_ON_SURFACES: usize = 4;

/// The walls round the listener are looked for once in this many steps.
const PROBE_EVERY: u64 = 4;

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
    voices: Voices,
    engines: BTreeMap<MountId, Engine>,
    ground: BTreeMap<MountId, GroundTracker>,
    acoustics: Acoustics,
    /// The mounts that someone sat down in during the step before. A driver's input reaches them in this one.
    sat_down: Vec<MountId>,
}

impl Sounds {
    /// After a step of `world`, whose level has this `ambience`. The listener's `reverb` is worked out here.
    pub fn step(&mut self, world: &World, ambience: &IndexMap<String, AmbientSound>, listener: Listener) {
        let ear = listener.position;
        if world.tick().is_multiple_of(PROBE_EVERY) {
            self.acoustics = Acoustics::from_hits(Acoustics::RAYS.map(|ray| world.raycast(ear, ray, Acoustics::REACH)));
        }
        let Acoustics { reverb: level, decay, outdoors, .. } = self.acoustics;
        self.voices.cues.push(Cue::Listen(Listener { reverb: Reverb { level, decay }, ..listener }));
        self.surfaces(world, ear);
        self.engines(world, ear);
        self.horns(world);
        ambience::play(&mut self.voices, ambience, &listener, outdoors);
        self.voices.release_the_rest();
        world.events().iter().for_each(|event| self.answer(world, event));
    }

    /// The cues since this was last called, in order.
    pub fn take_cues(&mut self) -> Vec<Cue> {
        std::mem::take(&mut self.voices.cues)
    }

    /// Fades out all that is playing. The next step starts it again.
    pub fn hush(&mut self) {
        self.stop(|_| true);
    }

    /// Fades out each sound that a new build has `changed`. The next step starts the new one, and an engine is running.
    pub fn forget(&mut self, changed: &[String]) {
        self.stop(|sound| changed.contains(sound));
    }

    fn stop(&mut self, is_stale: impl Fn(&String) -> bool) {
        let stale = self.engines.extract_if(.., |_, engine| is_stale(&engine.sound));
        self.voices.cues.extend(stale.map(|(_, Engine { voice, .. })| Cue::Stop { voice }));
        self.voices.release(is_stale);
    }

    fn surfaces(&mut self, world: &World, ear: Vec3) {
        self.ground.retain(|id, _| world.mount(*id).is_some());
        let (surface, mut heard) = (|index| sounds_of(world, index), Vec::new());
        for mount in world.mounts().filter(|mount| !mount.telemetry().wheels.is_empty()) {
            let (state, ground) = (mount.state(), self.ground.entry(mount.id()).or_default());
            ground.update(&state, world.water_depth(state.transform.translation), world.dt());
            let range = state.transform.translation.distance(ear);
            if range < paddock_vehicle::HeldSound::EARSHOT {
                ground.landing(surface).into_iter().for_each(|shot| self.voices.once(shot, mount.velocity()));
                let sounds: Vec<_> = state.surface_sounds(*ground, surface).collect();
                heard.extend((!sounds.is_empty()).then_some((range, mount, sounds)));
            }
        }
        heard.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (_, mount, sounds) in heard.into_iter().take(MOST_ON_SURFACES) {
            for held in sounds {
                let place = Place { position: held.position, velocity: mount.velocity() };
                self.voices.hold(Cause::Surface(mount.id()), held.sound, place, named(held.inputs));
            }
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
        self.voices
            .cues
            .extend(self.engines.extract_if(.., is_over).map(|(_, Engine { voice, .. })| Cue::Stop { voice }));
        for mount in running {
            let Some(sound) = &mount.vehicle().sound else { continue };
            let ground = self.ground.get(&mount.id()).copied().unwrap_or_default();
            let inputs = mount.state().sound_inputs(Some(ear), ground, |index| sounds_of(world, index));
            if let Some(&Engine { voice, .. }) = self.engines.get(&mount.id()) {
                self.voices.cues.push(Cue::Update { voice, place: place(mount), inputs: named(inputs) });
                continue;
            }
            // One that has only come into earshot was running already.
            let (starter, revs) = (f32::from(self.sat_down.contains(&mount.id())), mount.vehicle().motion.rev_range());
            let voice =
                self.voices.start(sound, revs, place(mount), named(inputs.into_iter().chain([("starter", starter)])));
            self.engines.insert(mount.id(), Engine { voice, sound: sound.clone(), revs });
        }
        self.sat_down.clear();
    }

    fn horns(&mut self, world: &World) {
        for mount in world.mounts().filter(|mount| mount.input().is_some_and(|input| input.horn)) {
            if let Some(sound) = mount.state().horn() {
                self.voices.hold(Cause::Horn(mount.id()), sound, place(mount), Vec::new());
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
                    self.voices.cues.push(Cue::Update { voice, place: place(mount), inputs: named([(trigger, 1.0)]) });
                }
                (id, mount.state().one_shot(&event))
            }
            Event::Seated { seat, .. } => return self.sat_down.push(seat.mount),
            _ => return,
        };
        if let (Some(shot), Some(mount)) = (shot, world.mount(id)) {
            self.voices.once(shot, mount.velocity());
        }
    }
}

fn sounds_of(world: &World, surface: u16) -> Option<&SurfaceSounds> {
    world.surface(surface).map(|surface| &surface.sounds)
}

fn place(mount: &Mount) -> Place {
    Place { position: mount.state().sound_position(), velocity: mount.velocity() }
}
