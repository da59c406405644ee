//! `kind: rig`: the mannequin, or a character from a file.

use std::ops::RangeInclusive;
use std::path::Path;

use glam::Vec3;
use paddock_formats::pose::{Bone, Rig};
use paddock_gltf::Fault;
use paddock_pipeline::units::{Angle, Length};
use paddock_pipeline::{Diagnostic, Job, Named, Pairs, Result, Span, Spanned};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;

use crate::figure::Figure;
use crate::humanoid::Override;
use crate::import::{self, Imported};
use crate::mannequin::{self, Paint, Proportions};

/// The mannequin's height where a recipe gives none, in metres.
const USUAL_HEIGHT: f32 = 1.76;
const HEIGHTS: RangeInclusive<f32> = 0.2..=10.0;

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct RigSpec {
    /// To the top of the head or helmet, from 0.2 to 10 m. Default: 1.76 m, or the file's.
    height: Option<Spanned<Length>>,
    /// Multipliers from 0.6 to 1.6 for the mannequin. The height stays as given.
    proportions: Option<Spanned<ProportionsSpec>>,
    /// CSS colours for the mannequin. Default: greys.
    colours: Option<Spanned<Pairs<Paint, Spanned<String>>>>,
    /// A `.glb`, `.gltf` or `.vrm` character, in place of the mannequin.
    file: Option<Spanned<String>>,
    /// Overrides the bones that are found in `file`, as `hand.l: wrist_L`.
    #[schemars(schema_with = "bones_schema")]
    bones: Named<Spanned<String>>,
    /// How it walks and runs.
    gait: GaitSpec,
    /// The vehicles to report on. Default: all.
    pub(crate) vehicles: Option<Vec<Spanned<String>>>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
struct ProportionsSpec {
    /// The length of the legs. Default: `1`.
    legs: Option<Spanned<f32>>,
    /// The length of the arms. Default: `1`.
    arms: Option<Spanned<f32>>,
    /// The width of the shoulders. Default: `1`.
    shoulders: Option<Spanned<f32>>,
    /// The thickness of the body and limbs. Default: `1`.
    girth: Option<Spanned<f32>>,
    /// The size of the head. Default: `1`.
    head: Option<Spanned<f32>>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
struct GaitSpec {
    /// Multiplies the stride, from 0.5 to 1.5. Default: `1`.
    stride: Option<Spanned<f32>>,
    /// Multiplies the feet's lift, from 0 to 3. Default: `1`.
    lift: Option<Spanned<f32>>,
    /// Multiplies the hips' rise, from 0 to 3. Default: `1`.
    bounce: Option<Spanned<f32>>,
    /// Multiplies the arms' swing, from 0 to 3. Default: `1`.
    arm_swing: Option<Spanned<f32>>,
    /// How far the arms hang out. Default: clear of the hips.
    arm_spread: Option<Angle>,
}

/// The names that [`bone_named`] knows.
fn bones_schema(_: &mut SchemaGenerator) -> Schema {
    let meaning = "The bone's node: its name, `#` and its index in quotes, or `none` to drop an optional bone.";
    let node = serde_json::json!({ "type": "string", "description": meaning });
    let bones: serde_json::Map<_, _> = Bone::all().map(|bone| (bone.to_string(), node.clone())).collect();
    json_schema!({ "type": "object", "properties": bones })
}

/// The text of a rig recipe for the character in `file`, with no fit reports. Built under the name of a level's
/// player rig, it makes that character the player.
pub fn character_recipe(file: &Path) -> String {
    // A JSON string is a YAML string too. The leading `./` keeps a name such as `$hero.glb` from meaning a `let`.
    let path = serde_json::Value::from(Path::new(".").join(file).to_string_lossy());
    format!("kind: rig\nfile: {path}\nvehicles: []\n")
}

/// A multiplier, which is 1 if it is left out.
fn factor(job: &Job, given: Option<&Spanned<f32>>, range: RangeInclusive<f32>) -> f32 {
    match given {
        Some(given) if range.contains(&given.value) => return given.value,
        Some(given) => job.error(
            &given.span,
            format!("this must be from {} to {}", range.start(), range.end()),
            "1 is the usual amount",
        ),
        None => {}
    }
    1.0
}

pub(crate) fn checked_height(height: Option<&Spanned<Length>>) -> Result<Option<f32>> {
    match height {
        Some(height) if !HEIGHTS.contains(&height.value.0) => {
            let message =
                format!("a height of {} m is outside {} to {} m", height.value.0, HEIGHTS.start(), HEIGHTS.end());
            Err(Diagnostic::error(&height.span, message).hint("a bare number is in metres: write `176 cm`").into())
        }
        _ => Ok(height.map(|height| height.value.0)),
    }
}

pub(crate) fn bone_named(name: &Spanned<String>) -> Result<Bone> {
    let known: Vec<String> = Bone::all().map(String::from).collect();
    Ok(name.parse().map_err(|_| Diagnostic::unknown(&name.span, "bone", name, known.iter().map(String::as_str)))?)
}

pub(crate) fn fault_in(span: &Span, file: &str, fault: Fault) -> Diagnostic {
    Diagnostic::error(span, format!("cannot use `{file}`: {}", fault.cause)).hint(fault.hint)
}

/// Reads a character, and the files that it names, through the job.
pub(crate) fn import_file(
    job: &Job,
    file: &Spanned<String>,
    overrides: &[Override],
    height: Option<f32>,
) -> Result<Imported> {
    let sibling = |path: &str, resource| job.read_sibling(file, path, resource);
    let imported = import::read((file, &job.read_file(file)?), &sibling, overrides, height)
        .map_err(|fault| fault_in(&file.span, file, fault))?;
    for warning in &imported.warnings {
        job.report(Diagnostic::warning(&file.span, format!("in `{file}`: {}", warning.cause)).hint(&warning.hint));
    }
    Ok(imported)
}

fn linear_colour(text: &Spanned<String>) -> Result<Vec3> {
    let unknown = |_| {
        Diagnostic::error(&text.span, format!("`{text}` is no colour"))
            .hint("write it as CSS does, such as \"#c8202a\" or `teal`")
    };
    let [red, green, blue, _] = csscolorparser::parse(text).map_err(unknown)?.clamp().to_array();
    Ok(Vec3::new(red, green, blue).map(paddock_pipeline::colour::linear))
}

impl RigSpec {
    pub(crate) fn build(&self, job: &Job) -> Result<(Figure, Rig)> {
        let height = checked_height(self.height.as_ref())?;
        let figure = match &self.file {
            Some(file) => self.character(job, file, height)?,
            None => self.mannequin(job, height.unwrap_or(USUAL_HEIGHT))?,
        };
        let (mut rig, gait) = (figure.measure(), &self.gait);
        rig.gait.stride = factor(job, gait.stride.as_ref(), 0.5..=1.5);
        [rig.gait.lift, rig.gait.bounce, rig.gait.arm_swing] =
            [&gait.lift, &gait.bounce, &gait.arm_swing].map(|given| factor(job, given.as_ref(), 0.0..=3.0));
        rig.gait.arm_spread = gait.arm_spread.map_or(rig.gait.arm_spread, |spread| spread.0);
        Ok((figure, rig))
    }

    fn character(&self, job: &Job, file: &Spanned<String>, height: Option<f32>) -> Result<Figure> {
        for span in self.proportions.iter().map(|given| &given.span).chain(self.colours.iter().map(|given| &given.span))
        {
            job.error(
                span,
                "this is for the mannequin, and the rig has a `file`",
                "remove it: a character keeps its own shape and colours",
            );
        }
        let overrides = self.bones.iter().map(|(bone, node)| Ok((bone_named(bone)?, node.value.clone())));
        let imported = import_file(job, file, &overrides.collect::<Result<Vec<_>>>()?, height)?;
        imported.left_out.note(file).into_iter().for_each(|note| job.report(note));
        Ok(imported.figure)
    }

    fn mannequin(&self, job: &Job, height: f32) -> Result<Figure> {
        if let Some(bone) = self.bones.keys().next() {
            job.error(
                &bone.span,
                "`bones` names the nodes of a character's file, and the rig has none",
                "add `file:`, or remove `bones`",
            );
        }
        let usual = ProportionsSpec::default();
        let given = self.proportions.as_deref().unwrap_or(&usual);
        let [legs, arms, shoulders, girth, head] =
            [&given.legs, &given.arms, &given.shoulders, &given.girth, &given.head]
                .map(|given| factor(job, given.as_ref(), 0.6..=1.6));
        let colours = self
            .colours
            .iter()
            .flat_map(|pairs| &pairs.value.0)
            .map(|(paint, text)| Ok((*paint, linear_colour(text)?)));
        let colours: Vec<_> = colours.collect::<Result<_>>()?;
        let colour = |wanted| colours.iter().find(|(paint, _)| *paint == wanted).map(|(_, colour)| *colour);
        Ok(mannequin::build(height, Proportions { legs, arms, shoulders, girth, head }, colour))
    }
}
