//! The rider node.

mod seat;
mod skeleton;

use glam::Vec3;
use godot::classes::node::ProcessMode;
use godot::classes::notify::Node3DNotification;
use godot::classes::{CharacterBody3D, CollisionObject3D, Json};
use godot::prelude::*;
use paddock_formats::pose::{Pose, Rig};
use paddock_formats::vehicle::Role;
use paddock_rig::{Character, Head, Posture, Walk};
use paddock_vehicle::{Transform, boarding};

use self::seat::{Place, Stage, free_seats, standing_room};
use self::skeleton::Skeleton;
use crate::FOLLOWER_PRIORITY;
use crate::asset::{self, Fault};
use crate::convert::{Convert, rigid};
use crate::tree::{is_editing, step_length};
use crate::vehicle::PaddockVehicle3D;

/// Past so many metres from the camera, a seated rider is posed only once in so many steps.
const POSED_EVERY: [(f32, u64); 2] = [(75.0, 64), (25.0, 8)];

/// A character who walks, gets in and out by the door, and sits with their hands on the wheel.
///
/// As a child of a [PaddockVehicle3D], it starts in that vehicle's [member seat]. Under any other node it is on foot,
/// and walks or runs as that node moves. Then [method enter] and [method leave] take it in and out.
/// They look for room, so call them from `_physics_process`.
#[derive(GodotClass)]
#[class(tool, init, base = Node3D)]
pub(crate) struct PaddockRider3D {
    /// A rig's file, from `res://paddock/pose`. The GLB of the same name must be a child of this node.
    #[export]
    rig: Option<Gd<Json>>,
    /// The poses that it chooses from for each seat.
    #[export]
    poses: Array<Option<Gd<Json>>>,
    /// The seat that it starts in, under a vehicle. With none named, it takes the first that is free, the driver's first.
    #[export]
    seat: GString,
    /// For a camera at its eyes.
    #[export]
    #[var(set = set_hide_head)]
    hide_head: bool,
    running: Option<Running>,
    place: Option<Place>,
    steps_seated: u64,
    base: Base<Node3D>,
}

struct Running {
    character: Character,
    skeleton: Skeleton,
    walk: Walk,
    /// Where its feet were in the last step.
    last_feet: Option<Vec3>,
    /// In the node's frame.
    posture: Posture,
    /// Its transform under its parent, to go back to when it is on foot.
    home: Transform3D,
}

impl Running {
    fn walk_at(&mut self, feet: Transform, grounded: bool, dt: f32) -> Posture {
        let velocity =
            self.last_feet.replace(feet.translation).map_or(Vec3::ZERO, |last| (feet.translation - last) / dt);
        self.walk.advance(&self.character, feet.rotation.inverse() * velocity, grounded, dt);
        self.character.walk(&self.walk)
    }
}

impl PaddockRider3D {
    fn load(&self) -> Result<(Character, Skeleton), Fault> {
        let rig = asset::load::<Rig>(&self.rig, "rig")?;
        let pose = |json: Option<Gd<Json>>| {
            Ok((json.iter().map(|it| it.get_path().to_string()).collect(), asset::load::<Pose>(&json, "poses")?))
        };
        let character = Character::new(rig, self.poses.iter_shared().map(pose).collect::<Result<Vec<_>, Fault>>()?)?;
        let skeleton = Skeleton::under(&self.to_gd().upcast(), &character)?;
        Ok((character, skeleton))
    }

    fn start(&mut self) -> Result<(), Fault> {
        let (character, skeleton) = self.load()?;
        let (posture, home) = (character.walk(&Walk::default()), self.base().get_transform());
        self.running = Some(Running { character, skeleton, walk: Walk::default(), last_feet: None, posture, home });
        let mut base = self.base_mut();
        base.set_physics_process_priority(FOLLOWER_PRIORITY);
        base.set_physics_process_internal(true);
        // A parent is ready after its children.
        base.call_deferred("_sit_in_parent", &[]);
        Ok(())
    }

    fn parent<T: Inherits<Node>>(&self) -> Option<Gd<T>> {
        self.base().get_parent()?.try_cast().ok()
    }

    fn standing_room(&self, vehicle: &Gd<PaddockVehicle3D>, point: Vec3) -> Option<Vec3> {
        let own = self.parent::<CollisionObject3D>().map(|body| body.get_rid());
        standing_room(vehicle, point, self.running.as_ref()?.character.rig().height, own)
    }

    fn take(&mut self, mut place: Place) {
        self.give_up_seat();
        place.vehicle.bind_mut().occupants[place.index] = Some(self.base().instance_id());
        let is_seated = matches!(place.stage, Stage::Seated);
        self.place = Some(place);
        if is_seated {
            self.follow(0.0);
            self.base_mut().reset_physics_interpolation();
            self.arrive();
        }
    }

    fn arrive(&mut self) {
        let Some(place) = &mut self.place else { return };
        place.stage = Stage::Seated;
        self.running.iter_mut().for_each(|running| running.skeleton.shelter(place.seat.headroom.is_some()));
        place.vehicle.bind_mut().driven |= place.seat.role == Role::Driver;
        let vehicle = place.vehicle.clone();
        self.signals().seated().emit(&vehicle);
    }

    fn give_up_seat(&mut self) {
        if let Some(mut place) = self.place.take().filter(|place| place.vehicle.is_instance_valid()) {
            let mut vehicle = place.vehicle.bind_mut();
            vehicle.occupants[place.index] = None;
            vehicle.driven &= place.seat.role != Role::Driver;
        }
    }

    /// Puts it on foot at `feet`. One who is a vehicle's child stays there, and any other goes back to its parent.
    fn stand(&mut self, feet: Transform3D) {
        self.give_up_seat();
        let Some(running) = &mut self.running else { return };
        let home = running.home;
        running.last_feet = None;
        running.skeleton.shelter(false);
        let is_loose = self.parent::<PaddockVehicle3D>().is_some();
        self.signals().left().emit(feet);
        let mut base = self.base_mut();
        base.set_as_top_level(is_loose);
        base.set_transform(if is_loose { feet } else { home });
        base.reset_physics_interpolation();
    }

    fn step(&mut self) {
        let Some(dt) = step_length(&self.base()) else { return };
        if self.place.as_ref().is_some_and(|place| !place.vehicle.is_instance_valid()) {
            let here = rigid(self.base().get_global_transform());
            self.stand(Transform::upright(here.translation, here.heading()).convert());
        }
        match self.place.as_mut().and_then(|place| place.advance(dt).then_some(place.stage)) {
            Some(Stage::Leaving { feet }) => self.stand(feet.convert()),
            Some(_) => self.arrive(),
            None => {}
        }
        // A handler of `left` or `seated` may have changed the scene.
        if !self.can_wait() && self.base().is_inside_tree() {
            self.follow(dt);
            self.show();
        }
    }

    /// One who sits in their parent, far from the camera, is posed only now and then. That is most of a car's cost.
    fn can_wait(&mut self) -> bool {
        let seated =
            self.place.as_ref().filter(|it| matches!(it.stage, Stage::Seated) && it.vehicle.is_instance_valid());
        let Some(distance) = seated.map(|place| place.vehicle.bind().seen_from()) else { return false };
        self.steps_seated = self.steps_seated.wrapping_add(1);
        // Riders take their turns in different steps.
        let turn = self.steps_seated.wrapping_add(self.base().instance_id().to_i64() as u64);
        let every = POSED_EVERY.iter().find(|(far, _)| distance > *far);
        every.is_some_and(|(_, steps)| !turn.is_multiple_of(*steps))
            && !self.hide_head
            && !self.base().is_set_as_top_level()
    }

    fn show(&mut self) {
        let head = if self.hide_head { Head::Hidden } else { Head::Shown };
        self.running.iter_mut().for_each(|it| it.skeleton.show(&it.character, it.posture, head));
    }

    /// Works out the posture, and moves the node to the frame that it is in.
    fn follow(&mut self, dt: f32) {
        let (mut node, parent) = (self.base().clone(), self.base().get_parent());
        let Some(running) = &mut self.running else { return };
        let Some(place) = &mut self.place else {
            let grounded =
                parent.and_then(|it| it.try_cast::<CharacterBody3D>().ok()).is_none_or(|it| it.is_on_floor());
            running.posture = running.walk_at(rigid(node.get_global_transform()), grounded, dt);
            return;
        };
        let car = place.vehicle.clone();
        let vehicle = car.bind();
        let Some(state) = vehicle.instance().filter(|_| car.is_inside_tree()).map(|it| it.state()) else { return };
        let (seated, mut frame) = (place.seated(&state), car.get_global_transform());
        running.posture = seated;
        if let Some((feet, progress)) = place.standing(&state) {
            // The way in is worked out upright, even beside a car that is on its roof.
            let origin = state.transform.translation;
            let standing = running.walk_at(feet, true, dt).moved(feet.rotation, feet.translation - origin);
            running.posture =
                running.character.getting_in(&standing, &seated.moved(state.transform.rotation, Vec3::ZERO), progress);
            frame = Transform::upright(origin, 0.0).convert();
        } else if parent == Some(car.clone().upcast()) && !node.is_set_as_top_level() {
            return;
        }
        drop(vehicle);
        let has_jumped = node.get_global_basis().col_c().dot(frame.basis.col_c()) < 0.9
            || node.get_global_position().distance_to(frame.origin) > 0.1 + 200.0 * dt;
        let _guard = self.base_mut();
        let was_carried = !node.is_set_as_top_level();
        node.set_as_top_level(true);
        node.set_global_transform(frame);
        if has_jumped || was_carried {
            node.reset_physics_interpolation();
        }
    }
}

#[godot_api]
impl PaddockRider3D {
    /// It has sat down in `vehicle`.
    #[signal]
    fn seated(vehicle: Gd<PaddockVehicle3D>);

    /// It has got out, and stands at `feet`. Move the node that carries it there.
    #[signal]
    fn left(feet: Transform3D);

    #[func]
    fn set_hide_head(&mut self, hide_head: bool) {
        self.hide_head = hide_head;
        self.show();
    }

    #[func]
    fn _sit_in_parent(&mut self) {
        let vehicle = self.parent::<PaddockVehicle3D>().filter(|vehicle| vehicle.bind().instance().is_some());
        if vehicle.is_some()
            && self.base().get_process_mode() != ProcessMode::DISABLED
            && !self.sit(vehicle, self.seat.clone())
        {
            let named = if self.seat.is_empty() { String::new() } else { format!(" called `{}`", self.seat) };
            asset::report(
                &self.to_gd().upcast(),
                &format!("Its vehicle has no free seat{named} that one of its poses suits."),
            );
        }
    }

    /// Puts it in a free seat at once. With no `seat` named, the driver's is tried first. Returns whether there was one.
    #[func]
    fn sit(&mut self, vehicle: Option<Gd<PaddockVehicle3D>>, #[opt(default = "")] seat: GString) -> bool {
        let Some((vehicle, running)) = vehicle.zip(self.running.as_ref()) else { return false };
        let seats = free_seats(&vehicle.bind(), &seat.to_string());
        let place =
            seats.into_iter().find_map(|seat| Place::new(vehicle.clone(), seat, &running.character, Stage::Seated));
        place.map(|place| self.take(place)).is_some()
    }

    /// Walks to a door of `vehicle`, opens it and gets in. With no `seat` named, the driver's is tried first. Returns
    /// false if the vehicle is moving fast, or no free seat has a clear door within reach.
    #[func]
    fn enter(&mut self, vehicle: Option<Gd<PaddockVehicle3D>>, #[opt(default = "")] seat: GString) -> bool {
        let vehicle =
            vehicle.filter(|it| self.place.is_none() && it.get_linear_velocity().length() <= boarding::FASTEST);
        let Some((vehicle, running)) = vehicle.zip(self.running.as_ref()) else { return false };
        let feet = self.base().get_global_position().convert();
        let seats = free_seats(&vehicle.bind(), &seat.to_string());
        let place = seats.into_iter().find_map(|(index, seat)| {
            let frame = vehicle.bind().instance()?.state().group_frame(seat.group.as_deref());
            let mut doorways: Vec<_> = boarding::doorways(&seat, frame, feet).collect();
            doorways.sort_by(|a, b| a.distance.total_cmp(&b.distance));
            // The walk there is straight, so it must not pass through the vehicle.
            let is_this_side = |entry: Vec3| entry.x * frame.local(feet).x >= 0.0;
            let mut reachable = doorways.iter().filter(|way| is_this_side(way.entry));
            let stand = reachable.find_map(|way| self.standing_room(&vehicle, frame.point(way.entry)))?;
            let stage = Place::entering(&seat, frame, feet, stand);
            Place::new(vehicle.clone(), (index, seat), &running.character, stage)
        });
        place.map(|place| self.take(place)).is_some()
    }

    /// Opens the door and gets out. Returns false if it is not seated, the vehicle is moving fast, or every exit is blocked.
    #[func]
    fn leave(&mut self) -> bool {
        let exit = self.place.as_ref().filter(|place| matches!(place.stage, Stage::Seated)).and_then(|place| {
            let vehicle = place.vehicle.is_instance_valid().then(|| place.vehicle.bind())?;
            let state = vehicle.instance()?.state();
            let (frame, is_slow) = (place.frame(&state), state.velocity.length() <= boarding::FASTEST);
            let mut exits = place.seat.exits.iter().filter(|_| is_slow);
            let feet = exits.find_map(|exit| self.standing_room(&place.vehicle, frame.point(*exit)))?;
            Some(Transform::upright(feet, frame.heading()))
        });
        let Some((feet, place)) = exit.zip(self.place.as_mut()) else { return false };
        (place.stage, place.elapsed) = (Stage::Leaving { feet }, 0.0);
        place.vehicle.bind_mut().driven &= place.seat.role != Role::Driver;
        self.running.iter_mut().for_each(|running| running.last_feet = None);
        true
    }

    /// The vehicle that it is in, or is getting in or out of.
    #[func]
    fn get_vehicle(&self) -> Option<Gd<PaddockVehicle3D>> {
        self.place.as_ref().filter(|place| place.vehicle.is_instance_valid()).map(|place| place.vehicle.clone())
    }

    /// Whether it is sitting in a driver's seat.
    #[func]
    fn is_driving(&self) -> bool {
        self.place.as_ref().is_some_and(|place| matches!(place.stage, Stage::Seated) && place.seat.role == Role::Driver)
    }

    /// Where a first-person camera goes, in this node's frame.
    #[func]
    fn get_eyes(&self) -> Vector3 {
        self.running.as_ref().map_or(Vector3::ZERO, |running| running.character.eyes(&running.posture).convert())
    }
}

#[godot_api]
impl INode3D for PaddockRider3D {
    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::POST_ENTER_TREE if !is_editing() && self.running.is_none() => {
                self.start().unwrap_or_else(|fault| asset::report(&self.to_gd().upcast(), &fault));
            }
            Node3DNotification::INTERNAL_PHYSICS_PROCESS => self.step(),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        asset::warnings(self.load().err())
    }
}
