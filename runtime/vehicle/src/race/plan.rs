//! The speed that a driver means to have at each point of a line.

use paddock_formats::level::Line;
use paddock_formats::motion::{GRAVITY, Wheeled};
use paddock_formats::track::{Course, Sample};

/// Metres between the points of a plan.
const STEP: f32 = 2.0;
/// The share of the rollover threshold that a tall vehicle's driver dares.
const ROLLOVER_SHARE: f32 = 0.8;
/// The share of the downforce that adds grip. Load sensitivity and the balance between the axles take the rest.
const DOWNFORCE_SHARE: f32 = 0.4;
/// The share of the braking that is planned for. The rest is for catching up with the plan.
const BRAKING_SHARE: f32 = 0.94;
/// The further share of the braking given up in a full turn, as the front tyres do most of both.
const NOSE_HEAVY: f32 = 0.3;
/// Metres either side over which a crest is measured.
const CREST_SPAN: f32 = 8.0;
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
    /// The cornering that the driver uses on the level, in g.
    pub(super) grip: f32,
    /// In m/s².
    pub(super) braking: f32,
}

/// A driver's own line, and the centreline, whose speeds serve for any fixed offset.
#[derive(Debug)]
pub(super) struct Plans {
    pub(super) own: Plan,
    pub(super) centre: Plan,
}

impl Plans {
    pub(super) fn new(course: &Course, line: Line, spec: &Wheeled, pace: f32) -> Self {
        Self { own: Plan::new(course, line, spec, pace), centre: Plan::new(course, Line::Centre, spec, pace) }
    }

    /// [`Plan::speed`] for a driver who is `off_line`, from 0 to 1.
    pub(super) fn speed(&self, distance: f32, off_line: f32) -> (f32, f32) {
        let (own, centre) = (self.own.speed(distance), self.centre.speed(distance));
        let share = if centre.0 < own.0 { off_line } else { 0.0 };
        (own.0 + (centre.0 - own.0) * share, own.1 + (centre.1 - own.1) * share)
    }
}

impl Plan {
    fn new(course: &Course, line: Line, spec: &Wheeled, pace: f32) -> Self {
        let sheet = &spec.spec_sheet;
        let grip = pace * sheet.grip.min(ROLLOVER_SHARE * sheet.rollover_threshold.unwrap_or(f32::MAX));
        let braking = pace * BRAKING_SHARE * sheet.braking * GRAVITY;
        let count = ((course.length() / STEP).ceil() as usize).max(1);
        let mut plan = Self { line, step: course.length() / count as f32, speeds: Vec::new(), grip, braking };
        let downforce = DOWNFORCE_SHARE * spec.downforce(1.0) / spec.mass;

        let samples: Vec<Sample> = (0..=count).map(|index| course.at(index as f32 * plan.step)).collect();
        // For each point, the tyres' load and the side force that they must give, for each kilogram, as
        // `constant + factor · speed²`.
        let forces: Vec<([f32; 2], [f32; 2])> = samples
            .iter()
            .map(|sample| {
                let curvature = plan.curvature(sample);
                let (inward, upright) = libm::sincosf(-sample.banking * curvature.signum());
                let grade = |ahead: f32| course.at(sample.distance + ahead).forward.y;
                let dip = (grade(CREST_SPAN) - grade(-CREST_SPAN)) / (2.0 * CREST_SPAN);
                let load = [GRAVITY * upright, curvature.abs() * inward + dip.min(0.0) + downforce];
                (load, [-GRAVITY * inward, curvature.abs() * upright])
            })
            .collect();
        let cornering = |(load, side): &([f32; 2], [f32; 2])| {
            let squared = (grip * load[0] - side[0]) / (side[1] - grip * load[1]).max(1e-9);
            squared.max(SLOWEST * SLOWEST).sqrt().min(1.1 * sheet.top_speed)
        };
        plan.speeds = forces.iter().map(cornering).collect();
        if !course.closed() {
            plan.speeds[count.saturating_sub((END_ROOM / STEP) as usize)..].fill(0.0);
        }

        // Backwards from each corner, with the grip that cornering leaves. Twice round carries it over the line.
        for _ in 0..2 {
            for index in (0..count).rev() {
                let (sample, (load, side)) = (&samples[index], forces[index]);
                let squared = plan.speeds[index + 1] * plan.speeds[index + 1];
                let load = (load[0] + load[1] * squared).max(f32::EPSILON);
                let used = ((side[0] + side[1] * squared) / (grip * load)).clamp(0.0, 1.0);
                let tyres =
                    braking * (load / GRAVITY).min(1.0) * (1.0 - used * used).sqrt() * (1.0 - NOSE_HEAVY * used);
                let slowing = tyres + spec.drag(1.0) * squared / spec.mass + GRAVITY * sample.forward.y;
                let length = plan.step * (1.0 - sample.curvature * plan.offset(sample)).max(0.1);
                plan.speeds[index] = plan.speeds[index].min((squared + 2.0 * slowing.max(0.1) * length).sqrt());
            }
            if course.closed() {
                plan.speeds[count] = plan.speeds[0];
            }
        }
        plan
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
