//! What lies beside each station, and how far out: kerb, run-off, rail and the level grass under them.

use std::ops::RangeInclusive;

use schemars::JsonSchema;
use serde::Deserialize;

use super::nearby::{Key, Nearby};
use super::road::{LEFT, RIGHT, Road, SIDES, SIGN};
use super::room::{self, Room};
use super::series::smoothstep;

/// Metres by which a corner's kerbs, and its run-off, start early and finish late.
pub(super) const KERB_LEAD: f64 = 8.0;
const RUN_OFF_LEAD: f64 = 35.0;
/// Metres of level ground behind a rail, and between run-off and a rail.
const BEHIND_RAIL: f64 = 1.0;
const BEFORE_RAIL: f64 = 0.8;
/// Metres of level ground beside a road that has nothing else there.
const BARE_VERGE: f64 = 2.0;
/// Metres from the tarmac to a bridge's rail, and from the rail to the deck's edge.
const DECK_RAIL: f64 = 1.2;
const DECK_EDGE: f64 = 0.5;
/// The closest that a rail stands to the tarmac, and the metres that it needs behind it.
const RAIL_CLEARANCE: f64 = 0.3;
const RAIL_DEPTH: f64 = 0.2;
/// Metres of rail that are left out on each side of a junction's mouth.
const MOUTH_GAP: f64 = 5.0;
/// A band narrower than this is left out, so that no triangle is thin enough for rounding to turn it over.
const NARROWEST_BAND: f64 = 0.08;
/// Metres sideways for each metre along: how fast a band, a rail and the tarmac may close in.
const BAND_TAPER: f64 = 0.4;
const RAIL_TAPER: f64 = 0.16;
const TARMAC_TAPER: f64 = 0.12;
/// Metres up or down for each metre along, at the end of a ditch or a bank.
const RELIEF_TAPER: f64 = 0.06;
/// A ditch or a bank starts to form in so many metres of open verge, and has its full size in so many.
const RELIEF_ROOM: [f64; 2] = [1.4, 2.6];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum Where {
    /// All along.
    Everywhere,
    /// On bends that are tighter than `corner_radius`.
    Corners,
    /// Between the corners.
    Straights,
    /// Leaves it out.
    Nowhere,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum Hand {
    /// On each side.
    Both,
    /// To the left of the way that the road runs.
    Left,
    /// To the right of the way that the road runs.
    Right,
    /// On the inside of corners.
    Inside,
    /// On the outside of corners.
    Outside,
}

impl Hand {
    pub(super) fn sides(self) -> &'static [usize] {
        match self {
            Self::Left => &[LEFT],
            Self::Right => &[RIGHT],
            Self::Both | Self::Inside | Self::Outside => &SIDES,
        }
    }
}

/// Which stations, on which side, something goes beside.
#[derive(Clone, Copy, Debug)]
pub(super) struct Selection {
    pub(super) along: Where,
    pub(super) hand: Hand,
    /// A bend of less than this radius is a corner.
    pub(super) corner_radius: f64,
}

impl Selection {
    /// For each side, whether each station is chosen. Corners are lengthened by `lead` metres at both ends.
    pub(super) fn stations(&self, road: &Road, lead: f64) -> [Vec<bool>; 2] {
        let series = road.series();
        if self.along == Where::Everywhere && !matches!(self.hand, Hand::Inside | Hand::Outside) {
            return SIDES.map(|side| vec![self.hand.sides().contains(&side); series.count]);
        }
        let raw: Vec<f64> = road.stations.iter().map(|station| station.curvature).collect();
        let curvature = series.blurred(&raw, 5.0);
        // An oval has corners too, however wide they are.
        let sharpest = curvature.iter().fold(0.0, |most, bend| bend.abs().max(most));
        let threshold = (1.0 / (self.corner_radius * road.scale)).min(0.7 * sharpest);
        let to_corner = SIGN.map(|sign| series.steps_to(|index| curvature[index] * sign >= threshold));
        let lead = lead * road.scale / road.step;
        let chosen = |side: usize, index: usize| {
            let (inside, outside) = (to_corner[side][index], to_corner[1 - side][index]);
            let (on_hand, corner) = match self.hand {
                Hand::Inside => (inside <= outside.max(lead), inside),
                Hand::Outside => (outside <= inside.max(lead), outside),
                hand => (hand.sides().contains(&side), inside.min(outside)),
            };
            on_hand
                && match self.along {
                    Where::Everywhere => true,
                    Where::Corners => corner <= lead,
                    Where::Straights => inside.min(outside) > lead,
                    Where::Nowhere => false,
                }
        };
        SIDES.map(|side| (0..series.count).map(|index| chosen(side, index)).collect())
    }
}

/// Kerbs, run-off, rails, ditches or snow banks over one stretch. A later band replaces an earlier one.
#[derive(Clone, Debug)]
pub(super) struct Band {
    /// Indices of stations, which on a circuit may run past the end.
    pub(super) stretch: RangeInclusive<isize>,
    pub(super) selection: Selection,
    /// A width, a depth, a height, or a rail's distance from the tarmac.
    pub(super) size: f64,
    /// An index into the kerb shapes, the materials or the rail shapes.
    pub(super) style: u16,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Bands {
    pub(super) kerbs: Vec<Band>,
    pub(super) run_off: Vec<Band>,
    pub(super) rails: Vec<Band>,
    pub(super) ditches: Vec<Band>,
    pub(super) snow_banks: Vec<Band>,
    /// Stretches whose verges are of another material than the terrain.
    pub(super) paving: Vec<(RangeInclusive<isize>, u16)>,
}

/// One side of one station. Distances are from the centreline; a band that is absent ends where it starts.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Verge {
    pub(super) kerb: f64,
    pub(super) run_off: f64,
    /// Where the rail's face is, or would be.
    pub(super) rail: f64,
    /// Where the terrain starts.
    pub(super) outer: f64,
    /// The share of its full width, and so of its height, that the kerb has here.
    pub(super) kerb_share: f32,
    pub(super) kerb_style: u16,
    pub(super) run_off_style: u16,
    pub(super) rail_style: Option<u16>,
    pub(super) paving: Option<u16>,
    /// The rail is left out only because it cuts across the inside of a tight corner.
    pub(super) rail_cuts_corner: bool,
    /// The height of a snow bank, or if negative the depth of a ditch, and the bank's material.
    pub(super) relief: f64,
    pub(super) bank_style: Option<u16>,
}

impl Verge {
    /// Where the ground that is open to a ditch or a bank ends. It starts at `run_off`.
    pub(super) fn open_to(&self) -> f64 {
        if self.rail_style.is_some() { self.rail.min(self.outer) } else { self.outer }
    }
}

/// A road's verges, by side and then by station.
pub(super) type Verges = [Vec<Verge>; 2];

/// The size and style that `bands` give each station, by side.
fn laid(bands: &[Band], road: &Road, lead: f64) -> [Vec<Option<(f64, u16)>>; 2] {
    let mut laid = SIDES.map(|_| vec![None; road.stations.len()]);
    for band in bands {
        let chosen = band.selection.stations(road, lead);
        for &side in band.selection.hand.sides() {
            for index in band.stretch.clone().filter_map(|index| road.series().get(index)) {
                laid[side][index] = chosen[side][index].then_some((band.size * road.scale, band.style));
            }
        }
    }
    laid
}

/// One road's verges, and the half widths of its tarmac, which is narrowed where even that has no room.
pub(super) fn lay_out(roads: &[Road], index: usize, nearby: &Nearby, bands: &Bands) -> (Verges, [Vec<f64>; 2]) {
    let road = &roads[index];
    let (series, step, scale) = (road.series(), road.step, road.scale);
    let (kerbs, run_off) = (laid(&bands.kerbs, road, KERB_LEAD), laid(&bands.run_off, road, RUN_OFF_LEAD));
    let rails = laid(&bands.rails, road, 0.0);
    let (ditches, banks) = (laid(&bands.ditches, road, KERB_LEAD), laid(&bands.snow_banks, road, KERB_LEAD));
    let every = |value: &dyn Fn(usize) -> f64| (0..series.count).map(value).collect::<Vec<f64>>();
    let size = |band: Option<(f64, u16)>| band.map_or(0.0, |(size, _)| size);
    let tapered = |mut sizes: Vec<f64>, taper: f64| {
        series.erode(&mut sizes, taper * step);
        sizes
    };
    let mut paving = vec![None; series.count];
    for (stretch, material) in &bands.paving {
        stretch.clone().filter_map(|at| series.get(at)).for_each(|at| paving[at] = Some(*material));
    }
    let to_deck = series.steps_to(|at| road.stations[at].deck);
    let [left, right] = SIDES.map(|side| {
        let to_mouth = series.steps_to(|at| road.stations[at].mouth[side]);
        let width = |at: usize| road.stations[at].widths[side];

        // What each band would like, measured from the tarmac's edge.
        let kerb = tapered(every(&|at| size(kerbs[side][at])), BAND_TAPER);
        let run_off_width = series.blurred(&tapered(every(&|at| size(run_off[side][at])), RAIL_TAPER), 4.0);
        let apron = every(&|at| kerb[at].max(run_off_width[at]));
        let asked = |at: usize| rails[side][at].map_or(BARE_VERGE * scale, |(size, _)| size);
        let mut rail = every(&|at| asked(at).max(apron[at] + (BEFORE_RAIL * scale).min(apron[at])));
        series.dilate(&mut rail, RAIL_TAPER * step);
        let rail = series.blurred(&rail, 3.0);
        let rail = every(&|at| rail[at].min(DECK_RAIL * scale + to_deck[at] * step * RAIL_TAPER));
        let behind = |at: usize| scale * if road.stations[at].deck { DECK_EDGE } else { BEHIND_RAIL };

        // What there is room for, measured from the centreline.
        let wanted = |at: usize| width(at) + rail[at] + behind(at);
        let measure = |at: usize| room::measure(roads, nearby, Key { road: index, index: at }, side, wanted(at));
        let room: Vec<Room> = (0..series.count).map(measure).collect();
        let shoulder = (RAIL_CLEARANCE + RAIL_DEPTH + NARROWEST_BAND) * scale.max(0.5);
        let narrowing = every(&|at| {
            let at_junction = to_mouth[at] * step < 2.0 * road.stations[at].width();
            let neighbour = if at_junction { f64::INFINITY } else { room[at].neighbour - shoulder };
            (room[at].corner.min(neighbour) - width(at)).min(0.0)
        });
        let narrowing = tapered(narrowing, TARMAC_TAPER);
        let tarmac = every(&|at| (width(at) + narrowing[at]).max(2.0 * NARROWEST_BAND * scale));
        let to_neighbour = tapered(every(&|at| room[at].neighbour), BAND_TAPER);
        let to_corner = tapered(every(&|at| room[at].corner), 2.0 * BAND_TAPER);

        let verge = |at: usize| {
            let (edge, by_mouth) = (tarmac[at], to_mouth[at] * step * BAND_TAPER);
            let band = |from: f64, to: f64| if to - from < NARROWEST_BAND * scale { from } else { to };
            let outer = (edge + rail[at] + behind(at)).min(to_neighbour[at]).min(to_corner[at]).min(edge + by_mouth);
            let face = (edge + rail[at]).min(to_neighbour[at] - RAIL_DEPTH * scale);
            let fits = face - edge >= RAIL_CLEARANCE * scale.max(0.6) && to_mouth[at] * step > MOUTH_GAP * scale;
            let cuts_corner = room[at].corner < face + RAIL_DEPTH * scale;
            let on_deck = || bands.rails.first().filter(|_| road.stations[at].deck).map(|band| band.style);
            let rail_style = rails[side][at].map(|(_, style)| style).or_else(on_deck).filter(|_| fits);
            let kerb_end = band(edge, (edge + kerb[at]).min(outer).min(face));
            let run_off_end = band(kerb_end, (edge + run_off_width[at]).min(outer).min(face - BEFORE_RAIL * scale));
            let (full_kerb, kerb_style) = kerbs[side][at].unwrap_or((1.0, 0));
            // The blur that rounds run-off carries it a few stations past its selection.
            let mut around = (0..if run_off_end > kerb_end { 16 } else { 0 }).flat_map(|by| [by, -by]);
            let run_off_near = around.find_map(|by| run_off[side][series.shifted(at, by)]);
            Verge {
                kerb: kerb_end,
                run_off: run_off_end,
                rail: face.max(edge),
                outer: band(run_off_end, outer),
                kerb_share: ((kerb_end - edge) / full_kerb.max(f64::MIN_POSITIVE)) as f32,
                kerb_style,
                run_off_style: run_off_near.map_or(0, |(_, style)| style),
                rail_style: rail_style.filter(|_| !cuts_corner),
                paving: paving[at],
                rail_cuts_corner: cuts_corner,
                relief: 0.0,
                bank_style: banks[side][at].map(|(_, material)| material),
            }
        };
        let mut verges: Vec<Verge> = (0..series.count).map(verge).collect();
        if !bands.ditches.is_empty() || !bands.snow_banks.is_empty() {
            let share = every(&|at| {
                let open = (verges[at].open_to() - verges[at].run_off) / scale;
                let is_open = to_deck[at] > 4.0
                    && paving[at].is_none()
                    && series.get(at as isize - 1).and(series.get(at as isize + 1)).is_some();
                if is_open { smoothstep((open - RELIEF_ROOM[0]) / (RELIEF_ROOM[1] - RELIEF_ROOM[0])) } else { 0.0 }
            });
            let up = tapered(every(&|at| share[at] * size(banks[side][at])), RELIEF_TAPER);
            let down = tapered(
                every(&|at| share[at] * size(ditches[side][at].filter(|_| banks[side][at].is_none()))),
                RELIEF_TAPER,
            );
            verges.iter_mut().enumerate().for_each(|(at, verge)| verge.relief = up[at] - down[at]);
        }
        (verges, tarmac)
    });
    ([left.0, right.0], [left.1, right.1])
}
