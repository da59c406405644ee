//! Vertices that are at one place, and differ in their normal, colour or UV.

use meshopt::{SimplifyVertex, VertexDataAdapter};

use super::surface::area_of;
use crate::scene::glb::optimise::{Indexed, Vertex};

/// How many are looked at for a corner. A box has three, and the tip of a cone one for each side.
const MOST_TWINS: usize = 16;
/// A place that has more stays where it is, since the simplifier's time to move it grows with their square.
const MOST_MOVED: u32 = 48;

pub(super) struct Twins {
    /// For each vertex, the next at its place. They form a ring.
    next: Vec<u32>,
    /// Protects the edges across which the colour or the picture jumps.
    pub(super) seams: Vec<SimplifyVertex>,
}

fn look_alike(full: &Indexed, own: &Vertex, other: &Vertex) -> bool {
    own.colour == other.colour && (!full.has_picture || own.uv == other.uv)
}

impl Twins {
    pub(super) fn new(full: &Indexed, positions: &VertexDataAdapter) -> Self {
        let mut next: Vec<u32> = (0..full.vertices.len() as u32).collect();
        let mut seams = vec![SimplifyVertex::None; next.len()];
        let (firsts, mut counts) = (meshopt::generate_position_remap(positions), vec![0; next.len()]);
        for (at, first) in firsts.iter().map(|first| *first as usize).enumerate() {
            counts[first] += 1;
            next.swap(at, first);
            if !look_alike(full, &full.vertices[at], &full.vertices[first]) {
                (seams[at], seams[first]) = (SimplifyVertex::Protect, SimplifyVertex::Protect);
            }
        }
        for (flag, _) in seams.iter_mut().zip(firsts).filter(|(_, first)| counts[*first as usize] > MOST_MOVED) {
            *flag |= SimplifyVertex::Lock;
        }
        Self { next, seams }
    }

    /// Gives each corner the twin whose normal is nearest to its triangle's. The simplifier may leave it the one from
    /// the other side of a crease, or of a sheet.
    pub(super) fn choose(&self, full: &Indexed, indices: &mut [u32]) {
        let vertex = |index: u32| &full.vertices[index as usize];
        for corners in indices.as_chunks_mut::<3>().0 {
            let facing = area_of(corners.map(|corner| vertex(corner).position));
            for corner in corners {
                let own = *corner;
                let after = |twin: &u32| Some(self.next[*twin as usize]).filter(|next| *next != own);
                for twin in std::iter::successors(after(&own), after).take(MOST_TWINS) {
                    let is_better = vertex(twin).normal.dot(facing) > vertex(*corner).normal.dot(facing);
                    if is_better && look_alike(full, vertex(own), vertex(twin)) {
                        *corner = twin;
                    }
                }
            }
        }
    }
}
