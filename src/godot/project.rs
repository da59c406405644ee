//! What `paddock new --godot` gives a project once, and is the user's from then on.

use std::path::Path;

use paddock_files::text::{decode, splice};
use paddock_files::{Claim, Writer};
use paddock_formats::Out;
use paddock_formats::level::Level;
use paddock_pipeline::{Diagnostic, Result, shown};
use walkdir::WalkDir;

use super::tscn::{Document, NodePath, Value};
use super::{ADDON, SCENES, library, scene_of};

/// Godot neither imports nor exports a folder that has this file.
pub(super) const IGNORED: &str = ".gdignore";
pub(crate) const FILE: &str = "project.godot";
const MAIN_SCENE: &str = "race.tscn";

/// For a new project only, since they change how a game's own scenes look and move.
const NEW_PROJECT: &str = r#"config_version=5

[application]

config/features=PackedStringArray("4.6")

[display]

window/stretch/mode="canvas_items"
window/stretch/aspect="expand"

[physics]

3d/physics_engine="Jolt Physics"
common/physics_interpolation=true

[rendering]

textures/default_filters/anisotropic_filtering_level=4
lights_and_shadows/directional_shadow/soft_shadow_filter_quality=3
anti_aliasing/quality/msaa_3d=2
anti_aliasing/quality/use_debanding=true
"#;

/// On a pad: a `JoyButton`, or a `JoyAxis` and the way that it goes.
enum Pad {
    Button(u8),
    Axis(u8, f32),
}

/// Godot's codes for the keys that are not letters.
const SPECIAL: u32 = 1 << 22;
const ARROWS: [u32; 4] = [SPECIAL + 0x0F, SPECIAL + 0x10, SPECIAL + 0x11, SPECIAL + 0x12];

/// The actions of the add-on's scripts, with the places of their keys on a US keyboard.
const ACTIONS: [(&str, &[u32], Pad); 13] = [
    ("forward", &['W' as u32, ARROWS[1]], Pad::Axis(5, 1.0)),
    ("back", &['S' as u32, ARROWS[3]], Pad::Axis(4, 1.0)),
    ("left", &['A' as u32, ARROWS[0]], Pad::Axis(0, -1.0)),
    ("right", &['D' as u32, ARROWS[2]], Pad::Axis(0, 1.0)),
    ("handbrake", &[' ' as u32], Pad::Button(0)),
    ("descend", &[SPECIAL + 0x16], Pad::Button(1)),
    ("turbo", &[SPECIAL + 0x15], Pad::Button(2)),
    ("use", &['E' as u32], Pad::Button(3)),
    ("reset", &['R' as u32], Pad::Button(4)),
    ("restart", &['G' as u32], Pad::Button(6)),
    ("horn", &['H' as u32], Pad::Button(7)),
    ("view", &['V' as u32], Pad::Button(8)),
    ("lights", &['L' as u32], Pad::Button(11)),
];

fn action(keys: &[u32], pad: &Pad) -> String {
    let event = |kind: &str, fields: String| format!("Object(InputEvent{kind},\"device\":-1,{fields})");
    let pad = match pad {
        Pad::Button(index) => event("JoypadButton", format!("\"button_index\":{index}")),
        Pad::Axis(axis, way) => event("JoypadMotion", format!("\"axis\":{axis},\"axis_value\":{way:?}")),
    };
    let events: Vec<_> =
        keys.iter().map(|key| event("Key", format!("\"physical_keycode\":{key}"))).chain([pad]).collect();
    format!("{{\n\"deadzone\": 0.1,\n\"events\": [{}]\n}}", events.join(", "))
}

/// Where the value of `key` starts, or else where the key can be added and what must come before it there.
fn find(text: &str, section: &str, key: &str) -> Result<usize, (usize, String)> {
    let (mut at, mut start, mut is_inside, mut is_quoted) = (0, None, false, false);
    for line in text.split_inclusive('\n') {
        // A string may have several lines.
        let is_text = is_quoted || line.starts_with(';');
        let quotes = line.replace(r"\\", "").replace("\\\"", "").matches('"').count();
        is_quoted ^= quotes % 2 == 1 && (is_quoted || !is_text);
        let key_here = line.split_once('=').filter(|(name, _)| is_inside && !is_text && name.trim() == key);
        if let Some((name, _)) = key_here {
            return Ok(at + name.len() + 1);
        } else if line.starts_with('[') && !is_text {
            is_inside = line.trim_end() == format!("[{section}]");
            start = start.or(is_inside.then_some(at + line.trim_end().len()));
        }
        at += line.len();
    }
    Err(start.map_or((text.len(), format!("\n[{section}]\n\n")), |start| (start, "\n".to_owned())))
}

/// Adds a setting to a `project.godot` that lacks it.
fn default_to(file: &mut Vec<u8>, section: &str, key: &str, value: &str) {
    if let Err((at, before)) = find(&decode(file).text, section, key) {
        let after = if before.len() > 1 { "\n" } else { "" };
        splice(file, at..at, &format!("{before}{key}={value}{after}"));
    }
}

fn enable_plugin(file: &mut Vec<u8>) {
    let plugin = Value::from(&*format!("res://{ADDON}/plugin.cfg"));
    default_to(file, "editor_plugins", "enabled", "PackedStringArray()");
    let text = decode(file).text;
    let list = find(&text, "editor_plugins", "enabled").ok().and_then(|at| Some(at + text[at..].find('(')? + 1));
    if let Some(at) = list.filter(|_| !text.contains(&plugin.to_string())) {
        splice(file, at..at, &format!("{plugin}{}", if text[at..].trim_start().starts_with(')') { "" } else { ", " }));
    }
}

/// Refuses, before anything is written, what would stop the first build or harm a game that is there.
///
/// Paddock hides `recipes` and `out` from Godot, and `paddock` from git, so none may be a folder of the game's own.
pub(crate) fn check(dir: &Path) -> Result<()> {
    library::folder(dir, dir)?;
    let has = |folder: &str, ends: &[&str]| {
        let mut files = WalkDir::new(dir.join(folder)).into_iter().flatten().filter(|it| it.file_type().is_file());
        files.any(|file| ends.iter().any(|end| file.file_name().to_string_lossy().to_lowercase().ends_with(end)))
    };
    let (is_paddocks, godots) = (has("recipes", &[".yaml", ".yml"]), [".tscn", ".scn", ".tres", ".res", ".gd", ".cs"]);
    let is_games_own = |folder: &&str| match *folder {
        "recipes" if !is_paddocks => dir.join(folder).exists(),
        "recipes" | "out" if is_paddocks => has(folder, &godots),
        _ => has(folder, &[""]) && !has(folder, &[".paddock-godot.json"]),
    };
    let Some(folder) = ["recipes", "out", SCENES].into_iter().find(is_games_own) else { return Ok(()) };
    let error = Diagnostic::failure(format!(
        "{} is not Paddock's, and Paddock needs a folder of that name",
        shown(&dir.join(folder))
    ));
    Err(error.hint("rename it, in Godot if a scene uses it, and run this again").into())
}

/// Adds the plugin and the actions to the project in `dir`, which is made if there is none.
pub(crate) fn prepare(dir: &Path, writer: &mut Writer) -> Result<()> {
    let (path, before) = (dir.join(FILE), crate::new::content(&dir.join(FILE))?);
    let mut file = before.clone().unwrap_or_else(|| NEW_PROJECT.into());
    let name = paddock_files::real_path(dir).file_name().unwrap_or_default().to_string_lossy().into_owned();
    default_to(&mut file, "application", "config/name", &Value::from(&*name).to_string());
    for (name, keys, pad) in ACTIONS.iter().rev() {
        default_to(&mut file, "input", &format!("paddock_{name}"), &action(keys, pad));
    }
    enable_plugin(&mut file);
    writer.write(&path, &file, before.as_deref().map_or(Claim::New, Claim::Edit))?;
    Ok(writer.write(&dir.join("recipes").join(IGNORED), &[], Claim::New)?)
}

/// After the first build: a scene that inherits a level and adds the player, which F5 runs unless the project has a
/// main scene. Returns its name, if there is a level.
pub(crate) fn add_main_scene(dir: &Path) -> Result<Option<String>> {
    let out = Out::open(dir.join("out")).map_err(Diagnostic::failure)?;
    let lacks_race = |name: &String| out.load::<Level>(name).ok().is_none_or(|level| level.race.is_none());
    let Some(level) = out.names::<Level>().into_iter().min_by_key(lacks_race) else { return Ok(None) };
    let mut document = Document::default();
    let (base, player) =
        (scene_of(&mut document, &level), document.external("PackedScene", &format!("res://{ADDON}/player.tscn")));
    document.inherit("Race", &base);
    document.instance(&NodePath::root(), "Player", &player);

    let mut name = MAIN_SCENE.to_owned();
    while dir.join(&name).exists() {
        name.insert_str(0, "paddock_");
    }
    let (mut writer, path) = (Writer::default(), format!("res://{name}"));
    writer.write(&dir.join(&name), document.to_scene(&path).as_bytes(), Claim::New)?;
    let before = crate::new::content(&dir.join(FILE))?.unwrap_or_default();
    let mut file = before.clone();
    default_to(&mut file, "application", "run/main_scene", &Value::from(&*path).to_string());
    writer.write(&dir.join(FILE), &file, Claim::Edit(&before))?;
    writer.commit()?;
    Ok(Some(name))
}

#[test]
fn a_projects_own_settings_stay() {
    let own = "[application]\r\n\r\nrun/main_scene=\"res://mine.tscn\"\r\nnote=\"\r\n[input]\r\n\"\r\n[editor_plugins]\r\n\r\nenabled=PackedStringArray(\"res://a.cfg\")";
    let mut file = own.as_bytes().to_vec();
    for _ in 0..2 {
        default_to(&mut file, "application", "run/main_scene", "\"res://race.tscn\"");
        default_to(&mut file, "input", "run/main_scene", "1");
        enable_plugin(&mut file);
    }
    let expected =
        own.replace("Array(", "Array(\"res://addons/paddock/plugin.cfg\", ") + "\n[input]\n\nrun/main_scene=1\n";
    assert_eq!(String::from_utf8(file).unwrap(), expected);
}
