use paddock_formats::sound::Sound;
use paddock_pipeline::{Builtins, Kind, Project};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::crossterm::event::KeyCode;

use super::controls::Controls;
use super::screen::{RECENT, View};
use crate::spectrum::Analyser;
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
