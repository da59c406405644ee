//! Finds the ground under a vehicle's wheels, in Godot's physics.
//!
//! One query asks which shapes are near. The core's own wheel test then runs on their triangles, since Godot's shape
//! casts are slow and sometimes miss. Only a shape with no triangles to read is left to a ray for each wheel.

use glam::{Affine3A, Vec3};
use godot::classes::{
    BoxShape3D, CharacterBody3D, CollisionObject3D, PhysicsDirectSpaceState3D, PhysicsRayQueryParameters3D,
    PhysicsShapeQueryParameters3D, Shape3D,
};
use godot::prelude::*;
use paddock_vehicle::{BodyState, Controller, Transform, Triangle, WheelContact, WheelProbe};
use parry3d::bounding_volume::Aabb;

use super::PaddockVehicle3D;
use super::faces::Faces;
use super::surfaces::{Runs, Surfaces};
use crate::convert::Convert;

/// Jolt counts each triangle that it finds as a hit. A query that gives this many may have left shapes out.
const MOST_HITS: i32 = 32;

/// A shape that was near in the last step.
struct Piece {
    /// Its body, and its index there.
    key: (InstanceId, i32),
    /// Of a body that is made of nodes, as a `GridMap` and CSG are not.
    owned: Option<Owned>,
    runs: Runs,
    is_near: bool,
}

struct Owned {
    body: Gd<CollisionObject3D>,
    owner: u32,
    shape: Gd<Shape3D>,
    /// It is its body's only shape. While it has triangles near, queries leave that body out, which is most of their cost.
    is_alone: bool,
}

pub(super) struct GroundFinder {
    pub(super) surfaces: Surfaces,
    own: Rid,
    /// The middle of the query's box, in the vehicle's frame.
    centre: Vec3,
    query: Gd<PhysicsShapeQueryParameters3D>,
    ray: Gd<PhysicsRayQueryParameters3D>,
    pieces: Vec<Piece>,
    /// The bodies that the query leaves out, besides the vehicle.
    excluded: Vec<Rid>,
    triangles: Vec<Triangle>,
    pub(super) contacts: Vec<Option<WheelContact>>,
}

impl Owned {
    fn of(node: &Gd<Node>, index: i32) -> Option<Self> {
        let body = node.clone().try_cast::<CollisionObject3D>().ok()?;
        let owner = body.shape_find_owner(index);
        let count = body.shape_owner_get_shape_count(owner);
        let place = (0..count).find(|place| body.shape_owner_get_shape_index(owner, *place) == index)?;
        Some(Self { shape: body.shape_owner_get_shape(owner, place)?, is_alone: false, body, owner })
    }

    /// Whether a script has left it as it was. It also notes whether the shape is alone.
    fn check(&mut self, index: i32, mask: u32) -> bool {
        let body = &self.body;
        if !body.is_instance_valid() || !body.is_inside_tree() || body.get_collision_layer() & mask == 0 {
            return false;
        }
        let owners = body.clone().get_shape_owners();
        if !owners.contains(self.owner as i32) || body.is_shape_owner_disabled(self.owner) {
            return false;
        }
        let count = body.shape_owner_get_shape_count(self.owner);
        self.is_alone = owners.len() == 1 && count == 1;
        (0..count).any(|place| {
            body.shape_owner_get_shape_index(self.owner, place) == index
                && body.shape_owner_get_shape(self.owner, place).as_ref() == Some(&self.shape)
        })
    }
}

impl GroundFinder {
    pub(super) fn new(controller: &Controller, own: Rid, surfaces: Surfaces) -> Self {
        let bounds = controller.ground_bounds(&BodyState::default());
        let (mut block, mut query) = (BoxShape3D::new_gd(), PhysicsShapeQueryParameters3D::new_gd());
        block.set_size((bounds.max - bounds.min).convert());
        query.set_shape(&block);
        query.set_exclude(&array![own]);
        let mut ray = PhysicsRayQueryParameters3D::new_gd();
        ray.set_exclude(&array![own]);
        let (pieces, excluded, triangles, contacts) = Default::default();
        let centre = bounds.min.midpoint(bounds.max);
        Self { surfaces, own, centre, query, ray, pieces, excluded, triangles, contacts }
    }

    /// Fills `contacts`, from the bodies on the layers of `mask`.
    pub(super) fn find(
        &mut self,
        controller: &Controller,
        body: &BodyState,
        space: &mut Gd<PhysicsDirectSpaceState3D>,
        mask: u32,
    ) {
        self.pieces.retain_mut(|it| it.is_near && it.owned.as_mut().is_none_or(|owned| owned.check(it.key.1, mask)));
        let mut needs_rays = self.look_around(body.transform, space, mask);
        let bounds = controller.ground_bounds(body);
        self.triangles.clear();
        for piece in self.pieces.iter_mut().filter(|piece| piece.is_near) {
            let Some((owned, faces)) = piece.owned.as_ref().and_then(|it| Some((it, Faces::of(&it.shape)?))) else {
                needs_rays = true;
                continue;
            };
            let frame: Affine3A =
                (owned.body.get_global_transform() * owned.body.shape_owner_get_transform(owned.owner)).convert();
            let inverse = frame.inverse();
            let local =
                Aabb::from_points(Aabb::new(bounds.min, bounds.max).vertices().map(|it| inverse.transform_point3(it)));
            let before = self.triangles.len();
            self.triangles.extend(faces.within(&local).map(|(index, corners)| Triangle {
                corners: corners.map(|corner| frame.transform_point3(corner)),
                material: piece.runs.at(index),
            }));
            piece.is_near = self.triangles.len() > before;
        }
        self.contacts.clear();
        for wheel in controller.probes(body) {
            let cast = if needs_rays { self.cast(&wheel, space, mask) } else { None };
            let both = wheel.touch_triangles(&self.triangles).into_iter().chain(cast);
            self.contacts.push(both.max_by(|a, b| a.rise.total_cmp(&b.rise)));
        }
    }

    /// Marks the pieces that are near. Returns whether there may be more.
    fn look_around(&mut self, at: Transform, space: &mut Gd<PhysicsDirectSpaceState3D>, mask: u32) -> bool {
        let mut excluded = Vec::new();
        for piece in &mut self.pieces {
            let known = piece.owned.as_ref().filter(|owned| owned.is_alone && Faces::of(&owned.shape).is_some());
            excluded.extend(known.map(|owned| owned.body.get_rid()));
            piece.is_near = known.is_some();
        }
        if excluded != self.excluded {
            self.query.set_exclude(&excluded.iter().copied().chain([self.own]).collect::<Array<_>>());
            self.excluded = excluded;
        }
        self.query.set_transform(Transform { translation: at.point(self.centre), ..at }.convert());
        self.query.set_collision_mask(mask);
        let hits = space.intersect_shape_ex(&self.query).max_results(MOST_HITS).done();
        hits.iter_shared().for_each(|hit| _ = self.piece(&hit));
        hits.len() == MOST_HITS as usize
    }

    /// The piece that a query hit, which is now near. Wheels do not climb onto vehicles or people.
    fn piece(&mut self, hit: &VarDictionary) -> Option<&Piece> {
        let node = hit.get("collider")?.try_to::<Gd<Node>>().ok()?;
        let key = (node.instance_id(), hit.get("shape")?.try_to().ok()?);
        let index = match self.pieces.iter().position(|piece| piece.key == key) {
            Some(index) => index,
            None if node.clone().try_cast::<PaddockVehicle3D>().is_ok() => return None,
            None if node.clone().try_cast::<CharacterBody3D>().is_ok() => return None,
            None => {
                let owned = Owned::of(&node, key.1);
                let shape = owned.as_ref().and_then(|it| it.body.shape_owner_get_owner(it.owner)?.try_cast().ok());
                self.pieces.push(Piece { key, runs: self.surfaces.of(&node, shape.as_ref()), owned, is_near: true });
                self.pieces.len() - 1
            }
        };
        self.pieces[index].is_near = true;
        Some(&self.pieces[index])
    }

    fn cast(
        &mut self,
        wheel: &WheelProbe,
        space: &mut Gd<PhysicsDirectSpaceState3D>,
        mask: u32,
    ) -> Option<WheelContact> {
        self.ray.set_from(wheel.hub.convert());
        self.ray.set_to((wheel.hub - wheel.up * wheel.ray_length()).convert());
        self.ray.set_collision_mask(mask);
        let hit = space.intersect_ray(&self.ray);
        let [point, normal] = ["position", "normal"].map(|key| hit.get(key)?.try_to::<Vector3>().ok());
        let face = hit.get("face_index").and_then(|face| face.try_to::<u32>().ok()).unwrap_or(0);
        wheel.touch_plane(point?.convert(), normal?.convert(), self.piece(&hit)?.runs.at(face as usize))
    }
}
