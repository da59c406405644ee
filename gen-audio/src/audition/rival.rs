//! What a sound is compared with: a recording, or its own recipe as it was committed.

use std::path::Path;

use ebur128::{EbuR128, Mode};
use paddock_files::real_path;
use paddock_formats::sound::{Clip, Input, Node, NodeKind, Signal, Sound};
use paddock_pipeline::git::Revision;
use paddock_pipeline::{Diagnostic, Kind, Result};

use super::controls::Controls;
use super::deck::Desk;
use crate::cli::Source;
use crate::decode::Recording;
use crate::matching::{Heard, Told};
use crate::patch;

const RECORDINGS: [&str; 7] = ["wav", "flac", "mp3", "ogg", "oga", "m4a", "mp4"];
/// The milliseconds over which the two are made equally loud.
const LEVELLING: u32 = 1500;
/// Neither is turned up or down by more decibels than this, as one may be silent.
const MOST_GAIN: f64 = 40.0;
/// A recording fades for this many seconds at each end, so that it loops with no click.
const SEAM: f32 = 0.005;

/// The engine in a recording, and the seconds of it that have been played.
struct Tape {
    heard: Heard,
    told: Told,
    position: f64,
    pitch: f64,
}

pub(super) struct Rival {
    pub(super) name: String,
    pub(super) sound: Sound,
    pub(super) is_heard: bool,
    tape: Option<Tape>,
    /// Of the recipe, and of this.
    meters: [EbuR128; 2],
    rate: u32,
}

/// A sound that loops a recording, at the speed of its input `pitch`.
fn looped(Recording { samples, rate }: &Recording, like: &Sound) -> Sound {
    let fade = |at: usize| (at.min(samples.len() - 1 - at) as f32 / (SEAM * *rate as f32)).min(1.0);
    let ports = [("pitch".to_owned(), Signal::Name("pitch".to_owned())), ("loop".to_owned(), Signal::Number(1.0))];
    let clip = Some(Clip { start: 0, frames: samples.len(), rate: *rate });
    Sound {
        duration: None,
        redline: None,
        inputs: [("pitch".to_owned(), Input { range: [0.0, 8.0], default: 1.0, smoothing: 0.02, trigger: false })]
            .into(),
        nodes: [("tape".to_owned(), Node { ports: ports.into(), clip, ..Node::new(NodeKind::Player) })].into(),
        output: Signal::Name("tape".to_owned()),
        samples: samples.iter().enumerate().map(|(at, sample)| sample * fade(at)).collect(),
        ..like.clone()
    }
}

fn committed(source: &Source, name: &str, revision: &str) -> Result<Sound> {
    let no_project = || Diagnostic::failure("there is no project here, and so no commit to compare with");
    let recipes = real_path(&source.args.recipes_folder().ok_or_else(no_project)?);
    let revision = Revision::open(&recipes, revision, "`--against` also takes a recording")?;
    let compile = |project: &paddock_pipeline::Project| project.with_job(name, Kind::Sound, patch::compile).result;
    if !revision.fetch(&recipes)? {
        return Err(Diagnostic::failure(format!("`{}` has no recipes", revision.name)).into());
    }
    let sound = revision.with_project(&recipes, Path::new("out"), &source.builtins, compile)?;
    sound.map(|(_, sound)| sound).map_err(|mut errors| {
        errors.push(Diagnostic::failure(format!("`{name}` cannot be played as it is in `{}`", revision.name)));
        errors
    })
}

impl Rival {
    /// `against` is a recording or a git revision, for the sound `name`. A held `rpm` is a hint of a recording's revs.
    pub(super) fn new(
        source: &Source,
        name: &str,
        own: &Sound,
        against: &str,
        rpm: Option<f32>,
        rate: u32,
    ) -> Result<Self> {
        let path = Path::new(against);
        let is_named_so = path.extension().is_some_and(|end| RECORDINGS.iter().any(|it| end.eq_ignore_ascii_case(it)));
        let (sound, tape) = if !is_named_so && !path.is_file() {
            (committed(source, name, against)?, None)
        } else if own.rev_range().is_none() {
            (looped(&Recording::from_file(path)?, own), None)
        } else {
            let layout = own.nodes.values().find_map(|node| node.layout.as_ref());
            let (cylinders, strokes) = layout.map_or((4, 4), |layout| (layout.cylinders.len(), layout.strokes));
            let told = Told { cylinders, strokes, rpm: rpm.map(f64::from), is_sure: true };
            let heard = Heard::from_file(path, told)?;
            (looped(&heard.recording, own), Some(Tape { heard, told, position: 0.0, pitch: 1.0 }))
        };
        let meter = || EbuR128::new(1, rate, Mode::S).map_err(Diagnostic::failure);
        Ok(Self { name: against.to_owned(), sound, is_heard: false, tape, meters: [meter()?, meter()?], rate })
    }

    /// The values of its inputs, where the recipe's are `values`.
    pub(super) fn inputs(&self, controls: &Controls, values: &[f32]) -> Vec<f32> {
        let value = |(name, input): (&String, &Input)| match &self.tape {
            Some(tape) => tape.pitch as f32,
            None => controls.dials.get_index_of(name).map_or(input.default, |index| values[index]),
        };
        self.sound.inputs.iter().map(value).collect()
    }

    /// Keeps the two at the same revs and loudness. A recording leads, unless the revs are held.
    pub(super) fn follow(&mut self, controls: &mut Controls, desk: &mut Desk) {
        let both: Vec<[f32; 2]> = std::iter::from_fn(|| desk.both.pop().ok()).collect();
        let loudness = |(side, meter): (usize, &mut EbuR128)| {
            meter.add_frames_f32(&both.iter().map(|frame| frame[side]).collect::<Vec<_>>()).ok()?;
            meter.loudness_window(LEVELLING).ok().filter(|loudness| loudness.is_finite())
        };
        let levels: Vec<Option<f64>> = self.meters.iter_mut().enumerate().map(loudness).collect();
        let gain = levels[0].zip(levels[1]).map_or(0.0, |(own, rival)| (own - rival).clamp(-MOST_GAIN, MOST_GAIN));
        desk.compare(self.is_heard, libm::exp10(gain / 20.0) as f32);
        if let Some(Tape { heard, told, position, pitch }) = &mut self.tape {
            *position = (*position + *pitch * both.len() as f64 / f64::from(self.rate)) % heard.recording.seconds();
            let rpm = heard.track.at(*position) * told.rpm_a_hertz();
            controls.lead = Some([rpm as f32, f32::from(u8::from(heard.is_on_load(*position, *told)))]);
            *pitch = controls.held("rpm").map_or(1.0, |held| (f64::from(held) / rpm).min(8.0));
        }
    }
}
