//! `paddock new`.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use paddock_files::{Claim, Writer};
use paddock_pipeline::{Diagnostic, Result, shown};

use crate::embedded::{DEMO, STARTER, files};

const GITIGNORE: &str = "\
# In out/, text is committed and reviewed. The rest is rebuilt.
/out/manifest.json
/out/.cache
/out/**/*.bin
/out/**/*.glb
/out/**/*.wav
/out/**/*.png

# What a player has done to the vehicles of a level.
/saves

# What a command was writing when it was killed.
.paddock-*.part
";

const GITATTRIBUTES: &str = "\
# Generated text is the same on every platform, line ends included.
/out/** text=auto eol=lf
";

/// For Red Hat's YAML extension.
const EDITOR_SETTING: &str =
    r#""yaml.schemas": { "./paddock.schema.json": ["recipes/**/*.yaml", "recipes/**/*.yml", "paddock.yaml"] }"#;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The project's folder. It may exist already, if it has no recipes
    dir: PathBuf,
    /// Copy every recipe of the demo, in place of a few that extend them
    #[arg(long)]
    demo: bool,
    /// Replace a paddock.schema.json that is there already
    #[arg(long)]
    force: bool,
}

pub(crate) fn run(arguments: &Args) -> Result<()> {
    let dir = &arguments.dir;
    let recipes = dir.join("recipes");
    if recipes.exists() {
        let error = Diagnostic::failure(format!("{} exists already", recipes.display()));
        return Err(error.hint("choose a folder that has no project in it").into());
    }
    let mut writer = Writer::new(arguments.force);
    for (path, content) in files(if arguments.demo { &DEMO } else { &STARTER }) {
        writer.write(&recipes.join(path), content, Claim::New)?;
    }
    append(&mut writer, &dir.join(".gitignore"), GITIGNORE)?;
    append(&mut writer, &dir.join(".gitattributes"), GITATTRIBUTES)?;
    writer.write(&dir.join("paddock.schema.json"), crate::schema::text().as_bytes(), Claim::New)?;
    let settings = dir.join(".vscode").join("settings.json");
    let has_settings = settings.exists();
    if !has_settings {
        writer.write(&settings, format!("{{\n  {EDITOR_SETTING}\n}}\n").as_bytes(), Claim::New)?;
    }
    writer.commit()?;
    if has_settings {
        eprintln!("To have VS Code complete recipes, add this to {}:\n{EDITOR_SETTING}", settings.display());
    }
    println!("Made a project in {}. Run `paddock` there to build and play it.", dir.display());
    Ok(())
}

/// Appends, so that a game's own `.gitignore` keeps its lines.
fn append(writer: &mut Writer, path: &Path, lines: &str) -> Result<()> {
    Ok(match std::fs::read(path) {
        Ok(before) => writer.write(path, &[&before[..], b"\n", lines.as_bytes()].concat(), Claim::Edit(&before)),
        Err(cause) if cause.kind() == ErrorKind::NotFound => writer.write(path, lines.as_bytes(), Claim::New),
        Err(cause) => return Err(Diagnostic::failure(format!("cannot read {}: {cause}", shown(path))).into()),
    }?)
}
