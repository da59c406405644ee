//! What a reviewer sees of a sound in its JSON: loudness, peak, and where its energy is.

use ebur128::{EbuR128, Mode};
use indexmap::IndexMap;
use paddock_formats::sound::{Measurement, Sound};
use paddock_pipeline::Result;

use crate::spectrum::{Analyser, decibels};
use crate::take::{RATE, Take};

/// Frames measured of an engine: enough to part the half orders at idle.
const WINDOW: usize = 1 << 16;
/// Frames left for it to settle first.
const SETTLING: usize = 1 << 14;
const LISTED: usize = 5;

/// An engine is measured at four operating points, and anything else over its `bake`.
pub(crate) fn measure(sound: &Sound, bake: &[f32]) -> Result<IndexMap<String, Measurement>> {
    let Some([idle, redline]) = sound.rev_range().filter(|_| sound.duration.is_none()) else {
        return Ok([("bake".to_owned(), Measurement { strongest_bands: bands(bake), ..levels(bake) })].into());
    };
    let middle = ((idle + redline) / 200.0).round() * 100.0;
    let analyser = Analyser::new(WINDOW, RATE);
    let points =
        [("idle", idle, 0.0), ("mid_off_load", middle, 0.0), ("mid_on_load", middle, 1.0), ("redline", redline, 1.0)];
    let measure = |(name, rpm, throttle): (&str, f32, f32)| {
        let take = Take::new((SETTLING + WINDOW) as f64 / f64::from(RATE), &[("rpm", rpm), ("throttle", throttle)]);
        let samples = take.render(sound)?.split_off(SETTLING);
        let spectrum = analyser.around(&samples, WINDOW / 2);
        let orders = (1..=96).map(|half| {
            let (order, crank) = (f64::from(half) / 2.0, f64::from(rpm) / 60.0);
            (order, spectrum.total(order * crank - 1.5, order * crank + 1.5))
        });
        Ok((name.to_owned(), Measurement { strongest_orders: strongest(orders.collect()), ..levels(&samples) }))
    };
    points.into_iter().map(measure).collect()
}

fn tenths(value: f64) -> f32 {
    ((value * 10.0).round() / 10.0) as f32
}

fn levels(samples: &[f32]) -> Measurement {
    let loudness = EbuR128::new(1, RATE, Mode::I).and_then(|mut meter| {
        meter.add_frames_f32(samples)?;
        // Loudness is taken over blocks of 0.4 s, so a shorter sound is padded to one.
        meter.add_frames_f32(&vec![0.0; (RATE as usize * 2 / 5).saturating_sub(samples.len())])?;
        meter.loudness_global()
    });
    let peak = f64::from(samples.iter().fold(0.0_f32, |peak, sample| peak.max(sample.abs())));
    Measurement {
        loudness_lufs: loudness.ok().filter(|loudness| loudness.is_finite()).map(tenths),
        peak_db: tenths(decibels(peak * peak)),
        ..Measurement::default()
    }
}

/// Each third of an octave, at its loudest.
fn bands(samples: &[f32]) -> Vec<[f32; 2]> {
    const SIZE: usize = 4096;
    let analyser = Analyser::new(SIZE, RATE);
    let mut bands: Vec<(f64, f64)> =
        (-15..=12).map(|step| (1000.0 * libm::exp10(f64::from(step) / 10.0), 0.0)).collect();
    let edge = libm::exp10(0.05);
    for centre in (0..samples.len()).step_by(SIZE / 4) {
        let spectrum = analyser.around(samples, centre);
        bands.iter_mut().for_each(|(hertz, most)| *most = spectrum.total(*hertz / edge, *hertz * edge).max(*most));
    }
    strongest(bands.into_iter().map(|(hertz, power)| (hertz.round(), power)).collect())
}

fn strongest(all: Vec<(f64, f64)>) -> Vec<[f32; 2]> {
    let all = all.into_iter().map(|(place, power)| [place as f32, tenths(decibels(power))]);
    let mut all: Vec<[f32; 2]> = all.filter(|[_, level]| *level > -90.0).collect();
    all.sort_by(|a, b| b[1].total_cmp(&a[1]));
    all.truncate(LISTED);
    all
}
