//! One drive through the gears, played twice: by the patch, and from the loops and their table alone.

use paddock_formats::sound::Sound;
use paddock_pipeline::Result;

use super::Ladder;
use super::table::look_up;
use crate::drivetrain::Drivetrain;
use crate::take::{STEP, Take};

/// Seconds at which the driver sets off, lifts, and stops.
const TIMES: [f32; 3] = [1.0, 12.0, 16.0];
const HIGHEST_GEAR: u8 = 4;
/// How long a game would take to move between the off-load loops and the on-load ones, in seconds.
const LOAD_LAG: f32 = 0.02;

/// The state of the car for one step of frames.
pub(super) struct Moment {
    rpm: f32,
    throttle: f32,
    speed: f32,
    shift: bool,
}

pub(super) fn moments(sound: &Sound, rate: u32) -> Vec<Moment> {
    let (mut car, seconds) = (Drivetrain::new(sound), STEP as f32 / rate as f32);
    let moment = |step: u32| {
        let time = step as f32 * seconds;
        let pulling = (TIMES[0]..TIMES[1]).contains(&time);
        let shift = pulling && (car.gear == 0 || (car.gear < HIGHEST_GEAR && car.rpm > 0.97 * car.redline));
        let shift = shift && car.settled();
        if shift {
            car.shift(car.gear + 1);
        }
        let throttle = car.step(if pulling && car.rpm < car.redline { 1.0 } else { 0.0 }, seconds);
        Moment { rpm: car.rpm.min(car.redline), throttle, speed: car.speed(), shift }
    };
    (0..(TIMES[2] / seconds) as u32).map(moment).collect()
}

pub(super) fn live(sound: &Sound, moments: &[Moment], held: &[(&str, f32)], rate: u32) -> Result<Vec<f32>> {
    let seconds = STEP as f64 / f64::from(rate);
    let mut take = Take { rate, ..Take::new(moments.len() as f64 * seconds, held) };
    for (step, now) in moments.iter().enumerate() {
        let inputs =
            [("rpm", now.rpm), ("throttle", now.throttle), ("speed", now.speed), ("shift", f32::from(now.shift))];
        take.changes.extend(inputs.map(|(name, value)| (step as f64 * seconds, name.to_owned(), value)));
    }
    take.render(sound)
}

pub(super) fn from_loops(ladder: &Ladder, moments: &[Moment]) -> Vec<f32> {
    let (table, rate) = (&ladder.table, f64::from(ladder.table.sample_rate));
    let mut out = vec![0.0; moments.len() * STEP];
    let (mut cycles, mut load) = (0.0, 0.0);
    for (step, now) in moments.iter().enumerate() {
        let rpm = f64::from(now.rpm);
        let window =
            &table.windows[table.windows.partition_point(|window| window.rpm[1] < rpm).min(table.windows.len() - 1)];
        let gains = [&window.off_load, &window.on_load].map(|rows| look_up(rows, rpm));
        let rung = &table.rungs[window.rungs[0]];
        let wind_gain = table.wind.as_ref().map_or(0.0, |wind| look_up(&wind.gain, now.speed.into())[1] as f32);
        for (frame, sample) in (step * STEP..).zip(&mut out[step * STEP..][..STEP]) {
            load += (now.throttle - load) / (LOAD_LAG * rate as f32);
            for (layer, share) in [1.0 - load, load].into_iter().enumerate() {
                for (rung, gain) in window.rungs.iter().zip(&gains[layer][1..]) {
                    *sample += ladder.loops[*rung][layer].at(cycles) * share * *gain as f32;
                }
            }
            *sample += ladder.wind.as_ref().map_or(0.0, |wind| wind_gain * wind.samples[frame % wind.samples.len()]);
            cycles += rpm / rung.rpm * rung.cycles as f64 / rung.frames as f64;
        }
        if now.shift {
            out[step * STEP..].iter_mut().zip(&ladder.shift).for_each(|(out, shift)| *out += shift);
        }
    }
    out
}
