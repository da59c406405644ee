//! The land: its [`relief`], [`lakes`] and [`layers`] as the recipe has them, and the [`landscape`] that they make with
//! the roads.

pub(super) mod habitat;
pub(super) mod lakes;
pub(super) mod landscape;
pub(super) mod layers;
mod lie;
mod relief;
pub(super) mod spec;

use glam::DVec2;
use paddock_pipeline::units::Length;
use paddock_pipeline::{Diagnostic, Result, Spanned};

use self::lakes::Lake;
use self::layers::Layers;
use self::relief::Relief;
use super::context::Context;
use super::footprint::Footprint;
use super::noise::Noise;
use super::spec::Spec;

/// Metres.
const CELL: f64 = 12.0;
const EXTENT: f64 = 1000.0;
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
    pub(super) layers: Layers,
    /// Metres between the points nearest to the road, and from the road to the land's edge.
    pub(super) cell: f64,
    pub(super) extent: f64,
    /// Rise over run.
    cutting: f64,
    embankment: f64,
}

pub(super) fn read(context: &mut Context, spec: &Spec) -> Result<Land> {
    let terrain = &spec.terrain;
    let noise = Noise::named("terrain").fork(terrain.seed.into(), 0);
    let relief = Relief::read(context, spec.relief.as_ref(), terrain, noise)?;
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
        layers: Layers::read(context, terrain, noise)?,
        cell: context.size(terrain.cell.as_ref(), CELL, 2.0..=100.0),
        extent: context.size(terrain.extent.as_ref(), EXTENT, 50.0..=20e3),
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
