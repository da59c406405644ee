//! Files that cannot be fitted, and the promise that one which can loses nothing.

use std::cell::RefCell;
use std::f32::consts::FRAC_PI_2;

use glam::Quat;
use paddock_formats::pose::{Bone, Side};
use paddock_pipeline::gltf_file;
use serde_json::{Value, json};

use super::sample::{MIXAMO, Sample};
use super::{fitted, open};
use crate::import;
use crate::seated_character::as_gltf;

const PNG: &[u8] = b"\x89PNG\r\n\x1a\n and so on";

/// The plain sample as a `.gltf`, edited.
fn edited(edit: impl FnOnce(&mut Value)) -> Vec<u8> {
    let mut json: Value = serde_json::from_slice(&as_gltf(&Sample::new(MIXAMO).document())).unwrap();
    edit(&mut json);
    json.to_string().into_bytes()
}

#[track_caller]
fn refused(bytes: &[u8], cause: &str, way_out: &str) {
    let fault = open(bytes).and_then(fitted).expect_err(cause);
    assert!(fault.cause.contains(cause) && fault.hint.contains(way_out), "{fault:?}");
}

#[test]
fn each_refusal_names_the_cause_and_the_way_out() {
    refused(&edited(|json| json["skins"] = json!([])), "no skin", "rig it");
    refused(&edited(|json| json["extensionsRequired"] = json!(["ACME_skins"])), "ACME_skins", "without that");
    refused(
        &edited(|json| json["buffers"][0]["uri"] = "my%20hero.bin".into()),
        "`my hero.bin`, which cannot be read",
        "beside",
    );
    refused(&edited(|json| json["asset"]["version"] = "1.0".into()), "glTF 1.0", "convert");
    refused(&edited(|json| json["nodes"][5]["children"] = json!([52])), "loop", "export it again");
    refused(&edited(|json| json["accessors"][0]["count"] = 4_000_000_000_u64.into()), "more than", "detail");
    refused(b"Kaydara FBX Binary  \0", "FBX", "Blender");
    refused(b"version https://git-lfs.github.com/spec/v1", "LFS", "git lfs pull");
    refused(b"", "empty", "again");
    refused(b"v 0 0 0", "neither", "convert");
    refused(&Sample::new(MIXAMO).document().to_glb()[..3000], "cut short", "download it again");
}

#[test]
fn a_snake_or_a_quadruped_is_no_humanoid() {
    let mut snake = Sample::new(MIXAMO).renamed(|_| "segment".to_owned());
    snake.joints.iter_mut().enumerate().for_each(|(index, joint)| joint.parent = index.checked_sub(1));
    refused(&snake.document().to_glb(), "no humanoid: neither the names nor the shape of its 52 joints", "--bone");

    let mut dog = Sample::new(MIXAMO);
    for side in Side::BOTH {
        dog.bend(Bone::upper_arm(side), Quat::from_rotation_y(-side.sign() * FRAC_PI_2));
    }
    dog.bend(Bone::SPINE, Quat::from_rotation_x(FRAC_PI_2));
    refused(&dog.document().to_glb(), "on all fours", "--bone");
    refused(&dog.renamed(|_| String::new()).document().to_glb(), "no humanoid", "--bone");
}

#[test]
fn a_rig_with_no_hands_is_told_of_those_alone() {
    let mut sample = Sample::new(MIXAMO);
    Side::BOTH
        .into_iter()
        .flat_map(Bone::fingers)
        .flatten()
        .chain(Side::BOTH.map(Bone::hand))
        .for_each(|bone| sample.remove(bone));
    refused(&sample.document().to_glb(), "joints give hand.l, hand.r", "--bone");
}

#[test]
fn only_relative_paths_are_ever_asked_for() {
    let asked = RefCell::new(Vec::new());
    let siblings = |path: &str, _| {
        asked.borrow_mut().push(path.to_owned());
        Ok(PNG.to_vec())
    };
    for uri in [
        "https://example.invalid/a",
        "//example.invalid/a",
        "file:///a",
        "/a",
        "C:\\a",
        "\\\\host\\a",
        "%2Fa",
        "http%3A//example.invalid",
    ] {
        let fault =
            import::read(("hero", &edited(|json| json["buffers"][0]["uri"] = uri.into())), &siblings, &[], None)
                .err()
                .unwrap();
        assert!(fault.cause.contains("only files by relative path"), "{fault:?}");
        let imported =
            import::read(("hero", &edited(|json| json["images"] = json!([{"uri": uri}]))), &siblings, &[], None)
                .unwrap();
        assert!(
            imported.warnings[0].cause.contains("not copied in") && imported.document.list("images")[0]["uri"] == uri
        );
    }
    let fault =
        import::read(("hero", &edited(|json| json["buffers"][0]["uri"] = "a/../../b".into())), &siblings, &[], None)
            .err()
            .unwrap();
    assert!(fault.cause.contains("outside the model's own folder") && asked.borrow().is_empty());

    let imported = import::read(
        ("hero", &edited(|json| json["images"] = json!([{"uri": "maps\\skin%201.png"}]))),
        &siblings,
        &[],
        None,
    )
    .unwrap();
    let view = imported.document.list("images")[0]["bufferView"].as_u64().unwrap();
    assert_eq!((imported.document.view_bytes(view as usize).unwrap(), &*asked.borrow()[0]), (PNG, "maps/skin 1.png"));
}

#[test]
fn all_that_was_in_the_file_is_still_there_after_two_fits() {
    let bytes = edited(|json| {
        json["extensions"] = json!({"ACME_unknown": {"id": 9_007_199_254_740_993_u64, "ratio": 0.1}});
        json["nodes"][3]["extras"] = json!({"note": "é"});
        json["animations"] = json!([{"name": "car.driver", "channels": [{"target": {"path": "pointer"}}]}]);
        json["buffers"]
            .as_array_mut()
            .unwrap()
            .push(json!({"byteLength": 3, "uri": "data:application/gltf-buffer;base64,AQID"}));
        json["bufferViews"].as_array_mut().unwrap().push(json!({"buffer": 1, "byteOffset": 1, "byteLength": 2}));
    });
    let read = |bytes: &[u8]| gltf_file::open("hero", bytes, &|_, _| Err(String::new()), 0).unwrap().document;
    let (before, after) =
        (read(&bytes), read(&fitted(open(&fitted(open(&bytes).unwrap()).unwrap()).unwrap()).unwrap()));
    for (key, value) in before.json.iter().filter(|(key, _)| !["buffers", "scenes"].contains(&key.as_str())) {
        assert!(
            value.as_array().map_or(after.json[key] == *value, |items| after.list(key).starts_with(items)),
            "{key}"
        );
    }
    let views = before.list("bufferViews").len();
    assert!(
        (0..views).all(|view| before.view_bytes(view) == after.view_bytes(view))
            && after.view_bytes(views - 1) == Ok(&[2, 3])
    );
    let names = |key: &str, from: usize| {
        after.list(key)[from..].iter().map(|item| item["name"].as_str().unwrap()).collect::<Vec<_>>()
    };
    assert_eq!(names("nodes", before.list("nodes").len()), ["grip.l", "grip.r"]);
    assert_eq!(names("animations", 1), ["car.driver.2", "car.driver.2.sweep", "car.driver.3", "car.driver.3.sweep"]);
}

/// The path of every value in `json`, keeping to the first few items of an array.
fn pointers(json: &Value, path: &str) -> Vec<String> {
    let below: Vec<(String, &Value)> = match json {
        Value::Object(fields) => fields.iter().map(|(key, value)| (format!("{path}/{key}"), value)).collect(),
        Value::Array(items) => {
            items.iter().take(4).enumerate().map(|(at, value)| (format!("{path}/{at}"), value)).collect()
        }
        _ => Vec::new(),
    };
    below.into_iter().flat_map(|(path, value)| pointers(value, &path).into_iter().chain([path])).collect()
}

#[test]
fn no_wrong_value_anywhere_panics_or_gives_nan() {
    let mut sample = Sample::new(MIXAMO);
    Side::BOTH.into_iter().flat_map(Bone::fingers).flatten().for_each(|finger| sample.remove(finger));
    let whole: Value = serde_json::from_slice(&as_gltf(&sample.document())).unwrap();
    let (mut accepted, mut rejected) = (0, 0);
    for pointer in pointers(&whole, "") {
        for wrong in [json!(null), json!(0), json!(3), json!(1e30), json!(u64::MAX), json!([])] {
            let mut json = whole.clone();
            *json.pointer_mut(&pointer).unwrap() = wrong;
            let Ok(imported) = open(json.to_string().as_bytes()) else {
                rejected += 1;
                continue;
            };
            let Ok(character) =
                paddock_rig::Character::new(imported.figure.measure(), [("driving".to_owned(), super::driving())])
            else {
                continue;
            };
            let vehicle = super::cockpit(1.0);
            let (rider, mut imported) = (crate::fit::Rider::new(&character, &vehicle, 0).unwrap(), imported);
            assert!(character.places(&rider.at(0.0).0).iter().all(|place| place.position.is_finite()), "{pointer}");
            accepted += usize::from(imported.append_seat(&rider, "pose").is_ok());
        }
    }
    assert!(accepted > 50 && rejected > 300, "{accepted} {rejected}");
}
