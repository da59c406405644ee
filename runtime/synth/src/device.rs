//! Sound out of the speakers, through cpal.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, ErrorKind, FromSample, SampleFormat, SizedSample, StreamConfig, SupportedBufferSize};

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

/// A device that has been chosen, and is not yet playing.
pub struct Speaker {
    device: cpal::Device,
    config: StreamConfig,
    format: SampleFormat,
}

/// Sound plays for as long as this is kept.
pub struct Playing {
    _stream: cpal::Stream,
    lost: Arc<AtomicBool>,
}

impl Playing {
    /// Whether the device has gone away.
    pub fn lost(&self) -> bool {
        self.lost.load(Ordering::Relaxed)
    }
}

/// The frames in each of the two periods that a host keeps queued, so that both fit in `buffer`.
fn period(buffer: Duration, rate: u32, supported: &SupportedBufferSize) -> u32 {
    let frames = (buffer.as_secs_f64() * f64::from(rate) / 2.0) as u32;
    let frames = 1 << frames.max(1).ilog2();
    match *supported {
        SupportedBufferSize::Range { min, max } => frames.min(max).max(min),
        SupportedBufferSize::Unknown => frames,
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
        let buffer_size = BufferSize::Fixed(period(buffer, supported.sample_rate(), supported.buffer_size()));
        Ok(Self {
            device,
            format: supported.sample_format(),
            config: StreamConfig { buffer_size, ..supported.config() },
        })
    }

    pub fn name(&self) -> String {
        self.device.to_string()
    }

    pub fn rate(&self) -> u32 {
        self.config.sample_rate
    }

    /// Calls `render` on the audio thread for frames of left and right.
    pub fn play(self, render: impl FnMut(&mut [[f32; 2]]) + Send + 'static) -> Result<Playing, Error> {
        match self.format {
            SampleFormat::I16 => self.play_as::<i16>(render),
            SampleFormat::U16 => self.play_as::<u16>(render),
            SampleFormat::I24 => self.play_as::<cpal::I24>(render),
            SampleFormat::I32 => self.play_as::<i32>(render),
            _ => self.play_as::<f32>(render),
        }
    }

    fn play_as<T: SizedSample + FromSample<f32>>(
        self,
        mut render: impl FnMut(&mut [[f32; 2]]) + Send + 'static,
    ) -> Result<Playing, Error> {
        let channels = usize::from(self.config.channels).max(1);
        let mut stereo = [[0.0; 2]; 256];
        let fill = move |data: &mut [T], _: &cpal::OutputCallbackInfo| {
            for data in data.chunks_mut(stereo.len() * channels) {
                let stereo = &mut stereo[..data.len() / channels];
                render(stereo);
                for (frame, &[left, right]) in data.chunks_exact_mut(channels).zip(&*stereo) {
                    let wanted = if channels == 1 { [(left + right) / 2.0, 0.0] } else { [left, right] };
                    for (channel, sample) in frame.iter_mut().enumerate() {
                        *sample = T::from_sample(wanted.get(channel).copied().unwrap_or_default());
                    }
                }
            }
        };
        let lost = Arc::new(AtomicBool::new(false));
        let flag = lost.clone();
        let on_error = move |error: cpal::Error| {
            if matches!(
                error.kind(),
                ErrorKind::DeviceNotAvailable | ErrorKind::HostUnavailable | ErrorKind::StreamInvalidated
            ) {
                flag.store(true, Ordering::Relaxed);
            }
        };
        let stream = self.device.build_output_stream(self.config, fill, on_error, Some(PATIENCE))?;
        stream.play()?;
        Ok(Playing { _stream: stream, lost })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_periods_fit_the_buffer_at_any_rate() {
        for rate in [8_000, 22_050, 44_100, 48_000, 96_000, 192_000] {
            let frames = period(Duration::from_millis(25), rate, &SupportedBufferSize::Range { min: 1, max: 65_536 });
            let queued = 2.0 * f64::from(frames) / f64::from(rate);
            assert!((0.0125..=0.025).contains(&queued), "{queued} s at {rate} Hz");
        }
    }
}
