//! `paddock map track`: a dressed circuit from one file, with no project.

use std::path::{Component, Path, PathBuf};

use paddock_files::{Claim, Purpose, Writer, real_path};
use paddock_pipeline::{Builtins, Diagnostic, Kind, ProjectArgs, Result};
use serde_json::json;

use super::file_args::{DRESSING, FileArgs};
use super::survey::to_plan;

/// The name of the recipe that the command makes, which is unlikely to hide one of a project's.
const RECIPE: &str = "track_from_file";

#[derive(clap::Args, Debug)]
// In `paddock play`, `--open` has another meaning.
#[command(mut_arg("open_road", |arg| arg.long("open").visible_alias("open-road")))]
pub(crate) struct Args {
    /// The road: OSM (XML, PBF or Overpass JSON), GeoJSON, KML, KMZ, GPX, TCX, FIT, VBO, NMEA, CSV or SVG
    #[arg(id = "track", value_name = "FILE")]
    file: PathBuf,
    /// The GLB to write. X.json, X.svg and X.raceline.csv go beside it
    #[arg(short, long, value_name = "X.glb", required_unless_present = "recipe")]
    output: Option<PathBuf>,
    /// Write the recipe that gives the same track, to keep in a project
    #[arg(long, value_name = "X.yaml")]
    recipe: Option<PathBuf>,
    /// Real heights, as SRTM .hgt, GeoTIFF or Terrarium PNG. Give it once for each file
    #[arg(long, value_name = "FILE")]
    elevation: Vec<PathBuf>,
    #[command(flatten)]
    reading: FileArgs,
    /// The track recipe to take kerbs, rails, props and terrain from
    #[arg(long, value_name = "NAME", default_value = DRESSING)]
    dressing: String,
}

/// `file` as a recipe in `folder` must name it. Both are real paths.
fn seen_from(folder: &Path, file: &Path) -> PathBuf {
    let shared = folder.components().zip(file.components()).take_while(|(a, b)| a == b).count();
    // On Windows, another drive has no relative path.
    let up = folder.components().skip(shared).map(|_| Component::ParentDir).filter(|_| shared > 0);
    let parts = up.chain(file.components().skip(shared)).collect::<PathBuf>();
    parts.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/").into()
}

pub(crate) fn run(args: &Args, project_args: &ProjectArgs, builtins: Builtins) -> Result<()> {
    let name =
        args.output.iter().chain(&args.recipe).find_map(|path| path.file_stem()).unwrap_or_default().to_string_lossy();
    let mut writer = Writer::new(project_args.force);
    writer.spare([&args.file], "that would replace the circuit file itself");
    let mut outputs: Vec<(PathBuf, Claim)> = Vec::new();
    if let Some(glb) = &args.output {
        let beside = Claim::Generated(writer.purpose(Purpose::of_file(glb, format!("the circuit `{name}`"))));
        outputs.push((glb.clone(), Claim::Named(&["glb"])));
        outputs.extend(["json", "svg", "raceline.csv"].map(|ending| (glb.with_extension(ending), beside)));
    }
    if let Some(recipe) = &args.recipe {
        // A recipe that is there already may have been edited.
        paddock_files::check_extension(recipe, &["yaml", "yml"])?;
        outputs.push((recipe.clone(), Claim::New));
    }
    outputs.iter().try_for_each(|(path, claim)| writer.check(path, *claim))?;
    let text = args.reading.recipe_with((&args.file, &args.elevation), &args.dressing, Path::to_owned);
    let project = project_args.open_with(builtins, &[(RECIPE, text)])?;
    let progress = paddock_pipeline::Progress::new("building the circuit");
    let outcome = project.with_job(RECIPE, Kind::Track, |job| super::make(job, &name));
    drop(progress);
    let made = outcome.finish()?;

    let (track, course, mut contents) = (&made.built.track, &made.course, Vec::<Vec<u8>>::new());
    if args.output.is_some() {
        let lap = &course[..course.len() - usize::from(track.closed)];
        let line = made.frame.csv(lap.iter().map(|sample| to_plan(sample.point(sample.line_offset))));
        let text = paddock_formats::to_text(track).map_err(Diagnostic::failure)?;
        contents.extend([
            made.built.scene.to_glb(project_args.profile),
            text.into(),
            made.built.plan.into(),
            line.into(),
        ]);
    }
    if let Some(recipe) = args.recipe.as_deref().map(real_path) {
        let relative = |file: &Path| seen_from(recipe.parent().unwrap_or(&recipe), &real_path(file));
        // A project's recipe must say that it means a built-in one.
        let is_own = project.sources().iter().any(|file| file.file_stem().is_some_and(|stem| *stem == *args.dressing));
        let dressing =
            format!("{}{}", if is_own { "" } else { "builtin:" }, args.dressing.trim_start_matches("builtin:"));
        contents.push(args.reading.recipe_with((&args.file, &args.elevation), &dressing, relative).into());
    }
    writer.spare(
        project.sources().into_iter().filter(|it| args.recipe.as_deref().map(real_path) != Some(real_path(it))),
        "the circuit is made from that file",
    );
    outputs.iter().zip(contents).try_for_each(|((path, claim), bytes)| writer.write(path, &bytes, *claim))?;
    writer.commit()?;

    let files: Vec<String> = outputs.iter().map(|(path, _)| path.display().to_string()).collect();
    let kind = if track.closed { "a closed circuit" } else { "an open road" };
    let notes: String = track.notes.iter().chain(&track.credit).map(|note| format!("  {note}\n")).collect();
    let summary =
        format!("{}: {kind} of {:.0} m\n{notes}wrote {}", args.file.display(), track.length, files.join(", "));
    let (length, closed, notes) = (track.length, track.closed, &track.notes);
    project_args.print(
        &json!({ "length": length, "closed": closed, "notes": notes, "layouts": made.layouts, "files": files }),
        &summary,
    );
    Ok(())
}
