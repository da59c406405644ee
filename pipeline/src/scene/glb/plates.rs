//! Thin flat plates, such as paint and lettering. A simplifier would fold one's face down onto its back, which lies in
//! the surface behind it, and the two would flicker. With its rim taken off, each side is a sheet that keeps its edge.

use glam::Vec3;

use super::optimise::Level;

/// In metres.
const THICKEST: f32 = 0.02;
/// A plate's width is at least this many times its thickness.
const SLENDERNESS: f32 = 8.0;

/// One connected piece of a mesh.
#[derive(Clone, Copy)]
struct Piece {
    /// Of its largest triangle, and twice that triangle's area long.
    normal: Vec3,
    /// Its least and greatest heights along that normal.
    heights: (f32, f32),
    min: Vec3,
    max: Vec3,
}

impl Piece {
    fn thickness(&self) -> f32 {
        self.heights.1 - self.heights.0
    }

    fn is_plate(&self) -> bool {
        self.thickness() <= THICKEST && self.thickness() * SLENDERNESS <= (self.max - self.min).max_element()
    }
}

/// The triangles less those that are square to a plate's faces. The error is the widest rim that went.
pub(super) fn without_rims(positions: &[Vec3], indices: &[u32]) -> Level {
    let triangles: &[[u32; 3]] = indices.as_chunks().0;
    let piece_of = connect(positions, triangles);
    let normal_of = |corners: &[u32; 3]| {
        let [a, b, c] = corners.map(|corner| positions[corner as usize]);
        (b - a).cross(c - a)
    };
    let empty = Piece { normal: Vec3::ZERO, heights: (f32::MAX, f32::MIN), min: Vec3::MAX, max: Vec3::MIN };
    let mut pieces = vec![empty; positions.len()];
    for corners in triangles {
        let (piece, normal) = (&mut pieces[piece_of[corners[0] as usize]], normal_of(corners));
        if normal.length_squared() > piece.normal.length_squared() {
            piece.normal = normal;
        }
    }
    for (&position, &piece) in positions.iter().zip(&piece_of) {
        let piece = &mut pieces[piece];
        let height = position.dot(piece.normal.normalize_or_zero());
        piece.heights = (piece.heights.0.min(height), piece.heights.1.max(height));
        (piece.min, piece.max) = (piece.min.min(position), piece.max.max(position));
    }
    let mut kept = Level { indices: Vec::with_capacity(indices.len()), error: 0.0 };
    for corners in triangles {
        let piece = &pieces[piece_of[corners[0] as usize]];
        let is_square = || normal_of(corners).normalize_or_zero().dot(piece.normal.normalize_or_zero()).abs() < 0.1;
        if piece.is_plate() && is_square() {
            kept.error = kept.error.max(piece.thickness());
        } else {
            kept.indices.extend(corners);
        }
    }
    kept
}

/// For each vertex, a number that it shares with all that triangles join it to. Vertices at one place are joined.
fn connect(positions: &[Vec3], triangles: &[[u32; 3]]) -> Vec<usize> {
    fn root(parents: &mut [usize], mut place: usize) -> usize {
        while parents[place] != place {
            parents[place] = parents[parents[place]];
            place = parents[place];
        }
        place
    }
    let (count, places) = meshopt::generate_vertex_remap(positions, None);
    let mut parents: Vec<usize> = (0..count).collect();
    for corners in triangles {
        let [a, b, c] = corners.map(|corner| root(&mut parents, places[corner as usize] as usize));
        (parents[b], parents[c]) = (a, a);
    }
    places.iter().map(|&place| root(&mut parents, place as usize)).collect()
}
