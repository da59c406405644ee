//! What a recording's spectral lines say of its cylinders, and so of which line is the engine's cycle.

use super::hearing::Told;
use crate::revs::{Lines, Track};

const COUNTS: [usize; 9] = [2, 3, 4, 5, 6, 8, 10, 12, 16];
/// The decibels of [`Lines::prominence`] from which a count of cylinders is heard at all, and is plain.
const FAINT: f64 = 4.0;
const PLAIN: f64 = 10.0;
/// The most RPM that is assumed with no hint: of a motorbike's engine, with up to four cylinders, and of a car's.
const FASTEST: [f64; 2] = [16_000.0, 9500.0];
/// A hint may be out by this logarithm of a ratio.
const HINT: f64 = 0.2;

/// A microphone that is nearer to one bank hears half the cylinders.
fn own_prominence(lines: &Lines, cylinders: usize) -> f64 {
    let bank = Some(cylinders / 2).filter(|bank| cylinders.is_multiple_of(2) && *bank > 2);
    let counts = bank.into_iter().chain([cylinders]).filter(|count| *count > 1);
    counts.map(|count| lines.prominence(count)).fold(0.0, f64::max)
}

/// Whether no line stands out from the rest, as none does among the harmonics of one firing.
pub(super) fn are_alike(lines: &Lines) -> bool {
    COUNTS.iter().all(|count| lines.prominence(*count).abs() < FAINT)
}

fn likeliest(lines: &Lines) -> Option<(usize, f64)> {
    COUNTS.map(|count| (count, lines.prominence(count))).into_iter().max_by(|a, b| a.1.total_cmp(&b.1))
}

/// What was heard, if that does not bear out `cylinders`.
pub(super) fn doubt(lines: &Lines, cylinders: usize) -> Option<String> {
    let ((count, prominence), own) = (likeliest(lines)?, lines.prominence(cylinders.max(2)));
    match count {
        _ if cylinders < 3 || prominence < FAINT || prominence < own + FAINT / 2.0 => None,
        _ if 2 * count == cylinders => Some(format!("sounds like {count} cylinders, or one bank of {cylinders}")),
        _ => Some(format!("sounds more like {count} cylinders than {cylinders}")),
    }
}

/// The count that the lines speak for, if that is plainly not `cylinders`.
pub(super) fn other_count(lines: &Lines, cylinders: usize) -> Option<usize> {
    let (count, prominence) = likeliest(lines)?;
    // A single or a twin has no order that must stand out, so a chance one has to be plainer.
    let least = if cylinders > 2 { PLAIN } else { 1.5 * PLAIN };
    (prominence > least && prominence > 1.6 * own_prominence(lines, cylinders)).then_some(count)
}

/// How many times the cycle rate the pitch is. The lines are a cycle apart, unless the engine is so even that only
/// those of its firings, or of a bank's, stand out of the noise.
pub(super) fn pitch_multiple(lines: &Lines, pitch: &Track, told: Told) -> f64 {
    let spacing = lines.to_a_pitch as f64;
    let [low, high] = pitch.range().map(|hertz| hertz * told.rpm_a_hertz());
    let parts = (1..=told.cylinders).filter(|part| told.cylinders.is_multiple_of(*part));
    let finer = parts.map(|part| spacing * part as f64);
    let fastest = FASTEST[usize::from(told.cylinders > 4)];
    let by_ear = finer.clone().find(|multiple| high / multiple <= fastest).unwrap_or(spacing);
    let Some(rpm) = told.rpm else { return by_ear };
    let miss = |multiple: f64| libm::log(rpm / rpm.clamp(low / multiple, high / multiple)).abs();
    let any = (1..=2 * told.cylinders).filter(|_| told.is_sure).map(|multiple| multiple as f64);
    let others = finer.chain([spacing / 2.0]).chain(any);
    let nearest = others.fold(by_ear, |best, next| if miss(next) < miss(best) { next } else { best });
    if miss(nearest) > HINT || (miss(by_ear) < HINT && !told.is_sure) { by_ear } else { nearest }
}
