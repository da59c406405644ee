//! Checks each number against what the simulation can take, and collects every fault.

use std::ops::RangeInclusive;

use paddock_formats::motion::Curve;
use paddock_pipeline::units::{
    Acceleration, Angle, Area, Frequency, Inertia, Length, Mass, Power, Rpm, Speed, Stiffness, Time, Torque,
    TurnAcceleration, TurnRate, Volume,
};
use paddock_pipeline::{Diagnostic, Diagnostics, Spanned};

/// A recipe's number.
pub(in crate::vehicle) trait Measure: Copy {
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
    TurnAcceleration "deg/s2" DEGREE, TurnRate "deg/s" DEGREE, Power "W" 1.0, Volume "l" 0.001
);

pub(in crate::vehicle) type Points<X> = Spanned<Vec<(Spanned<X>, Spanned<f32>)>>;

#[derive(Default)]
pub(in crate::vehicle) struct Limits {
    pub(in crate::vehicle) faults: Diagnostics,
}

impl Limits {
    /// The number as it is held, brought into `range` so that the rest can still be checked.
    pub(in crate::vehicle) fn within<T: Measure>(&mut self, number: &Spanned<T>, range: RangeInclusive<f32>) -> f32 {
        let ((unit, size), value) = (T::UNIT, number.value.held());
        let (least, most) = range.into_inner();
        let allowed = value.clamp(least * size, most * size);
        // A limit written in another unit may round to just outside itself.
        if (value - allowed).abs() > 1e-5 * allowed.abs() {
            let error = Diagnostic::error(&number.span, format!("{}{unit} is out of range", value / size));
            self.faults.push(error.hint(format!("it must be from {least}{unit} to {most}{unit}")));
        }
        allowed
    }

    /// As [`Limits::within`], for a key that may be left out.
    pub(in crate::vehicle) fn or<T: Measure>(
        &mut self,
        number: &Option<Spanned<T>>,
        default: f32,
        range: RangeInclusive<f32>,
    ) -> f32 {
        number.as_ref().map_or(default, |number| self.within(number, range))
    }

    /// A curve of shares, each multiplied by `scale`.
    pub(in crate::vehicle) fn curve<X: Measure>(&mut self, points: &Points<X>, scale: f32) -> Curve {
        if points.value.is_empty() {
            self.faults.push(Diagnostic::error(&points.span, "a curve needs at least one point"));
        }
        for pair in points.value.windows(2).filter(|pair| pair[1].0.value.held() <= pair[0].0.value.held()) {
            let error = Diagnostic::error(&pair[1].0.span, "this point is not beyond the one before it");
            self.faults.push(error.hint("list a curve's points in rising order"));
        }
        Curve(points.value.iter().map(|(x, share)| [x.value.held(), scale * self.within(share, 0.0..=1.0)]).collect())
    }
}
