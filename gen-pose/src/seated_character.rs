//! A user's character, with a seat's pose appended to it.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::path::Path;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use indexmap::IndexMap;
use paddock_formats::Out;
use paddock_formats::level::Level;
use paddock_formats::pose::{Bone, SeatFit, When};
use paddock_formats::vehicle::{Role, Vehicle};
use paddock_gltf::{Document, Fault};
use paddock_pipeline::units::Length;
use paddock_pipeline::{Diagnostic, Diagnostics, Generator, Job, Kind, Named, Outcome, Project, Result, Spanned};
use paddock_rig::Character;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::fit::{Rider, side_view};
use crate::humanoid::Source;
use crate::rig_recipe::{bone_named, checked_height, fault_in, import_file};
use crate::{bake, pose_recipe};

/// The recipe whose job does the work. Being a rig, it brings the project's poses with it.
const HOST: (&str, &str) = ("pose-fit", "kind: rig\n");

pub(crate) const FILE_TYPES: [&str; 3] = ["glb", "gltf", "vrm"];

/// Your own character with a seat's pose appended as an animation, as `paddock pose fit` writes it.
#[derive(Deserialize, JsonSchema)]
pub struct FitSpec {
    /// A skinned humanoid: .glb, .gltf or .vrm.
    pub(crate) file: Spanned<String>,
    /// The vehicle to sit in.
    pub(crate) vehicle: Spanned<String>,
    /// One of its seats. Default: the driver's.
    pub(crate) seat: Option<Spanned<String>>,
    /// The pose to take. Default: the most specific for that seat.
    pub(crate) pose: Option<Spanned<String>>,
    /// A bone's node, by its name, as `#INDEX`, or as `none`, where the wrong one is found.
    #[serde(default)]
    pub(crate) bones: Named<String>,
    /// The character's real height, if the file is not to scale.
    pub(crate) height: Option<Spanned<Length>>,
}

#[derive(Serialize)]
struct Found {
    node: usize,
    name: String,
    from: Source,
}

/// What the command prints.
#[derive(Serialize)]
pub(crate) struct Fitted {
    vehicle: String,
    seat: String,
    height: f32,
    /// The output keeps the file's own unit, and the vehicle is in metres.
    metres_per_unit: f32,
    bones: IndexMap<Bone, Found>,
    /// Each new animation's index, by name.
    animations: IndexMap<String, usize>,
    fit: SeatFit,
}

impl FitSpec {
    /// What its file is, for the receipt of a delivery.
    pub fn purpose(&self) -> String {
        format!("`{}` seated in `{}`", self.file.replace('\\', "/"), self.vehicle.trim_start_matches("builtin:"))
    }

    /// The outcome has one file, of the type that the path `output` ends in. `generators` build the vehicle in memory;
    /// with none, it is read from `out/`.
    pub fn make(
        &self,
        project: &mut Project,
        generators: &[Generator],
        output: &Spanned<String>,
    ) -> Result<Outcome<()>> {
        Ok(self.fit_in(project, generators, output)?.map(drop))
    }

    pub(crate) fn fit_in(
        &self,
        project: &mut Project,
        generators: &[Generator],
        output: &Spanned<String>,
    ) -> Result<Outcome<Fitted>> {
        let ends_in =
            |known: &str| Path::new(output.as_str()).extension().is_some_and(|end| end.eq_ignore_ascii_case(known));
        if !FILE_TYPES.into_iter().any(ends_in) {
            return Err(Diagnostic::error(&output.span, "the output must end in .glb, .gltf or .vrm").into());
        }
        project.overlay(HOST.0, HOST.1)?;
        project.expect_kind(&self.vehicle, Kind::Vehicle)?;
        let needs = if generators.is_empty() { &[] } else { std::slice::from_ref(&self.vehicle.value) };
        Ok(project.with_job_after((generators, needs), HOST.0, Kind::Rig, |job| self.fit(job, ends_in("gltf"))))
    }

    fn seat(&self, vehicle: &Vehicle) -> Result<usize> {
        let Some(name) = &self.seat else {
            return Ok(
                usual_seat(vehicle).ok_or_else(|| Diagnostic::failure(format!("`{}` has no seats", self.vehicle)))?
            );
        };
        let unknown = || Diagnostic::unknown(&name.span, "seat", name, vehicle.seats.keys().map(String::as_str));
        Ok(vehicle.seats.get_index_of(name.as_str()).ok_or_else(unknown)?)
    }

    fn fit(&self, job: &Job, as_text: bool) -> Result<Fitted> {
        let name = self.vehicle.trim_start_matches("builtin:");
        let (vehicle, file) = (job.baked::<Vehicle>(name)?, &self.file);
        let seat = self.seat(&vehicle)?;
        let seat_name = &vehicle.seats.keys()[seat];
        let poses = match &self.pose {
            Some(name) => {
                let pose = pose_recipe::read(&job.load(name, Kind::Pose)?)?;
                vec![(
                    name.trim_start_matches("builtin:").to_owned(),
                    paddock_formats::pose::Pose { when: When::default(), ..pose },
                )]
            }
            None => bake::poses(job)?,
        };
        let bones = self.bones.iter().map(|(bone, node)| Ok((bone_named(bone)?, node.clone())));
        let mut imported =
            import_file(job, file, &bones.collect::<Result<Vec<_>>>()?, checked_height(self.height.as_ref())?)?;
        let unusable = |fault| fault_in(&file.span, file, fault);
        let character =
            Character::new(imported.figure.measure(), poses).map_err(|cause| unusable(Fault::damaged(cause)))?;
        let unmatched =
            || Diagnostic::failure(format!("no pose matches the seat `{seat_name}`")).hint("name one with `--pose`");
        let rider = Rider::new(&character, &vehicle, seat).ok_or_else(unmatched)?;
        let fit = rider.report();
        if let Some(warning) = misfit(file, name, &rider, &fit) {
            job.report(warning);
        }
        let first = imported.document.list("animations").len();
        let animations = imported.append_seat(&rider, &format!("{name}.{seat_name}")).map_err(unusable)?;
        let found = |(bone, &(node, from)): (&Bone, _)| {
            (*bone, Found { node, name: imported.binding.armature.tree.label(node), from })
        };
        let fitted = Fitted {
            vehicle: name.to_owned(),
            seat: seat_name.clone(),
            height: character.rig().height,
            metres_per_unit: imported.binding.metres_per_unit,
            bones: imported.map.0.iter().map(found).collect(),
            animations: animations.into_iter().zip(first..).collect(),
            fit,
        };
        job.write("seated", if as_text { as_gltf(&imported.document) } else { imported.document.to_glb() });
        Ok(fitted)
    }
}

/// A `.gltf` that needs no other file.
pub(crate) fn as_gltf(document: &Document) -> Vec<u8> {
    document.text(Some(format!("data:application/octet-stream;base64,{}", BASE64_STANDARD.encode(&document.bin))))
}

/// The driver's, or else the first.
fn usual_seat(vehicle: &Vehicle) -> Option<usize> {
    vehicle.seats.values().position(|seat| seat.role == Role::Driver).or(vehicle.seats.first().map(|_| 0))
}

fn misfit(file: &Spanned<String>, vehicle: &str, rider: &Rider, fit: &SeatFit) -> Option<Diagnostic> {
    let (seat, _) = rider.vehicle.seats.get_index(rider.seat)?;
    let warning = bake::misfit(|| file.span.clone(), file, vehicle, seat, fit)?;
    let hopeless = fit.move_seat.is_none_or(|advice| !advice.fits);
    let scale = format!("it is {:.0} cm tall; `--height` scales it", rider.character.rig().height * 100.0);
    Some(if hopeless { warning.hint(scale) } else { warning })
}

/// The warnings that `pose fit` would give for the player of `level`, whose rig was made from `file`, in each kind of
/// vehicle that stands there.
pub fn player_misfits(out: &Out, level: &Level, file: &Spanned<String>) -> Result<Diagnostics> {
    let character = Character::load(out, &level.player.rig)?;
    let names: BTreeSet<&str> = level.vehicles.values().map(|placed| placed.asset.as_str()).collect();
    let mut warnings = Diagnostics::default();
    for name in names {
        let vehicle: Vehicle = out.load(name)?;
        let rider = usual_seat(&vehicle).and_then(|seat| Rider::new(&character, &vehicle, seat));
        warnings.extend(rider.and_then(|rider| misfit(file, name, &rider, &rider.report())));
    }
    Ok(warnings)
}

impl Fitted {
    pub(crate) fn text(&self, output: &Path) -> String {
        let mut text = format!("bones of a humanoid {:.0} cm tall:\n", self.height * 100.0);
        let width = self.bones.values().map(|found| found.name.chars().count()).max().unwrap_or_default();
        for (bone, found) in &self.bones {
            let from = match found.from {
                Source::Vrm => "from the VRM map",
                Source::Name => "by name",
                Source::Shape => "by shape",
                Source::Override => "as given",
            };
            let _ = writeln!(text, "  {bone:<12} {:<width$}  {from}", found.name);
        }
        for (row, (_, line)) in side_view::captions(&self.seat, &self.fit).into_iter().enumerate() {
            let _ = writeln!(text, "{}{line}", if row == 0 { format!("{} ", self.vehicle) } else { "  ".to_owned() });
        }
        let animations: Vec<String> = self.animations.iter().map(|(name, index)| format!("{index} `{name}`")).collect();
        let _ = writeln!(text, "{}: added animation {}", output.display(), animations.join(" and "));
        if self.metres_per_unit != 1.0 {
            let _ =
                writeln!(text, "it keeps its own unit: scale it by {:.4} to sit in the vehicle", self.metres_per_unit);
        }
        text
    }
}
