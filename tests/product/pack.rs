//! `paddock pack`, and the game that it writes.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::process::Command;

use crate::game::{RACE_FROM_THE_MENU, TITLE, packed_into, project};
use crate::support::{Sandbox, fails, files_under, run};

const PLAYER: &str = env!("CARGO_BIN_EXE_paddock-player");

#[test]
fn a_packed_game_is_moved_away_from_its_project_and_finishes_a_race_from_its_menu() {
    let (home, elsewhere) = (Sandbox::new(), Sandbox::new());
    let program = packed_into(&home, None);
    let game = |script: &str| {
        let mut game = Command::new(&program);
        game.current_dir(elsewhere.dir()).env("XDG_DATA_HOME", elsewhere.dir()).env("APPDATA", elsewhere.dir());
        game.args(["--headless", "--quality=low", "--size=160x90", "--script"])
            .arg(elsewhere.write("test.play", script));
        game
    };
    let files = files_under(&program.with_file_name(""));
    assert!(run(&mut game(RACE_FROM_THE_MENU)).contains("race.time = "));

    // Each thing that the menu offers is drawn and heard, so nothing that it needs was left out.
    let mut tour = "expect menu.rows is \"Start, Level, Vehicle, Quality, Volume, Quit\"\npress Esc\nexpect paused
        choose Level\nchoose Yard\nexpect menu.cursor is Start\nchoose Start\npress F4\npress T\nexpect mouse_held\n"
        .to_owned();
    for vehicle in ["Car blue", "Motorbike", "Horse"] {
        tour +=
            &format!("press Esc\nchoose Vehicle\nchoose {vehicle}\nhold S for 1 s\nexpect voices > 0\nshot tour.png\n");
    }
    run(game(&tour).args(["--wav", "tour.wav"]));

    run(game("press PadStart\nexpect not paused").arg("--level=yard"));

    let has = |name: &str| files.iter().any(|file| file.contains(name));
    assert!(["data/map/sprint.glb", "data/map/oval.json", "licences/CREDITS.md"].into_iter().all(has), "{files:?}");
    assert!(
        !["workshop", "gyro", "oval.glb", "car_green", ".svg", ".yaml", ".wav", "palette"].into_iter().any(has),
        "{files:?}"
    );
    assert_eq!(files_under(&program.with_file_name("")), files, "the game wrote into its own folder");
    let licences = home.read("Mes jeux/licences/paddock-player.txt");
    for expected in ["Apache License", "\nwgpu v", "\nrapier3d v", "\ncpal v", "UBUNTU FONT LICENCE"] {
        assert!(licences.contains(expected), "the licences lack `{expected}`");
    }
    assert!(!licences.contains("\nsaphyr") && run(Command::new(&program).arg("--licences")).ends_with(&licences));

    home.write("Mes jeux/data/map/car.glb", "damaged");
    let said = fails(&mut game("wait 1 s"));
    assert!(said.contains("car.glb is damaged") && said.contains("unzip") && !said.contains("paddock build"), "{said}");
}

#[test]
fn a_race_starts_with_fuel_whatever_the_save_says_and_a_title_in_any_script_is_drawn() {
    let project = project();
    project.write(
        "recipes/sprint.yaml",
        project.read("recipes/sprint.yaml") + "vehicles: { car: { use: builtin:motorbike } }",
    );
    let title_page = |title: &str, script: &str| {
        project.write("paddock.yaml", format!("game: {{ title: {title}, levels: [sprint] }}"));
        run(project.paddock().args(["pack", "packed"]));
        let mut game = Command::new(project.dir().join(format!("packed/{title}{EXE_SUFFIX}")));
        game.current_dir(project.dir()).args(["--headless", "--save=save.json", "--quality=low", "--size=480x360"]);
        run(game.arg("--script").arg(project.write("test.play", format!("shot title.png\nchoose Start\n{script}"))));
        fs::read(project.dir().join("title.png")).unwrap()
    };
    // egui has no Armenian, and would draw the same boxes for any two words of one length.
    assert!(title_page("Մրցարշավ", "fuel car 0\nwait 1 s") != title_page("Հաղթանակ", "expect fuel > 1"));
}

#[test]
fn packing_again_replaces_only_what_was_packed() {
    let project = project();
    let pack = |flags: &[&str]| {
        let mut pack = project.paddock();
        pack.args(["pack", "packed"]).args(flags);
        pack
    };
    let terms = ["COPYING.LESSER", "CREDITS.md", "LICENSE-APACHE-2.0", "LICENSES/CC-BY-4.0.txt"];
    for file in terms.into_iter().chain(["license.key", "license_key.txt", "notice_board.yaml"]) {
        project.write(file, file);
    }
    project.write("credits.png", b"\x89PNG\0");
    run(&mut pack(&[]));
    assert_eq!(files_under(&project.dir().join("packed/licences")), [&terms[..], &["paddock-player.txt"]].concat());
    assert!(!project.dir().join("out").exists());
    project.write("packed/notes.txt", "mine");
    project.write("paddock.yaml", "game: { title: 'Rally 2: Who?', level: sprint }");
    run(&mut pack(&["--level", "workshop"]));
    let files = files_under(&project.dir().join("packed"));
    let programs: Vec<_> = files.iter().filter(|file| !file.contains('/') && !file.starts_with('.')).collect();
    assert_eq!(programs, [&format!("Rally 2 Who{EXE_SUFFIX}"), "notes.txt"], "not {TITLE}");
    assert!(files.contains(&"data/map/gyrocopter.glb".to_owned()) && !files.iter().any(|file| file.contains("sprint")));
    assert!(project.read("packed/data/game.json").contains("\"level\": \"workshop\""));

    project.write("packed/data/game.json", "edited");
    assert!(fails(&mut pack(&["--level", "workshop"])).contains("game.json was edited"));
    assert_eq!(project.read("packed/data/game.json"), "edited");
    assert!(
        fails(project.paddock().args(["pack", "recipes/game", "--level", "workshop"]))
            .contains("among the project's recipes")
    );
}

#[test]
fn bad_settings_and_players_are_refused_by_name() {
    let project = project();
    let refusal = |flags: &[&str]| fails(project.paddock().args(["pack", "packed"]).args(flags));
    assert!(refusal(&["--level", "sprnt"]).contains("sprint"));

    let version = format!("\0Paddock player {}\n", env!("CARGO_PKG_VERSION"));
    project.write("old.exe", "MZ\0Paddock player 0.0.1\nterms\0");
    project.write("cut.exe", format!("MZ{version}terms\0"));
    project.write("bare.exe", format!("MZ{version}\0"));
    project.write("archive.tar", [b"name".to_vec(), fs::read(PLAYER).unwrap()].concat());
    for (player, cause) in [
        ("old.exe", "it is of Paddock 0.0.1"),
        ("cut.exe", "its header is damaged"),
        ("bare.exe", "without the list of its licences"),
        ("archive.tar", "it is not Paddock's player"),
        (env!("CARGO_BIN_EXE_paddock"), "it is not Paddock's player"),
        ("missing.exe", "cargo build --locked --bin paddock-player"),
    ] {
        let said = refusal(&["--player", player]);
        assert!(said.contains(cause) && said.contains("cannot pack with the player"), "{said}");
    }
    for (settings, cause) in [
        ("level: oval", "paddock.yaml:1"),
        ("title: ' '", "the title is empty"),
        ("levels: []", "there is no level to pack"),
        ("levels: [yard, builtin:outdoors]", "abstract"),
        ("vehicles: [yard]", "vehicle"),
    ] {
        project.write("paddock.yaml", format!("game: {{ {settings} }}"));
        let said = refusal(&[]);
        assert!(said.contains(cause), "{settings}: {said}");
    }
    assert!(!project.dir().join("packed").exists());
}
