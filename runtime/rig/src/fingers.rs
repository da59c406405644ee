//! Fingers, from flat to closed round a bar.

use glam::{Quat, Vec3};
use paddock_formats::pose::{Bone, Side};

/// The grasp of a hand that holds nothing.
pub(crate) const RESTING: f32 = 0.3;

/// Degrees between the palm and each segment of a finger, round a bar about as thick as a steering wheel's rim.
const CLOSED: [f32; 3] = [48.0, 122.0, 172.0];

/// Where the thumb's segments point, open and closed, as (towards the palm's side, down the hand, forwards).
const THUMB: [[[f32; 3]; 2]; 3] = [
    [[0.25, 0.72, 0.62], [0.62, 0.58, 0.52]],
    [[0.12, 0.88, 0.45], [0.55, 0.82, 0.15]],
    [[0.05, 0.95, 0.3], [0.15, 0.9, -0.4]],
];

/// Each finger bone with its turn from the hand.
pub(crate) fn rotations(side: Side, grasp: f32) -> impl Iterator<Item = (Bone, Quat)> {
    let finger = CLOSED.map(|degrees| Quat::from_rotation_z(-side.sign() * grasp * degrees.to_radians()));
    let thumb = THUMB.map(|[open, closed]| {
        let direction = Vec3::from(open).lerp(closed.into(), grasp) * Vec3::new(-side.sign(), -1.0, 1.0);
        Quat::from_rotation_arc(Vec3::NEG_Y, direction.normalize())
    });
    let turns = [thumb, finger, finger, finger, finger];
    Bone::fingers(side).into_iter().flatten().zip(turns.into_iter().flatten())
}
