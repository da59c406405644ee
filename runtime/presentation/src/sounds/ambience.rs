//! The sounds that play all through a level.

use std::f32::consts::FRAC_1_SQRT_2;

use glam::Vec3;
use indexmap::IndexMap;
use paddock_formats::level::AmbientSound;
use paddock_synth::{Listener, Place};

use super::voices::{Cause, Cue, Voices};

/// Only this many play: those that are all round the listener, and then the nearest.
const MOST_SOUNDS: usize = 8;
/// In metres. One with a place fades out over the last third of this distance.
const EARSHOT: f32 = 300.0;
/// Metres to each side of the listener. A sound that is all round has a voice at each, with noise of its own.
const SIDES: [f32; 2] = [1.0, -1.0];

/// `outdoors` is the share that the listener hears of those that have no place.
pub(super) fn play(voices: &mut Voices, ambience: &IndexMap<String, AmbientSound>, listener: &Listener, outdoors: f32) {
    let range = |sound: &AmbientSound| sound.position.map_or(0.0, |at| at.distance(listener.position));
    let mut heard: Vec<_> = ambience.values().enumerate().filter(|(_, sound)| range(sound) < EARSHOT).collect();
    heard.sort_by(|a, b| range(a.1).total_cmp(&range(b.1)));
    for (index, sound) in heard.into_iter().take(MOST_SOUNDS) {
        let mut hold = |side: usize, position: Vec3, velocity: Vec3, share: f32| {
            let voice =
                voices.hold(Cause::Ambience(index, side), &sound.asset, Place { position, velocity }, Vec::new());
            voices.cues.push(Cue::Volume { voice, volume: sound.volume * share });
        };
        match sound.position {
            Some(at) => hold(0, at, Vec3::ZERO, (3.0 * (1.0 - range(sound) / EARSHOT)).min(1.0)),
            None => {
                for (side, leftward) in SIDES.into_iter().enumerate() {
                    let at = listener.position + listener.rotation * Vec3::X * leftward;
                    hold(side, at, listener.velocity, outdoors * FRAC_1_SQRT_2);
                }
            }
        }
    }
}
