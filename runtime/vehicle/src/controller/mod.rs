//! A vehicle on sprung wheels: its state between steps, and what it makes of the ground.

mod assists;
mod chassis;
mod corner;
mod drive;
mod drivetrain;
mod flight;
mod handover;
mod torque;
mod tyre;

pub use assists::Aids;
pub(crate) use tyre::bend;

use glam::Vec3;
use paddock_formats::model::{Bounds, GroupPose};
use paddock_formats::motion::{Motion, Turning, Wheeled};
use paddock_formats::vehicle::Vehicle;

use crate::joints::Joints;
use crate::{BodyContact, BodyState, Event, Governor, Ground, Telemetry, WheelProbe};
use chassis::BodyFrame;
use corner::RoadWheel;
use drivetrain::{Drivetrain, Rolling};

/// In m/s: the least change of velocity in a step that counts as an impact.
const IMPACT_SPEED: f32 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the vehicle is not wheeled: its recipe needs a `motion` of `wheeled`")]
pub struct NotWheeled;

/// The wheels, drivetrain, assists and speed caps of one vehicle. It is the part of a [`crate::VehicleInstance`] that
/// drives, for a host that keeps the rest itself.
#[derive(Clone, Debug)]
pub struct Controller {
    spec: Wheeled,
    turning: Turning,
    wheels: Vec<RoadWheel>,
    drivetrain: Drivetrain,
    governor: Governor,
    /// Each one's share of its full speed.
    motors: Vec<f32>,
    joints: Joints,
    /// The throttle that traction control allows.
    allowance: f32,
    /// Without a driver, it would roll to a stop and not lock its wheels.
    coasting: bool,
    acceleration: Vec3,
    /// The upward speed when the body was last clear of everything.
    climb: f32,
    contact: Option<BodyContact>,
    /// The last force and torque.
    wrench: [Vec3; 2],
    /// What the last step decided. It has no wheels or motors.
    dials: Telemetry,
    telemetry: Telemetry,
    events: [Option<Event>; 2],
}

impl Controller {
    /// One at rest, with its wheels in the air until it is given the ground.
    pub fn new(vehicle: &Vehicle) -> Result<Self, NotWheeled> {
        let Motion::Wheeled(spec) = &vehicle.motion else { return Err(NotWheeled) };
        let fitted = || spec.corners.values().zip(vehicle.wheels.values());
        let wheels = fitted().map(|(corner, wheel)| {
            let partner = fitted().position(|(it, other)| it.axle == corner.axle && other.hub.x * wheel.hub.x < 0.0);
            let group = vehicle.model.groups.get_index_of(&wheel.group).unwrap_or(usize::MAX);
            RoadWheel::new(corner.clone(), wheel.clone(), group, partner)
        });
        let (wheels, motors) = (wheels.collect::<Vec<_>>(), vec![0.0; spec.flight.motors.len()]);
        Ok(Self {
            spec: Wheeled::clone(spec),
            turning: spec.turning(&vehicle.wheels),
            telemetry: Telemetry {
                wheels: vec![Default::default(); wheels.len()],
                motors: motors.clone(),
                ..Telemetry::default()
            },
            wheels,
            drivetrain: Drivetrain::new(),
            governor: Governor::new(vehicle.traits),
            motors,
            joints: Joints::new(vehicle, spec),
            allowance: 1.0,
            coasting: false,
            acceleration: Vec3::ZERO,
            climb: 0.0,
            contact: None,
            wrench: Default::default(),
            dials: Telemetry::default(),
            events: [None; 2],
        })
    }

    /// Give the body its `mass`, `centre_of_mass` and `inertia`, and no damping.
    pub fn spec(&self) -> &Wheeled {
        &self.spec
    }

    /// For a body that has been put somewhere, rolling forwards at `speed`. Give it the ground there next.
    pub fn reset(&mut self, speed: f32) {
        self.wheels.iter_mut().for_each(|wheel| wheel.reset(speed));
        self.motors.fill(0.0);
        self.drivetrain = Drivetrain::at_speed(&self.spec, self.rolling(speed));
        (self.allowance, self.acceleration, self.contact, self.dials.steer) = (1.0, Vec3::ZERO, None, 0.0);
    }

    /// The box, in the level's frame, that holds all that the wheels could touch.
    pub fn ground_bounds(&self, body: &BodyState) -> Bounds {
        let (body, mut min, mut max) = (BodyFrame::of(body, &self.spec), Vec3::MAX, Vec3::MIN);
        for wheel in &self.wheels {
            let hub = body.place(wheel.fitting.hub);
            let dropped = hub - body.up * wheel.droop();
            min = min.min(hub.min(dropped) - wheel.fitting.radius);
            max = max.max(hub.max(dropped) + wheel.fitting.radius);
        }
        Bounds { min, max }
    }

    /// Where each wheel is, for a host that finds their contacts itself.
    pub fn probes(&self, body: &BodyState) -> impl ExactSizeIterator<Item = WheelProbe> {
        let body = BodyFrame::of(body, &self.spec);
        self.wheels.iter().map(move |wheel| wheel.probe(&body))
    }

    /// Stands the wheels on the `ground`, and does no more. It is for a body that has just been made or moved.
    pub fn set_ground(&mut self, body: &BodyState, ground: Ground, dt: f32) {
        let body = BodyFrame::of(body, &self.spec);
        for (index, wheel) in self.wheels.iter_mut().enumerate() {
            let contact = match ground {
                Ground::Triangles(triangles) => wheel.probe(&body).touch_triangles(triangles),
                Ground::Contacts(contacts) => contacts.get(index).copied().flatten(),
            };
            wheel.stand_on(contact, dt);
        }
    }

    /// Takes the outcome of a physics step of `dt` seconds, and brings the telemetry, poses and events up to date.
    /// For a body that is asleep it reads neither the `ground` nor the `contact`.
    pub fn update(&mut self, state: &BodyState, ground: Ground, contact: Option<BodyContact>, dt: f32) {
        if state.fault().is_some() || !dt.is_finite() {
            return;
        }
        if !state.asleep {
            self.set_ground(state, ground, dt);
        }
        let (body, gear_before) = (BodyFrame::of(state, &self.spec), self.telemetry.gear);
        let impulse_before = self.contact.map_or(0.0, |contact| contact.impulse);
        self.contact =
            contact.filter(|it| !state.asleep && (it.point + it.normal + it.velocity + it.impulse).is_finite());
        let (mut wheels, mut motors) =
            (std::mem::take(&mut self.telemetry.wheels), std::mem::take(&mut self.telemetry.motors));
        wheels.iter_mut().zip(&self.wheels).for_each(|(shown, wheel)| *shown = wheel.telemetry(&body));
        motors.copy_from_slice(&self.motors);
        self.telemetry = Telemetry {
            speed: body.speed(),
            skid: wheels.iter().map(|wheel| wheel.skid).fold(0.0, f32::max),
            airborne: self.airborne(),
            scrape: self.contact.and_then(BodyContact::scrape),
            wheels,
            motors,
            ..self.dials
        };
        self.joints.advance(&self.telemetry, dt);

        let blow =
            self.contact.filter(|it| it.impulse > 2.0 * impulse_before && it.impulse / self.spec.mass > IMPACT_SPEED);
        let Telemetry { gear, rpm, .. } = self.telemetry;
        self.events = [
            blow.map(|it| Event::Impact { position: it.point, speed: it.impulse / self.spec.mass }),
            (gear != gear_before && rpm > 0.0 && self.spec.pedals.is_none() && !self.spec.electric)
                .then_some(Event::Shift { gear }),
        ];
    }

    pub fn telemetry(&self) -> &Telemetry {
        &self.telemetry
    }

    /// What happened in the step that the last update took.
    pub fn events(&self) -> impl Iterator<Item = Event> {
        self.events.into_iter().flatten()
    }

    /// Poses the wheels, the steering, the rotors and the pedals. `groups` has a pose for each of the model's groups.
    pub fn pose(&self, groups: &mut [GroupPose]) {
        for wheel in &self.wheels {
            groups.get_mut(wheel.group).into_iter().for_each(|group| *group = wheel.pose());
        }
        self.joints.pose(&self.telemetry, groups);
    }

    /// Pedals have none to show.
    fn redline(&self) -> f32 {
        if self.spec.pedals.is_some() { 0.0 } else { self.spec.engine.redline_rpm }
    }

    fn airborne(&self) -> bool {
        self.wheels.iter().all(|wheel| wheel.contact.is_none())
    }

    fn rolling(&self, speed: f32) -> Rolling {
        let mean = |of: &dyn Fn(&RoadWheel) -> f32| self.wheels.iter().map(|it| it.spec.drive * of(it)).sum();
        Rolling {
            speed,
            spin: mean(&|wheel| wheel.rotor.spin),
            road_spin: mean(&|wheel| speed / wheel.fitting.radius),
            grounded: !self.airborne(),
        }
    }
}
