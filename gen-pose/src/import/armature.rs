//! A file's skeleton in its bind pose.
//!
//! The nodes may have been saved in mid-motion, so the pose comes from the inverse bind matrices. Those are in the
//! mesh's own space, which may be Z-up, in centimetres or quantised; one joint ties that space to the scene's.

use glam::{Mat4, Vec3};

use crate::document::schema::Skin;
use crate::document::{Document, Tree};
use crate::fault::Fault;

/// Counted over all skins. A film-quality face rig has about a thousand.
const MAX_JOINTS: usize = 65_536;

#[derive(Clone, Debug)]
pub(crate) struct Armature {
    pub(crate) tree: Tree,
    /// Each node's transform in the bind pose, at the scene's scale.
    pub(crate) bind: Vec<Mat4>,
    pub(crate) is_joint: Vec<bool>,
    /// For each skin, its joints and their inverse bind matrices.
    pub(crate) skins: Vec<Vec<(usize, Mat4)>>,
    /// The axes of the space in which the mesh was modelled, most likely square to the body.
    pub(crate) axes: [Vec3; 3],
}

fn invertible(matrix: &Mat4) -> bool {
    matrix.is_finite() && matrix.determinant().is_normal()
}

fn read_skins(document: &Document, tree: &Tree) -> Result<Vec<Vec<(usize, Mat4)>>, Fault> {
    let skins: Vec<Skin> = document.all("skins")?;
    if skins.iter().all(|skin| skin.joints.is_empty()) {
        let hint = "rig it first, as Mixamo or Blender's Rigify can, and export it with skinning on";
        return Err(Fault::new("it has no skin: no mesh in it is bound to a skeleton", hint));
    }
    if skins.iter().map(|skin| skin.joints.len()).sum::<usize>() > MAX_JOINTS {
        return Err(Fault::too_large("joints", MAX_JOINTS));
    }
    let read = |(index, skin): (usize, Skin)| {
        let matrices = match skin.inverse_bind_matrices {
            Some(accessor) => document.floats::<16>(accessor)?.iter().map(Mat4::from_cols_array).collect(),
            None => vec![Mat4::IDENTITY; skin.joints.len()],
        };
        if matrices.len() < skin.joints.len() || skin.joints.iter().any(|&joint| joint >= tree.nodes.len()) {
            return Err(Fault::damaged(format!("a joint of skins[{index}] has no node or no inverse bind matrix")));
        }
        Ok(skin.joints.into_iter().zip(matrices).collect())
    };
    skins.into_iter().enumerate().map(read).collect()
}

impl Armature {
    pub(crate) fn read(document: &Document) -> Result<Self, Fault> {
        let tree = Tree::read(document)?;
        let skins = read_skins(document, &tree)?;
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
