//! Size, colour and opacity over life.

use paddock_formats::effect::Curve;
use wide::f32x8;

/// A curve as a sum of ramps, which needs no search and so no branch.
struct Ramps {
    first: f32,
    /// Start, length and slope.
    ramps: Vec<[f32; 3]>,
}

/// The product of all the curves that an effect's modules give for one quantity.
#[derive(Default)]
pub(crate) struct Channel(Vec<Ramps>);

impl Channel {
    pub(crate) fn multiply<T>(&mut self, curve: &Curve<T>, value: impl Fn(&T) -> f32) {
        let ramps = curve.windows(2).map(|pair| {
            let length = pair[1].0 - pair[0].0;
            [pair[0].0, length, (value(&pair[1].1) - value(&pair[0].1)) / length]
        });
        let first = curve.first().map_or(1.0, |(_, first)| value(first));
        self.0.push(Ramps { first, ramps: ramps.filter(|[.., slope]| *slope != 0.0).collect() });
    }

    #[inline(always)]
    pub(crate) fn at(&self, lived: f32x8) -> f32x8 {
        self.0.iter().fold(f32x8::ONE, |product, curve| {
            let value = curve.ramps.iter().fold(f32x8::splat(curve.first), |sum, &[start, length, slope]| {
                sum + (lived - start).fast_max(f32x8::ZERO).fast_min(f32x8::splat(length)) * slope
            });
            product * value
        })
    }

    pub(crate) fn at_one(&self, lived: f32) -> f32 {
        self.at(f32x8::splat(lived)).to_array()[0]
    }
}

#[derive(Default)]
pub(crate) struct Shading {
    pub(crate) size: Channel,
    /// Red, green, blue and opacity.
    pub(crate) colour: [Channel; 4],
}
