//! `render`: a sound to a WAV file.

use std::path::PathBuf;

use paddock_files::{Claim, Error, Purpose};
use paddock_pipeline::{Diagnostic, Result};
use serde_json::json;

use crate::cli::{Source, input_value, parse_rate, parse_seconds};
use crate::take::{RATE, SWEEP, Take};
use crate::{interrupt, spectrogram, wav};

const MAX_SECONDS: f64 = 7200.0;
/// A spectrogram needs the whole sound in memory.
const MAX_PICTURED_FRAMES: u64 = 1 << 26;
const PICTURE: Claim = Claim::Named(&["png", ""]);

#[derive(clap::Args, Debug)]
pub(crate) struct Args {
    /// The sound's recipe. `--set` holds one of its inputs, or overrides a `let`
    sound: String,
    /// The WAV file [default: SOUND.wav]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// How long [default: a one-shot's duration, 10 with --sweep, or else 6]
    #[arg(long, value_parser = |text: &str| parse_seconds(text, 0.001, MAX_SECONDS))]
    seconds: Option<f64>,
    /// Rev from idle to the redline and back every ten seconds, with throttle, speed and skid to match
    #[arg(long)]
    sweep: bool,
    /// Change an input, or fire a trigger, part way through: `--at 2.5:throttle=0`, `--at 3:shift`
    #[arg(long, value_name = "SECONDS:INPUT[=VALUE]")]
    at: Vec<String>,
    /// The sample rate in hertz
    #[arg(long, default_value_t = RATE, value_parser = parse_rate)]
    rate: u32,
    /// Write 32-bit floats in place of 16-bit integers
    #[arg(long)]
    float: bool,
    /// Also write a spectrogram
    #[arg(long, value_name = "PNG")]
    spectrogram: Option<PathBuf>,
}

pub(crate) fn run(args: &Args, source: &Source) -> Result<()> {
    let (sound, held, read) = source.load(&args.sound).finish()?;
    let seconds = args.seconds.or(sound.duration.map(f64::from)).unwrap_or(if args.sweep { SWEEP } else { 6.0 });
    let changes = held.into_iter().map(|(name, value)| (0.0, name, value)).collect();
    let mut take = Take { seconds, rate: args.rate, changes, sweep: args.sweep };
    for text in &args.at {
        let refuse =
            |cause| Diagnostic::failure(format!("`--at {text}`: {cause}")).hint("write it as `2.5:throttle=0`");
        let (time, change) = text.split_once(':').ok_or_else(|| refuse("it has no time".to_owned()))?;
        let (name, value) = change.split_once('=').unwrap_or((change, "1"));
        let time = parse_seconds(time, 0.0, seconds).map_err(refuse)?;
        take.changes.push((time, name.trim().to_owned(), input_value(&sound, "--at", name.trim(), value)?));
    }
    let most = if args.spectrogram.is_some() { MAX_PICTURED_FRAMES } else { u64::from(u32::MAX) / 5 };
    if take.frames() > most {
        let error = Diagnostic::failure(format!("{seconds} s at {} Hz is too much for one file", args.rate));
        return Err(error.hint(format!("render at most {} s", most / u64::from(args.rate))).into());
    }

    let (name, mut writer) = (args.sound.trim_start_matches("builtin:"), source.writer(&read));
    let path = args.output.clone().unwrap_or_else(|| format!("{name}.wav").into());
    let claim = match args.output {
        Some(_) => wav::NAMED,
        None => Claim::Generated(writer.purpose(Purpose::of_file(&path, format!("a render of `{name}`")))),
    };
    args.spectrogram.iter().try_for_each(|picture| writer.check(picture, PICTURE))?;
    let is_interrupted = interrupt::catch()?;
    let failed = |cause| Error::cannot_write(&path, cause);
    let mut file = wav::Writer::buffered(writer.create(&path, claim)?, args.rate, args.float).map_err(failed)?;
    let (progress, mut pictured) = (paddock_pipeline::Progress::new("rendering"), Vec::new());
    take.stream(&sound, |samples| {
        if is_interrupted() {
            return Err(Diagnostic::failure("the render was interrupted, so nothing is written").into());
        }
        if args.spectrogram.is_some() {
            pictured.extend(samples);
        }
        Ok(file.write(samples).map_err(failed)?)
    })?;
    file.flush().map_err(failed)?;
    drop(file);
    if let Some(picture) = &args.spectrogram {
        writer.write(picture, &spectrogram::png(&pictured, args.rate), PICTURE)?;
    }
    writer.commit()?;
    drop(progress);
    let shown = path.display().to_string();
    let text = format!("{shown}: {} s at {} Hz", seconds as f32, args.rate);
    source.args.print(&json!({ "file": shown, "seconds": seconds, "sample_rate": args.rate }), &text);
    Ok(())
}
