//! Primitives that are compressed with `KHR_draco_mesh_compression`. Their accessors get plain data.

use std::collections::BTreeMap;

use draco_core::{DataType, DecodeLimits, DecoderBuffer, ErrorKind, Mesh, MeshDecoder, PointAttribute, PointIndex};
use paddock_gltf::{Document, FLOAT, Fault, Target, UNSIGNED_INT, bounds_of};
use serde::Deserialize;
use serde_json::{Value, json};

use super::buffers::check_room;
use super::{MOST_BYTES, take_extension};

pub(super) const EXTENSION: &str = "KHR_draco_mesh_compression";

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Extension {
    buffer_view: usize,
    /// The stream's id of each.
    attributes: BTreeMap<String, u32>,
}

/// A stream need not agree with its accessors, so all that are decoded count against `most_triangles` again.
pub(super) fn decode(document: &mut Document, most_triangles: usize) -> Result<(), Fault> {
    let Some(mut meshes) = document.json.get_mut("meshes").map(Value::take) else { return Ok(()) };
    let mut left = most_triangles;
    for (index, mesh) in meshes.as_array_mut().into_iter().flatten().enumerate() {
        let damaged = |cause: String| Fault::damaged(format!("meshes[{index}], in Draco's format: {cause}"));
        for primitive in mesh.get_mut("primitives").and_then(Value::as_array_mut).into_iter().flatten() {
            let Some(extension) = primitive.as_object_mut().and_then(|it| take_extension(it, EXTENSION)) else {
                continue;
            };
            let extension = Extension::deserialize(extension).map_err(|error| damaged(error.to_string()))?;
            let limits = DecodeLimits::default()
                .with_max_faces(left as u64)
                .with_max_points(3 * left as u64)
                .with_max_decoded_bytes(MOST_BYTES.saturating_sub(document.bin.len()) as u64);
            let mut stream = DecoderBuffer::new(document.view_bytes(extension.buffer_view)?).with_limits(limits);
            let mut decoded = Mesh::new();
            MeshDecoder::new().decode(&mut stream, &mut decoded).map_err(|error| match error.kind() {
                ErrorKind::LimitExceeded => Fault::too_large("triangles", most_triangles),
                _ => damaged(error.to_string()),
            })?;
            left = left.saturating_sub(decoded.num_faces().max(decoded.num_points() / 3));
            for (name, id) in extension.attributes {
                let Some(accessor) = primitive["attributes"][&name].as_u64() else { continue };
                let missing = || damaged(format!("it lacks its {}", name.escape_debug()));
                let attribute = decoded.attribute_by_unique_id(id).ok_or_else(missing)?;
                check_room(document, decoded.num_points().saturating_mul(attribute.byte_stride() as usize))?;
                store(document, accessor as usize, attribute, decoded.num_points()).ok_or_else(missing)?;
            }
            let faces: Vec<u32> = decoded.faces().iter().flatten().map(|corner| corner.0).collect();
            let view = document.push_view(bytemuck::cast_slice(&faces), Some(Target::Indices));
            let indices =
                json!({ "bufferView": view, "componentType": UNSIGNED_INT, "count": faces.len(), "type": "SCALAR" });
            match primitive["indices"].as_u64().and_then(|at| document.json.get_mut("accessors")?.get_mut(at as usize))
            {
                Some(own) => *own = indices,
                None => primitive["indices"] = document.push("accessors", indices).into(),
            }
            // A strip decodes to plain triangles too.
            primitive["mode"] = 4.into();
        }
    }
    document.json.insert("meshes".to_owned(), meshes);
    Ok(())
}

fn store(document: &mut Document, accessor: usize, attribute: &PointAttribute, points: usize) -> Option<()> {
    let (component, size) = match attribute.data_type() {
        DataType::Int8 => (5120, 1),
        DataType::Uint8 => (5121, 1),
        DataType::Int16 => (5122, 2),
        DataType::Uint16 => (5123, 2),
        DataType::Int32 | DataType::Uint32 => (UNSIGNED_INT, 4),
        DataType::Float32 => (FLOAT, 4),
        _ => return None,
    };
    let size = size * usize::from(attribute.num_components());
    // glTF starts each vertex on a multiple of four bytes.
    let (stride, mut bytes) = (size.next_multiple_of(4), Vec::new());
    for point in 0..points {
        let start = (attribute.mapped_index(PointIndex(point as u32)).0 as usize)
            .checked_mul(attribute.byte_stride() as usize)?;
        bytes.extend_from_slice(attribute.buffer().data().get(start..)?.get(..size)?);
        bytes.resize((point + 1) * stride, 0);
    }
    let view = document.push_view(&bytes, Some(Target::Vertices));
    document.entry("bufferViews", view)?.insert("byteStride".to_owned(), stride.into());
    let entry = document.entry("accessors", accessor)?;
    let plain = [("bufferView", view), ("byteOffset", 0), ("componentType", component as usize), ("count", points)];
    entry.extend(plain.map(|(key, value)| (key.to_owned(), value.into())));
    // Draco's rounding has moved the bounds, and glTF wants them exact.
    let had_bounds = entry.shift_remove("min").and(entry.shift_remove("max")).is_some();
    if let Some(points) = document.floats::<3>(accessor).ok().filter(|_| had_bounds && component == FLOAT) {
        let bounds = bounds_of(points.into_iter().map(Into::into));
        let bounds = [("min".to_owned(), json!(bounds.min)), ("max".to_owned(), json!(bounds.max))];
        document.entry("accessors", accessor)?.extend(bounds);
    }
    Some(())
}
