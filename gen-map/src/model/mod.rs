//! The language that props and vehicles share: parts, groups, sockets, colliders and lights.

mod borrowed;
mod colliders;
mod contour;
mod draft;
mod drawing;
mod fixtures;
mod generated;
mod placement;
mod rule;
pub(crate) mod spec;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;
mod workshop;

use std::cell::Cell;
use std::collections::BTreeSet;

use glam::{Quat, Vec3};
use paddock_formats::model::{Model, Part};
use paddock_pipeline::scene::{Geometry, Mesh, Scene, SceneNode, godot_safe_name};
use paddock_pipeline::{Diagnostic, Job, Recipe, Result};
use serde_json::{Value, json};

pub(crate) use colliders::{clipped, points_within, wrapped};
pub(crate) use contour::simplified;
use draft::UNDRAWN;
pub(crate) use draft::{Draft, Piece, add};
pub(crate) use drawing::three_view;
pub(crate) use placement::{Mirror, Turn, about, turned};
pub(crate) use rule::Rule;
use serde::{Deserialize, Serialize};
use spec::ModelSpec;

use crate::palette::Palette;

/// The scene's first node is its root. A node follows for each group, in the model's order, and then the sockets.
#[derive(Serialize, Deserialize)]
pub(crate) struct Built {
    pub model: Model,
    pub scene: Scene,
}

#[derive(Clone, Copy)]
struct Context<'a> {
    job: &'a Job<'a>,
    palette: &'a Palette,
    /// The recipes being made, outermost first.
    chain: &'a [&'a str],
    uses: &'a Cell<usize>,
    /// What is made will be reflected as a whole, so its lettering and decals are made back to front.
    is_mirrored: bool,
    variant: u32,
}

/// Which of the forms that one recipe can take is wanted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Take {
    /// Gives every part that grows from a seed another one.
    pub variant: u32,
    /// Reflected from left to right, with its lettering still the right way round.
    pub is_mirrored: bool,
}

/// Adds all that a recipe describes to `draft`.
pub(crate) fn make(job: &Job, recipe: &Recipe, spec: &ModelSpec, palette: &Palette, mut draft: Draft) -> Result<Draft> {
    if spec.parts.is_empty() && draft.pieces.iter().all(|piece| piece.imported.primitives.is_empty()) {
        let error = Diagnostic::error(recipe.span(), format!("`{}` has no parts", recipe.name()));
        return Err(error.hint("add `parts:`, or `abstract: true` if it is only there to be extended").into());
    }
    let Take { variant, is_mirrored } = draft.take;
    fill(
        Context { job, palette, chain: &[recipe.name()], uses: &Cell::new(0), is_mirrored, variant },
        spec,
        &mut draft,
    )?;
    Ok(if is_mirrored { draft.transformed(glam::Affine3A::from_scale(Vec3::new(-1.0, 1.0, 1.0))) } else { draft })
}

fn fill(context: Context, spec: &ModelSpec, draft: &mut Draft) -> Result<()> {
    fixtures::add_groups(draft, &spec.groups)?;
    workshop::add_parts(context, spec, draft)?;
    fixtures::add_sockets(draft, &spec.sockets)?;
    fixtures::add_lights(draft, &spec.lights, context.palette)?;
    colliders::add_colliders(draft, spec.colliders.as_ref(), context.palette)
}

impl Draft {
    pub(crate) fn finish(&self, name: &str) -> Built {
        let mut model = Model { bounds: self.bounds(), ..self.model.clone() };
        let mut meshes: Vec<Mesh> = model.groups.keys().map(Mesh::named).collect();
        meshes.insert(0, Mesh::named(name));
        for piece in &self.pieces {
            let (node, origin) = carrier(&model, piece.group.as_ref());
            let materials: BTreeSet<u32> = piece.solid.faces.iter().map(|face| face.material).collect();
            for material in materials.into_iter().filter(|&material| material != UNDRAWN) {
                let mut geometry = Geometry::default();
                piece.solid.draw(material, origin, &mut geometry);
                if !geometry.triangles.is_empty() {
                    meshes[node].add(self.materials.name(material), &geometry);
                }
            }
            for primitive in &piece.imported.primitives {
                let geometry = primitive.geometry.transformed(glam::Affine3A::from_translation(-origin));
                meshes[node].add(&primitive.material, &geometry);
            }
            let (bounds, material) = (piece.solid.bounds(), piece.material(&self.materials));
            let part = Part { group: piece.group.clone(), material, min: bounds.min, max: bounds.max };
            model.parts.insert(piece.name.clone(), part);
        }

        let mut built = Built { model, scene: Scene::default() };
        let extras = self.is_simplified.then(|| ("simplified".to_owned(), Value::Bool(true))).into_iter().collect();
        built.scene.add_node(SceneNode { extras, ..SceneNode::named(godot_safe_name(name)) });
        for (name, group) in built.model.groups.clone() {
            let extras = json!({ "group": name, "joint": group.joint });
            built.mark(&name, group.parent.as_ref(), group.pivot, Quat::IDENTITY, extras);
        }
        for (name, socket) in built.model.sockets.clone() {
            let extras = json!({ "socket": name });
            built.mark(&format!("socket_{name}"), socket.group.as_ref(), socket.position, socket.rotation, extras);
        }
        for (node, mesh) in meshes.into_iter().enumerate().filter(|(_, mesh)| !mesh.primitives.is_empty()) {
            for primitive in &mesh.primitives {
                let material = self.materials.0.get(&primitive.material).cloned().unwrap_or_default();
                built.scene.materials.insert(primitive.material.clone(), material);
            }
            built.scene.nodes[node].mesh = Some(built.scene.add_mesh(mesh));
        }
        built
    }
}

/// The node of a group, and where it stands in the model.
fn carrier(model: &Model, group: Option<&String>) -> (usize, Vec3) {
    let found = group.and_then(|name| model.groups.get_full(name));
    found.map_or((0, Vec3::ZERO), |(index, _, group)| (index + 1, group.pivot))
}

impl Built {
    /// Adds an empty node that moves with `group`, at a position in the model's frame.
    pub(crate) fn mark(&mut self, name: &str, group: Option<&String>, position: Vec3, rotation: Quat, extras: Value) {
        let (parent, origin) = carrier(&self.model, group);
        self.scene.add_node(SceneNode {
            parent: Some(parent),
            translation: position - origin,
            rotation,
            extras: extras.as_object().cloned().unwrap_or_default(),
            ..SceneNode::named(godot_safe_name(name))
        });
    }
}
