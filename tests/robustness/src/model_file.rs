//! Any file as a vehicle's body or as a character builds into a GLB that loads, or gives a message that names the file.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use paddock_gltf::{Document, container};
use paddock_pipeline::{Builtins, Kind, Project};
use serde_json::{Value, json};

use crate::{Target, assert_explained, files};

pub const MODEL_FILE: Target = Target { name: "model_file", check, more_seeds };

/// Each model as it is, and unpacked.
fn more_seeds() -> Vec<Vec<u8>> {
    files("tests/models").flat_map(|(_, bytes)| [unpacked(&bytes), bytes]).collect()
}

/// Its JSON, a zero and its first buffer. A mutation of that breaks no chunk's length and no base64.
fn unpacked(model: &[u8]) -> Vec<u8> {
    if let Ok((json, bin)) = container::split(model) {
        return [json, &[0], bin.unwrap_or_default()].concat();
    }
    let mut json: Value = serde_json::from_slice(model).unwrap();
    let uri = json["buffers"][0].as_object_mut().unwrap().remove("uri").unwrap();
    let (_, encoded) = uri.as_str().unwrap().split_once(',').unwrap();
    [json.to_string().into_bytes(), vec![0], BASE64_STANDARD.decode(encoded).unwrap()].concat()
}

fn check(input: &[u8]) -> bool {
    let file = tempfile::Builder::new().prefix("download").tempfile().unwrap();
    let zero = input.iter().position(|byte| *byte == 0).filter(|_| input.starts_with(b"{"));
    let packed = zero.map(|zero| container::join(&input[..zero], &input[zero + 1..]));
    std::fs::write(&file, packed.as_deref().unwrap_or(input)).unwrap();
    let has = |word: &[u8]| input.windows(word.len()).any(|bytes| bytes == word);
    // A seat of its own spares the body the stock steering wheel, and so the built-in recipes.
    let seats = json!({ "driver": { "hips": { "up": 1 } } });
    let (kind, build, recipe) = match (has(b"skins"), has(b"rubber")) {
        (true, _) => {
            (Kind::Rig, gen_pose::GENERATOR.build, json!({ "kind": "rig", "file": file.path(), "vehicles": [] }))
        }
        (_, true) => {
            (Kind::Vehicle, gen_map::GENERATOR.build, json!({ "kind": "vehicle", "body": file.path(), "seats": seats }))
        }
        _ => (
            Kind::Prop,
            gen_map::GENERATOR.build,
            json!({ "kind": "prop", "parts": { "download": { "file": file.path() } } }),
        ),
    };
    let mut project = Project::builtin("unused", Builtins::default());
    project.overlay("palette", "kind: palette\nmaterials: { paint: { colour: red } }").unwrap();
    project.overlay("trial", recipe.to_string()).unwrap();
    let outcome = project.with_job("trial", kind, build);
    if let Err(errors) = &outcome.result {
        assert_explained(errors, &["download", "trial"]);
        return false;
    }
    let built = Document::from_glb(&outcome.files["trial.glb"]).unwrap();
    for primitive in built.meshes().unwrap().iter().flat_map(|mesh| &mesh.primitives) {
        built.geometry(primitive, &[], Default::default()).unwrap();
    }
    true
}
