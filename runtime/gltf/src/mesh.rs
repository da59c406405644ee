//! Meshes and skins.

use std::collections::BTreeMap;

use glam::{Affine2, Mat4, Vec2, Vec3, Vec4};
use paddock_formats::bulk::Lod;
use serde::Deserialize;
use serde_json::Value;

use crate::{Channels, Document, Fault, Geometry, Tree};

/// Counted over all skins. A film-quality face rig has about a thousand.
const MOST_JOINTS: usize = 65_536;

const TRIANGLES: u32 = 4;
const STRIP: u32 = 5;
const FAN: u32 = 6;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Mesh {
    pub name: Option<String>,
    pub primitives: Vec<Primitive>,
    /// Those of its morph targets.
    pub weights: Vec<f32>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Primitive {
    pub attributes: BTreeMap<String, usize>,
    pub indices: Option<usize>,
    pub material: Option<usize>,
    mode: Option<u32>,
    pub targets: Vec<BTreeMap<String, usize>>,
    extras: Value,
}

/// A level of detail: its error in metres, and its triangles.
pub type Level = (f32, Vec<[u32; 3]>);

/// Each joint's node and inverse bind matrix.
pub type Skin = Vec<(usize, Mat4)>;

/// The joints of its skin that move a vertex, with weights that sum to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Influence {
    pub joints: [u16; 4],
    pub weights: [f32; 4],
}

impl Primitive {
    /// Points and lines have none.
    pub fn has_triangles(&self) -> bool {
        self.mode.is_none_or(|mode| mode >= TRIANGLES) && self.attributes.contains_key("POSITION")
    }

    /// The morph targets that count, with their weights.
    fn morphs<'a>(&'a self, weights: &'a [f32]) -> impl Iterator<Item = (&'a BTreeMap<String, usize>, f32)> {
        self.targets.iter().zip(weights.iter().copied()).filter(|(_, weight)| *weight != 0.0)
    }
}

impl Document {
    pub fn meshes(&self) -> Result<Vec<Mesh>, Fault> {
        self.all("meshes")
    }

    /// An error unless the meshes of `nodes` exist, and come to no more triangles and primitives than these. It goes by
    /// what the file claims, so that nothing need be read first.
    pub fn check_size(&self, tree: &Tree, nodes: &[usize], meshes: &[Mesh], most: [usize; 2]) -> Result<(), Fault> {
        let [mut triangles, mut primitives] = most;
        for (index, node) in nodes.iter().map(|&index| (index, &tree.nodes[index])) {
            let Some(mesh) = node.mesh else { continue };
            let missing = || Fault::damaged(format!("the mesh of nodes[{index}] does not exist"));
            let (mesh, copies) = (meshes.get(mesh).ok_or_else(missing)?, node.copy_count(self)?);
            let left = primitives.checked_sub(copies.saturating_mul(mesh.primitives.len().max(1)));
            primitives = left.ok_or_else(|| Fault::too_large("mesh primitives", most[1]))?;
            for primitive in &mesh.primitives {
                let size = self.size(primitive, node.weights.as_ref().unwrap_or(&mesh.weights))?;
                let left = triangles.checked_sub(size.saturating_mul(copies));
                triangles = left.ok_or_else(|| Fault::too_large("triangles", most[0]))?;
            }
        }
        Ok(())
    }

    /// About how many triangles' work it is to read a primitive, by what the file claims. Unused vertices count too.
    pub fn size(&self, primitive: &Primitive, weights: &[f32]) -> Result<usize, Fault> {
        let mut accessors = primitive.attributes.values();
        let vertices = accessors.try_fold(0, |most, &accessor| Ok::<_, Fault>(most.max(self.count(accessor)?)))?;
        let corners = primitive.indices.map_or(Ok(vertices), |indices| self.count(indices))?;
        let triangles = if primitive.mode.is_none_or(|mode| mode == TRIANGLES) { corners / 3 } else { corners };
        Ok(triangles.max(vertices.saturating_mul(1 + primitive.morphs(weights).count()) / 3))
    }

    /// An attribute that has `count` items, or nothing if it is absent.
    fn attribute<T: From<[f32; N]>, const N: usize>(
        &self,
        attributes: &BTreeMap<String, usize>,
        name: &str,
        count: usize,
    ) -> Result<Vec<T>, Fault> {
        let Some(&accessor) = attributes.get(name) else { return Ok(Vec::new()) };
        if self.count(accessor)? != count {
            return Err(Fault::damaged(format!(
                "a mesh has attributes of different lengths, in accessors[{accessor}]"
            )));
        }
        Ok(self.floats(accessor)?.into_iter().map(T::from).collect())
    }

    /// In the mesh's own frame, morphed by `weights`, and with the UVs that its material's `channels` ask for.
    pub fn geometry(&self, primitive: &Primitive, weights: &[f32], channels: Channels) -> Result<Geometry, Fault> {
        let Some(&positions) = primitive.attributes.get("POSITION").filter(|_| primitive.has_triangles()) else {
            return Ok(Geometry::default());
        };
        let (attributes, count) = (&primitive.attributes, self.count(positions)?);
        let [uvs, second_uvs] = channels.0.map(|channel| {
            let Some((set, transform)) = channel else { return Ok(Vec::new()) };
            let mut uvs: Vec<Vec2> = self.attribute(attributes, &format!("TEXCOORD_{set}"), count)?;
            for uv in &mut uvs {
                let moved = if transform == Affine2::IDENTITY { *uv } else { transform.transform_point2(*uv) };
                // Exporters leave these on faces that were never unwrapped.
                *uv = if moved.is_finite() { moved } else { Vec2::ZERO };
            }
            Ok::<_, Fault>(uvs)
        });
        let mut geometry = Geometry {
            positions: self.attribute(attributes, "POSITION", count)?,
            normals: self.attribute(attributes, "NORMAL", count)?,
            uvs: uvs?,
            second_uvs: second_uvs?,
            colours: self.attribute(attributes, "COLOR_0", count)?,
            triangles: self.triangles(primitive.indices, primitive.mode.unwrap_or(TRIANGLES), count)?,
            lods: Vec::new(),
        };
        for (target, weight) in primitive.morphs(weights) {
            for (name, values) in [("POSITION", &mut geometry.positions), ("NORMAL", &mut geometry.normals)] {
                let moves: Vec<Vec3> = self.attribute(target, name, count)?;
                values.iter_mut().zip(moves).for_each(|(value, step)| *value += step * weight);
            }
        }
        geometry.colours.iter_mut().for_each(|colour| *colour = colour.map(|value| 0_f32.max(value).min(1.0)));
        if !geometry.positions.iter().all(|point| point.is_finite()) {
            return Err(Fault::damaged(format!("accessors[{positions}] has a vertex that is not finite")));
        }
        Ok(geometry)
    }

    fn triangles(&self, accessor: Option<usize>, mode: u32, vertices: usize) -> Result<Vec<[u32; 3]>, Fault> {
        let indices = accessor.map_or_else(|| Ok((0..vertices as u32).collect()), |index| self.indices(index))?;
        if let Some(accessor) = accessor.filter(|_| indices.iter().any(|&index| index as usize >= vertices)) {
            return Err(Fault::damaged(format!("accessors[{accessor}] has an index past its mesh's last vertex")));
        }
        let runs = indices.windows(3);
        Ok(match mode {
            TRIANGLES => indices.as_chunks().0.to_vec(),
            STRIP => runs.enumerate().map(|(at, run)| [run[0], run[1 + at % 2], run[2 - at % 2]]).collect(),
            FAN => runs.map(|run| [run[1], run[2], indices[0]]).collect(),
            _ => return Err(Fault::damaged(format!("a mesh has the unknown mode {mode}"))),
        })
    }

    /// The coarser levels that Paddock stored, finest first.
    pub fn lods(&self, primitive: &Primitive, vertices: usize) -> Result<Vec<Level>, Fault> {
        let lods = Vec::<Lod>::deserialize(&primitive.extras["lods"]).unwrap_or_default();
        lods.iter().map(|lod| Ok((lod.error, self.triangles(Some(lod.indices), TRIANGLES, vertices)?))).collect()
    }

    /// For each of its `vertices`, the four heaviest of the `joints` that its skin has. Empty if it is not skinned.
    pub fn influences(&self, primitive: &Primitive, vertices: usize, joints: usize) -> Result<Vec<Influence>, Fault> {
        let read = |name: &str| self.attribute::<Vec4, 4>(&primitive.attributes, name, vertices);
        let sets = [(read("JOINTS_0")?, read("WEIGHTS_0")?), (read("JOINTS_1")?, read("WEIGHTS_1")?)];
        if joints == 0 || sets[0].0.is_empty() || sets[0].1.is_empty() {
            return Ok(Vec::new());
        }
        let influence = |vertex: usize| {
            let mut all: [(f32, f32); 8] = std::array::from_fn(|slot| {
                let (joints, weights) = &sets[slot / 4];
                let pair = joints.get(vertex).zip(weights.get(vertex));
                pair.map_or((0.0, 0.0), |(joints, weights)| (joints[slot % 4], weights[slot % 4].max(0.0)))
            });
            if all[4..].iter().any(|(_, weight)| *weight > 0.0) {
                all.sort_by(|a, b| b.1.total_cmp(&a.1));
            }
            let weights = Vec4::from(std::array::from_fn(|slot| all[slot].1));
            let weights = if weights.element_sum().is_normal() { weights / weights.element_sum() } else { Vec4::X };
            let own = std::array::from_fn(|slot| if weights[slot] > 0.0 { all[slot].0 as u16 } else { 0 });
            let exists = own.iter().all(|&joint| usize::from(joint) < joints);
            let influence = exists.then_some(Influence { joints: own, weights: weights.to_array() });
            influence.ok_or_else(|| Fault::damaged("a mesh names a joint that its skin lacks"))
        };
        (0..vertices).map(influence).collect()
    }

    pub fn skins(&self) -> Result<Vec<Skin>, Fault> {
        #[derive(Deserialize)]
        #[serde(rename_all = "camelCase")]
        struct Written {
            joints: Vec<usize>,
            inverse_bind_matrices: Option<usize>,
        }
        let mut left = MOST_JOINTS;
        let read = |(index, skin): (usize, Written)| {
            let count = skin.inverse_bind_matrices.map_or(Ok(0), |accessor| self.count(accessor))?;
            left = left.checked_sub(count.max(skin.joints.len())).ok_or(Fault::too_large("joints", MOST_JOINTS))?;
            let matrices = match skin.inverse_bind_matrices {
                Some(accessor) => self.floats::<16>(accessor)?.iter().map(Mat4::from_cols_array).collect(),
                None => vec![Mat4::IDENTITY; skin.joints.len()],
            };
            let nodes = self.list("nodes").len();
            if matrices.len() < skin.joints.len() || skin.joints.iter().any(|&joint| joint >= nodes) {
                return Err(Fault::damaged(format!("a joint of skins[{index}] has no node or no inverse bind matrix")));
            }
            Ok(skin.joints.into_iter().zip(matrices).collect())
        };
        self.all("skins")?.into_iter().enumerate().map(read).collect()
    }
}
