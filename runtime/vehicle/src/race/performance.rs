//! What a vehicle can do, as far as planning a lap needs to know.

use paddock_formats::level::{Line, USUAL_PACE};
use paddock_formats::motion::Motion;
use paddock_formats::track::{Course, Track};
use paddock_formats::vehicle::Vehicle;

use super::Timing;
use super::plan::Plan;
use crate::NotWheeled;

/// The share of the downforce that adds grip. Load sensitivity and the balance between the axles take the rest.
const DOWNFORCE_SHARE: f32 = 0.4;
/// In m/s: the step of the table of thrust, and the speed below which a slipping clutch holds the thrust level.
const THRUST_STEP: f32 = 2.0;
const WALKING: f32 = 4.0;

#[derive(Clone, Debug)]
pub struct Performance {
    /// These four are in g, on dry tarmac.
    pub(super) grip: f32,
    pub(super) rollover_threshold: f32,
    pub(super) braking: f32,
    pub(super) traction_limit: f32,
    pub(super) top_speed: f32,
    /// These three are for each kilogram. The first two are at 1 m/s.
    pub(super) downforce: f32,
    pub(super) drag: f32,
    thrust: Vec<f32>,
}

impl Performance {
    pub fn of(vehicle: &Vehicle) -> Result<Self, NotWheeled> {
        let Motion::Wheeled(spec) = &vehicle.motion else { return Err(NotWheeled) };
        let sheet = &spec.spec_sheet;
        Ok(Self {
            grip: sheet.grip,
            rollover_threshold: sheet.rollover_threshold.unwrap_or(f32::MAX),
            braking: sheet.braking,
            traction_limit: sheet.traction_limit,
            top_speed: sheet.top_speed,
            downforce: DOWNFORCE_SHARE * spec.downforce(1.0) / spec.mass,
            drag: spec.drag(1.0) / spec.mass,
            thrust: table(sheet.top_speed, |speed| spec.thrust(&vehicle.wheels, speed) / spec.mass),
        })
    }

    /// A car of 1,300 kg and 200 kW on road tyres, by which to judge a road that no vehicle is named for.
    pub fn of_a_typical_car() -> Self {
        let (mass, power, top_speed) = (1300.0, 200e3, 70.0);
        Self {
            grip: 1.0,
            rollover_threshold: f32::MAX,
            braking: 1.0,
            traction_limit: 0.6,
            top_speed,
            downforce: 0.0,
            drag: 0.42 / mass,
            thrust: table(top_speed, |speed| power / mass / speed),
        }
    }

    /// The acceleration that the engine would give with grip enough.
    pub(super) fn thrust(&self, speed: f32) -> f32 {
        self.thrust[((speed / THRUST_STEP) as usize).min(self.thrust.len() - 1)]
    }

    /// The seconds that an AI of the usual pace should take for a flying lap, or for a stage from its start line.
    pub fn predicted_time(&self, track: &Track, course: &Course) -> f32 {
        let Timing { start, lap_length, .. } = Timing::new(track, course, 1);
        Plan::new(course, Line::Racing, self, USUAL_PACE).time(course, self, [start, start + lap_length])
    }
}

fn table(top_speed: f32, thrust: impl Fn(f32) -> f32) -> Vec<f32> {
    let steps = (top_speed.min(1000.0) / THRUST_STEP) as u16;
    (0..=steps).map(|step| thrust((f32::from(step) * THRUST_STEP).max(WALKING))).collect()
}
