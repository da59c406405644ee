//! What a map has besides its roads: buildings, land and water.

use std::collections::BTreeMap;

use glam::DVec2;
use schemars::JsonSchema;
use serde::Deserialize;

use super::tags::{Tags, metres};

/// What covers the ground, by a circuit's map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(in crate::track) enum LandUse {
    /// Where buildings stand close together.
    Town,
    /// Parks, gardens, lawns and pitches.
    Parks,
    /// Farmland, meadows and vineyards.
    Fields,
    /// Scrub and heath.
    Scrub,
    /// Woods and forests.
    Woods,
    /// Beaches and dunes.
    Sand,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::track) enum ShapeKind {
    /// Its height is in metres.
    Building {
        height: Option<f64>,
        storeys: Option<f64>,
        has_pitched_roof: Option<bool>,
    },
    Grandstand,
    Land(LandUse),
    Water,
    /// A line with the land on its left, and no area.
    Coastline,
}

#[derive(Clone, Debug)]
pub(in crate::track) struct Shape {
    pub(in crate::track) kind: ShapeKind,
    pub(in crate::track) name: Option<String>,
    /// It covers what is inside an odd number of them.
    pub(in crate::track) rings: Vec<Vec<DVec2>>,
}

const LAND_USES: [(LandUse, &str, &[&str]); 8] = [
    (LandUse::Woods, "natural", &["wood"]),
    (LandUse::Woods, "landuse", &["forest"]),
    (LandUse::Sand, "natural", &["beach", "sand", "dune"]),
    (LandUse::Scrub, "natural", &["scrub", "heath"]),
    (LandUse::Parks, "leisure", &["park", "garden", "pitch", "golf_course"]),
    (LandUse::Parks, "landuse", &["grass", "village_green", "recreation_ground", "cemetery"]),
    (LandUse::Fields, "landuse", &["farmland", "meadow", "vineyard", "orchard"]),
    (LandUse::Fields, "natural", &["grassland"]),
];

impl Shape {
    /// `None` if the tags are of nothing that is built.
    pub(in crate::track) fn of(tags: &Tags, rings: impl FnOnce() -> Vec<Vec<DVec2>>) -> Option<Self> {
        let is_buried =
            tags.is("location", &["underground"]) || tags.get("layer").is_some_and(|it| it.starts_with('-'));
        let kind = if tags.is("natural", &["coastline"]) {
            ShapeKind::Coastline
        } else if tags.is("building", &["grandstand"]) || tags.is("leisure", &["bleachers"]) {
            ShapeKind::Grandstand
        } else if tags.has("building") {
            let usual = [
                (&["house", "detached", "semidetached_house", "terrace"][..], 2.0),
                (&["garage", "garages", "shed", "hut", "kiosk", "service", "toilets"], 1.0),
            ];
            let usual = usual.iter().find(|(kinds, _)| tags.is("building", kinds)).map(|(_, storeys)| *storeys);
            (!is_buried && !tags.is("building", &["roof", "carport", "bridge"])).then_some(ShapeKind::Building {
                height: tags.get("height").and_then(metres).filter(|height| (2.0..=900.0).contains(height)),
                storeys: tags.get("building:levels").and_then(metres).filter(|it| (1.0..=200.0).contains(it)).or(usual),
                has_pitched_roof: tags.get("roof:shape").map(|shape| shape != "flat"),
            })?
        } else if tags.is("natural", &["water"])
            || tags.is("waterway", &["riverbank", "dock"])
            || tags.is("landuse", &["reservoir"])
        {
            (!is_buried).then_some(ShapeKind::Water)?
        } else {
            ShapeKind::Land(LAND_USES.iter().find(|(_, key, values)| tags.is(key, values))?.0)
        };
        Some(Self { kind, name: tags.get("name").map(str::to_owned), rings: rings() })
    }

    pub(in crate::track) fn is_building(&self) -> bool {
        matches!(self.kind, ShapeKind::Building { .. } | ShapeKind::Grandstand)
    }
}

/// Joins the ways of a multipolygon end to end. A ring that an extract has cut stays open.
pub(in crate::track) fn rings_of(lines: impl Iterator<Item = Vec<DVec2>>) -> Vec<Vec<DVec2>> {
    let key = |at: &DVec2| at.to_array().map(f64::to_bits);
    let mut lines: Vec<Vec<DVec2>> = lines.filter(|line| line.len() > 1).collect();
    let mut by_end: BTreeMap<[u64; 2], Vec<usize>> = BTreeMap::new();
    for (index, line) in lines.iter().enumerate() {
        [&line[0], &line[line.len() - 1]].into_iter().for_each(|end| by_end.entry(key(end)).or_default().push(index));
    }
    let mut rings = Vec::new();
    for first in 0..lines.len() {
        let mut ring = std::mem::take(&mut lines[first]);
        for _ in 0..2 {
            while let Some(end) = ring.last().copied().filter(|end| *end != ring[0])
                && let Some(next) = by_end
                    .get_mut(&key(&end))
                    .and_then(|all| std::iter::from_fn(|| all.pop()).find(|it| !lines[*it].is_empty()))
            {
                let mut line = std::mem::take(&mut lines[next]);
                if line[0] != end {
                    line.reverse();
                }
                ring.extend(&line[1..]);
            }
            ring.reverse();
        }
        rings.extend((ring.len() > 2).then_some(ring));
    }
    rings
}
