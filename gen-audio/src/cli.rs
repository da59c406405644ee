//! The command line, and what its commands share.

use std::path::PathBuf;
use std::process::ExitCode;

use paddock_files::Writer;
use paddock_formats::sound::Sound;
use paddock_pipeline::{Builtins, Diagnostic, Diagnostics, Kind, Named, Node, ProjectArgs, Recipe, Result, Spanned};
use paddock_synth::RATES;

use crate::{GENERATOR, ladder, matching, patch, render};

/// Builds the sounds in out/, or renders, auditions or exports one
#[derive(clap::Args, Debug)]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// The sounds to build [default: all]
    names: Vec<String>,
    #[command(flatten)]
    project: ProjectArgs,
}

#[derive(clap::Subcommand, Debug)]
enum Command {
    /// Render a sound to a WAV file
    Render(render::Args),
    /// Play a sound live under the keyboard, reloading it whenever its recipe is saved
    #[cfg(feature = "live")]
    Audition(crate::audition::Args),
    /// Bake an engine as RPM loops with a crossfade table, for any game engine
    Ladder(ladder::Args),
    /// Write the recipe of an engine that sounds like your recordings
    Match(matching::Args),
}

pub fn run(cli: Cli, builtins: Builtins) -> ExitCode {
    let source = Source { args: cli.project, builtins };
    paddock_pipeline::exit_code(match &cli.command {
        None => source.args.build(source.builtins, &[GENERATOR], &cli.names),
        Some(Command::Render(args)) => render::run(args, &source),
        #[cfg(feature = "live")]
        Some(Command::Audition(args)) => crate::audition::run(args, &source),
        Some(Command::Ladder(args)) => ladder::run(args, &source),
        Some(Command::Match(args)) => matching::run(args, &source),
    })
}

pub(crate) fn parse_seconds(text: &str, least: f64, most: f64) -> Result<f64, String> {
    let seconds = text.trim().trim_end_matches('s').trim_end().parse().ok();
    seconds.filter(|seconds| (least..=most).contains(seconds)).ok_or(format!("expected seconds from {least} to {most}"))
}

pub(crate) fn parse_rate(text: &str) -> Result<u32, String> {
    let rate = text.parse().ok().filter(|rate| RATES.contains(rate));
    rate.ok_or(format!("expected whole hertz from {} to {}", RATES.start(), RATES.end()))
}

/// The value that the command line's `flag` gives to an input, which may have a unit.
pub(crate) fn input_value(sound: &Sound, flag: &str, name: &str, text: &str) -> Result<f32> {
    let known = sound.inputs.keys().map(String::as_str);
    let input = sound
        .inputs
        .get(name)
        .ok_or_else(|| Diagnostic::unknown(&Spanned::argument(flag, name).span, "input", name, known))?;
    let span = Spanned::argument(flag, &format!("{name}={text}")).span;
    let as_recipe = format!("kind: sound\nvalue: {}", serde_json::Value::from(text));
    let value = Recipe::parse(flag, &as_recipe).and_then(|recipe| patch::constant(&recipe.decode::<Named<Node>>()?[0]));
    let [low, high] = input.range;
    value.ok().filter(|value| (low..=high).contains(value)).ok_or_else(|| {
        let error = Diagnostic::error(&span, format!("`{name}` must be a number from {low} to {high}"));
        error.hint("that is the `range` of the input in the recipe").into()
    })
}

/// Where sounds come from: the project, or the built-in recipes if there is none.
pub(crate) struct Source {
    pub(crate) args: ProjectArgs,
    pub(crate) builtins: Builtins,
}

/// Inputs with the values that `--set` holds them at.
pub(crate) type Held = Vec<(String, f32)>;

pub(crate) struct Loaded {
    pub(crate) result: Result<(Sound, Held)>,
    pub(crate) warnings: Diagnostics,
    /// The files that it came from.
    pub(crate) read: Vec<PathBuf>,
}

impl Loaded {
    /// Prints the warnings. Gives the sound, what `--set` holds, and the files read.
    pub(crate) fn finish(self) -> Result<(Sound, Held, Vec<PathBuf>)> {
        self.warnings.print();
        self.result.map(|(sound, held)| (sound, held, self.read))
    }
}

impl Source {
    /// For what is made of a sound that was `read` from these files.
    pub(crate) fn writer<'a>(&self, read: impl IntoIterator<Item = &'a PathBuf>) -> Writer {
        let mut writer = Writer::new(self.args.force);
        writer.spare(read, "the sound is made from that file");
        writer
    }

    /// Compiles a sound from the files as they are now.
    pub(crate) fn load(&self, name: &str) -> Loaded {
        let (mut warnings, mut read) = Default::default();
        let mut compile = |lets: Vec<String>| {
            let mut args = self.args.clone();
            args.set = lets;
            let project = args.open_with(self.builtins.clone(), &[])?;
            let outcome = project.with_job(name, Kind::Sound, patch::compile_with_lets);
            (warnings, read) = (outcome.warnings, outcome.read);
            outcome.result
        };
        // `--set` names an input if the sound has one so called, and otherwise one of its `let`s.
        let result = compile(Vec::new()).and_then(|(mut sound, known_lets)| {
            let (mut inputs, mut lets) = (Vec::new(), Vec::new());
            for setting in &self.args.set {
                let (target, value) = setting.split_once('=').unwrap_or((setting, ""));
                let target = target.trim();
                if sound.inputs.contains_key(target) {
                    inputs.push((target, value));
                } else if known_lets.contains(target.split_once('.').map_or(target, |(_, name)| name)) {
                    lets.push(setting.clone());
                } else {
                    let (span, known) =
                        (Spanned::argument("--set", setting).span, sound.inputs.keys().chain(&known_lets));
                    return Err(Diagnostic::unknown(&span, "input or `let`", target, known.map(String::as_str)).into());
                }
            }
            if !lets.is_empty() {
                (sound, _) = compile(lets)?;
            }
            let held =
                inputs.into_iter().map(|(name, text)| Ok((name.to_owned(), input_value(&sound, "--set", name, text)?)));
            let held = held.collect::<Result<_>>()?;
            Ok((sound, held))
        });
        Loaded { result, warnings, read }
    }
}
