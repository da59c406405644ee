//! The jobs that fill `out/pose`.

use glam::Vec3;
use indexmap::IndexMap;
use paddock_formats::model::Model;
use paddock_formats::motion::Motion;
use paddock_formats::pose::{Fit, Pose, Rig, SeatFit};
use paddock_formats::vehicle::Vehicle;
use paddock_gltf::{Document, Fault, Tree};
use paddock_pipeline::memo::Key;
use paddock_pipeline::scene::Profile;
use paddock_pipeline::{Diagnostic, Job, Kind, Named, Node, Result, Span};
use paddock_rig::{Character, Walk};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::clip::{Binding, Clip};
use crate::figure::Figure;
use crate::fit::{Rider, describe_move, side_view};
use crate::pose_recipe;
use crate::rig_recipe::{RigSpec, fault_in};
use crate::shell::{self, Shell};

/// The frames of one cycle of a gait.
const CYCLE_FRAMES: usize = 32;
/// The clips that end as they start.
const CYCLES: [&str; 3] = ["idle", "walk", "run"];

pub(crate) fn build(job: &Job) -> Result<()> {
    match job.kind() {
        Kind::Pose => job.write_baked(job.name(), &pose_recipe::read(job.recipe())?),
        _ => rig(job),
    }
}

/// The animation set.
pub(crate) fn poses(job: &Job) -> Result<Vec<(String, Pose)>> {
    let read = |name: String| Ok((name.clone(), pose_recipe::read(&job.stock(&name, Kind::Pose)?)?));
    job.names(Kind::Pose).into_iter().map(read).collect()
}

/// One warning for all the ways in which a rider does not fit, with the way out.
pub(crate) fn misfit(
    span: impl FnOnce() -> Span,
    who: &str,
    vehicle: &str,
    seat: &str,
    fit: &SeatFit,
) -> Option<Diagnostic> {
    let message = format!("`{who}` does not fit the seat `{seat}` of `{vehicle}`:\n{}", fit.warnings.join("\n"));
    (!fit.warnings.is_empty()).then(|| Diagnostic::warning(&span(), message).hint(describe_move(fit.move_seat)))
}

/// A rig as it is built, with what its files share.
struct Baking<'a> {
    job: &'a Job<'a>,
    figure: Figure,
    character: Character,
    poses: Vec<(String, Pose)>,
    document: Document,
    binding: Binding,
    /// Stands for all of these.
    digest: [u8; 32],
}

/// A rig in each of a vehicle's seats. Vehicles that differ only in their looks or their physics share one.
#[derive(Serialize, Deserialize)]
struct Fitted {
    seats: IndexMap<String, SeatFit>,
    #[serde(with = "paddock_formats::bulk::raw")]
    glb: Vec<u8>,
}

fn rig(job: &Job) -> Result<()> {
    let spec: RigSpec = job.recipe().decode()?;
    let (figure, rig) = spec.build(job)?;
    let unusable = |fault| fault_in(job.recipe().span(), job.name(), fault);
    job.write_baked(job.name(), &rig)?;
    let (document, poses) = (figure.to_document(&rig), poses(job)?);
    let binding = Binding::of_rig(&document, &rig).map_err(unusable)?;
    let digest = Key::new("rig").with_value(&(&rig, &poses)).with(&document.to_glb()).digest();
    let character = Character::new(rig, poses.clone()).map_err(|cause| unusable(Fault::damaged(cause)))?;
    let baking = Baking { job, figure, character, poses, document, binding, digest };
    baking.step(Key::new("rig on foot"), |job| {
        job.write(&format!("{}.svg", job.name()), side_view::of_rig(job.name(), &baking.character, &baking.figure));
        baking.glb(on_foot(&baking.character)).map(|glb| job.write(&format!("{}.glb", job.name()), glb))
    })?;

    let vehicles = match &spec.vehicles {
        Some(names) => names
            .iter()
            .map(|name| job.load(name, Kind::Vehicle).map(|_| job.need(name, Kind::Vehicle)))
            .collect::<Result<_>>()?,
        None => job.names(Kind::Vehicle),
    };
    vehicles.iter().try_for_each(|name| baking.seat_in(name))
}

/// The game makes these as it goes. They are in the GLB for other engines.
fn on_foot(character: &Character) -> Vec<Clip> {
    let clip = |name: &str, seconds: f32, speed: f32, walk: &dyn Fn(f32) -> Walk| {
        let postures = (0..=CYCLE_FRAMES).map(|frame| character.walk(&walk(frame as f32 / CYCLE_FRAMES as f32)));
        Clip {
            name: name.to_owned(),
            seconds,
            postures: postures.collect(),
            markers: Vec::new(),
            extras: json!({"speed": speed}),
        }
    };
    let cycle = |name: &str, speed: f32| {
        clip(name, character.stride(speed) / speed, speed, &|phase| Walk {
            velocity: Vec3::Z * speed,
            phase,
            ..Walk::default()
        })
    };
    let jumping = |share: f32| {
        let airborne = (6.0 * share.min(1.0 - share)).min(1.0);
        Walk { velocity: Vec3::Y * 4.0 * (1.0 - 2.0 * share), airborne, ..Walk::default() }
    };
    let idle =
        clip("idle", Walk::IDLE_SECONDS, 0.0, &|share| Walk { time: share * Walk::IDLE_SECONDS, ..Walk::default() });
    vec![idle, cycle("walk", 1.4), cycle("run", 5.0), clip("jump", 0.8, 0.0, &jumping)]
}

/// Godot loops an animation whose name ends in `-loop`, and takes that off. It imports only a node's `extras`.
fn mark_for_godot(document: &mut Document, clips: &mut [Clip]) {
    let extras: serde_json::Map<_, _> = clips.iter().map(|clip| (clip.name.clone(), clip.extras.clone())).collect();
    document.push_root(json!({ "name": "animations", "extras": extras }));
    for clip in clips.iter_mut().filter(|clip| CYCLES.contains(&clip.name.as_str())) {
        clip.name += "-loop";
    }
}

fn body_of(glb: &[u8]) -> Result<Vec<(Shell, Option<String>)>, Fault> {
    let document = Document::from_glb(glb)?;
    // meshoptimizer rounds differently between platforms, and the drawing is committed.
    let mut nodes = document.json.get("nodes").and_then(|nodes| nodes.as_array()).into_iter().flatten();
    if nodes.any(|node| node["extras"]["simplified"] == true) {
        return Ok(Vec::new());
    }
    let tree = Tree::read(&document)?;
    let group_of =
        |node| tree.lineage(node).find_map(|above| Some(tree.nodes[above].extras["group"].as_str()?.to_owned()));
    let shells = shell::read(&document, (&tree, &tree.worlds, &[]), |_| Ok(Default::default()))?;
    Ok(shells.into_iter().map(|shell| (group_of(shell.node), shell)).map(|(group, shell)| (shell, group)).collect())
}

impl Baking<'_> {
    fn step<T: Serialize + DeserializeOwned>(&self, key: Key, work: impl FnOnce(&Job) -> Result<T>) -> Result<T> {
        self.job.step((key.with(&self.digest), self.job.recipe()), |_| true, work)
    }

    fn glb(&self, mut clips: Vec<Clip>) -> Result<Vec<u8>> {
        let mut document = self.document.clone();
        if self.job.profile() == Profile::Godot {
            mark_for_godot(&mut document, &mut clips);
        }
        for clip in clips {
            let appended = self.binding.append(&mut document, &self.character, &clip);
            appended.map_err(|fault| fault_in(self.job.recipe().span(), self.job.name(), fault))?;
        }
        let poses: Vec<_> = self.poses.iter().map(|(name, _)| name).collect();
        let view = document.push_view(json!(poses).to_string().as_bytes(), None);
        document.json.insert("extras".to_owned(), json!({ "paddock": { "arrays": { Rig::POSES_BULK_NAME: view } } }));
        Ok(document.to_glb())
    }

    /// Where a seat is written, or this rig's own recipe if that is not the user's to change.
    fn span_of(&self, vehicle: &str, seat: &str) -> Span {
        let keyed = |map: Named<Node>, wanted: &str| map.into_iter().find(|(key, _)| key.value == wanted);
        let recipe = self.job.stock(vehicle, Kind::Vehicle).ok();
        let seat = recipe
            .as_ref()
            .and_then(|recipe| keyed(keyed(recipe.only(&["seats"]).decode().ok()?, "seats")?.1.decode().ok()?, seat));
        let spans = seat.map(|(key, _)| key.span).into_iter().chain(recipe.map(|recipe| recipe.span().clone()));
        spans.into_iter().find(Span::is_in_project).unwrap_or_else(|| self.job.recipe().span().clone())
    }

    fn seat_in(&self, name: &str) -> Result<()> {
        let (job, stem) = (self.job, format!("{name}.{}", self.job.name()));
        // A rider is fitted to these alone.
        let Vehicle { tags, seats, model: Model { groups, sockets, .. }, .. } = job.baked(name)?;
        let model = Model { groups, sockets, ..Model::default() };
        let (sound, sounds, effects, brake_lights, livery, wheels, traits, upkeep, setup) = Default::default();
        let motion = Motion::Fixed;
        let vehicle = Vehicle {
            tags,
            sound,
            sounds,
            effects,
            brake_lights,
            livery,
            seats,
            wheels,
            motion,
            traits,
            upkeep,
            setup,
            model,
        };
        let seated = Key::new("riders").with(&self.digest).with_value(&(&vehicle, job.profile()));
        let named = seated.clone().with(name.as_bytes()).digest();
        let fit: Fit = self.step(Key::new("files of riders").with(&named), |job| {
            let Fitted { seats, glb } = seated.try_remember(|| self.fit(&vehicle))?;
            let fit = Fit { vehicle: name.to_owned(), rig: job.name().to_owned(), seats };
            job.write(&format!("{stem}.glb"), glb);
            job.write_baked(&stem, &fit).map(|()| fit)
        })?;
        self.step(Key::new("drawing of riders").with(&named), |job| {
            let body = body_of(&job.baked_bytes(&format!("map/{name}.glb"))?).unwrap_or_default();
            let riders: Vec<_> =
                self.riders(&vehicle).map(|(_, rider)| rider).zip(fit.seats.values().cloned()).collect();
            job.write(&format!("{stem}.svg"), side_view::of_seats(&stem, &riders, &self.figure, &body));
            Ok(())
        })?;
        self.lint(&vehicle, &fit)
    }

    /// One for each seat that some pose matches, with the seat's name.
    fn riders<'v>(&'v self, vehicle: &'v Vehicle) -> impl Iterator<Item = (&'v String, Rider<'v>)> {
        let seats = vehicle.seats.keys().enumerate();
        seats.filter_map(|(index, name)| Some((name, Rider::new(&self.character, vehicle, index)?)))
    }

    fn fit(&self, vehicle: &Vehicle) -> Result<Fitted> {
        let (mut seats, mut clips) = (IndexMap::new(), Vec::new());
        for (name, rider) in self.riders(vehicle) {
            seats.insert(name.clone(), rider.report());
            clips.extend(rider.clips(name, [None; 2]));
        }
        Ok(Fitted { seats, glb: self.glb(clips)? })
    }

    fn lint(&self, vehicle: &Vehicle, Fit { vehicle: name, seats, .. }: &Fit) -> Result<()> {
        let job = self.job;
        for (seat_name, seat) in &vehicle.seats {
            let Some(fit) = seats.get(seat_name) else {
                let message = format!("no pose matches the seat `{seat_name}` of `{name}`");
                job.report(
                    Diagnostic::warning(&self.span_of(name, seat_name), message)
                        .hint("add a pose with no `when`, which suits any seat"),
                );
                continue;
            };
            let ties = self.poses.iter().filter(|(other, pose)| {
                *other != fit.pose && pose.when.score(seat.role, &vehicle.tags) == Some(fit.score)
            });
            for (other, _) in ties {
                let message = format!("`{other}` and `{}` match the seat `{seat_name}` of `{name}` equally", fit.pose);
                let hint = format!("`{}` is used, as the first by name; narrow the `when` of one", fit.pose);
                job.report(Diagnostic::warning(job.stock(other, Kind::Pose)?.span(), message).hint(hint));
            }
            if let Some(warning) = misfit(|| self.span_of(name, seat_name), job.name(), name, seat_name, fit) {
                job.report(warning);
            }
        }
        Ok(())
    }
}
