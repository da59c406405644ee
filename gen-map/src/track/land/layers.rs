//! The materials that cover the land, one over another.
//!
//! Each layer has a depth at every place, which is above zero where it lies. The topmost such layer gives the grip and
//! the grain, and colours are mixed across each edge, so what is felt changes half way through what is seen.

use glam::{DVec2, Vec3};
use paddock_pipeline::{Diagnostic, Result};

use super::habitat::{Area, DEEPEST, Habitat, Limits, Place};
use super::land_use::LandUses;
use super::spec::{self, Names, TerrainSpec};
use crate::track::context::{Context, or_stock};
use crate::track::import::LandUse;
use crate::track::noise::Noise;
use crate::track::series::smoothstep;
use crate::track::spec::Name;

const MOST_LAYERS: usize = 16;
/// The usual fades: metres of height, degrees of slope, metres from the road, and metres round an area.
const HEIGHT_FADE: f64 = 12.0;
const SLOPE_FADE: f32 = 8.0;
const ROAD_FADE: f64 = 4.0;
const AREA_FADE: f64 = 10.0;
/// In the units of the noise.
const PATCH_FADE: f64 = 0.3;
/// Degrees from which the ground is bare rock.
const STEEP: f64 = 41.0;
/// Metres of beach round a lake.
const SHORE: f64 = 3.0;
/// Metres: the size of the bays in a layer's edge, and of the patches of lusher and drier ground.
const BAYS: f64 = 35.0;
const MOTTLE: f64 = 55.0;

struct Layer {
    name: String,
    material: u16,
    colour: Vec3,
    habitat: Habitat,
    /// The size of its patches, and the level of noise that they are above.
    patches: Option<(f64, f64)>,
    on: Option<Vec<usize>>,
    mapped: Option<LandUse>,
    is_shore: bool,
    noise: Noise,
}

/// From the bottom up. The first is everywhere.
pub(in crate::track) struct Layers {
    layers: Vec<Layer>,
    /// The names of those that the map has no place for.
    absent: Vec<String>,
    pub(in crate::track) uses: LandUses,
    noise: Noise,
}

impl Layers {
    pub(super) fn read(context: &mut Context, spec: &TerrainSpec, noise: Noise, uses: LandUses) -> Result<Self> {
        if let Some((name, _)) = spec
            .layers
            .iter()
            .filter(|(name, layer)| layer.mapped.is_none() || name.span.is_in_project())
            .nth(MOST_LAYERS)
        {
            return Err(
                Diagnostic::error(&name.span, format!("a terrain may have at most {MOST_LAYERS} layers")).into()
            );
        }
        let plain = |context: &mut Context, name: Option<&str>, material: Name| {
            let index = context.material(Some(&material), "");
            let (name, colour) = (name.unwrap_or(&material.value).to_owned(), context.colour_of(index));
            let noise = noise.fork(Noise::named(&name).0 as i64, 1);
            Layer {
                name,
                material: index,
                colour,
                habitat: Habitat::default(),
                patches: None,
                on: None,
                mapped: None,
                is_shore: false,
                noise,
            }
        };
        let layers = vec![plain(context, None, or_stock(spec.material.as_ref(), "grass"))];
        let mut all = Self { layers, absent: Vec::new(), uses, noise };
        for (name, layer) in &spec.layers {
            if layer.mapped.is_some_and(|kind| !all.uses.has(kind)) || layer.stand_in && all.uses.is_surveyed() {
                all.absent.push(name.value.clone());
                continue;
            }
            let habitat = Habitat {
                height: Limits::of_length(context, &layer.height, HEIGHT_FADE)?,
                slope: Limits::of_slope(context, &layer.slope, SLOPE_FADE.to_radians())?,
                from_road: Limits::of_length(context, &layer.from_road, ROAD_FADE)?,
                area: Area::read(context, &layer.area, AREA_FADE)?,
            };
            let patches = layer.noise.as_ref().map(|patches| {
                let cover = context.number(&patches.cover, 0.5, 0.0..=1.0);
                (context.size(Some(&patches.size), 0.0, 1.0..=20e3), Noise::level_under(cover))
            });
            let on = layer.on.as_ref().map(|names| all.find(context, names)).transpose()?;
            let material = layer.material.as_ref().unwrap_or(name).clone();
            all.layers.push(Layer {
                habitat,
                patches,
                on,
                mapped: layer.mapped,
                ..plain(context, Some(name.as_str()), material)
            });
        }
        if !spec.lakes.is_empty() {
            let material = or_stock(spec.shore_material.as_ref(), "sand");
            all.layers.push(Layer { is_shore: true, ..plain(context, Some("shore"), material) });
        }
        let steep =
            Limits { above: STEEP.to_radians(), below: f64::INFINITY, fade: f64::from(SLOPE_FADE).to_radians() };
        let habitat = Habitat { slope: Some(steep), ..Habitat::default() };
        all.layers.push(Layer { habitat, ..plain(context, None, or_stock(spec.steep_material.as_ref(), "rock")) });
        Ok(all)
    }

    /// The indices of the layers that have these names. A base recipe may name a material that this track has replaced.
    pub(in crate::track) fn find(&self, context: &Context, names: &Names) -> Result<Vec<usize>> {
        let names = spec::names(names);
        let is_replaced = |name: &Name| {
            context.is_inherited(name) && (context.palette.check(name).is_ok() || !name.span.is_in_project())
        };
        let known = || self.layers.iter().map(|layer| layer.name.as_str());
        if let Some(name) = names
            .iter()
            .find(|name| !is_replaced(name) && !self.absent.contains(name) && known().all(|it| it != name.as_str()))
        {
            return Err(Diagnostic::unknown(&name.span, "layer", name, known()).into());
        }
        Ok(known()
            .enumerate()
            .filter(|(_, it)| names.iter().any(|name| name.as_str() == *it))
            .map(|(at, _)| at)
            .collect())
    }

    /// Whether the map has no place for any of them, or this track has dropped those that a built-in recipe names.
    pub(in crate::track) fn are_absent(&self, names: &Names) -> bool {
        let is_dropped =
            |name: &Name| !name.span.is_in_project() && self.layers.iter().all(|layer| layer.name != name.value);
        !spec::names(names).is_empty()
            && spec::names(names).iter().all(|name| self.absent.contains(name) || is_dropped(name))
    }

    pub(in crate::track) fn count(&self) -> usize {
        self.layers.len()
    }

    pub(in crate::track) fn material(&self, layer: usize) -> u16 {
        self.layers[layer].material
    }

    /// The furthest from the road that any layer has an edge.
    pub(super) fn sight(&self) -> f64 {
        let edges = self.layers.iter().filter_map(|layer| layer.habitat.from_road);
        edges
            .flat_map(|it| [it.above, it.below].map(|edge| edge + 2.0 * it.fade))
            .filter(|edge| edge.is_finite())
            .fold(0.0, f64::max)
    }

    /// Writes each layer's depth at `place`, which is `ashore` metres from a lake.
    pub(in crate::track) fn measure(&self, place: &Place, ashore: f64, depths: &mut [f32]) {
        for (index, layer) in self.layers.iter().enumerate() {
            let mut depth = if layer.is_shore {
                (1.0 - ashore / SHORE).clamp(-DEEPEST, DEEPEST)
            } else {
                let mapped = layer.mapped.map_or(DEEPEST, |kind| self.uses.depth(kind, place.at));
                layer.habitat.depth(place).min(mapped.max(-DEEPEST))
            };
            // A ruled edge would give away the limit behind it.
            if depth.abs() < 3.0 {
                depth += 0.7 * layer.noise.rough(place.at / BAYS) * (1.0 - depth.abs() / 3.0);
            }
            if let Some(on) = &layer.on {
                let shows =
                    |&under: &usize| depths[under + 1..index].iter().fold(depths[under], |it, over| it.min(-over));
                depth = depth.min(on.iter().map(shows).fold(f32::MIN, f32::max).max(-DEEPEST as f32).into());
            }
            if let Some((size, level)) = layer.patches.filter(|_| depth > -4.0) {
                depth = depth.min((layer.noise.rough(place.at / size) - level) / PATCH_FADE);
            }
            depths[index] = depth as f32;
        }
    }

    /// The index of the layer that shows, given the `depth` of each.
    pub(in crate::track) fn top(&self, depth: impl Fn(usize) -> f32) -> usize {
        (1..self.layers.len()).rev().find(|&layer| depth(layer) > 0.0).unwrap_or(0)
    }

    pub(in crate::track) fn colour(&self, at: DVec2, depths: &[f32]) -> Vec3 {
        let over = |under: Vec3, (layer, depth): (&Layer, &f32)| {
            under.lerp(layer.colour, smoothstep(f64::from(*depth) + 0.5) as f32)
        };
        let colour = self.layers.iter().zip(depths).fold(Vec3::ZERO, over);
        // Grass varies from lush to dry, and snow or rock hardly at all.
        let saturation = 1.0 - colour.min_element() / colour.max_element().max(1e-4);
        let dryness = (0.5 + 0.6 * self.noise.rough(at / MOTTLE)).clamp(0.0, 1.0) as f32;
        let shade = Vec3::new(0.62, 0.76, 0.72).lerp(Vec3::new(1.15, 1.04, 0.92), dryness);
        colour * Vec3::ONE.lerp(shade, 0.1 + 0.9 * saturation)
    }

    /// Where a grain is looked up for `at`. It wanders, so that the grain's tiles do not stand in rows. A town's paving
    /// does stand in rows.
    pub(in crate::track) fn wandered(&self, at: DVec2) -> DVec2 {
        let wild =
            if self.uses.has(LandUse::Town) { smoothstep(-self.uses.depth(LandUse::Town, at) / 4.0) } else { 1.0 };
        at + wild * DVec2::new(self.noise.fork(0, 2).at(at / 26.0), self.noise.fork(0, 3).at(at / 26.0)) * 5.0
    }
}
