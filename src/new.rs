//! `paddock new`.

use std::path::{Path, PathBuf};

use paddock_pipeline::{Diagnostic, Result};

use crate::embedded::{DEMO, STARTER, files};
use crate::files::replace;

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
}

pub(crate) fn run(arguments: &Args) -> Result<()> {
    let dir = &arguments.dir;
    let recipes = dir.join("recipes");
    if recipes.exists() {
        let error = Diagnostic::failure(format!("{} exists already", recipes.display()));
        return Err(error.hint("choose a folder that has no project in it").into());
    }
    for (path, content) in files(if arguments.demo { &DEMO } else { &STARTER }) {
        append(&recipes.join(path), content)?;
    }
    for (name, lines) in [(".gitignore", GITIGNORE), (".gitattributes", GITATTRIBUTES)] {
        let path = dir.join(name);
        let separator = if path.exists() { "\n" } else { "" };
        append(&path, format!("{separator}{lines}").as_bytes())?;
    }
    replace(&dir.join("paddock.schema.json"), crate::schema::text().as_bytes())?;
    let settings = dir.join(".vscode").join("settings.json");
    if settings.exists() {
        eprintln!("To have VS Code complete recipes, add this to {}:\n{EDITOR_SETTING}", settings.display());
    } else {
        append(&settings, format!("{{\n  {EDITOR_SETTING}\n}}\n").as_bytes())?;
    }
    println!("Made a project in {}. Run `paddock` there to build and play it.", dir.display());
    Ok(())
}

/// Appends, so that a game's own `.gitignore` keeps its lines.
fn append(path: &Path, content: &[u8]) -> Result<()> {
    let folder = path.parent().map_or(Ok(()), std::fs::create_dir_all);
    let file = folder.and_then(|()| std::fs::File::options().create(true).append(true).open(path));
    let written = file.and_then(|mut file| std::io::Write::write_all(&mut file, content));
    Ok(written.map_err(|cause| Diagnostic::failure(format!("cannot write {}: {cause}", path.display())))?)
}
