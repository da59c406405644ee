//! `audio ladder`.

use std::path::{Path, PathBuf};

use paddock_pipeline::{Diagnostic, Progress, Result};
use serde_json::{Value, json};

use super::{Baked, HIGHEST_PITCH, Settings, bake};
use crate::cli::{Source, check_output};
use crate::wav;

#[derive(clap::Args, Debug)]
pub(crate) struct Args {
    /// The engine's recipe
    sound: String,
    /// The folder for the loops and `ladder.json`
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    #[command(flatten)]
    settings: Settings,
}

pub(crate) fn run(args: &Args, source: &Source) -> Result<()> {
    let (sound, held, read) = source.load(&args.sound).finish()?;
    let progress = Progress::new("baking loops");
    let Baked { files, rungs: count, spacing: ratio, enough_rungs } = bake(&args.sound, &sound, &held, &args.settings)?;
    drop(progress);
    let mut recordings = files.iter().filter(|(name, _)| name.ends_with(".wav"));
    recordings.try_for_each(|(name, _)| check_output(&args.output.join(name), "wav", &read))?;
    let old_loops = loops_in(&args.output);
    std::fs::create_dir_all(&args.output).map_err(|cause| wav::cannot_write(&args.output, cause))?;
    for (name, bytes) in &files {
        let path = args.output.join(name);
        std::fs::write(&path, bytes).map_err(|cause| wav::cannot_write(&path, cause))?;
    }
    for old in old_loops.iter().filter(|old| files.iter().all(|(name, _)| name != *old)) {
        let path = args.output.join(old);
        // An old loop that the sound now plays is one of its sources.
        if path.is_file() && check_output(&path, "wav", &read).is_ok() {
            std::fs::remove_file(&path)
                .map_err(|cause| Diagnostic::failure(format!("cannot remove {}: {cause}", path.display())))?;
        }
    }

    if ratio > HIGHEST_PITCH {
        eprintln!(
            "warning: a loop is heard at up to {ratio:.2} times its pitch as it fades out; `--rungs {enough_rungs}` keeps all within {HIGHEST_PITCH}"
        );
    }
    if !sound.inputs.contains_key("shift") {
        eprintln!("note: `{}` has no `shift` trigger, so shift.wav is a beat of silence", args.sound);
    }
    let names: Vec<&String> = files.iter().map(|(name, _)| name).collect();
    let text = format!("{}: idle and {count} rungs, {ratio:.2} apart, in {} files", args.output.display(), files.len());
    source.args.print(&json!({ "rungs": count, "highest_pitch": ratio, "files": names }), &text);
    Ok(())
}

/// The loops that the table in `folder` names, if there is one. It may have been edited to name files elsewhere, and
/// those are left out.
fn loops_in(folder: &Path) -> Vec<String> {
    let text = std::fs::read(folder.join("ladder.json")).unwrap_or_default();
    let table: Value = serde_json::from_slice(&text).unwrap_or_default();
    if table["format"] != "paddock/ladder" {
        return Vec::new();
    }
    let rungs = table["rungs"].as_array().into_iter().flatten().flat_map(|rung| [&rung["on_load"], &rung["off_load"]]);
    let names = rungs.chain([&table["tyres"]["file"], &table["wind"]["file"]]).filter_map(Value::as_str);
    names.filter(|name| name.ends_with(".wav") && !name.contains(['/', '\\', ':'])).map(str::to_owned).collect()
}
