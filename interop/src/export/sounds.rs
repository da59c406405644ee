//! The engine's loops with the gear strings that play them, and the horn.

use gen_audio::EngineClips;
use paddock_formats::motion::Wheeled;
use paddock_pipeline::{Kind, Project, Result};

use super::prediction::{NEARLY_TOP, Pull};
use crate::game::gear::{self, ENGINE, Gear, JOLT, LEAST_SHIFT_SPEED, Loop, MOST_GEARS};
use crate::game::properties::{self, OWN};
use crate::xml::Element;

/// A loop that plays more than this much too fast sounds like a tape wound forward.
const HIGHEST_PITCH: f32 = 0.2;
/// The share of the redline at which it changes up.
const SHIFT_POINT: f32 = 0.95;
/// As many as the stock 4x4 has.
const MOST_EXPORTED_GEARS: usize = 4;
/// The share of the run to top speed that may be lost to the upshifts' jolts.
const MOST_LOST: f32 = 0.1;
/// The least and the most seconds that the revs take to rise through a gear.
const GEAR_SECONDS: [f32; 2] = [0.8, 6.0];
/// Seconds for the revs to fall from the redline to idle.
const FALLING_SECONDS: f32 = 1.5;
const HORN_SECONDS: f32 = 0.6;
const ONE_SHOTS: [&str; 3] = ["sound_start", "sound_shut_off", "sound_no_fuel_shut_off"];

pub(super) struct Clip {
    /// In `sounds.xml`, in the bundle, and as a file.
    pub(super) name: String,
    pub(super) wav: Vec<u8>,
    pub(super) loops: bool,
}

/// Takes every sound of the engine out of `vehicle`.
pub(super) fn silence_engine(vehicle: &mut Element) {
    let names = (0..=MOST_GEARS).map(gear::name).chain(ONE_SHOTS.map(str::to_owned));
    names.for_each(|name| properties::remove(vehicle, ENGINE, &name));
}

/// Bakes the recipe `sound`, and has `vehicle` play it. Each clip's name starts with `stem`.
pub(super) fn add_engine(
    project: &Project,
    sound: &str,
    (vehicle, stem): (&mut Element, &str),
    motion: &Wheeled,
    pull: &Pull,
) -> Result<Vec<Clip>> {
    let revs = [motion.engine.idle_rpm, motion.engine.redline_rpm];
    let baked = project.with_job(sound, Kind::Sound, |job| EngineClips::bake(sound, &gen_audio::compile(job)?, revs));
    let EngineClips { loops, start, stop, shift, .. } = baked.finish()?;
    let rungs: Vec<(f32, String)> = loops.iter().map(|(rpm, _)| (*rpm as f32, format!("{stem}_{rpm:.0}_lp"))).collect();
    let [start, stop] = [("start", start), ("stop", stop)].map(|(what, wav)| once(stem, what, wav));
    let shift = shift.map(|wav| once(stem, "shift", wav));
    let gears = chosen_gears(&rungs, &motion.gearbox.ratios, shift.as_ref().map_or("", |clip| &clip.name), pull);
    let shift = shift.filter(|_| gears.len() > 1);

    for (index, gear) in gears.iter().enumerate() {
        properties::set(vehicle, ENGINE, &gear::name(index), &gear.to_text());
    }
    for (property, clip) in ONE_SHOTS.into_iter().zip([&start, &stop, &stop]) {
        properties::set(vehicle, ENGINE, property, &clip.name);
    }
    let loops = rungs.into_iter().zip(loops).map(|((_, name), (_, wav))| Clip { name, wav, loops: true });
    Ok(loops.chain([start, stop]).chain(shift).collect())
}

pub(super) fn add_horn(project: &Project, sound: &str, (vehicle, stem): (&mut Element, &str)) -> Result<Clip> {
    let baked = project.with_job(sound, Kind::Sound, |job| gen_audio::clip(&gen_audio::compile(job)?, HORN_SECONDS));
    let clip = once(stem, "horn", baked.finish()?);
    properties::set(vehicle, OWN, "hornSound", &clip.name);
    Ok(clip)
}

fn once(stem: &str, what: &str, wav: Vec<u8>) -> Clip {
    Clip { name: format!("{stem}_{what}"), wav, loops: false }
}

/// Each upshift costs speed and gains only a sound, so it has as many gears as it can afford.
fn chosen_gears(rungs: &[(f32, String)], ratios: &[f32], shift: &str, pull: &Pull) -> Vec<Gear> {
    let is_affordable = |gears: &Vec<Gear>| {
        let run = pull.through(gears);
        // A shift that comes once it is up to speed is a jolt for nothing.
        run.upshifts + 1 == gears.len() && run.seconds_lost_to_upshifts <= MOST_LOST * run.seconds_to_top_speed
    };
    let with = |count: usize| gears(rungs, (ratios, count), shift, pull);
    (2..=ratios.len().min(MOST_EXPORTED_GEARS)).rev().map(with).find(is_affordable).unwrap_or_else(|| with(1))
}

/// `count` gears, spread over the `ratios`. `rungs` are at least two, in rising order. The game has no gearbox, so
/// each gear is timed to end as the vehicle passes the share of its top speed at which a real one would.
fn gears(rungs: &[(f32, String)], (ratios, count): (&[f32], usize), shift: &str, pull: &Pull) -> Vec<Gear> {
    let ratios: Vec<f32> = (0..count).map(|nth| ratios[nth * (ratios.len() - 1) / (count - 1).max(1)]).collect();
    let (idle, redline) = (rungs[0].0, rungs[rungs.len() - 1].0);
    let shift_point = idle + SHIFT_POINT * (redline - idle);
    let (mut entry, mut speed) = (idle, 0.0);
    let gear = |(index, ratio): (usize, &f32)| {
        let end = (NEARLY_TOP * pull.top_speed * ratios[count - 1] / ratio).max(LEAST_SHIFT_SPEED + JOLT);
        let seconds = pull.seconds_between(speed, end).clamp(GEAR_SECONDS[0], GEAR_SECONDS[1]);
        let rate = (shift_point - entry) / seconds;
        entry = ratios.get(index + 1).map_or(idle, |next| (shift_point * next / ratio).max(idle));
        speed = pull.speed_after(speed, seconds) - JOLT;
        let never = (redline + 1.0).max(9999.0);
        let [point, after] = if index + 1 < count { [shift_point, entry] } else { [never; 2] };
        Gear {
            rpm: [idle, redline],
            falling: [(idle - redline) / FALLING_SECONDS, idle, idle],
            rising: [rate, point, after],
            one_shots: [if index == 0 { "" } else { shift }.to_owned(), String::new()],
            loops: (0..rungs.len()).map(|nth| tight_loop(rungs, nth)).collect(),
        }
    };
    ratios.iter().enumerate().map(gear).collect()
}

/// Its pitch follows the RPM exactly, and it is silent by the time that the RPM reaches either neighbour's, so no more
/// than two are ever heard. Slowed loops stay clean, so the window reaches further down than up.
fn tight_loop(rungs: &[(f32, String)], nth: usize) -> Loop {
    let pitch_at = |rung: usize| rungs[rung].0 / rungs[nth].0 - 1.0;
    let below = nth.checked_sub(1).map(|lower| -pitch_at(lower));
    let above = (nth + 1 < rungs.len()).then(|| pitch_at(nth + 1));
    let fade = below.into_iter().chain(above).fold(HIGHEST_PITCH, f32::min);
    Loop {
        pitch: [pitch_at(0), pitch_at(rungs.len() - 1)],
        volume: [1.0; 2],
        window: [below.map_or(0.0, |below| fade - below), 0.0],
        fade,
        sound: rungs[nth].1.clone(),
    }
}

/// The sounds that `vehicle` names, each once.
pub(super) fn named_by(vehicle: &Element) -> Vec<String> {
    let mut names = indexmap::IndexSet::new();
    for (name, property) in properties::table(vehicle).into_values().flatten() {
        let value = property.attribute("value").unwrap_or_default().trim();
        if (0..MOST_GEARS).any(|index| name == gear::name(index)) {
            names.extend(gear::sounds(value));
        } else if (name.starts_with("sound_") || name.ends_with("Sound")) && !["", "true", "false"].contains(&value) {
            names.insert(value);
        }
    }
    names.into_iter().map(str::to_owned).collect()
}
