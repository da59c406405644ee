//! An engine as loops and a table, for a game engine that plays only samples.

mod clips;
mod command;
mod delivery;
mod drive;
mod loops;
mod table;

use std::path::Path;

use paddock_files::Purpose;
use paddock_formats::sound::Sound;
use paddock_pipeline::{Diagnostic, Result};

pub use self::clips::{EngineClips, clip};
pub(crate) use self::command::{Args, run};
pub use self::delivery::LadderSpec;
use self::loops::{Loop, rms};
use self::table::{Layer, ROWS, Rung, Table, Window};
use crate::cli::{parse_rate, parse_seconds};
use crate::take::{RATE, Take, voice};
use crate::{patch, wav};

/// Above idle.
const DEFAULT_RUNGS: u32 = 7;
const MAX_RUNGS: u32 = 64;
/// The widest that the default leaves between rungs.
const WIDEST: f64 = 1.5;
/// A loop played faster than this sounds like a tape wound forward.
const HIGHEST_PITCH: f64 = 1.2;
/// In RPM. Under it, one engine cycle takes over a second.
const LOWEST_IDLE: f64 = 100.0;
const LOOP_SECONDS: f64 = 2.0;
const MIN_LOOP_SECONDS: f64 = 0.1;
const MAX_LOOP_SECONDS: f64 = 30.0;
/// Of all the loops together, which are held in memory: 25 minutes at 48 kHz.
const MAX_FRAMES: f64 = 72e6;

#[derive(clap::Args, Debug)]
struct Settings {
    /// How many rungs above idle [default: at most 7]
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_RUNGS)))]
    rungs: Option<u32>,
    /// About how long each loop is
    #[arg(long, default_value_t = LOOP_SECONDS, value_parser = |text: &str| parse_seconds(text, MIN_LOOP_SECONDS, MAX_LOOP_SECONDS))]
    seconds: f64,
    /// The sample rate in hertz
    #[arg(long, default_value_t = RATE, value_parser = parse_rate)]
    rate: u32,
}

struct Ladder {
    table: Table,
    /// By rung: off load, then on.
    loops: Vec<[Loop; 2]>,
    tyres: Option<Loop>,
    wind: Option<Loop>,
    shift: Vec<f32>,
}

/// The sound, and the inputs that the user holds in every loop.
struct Studio<'a> {
    sound: &'a Sound,
    held: Vec<(&'a str, f32)>,
    args: &'a Settings,
}

/// With these, only what is not the engine is heard.
const ENGINE_OFF: [(&str, f32); 3] = [("rpm", 0.0), ("throttle", 0.0), ("running", 0.0)];

impl Studio<'_> {
    fn inputs<'a>(&'a self, more: &[(&'a str, f32)]) -> Vec<(&'a str, f32)> {
        [&[("skid", 0.0), ("speed", 0.0)], self.held.as_slice(), more].concat()
    }

    fn take(&self, seconds: f64, inputs: &[(&str, f32)]) -> Take {
        Take { rate: self.args.rate, ..Take::new(seconds, &self.inputs(inputs)) }
    }

    /// The rung nearest to `rpm` whose whole cycles fill whole frames.
    fn rung(&self, nth: u32, rpm: f64) -> Result<(Rung, [Loop; 2])> {
        let (rate, rpm_a_hertz) = (f64::from(self.args.rate), 60.0 * patch::turns_a_cycle(self.sound));
        let cycles = (self.args.seconds * rpm / rpm_a_hertz).round().max(1.0);
        let frames = (cycles * rate * rpm_a_hertz / rpm).ceil();
        let (rpm, cycles, frames) = (cycles * rate * rpm_a_hertz / frames, cycles as usize, frames as usize);
        let cut = |throttle: f32| {
            let inputs = self.inputs(&[("rpm", rpm as f32), ("throttle", throttle)]);
            Loop::cut(self.sound, &inputs, frames, cycles, self.args.rate)
        };
        let [off_load, on_load] = ["off", "on"].map(|load| format!("{load}_{nth:02}_{rpm:.0}.wav"));
        Ok((Rung { rpm, cycles, frames, on_load, off_load }, [cut(0.0)?, cut(f32::MAX)?]))
    }

    /// What `input` adds with the engine off, looped at its highest, if the sound has such an input.
    fn layer(&self, file: &'static str, input: &'static str) -> Result<(Option<Layer>, Option<Loop>)> {
        let Some([low, high]) = self.sound.inputs.get(input).map(|input| input.range) else { return Ok((None, None)) };
        let (rate, frames) = (self.args.rate, (self.args.seconds * f64::from(self.args.rate)) as usize);
        let at = |value: f32| {
            Loop::cut(self.sound, &self.inputs(&[ENGINE_OFF.as_slice(), &[(input, value)]].concat()), frames, 1, rate)
        };
        let loudest = at(high)?;
        let row = |row: usize| {
            let value = low + (high - low) * row as f32 / (ROWS - 1) as f32;
            Ok([f64::from(value), rms(&at(value)?.samples) / rms(&loudest.samples).max(1e-9)])
        };
        Ok((Some(Layer { file, input, gain: (0..ROWS).map(row).collect::<Result<_>>()? }), Some(loudest)))
    }

    fn ladder(&self, name: &str, [idle, redline]: [f64; 2], count: u32) -> Result<Ladder> {
        let rungs =
            (0..=count).map(|nth| self.rung(nth, idle * libm::pow(redline / idle, f64::from(nth) / f64::from(count))));
        let (rungs, mut loops): (Vec<Rung>, Vec<[Loop; 2]>) = rungs.collect::<Result<_>>()?;
        let mut windows = Vec::new();
        for upper in 1..loops.len() {
            // A pipe can turn the firing note over between two rungs. Turning a loop back is inaudible, and
            // stops the pair from cancelling.
            let likeness = |(a, b): (&Loop, &Loop)| a.covariance(b) / (rms(&a.samples) * rms(&b.samples)).max(1e-20);
            if loops[upper - 1].iter().zip(&loops[upper]).map(likeness).sum::<f64>() < 0.0 {
                loops[upper].iter_mut().flat_map(|each| &mut each.samples).for_each(|sample| *sample = -*sample);
            }
            let rpm = [rungs[upper - 1].rpm, rungs[upper].rpm];
            let [off_load, on_load] =
                [0, 1].map(|load| table::fade(rpm, [&loops[upper - 1][load], &loops[upper][load]]));
            windows.push(Window { rpm, rungs: [upper - 1, upper], on_load, off_load });
        }
        let ((tyre_layer, tyres), (wind_layer, wind)) =
            (self.layer("tyres.wav", "skid")?, self.layer("wind.wav", "speed")?);
        let table = Table {
            format: "paddock/ladder",
            version: paddock_formats::VERSION,
            sound: name.to_owned(),
            sample_rate: self.args.rate,
            rungs,
            windows,
            tyres: tyre_layer,
            wind: wind_layer,
            start: "start.wav",
            stop: "stop.wav",
            shift: "shift.wav",
        };
        let shift = self.take(0.3, &[ENGINE_OFF.as_slice(), &[("shift", 1.0)]].concat());
        let shift = shift.render(&Sound { duration: Some(0.3), fade_in: 0.0, fade_out: 0.05, ..self.sound.clone() })?;
        Ok(Ladder { table, loops, tyres, wind, shift })
    }

    /// From the starter to idle.
    fn start(&self) -> Result<Vec<f32>> {
        let starting = Sound { duration: Some(2.5), fade_out: 0.3, ..self.sound.clone() };
        self.take(2.5, &[("starter", 1.0)]).render(&starting)
    }

    /// From idle to silence.
    fn stop(&self) -> Result<Vec<f32>> {
        let mut voice = voice(self.sound, self.args.rate)?;
        for (name, value) in self.inputs(&[]) {
            voice.input(name).inspect(|input| voice.set(*input, value));
        }
        let second = self.args.rate as usize;
        let mut samples = vec![0.0; second + (second as f32 * (self.sound.fade_out + 0.05)) as usize];
        voice.render(&mut samples[..second]);
        voice.stop();
        voice.render(&mut samples[second..]);
        Ok(samples.split_off(second))
    }

    fn files(&self, ladder: &Ladder) -> Result<Vec<(String, Vec<u8>)>> {
        let (table, rate) = (&ladder.table, self.args.rate);
        let rungs =
            table.rungs.iter().flat_map(|rung| [&*rung.off_load, &*rung.on_load]).zip(ladder.loops.as_flattened());
        let layers = [(&table.tyres, &ladder.tyres), (&table.wind, &ladder.wind)];
        let layers = layers.into_iter().filter_map(|(layer, samples)| Some((layer.as_ref()?.file, samples.as_ref()?)));
        let mut files: Vec<_> =
            rungs.chain(layers).map(|(name, each)| (name.to_owned(), wav::encode_loop(&each.samples, rate))).collect();

        let moments = drive::moments(self.sound, rate);
        let one_shots = [
            (table.start, self.start()?),
            (table.stop, self.stop()?),
            (table.shift, ladder.shift.clone()),
            ("drive_loops.wav", drive::from_loops(ladder, &moments)),
            ("drive_live.wav", drive::live(self.sound, &moments, &self.inputs(&[]), rate)?),
        ];
        files.extend(one_shots.map(|(name, samples)| (name.to_owned(), wav::encode(&samples, rate))));
        let text = paddock_formats::json::to_text(table).map_err(Diagnostic::failure)?;
        files.push(("ladder.json".to_owned(), text.into_bytes()));
        Ok(files)
    }
}

/// The files of a ladder, by name, and what its maker should know.
struct Baked {
    files: Vec<(String, Vec<u8>)>,
    rungs: u32,
    /// The ratio between neighbouring rungs.
    spacing: f64,
    /// How many rungs would keep every loop within [`HIGHEST_PITCH`].
    enough_rungs: u32,
}

/// A folder has room for one ladder, whether a command or a delivery makes it.
fn purpose(folder: &Path, sound: &str) -> Purpose {
    Purpose::new(folder, "ladder", format!("the ladder of `{}`", sound.trim_start_matches("builtin:")))
}

/// How many rungs above idle keep neighbours within `ratio` of each other.
fn rungs_needed([idle, redline]: [f64; 2], ratio: f64) -> u32 {
    (libm::log(redline / idle) / libm::log(ratio * 0.9999)).ceil().max(1.0) as u32
}

/// The range of RPM, and how many rungs go above idle.
fn plan(name: &str, sound: &Sound, args: &Settings) -> Result<([f64; 2], u32)> {
    let range = sound.rev_range().map(|range| range.map(f64::from)).filter(|_| sound.duration.is_none());
    // A motor that stops has no idle. Its lowest loop is played slower and slower, down to nothing.
    let lowest = |redline: f64| (redline / libm::pow(0.999 * WIDEST, DEFAULT_RUNGS.into())).max(LOWEST_IDLE);
    let range = range.map(|[idle, redline]| [if idle < LOWEST_IDLE { lowest(redline) } else { idle }, redline]);
    let Some(range) = range.filter(|[idle, redline]| *redline > 1.01 * idle) else {
        let error = Diagnostic::failure(format!("`{name}` is not an engine, so it has no ladder"));
        let hint = "it needs no `duration`, and an input `rpm` whose default, the idle, is below a redline of over 100";
        return Err(error.hint(hint).into());
    };
    let needed = |ratio: f64| rungs_needed(range, ratio);
    if args.rungs.is_none() && needed(WIDEST) > DEFAULT_RUNGS {
        let message = format!("{} to {} RPM is too wide for {DEFAULT_RUNGS} rungs {WIDEST} apart", range[0], range[1]);
        let hint = format!("pass `--rungs {}` or more, or lower the recipe's `redline`", needed(WIDEST));
        return Err(Diagnostic::failure(message).hint(hint).into());
    }
    let count = args.rungs.unwrap_or(needed(HIGHEST_PITCH).min(DEFAULT_RUNGS));
    if f64::from(2 * (count + 1)) * args.seconds * f64::from(args.rate) > MAX_FRAMES {
        let error = Diagnostic::failure(format!("these loops would come to more than {MAX_FRAMES} samples"));
        return Err(error.hint("lower `--rungs`, `--seconds` or `--rate`").into());
    }
    Ok((range, count))
}

fn bake(name: &str, sound: &Sound, held: &[(String, f32)], args: &Settings) -> Result<Baked> {
    let (range, count) = plan(name, sound, args)?;
    let studio = Studio { sound, held: held.iter().map(|(name, value)| (name.as_str(), *value)).collect(), args };
    let files = studio.files(&studio.ladder(name, range, count)?)?;
    let spacing = libm::pow(range[1] / range[0], 1.0 / f64::from(count));
    Ok(Baked { files, rungs: count, spacing, enough_rungs: rungs_needed(range, HIGHEST_PITCH) })
}
