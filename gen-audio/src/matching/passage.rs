//! The stretches of the recordings that are matched, and the same stretches played by a sound.

use paddock_formats::sound::Sound;
use paddock_pipeline::Result;

use super::hearing::{Heard, Told};
use super::profile::{CYCLES, Cells, Figure};
use crate::revs::window::{Planner, Window};
use crate::revs::{HOP, Track, quantile};
use crate::spectrum::decibels;
use crate::take::{STEP, voice};

/// Seconds for the pipes to fill before a passage.
const LEAD_IN: f64 = 0.12;
/// The most seconds in a passage of changing revs, and in all the passages.
const LONGEST: f64 = 1.5;
const IN_ALL: f64 = 8.0;
/// Windows in a steady passage, with noise. Without, one is as good as many.
const STEADY_WINDOWS: usize = 12;

/// One of a view's figures.
pub(super) struct Target {
    pub(super) figure: Figure,
    pub(super) weight: f64,
    /// The recording's power.
    pub(super) power: f64,
    /// Of a line: how much of that is noise.
    pub(super) noise: f64,
}

/// The engine at one speed.
pub(super) struct View {
    /// Of the passage as it is played. They are averaged.
    windows: Vec<Window>,
    pub(super) hertz: f64,
    pub(super) targets: Vec<Target>,
}

/// What the waveform is like, which no spectrum shows.
#[derive(Clone, Copy)]
pub(super) struct Texture {
    pub(super) unsteadiness: f64,
    /// The peak over the RMS, in decibels.
    pub(super) crest: f64,
}

impl Texture {
    fn of<'a>(windows: impl Iterator<Item = &'a Window>, samples: &[f32]) -> Self {
        let all: Vec<[f64; 2]> = windows.map(|window| window.unsteadiness_and_crest(samples)).collect();
        let crest = decibels(all.iter().map(|[_, crest]| crest).sum::<f64>() / all.len() as f64);
        Self { unsteadiness: quantile(all.iter().map(|[unsteadiness, _]| *unsteadiness), 0.5), crest }
    }
}

pub(super) struct Passage {
    /// Which recording it is from.
    pub(super) source: usize,
    track: Track,
    pub(super) is_on_load: bool,
    pub(super) is_steady: bool,
    pub(super) views: Vec<View>,
    /// The recording's, if it is to be played with noise.
    pub(super) texture: Option<Texture>,
}

/// A passage as a sound plays it.
#[derive(Clone)]
pub(super) struct Played {
    pub(super) views: Vec<Cells>,
    pub(super) texture: Option<Texture>,
}

/// The windows of one recording that a passage is made from.
pub(super) struct Excerpt {
    pub(super) source: usize,
    starts: Vec<f64>,
    is_on_load: bool,
}

impl Excerpt {
    /// Of all the recordings: as many as there is time to play, over as many speeds and loads as they have.
    pub(super) fn choose(all: &[Heard], told: Told) -> Vec<Self> {
        let mut rest: Vec<Self> =
            all.iter().enumerate().flat_map(|(source, heard)| Self::cut(source, heard, told)).collect();
        let pitch = |it: &Self| libm::log(all[it.source].track.at(it.span(&all[it.source]).iter().sum::<f64>() / 2.0));
        let (mut chosen, mut seconds) = (Vec::<Self>::new(), 0.0);
        while !rest.is_empty() {
            let novelty = |it: &Self| {
                let alike = chosen.iter().filter(|other| other.is_on_load == it.is_on_load);
                let gap = alike.map(|other| (pitch(other) - pitch(it)).abs()).fold(1.0, f64::min);
                let is_new = chosen.iter().all(|other| other.source != it.source);
                let worth = (it.starts.len() as f64).sqrt() * if it.is_on_load { 3.0 } else { 1.0 };
                (gap + 0.02) * worth + 1e3 * f64::from(u8::from(is_new))
            };
            let best =
                (0..rest.len()).max_by(|a, b| novelty(&rest[*a]).total_cmp(&novelty(&rest[*b]))).unwrap_or_default();
            if seconds > IN_ALL && novelty(&rest[best]) < 1e3 {
                break;
            }
            let [from, to] = rest[best].span(&all[rest[best].source]);
            seconds += to - from;
            chosen.push(rest.swap_remove(best));
        }
        chosen
    }

    fn cut(source: usize, heard: &Heard, told: Told) -> Vec<Self> {
        if heard.is_steady() {
            return vec![Self { source, starts: heard.clear.clone(), is_on_load: heard.is_on_load(0.0, told) }];
        }
        let (track, mut all) = (&heard.track, Vec::<Self>::new());
        for start in &heard.clear {
            let times = [0.2, 0.8].map(|share| track.time_of(start + share * CYCLES as f64));
            let halves = times.map(|time| heard.is_on_load(time, told));
            let follows = |last: &&mut Self| {
                last.is_on_load == halves[0]
                    && last.starts.last() == Some(&(start - (CYCLES / 2) as f64))
                    && times[1] - last.span(heard)[0] < LONGEST
            };
            match all.last_mut().filter(follows) {
                // The throttle opens or shuts within it.
                _ if halves[0] != halves[1] => {}
                Some(last) => last.starts.push(*start),
                None => all.push(Self { source, starts: vec![*start], is_on_load: halves[0] }),
            }
        }
        if all.is_empty() {
            all.push(Self { source, starts: heard.clear[..1].to_vec(), is_on_load: true });
        }
        all
    }

    /// In seconds.
    fn span(&self, heard: &Heard) -> [f64; 2] {
        [self.starts[0], self.starts[self.starts.len() - 1] + CYCLES as f64].map(|cycles| heard.track.time_of(cycles))
    }
}

impl Passage {
    /// `samples` are the recording's at `rate`. If it is to be played with no `noise`, it has only the lines.
    pub(super) fn new(excerpt: &Excerpt, heard: &Heard, (samples, rate): (&[f32], u32), noise: bool) -> Self {
        let mut planner = Planner::new();
        let mut windows = |track: &Track, starts: &mut dyn Iterator<Item = f64>| -> Vec<Window> {
            starts.map(|start| Window::new(track, start, CYCLES, rate, &mut planner)).collect()
        };
        let recorded = windows(&heard.track, &mut excerpt.starts.iter().copied());
        let top = 0.42 * f64::from(rate.min(heard.recording.rate));
        let view = |recorded: &[Window], windows: Vec<Window>| {
            let (hertz, cells): (_, Vec<Cells>) =
                (windows[0].hertz, recorded.iter().map(|window| Cells::of(window, samples)).collect());
            let mean = |figure: Figure| cells.iter().map(|cells| cells.sum(figure)).sum::<f64>() / cells.len() as f64;
            let targets = Figure::all(hertz, top).into_iter().filter_map(|(figure, weight)| {
                let under =
                    if let Figure::Line(line) = figure { Some(mean(Figure::NoiseAt(line)) / 2.0) } else { None };
                let target = Target { figure, weight, power: mean(figure), noise: under.unwrap_or_default() };
                (noise || under.is_some()).then_some(target)
            });
            View { windows, hertz, targets: targets.collect() }
        };
        let (source, is_on_load, [from, to]) = (excerpt.source, excerpt.is_on_load, excerpt.span(heard));
        let hops = |seconds: f64| ((LEAD_IN + seconds) / HOP) as usize + 3;
        let texture = noise.then(|| Texture::of(recorded.iter(), samples));
        if heard.is_steady() {
            let hertz = quantile(recorded.iter().map(|window| window.hertz), 0.5);
            let count = if noise { STEADY_WINDOWS } else { 1 };
            let track = Track::new(vec![hertz; hops(((count + 1) * CYCLES / 2) as f64 / hertz)]);
            let played = windows(&track, &mut (0..count).map(|nth| LEAD_IN * hertz + (nth * CYCLES / 2) as f64));
            return Self { source, track, is_on_load, is_steady: true, views: vec![view(&recorded, played)], texture };
        }
        let track =
            Track::new((0..hops(to - from)).map(|at| heard.track.at(from - LEAD_IN + at as f64 * HOP)).collect());
        let first = track.periods_by(LEAD_IN) - excerpt.starts[0];
        let played = windows(&track, &mut excerpt.starts.iter().map(|start| first + start));
        let views = recorded.chunks(1).zip(played).map(|(recorded, played)| view(recorded, vec![played])).collect();
        Self { source, track, is_on_load, is_steady: false, views, texture }
    }

    pub(super) fn seconds(&self) -> f64 {
        self.track.seconds()
    }

    pub(super) fn play(&self, sound: &Sound, rate: u32, told: Told, throttle: f64) -> Result<Played> {
        let samples = follow(sound, &self.track, rate, told, |_| throttle)?;
        let view = |view: &View| {
            let mut all = view.windows.iter().map(|window| Cells::of(window, &samples));
            let first = all.next().expect("a view has a window");
            all.fold(first, |mut sum, cells| {
                sum.power.iter_mut().zip(cells.power).for_each(|(sum, power)| *sum += power);
                sum
            })
        };
        let texture = self.texture.map(|_| Texture::of(self.views.iter().flat_map(|view| &view.windows), &samples));
        Ok(Played { views: self.views.iter().map(view).collect(), texture })
    }
}

/// `sound` at the revs of `track`, with the throttle that is given for each time.
fn follow(sound: &Sound, track: &Track, rate: u32, told: Told, throttle: impl Fn(f64) -> f64) -> Result<Vec<f32>> {
    let mut voice = voice(sound, rate)?;
    let inputs = ["rpm", "throttle"].map(|name| voice.input(name));
    let mut samples = vec![0.0; (track.seconds() * f64::from(rate)) as usize];
    for (nth, block) in samples.chunks_mut(STEP).enumerate() {
        let end = ((nth + 1) * STEP) as f64 / f64::from(rate);
        for (input, value) in inputs.iter().zip([track.at(end) * told.rpm_a_hertz(), throttle(end)]) {
            input.inspect(|input| voice.set(*input, value as f32));
        }
        voice.render(block);
    }
    Ok(samples)
}

/// `sound` driven as the engine in a recording was.
pub(super) fn imitate(sound: &Sound, heard: &Heard, rate: u32, told: Told) -> Result<Vec<f32>> {
    follow(sound, &heard.track, rate, told, |time| f64::from(u8::from(heard.is_on_load(time, told))))
}
