//! Mono WAV files.

use std::fs::File;
use std::io::{BufWriter, Cursor, Seek, Write};

use hound::{SampleFormat, WavSpec, WavWriter};
use paddock_files::Claim;

/// For a file that the user named.
pub(crate) const NAMED: Claim = Claim::Named(&["wav", ""]);

/// Takes samples as they come, as 16-bit integers or as floats.
pub(crate) struct Writer<W: Write + Seek>(WavWriter<W>);

impl Writer<BufWriter<File>> {
    pub(crate) fn buffered(file: File, rate: u32, float: bool) -> hound::Result<Self> {
        Self::new(BufWriter::with_capacity(1 << 18, file), rate, float)
    }
}

impl<W: Write + Seek> Writer<W> {
    fn new(into: W, sample_rate: u32, float: bool) -> hound::Result<Self> {
        let (bits_per_sample, sample_format) = if float { (32, SampleFormat::Float) } else { (16, SampleFormat::Int) };
        WavWriter::new(into, WavSpec { channels: 1, sample_rate, bits_per_sample, sample_format }).map(Self)
    }

    pub(crate) fn write(&mut self, samples: &[f32]) -> hound::Result<()> {
        if self.0.spec().sample_format == SampleFormat::Float {
            return samples.iter().try_for_each(|sample| self.0.write_sample(*sample));
        }
        let mut batch = self.0.get_i16_writer(samples.len() as u32);
        // Adding 1.5 * 2^23 rounds to a whole number, and leaves it in the low bits. `round` is a slow call.
        let whole = |sample: &f32| (sample.clamp(-1.0, 1.0) * 32_767.0 + 12_582_912.0).to_bits() as i16;
        // Apart from the writing, so that it is done in vector lanes.
        samples.iter().map(whole).collect::<Vec<_>>().into_iter().for_each(|sample| batch.write_sample(sample));
        batch.flush()
    }

    /// Brings the header up to date, so that the file is whole as it stands.
    pub(crate) fn flush(&mut self) -> hound::Result<()> {
        self.0.flush()
    }
}

/// A 16-bit file.
pub(crate) fn encode(samples: &[f32], rate: u32) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    let written =
        Writer::new(&mut bytes, rate, false).and_then(|mut wav| wav.write(samples).and_then(|()| wav.flush()));
    written.expect("writing to memory cannot fail");
    bytes.into_inner()
}

/// A 16-bit file with a `smpl` chunk that loops all of it, which game engines and samplers read.
pub(crate) fn encode_loop(samples: &[f32], rate: u32) -> Vec<u8> {
    const MIDDLE_C: u32 = 60;
    // Maker, product, nanoseconds a sample, note, its fraction, two of SMPTE, count of loops, extra bytes.
    let sampler = [0, 0, 1_000_000_000 / rate, MIDDLE_C, 0, 0, 0, 1, 0];
    // Cue, direction, first frame, last frame (which is played), fraction, and repeats, of which none is for ever.
    let endless = [0, 0, 0, samples.len() as u32 - 1, 0, 0];
    let body: Vec<u8> = sampler.into_iter().chain(endless).flat_map(u32::to_le_bytes).collect();
    let mut bytes = encode(samples, rate);
    bytes.extend([b"smpl", &(body.len() as u32).to_le_bytes(), body.as_slice()].concat());
    let size = bytes.len() as u32 - 8;
    bytes[4..8].copy_from_slice(&size.to_le_bytes());
    bytes
}

/// The body of the first chunk with this tag. A recorder that writes to a pipe leaves a length that runs past the end.
fn chunk<'a>(mut rest: &'a [u8], tag: &[u8; 4]) -> Option<&'a [u8]> {
    while let Some((&[a, b, c, d, ref size @ ..], after)) = rest.split_first_chunk::<8>() {
        let size = (u32::from_le_bytes(*size) as usize).min(after.len());
        if [a, b, c, d] == *tag {
            return Some(&after[..size]);
        }
        rest = after.get(size.next_multiple_of(2)..).unwrap_or_default();
    }
    None
}

/// A little-endian number of up to eight bytes.
fn unsigned(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |number, byte| (number << 8) | u64::from(*byte))
}

/// RF64 differs only in a length that is given as too long, which [`chunk`] allows.
pub(crate) fn is_riff(file: &[u8]) -> bool {
    file.starts_with(b"RIFF") || file.starts_with(b"RF64")
}

/// The mean of a file's channels, and its sample rate.
///
/// hound's reader will not do: it takes the wrong end of 24 bits stored in 32, loses its place after a chunk of odd
/// length, and refuses 64-bit floats and the longer headers that some editors write. Symphonia's refuses those headers
/// too, and 20-bit samples.
pub(crate) fn read_mono(file: &[u8]) -> Result<(Vec<f32>, u32), String> {
    const PCM: u64 = 1;
    const FLOAT: u64 = 3;
    const EXTENSIBLE: u64 = 0xfffe;
    if !is_riff(file) || file.get(8..12) != Some(b"WAVE".as_slice()) {
        return Err("it is no WAV file".to_owned());
    }
    let format = chunk(&file[12..], b"fmt ").filter(|format| format.len() >= 16).ok_or("its header is cut short")?;
    let field = |at: usize, bytes: usize| format.get(at..at + bytes).map_or(0, unsigned);
    let encoding = if field(0, 2) == EXTENSIBLE { field(24, 2) } else { field(0, 2) };
    let (channels, rate, frame_bytes) = (field(2, 2) as usize, field(4, 4) as u32, field(12, 2) as usize);
    if channels == 0 || rate == 0 || !frame_bytes.is_multiple_of(channels) {
        return Err("its header is damaged".to_owned());
    }
    let sample_bytes = frame_bytes / channels;
    let decode: fn(&[u8]) -> f32 = match (encoding, sample_bytes) {
        (PCM, 1) => |bytes| f32::from(bytes[0]) / 128.0 - 1.0,
        // However many bits are used, they are the highest ones.
        (PCM, 2..=4) => |bytes| (unsigned(bytes) << (32 - 8 * bytes.len())) as i32 as f32 / 2_147_483_648.0,
        (FLOAT, 4) => |bytes| f32::from_bits(unsigned(bytes) as u32),
        (FLOAT, 8) => |bytes| f64::from_bits(unsigned(bytes)) as f32,
        (PCM | FLOAT, _) => return Err(format!("it has {} bits a sample", 8 * sample_bytes)),
        _ => return Err(format!("it is compressed, in WAV format {encoding}")),
    };
    let frames = chunk(&file[12..], b"data").unwrap_or_default().chunks_exact(frame_bytes);
    let mean = |frame: &[u8]| frame.chunks_exact(sample_bytes).map(decode).sum::<f32>() / channels as f32;
    Ok((frames.map(mean).collect(), rate))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn samples_survive_tags_of_odd_length_and_an_unfinished_header() {
        let clean = encode(&[0.0, 0.5, -0.25, -1.0], 22_050);
        let expected = (vec![0.0, 0.5, -0.25, -32_767.0 / 32_768.0], 22_050);
        let data = clean.windows(4).position(|tag| tag == b"data").unwrap();
        let tagged = [&clean[..data], b"LIST\x03\0\0\0abc\0", &clean[data..]].concat();
        let piped = [&clean[..data + 4], &[0xff; 4], &clean[data + 8..]].concat();
        let rf64 = [b"RF64", &piped[4..]].concat();
        for file in [clean.clone(), tagged, piped, rf64] {
            assert_eq!(read_mono(&file).unwrap(), expected);
        }
        assert!((0..data + 9).all(|length| crate::decode::Recording::decode(clean[..length].to_vec()).is_err()));
    }

    /// A stereo file at 8 kHz, with `extension` after the usual 16 bytes of its format.
    fn stereo(encoding: u16, [bytes, bits]: [u16; 2], extension: &[u8], data: &[u8]) -> Vec<u8> {
        // The bytes a second are left at zero, since some editors get them wrong.
        let halves = [encoding, 2, 8_000, 0, 0, 0, 2 * bytes, bits];
        let format = [halves.map(u16::to_le_bytes).as_flattened(), extension].concat();
        let sized = |body: &[u8]| [(body.len() as u32).to_le_bytes().as_slice(), body].concat();
        let wave = [b"WAVEfmt ".to_vec(), sized(&format), b"data".to_vec(), sized(data)].concat();
        [b"RIFF".to_vec(), sized(&wave)].concat()
    }

    #[test]
    fn every_width_of_sample_is_read_at_its_level() {
        let levels = [0.5_f32, -1.0];
        let (floats, doubles) = (levels.map(f32::to_le_bytes), levels.map(|level| f64::from(level).to_le_bytes()));
        let padded: [u8; 8] = [0, 0, 0, 0x40, 0, 0, 0, 0x80];
        let of_24_bits: [u8; 24] = *b"\x16\0\x18\0\x03\0\0\0\x01\0\0\0\0\0\x10\0\x80\0\0\xaa\0\x38\x9b\x71";
        let files = [
            stereo(1, [1, 8], &[], &[192, 0]),
            stereo(1, [3, 20], &[], &[0, 0, 0x40, 0, 0, 0x80]),
            stereo(1, [4, 32], &[0, 0], &padded),
            stereo(0xfffe, [4, 32], &of_24_bits, &padded),
            stereo(3, [4, 32], &[0; 24], floats.as_flattened()),
            stereo(3, [8, 64], &[0, 0], doubles.as_flattened()),
        ];
        for file in files {
            assert_eq!(read_mono(&file), Ok((vec![-0.25], 8_000)), "{file:?}");
        }
        let mu_law = stereo(7, [1, 8], &[0, 0], &[0, 0]);
        assert_eq!(read_mono(&mu_law).unwrap_err(), "it is compressed, in WAV format 7");
    }
}
