//! Warns of a player or a vehicle that starts inside something, or over nothing.

use glam::{Quat, Vec3};
use paddock_formats::collision::{Collision, Shape};
use paddock_pipeline::{Diagnostic, Job};
use parry3d::bounding_volume::{Aabb, BoundingVolume};
use parry3d::math::Pose;
use parry3d::partitioning::{Bvh, BvhBuildStrategy};
use parry3d::query::{self, Ray};
use parry3d::shape::SharedShape;

use super::cast::Spawn;
use super::land::Land;
use super::props::Props;
use super::spec::Lint;

/// The capsule in which a person walks, in metres.
const PERSON_RADIUS: f32 = 0.3;
const PERSON_HEIGHT: f32 = 1.76;
/// An overlap of fewer metres than this is resting on something, and the physics eases it out.
const SLACK: f32 = 0.05;

struct Obstacle<'a> {
    owner: Owner<'a>,
    pose: Pose,
    shape: SharedShape,
}

#[derive(Clone, Copy, PartialEq)]
enum Owner<'a> {
    Land,
    /// A solid of a track's dressing, by its material.
    Dressing(&'a str),
    Prop(&'a str),
    /// An index into the spawns.
    Spawn(usize),
}

pub(super) fn spawns(job: &Job, spawns: &[Spawn], land: &Land, props: &Props, collision: &Collision) {
    let obstacles = obstacles(spawns, land, props, collision);
    let boxes: Vec<Aabb> = obstacles.iter().map(|each| each.shape.compute_aabb(&each.pose)).collect();
    let tree = Bvh::from_leaves(BvhBuildStrategy::Binned, &boxes);
    for (index, spawn) in spawns.iter().enumerate() {
        // Of two spawns that overlap, only the later is told.
        let before = |area: &Aabb| -> Vec<&Obstacle> {
            let near = tree.intersect_aabb(area).map(|leaf| &obstacles[leaf as usize]);
            near.filter(|other| !matches!(other.owner, Owner::Spawn(other) if other >= index)).collect()
        };
        let mut deepest: Option<(f32, Owner)> = None;
        for (pose, shape) in shapes_of(spawn).iter().filter_map(solid) {
            for other in before(&shape.compute_aabb(&pose)) {
                let contact = query::contact(&pose, &*shape, &other.pose, &*other.shape, 0.0).ok().flatten();
                let depth = contact.map_or(0.0, |contact| -contact.dist);
                if depth > deepest.map_or(SLACK, |(known, _)| known) {
                    deepest = Some((depth, other.owner));
                }
            }
        }
        let subject = if spawn.vehicle.is_some() { format!("`{}`", spawn.name) } else { "the player".to_owned() };
        if let Some((depth, owner)) = deepest.filter(|_| !spawn.allow.contains(&Lint::Inside)) {
            let message = format!("{subject} starts {:.0} cm inside {}", depth * 100.0, owner.described(spawns));
            job.report(Diagnostic::warning(&spawn.span, message).hint("move one of them, or add `allow: [inside]`"));
        }
        let down = Ray::new(spawn.pose.translation + Vec3::Y * PERSON_HEIGHT, Vec3::NEG_Y);
        let column = Aabb::new(down.origin.with_y(-1e6), down.origin).loosened(SLACK);
        let supported = before(&column).iter().any(|other| other.shape.intersects_ray(&other.pose, &down, f32::MAX));
        if !supported && !spawn.allow.contains(&Lint::Falling) {
            let warning = Diagnostic::warning(&spawn.span, format!("{subject} starts with nothing underneath"));
            job.report(
                warning.hint(
                    "move it over the land, leave out `up`, give the level a `ground`, or add `allow: [falling]`",
                ),
            );
        }
    }
}

impl Owner<'_> {
    fn described(self, spawns: &[Spawn]) -> String {
        match self {
            Self::Land => "the ground or a rail".to_owned(),
            Self::Dressing(material) => format!("something of `{material}` beside the track"),
            Self::Prop(name) => format!("the prop `{name}`"),
            Self::Spawn(index) if spawns[index].vehicle.is_none() => "the player".to_owned(),
            Self::Spawn(index) => format!("the vehicle `{}`", spawns[index].name),
        }
    }
}

fn obstacles<'a>(spawns: &[Spawn], land: &Land, props: &'a Props, collision: &'a Collision) -> Vec<Obstacle<'a>> {
    let mut owners: Vec<Owner> =
        collision.solids.iter().map(|solid| Owner::Dressing(&collision.surfaces[usize::from(solid.surface)])).collect();
    for (name, placed) in &props.placed {
        owners[placed.solids.clone()].fill(Owner::Prop(name));
    }
    let fixed = owners.into_iter().zip(&collision.solids).map(|(owner, solid)| (owner, solid.shape.clone()));
    let moving = spawns
        .iter()
        .enumerate()
        .flat_map(|(index, spawn)| shapes_of(spawn).into_iter().map(move |shape| (Owner::Spawn(index), shape)));
    let convex = fixed
        .chain(moving)
        .filter_map(|(owner, shape)| solid(&shape).map(|(pose, shape)| Obstacle { owner, pose, shape }));
    let meshes = land.meshes.iter().map(|mesh| Obstacle {
        owner: Owner::Land,
        pose: Pose::IDENTITY,
        shape: SharedShape::new(mesh.clone()),
    });
    convex.chain(meshes).collect()
}

fn shapes_of(spawn: &Spawn) -> Vec<Shape> {
    let place = |shape: &Shape| shape.placed(1.0, spawn.pose.rotation, spawn.pose.translation);
    match &spawn.vehicle {
        Some((_, body)) => body.colliders.iter().map(place).collect(),
        None => {
            let (from, to) = (Vec3::Y * PERSON_RADIUS, Vec3::Y * (PERSON_HEIGHT - PERSON_RADIUS));
            vec![place(&Shape::Capsule { from, to, radius: PERSON_RADIUS })]
        }
    }
}

fn solid(shape: &Shape) -> Option<(Pose, SharedShape)> {
    let along = |from: Vec3, to: Vec3| {
        Pose::from_parts(from.midpoint(to), Quat::from_rotation_arc(Vec3::Y, (to - from).normalize_or(Vec3::Y)))
    };
    Some(match *shape {
        Shape::Box { centre, size, rotation } => {
            let [x, y, z] = (size / 2.0).to_array();
            (Pose::from_parts(centre, rotation.normalize()), SharedShape::cuboid(x, y, z))
        }
        Shape::Sphere { centre, radius } => (Pose::from_translation(centre), SharedShape::ball(radius)),
        Shape::Capsule { from, to, radius } => {
            (along(from, to), SharedShape::capsule_y(from.distance(to) / 2.0, radius))
        }
        Shape::Cylinder { from, to, radius } => {
            (along(from, to), SharedShape::cylinder(from.distance(to) / 2.0, radius))
        }
        Shape::Hull { ref points } => (Pose::IDENTITY, SharedShape::convex_hull(points)?),
    })
}
