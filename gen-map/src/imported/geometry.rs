use glam::{Vec2, Vec3};
use gltf::mesh::Mode;
use paddock_pipeline::scene::Geometry;

use super::material;
use super::source::Source;

/// About how many triangles the primitive has, before it is read. Unused vertices count too.
pub(super) fn size(primitive: &gltf::Primitive) -> usize {
    let vertices = primitive.attributes().map(|(_, accessor)| accessor.count()).max().unwrap_or(0);
    let corners = primitive.indices().map_or(vertices, |indices| indices.count());
    (if primitive.mode() == Mode::Triangles { corners / 3 } else { corners }).max(vertices / 3)
}

/// The triangles of a primitive that has passed [`Source::check`]. Points and lines have none.
pub(super) fn read(source: &Source, primitive: &gltf::Primitive) -> Result<Geometry, String> {
    let reader = primitive.reader(|buffer| source.buffer(&buffer));
    let positions: Vec<Vec3> = reader.read_positions().into_iter().flatten().map(Vec3::from).collect();
    let count = positions.len();
    let indices: Vec<u32> =
        reader.read_indices().map_or_else(|| (0..count as u32).collect(), |read| read.into_u32().collect());
    let uvs = material::mapping(&primitive.material()).and_then(|mapping| {
        let uvs = reader.read_tex_coords(mapping.set)?.into_f32();
        Some(uvs.map(|uv| mapping.transform.transform_point2(Vec2::from(uv))).collect())
    });
    let geometry = Geometry {
        positions,
        normals: reader.read_normals().into_iter().flatten().map(Vec3::from).collect(),
        uvs: uvs.unwrap_or_default(),
        colours: reader.read_colors(0).into_iter().flat_map(|read| read.into_rgb_f32()).map(Vec3::from).collect(),
        triangles: triangles(primitive.mode(), &indices),
    };
    let lengths = [geometry.normals.len(), geometry.uvs.len(), geometry.colours.len()];
    if lengths.iter().any(|&length| length != 0 && length != count) {
        return Err("its attributes differ in length".to_owned());
    }
    if indices.iter().any(|&index| index as usize >= count) {
        return Err("a triangle names a missing vertex".to_owned());
    }
    if !(geometry.positions.iter().all(|point| point.is_finite()) && geometry.uvs.iter().all(|uv| uv.is_finite())) {
        return Err("a vertex is not a number".to_owned());
    }
    Ok(geometry)
}

fn triangles(mode: Mode, indices: &[u32]) -> Vec<[u32; 3]> {
    let runs = indices.windows(3);
    match mode {
        Mode::Triangles => indices.as_chunks().0.to_vec(),
        Mode::TriangleStrip => runs.enumerate().map(|(at, run)| [run[0], run[1 + at % 2], run[2 - at % 2]]).collect(),
        Mode::TriangleFan => runs.map(|run| [run[1], run[2], indices[0]]).collect(),
        Mode::Points | Mode::Lines | Mode::LineLoop | Mode::LineStrip => Vec::new(),
    }
}

/// Geometry that has no normals gets one for each face, which is what glTF means by that.
pub(crate) fn shaded(geometry: Geometry) -> Geometry {
    fn unshared<T: Copy>(values: &[T], triangles: &[[u32; 3]]) -> Vec<T> {
        triangles.iter().flatten().filter_map(|&corner| values.get(corner as usize).copied()).collect()
    }
    if !geometry.normals.is_empty() {
        return geometry;
    }
    let positions = unshared(&geometry.positions, &geometry.triangles);
    let normal = |&[a, b, c]: &[Vec3; 3]| [(b - a).cross(c - a).normalize_or(Vec3::Y); 3];
    Geometry {
        normals: positions.as_chunks().0.iter().flat_map(normal).collect(),
        uvs: unshared(&geometry.uvs, &geometry.triangles),
        colours: unshared(&geometry.colours, &geometry.triangles),
        triangles: (0..geometry.triangles.len() as u32).map(|at| [3 * at, 3 * at + 1, 3 * at + 2]).collect(),
        positions,
    }
}
