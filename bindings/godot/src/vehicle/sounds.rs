//! What is heard of a vehicle, through its audio players.

use glam::Vec3;
use godot::classes::AudioStreamPlayer3D;
use godot::classes::audio_stream_player_3d::DopplerTracking;
use godot::prelude::*;
use paddock_formats::vehicle::Vehicle;
use paddock_vehicle::{HeldSound, VehicleInstance};

use crate::audio::PaddockAudioStream;
use crate::convert::Convert;
use crate::tree::{children, tag};

struct Player {
    /// The sound's name in the JSON of the vehicle or of a surface.
    sound: String,
    node: Gd<AudioStreamPlayer3D>,
    /// Its own copy. There is none if the user has given the player a recording, which just starts and stops.
    stream: Option<Gd<PaddockAudioStream>>,
    is_held: bool,
    /// Its own setting, while it is silent and that is turned off.
    doppler: Option<DopplerTracking>,
}

pub(super) struct Sounds {
    players: Vec<Player>,
    /// Whether it has stood with no driver, and so is cranked when one sits down.
    is_cold: bool,
}

impl Player {
    fn start(&mut self) {
        self.doppler.take().into_iter().for_each(|tracking| self.node.set_doppler_tracking(tracking));
        self.node.play();
    }

    /// Godot tracks a silent player's speed too, and a car has a dozen of them.
    fn rest_if_silent(&mut self) {
        if !self.is_held && !self.node.is_playing() {
            self.doppler = Some(self.node.get_doppler_tracking());
            self.node.set_doppler_tracking(DopplerTracking::DISABLED);
        }
    }

    /// Keeps it sounding while `is_on`. Returns whether it has just started.
    fn hold(&mut self, is_on: bool) -> bool {
        let was_on = std::mem::replace(&mut self.is_held, is_on);
        match (&mut self.stream, was_on, is_on) {
            (_, false, true) => self.start(),
            (Some(stream), true, false) => stream.bind_mut().release(),
            (None, true, false) => self.node.stop(),
            _ => {}
        }
        is_on && !was_on
    }

    fn follow(&mut self, inputs: impl IntoIterator<Item = (&'static str, f32)>) {
        if let Some(stream) = &mut self.stream {
            stream.bind_mut().follow(inputs);
        }
    }
}

impl Sounds {
    /// From the children of `root` whose metadata `sound` names one of the vehicle's, or of a surface's.
    pub(super) fn new(vehicle: &Vehicle, root: &Gd<Node>) -> Self {
        let players = children::<AudioStreamPlayer3D>(root).into_iter().filter_map(|mut node| {
            let sound = tag::<GString>(&node.clone().upcast(), "sound")?.to_string();
            let revs = vehicle.motion.rev_range().filter(|_| vehicle.sound.as_ref() == Some(&sound));
            let shared = node.get_stream().and_then(|stream| stream.try_cast::<PaddockAudioStream>().ok());
            let stream = shared.map(|shared| shared.bind().copy(revs));
            stream.iter().for_each(|stream| node.set_stream(stream));
            Some(Player { sound, node, stream, is_held: false, doppler: None })
        });
        Self { players: players.collect(), is_cold: false }
    }

    fn player(&mut self, sound: Option<&str>) -> Option<&mut Player> {
        self.players.iter_mut().find(|player| Some(&*player.sound) == sound && player.node.is_instance_valid())
    }

    /// After each update.
    pub(super) fn play(&mut self, instance: &VehicleInstance, ear: Option<Vec3>, is_running: bool, horn: bool) {
        let (state, was_cold) = (instance.state(), std::mem::replace(&mut self.is_cold, !is_running));
        if let Some(engine) = self.player(state.vehicle.sound.as_deref()) {
            let starter = (engine.hold(is_running) && was_cold).then_some(("starter", 1.0));
            engine.follow(instance.sound_inputs().chain(starter));
        }
        self.player(state.horn()).map(|player| player.hold(horn && state.driven));
        let own = [state.vehicle.sound.as_deref(), state.horn()];
        let is_near = ear.is_none_or(|ear| ear.distance(state.transform.translation) < HeldSound::EARSHOT);
        let of_ground: Vec<HeldSound> = if is_near { instance.surface_sounds().collect() } else { Vec::new() };
        for player in self.players.iter_mut().filter(|it| !own.contains(&Some(&it.sound))) {
            let held = of_ground.iter().find(|held| held.sound == player.sound);
            if (held.is_none() && player.doppler.is_some()) || !player.node.is_instance_valid() {
                continue;
            }
            player.hold(held.is_some());
            if let Some(held) = held {
                player.node.set_position(state.transform.local(held.position).convert());
                player.follow(held.inputs);
            }
            player.rest_if_silent();
        }
        for shot in instance.one_shots() {
            let Some(player) = self.player(Some(shot.sound)) else { continue };
            player.node.set_position(state.transform.local(shot.position).convert());
            player.start();
            player.follow([shot.input]);
            // A sound that has no end of its own is heard for its fade-out.
            player.stream.iter_mut().filter(|it| it.get_length() == 0.0).for_each(|it| it.bind_mut().release());
        }
    }
}
