//! Collects the faults of a decoded recipe, so that one run reports them all.

use std::ops::RangeInclusive;

use paddock_formats::motion::Curve;
use paddock_formats::tunable::Tunable;
use paddock_pipeline::units::{
    Acceleration, Angle, Area, Energy, Frequency, Inertia, Length, Mass, Power, Rpm, Speed, Stiffness, Time, Torque,
    TurnAcceleration, TurnRate, Volume,
};
use paddock_pipeline::{Diagnostic, Diagnostics, Result, Spanned};

/// A recipe's number.
pub(crate) trait Measure: Copy {
    /// What its limits are written in, and how many of the unit that it is held in make one of those.
    const UNIT: (&str, f32);
    fn held(self) -> f32;
}

impl Measure for f32 {
    const UNIT: (&str, f32) = ("", 1.0);
    fn held(self) -> f32 {
        self
    }
}

impl Measure for u32 {
    const UNIT: (&str, f32) = ("", 1.0);
    fn held(self) -> f32 {
        self as f32
    }
}

macro_rules! measures {
    ($($name:ident $unit:literal $size:expr),*) => {$(
        impl Measure for $name {
            const UNIT: (&str, f32) = (concat!(" ", $unit), $size);
            fn held(self) -> f32 {
                self.0
            }
        }
    )*};
}

const DEGREE: f32 = 1_f32.to_radians();
measures!(
    Acceleration "m/s2" 1.0, Angle "deg" DEGREE, Area "m2" 1.0, Frequency "Hz" 1.0, Inertia "kg*m2" 1.0, Length "m" 1.0,
    Mass "kg" 1.0, Rpm "rpm" 1.0, Speed "m/s" 1.0, Stiffness "N/m" 1.0, Time "s" 1.0, Torque "Nm" 1.0,
    TurnAcceleration "deg/s2" DEGREE, TurnRate "deg/s" DEGREE, Power "W" 1.0, Energy "kWh" 1.0, Volume "l" 0.001
);

pub(crate) type Points<X> = Spanned<Vec<(Spanned<X>, Spanned<f32>)>>;

#[derive(Default)]
pub(crate) struct Checks(Diagnostics);

impl Checks {
    pub(crate) fn fault(&mut self, diagnostic: Diagnostic) {
        self.0.push(diagnostic);
    }

    /// The value, or `None` with its faults kept.
    pub(crate) fn ok<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|faults| self.0.extend(faults)).ok()
    }

    /// The number as it is held, brought into `range` so that the rest can still be checked.
    pub(crate) fn within<T: Measure>(&mut self, number: &Spanned<T>, range: RangeInclusive<f32>) -> f32 {
        let ((unit, size), (least, most)) = (T::UNIT, range.into_inner());
        let allowed = number.value.held().clamp(least * size, most * size);
        // A limit that is written in another unit may round to just outside itself.
        if (number.value.held() - allowed).abs() > 1e-5 * allowed.abs() {
            let error =
                Diagnostic::error(&number.span, format!("{}{unit} is out of range", number.value.held() / size));
            self.fault(error.hint(format!("it must be from {least}{unit} to {most}{unit}")));
        }
        allowed
    }

    /// As [`Checks::within`], for a key that may be left out.
    pub(crate) fn or<T: Measure>(
        &mut self,
        number: &Option<Spanned<T>>,
        default: f32,
        range: RangeInclusive<f32>,
    ) -> f32 {
        number.as_ref().map_or(default, |number| self.within(number, range))
    }

    /// As [`Checks::within`], for a number that the tuning panel has too.
    pub(crate) fn tunable<T: Measure>(&mut self, number: &Spanned<T>, tunable: Tunable) -> f32 {
        let (held, unit) = (number.value.held(), tunable.unit);
        let Some(allowed) = tunable.correction(f64::from(held) / unit.size) else { return held };
        let error = Diagnostic::error(&number.span, format!("{} is out of range", unit.text(unit.shown(held))));
        self.fault(error.hint(format!("it must be {}", tunable.range_text())));
        (allowed * unit.size) as f32
    }

    /// A curve of `shares`, each multiplied by `scale`.
    pub(crate) fn curve<X: Measure>(&mut self, points: &Points<X>, shares: Tunable, scale: f32) -> Curve {
        if points.value.is_empty() {
            self.fault(Diagnostic::error(&points.span, "a curve needs at least one point"));
        }
        for pair in points.value.windows(2).filter(|pair| pair[1].0.value.held() <= pair[0].0.value.held()) {
            let error = Diagnostic::error(&pair[1].0.span, "this point is not beyond the one before it");
            self.fault(error.hint("list a curve's points in rising order"));
        }
        Curve(points.value.iter().map(|(x, share)| [x.value.held(), scale * self.tunable(share, shares)]).collect())
    }

    pub(crate) fn finish<T>(self, value: T) -> Result<T> {
        self.0.or_ok(value)
    }
}
