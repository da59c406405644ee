//! A design as the recipe that a person would have written.

use paddock_formats::sound::Cylinder;
use paddock_pipeline::Result;

use super::design::{BANK_OFFSET, Design, NOISES, PIPES, QUIET, TONE, TURBO};
use crate::take::Take;

/// The RMS on full throttle, which is about that of the built-in engines, and the highest peak.
const LEVEL: f32 = 0.16;
const PEAK: f32 = 0.85;
/// Idle and redline, by strokes, where the recordings do not show them.
const TWO_STROKE: [f64; 2] = [1500.0, 10_000.0];
const FOUR_STROKE: [f64; 2] = [850.0, 7000.0];

/// The idle and the redline of an engine that was heard over this range of RPM.
pub(super) fn rev_range([low, high]: [f64; 2], strokes: u8) -> [f64; 2] {
    let [idle, top] = if strokes == 2 { TWO_STROKE } else { FOUR_STROKE };
    [idle.min((low / 50.0).floor() * 50.0), top.max((high / 250.0).ceil() * 250.0)]
}

/// The gain that makes a design as loud as other engines, and keeps it from the limiter.
pub(super) fn gain(design: &Design, [idle, top]: [f64; 2]) -> Result<f32> {
    let mut take = Take::new(6.0, &[("throttle", 1.0)]);
    let revs = |along: f64| (6.0 * along, "rpm".to_owned(), (idle + (top - idle) * along) as f32);
    take.changes.extend((0..600).map(|step| revs(f64::from(step) / 600.0)));
    let samples = take.render(&design.sound(true))?;
    let rms = (samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len() as f32).sqrt();
    let peak = samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak));
    Ok(QUIET * (LEVEL / rms).min(PEAK / peak))
}

fn list(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", items.collect::<Vec<_>>().join(", "))
}

/// `notes` go in the comment at its head.
pub(super) fn text(design: &Design, base: &str, [idle, top]: [f64; 2], gain: f32, notes: &[String]) -> String {
    let (layout, build) = (design.layout(), &design.build);
    let each = |show: fn(&Cylinder) -> String| list(layout.cylinders.iter().map(show));
    let mut keys = vec![format!("cylinders: {} # Numbered in the order that they fire.", build.banks.len())];
    keys.extend((build.strokes == 2).then(|| "strokes: 2".to_owned()));
    keys.extend(build.split.map(|it| format!("firing_intervals: [{} deg, {} deg]", 720.0 * it, 720.0 - 720.0 * it)));
    if build.has_banks() {
        let bank = |bank: usize| list((1..).zip(&build.banks).filter(|it| *it.1 == bank).map(|it| format!("{}", it.0)));
        keys.push(format!("banks: [{}, {}]", bank(0), bank(1)));
    }
    keys.push("# The more the cylinders differ, the more it burbles.".to_owned());
    keys.push(format!("headers: {}", each(|cylinder| format!("{:.1} cm", 100.0 * cylinder.header))));
    keys.push(format!("strengths: {}", each(|cylinder| format!("{:.3}", cylinder.strength))));
    keys.push("imbalance: 0".to_owned());
    keys.push("# Longer pipes are deeper.".to_owned());
    let pipes = PIPES.filter(|pipe| *pipe != BANK_OFFSET || build.has_banks());
    keys.extend(pipes.map(|pipe| format!("{}: {:.3} m", design.knob(pipe).name, design.value(pipe))));
    let plain = |port: usize| format!("{}: {:.2}", design.knob(port).name, design.value(port));
    keys.extend(TONE.chain(NOISES).map(plain));
    if design.value(TURBO.start) > 0.0 {
        keys.extend([plain(TURBO.start), format!("turbo_pitch: {:.0} Hz", design.value(TURBO.start + 1))]);
    }
    let mut resonances = layout.resonances.clone();
    resonances.sort_by(|a, b| a.frequency.total_cmp(&b.frequency));
    keys.extend(
        resonances.first().map(|_| "resonances: # Of the silencer, the body and the place of the microphone.".into()),
    );
    keys.extend(
        resonances
            .iter()
            .map(|it| format!("  - {{ frequency: {:.0} Hz, gain: {:.1} dB, q: {:.2} }}", it.frequency, it.gain, it.q)),
    );
    keys.push(format!("gain: {gain:.2}"));
    keys.push("pops: 0.3 # Not measured: set it to taste.".to_owned());

    // A file's name may have a line break in it.
    let comment = |note: &String| {
        format!("# {}\n", note.replace(|it: char| it.is_control() || it > '\u{2027}' && it < '\u{202a}', " "))
    };
    format!(
        "{}kind: sound\nextends: {base}\nlet: {{ idle: {idle} rpm, top: {top} rpm }}\nnodes:\n  motor:\n    engine:\n{}",
        notes.iter().map(comment).collect::<String>(),
        keys.iter().flat_map(|key| ["      ", key, "\n"]).collect::<String>()
    )
}
