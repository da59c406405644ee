//! A document's nodes as a checked tree.

use glam::Mat4;

use super::Document;
use super::schema::Node;
use crate::fault::Fault;

const MAX_NODES: usize = 20_000;
const MAX_DEPTH: usize = 256;

#[derive(Clone, Debug)]
pub(crate) struct Tree {
    pub(crate) nodes: Vec<Node>,
    pub(crate) parents: Vec<Option<usize>>,
    /// Every node, each after its parent.
    pub(crate) order: Vec<usize>,
    pub(crate) depths: Vec<usize>,
    /// Each node's transform in the scene, as saved.
    pub(crate) worlds: Vec<Mat4>,
}

impl Tree {
    pub(crate) fn read(document: &Document) -> Result<Self, Fault> {
        if document.list("nodes").len() > MAX_NODES {
            return Err(Fault::too_large("nodes", MAX_NODES));
        }
        let nodes: Vec<Node> = document.all("nodes")?;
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
            if depths[node] > MAX_DEPTH {
                return Err(Fault::too_large("levels of nodes", MAX_DEPTH));
            }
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

    /// `node`, its parent, and so on up.
    pub(crate) fn lineage(&self, node: usize) -> impl Iterator<Item = usize> + Clone {
        std::iter::successors(Some(node), |&node| self.parents[node])
    }

    /// Whether `node` is `ancestor` or lies below it.
    pub(crate) fn within(&self, node: usize, ancestor: usize) -> bool {
        self.lineage(node).any(|above| above == ancestor)
    }

    /// The lowest node that all of `nodes` lie within.
    pub(crate) fn common_ancestor(&self, nodes: &[usize]) -> Option<usize> {
        self.lineage(*nodes.first()?).find(|&above| nodes.iter().all(|&node| self.within(node, above)))
    }

    pub(crate) fn name(&self, node: usize) -> &str {
        self.nodes[node].name.as_deref().unwrap_or_default()
    }

    /// The node's name, or `#` and its index, for a person to read.
    pub(crate) fn label(&self, node: usize) -> String {
        let name: String =
            self.name(node).chars().map(|letter| if letter.is_control() { ' ' } else { letter }).collect();
        if name.is_empty() { format!("#{node}") } else { name }
    }
}
