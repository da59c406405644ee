//! The two cameras, which share one view: a boom that stays out of walls, and the rider's own eyes.

use glam::{Quat, Vec2, Vec3};
use paddock_formats::vehicle::LookLimits;
use paddock_sim::{Look, Phase, Rider, RiderState, World, heading_of, wrap_angle};
use paddock_synth::Listener;
use serde::Serialize;

/// The boom keeps a ball of this radius clear, which holds the picture's near plane.
const LENS_RADIUS: f32 = 0.14;
/// With the view level, the boom looks down by this many radians.
const BOOM_TILT: f32 = 0.19;
/// The boom's length on foot, and the height of what it looks at.
const WALKING_BOOM: f32 = 3.8;
const PIVOT_HEIGHT: f32 = 1.8;
/// The boom looks this far over a seat's camera anchor, so that the mount does not hide the way ahead.
const OVERLOOK: f32 = 0.5;
/// Where the eyes are above the feet, and above the hips, when the rig does not say.
const EYE_HEIGHTS: (f32, f32) = (1.64, 0.72);
/// How far up or down a rider on foot looks, in radians.
const PITCH_LIMIT: f32 = 1.35;
/// At this speed, in m/s, the boom is at its longest and the view at its widest.
const FULL_SPEED: f32 = 55.0;
/// A moving rider's view drifts back to straight ahead after the mouse has rested for this many seconds.
const RECENTRE_DELAY: f32 = 1.5;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Camera {
    pub position: Vec3,
    /// It looks along its own +Z, with +Y up.
    pub rotation: Quat,
    pub fov_y: f32,
    /// It is in the player's head, which should be hidden.
    pub first_person: bool,
}

impl Camera {
    pub fn aimed(position: Vec3, target: Vec3, fov_y: f32) -> Self {
        let way = (target - position).normalize_or(Vec3::Z);
        Self { position, rotation: facing(heading_of(way), libm::asinf(way.y)), fov_y, first_person: false }
    }

    /// The ears that go with it, when it follows `rider`.
    pub fn listener(&self, world: &World, rider: &Rider) -> Listener {
        let seat = rider.seat().and_then(|seat| world.seat(seat));
        let roofed = rider.phase() == Phase::Seated && seat.is_some_and(|(_, seat)| seat.headroom.is_some());
        Listener {
            position: self.position,
            rotation: self.rotation,
            velocity: seat.map_or(rider.state().velocity, |(mount, _)| mount.velocity()),
            in_cabin: self.first_person && roofed,
            ..Listener::default()
        }
    }
}

fn facing(heading: f32, pitch: f32) -> Quat {
    Quat::from_rotation_y(heading) * Quat::from_rotation_x(-pitch)
}

/// The part of the camera that trails behind the rider. It moves once a step, and is interpolated.
#[derive(Clone, Copy, Debug, Default)]
struct Follow {
    /// What the view's yaw is measured from. It swings after a seat, and stays put on foot.
    heading: f32,
    pivot: Vec3,
    length: f32,
    /// How much of the boom's tilt is given up, to fit under a ceiling.
    duck: f32,
    /// From 0 at rest to 1 at full speed.
    rush: f32,
}

pub struct CameraRig {
    first_person: bool,
    /// The mouse moves it at once, between steps.
    look: Look,
    zoom: f32,
    seconds_since_turned: f32,
    phase: Phase,
    /// After the step before last, and after the last.
    follow: [Follow; 2],
}

impl CameraRig {
    pub fn new(world: &World, rider: &Rider) -> Self {
        let mut rig = Self {
            first_person: false,
            look: Look::default(),
            zoom: 1.0,
            seconds_since_turned: 0.0,
            phase: rider.phase(),
            follow: Default::default(),
        };
        rig.cut(world, rider);
        rig
    }

    pub fn is_first_person(&self) -> bool {
        self.first_person
    }

    pub fn set_first_person(&mut self, first_person: bool) {
        self.first_person = first_person;
    }

    pub fn next_view(&mut self) {
        self.first_person = !self.first_person;
    }

    pub fn look(&self) -> Look {
        self.look
    }

    /// The way that the view faces, seen from above.
    pub fn heading(&self) -> f32 {
        wrap_angle(self.follow[1].heading + self.look.yaw)
    }

    /// `turn` is to the left and up.
    pub fn turn(&mut self, turn: Vec2, limits: Option<LookLimits>) {
        let (yaw, pitch) = limits.map_or((f32::INFINITY, PITCH_LIMIT), |limits| (limits.yaw.abs(), limits.pitch.abs()));
        self.look.yaw = wrap_angle((self.look.yaw + turn.x).clamp(-yaw, yaw));
        self.look.pitch = (self.look.pitch + turn.y).clamp(-pitch, pitch);
        self.seconds_since_turned = 0.0;
    }

    pub fn zoom(&mut self, notches: f32) {
        self.zoom = (self.zoom * libm::expf(-0.1 * notches)).clamp(0.5, 3.0);
    }

    /// Where the rider's head turns. On foot the boom orbits a body that takes no notice.
    pub fn head_look(&self, rider: &RiderState) -> Look {
        match rider.phase {
            Phase::OnFoot => Look { yaw: 0.0, pitch: if self.first_person { self.look.pitch } else { 0.0 } },
            _ => self.look,
        }
    }

    /// Puts the camera straight behind a rider who has been moved, with no swing.
    pub fn cut(&mut self, world: &World, rider: &Rider) {
        self.look = Look::default();
        self.follow[1].heading = rider.state().transform.heading();
        self.trail(world, rider, f32::INFINITY);
        self.follow[0] = self.follow[1];
    }

    /// For a step in which the world does not move.
    pub fn hold_still(&mut self) {
        self.follow[0] = self.follow[1];
    }

    pub fn step(&mut self, world: &World, rider: &Rider) {
        self.follow[0] = self.follow[1];
        self.trail(world, rider, world.dt());
    }

    fn trail(&mut self, world: &World, rider: &Rider, dt: f32) {
        let state = rider.state();
        // The share of a gap that closes in this step, for a lag of so many seconds.
        let closes = |lag: f32| 1.0 - libm::expf(-dt / lag);
        if std::mem::replace(&mut self.phase, state.phase) != state.phase && state.phase != Phase::OnFoot {
            // Sitting down faces the view forward. Its yaw passes to the trailing heading, which then swings round.
            let yaw = std::mem::take(&mut self.look.yaw);
            self.follow.iter_mut().for_each(|follow| follow.heading += yaw);
            self.look.pitch *= f32::from(state.phase != Phase::Seated);
        }
        let mut follow = self.follow[1];
        let (mut pivot, mut length, mut speed) =
            (state.standing.translation + Vec3::Y * PIVOT_HEIGHT, WALKING_BOOM, 0.0);
        if let Some((mount, seat)) = state.seat.and_then(|seat| world.seat(seat)) {
            let (hips, velocity) = (mount.hips(seat), mount.velocity().with_y(0.0));
            let (size, traits) = (mount.vehicle().model.bounds, &mount.vehicle().traits);
            let anchor = mount.seat_frame(seat).point(seat.camera) + state.shift + Vec3::Y * OVERLOOK;
            pivot = pivot.lerp(anchor, state.seated);
            length +=
                (traits.camera_distance.unwrap_or(2.4 + 0.75 * (size.max.z - size.min.z)) - length) * state.seated;
            speed = velocity.length();
            // The boom leans towards the way of travel, so that a slide shows the car's flank.
            let drift = wrap_angle(heading_of(velocity) - hips.heading());
            let lean =
                if drift.abs() < 2.0 && !self.first_person { 0.45 * drift * (speed / 10.0).min(1.0) } else { 0.0 };
            let swing = traits.camera_turn_rate.map_or(0.2, f32::recip);
            let lag = if self.first_person && state.phase == Phase::Seated { 1e-3 } else { swing };
            follow.heading += wrap_angle(hips.heading() + lean - follow.heading) * closes(lag);
        }
        self.seconds_since_turned += dt;
        if state.phase == Phase::Entering || (speed > 3.0 && self.seconds_since_turned > RECENTRE_DELAY) {
            let kept = 1.0 - closes(0.3);
            self.look = Look { yaw: self.look.yaw * kept, pitch: self.look.pitch * kept };
        }
        follow.rush += ((speed / FULL_SPEED).min(1.0) - follow.rush) * closes(0.5);
        // Only the height trails, to hide stairs and a saddle's bob. A trailing position would lose a fast car.
        let behind = (follow.pivot.y - pivot.y) * (1.0 - closes(0.12));
        pivot.y += behind.clamp(-0.5, 0.5);
        // Under a low roof the pivot itself must come down.
        let body = state.transform.translation + Vec3::Y * (1.0 - state.seated);
        follow.pivot = body.move_towards(pivot, world.free_distance(body, pivot, 1.3 * LENS_RADIUS, false));

        length *= self.zoom * (1.0 + 0.12 * follow.rush);
        let room = |duck: f32| self.room(world, state, &Follow { duck, length, ..follow });
        let level_room = room(1.0);
        let duck = [0.0, 0.35, 0.7].into_iter().find(|duck| room(*duck) > 0.9 * level_room).unwrap_or(1.0);
        follow.duck += (duck - follow.duck) * closes(if duck > follow.duck { 0.06 } else { 0.5 });
        // It comes in at once, since the other choice is to show the inside of a wall, and goes out gently.
        let free = self.room(world, state, &Follow { length, ..follow });
        follow.length = free.min(follow.length + (free - follow.length) * closes(0.3));
        self.follow[1] = follow;
    }

    fn boom_rotation(&self, follow: &Follow) -> Quat {
        let pitch = self.look.pitch - BOOM_TILT;
        facing(follow.heading + self.look.yaw, pitch - pitch.min(0.0) * follow.duck)
    }

    /// How much of the boom's length is free.
    fn room(&self, world: &World, rider: &RiderState, follow: &Follow) -> f32 {
        let end = follow.pivot - self.boom_rotation(follow) * Vec3::Z * follow.length;
        // From a seat the boom starts inside a mount, and passing cars must not snatch it in.
        world.free_distance(follow.pivot, end, LENS_RADIUS, rider.phase == Phase::OnFoot)
    }

    /// The camera `alpha` of the way through the last step. `eyes` is where the posed rider's are, if that is known.
    pub fn camera(&self, world: &World, rider: &RiderState, eyes: Option<Vec3>, alpha: f32) -> Camera {
        let [before, after] = self.follow;
        let mix = |before: f32, after: f32| before + (after - before) * alpha;
        let follow = Follow {
            heading: mix(before.heading, after.heading),
            pivot: before.pivot.lerp(after.pivot, alpha),
            length: mix(before.length, after.length),
            duck: mix(before.duck, after.duck),
            rush: mix(before.rush, after.rush),
        };
        if self.first_person {
            let height = EYE_HEIGHTS.0 + (EYE_HEIGHTS.1 - EYE_HEIGHTS.0) * rider.seated;
            let base = facing(follow.heading, 0.0).slerp(rider.transform.rotation, rider.seated);
            return Camera {
                position: eyes.unwrap_or_else(|| rider.transform.point(Vec3::Y * height)),
                // A seated rider looks a little down, to have the wheel and their hands in view.
                rotation: base * facing(self.look.yaw, self.look.pitch - 0.12 * rider.seated),
                fov_y: (68.0 + 6.0 * follow.rush).to_radians(),
                first_person: true,
            };
        }
        let (rotation, length) = (self.boom_rotation(&follow), self.room(world, rider, &follow));
        Camera {
            position: follow.pivot - rotation * Vec3::Z * length,
            rotation,
            fov_y: (54.0 + 14.0 * follow.rush).to_radians(),
            // Backed against a wall, the boom is so short that the head would fill the picture.
            first_person: length < 0.35,
        }
    }
}
