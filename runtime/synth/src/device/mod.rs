//! Sound out of the speakers, through cpal.

mod playing;
mod resample;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, ErrorKind, FromSample, SampleFormat, SizedSample, StreamConfig, SupportedBufferSize};
use try_lock::TryLock;

pub use self::playing::{Change, Playing};
use self::resample::Resampler;

/// Fills frames of left and right. One stream after another calls it, and this kind of lock cannot be waited for.
type Render = Arc<TryLock<Box<dyn FnMut(&mut [[f32; 2]]) + Send>>>;

fn shared(render: impl FnMut(&mut [[f32; 2]]) + Send + 'static) -> Render {
    Arc::new(TryLock::new(Box::new(render)))
}

/// The most frames that are rendered at a time.
const CHUNK: usize = 256;

/// How long a sound server may take to answer.
const PATIENCE: Duration = Duration::from_secs(5);

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error("there is no sound device")]
    NoDevice,
    #[error("no sound device is named `{name}`; there are: {}", .known.join(", "))]
    NoSuchName { name: String, known: Vec<String> },
    #[error("the sound device cannot be used ({0})")]
    Unusable(String),
}

impl From<cpal::Error> for Error {
    fn from(error: cpal::Error) -> Self {
        Self::Unusable(error.to_string())
    }
}

fn host() -> cpal::Host {
    // With no card, ALSA would write eight lines of its own to stderr. This diverts them, for this thread.
    #[cfg(target_os = "linux")]
    let _ = alsa::Output::local_error_handler();
    cpal::default_host()
}

/// The names of the devices that can play.
pub fn names() -> Vec<String> {
    host().output_devices().into_iter().flatten().map(|device| device.to_string()).collect()
}

/// What was asked for, which is asked for again when the device changes.
#[derive(Clone)]
struct Wish {
    name: Option<String>,
    buffer: Duration,
}

/// A device that has been chosen, and is not yet playing.
pub struct Speaker {
    wish: Wish,
    host: cpal::Host,
    device: cpal::Device,
    /// Taken at once, as Windows' default device is whichever is the default when it is asked.
    id: Option<cpal::DeviceId>,
    config: StreamConfig,
    format: SampleFormat,
}

/// A speaker that is playing.
struct Stream {
    _stream: cpal::Stream,
    has_failed: Arc<AtomicBool>,
    speaker: Speaker,
}

impl Stream {
    /// Whether it has stopped, or the system has another default device now.
    fn is_outdated(&self) -> bool {
        let Speaker { wish, host, id, .. } = &self.speaker;
        let default = || host.default_output_device().and_then(|device| device.id().ok());
        self.has_failed.load(Ordering::Relaxed) || (wish.name.is_none() && default() != *id)
    }
}

/// What cpal is to be asked for, so that `buffer` of sound is queued.
///
/// WASAPI takes it for the whole of its ring, and what it calls its range is the one period at which it reads that.
/// The other hosts take it for one of two periods.
fn buffer_frames(buffer: Duration, rate: u32, supported: &SupportedBufferSize, is_wasapi: bool) -> u32 {
    let frames = (buffer.as_secs_f64() * f64::from(rate)) as u32;
    let period = 1 << (frames / 2).max(1).ilog2();
    match (*supported, is_wasapi) {
        (SupportedBufferSize::Range { min, .. }, true) => frames.max(2 * min),
        (SupportedBufferSize::Unknown, true) => frames,
        (SupportedBufferSize::Range { min, max }, false) => period.min(max).max(min),
        (SupportedBufferSize::Unknown, false) => period,
    }
}

impl Speaker {
    /// The device whose name is or contains `name`, in any case, or else the default. At most `buffer` of sound
    /// is queued, unless the device needs more.
    pub fn open(name: Option<&str>, buffer: Duration) -> Result<Self, Error> {
        let host = host();
        let device = match name {
            None => host.default_output_device().ok_or(Error::NoDevice)?,
            Some(name) => {
                let matching = host
                    .output_devices()?
                    .filter(|device| device.to_string().to_lowercase().contains(&name.to_lowercase()));
                let closest = matching.min_by_key(|device| device.to_string().len());
                closest.ok_or_else(|| Error::NoSuchName { name: name.to_owned(), known: names() })?
            }
        };
        // With no sound card there is still a default device, and this is the call that fails.
        let supported = device.default_output_config().map_err(|error| match name {
            Some(_) => error.into(),
            None => Error::NoDevice,
        })?;
        let frames = buffer_frames(buffer, supported.sample_rate(), supported.buffer_size(), cfg!(windows));
        Ok(Self {
            wish: Wish { name: name.map(str::to_owned), buffer },
            host,
            id: device.id().ok(),
            device,
            format: supported.sample_format(),
            config: StreamConfig { buffer_size: BufferSize::Fixed(frames), ..supported.config() },
        })
    }

    pub fn name(&self) -> String {
        self.device.to_string()
    }

    pub fn rate(&self) -> u32 {
        self.config.sample_rate
    }

    /// Calls `render` on the audio thread for frames of left and right, at [`Self::rate`] whatever device plays them
    /// later.
    pub fn play(self, render: impl FnMut(&mut [[f32; 2]]) + Send + 'static) -> Result<Playing, Error> {
        let (wish, rate, render) = (self.wish.clone(), self.rate(), shared(render));
        let stream = self.stream(render.clone(), rate)?;
        Ok(Playing::follow(wish, Some(stream), render, rate))
    }

    /// `rate` is that of `render`.
    fn stream(self, render: Render, rate: u32) -> Result<Stream, Error> {
        match self.format {
            SampleFormat::I16 => self.stream_as::<i16>(render, rate),
            SampleFormat::U16 => self.stream_as::<u16>(render, rate),
            SampleFormat::I24 => self.stream_as::<cpal::I24>(render, rate),
            SampleFormat::I32 => self.stream_as::<i32>(render, rate),
            _ => self.stream_as::<f32>(render, rate),
        }
    }

    fn stream_as<T: SizedSample + FromSample<f32>>(self, render: Render, rate: u32) -> Result<Stream, Error> {
        let channels = usize::from(self.config.channels).max(1);
        let mut resampler = (rate != self.rate()).then(|| Resampler::new(rate, self.rate())).transpose()?;
        let mut stereo = [[0.0; 2]; CHUNK];
        let fill = move |data: &mut [T], _: &cpal::OutputCallbackInfo| {
            let Some(mut render) = render.try_lock() else { return data.fill(T::EQUILIBRIUM) };
            for data in data.chunks_mut(stereo.len() * channels) {
                let stereo = &mut stereo[..data.len() / channels];
                match &mut resampler {
                    Some(resampler) => resampler.fill(stereo, &mut **render),
                    None => render(stereo),
                }
                for (frame, &[left, right]) in data.chunks_exact_mut(channels).zip(&*stereo) {
                    let wanted = if channels == 1 { [(left + right) / 2.0, 0.0] } else { [left, right] };
                    for (channel, sample) in frame.iter_mut().enumerate() {
                        *sample = T::from_sample(wanted.get(channel).copied().unwrap_or_default());
                    }
                }
            }
        };
        let has_failed = Arc::new(AtomicBool::new(false));
        let flag = has_failed.clone();
        let on_error = move |error: cpal::Error| {
            // After these, it plays on.
            if !matches!(error.kind(), ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied) {
                flag.store(true, Ordering::Relaxed);
            }
        };
        let stream = self.device.build_output_stream(self.config, fill, on_error, Some(PATIENCE))?;
        stream.play()?;
        Ok(Stream { _stream: stream, has_failed, speaker: self })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BUFFER: Duration = Duration::from_millis(25);

    #[test]
    fn two_periods_fit_the_buffer_at_any_rate() {
        for rate in [8_000, 22_050, 44_100, 48_000, 96_000, 192_000] {
            let frames = buffer_frames(BUFFER, rate, &SupportedBufferSize::Range { min: 1, max: 65_536 }, false);
            let queued = 2.0 * f64::from(frames) / f64::from(rate);
            assert!((0.0125..=0.025).contains(&queued), "{queued} s at {rate} Hz");
        }
    }

    #[test]
    fn wasapi_gets_the_whole_buffer_and_at_least_two_of_its_periods() {
        let frames = |buffer| buffer_frames(buffer, 48_000, &SupportedBufferSize::Range { min: 480, max: 480 }, true);
        assert_eq!([BUFFER, Duration::from_millis(2)].map(frames), [1200, 960]);
    }
}
