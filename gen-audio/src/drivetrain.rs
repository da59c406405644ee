//! The least of a car that makes an engine rev as if driven: a flywheel, six gears and some drag.

use paddock_formats::sound::Sound;

const TOP_GEAR: u8 = 6;
/// The share of the top speed at which each gear reaches the redline.
const GEARING: [f32; TOP_GEAR as usize] = [0.22, 0.34, 0.48, 0.63, 0.8, 1.0];
/// How far past the redline the engine can be pushed, so that its limiter is heard.
const OVER_REV: f32 = 1.04;
/// Seconds that the throttle is lifted for a change of gear.
const SHIFT: f32 = 0.12;

pub(crate) struct Drivetrain {
    pub(crate) idle: f32,
    pub(crate) redline: f32,
    top_speed: f32,
    /// Zero is neutral.
    pub(crate) gear: u8,
    pub(crate) rpm: f32,
    /// As a share of the top speed.
    pace: f32,
    shifting: f32,
}

impl Drivetrain {
    pub(crate) fn new(sound: &Sound) -> Self {
        let [idle, redline] = sound.rev_range().unwrap_or([0.0, 1.0]);
        let top_speed = sound.inputs.get("speed").map_or(0.0, |speed| speed.range[1]);
        Self { idle, redline: redline.max(idle + 1.0), top_speed, gear: 0, rpm: idle, pace: 0.0, shifting: 0.0 }
    }

    /// Goes on as `earlier` was going.
    #[cfg(feature = "live")]
    pub(crate) fn take_over(&mut self, earlier: &Self) {
        (self.gear, self.rpm, self.pace) = (earlier.gear, earlier.rpm, earlier.pace);
    }

    pub(crate) fn speed(&self) -> f32 {
        self.pace * self.top_speed
    }

    pub(crate) fn shift(&mut self, gear: u8) {
        (self.gear, self.shifting) = (gear.min(TOP_GEAR), SHIFT);
    }

    /// Whether the last change of gear is over.
    pub(crate) fn settled(&self) -> bool {
        self.shifting == 0.0
    }

    /// Gives the throttle that the engine gets.
    pub(crate) fn step(&mut self, pedal: f32, seconds: f32) -> f32 {
        self.shifting = (self.shifting - seconds).max(0.0);
        let throttle = if self.shifting > 0.0 { 0.0 } else { pedal };
        let (highest, drag) = (self.redline * OVER_REV, 0.004 + 0.02 * self.pace * self.pace);
        let (settling, lag) = match usize::from(self.gear).checked_sub(1).map(|gear| GEARING[gear]) {
            Some(gearing) => {
                let push = (0.036 * throttle - 0.012 * (1.0 - throttle)) / gearing;
                self.pace = (self.pace + (push - drag) * seconds).clamp(0.0, gearing * OVER_REV);
                // The clutch slips to pull away.
                ((self.pace / gearing * self.redline).max(self.idle * (1.0 + throttle)), 0.06)
            }
            None => {
                self.pace = (self.pace - drag * seconds).max(0.0);
                let free = self.idle + (1.25 * self.redline - self.idle) * throttle;
                (free, if free > self.rpm { 0.45 } else { 0.8 })
            }
        };
        self.rpm = (self.rpm + (settling - self.rpm) * (seconds / lag).min(1.0)).min(highest);
        throttle
    }
}
