//! The land: its [`relief`], [`lakes`] and [`layers`] as the recipe has them, and the [`landscape`] that they make with
//! the roads. A real place has its own [`elevation`], [`waters`] and [`land_use`].

mod elevation;
pub(super) mod habitat;
pub(super) mod lakes;
mod land_use;
pub(super) mod landscape;
pub(super) mod layers;
mod lie;
mod relief;
pub(super) mod spec;
pub(super) mod waters;

use glam::DVec2;
use paddock_pipeline::units::Length;
use paddock_pipeline::{Diagnostic, Result, Spanned};

use self::elevation::Elevation;
use self::lakes::Lake;
use self::land_use::LandUses;
use self::layers::Layers;
use self::relief::Relief;
use self::waters::MappedWater;
use super::context::Context;
use super::footprint::Footprint;
use super::noise::Noise;
use super::route::Route;
use super::spec::Spec;
use super::survey::Survey;

/// Metres.
const CELL: f64 = 12.0;
const EXTENT: f64 = 1000.0;
/// The land reaches at most this many of its extents from a road.
const FURTHEST_EDGE: f64 = 2.2;
const CLEARING_BANK: f64 = 30.0;
const LARGEST_CLEARING: f32 = 5000.0;
/// Degrees: about what weathered rock stands at, and loose fill.
const CUTTING: f32 = 48.0;
const EMBANKMENT: f32 = 32.0;

/// A level patch of ground.
#[derive(Clone, Copy, Debug)]
pub(super) struct Clearing {
    pub(super) area: Footprint,
    pub(super) height: f64,
    pub(super) material: Option<u16>,
    /// The least metres over which the land around comes to its height.
    pub(super) bank: f64,
}

pub(super) struct Land {
    pub(super) relief: Relief,
    pub(super) noise: Noise,
    pub(super) clearings: Vec<Clearing>,
    pub(super) lakes: Vec<Lake>,
    pub(super) waters: Vec<MappedWater>,
    pub(super) layers: Layers,
    /// Metres between the points nearest to the road, and from the road to the land's edge.
    pub(super) cell: f64,
    pub(super) extent: f64,
    /// Rise over run.
    cutting: f64,
    embankment: f64,
}

impl Land {
    /// The height that a road with none of its own follows.
    pub(super) fn under_road(&self, point: DVec2) -> f64 {
        self.waters.iter().fold(self.relief.broad(point, 0.0), |height, water| water.press_road(point, height))
    }
}

/// `route` and `survey` are the main road's.
pub(super) fn read(context: &mut Context, spec: &Spec, (route, survey): (&Route, &Survey)) -> Result<Land> {
    let terrain = &spec.terrain;
    let noise = Noise::named("terrain").fork(terrain.seed.into(), 0);
    let extent = context.size(terrain.extent.as_ref(), EXTENT, 50.0..=20e3);
    let files = terrain.elevation.as_ref().map_or(&[][..], spec::names);
    let elevation =
        (!files.is_empty()).then(|| Elevation::read(context.job, files, (survey, route.frame), FURTHEST_EDGE * extent));
    let elevation = elevation.transpose()?;
    if let Some(Elevation { datum, .. }) = &elevation {
        context.notes.push((0, format!("measured heights from the land's at the origin, {datum:.0} m")));
    }
    let window = Footprint::around(DVec2::X, survey.points.iter().map(|point| point.at)).grown(FURTHEST_EDGE * extent);
    let shapes = route.site.as_ref().filter(|_| spec.map.is_some()).map_or(&[][..], |site| &site.shapes);
    let has_water = spec.map.as_ref().is_some_and(|map| map.water.is_some());
    let waters = if has_water { waters::read(shapes, &window, elevation.as_ref()) } else { Vec::new() };
    let mut relief = Relief::read(context, spec.relief.as_ref(), terrain, noise)?;
    elevation.into_iter().for_each(|elevation| relief = Relief::real(elevation));
    relief.meet(&survey.points[0]);
    let mut clearings = Vec::new();
    for clearing in spec.clearings.values() {
        clearings.push(Clearing {
            area: Footprint::around(DVec2::X, corners(&clearing.along, &clearing.across, LARGEST_CLEARING)?),
            height: clearing.up.0.into(),
            material: clearing.material.as_ref().map(|name| context.material(Some(name), "")),
            bank: CLEARING_BANK,
        });
    }
    let [cutting, embankment] = [(&terrain.cutting, CUTTING), (&terrain.embankment, EMBANKMENT)]
        .map(|(angle, usual)| libm::tan(context.number(angle, usual.to_radians(), 10.0..=80.0)));
    Ok(Land {
        relief,
        noise,
        clearings,
        lakes: lakes::read(context, &terrain.lakes)?,
        waters,
        layers: Layers::read(context, terrain, noise, LandUses::new(shapes, &window))?,
        cell: context.size(terrain.cell.as_ref(), CELL, 2.0..=100.0),
        extent,
        cutting,
        embankment,
    })
}

/// The plan points at the start of both spans and at the end of both.
fn corners(along: &Spanned<[Length; 2]>, across: &Spanned<[Length; 2]>, longest: f32) -> Result<[DVec2; 2]> {
    for span in [along, across] {
        let length = (span[1].0 - span[0].0).abs();
        if length < 1.0 || length > longest {
            let cause = if length < 1.0 { "at least 1 m".to_owned() } else { format!("at most {longest} m") };
            return Err(Diagnostic::error(&span.span, format!("the two ends must be {cause} apart")).into());
        }
    }
    Ok([0, 1].map(|end| DVec2::new(across[end].0.into(), (-along[end].0).into())))
}
