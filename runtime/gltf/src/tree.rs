//! A document's nodes as a checked tree.

use glam::{Mat4, Quat, Vec3, Vec4};
use serde::Deserialize;
use serde_json::Value;

use crate::{Document, Fault};

const INSTANCING: &str = "EXT_mesh_gpu_instancing";

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Node {
    pub name: Option<String>,
    pub children: Vec<usize>,
    pub mesh: Option<usize>,
    pub skin: Option<usize>,
    pub matrix: Option<Mat4>,
    translation: Vec3,
    rotation: Quat,
    scale: Option<Vec3>,
    /// Those of its mesh's morph targets, in place of the mesh's own.
    pub weights: Option<Vec<f32>>,
    pub extensions: Value,
    pub extras: Value,
}

impl Node {
    /// Scale, rotation and translation.
    pub fn parts(&self) -> (Vec3, Quat, Vec3) {
        let rotation = Quat::from_vec4(Vec4::from(self.rotation).normalize_or(Vec4::W));
        let own = (self.scale.unwrap_or(Vec3::ONE), rotation, self.translation);
        self.matrix.filter(|matrix| matrix.determinant() != 0.0).map_or(own, |m| m.to_scale_rotation_translation())
    }

    pub fn local(&self) -> Mat4 {
        let (scale, rotation, translation) = self.parts();
        self.matrix.unwrap_or(Mat4::from_scale_rotation_translation(scale, rotation, translation))
    }

    fn instancing(&self, attribute: &str) -> Option<usize> {
        self.extensions[INSTANCING]["attributes"][attribute].as_u64().map(|index| index as usize)
    }

    /// How many times it shows its mesh.
    pub fn copy_count(&self, document: &Document) -> Result<usize, Fault> {
        let accessors = ["TRANSLATION", "ROTATION", "SCALE"].into_iter().filter_map(|name| self.instancing(name));
        accessors.map(|accessor| document.count(accessor)).try_fold(1, |most, count| Ok(most.max(count?)))
    }

    /// Where each copy of its mesh is, in its own frame.
    pub fn copies(&self, document: &Document) -> Result<Vec<Mat4>, Fault> {
        let vectors = |name| self.instancing(name).map_or(Ok(Vec::new()), |accessor| document.floats::<3>(accessor));
        let turns = self.instancing("ROTATION").map_or(Ok(Vec::new()), |accessor| document.floats::<4>(accessor))?;
        let (places, scales) = (vectors("TRANSLATION")?, vectors("SCALE")?);
        let copy = |at: usize| {
            Mat4::from_scale_rotation_translation(
                scales.get(at).map_or(Vec3::ONE, |scale| Vec3::from(*scale)),
                Quat::from_vec4(turns.get(at).map_or(Vec4::W, |turn| Vec4::from(*turn).normalize_or(Vec4::W))),
                places.get(at).map_or(Vec3::ZERO, |place| Vec3::from(*place)),
            )
        };
        Ok((0..self.copy_count(document)?).map(copy).collect())
    }
}

#[derive(Clone, Debug)]
pub struct Tree {
    pub nodes: Vec<Node>,
    pub parents: Vec<Option<usize>>,
    /// Every node, each after its parent.
    pub order: Vec<usize>,
    pub depths: Vec<usize>,
    /// Each node's transform in the scene, as saved.
    pub worlds: Vec<Mat4>,
}

impl Tree {
    pub fn read(document: &Document) -> Result<Self, Fault> {
        Self::of(document.all("nodes")?)
    }

    pub fn of(nodes: Vec<Node>) -> Result<Self, Fault> {
        let mut parents = vec![None; nodes.len()];
        for (parent, node) in nodes.iter().enumerate() {
            for &child in &node.children {
                match parents.get_mut(child) {
                    Some(slot @ None) => *slot = Some(parent),
                    Some(_) => return Err(Fault::damaged(format!("nodes[{child}] has two parents"))),
                    None => return Err(Fault::damaged(format!("nodes[{child}] does not exist"))),
                }
            }
        }
        let mut order: Vec<usize> = (0..nodes.len()).filter(|&node| parents[node].is_none()).collect();
        let (mut depths, mut worlds) = (vec![0; nodes.len()], vec![Mat4::IDENTITY; nodes.len()]);
        let mut next = 0;
        while let Some(&node) = order.get(next) {
            depths[node] = parents[node].map_or(0, |parent| depths[parent] + 1);
            worlds[node] = parents[node].map_or(Mat4::IDENTITY, |parent| worlds[parent]) * nodes[node].local();
            if !worlds[node].is_finite() {
                return Err(Fault::damaged(format!("the transform of nodes[{node}] is not finite")));
            }
            order.extend(&nodes[node].children);
            next += 1;
        }
        if order.len() < nodes.len() {
            return Err(Fault::damaged("its nodes form a loop"));
        }
        Ok(Self { nodes, parents, order, depths, worlds })
    }

    /// The nodes that are seen, each just before its children: those of the default scene, or if that has no mesh, of
    /// the first that has. A file with no such scene shows all its nodes.
    pub fn shown(&self, document: &Document) -> Result<Vec<usize>, Fault> {
        #[derive(Deserialize)]
        struct Scene {
            #[serde(default)]
            nodes: Vec<usize>,
        }
        let mut has_mesh: Vec<bool> = self.nodes.iter().map(|node| node.mesh.is_some()).collect();
        for &node in self.order.iter().rev() {
            self.parents[node].into_iter().for_each(|parent| has_mesh[parent] |= has_mesh[node]);
        }
        let scenes: Vec<Scene> = document.all("scenes")?;
        if let Some(node) = scenes.iter().flat_map(|scene| &scene.nodes).find(|node| **node >= self.nodes.len()) {
            return Err(Fault::damaged(format!("nodes[{node}] does not exist")));
        }
        let default = document.json.get("scene").and_then(|index| scenes.get(index.as_u64()? as usize));
        let scene = default.into_iter().chain(&scenes).find(|scene| scene.nodes.iter().any(|&node| has_mesh[node]));
        let roots = || (0..self.nodes.len()).filter(|&node| self.parents[node].is_none()).collect();
        let mut waiting: Vec<usize> = scene.map_or_else(roots, |scene| scene.nodes.clone());
        // Some exporters list every node as a root, and each must still be shown once, after its parent.
        waiting.sort_by_key(|&node| self.depths[node]);
        waiting.reverse();
        let (mut shown, mut is_seen) = (Vec::new(), vec![false; self.nodes.len()]);
        while let Some(node) = waiting.pop() {
            let is_hidden = self.nodes[node].extensions["KHR_node_visibility"]["visible"] == false;
            if !std::mem::replace(&mut is_seen[node], true) && !is_hidden {
                shown.push(node);
                waiting.extend(self.nodes[node].children.iter().rev());
            }
        }
        Ok(shown)
    }

    /// `node`, its parent, and so on up.
    pub fn lineage(&self, node: usize) -> impl Iterator<Item = usize> + Clone {
        std::iter::successors(Some(node), |&node| self.parents[node])
    }

    /// Whether `node` is `ancestor` or lies below it.
    pub fn within(&self, node: usize, ancestor: usize) -> bool {
        self.lineage(node).any(|above| above == ancestor)
    }

    /// The lowest node that all of `nodes` lie within.
    pub fn common_ancestor(&self, nodes: &[usize]) -> Option<usize> {
        self.lineage(*nodes.first()?).find(|&above| nodes.iter().all(|&node| self.within(node, above)))
    }

    pub fn name(&self, node: usize) -> &str {
        self.nodes[node].name.as_deref().unwrap_or_default()
    }

    /// The node's name, or `#` and its index, for a person to read.
    pub fn label(&self, node: usize) -> String {
        let name: String =
            self.name(node).chars().map(|letter| if letter.is_control() { ' ' } else { letter }).collect();
        if name.is_empty() { format!("#{node}") } else { name }
    }
}
