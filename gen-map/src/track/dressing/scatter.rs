//! Props strewn at random in a belt along the road.

use paddock_pipeline::{Diagnostic, Result, random};
use rand::{Rng, RngCore};

use super::{Dressing, MOST_PROPS, Placed, Site, barrier};
use crate::track::context::Context;
use crate::track::distance::Ruler;
use crate::track::mesh::relief::Noise;
use crate::track::road::Station;
use crate::track::series::mix;
use crate::track::spec::{Name, ScatterSpec};
use crate::track::survey::rotor;
use crate::track::verge::{Hand, Verge, Where};

/// Places that are tried for each prop, on average, before the belt counts as full.
const TRIES: usize = 24;
/// Metres kept between a prop and the back of a rail.
const MARGIN: f64 = 1.0;
/// Props grow only where the groves' noise, which runs from -1 to 1, is above this.
const GROVE_EDGE: f64 = -0.05;

impl Dressing<'_> {
    /// Each place depends only on those drawn before it, so raising `count` moves no prop.
    pub(in crate::track) fn add_scatter(
        &mut self,
        context: &mut Context,
        (road, ruler): (usize, &Ruler),
        label: &Name,
        spec: &ScatterSpec,
        extent: f64,
    ) -> Result<()> {
        let site = Site { road, ruler, label, prop: self.load(context, &spec.r#use, spec.with.as_ref())? };
        let (road, reach) = (ruler.road, ruler.reach(spec.from.as_ref(), spec.to.as_ref())?);
        let count = match (spec.count, &spec.per_km) {
            (Some(count), None) => count as usize,
            (None, Some(rate)) if rate.value >= 0.0 => {
                (f64::from(rate.value) * reach.length() / (1e3 * road.scale)) as usize
            }
            (None, Some(rate)) => return Err(Diagnostic::error(&rate.span, "this cannot be negative").into()),
            _ => {
                return Err(
                    Diagnostic::error(&label.span, format!("`{label}` needs either `count` or `per_km`")).into()
                );
            }
        };
        if count > MOST_PROPS {
            return Err(Diagnostic::error(&label.span, format!("a track may have at most {MOST_PROPS} props")).into());
        }
        let [near, far] = spec.between.map(|length| f64::from(length.0) * road.scale);
        if near < 0.0 || far < near || far > extent {
            let cause =
                format!("expected a nearer and a further distance, from 0 m to the terrain's extent of {extent} m");
            return Err(Diagnostic::error(&spec.between.span, cause).into());
        }
        if let Some(scale) = spec.scale.as_ref().filter(|scale| !scale.iter().all(|size| (0.01..=100.0).contains(size)))
        {
            return Err(Diagnostic::error(&scale.span, "a scale must be from 0.01 to 100").into());
        }
        let [small, large] = spec.scale.as_ref().map_or([1.0; 2], |scale| scale.map(f64::from));
        let groves = spec.groves.as_ref().map(|size| context.size(Some(size), 0.0, 1.0..=20e3) * road.scale);
        let chosen = context.selection(Where::Everywhere, spec.side.unwrap_or(Hand::Both), None).stations(road, 0.0);

        let mut random = random::seeded(label);
        let (noise, first) = (Noise(random.next_u64()), self.waiting.len());
        let mut along = Vec::new();
        self.counts.insert(label.value.clone(), 0);
        for _ in 0..count * TRIES {
            if along.len() == count {
                break;
            }
            let [distance, side, out, turn, size]: [f64; 5] = std::array::from_fn(|_| random.random());
            let (index, side) = (road.index_at(mix(reach.from, reach.to, distance)), usize::from(side < 0.5));
            let station = &road.stations[index];
            let at = station.beside(side, station.widths[side] + mix(near, far, out));
            if !chosen[side][index] || groves.is_some_and(|size| noise.at(at / size) < GROVE_EDGE) {
                continue;
            }
            let (turn, scale) = (rotor(turn * std::f64::consts::TAU), mix(small, large, size) * road.scale);
            let claim = self.props[site.prop].claim.placed(scale, turn, at);
            let radius = claim.whole().half.length() + MARGIN * road.scale;
            let (network, tarmac) = (self.network, |station: &Station, side: usize, _: &Verge| station.widths[side]);
            if self.claims.is_free(&claim)
                && network.is_clear(at, near - road.step, tarmac)
                && network.is_clear(claim.whole().centre, radius, barrier)
            {
                self.claims.take(claim);
                let label = self.count(label)?;
                self.waiting.push(Placed { label, prop: site.prop, at, turn, scale, height: None });
                along.push((index, side));
            }
        }
        if along.len() < count && spec.count.is_some() {
            let warning =
                Diagnostic::warning(&label.span, format!("only {} of {count} `{label}` found room", along.len()));
            context.job.report(warning.hint("widen `between`, or lower `count`"));
        }
        // The terrain finds a height fastest next to the last one that it found.
        let mut placed: Vec<_> = along.into_iter().zip(self.waiting.drain(first..)).collect();
        placed.sort_by_key(|((index, side), _)| (*side, *index));
        self.waiting.extend(placed.into_iter().map(|(_, placed)| placed));
        Ok(())
    }
}
