//! The edit loop, and `docs/godot-tutorial.md` as it is written.

use std::fs;
use std::process::Command;

use serde_json::json;

use super::{figures, godot, import, outcome, script_path, scripted};
use crate::game::number;
use crate::support::{Sandbox, root, run, search_path};

fn starter() -> Sandbox {
    let project = Sandbox::new();
    run(project.paddock().args(["new", "--godot", "."]));
    project
}

#[test]
fn the_editor_builds_on_a_save_shows_errors_and_moves_a_point_with_undo() {
    let project = starter();
    import(project.dir());
    let circuit = project.read("recipes/circuit.yaml");
    project.write("addons/editing/editing.gd", fs::read(script_path("editing")).unwrap());
    let plugin = "[plugin]\nname=\"\"\ndescription=\"\"\nauthor=\"\"\nversion=\"\"\nscript=\"editing.gd\"\n";
    project.write("addons/editing/plugin.cfg", plugin);
    project.replace("project.godot", "plugin.cfg\"", "plugin.cfg\", \"res://addons/editing/plugin.cfg\"");
    let mut editor = godot(project.dir(), Some("1400x900"));
    let found = figures(editor.args(["--editor", "--rendering-method", "gl_compatibility", "--disable-render-loop"]));

    let says =
        |key: &str, text: &str| assert!(found[key].to_string().contains(text), "`{text}` is not in {}", found[key]);
    says("error", "unknown key `color_of`");
    says("error", "recipes/palette.yaml:4");
    assert!(!found["mended"].to_string().contains("error"));
    assert_eq!(found["imported"], json!(["res://paddock/map/car.glb"]));
    assert_eq!(found["recipe"], circuit.replace("along: 0, across: 200 m", "along: 10 m, across: 260 m"));
    assert!(found["is_undone"] == true && found["keeps_unsaved_edit"] == true);
    says("warnings", "It is scaled");
    says("warnings", "`definition` needs");
    says("help", "It reads no input by itself");
}

#[test]
fn a_godot_that_is_too_old_says_so_and_does_not_crash() {
    let project = starter();
    project.replace("addons/paddock/paddock.gdextension", "\"4.6\"", "\"4.99\"");
    let (_, errors) = outcome(godot(project.dir(), None).arg("--import"));
    assert!(errors[0].contains("only compatible with Godot version 4.99"), "{errors:#?}");
    assert!(errors.iter().any(|error| error.contains("Paddock needs Godot 4.6 or later")), "{errors:#?}");
}

/// A block of `sh` is run, and one of `yaml` or `gdscript` is saved as the file that its first line names. One of `ini`
/// is what the editor would add to that scene.
#[test]
fn the_tutorial_works_as_written() {
    let (sandbox, page) = (Sandbox::new(), fs::read_to_string(root().join("docs/godot-tutorial.md")).unwrap());
    let (mut folder, mut lines) = (sandbox.dir().to_owned(), page.lines());
    while let Some(language) = lines.find_map(|line| line.strip_prefix("```")) {
        let block: Vec<&str> = lines.by_ref().take_while(|line| *line != "```").collect();
        if language != "sh" {
            let (path, text) = (folder.join(&block[0][2..]), block[1..].join("\n") + "\n");
            assert!(["yaml", "gdscript", "ini"].contains(&language), "a block of `{language}` would go untested");
            let before = if language == "ini" { fs::read_to_string(&path).unwrap() } else { String::new() };
            // Resources are listed before nodes.
            let (resources, nodes) = text.split_at(text.find("[node").filter(|_| language == "ini").unwrap_or(0));
            fs::write(path, before.replacen("\n[node", &format!("{resources}\n[node"), 1) + "\n" + nodes).unwrap();
            continue;
        }
        for line in block {
            match line.split_once(' ') {
                Some(("cd", name)) => folder.push(name),
                Some(("godot", _)) => import(&folder),
                _ => {
                    drop(run(Command::new("sh").args(["-c", line]).current_dir(&folder).env("PATH", search_path(&[]))))
                }
            }
        }
    }
    import(&folder);
    let found = figures(&mut scripted(godot(&folder, None), "tutorial", "jolt", 60));
    assert!(number(&found["countdown_speed"]).abs() < 0.1 && number(&found["speed"]) > 15.0, "{found}");
    assert!(found["paint"] == "0f8b8d" && found["racers"] == 5 && found["traction"] == false, "{found}");
    assert!(number(&found["length"]) > 1080.0 && number(&found["power_after_crash"]) < 0.9, "{found}");
}
