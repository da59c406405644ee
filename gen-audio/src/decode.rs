//! A user's recording as mono samples.

use std::fs::File;
use std::io::{Cursor, ErrorKind, Read};
use std::path::Path;

use paddock_formats::sound::MAX_SECONDS;
use paddock_pipeline::{Diagnostic, shown};
use realfft::RealFftPlanner;
use symphonia::core::errors::Error;
use symphonia::core::formats::TrackType;
use symphonia::core::io::MediaSourceStream;

use crate::wav;

const MAX_BYTES: u64 = 512 << 20;
pub(crate) const FORMATS: &str = "save up to 120 s as FLAC, MP3, Ogg Vorbis, M4A or an uncompressed WAV";

pub(crate) struct Recording {
    pub(crate) samples: Vec<f32>,
    pub(crate) rate: u32,
}

impl Recording {
    pub(crate) fn from_file(path: &Path) -> paddock_pipeline::Result<Self> {
        let unreadable = |cause: String| Diagnostic::failure(format!("cannot read {}: {cause}", shown(path)));
        let mut bytes = Vec::new();
        let read = File::open(path).and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes));
        if read.map_err(|cause| unreadable(cause.to_string()))? as u64 > MAX_BYTES {
            return Err(unreadable(format!("it is larger than {} MiB", MAX_BYTES >> 20)).hint(FORMATS).into());
        }
        Ok(Self::decode(bytes).map_err(|cause| unreadable(cause).hint(FORMATS))?)
    }

    /// The mean of the file's channels. Its kind is told by its content.
    pub(crate) fn decode(file: Vec<u8>) -> Result<Self, String> {
        let (samples, rate) = if wav::is_riff(&file) { wav::read_mono(&file)? } else { compressed(file)? };
        let recording = Self { samples, rate };
        if recording.samples.is_empty() {
            return Err("it holds no sound".to_owned());
        }
        if recording.samples.iter().any(|sample| !sample.is_finite()) {
            return Err("some of its samples are not finite numbers".to_owned());
        }
        if recording.seconds() > f64::from(MAX_SECONDS) {
            return Err(too_long());
        }
        Ok(recording)
    }

    pub(crate) fn seconds(&self) -> f64 {
        self.samples.len() as f64 / f64::from(self.rate)
    }

    /// At another sample rate, through its spectrum, and with no offset or rumble under 15 Hz.
    pub(crate) fn at_rate(&self, rate: u32) -> Vec<f32> {
        // Whole seconds are whole samples at both rates.
        let seconds = self.seconds() as usize + 2;
        let mut planner = RealFftPlanner::<f64>::new();
        let (forward, inverse) =
            (planner.plan_fft_forward(seconds * self.rate as usize), planner.plan_fft_inverse(seconds * rate as usize));
        let mean = self.samples.iter().map(|sample| f64::from(*sample)).sum::<f64>() / self.samples.len() as f64;
        let (mut padded, mut bins) = (forward.make_input_vec(), forward.make_output_vec());
        padded.iter_mut().zip(&self.samples).for_each(|(slot, sample)| *slot = f64::from(*sample) - mean);
        forward.process(&mut padded, &mut bins).expect("the buffers are of the FFT's size");
        let (mut kept, mut samples) = (inverse.make_input_vec(), inverse.make_output_vec());
        let shared = bins.len().min(kept.len()) - 1;
        kept[15 * seconds..shared].copy_from_slice(&bins[15 * seconds..shared]);
        inverse.process(&mut kept, &mut samples).expect("the buffers are of the FFT's size, and real at both ends");
        samples.truncate((self.seconds() * f64::from(rate)) as usize);
        samples.iter().map(|sample| (sample / forward.len() as f64) as f32).collect()
    }
}

fn too_long() -> String {
    format!("it lasts over {MAX_SECONDS} s")
}

fn compressed(file: Vec<u8>) -> Result<(Vec<f32>, u32), String> {
    let unreadable = |cause: Error| format!("it is damaged: {cause}");
    let stream = MediaSourceStream::new(Box::new(Cursor::new(file)), Default::default());
    let format =
        symphonia::default::get_probe().probe(&Default::default(), stream, Default::default(), Default::default());
    let mut format = format.map_err(|_| "it is no whole sound file of a known kind")?;
    let track = format.default_track(TrackType::Audio).ok_or("it has no sound track")?;
    let (id, codec) = (track.id, track.codec_params.as_ref().and_then(|codec| codec.audio()));
    let decoder = codec.map(|codec| symphonia::default::get_codecs().make_audio_decoder(codec, &Default::default()));
    let mut decoder = decoder.and_then(Result::ok).ok_or("it is compressed in a way that is not read, such as Opus")?;
    let (mut mono, mut rate, mut frames) = (Vec::new(), 0, Vec::<f32>::new());
    loop {
        let packet = match format.next_packet() {
            Ok(Some(packet)) if packet.track_id == id => packet,
            Ok(Some(_)) => continue,
            // A recorder that was stopped short leaves a file that ends within a packet.
            Err(Error::IoError(cause)) if cause.kind() == ErrorKind::UnexpectedEof => return Ok((mono, rate)),
            Ok(None) => return Ok((mono, rate)),
            Err(cause) => return Err(unreadable(cause)),
        };
        let decoded = decoder.decode(&packet).map_err(unreadable)?;
        let channels = decoded.spec().channels().count().max(1);
        rate = decoded.spec().rate();
        decoded.copy_to_vec_interleaved(&mut frames);
        mono.extend(frames.chunks_exact(channels).map(|frame| frame.iter().sum::<f32>() / channels as f32));
        if mono.len() as f32 > MAX_SECONDS * rate as f32 {
            return Err(too_long());
        }
    }
}
