//! The speed that a driver means to have at each point of a line.

use paddock_formats::level::Line;
use paddock_formats::motion::GRAVITY;
use paddock_formats::track::{Course, Sample};

use super::Performance;

/// Metres between the points of a plan.
const STEP: f32 = 2.0;
/// The share of the rollover threshold that a tall vehicle's driver dares.
const ROLLOVER_SHARE: f32 = 0.8;
/// The share of the braking that is planned for. The rest is for catching up with the plan.
const BRAKING_SHARE: f32 = 0.94;
/// The further share of the braking given up in a full turn, as the front tyres do most of both.
const NOSE_HEAVY: f32 = 0.3;
/// Metres either side over which a crest is measured.
const CREST_SPAN: f32 = 8.0;
/// The same for the lip of a jump, and how many times its weight may be thrown off there. That is a short flight.
const LIP: (f32, f32) = (3.0, 2.2);
/// The share of its pace that a driver gives up as the road's grip falls to nothing, where a slide is slow to catch.
const CAUTION: f32 = 0.2;
/// Metres short of an open road's end at which a driver stops.
const END_ROOM: f32 = 6.0;
/// In m/s: the least speed planned, short of a road's end.
const SLOWEST: f32 = 4.0;

#[derive(Debug)]
pub(super) struct Plan {
    line: Line,
    step: f32,
    /// From the start to the end, both included.
    speeds: Vec<f32>,
    pace: f32,
    /// The vehicle's, in g: the cornering on dry tarmac, what it dares for fear of rolling over, and the braking.
    limits: [f32; 3],
}

/// A driver's own line, and the centreline, whose speeds serve for any fixed offset.
#[derive(Debug)]
pub(super) struct Plans {
    pub(super) own: Plan,
    pub(super) centre: Plan,
}

impl Plans {
    pub(super) fn new(course: &Course, line: Line, spec: &Performance, pace: f32) -> Self {
        Self { own: Plan::new(course, line, spec, pace), centre: Plan::new(course, Line::Centre, spec, pace) }
    }

    /// [`Plan::speed`] for a driver who is `off_line`, from 0 to 1.
    pub(super) fn speed(&self, distance: f32, off_line: f32) -> (f32, f32) {
        let (own, centre) = (self.own.speed(distance), self.centre.speed(distance));
        let share = if centre.0 < own.0 { off_line } else { 0.0 };
        (own.0 + (centre.0 - own.0) * share, own.1 + (centre.1 - own.1) * share)
    }
}

/// The road at one point of a plan.
struct Point {
    /// The tyres' load and the side force that they must give, for each kilogram, as `constant + factor · speed²`.
    load: [f32; 2],
    side: [f32; 2],
    /// How sharply the road falls away, as a curvature.
    lip: f32,
    surface: f32,
    grade: f32,
    /// Of the line, to the next point.
    length: f32,
}

impl Point {
    /// The load at a speed that is `squared`, and the share of `grip` that cornering takes.
    fn usage(&self, squared: f32, grip: f32) -> (f32, f32) {
        let load = (self.load[0] + self.load[1] * squared).max(f32::EPSILON);
        (load, ((self.side[0] + self.side[1] * squared) / (grip * load)).clamp(0.0, 1.0))
    }
}

impl Plan {
    pub(super) fn new(course: &Course, line: Line, spec: &Performance, pace: f32) -> Self {
        let count = ((course.length() / STEP).ceil() as usize).max(1);
        let limits = [spec.grip, ROLLOVER_SHARE * spec.rollover_threshold, spec.braking];
        let mut plan = Self { line, step: course.length() / count as f32, speeds: Vec::new(), pace, limits };
        let points: Vec<Point> = (0..=count).map(|index| plan.point(course, spec, index)).collect();
        let cornering = |Point { load, side, lip, surface, .. }: &Point| {
            let grip = plan.grip(*surface);
            let squared = (grip * load[0] - side[0]) / (side[1] - grip * load[1]).max(1e-9);
            squared.min(LIP.1 * GRAVITY / lip).max(SLOWEST * SLOWEST).sqrt().min(1.1 * spec.top_speed)
        };
        plan.speeds = points.iter().map(cornering).collect();
        if !course.closed() {
            plan.speeds[count.saturating_sub((END_ROOM / STEP) as usize)..].fill(0.0);
        }

        // Backwards from each corner, with the grip that cornering leaves. Twice round carries it over the line.
        for _ in 0..2 {
            for (index, point) in points[..count].iter().enumerate().rev() {
                let squared = plan.speeds[index + 1] * plan.speeds[index + 1];
                let (load, used) = point.usage(squared, plan.grip(point.surface));
                let braking = plan.braking(point.surface);
                let tyres =
                    braking * (load / GRAVITY).min(1.0) * (1.0 - used * used).sqrt() * (1.0 - NOSE_HEAVY * used);
                let slowing = tyres + spec.drag * squared + GRAVITY * point.grade;
                plan.speeds[index] = plan.speeds[index].min((squared + 2.0 * slowing.max(0.1) * point.length).sqrt());
            }
            if course.closed() {
                plan.speeds[count] = plan.speeds[0];
            }
        }
        plan
    }

    fn point(&self, course: &Course, spec: &Performance, index: usize) -> Point {
        let sample = course.at(index as f32 * self.step);
        let curvature = self.curvature(&sample);
        let (inward, upright) = libm::sincosf(-sample.banking * curvature.signum());
        let grade = |ahead: f32| course.at(sample.distance + ahead).forward.y;
        let dip = |span: f32| (grade(span) - grade(-span)) / (2.0 * span);
        Point {
            load: [GRAVITY * upright, curvature.abs() * inward + dip(CREST_SPAN).min(0.0) + spec.downforce],
            side: [-GRAVITY * inward, curvature.abs() * upright],
            lip: (-dip(LIP.0)).max(1e-9),
            surface: course.grip_at(sample.distance).min(course.grip_at(sample.distance + 2.0 * STEP)),
            grade: sample.forward.y,
            length: self.step * (1.0 - sample.curvature * self.offset(&sample)).max(0.1),
        }
    }

    /// The seconds that it takes from the distance `from` to `to`: a flying lap of a circuit, and otherwise from rest.
    pub(super) fn time(&self, course: &Course, spec: &Performance, [from, to]: [f32; 2]) -> f32 {
        let count = self.speeds.len() - 1;
        let [first, last] = [from, to].map(|distance| (distance / self.step).round() as usize);
        let run_up = if course.closed() { count } else { 0 };
        let (mut speed, mut seconds) = (0.0_f32, 0.0);
        for step in first..last + run_up {
            let (index, squared) = (step % count, speed * speed);
            let point = self.point(course, spec, index);
            let (_, used) = point.usage(squared, self.grip(point.surface) / self.pace);
            let tyres = spec.traction_limit * point.surface * GRAVITY * (1.0 - used * used).sqrt();
            let losses = spec.drag * squared + GRAVITY * (point.grade + course.drag_at(index as f32 * self.step));
            let reached = (squared + 2.0 * (tyres.min(spec.thrust(speed)) - losses) * point.length).max(1.0).sqrt();
            let next = reached.min(self.speeds[index + 1].max(1.0)).min(spec.top_speed);
            seconds += if step < first + run_up { 0.0 } else { 2.0 * point.length / (speed + next) };
            speed = next;
        }
        seconds
    }

    /// The share of a `surface`'s grip that the driver counts on.
    fn trusted(surface: f32) -> f32 {
        surface * (1.0 - CAUTION * (1.0 - surface).max(0.0))
    }

    /// The cornering that the driver uses on a level road of this grip, in g.
    pub(super) fn grip(&self, surface: f32) -> f32 {
        self.pace * (self.limits[0] * Self::trusted(surface)).min(self.limits[1]).max(f32::EPSILON)
    }

    /// The same for braking, in m/s². More grip than tarmac's may be more than the brakes can use.
    pub(super) fn braking(&self, surface: f32) -> f32 {
        self.pace * BRAKING_SHARE * self.limits[2] * GRAVITY * Self::trusted(surface).min(1.0)
    }

    pub(super) fn line(&self) -> Line {
        self.line
    }

    pub(super) fn offset(&self, sample: &Sample) -> f32 {
        if self.line == Line::Racing { sample.line_offset } else { 0.0 }
    }

    pub(super) fn curvature(&self, sample: &Sample) -> f32 {
        if self.line == Line::Racing { sample.line_curvature } else { sample.curvature }
    }

    /// The speed at a distance within the course, and how fast it changes for a vehicle that keeps to it.
    pub(super) fn speed(&self, distance: f32) -> (f32, f32) {
        let index = ((distance / self.step) as usize).min(self.speeds.len() - 2);
        let [from, to] = [self.speeds[index], self.speeds[index + 1]].map(|speed| speed * speed);
        let share = (distance / self.step - index as f32).clamp(0.0, 1.0);
        ((from + (to - from) * share).sqrt(), (to - from) / (2.0 * self.step))
    }
}
