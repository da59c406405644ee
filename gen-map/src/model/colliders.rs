//! Convex colliders, derived from the parts or listed by the recipe.

use glam::Vec3;
use paddock_formats::collision::Shape;
use paddock_formats::model::Collider;
use paddock_pipeline::memo::Key;
use paddock_pipeline::{Diagnostic, Named, Result, Spanned};

use super::draft::{Draft, add};
use super::placement::moved_shape;
use super::spec::ColliderSpec;
use crate::palette::Palette;
use crate::solid::{Solid, bounds_of, edges, hull};

/// The part of a convex polygon that is behind a plane, given as an outward normal and a distance.
pub(crate) fn clipped(polygon: &[Vec3], (normal, distance): (Vec3, f32)) -> Vec<Vec3> {
    let mut kept = Vec::new();
    for (from, to) in edges(polygon) {
        let (first, second) = (from.dot(normal) - distance, to.dot(normal) - distance);
        kept.extend((first <= 0.0).then_some(from));
        kept.extend((first * second < 0.0).then(|| from.lerp(to, first / (first - second))));
    }
    kept
}

/// A hull of few points. A rounded solid keeps those that reach furthest towards the faces, edges and corners of
/// its bounds. Nothing if the points are flat.
pub(crate) fn wrapped(points: &[Vec3]) -> Option<Shape> {
    const DIRECTIONS: usize = 26;
    let bounds = bounds_of(points.iter().copied())?;
    let furthest = |index: usize| {
        let direction = Vec3::from([index % 3, index / 3 % 3, index / 9].map(|digit| digit as f32 - 1.0));
        let scaled = direction / (bounds.max - bounds.min).max(Vec3::splat(f32::EPSILON));
        points
            .iter()
            .copied()
            .max_by(|a, b| a.dot(scaled).total_cmp(&b.dot(scaled)))
            .filter(|_| direction != Vec3::ZERO)
    };
    let few: Vec<Vec3> =
        if points.len() > DIRECTIONS { (0..=DIRECTIONS).filter_map(furthest).collect() } else { points.to_vec() };
    let mut points = hull(&few).ok()?.positions;
    // Sorted by the millimetre, so that a small change to the solid does not shuffle the list.
    points.sort_by_key(|point| (Vec3::new(point.z, point.y, point.x) * 1000.0).round().as_ivec3().to_array());
    Some(Shape::Hull { points })
}

pub(super) fn add_colliders(draft: &mut Draft, listed: Option<&Named<ColliderSpec>>, palette: &Palette) -> Result<()> {
    for piece in draft.pieces.iter().filter(|piece| piece.collide.unwrap_or(listed.is_none())) {
        let around = |shape| Collider { group: None, surface: piece.material(&draft.materials), shape };
        let own = piece
            .colliders
            .clone()
            .unwrap_or_else(|| wrapped(&piece.solid.positions).map(around).into_iter().collect());
        let own = own.into_iter().map(|collider| Collider { group: piece.group.clone(), ..collider });
        for (name, collider) in numbered(&piece.name, own.collect()) {
            add(&mut draft.model.colliders, name, collider, &piece.part.span)?;
        }
    }
    for (name, spec) in listed.into_iter().flatten() {
        let (shapes, centre, first_piece) = shapes_of(draft, name, spec)?;
        let surface = match (&spec.rest.surface, first_piece.or((!draft.pieces.is_empty()).then_some(0))) {
            (Some(surface), _) => palette.check(surface).map(|()| surface.value.clone())?,
            (None, piece) => piece.map(|piece| draft.pieces[piece].material(&draft.materials)).unwrap_or_default(),
        };
        for image in spec.rest.mirror.images(name, centre) {
            let group = draft.optional_group(spec.rest.group.as_ref(), image.transform.transform_point3(centre))?;
            let group = group.or_else(|| draft.pieces[first_piece?].group.clone());
            let collider = |shape| Collider { group: group.clone(), surface: surface.clone(), shape };
            let moved = shapes.iter().map(|shape| collider(moved_shape(shape, image.transform)));
            for (numbered, collider) in numbered(&image.name, moved.collect()) {
                add(&mut draft.model.colliders, numbered, collider, &name.span)?;
            }
        }
    }
    Ok(())
}

/// The corners of what is left of a solid behind all the planes.
pub(crate) fn points_within(solid: &Solid, planes: &[(Vec3, f32)]) -> Vec<Vec3> {
    let is_beyond = |point: Vec3, &(normal, distance): &(Vec3, f32)| point.dot(normal) > distance;
    let is_kept = |point: &Vec3| !planes.iter().any(|plane| is_beyond(*point, plane));
    let triangles = solid.faces.iter().map(|face| solid.triangle(face)).filter(|corners| {
        !corners.iter().all(is_kept)
            && !planes.iter().any(|plane| corners.iter().all(|corner| is_beyond(*corner, plane)))
    });
    let crossings =
        triangles.flat_map(|corners| planes.iter().fold(corners.to_vec(), |kept, &plane| clipped(&kept, plane)));
    solid.positions.iter().copied().filter(is_kept).chain(crossings).collect()
}

fn numbered(name: &str, colliders: Vec<Collider>) -> impl Iterator<Item = (String, Collider)> {
    let is_single = colliders.len() == 1;
    (1..).map(move |number| if is_single { name.to_owned() } else { format!("{name}/{number}") }).zip(colliders)
}

/// A listed collider's shapes, their centre, and the first piece that it wraps.
fn shapes_of(draft: &Draft, name: &Spanned<String>, spec: &ColliderSpec) -> Result<(Vec<Shape>, Vec3, Option<usize>)> {
    let mut pieces = Vec::new();
    for part in &spec.rest.around.0 {
        let found = draft.pieces_named(part);
        if found.is_empty() {
            let known = draft.pieces.iter().map(|piece| piece.part.as_str());
            return Err(Diagnostic::unknown(&part.span, "part", part, known).into());
        }
        pieces.extend(found);
    }
    let own =
        spec.variant.as_ref().map(|solid| solid.solid()).transpose().map_err(|f| f.diagnostic(name, &name.span))?;
    let solids: Vec<&Solid> = own.iter().chain(pieces.iter().map(|&piece| &draft.pieces[piece].solid)).collect();
    let limits = spec.rest.limits();
    let key = solids.iter().fold(Key::new("collider").with_debug(&limits), |key, solid| solid.added_to(key));
    let (hull, bounds) = key.remember(|| {
        let points: Vec<Vec3> = solids.iter().flat_map(|solid| points_within(solid, &limits)).collect();
        (wrapped(&points), bounds_of(points).unwrap_or_default())
    });
    let exact =
        spec.variant.as_ref().filter(|_| pieces.is_empty() && limits.is_empty()).and_then(|solid| solid.shapes());
    let shapes = exact.or_else(|| Some(vec![hull?])).ok_or_else(|| {
        Diagnostic::error(&name.span, format!("the collider `{name}` is empty"))
            .hint("give it a solid such as `box`, or `around:` with parts that reach into its spans")
    })?;
    Ok((shapes, bounds.min.midpoint(bounds.max), pieces.first().copied()))
}
