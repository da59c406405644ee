//! The command line.

use std::path::PathBuf;

use glam::Vec3;

use crate::outputs::Output;
use crate::render::Quality;

/// The arguments of `paddock play`.
#[derive(Clone, Debug, clap::Args)]
#[group(id = "play")]
#[non_exhaustive]
pub struct Cli {
    /// The built folder to play [default: the nearest `out`, from here upwards]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// The level to play [default: the game's first, or `demo`, or else the first by name]
    #[arg(long, value_name = "NAME")]
    pub level: Option<String>,
    /// Runs the console commands in FILE, and ends with them
    #[arg(long, value_name = "FILE")]
    pub script: Option<PathBuf>,
    /// Opens no window and no sound device, and runs as fast as it can
    #[arg(long)]
    pub headless: bool,
    /// With --headless: draws a frame at every step, or at one in STEPS, for --report to time. None is read back
    #[arg(long, value_name = "STEPS", num_args = 0..=1, default_missing_value = "1", requires = "headless")]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    pub(crate) draw: Option<u64>,
    /// Writes the last frame as a PNG. With no script or race, no window opens
    #[arg(long, value_name = "X.png", value_parser = output(Output::Shot))]
    pub shot: Option<PathBuf>,
    /// Writes what the player hears, in place of playing it
    #[arg(long, value_name = "X.wav", value_parser = output(Output::Wav))]
    pub wav: Option<PathBuf>,
    /// Writes frame times, draw calls, triangles and the race's results as JSON
    #[arg(long, value_name = "X.json", value_parser = output(Output::Report))]
    pub report: Option<PathBuf>,
    /// Keeps fuel, locks, paint, stores and placed vehicles in this file [default: saves/LEVEL.json beside `out`, or
    /// none for a script or a headless run]
    #[arg(long, value_name = "X.json", conflicts_with_all = ["join", "view", "proving_ground"])]
    #[arg(value_parser = output(Output::Save))]
    pub save: Option<PathBuf>,
    /// Starts the level as it was built, and saves nothing
    #[arg(long, conflicts_with = "save")]
    pub no_save: bool,
    /// Gives the pack and the locks of one player in the save to another, by their ids there. The host's is 1
    #[arg(long, value_name = "FROM:TO", conflicts_with_all = ["no_save", "join", "view", "proving_ground"])]
    pub(crate) hand_over: Vec<crate::save::HandOver>,
    /// Sets the laps of the level's race. A headless run ends when the AI has finished them
    #[arg(long, value_name = "LAPS", value_parser = clap::value_parser!(u32).range(1..=1000))]
    pub race: Option<u32>,
    /// Measures a vehicle's acceleration, braking, grip and top speed
    #[arg(long, value_name = "VEHICLE", conflicts_with_all = ["level", "script", "race", "view", "shot", "wav", "draw"])]
    pub proving_ground: Option<String>,
    /// How much the picture may cost [default: what was last chosen in the menu, or else high]
    #[arg(long, value_enum)]
    pub(crate) quality: Option<Quality>,
    /// Of the window in points, or of a headless picture in pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = size)]
    pub(crate) size: [u32; 2],
    /// Shows one asset on a turntable: a vehicle, prop, track, level, rig or effect, or a .glb file
    #[arg(long, value_name = "NAME", conflicts_with_all = ["level", "script", "race", "wav"], help_heading = VIEWING)]
    pub view: Option<String>,
    #[command(flatten)]
    pub(crate) network: crate::network::Flags,
    #[command(flatten)]
    pub(crate) framing: Framing,
    /// With --view: degrees above level [default: 14, or 35 over a track or a level]. With --track: a file of real
    /// heights, as SRTM .hgt, GeoTIFF or Terrarium PNG, given once for each
    #[arg(long, value_name = "DEG|FILE", allow_negative_numbers = true, conflicts_with = "eye", help_heading = VIEWING)]
    pub(crate) elevation: Vec<PathBuf>,
    /// The title, and what the menu offers.
    #[arg(skip)]
    pub game: Option<paddock_formats::game::Game>,
    /// Where a packed game keeps its saves. No other has one.
    #[arg(skip)]
    pub(crate) packed_saves: Option<PathBuf>,
    #[arg(skip)]
    pub(crate) preferences: crate::preferences::Preferences,
    #[arg(skip)]
    pub(crate) saver: Option<crate::tuning::Saver>,
    #[arg(skip)]
    pub(crate) inputs: Vec<PathBuf>,
}

const VIEWING: &str = "Viewing one asset";

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = VIEWING)]
#[group(multiple = true, requires = "view")]
pub(crate) struct Framing {
    /// Degrees round from the asset's front, towards its left [default: 35]
    #[arg(long, value_name = "DEG", allow_negative_numbers = true, value_parser = number)]
    pub(crate) angle: Option<f32>,
    #[arg(skip)]
    pub(crate) degrees_up: Option<f32>,
    /// Metres from the target [default: enough to see it all]
    #[arg(long, value_name = "M", value_parser = number)]
    pub(crate) distance: Option<f32>,
    /// Where the camera is, in metres: left, up, forward
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = point)]
    #[arg(conflicts_with_all = ["angle", "distance"])]
    pub(crate) eye: Option<Vec3>,
    /// What the camera looks at [default: the asset's middle]
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = point)]
    pub(crate) target: Option<Vec3>,
    /// Degrees from the top of the picture to the bottom [default: 30, or 55 with --eye]
    #[arg(long, value_name = "DEG", value_parser = clap::value_parser!(u8).range(1..=150))]
    pub(crate) fov: Option<u8>,
    /// Opens every hinged group, such as a door
    #[arg(long)]
    pub(crate) open: bool,
    /// Turns the steering, from -1 (full right) to 1 (full left)
    #[arg(long, value_name = "LOCK", allow_negative_numbers = true, value_parser = number)]
    pub(crate) steer: Option<f32>,
    /// Seats this rig in every seat
    #[arg(long, value_name = "RIG")]
    pub(crate) riders: Option<String>,
}

impl Cli {
    /// Takes the values of `--elevation` that are files, for a host that builds tracks.
    pub fn take_heights(&mut self) -> Vec<PathBuf> {
        self.elevation.extract_if(.., |value| number(&value.to_string_lossy()).is_err()).collect()
    }

    /// What is left of `--elevation` is the camera's.
    pub(crate) fn settle_elevation(&mut self) -> anyhow::Result<()> {
        let Some(value) = self.elevation.pop() else { return Ok(()) };
        let degrees =
            number(&value.to_string_lossy()).ok().filter(|_| self.view.is_some() && self.elevation.is_empty());
        let wrong = || anyhow::anyhow!("--elevation takes one number of degrees with --view, or files with --track");
        self.framing.degrees_up = Some(degrees.ok_or_else(wrong)?);
        Ok(())
    }
}

fn output(output: Output) -> impl Fn(&str) -> Result<PathBuf, paddock_files::Error> + Clone {
    move |path| paddock_files::check_extension(path.as_ref(), output.extensions()).map(|()| path.into())
}

fn number(text: &str) -> Result<f32, String> {
    text.trim()
        .parse()
        .ok()
        .filter(|number: &f32| number.is_finite())
        .ok_or_else(|| format!("`{text}` is not a number"))
}

fn point(text: &str) -> Result<Vec3, String> {
    match text.split(',').map(number).collect::<Result<Vec<_>, _>>()?[..] {
        [x, y, z] => Ok(Vec3::new(x, y, z)),
        _ => Err("give three numbers, as in 4,1.5,-2".to_owned()),
    }
}

fn size(text: &str) -> Result<[u32; 2], String> {
    let side = |side: &str| side.trim().parse().ok().filter(|pixels| (16..=8192).contains(pixels));
    let sides = text.split_once(['x', 'X', '×']).and_then(|(width, height)| Some([side(width)?, side(height)?]));
    sides.ok_or_else(|| "give a width and a height from 16 to 8192, as in 1920x1080".to_owned())
}
