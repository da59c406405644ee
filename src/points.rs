//! `paddock points`: a track's points, for an editor to show and to move.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use paddock_pipeline::{Edited, Kind, ProjectArgs, Result, Spanned, shown};
use serde_json::json;

use crate::embedded::builtins;

pub(crate) const EXAMPLES: &str = "\
Examples:
  paddock points circuit
  paddock points circuit --move hairpin --along 230 --across 75";

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub(crate) struct Args {
    /// A track's recipe
    track: String,
    /// Move this point, by rewriting the recipe with its comments kept, and build
    #[arg(long = "move", value_name = "POINT", requires = "to")]
    point: Option<String>,
    #[command(flatten)]
    to: To,
    #[command(flatten)]
    project: ProjectArgs,
}

#[derive(clap::Args)]
#[group(id = "to", multiple = true, requires = "point")]
struct To {
    /// Where to, in metres forward of the level's origin
    #[arg(long, value_name = "Z", value_parser = metres)]
    along: Option<f32>,
    /// The same, to the left
    #[arg(long, value_name = "X", value_parser = metres)]
    across: Option<f32>,
    /// Its height
    #[arg(long, value_name = "Y", value_parser = metres)]
    up: Option<f32>,
}

fn metres(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|number: &f32| number.is_finite()).ok_or("expected a number of metres")
}

pub(crate) fn run(Args { track, point, to, project: flags }: &Args) -> Result<()> {
    let project = flags.open(builtins())?;
    let Some(point) = point else {
        let all = project.with_job(track, Kind::Track, gen_map::handles).finish()?;
        let line = |gen_map::Handle { name, position, has_height, .. }: &gen_map::Handle| {
            let up = if *has_height { format!(", up {} m", position.y) } else { String::new() };
            format!("{name}: along {} m, across {} m{up}\n", position.z, position.x)
        };
        let none = format!("`{track}` has no points in its recipe, as its centreline comes from a file");
        flags.print(&json!({ "points": all }), &if all.is_empty() { none } else { all.iter().map(line).collect() });
        return Ok(());
    };
    let (point, to) = (Spanned::argument("--move", point), [to.across, to.up, to.along]);
    let edits = project.with_job(track, Kind::Track, |job| gen_map::handle(job, &point)?.edits(to)).finish()?;
    let files = if edits.is_empty() { Vec::new() } else { crate::save_edits::save(flags, track, &edits)?.0 };
    // With these an editor can undo the move exactly, whatever the file's encoding.
    let change = |Edited { path, before, after, .. }: &Edited| {
        let before = before.as_ref().map(|bytes| BASE64_STANDARD.encode(bytes));
        let path = paddock_files::real_path(path);
        json!({ "path": path.to_string_lossy(), "before": before, "after": BASE64_STANDARD.encode(after) })
    };
    let text = files.first().map_or("It is there already".to_owned(), |file| format!("Saved {}", shown(&file.path)));
    flags.print(&json!({ "files": files.iter().map(change).collect::<Vec<_>>() }), &text);
    Ok(())
}
