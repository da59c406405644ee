//! Gives a mount another vehicle's numbers, shape and seats while it moves.

use std::any::Any;
use std::sync::Arc;

use glam::Vec3;
use paddock_formats::model::GroupPose;
use paddock_formats::vehicle::Vehicle;
use paddock_vehicle::Doors;

use super::{Mount, MountId};
use crate::hover::Hover;
use crate::mounting::Stage;
use crate::physics::Physics;
use crate::turret::Turret;
use crate::walker::Walker;
use crate::wheeled::Car;
use crate::{RiderId, Transform, World, locomotion};

impl World {
    /// Makes a mount into `vehicle`. It keeps its id, place, speed and gear. Each rider keeps the seat of the same
    /// name, or is stood on the nearest free ground if there is none.
    pub fn refit(&mut self, id: MountId, vehicle: Arc<Vehicle>) {
        if let Some(asset) = self.any_mount(id).map(|mount| mount.asset.clone()) {
            self.refit_as(id, &asset, vehicle);
        }
    }

    pub(crate) fn refit_as(&mut self, id: MountId, asset: &str, vehicle: Arc<Vehicle>) {
        let Some(mount) = self.any_mount(id) else { return };
        let old = mount.vehicle.clone();
        let moved = |index: usize| vehicle.seats.get_index_of(old.seats.get_index(index)?.0);
        let held = mount.occupants.iter().enumerate().filter_map(|(index, rider)| Some(((*rider)?, moved(index))));
        let held: Vec<(RiderId, Option<usize>)> = held.collect();
        let ousted = || held.iter().filter(|(_, seat)| seat.is_none()).map(|(rider, _)| *rider);
        ousted().for_each(|rider| self.unseat(rider));

        let Some(mount) = &mut self.mounts[id.0] else { return };
        mount.occupants = vec![None; vehicle.seats.len()];
        for (rider, index) in held.iter().filter_map(|(rider, seat)| Some((*rider, (*seat)?))) {
            mount.occupants[index] = Some(rider);
            let Some(rider) = &mut self.riders[rider.0] else { continue };
            match &mut rider.stage {
                Stage::OnFoot | Stage::Shown(..) => {}
                Stage::Entering(seat, ..) | Stage::Seated(seat) | Stage::Leaving(seat, ..) => seat.index = index,
                Stage::Shuffling(seat, _, from) => (seat.index, *from) = (index, moved(*from).unwrap_or(index)),
            }
        }
        let (body, motion) = (mount.body(), mount.motion(&self.physics));
        asset.clone_into(&mut mount.asset);
        mount.rebuild(&mut self.physics, vehicle, mount.transform, motion);
        self.physics.world.remove_body(body);
        self.physics.refresh();
        self.carry_riders(id);
        ousted().for_each(|rider| self.settle_rider(rider));
    }
}

impl Mount {
    /// Its velocity, and its rate of turn.
    pub(crate) fn motion(&self, physics: &Physics) -> [Vec3; 2] {
        let body = &physics.world.bodies[self.body()];
        [body.linvel(), body.angvel()]
    }

    /// Gives it a new body in `physics`, at `at` and with `motion`. The old one is the caller's to remove.
    pub(crate) fn rebuild(&mut self, physics: &mut Physics, vehicle: Arc<Vehicle>, at: Transform, motion: [Vec3; 2]) {
        let mut old = std::mem::replace(&mut self.locomotion, locomotion::build(&self.name, &vehicle, physics, at));
        let (old, new): (&mut dyn Any, &mut dyn Any) = (&mut *old, &mut *self.locomotion);
        if let Some(car) = new.downcast_mut::<Car>() {
            car.carry_on(physics, old.downcast_ref(), motion);
        } else if let Some(hover) = new.downcast_mut::<Hover>() {
            hover.carry_on(old.downcast_ref(), motion[0]);
        } else if let (Some(walker), Some(old)) = (new.downcast_mut::<Walker>(), old.downcast_mut()) {
            walker.carry_on(old);
        } else if let (Some(turret), Some(old)) = (new.downcast_mut::<Turret>(), old.downcast_ref()) {
            turret.carry_on(physics, old);
        }
        let (before, after) = (&self.vehicle.model.groups, &vehicle.model.groups);
        let pose = |name| before.get_index_of(name).map_or(GroupPose::default(), |index| self.groups[index]);
        self.groups = after.keys().map(pose).collect();
        let doors = |vehicle: &Vehicle| vehicle.seats.values().map(|seat| seat.door.clone()).collect::<Vec<_>>();
        if !before.keys().eq(after.keys()) || doors(&self.vehicle) != doors(&vehicle) {
            self.doors = Doors::new(&vehicle);
        }
        self.telemetry.wheels.truncate(vehicle.wheels.len());
        if std::mem::discriminant(&self.vehicle.motion) != std::mem::discriminant(&vehicle.motion) {
            self.telemetry = Default::default();
        }
        if self.vehicle.upkeep.fuel.is_none() {
            self.condition.fuel = crate::Condition::new(&vehicle.upkeep).fuel;
        }
        self.condition.fit(&vehicle.upkeep);
        self.hull = physics.hull(self.body()).unwrap_or(vehicle.model.bounds);
        (self.vehicle, self.transform) = (vehicle, at);
        if self.is_carried() {
            self.show_to_physics(physics);
        }
    }
}
