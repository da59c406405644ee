//! What `paddock` writes into a Godot project. `./dev engines` opens that in Godot.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX, EXE_SUFFIX};
use std::fs;
use std::process::Command;

use tempfile::TempDir;

use crate::support::{Sandbox, exits, fails, files_under, run};

/// The program in a folder of its own, so that the test decides what is beside it.
struct Installed(TempDir);

impl Installed {
    fn new() -> Self {
        let own = Self(tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap());
        fs::hard_link(env!("CARGO_BIN_EXE_paddock"), own.0.path().join(format!("paddock{EXE_SUFFIX}"))).unwrap();
        own
    }

    fn with_library(self) -> Self {
        fs::write(self.0.path().join(format!("{DLL_PREFIX}paddock_godot{DLL_SUFFIX}")), "a library").unwrap();
        self
    }

    fn command(&self, project: &Sandbox, line: &str) -> Command {
        let mut command = Command::new(self.0.path().join("paddock"));
        command.args(line.split(' ')).current_dir(project.dir()).env("NO_COLOR", "1");
        command
    }
}

#[test]
fn with_no_library_nothing_is_written_and_the_message_has_the_command_that_builds_it() {
    let project = Sandbox::new();
    let error = fails(&mut Installed::new().command(&project, "new --godot ."));
    assert!(
        error.replace(';', " &&").contains("cargo build --release -p paddock-godot && cp target/release/"),
        "{error}"
    );
    assert_eq!(files_under(project.dir()), [""; 0]);
}

#[test]
fn a_game_that_exists_keeps_what_is_its_own_and_gains_scenes_that_follow_the_recipes() {
    let (project, paddock) = (Sandbox::new(), Installed::new().with_library());
    let own = "config_version=5\n\n[application]\n\nconfig/name=\"Mine\"\nrun/main_scene=\"res://race.tscn\"\n";
    project.write("project.godot", own);
    project.write("race.tscn", "mine");
    assert!(run(&mut paddock.command(&project, "new --godot .")).contains("paddock_race.tscn"));
    let settings = project.read("project.godot");
    assert!(
        settings.starts_with(own) && settings.contains("paddock_forward=") && !settings.contains("Jolt"),
        "{settings}"
    );
    assert_eq!(project.read("race.tscn"), "mine");
    let files = files_under(project.dir());
    let is_for_review = |file: &&String| [".svg", ".wav", "engine.png"].iter().any(|end| file.ends_with(end));
    assert!(files.iter().filter(is_for_review).all(|file| file.starts_with("out/")), "{files:#?}");
    assert!(files.contains(&"out/.gdignore".to_owned()) && files.contains(&"paddock/race_day.tscn".to_owned()));
    assert!(fails(&mut paddock.command(&project, "new --godot .")).contains("exists already"));

    let delivered = || {
        let report: serde_json::Value =
            serde_json::from_str(&run(&mut paddock.command(&project, "build --json"))).unwrap();
        let names =
            report["delivered"].as_array().unwrap().iter().map(|file| file.as_str().unwrap().replace('\\', "/"));
        names.collect::<Vec<_>>()
    };
    assert_eq!(delivered(), [""; 0]);
    project.write("recipes/spare.yaml", "extends: builtin:motorbike");
    assert!(delivered().contains(&"paddock/spare.tscn".to_owned()));
    project.replace("recipes/race_day.yaml", "laps: 3", "laps: 5");
    assert_eq!(delivered(), ["paddock/map/race_day.json", "paddock/race_day.tscn"]);
    run(&mut paddock.command(&project, "check"));

    project.replace("paddock/spare.tscn", "continuous_cd = true", "continuous_cd = false");
    assert!(String::from_utf8_lossy(&exits(&mut paddock.command(&project, "check"), 3).stdout).contains("spare.tscn"));
    fs::remove_file(project.dir().join("recipes/spare.yaml")).unwrap();
    assert!(fails(&mut paddock.command(&project, "build")).contains("spare.tscn was edited"));
    run(&mut paddock.command(&project, "build --force"));
    assert!(!project.dir().join("paddock/spare.tscn").exists());

    // A program with no library of its own leaves the project's.
    run(&mut Installed::new().command(&project, "build"));
    project.replace("paddock.yaml", "project: .", "project: elsewhere");
    let error = fails(&mut paddock.command(&project, "build"));
    assert!(error.contains("there is no elsewhere") && error.contains("paddock.yaml"), "{error}");
}

#[test]
fn a_games_own_folder_is_never_hidden_from_godot_or_from_git() {
    let paddock = Installed::new().with_library();
    for file in ["recipes/soup.tscn", "out/level.glb", "paddock/horse.png"] {
        let project = Sandbox::new();
        project.write(file, "");
        assert!(fails(&mut paddock.command(&project, "new --godot .")).contains("is not Paddock's"));
        assert_eq!(files_under(project.dir()), [file]);
    }
}

#[test]
fn a_paddock_project_gains_the_setting_however_its_file_is_written() {
    let paddock = Installed::new().with_library();
    for settings in ["{ deliveries: {} }", "  deliveries: {} # none yet\n...\n", "# nothing yet\n"] {
        let project = Sandbox::new();
        project.write("recipes/palette.yaml", "extends: builtin:palette");
        project.write("paddock.yaml", settings);
        run(&mut paddock.command(&project, "new --godot ."));
        assert!(project.dir().join("addons/paddock/plugin.cfg").exists(), "{}", project.read("paddock.yaml"));
    }
}
