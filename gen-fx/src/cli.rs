use std::path::PathBuf;
use std::process::ExitCode;

use paddock_files::{Claim, Purpose};
use paddock_pipeline::{
    Builtins, Diagnostic, Kind, Named, Node, ProjectArgs, Recipe, Result, Spanned, Term, exit_code,
};

use crate::preview::{self, Drive};

/// The arguments of `paddock fx`.
#[derive(clap::Args)]
#[group(id = "fx")]
pub struct Cli {
    /// The effects to build [default: all]
    names: Vec<String>,
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    project: ProjectArgs,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Draws an effect at twelve moments, with no GPU. `--set` also takes the effect's inputs
    Preview(Preview),
}

#[derive(clap::Args)]
struct Preview {
    effect: String,
    /// The picture to write [default: EFFECT.png]
    #[arg(short, long, value_name = "X.png")]
    output: Option<PathBuf>,
    /// How fast the emitter moves, in km/h
    #[arg(long, value_name = "KM/H", default_value_t = 20, value_parser = clap::value_parser!(u16).range(..=600))]
    speed: u16,
}

pub fn run(cli: Cli, builtins: Builtins) -> ExitCode {
    exit_code(match cli.command {
        None => cli.project.build(builtins, &[crate::GENERATOR], &cli.names),
        Some(Command::Preview(arguments)) => draw_preview(&arguments, cli.project, builtins),
    })
}

/// In SI, if `text` has a unit. Only `speed`, which the game sets, is known to be of one kind.
fn input_value(name: &str, text: &str) -> Option<f32> {
    let as_recipe = format!("kind: effect\nvalue: {}", serde_json::Value::from(text.trim()));
    let values = Recipe::parse("--set", &as_recipe).ok()?.decode::<Named<Node>>().ok()?;
    let written = &values[0];
    match written.expression().ok()?.term {
        Term::Constant(quantity) => (name != "speed" || quantity.fits("m/s")).then_some(quantity.signal() as f32),
        _ => written.decode().ok(),
    }
}

fn draw_preview(arguments: &Preview, mut flags: ProjectArgs, builtins: Builtins) -> Result<()> {
    let name = arguments.effect.trim_start_matches("builtin:");
    let path = arguments.output.clone().unwrap_or_else(|| format!("{name}.png").into());
    let settings = std::mem::take(&mut flags.set);
    let mut project = flags.open_with(builtins, &[])?;
    // Only the recipe can say which of the settings are inputs, and which are `let`s.
    let declared = project.with_job(&arguments.effect, Kind::Effect, crate::recipe::read).result?.0.inputs;
    let mut inputs = Vec::new();
    for setting in &settings {
        match setting.split_once('=').and_then(|(name, value)| Some((declared.get_key_value(name.trim())?, value))) {
            Some(((name, input), value)) => {
                let [low, high] = input.range;
                let value = input_value(name, value).filter(|value| (low..=high).contains(value)).ok_or_else(|| {
                    let span = Spanned::argument("--set", setting).span;
                    Diagnostic::error(&span, format!("`{name}` takes a number from {low} to {high}"))
                        .hint("a value with a unit is converted to SI, so a speed is counted in m/s")
                })?;
                inputs.push((name.as_str(), value));
            }
            None => project.set(setting)?,
        }
    }
    let outcome = project.with_job(&arguments.effect, Kind::Effect, crate::recipe::read);
    let mut writer = project.writer();
    writer.spare(&outcome.read, "it is the effect's own texture");
    let (effect, texture) = outcome.finish()?;
    let sheet = preview::contact_sheet(&effect, &texture, &Drive { speed: f32::from(arguments.speed) / 3.6, inputs });
    let claim = match arguments.output {
        Some(_) => Claim::Named(&["png"]),
        None => Claim::Generated(writer.purpose(Purpose::of_file(&path, format!("a preview of `{name}`")))),
    };
    writer.save(&path, &crate::png(&sheet.picture)?, claim)?;
    let moments: Vec<String> = sheet.moments.iter().map(|at| format!("{:.2} s: {}", at.time, at.count)).collect();
    let result = serde_json::json!({ "file": path.to_string_lossy(), "moments": sheet.moments });
    flags.print(&result, &format!("{}, with this many alive at each moment:\n{}", path.display(), moments.join("\n")));
    Ok(())
}
