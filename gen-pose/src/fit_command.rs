//! `pose fit`.

use std::path::PathBuf;

use paddock_files::Claim;
use paddock_pipeline::units::Length;
use paddock_pipeline::{Builtins, Diagnostic, Generator, Named, ProjectArgs, Recipe, Result, Spanned};

use crate::FitSpec;
use crate::seated_character::FILE_TYPES;

#[derive(clap::Args, Debug)]
pub(crate) struct FitArgs {
    /// A skinned humanoid: .glb, .gltf or .vrm
    #[arg(value_name = "RIG")]
    file: String,
    /// The vehicle to sit in: the project's, or a built-in one
    #[arg(long, value_name = "NAME")]
    vehicle: String,
    /// One of its seats [default: the driver's]
    #[arg(long, value_name = "NAME")]
    seat: Option<String>,
    /// The pose to take [default: the most specific for that seat]
    #[arg(long, value_name = "NAME")]
    pose: Option<String>,
    /// Choose a bone's node, by its name, as #INDEX, or as `none`: hand.l=wrist_L
    #[arg(long = "bone", value_name = "BONE=NODE")]
    bones: Vec<String>,
    /// The character's real height, if the file is not to scale: "176 cm"
    #[arg(long, value_name = "LENGTH")]
    height: Option<String>,
    /// The file to write: .glb, .gltf or .vrm
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

impl FitArgs {
    pub(crate) fn run(&self, args: &ProjectArgs, builtins: Builtins, generators: &[Generator]) -> Result<()> {
        let mut project = args.open_with(builtins, &[])?;
        let output = Spanned::argument("--output", &self.output.to_string_lossy());
        let mut outcome = self.spec()?.fit_in(&mut project, generators, &output)?;
        let bytes = std::mem::take(&mut outcome.files).into_values().next().unwrap_or_default();
        let fitted = outcome.finish()?;
        let mut writer = project.writer();
        writer.spare([&self.file], "it is the character itself");
        writer.save(&self.output, &bytes, Claim::Named(&FILE_TYPES))?;
        args.print(&fitted, &fitted.text(&self.output));
        Ok(())
    }

    fn spec(&self) -> Result<FitSpec> {
        let bone = |text: &String| {
            let malformed = || {
                Diagnostic::error(&Spanned::argument("--bone", text).span, "expected BONE=NODE")
                    .hint("such as `--bone hand.l=wrist_L`")
            };
            let (bone, node) = text.split_once('=').ok_or_else(malformed)?;
            Ok((Spanned::argument("--bone", &bone.trim().to_lowercase()), node.trim().to_owned()))
        };
        Ok(FitSpec {
            file: Spanned::argument("the command", &self.file),
            vehicle: Spanned::argument("the command", &self.vehicle),
            seat: self.seat.as_ref().map(|seat| Spanned::argument("--seat", seat)),
            pose: self.pose.as_ref().map(|pose| Spanned::argument("--pose", pose)),
            bones: self.bones.iter().map(bone).collect::<Result<_>>()?,
            height: self.height.as_deref().map(height).transpose()?,
        })
    }
}

fn height(text: &str) -> Result<Spanned<Length>> {
    let as_recipe = format!("kind: rig\nheight: {}", serde_json::Value::from(text));
    let span = Spanned::argument("--height", text).span;
    match Recipe::parse("--height", &as_recipe).and_then(|recipe| recipe.decode::<Named<Length>>()) {
        Ok(values) => Ok(Spanned { value: values[0], span }),
        Err(_) => Err(Diagnostic::error(&span, "expected a length").hint("such as `--height 176cm`").into()),
    }
}
