use base64::Engine;
use glam::{Vec2, Vec3};
use serde_json::{Value, json};

use super::*;

/// A unit square as a strip with no normals, under a mirroring parent, with a texture in a file beside it.
fn square() -> Value {
    let corners: [[f32; 3]; 4] = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [1.0, 1.0, 0.0]];
    let data = base64::engine::general_purpose::STANDARD.encode(bytemuck::cast_slice(&corners));
    let moved = json!({ "KHR_texture_transform": { "offset": [0.5, 0.0], "scale": [2.0, 2.0] } });
    json!({
        "asset": { "version": "2.0" },
        "extensionsRequired": ["KHR_texture_transform"],
        "scenes": [{ "nodes": [0] }],
        "nodes": [{ "scale": [-2, 1, 1], "children": [1] }, { "mesh": 0, "translation": [1, 0, 3] }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0, "TEXCOORD_0": 1 }, "mode": 5, "material": 0 }] }],
        "materials": [{ "name": "skin", "pbrMetallicRoughness": { "baseColorTexture": { "index": 0, "extensions": moved } } }],
        "textures": [{ "source": 0 }],
        "images": [{ "uri": "my%20art/skin.png" }],
        "accessors": [
            { "bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3", "min": [0, 0, 0], "max": [1, 1, 0] },
            { "bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC2" },
        ],
        "bufferViews": [{ "buffer": 0, "byteLength": 48, "byteStride": 12 }],
        "buffers": [{ "byteLength": 48, "uri": format!("data:application/octet-stream;base64,{data}") }],
    })
}

fn open(document: &Value) -> Result<Scene, String> {
    let sibling = |path: &str, _| {
        let mut png = std::io::Cursor::new(Vec::new());
        image::RgbImage::new(2, 2).write_to(&mut png, image::ImageFormat::Png).unwrap();
        if path == "my art/skin.png" { Ok(png.into_inner()) } else { Err(format!("no {path}")) }
    };
    Ok(read("file", document.to_string().into(), &sibling, MOST_TRIANGLES).map_err(|it| it.cause)?.into_scene("file"))
}

#[test]
fn transforms_strips_missing_normals_and_moved_uvs_are_applied() {
    let scene = open(&square()).unwrap();
    let bounds = scene.bounds();
    assert_eq!((bounds.min, bounds.max), (Vec3::new(-4.0, 0.0, 3.0), Vec3::new(-2.0, 1.0, 3.0)));
    let geometry = &scene.meshes[0].primitives[0].geometry;
    assert_eq!(geometry.triangles.len(), 2);
    for corners in &geometry.triangles {
        let [a, b, c] = corners.map(|corner| geometry.positions[corner as usize]);
        assert_eq!(((b - a).cross(c - a).normalize(), geometry.normals[corners[0] as usize]), (Vec3::Z, Vec3::Z));
    }
    assert!(geometry.uvs.contains(&Vec2::new(2.5, 2.0)));
    assert!(scene.materials["file.skin"].texture().is_some());
}

#[test]
fn a_damaged_file_gets_a_cause_and_no_panic() {
    for (pointer, value, cause) in [
        ("/nodes/1", json!({ "children": [0] }), "form a loop"),
        ("/accessors/0/count", json!(4_000_000_000_u64), "more than 2000000 triangles"),
        ("/accessors/0/count", json!(5), "runs past its buffer view"),
        ("/accessors/1/count", json!(3), "different lengths"),
        ("/accessors/1/type", json!("VEC4"), "wrong type"),
        ("/meshes/0/primitives/0/attributes/POSITION", json!(9), "accessors[9] does not exist"),
        ("/meshes/0/primitives/0/mode", json!(1), "no triangles"),
        ("/extensionsRequired/0", json!("ACME_geometry"), "ACME_geometry"),
        ("/images/0", json!({}), "has no data"),
        ("/images/0/uri", json!("gone.png"), "no gone.png"),
    ] {
        let mut document = square();
        *document.pointer_mut(pointer).unwrap() = value;
        let error = open(&document).map(drop).unwrap_err();
        assert!(error.contains(cause), "{pointer}: {error}");
    }
    for bytes in [&b"glTF"[..], b"glTF\x02\0\0\0\x04\0\0\0", b"glTF\x02\0\0\0\xff\xff\xff\x7f", b"solid cube"] {
        assert!(read("file", bytes.into(), &|_, _| Ok(Vec::new()), MOST_TRIANGLES).is_err());
    }
}

#[test]
fn a_skinned_mesh_goes_with_its_joints_and_not_its_node() {
    let mut document = square();
    document["skins"] = json!([{ "joints": [0] }]);
    document["nodes"][1]["skin"] = json!(0);
    document["accessors"].as_array_mut().unwrap().push(json!({ "componentType": 5121, "count": 4, "type": "VEC4" }));
    let attributes = &mut document["meshes"][0]["primitives"][0]["attributes"];
    (attributes["JOINTS_0"], attributes["WEIGHTS_0"]) = (json!(2), json!(2));
    assert_eq!(open(&document).unwrap().bounds().min, Vec3::new(-2.0, 0.0, 0.0));
}

#[test]
fn specular_glossiness_is_restated_and_transmission_kept() {
    let mut document = square();
    let old = json!({ "diffuseFactor": [0.5, 0, 0, 1], "diffuseTexture": { "index": 0 }, "glossinessFactor": 0.75 });
    let extensions = json!({ "KHR_materials_pbrSpecularGlossiness": old, "KHR_materials_transmission": { "transmissionFactor": 1 } });
    document["materials"][0] = json!({ "name": "skin", "extensions": extensions });
    document["extensionsRequired"] = json!(["KHR_materials_pbrSpecularGlossiness"]);
    let skin = &open(&document).unwrap().materials["file.skin"];
    assert_eq!((skin.colour, skin.roughness, skin.metallic), (Vec3::X / 2.0, 0.25, 0.0));
    assert!(skin.texture().is_some() && skin.transmission == 1.0);
}

#[test]
fn a_file_past_the_limit_is_refused() {
    let error = read("file", square().to_string().into(), &|_, _| Ok(Vec::new()), 1).map(drop).unwrap_err();
    assert_eq!(error.cause, "it has more than 1 triangles");
}
