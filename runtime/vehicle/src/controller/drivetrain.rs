//! The engine, the clutch and the gearbox.

use std::f32::consts::TAU;

use paddock_formats::motion::{CHANGE_UP_FLAT_OUT, Wheeled};

use crate::Snapshot;
use crate::scalar::{follow, lerp};

pub(super) const REVERSE: i8 = -1;
const RPM_PER_SPIN: f32 = 60.0 / TAU;
/// In m/s. Below it an automatic changes between forward and reverse.
const STOPPED: f32 = 0.6;
/// Seconds that the brake is held at a stop before it means reverse, so that a stop can be just a stop.
const REVERSE_DELAY: f32 = 0.25;
/// Where an automatic changes up, as shares of the redline: when cruising, and when flat out.
const CHANGE_UP: [f32; 2] = [0.5, CHANGE_UP_FLAT_OUT];
/// Wheelspin alone does not change up: road speed must give this share of the revs.
const ROAD_SHARE: f32 = 0.82;
/// It changes down when that leaves the revs under this share of where it changes up. Being below
/// [`ROAD_SHARE`], it cannot hunt.
const CHANGE_DOWN: f32 = 0.76;
/// Seconds that an automatic stays in a gear.
const DWELL: f32 = 0.35;
/// Seconds in which it forgets a press of the throttle. A key is tapped, and the gear should not follow each tap.
const MEMORY: f32 = 5.0;
/// Seconds in which the revs follow the wheels, and in which a free engine follows the throttle.
const REV_LAG: [f32; 2] = [0.04, 0.16];

#[derive(Clone, Copy, Debug)]
pub(super) struct Drivetrain {
    pub(super) gear: i8,
    pub(super) rpm: f32,
    since_shift: f32,
    braked_at_rest: f32,
    /// How hard the driver has lately been pressing, from 0 to 1.
    urgency: f32,
}

/// How the driven wheels are moving.
#[derive(Clone, Copy)]
pub(super) struct Rolling {
    pub(super) speed: f32,
    /// Their mean spin, and what it would be with no slip.
    pub(super) spin: f32,
    pub(super) road_spin: f32,
    pub(super) grounded: bool,
}

/// What the gearbox offers all the driven wheels together.
#[derive(Clone, Copy, Default)]
pub(super) struct Drive {
    /// 1 forwards and -1 in reverse.
    pub(super) direction: f32,
    /// At full throttle.
    pub(super) torque: f32,
    pub(super) braking: f32,
    pub(super) inertia: f32,
    /// At the redline.
    pub(super) top_spin: f32,
}

fn ratio(spec: &Wheeled, gear: i8) -> f32 {
    let gearbox = &spec.gearbox;
    let forward = || usize::try_from(gear - 1).ok().and_then(|index| gearbox.ratios.get(index)).copied();
    gearbox.final_drive * if gear == REVERSE { -gearbox.reverse } else { forward().unwrap_or_default() }
}

fn top_gear(spec: &Wheeled) -> i8 {
    i8::try_from(spec.gearbox.ratios.len()).unwrap_or(i8::MAX)
}

impl Drivetrain {
    pub(super) fn new() -> Self {
        Self { gear: 1, rpm: 0.0, since_shift: f32::MAX, braked_at_rest: 0.0, urgency: 0.0 }
    }

    /// In the lowest gear that can roll so fast.
    pub(super) fn at_speed(spec: &Wheeled, rolling: Rolling) -> Self {
        let fits = |gear: &i8| rolling.road_spin * ratio(spec, *gear) * RPM_PER_SPIN < spec.engine.redline_rpm;
        Self { gear: (1..top_gear(spec)).find(fits).unwrap_or(top_gear(spec)), ..Self::new() }
    }

    pub(super) fn serialise(&mut self, spec: &Wheeled, snapshot: &mut Snapshot) {
        let mut gear = f32::from(self.gear);
        snapshot.numbers([
            &mut gear,
            &mut self.rpm,
            &mut self.since_shift,
            &mut self.braked_at_rest,
            &mut self.urgency,
        ]);
        self.gear = (gear as i8).clamp(REVERSE, top_gear(spec));
    }

    pub(super) fn resume(&mut self, spec: &Wheeled, gear: i8, rpm: f32) {
        // An automatic that does not know how it has been driven had better keep its gear for a moment.
        *self = Self { gear: gear.clamp(REVERSE, top_gear(spec)), rpm, since_shift: DWELL / 2.0, ..Self::new() };
    }

    fn engage(&mut self, gear: i8) {
        if gear != self.gear {
            (self.gear, self.since_shift) = (gear, 0.0);
        }
    }

    /// A manual change by `steps` gears. One that would over-rev the engine is refused.
    pub(super) fn shift(&mut self, spec: &Wheeled, steps: i8, rolling: Rolling) {
        let gear = self.gear.saturating_add(steps).clamp(REVERSE, top_gear(spec));
        let rpm = rolling.road_spin * ratio(spec, gear) * RPM_PER_SPIN;
        if (-spec.engine.idle_rpm..=spec.engine.redline_rpm).contains(&rpm) || gear > self.gear.max(1) {
            self.engage(gear);
        }
    }

    /// Picks an automatic's gear, and returns the pedals as `[throttle, brake]`: in reverse they change places.
    pub(super) fn select(&mut self, spec: &Wheeled, [ahead, back]: [f32; 2], rolling: Rolling, dt: f32) -> [f32; 2] {
        let asks_reverse = back > 0.0 && ahead == 0.0 && rolling.speed < STOPPED;
        self.braked_at_rest = if asks_reverse { self.braked_at_rest + dt } else { 0.0 };
        if self.braked_at_rest > REVERSE_DELAY {
            self.engage(REVERSE);
        } else if self.gear == 0 || (self.gear == REVERSE && ahead > 0.0 && rolling.speed > -STOPPED) {
            self.engage(1);
        }
        if self.gear == REVERSE {
            return [back, ahead];
        }
        self.urgency = ahead.max(self.urgency - (1.0 - back) * dt / MEMORY);
        if rolling.grounded && self.since_shift > spec.gearbox.shift_time + DWELL {
            let change_up = spec.engine.redline_rpm * lerp(CHANGE_UP[0], CHANGE_UP[1], self.urgency);
            let rpm = |spin: f32, gear: i8| spin * ratio(spec, gear) * RPM_PER_SPIN;
            let revved_out = rpm(rolling.spin, self.gear) > change_up;
            let road_allows = rpm(rolling.road_spin, self.gear) > ROAD_SHARE * change_up;
            if revved_out && road_allows && self.gear < top_gear(spec) {
                self.engage(self.gear + 1);
            } else if let Some(lower) = (1..self.gear).find(|&it| rpm(rolling.road_spin, it) < CHANGE_DOWN * change_up)
            {
                self.engage(lower);
            }
        }
        [ahead, back]
    }

    /// What full throttle would give the driven wheels at `spin`.
    pub(super) fn torque(&self, spec: &Wheeled, spin: f32) -> f32 {
        let ratio = ratio(spec, self.gear);
        let rpm = (spin * ratio * RPM_PER_SPIN).max(spec.engine.launch_rpm);
        spec.engine.torque.at(rpm) * ratio.abs() * spec.gearbox.efficiency
    }

    /// Moves the revs on by a step. With `declutched`, the engine neither drives nor drags.
    pub(super) fn run(&mut self, spec: &Wheeled, throttle: f32, declutched: bool, spin: f32, dt: f32) -> Drive {
        let (engine, ratio) = (&spec.engine, ratio(spec, self.gear));
        // The share of this step that comes after the change, so that its length does not depend on the tick rate.
        let engaged = ((self.since_shift + dt - spec.gearbox.shift_time) / dt).clamp(0.0, 1.0);
        self.since_shift += dt;
        let free = self.gear == 0 || declutched;
        let geared_rpm = if free { 0.0 } else { spin * ratio * RPM_PER_SPIN };
        let races = free && !spec.electric;
        let slipping_rpm = lerp(engine.idle_rpm, if races { engine.redline_rpm } else { engine.launch_rpm }, throttle);
        let locked = geared_rpm > slipping_rpm;
        let rpm = geared_rpm.max(slipping_rpm).min(engine.redline_rpm);
        self.rpm = follow(self.rpm.max(engine.idle_rpm), rpm, REV_LAG[usize::from(!locked)], dt);
        if free {
            return Drive::default();
        }
        let driving = engaged + (1.0 - engaged) * spec.gearbox.shift_drive;
        Drive {
            direction: ratio.signum(),
            torque: driving * engine.torque.at(rpm) * ratio.abs() * spec.gearbox.efficiency,
            braking: engaged * (1.0 - throttle) * engine.braking * spec.braking_share(geared_rpm) * ratio.abs(),
            inertia: if locked { engaged * engine.inertia * ratio * ratio } else { 0.0 },
            top_spin: engine.redline_rpm / RPM_PER_SPIN / ratio.abs(),
        }
    }
}
