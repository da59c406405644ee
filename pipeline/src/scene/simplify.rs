//! Brings a model within a budget of triangles, with meshoptimizer.

use std::collections::HashMap;

use glam::Vec3;
use meshopt::{SimplifyOptions, SimplifyVertex, VertexDataAdapter};

use super::Geometry;

/// Each pass's greatest error, as a share of the model's size, and whether it keeps the seams of textures. The second
/// runs only if the first cannot reach the budget.
const PASSES: [(f32, bool); 2] = [(0.01, true), (0.03, false)];
/// How much a change of normal and of vertex colour count. These keep reflections smooth and painted edges in place.
const WEIGHTS: [f32; 6] = [0.3, 0.3, 0.3, 0.5, 0.5, 0.5];

/// Leaves `all` with at most `budget` triangles between them, and says whether any had to go. They are simplified
/// as one, so the error is even and no crack opens where two meet. The result may differ between platforms.
pub fn simplify_together(all: &mut [&mut Geometry], budget: usize) -> bool {
    let count = |all: &[&mut Geometry]| all.iter().map(|geometry| geometry.triangles.len()).sum::<usize>();
    let is_over = count(all) > budget;
    for (error, keeps_seams) in PASSES {
        if count(all) > budget {
            collapse_edges(all, budget, error, keeps_seams);
        }
    }
    let left = count(all);
    for geometry in all.iter_mut().filter(|_| left > budget) {
        let share = geometry.triangles.len() as u64 * budget as u64 / left as u64;
        cluster(geometry, share as usize);
    }
    is_over
}

/// Joins the vertices that are alike in every way.
fn weld(geometry: &mut Geometry) {
    let Geometry { positions, normals, uvs, second_uvs, colours, .. } = &*geometry;
    let mut firsts = HashMap::new();
    let alike = |a: usize, b: usize| {
        normals.get(a) == normals.get(b)
            && uvs.get(a) == uvs.get(b)
            && second_uvs.get(a) == second_uvs.get(b)
            && colours.get(a) == colours.get(b)
    };
    let Ok(adapter) = VertexDataAdapter::new(bytemuck::cast_slice(positions), size_of::<Vec3>(), 0) else { return };
    let mut joined = meshopt::generate_position_remap(&adapter);
    // Most are alike if they share a place. Only the rest, on seams and hard edges, need looking up.
    for (at, first) in joined.iter_mut().enumerate().filter(|(at, first)| !alike(*at, **first as usize)) {
        let bits = (
            normals.get(at).map(|it| it.to_array().map(f32::to_bits)),
            [uvs, second_uvs].map(|all| all.get(at).map(|it| it.to_array().map(f32::to_bits))),
            colours.get(at).map(|it| it.to_array().map(f32::to_bits)),
        );
        *first = *firsts.entry((*first, bits)).or_insert(at as u32);
    }
    *geometry = geometry.subset(geometry.triangles.iter().map(|corners| corners.map(|at| joined[at as usize])));
}

fn collapse_edges(all: &mut [&mut Geometry], budget: usize, error: f32, keeps_seams: bool) {
    let width = if all.iter().all(|geometry| geometry.colours.is_empty()) { 3 } else { WEIGHTS.len() };
    let (mut points, mut attributes, mut indices, mut starts) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for geometry in all.iter_mut() {
        weld(geometry);
        let start = points.len() as u32;
        starts.push(start);
        indices.extend(std::mem::take(&mut geometry.triangles).into_iter().flatten().map(|corner| start + corner));
        points.extend_from_slice(&geometry.positions);
        attributes.extend((0..geometry.positions.len()).flat_map(|at| {
            let normal = geometry.normals.get(at).copied().unwrap_or_default().to_array();
            normal.into_iter().chain(geometry.colours.get(at).copied().unwrap_or_default().to_array()).take(width)
        }));
    }
    let Ok(positions) = VertexDataAdapter::new(bytemuck::cast_slice(&points), size_of::<Vec3>(), 0) else { return };
    let owner = |vertex: u32| starts.partition_point(|&start| start <= vertex) - 1;
    let place = |vertex: u32| {
        let owner = owner(vertex);
        let uvs = [&all[owner].uvs, &all[owner].second_uvs].map(|uvs| uvs.get((vertex - starts[owner]) as usize));
        (owner, keeps_seams.then_some(uvs))
    };
    let mut flags = vec![SimplifyVertex::None; points.len()];
    for (at, first) in (0..).zip(meshopt::generate_position_remap(&positions)) {
        if at != first && place(at) != place(first) {
            (flags[at as usize], flags[first as usize]) = (SimplifyVertex::Protect, SimplifyVertex::Protect);
        }
    }
    let kept = meshopt::simplify_with_attributes_and_locks(
        &indices,
        &positions,
        &attributes,
        &WEIGHTS[..width],
        width * size_of::<f32>(),
        &flags,
        3 * budget,
        error,
        SimplifyOptions::Permissive | SimplifyOptions::Prune,
        None,
    );

    let mut owned: Vec<Vec<[u32; 3]>> = vec![Vec::new(); all.len()];
    for corners in kept.as_chunks::<3>().0 {
        let own = owner(corners[0]);
        // Where two meet, a corner may have collapsed onto a vertex of the other, and it takes that one's place only.
        let corners = corners.map(|corner| match owner(corner) == own {
            true => corner - starts[own],
            false => {
                let mut moved = all[own].picked(&[corners[0] - starts[own]], Vec::new());
                moved.positions[0] = points[corner as usize];
                all[own].append(&moved);
                all[own].positions.len() as u32 - 1
            }
        });
        owned[own].push(corners);
    }
    all.iter_mut().zip(owned).for_each(|(geometry, triangles)| **geometry = geometry.subset(triangles));
}

/// The last resort, which ignores how triangles join and so always reaches its budget.
fn cluster(geometry: &mut Geometry, budget: usize) {
    let bytes = bytemuck::cast_slice(&geometry.positions);
    let Ok(positions) = VertexDataAdapter::new(bytes, size_of::<Vec3>(), 0) else { return };
    let kept = meshopt::simplify_sloppy(geometry.triangles.as_flattened(), &positions, 3 * budget, f32::MAX, None);
    *geometry = geometry.subset(kept.as_chunks::<3>().0.iter().copied());
}
