//! A driver's hands and feet: from the path and speed that are wanted to steering and pedals.

use glam::{Vec3, Vec3Swizzles};
use indexmap::IndexMap;
use paddock_formats::motion::{GRAVITY, Wheeled};
use paddock_formats::vehicle::Wheel;

use crate::controller::bend;
use crate::scalar::Bounded;
use crate::{BodyState, DriveInput};

/// Pure pursuit aims this many metres ahead, plus the road covered in this many seconds. Much less, and the time
/// that tyres take to answer sets the car weaving.
const LOOK_AHEAD: (f32, f32) = (3.0, 0.8);
/// The pull towards the line, as a share of what pure pursuit gives for the same error, and the most metres of
/// error that it answers.
const PULL: (f32, f32) = (0.2, 2.0);
/// Seconds ahead at which the path's curvature is read, which is about what tyres take to answer.
const ANTICIPATION: f32 = 0.14;
/// It is read over this many metres each way, plus the road covered in this many seconds.
const BEND_SPAN: (f32, f32) = (3.0, 0.18);
/// How much of the error in the rate of turn is steered out at once, and how much more each second.
const CORRECTION: (f32, f32) = (0.8, 1.5);
/// The most of an axle's grip that its understeer is reckoned at. Nearer the limit it grows without bound.
const NEAR_LIMIT: f32 = 0.9;
/// Seconds in which what was learnt is forgotten.
const FORGETTING: f32 = 2.0;
/// Seconds in which an error in speed is made good.
const SPEED_TIME: f32 = 0.3;
/// In m/s. Slower than this, the rate of turn says little about the path.
const WALKING: f32 = 4.0;
/// In m/s: the step of the table of thrust.
const THRUST_STEP: f32 = 2.0;

/// What a driver sees and feels of the vehicle.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Senses {
    pub(crate) position: Vec3,
    pub(crate) forward: Vec3,
    pub(crate) velocity: Vec3,
    /// To the left.
    pub(crate) yaw_rate: f32,
    /// The road's grip, where dry tarmac's is 1.
    pub(crate) surface: f32,
}

impl Senses {
    pub(crate) fn of(body: &BodyState) -> Self {
        let (position, forward) = (body.transform.translation, body.transform.forward());
        Self { position, forward, velocity: body.velocity, yaw_rate: body.angular_velocity.y, surface: 1.0 }
    }

    pub(crate) fn speed(&self) -> f32 {
        self.velocity.dot(self.forward)
    }

    pub(crate) fn look_ahead(&self) -> f32 {
        LOOK_AHEAD.0 + LOOK_AHEAD.1 * self.speed().abs()
    }

    /// The curvature to drive, given the points of a `path` by their distance ahead.
    ///
    /// Pure pursuit alone cuts every corner, as it would turn early even from the path itself. So that much is taken
    /// out of it, and the path's own curvature is put in.
    pub(crate) fn follow(&self, path: impl Fn(f32) -> Vec3) -> f32 {
        let (speed, reach) = (self.speed().max(0.0), self.look_ahead());
        let (here, target) = (path(0.0), path(reach));
        let forward = (path(1.0) - path(-1.0)).normalize_or_zero();
        let on_path = Self { position: here, forward, velocity: forward * speed, yaw_rate: 0.0, ..*self };
        let span = BEND_SPAN.0 + BEND_SPAN.1 * speed;
        let [from, by, to] = [-span, 0.0, span].map(|ahead| path(ahead + ANTICIPATION * speed).xz());
        let sides = from.distance(by) * by.distance(to) * to.distance(from);
        let bend = 2.0 * (to - by).perp_dot(by - from) / sides.max(f32::EPSILON);
        let astray = (here - self.position).xz().perp_dot(forward.xz()).clamp(-PULL.1, PULL.1);
        bend + self.pursue(target) - on_path.pursue(target) + PULL.0 * 2.0 * astray / (reach * reach)
    }

    /// The curvature of the arc that leads to `target` (Coulter's pure pursuit). At speed it starts along the
    /// direction of travel, which in a corner is not where the nose points.
    fn pursue(&self, target: Vec3) -> f32 {
        let travel = self.forward * WALKING + self.velocity * f32::from(self.speed() > 0.0);
        let (heading, to) = (travel.xz().normalize_or_zero(), (target - self.position).xz());
        let left = to.perp_dot(heading);
        // The arc to a target behind is a wide loop. Turn as if it were abeam.
        let left = if to.dot(heading) < 0.0 { to.length().copysign(left) } else { left };
        2.0 * left / to.length_squared().bounded(1.0, 4.0 * self.look_ahead() * self.look_ahead())
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Controls {
    spec: Wheeled,
    tightest: f32,
    thrust: Vec<f32>,
    /// The deceleration that the brakes would give with grip enough.
    brakes: f32,
    /// The cornering stiffness and grip of the front and rear axles.
    axles: [(f32, f32); 2],
    wheelbase: f32,
    /// Curvature added for what the reckoning of understeer misses.
    trim: f32,
}

impl Controls {
    pub(crate) fn new(spec: &Wheeled, wheels: &IndexMap<String, Wheel>) -> Self {
        let steps = (spec.spec_sheet.top_speed.min(1000.0) / THRUST_STEP) as u16;
        let brakes = spec.corners.values().zip(wheels.values()).map(|(corner, wheel)| corner.brake / wheel.radius);
        let mut corners: Vec<_> = spec.corners.values().zip(wheels.values().map(|wheel| wheel.hub.z)).collect();
        corners.sort_by(|a, b| b.1.total_cmp(&a.1));
        let ends = [corners[0], corners[corners.len() - 1]];
        let grip = |axle: &String| spec.spec_sheet.axles.get(axle).map_or(spec.spec_sheet.grip, |axle| axle.grip);
        Self {
            spec: spec.clone(),
            axles: ends.map(|(corner, _)| (corner.tyre.cornering_stiffness, grip(&corner.axle))),
            wheelbase: (ends[0].1 - ends[1].1).max(f32::EPSILON),
            tightest: spec.turning(wheels).curvature.max(f32::EPSILON),
            thrust: (0..=steps).map(|step| spec.thrust(wheels, (f32::from(step) * THRUST_STEP).max(WALKING))).collect(),
            brakes: (brakes.sum::<f32>() / spec.mass).max(f32::EPSILON),
            trim: 0.0,
        }
    }

    /// It leaves even a manual gearbox to change itself.
    pub(crate) fn input(steer: f32, [throttle, brake]: [f32; 2]) -> DriveInput {
        let mut input = DriveInput { steer, throttle, brake, ..DriveInput::default() };
        input.aids.automatic = Some(true);
        input
    }

    pub(crate) fn spec(&self) -> &Wheeled {
        &self.spec
    }

    /// How many times more steering a turn takes than it would at a crawl. The front tyres slip by more than the
    /// rear, each as its curve has it, and the steering makes up the difference.
    fn understeer(&self, speed: f32, curvature: f32, surface: f32) -> f32 {
        let cornering = speed * speed * curvature.abs() / (GRAVITY * surface);
        let cornering = cornering.min(NEAR_LIMIT * self.spec.spec_sheet.grip);
        let [front, rear] = self.axles.map(|(stiffness, grip)| bend(cornering / grip) / stiffness);
        1.0 + (front - rear).max(0.0) * speed * speed / (GRAVITY * self.wheelbase)
    }

    /// The steering input for a path of `curvature`.
    pub(crate) fn steer(&mut self, senses: &Senses, curvature: f32, dt: f32) -> f32 {
        let speed = senses.speed();
        let lock = self.tightest * self.spec.steering.by_speed.at(speed.abs()).max(f32::EPSILON);
        let full = lock / self.understeer(speed, curvature, senses.surface);
        let error = if speed > WALKING { curvature - senses.yaw_rate / speed } else { 0.0 };
        let steer = (curvature + CORRECTION.0 * error + self.trim) / full;
        // At full lock there is nothing more to learn.
        let learnt = if steer.abs() < 1.0 || steer * error < 0.0 { CORRECTION.1 * error } else { 0.0 };
        self.trim = (self.trim + (learnt - self.trim / FORGETTING) * dt).bounded(-full, full);
        steer.clamp(-1.0, 1.0)
    }

    /// `[throttle, brake]` to reach `wanted` m/s, which is itself changing by `trend` m/s², with an acceleration
    /// within `range`, in g.
    pub(crate) fn pedals(&self, speed: f32, wanted: f32, trend: f32, range: [f32; 2]) -> [f32; 2] {
        let acceleration = trend + (wanted - speed) / SPEED_TIME + self.spec.drag(speed) / self.spec.mass;
        let acceleration = (acceleration / GRAVITY).bounded(range[0], range[1]) * GRAVITY;
        let thrust = self.thrust[((speed / THRUST_STEP) as usize).min(self.thrust.len() - 1)].max(1.0);
        let throttle = acceleration * self.spec.mass / thrust;
        // At a stop the brake would select reverse, and the vehicle holds itself.
        let brake = if speed > 1.0 { -acceleration / self.brakes } else { 0.0 };
        [throttle.clamp(0.0, 1.0), brake.clamp(0.0, 1.0)]
    }
}
