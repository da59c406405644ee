//! Strips that lie on a surface along an emitter's path.

use std::collections::VecDeque;

use glam::{Vec3, Vec4};

use crate::Emitter;
use crate::emitter::Run;
use crate::program::Program;

/// A line across a ribbon.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Edge {
    /// The texture's X is 0 here.
    pub left: Vec3,
    pub right: Vec3,
    /// The texture's Y: ribbon widths from the start of the strip. The texture repeats.
    pub along: f32,
    /// Linear, and not premultiplied.
    pub colour: Vec4,
}

/// A quadrilateral of a ribbon, to draw.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Segment {
    pub from: Edge,
    pub to: Edge,
    /// Of the surface that it lies on.
    pub normal: Vec3,
}

/// An edge as it was laid.
#[derive(Clone, Copy)]
struct Mark {
    centre: Vec3,
    normal: Vec3,
    /// A unit vector, or zero until the strip has moved.
    leftward: Vec3,
    width: f32,
    along: f32,
    opacity: f32,
    born: f64,
    life: f32,
}

/// The growing end of one run's ribbon.
#[derive(Clone, Copy, Default)]
pub(crate) struct Strip {
    last: Option<Mark>,
    /// Where the emitter is now, short of the next edge.
    tip: Option<Mark>,
}

pub(crate) struct Ribbons {
    laid: VecDeque<[Mark; 2]>,
    cap: usize,
    spacing: f32,
    lift: f32,
    clock: f64,
}

impl Ribbons {
    pub(crate) fn new(cap: usize, spacing: f32, lift: f32) -> Self {
        Self { laid: VecDeque::with_capacity(cap), cap, spacing, lift, clock: 0.0 }
    }

    pub(crate) fn advance(&mut self, dt: f32) {
        self.clock += f64::from(dt);
        while self.laid.front().is_some_and(|[_, to]| self.lived(to) >= 1.0) {
            self.laid.pop_front();
        }
    }

    fn lived(&self, mark: &Mark) -> f32 {
        (self.clock - mark.born) as f32 / mark.life
    }

    /// Lays edges at even spacing along the way that the emitter came in this step.
    pub(crate) fn extend(&mut self, run: &mut Run, program: &Program, dt: f32) {
        let (clock, lift) = (self.clock, self.lift);
        let (now, before) = (run.now, run.before.unwrap_or(run.now));
        let mark = |at: &Emitter, age: f32, random: &mut rand_pcg::Pcg32| {
            let birth = program.birth(at, &run.inputs, random);
            let (centre, born) = (at.position + at.normal * lift, clock - f64::from(age));
            let (width, opacity, life) = (birth.size, birth.opacity, birth.life);
            Mark { centre, normal: at.normal, leftward: Vec3::ZERO, width, along: 0.0, opacity, born, life }
        };
        // A strip fades in over its first segment.
        let mut last = run.strip.last.unwrap_or_else(|| Mark { opacity: 0.0, ..mark(&before, 0.0, &mut run.random) });
        let (start, end) = (before.position + before.normal * lift, now.position + now.normal * lift);
        while last.centre.distance(end) >= self.spacing {
            let share = exit_share(start - last.centre, end - start, self.spacing);
            let next = mark(&now.since(&before, share), dt * (1.0 - share), &mut run.random);
            // So far from the origin that a float cannot tell two edges apart.
            if next.centre.distance(last.centre) < self.spacing / 2.0 {
                last = Mark { opacity: 0.0, ..mark(&now, 0.0, &mut run.random) };
                break;
            }
            let joined = join(last, next);
            self.lay(joined);
            last = joined[1];
        }
        // The tip takes no number from the stream, or the edges would depend on how many steps there were.
        run.strip = Strip { last: Some(last), tip: Some(mark(&now, 0.0, &mut run.random.clone())) };
    }

    /// Ends a strip where its emitter stopped, so that the next is not joined to it.
    pub(crate) fn finish(&mut self, strip: &mut Strip) {
        if let Some(end) = std::mem::take(strip).loose_end() {
            self.lay(end);
        }
    }

    fn lay(&mut self, segment: [Mark; 2]) {
        if self.laid.len() == self.cap {
            self.laid.pop_front();
        }
        self.laid.push_back(segment);
    }

    pub(crate) fn segments<'a>(&'a self, runs: &'a [Run], program: &'a Program) -> impl Iterator<Item = Segment> {
        let edge = |mark: &Mark| {
            let lived = self.lived(mark);
            let half = mark.leftward * mark.width * program.shading.size.at_one(lived) / 2.0;
            let mut colour = Vec4::from(program.shading.colour.each_ref().map(|channel| channel.at_one(lived)));
            colour.w = (colour.w * mark.opacity).clamp(0.0, 1.0);
            Edge { left: mark.centre + half, right: mark.centre - half, along: mark.along, colour }
        };
        let all = self.laid.iter().copied().chain(runs.iter().filter_map(|run| run.strip.loose_end()));
        let living = all.filter(|[_, to]| self.lived(to) < 1.0);
        living.map(move |[from, to]| Segment { from: edge(&from), to: edge(&to), normal: to.normal })
    }
}

impl Strip {
    fn loose_end(&self) -> Option<[Mark; 2]> {
        let (last, tip) = (self.last?, self.tip?);
        (last.centre.distance(tip.centre) > 0.005).then(|| join(last, Mark { opacity: 0.0, ..tip }))
    }
}

/// The share of `step` at which a point that starts at `offset` from a sphere's centre leaves the sphere.
fn exit_share(offset: Vec3, step: Vec3, radius: f32) -> f32 {
    let (a, b, c) = (step.length_squared(), offset.dot(step), offset.length_squared() - radius * radius);
    if a > 0.0 { (((b * b - a * c).max(0.0).sqrt() - b) / a).clamp(0.0, 1.0) } else { 1.0 }
}

/// Sets edges across the way of travel, not across the wheel, so a sideways slide leaves a strip and not a tangle.
fn join(mut from: Mark, mut to: Mark) -> [Mark; 2] {
    let travel = to.centre - from.centre;
    to.leftward = to.normal.cross(travel).normalize_or_zero();
    to.along = from.along + travel.length() / to.width.max(1e-3);
    // In a turn so sharp that the inner side would run backwards, the strip breaks rather than folds.
    let inner_loss = (from.leftward.dot(travel) * from.width / 2.0).abs();
    if from.leftward.dot(to.leftward) <= 0.0 || inner_loss >= travel.length_squared() {
        from.leftward = from.normal.cross(travel).normalize_or_zero();
    }
    [from, to]
}
