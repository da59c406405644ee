//! A model while it is being made, in its recipe's frame.

use std::collections::BTreeMap;

use glam::{Affine3A, Vec3};
use indexmap::IndexMap;
use paddock_formats::model::{Bounds, Collider, Model};
use paddock_pipeline::memo::Key;
use paddock_pipeline::scene::{Material, Mesh};
use paddock_pipeline::{Diagnostic, Span, Spanned};

use super::placement::{moved_joint, moved_shape, turned};
use super::{Rule, Take};
use crate::palette::Palette;
use crate::solid::{Solid, area_vector, bounds_of};

/// The material of faces that stand in for an imported mesh, which is drawn in their place.
pub(super) const UNDRAWN: u32 = u32::MAX;

/// One copy of a part.
#[derive(Clone)]
pub(crate) struct Piece {
    pub name: String,
    /// The entry of the recipe that made it.
    pub part: Spanned<String>,
    pub group: Option<String>,
    pub solid: Solid,
    /// The material that the recipe gave it. Cutting may have lined it with others.
    pub coat: Option<u32>,
    pub imported: Mesh,
    /// What it collides as, unless the model lists its own colliders. `None` is its convex hull.
    pub colliders: Option<Vec<Collider>>,
    pub collide: Option<bool>,
    /// The piece that it was taken out of.
    pub host: Option<usize>,
    pub allow: Vec<Rule>,
}

impl Piece {
    pub(crate) fn new(part: &Spanned<String>, solid: Solid) -> Self {
        Self {
            name: part.value.clone(),
            part: part.clone(),
            group: None,
            solid,
            coat: None,
            imported: Mesh::default(),
            colliders: None,
            collide: None,
            host: None,
            allow: Vec::new(),
        }
    }

    /// An imported mesh, which is drawn, with a solid of about its shape, which is measured.
    pub(crate) fn standing_for(part: &Spanned<String>, imported: Mesh, solid: Solid) -> Self {
        Self { imported, ..Self::new(part, solid.painted(UNDRAWN)) }
    }

    pub(crate) fn centre(&self) -> Vec3 {
        let bounds = self.solid.bounds();
        bounds.min.midpoint(bounds.max)
    }

    pub(crate) fn transformed(mut self, transform: Affine3A) -> Self {
        self.solid = self.solid.transformed(transform);
        for primitive in &mut self.imported.primitives {
            primitive.geometry = primitive.geometry.transformed(transform);
        }
        for collider in self.colliders.iter_mut().flatten() {
            collider.shape = moved_shape(&collider.shape, transform);
        }
        self
    }

    /// Takes in another piece's geometry and colliders.
    pub(super) fn absorb(&mut self, other: &Self) {
        self.solid.append(&other.solid);
        for primitive in &other.imported.primitives {
            self.imported.add(&primitive.material, &primitive.geometry);
        }
        if let (Some(own), Some(more)) = (&mut self.colliders, &other.colliders) {
            own.extend_from_slice(more);
        }
    }

    /// Its coat, or else the material that covers most of it.
    pub(super) fn main_material(&self) -> Option<u32> {
        if self.coat.is_some() {
            return self.coat;
        }
        let mut areas = BTreeMap::new();
        for face in self.solid.faces.iter().filter(|face| face.material != UNDRAWN) {
            *areas.entry(face.material).or_insert(0.0) += area_vector(self.solid.triangle(face)).length();
        }
        areas.into_iter().max_by(|a: &(u32, f32), b| a.1.total_cmp(&b.1)).map(|(material, _)| material)
    }

    pub(super) fn material(&self, materials: &Materials) -> String {
        let imported = self.imported.primitives.first().map(|primitive| primitive.material.as_str());
        self.main_material().map(|index| materials.name(index)).or(imported).unwrap_or_default().to_owned()
    }
}

/// The materials met so far. A face holds an index into them.
#[derive(Clone, Default)]
pub(crate) struct Materials(pub IndexMap<String, Material>);

impl Materials {
    pub(crate) fn index(&mut self, name: &Spanned<String>, palette: &Palette) -> paddock_pipeline::Result<u32> {
        if !self.0.contains_key(&name.value) {
            palette.check(name)?;
            self.0.insert(name.value.clone(), palette.material(name).unwrap_or_default());
        }
        Ok(self.0.get_index_of(&name.value).unwrap_or_default() as u32)
    }

    pub(crate) fn name(&self, index: u32) -> &str {
        self.0.get_index(index as usize).map_or("", |(name, _)| name)
    }

    pub(crate) fn is_clear(&self, index: u32) -> bool {
        self.0.get_index(index as usize).is_some_and(|(_, material)| material.is_glass())
    }
}

#[derive(Clone, Default)]
pub(crate) struct Draft {
    pub pieces: Vec<Piece>,
    /// Its `bounds` and `parts` are filled in last.
    pub model: Model,
    pub materials: Materials,
    /// For each group of the recipe that `mirror:` made several of, their names.
    pub families: IndexMap<String, Vec<String>>,
    /// Whether meshoptimizer has been at what is drawn, so that no committed text may be made from it.
    pub is_simplified: bool,
    /// Whether it has text or a decal, which a plain reflection would turn into mirror writing.
    pub has_lettering: bool,
    pub take: Take,
}

impl Draft {
    pub(crate) fn bounds(&self) -> Bounds {
        bounds_of(self.pieces.iter().flat_map(|piece| piece.solid.positions.iter().copied())).unwrap_or_default()
    }

    /// A key for `function` of its pieces' solids, and of which materials can be seen through.
    pub(crate) fn shape_key(&self, function: &'static str) -> Key {
        let is_clear: Vec<bool> = self.materials.0.values().map(|material| material.is_glass()).collect();
        self.pieces
            .iter()
            .fold(Key::new(function).with(&is_clear), |key, piece| piece.solid.added_to(key.with_debug(&piece.coat)))
    }

    /// The group that `name` means. Of mirrored groups, it is the one whose pivot is nearest `near`.
    pub(crate) fn group(&self, name: &Spanned<String>, near: Vec3) -> Result<String, Diagnostic> {
        let family = self.families.get(&name.value).map_or(std::slice::from_ref(&name.value), Vec::as_slice);
        let found = family.iter().filter_map(|name| Some((name, self.model.groups.get(name)?.pivot.distance(near))));
        let known = self.families.keys().chain(self.model.groups.keys()).map(String::as_str);
        let nearest = found.min_by(|a, b| a.1.total_cmp(&b.1));
        nearest.map(|(name, _)| name.clone()).ok_or_else(|| Diagnostic::unknown(&name.span, "group", name, known))
    }

    pub(crate) fn optional_group(
        &self,
        name: Option<&Spanned<String>>,
        near: Vec3,
    ) -> Result<Option<String>, Diagnostic> {
        name.map(|name| self.group(name, near)).transpose()
    }

    /// Whether `group` is `ancestor`, or moves with it.
    pub(crate) fn moves_with(&self, group: Option<&String>, ancestor: &str) -> bool {
        let parent = |name: &&String| self.model.groups.get(*name)?.parent.as_ref();
        std::iter::successors(group, parent).any(|name| name == ancestor)
    }

    /// The pieces that a part's name, or that of one mirrored copy, stands for.
    pub(super) fn pieces_named(&self, name: &str) -> Vec<usize> {
        let is_named = |index: &usize| self.pieces[*index].part.value == name || self.pieces[*index].name == name;
        (0..self.pieces.len()).filter(is_named).collect()
    }

    pub(crate) fn transformed(mut self, transform: Affine3A) -> Self {
        self.pieces = self.pieces.into_iter().map(|piece| piece.transformed(transform)).collect();
        self.model = moved_model(self.model, transform);
        self
    }
}

pub(super) fn moved_model(mut model: Model, transform: Affine3A) -> Model {
    for group in model.groups.values_mut() {
        group.pivot = transform.transform_point3(group.pivot);
        group.joint = moved_joint(group.joint, transform);
    }
    for socket in model.sockets.values_mut() {
        socket.position = transform.transform_point3(socket.position);
        socket.rotation = turned(socket.rotation, transform);
    }
    for collider in model.colliders.values_mut() {
        collider.shape = moved_shape(&collider.shape, transform);
    }
    for light in model.lights.values_mut() {
        light.position = transform.transform_point3(light.position);
    }
    model
}

/// Adds a named thing, unless the name is taken, as it can be by a mirrored copy.
pub(crate) fn add<T>(all: &mut IndexMap<String, T>, name: String, value: T, span: &Span) -> Result<(), Diagnostic> {
    if all.contains_key(&name) {
        return Err(name_taken(&name, span));
    }
    all.insert(name, value);
    Ok(())
}

pub(super) fn name_taken(name: &str, span: &Span) -> Diagnostic {
    Diagnostic::error(span, format!("the name `{name}` is taken"))
        .hint("`mirror`, `use` and `wheels` make names too; rename one")
}
