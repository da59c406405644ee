//! A file's skeleton in its bind pose.
//!
//! The nodes may have been saved in mid-motion, so the pose comes from the inverse bind matrices. Those are in the
//! mesh's own space, which may be Z-up, in centimetres or quantised; one joint ties that space to the scene's.

use glam::{Mat4, Vec3};
use paddock_gltf::{Document, Fault, Skin, Tree};

const MOST_NODES: usize = 20_000;
const DEEPEST: usize = 256;

#[derive(Clone, Debug)]
pub(crate) struct Armature {
    pub(crate) tree: Tree,
    /// Each node's transform in the bind pose, at the scene's scale.
    pub(crate) bind: Vec<Mat4>,
    pub(crate) is_joint: Vec<bool>,
    pub(crate) skins: Vec<Skin>,
    /// The axes of the space in which the mesh was modelled, most likely square to the body.
    pub(crate) axes: [Vec3; 3],
}

fn invertible(matrix: &Mat4) -> bool {
    matrix.is_finite() && matrix.determinant().is_normal()
}

impl Armature {
    pub(crate) fn read(document: &Document) -> Result<Self, Fault> {
        if document.list("nodes").len() > MOST_NODES {
            return Err(Fault::too_large("nodes", MOST_NODES));
        }
        let (tree, skins) = (Tree::read(document)?, document.skins()?);
        if tree.depths.iter().any(|&depth| depth > DEEPEST) {
            return Err(Fault::too_large("levels of nodes", DEEPEST));
        }
        if skins.iter().all(Vec::is_empty) {
            let hint = "rig it first, as Mixamo or Blender's Rigify can, and export it with skinning on";
            return Err(Fault::new("it has no skin: no mesh in it is bound to a skeleton", hint));
        }
        let mut is_joint = vec![false; tree.nodes.len()];
        skins.iter().flatten().for_each(|(joint, _)| is_joint[*joint] = true);

        let mut bound: Vec<Option<Mat4>> = vec![None; tree.nodes.len()];
        let mut first_space = None;
        let mut largest_first: Vec<_> = skins.iter().collect();
        largest_first.sort_by_key(|skin| std::cmp::Reverse(skin.len()));
        for skin in largest_first {
            // Exporters write an identity for a joint that moves nothing. Only the top of a skeleton can truly lie
            // on the mesh's origin, and only if other matrices say more.
            let informative = skin.iter().any(|(_, inverse)| *inverse != Mat4::IDENTITY);
            let is_top = |joint: usize| informative && !tree.lineage(joint).skip(1).any(|above| is_joint[above]);
            let joints = || {
                skin.iter()
                    .filter(|(joint, inverse)| invertible(inverse) && (*inverse != Mat4::IDENTITY || is_top(*joint)))
            };
            let shared = joints().find_map(|(joint, inverse)| Some(bound[*joint]? * *inverse));
            // The joint of median scale, since an animator may have scaled a few.
            let mut spaces: Vec<Mat4> = joints()
                .map(|(joint, inverse)| inherited(&tree, &bound, *joint) * *inverse)
                .filter(invertible)
                .collect();
            spaces.sort_by(|a, b| a.determinant().abs().total_cmp(&b.determinant().abs()));
            let Some(space) = shared.or(spaces.get(spaces.len() / 2).copied()) else { continue };
            first_space.get_or_insert(space);
            for (joint, inverse) in joints() {
                bound[*joint].get_or_insert(space * inverse.inverse());
            }
        }
        let bind: Vec<Mat4> =
            (0..tree.nodes.len()).map(|node| bound[node].unwrap_or_else(|| inherited(&tree, &bound, node))).collect();
        if let Some(node) = bind.iter().position(|matrix| !matrix.is_finite()) {
            return Err(Fault::damaged(format!("the bind pose of `{}` is not finite", tree.label(node))));
        }
        let space = first_space.unwrap_or(Mat4::IDENTITY);
        let axes = [0, 1, 2].map(|axis| space.col(axis).truncate().normalize_or_zero());
        Ok(Self { tree, bind, is_joint, skins, axes })
    }

    pub(crate) fn position(&self, node: usize) -> Vec3 {
        self.bind[node].w_axis.truncate()
    }

    pub(crate) fn distance(&self, from: usize, to: usize) -> f32 {
        self.position(from).distance(self.position(to))
    }
}

/// Where `node` is if it keeps its saved transform from the nearest ancestor whose bind pose is known.
fn inherited(tree: &Tree, bound: &[Option<Mat4>], node: usize) -> Mat4 {
    let mut transform = tree.nodes[node].local();
    for above in tree.lineage(node).skip(1) {
        match bound[above] {
            Some(bind) => return bind * transform,
            None => transform = tree.nodes[above].local() * transform,
        }
    }
    transform
}
