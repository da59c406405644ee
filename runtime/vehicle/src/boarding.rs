//! Who may get in or out, and how long it takes: a walk to the seat's entry, a wait for the door, and a slide.

use glam::Vec3;
use paddock_formats::vehicle::Seat;

use crate::{Doors, Transform};

/// The pace of the walk to the entry, and of a long way out, in m/s.
pub const PACE: f32 = 3.2;
/// Seconds to slide into or out of a seat.
pub const SLIDE_TIME: f32 = 0.6;
/// Seconds after which a door is open enough to pass.
pub const DOOR_TIME: f32 = 0.7 * Doors::SWING_TIME;
/// Seconds.
pub const QUICKEST_WALK: f32 = 0.05;
/// How far from a door a rider may ask for its seat, measured level.
pub const REACH: f32 = 3.5;
/// How far above or below the rider's feet the entry may be.
const REACH_UP: f32 = 1.5;
/// In m/s. Nobody gets into a vehicle that is outrunning them, and no driver leaves one.
pub const FASTEST: f32 = 6.0;

/// One way into a seat.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Doorway {
    /// As the seat gives it.
    pub entry: Vec3,
    /// In the level, midway between where the rider would stand and where they would sit.
    pub door: Vec3,
    /// From the rider to the door, measured level.
    pub distance: f32,
}

/// The ways into `seat` that a rider at `feet` can reach. `frame` is that of the seat's group.
pub fn doorways(seat: &Seat, frame: Transform, feet: Vec3) -> impl Iterator<Item = Doorway> {
    seat.entries.iter().filter_map(move |&entry| {
        let door = frame.point(entry.midpoint(seat.hips));
        let doorway = Doorway { entry, door, distance: (door - feet).with_y(0.0).length() };
        // An overturned vehicle's entries are up in the air, and its seats are then the lower.
        let height = frame.point(entry).y.min(frame.point(seat.hips).y);
        (doorway.distance <= REACH && (height - feet.y).abs() <= REACH_UP).then_some(doorway)
    })
}

/// Seconds from setting off for an entry that is `distance` away to the start of the slide, which waits for the door.
pub fn walk_time(seat: &Seat, distance: f32) -> f32 {
    (distance / PACE).max(if seat.door.is_some() { DOOR_TIME } else { QUICKEST_WALK })
}
