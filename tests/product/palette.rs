//! Palettes: colours, textures, and the files that people bring.

use std::io::Cursor;

use gltf::material::AlphaMode;
use paddock_formats::Out;
use paddock_formats::level::Level;
use paddock_formats::palette::Palette;

use crate::support::{Sandbox, corpus, exits, fails, files_under, run};

/// A project with one palette, and a prop `block` with a 2 m cube in each of `worn`.
fn project(palette: &str, worn: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("recipes/look.yaml", format!("kind: palette\n{palette}"));
    let cube = "{ along: [0, 2 m], up: [0, 2 m], across: [0, 2 m] }";
    let part =
        |(index, name)| format!("  part{index}: {{ box: {cube}, at: {{ along: {} }}, material: {name} }}\n", 3 * index);
    sandbox.write(
        "recipes/block.yaml",
        format!("kind: prop\nparts:\n{}", worn.iter().enumerate().map(part).collect::<String>()),
    );
    sandbox
}

fn built(sandbox: &Sandbox) -> (Palette, gltf::Gltf) {
    run(sandbox.paddock().arg("map"));
    let out = Out::open(sandbox.dir().join("out")).unwrap();
    (out.load("look").unwrap(), gltf::Gltf::from_slice(&out.bytes("map/block.glb").unwrap()).unwrap())
}

fn material<'a>(glb: &'a gltf::Gltf, name: &str) -> gltf::Material<'a> {
    glb.materials().find(|material| material.name() == Some(name)).unwrap()
}

fn png(alpha: u8) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    let image = image::RgbaImage::from_pixel(4, 4, image::Rgba([200, 10, 10, alpha]));
    image.write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

#[test]
fn every_css_spelling_gives_the_same_linear_colour() {
    let spellings =
        ["'#663399'", "663399", "'#639'", "RebeccaPurple", "rgb(102, 51, 153)", "hsl(270 50% 40%)", "brand"];
    let lines: String = spellings.iter().enumerate().map(|(index, text)| format!("  m{index}: {text}\n")).collect();
    let names = ["m0", "m1", "m2", "m3", "m4", "m5", "m6"];
    let (_, glb) = built(&project(&format!("colours:\n  brand: rebeccapurple\nmaterials:\n{lines}"), &names));
    for name in names {
        let found = glam::Vec4::from(material(&glb, name).pbr_metallic_roughness().base_color_factor());
        assert!(found.abs_diff_eq(glam::Vec4::new(0.132_868, 0.033_105, 0.318_547, 1.0), 1e-5), "{name}: {found}");
    }
}

#[test]
fn glass_is_blended_and_a_lamp_glows_past_one() {
    let palette = "materials:\n  pane: '#ffffff80'\n  lamp: { colour: red, emissive: 4 }\n  ink: 000000\n";
    let (baked, glb) = built(&project(palette, &["pane", "lamp", "ink"]));
    assert_eq!(material(&glb, "pane").alpha_mode(), AlphaMode::Blend);
    let lamp = material(&glb, "lamp");
    assert_eq!(lamp.emissive_factor(), [1.0, 0.0, 0.0]);
    assert_eq!(lamp.extension_value("KHR_materials_emissive_strength").unwrap()["emissiveStrength"], 4.0);
    assert_eq!(baked.materials["ink"].colour, "#000000");
}

#[test]
fn a_users_png_tiles_by_the_metre_or_fills_a_face_as_a_decal() {
    let palette =
        "materials:\n  tiles: { texture: { file: art/tile.png, tile: 50 cm } }\n  logo: { decal: art/logo.png }\n";
    let sandbox = project(palette, &["tiles", "logo"]);
    sandbox.write("recipes/art/tile.png", png(255));
    sandbox.write("recipes/art/logo.png", png(0));
    let (_, glb) = built(&sandbox);
    for (name, repeats, alpha, file) in
        [("tiles", 4.0, AlphaMode::Opaque, png(255)), ("logo", 1.0, AlphaMode::Mask, png(0))]
    {
        let primitive =
            glb.meshes().flat_map(|mesh| mesh.primitives()).find(|each| each.material().name() == Some(name)).unwrap();
        let reader = primitive.reader(|_| glb.blob.as_deref());
        let uvs: Vec<_> = reader.read_tex_coords(0).unwrap().into_f32().map(glam::Vec2::from).collect();
        let first_face: Vec<_> =
            reader.read_indices().unwrap().into_u32().take(3).map(|index| uvs[index as usize]).collect();
        let extent =
            first_face.iter().flat_map(|a| first_face.iter().map(move |b| (a - b).max_element())).fold(0.0, f32::max);
        assert!((extent - repeats).abs() < 1e-4, "{name}: {extent}");
        assert_eq!(primitive.material().alpha_mode(), alpha);
        assert!(glb.blob.as_ref().unwrap().windows(file.len()).any(|bytes| bytes == file));
    }
    sandbox.write("recipes/art/logo.png", &png(0)[..40]);
    assert!(fails(sandbox.paddock().arg("map")).contains("cannot use the image `art/logo.png`"));
}

#[test]
fn a_project_overrides_the_materials_of_built_in_props_and_inherits_the_rest() {
    let sandbox = project("materials:\n  brick: blue\n", &[]);
    sandbox.write("recipes/block.yaml", "kind: prop\nparts:\n  wall: { use: builtin:wall }\n");
    let (_, glb) = built(&sandbox);
    assert_eq!(material(&glb, "brick").pbr_metallic_roughness().base_color_factor(), [0.0, 0.0, 1.0, 1.0]);
    assert!(material(&glb, "concrete").pbr_metallic_roughness().base_color_texture().is_some());
}

/// The grip, the drag and the sliding effects of a level's ground of `material`, all of which must have been built.
fn ground(palette: &str, material: &str) -> (f32, f32, String) {
    let sandbox = Sandbox::new();
    sandbox.write("recipes/look.yaml", format!("kind: palette\n{palette}"));
    sandbox.write("recipes/a.hex", "6a9a40");
    sandbox.write(
        "recipes/field.yaml",
        format!("extends: builtin:outdoors\nground: {{ size: 90, material: {material} }}"),
    );
    run(sandbox.paddock().arg("map"));
    run(sandbox.paddock().arg("fx"));
    let out = Out::open(sandbox.dir().join("out")).unwrap();
    let surface = &out.load::<Level>("field").unwrap().surfaces[material];
    assert!(surface.sliding.iter().all(|effect| out.bytes(&format!("fx/{effect}.json")).is_ok()));
    (surface.grip, surface.drag, surface.sliding.join(" "))
}

#[test]
fn a_redefined_built_in_material_keeps_what_it_does_not_give_of_its_surface() {
    for (palette, material, (grip, drag, sliding)) in [
        ("materials: { grass: '#6a9a40' }", "grass", (0.55, 0.06, "dust")),
        ("extends: builtin:palette\nimport: { a: a.hex }\nmaterials: { grass: a.1 }", "grass", (0.55, 0.06, "dust")),
        ("materials: { grass: { colour: green, surface: { grip: 0.7 } } }", "grass", (0.7, 0.06, "dust")),
        (
            "surface: { grip: 0.8, drag: 0.02 }\nmaterials: { paving: red }",
            "paving",
            (0.95, 0.02, "tyre_smoke skid_marks"),
        ),
        ("materials: { lawn: green }", "lawn", (1.0, 0.012, "")),
    ] {
        assert_eq!(ground(palette, material), (grip, drag, sliding.to_owned()), "{palette}");
    }
}

#[test]
fn what_nothing_uses_is_pointed_out() {
    let grain = "{ tile: 1 m, layers: { a: { noise: { size: 5 cm }, strength: 0.1 } } }";
    let palette = format!(
        "colours: {{ worn: red, spare: blue, _kept: green }}\ngrains: {{ idle: {grain} }}\nmaterials: {{ skin: worn, extra: tan }}\n"
    );
    let stderr = String::from_utf8(exits(project(&palette, &["skin"]).paddock().arg("map"), 0).stderr).unwrap();
    let warnings: Vec<&str> = stderr.lines().filter_map(|line| line.strip_prefix("warning: the ")).collect();
    assert_eq!(
        warnings,
        ["colour `spare` is never used", "grain `idle` is never used", "material `extra` is never used"]
    );
}

#[test]
fn imported_colours_go_by_name_or_by_number() {
    let sandbox = project("import: { pico: pico.gpl }\nmaterials: { a: pico.Dark-Blue, b: pico.1 }\n", &["a", "b"]);
    sandbox.write("recipes/pico.gpl", "GIMP Palette\n255 0 77 Untitled\n29 43 83 dark blue\n");
    let (baked, _) = built(&sandbox);
    assert_eq!([&baked.materials["a"].colour, &baked.materials["b"].colour], ["#1d2b53", "#ff004d"]);
}

#[test]
#[ignore = "needs PADDOCK_CORPUS"]
fn every_real_palette_file_loads_whole() {
    let folder = corpus().join("palettes");
    let files = files_under(&folder);
    assert!(!files.is_empty());
    for file in files {
        let text = std::fs::read_to_string(folder.join(&file)).unwrap();
        let of_gpl = |line: &str| {
            let channels: Vec<u8> = line.split_whitespace().take(3).map_while(|word| word.parse::<u8>().ok()).collect();
            (channels.len() == 3).then(|| format!("#{:02x}{:02x}{:02x}", channels[0], channels[1], channels[2]))
        };
        let of_line =
            |line: &str| if file.ends_with(".hex") { Some(format!("#{}", line.to_lowercase())) } else { of_gpl(line) };
        let expected: Vec<String> = text.lines().filter_map(of_line).collect();
        let palette = format!("import: {{ all: {file} }}\nmaterials: {{ last: all.{} }}\n", expected.len());
        let sandbox = project(&palette, &["last"]);
        sandbox.write(&format!("recipes/{file}"), text);
        let (baked, _) = built(&sandbox);
        let found: Vec<&String> = baked.imports["all"].iter().map(|swatch| &swatch.colour).collect();
        assert!(expected.len() >= 16 && found == expected.iter().collect::<Vec<_>>(), "{file}");
        assert_eq!(Some(&baked.materials["last"].colour), expected.last());
    }
}

#[test]
#[ignore = "needs PADDOCK_CORPUS"]
fn real_gltf_models_become_props_with_every_triangle_and_their_texture() {
    let folder = corpus().join("cars");
    let models: Vec<String> = files_under(&folder).into_iter().filter(|file| file.ends_with(".glb")).collect();
    assert!(!models.is_empty());
    let triangles = |glb: &gltf::Gltf| -> usize {
        let primitives = glb.nodes().filter_map(|node| node.mesh()).flat_map(|mesh| mesh.primitives());
        primitives.map(|primitive| primitive.indices().unwrap().count() / 3).sum()
    };
    for file in models {
        let sandbox = project("", &[]);
        sandbox.copy_in(&folder, "recipes/art");
        sandbox.write("recipes/block.yaml", format!("kind: prop\nparts:\n  all: {{ file: art/{file} }}\n"));
        let (_, glb) = built(&sandbox);
        assert_eq!(triangles(&glb), triangles(&gltf::Gltf::open(folder.join(&file)).unwrap()), "{file}");
        assert_eq!(glb.images().len(), 1, "{file}");
    }
}
