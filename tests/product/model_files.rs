//! What a user's glTF may reach by its URIs.

use std::io::Cursor;

use serde_json::json;

use crate::support::{Sandbox, fails, run};

const MODEL: &str = "recipes/art/car/model.gltf";

/// A project whose prop is one textured triangle. Copies of its data and its image lie at each level above it.
fn project(buffer: &str, image: &str) -> Sandbox {
    let (sandbox, mut png) = (Sandbox::new(), Cursor::new(Vec::new()));
    image::RgbImage::new(2, 2).write_to(&mut png, image::ImageFormat::Png).unwrap();
    for folder in ["recipes/art/car/my data", "recipes/art", "."] {
        let corners = [0.0_f32, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 1.0];
        sandbox.write(&format!("{folder}/a.bin"), corners.map(f32::to_le_bytes).concat());
        sandbox.write(&format!("{folder}/a.png"), png.get_ref());
    }
    #[cfg(unix)]
    std::os::unix::fs::symlink("../../..", sandbox.dir().join("recipes/art/car/.link")).unwrap();
    let [buffer, image] = [buffer, image].map(|uri| uri.replace("TOP", &sandbox.dir().to_string_lossy()));
    let model = json!({
        "asset": { "version": "2.0", "copyright": "©" },
        "scenes": [{ "nodes": [0] }],
        "nodes": [{ "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "material": 0 }] }],
        "materials": [{ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } }],
        "textures": [{ "source": 0 }],
        "images": [{ "uri": image }],
        "accessors": [
            { "bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0, 0, 0], "max": [1, 1, 1] },
        ],
        "bufferViews": [{ "buffer": 0, "byteLength": 36 }],
        "buffers": [{ "byteLength": 36, "uri": buffer }],
    });
    sandbox.write(MODEL, model.to_string());
    sandbox.write("recipes/thing.yaml", "kind: prop\nparts: { all: { file: art/car/model.gltf } }\n");
    sandbox
}

#[test]
fn nothing_outside_a_models_folder_is_baked_or_inspected() {
    let mut ways = vec![
        ("../../../a", "outside"),
        ("my%20data/../../../../a", "outside"),
        ("%2e%2e%2f..%5C..\\a", "outside"),
        ("TOP/a", "relative path"),
        ("file:TOP/a", "relative path"),
    ];
    ways.extend(cfg!(unix).then_some((".link/a", "outside")));
    let of_buffers = ways.iter().chain(&[("../a", "outside")]);
    let projects = of_buffers.map(|(way, cause)| (project(&format!("{way}.bin"), "my data/a.png"), cause));
    let of_images = ways.iter().map(|(way, cause)| (project("my data/a.bin", &format!("{way}.png")), cause));
    for (sandbox, cause) in projects.chain(of_images) {
        for command in [&["map", "thing"][..], &["map", "inspect", MODEL]] {
            let message = fails(sandbox.paddock().args(command));
            assert!(message.contains("model.gltf") && message.contains(cause), "{message}");
        }
        assert!(!sandbox.dir().join("out/map/thing.glb").exists());
    }
}

#[test]
fn a_model_may_keep_its_data_below_it_and_share_an_image_among_the_recipes() {
    let sandbox = project("my%20data\\a.bin", "../a.png");
    run(sandbox.paddock().args(["map", "thing"]));
    assert_eq!(gltf::Gltf::open(sandbox.dir().join("out/map/thing.glb")).unwrap().images().len(), 1);
}

#[test]
fn a_gltf_may_be_utf16_and_a_stray_byte_in_it_is_named() {
    let sandbox = project("my data/a.bin", "my data/a.png");
    let text = sandbox.read(MODEL);
    sandbox.write(MODEL, format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    run(sandbox.paddock().args(["map", "thing"]));
    sandbox.write(MODEL, text.chars().map(|letter| letter as u8).collect::<Vec<_>>());
    for command in [&["map", "thing"][..], &["pose", "fit", MODEL, "--vehicle", "car", "-o", "fitted.glb"]] {
        let message = fails(sandbox.paddock().args(command));
        assert!(message.contains("line 1, column 40 has a byte that is not UTF-8"), "{message}");
    }
}
