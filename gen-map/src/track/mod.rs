//! Tracks: from a dozen points or a survey file to a dressed, drivable circuit.
//!
//! The [`layout`] fits each road to its points ([`centreline`]), joins it to the others ([`junction`]) and bridges it
//! where it crosses them ([`bridge`]). Its kerbs, run-off and rails are given as much width as there is [`room`] for
//! ([`verge`]). Then come one welded [`mesh`] of roads and [`land`], the [`dressing`], and the [`race`] data.
//!
//! A road from a file comes by way of [`import`]. If that is a map, the rest of the [`place`] is built round it.

mod archive;
mod bridge;
mod centreline;
pub(crate) mod command;
mod context;
mod distance;
mod dressing;
pub(crate) mod file_args;
mod footprint;
pub(crate) mod handles;
mod humps;
mod import;
mod junction;
mod land;
mod layout;
mod mesh;
mod nearby;
mod network;
mod noise;
mod place;
mod plan;
mod polygon;
mod race;
mod road;
mod room;
mod route;
mod series;
mod spec;
mod start_line;
mod styles;
mod surfacing;
mod survey;
#[cfg(test)]
mod tests;
mod verge;

use glam::{Vec2, Vec3};
use paddock_formats::track::{Course, Sample, Track};
use paddock_pipeline::memo::Key;
use paddock_pipeline::scene::{Body, Profile, Scene, SceneNode};
use paddock_pipeline::{Diagnostic, Diagnostics, Job, Recipe, Result};
use serde::{Deserialize, Serialize};
use serde_json::json;

use self::context::Context;
use self::dressing::Dressing;
use self::land::landscape::Landscape;
use self::layout::Layout;
use self::route::Route;
pub(crate) use self::spec::TrackSpec;
use self::spec::{Name, Spec};
use crate::palette::Palette;

#[derive(Serialize, Deserialize)]
pub(crate) struct Built {
    /// With its collision, and its course as bulk data.
    pub(crate) scene: Scene,
    pub(crate) track: Track,
    /// The tarmac and paved clearings, as polygons in X and Z.
    pub(crate) outlines: Vec<Vec<Vec2>>,
    /// As SVG.
    plan: String,
}

/// A track with what only the command needs.
struct Made {
    built: Built,
    course: Vec<Sample>,
    frame: import::Frame,
    layouts: Vec<import::Listed>,
    /// Its notes as a build shows them, each after the file that it is about.
    remarks: Diagnostics,
}

/// It has puddles if it is at all `wet`. Its own job and every level that has it share one result.
pub(crate) fn build(job: &Job, recipe: &Recipe, wet: f32) -> Result<Built> {
    Palette::of_recipe::<TrackSpec>(job, recipe, None)?.step(
        job,
        (Key::new("track").with(&[wet]), recipe),
        |job, palette| {
            let made = make_with(job, palette.clone(), job.name(), wet)?;
            job.report(made.remarks);
            Ok(made.built)
        },
    )
}

pub(crate) fn bake(job: &Job) -> Result<()> {
    let built = build(job, job.recipe(), 0.0)?;
    job.write_baked(job.name(), &built.track)?;
    job.write(&format!("{}.svg", job.name()), built.plan);
    crate::write_scene(job, &built.scene);
    Ok(())
}

/// The race's data as a node's `extras`, since an exported Godot game has the imported scene and not the GLB's arrays.
fn course_node(track: &Track, course: &[Sample]) -> SceneNode {
    let line = |offset: fn(&Sample) -> f32| {
        let millimetres = |point: Vec3| (point.as_dvec3() * 1e3).round() / 1e3;
        course.iter().map(|sample| millimetres(sample.point(offset(sample)))).collect::<Vec<_>>()
    };
    let extras = json!({
        "closed": track.closed,
        "centreline": line(|_| 0.0),
        "racing_line": line(|sample| sample.line_offset),
        "grid": track.grid,
        "checkpoints": track.checkpoints,
    });
    SceneNode { extras: extras.as_object().cloned().unwrap_or_default(), ..SceneNode::named("course") }
}

/// The job's own track, dry. `title` is that of its plan.
fn make(job: &Job, title: &str) -> Result<Made> {
    make_with(job, Palette::of_recipe::<TrackSpec>(job, job.recipe(), None)?, title, 0.0)
}

fn make_with(job: &Job, palette: Palette, title: &str, wet: f32) -> Result<Made> {
    let recipe = job.recipe();
    let spec: TrackSpec = recipe.decode()?;
    let (mut spec, mut context) =
        (Spec::from(spec), Context { job, path: recipe.path(), palette, scene: Scene::default(), notes: Vec::new() });
    let mut notes = Vec::new();
    let (route, survey) = Route::read(&context, &spec.roads[0].1, (None, spec.map.is_some()), &mut notes)?;
    context.notes.extend(notes.into_iter().map(|note| (0, note)));
    let mut land = land::read(&mut context, &spec, (&route, &survey))?;
    let layout = Layout::read(&mut context, &mut spec, &land, (route, survey))?;
    let (network, routes, start, main) = (&layout.network, &layout.routes, &layout.start, layout.network.main());
    let mut track = Track { splits: start.splits(&spec.race, &layout.ruler(0))?, ..Track::default() };
    layout.describe(&mut track, &spec)?;

    let mut dressing = Dressing::new(&layout, &spec, &land.clearings);
    let plots = place::add_features(&mut context, (&layout, &spec), &mut dressing, &mut track)?;
    land.clearings.append(&mut dressing.pads);
    let landscape = Landscape::new(&mut land, network)?;
    let line = race::solve(main, context.size(spec.race.line_margin.as_ref(), 1.0, 0.0..=50.0));
    let mesh::Meshed { terrain, rails, posts } = mesh::add(&mut context, &spec, (&layout, &line), &landscape, wet);
    mesh::overburden::add(&mut context, &dressing.tunnels, &landscape, &terrain);
    if let Some(buildings) = spec.map.as_ref().and_then(|map| map.buildings.as_ref()).filter(|_| !plots.is_empty()) {
        let count = mesh::buildings::add(&mut context, buildings, &plots, (&landscape, &terrain))?;
        dressing.counts.insert("buildings".to_owned(), count);
    }
    dressing.stand_features(&mut context, &terrain);
    dressing.add_scatter(&mut context, &landscape, &terrain);

    let (land, course) = (landscape.land, race::course(main, &line));
    context.scene.add_bulk(Course::BULK_NAME, &course);
    let spacing = context.size(spec.race.checkpoint_spacing.as_ref(), 200.0, 10.0..=100e3);
    (track.grid, track.checkpoints) = (start.grid(main), start.checkpoints(main, spacing));
    track.road = layout.surfacing[0].stretches(&context, main);
    track.water = land.lakes.iter().map(|lake| (lake.name.value.clone(), lake.water())).collect();
    track.water.extend(land.waters.iter().filter_map(|water| Some((water.name.clone(), water.water()?))));
    track.credit = routes.iter().any(|route| route.site.is_some()).then(|| place::CREDIT.to_owned());
    let Context { palette, mut scene, mut notes, .. } = context;
    palette.dress(&mut scene);
    if main.scale < 0.5 {
        let note = "shrank the dressing to suit so narrow a road; if it is a model, --scale makes it full size";
        notes.push((0, note.to_owned()));
    }
    let remark = |(road, note): &(usize, String)| {
        let file = routes[*road].file().unwrap_or(recipe.path());
        let side_road = spec.roads[*road].0.as_ref().map(|name| format!("side road `{name}`: ")).unwrap_or_default();
        Diagnostic::note(format!("{file}: {side_road}{note}"))
    };
    let remarks = notes.iter().map(remark).collect();
    track.surfaces = scene.collision.surfaces.iter().map(|name| (name.clone(), palette.surface(name))).collect();
    track.surfaces.sort_keys();
    track.dressing = (posts > 0).then(|| ("posts".to_owned(), posts)).into_iter().chain(dressing.counts).collect();
    (track.lights, track.notes) = (dressing.lights, notes.into_iter().map(|(_, note)| note).collect());
    (scene.body, scene.lights, scene.copyright) = (Body::Scenery, track.lights.clone(), track.credit.clone());
    if job.profile() == Profile::Godot {
        scene.add_node(course_node(&track, &course));
    }
    let plan = {
        let extras = plan::Extras {
            materials: &scene.collision.surfaces,
            land,
            rails: &rails,
            racing_line: &course.iter().map(|sample| sample.point(sample.line_offset)).collect::<Vec<_>>(),
            features: &dressing.outlines,
            buildings: &plots,
        };
        plan::draw(title, &layout, &track, &extras, &palette)
    };
    let paved = land.clearings.iter().filter(|clearing| clearing.material.is_some());
    let paved = paved.map(|clearing| clearing.area.outline(f64::INFINITY).map(plan::flat).collect());
    let built = Built { outlines: paved.chain(plan::outlines(network, &track)).collect(), scene, track, plan };
    Ok(Made { built, course, frame: routes[0].frame, layouts: routes[0].layouts.clone(), remarks })
}

/// `name`, under its side road's name if it has one.
fn qualified(road: Option<&Name>, name: &str) -> String {
    road.map_or_else(|| name.to_owned(), |road| format!("{road}.{name}"))
}
