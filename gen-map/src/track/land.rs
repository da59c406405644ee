//! Reads a recipe's `terrain` and `clearings`.

use glam::DVec2;
use paddock_pipeline::units::Length;
use paddock_pipeline::{Diagnostic, Result, Spanned, random};
use rand::RngCore;

use super::context::Context;
use super::footprint::Footprint;
use super::mesh::relief::{HeightMap, Noise, Relief};
use super::mesh::terrain::{Clearing, Land};
use super::spec::{ReliefSpec, Spec};

/// Metres.
const CELL: f64 = 12.0;
const EXTENT: f64 = 1000.0;
const HILL_SIZE: f64 = 220.0;
const CLEARING_BANK: f64 = 30.0;
const LARGEST_CLEARING: f32 = 5000.0;

pub(super) fn read(context: &mut Context, spec: &Spec) -> Result<Land> {
    let relief = match &spec.relief {
        None | Some(ReliefSpec::Flat {}) => Relief::Flat,
        Some(ReliefSpec::Hills { height, size, rim }) => Relief::Hills {
            height: context.size(Some(height), 0.0, 0.0..=2000.0),
            size: context.size(size.as_ref(), HILL_SIZE, 10.0..=20e3),
            rim: context.size(rim.as_ref(), 0.0, 0.0..=2000.0),
        },
        Some(ReliefSpec::HeightMap { file, along, across, up }) => {
            let picture = image::load_from_memory(&context.job.read_file(file)?).map_err(|cause| {
                Diagnostic::error(&file.span, format!("cannot read `{file}` as a picture: {cause}"))
                    .hint("a height map is a grey PNG, best in 16 bits")
            })?;
            let heights = up.map(|height| height.0.into());
            Relief::Map(HeightMap {
                pixels: picture.into_luma16(),
                corners: corners(along, across, f32::MAX)?,
                heights,
            })
        }
    };
    let mut clearings = Vec::new();
    for clearing in spec.clearings.values() {
        clearings.push(Clearing {
            area: Footprint::around(DVec2::X, corners(&clearing.along, &clearing.across, LARGEST_CLEARING)?),
            height: clearing.up.0.into(),
            material: clearing.material.as_ref().map(|name| context.material(Some(name), "")),
            bank: CLEARING_BANK,
        });
    }
    let terrain = &spec.terrain;
    Ok(Land {
        relief,
        noise: Noise(random::seeded("terrain").next_u64()),
        clearings,
        cell: context.size(terrain.cell.as_ref(), CELL, 2.0..=100.0),
        extent: context.size(terrain.extent.as_ref(), EXTENT, 50.0..=20e3),
        grass: context.material(terrain.material.as_ref(), "grass"),
        rock: context.material(terrain.steep_material.as_ref(), "rock"),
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
