//! `audio ladder`.

use std::path::PathBuf;

use paddock_files::Claim;
use paddock_pipeline::{Progress, Result};
use serde_json::json;

use super::{Baked, HIGHEST_PITCH, Settings, bake, purpose};
use crate::cli::Source;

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
    let mut writer = source.writer(&read);
    let claim = Claim::Generated(writer.purpose(purpose(&args.output, &args.sound)));
    files.iter().try_for_each(|(name, bytes)| writer.write(&args.output.join(name), bytes, claim))?;
    writer.commit()?;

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
