//! A model taken apart into islands: triangles of one node and one material that join up.
//!
//! However a file is arranged, by part, by material or as one mesh, a tyre, a spoke and a caliper are each an island.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use glam::{Affine3A, DVec3, Vec3};
use paddock_formats::model::Bounds;
use paddock_pipeline::scene::Geometry;

use crate::imported::Contents;
use crate::solid::{area_vector, bounds_of};

/// A sheet is no thicker than this share of its size.
const THIN: f32 = 0.002;

pub(super) struct Island {
    pub patch: usize,
    /// Among its patch's.
    pub triangles: Range<usize>,
    /// Among [`Islands::corners`].
    corners: Range<usize>,
    pub bounds: Bounds,
    pub area: f32,
    /// Of its surface.
    pub centre: Vec3,
}

pub(super) struct Islands {
    /// Each patch's triangles are in the order of its islands.
    pub contents: Contents,
    pub all: Vec<Island>,
    /// One vertex for each distinct position of each island.
    corners: Vec<u32>,
}

impl Island {
    fn unmeasured(patch: usize, triangles: Range<usize>, corners: Range<usize>) -> Self {
        Self { patch, triangles, corners, bounds: Bounds::default(), area: 0.0, centre: Vec3::ZERO }
    }

    pub(super) fn size(&self) -> f32 {
        (self.bounds.max - self.bounds.min).max_element()
    }

    /// Its lowest point along a coordinate axis.
    pub(super) fn lowest(&self, up: Vec3) -> f32 {
        self.bounds.min.dot(up).min(self.bounds.max.dot(up))
    }

    /// Whether it is a flat sheet that lies across a coordinate axis, as a floor or a painted shadow does.
    pub(super) fn is_level_sheet(&self, up: Vec3) -> bool {
        (self.bounds.max - self.bounds.min).dot(up).abs() <= THIN * self.size()
    }
}

/// For each vertex, the first one of its island; and the vertices that are the first at their positions.
fn joined(geometry: &Geometry) -> (Vec<u32>, Vec<u32>) {
    fn root(parents: &mut [u32], mut vertex: u32) -> u32 {
        while parents[vertex as usize] != vertex {
            parents[vertex as usize] = parents[parents[vertex as usize] as usize];
            vertex = parents[vertex as usize];
        }
        vertex
    }
    // A hard edge or a texture's seam splits a vertex, and leaves its copies in one place.
    let mut firsts = HashMap::with_capacity(geometry.positions.len());
    let first =
        |(at, point): (u32, &Vec3)| *firsts.entry((*point + Vec3::ZERO).to_array().map(f32::to_bits)).or_insert(at);
    let welded: Vec<u32> = (0..).zip(&geometry.positions).map(first).collect();
    let (mut parents, mut is_used) = (welded.clone(), vec![false; welded.len()]);
    for corners in &geometry.triangles {
        let roots = corners.map(|corner| root(&mut parents, corner));
        roots.iter().for_each(|&each| parents[each as usize] = roots[0].min(roots[1]).min(roots[2]));
        corners.iter().for_each(|&corner| is_used[welded[corner as usize] as usize] = true);
    }
    let vertices = 0..welded.len() as u32;
    let roots = vertices.clone().map(|vertex| root(&mut parents, vertex)).collect();
    (roots, vertices.filter(|&vertex| is_used[vertex as usize]).collect())
}

impl Islands {
    /// A patch that is omitted has no islands.
    pub(super) fn new(mut contents: Contents, is_omitted: &[bool]) -> Self {
        let (mut all, mut corners) = (Vec::new(), Vec::new());
        for (index, patch) in contents.patches.iter_mut().enumerate().filter(|(index, _)| !is_omitted[*index]) {
            let (roots, mut distinct) = joined(&patch.geometry);
            let root = |vertex: u32| roots[vertex as usize];
            patch.geometry.triangles.sort_by_key(|corners| root(corners[0]));
            distinct.sort_by_key(|&vertex| root(vertex));
            let runs = patch.geometry.triangles.chunk_by(|a, b| root(a[0]) == root(b[0]));
            let mut first = 0;
            for (run, own) in runs.zip(distinct.chunk_by(|&a, &b| root(a) == root(b))) {
                all.push(Island::unmeasured(index, first..first + run.len(), corners.len()..corners.len() + own.len()));
                first += run.len();
                corners.extend_from_slice(own);
            }
        }
        let mut islands = Self { contents, all, corners };
        islands.measure(0..islands.all.len());
        islands
    }

    pub(super) fn transform(&mut self, transform: Affine3A) {
        for patch in &mut self.contents.patches {
            patch.geometry.transform(transform);
        }
        self.measure(0..self.all.len());
    }

    /// Makes an island of each set of its triangles that `part` gives the same answer for.
    pub(super) fn divide(&mut self, index: usize, part: impl Fn([Vec3; 3]) -> Option<usize>) {
        let Island { patch, triangles: range, .. } = self.all.remove(index);
        let Geometry { positions, triangles, .. } = &mut self.contents.patches[patch].geometry;
        let part = |corners: &[u32; 3]| part(corners.map(|corner| positions[corner as usize]));
        triangles[range.clone()].sort_by_cached_key(part);
        let (mut first, mut parts) = (range.start, Vec::new());
        for run in triangles[range].chunk_by(|a, b| part(a) == part(b)) {
            let start = self.corners.len();
            self.corners.extend(run.as_flattened().iter().collect::<BTreeSet<_>>());
            parts.push(Island::unmeasured(patch, first..first + run.len(), start..self.corners.len()));
            first += run.len();
        }
        let added = index..index + parts.len();
        self.all.splice(index..index, parts);
        self.measure(added);
    }

    pub(super) fn all_triangles(&self) -> impl Iterator<Item = [Vec3; 3]> {
        self.all.iter().flat_map(|island| self.triangles(island))
    }

    fn measure(&mut self, which: Range<usize>) {
        for index in which {
            let island = &self.all[index];
            let bounds = bounds_of(self.points(island)).unwrap_or_default();
            let (mut area, mut moment) = (0.0, DVec3::ZERO);
            for [a, b, c] in self.triangles(island) {
                let own = area_vector([a, b, c]).as_dvec3().length() / 2.0;
                area += own;
                moment += (a + b + c).as_dvec3() * own / 3.0;
            }
            let centre = if area > 0.0 { (moment / area).as_vec3() } else { bounds.min };
            let island = &mut self.all[index];
            (island.bounds, island.area, island.centre) = (bounds, area as f32, centre);
        }
    }

    pub(super) fn points(&self, island: &Island) -> impl Iterator<Item = Vec3> {
        let positions = &self.contents.patches[island.patch].geometry.positions;
        self.corners[island.corners.clone()].iter().map(|&corner| positions[corner as usize])
    }

    pub(super) fn triangles(&self, island: &Island) -> impl Iterator<Item = [Vec3; 3]> {
        let geometry = &self.contents.patches[island.patch].geometry;
        let corners = |corners: &[u32; 3]| corners.map(|corner| geometry.positions[corner as usize]);
        geometry.triangles[island.triangles.clone()].iter().map(corners)
    }
}

/// The middle of the surface of several.
pub(super) fn centre_of<'a>(islands: impl IntoIterator<Item = &'a Island>) -> Vec3 {
    let add = |(moment, area): (DVec3, f64), island: &Island| {
        (moment + island.centre.as_dvec3() * f64::from(island.area), area + f64::from(island.area))
    };
    let (moment, area) = islands.into_iter().fold((DVec3::ZERO, f64::MIN_POSITIVE), add);
    (moment / area).as_vec3()
}
