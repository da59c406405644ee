//! Parts that a generator makes whole, in materials of their own: plants, rocks, crowds and buildings.

use paddock_formats::model::Collider;
use paddock_pipeline::scene::{Mesh, Primitive};
use paddock_pipeline::{Result, Spanned};

use super::Context;
use super::draft::{Draft, Piece};
use crate::procedural::{self, Grow, Grown};
use crate::solid::{BuildingSpec, Solid};

/// `material` is the part's own, among the draft's.
pub(super) fn grown(
    context: Context,
    draft: &mut Draft,
    name: &Spanned<String>,
    spec: &dyn Grow,
    material: u32,
) -> Result<Piece> {
    let blend = context.palette.blend(draft.materials.name(material));
    let Grown { geometry, colliders } = procedural::grow(spec, context.palette, &blend, context.variant)?;
    draft.materials.0.extend(context.palette.material(&blend.material).map(|white| (blend.material.clone(), white)));
    let solid = Solid::unwelded(&geometry);
    let mesh = Mesh { name: name.value.clone(), primitives: vec![Primitive { material: blend.material, geometry }] };
    Ok(Piece { coat: Some(material), colliders, ..Piece::standing_for(name, mesh, solid) })
}

pub(super) fn building(
    context: Context,
    draft: &mut Draft,
    name: &Spanned<String>,
    spec: &BuildingSpec,
    walls: u32,
) -> Result<Piece> {
    let mut index = |given: &Option<Spanned<String>>, stock: &str| {
        draft.materials.index(&given.clone().unwrap_or_else(|| Spanned::argument("a default", stock)), context.palette)
    };
    let materials =
        [walls, index(&spec.roofing, "roof_tiles")?, index(&spec.glazing, "window")?, index(&spec.joinery, "timber")?];
    let (solid, shapes) = spec.solid(materials).map_err(|fault| fault.diagnostic(name, &name.span))?;
    let collider = |shape| Collider { group: None, surface: draft.materials.name(walls).to_owned(), shape };
    let colliders = shapes.map(|shapes| shapes.into_iter().map(collider).collect());
    Ok(Piece { coat: Some(walls), colliders, ..Piece::new(name, solid) })
}
