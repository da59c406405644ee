use serde_json::{Value, json};

use super::*;

/// A triangle, and a second level of detail that is the same.
fn document(nodes: Vec<Value>) -> Value {
    json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": (0..nodes.len()).collect::<Vec<_>>()}],
        "nodes": nodes,
        "meshes": [{"primitives": [
            {"attributes": {"POSITION": 0}, "indices": 1, "extras": {"lods": [{"indices": 1, "error": 1}]}},
        ]}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0, 0, 0], "max": [1, 1, 0]},
            {"bufferView": 1, "componentType": 5125, "count": 3, "type": "SCALAR"},
        ],
        "bufferViews": [
            {"buffer": 0, "byteLength": 36, "byteStride": 12},
            {"buffer": 0, "byteOffset": 36, "byteLength": 12},
        ],
        "buffers": [{"byteLength": 48}],
    })
}

fn read(document: &Value) -> anyhow::Result<Source> {
    let bin =
        [bytemuck::cast_slice(&[Vec3::ZERO, Vec3::X, Vec3::Y]), bytemuck::cast_slice(&[0_u32, 1, 2])].concat::<u8>();
    Source::read(&paddock_gltf::container::join(document.to_string().as_bytes(), &bin), true)
}

fn row_of(copies: usize) -> Model {
    let nodes = (0..copies).map(|index| json!({"mesh": 0, "translation": [index % 200, 0, index / 200]}));
    Model::scenery(read(&document(nodes.collect())).unwrap())
}

#[test]
fn a_few_copies_are_merged_and_many_are_instanced() {
    let (few, many) = (row_of(10), row_of(30_000));
    assert!(matches!(&few.layout, Layout::Scenery { cells, repeats } if cells.len() == 1 && repeats.is_empty()));
    assert_eq!(few.geometry.vertices.len(), 30);
    assert!(matches!(&many.layout, Layout::Scenery { cells, repeats } if cells.is_empty() && repeats.len() == 1));
    assert_eq!(many.geometry.vertices.len(), 3);
}

#[test]
fn a_mirrored_node_keeps_its_front() {
    let Geometry { vertices, indices, .. } =
        Model::scenery(read(&document(vec![json!({"mesh": 0, "scale": [-1, 1, 1]})])).unwrap()).geometry;
    let [a, b, c] = [0, 1, 2].map(|corner| vertices[indices[corner] as usize].position);
    assert_eq!((b - a).cross(c - a), Vec3::Z);
    assert_eq!(vertices[0].normal[..3], [0, 0, i16::MAX]);
}

#[test]
fn no_wrong_value_in_a_file_panics() {
    fn leaves(value: &Value, path: String) -> Vec<String> {
        match value {
            Value::Array(items) => {
                (0..).zip(items).flat_map(|(at, item)| leaves(item, format!("{path}/{at}"))).collect()
            }
            Value::Object(fields) => {
                fields.iter().flat_map(|(key, item)| leaves(item, format!("{path}/{key}"))).collect()
            }
            _ => vec![path],
        }
    }
    let mut sound = document(vec![json!({"mesh": 0, "children": [1]}), json!({"scale": [1, 1, 1]})]);
    sound["scenes"][0]["nodes"] = json!([0]);
    let mut refused = 0;
    for path in leaves(&sound, String::new()) {
        for wrong in json!([0, 1, 4, 5121, 5126, 4_000_000_000_u32, -1, "VEC2", "MAT4", null]).as_array().unwrap() {
            let mut file = sound.clone();

            *file.pointer_mut(&path).unwrap() = wrong.clone();

            refused += usize::from(read(&file).map(Model::scenery).is_err());
            drop(read(&file).map(|source| Model::jointed(source, Joints::Skins)));
        }
    }
    assert!((100..leaves(&sound, String::new()).len() * 9).contains(&refused), "{refused} were refused");
}
