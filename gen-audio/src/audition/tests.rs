use std::path::Path;
use std::time::SystemTime;

use clap::{Args, FromArgMatches};
use paddock_formats::sound::Sound;
use paddock_pipeline::{Builtins, Kind, Project, ProjectArgs};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::crossterm::event::KeyCode;

use super::controls::Controls;
use super::deck::Deck;
use super::screen::{RECENT, View};
use super::session::Session;
use crate::cli::Source;
use crate::spectrum::{Analyser, decibels};
use crate::take::{RATE, Take};

fn six() -> Sound {
    let recipes = concat!(env!("CARGO_MANIFEST_DIR"), "/../recipes/sounds");
    Project::open(recipes, "unused", Builtins::default())
        .unwrap()
        .with_job("six", Kind::Sound, crate::compile)
        .result
        .unwrap()
}

/// Presses the keys, and gives the RPM so many seconds later.
fn drive(controls: &mut Controls, keys: &[KeyCode], seconds: u32) -> f32 {
    keys.iter().for_each(|key| assert_eq!(controls.press(*key), None));
    (0..seconds * 60).for_each(|_| drop(controls.step(1.0 / 60.0)));
    controls.value("rpm").unwrap()
}

#[test]
fn keys_rev_it_change_gear_and_hold_an_exact_rpm() {
    let sound = six();
    let mut controls = Controls::new(&sound, &Vec::new());
    assert_eq!(drive(&mut controls, &[], 1), 850.0);
    assert!(drive(&mut controls, &[KeyCode::Char(' '), KeyCode::Right], 4) > 7140.0, "first gear reaches the limiter");
    controls.press(KeyCode::Right);
    let shift = sound.inputs.get_index_of("shift").unwrap();
    assert_eq!([controls.step(0.0)[shift], controls.step(0.0)[shift]], [1.0, 0.0]);
    assert!((5000.0..7000.0).contains(&drive(&mut controls, &[], 1)), "second gear drops the revs");
    assert!(controls.value("speed").unwrap() > 15.0);

    let typed = "4321".chars().map(KeyCode::Char).chain([KeyCode::Enter, KeyCode::Char('s')]);
    assert_eq!(drive(&mut controls, &typed.collect::<Vec<_>>(), 1), 4321.0);
    controls.adopt(&sound);
    assert_eq!((drive(&mut controls, &[], 1), controls.value("skid")), (4321.0, Some(1.0)));
    assert!(drive(&mut controls, &[KeyCode::Char('h')], 2) > 5000.0);
}

#[test]
fn the_screen_shows_revs_level_spectrum_and_errors_at_any_size() {
    let sound = six();
    let controls = Controls::new(&sound, &vec![("rpm".to_owned(), 3000.0)]);
    let samples = Take::new(0.5, &[("rpm", 3000.0)]).render(&sound).unwrap();
    let (recent, analyser) = (&samples[samples.len() - RECENT..], &Analyser::new(RECENT, RATE));
    let view =
        View { title: "six".to_owned(), controls: &controls, recent, analyser, message: "error: here", failed: true };
    let draw = |width, height| {
        let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
        terminal.draw(|frame| view.draw(frame)).unwrap();
        terminal.backend().to_string()
    };
    let screen = draw(80, 24);
    for text in ["3000 RPM held, neutral", "peak -", "Spectrum", "▄", "throttle", "error: here", "q quit"] {
        assert!(screen.contains(text), "no `{text}` in\n{screen}");
    }
    assert!(!draw(1, 1).is_empty() && !draw(31, 9).is_empty());
}

fn source(recipes: &Path) -> Source {
    let line = [Path::new("audio"), Path::new("--recipes"), recipes];
    let matches = ProjectArgs::augment_args(clap::Command::new("audio")).get_matches_from(line);
    Source { args: ProjectArgs::from_arg_matches(&matches).unwrap(), builtins: Builtins::default() }
}

fn open<'a>(source: &'a Source, name: &'a str) -> (Session<'a>, Deck) {
    let (sound, held, read) = source.load(name).finish().unwrap();
    Session::new(source, name, (sound, held), (read, SystemTime::now()), RATE).unwrap()
}

/// Plays three seconds. Gives the level of the last in decibels, and which of two pitches is the stronger in it.
fn listen((session, deck): &mut (Session, Deck), pitches: [f64; 2]) -> (f64, f64) {
    let mut frames = vec![[0.0; 2]; 3 * RATE as usize];
    for frames in frames.chunks_mut(800) {
        session.step(1.0 / 60.0).unwrap();
        deck.render(frames);
    }
    let last: Vec<f32> = frames[2 * RATE as usize..].iter().map(|frame| frame[0]).collect();
    let spectrum = Analyser::new(32_768, RATE).around(&last, last.len() / 2);
    let powers = pitches.map(|pitch| spectrum.total(0.98 * pitch, 1.02 * pitch));
    (decibels(spectrum.total(20.0, 20_000.0)), pitches[usize::from(powers[1] > powers[0])])
}

#[test]
fn a_recording_is_switched_to_at_the_same_revs_and_loudness() {
    let folder = tempfile::tempdir().unwrap();
    let recorded = Take::new(4.0, &[("rpm", 3100.0), ("throttle", 1.0)]).render(&six()).unwrap();
    let (path, quiet) = (folder.path().join("six.wav"), recorded.iter().map(|it| 0.1 * it).collect::<Vec<_>>());
    std::fs::write(&path, crate::wav::encode(&quiet, RATE)).unwrap();
    let source = source(Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../recipes/sounds")));
    let mut playing = open(&source, "six");
    playing.0.compare_with(path.to_str().unwrap()).unwrap();

    // A six fires three times a turn. The recording leads, until the revs are held.
    let firing = [3100.0 / 20.0, 4000.0 / 20.0];
    for pitch in firing {
        let own = listen(&mut playing, firing);
        playing.0.switch();
        assert!(playing.0.rival.as_ref().unwrap().is_heard);
        let recording = listen(&mut playing, firing);
        assert!([own.1, recording.1] == [pitch; 2] && (own.0 - recording.0).abs() < 1.0, "{own:?} {recording:?}");
        playing.0.switch();
        "4000".chars().map(KeyCode::Char).chain([KeyCode::Enter]).for_each(|key| _ = playing.0.controls.press(key));
    }
}

#[test]
fn the_last_commit_is_switched_to_at_the_same_loudness() {
    let folder = tempfile::tempdir().unwrap();
    let recipes = folder.path().join("recipes");
    let save = |hertz: u32, gain: f32| {
        let node = format!("{{ sine: {{ frequency: {hertz}, gain: {gain} }} }}");
        std::fs::write(recipes.join("tone.yaml"), format!("kind: sound\nnodes: {{ x: {node} }}\noutput: x")).unwrap();
    };
    std::fs::create_dir(&recipes).unwrap();
    save(400, 0.05);
    let source = source(&recipes);
    let mut unversioned = open(&source, "tone");
    unversioned.0.switch();
    assert!(matches!(&unversioned.0.news, Some(Err(said)) if said.contains("git")), "{:?}", unversioned.0.news);

    for line in ["init -q", "add .", "-c user.name=test -c user.email=test@localhost commit -q -m tone"] {
        let mut git = std::process::Command::new("git");
        assert!(git.current_dir(folder.path()).args(line.split(' ')).status().unwrap().success());
    }
    save(500, 0.4);
    let mut playing = open(&source, "tone");
    let own = listen(&mut playing, [400.0, 500.0]);
    playing.0.switch();
    let committed = listen(&mut playing, [400.0, 500.0]);
    assert!((own.1, committed.1) == (500.0, 400.0) && (own.0 - committed.0).abs() < 0.5, "{own:?} {committed:?}");
}
