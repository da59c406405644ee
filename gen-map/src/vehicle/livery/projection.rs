//! Lays flat shapes on a model: each triangle that faces the projector and can be seen is clipped to them.

use std::collections::{BTreeMap, HashMap};

use glam::{Affine2, Vec2, Vec3};
use paddock_formats::model::Bounds;
use paddock_pipeline::scene::Geometry;
use parry3d::query::{Ray, RayCast};
use parry3d::shape::TriMesh;
use rstar::RTree;
use rstar::primitives::{GeomWithData, Rectangle};

use crate::model::Built;
use crate::solid::{Fault, MOST_TRIANGLES, area_vector, bounds_of, edges, require};
use crate::vehicle::body::is_named_glass;

/// The cosine of the most that a face may turn from the projector. Beyond it a mark would smear.
const FACING: f32 = 0.2;
/// Metres from a surface at which a ray sets out.
const CLEAR: f32 = 0.004;
/// Square metres. A smaller piece is a sliver of the clipping.
const LEAST_AREA: f32 = 1e-9;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum View {
    Left,
    Right,
    Top,
    Front,
    Back,
}

impl View {
    /// Towards the projector.
    fn outward(self) -> Vec3 {
        [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::Z, Vec3::NEG_Z][self as usize]
    }

    /// To the right and up, for someone who looks from there.
    pub(super) fn reading_axes(self) -> [Vec3; 2] {
        let up = if self == Self::Top { Vec3::NEG_Z } else { Vec3::Y };
        [up.cross(self.outward()), up]
    }

    /// Those of an outline's two numbers.
    pub(super) fn outline_axes(self) -> [Vec3; 2] {
        match self {
            Self::Left | Self::Right => [Vec3::Z, Vec3::Y],
            Self::Top => [Vec3::Z, Vec3::X],
            Self::Front | Self::Back => [Vec3::X, Vec3::Y],
        }
    }

    /// Along a stripe, and across it.
    pub(super) fn stripe_axes(self) -> [Vec3; 2] {
        if matches!(self, Self::Front | Self::Back) { [Vec3::Y, Vec3::X] } else { self.outline_axes() }
    }
}

/// Convex, anticlockwise polygons in a plane that faces one view.
pub(super) struct Decal {
    pub(super) view: View,
    pub(super) origin: Vec3,
    pub(super) axes: [Vec3; 2],
    pub(super) polygons: Vec<Vec<Vec2>>,
    pub(super) to_uv: Affine2,
}

#[derive(Clone, Copy)]
struct Vertex {
    position: Vec3,
    normal: Vec3,
    /// In the decal's plane, and in the end its UV.
    flat: Vec2,
}

struct Face {
    node: usize,
    /// An index into [`Bodywork::materials`].
    material: usize,
    corners: [Vertex; 3],
}

/// A model's triangles, in its recipe's frame.
pub(super) struct Bodywork {
    faces: Vec<Face>,
    /// Each with whether it takes a mark that names none, and whether it is seen from behind too.
    materials: Vec<(String, bool, bool)>,
    obstacles: Option<TriMesh>,
    middle: Vec3,
    /// Where each node is.
    places: Vec<Vec3>,
}

/// The pieces of one mark.
pub(super) struct Landed<'a> {
    pieces: BTreeMap<usize, Vec<Vec<Vertex>>>,
    places: &'a [Vec3],
    /// Of the mark's area.
    pub(super) share: f32,
}

impl Bodywork {
    pub(super) fn of(built: &Built, origin: Vec3, wheels: &[&str]) -> Self {
        let (scene, groups) = (&built.scene, &built.model.groups);
        let places: Vec<Vec3> =
            [Vec3::ZERO].into_iter().chain(groups.values().map(|it| it.pivot)).map(|at| at + origin).collect();
        let is_wheel = |node: usize| {
            node > 0 && groups.get_index(node - 1).is_some_and(|(name, _)| wheels.contains(&name.as_str()))
        };
        let mut faces = Vec::new();
        for (node, place) in places.iter().enumerate().filter(|(node, _)| !is_wheel(*node)) {
            for primitive in scene.nodes[node].mesh.iter().flat_map(|mesh| &scene.meshes[*mesh].primitives) {
                let (geometry, material) = (&primitive.geometry, scene.materials.get_index_of(&primitive.material));
                let vertex = |at: u32| Vertex {
                    position: geometry.positions[at as usize] + place,
                    normal: geometry.normals[at as usize],
                    flat: Vec2::ZERO,
                };
                let material = material.unwrap_or_default();
                faces.extend(geometry.triangles.iter().map(|corners| Face {
                    node,
                    material,
                    corners: corners.map(vertex),
                }));
            }
        }
        let is_lamp = |it: &paddock_pipeline::scene::Material| it.emissive != Vec3::ZERO && it.maps.is_empty();
        let materials = scene
            .materials
            .iter()
            .map(|(name, it)| (name.clone(), !it.is_glass() && !is_named_glass(name) && !is_lamp(it), it.double_sided))
            .collect();
        let points = faces.iter().flat_map(|face| face.corners.map(|corner| corner.position)).collect();
        let obstacles =
            TriMesh::new(points, (0..faces.len() as u32).map(|face| [0, 1, 2].map(|it| 3 * face + it)).collect());
        let middle = built.model.bounds.min.midpoint(built.model.bounds.max) + origin;
        Self { faces, materials, obstacles: obstacles.ok(), middle, places }
    }

    /// Whether a point can be seen from about that view. So a stripe goes on under a wing, but not into the cabin.
    fn is_seen(&self, point: Vec3, normal: Vec3, view: View) -> bool {
        let ([right, up], out) = (view.reading_axes(), view.outward());
        let ways = [Vec3::ZERO, right, -right, up, -up].map(|aside| (out + 1.2 * aside).normalize());
        let is_open = |way: &Vec3| {
            self.obstacles
                .iter()
                .all(|mesh| !mesh.intersects_local_ray(&Ray::new(point + normal * CLEAR, *way), f32::MAX))
        };
        ways.iter().filter(|way| way.dot(normal) > 0.0).any(is_open)
    }

    /// With no materials to go `on`, it takes all that can be painted.
    pub(super) fn project(&self, decals: &[Decal], on: &[String]) -> Result<Landed<'_>, Fault> {
        let takes: Vec<bool> = self
            .materials
            .iter()
            .map(|(name, usual, _)| if on.is_empty() { *usual } else { on.contains(name) })
            .collect();
        let (mut pieces, mut count, mut areas) = (BTreeMap::<usize, Vec<_>>::new(), 0, [0.0; 2]);
        for decal in decals {
            let (out, flat) =
                (decal.view.outward(), |at: Vec3| Vec2::from(decal.axes.map(|axis| axis.dot(at - decal.origin))));
            let boxed = |(index, polygon): (usize, &Vec<Vec2>)| {
                GeomWithData::new(Rectangle::from_aabb(envelope(polygon)), index)
            };
            let tree = RTree::bulk_load(decal.polygons.iter().enumerate().map(boxed).collect());
            areas[1] += decal.polygons.iter().map(|polygon| area(polygon)).sum::<f32>();
            for face in self.faces.iter().filter(|face| takes[face.material]) {
                let mut corners = face.corners.map(|corner| Vertex { flat: flat(corner.position), ..corner });
                let mut normal = area_vector(corners.map(|corner| corner.position)).normalize_or_zero();
                if self.materials[face.material].2 && normal.dot(out) < 0.0 {
                    corners = [2, 1, 0].map(|at| Vertex { normal: -corners[at].normal, ..corners[at] });
                    normal = -normal;
                }
                // Of a mark's views, each face takes the one that it faces most.
                let is_best = decals.iter().all(|other| other.view.outward().dot(normal) <= normal.dot(out));
                let is_near_half =
                    decal.view == View::Top || corners.iter().any(|it| (it.position - self.middle).dot(out) > 0.0);
                if normal.dot(out) < FACING || !is_best || !is_near_half {
                    continue;
                }
                let near = tree.locate_in_envelope_intersecting(envelope(&corners.map(|corner| corner.flat)));
                let mut near: Vec<usize> = near.map(|found| found.data).collect();
                near.sort_unstable();
                for index in near {
                    let mut piece =
                        edges(&decal.polygons[index]).fold(corners.to_vec(), |kept, edge| clipped(&kept, edge));
                    let covered = area(&piece.iter().map(|corner| corner.flat).collect::<Vec<_>>()).abs();
                    let centre = piece.iter().map(|corner| corner.position).sum::<Vec3>() / piece.len() as f32;
                    let mut samples =
                        [centre].into_iter().chain(piece.iter().map(|corner| corner.position.lerp(centre, 0.2)));
                    if covered > LEAST_AREA && samples.any(|point| self.is_seen(point, normal, decal.view)) {
                        piece.iter_mut().for_each(|corner| corner.flat = decal.to_uv.transform_point2(corner.flat));
                        (areas[0], count) = (areas[0] + covered, count + piece.len() - 2);
                        pieces.entry(face.node).or_default().push(piece);
                    }
                }
                require(count <= MOST_TRIANGLES / 4, || format!("it makes over {} triangles", MOST_TRIANGLES / 4))?;
            }
        }
        Ok(Landed { pieces, places: &self.places, share: areas[0] / areas[1].max(LEAST_AREA) })
    }
}

impl Landed<'_> {
    pub(super) fn bounds(&self) -> Option<Bounds> {
        bounds_of(self.pieces.values().flatten().flatten().map(|corner| corner.position))
    }

    /// Each piece joins the mesh that it lies on, `lift` metres off it, and so opens with its door.
    pub(super) fn add_to(&self, built: &mut Built, material: &str, lift: f32) {
        for (node, pieces) in &self.pieces {
            let (mut geometry, mut known) = (Geometry::default(), HashMap::new());
            for piece in pieces {
                let mut index = |Vertex { position, normal, flat }: &Vertex| {
                    // Two pieces find the corner that they share to within rounding.
                    let key = (
                        (position * 2e4).round().as_ivec3(),
                        (normal * 50.0).round().as_ivec3(),
                        (flat * 1e3).round().as_ivec2(),
                    );
                    *known.entry(key).or_insert_with(|| {
                        geometry.positions.push(position + normal * lift - self.places[*node]);
                        geometry.normals.push(normal.normalize_or(Vec3::Y));
                        geometry.uvs.push(*flat);
                        geometry.positions.len() as u32 - 1
                    })
                };
                let corners: Vec<u32> = piece.iter().map(&mut index).collect();
                let fan = corners[1..].windows(2).map(|pair| [corners[0], pair[0], pair[1]]);
                geometry.triangles.extend(fan.filter(|[a, b, c]| a != b && b != c && c != a));
            }
            if let Some(mesh) = built.scene.nodes[*node].mesh.filter(|_| !geometry.triangles.is_empty()) {
                built.scene.meshes[mesh].add(material, &geometry);
            }
        }
    }
}

fn envelope(points: &[Vec2]) -> rstar::AABB<[f32; 2]> {
    rstar::AABB::from_points(points.iter().map(AsRef::<[f32; 2]>::as_ref))
}

fn area(polygon: &[Vec2]) -> f32 {
    edges(polygon).map(|(a, b)| (a - polygon[0]).perp_dot(b - polygon[0])).sum::<f32>() / 2.0
}

/// What lies on the left of an edge (Sutherland and Hodgman, 1974).
fn clipped(polygon: &[Vertex], (from, to): (Vec2, Vec2)) -> Vec<Vertex> {
    let (mut kept, way) = (Vec::new(), (to - from).normalize_or_zero());
    let inside = |corner: &Vertex| way.perp_dot(corner.flat) - way.perp_dot(from);
    for (a, b) in edges(polygon) {
        kept.extend((inside(&a) >= 0.0).then_some(a));
        if inside(&a) * inside(&b) < 0.0 {
            let share = inside(&a) / (inside(&a) - inside(&b));
            let (position, normal) = (a.position.lerp(b.position, share), a.normal.lerp(b.normal, share));
            kept.push(Vertex { position, normal, flat: a.flat.lerp(b.flat, share) });
        }
    }
    kept
}
