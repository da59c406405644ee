//! Refuses the malformed files that the glTF reader would panic on.

use anyhow::{Result, bail, ensure};
use gltf::accessor::DataType::{self, F32, U8, U16, U32};
use gltf::animation::Property;
use gltf::{Accessor, Gltf, Semantic};

pub(super) fn open(glb: &[u8]) -> Result<Gltf> {
    // The reader takes the header from the declared length without a check.
    let declared = glb.get(8..12).map_or(0, bytemuck::pod_read_unaligned::<u32>);
    ensure!(glb.starts_with(b"glTF") && u32::from_le(declared) >= 12, "it is not a binary glTF (.glb) file");
    let Gltf { document, blob } = Gltf::from_slice_without_validation(glb)?;
    let json = document.into_json();
    if let Some(extension) = json.extensions_required.first() {
        bail!("it requires {extension}, which the game does not read. Paddock writes that only with `--profile web`");
    }
    let mut attributes = json.meshes.iter().flat_map(|mesh| &mesh.primitives).flat_map(|it| it.attributes.values());
    ensure!(attributes.all(|index| index.value() < json.accessors.len()), "a mesh names a missing accessor");
    let mut targets = json.animations.iter().flat_map(|animation| &animation.channels).map(|it| &it.target);
    let moves_a_node = |target: &gltf::json::animation::Target| {
        target.node.value() < json.nodes.len() && target.path != gltf::json::validation::Checked::Invalid
    };
    ensure!(targets.all(moves_a_node), "an animation moves something that is not a node");
    let has_source = |image: &gltf::json::Image| {
        if image.buffer_view.is_some() { image.mime_type.is_some() } else { image.uri.is_some() }
    };
    ensure!(json.images.iter().all(has_source), "an image has no source or no type");
    let file = Gltf { document: gltf::Document::from_json(json)?, blob };

    for primitive in file.meshes().flat_map(|mesh| mesh.primitives()) {
        primitive.indices().iter().try_for_each(indices)?;
        for (semantic, accessor) in primitive.attributes() {
            match semantic {
                Semantic::Positions | Semantic::Normals => holds(&accessor, &[3], &[F32])?,
                Semantic::TexCoords(0) => holds(&accessor, &[2], &[U8, U16, F32])?,
                Semantic::Colors(0) => holds(&accessor, &[3, 4], &[U8, U16, F32])?,
                Semantic::Joints(0) => holds(&accessor, &[4], &[U8, U16])?,
                Semantic::Weights(0) => holds(&accessor, &[4], &[U8, U16, F32])?,
                _ => {}
            }
        }
    }
    file.skins().filter_map(|skin| skin.inverse_bind_matrices()).try_for_each(|binds| holds(&binds, &[16], &[F32]))?;
    for channel in file.animations().flat_map(|animation| animation.channels()) {
        let (keys, any) = (channel.sampler().output(), &[DataType::I8, U8, DataType::I16, U16, F32]);
        match channel.target().property() {
            Property::Translation | Property::Scale => holds(&keys, &[3], &[F32])?,
            Property::Rotation => holds(&keys, &[4], any)?,
            Property::MorphTargetWeights => holds(&keys, &[1], any)?,
        }
    }
    Ok(file)
}

pub(super) fn indices(accessor: &Accessor) -> Result<()> {
    holds(accessor, &[1], &[U8, U16, U32])
}

/// Whether it has one of these numbers of components, of one of these types, and lies inside its view.
fn holds(accessor: &Accessor, components: &[usize], types: &[DataType]) -> Result<()> {
    let typed = components.contains(&accessor.dimensions().multiplicity()) && types.contains(&accessor.data_type());
    let inside = accessor.view().is_some_and(|view| {
        let stride = view.stride().unwrap_or(accessor.size());
        stride >= accessor.size() && (1..=view.length().div_ceil(stride)).contains(&accessor.count())
    });
    ensure!(typed && inside, "accessor {} is of the wrong type, or has no data", accessor.index());
    Ok(())
}
