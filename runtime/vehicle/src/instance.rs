//! One vehicle in a host's world.

use std::sync::Arc;

use glam::{Affine3A, Vec3};
use paddock_formats::adjust::Adjustment;
use paddock_formats::model::GroupPose;
use paddock_formats::palette::{Surface, SurfaceSounds};
use paddock_formats::vehicle::Vehicle;

use crate::{
    BodyContact, BodyState, Conditions, Controller, Doors, DriveInput, Event, Forces, Ground, GroundTracker, HeldSound,
    NotWheeled, OneShot, Snapshot, VehicleState,
};

/// A [`Controller`] with the doors, the poses of the model's groups, and where the body last was.
#[derive(Clone, Debug)]
pub struct VehicleInstance {
    vehicle: Arc<Vehicle>,
    controller: Controller,
    doors: Doors,
    groups: Vec<GroupPose>,
    body: BodyState,
    driven: bool,
    /// The rest is for its sounds alone, and is not saved.
    ground: GroundTracker,
    water_depth: f32,
    /// By [`crate::GroundMaterial::surface`].
    surfaces: Vec<SurfaceSounds>,
    listener: Option<Vec3>,
}

impl VehicleInstance {
    /// [Reset](Self::reset) it to its body before the first step.
    pub fn new(vehicle: Arc<Vehicle>) -> Result<Self, NotWheeled> {
        let (controller, doors) = (Controller::new(&vehicle)?, Doors::new(&vehicle));
        let groups = vec![GroupPose::default(); vehicle.model.groups.len()];
        let (body, ground, surfaces) = Default::default();
        Ok(Self {
            vehicle,
            controller,
            doors,
            groups,
            body,
            driven: false,
            ground,
            water_depth: 0.0,
            surfaces,
            listener: None,
        })
    }

    pub fn vehicle(&self) -> &Arc<Vehicle> {
        &self.vehicle
    }

    /// It has the body's mass, and says where to look for the ground.
    pub fn controller(&self) -> &Controller {
        &self.controller
    }

    /// For a body that has just been made or moved. If that is moving, the wheels and the gear are set to match.
    pub fn reset(&mut self, body: &BodyState, ground: Ground) {
        if body.fault().is_none() {
            self.controller.reset(body.speed());
            self.controller.set_ground(body, ground, 0.0);
            (self.body, self.ground) = (*body, GroundTracker::default());
            self.pose();
        }
    }

    /// As [`Controller::step`].
    pub fn step(&mut self, body: &BodyState, conditions: &Conditions, driver: Option<DriveInput>) -> Forces {
        (self.driven, self.water_depth) = (driver.is_some(), conditions.water_depth);
        self.controller.step(body, conditions, driver)
    }

    /// As [`Controller::update`].
    pub fn update(&mut self, body: &BodyState, ground: Ground, contact: Option<BodyContact>, dt: f32) {
        if body.fault().is_none() && dt.is_finite() {
            self.controller.update(body, ground, contact, dt);
            self.doors.swing(dt);
            self.body = *body;
            self.pose();
            let mut tracker = self.ground;
            tracker.update(&self.state(), self.water_depth, dt);
            self.ground = tracker;
        }
    }

    fn pose(&mut self) {
        self.controller.pose(&mut self.groups);
        self.doors.pose(&self.vehicle.model, &mut self.groups);
    }

    /// Moves the seat with this index, and its steering wheel, to a rider's `Seating::adjustment`. They stay so.
    pub fn adjust_seat(&mut self, seat: usize, by: Adjustment) {
        self.vehicle.adjust_seat(seat, by, &mut self.groups);
    }

    /// Opens the door of the seat with this index through the next update. A door that is not held shuts by itself.
    pub fn hold_door(&mut self, seat: usize) {
        let door = self.vehicle.seats.get_index(seat).and_then(|(_, seat)| seat.door.as_ref());
        door.and_then(|name| self.vehicle.model.groups.get_index_of(name)).inspect(|group| self.doors.hold(*group));
    }

    pub fn state(&self) -> VehicleState<'_> {
        let (BodyState { transform, velocity, .. }, telemetry) = (self.body, self.controller.telemetry());
        VehicleState {
            vehicle: &self.vehicle,
            transform,
            velocity,
            groups: &self.groups,
            telemetry,
            driven: self.driven,
        }
    }

    /// For `paddock_rig::Seating::solve`. It does not allocate if `transforms` has the room.
    pub fn fill_group_transforms(&self, transforms: &mut Vec<Affine3A>) {
        self.vehicle.model.fill_group_transforms(&self.groups, transforms);
    }

    /// What happened in the last update.
    pub fn events(&self) -> impl Iterator<Item = Event> {
        self.controller.events()
    }

    /// Gives it the sounds of the `surfaces`, in the order of their [numbers](crate::GroundMaterial::surface). Until then
    /// its own sound has the tyres everywhere.
    pub fn set_surfaces<'a>(&mut self, surfaces: impl IntoIterator<Item = &'a Surface>) {
        self.surfaces = surfaces.into_iter().map(|surface| surface.sounds.clone()).collect();
    }

    /// Says where it is heard from, in the level's frame. With `None` it sounds as it does from the side.
    pub fn set_listener(&mut self, position: Option<Vec3>) {
        self.listener = position;
    }

    fn sounds_of(&self, surface: u16) -> Option<&SurfaceSounds> {
        self.surfaces.get(usize::from(surface))
    }

    /// What to set on the voice of its own sound, after each update.
    pub fn sound_inputs(&self) -> impl Iterator<Item = (&'static str, f32)> {
        let inputs = self.state().sound_inputs(self.listener, self.ground, |it| self.sounds_of(it));
        inputs.into_iter().chain(self.events().filter_map(|event| Some((event.trigger()?, 1.0))))
    }

    /// The sounds of its tyres and of its body scraping, to keep playing until the next update.
    pub fn surface_sounds(&self) -> impl Iterator<Item = HeldSound<'_>> {
        self.state().surface_sounds(self.ground, move |it| self.sounds_of(it))
    }

    /// The sounds to play once, for the last update.
    pub fn one_shots(&self) -> impl Iterator<Item = OneShot<'_>> {
        let state = self.state();
        let latches =
            self.doors.latches().filter_map(move |(group, opened)| state.door_sound(state.pivot(group)?, opened));
        let landing = self.ground.landing(|it| self.sounds_of(it));
        self.events().filter_map(move |event| state.one_shot(&event)).chain(latches).chain(landing)
    }

    /// Puts all its state in place of what `numbers` held. See [`Controller::save`].
    pub fn save(&mut self, numbers: &mut Vec<f32>) {
        numbers.clear();
        self.serialise(&mut Snapshot::Saving(numbers));
    }

    /// See [`Controller::restore`].
    pub fn restore(&mut self, numbers: &[f32]) {
        self.serialise(&mut Snapshot::Restoring(numbers));
        self.ground = GroundTracker::default();
        self.pose();
    }

    fn serialise(&mut self, snapshot: &mut Snapshot) {
        self.controller.serialise_whole(snapshot);
        self.doors.serialise(snapshot);
        self.body.serialise(snapshot);
        snapshot.flag(&mut self.driven);
    }
}
