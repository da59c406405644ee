//! The flags that say how to read a circuit file, which `paddock map track` and `paddock play --track` share, and the
//! recipe that they stand for.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use super::import::{coordinates, identifier};
use super::survey::{LONGEST_ROAD, check_width};

/// The recipe that gives a circuit file its dressing: the project's, or else the built-in one.
pub(super) const DRESSING: &str = "dressed_track";

/// The command that has these must call its circuit file `track`.
#[derive(clap::Args, Debug)]
#[group(requires = "track")]
pub struct FileArgs {
    /// Which of the file's layouts to take, by its number, name or length [default: the main one]
    #[arg(long, value_name = "WHICH")]
    layout: Option<String>,
    /// Move the start line: on by so many metres, to a corner's name, or to LATITUDE,LONGITUDE
    #[arg(long, value_name = "WHERE", allow_hyphen_values = true)]
    start: Option<String>,
    /// Run the road the other way
    #[arg(long)]
    reverse: bool,
    /// Scale the road to this length, in metres or as "5.8 km". An SVG drawing needs it
    #[arg(long, value_parser = length, allow_negative_numbers = true, conflicts_with = "scale")]
    length: Option<f64>,
    /// Multiply every length in the file: 10 for a tenth-scale circuit
    #[arg(long, value_name = "N", value_parser = positive, allow_negative_numbers = true)]
    scale: Option<f64>,
    /// The road's width in metres, in place of the file's [default: the file's, or 12]
    #[arg(long, value_name = "METRES", value_parser = width, allow_negative_numbers = true)]
    width: Option<f64>,
    /// Do not join the last point to the first
    #[arg(long, conflicts_with = "closed")]
    open_road: bool,
    /// Join the last point to the first, however far apart they are
    #[arg(long)]
    closed: bool,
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

fn length(text: &str) -> Result<f64, String> {
    let units = [("km", 1e3), ("mi", 1609.344), ("m", 1.0), ("", 1.0)];
    let metres =
        units.iter().find_map(|(unit, size)| Some(text.trim().strip_suffix(unit)?.trim().parse::<f64>().ok()? * size));
    metres.filter(|metres| (30.0..=LONGEST_ROAD).contains(metres)).ok_or_else(|| {
        "expected a length from 30 m to 600 km; a plain number is metres, so write 5793 or 5.793km".to_owned()
    })
}

/// Text as a YAML scalar. JSON is YAML, and quotes whatever is in it.
fn scalar(text: &str) -> String {
    let is_plain = text.starts_with(|it: char| it.is_ascii_alphanumeric() || it == '.')
        && !text.eq_ignore_ascii_case("null")
        && text.chars().all(|it| it.is_ascii_alphanumeric() || "._-/:".contains(it))
        && !text.ends_with(':');
    if is_plain { text.to_owned() } else { serde_json::Value::from(text).to_string() }
}

impl FileArgs {
    /// The text of a track recipe for `file` on its `heights`, with the usual dressing. It is for
    /// [`Project::overlay`](paddock_pipeline::Project::overlay), so a relative path starts at the current folder.
    pub fn recipe(&self, file: &Path, heights: &[PathBuf]) -> String {
        self.recipe_with((file, heights), DRESSING, Path::to_owned)
    }

    /// `named` gives each file's path as the recipe is to have it.
    pub(super) fn recipe_with(
        &self,
        (file, heights): (&Path, &[PathBuf]),
        dressing: &str,
        named: impl Fn(&Path) -> PathBuf,
    ) -> String {
        // A leading `$` would name a `let`.
        let path = |file: &Path| {
            let path = named(file).to_string_lossy().into_owned();
            scalar(&if path.starts_with('$') { format!("./{path}") } else { path })
        };
        let closed = (self.open_road || self.closed).then(|| self.closed.to_string());
        let centreline = [
            ("file", Some(path(file))),
            ("layout", self.layout.as_deref().map(|layout| scalar(layout.trim_start_matches(['$', ' '])))),
            ("reverse", self.reverse.then(|| true.to_string())),
            ("length", self.length.map(|metres| format!("{metres} m"))),
            ("scale", self.scale.map(|scale| scale.to_string())),
            ("closed", closed),
        ];
        let mut text = format!("kind: track\nextends: {}\ncentreline:\n", scalar(dressing));
        // Another dressing may be a whole track, whose own line is not wanted.
        let inherited = |key: &str| {
            (dressing.trim_start_matches("builtin:") != DRESSING && key != "reverse").then(|| "null".to_owned())
        };
        for (key, value) in centreline.into_iter().chain([("points", None)]) {
            value.or_else(|| inherited(key)).into_iter().for_each(|value| _ = writeln!(text, "  {key}: {value}"));
        }
        self.width.iter().for_each(|width| _ = writeln!(text, "width: {width} m"));
        if let Some(start) = &self.start {
            // A corner may be named as the map has it.
            let is_name = start.contains(char::is_alphabetic)
                && !start.contains(|it: char| it.is_ascii_digit() || "+()".contains(it));
            let distance = || scalar(&if is_name { identifier(start) } else { start.replace('$', "") });
            let place = coordinates(start).map_or_else(distance, |at| format!("{{ lat: {}, lon: {} }}", at.y, at.x));
            _ = writeln!(text, "race:\n  start: {place}");
        }
        match &heights.iter().map(|file| path(file)).collect::<Vec<_>>()[..] {
            [] => {}
            [file] => _ = writeln!(text, "terrain:\n  elevation: {file}"),
            files => _ = writeln!(text, "terrain:\n  elevation:\n    - {}", files.join("\n    - ")),
        }
        text
    }
}
