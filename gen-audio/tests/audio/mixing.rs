//! Sounds in space, as the game plays them.

use std::sync::Arc;

use assert_no_alloc::assert_no_alloc;
use glam::{Quat, Vec3};
use paddock_synth::{Listener, MAX_VOICES, Mixer, Place};

use crate::support::*;

fn at(position: Vec3) -> Place {
    Place { position, velocity: Vec3::ZERO }
}

/// A second of each ear, for tones of 200 Hz and 4 kHz whose radius is 5 m.
fn hear(listener: Listener, place: Place) -> [Spectrum; 2] {
    let sound = patch("nodes: { tones: { partials: { base: 200, orders: { 1: 0.3, 20: 0.3 } } } }\noutput: tones");
    let ((mut mixer, mut remote), mut frames) = (Mixer::new(48_000), vec![[0.0; 2]; RATE]);
    remote.listen(listener);
    remote.start(&Arc::new(sound), place, &[("unknown", 1.0)]).unwrap();
    mixer.render(&mut frames);
    [0, 1].map(|ear| Spectrum::of(&frames.iter().map(|frame| frame[ear]).collect::<Vec<_>>()))
}

#[test]
fn a_sound_is_panned_to_its_side_and_fades_with_distance() {
    let [left, right] = hear(Listener::default(), at(Vec3::X * 5.0));
    assert_below("a sound on the left", right.tone(200.0) - left.tone(200.0), -8.0);
    let turned = Listener { rotation: Quat::from_rotation_y(std::f32::consts::PI), ..Listener::default() };
    assert_near("with the back turned", hear(turned, at(Vec3::X * 5.0))[1].tone(200.0), left.tone(200.0), 0.01);

    let [near, far, distant] = [5.0, 20.0, 400.0].map(|metres| hear(Listener::default(), at(Vec3::Z * metres)));
    assert_near("ahead", near[0].tone(200.0), near[1].tone(200.0), 0.01);
    assert_near("four times as far", far[0].tone(200.0) - near[0].tone(200.0), -12.04, 0.05);
    assert_below("treble from afar", distant[0].tone(4000.0) - distant[0].tone(200.0), -6.0);
}

#[test]
fn motion_shifts_the_pitch_unless_the_listener_moves_too() {
    let pitch = |listener: f32, source: f32| {
        let listener = Listener { velocity: Vec3::Z * listener, ..Listener::default() };
        hear(listener, Place { position: Vec3::Z * 50.0, velocity: Vec3::Z * source })[0].strongest(3000.0, 5000.0)
    };
    assert_near("coming", pitch(0.0, -40.0), 4000.0 * 343.0 / 303.0, 2.0);
    assert_near("going", pitch(0.0, 40.0), 4000.0 * 343.0 / 383.0, 2.0);
    assert_near("driving at it", pitch(40.0, 0.0), 4000.0 * 383.0 / 343.0, 2.0);
    assert_near("following it", pitch(40.0, 40.0), 4000.0, 0.5);
}

#[test]
fn a_cabin_muffles_the_treble() {
    let [open, cabin] = [false, true].map(|in_cabin| hear(Listener { in_cabin, ..Listener::default() }, at(Vec3::Z)));
    assert_near("bass", cabin[0].tone(200.0) - open[0].tone(200.0), -4.0, 0.5);
    assert_below("treble", cabin[0].tone(4000.0) - open[0].tone(4000.0), -25.0);
}

#[test]
fn the_audio_thread_never_allocates_or_frees_and_every_voice_comes_back() {
    let names = ["straight_six", "six", "four", "door", "horn", "impact", "hoofbeats", "turret_motor"];
    let sounds = names.map(|name| Arc::new(shipped(name)));
    let ((mut mixer, mut remote), mut frames) = (Mixer::new(48_000), [[0.0; 2]; 480]);
    let (mut voices, mut loudest) = (Vec::new(), 0.0_f32);
    for step in 0..300 {
        if step < 2 * MAX_VOICES {
            voices.push(remote.start(&sounds[step % sounds.len()], at(Vec3::X), &[("starter", 1.0)]).unwrap());
            assert!(remote.voices() <= MAX_VOICES);
        }
        for voice in &voices {
            remote.place(*voice, at(if step == 50 { Vec3::NAN } else { Vec3::Z * step as f32 / 50.0 }));
            remote.set(*voice, "rpm", step as f32 * 30.0);
            remote.set(*voice, "shift", f32::from(step % 20 == 0));
            if step == 130 {
                remote.stop(*voice);
            }
        }
        assert_no_alloc(|| mixer.render(&mut frames));
        assert!(frames.as_flattened().iter().all(|sample| sample.abs() <= 1.0));
        loudest = loudest.max(peak(frames.as_flattened()));
    }
    assert!(loudest > 0.5);
    assert_eq!((remote.voices(), peak(frames.as_flattened())), (0, 0.0));
}

#[test]
fn the_audio_thread_has_no_lock_to_wait_for() {
    let mut pending = vec![root().join("runtime/synth/src"), root().join("gen-audio/src/audition/deck.rs")];
    let mut files = 0;
    while let Some(path) = pending.pop() {
        if path.is_dir() {
            pending.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
            continue;
        }
        let text = std::fs::read_to_string(&path).unwrap();
        // That one is the thread that looks for devices. It may sleep, but may hold nothing that the audio thread waits for.
        let count = if path.ends_with("device/playing.rs") { 3 } else { 6 };
        for blocking in &["Mutex", "RwLock", "Condvar", "mpsc", "thread::", "println"][..count] {
            assert!(!text.contains(blocking), "{} has `{blocking}`", path.display());
        }
        files += 1;
    }
    assert!(files > 20);
}

#[test]
fn no_two_hoofbeats_are_the_same() {
    let ((mut mixer, mut remote), sound) = (Mixer::new(48_000), Arc::new(shipped("hoofbeats")));
    let [first, second] = [(); 2].map(|()| {
        let mut frames = vec![[0.0; 2]; 64 * 256];
        remote.start(&sound, Place::default(), &[]).unwrap();
        mixer.render(&mut frames);
        frames.into_flattened()
    });
    let difference: Vec<f32> = first.iter().zip(&second).map(|(a, b)| a - b).collect();
    assert_near("the difference", level(&difference), level(&first), 10.0);
}

#[test]
fn a_stop_is_not_lost_while_the_device_is_stalled() {
    let ((mut mixer, mut remote), mut frames) = (Mixer::new(48_000), [[0.0; 2]; 4800]);
    let voice = remote.start(&Arc::new(shipped("horn")), Place::default(), &[]).unwrap();
    (0..10_000).for_each(|_| remote.place(voice, Place::default()));
    remote.stop(voice);
    for _ in 0..3 {
        mixer.render(&mut frames);
        remote.listen(Listener::default());
    }
    assert_eq!(remote.voices(), 0);
}
