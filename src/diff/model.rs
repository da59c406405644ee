//! What only a GLB shows: a change of finish, or of a shape that keeps its bounds, such as a sign's lettering.

use std::collections::BTreeMap;

use serde_json::Value;

use super::fact::{Fact, Unit};

struct Summary {
    materials: BTreeMap<String, Value>,
    /// Drawn, so each instance counts.
    triangles: usize,
    /// Of every mesh's positions, and of every node's place.
    shape: String,
}

impl Summary {
    fn of(bytes: &[u8]) -> Option<Self> {
        let glb = gltf::Gltf::from_slice(bytes).ok()?;
        let blob = glb.blob.as_deref()?;
        let data = |view: gltf::buffer::View| blob.get(view.offset()..)?.get(..view.length());
        let finish = |material: gltf::Material| {
            let pbr = material.pbr_metallic_roughness();
            let image = pbr.base_color_texture().and_then(|info| match info.texture().source().source() {
                gltf::image::Source::View { view, .. } => data(view).map(paddock_formats::manifest::hash),
                gltf::image::Source::Uri { .. } => None,
            });
            let glow = (material.emissive_factor(), material.extension_value("KHR_materials_emissive_strength"));
            let finish = serde_json::json!([
                pbr.base_color_factor(),
                pbr.roughness_factor(),
                pbr.metallic_factor(),
                glow,
                image
            ]);
            (material.name().unwrap_or_default().to_owned(), finish)
        };
        let primitives = glb.meshes().flat_map(|mesh| mesh.primitives());
        let positions = primitives.filter_map(|each| data(each.get(&gltf::Semantic::Positions)?.view()?));
        let mut shape: Vec<u8> =
            positions.flat_map(|bytes| paddock_formats::manifest::hash(bytes).into_bytes()).collect();
        shape.extend(glb.nodes().flat_map(|node| node.transform().matrix()).flatten().flat_map(f32::to_le_bytes));
        let drawn = glb.nodes().filter_map(|node| node.mesh()).flat_map(|mesh| mesh.primitives());
        Some(Self {
            materials: glb.materials().map(finish).collect(),
            triangles: drawn.filter_map(|each| Some(each.indices()?.count() / 3)).sum(),
            shape: paddock_formats::manifest::hash(&shape),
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
