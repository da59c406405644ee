//! Size, colour and opacity over life.

use paddock_formats::effect::Curve;

use crate::batch::BATCH;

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

    /// Sets each of up to [`BATCH`] `values` for the particle that has `lived` that share of its life.
    #[inline(always)]
    pub(crate) fn fill(&self, values: &mut [f32], lived: &[f32]) {
        let Some((first, rest)) = self.0.split_first() else { return values.fill(1.0) };
        first.fill(values, lived);
        for curve in rest {
            let factors = &mut [0.0; BATCH][..values.len()];
            curve.fill(factors, lived);
            values.iter_mut().zip(factors).for_each(|(value, factor)| *value *= *factor);
        }
    }

    pub(crate) fn at_one(&self, lived: f32) -> f32 {
        let at = |curve: &Ramps| curve.ramps.iter().fold(curve.first, |sum, ramp| sum + risen(*ramp, lived));
        self.0.iter().map(at).product()
    }
}

#[inline(always)]
fn risen([start, length, slope]: [f32; 3], lived: f32) -> f32 {
    // `f32::clamp` would take more instructions, for the sake of what is no number.
    let along = if lived - start > 0.0 { lived - start } else { 0.0 };
    slope * if along < length { along } else { length }
}

impl Ramps {
    #[inline(always)]
    fn fill(&self, values: &mut [f32], lived: &[f32]) {
        let Some((&ramp, rest)) = self.ramps.split_first() else { return values.fill(self.first) };
        let first = self.first;
        values.iter_mut().zip(lived).for_each(|(value, &lived)| *value = first + risen(ramp, lived));
        for &ramp in rest {
            values.iter_mut().zip(lived).for_each(|(value, &lived)| *value += risen(ramp, lived));
        }
    }
}

#[derive(Default)]
pub(crate) struct Shading {
    pub(crate) size: Channel,
    /// Red, green, blue and opacity.
    pub(crate) colour: [Channel; 4],
}
