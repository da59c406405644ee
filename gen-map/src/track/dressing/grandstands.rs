//! Fills the outlines that a map gives its grandstands with a prop, facing the road.

use glam::DVec2;
use paddock_pipeline::Result;

use super::beside::{PAD_BANK, PAD_MARGIN};
use super::{Dressing, Placed, barrier};
use crate::track::context::Context;
use crate::track::footprint::Footprint;
use crate::track::import::{Shape, ShapeKind};
use crate::track::land::Clearing;
use crate::track::spec::Name;

/// Metres from the road past which a stand is some other sport's.
const FURTHEST: f64 = 150.0;
/// A prop is shrunk to fit a short stand, but by no more than this, as its crowd shrinks too.
const SMALLEST: f64 = 0.6;
/// Metres by which one may be set back, to clear a run-off that the real circuit does not have.
const MOST_SET_BACK: u8 = 20;
/// Each has its own level ground, whose cost grows with their number.
const MOST_STANDS: usize = 120;

impl Dressing<'_> {
    /// Returns whether it placed any.
    pub(in crate::track) fn add_grandstands(
        &mut self,
        context: &mut Context,
        name: &Name,
        shapes: &[Shape],
    ) -> Result<bool> {
        let (network, label) = (self.network, Name::argument("the map", "stands"));
        let outlines =
            shapes.iter().filter(|shape| shape.kind == ShapeKind::Grandstand).filter_map(|shape| shape.rings.first());
        for area in outlines.map(|ring| Footprint::fitted(ring)) {
            let Some((key, _)) = network.nearest_centre(Some(0), area.centre, FURTHEST * network.main().scale) else {
                continue;
            };
            let prop = self.load(context, name, Default::default())?;
            let (own, to_road) = (self.props[prop].claim, network.station(key).at - area.centre);
            let length = if area.half.x > area.half.y { area.axis } else { area.axis.perp() };
            let facing = length.perp() * length.perp().dot(to_road).signum();
            let (room, width) = (2.0 * area.half.max_element(), 2.0 * own.whole().half.x * network.main().scale + 0.1);
            let count = (room / width).round().max(1.0);
            let fit = (room / count / width).clamp(SMALLEST, 1.0);
            let (scale, turn) = (fit * network.main().scale, facing.perp());
            for nth in 0..(count as usize).min(MOST_STANDS - self.pads.len().min(MOST_STANDS)) {
                let front = area.centre
                    + length * width * fit * (nth as f64 + 0.5 - count / 2.0)
                    + facing * area.half.min_element();
                let fits = |at: &DVec2| {
                    let claim = own.placed(scale, turn, *at);
                    self.is_free(&claim)
                        && claim.whole().outline(2.5).all(|point| network.is_clear(point, 0.5, barrier))
                };
                let Some(at) = (0..=MOST_SET_BACK).map(|back| front - facing * f64::from(back)).find(fits) else {
                    continue;
                };
                let (key, _) = network.nearest_centre(None, at, f64::INFINITY).unwrap_or((key, 0.0));
                let (claim, height) = (own.placed(scale, turn, at), network.station(key).height);
                self.pads.push(Clearing { area: claim.base.grown(PAD_MARGIN), height, material: None, bank: PAD_BANK });
                self.outlines.entry(label.value.clone()).or_default().push(*claim.whole());
                self.claims.take(claim);
                self.counts.entry(label.value.clone()).or_default();
                let label = self.count(&label)?;
                self.waiting.push(Placed {
                    label,
                    prop,
                    at,
                    turn,
                    scale,
                    height: Some(height),
                    nearest_view: 0.0,
                    collides: true,
                });
            }
        }
        Ok(self.counts.contains_key(label.as_str()))
    }
}
