//! `paddock new`.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use paddock_files::edit::Edit;
use paddock_files::text::{decode, splice};
use paddock_files::{Claim, Writer};
use paddock_pipeline::{Diagnostic, Project, ProjectArgs, Result, apply_edit, shown};

use crate::deliveries::Settings;
use crate::embedded::{DEMO, STARTER, builtins, files};
use crate::godot;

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

const GODOT_GITIGNORE: &str = "\
# Godot's cache, and the scenes that `paddock build` makes.
/.godot/
/paddock/
";

const GODOT_SETTING: &str = "\
# `paddock build` keeps res://paddock current in the Godot project that is in this folder.
godot:
  project: .
";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The project's folder. It may exist already, if it has no recipes
    dir: PathBuf,
    /// Copy every recipe of the demo, in place of a few that extend them
    #[arg(long)]
    demo: bool,
    /// Make it a Godot project too, and build it. A Godot project, or a Paddock one, that is there already is added to
    #[arg(long)]
    godot: bool,
    /// Replace a paddock.schema.json that is there already
    #[arg(long)]
    force: bool,
}

pub(crate) fn run(arguments: &Args) -> Result<()> {
    let (dir, mut writer) = (&arguments.dir, Writer::new(arguments.force));
    let recipes = dir.join("recipes");
    let settings = crate::deliveries::places(&recipes);
    let settings = settings.iter().find(|file| file.exists()).unwrap_or(&settings[0]);
    let has_godot =
        settings.exists() && Project::builtin("out", builtins()).decode_file::<Settings>(settings)?.has_godot();
    if recipes.exists() && (!arguments.godot || arguments.demo || has_godot) {
        let error = Diagnostic::failure(format!("{} exists already", recipes.display()));
        return Err(error.hint("choose a folder that has no project in it").into());
    }
    if arguments.godot {
        godot::project::check(dir)?;
    }
    let mut ignored = Vec::new();
    let mut advice = None;
    if !recipes.exists() {
        for (path, content) in files(if arguments.demo { &DEMO } else { &STARTER }) {
            writer.write(&recipes.join(path), content, Claim::New)?;
        }
        ignored.push(GITIGNORE);
        append(&mut writer, &dir.join(".gitattributes"), GITATTRIBUTES)?;
        // Godot would export any JSON that it can see.
        advice = add_schema(&mut writer, dir, if arguments.godot { ".vscode/" } else { "" })?;
    }
    if arguments.godot {
        godot::project::prepare(dir, &mut writer)?;
        add_godot_setting(&mut writer, settings)?;
        ignored.push(GODOT_GITIGNORE);
    }
    append(&mut writer, &dir.join(".gitignore"), &ignored.join("\n"))?;
    writer.commit()?;
    advice.iter().for_each(|advice| eprintln!("{advice}"));
    if !arguments.godot {
        println!("Made a project in {}. Run `paddock` there to build and play it.", dir.display());
        return Ok(());
    }
    let mut flags = ProjectArgs::default();
    flags.recipes = Some(recipes);
    crate::build::build(&flags, &[], &mut Default::default())?.built.warnings.print();
    let scene = godot::project::add_main_scene(dir)?.map(|scene| format!(", and run {scene}")).unwrap_or_default();
    println!("Made a project in {}. Open it in Godot 4.6 or later{scene}.", dir.display());
    Ok(())
}

fn add_godot_setting(writer: &mut Writer, path: &Path) -> Result<()> {
    let is_setting = |line: &str| line.trim_start().starts_with(|first| !"#-.".contains(first));
    let Some(before) = content(path)?.filter(|file| decode(file).text.lines().any(is_setting)) else {
        return append(writer, path, GODOT_SETTING);
    };
    let mut after = before.clone();
    apply_edit(&shown(path), &mut after, &Edit::new(vec!["godot".into(), "project".into()], ".".into()))?;
    Ok(writer.write(path, &after, Claim::Edit(&before))?)
}

/// For Red Hat's YAML extension. Returns what to tell a user who has settings of their own.
fn add_schema(writer: &mut Writer, dir: &Path, folder: &str) -> Result<Option<String>> {
    let file = format!("{folder}paddock.schema.json");
    writer.write(&dir.join(&file), crate::schema::text().as_bytes(), Claim::New)?;
    let setting =
        format!(r#""yaml.schemas": {{ "./{file}": ["recipes/**/*.yaml", "recipes/**/*.yml", "paddock.yaml"] }}"#);
    let settings = dir.join(".vscode").join("settings.json");
    if settings.exists() {
        return Ok(Some(format!("To have VS Code complete recipes, add this to {}:\n{setting}", settings.display())));
    }
    writer.write(&settings, format!("{{\n  {setting}\n}}\n").as_bytes(), Claim::New)?;
    Ok(None)
}

/// `None` if there is no such file.
pub(crate) fn content(path: &Path) -> Result<Option<Vec<u8>>> {
    match std::fs::read(path) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(None),
        read => Ok(Some(read.map_err(|cause| Diagnostic::failure(format!("cannot read {}: {cause}", shown(path))))?)),
    }
}

/// Appends, so that a game's own `.gitignore` keeps its lines.
fn append(writer: &mut Writer, path: &Path, lines: &str) -> Result<()> {
    let Some(before) = content(path)? else { return Ok(writer.write(path, lines.as_bytes(), Claim::New)?) };
    let (mut after, end) = (before.clone(), decode(&before).text.len());
    splice(&mut after, end..end, &format!("\n{lines}"));
    Ok(writer.write(path, &after, Claim::Edit(&before))?)
}
