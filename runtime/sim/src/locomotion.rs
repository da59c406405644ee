//! The one thing that differs between kinds of mount: how they answer the drive input.

use paddock_formats::model::GroupPose;
use paddock_formats::motion::Motion;
use paddock_formats::vehicle::Vehicle;
use paddock_vehicle::Conditions;
use rapier3d::prelude::{Pose, RigidBodyHandle, SharedShape};

use crate::hover::Hover;
use crate::physics::Physics;
use crate::replica::{MountView, Snapshot};
use crate::turret::Turret;
use crate::walker::Walker;
use crate::wheeled::Car;
use crate::{DriveInput, MountEvent, Telemetry, Transform};

/// What a mount knows of its riders.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Controls {
    /// At rest unless `driven`.
    pub(crate) input: DriveInput,
    /// A driver is seated.
    pub(crate) driven: bool,
    /// Some seat is held, if only by a rider who is still getting in.
    pub(crate) occupied: bool,
    /// The driver is a player, and not an AI.
    pub(crate) by_player: bool,
    pub(crate) conditions: Conditions,
}

impl Default for Controls {
    fn default() -> Self {
        let conditions = Conditions::new(crate::STEP);
        Self { input: DriveInput::default(), driven: false, occupied: false, by_player: false, conditions }
    }
}

/// Where a mount writes what a step did. `telemetry` and `groups` keep their values between steps.
pub(crate) struct Output<'a> {
    pub(crate) telemetry: &'a mut Telemetry,
    /// In the order of the model's groups. Doors are posed afterwards, as is the steering of a mount with no wheels.
    pub(crate) groups: &'a mut [GroupPose],
    pub(crate) events: &'a mut Vec<MountEvent>,
}

pub(crate) trait Locomotion: Send + Sync + std::any::Any {
    /// The body that holds all the mount's colliders. Its frame is the vehicle's.
    fn body(&self) -> RigidBodyHandle;

    /// Whatever of [`Self::before_physics`] only reads the world, and so can be done beside other mounts.
    fn plan(&mut self, _physics: &Physics, _controls: Controls) {}

    fn before_physics(&mut self, physics: &mut Physics, controls: Controls, dt: f32);

    fn after_physics(&mut self, physics: &Physics, dt: f32, output: &mut Output);

    /// Puts it at `at`, at rest.
    fn place(&mut self, physics: &mut Physics, at: Transform);

    /// Any shape besides its colliders that must be clear for it to move, in its own frame.
    fn moving_shape(&self) -> Option<(Pose, SharedShape)> {
        None
    }

    /// Moves it straight up with the lift that it stands on, and changes nothing else.
    fn raise(&mut self, physics: &mut Physics, by: f32) {
        physics.raise_body(self.body(), by);
    }

    /// Saves or restores all that its next steps depend on, while it has a driver.
    fn serialise(&mut self, physics: &mut Physics, snapshot: &mut Snapshot);

    /// Starts or stops its body answering to forces.
    fn set_simulated(&mut self, _physics: &mut Physics, _simulated: bool) {}

    /// After it has been shown, takes up the motion of `view`. Says whether it can go on from so little.
    fn resume(&mut self, _physics: &mut Physics, _view: &MountView) -> bool {
        false
    }

    /// While it is only shown: adds to `output` what follows from `view`.
    fn mimic(&mut self, _physics: &Physics, _view: &MountView, _dt: f32, _output: &mut Output) {}
}

/// Adds `vehicle` to `physics`. Whatever it does at random is seeded by `name`.
pub(crate) fn build(name: &str, vehicle: &Vehicle, physics: &mut Physics, at: Transform) -> Box<dyn Locomotion> {
    if let Ok(car) = Car::new(physics, vehicle, at) {
        return Box::new(car);
    }
    match &vehicle.motion {
        Motion::Hover(spec) => Box::new(Hover::new(spec, vehicle, physics, at)),
        Motion::Turret(spec) => Box::new(Turret::new(spec, &vehicle.model, physics, at)),
        Motion::Walker(spec) => Box::new(Walker::new(name, spec, vehicle, physics, at)),
        _ => Box::new(Turret::new(&Default::default(), &vehicle.model, physics, at)),
    }
}
