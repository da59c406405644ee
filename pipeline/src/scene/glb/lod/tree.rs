//! A tree of boxes over triangles, four to a node and four to a leaf, so that each four are tested at once.
//!
//! Every level that is tried needs a tree of its own, which is searched only a few times for each triangle. So it is
//! built by one sort along a Morton curve (Lauterbach et al., 2009), in a fraction of the time that a better one takes.

use std::ops::{Add, Mul, Sub};

use glam::{UVec3, Vec3};
use wide::f32x4;

/// A search gives up, with the best that it has, after this many nodes and leaves. It usually takes under twenty, but in
/// a pile of overlapping parts it would take them all.
const MOST_VISITS: u32 = 400;
/// Marks a child that is a leaf.
const LEAF: u32 = 1 << 31;
/// A tree is at most 30 splits of the curve deep and then halves, and each node leaves three children waiting.
const MOST_WAITING: usize = 3 * 64;

/// Four points or directions.
#[derive(Clone, Copy)]
pub(super) struct Vec3x4(pub(super) [f32x4; 3]);

impl Vec3x4 {
    #[inline(always)]
    pub(super) fn splat(vector: Vec3) -> Self {
        Self([f32x4::splat(vector.x), f32x4::splat(vector.y), f32x4::splat(vector.z)])
    }

    #[inline(always)]
    fn of([a, b, c, d]: [Vec3; 4]) -> Self {
        Self([
            f32x4::from_array([a.x, b.x, c.x, d.x]),
            f32x4::from_array([a.y, b.y, c.y, d.y]),
            f32x4::from_array([a.z, b.z, c.z, d.z]),
        ])
    }

    #[inline(always)]
    pub(super) fn zip(self, other: Self, join: impl Fn(f32x4, f32x4) -> f32x4) -> Self {
        Self([join(self.0[0], other.0[0]), join(self.0[1], other.0[1]), join(self.0[2], other.0[2])])
    }

    #[inline(always)]
    pub(super) fn dot(self, other: Self) -> f32x4 {
        self.0[0] * other.0[0] + self.0[1] * other.0[1] + self.0[2] * other.0[2]
    }

    #[inline(always)]
    pub(super) fn cross(self, other: Self) -> Self {
        let ([a, b, c], [x, y, z]) = (self.0, other.0);
        Self([b * z - c * y, c * x - a * z, a * y - b * x])
    }
}

impl Add for Vec3x4 {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.zip(other, |a, b| a + b)
    }
}

impl Sub for Vec3x4 {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.zip(other, |a, b| a - b)
    }
}

impl Mul<f32x4> for Vec3x4 {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: f32x4) -> Self {
        Self([self.0[0] * factor, self.0[1] * factor, self.0[2] * factor])
    }
}

pub(super) struct Node {
    pub(super) min: Vec3x4,
    pub(super) max: Vec3x4,
    /// All the tags under each child. A node of fewer than four has children with none.
    tags: [u32; 4],
    children: [u32; 4],
}

/// With fewer than four triangles, the last is repeated.
pub(super) struct Leaf {
    pub(super) corners: [Vec3x4; 3],
    pub(super) triangles: [u32; 4],
}

pub(super) struct Tree {
    /// The last is the root.
    nodes: Vec<Node>,
    pub(super) leaves: Vec<Leaf>,
}

#[derive(Clone, Copy)]
struct Branch {
    child: u32,
    min: Vec3,
    max: Vec3,
    tags: u32,
}

/// Ten bits, with two zeros after each.
fn spread(bits: u32) -> u32 {
    let bits = (bits | bits << 16) & 0x0300_00ff;
    let bits = (bits | bits << 8) & 0x0300_f00f;
    let bits = (bits | bits << 4) & 0x030c_30c3;
    (bits | bits << 2) & 0x0924_9249
}

impl Tree {
    /// Each triangle has some tags, as bits, by which a search can pass over whole branches.
    pub(super) fn new(triangles: &[([Vec3; 3], u32)]) -> Self {
        let centre = |([a, b, c], _): &([Vec3; 3], u32)| a + b + c;
        let bounds =
            triangles.iter().map(centre).fold((Vec3::MAX, Vec3::MIN), |(min, max), at| (min.min(at), max.max(at)));
        let scale = 1023.0 / (bounds.1 - bounds.0).max_element().max(f32::MIN_POSITIVE);
        let place = |(index, triangle): (u64, _)| {
            let cell = ((centre(triangle) - bounds.0) * scale).as_uvec3().min(UVec3::splat(1023));
            u64::from(spread(cell.x) << 2 | spread(cell.y) << 1 | spread(cell.z)) << 32 | index
        };
        let mut order: Vec<u64> = (0..).zip(triangles).map(place).collect();
        order.sort_unstable();
        let mut tree = Self { nodes: Vec::with_capacity(order.len() / 6), leaves: Vec::with_capacity(order.len() / 2) };
        tree.add_node(&order, triangles);
        tree
    }

    fn add_node(&mut self, order: &[u64], triangles: &[([Vec3; 3], u32)]) -> Branch {
        let mut parts = [order, &[], &[], &[]];
        for free in 1..4 {
            let largest = (1..free).fold(0, |most, at| if parts[at].len() > parts[most].len() { at } else { most });
            let part @ [first, _, _, _, .., last] = parts[largest] else { break };
            let middle = match ((first ^ last) >> 32).checked_ilog2() {
                Some(bit) => part.partition_point(|place| place >> (32 + bit) & 1 == 0),
                None => part.len() / 2,
            };
            (parts[largest], parts[free]) = part.split_at(middle);
        }
        let branches = parts.map(|part| match part.len() {
            0 => Branch { child: 0, min: Vec3::MAX, max: Vec3::MIN, tags: 0 },
            1..=4 => self.add_leaf(part, triangles),
            _ => self.add_node(part, triangles),
        });
        let [a, b, c, d] = branches;
        self.nodes.push(Node {
            min: Vec3x4::of([a.min, b.min, c.min, d.min]),
            max: Vec3x4::of([a.max, b.max, c.max, d.max]),
            tags: [a.tags, b.tags, c.tags, d.tags],
            children: [a.child, b.child, c.child, d.child],
        });
        let (min, max) = (a.min.min(b.min).min(c.min.min(d.min)), a.max.max(b.max).max(c.max.max(d.max)));
        Branch { child: self.nodes.len() as u32 - 1, min, max, tags: a.tags | b.tags | c.tags | d.tags }
    }

    fn add_leaf(&mut self, order: &[u64], triangles: &[([Vec3; 3], u32)]) -> Branch {
        let numbers: [u32; 4] = std::array::from_fn(|lane| order[lane.min(order.len() - 1)] as u32);
        let [a, b, c, d] = numbers.map(|number| &triangles[number as usize]);
        let corners @ [x, y, z] = [0, 1, 2].map(|at| Vec3x4::of([a.0[at], b.0[at], c.0[at], d.0[at]]));
        let extreme = |pick: fn(f32x4, f32x4) -> f32x4, of_two: fn(f32, f32) -> f32| {
            let lanes = x.zip(y, pick).zip(z, pick).0.map(f32x4::to_array);
            Vec3::from(lanes.map(|[a, b, c, d]| of_two(of_two(a, b), of_two(c, d))))
        };
        let min = extreme(f32x4::fast_min, |a, b| if a < b { a } else { b });
        let max = extreme(f32x4::fast_max, |a, b| if a > b { a } else { b });
        self.leaves.push(Leaf { corners, triangles: numbers });
        Branch { child: LEAF | (self.leaves.len() as u32 - 1), min, max, tags: a.1 | b.1 | c.1 | d.1 }
    }

    /// Visits the leaves whose boxes cost less than `most`, cheap ones first, among those that have a tag of each of the
    /// `wanted`. Each visit gives the new `most`, and a negative one ends the search.
    #[inline(always)]
    pub(super) fn search(
        &self,
        mut most: f32,
        wanted: [u32; 2],
        of_boxes: impl Fn(&Node) -> f32x4,
        mut visit: impl FnMut(usize, f32) -> f32,
    ) {
        let mut waiting = arrayvec::ArrayVec::<(f32, u32), MOST_WAITING>::new();
        let mut next = self.nodes.len() as u32 - 1;
        for _ in 0..MOST_VISITS {
            if next & LEAF == 0 {
                let node = &self.nodes[next as usize];
                let (costs, first) = (of_boxes(node), waiting.len());
                let mut lanes = costs.simd_lt(f32x4::splat(most)).to_bitmask();
                while lanes != 0 {
                    let lane = lanes.trailing_zeros() as usize % 4;
                    lanes &= lanes - 1;
                    if node.tags[lane] & wanted[0] != 0 && node.tags[lane] & wanted[1] != 0 {
                        waiting.push((costs.as_array()[lane], node.children[lane]));
                        // The cheapest stays on top.
                        let last = waiting.len() - 1;
                        if last > first && waiting[last - 1].0 < waiting[last].0 {
                            waiting.swap(last - 1, last);
                        }
                    }
                }
            } else {
                most = visit((next ^ LEAF) as usize, most);
                if most < 0.0 {
                    return;
                }
            }
            next = loop {
                match waiting.pop() {
                    Some((cost, child)) if cost < most => break child,
                    Some(_) => {}
                    None => return,
                }
            };
        }
    }
}
