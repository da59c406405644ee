//! The land between and around the roads.
//!
//! It is one constrained Delaunay triangulation whose constraints are the ribbons' own outer edges, so it shares
//! their vertices and has a hole where they lie: it can neither gap nor poke through.

use glam::DVec2;
use spade::handles::{FixedFaceHandle, FixedVertexHandle, InnerTag};
use spade::{ConstrainedDelaunayTriangulation, HasPosition, Point2, PositionInTriangulation, Triangulation};

use super::cover::Cover;
use super::ground::{Finish, Ground, Part, Vertex};
use super::lattice::{self, CLEARING_SPACING};
use super::strip::Seam;
use crate::track::bridge::DECK_DEPTH;
use crate::track::footprint::Footprint;
use crate::track::land::Land;
use crate::track::land::landscape::{HeightSample, Landscape};
use crate::track::land::layers::Layers;
use crate::track::survey::{to_plan, to_world};

#[derive(Clone, Copy)]
struct Corner {
    at: DVec2,
    height: f64,
    /// Its index in the ground's mesh.
    vertex: u32,
}

impl HasPosition for Corner {
    type Scalar = f64;

    fn position(&self) -> Point2<f64> {
        spade::mitigate_underflow(Point2::new(self.at.x, self.at.y))
    }
}

type Triangles = ConstrainedDelaunayTriangulation<Corner>;

pub(in crate::track) struct Terrain {
    mesh: Triangles,
    cover: Cover,
}

/// The terrain at one place.
pub(in crate::track) struct TerrainHit {
    pub(in crate::track) height: f64,
    /// Rise over run.
    pub(in crate::track) grade: f64,
    /// The index of the layer that shows.
    pub(in crate::track) layer: usize,
}

/// Where to start a search of the terrain.
#[derive(Clone, Copy, Default)]
pub(in crate::track) struct Hint(Option<FixedVertexHandle>);

impl Terrain {
    /// Adds the land, and the tarmac of each junction's mouth, to `ground`.
    pub(in crate::track) fn add(ground: &mut Ground, landscape: &Landscape, seams: &[Seam]) -> Self {
        let (mut mesh, land, network) = (Triangles::new(), landscape.land, landscape.network);
        let (first_free, scale) = (ground.positions.len() as u32, network.main().scale);
        let mouths: Vec<Footprint> = network.mouths().collect();
        let mut add_free = |point: DVec2, HeightSample { height, from_road, slope, .. }| {
            let position = mouths.iter().all(|mouth| mouth.distance(point) > 0.0).then(|| to_world(point, height))?;
            let own = Vertex { from_road: from_road as f32, slope: slope.map(|it| it as f32), ..Vertex::default() };
            let vertex = ground.add_vertex(position, own);
            mesh.insert(Corner { at: to_plan(position), height: position.y.into(), vertex }).ok()
        };
        lattice::points(landscape, |point, sample| _ = add_free(point, sample));
        let mut outlines: Vec<Vec<Option<FixedVertexHandle>>> = Vec::new();
        for clearing in &land.clearings {
            let add = |point| add_free(point, landscape.sample(point, 0.0, |beyond| beyond >= 0.3 * scale)?);
            outlines.push(clearing.area.outline(CLEARING_SPACING).map(add).collect());
        }

        let mut handles: Vec<Option<FixedVertexHandle>> = vec![None; first_free as usize];
        let mut handle = |vertex: u32| {
            let (known, position) = (&mut handles[vertex as usize], ground.positions[vertex as usize]);
            let corner = Corner { at: to_plan(position), height: position.y.into(), vertex };
            *known = known.or_else(|| mesh.insert(corner).ok());
            *known
        };
        let ends: Vec<_> = seams.iter().map(|seam| seam.ends.map(&mut handle)).collect();
        let mut covered = Vec::new();
        for (seam, ends) in seams.iter().zip(&ends) {
            if let [Some(from), Some(to)] = *ends {
                covered.extend(mesh.try_add_constraint(from, to).into_iter().map(|edge| (edge, seam.mouth)));
            }
        }
        for (outline, _) in outlines.iter().zip(&land.clearings).filter(|(_, clearing)| clearing.material.is_some()) {
            for (from, to) in outline.iter().zip(outline.iter().cycle().skip(1)).filter_map(|(from, to)| from.zip(*to))
            {
                mesh.try_add_constraint(from, to);
            }
        }
        for (_, ends) in seams.iter().zip(ends).filter(|(seam, _)| seam.abutment) {
            ends.into_iter().flatten().for_each(|top| fall_away(&mut mesh, ground, top, first_free));
        }

        // What each face is, spreading from the seams. Only faces with no free corner can lie inside one.
        let mut covers: Vec<Option<Option<Finish>>> = vec![None; mesh.num_all_faces()];
        while let Some((edge, cover)) = covered.pop() {
            let Some(face) = mesh.directed_edge(edge).face().as_inner() else { continue };
            if covers[face.fix().index()].is_none() && face.vertices().iter().all(|at| at.data().vertex < first_free) {
                covers[face.fix().index()] = Some(cover);
                let open = face.adjacent_edges().into_iter().filter(|edge| !edge.is_constraint_edge());
                covered.extend(open.map(|edge| (edge.rev().fix(), cover)));
            }
        }
        for face in mesh.inner_faces() {
            let corners = face.vertices().map(|corner| corner.data().vertex);
            match covers[face.fix().index()] {
                Some(None) => {}
                Some(Some(mouth)) => ground.add_triangle(corners, mouth),
                None => ground.add_triangle(corners, Finish::OPEN_LAND),
            }
        }
        pave(ground, land);
        Self { mesh, cover: Cover::lay(ground, landscape) }
    }

    /// The place and the height of each triangle's corners, anticlockwise. Those under the roads are among them.
    pub(super) fn triangles(&self) -> impl Iterator<Item = [(DVec2, f64); 3]> {
        self.mesh.inner_faces().map(|face| face.vertices().map(|it| (it.data().at, it.data().height)))
    }

    /// The same for the ends of each edge of its outline, which has the land on its right.
    pub(super) fn rim(&self) -> impl Iterator<Item = [(DVec2, f64); 2]> {
        self.mesh.convex_hull().map(|edge| edge.vertices().map(|it| (it.data().at, it.data().height)))
    }

    fn face(&self, point: DVec2, hint: &mut Hint) -> Option<FixedFaceHandle<InnerTag>> {
        let point = spade::mitigate_underflow(Point2::new(point.x, point.y));
        let edge = match hint.0.map_or_else(|| self.mesh.locate(point), |near| self.mesh.locate_with_hint(point, near))
        {
            PositionInTriangulation::OnFace(face) => self.mesh.face(face).adjacent_edge(),
            PositionInTriangulation::OnEdge(edge) => self.mesh.directed_edge(edge),
            PositionInTriangulation::OnVertex(vertex) => self.mesh.vertex(vertex).out_edge()?,
            _ => return None,
        };
        hint.0 = Some(edge.from().fix());
        Some(edge.face().as_inner()?.fix())
    }

    /// Moves `hint` to `point`, so that searches near there are quick.
    pub(in crate::track) fn approach(&self, point: DVec2, hint: &mut Hint) {
        self.face(point, hint);
    }

    /// The corners of the face under `point`, each with its weight.
    fn weighted(&self, point: DVec2, hint: &mut Hint) -> Option<[(Corner, f64); 3]> {
        let face = self.mesh.face(self.face(point, hint)?);
        let weights = face.barycentric_interpolation(Point2::new(point.x, point.y));
        Some([0, 1, 2].map(|nth| (*face.vertices()[nth].data(), weights[nth])))
    }

    /// The land's height at a point that is off every ribbon, or `None` past its edge.
    pub(in crate::track) fn height(&self, point: DVec2) -> Option<f64> {
        Some(self.weighted(point, &mut Hint::default())?.iter().map(|(corner, weight)| corner.height * weight).sum())
    }

    /// The same, with its slope and its layer.
    pub(in crate::track) fn probe(&self, point: DVec2, layers: &Layers, hint: &mut Hint) -> Option<TerrainHit> {
        let corners = self.weighted(point, hint)?;
        let [a, b, c] = corners.map(|(corner, _)| corner.at.extend(corner.height));
        let normal = (b - a).cross(c - a);
        let depth =
            |layer: usize| corners.iter().map(|(it, weight)| self.cover.at(it.vertex)[layer] * *weight as f32).sum();
        Some(TerrainHit {
            height: corners.iter().map(|(corner, weight)| corner.height * weight).sum(),
            grade: normal.truncate().length() / normal.z.max(1e-9),
            layer: layers.top(depth),
        })
    }
}

/// Lowers the free points that are joined to `top`, a vertex of an abutment, to the deck's underside. Their faces run
/// under the deck even where they stand beside it, and would show through it.
fn fall_away(mesh: &mut Triangles, ground: &mut Ground, top: FixedVertexHandle, first_free: u32) {
    let top = mesh.vertex(top);
    let underside = top.data().height - DECK_DEPTH;
    let free = top.out_edges().map(|edge| edge.to()).filter(|joined| joined.data().vertex >= first_free);
    for joined in free.map(|joined| joined.fix()).collect::<Vec<_>>() {
        let corner = mesh.vertex_data_mut(joined);
        corner.height = corner.height.min(underside);
        ground.positions[corner.vertex as usize].y = corner.height as f32;
    }
}

/// Gives the land inside each clearing that clearing's material.
fn pave(ground: &mut Ground, land: &Land) {
    let paved: Vec<(Footprint, u16)> = land.clearings.iter().filter_map(|it| Some((it.area, it.material?))).collect();
    for index in 0..if paved.is_empty() { 0 } else { ground.triangles.len() } {
        let centre = ground.corners(ground.triangles[index]).map(to_plan).iter().sum::<DVec2>() / 3.0;
        if ground.finishes[index].part == Part::Land
            && let Some((_, material)) = paved.iter().rfind(|(area, _)| area.distance(centre) < 0.0)
        {
            ground.finishes[index] = Finish::new(Part::Land, *material);
        }
    }
}
