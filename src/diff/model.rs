//! What only a GLB shows: a change of finish, or of a shape that keeps its bounds, such as a sign's lettering.

use std::collections::BTreeMap;

use paddock_formats::manifest::hash;
use paddock_gltf::{Document, Material, Tree};

use super::fact::{Fact, Unit};

struct Summary {
    materials: BTreeMap<String, Material>,
    /// Drawn, so each instance counts.
    triangles: usize,
    /// Of every mesh's positions, and of every node's place.
    shape: String,
}

impl Summary {
    fn of(bytes: &[u8]) -> Option<Self> {
        let document = Document::from_glb(bytes).ok()?;
        let (tree, meshes) = (Tree::read(&document).ok()?, document.meshes().ok()?);
        let names = document.list("materials").iter().map(|json| json["name"].as_str().unwrap_or_default().to_owned());
        let mut materials = document.materials();
        // A tile's size shows in the UVs, and the release did not write it.
        materials.iter_mut().flat_map(|it| it.maps.values_mut()).for_each(|map| map.tile = None);
        let positions = meshes.iter().flat_map(|mesh| &mesh.primitives).filter_map(|it| it.attributes.get("POSITION"));
        let data = |&accessor: &usize| {
            document.view_bytes(document.list("accessors").get(accessor)?["bufferView"].as_u64()? as usize).ok()
        };
        let mut shape: Vec<u8> = positions.filter_map(data).flat_map(|bytes| hash(bytes).into_bytes()).collect();
        shape.extend(tree.nodes.iter().flat_map(|node| node.local().to_cols_array()).flat_map(f32::to_le_bytes));
        let drawn = tree.nodes.iter().filter_map(|node| meshes.get(node.mesh?)).flat_map(|mesh| &mesh.primitives);
        Some(Self {
            materials: names.zip(materials).collect(),
            triangles: drawn.filter_map(|each| Some(document.count(each.indices?).ok()? / 3)).sum(),
            shape: hash(&shape),
        })
    }
}

/// `is_explained` is whether other facts have said already that its shape changed.
pub(super) fn between(both: [&[u8]; 2], is_explained: bool) -> Vec<Fact> {
    let [Some(old), Some(new)] = both.map(Summary::of) else { return Vec::new() };
    let refinished =
        new.materials.iter().filter(|(name, finish)| old.materials.get(*name).is_some_and(|old| old != *finish));
    let mut facts =
        Vec::from_iter(Fact::counted(refinished.map(|(name, _)| name.clone()).collect(), "material", "changed"));
    if old.shape != new.shape && !is_explained {
        facts.push(Fact::said("its geometry changed"));
    }
    // Any cut in a new place makes a few more or fewer.
    if old.triangles.abs_diff(new.triangles) * 50 > old.triangles {
        facts.extend(Fact::measured(
            "triangles",
            [&old, &new].map(|each| Some(each.triangles as f64)),
            Unit::new("", 1.0, 0),
        ));
    }
    facts
}
