//! What a collision shape is like to drive on.

use std::collections::BTreeSet;

use godot::classes::PhysicsMaterial;
use godot::prelude::*;
use paddock_formats::motion::ROLLING_RESISTANCE;
use paddock_formats::palette::{Palette, Surface};
use paddock_vehicle::GroundMaterial;

use crate::level::PaddockLevel3D;
use crate::tree::{ancestor, tag};

/// For each stretch of a shape's triangles, the index at which it ends and what it is made of.
pub(super) struct Runs(Vec<(usize, GroundMaterial)>);

/// The surfaces that one vehicle has met, by the numbers that it gave them.
pub(super) struct Surfaces {
    palette: Option<Palette>,
    met: Vec<Surface>,
    unknown: BTreeSet<String>,
}

impl Runs {
    pub(super) fn at(&self, face: usize) -> GroundMaterial {
        let run = self.0.partition_point(|(end, _)| *end <= face);
        self.0.get(run).or(self.0.last()).map_or_else(GroundMaterial::default, |(_, material)| *material)
    }
}

impl Surfaces {
    pub(super) fn new(palette: Option<Palette>) -> Self {
        Self { palette, met: Vec::new(), unknown: BTreeSet::new() }
    }

    pub(super) fn get(&self, number: u16) -> Option<&Surface> {
        self.met.get(usize::from(number))
    }

    /// In the order of their numbers.
    pub(super) fn met(&self) -> &[Surface] {
        &self.met
    }

    /// By the `surfaces` or `surface` of the `shape`'s node, or else of the `body`.
    pub(super) fn of(&mut self, body: &Gd<Node>, shape: Option<&Gd<Node>>) -> Runs {
        let pair = |run: Variant| {
            let run = run.try_to::<VarArray>().ok()?;
            Some((run.get(0)?.try_to_relaxed::<GString>().ok(), run.get(1)?.try_to_relaxed::<f64>().ok()? as usize))
        };
        let listed = |node: &Gd<Node>| match tag::<VarArray>(node, "surfaces") {
            Some(runs) => runs.iter_shared().map(pair).collect::<Option<Vec<_>>>(),
            None => Some(vec![(Some(tag::<Variant>(node, "surface")?.stringify()), usize::MAX)]),
        };
        let runs = shape.and_then(listed).or_else(|| listed(body)).unwrap_or_else(|| vec![(None, usize::MAX)]);
        let mut end = 0_usize;
        let numbered = runs.into_iter().map(|(name, count)| {
            end = end.saturating_add(count);
            let surface = name.and_then(|name| self.named(body, name.to_string())).unwrap_or_else(|| self.plain(body));
            (end, self.number(surface))
        });
        Runs(numbered.collect())
    }

    fn named(&mut self, body: &Gd<Node>, name: String) -> Option<Surface> {
        let of_level = || ancestor::<PaddockLevel3D>(body)?.bind().level().ok()?.surfaces.get(&name).cloned();
        let of_palette = || {
            let palette = self.palette.as_ref()?;
            Some(palette.materials.get(&name)?.surface.as_ref().unwrap_or(&palette.surface).clone())
        };
        let found = of_level().or_else(of_palette);
        if found.is_none() && self.unknown.insert(name.clone()) {
            godot_warn!(
                "{}: the surface `{name}` is no material of the level or of the vehicle's palette.",
                body.get_path()
            );
        }
        found
    }

    /// The palette's usual surface, with the friction of the body's `PhysicsMaterial` on its grip.
    fn plain(&self, body: &Gd<Node>) -> Surface {
        // The second is a `GridMap`'s.
        let properties = ["physics_material_override", "physics_material"];
        let material = properties.into_iter().find_map(|name| body.get(name).try_to::<Gd<PhysicsMaterial>>().ok());
        let mut surface = self.palette.as_ref().map_or(Surface::new(1.0, ROLLING_RESISTANCE), |it| it.surface.clone());
        surface.grip *= material.map_or(1.0, |material| material.get_friction().abs());
        surface
    }

    fn number(&mut self, surface: Surface) -> GroundMaterial {
        let number = self.met.iter().position(|met| *met == surface).unwrap_or(self.met.len());
        let material = GroundMaterial::of(&surface, number.try_into().unwrap_or(u16::MAX));
        if number == self.met.len() && number < u16::MAX.into() {
            self.met.push(surface);
        }
        material
    }
}
