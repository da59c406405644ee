//! A primitive's connected pieces, and which of them are plates.
//!
//! A plate is thin and flat, as paint, lettering and a window pane are. A simplifier would fold its face down onto its
//! back, which lies in the surface behind it, and the two would flicker. With its rim taken off, each side is a sheet
//! that keeps its edge.

use glam::Vec3;

use super::surface::{area_of, places};

/// In metres. Any slender piece that is this thin is a plate. A thicker one must be a broad slab.
const THIN: f32 = 0.02;
/// A plate's length is at least this many times its thickness, and a slab's width half as many.
const SLENDERNESS: f32 = 8.0;
/// A triangle is of the rim if the cosine between it and the plate's faces is under the first, and of a face if over the
/// second.
const COSINES: (f32, f32) = (0.1, 0.999);

#[derive(Clone, Copy)]
pub(super) struct Piece {
    /// Of its largest triangle, which has the second as its area.
    normal: (Vec3, f32),
    /// Its least and greatest heights along that normal.
    heights: (f32, f32),
    min: Vec3,
    max: Vec3,
    pub(super) area: f32,
    /// Of the triangles that are square to that normal or to its plane.
    face_area: f32,
    rim_area: f32,
}

impl Piece {
    pub(super) fn diameter(&self) -> f32 {
        self.min.distance(self.max)
    }

    /// The middle one of its three extents.
    pub(super) fn width(&self) -> f32 {
        let size = self.max - self.min;
        size.element_sum() - size.max_element() - size.min_element()
    }

    fn thickness(&self) -> f32 {
        self.heights.1 - self.heights.0
    }

    fn is_plate(&self) -> bool {
        let (thickness, length) = (self.thickness(), (self.max - self.min).max_element());
        let is_slab =
            self.face_area + self.rim_area > 0.999 * self.area && self.face_area >= SLENDERNESS * thickness * length;
        thickness * SLENDERNESS <= length && (thickness <= THIN || is_slab)
    }

    fn cosine(&self, area: Vec3) -> f32 {
        area.normalize_or_zero().dot(self.normal.0).abs()
    }
}

pub(super) struct Pieces {
    pub(super) all: Vec<Piece>,
    /// For each vertex, its place in `all`.
    pub(super) of_vertex: Vec<usize>,
}

impl Pieces {
    pub(super) fn new(positions: &[Vec3], indices: &[u32]) -> Self {
        let triangles: &[[u32; 3]] = indices.as_chunks().0;
        let (count, of_vertex) = connect(positions, triangles);
        let (normal, heights) = ((Vec3::ZERO, 0.0), (f32::MAX, f32::MIN));
        let empty = Piece { normal, heights, min: Vec3::MAX, max: Vec3::MIN, area: 0.0, face_area: 0.0, rim_area: 0.0 };
        let mut all = vec![empty; count];
        let areas =
            triangles.iter().map(|corners| (of_vertex[corners[0] as usize], area_of(places(positions, *corners))));
        for (piece, area) in areas.clone() {
            if area.length() > all[piece].normal.1 {
                all[piece].normal = area.normalize_and_length();
            }
        }
        for (piece, area) in areas {
            let piece = &mut all[piece];
            piece.area += area.length();
            match piece.cosine(area) {
                cosine if cosine < COSINES.0 => piece.rim_area += area.length(),
                cosine if cosine > COSINES.1 => piece.face_area += area.length(),
                _ => {}
            }
        }
        for (&position, &piece) in positions.iter().zip(&of_vertex) {
            let piece = &mut all[piece];
            let height = position.dot(piece.normal.0);
            piece.heights = (piece.heights.0.min(height), piece.heights.1.max(height));
            (piece.min, piece.max) = (piece.min.min(position), piece.max.max(position));
        }
        Self { all, of_vertex }
    }

    pub(super) fn of(&self, vertex: u32) -> &Piece {
        &self.all[self.of_vertex[vertex as usize]]
    }

    /// The triangles less the rims of the plates that are thin, or no thicker than `allowed`, and the widest rim that
    /// went.
    pub(super) fn without_rims(&self, positions: &[Vec3], indices: &[u32], allowed: f32) -> (Vec<u32>, f32) {
        let (mut kept, mut widest) = (Vec::with_capacity(indices.len()), 0.0_f32);
        for corners in indices.as_chunks::<3>().0 {
            let piece = self.of(corners[0]);
            let is_rim = || piece.cosine(area_of(places(positions, *corners))) < COSINES.0;
            if piece.thickness() <= allowed.max(THIN) && piece.is_plate() && is_rim() {
                widest = widest.max(piece.thickness());
            } else {
                kept.extend(corners);
            }
        }
        (kept, widest)
    }
}

/// How many pieces there are, and for each vertex the number of the one that triangles join it to. Vertices at one
/// place are joined.
fn connect(positions: &[Vec3], triangles: &[[u32; 3]]) -> (usize, Vec<usize>) {
    fn root(parents: &mut [u32], mut place: u32) -> u32 {
        while parents[place as usize] != place {
            parents[place as usize] = parents[parents[place as usize] as usize];
            place = parents[place as usize];
        }
        place
    }
    let (count, places) = meshopt::generate_vertex_remap(positions, None);
    let mut parents: Vec<u32> = (0..count as u32).collect();
    for corners in triangles {
        let [a, b, c] = corners.map(|corner| root(&mut parents, places[corner as usize]));
        (parents[b as usize], parents[c as usize]) = (a, a);
    }
    let roots: Vec<u32> = places.iter().map(|&place| root(&mut parents, place)).collect();
    let (count, pieces) = meshopt::generate_vertex_remap(&roots, None);
    (count, pieces.into_iter().map(|piece| piece as usize).collect())
}
