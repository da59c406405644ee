//! A real place: turns what a circuit's map says into the sections, features and side road that a recipe would have.

pub(super) mod buildings;
mod pit_lane;
pub(super) mod spec;

use std::ops::RangeInclusive;

use indexmap::IndexMap;
use paddock_formats::track::Track;
use paddock_pipeline::{Named, Result, Spanned};

use self::buildings::Plot;
pub(super) use self::pit_lane::add_pit_lane;
use super::context::Context;
use super::dressing::Dressing;
use super::dressing::spec::FeatureSpec;
use super::footprint::Footprint;
use super::import::{Site, identifier};
use super::layout::Layout;
use super::road::{Road, Station, Structure};
use super::route::Route;
use super::spec::{Distance, Name, SectionSpec, Spec};

/// What the Open Database Licence asks of a work that is made from the map.
pub(super) const CREDIT: &str =
    "Map data © OpenStreetMap contributors, under the Open Database Licence: https://www.openstreetmap.org/copyright";
/// Metres. A shorter tunnel is a footbridge or a gantry overhead.
const SHORTEST_TUNNEL: f64 = 12.0;
/// The names that distances have already.
const TAKEN: [&str; 3] = ["start", "finish", "end"];

fn name(text: &str) -> Name {
    Name::argument("the map", text)
}

fn measured(metres: f64) -> Distance {
    Distance::Measured(Spanned { value: metres, span: name("").span })
}

/// The middle of each stretch that has a name of its own.
pub(super) fn landmarks(site: &Site, road: &Road) -> IndexMap<String, f64> {
    let own_name =
        |station: &Station| site.ways[station.way as usize].get("name").filter(|it| Some(*it) != site.name.as_deref());
    let mut landmarks = IndexMap::new();
    for (name, run) in road.runs(own_name) {
        let (name, middle) = (identifier(name), road.wrap(road.distance_at((run.start() + run.end()) / 2)));
        let numbered = (2..).map(|number| format!("{name}_{number}"));
        let is_free = |it: &String| !landmarks.contains_key(it) && !TAKEN.contains(&it.as_str());
        let free = std::iter::once(name.clone()).chain(numbered).find(is_free).filter(|_| !name.is_empty());
        landmarks.extend(free.map(|name| (name, middle)));
    }
    landmarks
}

/// Gives the main road its streets, surfaces and tunnels. They come before the recipe's own, which so lie over them.
pub(super) fn add_stretches(spec: &mut Spec, route: &Route, road: &Road) {
    let (Some(map), Some(site)) = (&spec.map, &route.site) else { return };
    let tags = |station: &Station| &site.ways[station.way as usize];
    let ends = |run: &RangeInclusive<isize>| {
        let to = road.distance_at(run.end() + 1);
        [road.distance_at(*run.start()), if to > road.length() { road.wrap(to) } else { to }].map(measured)
    };
    let is_long = |run: &RangeInclusive<isize>| road.distance_at(run.end() + 1) > road.distance_at(*run.start());
    let (mut sections, mut features) = (Named::new(), Named::new());

    let is_street_circuit = 2 * road.stations.iter().filter(|it| tags(it).is_street()).count() > road.stations.len();
    let is_street = |it: &Station| is_street_circuit || tags(it).is_street() || it.structure == Structure::Tunnel;
    for (look, (number, (_, run))) in
        map.streets.iter().cycle().zip((1..).zip(road.runs(|it| is_street(it).then_some(()))))
    {
        let (verge, centre_line) = (look.verge.clone(), look.centre_line.clone());
        let (kerbs, run_off, rails) = (look.kerbs.clone(), look.run_off.clone(), look.rails.clone());
        let section = SectionSpec { verge, centre_line, kerbs, run_off, rails, ..SectionSpec::bare(ends(&run)) };
        sections.extend(is_long(&run).then(|| (name(&format!("street_{number}")), section)));
    }
    let surface = |station: &Station| map.surfaces.get(tags(station).get("surface")?);
    for (number, (material, run)) in (1..).zip(road.runs(surface)) {
        let section = SectionSpec { material: Some(material.clone()), ..SectionSpec::bare(ends(&run)) };
        sections.extend(is_long(&run).then(|| (name(&format!("surface_{number}")), section)));
    }
    let tunnels = road.runs(|it| (it.structure == Structure::Tunnel).then_some(())).into_iter().map(|(_, run)| run);
    let tunnels = tunnels.filter(|run| run.clone().count() as f64 * road.step > SHORTEST_TUNNEL * road.scale);
    for (look, (number, run)) in map.tunnels.iter().cycle().zip((1..).zip(tunnels)) {
        let feature = FeatureSpec { ends: look.ends.clone(), ..FeatureSpec::along(&look.r#use, ends(&run)) };
        features.insert(name(&format!("tunnel_{number}")), feature);
    }
    let main = &mut spec.roads[0].1;
    sections.append(&mut main.sections);
    features.append(&mut main.features);
    (main.sections, main.features) = (sections, features);
}

/// Finds every feature its place, with the map's own first. Returns its buildings, which wait for the terrain.
pub(super) fn add_features(
    context: &mut Context,
    (layout, spec): (&Layout, &Spec),
    dressing: &mut Dressing,
    track: &mut Track,
) -> Result<Vec<Plot>> {
    dressing.add_features(context, track, FeatureSpec::is_mapped_tunnel);
    let (mut plots, mut has_stands) = (Vec::new(), false);
    if let (Some(map), Some(Site { shapes, .. })) = (&spec.map, &layout.routes[0].site) {
        if map.buildings.is_some() {
            plots = buildings::plan(shapes, &layout.network, &dressing.tunnels);
            plots
                .iter()
                .flat_map(|plot| &plot.wings)
                .for_each(|wing| dressing.keep_off(Footprint::fitted(&wing.walls)));
        }
        if let Some(prop) = &map.grandstands {
            has_stands = dressing.add_grandstands(context, prop, shapes)?;
        }
    }
    dressing.add_features(context, track, |feature| !(feature.is_mapped_tunnel() || feature.stand_in && has_stands));
    Ok(plots)
}
