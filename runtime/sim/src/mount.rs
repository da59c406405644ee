//! Anything with seats, as it is now.

mod refit;

use std::sync::Arc;

use glam::Vec3;
use paddock_formats::model::{Bounds, GroupPose};
use paddock_formats::motion::Motion;
use paddock_formats::vehicle::{Seat, Vehicle};
use paddock_vehicle::{Conditions, Doors, VehicleState, follow_telemetry};
use rapier3d::prelude::RigidBodyHandle;

use crate::locomotion::{self, Controls, Locomotion, Output};
use crate::physics::Physics;
use crate::replica::{MountView, Snapshot};
use crate::transform::AsPose;
use crate::{Condition, DriveInput, Event, MountEvent, RiderId, Telemetry, Transform};

/// Nothing covers this many metres in one step.
const LEAP: f32 = 4.0;

/// Names a mount for as long as the world lasts: a removed mount's id is never used again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MountId(pub(crate) usize);

impl MountId {
    /// The seat at `index` in the vehicle's `seats`.
    pub fn seat(self, index: usize) -> SeatId {
        SeatId { mount: self, index }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SeatId {
    pub mount: MountId,
    /// Into the vehicle's `seats`.
    pub index: usize,
}

pub struct Mount {
    id: MountId,
    name: String,
    asset: String,
    vehicle: Arc<Vehicle>,
    pub(crate) locomotion: Box<dyn Locomotion>,
    /// Where it was first put.
    pub(crate) home: Transform,
    transform: Transform,
    velocity: Vec3,
    groups: Vec<GroupPose>,
    telemetry: Telemetry,
    pub(crate) controls: Controls,
    pub(crate) condition: Condition,
    /// The share of its drive that its driver has the strength for.
    pub(crate) vigour: f32,
    /// The world's time from which its keypad takes a code.
    pub(crate) keypad_ready: f64,
    /// Round its colliders at rest, in its own frame.
    pub(crate) hull: Bounds,
    /// One for each seat.
    pub(crate) occupants: Vec<Option<RiderId>>,
    pub(crate) doors: Doors,
    /// How it is to look after the next step, if it is simulated elsewhere.
    pub(crate) shown: Option<MountView>,
    /// What its driver was last known to do, if it is simulated elsewhere and predicted here.
    pub(crate) held: Option<Controls>,
    /// Of this step, until the world takes them.
    pub(crate) events: Vec<MountEvent>,
}

impl Mount {
    pub(crate) fn new(
        id: MountId,
        name: &str,
        asset: &str,
        vehicle: Arc<Vehicle>,
        physics: &mut Physics,
        at: Transform,
    ) -> Self {
        let locomotion = locomotion::build(name, &vehicle, physics, at);
        let mut mount = Self {
            id,
            name: name.to_owned(),
            asset: asset.to_owned(),
            hull: physics.hull(locomotion.body()).unwrap_or(vehicle.model.bounds),
            locomotion,
            condition: Condition::new(&vehicle.upkeep),
            vigour: 1.0,
            keypad_ready: 0.0,
            home: at,
            transform: at,
            velocity: Vec3::ZERO,
            groups: vec![GroupPose::default(); vehicle.model.groups.len()],
            telemetry: Telemetry::default(),
            controls: Controls::default(),
            occupants: vec![None; vehicle.seats.len()],
            doors: Doors::new(&vehicle),
            shown: None,
            held: None,
            events: Vec::new(),
            vehicle,
        };
        mount.home = mount.out_of_the_ground(physics, at);
        if mount.home != at {
            mount.place(physics, at);
        }
        mount
    }

    pub fn id(&self) -> MountId {
        self.id
    }

    /// Its key in the level.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The name of its vehicle in `out/`.
    pub fn asset(&self) -> &str {
        &self.asset
    }

    pub fn vehicle(&self) -> &Arc<Vehicle> {
        &self.vehicle
    }

    pub fn transform(&self) -> Transform {
        self.transform
    }

    pub fn velocity(&self) -> Vec3 {
        self.velocity
    }

    /// In the order of the model's groups.
    pub fn groups(&self) -> &[GroupPose] {
        &self.groups
    }

    pub fn telemetry(&self) -> &Telemetry {
        &self.telemetry
    }

    /// What it received in the last step, if a driver was seated.
    pub fn input(&self) -> Option<DriveInput> {
        self.controls.driven.then(|| self.shown.as_ref().and_then(|shown| shown.input).unwrap_or(self.controls.input))
    }

    /// Each seat's handle, name and data.
    pub fn seats(&self) -> impl Iterator<Item = (SeatId, &str, &Seat)> {
        self.vehicle.seats.iter().enumerate().map(|(index, (name, seat))| (self.id.seat(index), name.as_str(), seat))
    }

    pub fn seat_named(&self, name: &str) -> Option<SeatId> {
        self.vehicle.seats.get_index_of(name).map(|index| self.id.seat(index))
    }

    /// Who holds the seat at `index`, from the request to get in until they stand outside.
    pub fn occupant(&self, index: usize) -> Option<RiderId> {
        self.occupants.get(index).copied().flatten()
    }

    /// Takes a point that `seat` gives, in the model at rest, to where it is in the world now.
    pub fn seat_frame(&self, seat: &Seat) -> Transform {
        self.group_frame(seat.group.as_deref())
    }

    /// The hips of a rider in `seat`, facing the way that the rider does.
    pub fn hips(&self, seat: &Seat) -> Transform {
        self.seat_frame(seat) * Transform::upright(seat.hips, seat.facing)
    }

    /// Takes a point of `group`, in the model at rest, to where it is in the world now.
    pub fn group_frame(&self, group: Option<&str>) -> Transform {
        self.state().group_frame(group)
    }

    /// What its sounds, effects and lamps follow from.
    pub fn state(&self) -> VehicleState<'_> {
        let Self { vehicle, transform, velocity, groups, telemetry, .. } = self;
        VehicleState {
            vehicle,
            transform: *transform,
            velocity: *velocity,
            groups,
            telemetry,
            driven: self.controls.driven,
        }
    }

    pub(crate) fn body(&self) -> RigidBodyHandle {
        self.locomotion.body()
    }

    pub(crate) fn place(&mut self, physics: &mut Physics, at: Transform) {
        let at = self.out_of_the_ground(physics, at);
        self.locomotion.place(physics, at);
        self.transform = at;
        self.velocity = Vec3::ZERO;
    }

    /// The corners of its hull and the middle of those, at the height of its origin.
    pub(crate) fn footprint(&self) -> [Vec3; 5] {
        let Bounds { min, max } = self.hull;
        let middle = min.midpoint(max);
        [(min.x, min.z), (min.x, max.z), (max.x, min.z), (max.x, max.z), (middle.x, middle.z)]
            .map(|(x, z)| self.transform.point(Vec3::new(x, 0.0, z)))
    }

    /// The point of its hull that is nearest to `point`.
    pub(crate) fn nearest_point(&self, point: Vec3) -> Vec3 {
        self.transform.point(self.transform.local(point).clamp(self.hull.min, self.hull.max))
    }

    pub(crate) fn raise(&mut self, physics: &mut Physics, by: f32) {
        self.transform.translation.y += by;
        match &mut self.shown {
            Some(shown) => {
                shown.transform.translation.y += by;
                physics.raise_body(self.locomotion.body(), by);
            }
            None => self.locomotion.raise(physics, by),
        }
    }

    /// While it is carried, nothing meets its body, and that takes no force.
    pub(crate) fn show_to_physics(&mut self, physics: &mut Physics) {
        let is_carried = self.is_carried();
        for handle in physics.world.bodies[self.body()].colliders().to_vec() {
            physics.world.colliders[handle].set_sensor(is_carried);
        }
        self.locomotion.set_simulated(physics, !is_carried && self.shown.is_none());
    }

    /// `wet` is the depth of the water that it stands in. A lift that is carrying it has it `chocked`.
    pub(crate) fn plan(&mut self, physics: &Physics, (wet, chocked): (f32, bool), dt: f32) {
        if self.shown.is_some() {
            return;
        }
        let mut conditions = Conditions::new(dt);
        (conditions.power, conditions.water_depth) = (self.condition.power(&self.vehicle.upkeep) * self.vigour, wet);
        conditions.chocked = chocked;
        self.controls = Controls { conditions, ..self.held.unwrap_or(self.controls) };
        self.locomotion.plan(physics, self.controls);
    }

    pub(crate) fn before_physics(&mut self, physics: &mut Physics, dt: f32) {
        match &self.shown {
            Some(shown) => {
                let body = &mut physics.world.bodies[self.locomotion.body()];
                let [from, to] = shown.solid_path.unwrap_or([Transform::from_pose(body.position()), shown.transform]);
                // One that has been put somewhere else must not sweep all before it on the way.
                body.set_position(
                    if from.translation.distance(to.translation) > LEAP { to } else { from }.pose(),
                    false,
                );
                body.set_next_kinematic_position(to.pose());
            }
            None => self.locomotion.before_physics(physics, self.controls, dt),
        }
    }

    /// Looks as it has been told to, `dt` after it last did.
    pub(crate) fn mimic(&mut self, physics: &Physics, dt: f32) {
        let Some(shown) = &self.shown else { return };
        (self.transform, self.velocity) = (shown.transform, shown.velocity);
        self.telemetry.clone_from(&shown.telemetry);
        self.groups.iter_mut().zip(&shown.groups).for_each(|(pose, shown)| *pose = *shown);
        let mut output = Output { telemetry: &mut self.telemetry, groups: &mut self.groups, events: &mut Vec::new() };
        self.locomotion.mimic(physics, shown, dt, &mut output);
        self.follow_telemetry();
    }

    pub(crate) fn serialise(&mut self, physics: &mut Physics, snapshot: &mut Snapshot) {
        self.locomotion.serialise(physics, snapshot);
        if snapshot.is_restoring() {
            let body = &physics.world.bodies[self.body()];
            (self.transform, self.velocity) = (Transform::from_pose(body.position()), body.linvel());
        }
    }

    /// `offset` turns it about its own origin.
    pub(crate) fn displace(&mut self, offset: Transform) {
        self.transform.translation += offset.translation;
        self.transform.rotation = (offset.rotation * self.transform.rotation).normalize();
    }

    pub(crate) fn after_physics(&mut self, physics: &Physics, dt: f32) {
        let mut output = Output { telemetry: &mut self.telemetry, groups: &mut self.groups, events: &mut self.events };
        self.locomotion.after_physics(physics, dt, &mut output);
        let body = &physics.world.bodies[self.body()];
        self.transform = Transform::from_pose(body.position());
        self.velocity = body.linvel();
        self.follow_telemetry();
    }

    /// A wheeled vehicle's controller has turned its own.
    fn follow_telemetry(&mut self) {
        if !matches!(self.vehicle.motion, Motion::Wheeled(_)) {
            follow_telemetry(self.vehicle.model.groups.values().map(|it| it.joint), &self.telemetry, &mut self.groups);
        }
    }

    pub(crate) fn swing_doors(&mut self, dt: f32, events: &mut Vec<Event>) {
        let model = &self.vehicle.model;
        self.doors.swing(dt);
        self.doors.pose(model, &mut self.groups);
        for (index, open) in self.doors.latches() {
            events.extend(self.state().pivot(index).map(|position| Event::Door { mount: self.id, position, open }));
        }
    }
}
