//! A packed game as a friend starts it: in a real window, with no terminal.

use std::process::{Command, Stdio};

use crate::desk::{Desk, Running, wait_for};
use crate::game::{TITLE, packed_into};
use crate::runtime::{is_red, share};

fn loudness(desk: &Desk) -> f32 {
    desk.listen().iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

#[test]
fn the_mouse_works_its_menu_its_sound_follows_the_device_and_its_files_go_to_the_users_folder() {
    let desk = Desk::new();
    let mut game = desk.joined(Command::new(packed_into(&desk.sandbox, None)));
    game.args(["--size", "480x360"]).env("XDG_DATA_HOME", desk.sandbox.dir().join("data")).current_dir("/");
    let kept = format!("data/paddock/games/{TITLE}");
    desk.sandbox.write(&format!("{kept}/player.settings.json"), r#"{ "quality": "low" }"#);
    let mut game = Running::start(game.stderr(Stdio::null()));
    let window = desk.window("Grand");
    desk.xdotool(&format!("windowfocus --sync {window}"));
    let has_menu = || share(&desk.screen(), [0.0, 0.75], |pixel| pixel == [255, 196, 48]) > 0.005;
    // The menu acts once a frame, and a busy machine draws few.
    let click = |x: u32, y: u32| desk.xdotool(&format!("mousemove --window {window} {x} {y} sleep 1 click 1 sleep 2"));
    wait_for("the title page", has_menu);
    assert_eq!(loudness(&desk), 0.0);

    // Four fifths along the volume's slider, and then Start.
    click(177, 182);
    click(100, 118);
    wait_for("the race", || !has_menu() && loudness(&desk) > 0.02);
    assert!(share(&desk.screen(), [0.3, 0.6], is_red) > 0.01, "the player's car is not in view");
    assert!(desk.sandbox.read(&format!("{kept}/player.settings.json")).contains("\"volume\": 0.8"));

    // Or the recorder would follow the sound.
    desk.pactl("set-default-source speaker.monitor");
    desk.pactl("load-module module-null-sink sink_name=headset rate=44100 norewinds=1");
    desk.pactl("set-default-sink headset");
    wait_for("the sound to leave the speaker", || loudness(&desk) == 0.0);
    desk.pactl("set-default-sink speaker");
    wait_for("the sound to come back", || loudness(&desk) > 0.02);

    desk.xdotool("key Escape");
    wait_for("the pause", has_menu);
    desk.xdotool("key Up Return");
    assert_eq!(game.ends(), Some(0));
    assert!(desk.sandbox.dir().join(format!("{kept}/sprint.json.lock")).exists());
}

#[test]
fn with_no_files_beside_it_and_no_terminal_it_shows_the_error_in_a_window() {
    let desk = Desk::new();
    let mut game = desk.joined(Command::new(env!("CARGO_BIN_EXE_paddock-player")));
    let mut game = Running::start(game.env("VK_ICD_FILENAMES", "none").stderr(Stdio::null()));
    let window = desk.window("error");
    let is_lettering = |[red, green, blue]: [i32; 3]| red.min(green).min(blue) > 150;
    wait_for("the words", || share(&desk.screen(), [0.0, 0.5], is_lettering) > 0.003);
    // The window may be gone by the time that the key is let go.
    desk.xdotool(&format!("windowfocus --sync {window} keydown Return"));
    assert_eq!(game.ends(), Some(1));
}
