//! The procedural slides between standing and sitting, and between seats.

use glam::Vec3;
use paddock_formats::vehicle::Seat;
use paddock_vehicle::Doors;
use paddock_vehicle::boarding::{DOOR_TIME, PACE, QUICKEST_WALK, SLIDE_TIME, walk_time};

use super::exit::{self, Exit};
use super::{Refusal, Stage};
use crate::character::Character;
use crate::replica::Snapshot;
use crate::space::{Clearance, Space};
use crate::transform::{ease, heading_of, level};
use crate::{DriveInput, Event, Look, Mount, Phase, Rider, RiderState, SeatId, Transform};

/// Seconds to slide across to another seat.
const SHUFFLE_TIME: f32 = 0.45;
/// More than the longest crawl has.
const MOST_WAYPOINTS: usize = 64;
/// A rider goes from sitting to standing over at most this many metres.
const RISING_STRETCH: f32 = 1.9;

/// A walk to the entry, then a slide to the seat. The entry moves with the mount.
#[derive(Clone, Debug, Default)]
pub(crate) struct Entering {
    entry: Vec3,
    start: Vec3,
    /// The height of the ground at the entry.
    ground: f32,
    walk_time: f32,
}

impl Entering {
    pub(super) fn new(seat: &Seat, entry: Vec3, start: Vec3, stand: Vec3) -> Self {
        Self { entry, start, ground: stand.y, walk_time: walk_time(seat, start.distance(stand)) }
    }

    pub(super) fn raise(&mut self, by: f32) {
        self.start.y += by;
        self.ground += by;
    }

    pub(super) fn serialise(&mut self, snapshot: &mut Snapshot) {
        snapshot.vector(&mut self.entry);
        snapshot.vector(&mut self.start);
        snapshot.numbers([&mut self.ground, &mut self.walk_time]);
        self.walk_time = self.walk_time.max(QUICKEST_WALK);
    }
}

/// A slide to a place that is fixed in the world.
#[derive(Clone, Debug, Default)]
pub(crate) struct Leaving {
    exit: Exit,
    /// Into the model's groups.
    door: Option<usize>,
    wait_time: f32,
    slide_time: f32,
}

impl Leaving {
    pub(super) fn new(mount: &Mount, seat: &Seat, exit: Exit) -> Self {
        // A rider whose own door is against a wall climbs across and uses another.
        let outside = exit.via.get(2).copied().unwrap_or(exit.feet);
        let doors = std::iter::once(seat).chain(mount.vehicle().seats.values()).filter(|seat| seat.door.is_some());
        let distance = |seat: &&Seat| {
            let entries = seat.entries.iter().map(|entry| mount.seat_frame(seat).point(*entry).distance(outside));
            entries.fold(f32::INFINITY, f32::min)
        };
        let door = doors.min_by(|a, b| distance(a).total_cmp(&distance(b))).and_then(|seat| door_group(mount, seat));
        let length = length_of(&route(mount.hips(seat).translation, &exit));
        let wait_time = if door.is_some() { DOOR_TIME } else { 0.0 };
        Self { exit, door, wait_time, slide_time: (length / PACE).max(SLIDE_TIME) }
    }

    pub(super) fn raise(&mut self, by: f32) {
        self.exit.via.iter_mut().chain([&mut self.exit.feet]).for_each(|point| point.y += by);
    }

    pub(super) fn serialise(&mut self, snapshot: &mut Snapshot) {
        let mut waypoints = self.exit.via.len();
        snapshot.count(&mut waypoints, MOST_WAYPOINTS);
        self.exit.via.resize(waypoints, Vec3::ZERO);
        self.exit.via.iter_mut().chain([&mut self.exit.feet]).for_each(|point| snapshot.vector(point));
        snapshot.index(&mut self.door, usize::MAX);
        snapshot.numbers([&mut self.wait_time, &mut self.slide_time]);
        self.slide_time = self.slide_time.max(SLIDE_TIME);
    }
}

fn door_group(mount: &Mount, seat: &Seat) -> Option<usize> {
    mount.vehicle().model.groups.get_index_of(seat.door.as_ref()?)
}

/// Moves a rider who holds a seat on `mount` on by `dt`.
pub(super) fn advance(rider: &mut Rider, mount: &mut Mount, space: &Space, dt: f32, events: &mut Vec<Event>) {
    let Some(id) = rider.seat() else { return };
    let vehicle = mount.vehicle().clone();
    let seat = &vehicle.seats[id.index];
    match &mut rider.stage {
        Stage::OnFoot | Stage::Seated(_) | Stage::Shown(..) => {}
        Stage::Entering(_, elapsed, entering) => {
            *elapsed += dt;
            walk_to_entry(&mut rider.character, mount, seat, entering, *elapsed, dt);
            rider.door = door_group(mount, seat).filter(|_| *elapsed >= entering.walk_time - Doors::SWING_TIME);
            if *elapsed >= entering.walk_time + SLIDE_TIME {
                sit(rider, id, events);
            }
        }
        Stage::Shuffling(_, elapsed, _) => {
            *elapsed += dt;
            if *elapsed >= SHUFFLE_TIME {
                sit(rider, id, events);
            }
        }
        Stage::Leaving(_, elapsed, leaving) => {
            *elapsed += dt;
            rider.door = leaving.door;
            if *elapsed >= leaving.wait_time + leaving.slide_time {
                // The place was free when the slide began, but something may have been driven onto it since.
                let planned = Some(leaving.exit.feet).filter(|feet| space.fits(Clearance::RIDER, *feet));
                match planned.or_else(|| exit::find(space, mount, seat).map(|exit| exit.feet)) {
                    Some(feet) => stand(rider, mount, feet, events),
                    None => {
                        rider.stage = Stage::Seated(id);
                        events.push(Event::Refused { rider: rider.id(), reason: Refusal::NoRoom });
                    }
                }
            }
        }
    }
}

fn walk_to_entry(character: &mut Character, mount: &Mount, seat: &Seat, plan: &Entering, elapsed: f32, dt: f32) {
    let stand = mount.seat_frame(seat).point(plan.entry).with_y(plan.ground);
    let way = level(stand - plan.start);
    let walking = elapsed < plan.walk_time;
    character.velocity = if walking { way / plan.walk_time } else { Vec3::ZERO };
    if walking && way.length() > Clearance::RIDER.radius {
        character.turn_towards(heading_of(way), dt);
    }
}

pub(super) fn sit(rider: &mut Rider, seat: SeatId, events: &mut Vec<Event>) {
    rider.stage = Stage::Seated(seat);
    rider.drive = DriveInput::default();
    rider.state.look = Look::default();
    events.push(Event::Seated { rider: rider.id(), seat });
}

/// Gives up the rider's seat, whatever their phase, and stands them at `feet`.
pub(super) fn stand(rider: &mut Rider, mount: &mut Mount, feet: Vec3, events: &mut Vec<Event>) {
    let stage = std::mem::replace(&mut rider.stage, Stage::OnFoot);
    let Some(seat) = stage.seat() else { return };
    mount.occupants[seat.index].take_if(|occupant| *occupant == rider.id());
    // Each `Left` answers one `Seated`, so a rider who was still on the way to this seat leaves none.
    if matches!(stage, Stage::Seated(_) | Stage::Leaving(..)) {
        events.push(Event::Left { rider: rider.id(), seat });
    }
    if !matches!(stage, Stage::Entering(..)) {
        rider.last_mount = Some(seat.mount);
    }
    rider.character = Character::new(feet, rider.state.transform.heading());
    rider.drive = DriveInput::default();
    rider.walk = Default::default();
}

/// How a rider who holds a seat on `mount` looks now.
pub(crate) fn state(rider: &Rider, mount: &Mount) -> RiderState {
    let standing = rider.character.state();
    let Some(id) = rider.seat() else { return standing };
    let seats = &mount.vehicle().seats;
    let hips = mount.hips(&seats[id.index]);
    let seated = RiderState {
        transform: hips,
        seated: 1.0,
        standing: hips,
        phase: rider.phase(),
        seat: Some(id),
        ..RiderState::default()
    };
    match &rider.stage {
        Stage::Shown(Phase::Entering | Phase::Leaving, _) => {
            let RiderState { standing, shift, seated: weight, .. } = rider.state;
            RiderState { transform: slide(seated, standing, shift, weight).transform, ..rider.state }
        }
        Stage::Shown(..) => {
            let RiderState { progress, previous_seat, look, .. } = rider.state;
            let from = previous_seat.and_then(|from| seats.get_index(from.index));
            let transform = from.map_or(hips, |(_, from)| mount.hips(from).lerp(&hips, ease(progress)));
            RiderState { transform, progress, previous_seat, look, ..seated }
        }
        Stage::OnFoot | Stage::Seated(_) => seated,
        Stage::Entering(_, elapsed, plan) => {
            let stand = mount.seat_frame(&seats[id.index]).point(plan.entry).with_y(plan.ground);
            let feet = plan.start.lerp(stand, (elapsed / plan.walk_time).min(1.0));
            let weight = ((elapsed - plan.walk_time) / SLIDE_TIME).clamp(0.0, 1.0);
            let slid = slide(seated, Transform { translation: feet, ..standing.transform }, Vec3::ZERO, weight);
            RiderState { progress: elapsed / (plan.walk_time + SLIDE_TIME), velocity: standing.velocity, ..slid }
        }
        Stage::Shuffling(_, elapsed, from) => {
            let progress = elapsed / SHUFFLE_TIME;
            let transform = mount.hips(&seats[*from]).lerp(&hips, ease(progress));
            RiderState { transform, progress, previous_seat: Some(id.mount.seat(*from)), ..seated }
        }
        Stage::Leaving(_, elapsed, plan) => {
            let route = route(hips.translation, &plan.exit);
            let (length, share) = (length_of(&route), ((elapsed - plan.wait_time) / plan.slide_time).clamp(0.0, 1.0));
            // The rider stays low, and straightens up only over the last stretch.
            let low = (length - RISING_STRETCH).max(0.0);
            let weight = if length > 0.0 { ((1.0 - share) * length / (length - low)).min(1.0) } else { 1.0 - share };
            let shift = point_along(&route, (share * length).min(low)) - hips.translation;
            let slid = slide(seated, Transform::upright(plan.exit.feet, hips.heading()), shift, weight);
            RiderState { progress: elapsed / (plan.wait_time + plan.slide_time), ..slid }
        }
    }
}

/// The state `weight` of the way from `standing` to `seated`, which is first moved by `shift`.
fn slide(seated: RiderState, standing: Transform, shift: Vec3, weight: f32) -> RiderState {
    let hips = Transform { translation: seated.transform.translation + shift, ..seated.transform };
    RiderState { transform: standing.lerp(&hips, ease(weight)), seated: weight, standing, shift, ..seated }
}

fn point_along(route: &[Vec3], mut distance: f32) -> Vec3 {
    route.iter().fold(route[0], |point, next| {
        let step = point.distance(*next).min(distance);
        distance -= step;
        point.move_towards(*next, step)
    })
}

/// From the hips to the point over the feet at the height of the one before.
fn route(hips: Vec3, exit: &Exit) -> Vec<Vec3> {
    let end = exit.feet.with_y(exit.via.last().unwrap_or(&hips).y);
    std::iter::once(hips).chain(exit.via.iter().copied()).chain([end]).collect()
}

fn length_of(route: &[Vec3]) -> f32 {
    route.windows(2).map(|pair| pair[0].distance(pair[1])).sum()
}
