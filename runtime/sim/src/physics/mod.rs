//! The rapier world, with a level's static collision in it.

mod deck;
mod ground;

pub(crate) use deck::Deck;

use glam::{Quat, Vec3};
use indexmap::IndexMap;
use paddock_formats::collision::{Collision, Shape};
use paddock_formats::model::Bounds;
use paddock_formats::motion::GRAVITY;
use paddock_formats::palette::Surface;
use paddock_vehicle::{GroundMaterial, WheelContact, WheelProbe};
use rapier3d::prelude::{ColliderBuilder, PhysicsWorld, Pose, RigidBodyHandle, SharedShape, TriMeshFlags};

use ground::Ground;

pub(crate) struct Physics {
    pub(crate) world: PhysicsWorld,
    /// What wheels roll on.
    pub(crate) ground: Ground,
    decks: Vec<Deck>,
    lowest: f32,
    /// In the order of [`Collision::surfaces`].
    surfaces: Vec<(String, Surface)>,
}

/// For a material that the level does not describe.
static PLAIN: Surface = Surface::new(1.0, 0.0);

impl Physics {
    pub(crate) fn new(dt: f32, collision: &Collision, surfaces: &IndexMap<String, Surface>) -> Self {
        let mut world = PhysicsWorld::new();
        world.gravity = Vec3::NEG_Y * GRAVITY;
        world.integration_parameters.dt = dt;
        for mesh in &collision.meshes {
            // Without this flag, a body that slides along a rail catches on the edges between its triangles.
            let flags = TriMeshFlags::FIX_INTERNAL_EDGES_TWO_SIDED | TriMeshFlags::DELETE_DEGENERATE_TRIANGLES;
            // The only error is a mesh with no triangles, which has nothing to collide with.
            if let Ok(shape) =
                ColliderBuilder::trimesh_with_flags(mesh.positions.clone(), mesh.triangles.clone(), flags)
            {
                world.insert_collider(shape, None);
            }
        }
        let mut solids = Vec::new();
        for it in &collision.solids {
            if let Some((pose, shape)) = solid(&it.shape) {
                world.insert_collider(ColliderBuilder::new(shape.clone()).position(pose), None);
                solids.push((pose, shape, it.surface));
            }
        }
        // Queries miss colliders until the first step.
        world.step();
        let described = |name: &String| (name.clone(), surfaces.get(name).unwrap_or(&PLAIN).clone());
        let surfaces: Vec<_> = collision.surfaces.iter().map(described).collect();
        let bottoms = world.colliders.iter().map(|(_, collider)| collider.compute_aabb().mins.y);
        Self {
            lowest: bottoms.reduce(f32::min).unwrap_or(f32::MIN),
            world,
            ground: Ground::new(&collision.meshes, &solids, &materials(&surfaces)),
            decks: Vec::new(),
            surfaces,
        }
    }

    pub(crate) fn dt(&self) -> f32 {
        self.world.integration_parameters.dt
    }

    /// The height of the lowest point of the scenery.
    pub(crate) fn lowest(&self) -> f32 {
        self.lowest
    }

    pub(crate) fn step(&mut self) {
        self.world.step();
    }

    /// Lets queries see bodies that were inserted or moved since the last step.
    pub(crate) fn refresh(&mut self) {
        let PhysicsWorld { bodies, colliders, broad_phase, integration_parameters, .. } = &mut self.world;
        bodies.propagate_modified_body_positions_to_colliders(colliders);
        for &handle in bodies.iter().flat_map(|(_, body)| body.colliders()) {
            broad_phase.set_aabb(integration_parameters, handle, colliders[handle].compute_aabb());
        }
    }

    /// The highest of the decks, and of the ground's `nearby` faces, that a wheel touches.
    pub(crate) fn touch(&self, nearby: &[u32], wheel: &WheelProbe) -> Option<WheelContact> {
        let on_decks = self.decks.iter().filter_map(|deck| deck.touch(wheel));
        on_decks.chain(self.ground.touch(nearby, wheel)).max_by(|a, b| a.rise.total_cmp(&b.rise))
    }

    /// The box round a body's colliders, in its own frame.
    pub(crate) fn hull(&self, body: RigidBodyHandle) -> Option<Bounds> {
        let boxes = self.world.bodies[body].colliders().iter().filter_map(|handle| {
            let collider = &self.world.colliders[*handle];
            let own = collider.shape().compute_aabb(collider.position_wrt_parent()?);
            Some(Bounds { min: own.mins, max: own.maxs })
        });
        boxes.reduce(|a, b| Bounds { min: a.min.min(b.min), max: a.max.max(b.max) })
    }

    /// Moves a body straight up, without waking it or changing its velocity.
    pub(crate) fn raise_body(&mut self, body: RigidBodyHandle, by: f32) {
        let body = &mut self.world.bodies[body];
        body.set_translation(body.translation() + Vec3::Y * by, false);
    }

    /// What the material with this index in the level's collision is like to drive on.
    pub(crate) fn surface(&self, index: u16) -> Option<&Surface> {
        self.surfaces.get(usize::from(index)).map(|(_, surface)| surface)
    }
}

fn materials(surfaces: &[(String, Surface)]) -> Vec<GroundMaterial> {
    (0..=u16::MAX).zip(surfaces).map(|(index, (_, surface))| GroundMaterial::of(surface, index)).collect()
}

/// `None` for a hull whose points lie in one plane.
pub(crate) fn solid(shape: &Shape) -> Option<(Pose, SharedShape)> {
    Some(match *shape {
        Shape::Box { centre, size, rotation } => (
            Pose::from_parts(centre, rotation.normalize()),
            SharedShape::cuboid(size.x / 2.0, size.y / 2.0, size.z / 2.0),
        ),
        Shape::Sphere { centre, radius } => (Pose::from_translation(centre), SharedShape::ball(radius)),
        Shape::Capsule { from, to, radius } => {
            let centre = from.midpoint(to);
            (Pose::from_translation(centre), SharedShape::capsule(from - centre, to - centre, radius))
        }
        Shape::Cylinder { from, to, radius } => {
            let upright = Quat::from_rotation_arc(Vec3::Y, (to - from).try_normalize()?);
            (Pose::from_parts(from.midpoint(to), upright), SharedShape::cylinder(from.distance(to) / 2.0, radius))
        }
        Shape::Hull { ref points } => {
            let centre = points.iter().sum::<Vec3>() / points.len() as f32;
            let centred: Vec<Vec3> = points.iter().map(|point| point - centre).collect();
            (Pose::from_translation(centre), SharedShape::convex_hull(&centred)?)
        }
        #[allow(unreachable_patterns, reason = "the type is exhaustive beside a generator")]
        _ => return None,
    })
}
