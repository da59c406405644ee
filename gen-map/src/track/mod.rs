//! Tracks: from a dozen points or a survey file to a dressed, drivable circuit.
//!
//! Each road is fitted to its points ([`centreline`]), joined to the others ([`junction`]) and bridged where it
//! crosses them ([`bridge`]). Its kerbs, run-off and rails are given as much width as there is [`room`] for
//! ([`verge`]). Then come one welded [`mesh`] of roads and terrain, the [`dressing`], and the [`race`] data.

mod bridge;
mod centreline;
pub(crate) mod command;
mod context;
mod distance;
mod dressing;
mod footprint;
pub(crate) mod handles;
mod import;
mod junction;
mod land;
mod mesh;
mod nearby;
mod network;
mod plan;
mod race;
mod road;
mod room;
mod route;
mod series;
mod spec;
mod styles;
mod survey;
#[cfg(test)]
mod tests;
mod verge;

use glam::{Vec2, Vec3};
use indexmap::IndexMap;
use paddock_formats::model::Bounds;
use paddock_formats::track::{Course, Sample, Track};
use paddock_pipeline::scene::{Body, Profile, Scene, SceneNode};
use paddock_pipeline::{Diagnostic, Diagnostics, Job, Recipe, Result, Spanned};
use serde_json::json;

use self::context::Context;
use self::distance::{Reach, Ruler};
use self::dressing::Dressing;
use self::mesh::ground::Ground;
use self::mesh::relief::Relief;
use self::mesh::strip::Materials;
use self::mesh::terrain::{Land, Terrain};
use self::network::Network;
use self::race::Start;
use self::road::{Road, SIDES};
use self::route::Route;
pub(crate) use self::spec::TrackSpec;
use self::spec::{Name, Spec};
use self::styles::Styles;
use crate::palette::Palette;
use crate::prefabs::Prefabs;

const MOST_SIDE_ROADS: usize = 100;
/// Metres. A wider bend is reported as this.
const WIDEST_RADIUS: f64 = 10e3;

pub(crate) struct Built {
    /// With its collision, and its course as bulk data.
    pub(crate) scene: Scene,
    pub(crate) track: Track,
    /// The tarmac and paved clearings, as polygons in X and Z.
    pub(crate) outlines: Vec<Vec<Vec2>>,
}

/// A track with what only its own files and the command need.
struct Made {
    built: Built,
    course: Vec<Sample>,
    frame: import::Frame,
    plan: String,
    /// Its notes as a build shows them, each after the file that it is about.
    remarks: Diagnostics,
}

pub(crate) fn build(job: &Job, recipe: &Recipe) -> Result<Built> {
    let made = make(job, recipe, None)?;
    job.report(made.remarks);
    Ok(made.built)
}

pub(crate) fn bake(job: &Job) -> Result<()> {
    let made = make(job, job.recipe(), Some(job.name()))?;
    job.report(made.remarks);
    job.write_baked(job.name(), &made.built.track)?;
    job.write(&format!("{}.svg", job.name()), made.plan);
    crate::write_scene(job, &made.built.scene);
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

/// The plan is drawn only if it has a `title`.
fn make(job: &Job, recipe: &Recipe, title: Option<&str>) -> Result<Made> {
    let spec: TrackSpec = recipe.decode()?;
    let palette = Palette::of(job, spec.palette.as_ref())?;
    let (spec, mut context) = (Spec::from(spec), Context { job, palette, scene: Scene::default(), notes: Vec::new() });
    let mut land = land::read(&mut context, &spec)?;
    let mut styles = Styles::default();
    let (network, routes) = lay_roads(&mut context, &spec, &land, &mut styles)?;
    let main = network.main();
    let start = start_of(&context, &spec, main);
    let rulers: Vec<Ruler> =
        (0..routes.len()).map(|index| ruler(&spec, &routes, &network.roads, index, &start)).collect();

    let mut track = Track::default();
    describe(&mut track, &spec, &network, &routes, &rulers)?;
    let mut dressing = Dressing::new(&network, &land.clearings, prefabs_of(&spec));
    dress(&mut context, &spec, &rulers, land.extent, &mut dressing, &mut track);
    land.clearings.append(&mut dressing.pads);
    let (terrain, rails, posts) = add_meshes(&mut context, &spec, &network, &land, &styles, &start);
    dressing.stand(&mut context, &terrain);

    let course = race::course(main, context.size(spec.race.line_margin.as_ref(), 1.0, 0.0..=50.0));
    context.scene.add_bulk(Course::BULK_NAME, &course);
    let spacing = context.size(spec.race.checkpoint_spacing.as_ref(), 200.0, 10.0..=100e3);
    (track.grid, track.checkpoints) = (start.grid(main), start.checkpoints(main, spacing));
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
    (scene.body, scene.lights) = (Body::Scenery, track.lights.clone());
    if job.profile() == Profile::Godot {
        scene.add_node(course_node(&track, &course));
    }
    let plan = title.map(|title| {
        let extras = plan::Extras {
            materials: &scene.collision.surfaces,
            grass: land.grass,
            rails: &rails,
            racing_line: &course.iter().map(|sample| sample.point(sample.line_offset)).collect::<Vec<_>>(),
            features: &dressing.outlines,
            clearings: land.clearings.iter().filter_map(|clearing| Some((clearing.area, clearing.material?))).collect(),
        };
        plan::draw(title, &network, &track, &extras, &palette)
    });
    let paved = land.clearings.iter().filter(|clearing| clearing.material.is_some());
    let paved = paved.map(|clearing| clearing.area.outline(f64::INFINITY).map(plan::flat).collect());
    let built = Built { outlines: paved.chain(plan::outlines(&network, &track)).collect(), scene, track };
    Ok(Made { built, course, frame: routes[0].frame, plan: plan.unwrap_or_default(), remarks })
}

/// `name`, under its side road's name if it has one.
fn qualified(road: Option<&Name>, name: &str) -> String {
    road.map_or_else(|| name.to_owned(), |road| format!("{road}.{name}"))
}

fn start_of(context: &Context, spec: &Spec, main: &Road) -> Start {
    let slots = spec.race.grid_slots.unwrap_or(12).min(100);
    Start::new(main, slots.into(), context.size(spec.race.grid_spacing.as_ref(), 8.0, 2.0..=100.0))
}

fn ruler<'a>(spec: &Spec, routes: &[Route], roads: &'a [Road], index: usize, start: &Start) -> Ruler<'a> {
    let road = &roads[index];
    let ends = [("start", if index == 0 { start.line } else { 0.0 }), ("end", road.length())];
    let mut names: IndexMap<String, f64> = ends.into_iter().map(|(name, at)| (name.to_owned(), at)).collect();
    names.extend(routes[index].named_points(&spec.roads[index].1, road));
    Ruler { road, names }
}

fn lay_roads(context: &mut Context, spec: &Spec, land: &Land, styles: &mut Styles) -> Result<(Network, Vec<Route>)> {
    if let Some((Some(name), _)) = spec.roads.get(MOST_SIDE_ROADS + 1) {
        return Err(
            Diagnostic::error(&name.span, format!("a track may have at most {MOST_SIDE_ROADS} side roads")).into()
        );
    }
    let (mut routes, mut roads, mut junctions) = (Vec::new(), Vec::new(), Vec::new());
    for (index, (name, road)) in spec.roads.iter().enumerate() {
        let mut notes = Vec::new();
        let (route, survey) = Route::read(context, road, index == 0, &mut notes)?;
        let map = if let Relief::Map(map) = &land.relief { Some(|point| map.at(point)) } else { None };
        let defaults = centreline::Defaults { width: route.width, land: map.as_ref().map(|map| map as _) };
        roads.push(centreline::fit(&survey, &defaults, &mut notes).map_err(|fault| route.explain(fault))?);
        context.notes.extend(notes.into_iter().map(|note| (index, note)));
        route.warn_if_steep(context, &roads[index]);
        if let Some(name) = name {
            let joined = junction::join(&mut roads, index).map_err(|fault| route.explain(fault))?;
            if joined.is_empty() {
                let warning = Diagnostic::warning(&name.span, format!("`{name}` joins no other road"));
                context.job.report(
                    warning.hint("put its first or last point on the tarmac of a road that is listed before it"),
                );
            }
            junctions.extend(joined);
        }
        routes.push(route);
    }
    let start = start_of(context, spec, &roads[0]);
    let bands = (0..roads.len())
        .map(|index| styles.bands(context, &spec.roads[index].1, &ruler(spec, &routes, &roads, index, &start)));
    let bands = bands.collect::<Result<Vec<_>>>()?;
    let network = Network::new(roads, junctions, &bands, &mut context.notes);
    Ok((network.map_err(|(road, fault)| routes[road].explain(fault))?, routes))
}

fn prefabs_of(spec: &Spec) -> Prefabs {
    Prefabs::expecting(spec.roads.iter().flat_map(|(_, road)| {
        let features = road.features.values().map(|feature| (&feature.r#use, feature.with.as_ref()));
        features.chain(road.scatter.values().map(|scatter| (&scatter.r#use, scatter.with.as_ref())))
    }))
}

/// Finds every prop its place in plan. Faults are reported, so that one run shows them all.
fn dress(
    context: &mut Context,
    spec: &Spec,
    rulers: &[Ruler],
    extent: f64,
    dressing: &mut Dressing,
    track: &mut Track,
) {
    let label = |road: usize, name: &Name| Spanned {
        value: qualified(spec.roads[road].0.as_ref(), name),
        span: name.span.clone(),
    };
    let roads = || spec.roads.iter().map(|(_, road)| road).enumerate();
    let mut features: Vec<_> =
        roads().flat_map(|(index, road)| road.features.iter().map(move |feature| (index, feature))).collect();
    features.sort_by_key(|(_, (_, feature))| feature.precedence());
    for (road, (name, feature)) in features {
        let (ruler, label) = (&rulers[road], label(road, name));
        match dressing.add_feature(context, (road, ruler), &label, feature) {
            Ok(reach) => track.sections.extend(reach.map(|reach| (label.value, reach.section(ruler.road)))),
            Err(errors) => context.job.report(errors),
        }
    }
    for (road, (name, scatter)) in
        roads().flat_map(|(index, road)| road.scatter.iter().map(move |scatter| (index, scatter)))
    {
        if let Err(errors) = dressing.add_scatter(context, (road, &rulers[road]), &label(road, name), scatter, extent) {
            context.job.report(errors);
        }
    }
}

/// Returns the terrain, the line of each rail, and the number of posts.
fn add_meshes(
    context: &mut Context,
    spec: &Spec,
    network: &Network,
    land: &Land,
    styles: &Styles,
    start: &Start,
) -> (Terrain, Vec<Vec<Vec3>>, u32) {
    let has_decks = !network.decks.is_empty() || spec.terrain.bridge_material.is_some();
    let deck = if has_decks { context.material(spec.terrain.bridge_material.as_ref(), "concrete") } else { land.grass };
    let materials = spec.roads.iter().map(|(_, road)| Materials {
        tarmac: context.material(road.material.as_ref(), "tarmac"),
        line: context.material(road.lines.as_ref(), "line_white"),
        grass: land.grass,
        deck,
    });
    let materials: Vec<Materials> = materials.collect();
    let scene = &mut context.scene;
    let ribs =
        network.roads.iter().zip(&network.verges).map(|(road, verges)| mesh::ribs::choose(road, verges, &styles.kerbs));
    let ribs: Vec<Vec<usize>> = ribs.collect();
    let mut ground = Ground::default();
    let seams = mesh::strip::add(&mut ground, network, &ribs, &styles.kerbs, &materials);
    let terrain = Terrain::add(&mut ground, network, &seams, land);
    ground.add_to(scene, network.main().length() as f32, |position| land.noise.tint(position));
    let [line, deck] =
        [materials[0].line, deck].map(|material| scene.collision.surfaces[usize::from(material)].clone());
    mesh::paint::add(scene, network.main(), start, &line);
    mesh::deck::add(scene, network, &ribs, &terrain, &deck);
    let (posts, rails) = mesh::rail::add(scene, network, &ribs, &styles.rails);
    (terrain, rails, posts)
}

/// Fills in what follows from the roads' shapes.
fn describe(track: &mut Track, spec: &Spec, network: &Network, routes: &[Route], rulers: &[Ruler]) -> Result<()> {
    for (((road_name, road), route), ruler) in spec.roads.iter().zip(routes).zip(rulers) {
        let points = route.named_points(road, ruler.road).into_iter();
        track.points.extend(points.map(|(name, distance)| (qualified(road_name.as_ref(), &name), distance as f32)));
        for (name, section) in &road.sections {
            let reach = ruler.reach(Some(&section.from), Some(&section.to))?;
            track.sections.insert(qualified(road_name.as_ref(), name), reach.section(ruler.road));
        }
    }
    let main = network.main();
    let stations = network.roads.iter().flat_map(|road| &road.stations);
    let edges = stations.flat_map(|station| SIDES.map(|side| station.point(side, station.widths[side])));
    let (min, max) = edges.fold((Vec3::MAX, Vec3::MIN), |(min, max), point| (min.min(point), max.max(point)));
    let sharpest = main.stations.iter().fold(1.0 / WIDEST_RADIUS, |most, station| station.curvature.abs().max(most));
    (track.length, track.closed, track.bounds) = (main.length() as f32, main.closed, Bounds { min, max });
    track.tightest_radius = (1.0 / sharpest) as f32;
    track.steepest_grade = (0..main.stations.len()).map(|index| main.grade(index).abs()).fold(0.0, f64::max) as f32;
    let mut add = |road: usize, name: String, from: isize, to: isize| {
        let [from, to] = [from, to].map(|index| network.roads[road].wrap(index as f64 * network.roads[road].step));
        track
            .sections
            .insert(qualified(spec.roads[road].0.as_ref(), &name), Reach { from, to }.section(&network.roads[road]));
    };
    for (number, deck) in network.decks.iter().enumerate() {
        add(deck.road, format!("bridge_{}", number + 1), *deck.range.start(), *deck.range.end());
    }
    for junction in &network.junctions {
        let opening: Vec<usize> = junction.opening(&network.roads).collect();
        let name = spec.roads[junction.branch].0.as_ref().map_or("", |name| name.as_str());
        let name = format!("{name}_{}", if junction.at_end { "joins" } else { "leaves" });
        add(junction.through, name, opening[0] as isize, opening[opening.len() - 1] as isize);
    }
    Ok(())
}
