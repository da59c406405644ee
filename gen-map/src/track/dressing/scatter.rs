//! Props strewn over the land.
//!
//! The map is cut into blocks, and each block has an endless list of places that depends only on where the block is. A
//! place's rank is the density at which it is first used, and places are filled in order of rank. So a denser scatter
//! keeps every prop of a thinner one, and an edit to the road moves only the props that are near it.

use std::f64::consts::TAU;
use std::ops::Range;

use glam::{DVec2, I64Vec2};
use paddock_pipeline::{Diagnostic, Result, Span};

use super::claims::Claim;
use super::spec::ScatterSpec;
use super::{Dressing, MOST_PROPS, Placed, barrier};
use crate::model::Take;
use crate::track::context::Context;
use crate::track::distance::{Reach, Ruler};
use crate::track::land::habitat::{Area, Habitat, Limits, Place};
use crate::track::land::landscape::Landscape;
use crate::track::mesh::terrain::{Hint, Terrain};
use crate::track::noise::Noise;
use crate::track::road::Station;
use crate::track::series::mix;
use crate::track::spec::Name;
use crate::track::survey::{extents, rotor};
use crate::track::verge::{Hand, Verge, Where};

/// Metres: the side of a block, and the usual width of the belt beside the road.
const BLOCK: f64 = 32.0;
const BELT: f64 = 150.0;
/// Few places would fall in a belt that is narrower than this, so they are found in one this wide and moved in.
const NARROWEST: f64 = 8.0;
/// Places that are tried for a prop whose first is taken.
const TRIES: i64 = 4;
/// Metres kept between a prop that a car can hit and the back of a rail, and between any prop and a lake.
const MARGIN: f64 = 1.0;
/// The share of the land that groves cover.
const GROVE_COVER: f64 = 0.55;
const VARIANTS: f32 = 3.0;
const MOST_VARIANTS: f32 = 16.0;
/// The ground is full when fewer than one in so many of at least so many places could be used.
const FULL: (usize, usize) = (300, 20_000);
/// The most places that are looked at in one go, which bounds the memory.
const WINDOW: f64 = 400e3;
/// Props with no collider that are under this many metres across may stand in one another, as tufts of grass do.
const UNDERGROWTH: f64 = 2.0;

enum Amount {
    Exactly(usize),
    /// For each square metre.
    Density(f64),
}

/// One entry of `scatter`, read.
struct Scatter<'a> {
    label: &'a Name,
    road: usize,
    /// Indices of props.
    variants: Vec<usize>,
    reach: Reach,
    /// Metres from the tarmac.
    belt: Range<f64>,
    /// For each side, whether each station has it.
    chosen: [Vec<bool>; 2],
    habitat: Habitat,
    layers: Option<Vec<usize>>,
    groves: Option<f64>,
    sizes: [f64; 2],
    collide_within: f64,
    noise: Noise,
}

impl Scatter<'_> {
    /// The width of the belt in which places are found.
    fn catchment(&self, scale: f64) -> f64 {
        (self.belt.end - self.belt.start).max(NARROWEST * scale)
    }
}

struct Block {
    cell: I64Vec2,
    hint: Hint,
}

/// A place that suits a prop, unless another prop is there.
struct Spot {
    prop: usize,
    at: DVec2,
    turn: DVec2,
    scale: f64,
    height: f64,
    from_road: f64,
}

impl Dressing<'_> {
    /// Faults are reported, so that one run shows them all.
    pub(in crate::track) fn add_scatter(&mut self, context: &mut Context, landscape: &Landscape, terrain: &Terrain) {
        for (road, (_, spec)) in self.spec.roads.iter().enumerate() {
            let ruler = self.layout.ruler(road);
            let layers = &landscape.land.layers;
            for (name, spec) in &spec.scatter {
                if spec.stand_in && layers.uses.is_surveyed()
                    || spec.on.as_ref().is_some_and(|on| layers.are_absent(on))
                {
                    continue;
                }
                let label = self.label(road, name);
                let scatter = self.read(context, (road, &ruler), &label, spec, landscape);
                if let Err(errors) = scatter.and_then(|it| self.strew(context, &it, spec, (landscape, terrain))) {
                    context.job.report(errors);
                }
            }
        }
    }

    fn read<'a>(
        &mut self,
        context: &mut Context,
        (index, ruler): (usize, &Ruler),
        label: &'a Name,
        spec: &ScatterSpec,
        landscape: &Landscape,
    ) -> Result<Scatter<'a>> {
        let (road, extent) = (ruler.road, landscape.land.extent);
        let mut variants = Vec::new();
        for variant in 0..context.number(&spec.variants, VARIANTS, 1.0..=MOST_VARIANTS) as u32 {
            let prop = self.load(context, &spec.r#use, (spec.with.as_ref(), Take { variant, ..Take::default() }))?;
            if variants
                .first()
                .is_some_and(|&first: &usize| self.props[first].mesh.primitives == self.props[prop].mesh.primitives)
            {
                break;
            }
            variants.push(prop);
        }
        let usual = [0.0, if spec.area.is_some() { 2.0 * extent } else { (BELT * road.scale).min(extent) }];
        let [near, far] = spec.between.as_ref().map_or(usual, |it| it.map(|length| f64::from(length.0) * road.scale));
        if let Some(between) =
            spec.between.as_ref().filter(|it| near < 0.0 || far < near || far > extent && it.span.is_in_project())
        {
            let cause =
                format!("expected a nearer and a further distance, from 0 m to the terrain's extent of {extent} m");
            return Err(Diagnostic::error(&between.span, cause).into());
        }
        if let Some(scale) = spec.scale.as_ref().filter(|scale| !scale.iter().all(|size| (0.01..=100.0).contains(size)))
        {
            return Err(Diagnostic::error(&scale.span, "a scale must be from 0.01 to 100").into());
        }
        let (height, slope) =
            (Limits::of_length(context, &spec.height, 0.0)?, Limits::of_slope(context, &spec.slope, 0.0)?);
        Ok(Scatter {
            label,
            road: index,
            variants,
            reach: ruler.reach(spec.from.as_ref(), spec.to.as_ref())?,
            belt: near..far,
            chosen: context.selection(Where::Everywhere, spec.side.unwrap_or(Hand::Both), None).stations(road, 0.0),
            habitat: Habitat { height, slope, from_road: None, area: Area::read(context, &spec.area, 0.0)? },
            layers: spec.on.as_ref().map(|names| landscape.land.layers.find(context, names)).transpose()?,
            groves: spec.groves.as_ref().map(|size| context.size(Some(size), 0.0, 1.0..=20e3) * road.scale),
            sizes: spec.scale.as_ref().map_or([1.0; 2], |scale| scale.map(f64::from)),
            collide_within: context.size(spec.collide_within.as_ref(), f64::INFINITY, 0.0..=20e3) * road.scale,
            noise: Noise::named(label),
        })
    }

    /// How many there are to be, in `area` square metres at most.
    fn amount(&self, scatter: &Scatter, spec: &ScatterSpec, area: f64) -> Result<Amount> {
        let (label, scale) = (scatter.label, self.network.roads[scatter.road].scale);
        let sides = if matches!(spec.side, None | Some(Hand::Both)) { 2.0 } else { 1.0 };
        let (length, cover) = (scatter.reach.length(), scatter.groves.map_or(1.0, |_| GROVE_COVER));
        let (belt, squeeze) = (
            sides * length * scatter.catchment(scale),
            (scatter.belt.end - scatter.belt.start) / scatter.catchment(scale),
        );
        let (span, count, amount): (&Span, _, _) = match (&spec.count, &spec.per_km, &spec.per_hectare) {
            (Some(count), None, None) => (&count.span, count.value.into(), Amount::Exactly(count.value as usize)),
            (None, Some(rate), None) => {
                let count = f64::from(rate.value) * length / (1e3 * scale);
                (&rate.span, count, Amount::Density(count / (belt * cover)))
            }
            (None, None, Some(rate)) => {
                let density = f64::from(rate.value) / (1e4 * scale * scale) * squeeze;
                (&rate.span, density * area.min(belt) * cover, Amount::Density(density))
            }
            _ => {
                let error = Diagnostic::error(
                    &label.span,
                    format!("`{label}` needs one of `count`, `per_km` and `per_hectare`"),
                );
                return Err(error.hint("to drop one that it inherits, set that to `null`").into());
            }
        };
        if count < 0.0 || matches!(amount, Amount::Density(density) if density < 0.0) {
            return Err(Diagnostic::error(span, "this cannot be negative").into());
        }
        if count > MOST_PROPS as f64 {
            let cause = format!("this comes to {count:.0} props, and a track may have at most {MOST_PROPS} props");
            return Err(Diagnostic::error(span, cause).into());
        }
        Ok(amount)
    }

    /// The blocks that the scatter may reach, by halving squares of the map. Neighbours come together.
    fn blocks(&self, scatter: &Scatter) -> Vec<Block> {
        let road = &self.network.roads[scatter.road];
        let (side, far) = (BLOCK * road.scale, scatter.belt.start + scatter.catchment(road.scale) + self.network.reach);
        let stations = scatter.reach.stations(road).map(|index| road.stations[road.series().held(index)].at);
        let (min, max) = extents(stations);
        let [min, max] = [min - far, max + far].map(|corner| (corner / side).floor().as_i64vec2());
        let mut squares = vec![(min, ((max - min).max_element() as u64 + 1).next_power_of_two() as i64)];
        let mut blocks = Vec::new();
        while let Some((cell, size)) = squares.pop() {
            let (centre, radius) = ((cell.as_dvec2() + size as f64 / 2.0) * side, size as f64 * side * 0.71);
            let is_in_area = scatter.habitat.area.is_none_or(|area| area.bounds.distance(centre) < radius + NARROWEST);
            let nearest = || self.network.nearest_centre(Some(scatter.road), centre, far + radius);
            if cell.cmpgt(max).any()
                || !is_in_area
                || nearest().is_none_or(|(_, away)| away + radius < scatter.belt.start)
            {
                continue;
            }
            match size / 2 {
                0 => blocks.push(Block { cell, hint: Hint::default() }),
                half => {
                    squares.extend([(0, 0), (0, 1), (1, 1), (1, 0)].map(|by| (cell + I64Vec2::from(by) * half, half)))
                }
            }
        }
        blocks
    }

    fn strew(
        &mut self,
        context: &mut Context,
        scatter: &Scatter,
        spec: &ScatterSpec,
        land: (&Landscape, &Terrain),
    ) -> Result<()> {
        let (label, side) = (scatter.label, BLOCK * self.network.roads[scatter.road].scale);
        let (mut blocks, mut hint) = (self.blocks(scatter), Hint::default());
        let amount = self.amount(scatter, spec, blocks.len() as f64 * side * side)?;
        for block in &mut blocks {
            land.1.approach((block.cell.as_dvec2() + 0.5) * side, &mut hint);
            block.hint = hint;
        }
        self.counts.insert(label.value.clone(), 0);
        // Ranks are in places for each block.
        let (wanted, last_rank) = match amount {
            Amount::Exactly(count) => (count, f64::INFINITY),
            Amount::Density(density) => (usize::MAX, density * side * side),
        };
        let window = WINDOW / blocks.len() as f64;
        let (mut ranks, mut placed) = (0.0..last_rank.min(window).min(wanted as f64 / blocks.len() as f64), 0);
        while placed < wanted && !blocks.is_empty() && !ranks.is_empty() {
            // Block by block, as neighbours search the same parts of the road and the terrain.
            let (mut places, mut tried, before) = (Vec::new(), 0, placed);
            for block in &blocks {
                let of_block = scatter.noise.fork(block.cell.x, block.cell.y);
                let lots = (ranks.start as i64..=ranks.end as i64).map(|nth| (nth, of_block.fork(nth, 0)));
                for (rank, lot) in
                    lots.map(|(nth, lot)| (nth as f64 + lot.pair().x, lot)).filter(|it| ranks.contains(&it.0))
                {
                    places.extend(self.spot(scatter, block, lot.fork(0, 1), land).map(|spot| (rank, block, lot, spot)));
                    tried += 1;
                }
            }
            places.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.2.0.cmp(&b.2.0)));
            for (_, block, lot, first) in places {
                let others = (1..TRIES).filter_map(|attempt| self.spot(scatter, block, lot.fork(attempt, 1), land));
                let mut spots = std::iter::once(first).chain(others).take_while(|_| placed < wanted);
                if let Some(spot) = spots.find(|spot| self.is_free(&self.claim(spot))) {
                    self.plant(context, scatter, &spot)?;
                    placed += 1;
                }
            }
            // A density stops short only once it has tried every square metre.
            let is_dense = last_rank.is_infinite() || ranks.end > side * side;
            if is_dense && tried >= FULL.1 && (placed - before) * FULL.0 < tried {
                break;
            }
            ranks = ranks.end..last_rank.min(ranks.end + ranks.end.min(window));
        }
        report(context, scatter, spec, (placed, wanted, last_rank > 0.0 && wanted > 0))
    }

    fn claim(&self, spot: &Spot) -> Claim {
        self.props[spot.prop].claim.placed(spot.scale, spot.turn, spot.at)
    }

    /// The place that `lot` picks in `block`, if it suits the scatter.
    fn spot(
        &self,
        scatter: &Scatter,
        block: &Block,
        lot: Noise,
        (landscape, terrain): (&Landscape, &Terrain),
    ) -> Option<Spot> {
        let (network, road) = (self.network, &self.network.roads[scatter.road]);
        let found = (block.cell.as_dvec2() + lot.pair()) * BLOCK * road.scale;
        if scatter.groves.is_some_and(|size| scatter.noise.at(found / size) < Noise::level_under(GROVE_COVER)) {
            return None;
        }
        let (near, catchment) = (scatter.belt.start, scatter.catchment(road.scale));
        let (key, away) = network.nearest_centre(Some(scatter.road), found, near + catchment + network.reach)?;
        let (station, verge) = (network.station(key), network.verge(key, found));
        let side = station.side_of(found);
        let share = (away - station.widths[side] - near) / catchment;
        let is_along = [0.0, if road.closed { road.lap } else { 0.0 }]
            .iter()
            .any(|lap| (scatter.reach.from..=scatter.reach.to).contains(&(station.distance + lap)));
        if !(0.0..=1.0).contains(&share) || !is_along || !scatter.chosen[side][key.index] {
            return None;
        }
        let from_road = mix(near, scatter.belt.end, share);
        let at = station.at + (found - station.at) * ((station.widths[side] + from_road) / away.max(1e-9));

        let ([turn, size], [variant, thinning]) = (lot.fork(0, 2).pair().to_array(), lot.fork(0, 3).pair().to_array());
        let prop = scatter.variants[(variant * scatter.variants.len() as f64) as usize];
        let (own, turn, scale) =
            (&self.props[prop], rotor(turn * TAU), mix(scatter.sizes[0], scatter.sizes[1], size) * road.scale);
        let (claim, is_solid) = (own.claim.placed(scale, turn, at), !own.model.colliders.is_empty());
        let radius =
            if is_solid { claim.whole().half.length() + MARGIN * road.scale } else { claim.whole().half.length() };
        let tarmac = |station: &Station, side: usize, _: &Verge| station.widths[side];
        let kept = |station: &Station, side: usize, verge: &Verge| {
            barrier(station, side, verge).max(if verge.relief != 0.0 || station.deck { verge.outer } else { 0.0 })
        };
        let is_alone = network.roads.len() == 1;
        let is_far = is_alone && from_road > network.reach + radius + claim.whole().centre.distance(at);
        let is_clear = (is_alone || network.is_clear(at, near - road.step, tarmac))
            && (is_far || network.is_clear(claim.whole().centre, radius, kept));
        let mut hit = is_clear.then(|| terrain.probe(at, &landscape.land.layers, &mut { block.hint }))??;
        if station.widths[side] + from_road < verge.outer {
            (hit.height, hit.grade) = (station.height_beside(side, f64::INFINITY), 0.0);
        }
        let place = Place { at, height: hit.height, slope: libm::atan(hit.grade), from_road };
        if scatter.habitat.depth(&place) < thinning
            || scatter.layers.as_ref().is_some_and(|layers| !layers.contains(&hit.layer))
            || landscape.clear_of_water(at) < MARGIN
        {
            return None;
        }
        // Its downhill side must not hang in the air.
        let height = hit.height - (hit.grade.min(1.0) * own.foot - own.root).max(0.0) * scale;
        Some(Spot { prop, at, turn, scale, height, from_road })
    }

    fn plant(&mut self, context: &mut Context, scatter: &Scatter, spot: &Spot) -> Result<()> {
        let (&Spot { prop, at, turn, scale, height, from_road }, claim, roads) =
            (spot, self.claim(spot), &self.network.roads);
        let is_undergrowth = 2.0 * claim.whole().half.max_element() <= UNDERGROWTH * roads[scatter.road].scale;
        if !is_undergrowth || !self.props[prop].model.colliders.is_empty() {
            self.claims.take(claim);
        }
        let other_road = (roads.len() > 1).then(|| self.network.nearest_centre(None, at, from_road)).flatten();
        let nearest_view = other_road.map_or(from_road, |(_, away)| away) as f32;
        let (label, collides) = (self.count(scatter.label)?, from_road <= scatter.collide_within);
        self.stand(context, Placed { label, prop, at, turn, scale, height: Some(height), nearest_view, collides });
        Ok(())
    }
}

/// Says so if the project's own scatter found no room, or less than it asked for.
fn report(
    context: &mut Context,
    scatter: &Scatter,
    spec: &ScatterSpec,
    (placed, wanted, is_asked): (usize, usize, bool),
) -> Result<()> {
    let label = scatter.label;
    if !is_asked || !label.span.is_in_project() {
        return Ok(());
    }
    let limits = [
        ("on", spec.on.is_some()),
        ("height", spec.height.is_some()),
        ("slope", spec.slope.is_some()),
        ("area", spec.area.is_some()),
    ];
    let limits: Vec<String> =
        limits.iter().filter(|(_, is_given)| *is_given).map(|(key, _)| format!("`{key}`")).collect();
    if placed == 0 && context.is_inherited(&spec.r#use) {
        context.notes.push((scatter.road, format!("found no room for the {label}")));
        return Ok(());
    }
    if placed == 0 && !limits.is_empty() {
        let cause =
            format!("`{label}` can place nothing: no free ground beside the road fits its {}", limits.join(" and "));
        return Err(Diagnostic::error(&label.span, cause).hint("loosen a limit, or widen `between`").into());
    }
    if placed < wanted && spec.count.is_some() {
        let warning = Diagnostic::warning(&label.span, format!("only {placed} of {wanted} `{label}` found room"));
        context.job.report(warning.hint("widen `between`, or lower `count`"));
    } else if placed == 0 {
        let warning = Diagnostic::warning(&label.span, format!("`{label}` placed nothing"));
        context.job.report(warning.hint("widen `between`, or ask for more"));
    }
    Ok(())
}
