//! Where a road has moved, and a drawing of its old line over its new one.

use std::collections::HashMap;

use glam::{IVec2, Vec2, Vec3Swizzles};
use paddock_formats::track::{Course, Sample, Track};
use paddock_pipeline::svg::Drawing;

use super::fact::{Fact, Unit};

/// Metres by which an edge must move to count.
const NOTICED: f32 = 0.05;
/// The side, in metres, of the squares by which samples are found. A road that has left its square has moved.
const CELL: f32 = 16.0;
/// The size of a move is measured at no more places than this, which keeps a long road quick.
const MOST_PROBES: usize = 64;
const METRES: Unit = Unit::new(" m", 1.0, 0);

pub(super) struct Lines<'a> {
    /// Old and new.
    both: [&'a (Track, Course); 2],
    /// For each of them, whether each of its samples is off the other.
    moved: [Vec<bool>; 2],
}

/// How far either edge of `sample` is from that of `other`, which is searched from the distance `near`.
fn gap(sample: &Sample, other: &Course, near: f32) -> (f32, f32) {
    let twin = other.at(other.follow(sample.position, near).distance);
    let edges = |it: &Sample| [it.point(it.left_width), it.point(-it.right_width)];
    let apart = edges(sample).into_iter().zip(edges(&twin)).map(|(own, twin)| own.distance(twin));
    // Between samples the course is a chord, and its direction a blend.
    (apart.fold(0.0, f32::max) - 2.0 * sample.curvature.abs(), twin.distance)
}

fn strays(course: &Course, other: &Course) -> Vec<bool> {
    let cell = |sample: &Sample| (sample.position.xz() / CELL).floor().as_ivec2();
    let cells: HashMap<IVec2, f32> = other.samples().iter().map(|sample| (cell(sample), sample.distance)).collect();
    let mut last = 0.0;
    let has_moved = |sample: &Sample| {
        let starts = [Some(last), cells.get(&cell(sample)).copied()].into_iter().flatten();
        let nearest = starts.map(|near| gap(sample, other, near)).min_by(|a, b| a.0.total_cmp(&b.0));
        let (apart, distance) = nearest.unwrap_or_default();
        last = distance;
        apart > NOTICED
    };
    course.samples().iter().map(has_moved).collect()
}

impl<'a> Lines<'a> {
    pub(super) fn new(both: [&'a (Track, Course); 2]) -> Self {
        Self { both, moved: [strays(&both[0].1, &both[1].1), strays(&both[1].1, &both[0].1)] }
    }

    fn moved_samples(&self, side: usize) -> Vec<&Sample> {
        let samples = self.both[side].1.samples().iter().zip(&self.moved[side]);
        samples.filter(|(_, moved)| **moved).map(|(sample, _)| sample).collect()
    }

    /// The new road's sample that is furthest from the old road, and by how much.
    fn furthest(&self) -> Option<(&Sample, f32)> {
        let (moved, old) = (self.moved_samples(1), &self.both[0].1);
        let probes = moved.iter().step_by(moved.len().div_ceil(MOST_PROBES).max(1));
        let measured = probes.map(|&sample| (sample, gap(sample, old, old.find(sample.position).distance).0));
        measured.max_by(|a, b| a.1.total_cmp(&b.1))
    }

    pub(super) fn fact(&self) -> Option<Fact> {
        let (sample, apart) = self.furthest()?;
        let course = &self.both[1].1;
        let length = course.length() * self.moved_samples(1).len() as f32 / course.samples().len() as f32;
        let [length, at] = [length, sample.distance].map(|metres| METRES.show(metres.into(), 0));
        Some(Fact::said(format!("{length} of road moved, by up to {} at {at}", METRES.show(apart.into(), 1))))
    }

    /// The place to look at, and how far across the change there is: where the road moved most, or else where its
    /// surface, a section or a feature first differs.
    pub(super) fn focus(&self) -> Option<(Sample, f32)> {
        let [(old, _), (new, course)] = self.both;
        let unlike = |own: &'a Track, other: &'a Track| {
            let surface =
                own.road.iter().find(|it| !other.road.is_empty() && !other.road.contains(it)).map(|it| it.from);
            let mut sections = own.sections.iter().filter(|(name, _)| !name.contains('.'));
            surface.or_else(|| Some(sections.find(|(name, it)| other.sections.get(*name) != Some(it))?.1.from))
        };
        let elsewhere = || Some((course.at(unlike(new, old).or_else(|| unlike(old, new))?), 0.0));
        self.furthest().map(|(sample, apart)| (*sample, apart)).or_else(elsewhere)
    }

    /// `None` if the road is where it was.
    pub(super) fn overlay(&self, name: &str) -> Option<String> {
        self.moved.iter().flatten().find(|moved| **moved)?;
        let points = self.both.iter().flat_map(|(_, course)| course.samples()).map(|sample| sample.position.xz());
        let (min, max) = points.fold((Vec2::MAX, Vec2::MIN), |(min, max), at| (min.min(at), max.max(at)));
        let pen = (max - min).max_element() / 300.0;
        // A stage is a long ribbon, which is laid across the page.
        let is_tall = max.y - min.y > 1.5 * (max.x - min.x);
        let page = |at: Vec2| if is_tall { -at.perp() } else { at };
        let (min, max) = (page(min).min(page(max)) - 16.0 * pen, page(min).max(page(max)) + 16.0 * pen);
        let mut drawing = Drawing::new(name, min, max, 2);
        let stroke = |colour: &str, width: f32| {
            format!("fill:none;stroke:{colour};stroke-width:{};stroke-linejoin:round", width * pen)
        };
        drawing.class("page", "fill:#1d2530");
        drawing.class("same", &stroke("#77808c", 1.6));
        drawing.class("new", &stroke("#45d483", 1.6));
        drawing.class("old", &(stroke("#ff6b5e", 0.8) + &format!(";stroke-dasharray:{}", 2.0 * pen)));
        drawing.class("label", &format!("fill:#fff;font-size:{}px", 6.0 * pen));
        drawing.rect("page", min, max);
        for (class, side, only_moved) in [("same", 1, false), ("new", 1, true), ("old", 0, true)] {
            let samples: Vec<_> = self.both[side].1.samples().iter().zip(&self.moved[side]).collect();
            for run in samples.split(|(_, moved)| only_moved && !**moved) {
                let kept = run.iter().step_by(samples.len().div_ceil(4000)).chain(run.last());
                drawing.polyline(class, kept.map(|(sample, _)| page(sample.position.xz())));
            }
        }
        drawing.text("label", page(self.both[1].1.samples()[0].position.xz()) - Vec2::Y * 3.0 * pen, "0 m");
        drawing.text(
            "label",
            Vec2::new(min.x, max.y) + Vec2::new(4.0, -4.0) * pen,
            "Red is the old line, and green the new.",
        );
        Some(drawing.finish())
    }
}
