//! The game: against its Linux twin, on a network with it, and packed for a friend.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use crate::desk::{Desk, Running, wait_for};
use crate::game::{RACE_FROM_THE_MENU, TITLE, packed_into};
use crate::support::{Sandbox, demo, paddock, root, run};
use crate::{built, kept, on_drive_z, paddock_exe, wine};

/// The share of the pixels for which `test` holds.
fn share(picture: &image::RgbImage, test: impl Fn([u8; 3]) -> bool) -> f32 {
    picture.pixels().filter(|pixel| test(pixel.0)).count() as f32 / picture.pixels().len() as f32
}

#[test]
fn a_drive_and_a_race_end_with_linuxs_state_and_samples_and_the_picture_is_linuxs() {
    let (linux, windows) = (Sandbox::new(), Sandbox::new());
    let mut results = Vec::new();
    for (flags, script) in
        [("--race 1", None), ("--size 640x360 --shot last.png --wav heard.wav", Some("tests/gallery/drift.play"))]
    {
        let mut twins = [linux.paddock(), paddock_exe(windows.dir())];
        for (game, is_windows) in twins.iter_mut().zip([false, true]) {
            let path = |path: &std::path::Path| if is_windows { on_drive_z(path) } else { path.display().to_string() };
            game.args(["play", "--headless", "--report", "report.json", "--out", &path(demo())]).args(flags.split(' '));
            run(game.args(script.iter().flat_map(|script| ["--script".to_owned(), path(&root().join(script))])));
        }
        let reports =
            [&linux, &windows].map(|it| serde_json::from_str::<serde_json::Value>(&it.read("report.json")).unwrap());
        for key in ["state_hash", "seconds", "cars"] {
            assert!(!reports[0][key].is_null() && reports[0][key] == reports[1][key], "{key}: {reports:#?}");
        }
        results.push(reports[1]["cars"][0]["finish_s"].as_f64());
    }
    assert!(results[0].is_some(), "nobody finished the race");
    let [ours, theirs] = [&linux, &windows].map(|it| fs::read(it.dir().join("heard.wav")).unwrap());
    assert!(ours.len() > 500_000 && ours == theirs, "the samples differ");

    fs::copy(windows.dir().join("last.png"), kept("drift.png")).unwrap();
    let [ours, theirs] = [&linux, &windows].map(|it| image::open(it.dir().join("last.png")).unwrap().into_rgb8());
    // The two have different versions of Mesa under them.
    let apart = ours.iter().zip(theirs.iter()).map(|(a, b)| f64::from(a.abs_diff(*b))).sum::<f64>() / ours.len() as f64;
    assert!(apart < 1.0, "the pictures are {apart} levels apart, on average");
}

#[test]
fn a_windows_guest_drives_in_a_linux_hosts_game() {
    let home = Sandbox::new();
    let mut host = paddock();
    host.args(["play", "--headless", "--no-save", "--host", "0", "--password", "sésame", "--out"]).arg(demo());
    let mut host = Running::start(host.stderr(Stdio::piped()));
    let mut log = BufReader::new(host.0.stderr.take().unwrap()).lines().map(Result::unwrap);
    let address = log.next().unwrap().split(' ').find(|word| word.starts_with("127.0.0.1:")).unwrap().to_owned();

    run(paddock_exe(home.dir()).args(["build", "--out", "out", "--recipes", &on_drive_z(&root().join("recipes"))]));
    let script = "walk to car.driver\r\nlook at car.driver\r\npress E\r\nwait until phase is seated\r\nwait 1 s\r\n\
        mark start\r\nhold W for 2 s\r\nwait 1 s\r\nexpect phase is seated\r\nexpect distance.start > 5\r\n";
    home.write("drive.play", script);
    let flags = ["--join", &address, "--password", "sésame", "--name", "Zoë", "--report", "report.json"];
    run(paddock_exe(home.dir()).args(["play", "--headless", "--script", "drive.play"]).args(flags));
    assert!(log.next().unwrap().contains("Zoë"));
    let report: serde_json::Value = serde_json::from_str(&home.read("report.json")).unwrap();
    assert!(report["network"]["bytes_received"].as_u64().unwrap() > 1000, "{report:#}");
}

#[test]
fn a_game_that_is_packed_on_linux_races_from_its_menu_is_heard_and_shows_an_error() {
    let (desk, linux) = (Desk::new(), Sandbox::new());
    let program = packed_into(&desk.sandbox, Some(&built("paddock-player.exe")));
    let header = run(Command::new("x86_64-w64-mingw32-objdump").arg("--private-headers").arg(&program));
    assert!(header.contains("(Windows GUI)"));
    let game = || {
        let mut game = desk.joined(wine(&program, "/".as_ref()));
        // Wine keeps to the screen that a prefix was started on.
        game.env("WINEPREFIX", kept("playing"));
        game
    };

    let script = linux.write("race.play", RACE_FROM_THE_MENU);
    let result =
        run(game().args(["--headless", "--script", &on_drive_z(&script), "--shot", &on_drive_z(&kept("results.png"))]));
    assert_eq!(result, run(Command::new(packed_into(&linux, None)).args(["--headless", "--script"]).arg(&script)));

    let title = if std::env::var_os("PADDOCK_BLESS").is_some() {
        root().join("docs/gallery/title.png")
    } else {
        kept("title.png")
    };
    run(game().args([
        "--script",
        &on_drive_z(&linux.write("title.play", "expect paused")),
        "--headless",
        "--shot",
        &on_drive_z(&title),
    ]));

    let saves = kept("playing").join("drive_c/users");
    let settings = || {
        crate::support::files_under(&saves)
            .into_iter()
            .find(|it| it.ends_with(&format!("{TITLE}/player.settings.json")))
    };
    settings().into_iter().for_each(|old| fs::remove_file(saves.join(old)).unwrap());
    let mut playing = Running::start(game().args(["--size", "480x360", "--quality", "low"]));
    let window = desk.window("Grand");
    desk.xdotool(&format!("windowfocus --sync {window}"));
    let has_menu = || share(&desk.screen(), |pixel| pixel == [255, 196, 48]) > 0.004;
    wait_for("the title page", has_menu);
    desk.screen().save(kept("window.png")).unwrap();
    desk.xdotool("key Up Up Left Down Down Return");
    wait_for("the engines", || !has_menu() && desk.listen().iter().any(|sample| sample.abs() > 0.02));
    desk.xdotool("key Escape");
    wait_for("the pause", has_menu);
    desk.xdotool("key Up Return");
    assert_eq!(playing.ends(), Some(0));
    let settings = settings().expect("the settings were not kept");
    assert!(
        settings.contains("AppData/Roaming/paddock/games")
            && fs::read_to_string(saves.join(settings)).unwrap().contains("\"high\",\n  \"volume\": 0.9")
    );

    // As Explorer runs it from inside a zip file.
    fs::remove_dir_all(program.with_file_name("data")).unwrap();
    let mut failing = Running::start(game().stderr(Stdio::null()));
    let window = desk.window("error");
    wait_for("the words", || share(&desk.screen(), |[red, green, _]| red > 200 && green < 100) > 0.0005);
    desk.screen().save(kept("error.png")).unwrap();
    desk.xdotool(&format!("windowfocus --sync {window} keydown Return"));
    assert_eq!(failing.ends(), Some(1));
}
