//! Props that stand beside the road and face it: one grandstand, or a row of lamp posts.

use glam::DVec2;
use paddock_pipeline::Result;

use super::spec::{FeatureSpec, Mirror};
use super::{Dressing, Placed, RAIL_DEPTH, Site, barrier, driven, tries};
use crate::model::Take;
use crate::track::context::Context;
use crate::track::distance::Reach;
use crate::track::footprint::Footprint;
use crate::track::land::Clearing;
use crate::track::road::{Road, SIGN, Station};
use crate::track::series::mix;
use crate::track::survey::rotor;
use crate::track::verge::{Hand, KERB_LEAD, Verge, Where};

/// Metres from the back of the rail to a prop's front.
const OFFSET: f64 = 1.0;
/// Metres between the points of a prop's outline that are checked against the roads.
const CHECK_SPACING: f64 = 2.5;
/// A prop's crown may hang over a road up to this many metres above its foot. A bridge or its ramp would run into it.
const CROWN_SLACK: f64 = 1.0;
/// Metres by which a single prop may be set back, for its ends to clear a bend.
const MOST_SET_BACK: usize = 12;
/// A prop that is longer than this many metres gets level ground, with a margin round it and a bank beyond.
const PAD_FROM: f64 = 6.0;
pub(super) const PAD_MARGIN: f64 = 1.5;
pub(super) const PAD_BANK: f64 = 14.0;
/// Props that stand end to end are this share of their length apart, which leaves room to turn a corner.
const END_TO_END: f64 = 1.08;
/// A row that is longer than the first of these, with no more than the second between its props, is fitted between the
/// road's anchors. Counted from its start, every prop past an edit would move. Both are metres.
const FITTED: [f64; 2] = [300.0, 50.0];
/// A prop is in a corner if the road turns by more than so many radians within so many metres of it.
const IN_CORNER: (f64, f64) = (0.12, 25.0);
/// Otherwise its corner is looked for this many metres ahead.
const CORNER_SIGHT: f64 = 400.0;

/// How the props of one feature face.
#[derive(Clone, Copy)]
struct Facing {
    /// Radians towards the oncoming cars.
    turn: f64,
    /// The prop to use at a right-hand corner, and at a left-hand one.
    props: [usize; 2],
}

impl Dressing<'_> {
    pub(super) fn add_beside(
        &mut self,
        context: &mut Context,
        site: &Site,
        spec: &FeatureSpec,
        hand: Hand,
    ) -> Result<Option<Reach>> {
        let road = site.ruler.road;
        let offset = context.size(spec.offset.as_ref(), OFFSET, -60.0..=500.0);
        let selection = context.selection(spec.r#where.unwrap_or(Where::Everywhere), hand, spec.corner_radius.as_ref());
        let chosen = selection.stations(road, KERB_LEAD);
        let mirrored = (spec.with.as_ref(), Take { is_mirrored: true, ..Take::default() });
        let props = match spec.mirror.as_ref().map_or(Mirror::Never, |mirror| mirror.value) {
            Mirror::Never => [site.prop; 2],
            Mirror::Always => [self.load(context, &spec.r#use, mirrored)?; 2],
            Mirror::Corner => [site.prop, self.load(context, &spec.r#use, mirrored)?],
        };
        let facing = Facing { turn: context.number(&spec.turn, 0.0, -360.0..=360.0), props };
        let length = 2.0 * self.props[site.prop].claim.base.reach(rotor(facing.turn)) * road.scale;
        if let Some(at) = &spec.at {
            let (at, mut reach) = (site.ruler.distance(at)?, None);
            for &side in hand.sides() {
                let distances =
                    tries(context, site.ruler, spec, at).filter(|&distance| chosen[side][road.index_at(distance)]);
                let set_backs = 0..=if offset < 0.0 { 0 } else { MOST_SET_BACK };
                for (distance, back) in
                    distances.flat_map(|distance| set_backs.clone().map(move |back| (distance, back)))
                {
                    if self.try_beside((site, facing), distance, side, offset + back as f64, true)? {
                        reach = Some(Reach { from: distance - length / 2.0, to: distance + length / 2.0 });
                        break;
                    }
                }
            }
            return Ok(reach.map(|reach| Reach { from: road.wrap(reach.from), to: road.wrap(reach.to) }));
        }
        let reach = site.ruler.reach(spec.from.as_ref(), spec.to.as_ref())?;
        let spacing =
            context.size(spec.every.as_ref(), (length / road.scale * END_TO_END).max(0.5), 0.5..=600e3) * road.scale;
        for &side in hand.sides() {
            // Spacing is measured where the props stand, which round a corner is not the centreline's distance.
            let verges = &self.network.verges[site.road][side];
            let line = |index: isize| {
                let index = road.series().held(index);
                road.stations[index].beside(side, verges[index].rail + offset * road.scale)
            };
            let is_fitted = reach.length() > FITTED[0] * road.scale && spacing <= FITTED[1] * road.scale;
            let stations: Vec<isize> = (*reach.stations(road).start()..*reach.stations(road).end()).collect();
            for run in
                stations.chunk_by(|_, next| !is_fitted || road.stations[road.series().held(*next)].since_anchor > 0)
            {
                let steps: Vec<f64> = run.iter().map(|&index| line(index).distance(line(index + 1))).collect();
                let length: f64 = steps.iter().sum();
                // Props that stand end to end have no room for one more.
                let gaps = if spec.every.is_some() { (length / spacing).round() } else { (length / spacing).floor() };
                let (spacing, mut to_next) = (if is_fitted { length / gaps.max(1.0) + 1e-6 } else { spacing }, 0.0);
                for (&index, step) in run.iter().zip(steps) {
                    while to_next < step {
                        if chosen[side][road.series().held(index)] {
                            let distance = mix(road.distance_at(index), road.distance_at(index + 1), to_next / step);
                            self.try_beside((site, facing), distance, side, offset, false)?;
                        }
                        to_next += spacing;
                    }
                    to_next -= step;
                }
            }
        }
        Ok(None)
    }

    /// Places the prop `offset` behind the rail, or in front of it if that is negative. Returns whether it fitted.
    fn try_beside(
        &mut self,
        (site, facing): (&Site, Facing),
        distance: f64,
        side: usize,
        offset: f64,
        single: bool,
    ) -> Result<bool> {
        let (road, network) = (site.ruler.road, self.network);
        let (index, scale) = (road.nearest_to(distance), road.scale);
        let is_mirrored = facing.props[0] != facing.props[1] && has_left_corner(road, index);
        let (prop, own_turn) = (facing.props[usize::from(is_mirrored)], rotor(-SIGN[side] * facing.turn));
        let own = self.props[prop].claim.placed(1.0, own_turn, DVec2::ZERO);
        let verges = &network.verges[site.road][side];
        let rail_at = |distance: f64| road.at(distance).beside(side, verges[road.index_at(distance)].rail);
        let (station, verge) = (road.at(distance), &verges[road.index_at(distance)]);
        // The prop lines up with the rail, which is not parallel to the road where run-off widens.
        let nearest = road.distance_at(index);
        let [behind, ahead] = [-2.0, 2.0].map(|steps| rail_at(nearest + steps * road.step));
        let outward = (ahead - behind).normalize_or(station.forward()).perp() * SIGN[side];
        let foot = rail_at(nearest) + (ahead - behind) / 4.0 * (distance - nearest) / road.step;
        let Footprint { centre, half, .. } = Footprint::around(DVec2::X, own.base.outline(f64::INFINITY));
        let (front, back) = (centre.y - half.y, centre.y + half.y);
        let out = if offset < 0.0 { (offset - back) * scale } else { RAIL_DEPTH + (offset - front) * scale };
        let (at, turn) = (foot + outward * out, -outward.perp());
        let claim = own.placed(scale, turn, at);
        let edge = if offset < 0.0 { driven } else { barrier };
        let level = station.height_beside(side, f64::INFINITY);
        let driven_above = |other: &Station, side: usize, verge: &Verge| {
            if other.height > level + CROWN_SLACK { driven(other, side, verge) } else { f64::NEG_INFINITY }
        };
        let fits = !station.deck
            && (offset >= 0.0 || verge.rail_style.is_some() || !verge.rail_cuts_corner)
            && self.is_free(&claim)
            && claim.base.outline(CHECK_SPACING * scale).all(|point| network.is_clear(point, 0.0, edge))
            && claim.crown.is_none_or(|crown| {
                crown.outline(CHECK_SPACING * scale).all(|point| network.is_clear(point, 0.0, driven_above))
            });
        if !fits {
            return Ok(false);
        }
        let on_pad = single && offset >= 0.0 && 2.0 * own.base.half.max_element() > PAD_FROM;
        if on_pad {
            self.pads.push(Clearing {
                area: claim.base.grown(PAD_MARGIN),
                height: level,
                material: None,
                bank: PAD_BANK,
            });
        }
        if single {
            self.outlines.entry(site.label.value.clone()).or_default().push(*claim.whole());
        }
        self.claims.take(claim);
        let (label, height) = (self.count(site.label)?, (on_pad || verge.rail + out < verge.outer).then_some(level));
        let turn = turn.rotate(own_turn);
        self.waiting.push(Placed { label, prop, at, turn, scale, height, nearest_view: 0.0, collides: true });
        Ok(true)
    }
}

/// Whether the corner at a station, or else the next one, is a left-hander.
fn has_left_corner(road: &Road, index: isize) -> bool {
    let reach = road.steps(IN_CORNER.1 * road.scale);
    let near = (index - reach..=index + reach).filter_map(|at| road.series().get(at));
    let turned: f64 = near.map(|at| road.stations[at].curvature * road.step).sum();
    if turned.abs() > IN_CORNER.0 { turned > 0.0 } else { road.turns_left_from(index, CORNER_SIGHT) }
}
