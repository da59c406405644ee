//! Plays what Paddock built: a level in a window or headless, or one asset on a turntable.
//!
//! It reads a project's `out/` folder and nothing else.

mod audio;
mod cli;
mod figures;
mod fonts;
mod game;
mod headless;
mod hud;
mod interrupt;
mod model;
mod network;
mod outputs;
mod packed;
mod particles;
mod play;
mod preferences;
mod reload;
mod render;
mod save;
mod selection;
mod show;
mod stats;
mod tuning;
mod turntable;
mod window;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow};
use paddock_files::edit::Edit;
use paddock_formats::Out;
use paddock_formats::vehicle::Vehicle;
use paddock_sim::proving_ground::{Pad, RoadTest};

pub use crate::cli::Cli;
use crate::outputs::Output;
pub use crate::packed::run_packed;
use crate::play::Play;
use crate::preferences::Preferences;
use crate::show::Show;
use crate::stats::Stats;
use crate::turntable::Turntable;

/// Does what `cli` asks. A failure is printed to stderr, and the status is then 1.
pub fn run(mut cli: Cli) -> ExitCode {
    try_run(&mut cli).unwrap_or_else(|error| {
        eprintln!("error: {}", describe(&error));
        ExitCode::FAILURE
    })
}

/// Keeps Mesa from looking for a display to choose an adapter by where there is none, and printing errors that are not ours.
///
/// # Safety
///
/// It sets a variable of the environment, so no other thread may have started.
pub unsafe fn quieten_drivers() {
    if ["DISPLAY", "WAYLAND_DISPLAY"].iter().all(|name| std::env::var_os(name).is_none()) {
        // SAFETY: the caller's promise.
        unsafe { std::env::set_var("NODEVICE_SELECT", "1") };
    }
}

/// An error with its causes. Those of `out/` quote their own.
fn describe(error: &anyhow::Error) -> String {
    let told = error.chain().position(|cause| cause.is::<paddock_formats::Error>()).map_or(usize::MAX, |last| last + 1);
    error.chain().take(told).map(ToString::to_string).collect::<Vec<_>>().join(": ")
}

fn try_run(cli: &mut Cli) -> Result<ExitCode> {
    cli.settle_elevation()?;
    cli.preferences = Preferences::of(cli);
    obey(cli)?;
    // A script or a race that was cut short has not passed. Any other game has no end but being told to.
    Ok(interrupt::status().filter(|_| cli.script.is_some() || cli.race.is_some()).unwrap_or(0).into())
}

fn obey(cli: &Cli) -> Result<()> {
    cli.check_outputs()?;
    if let Some(vehicle) = &cli.proving_ground {
        return road_test(cli, vehicle);
    }
    if let Some(address) = cli.network.host.as_ref().filter(|_| cli.is_unattended()) {
        let report = network::serve(cli, &open_out(cli)?, address)?;
        return write_report(cli, &report);
    }
    let mut show: Box<dyn Show> = match &cli.view {
        Some(name) => Box::new(Turntable::new(cli, name)?),
        None => Box::new(Play::new(cli, open_out(cli)?)?),
    };
    let mut stats = Stats::default();
    let played = if cli.is_headless() {
        headless::run(&mut *show, cli, &mut stats)
    } else {
        window::run(&mut *show, cli, &mut stats)
    };
    // A run that failed still leaves its sound and its report, which help to say why.
    let finished = show.finish().and_then(|mut report| {
        report.extend(stats.report());
        write_report(cli, &report)
    });
    played.and(finished)
}

fn road_test(cli: &Cli, name: &str) -> Result<()> {
    let out = open_out(cli)?;
    let found = &named(&out, "vehicle", name, &out.names::<Vehicle>())?;
    let test = RoadTest::run::<Pad>(&out.load(found)?, paddock_sim::STEP);
    let test = test.with_context(|| format!("`{name}` is not driven on wheels, so there is nothing to measure"))?;
    println!("{}", test.to_string().trim_end());
    write_report(cli, &test)
}

/// The one of `known` that is `name`, in any case.
fn named(out: &Out, what: &str, name: &str, known: &[String]) -> Result<String> {
    let found = known.iter().find(|known| known.eq_ignore_ascii_case(name)).cloned();
    found.with_context(|| format!("there is no {what} `{name}`. {} has: {}", out.dir().display(), known.join(", ")))
}

fn write_report(cli: &Cli, report: &impl serde::Serialize) -> Result<()> {
    let Some(path) = &cli.report else { return Ok(()) };
    let text = paddock_formats::json::to_text(report).map_err(|cause| anyhow!(cause))?;
    cli.write(Output::Report, path, text.as_bytes())
}

fn open_out(cli: &Cli) -> Result<Out> {
    Ok(Out::open(cli.out_folder())?)
}

impl Cli {
    /// `--out`, or else the `out` of the nearest folder that has one or has recipes.
    fn out_folder(&self) -> PathBuf {
        let nearest = || {
            let here = std::env::current_dir().ok()?;
            let project =
                here.ancestors().find(|dir| dir.join("recipes").is_dir() || dir.join("out/manifest.json").is_file())?;
            Some(project.join("out"))
        };
        self.out.clone().or_else(nearest).unwrap_or_else(|| PathBuf::from("out"))
    }

    /// Gives the tuning panel its Save. `save` is called on another thread with a vehicle's name and the edits to its
    /// recipe. It should write them and rebuild, and either way return what to tell the player.
    pub fn save_tuning_with(&mut self, save: impl Fn(&str, &[Edit]) -> Result<String, String> + Send + Sync + 'static) {
        self.saver = Some(tuning::Saver(std::sync::Arc::new(save)));
    }

    /// The assets that the flags name, apart from the level.
    pub fn assets_named(&self) -> Vec<String> {
        let viewed = self.view.iter().filter(|_| self.viewed_file().is_none());
        viewed.chain(&self.proving_ground).chain(&self.framing.riders).cloned().collect()
    }

    /// What `--view` names, if that is a file. An asset's name has no dot.
    pub fn viewed_file(&self) -> Option<&Path> {
        self.view.as_ref().map(Path::new).filter(|view| view.extension().is_some())
    }

    fn title(&self) -> &str {
        self.game.as_ref().map_or("Paddock", |game| &game.title)
    }

    /// An error, with a remedy that whoever plays can carry out.
    fn explain(&self, error: &anyhow::Error) -> String {
        if self.is_packed() { packed::explain(error) } else { describe(error) }
    }

    fn is_packed(&self) -> bool {
        self.packed_saves.is_some()
    }

    /// Where saves are kept, unless `--save` says otherwise.
    fn saves_folder(&self) -> PathBuf {
        self.packed_saves.clone().unwrap_or_else(|| self.out_folder().with_file_name("saves"))
    }

    /// Whether a person is at the keys.
    fn is_interactive(&self) -> bool {
        !self.is_headless() && self.script.is_none()
    }

    /// Nobody plays, and nothing is seen or heard.
    fn is_unattended(&self) -> bool {
        self.headless && self.script.is_none() && self.shot.is_none() && self.wav.is_none() && self.draw.is_none()
    }

    fn is_headless(&self) -> bool {
        self.headless || (self.shot.is_some() && self.script.is_none() && self.race.is_none())
    }
}
