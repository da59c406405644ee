//! Levels of detail (LODs). meshoptimizer proposes each, and it is then measured. Where it strays too far, the vertices
//! there are locked and it is made again.

mod deviation;
mod layers;
mod pieces;
mod surface;
#[cfg(test)]
mod tests;
mod tree;
mod twins;

use std::sync::LazyLock;

use glam::Vec3;
use meshopt::{SimplifyOptions, SimplifyVertex, VertexDataAdapter};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use self::deviation::Reference;
use self::layers::Clearance;
use self::pieces::Pieces;
use self::surface::{Hint, Surface, area_of, places};
use self::twins::Twins;
use super::crowding::is_crowded;
use super::optimise::{Indexed, Vertex};
use crate::memo::Key;
use crate::scene::Scene;

/// Some of a mesh that is more metres across than this is always near, so it gets no levels.
const LARGEST_TO_SIMPLIFY: f32 = 80.0;
/// Below this many triangles a draw costs more than its triangles do.
const FEWEST_TO_SIMPLIFY: usize = 32;
/// In a scene of more triangles than the second, the lightest meshes get no levels, up to one in so many of them all.
const NEGLIGIBLE: usize = 200;
const LARGE_SCENE: usize = 1_000_000;
/// The error that each level aims to stay within, as a share of the whole mesh's size.
const LEVEL_ERRORS: [f32; 4] = [0.002, 0.008, 0.03, 0.08];
/// A level is kept only if it has at most this share of the triangles of the one before.
const WORTHWHILE: f32 = 0.7;
/// A level is made up to this many times. If the last still strays too far, it has that error and is drawn further off.
const ATTEMPTS: usize = 3;
/// A change of normal or of vertex colour by one counts as so many times the allowed error, which keeps creases and
/// painted edges from smearing.
const NORMAL_WEIGHT: f32 = 2.0;
const COLOUR_WEIGHT: f32 = 8.0;

/// Fewer triangles over the same vertices.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Level {
    #[serde(with = "paddock_formats::bulk::raw")]
    pub indices: Vec<u32>,
    /// How far anything that it shows may be from where the full mesh shows it, in metres.
    pub error: f32,
}

/// For each of the scene's meshes, whether it adds too little to the scene to be worth simplifying, as a gantry does to
/// a forest.
pub(super) fn negligible(scene: &Scene) -> Vec<bool> {
    let copies = scene.copies();
    let (mut all, mut wanting) = (0, Vec::new());
    for (index, mesh) in scene.meshes.iter().enumerate() {
        all += copies[index] * mesh.triangle_count();
        let bare = mesh.primitives.iter().filter(|it| it.geometry.lods.is_empty());
        let bounds = mesh.bounds();
        if (bounds.max - bounds.min).max_element() <= LARGEST_TO_SIMPLIFY {
            wanting.push((copies[index].max(1) * bare.map(|it| it.geometry.triangles.len()).sum::<usize>(), index));
        }
    }
    wanting.sort_unstable();
    let (mut negligible, mut sum) = (vec![false; scene.meshes.len()], 0);
    for (triangles, index) in wanting {
        sum += triangles;
        negligible[index] = sum * NEGLIGIBLE < all && all > LARGE_SCENE;
    }
    negligible
}

/// For each primitive of a mesh that is `size` metres across, its ever coarser versions. With no size, it has only
/// those that its generator gave.
pub(super) fn levels(mesh: &[Indexed], size: Option<f32>) -> Vec<Vec<Level>> {
    let wanting: Vec<&Indexed> = mesh.iter().filter(|full| full.levels.is_empty()).collect();
    let mut made = simplified(&wanting, size.unwrap_or(f32::INFINITY)).into_iter();
    let levels = |full: &Indexed| if full.levels.is_empty() { made.next() } else { Some(full.levels.clone()) };
    mesh.iter().filter_map(levels).collect()
}

fn simplified(mesh: &[&Indexed], size: f32) -> Vec<Vec<Level>> {
    if size > LARGEST_TO_SIMPLIFY || !mesh.iter().any(|full| is_worth_simplifying(&full.indices)) {
        return vec![Vec::new(); mesh.len()];
    }
    let primitives = LazyLock::new(|| mesh.iter().map(|full| Primitive::new(full)).collect::<Vec<_>>());
    let clearances = LazyLock::new(|| layers::clearances(&primitives, LEVEL_ERRORS[LEVEL_ERRORS.len() - 1] * size));
    let own = |full: &&Indexed| {
        let key = Key::new("levels of detail").with(&full.vertices).with(&full.indices);
        key.with(&[size]).with(&[full.has_picture, full.has_colours])
    };
    let own: Vec<Key> = mesh.iter().map(own).collect();
    // A primitive keeps its levels while others change, unless they lie just over or under it.
    let layers: Vec<[u8; 32]> = own
        .iter()
        .fold(Key::new("layers"), |key, own| key.with(&own.digest()))
        .remember(|| clearances.iter().map(|own| Key::new("clearances").with(own).digest()).collect());
    let simplify = |(index, (key, layers)): (usize, (Key, [u8; 32]))| {
        let make = || primitives[index].simplify(&clearances[index], size);
        if is_worth_simplifying(&mesh[index].indices) { key.with(&layers).remember(make) } else { Vec::new() }
    };
    own.into_par_iter().zip(layers).enumerate().map(simplify).collect()
}

fn is_worth_simplifying(indices: &[u32]) -> bool {
    indices.len() >= 3 * FEWEST_TO_SIMPLIFY
}

struct Primitive<'a> {
    full: &'a Indexed<'a>,
    positions: Vec<Vec3>,
    pieces: Pieces,
    is_crowded: bool,
}

impl<'a> Primitive<'a> {
    fn new(full: &'a Indexed<'a>) -> Self {
        let positions = full.attribute(|vertex| vertex.position);
        // The simplifier takes all the vertices at one place for one.
        let (count, places) = meshopt::generate_vertex_remap(&positions, None);
        let is_crowded = is_crowded(full.indices.iter().map(|&index| places[index as usize]), count);
        Self { full, pieces: Pieces::new(&positions, &full.indices), positions, is_crowded }
    }

    fn simplify(&self, clearances: &[Clearance], size: f32) -> Vec<Level> {
        let mut levels: Vec<Level> = Vec::new();
        let adapter = VertexDataAdapter::new(bytemuck::cast_slice(&self.positions), size_of::<Vec3>(), 0);
        let Some(adapter) = adapter.ok().filter(|_| is_worth_simplifying(&self.full.indices) && !self.is_crowded)
        else {
            return levels;
        };
        let (mut reference, twins) = (Reference::new(self, clearances), Twins::new(self.full, &adapter));
        let (attributes, uv_weight) = (self.attributes(), self.metres_per_uv() / meshopt::simplify_scale(&adapter));
        // meshoptimizer's figure is a level's least error, as only that has normals, colours and textures in it.
        let mut inherited = 0.0_f32;
        for share in LEVEL_ERRORS {
            let (allowed, before) = (share * size, levels.last().map_or(&self.full.indices, |level| &level.indices));
            if !is_worth_simplifying(before) {
                break;
            }
            let (finer, rim) = self.pieces.without_rims(&self.positions, before, allowed);
            let mut weights = vec![NORMAL_WEIGHT * share; 3];
            weights.extend([COLOUR_WEIGHT * share; 3].into_iter().filter(|_| self.full.has_colours));
            weights.extend([uv_weight; 2].into_iter().filter(|_| self.full.has_picture));
            // Hard edges split vertices, and only `Permissive` collapses across a split. A border may meet another mesh.
            let options = SimplifyOptions::ErrorAbsolute | SimplifyOptions::Permissive | SimplifyOptions::LockBorder;
            let (mut flags, mut finer_surface, mut best) = (twins.seams.clone(), None, None);
            for attempt in 1..=ATTEMPTS {
                let mut estimate = 0.0;
                let mut indices = meshopt::simplify_with_attributes_and_locks(
                    &finer,
                    &adapter,
                    &attributes,
                    &weights,
                    size_of_val(&*weights),
                    &flags,
                    finer.len() / 4,
                    allowed,
                    // Pruning heeds no lock.
                    if attempt == 1 { options | SimplifyOptions::Prune } else { options },
                    Some(&mut estimate),
                );
                if indices.is_empty() || indices.len() as f32 > WORTHWHILE * before.len() as f32 {
                    break;
                }
                twins.choose(self.full, &mut indices);
                let least = inherited.max(rim) + estimate;
                let found = reference.measure(&Surface::new(&self.positions, &indices), least, allowed.max(least));
                if best.as_ref().is_none_or(|(level, _): &(Level, f32)| found.worst < level.error) {
                    best = Some((Level { indices, error: found.worst }, least));
                }
                if found.faults.is_empty() || attempt == ATTEMPTS {
                    break;
                }
                let finer = finer_surface.get_or_insert_with(|| Surface::new(&self.positions, &finer));
                let mut hint = Hint::default();
                let astray = found.faults.iter().filter_map(|point| finer.nearest(*point, (0.0, &mut hint), |_| true));
                let corners = astray.flat_map(|nearest| finer.triangles[nearest.triangle]);
                corners.for_each(|at| flags[at as usize] |= SimplifyVertex::Lock);
            }
            if let Some((mut level, least)) = best {
                meshopt::optimize_vertex_cache_in_place(&mut level.indices, self.positions.len());
                levels.retain(|finer| finer.error < level.error);
                levels.push(level);
                inherited = least;
            }
        }
        levels
    }

    /// For each vertex its normal, and then its colour and its place in a picture if it has those.
    fn attributes(&self) -> Vec<f32> {
        let mut all = Vec::new();
        for Vertex { normal, colour, uv, .. } in &self.full.vertices {
            all.extend(normal.to_array());
            all.extend(
                colour[..3].iter().filter(|_| self.full.has_colours).map(|channel| f32::from(*channel) / 65535.0),
            );
            all.extend(uv.to_array().into_iter().filter(|_| self.full.has_picture));
        }
        all
    }

    /// On average, or zero if there is no picture.
    fn metres_per_uv(&self) -> f32 {
        let uvs = self.full.attribute(|vertex| vertex.uv.extend(0.0));
        let triangles = self.full.indices.as_chunks().0.iter().filter(|_| self.full.has_picture);
        let area = |points| triangles.clone().map(|corners| area_of(places(points, *corners)).length()).sum::<f32>();
        Some((area(&self.positions) / area(&uvs)).sqrt()).filter(|ratio| ratio.is_finite()).unwrap_or(0.0)
    }
}
