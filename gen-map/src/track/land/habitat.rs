//! Where a layer lies or a scatter grows: limits on height, slope, distance from the road and place.

use glam::DVec2;
use paddock_pipeline::{Diagnostic, Result, Span, Spanned};

use super::corners;
use super::spec::{AreaSpec, HeightsSpec, SlopesSpec};
use crate::track::context::Context;
use crate::track::footprint::Footprint;

/// No place is further in or out than this, so that depths can be interpolated.
pub(in crate::track) const DEEPEST: f64 = 30.0;

/// What is known of a place on the land.
#[derive(Clone, Copy)]
pub(in crate::track) struct Place {
    pub(in crate::track) at: DVec2,
    pub(in crate::track) height: f64,
    /// Radians.
    pub(in crate::track) slope: f64,
    /// Metres from the nearest tarmac.
    pub(in crate::track) from_road: f64,
}

#[derive(Clone, Copy)]
pub(in crate::track) struct Limits {
    pub(super) above: f64,
    pub(super) below: f64,
    pub(super) fade: f64,
}

impl Limits {
    fn new([above, below]: [Option<f32>; 2], fade: f64, span: &Span) -> Result<Self> {
        let (above, below) = (above.map_or(f64::NEG_INFINITY, f64::from), below.map_or(f64::INFINITY, f64::from));
        if above >= below {
            let error = Diagnostic::error(span, "nothing is both above the one and below the other");
            return Err(error.hint("`above` is the lower limit, and `below` the upper").into());
        }
        Ok(Self { above, below, fade: fade.max(1e-6) })
    }

    pub(in crate::track) fn of_length(
        context: &Context,
        spec: &Option<Spanned<HeightsSpec>>,
        fade: f64,
    ) -> Result<Option<Self>> {
        let read = |spec: &Spanned<HeightsSpec>| {
            let fade = context.size(spec.fade.as_ref(), fade, 0.0..=2000.0);
            Self::new([spec.above, spec.below].map(|limit| Some(limit?.0)), fade, &spec.span)
        };
        spec.as_ref().map(read).transpose()
    }

    pub(in crate::track) fn of_slope(
        context: &Context,
        spec: &Option<Spanned<SlopesSpec>>,
        fade: f32,
    ) -> Result<Option<Self>> {
        let read = |spec: &Spanned<SlopesSpec>| {
            let fade = context.number(&spec.fade, fade, 0.0..=90.0);
            Self::new([spec.above, spec.below].map(|limit| Some(limit?.0)), fade, &spec.span)
        };
        spec.as_ref().map(read).transpose()
    }

    fn depth(&self, value: f64) -> f64 {
        (value - self.above).min(self.below - value) / self.fade
    }
}

#[derive(Clone, Copy)]
pub(in crate::track) struct Area {
    pub(in crate::track) bounds: Footprint,
    is_round: bool,
    fade: f64,
}

impl Area {
    pub(in crate::track) fn read(context: &Context, spec: &Option<AreaSpec>, fade: f64) -> Result<Option<Self>> {
        let Some(spec) = spec else { return Ok(None) };
        let bounds = Footprint::around(DVec2::X, corners(&spec.along, &spec.across, f32::MAX)?);
        let fade = context.size(spec.fade.as_ref(), fade, 0.0..=2000.0).max(1e-6);
        Ok(Some(Self { bounds, is_round: spec.round, fade }))
    }

    fn depth(&self, point: DVec2) -> f64 {
        let Footprint { centre, half, .. } = self.bounds;
        let in_ellipse = || (1.0 - ((point - centre) / half).length()) * half.min_element();
        (if self.is_round { in_ellipse() } else { -self.bounds.distance(point) }) / self.fade
    }
}

#[derive(Clone, Copy, Default)]
pub(in crate::track) struct Habitat {
    pub(in crate::track) height: Option<Limits>,
    pub(in crate::track) slope: Option<Limits>,
    pub(in crate::track) from_road: Option<Limits>,
    pub(in crate::track) area: Option<Area>,
}

impl Habitat {
    /// How far `place` is within the nearest limit, in lengths of that limit's fade. It is negative outside.
    pub(in crate::track) fn depth(&self, place: &Place) -> f64 {
        let limits = [(self.height, place.height), (self.slope, place.slope), (self.from_road, place.from_road)];
        let depths = limits.into_iter().filter_map(|(limits, value)| Some(limits?.depth(value)));
        depths.chain(self.area.map(|area| area.depth(place.at))).fold(DEEPEST, f64::min).max(-DEEPEST)
    }
}
