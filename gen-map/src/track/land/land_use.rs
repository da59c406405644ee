//! What a circuit's map says covers the ground: its woods, parks and fields, and the town that its buildings make.

use std::collections::{BTreeMap, HashMap};
use std::f64::consts::TAU;

use foldhash::fast::FixedState;
use glam::{DVec2, I64Vec2};

use crate::track::footprint::Footprint;
use crate::track::import::{LandUse, Shape, ShapeKind};
use crate::track::polygon::{self, Boundary};
use crate::track::series::mix;
use crate::track::survey::rotor;

/// Metres over which one use of the land fades into the next.
const FADE: f64 = 5.0;
/// Buildings are counted in squares of this many metres, and over so many squares each way.
const SQUARE: f64 = 50.0;
const SPREAD: i64 = 5;
/// Ground is town where buildings cover this share of it, and it fades over the second share.
const TOWN: (f64, f64) = (0.035, 0.004);
/// Metres from a town within which the coast is its harbour.
const HARBOUR: f64 = 400.0;

#[derive(Default)]
pub(in crate::track) struct LandUses {
    areas: BTreeMap<LandUse, Boundary>,
    /// The share of the ground that is built on, round the corner of each square.
    built: HashMap<I64Vec2, f64, FixedState>,
    has_town: bool,
}

impl LandUses {
    /// Of the shapes, as far as they are in `window`.
    pub(super) fn new(shapes: &[Shape], window: &Footprint) -> Self {
        let (mut all, mut rings, mut roofed) = (Self::default(), BTreeMap::<_, Vec<_>>::new(), BTreeMap::new());
        for shape in shapes {
            match (shape.kind, shape.rings.iter().flatten().next()) {
                (ShapeKind::Land(kind), _) => rings.entry(kind).or_default().extend(polygon::enclosed(&shape.rings)),
                (ShapeKind::Building { .. }, Some(corner)) if window.distance(*corner) < 0.0 => {
                    let area = shape.rings.iter().map(|ring| polygon::area(ring).abs()).fold(0.0, f64::max);
                    *roofed.entry((corner / SQUARE).round().as_i64vec2().to_array()).or_insert(0.0) += area;
                }
                _ => {}
            }
        }
        for (kind, rings) in rings {
            let rings = polygon::intersection(&rings, &[window.outline(f64::INFINITY).collect()]);
            all.areas
                .extend(Boundary::new(rings.iter().flat_map(|ring| polygon::sides(ring))).map(|edge| (kind, edge)));
        }
        let weight = |by: i64| (SPREAD - by.abs()) as f64 / (SPREAD * SPREAD) as f64 / SQUARE;
        for (square, area) in roofed {
            for (x, y) in (1 - SPREAD..SPREAD).flat_map(|x| (1 - SPREAD..SPREAD).map(move |y| (x, y))) {
                *all.built.entry(I64Vec2::from(square) + I64Vec2::new(x, y)).or_default() +=
                    area * weight(x) * weight(y);
            }
        }
        all.has_town = all.built.values().any(|share| *share > TOWN.0);
        // A town's piers and breakwaters are too narrow to have many buildings round them.
        let coast = shapes.iter().filter(|shape| shape.kind == ShapeKind::Coastline).flat_map(|shape| &shape.rings);
        let coast =
            coast.flat_map(|line| line.windows(2)).filter(|pair| pair.iter().all(|at| window.distance(*at) < 0.0));
        let places = coast.flat_map(|pair| {
            let pieces = (2.0 * pair[0].distance(pair[1]) / SQUARE).ceil().max(1.0);
            (0..pieces as u32).map(move |piece| pair[0].lerp(pair[1], f64::from(piece) / pieces))
        });
        let by_town =
            |at: &DVec2| (0..8).any(|nth| all.built_up(*at + rotor(TAU * f64::from(nth) / 8.0) * HARBOUR) > TOWN.0);
        for square in places.filter(by_town).map(|at| (at / SQUARE).floor().as_i64vec2()).collect::<Vec<_>>() {
            for corner in [(0, 0), (0, 1), (1, 0), (1, 1)].map(I64Vec2::from) {
                let share = all.built.entry(square + corner).or_default();
                *share = share.max(TOWN.0 + 3.0 * TOWN.1);
            }
        }
        all
    }

    pub(super) fn has(&self, kind: LandUse) -> bool {
        if kind == LandUse::Town { self.has_town } else { self.areas.contains_key(&kind) }
    }

    /// Whether the map has enough of the land that none need be invented.
    pub(in crate::track) fn is_surveyed(&self) -> bool {
        self.has(LandUse::Woods) || self.has(LandUse::Town)
    }

    /// The share of the ground round `point` that is built on.
    pub(in crate::track) fn built_up(&self, point: DVec2) -> f64 {
        let (square, share) = ((point / SQUARE).floor().as_i64vec2(), (point / SQUARE).fract_gl());
        let at = |x: i64, y: i64| self.built.get(&(square + I64Vec2::new(x, y))).copied().unwrap_or_default();
        mix(mix(at(0, 0), at(1, 0), share.x), mix(at(0, 1), at(1, 1), share.x), share.y)
    }

    /// How far `point` is within land of that kind, in lengths of its fade. It is negative outside.
    pub(super) fn depth(&self, kind: LandUse, point: DVec2) -> f64 {
        match self.areas.get(&kind) {
            Some(boundary) => -boundary.distance(point) / FADE,
            None => (self.built_up(point) - TOWN.0) / TOWN.1,
        }
    }
}
