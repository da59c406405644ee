//! Collects the faults of a decoded recipe, so that one run reports them all.

use std::ops::RangeInclusive;

use paddock_pipeline::units::{Acceleration, Angle, Length, Speed, Volume};
use paddock_pipeline::{Diagnostic, Diagnostics, Result, Spanned};

/// A recipe's number.
pub(crate) trait Measure: Copy {
    /// What its limits are written in, and how many of the unit that it is held in make one of those.
    const UNIT: (&str, f32);
    fn held(self) -> f32;
}

macro_rules! measures {
    ($($name:ty: $unit:literal, $size:expr, $held:expr;)*) => {$(
        impl Measure for $name {
            const UNIT: (&str, f32) = ($unit, $size);
            fn held(self) -> f32 {
                $held(self)
            }
        }
    )*};
}

measures! {
    f32: "", 1.0, std::convert::identity;
    u32: "", 1.0, |count| count as f32;
    Length: " m", 1.0, |Length(metres)| metres;
    Speed: " m/s", 1.0, |Speed(speed)| speed;
    Acceleration: " m/s2", 1.0, |Acceleration(rate)| rate;
    Volume: " l", 0.001, |Volume(volume)| volume;
    Angle: " deg", 1_f32.to_radians(), |Angle(radians)| radians;
}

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

    pub(crate) fn finish<T>(self, value: T) -> Result<T> {
        self.0.or_ok(value)
    }
}
