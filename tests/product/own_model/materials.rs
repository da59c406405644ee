//! A user's materials, in the GLB that is built and in the player's picture of it.

use std::fs;

use base64::Engine;
use glam::Vec3;
use image::{Rgba, RgbaImage};
use serde_json::{Value, json};

use super::baked::with_models;
use crate::support::{Sandbox, node, run};

/// The picture's side in pixels. The square fills its middle two thirds.
const SIDE: u32 = 120;

fn uri(kind: &str, bytes: &[u8]) -> String {
    format!("data:{kind};base64,{}", base64::engine::general_purpose::STANDARD.encode(bytes))
}

/// A prop `mine`: a level square of 2 m, half a metre up. Its U runs along +X and its V along +Z, each from 0 to `repeats`,
/// and its second set has them the other way about. Its one texture has `halves` side by side.
fn square(material: &Value, halves: [[u8; 4]; 2], repeats: f32) -> Sandbox {
    let corners = [[0.0_f32, 0.0], [0.0, 1.0], [1.0, 1.0], [0.0, 0.0], [1.0, 1.0], [1.0, 0.0]];
    let vertex = |[u, v]: [f32; 2]| [2.0 * u - 1.0, 0.5, 2.0 * v - 1.0, 0.0, 1.0, 0.0, u * repeats, v * repeats, v, u];
    let data: Vec<u8> = corners.into_iter().flat_map(vertex).flat_map(f32::to_le_bytes).collect();
    let image = paddock_pipeline::picture::png(&RgbaImage::from_fn(64, 64, |x, _| Rgba(halves[x as usize / 32])));
    let accessor = |at: usize, shape| json!({ "bufferView": 0, "byteOffset": at, "componentType": 5126, "count": 6, "type": shape });
    let attributes = json!({ "POSITION": 0, "NORMAL": 1, "TEXCOORD_0": 2, "TEXCOORD_1": 3 });
    let model = json!({
        "asset": { "version": "2.0" },
        "nodes": [{ "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": attributes, "material": 0 }] }],
        "materials": [material],
        "textures": [{ "source": 0 }, { "source": 0, "sampler": 0 }, { "source": 0, "sampler": 1 }],
        "samplers": [{ "wrapS": 33071 }, { "wrapS": 33648 }],
        "images": [{ "uri": uri("image/png", &image) }],
        "accessors": [accessor(0, "VEC3"), accessor(12, "VEC3"), accessor(24, "VEC2"), accessor(32, "VEC2")],
        "bufferViews": [{ "buffer": 0, "byteLength": data.len(), "byteStride": 40 }],
        "buffers": [{ "byteLength": data.len(), "uri": uri("application/octet-stream", &data) }],
    });
    let sandbox = Sandbox::new();
    sandbox.write("recipes/square.gltf", model.to_string());
    sandbox.write("recipes/mine.yaml", "kind: prop\nparts: { it: { file: square.gltf, allow: [grounded] } }");
    sandbox
}

/// From straight above. It gives the colour at a U and a V of the square, each from 0 to 1.
fn seen(sandbox: &Sandbox) -> impl Fn(f32, f32) -> Vec3 + use<> {
    run(sandbox.paddock().arg("map"));
    let camera = ["--eye", "0,6.1,0.01", "--target", "0,0.5,0", "--fov", "30", "--size", &format!("{SIDE}x{SIDE}")];
    run(sandbox.paddock().args(["play", "--view", "mine", "--shot", "seen.png"]).args(camera));
    let picture = image::open(sandbox.dir().join("seen.png")).unwrap().into_rgb8();
    move |u, v| {
        let [x, y] = [u, v].map(|share| ((1.0 + 4.0 * share) / 6.0 * SIDE as f32) as u32);
        Vec3::from(picture.get_pixel(x, y).0.map(f32::from))
    }
}

fn is_red(colour: Vec3) -> bool {
    colour.x > 1.5 * colour.y.max(colour.z)
}

fn matte(mut material: Value) -> Value {
    material["pbrMetallicRoughness"]["metallicFactor"] = json!(0);
    material
}

const RED: [u8; 4] = [220, 20, 20, 255];
const BLUE: [u8; 4] = [20, 20, 220, 255];

#[test]
fn the_player_draws_wrap_modes_and_a_map_on_the_second_uvs() {
    for (index, expected) in
        [[true, false, true, false], [true, false, false, false], [true, false, false, true]].into_iter().enumerate()
    {
        let at = seen(&square(
            &matte(json!({ "pbrMetallicRoughness": { "baseColorTexture": { "index": index } } })),
            [RED, BLUE],
            2.0,
        ));
        assert_eq!([0.125, 0.375, 0.625, 0.875].map(|u| is_red(at(u, 0.5))), expected, "texture {index}");
    }
    let pbr = json!({ "baseColorFactor": [0, 0, 0, 1], "baseColorTexture": { "index": 0 } });
    let glowing = json!({ "pbrMetallicRoughness": pbr, "emissiveFactor": [1, 1, 1], "emissiveTexture": { "index": 0, "texCoord": 1 } });
    let at = seen(&square(&matte(glowing), [RED, BLUE], 1.0));
    assert_eq!([(0.25, 0.25), (0.75, 0.25), (0.25, 0.75)].map(|(u, v)| is_red(at(u, v))), [true, true, false]);
}

#[test]
fn the_player_draws_normal_occlusion_and_metal_maps() {
    let grey = |slot: &str| {
        matte(json!({ "pbrMetallicRoughness": { "baseColorFactor": [0.2, 0.2, 0.2, 1] }, slot: { "index": 0 } }))
    };
    let metal = json!({ "pbrMetallicRoughness": { "metallicRoughnessTexture": { "index": 0 } } });
    // The sun is towards +X, and a little towards +Z, which is down a normal map. The first half is always the brighter.
    for (case, material, halves) in [
        ("normals along U", grey("normalTexture"), [[218, 128, 218, 255], [38, 128, 218, 255]]),
        ("normals along V", grey("normalTexture"), [[128, 20, 196, 255], [128, 236, 196, 255]]),
        ("occlusion", grey("occlusionTexture"), [[255; 4], [0, 0, 0, 255]]),
        ("metal", metal, [[0, 255, 0, 255], [0, 0, 255, 255]]),
    ] {
        let at = seen(&square(&material, halves, 1.0));
        assert!(at(0.25, 0.5).x > at(0.75, 0.5).x + 6.0, "{case}: {} {}", at(0.25, 0.5), at(0.75, 0.5));
    }
}

#[test]
fn a_mask_is_a_cut_out_with_a_shadow_and_blending_and_transmission_are_by_the_texel() {
    let faint = [[220, 20, 20, 80], [220, 20, 20, 10]];
    let pbr = json!({ "baseColorTexture": { "index": 0 } });
    let solid = seen(&square(&matte(json!({ "pbrMetallicRoughness": pbr })), faint, 1.0));
    let masked = seen(&square(
        &matte(json!({ "pbrMetallicRoughness": pbr, "alphaMode": "MASK", "alphaCutoff": 0.1 })),
        faint,
        1.0,
    ));
    let blended = seen(&square(&matte(json!({ "pbrMetallicRoughness": pbr, "alphaMode": "BLEND" })), faint, 1.0));
    assert!(
        masked(0.25, 0.5).abs_diff_eq(solid(0.25, 0.5), 3.0) && is_red(solid(0.75, 0.5)) && !is_red(masked(0.75, 0.5))
    );
    assert!((blended(0.75, 0.5).x + 15.0..solid(0.25, 0.5).x - 15.0).contains(&blended(0.25, 0.5).x));
    // The shadow falls towards -X, and none falls under the hole.
    assert!(masked(-0.12, 0.4).x < 0.7 * masked(0.8, 0.4).x, "{} {}", masked(-0.12, 0.4), masked(0.8, 0.4));

    let glass =
        json!({ "KHR_materials_transmission": { "transmissionFactor": 1, "transmissionTexture": { "index": 0 } } });
    let glass = json!({ "pbrMetallicRoughness": { "baseColorFactor": [0.8, 0, 0, 1] }, "extensions": glass });
    let at = seen(&square(&matte(glass), [[0, 0, 0, 255], [255; 4]], 1.0));
    assert!(at(0.25, 0.5).x > at(0.75, 0.5).x + 15.0, "{} {}", at(0.25, 0.5), at(0.75, 0.5));
}

fn first_material(sandbox: &Sandbox, file: &str) -> (Value, impl Fn(&Value) -> RgbaImage + use<>) {
    let bytes = fs::read(sandbox.dir().join("out").join(file)).unwrap();
    let glb = gltf::Glb::from_slice(&bytes).unwrap();
    let (json, bin): (Value, _) = (serde_json::from_slice(&glb.json).unwrap(), glb.bin.unwrap().to_vec());
    let materials = json["materials"].as_array().unwrap();
    let material = materials.iter().find(|it| it["name"] == "body.shell").unwrap_or(&materials[0]).clone();
    (material, move |info| {
        let number = |value: &Value| value.as_u64().unwrap() as usize;
        let image = &json["images"][number(&json["textures"][number(&info["index"])]["source"])];
        let view = &json["bufferViews"][number(&image["bufferView"])];
        image::load_from_memory(&bin[number(&view["byteOffset"])..][..number(&view["byteLength"])])
            .unwrap()
            .into_rgba8()
    })
}

#[test]
fn every_map_reaches_each_profile_and_the_khronos_validator_accepts_it() {
    let (first, second) = (json!({ "index": 0 }), json!({ "index": 1, "texCoord": 1 }));
    let tiled = json!({ "index": 0, "scale": 0.5, "extensions": { "KHR_texture_transform": { "scale": [8, 8] } } });
    let material = json!({
        "pbrMetallicRoughness": { "baseColorTexture": first, "metallicRoughnessTexture": first },
        "normalTexture": tiled, "occlusionTexture": second, "emissiveTexture": first, "emissiveFactor": [1, 1, 1],
        "extensions": {
            "KHR_materials_clearcoat": { "clearcoatFactor": 0.5, "clearcoatRoughnessFactor": 0.25, "clearcoatTexture": first },
            "KHR_materials_transmission": { "transmissionFactor": 1, "transmissionTexture": first },
        },
    });
    let sandbox = square(&material, [RED, BLUE], 1.0);
    for profile in ["default", "web", "godot"] {
        run(sandbox.paddock().args(["map", "--profile", profile]));
        run(node().arg("checks/validate.mjs").arg(sandbox.dir().join("out/map/mine.glb")));
        let (built, image) = first_material(&sandbox, "map/mine.glb");
        let (normal, extensions) = (&built["normalTexture"], &built["extensions"]);
        assert_eq!(
            (&normal["scale"], &normal["extensions"]["KHR_texture_transform"]["scale"]),
            (&json!(0.5), &json!([8.0, 8.0]))
        );
        assert!(
            built["occlusionTexture"]["texCoord"] == 1
                && extensions["KHR_materials_clearcoat"]["clearcoatFactor"] == 0.5
        );
        for info in [normal, &built["emissiveTexture"], &built["pbrMetallicRoughness"]["metallicRoughnessTexture"]] {
            assert_eq!(image(info).get_pixel(0, 0).0, RED);
        }
        if profile == "godot" {
            let colours = image(&built["pbrMetallicRoughness"]["baseColorTexture"]);
            assert!(
                built["alphaMode"] == "BLEND" && colours.get_pixel(0, 0)[3] < 110 && colours.get_pixel(63, 0)[3] > 230
            );
        } else {
            assert_eq!(
                image(&extensions["KHR_materials_transmission"]["transmissionTexture"]).get_pixel(63, 0).0,
                BLUE
            );
        }
    }
}

#[test]
fn webp_and_specular_glossiness_keep_their_colours_on_a_car_a_prop_and_a_character() {
    let built = |recipe: &str, file: &str| {
        let sandbox = with_models(recipe);
        run(sandbox.paddock().arg("build"));
        first_material(&sandbox, file)
    };
    for (recipe, file) in [
        ("extends: builtin:sports_gear\nbody: webp.gltf", "map/mine.glb"),
        ("extends: builtin:sports_gear\nbody: specgloss.gltf", "map/mine.glb"),
        ("kind: rig\nfile: figure_webp.gltf", "pose/mine.glb"),
    ] {
        let (material, image) = built(recipe, file);
        let texels = image(&material["pbrMetallicRoughness"]["baseColorTexture"]);
        assert!(texels.pixels().any(|texel| texel[1] > 2 * texel[0].max(texel[2]).min(120)), "{recipe}");
        assert_eq!(material["pbrMetallicRoughness"]["metallicFactor"], 0.0);
    }
    let gold =
        &built("kind: prop\nparts: { it: { file: specgloss_gold.gltf } }", "map/mine.glb").0["pbrMetallicRoughness"];
    let colour: [f32; 4] = serde_json::from_value(gold["baseColorFactor"].clone()).unwrap();
    assert!(Vec3::from_slice(&colour).abs_diff_eq(Vec3::new(1.0, 0.77, 0.34), 0.01), "{gold}");
    assert!(gold["metallicFactor"].as_f64().unwrap() > 0.99);
    assert_eq!(built("kind: rig\nfile: figure_mask.gltf", "pose/mine.glb").0["alphaMode"], "MASK");
}
