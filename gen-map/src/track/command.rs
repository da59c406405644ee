//! `paddock map track`: a dressed circuit from one file, with no project.

use std::path::{Path, PathBuf};

use paddock_files::{Claim, Purpose, Writer};
use paddock_pipeline::{Builtins, Diagnostic, Kind, ProjectArgs, Result};
use serde_json::{Value, json};

use super::survey::{check_width, to_plan};

/// The recipe that gives a circuit file its dressing: the project's, or else the built-in one.
const DRESSING: &str = "dressed_track";
/// The name of the recipe that the command makes, which is unlikely to hide one of a project's.
const RECIPE: &str = "track_from_file";

#[derive(clap::Args, Debug)]
pub(crate) struct Args {
    /// The road's centreline, as CSV, GeoJSON or GPX
    file: PathBuf,
    /// The GLB to write. X.json, X.svg and X.raceline.csv go beside it
    #[arg(short, long, value_name = "X.glb")]
    output: PathBuf,
    /// Multiply every length in the file: 10 for a tenth-scale circuit
    #[arg(long, value_parser = positive, allow_negative_numbers = true)]
    scale: Option<f64>,
    /// The road's width in metres, in place of the file's [default: the file's, or 12]
    #[arg(long, value_name = "METRES", value_parser = width, allow_negative_numbers = true)]
    width: Option<f64>,
    /// Do not join the last point to the first
    #[arg(long, conflicts_with = "closed")]
    open: bool,
    /// Join the last point to the first, however far apart they are
    #[arg(long)]
    closed: bool,
    /// The track recipe to take kerbs, rails, props and terrain from
    #[arg(long, value_name = "NAME", default_value = DRESSING)]
    dressing: String,
}

fn positive(text: &str) -> Result<f64, String> {
    text.parse()
        .ok()
        .filter(|number| (1e-9..=1e9).contains(number))
        .ok_or_else(|| "expected a number above zero".to_owned())
}

fn width(text: &str) -> Result<f64, String> {
    let metres = positive(text.trim_end_matches('m').trim())?;
    check_width(metres).map(|()| metres)
}

/// The text of a track recipe for a circuit file, with the usual dressing. It is for
/// [`Project::overlay`](paddock_pipeline::Project::overlay), so a relative path starts at the current folder.
pub fn track_recipe(file: &Path) -> String {
    recipe(file, DRESSING, &[], None)
}

/// JSON is YAML, and quotes whatever is in the path.
fn recipe(file: &Path, dressing: &str, centreline: &[(&str, Option<Value>)], width: Option<f64>) -> String {
    // A leading `$` would name a `let`.
    let file = if file.to_string_lossy().starts_with('$') { Path::new(".").join(file) } else { file.to_owned() };
    let mut line = json!({ "file": file.to_string_lossy(), "points": null });
    centreline.iter().for_each(|(key, value)| line[key] = value.clone().unwrap_or_default());
    let width = width.map(|width| format!("width: {width} m\n")).unwrap_or_default();
    format!("kind: track\nextends: {}\ncentreline: {line}\n{width}", json!(dressing))
}

pub(crate) fn run(args: &Args, project_args: &ProjectArgs, builtins: Builtins) -> Result<()> {
    let (glb, name) = (&args.output, args.output.file_stem().unwrap_or_default().to_string_lossy());
    let paths =
        [glb.clone(), glb.with_extension("json"), glb.with_extension("svg"), glb.with_extension("raceline.csv")];
    let mut writer = Writer::new(project_args.force);
    writer.spare([&args.file], "that would replace the circuit file itself");
    let beside = Claim::Generated(writer.purpose(Purpose::of_file(glb, format!("the circuit `{name}`"))));
    let claim = |path: &PathBuf| if path == glb { Claim::Named(&["glb"]) } else { beside };
    paths.iter().try_for_each(|path| writer.check(path, claim(path)))?;
    let closed = (args.open || args.closed).then_some(args.closed.into());
    let text =
        recipe(&args.file, &args.dressing, &[("scale", args.scale.map(Value::from)), ("closed", closed)], args.width);
    let project = project_args.open_with(builtins, &[(RECIPE, text)])?;
    let progress = paddock_pipeline::Progress::new("building the circuit");
    let outcome = project.with_job(RECIPE, Kind::Track, |job| super::make(job, job.recipe(), Some(&name), 0.0));
    drop(progress);
    let made = outcome.finish()?;

    let (track, course) = (&made.built.track, &made.course);
    let lap = &course[..course.len() - usize::from(track.closed)];
    let line = made.frame.csv(lap.iter().map(|sample| to_plan(sample.point(sample.line_offset))));
    let text = paddock_formats::to_text(track).map_err(Diagnostic::failure)?;
    let contents = [made.built.scene.to_glb(project_args.profile), text.into(), made.plan.into(), line.into()];
    writer.spare(project.sources(), "the circuit is made from that file");
    paths.iter().zip(contents).try_for_each(|(path, bytes)| writer.write(path, &bytes, claim(path)))?;
    writer.commit()?;

    let files = paths.map(|path| path.display().to_string());
    let kind = if track.closed { "a closed circuit" } else { "an open road" };
    let notes: String = track.notes.iter().map(|note| format!("  {note}\n")).collect();
    let summary =
        format!("{}: {kind} of {:.0} m\n{notes}wrote {}", args.file.display(), track.length, files.join(", "));
    project_args.print(
        &json!({ "length": track.length, "closed": track.closed, "notes": track.notes, "files": files }),
        &summary,
    );
    Ok(())
}
