//! All of a vehicle that is geometry. It is a step of its own, so a change to the physics makes no mesh again.

use std::mem::take;

use glam::{Affine3A, Quat, Vec3};
use indexmap::IndexMap;
use paddock_formats::livery::Livery;
use paddock_formats::model::Model;
use paddock_formats::setup::Setup;
use paddock_formats::vehicle::{Seat, Wheel};
use paddock_pipeline::memo::Key;
use paddock_pipeline::scene::Scene;
use paddock_pipeline::{Diagnostic, Diagnostics, Job, Named, Recipe, Result};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::body::{self, Purpose};
use super::{VehicleSpec, is_written, livery, seat, traits, wheel, worn};
use crate::lint::{Fitted, Survey};
use crate::model::spec::{ModelSpec, Table};
use crate::model::{self, Built, Draft, add};
use crate::palette::Palette;
use crate::solid::bounds_of;

/// A vehicle's geometry, in its recipe's frame.
struct Shell {
    draft: Draft,
    wheels: Vec<Fitted<Wheel>>,
    /// Those that its `body` suggests.
    seats: Named<seat::SeatSpec>,
    table: Table,
    /// On the ground, midway between the axles.
    origin: Vec3,
}

impl Shell {
    /// Takes the keys that a vehicle shares with a prop out of `spec`.
    fn make(job: &Job, spec: &mut VehicleSpec, palette: &Palette, purpose: Purpose) -> Result<Self> {
        let mut shared = ModelSpec {
            tools: take(&mut spec.tools),
            parts: take(&mut spec.parts),
            groups: take(&mut spec.groups),
            sockets: take(&mut spec.sockets),
            colliders: take(&mut spec.colliders),
            lights: take(&mut spec.lights),
            ..ModelSpec::default()
        };
        let mut draft = Draft::default();
        let mut wheels = wheel::add_wheels(&mut draft, &spec.wheels, palette)?;
        let add_body = |written| body::add_body(job, written, (palette, purpose), &mut draft, &mut wheels);
        let body::Suggested { seats, groups, parts } = spec.body.take().map(add_body).transpose()?.unwrap_or_default();
        if spec.seats.is_empty() || spec.seats.values().any(|seat| seat.holds(body::STOCK_WHEEL)) {
            shared.groups.extend(groups);
            shared.parts.extend(parts);
        }
        let mut draft = model::make(job, job.recipe(), &shared, palette, draft)?;
        let lowest = wheels.iter().map(|wheel| wheel.value.hub.y - wheel.value.radius).reduce(f32::min);
        let axles = bounds_of(wheels.iter().map(|wheel| wheel.value.hub)).unwrap_or_default();
        let ground = spec.ground.map(|ground| ground.0).or(lowest).unwrap_or(0.0);
        let ground = ground + traits::raise_running_gear(spec, &mut draft, &mut wheels)?;
        let origin = Vec3::new(0.0, ground, axles.min.z.midpoint(axles.max.z));
        Ok(Self { draft, wheels, seats, table: take(&mut spec.table), origin })
    }

    /// Where its tyres touch the ground, in the baked frame.
    fn tyres(&self) -> Vec<Vec3> {
        self.wheels.iter().map(|wheel| wheel.value.hub - Vec3::Y * wheel.value.radius - self.origin).collect()
    }
}

/// What the rest of a vehicle's recipe needs to know of its geometry, in the baked frame.
#[derive(Serialize, Deserialize)]
pub(super) struct Frame {
    pub model: Model,
    pub wheels: IndexMap<String, Wheel>,
    pub seats: IndexMap<String, Seat>,
    pub livery: Livery,
    /// With no running gear yet.
    pub setup: Setup,
    pub materials: IndexMap<String, Finish>,
    pub has_body: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Finish {
    pub is_glass: bool,
    pub has_texture: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Shape {
    pub frame: Frame,
    pub scene: Scene,
    /// The three views, as SVG.
    pub drawing: String,
    placing: Placing,
}

/// What a level needs to know of a vehicle, besides its model.
#[derive(Serialize, Deserialize)]
pub(crate) struct Placing {
    /// Where they touch the ground.
    pub tyres: Vec<Vec3>,
    /// The materials of its livery, and those that are its paint.
    pub livery: Vec<String>,
    pub paint: Vec<String>,
}

impl Placing {
    fn new(spec: &VehicleSpec, tyres: Vec<Vec3>, scene: &Scene) -> Self {
        let paint = spec.paint.0.iter().filter_map(|name| worn(name.clone(), &scene.materials).ok()).collect();
        Self { tyres, livery: livery::materials(&spec.livery), paint }
    }
}

/// The job's vehicle, for placing. The job's recipe is [without](Recipe::without) [`BEHAVIOUR`](super::BEHAVIOUR).
pub(crate) fn measure(job: &Job, palette: &Palette) -> Result<(Built, Placing)> {
    if !job.recipe().has("body") {
        let Shape { frame, scene, placing, .. } = job.quietly(|job| Shape::of(job, job.recipe(), palette))?;
        return Ok((Built { model: frame.model, scene }, placing));
    }
    // A user's model may be simplified for drawing, and no committed text may be made from that.
    let mut spec: VehicleSpec = job.recipe().decode()?;
    let shell = Shell::make(job, &mut spec, palette, Purpose::Measuring)?;
    let tyres = shell.tyres();
    let built = shell.draft.transformed(Affine3A::from_translation(-shell.origin)).finish(job.name());
    let placing = Placing::new(&spec, tyres, &built.scene);
    Ok((built, placing))
}

impl Shape {
    pub(super) fn of(job: &Job, recipe: &Recipe, palette: &Palette) -> Result<Self> {
        palette.step(job, (Key::new("vehicle"), recipe), Self::make)
    }

    fn make(job: &Job, palette: &Palette) -> Result<Self> {
        let mut spec: VehicleSpec = job.recipe().decode()?;
        if spec.seats.is_empty() && spec.body.is_none() {
            let error = Diagnostic::error(job.recipe().span(), format!("`{}` has no seats", job.name()));
            job.report(error.hint("add `seats:`, or make it `kind: prop`"));
        }
        let (has_body, has_written_wheels) = (spec.body.is_some(), !spec.wheels.is_empty());
        let shell = Shell::make(job, &mut spec, palette, Purpose::Drawing)?;
        let tyres = shell.tyres();
        let Shell { mut draft, wheels, seats, table, origin } = shell;
        let seats = if spec.seats.is_empty() { &seats } else { &spec.seats };
        let mut seats = seat::add_seats(&mut draft, seats, origin.y, spec.fallback_exit.unwrap_or(true))?;

        job.report(survey(&draft, origin.y, &wheels, &mut seats));
        let drawing = model::three_view(job.name(), &draft, &table, palette);

        let mut built = draft.transformed(Affine3A::from_translation(-origin)).finish(job.name());
        let placing = Placing::new(&spec, tyres, &built.scene);
        let turning: Vec<&str> = wheels.iter().map(|wheel| wheel.value.group.as_str()).collect();
        let livery = livery::paint(job, &spec, (&mut built, origin, &turning), palette)?;
        let steered =
            wheels.iter().filter(|wheel| has_written_wheels && wheel.value.lock != 0.0 && is_written(&wheel.name));
        let steered = steered.map(|wheel| (wheel.baked_name.clone(), wheel.name.value.clone())).collect();
        let wheels = by_name(wheels, |wheel| Wheel { hub: wheel.hub - origin, ..wheel })?;
        let seats = by_name(seats, |seat| {
            let moved = |points: Vec<Vec3>| points.into_iter().map(|point| point - origin).collect();
            Seat {
                hips: seat.hips - origin,
                camera: seat.camera - origin,
                entries: moved(seat.entries),
                exits: moved(seat.exits),
                ..seat
            }
        })?;
        mark_seats(&mut built, &seats);
        let Built { model, mut scene } = built;
        scene.collision.add_model(&model, 1.0, Quat::IDENTITY, Vec3::ZERO);
        let materials = scene.materials.iter().map(|(name, material)| {
            (name.clone(), Finish { is_glass: material.is_glass(), has_texture: material.texture().is_some() })
        });
        let setup = Setup { origin, seats: seat::setups(&spec.seats), steered, running_gear: None };
        let frame = Frame { model, wheels, seats, livery, setup, materials: materials.collect(), has_body };
        Ok(Self { frame, scene, drawing, placing })
    }
}

/// Measures each seat's headroom, and lints. Findings name their own recipe, so only a shape with none is spared a
/// second look.
fn survey(draft: &Draft, ground: f32, wheels: &[Fitted<Wheel>], seats: &mut [Fitted<Seat>]) -> Diagnostics {
    let pieces: Vec<_> = draft
        .pieces
        .iter()
        .map(|piece| {
            (&piece.name, &*piece.part, &piece.group, piece.host, &piece.allow, piece.imported.primitives.len())
        })
        .collect();
    let key = draft.shape_key("lint").with_debug(&(ground, pieces, &draft.model.groups));
    let key = seats.iter().fold(wheels.iter().fold(key, |key, it| it.added_to(key)), |key, it| it.added_to(key));
    let measured = key.try_remember(|| {
        let survey = Survey::new(draft);
        seat::measure_headroom(&survey, seats);
        let findings = survey.vehicle(ground, wheels, seats);
        if findings.is_empty() { Ok(seats.iter().map(|seat| seat.value.clone()).collect()) } else { Err(findings) }
    });
    let keep = |measured: Vec<Seat>| seats.iter_mut().zip(measured).for_each(|(seat, measured)| seat.value = measured);
    measured.map(keep).err().unwrap_or_default()
}

fn by_name<T>(all: Vec<Fitted<T>>, moved: impl Fn(T) -> T) -> Result<IndexMap<String, T>> {
    let mut named = IndexMap::new();
    all.into_iter().try_for_each(|each| add(&mut named, each.baked_name, moved(each.value), &each.name.span))?;
    Ok(named)
}

/// Empty nodes that tell another engine where riders sit, get in and get out, and what they hold.
fn mark_seats(built: &mut Built, seats: &IndexMap<String, Seat>) {
    for (name, seat) in seats {
        let (group, facing) = (seat.group.as_ref(), Quat::from_rotation_y(seat.facing));
        let mut extras =
            json!({ "seat": name, "role": seat.role, "door": seat.door, "hands": seat.hands, "feet": seat.feet });
        extras.as_object_mut().into_iter().for_each(|extras| extras.retain(|_, value| !value.is_null()));
        built.mark(&format!("seat_{name}"), group, seat.hips, facing, extras);
        for (what, points) in [("entry", &seat.entries), ("exit", &seat.exits)] {
            for (number, &point) in (1..).zip(points) {
                built.mark(&format!("{what}_{name}_{number}"), group, point, facing, json!({ what: name }));
            }
        }
    }
}
