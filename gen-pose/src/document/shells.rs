//! A file's meshes, as they lie on the skeleton.

use glam::{Mat3, Mat4, Vec2, Vec3, Vec4};

use super::Document;
use super::schema::{Mesh, Node, Primitive};
use crate::fault::Fault;

/// Over all the meshes of a file, each counted as often as it is placed.
const MAX_VERTICES: usize = 4_000_000;
const MAX_PRIMITIVES: usize = 5_000;
const MAX_TRIANGLES: usize = 8_000_000;

/// One primitive of one node.
#[derive(Clone, Debug, Default)]
pub(crate) struct Shell {
    pub(crate) node: usize,
    pub(crate) skinned: bool,
    pub(crate) material: Option<usize>,
    pub(crate) positions: Vec<Vec3>,
    /// Each of these three is empty where the file has none.
    pub(crate) normals: Vec<Vec3>,
    pub(crate) uvs: Vec<Vec2>,
    pub(crate) colours: Vec<Vec4>,
    /// The nodes that move each vertex, with weights that sum to 1.
    pub(crate) influences: Vec<[(usize, f32); 4]>,
    pub(crate) triangles: Vec<[u32; 3]>,
}

/// What places the meshes.
pub(crate) struct Placing<'a> {
    pub(crate) nodes: &'a [Node],
    pub(crate) transforms: &'a [Mat4],
    pub(crate) skins: &'a [Vec<(usize, Mat4)>],
}

pub(crate) fn read(document: &Document, placing: &Placing) -> Result<Vec<Shell>, Fault> {
    let meshes: Vec<Mesh> = document.all("meshes")?;
    let (mut shells, mut vertices, mut triangles) = (Vec::new(), 0, 0);
    for (index, node) in placing.nodes.iter().enumerate() {
        let missing = |what: &str| Fault::damaged(format!("the {what} of nodes[{index}] does not exist"));
        let Some(mesh) = node.mesh else { continue };
        let skin = node.skin.map(|skin| placing.skins.get(skin).ok_or_else(|| missing("skin"))).transpose()?;
        for primitive in &meshes.get(mesh).ok_or_else(|| missing("mesh"))?.primitives {
            let shell = read_shell(document, primitive, index, skin.map(Vec::as_slice), placing.transforms)?;
            vertices += shell.positions.len();
            triangles += shell.triangles.len();
            if vertices > MAX_VERTICES {
                return Err(Fault::too_large("vertices", MAX_VERTICES));
            }
            if triangles > MAX_TRIANGLES {
                return Err(Fault::too_large("triangles", MAX_TRIANGLES));
            }
            if shells.len() == MAX_PRIMITIVES {
                return Err(Fault::too_large("mesh primitives", MAX_PRIMITIVES));
            }
            shells.push(shell);
        }
    }
    Ok(shells)
}

fn attribute<const N: usize>(document: &Document, primitive: &Primitive, name: &str) -> Result<Vec<[f32; N]>, Fault> {
    primitive.attributes.get(name).map_or(Ok(Vec::new()), |&accessor| document.floats(accessor))
}

fn read_shell(
    document: &Document,
    primitive: &Primitive,
    node: usize,
    skin: Option<&[(usize, Mat4)]>,
    transforms: &[Mat4],
) -> Result<Shell, Fault> {
    let damaged = |cause: &str| Fault::damaged(format!("the mesh of nodes[{node}] {cause}"));
    let positions = attribute::<3>(document, primitive, "POSITION")?;
    let normals = attribute::<3>(document, primitive, "NORMAL")?;
    let uvs = attribute::<2>(document, primitive, "TEXCOORD_0")?;
    let colours = attribute::<4>(document, primitive, "COLOR_0")?;
    let joints = attribute::<4>(document, primitive, "JOINTS_0")?;
    let weights = attribute::<4>(document, primitive, "WEIGHTS_0")?;
    let counts = [normals.len(), uvs.len(), colours.len(), joints.len(), weights.len()];
    if counts.iter().any(|&count| count != 0 && count != positions.len()) {
        return Err(damaged("has attributes of different lengths"));
    }
    let skin = skin.filter(|skin| !skin.is_empty() && !joints.is_empty() && !weights.is_empty());
    let mut shell = Shell {
        node,
        skinned: skin.is_some(),
        material: primitive.material,
        positions: Vec::with_capacity(positions.len()),
        normals: Vec::with_capacity(normals.len()),
        uvs: uvs.into_iter().map(Vec2::from).collect(),
        colours: colours.into_iter().map(Vec4::from).collect(),
        influences: Vec::with_capacity(positions.len()),
        triangles: triangles(document, primitive, positions.len())?
            .ok_or_else(|| damaged("has an index past its end"))?,
    };
    let matrices: Vec<Mat4> =
        skin.iter().copied().flatten().map(|(joint, inverse)| transforms[*joint] * *inverse).collect();
    for (index, position) in positions.into_iter().enumerate() {
        let (mut matrix, mut influences) = (transforms[node], [(node, 1.0), (node, 0.0), (node, 0.0), (node, 0.0)]);
        if let Some(skin) = skin {
            let shares = Vec4::from(weights[index].map(|weight| weight.max(0.0)));
            let shares = if shares.element_sum().is_normal() { shares / shares.element_sum() } else { Vec4::X };
            matrix = Mat4::ZERO;
            for slot in 0..4 {
                let joint = if shares[slot] > 0.0 { joints[index][slot] as usize } else { 0 };
                influences[slot] =
                    (skin.get(joint).ok_or_else(|| damaged("names a joint that its skin lacks"))?.0, shares[slot]);
                matrix += matrices[joint] * shares[slot];
            }
        }
        let position = Mat3::from_mat4(matrix) * Vec3::from(position) + matrix.w_axis.truncate();
        if !position.is_finite() {
            return Err(damaged("has a vertex that is not finite"));
        }
        if index == 0 && matrix.determinant() < 0.0 {
            shell.triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
        }
        shell.positions.push(position);
        shell.normals.extend(
            normals.get(index).map(|&normal| (Mat3::from_mat4(matrix) * Vec3::from(normal)).normalize_or(Vec3::Y)),
        );
        shell.influences.push(influences);
    }
    Ok(shell)
}

/// `None` if an index is out of range. Points and lines have no triangles.
fn triangles(document: &Document, primitive: &Primitive, vertices: usize) -> Result<Option<Vec<[u32; 3]>>, Fault> {
    let indices: Vec<u32> = match primitive.indices {
        Some(accessor) => document.floats::<1>(accessor)?.into_iter().map(|[index]| index as u32).collect(),
        None => (0..vertices as u32).collect(),
    };
    let overlapping = indices.windows(3);
    let triangles = match primitive.mode.unwrap_or(4) {
        4 => indices.as_chunks().0.to_vec(),
        5 => overlapping.enumerate().map(|(at, strip)| [strip[0], strip[1 + at % 2], strip[2 - at % 2]]).collect(),
        6 => overlapping.map(|fan| [indices[0], fan[1], fan[2]]).collect(),
        _ => Vec::new(),
    };
    Ok(indices.iter().all(|&index| (index as usize) < vertices).then_some(triangles))
}
