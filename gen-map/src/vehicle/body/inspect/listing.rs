//! The nodes and materials of a file, in its own frame and units.

use std::collections::BTreeSet;

use paddock_formats::model::Bounds;
use paddock_pipeline::scene::Slot;
use serde::Serialize;

use super::{list, union};
use crate::imported::Contents;
use crate::palette::srgb;

/// Deeper nodes are indented no further.
const DEEPEST: usize = 16;

#[derive(Serialize)]
pub(super) struct Listing {
    triangles: usize,
    vertices: usize,
    bounds: Bounds,
    nodes: Vec<NodeReport>,
    materials: Vec<MaterialReport>,
}

#[derive(Serialize)]
struct NodeReport {
    name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    mesh: Option<String>,
    depth: usize,
    triangles: usize,
    bounds: Option<Bounds>,
    materials: BTreeSet<String>,
}

#[derive(Serialize)]
struct MaterialReport {
    name: String,
    triangles: usize,
    colour: String,
    opacity: f32,
    textured: bool,
    /// Besides the colour's.
    maps: Vec<String>,
}

impl Listing {
    pub(super) fn of(contents: &Contents) -> Self {
        let mut nodes: Vec<NodeReport> = Vec::new();
        for node in &contents.nodes {
            let depth = node.parent.map_or(0, |parent| nodes[parent].depth + 1);
            nodes.push(NodeReport {
                name: node.name.clone(),
                mesh: node.mesh_name.clone(),
                depth,
                triangles: 0,
                bounds: None,
                materials: BTreeSet::new(),
            });
        }
        let materials = contents.materials.iter().map(|(name, material)| MaterialReport {
            name: name.clone(),
            triangles: 0,
            colour: srgb::to_css(material.colour),
            opacity: material.opacity * material.solidity(1.0),
            textured: material.texture().is_some(),
            maps: material
                .maps
                .keys()
                .filter(|slot| **slot != Slot::Colour)
                .map(|slot| slot.name().to_owned())
                .collect(),
        });
        let mut materials: Vec<MaterialReport> = materials.collect();
        for patch in &contents.patches {
            let (node, material) = (&mut nodes[patch.node], &mut materials[patch.material]);
            node.triangles += patch.geometry.triangles.len();
            material.triangles += patch.geometry.triangles.len();
            node.bounds = union(node.bounds.into_iter().chain([patch.geometry.bounds()]));
            node.materials.insert(material.name.clone());
        }
        Self {
            triangles: nodes.iter().map(|node| node.triangles).sum(),
            vertices: contents.patches.iter().map(|patch| patch.geometry.positions.len()).sum(),
            bounds: union(nodes.iter().filter_map(|node| node.bounds)).unwrap_or_default(),
            nodes,
            materials,
        }
    }

    pub(super) fn text(&self) -> String {
        let Self { triangles, vertices, .. } = self;
        let span = |Bounds { min, max }: Bounds| {
            let spans = [0, 1, 2].map(|axis| format!("{} {:.3} to {:.3}", ["x", "y", "z"][axis], min[axis], max[axis]));
            spans.join(", ").replace("-0.000", "0.000")
        };
        let mut lines = vec![format!("{triangles} triangles, {vertices} vertices, {}\n\nNodes", span(self.bounds))];
        for NodeReport { name, mesh, depth, triangles, bounds, materials } in &self.nodes {
            let name = mesh
                .as_ref()
                .filter(|mesh| *mesh != name)
                .map_or(name.clone(), |mesh| format!("{name} (mesh `{mesh}`)"));
            let mesh = bounds.map(|bounds| format!(": {triangles} triangles of {}, {}", list(materials), span(bounds)));
            lines.push(format!("  {}{name}{}", "  ".repeat(DEEPEST.min(*depth)), mesh.unwrap_or_default()));
        }
        lines.push("\nMaterials".to_owned());
        for MaterialReport { name, triangles, colour, opacity, textured, maps } in &self.materials {
            let maps: String = maps.iter().map(|map| format!(", {map} map")).collect();
            let clear = if *opacity < 1.0 { format!(", opacity {opacity:.2}") } else { String::new() };
            let (name, texture) =
                (if name.is_empty() { "(none)" } else { name }, if *textured { ", textured" } else { "" });
            lines.push(format!("  {name}: {triangles} triangles, {colour}{texture}{maps}{clear}"));
        }
        lines.join("\n")
    }
}
