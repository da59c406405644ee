//! The nodes of a file's scene, and where each mesh is shown.

use glam::{Affine3A, Mat4};

use super::source::Source;

/// In characters. Each node that shows a mesh has a copy of its name.
const LONGEST_NAME: usize = 200;

pub(crate) struct Node {
    /// Its own, or else `#` and its number in the file.
    pub name: String,
    /// That of its mesh, which is often the better one.
    pub mesh_name: Option<String>,
    /// An index among the nodes that come before it.
    pub parent: Option<usize>,
}

pub(super) struct Placed<'a> {
    pub node: usize,
    pub mesh: gltf::Mesh<'a>,
    pub transform: Affine3A,
}

fn node(name: Option<&str>, number: usize, mesh: Option<&gltf::Mesh>, parent: Option<usize>) -> Node {
    let name = name.filter(|name| !name.is_empty()).map_or_else(|| format!("#{number}"), str::to_owned);
    Node { name, mesh_name: mesh.and_then(|mesh| Some(mesh.name()?.chars().take(LONGEST_NAME).collect())), parent }
}

/// A file with no scene shows each of its meshes once.
pub(super) fn read<'a>(source: &'a Source) -> Result<(Vec<Node>, Vec<Placed<'a>>), String> {
    let document = &source.document;
    let Some(scene) = document.default_scene().or_else(|| document.scenes().next()) else {
        let alone = |mesh: gltf::Mesh<'a>| {
            let at = mesh.index();
            (node(mesh.name(), at, None, None), Placed { node: at, mesh, transform: Affine3A::IDENTITY })
        };
        return Ok(document.meshes().map(alone).unzip());
    };
    let mut pending: Vec<_> = scene.nodes().map(|root| (root, None, Affine3A::IDENTITY)).collect();
    pending.reverse();
    let mut frames = vec![None; document.nodes().len()];
    let (mut nodes, mut shown) = (Vec::new(), Vec::new());
    while let Some((own, parent, outer)) = pending.pop() {
        let frame = outer * Affine3A::from_mat4(Mat4::from_cols_array_2d(&own.transform().matrix()));
        if frames[own.index()].replace(frame).is_some() {
            return Err(format!("node {} has two parents, or is its own ancestor", own.index()));
        }
        let (at, first_child) = (nodes.len(), pending.len());
        pending.extend(own.children().map(|child| (child, Some(at), frame)));
        pending[first_child..].reverse();
        nodes.push(node(own.name(), own.index(), own.mesh().as_ref(), parent));
        shown.extend(own.mesh().map(|mesh| (at, own, mesh, frame)));
    }
    let mut placed = Vec::new();
    for (at, own, mesh, frame) in shown {
        // glTF ignores a skinned mesh's own frame. Its first joint carries it here, in the pose in which it was bound.
        let carried =
            |skin: gltf::Skin| Some(frames[skin.joints().next()?.index()]? * source.first_inverse_bind(&skin));
        let transform = own.skin().and_then(carried).unwrap_or(frame);
        if !transform.is_finite() {
            return Err(format!("the transform of node {} is not a number", own.index()));
        }
        // A scale of zero is a way to hide a mesh.
        placed.extend((transform.matrix3.determinant() != 0.0).then_some(Placed { node: at, mesh, transform }));
    }
    Ok((nodes, placed))
}
