//! The web profile: `EXT_mesh_gpu_instancing`, `KHR_mesh_quantization` and `EXT_meshopt_compression`.
//!
//! Sixteen bits over a whole circuit would be steps of 10 cm, which flatten a kerb. So a large mesh is cut into
//! chunks that are quantised one by one. All share one grid, and so their edges still meet exactly.

use std::collections::BTreeMap;

use bytemuck::Pod;
use glam::{Quat, Vec3};
use gltf_json::accessor::{ComponentType, Type};
use gltf_json::buffer::{Stride, Target, View};
use gltf_json::mesh::Semantic;
use gltf_json::validation::Checked::Valid;
use gltf_json::{Accessor, Buffer, Index, Node};
use indexmap::IndexMap;
use rayon::prelude::*;
use serde_json::json;

use super::optimise::Indexed;
use super::{GlbBuilder, empty_node, placed_node, triangles};
use crate::scene::{Mesh, Scene, SceneNode};
use paddock_gltf::bounds_of;

const COMPRESSION: &str = "EXT_meshopt_compression";
const INSTANCING: &str = "EXT_mesh_gpu_instancing";
const QUANTISATION: &str = "KHR_mesh_quantization";

/// The grid of a large mesh, in metres. A power of two, so that scaling by it is exact.
const COARSEST_STEP: f32 = 1.0 / 512.0;
/// The side of a chunk in metres. With `LONGEST_TRIANGLE` over each edge it stays within 65,535 steps.
const CHUNK: f32 = 95.0;
/// Triangles that span more metres than this keep float positions, on the same grid.
const LONGEST_TRIANGLE: f32 = 16.0;
/// So do fewer triangles than this, as a chunk of their own would cost a draw call and more JSON than it saved.
const FEWEST_IN_A_CHUNK: usize = 100;
/// Steps across a small mesh. Fewer than 16 bits hold, because the spare bits compress away.
const STEPS: f32 = 8192.0;
/// UVs are rounded to this share of a repeat, which zeroes their low bits.
const UV_STEP: f32 = 1.0 / 4096.0;

/// The copies of a mesh that come to more triangles than this are batched by squares of so many metres, so that an
/// engine can leave out those that are not in view.
const HEAVY_BATCH: (usize, f32) = (200_000, 400.0);

/// A glTF mesh, and the transform that takes its stored positions back to metres.
#[derive(Clone, Copy)]
struct Chunk {
    mesh: Index<gltf_json::Mesh>,
    origin: Vec3,
    scale: f32,
}

/// A chunk's place in its mesh, or `None` for the triangles that keep float positions.
type Cell = Option<[i32; 3]>;

pub(super) fn write(glb: &mut GlbBuilder, scene: &Scene) {
    let cut: Vec<_> = scene.meshes.par_iter().map(|mesh| cut_into_cells(mesh, scene)).collect();
    let mut chunks: Vec<Vec<Chunk>> = Vec::with_capacity(cut.len());
    for (mesh, cells) in scene.meshes.iter().zip(&cut) {
        let step = step_for(mesh);
        let store = |(cell, parts): (&Cell, &Vec<Indexed>)| store_chunk(glb, scene, &mesh.name, parts, step, cell);
        chunks.push(cells.iter().map(store).collect());
    }
    let (batches, keys) = batches(scene);
    let mut written: Vec<Option<Index<Node>>> = Vec::with_capacity(scene.nodes.len());
    for (index, node) in scene.nodes.iter().enumerate() {
        let parent = node.parent.and_then(|parent| written[parent]);
        let shown = node.mesh.map_or(&[][..], |mesh| &chunks[mesh]);
        let batch = keys[index].and_then(|key| batches.get(&key));
        if let Some(batch) = batch {
            if batch[0] == index {
                let instances: Vec<_> = batch.iter().map(|&member| &scene.nodes[member]).collect();
                shown.iter().for_each(|&chunk| push_instances(glb, &instances, chunk, parent));
            }
            written.push(None);
            continue;
        }
        let own = glb.push_node(empty_node(node), parent);
        for (number, chunk) in shown.iter().enumerate() {
            let name = format!("{}_chunk_{number}", node.name);
            let placed = placed_node(&name, chunk.origin, Quat::IDENTITY, Vec3::splat(chunk.scale));
            glb.push_node(Node { mesh: Some(chunk.mesh), ..placed }, Some(own));
        }
        written.push(Some(own));
    }
}

/// A parent, a mesh and a square of the map.
type BatchKey = (Option<usize>, usize, [i32; 2]);

/// The siblings that can be drawn in one call: two or more, with nothing else to say. Each node's key comes second.
fn batches(scene: &Scene) -> (IndexMap<BatchKey, Vec<usize>>, Vec<Option<BatchKey>>) {
    let (mut is_parent, copies) = (vec![false; scene.nodes.len()], scene.copies());
    scene.nodes.iter().filter_map(|node| node.parent).for_each(|parent| is_parent[parent] = true);
    let key = |(node, is_parent): (&SceneNode, bool)| {
        // three.js cannot mirror an instance.
        let mesh = node.mesh.filter(|_| !is_parent && node.extras.is_empty() && node.scale.min_element() > 0.0)?;
        let is_heavy = copies[mesh] * scene.meshes[mesh].triangle_count() > HEAVY_BATCH.0;
        let square = (node.translation / HEAVY_BATCH.1).floor().as_ivec3() * i32::from(is_heavy);
        Some((node.parent, mesh, [square.x, square.z]))
    };
    let keys: Vec<_> = scene.nodes.iter().zip(is_parent).map(key).collect();
    let mut batches: IndexMap<_, Vec<usize>> = IndexMap::new();
    for (index, key) in keys.iter().enumerate() {
        key.iter().for_each(|key| batches.entry(*key).or_default().push(index));
    }
    batches.retain(|_, members| members.len() > 1);
    (batches, keys)
}

fn push_instances(glb: &mut GlbBuilder, instances: &[&SceneNode], chunk: Chunk, parent: Option<Index<Node>>) {
    let translation = |node: &&SceneNode| node.translation + node.rotation * (node.scale * chunk.origin);
    let translations: Vec<Vec3> = instances.iter().map(translation).collect();
    let rotations: Vec<[f32; 4]> = instances.iter().map(|node| node.rotation.normalize().to_array()).collect();
    let scales: Vec<Vec3> = instances.iter().map(|node| node.scale * chunk.scale).collect();
    let attributes = json!({
        "TRANSLATION": stream(glb, &translations, ComponentType::F32, Type::Vec3, None),
        "ROTATION": stream(glb, &rotations, ComponentType::F32, Type::Vec4, None),
        "SCALE": stream(glb, &scales, ComponentType::F32, Type::Vec3, None),
    });
    let mut node = placed_node(&instances[0].name, Vec3::ZERO, Quat::IDENTITY, Vec3::ONE);
    node.mesh = Some(chunk.mesh);
    node.extensions.get_or_insert_default().others.insert(INSTANCING.to_owned(), json!({ "attributes": attributes }));
    glb.require_extension(INSTANCING);
    glb.push_node(node, parent);
}

fn step_for(mesh: &Mesh) -> f32 {
    let bounds = mesh.bounds();
    let wanted = ((bounds.max - bounds.min).max_element() / STEPS).max(1e-6);
    libm::exp2f(libm::log2f(wanted).floor()).min(COARSEST_STEP)
}

fn cut_into_cells<'a>(mesh: &'a Mesh, scene: &Scene) -> BTreeMap<Cell, Vec<Indexed<'a>>> {
    let bounds = mesh.bounds();
    let is_one_chunk = (bounds.max - bounds.min).max_element() <= CHUNK;
    let mut cells: BTreeMap<Cell, Vec<Indexed>> = BTreeMap::new();
    for whole in mesh.primitives.iter().filter_map(|primitive| Indexed::welded(primitive, scene)) {
        let mut groups: BTreeMap<Cell, Vec<u32>> = BTreeMap::new();
        for corners in whole.indices.chunks(3) {
            let span = bounds_of(corners.iter().map(|&corner| whole.vertices[corner as usize].position));
            let fits = is_one_chunk || (span.max - span.min).max_element() <= LONGEST_TRIANGLE;
            let cell = fits.then(|| ((span.min - bounds.min) / CHUNK).as_ivec3().to_array());
            groups.entry(cell).or_default().extend(corners);
        }
        let sparse = groups.extract_if(.., |_, indices| !is_one_chunk && indices.len() < 3 * FEWEST_IN_A_CHUNK);
        let loose: Vec<u32> = sparse.flat_map(|(_, indices)| indices).collect();
        if !loose.is_empty() {
            groups.entry(None).or_default().extend(loose);
        }
        for (cell, indices) in groups {
            cells.entry(cell).or_default().push(subset(&whole, indices).ordered());
        }
    }
    cells
}

/// Some of `whole`'s triangles, with only the vertices that they use.
fn subset<'a>(whole: &Indexed<'a>, mut indices: Vec<u32>) -> Indexed<'a> {
    let mut used = indices.clone();
    used.sort_unstable();
    used.dedup();
    for index in &mut indices {
        *index = used.partition_point(|other| other < index) as u32;
    }
    let vertices = used.iter().map(|&index| whole.vertices[index as usize]).collect();
    Indexed { vertices, indices, levels: Vec::new(), ..*whole }
}

fn store_chunk(glb: &mut GlbBuilder, scene: &Scene, name: &str, parts: &[Indexed], step: f32, cell: &Cell) -> Chunk {
    let on_grid = |position: Vec3| (position / step).round();
    let corner = bounds_of(parts.iter().flat_map(|part| &part.vertices).map(|vertex| on_grid(vertex.position))).min;
    let target = Some(Target::ArrayBuffer);
    let mut primitives = Vec::with_capacity(parts.len());
    for part in parts {
        let steps = part.attribute(|vertex| on_grid(vertex.position) - corner);
        let positions = if cell.is_some() {
            let short: Vec<[u16; 4]> = steps.iter().map(|at| at.extend(0.0).as_u16vec4().to_array()).collect();
            stream(glb, &short, ComponentType::U16, Type::Vec3, target)
        } else {
            stream(glb, &steps, ComponentType::F32, Type::Vec3, target)
        };
        glb.set_bounds(positions, steps.into_iter());
        let normals = part.attribute(|vertex| (vertex.normal * 127.0).round().extend(0.0).as_i8vec4().to_array());
        let normals = stream(glb, &normals, ComponentType::I8, Type::Vec3, target);
        let mut attributes = vec![(Semantic::Positions, positions), (Semantic::Normals, glb.normalised(normals))];
        if part.has_uvs {
            let uvs = part.attribute(|vertex| (vertex.uv / UV_STEP).round() * UV_STEP);
            attributes.push((Semantic::TexCoords(0), stream(glb, &uvs, ComponentType::F32, Type::Vec2, target)));
        }
        if part.has_second_uvs {
            let uvs = part.attribute(|vertex| (vertex.second_uv / UV_STEP).round() * UV_STEP);
            attributes.push((Semantic::TexCoords(1), stream(glb, &uvs, ComponentType::F32, Type::Vec2, target)));
        }
        if part.has_tangents {
            let tangents = part.attribute(|vertex| (vertex.tangent() * 127.0).round().as_i8vec4().to_array());
            let tangents = stream(glb, &tangents, ComponentType::I8, Type::Vec4, target);
            attributes.push((Semantic::Tangents, glb.normalised(tangents)));
        }
        if part.has_colours {
            let colours = stream(glb, &part.attribute(|vertex| vertex.colour), ComponentType::U16, Type::Vec4, target);
            attributes.push((Semantic::Colors(0), glb.normalised(colours)));
        }
        let mut primitive = triangles(attributes, index_stream(glb, part));
        primitive.material = Some(glb.scene_material(scene, part.material));
        primitives.push(primitive);
    }
    glb.require_extension(QUANTISATION);
    Chunk { mesh: glb.push_mesh(name, primitives), origin: corner * step, scale: step }
}

/// A compressed attribute. `T` may be padded beyond `shape` to a multiple of four bytes.
fn stream<T: Pod>(
    glb: &mut GlbBuilder,
    items: &[T],
    component: ComponentType,
    shape: Type,
    target: Option<Target>,
) -> Index<Accessor> {
    // The extension takes version 0 of the vertex codec, and the library's default is 1.
    let encoded = meshopt::encode_vertex_buffer_level(items, 2, Some(0)).expect("the buffer has the codec's bound");
    let view = compressed_view(glb, &encoded, "ATTRIBUTES", items.len(), size_of::<T>(), target);
    glb.accessor_over(view, items.len(), component, shape)
}

fn index_stream(glb: &mut GlbBuilder, part: &Indexed) -> Index<Accessor> {
    let (count, vertices) = (part.indices.len(), part.vertices.len());
    let encoded = meshopt::encode_index_buffer(&part.indices, vertices).expect("the buffer has the codec's bound");
    let component = if vertices < usize::from(u16::MAX) { ComponentType::U16 } else { ComponentType::U32 };
    let view = compressed_view(glb, &encoded, "TRIANGLES", count, component.size(), Some(Target::ElementArrayBuffer));
    glb.accessor_over(view, count, component, Type::Scalar)
}

/// A view of buffer 1, which has no data of its own: a loader fills it by decoding from buffer 0.
fn compressed_view(
    glb: &mut GlbBuilder,
    encoded: &[u8],
    mode: &str,
    count: usize,
    stride: usize,
    target: Option<Target>,
) -> Index<View> {
    if glb.root.buffers.len() == 1 {
        let mut buffer = Buffer { byte_length: 0_u64.into(), name: None, uri: None, extensions: None, extras: None };
        buffer.extensions.get_or_insert_default().others.insert(COMPRESSION.to_owned(), json!({ "fallback": true }));
        glb.root.push(buffer);
        glb.require_extension(COMPRESSION);
    }
    let source = json!({
        "buffer": 0, "byteOffset": glb.store(encoded), "byteLength": encoded.len(),
        "byteStride": stride, "count": count, "mode": mode,
    });
    let decoded_length = &mut glb.root.buffers[1].byte_length;
    let mut view = View {
        buffer: Index::new(1),
        byte_length: (count * stride).into(),
        byte_offset: Some(*decoded_length),
        byte_stride: (target == Some(Target::ArrayBuffer)).then_some(Stride(stride)),
        name: None,
        target: target.map(Valid),
        extensions: None,
        extras: None,
    };
    decoded_length.0 += (count * stride).next_multiple_of(4) as u64;
    view.extensions.get_or_insert_default().others.insert(COMPRESSION.to_owned(), source);
    glb.root.push(view)
}
