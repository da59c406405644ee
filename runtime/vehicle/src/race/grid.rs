//! Where vehicles stand on the road.

use paddock_formats::track::{Course, Sample, Track};

use crate::Transform;

/// Past the track's own slots, the grid goes on with this many metres between bumpers, and this share of the half
/// width from the centreline.
const SLOT_GAP: f32 = 3.0;
const SLOT_OFFSET: f32 = 0.3;
/// Metres of car that a slot allows for, when there is no racer to measure.
const USUAL_LENGTH: f32 = 5.0;

/// A vehicle standing on the road, level with its surface.
pub fn on_road(sample: &Sample, offset: f32) -> Transform {
    let left = (sample.point(1.0) - sample.point(0.0)).normalize();
    let up = sample.forward.cross(left).normalize();
    let rotation = glam::Quat::from_mat3(&glam::Mat3::from_cols(up.cross(sample.forward), up, sample.forward));
    Transform { translation: sample.point(offset), rotation: rotation.normalize() }
}

/// Up to `count` places, pole first, with room for vehicles up to the `longest` in metres.
pub fn grid_slots(track: &Track, course: &Course, count: usize, longest: Option<f32>) -> Vec<Transform> {
    let start = track.checkpoints.first().map_or(0.0, |line| line.distance);
    let spacing = longest.unwrap_or(USUAL_LENGTH) + SLOT_GAP;
    let own = track.grid.iter().map(|slot| {
        let sample = course.at(slot.distance);
        on_road(&sample, (slot.position - sample.position).dot(sample.leftward()))
    });
    let last = track.grid.last().map_or(0.0, |slot| course.gap(slot.distance, start));
    let room = if course.closed() { course.length() - spacing } else { start };
    let further = (1..=count).map(|row| (row, last + row as f32 * spacing)).take_while(|(_, back)| *back < room);
    let further = further.map(|(row, back)| {
        let sample = course.at(start - back);
        on_road(&sample, SLOT_OFFSET * if row % 2 == 0 { sample.left_width } else { -sample.right_width })
    });
    own.chain(further).take(count).collect()
}
