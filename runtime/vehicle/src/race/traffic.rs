//! What a driver makes of the cars around: whom to pass and on which side, and how fast is safe.

use paddock_formats::level::Line;
use paddock_formats::model::Bounds;
use paddock_formats::track::{Course, Place};

use super::Driver;
use super::lane::Lane;
use super::plan::Plans;
use crate::BodyState;
use crate::scalar::Bounded;

/// Metres left beside another car.
const ELBOW_ROOM: f32 = 0.8;
/// In m². Times the road's curvature, it is the further room left in a bend, where cars are at an angle.
const BEND_ROOM: f32 = 15.0;
/// The room left behind another car: metres, plus the road covered in so many seconds.
const HEADWAY: (f32, f32) = (2.5, 0.2);
/// Metres a second of closing that each spare metre of headway allows.
const CLOSING_RATE: f32 = 1.5;
/// The share of its braking that a driver counts on to stay off the car ahead.
const BRAKING_SHARE: f32 = 0.8;
/// Seconds of closing at which a pass begins.
const PASSING_TIME: f32 = 3.5;
/// A car is slow if it has under this share of the speed that a pass allows. To a driver on the centreline, that
/// is only a car in trouble.
const SLOW_ON_CENTRELINE: f32 = 0.45;
const SLOW_ON_RACING_LINE: f32 = 1.0;
/// How many times a rival AI's grip a driver must be using to attack it. With less, the pass would not come off.
const ADVANTAGE: f32 = 1.05;
/// In m/s: the fastest that a car is passed, and the speed at which a stopped one is edged round.
const PASSING_SPEED: f32 = 20.0;
pub(super) const CREEP: f32 = 3.0;
/// Metres behind a stopped car from which it can be steered round.
const TURNING_ROOM: f32 = 8.0;
/// How many of the cars behind and ahead a driver watches, and within how many metres.
const WATCHED: (usize, usize, f32) = (2, 5, 350.0);

/// A vehicle in the road's terms.
#[derive(Clone, Copy, Debug, Default)]
pub struct Traffic {
    pub(super) place: Place,
    /// Along the road.
    pub(super) speed: f32,
    /// Half of what it takes up along and across the road.
    pub(super) half_length: f32,
    pub(super) half_width: f32,
    /// The cornering that it uses, in g, if an AI drives it.
    pub(super) grip: Option<f32>,
    /// It faces down the road with its throttle open.
    pub(super) pulling_away: bool,
}

impl Traffic {
    /// Of a vehicle that fills `bounds`, and has a `driver` if that is an AI.
    pub fn new(
        course: &Course,
        place: Place,
        body: &BodyState,
        bounds: Bounds,
        throttle: f32,
        driver: Option<&Driver>,
    ) -> Self {
        let (road, half) = (course.at(place.distance).forward, bounds.max.max(-bounds.min));
        let facing = body.transform.forward().dot(road);
        let along = facing.abs().min(1.0);
        let across = (1.0 - along * along).sqrt();
        Self {
            place,
            speed: body.velocity.dot(road),
            pulling_away: facing > across && throttle > 0.0,
            half_length: half.z * along + half.x * across,
            half_width: half.x * along + half.z * across,
            grip: driver.map(Driver::grip),
        }
    }

    /// Puts a field, each with the host's name for it, in order along the course.
    pub fn sort<Id: Ord>(field: &mut [(Id, Self)]) {
        field.sort_unstable_by(|a, b| a.1.place.distance.total_cmp(&b.1.place.distance).then(a.0.cmp(&b.0)));
    }

    /// Fills `near` with those that the driver at `index` of a sorted `field` watches.
    pub fn watched<Id>(course: &Course, field: &[(Id, Self)], index: usize, near: &mut Vec<Self>) {
        let ((behind, ahead, reach), count, me) = (WATCHED, field.len(), field[index].1);
        let others = (1..count).take(ahead).chain((ahead + 1..count).rev().take(behind));
        let others = others.map(|step| field[(index + step) % count].1);
        near.clear();
        near.extend(others.filter(|other| course.gap(me.place.distance, other.place.distance).abs() < reach));
    }
}

pub(super) struct Advice {
    /// The offset to hold, if the line will not do.
    pub(super) offset: Option<f32>,
    /// The greatest speed that hits nobody.
    pub(super) speed: f32,
}

/// `line_ahead` is the offset of the driver's line where the driver is looking. One who `queues` passes nobody.
pub(super) fn weigh(
    course: &Course,
    plans: &Plans,
    lane: &Lane,
    (line_ahead, queues): (f32, bool),
    me: &Traffic,
    near: &[Traffic],
) -> Advice {
    let racing = plans.own.line() == Line::Racing;
    let headway = HEADWAY.0 + HEADWAY.1 * me.speed.max(0.0);
    let (mut pass, mut nearest, mut speed) = (None, f32::MAX, f32::MAX);
    let mut passes_an_idle_player = false;
    let (mut rightmost, mut leftmost) = (f32::MIN, f32::MAX);
    for other in near {
        let gap = course.gap(me.place.distance, other.place.distance);
        let room = gap.abs() - me.half_length - other.half_length;
        let closing = (me.speed - other.speed) * gap.signum();
        let there = course.at(other.place.distance);
        let (beside, width) = (me.place.offset - other.place.offset, me.half_width + other.half_width);
        let berth = width + ELBOW_ROOM + (BEND_ROOM * there.curvature.abs()).min(ELBOW_ROOM);
        let (left, right) = (other.place.offset + berth, other.place.offset - berth);
        // Alongside, or about to be, each keeps to its own side.
        if room < HEADWAY.0 / 2.0 + closing.max(0.0) && beside.abs() > 0.7 * width {
            if beside > 0.0 {
                rightmost = rightmost.max(left);
            } else {
                leftmost = leftmost.min(right);
            }
        }
        if gap <= 0.0 {
            continue;
        }

        let could = plans.centre.speed(other.place.distance).0;

        let parked = other.speed < CREEP && !other.pulling_away;
        let in_trouble = other.speed < SLOW_ON_CENTRELINE * could && (parked || closing > CREEP);
        let beatable = racing
            && other.speed < SLOW_ON_RACING_LINE * could
            && other.grip.is_none_or(|grip| plans.own.grip(1.0) > ADVANTAGE * grip);
        let fits = [left < there.left_width - me.half_width / 2.0, -right < there.right_width - me.half_width / 2.0];
        // A driver who squeezes by a moving car can drop back. Beside a player who has stopped they would be stuck, so
        // they take the side with room, and set out for it early.
        let roomy =
            [left, right].map(|offset| (Lane::within_road(offset, &there, me.half_width) - offset).abs() < 0.01);
        let is_idle_player = parked && other.grip.is_none();
        let fits = if is_idle_player && roomy != [false; 2] { roomy } else { fits };
        let due = room < 2.0 * headway + PASSING_TIME * closing.max(if is_idle_player { 3.0 * CREEP } else { 1.0 });
        let passing = (in_trouble || beatable) && due && fits != [false; 2] && !queues;
        let heading_for = lane.offset(plans.own.offset(&there), &there, me.half_width);
        let in_the_way = lane.is_held() || (right..left).contains(&heading_for);
        if passing && in_the_way && room < nearest {
            let by_left = fits[0] && (!fits[1] || lane.leaning(heading_for) > other.place.offset);
            (pass, nearest) = (Some(if by_left { heading_for.max(left) } else { heading_for.min(right) }), room);
            passes_an_idle_player = is_idle_player;
        }

        // Lines cross the road, so where the driver will be counts as well as where it is.
        // One who is not passing drops in behind.
        let bound_for = if passing { heading_for } else { plans.own.offset(&there) };
        let (its_speed, will_be) = (other.speed.max(0.0), bound_for - other.place.offset);
        let braking = plans.own.braking(course.grip_at(me.place.distance).min(course.grip_at(other.place.distance)));
        let slowing_to =
            |target: f32, over: f32| (target * target + 2.0 * BRAKING_SHARE * braking * over).max(0.0).sqrt();
        if queues
            || beside.abs().min(will_be.abs()) < width + ELBOW_ROOM / 3.0
            || (beside * will_be < 0.0 && (room > 0.0 || !passing))
        {
            let spare = room - headway;
            let following = slowing_to(its_speed, spare).min(its_speed + spare.max(-HEADWAY.0) * CLOSING_RATE);
            let clearing = room > HEADWAY.0 / 3.0 || beside.abs() > width;
            speed = speed.min(following.max(if passing && clearing { CREEP } else { 0.0 }));
        } else if beside.abs() < 2.0 * berth {
            speed = speed.min(slowing_to(its_speed + PASSING_SPEED, room.max(0.0)));
        }
    }
    let wanted = pass.unwrap_or(line_ahead);
    let allowed = if rightmost > leftmost { rightmost.midpoint(leftmost) } else { wanted.bounded(rightmost, leftmost) };
    if passes_an_idle_player && allowed != wanted {
        // Another car has the way round. Closing up now would leave no room to turn out when it has gone.
        speed = speed.min(((nearest - TURNING_ROOM) * CLOSING_RATE).max(CREEP / 3.0));
    }
    Advice { offset: (pass.is_some() || allowed != wanted).then_some(allowed), speed }
}
