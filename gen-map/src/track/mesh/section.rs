//! Cross-sections of props, which is how a kerb or a rail that was modelled straight comes to follow a road.

use glam::{Vec2, Vec3Swizzles};
use paddock_pipeline::scene::Mesh;

/// Ends that are closer than this, in metres, are one point.
const SAME_POINT: f32 = 1e-4;
/// A kerb's top starts this share of its width in from each edge, where it is flush with the ground.
const KERB_RAMP: f32 = 0.08;
/// Places along a kerb prop at which its colour is looked up.
const STRIPE_SAMPLES: usize = 48;

/// One straight piece of a cross-section, in (across, up). Its front is on the right, going from `from` to `to`.
#[derive(Clone, Debug)]
pub(in crate::track) struct Edge {
    pub(super) from: Vec2,
    pub(super) to: Vec2,
    pub(super) material: String,
}

impl Edge {
    pub(super) fn normal(&self) -> Vec2 {
        -(self.to - self.from).perp().normalize_or_zero()
    }
}

/// Where the plane at `share` of the mesh's length cuts it.
pub(in crate::track) fn slice(mesh: &Mesh, share: f32) -> Vec<Edge> {
    let bounds = mesh.bounds();
    let plane = bounds.min.z + (bounds.max.z - bounds.min.z) * share;
    let mut edges: Vec<Edge> = Vec::new();
    for primitive in &mesh.primitives {
        for triangle in &primitive.geometry.triangles {
            let corners = triangle.map(|corner| primitive.geometry.positions[corner as usize]);
            let crossing = |rising: bool| {
                let mut sides = (0..3).map(|corner| (corners[corner], corners[(corner + 1) % 3]));
                let (a, b) = sides.find(|(a, b)| (a.z < plane) == rising && (b.z < plane) != rising)?;
                Some(a.lerp(b, (plane - a.z) / (b.z - a.z)).xy())
            };
            let (Some(from), Some(to)) = (crossing(false), crossing(true)) else { continue };
            let mut edge = Edge { from, to, material: primitive.material.clone() };
            if from.distance(to) < SAME_POINT {
                continue;
            }
            // A flat face is cut once for each of its triangles.
            while let Some(index) = edges.iter().position(|other| continues(other, &edge) || continues(&edge, other)) {
                let other = edges.swap_remove(index);
                edge = if continues(&other, &edge) {
                    Edge { to: edge.to, ..other }
                } else {
                    Edge { to: other.to, ..edge }
                };
            }
            edges.push(edge);
        }
    }
    edges
}

fn continues(first: &Edge, second: &Edge) -> bool {
    first.to.distance(second.from) < 2.0 * SAME_POINT
        && first.material == second.material
        && first.normal().dot(second.normal()) > 0.999
}

/// The highest front that faces up over `across`.
fn top(edges: &[Edge], across: f32) -> Option<(f32, &Edge)> {
    let over = edges.iter().filter(|edge| edge.to.x < edge.from.x && (edge.to.x..=edge.from.x).contains(&across));
    let height = |edge: &Edge| edge.to.lerp(edge.from, (across - edge.to.x) / (edge.from.x - edge.to.x)).y;
    over.map(|edge| (height(edge), edge)).max_by(|a, b| a.0.total_cmp(&b.0))
}

/// A kerb prop as the ground's mesh needs it.
#[derive(Clone, Debug)]
pub(in crate::track) struct KerbShape {
    pub(in crate::track) width: f64,
    /// The corners of its top, from the tarmac outward: a share of the width, and a height.
    pub(super) ridge: Vec<(f64, f64)>,
    /// The length after which its colours repeat.
    pub(super) period: f64,
    /// Its material at even steps along that length.
    pub(super) stripes: Vec<u16>,
}

impl KerbShape {
    /// `None` if the mesh has no top. `material` gives a material's index.
    pub(in crate::track) fn of(mesh: &Mesh, mut material: impl FnMut(&str) -> u16) -> Option<Self> {
        let bounds = mesh.bounds();
        let (size, along) = (bounds.max - bounds.min, |step: usize| (step as f32 + 0.5) / STRIPE_SAMPLES as f32);
        let across = |share: f32| bounds.min.x + share * size.x;
        let slices: Vec<Vec<Edge>> = (0..STRIPE_SAMPLES).map(|step| slice(mesh, along(step))).collect();
        let stripes: Vec<u16> = slices
            .iter()
            .filter_map(|edges| top(edges, across(0.5)))
            .map(|(_, edge)| material(&edge.material))
            .collect();
        let edges = &slices[STRIPE_SAMPLES / 4];
        let corners = edges.iter().flat_map(|edge| [edge.from, edge.to]).filter(|corner| corner.y > SAME_POINT);
        let mut shares: Vec<f32> =
            corners.map(|corner| ((corner.x - bounds.min.x) / size.x).clamp(KERB_RAMP, 1.0 - KERB_RAMP)).collect();
        shares.sort_by(f32::total_cmp);
        shares.dedup_by(|next, kept| *next - *kept < KERB_RAMP);
        let corner = |&share: &f32| Some((share.into(), top(edges, across(share))?.0.max(0.0).into()));
        let ridge = shares.iter().filter_map(corner).collect();
        (!stripes.is_empty()).then(|| Self { width: size.x.into(), ridge, period: size.z.into(), stripes })
    }

    /// The material between a station, `index` from its anchor, and the next. Each repeat takes a whole number of stations.
    pub(super) fn stripe(&self, index: usize) -> u16 {
        let steps = (self.period.round() as usize).max(2);
        self.stripes[(2 * (index % steps) + 1) * self.stripes.len() / (2 * steps)]
    }
}
