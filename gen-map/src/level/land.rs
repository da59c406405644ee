//! What everything else stands on: the tracks with their terrain, and plain ground.

use glam::{Vec2, Vec3};
use indexmap::IndexMap;
use paddock_formats::collision::CollisionMesh;
use paddock_formats::track::{Course, Track};
use paddock_pipeline::scene::{Geometry, Mesh, Scene, SceneNode};
use paddock_pipeline::units::Length;
use paddock_pipeline::{Diagnostic, Job, Kind, Spanned};
use parry3d::query::{Ray, RayCast};
use parry3d::shape::TriMesh;

use super::spec::{GroundSpec, LevelSpec, Spot};
use crate::checks::Checks;
use crate::palette::Palette;

/// Metres from the origin beyond which an `f32` is coarser than a centimetre.
const FURTHEST: f32 = 100_000.0;

#[derive(Default)]
pub(super) struct Land {
    pub tracks: IndexMap<String, Track>,
    /// The edges of the tarmac, as X and Z.
    pub roads: Vec<Vec<Vec2>>,
    pub meshes: Vec<TriMesh>,
}

impl Land {
    pub(super) fn lay(
        job: &Job,
        (spec, wet): (&LevelSpec, f32),
        palette: &Palette,
        scene: &mut Scene,
        checks: &mut Checks,
    ) -> Self {
        let mut land = Self::default();
        for written in &spec.tracks {
            let Some(recipe) = checks.ok(job.load(written, Kind::Track)) else { continue };
            let name = job.need(written, Kind::Track);
            if land.tracks.contains_key(&name) {
                checks.fault(Diagnostic::error(&written.span, format!("the track `{name}` is listed twice")));
            } else if let Some(mut built) = checks.ok(crate::track::build(job, &recipe, wet)) {
                let course = built.scene.bulk.shift_remove(Course::BULK_NAME);
                scene.bulk.extend(course.map(|course| (Course::bulk_name_in_level(&name), course)));
                let node = scene.add_node(SceneNode::named(format!("track_{name}")));
                scene.append(built.scene, Some(node));
                land.roads.extend(built.outlines);
                land.tracks.insert(name, built.track);
            }
        }
        if let Some(ground) = &spec.ground {
            checks.ok(palette.check(&ground.material));
            add_ground(scene, ground, checks.within(&ground.size, 1.0..=FURTHEST) / 2.0);
        }
        let searchable = |mesh: &CollisionMesh| TriMesh::new(mesh.positions.clone(), mesh.triangles.clone()).ok();
        land.meshes = scene.collision.meshes.iter().filter_map(searchable).collect();
        land
    }

    /// Where `spot` is. With no `up` that is on the highest land there, or at zero where there is none.
    pub(super) fn position(&self, spot: Spot) -> Vec3 {
        let (x, z) = (spot.across.0, spot.along.0);
        let height_of = |mesh: &TriMesh| {
            let top = mesh.local_aabb().maxs.y + 1.0;
            Some(top - mesh.cast_local_ray(&Ray::new(Vec3::new(x, top, z), Vec3::NEG_Y), f32::MAX, false)?)
        };
        // To the millimetre, so that rounding in the cast never shows in the committed text.
        let ground = || self.meshes.iter().filter_map(height_of).reduce(f32::max).map(|y| (y * 1e3).round() / 1e3);
        Vec3::new(x, spot.up.map(|up| up.0).or_else(ground).unwrap_or(0.0), z)
    }

    /// The height of the highest land within `reach` above or below `point`, to the millimetre.
    pub(super) fn height_near(&self, point: Vec3, reach: f32) -> Option<f32> {
        let down = Ray::new(point + Vec3::Y * reach, Vec3::NEG_Y);
        let drop = self.meshes.iter().filter_map(|mesh| mesh.cast_local_ray(&down, 2.0 * reach, false));
        drop.reduce(f32::min).map(|drop| ((down.origin.y - drop) * 1e3).round() / 1e3)
    }
}

/// The spot, or the origin if none is given or it is out of reach.
pub(super) fn checked(spot: Option<&Spanned<Spot>>, checks: &mut Checks) -> Spot {
    let Some(spot) = spot else { return Spot::default() };
    if [spot.along, spot.across, spot.up.unwrap_or_default()].iter().all(|Length(metres)| metres.abs() <= FURTHEST) {
        return spot.value;
    }
    checks.fault(Diagnostic::error(&spot.span, format!("this is over {} km from the origin", FURTHEST / 1e3)));
    Spot::default()
}

fn add_ground(scene: &mut Scene, spec: &GroundSpec, half: f32) {
    let corners = [Vec2::new(-half, -half), Vec2::new(-half, half), Vec2::new(half, half), Vec2::new(half, -half)];
    let square = Geometry {
        positions: corners.map(|corner| Vec3::new(corner.x, 0.0, corner.y)).to_vec(),
        normals: vec![Vec3::Y; 4],
        uvs: corners.to_vec(),
        triangles: vec![[0, 1, 2], [0, 2, 3]],
        ..Geometry::default()
    };
    let mut mesh = Mesh::named("ground");
    mesh.add(&spec.material, &square);
    scene.add_shape("ground", None, mesh);
    let surfaces = vec![scene.collision.surface(&spec.material); 2];
    scene.collision.meshes.push(CollisionMesh { positions: square.positions, triangles: square.triangles, surfaces });
}
