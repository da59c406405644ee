//! Each track's course, as `Path3D`s and as the data that a race needs.

use glam::Vec3;
use godot::classes::{Curve3D, Path3D};
use godot::prelude::*;
use paddock_formats::bulk::Bulk;
use paddock_formats::track::{Course, Sample};

use super::COURSE;
use crate::asset::Fault;
use crate::convert::Convert;
use crate::tree;

/// A curve has a point at every this many samples, which are about 2 m apart.
const STRIDE: usize = 3;

/// `stem` is the file's name, and so the track's if the file is not a level.
pub(super) fn add(root: &Gd<Node>, glb: &[u8], stem: &str) -> Result<(), Fault> {
    let (bulk, courses) = (Bulk::read(glb)?, tree::add::<Node3D>(root, "Courses"));
    for array in bulk.names() {
        let in_level = array.strip_prefix(&Course::bulk_name_in_level(""));
        let Some(name) = in_level.or((array == Course::BULK_NAME).then_some(stem)) else { continue };
        let course = Course::new(bulk.array(array)?, false)?;
        let mut node = tree::add::<Node3D>(&courses, name);
        node.set_meta(COURSE, &PackedByteArray::from(course.as_bytes()).to_variant());
        tree::add::<Path3D>(&node, "Centreline").set_curve(&curve(course.samples(), |_| 0.0));
        tree::add::<Path3D>(&node, "RacingLine").set_curve(&curve(course.samples(), |sample| sample.line_offset));
    }
    Ok(())
}

fn curve(samples: &[Sample], offset: fn(&Sample) -> f32) -> Gd<Curve3D> {
    let points: Vec<Vec3> = samples.iter().map(|sample| sample.point(offset(sample))).collect();
    let last = points.len() - 1;
    // A circuit's last sample repeats its first.
    let is_closed = samples[0].position.distance(samples[last].position) < 0.01;
    let mut curve = Curve3D::new_gd();
    for index in (0..last).step_by(STRIDE).chain((!is_closed).then_some(last)) {
        let [before, after] = [index.saturating_sub(1), last.min(index + 1)];
        // A Bézier handle is a third of the way to the next point.
        let handle = (points[after] - points[before]) / (after - before) as f32 * STRIDE as f32 / 3.0;
        curve.add_point_ex(points[index].convert()).in_((-handle).convert()).out(handle.convert()).done();
        let number = curve.get_point_count() - 1;
        curve.set_point_tilt(number, samples[index].banking);
    }
    curve.set_closed(is_closed);
    curve
}
