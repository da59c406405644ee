//! A file's meshes, as they lie on the skeleton.

use glam::{Affine3A, Mat4};
use paddock_gltf::{Channels, Document, Fault, Geometry, Skin, Tree};

/// Over all the meshes of a file, each counted as often as it is placed.
pub(crate) const MOST_TRIANGLES: usize = 4_000_000;
const MOST_PRIMITIVES: usize = 5_000;

/// One primitive of one node.
#[derive(Clone, Debug, Default)]
pub(crate) struct Shell {
    pub(crate) node: usize,
    pub(crate) skinned: bool,
    pub(crate) material: Option<usize>,
    pub(crate) geometry: Geometry,
    /// The nodes that move each vertex, with weights that sum to 1.
    pub(crate) influences: Vec<[(usize, f32); 4]>,
}

/// `transforms` place the nodes, and `channels` says which UVs a material reads.
pub(crate) fn read(
    document: &Document,
    (tree, transforms, skins): (&Tree, &[Mat4], &[Skin]),
    mut channels: impl FnMut(usize) -> Result<Channels, Fault>,
) -> Result<Vec<Shell>, Fault> {
    let (meshes, mut shown, mut shells) = (document.meshes()?, tree.shown(document)?, Vec::new());
    shown.sort_unstable();
    document.check_size(tree, &shown, &meshes, [MOST_TRIANGLES, MOST_PRIMITIVES])?;
    for index in shown {
        let node = &tree.nodes[index];
        let Some(mesh) = node.mesh.map(|mesh| &meshes[mesh]) else { continue };
        let missing = || Fault::damaged(format!("the skin of nodes[{index}] does not exist"));
        let skin = node.skin.map_or(Ok(&[][..]), |skin| skins.get(skin).map(Vec::as_slice).ok_or_else(missing))?;
        let joints: Vec<Mat4> = skin.iter().map(|(joint, inverse)| transforms[*joint] * *inverse).collect();
        for primitive in mesh.primitives.iter().filter(|primitive| primitive.has_triangles()) {
            let channels = primitive.material.map(&mut channels).transpose()?.unwrap_or_default();
            let mut geometry =
                document.geometry(primitive, node.weights.as_ref().unwrap_or(&mesh.weights), channels)?;
            let own = document.influences(primitive, geometry.positions.len(), joints.len())?;
            match &own[..] {
                [] => geometry.transform(Affine3A::from_mat4(transforms[index])),
                influences => geometry.skin(influences, &joints),
            }
            if !geometry.positions.iter().all(|point| point.is_finite()) {
                return Err(Fault::damaged(format!("the mesh of nodes[{index}] has a vertex that is not finite")));
            }
            let influence = |vertex: usize| match own.get(vertex) {
                Some(it) => std::array::from_fn(|slot| (skin[usize::from(it.joints[slot])].0, it.weights[slot])),
                None => [1.0, 0.0, 0.0, 0.0].map(|weight| (index, weight)),
            };
            let influences = (0..geometry.positions.len()).map(influence).collect();
            let shell =
                Shell { node: index, skinned: !own.is_empty(), material: primitive.material, geometry, influences };
            // A VRM's primitives all share one list of vertices.
            let (used, triangles) = shell.geometry.renumbered(shell.geometry.triangles.iter().copied());
            shells.push(if triangles.is_empty() { shell } else { shell.picked(&used, triangles) });
        }
    }
    Ok(shells)
}

impl Shell {
    /// New `triangles` over copies of these `vertices`.
    pub(crate) fn picked(&self, vertices: &[u32], triangles: Vec<[u32; 3]>) -> Self {
        let influences = vertices.iter().map(|&vertex| self.influences[vertex as usize]).collect();
        Self { geometry: self.geometry.picked(vertices, triangles), influences, ..*self }
    }
}
