//! Lays the land's layers on the ground's mesh, which is cut along each layer's edge so that the edge is no staircase.

use std::collections::{HashMap, HashSet};

use foldhash::fast::FixedState;
use glam::Vec3;

use super::ground::{Colouring, Finish, Ground, Part};
use crate::track::land::habitat::Place;
use crate::track::land::landscape::Landscape;
use crate::track::plan::flat;
use crate::track::survey::to_plan;

/// A triangle that is thinner than this many metres is left whole, since rounding could turn a piece of it over.
const THINNEST: f64 = 0.4;
/// A cut keeps this share of an edge on each side of it.
const END_SHARE: f32 = 0.08;

/// The depth of every layer at every vertex.
pub(super) struct Cover {
    depths: Vec<f32>,
    layers: usize,
}

impl Cover {
    pub(super) fn at(&self, vertex: u32) -> &[f32] {
        &self.depths[vertex as usize * self.layers..][..self.layers]
    }

    /// Gives each triangle of open land its material, and each vertex its colour.
    pub(super) fn lay(ground: &mut Ground, landscape: &Landscape) -> Self {
        let layers = &landscape.land.layers;
        let mut normals = vec![Vec3::ZERO; ground.positions.len()];
        for (triangle, _) in ground.triangles.iter().zip(&ground.finishes).filter(|(_, it)| it.is_open_land()) {
            let [a, b, c] = ground.corners(*triangle);
            // The sides of a ditch are steep, but no cliff.
            let is_verge = triangle.iter().all(|corner| ground.vertices[*corner as usize].is_verge);
            let normal = if is_verge { Vec3::Y } else { (b - a).cross(c - a).normalize_or(Vec3::Y) };
            triangle.iter().for_each(|corner| normals[*corner as usize] += normal);
        }
        let mut cover = Self { depths: vec![-1.0; normals.len() * layers.count()], layers: layers.count() };
        let each =
            ground.positions.iter().zip(&mut ground.vertices).zip(normals).zip(cover.depths.chunks_mut(layers.count()));
        for (((position, vertex), normal), depths) in each.filter(|((_, normal), _)| *normal != Vec3::ZERO) {
            let slope = vertex.slope.unwrap_or_else(|| libm::acosf(normal.normalize().y.min(1.0))).into();
            let place =
                Place { at: to_plan(*position), height: position.y.into(), slope, from_road: vertex.from_road.into() };
            layers.measure(&place, landscape.ashore(place.at), depths);
            vertex.land_colour = layers.colour(place.at, depths).lerp(vertex.land_colour, vertex.spill);
            vertex.land_uv = Some(flat(layers.wandered(place.at)));
        }
        (1..cover.layers).for_each(|layer| cover.cut(ground, layer, landscape));
        for (triangle, finish) in ground.triangles.iter().zip(&mut ground.finishes) {
            if finish.colouring == Colouring::Layered {
                let top = layers.top(|layer| triangle.iter().map(|corner| cover.at(*corner)[layer]).sum());
                *finish = Finish { colouring: Colouring::Blended, ..Finish::new(Part::Land, layers.material(top)) };
            }
        }
        cover
    }

    /// Splits the triangles that the edge of `layer` crosses.
    fn cut(&mut self, ground: &mut Ground, layer: usize, landscape: &Landscape) {
        let sides = |[a, b, c]: [u32; 3]| [[a, b], [b, c], [c, a]];
        let key = |[from, to]: [u32; 2]| [from.min(to), from.max(to)];
        let covered: Vec<bool> = self.depths.chunks(self.layers).map(|depths| depths[layer] > 0.0).collect();
        let crosses = |side: &[u32; 2]| covered[side[0] as usize] != covered[side[1] as usize];
        let (mut crossed, mut first_seen, mut edges) =
            (Vec::new(), HashSet::with_hasher(FixedState::default()), Vec::new());
        for (index, (&triangle, finish)) in ground.triangles.iter().zip(&ground.finishes).enumerate() {
            if finish.colouring != Colouring::Layered || !sides(triangle).iter().any(crosses) {
                continue;
            }
            let [a, b, c] = ground.corners(triangle);
            if ground.area(triangle) > THINNEST * f64::from(a.distance(b).max(b.distance(c)).max(c.distance(a))) {
                crossed.push(index);
                // An edge is split only if the triangles on both its sides are.
                edges.extend(
                    sides(triangle).into_iter().filter(crosses).map(key).filter(|edge| !first_seen.insert(*edge)),
                );
            }
        }
        let mut middles = HashMap::with_hasher(FixedState::default());
        for [from, to] in edges {
            let (near, far) = (self.at(from)[layer], self.at(to)[layer]);
            let share = (near / (near - far)).clamp(END_SHARE, 1.0 - END_SHARE);
            let middle = ground.add_between(from, to, share);
            for layer in 0..self.layers {
                self.depths.push(self.at(from)[layer] + (self.at(to)[layer] - self.at(from)[layer]) * share);
            }
            let (at, vertex) = (to_plan(ground.positions[middle as usize]), &mut ground.vertices[middle as usize]);
            if vertex.spill == 0.0 {
                vertex.land_colour = landscape.land.layers.colour(at, self.at(middle));
            }
            middles.insert([from, to], middle);
        }
        for index in crossed {
            let mut pieces = vec![ground.triangles[index]];
            while let Some(mut piece) = pieces.pop() {
                // Turned so that the side to split comes first, whichever corner the triangle happened to start at.
                let split = sides(piece)
                    .into_iter()
                    .enumerate()
                    .filter_map(|(nth, side)| Some((nth, *middles.get(&key(side))?)));
                let length = |nth: usize| {
                    ground.positions[piece[nth] as usize].distance(ground.positions[piece[(nth + 1) % 3] as usize])
                };
                match split.max_by(|a, b| length(a.0).total_cmp(&length(b.0))) {
                    Some((nth, middle)) => {
                        piece.rotate_left(nth);
                        pieces.extend([[piece[0], middle, piece[2]], [middle, piece[1], piece[2]]]);
                    }
                    None if pieces.is_empty() => ground.triangles[index] = piece,
                    None => ground.add_triangle(piece, ground.finishes[index]),
                }
            }
        }
    }
}
