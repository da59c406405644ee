//! What each crate must not know, as `docs/architecture.md` lists it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::support::{files_under, root, run};

const GENERATORS: [&str; 4] = ["gen-map", "gen-audio", "gen-fx", "gen-pose"];
const RUNTIME: [&str; 14] = [
    "runtime",
    "paddock-gltf",
    "paddock-files",
    "paddock-formats",
    "paddock-synth",
    "paddock-particles",
    "paddock-rig",
    "paddock-sim",
    "paddock-net",
    "paddock-vehicle",
    "paddock-presentation",
    "paddock-c",
    "paddock-godot",
    "paddock-web",
];
const CORE: [&str; 5] = ["paddock-formats", "paddock-vehicle", "paddock-synth", "paddock-particles", "paddock-rig"];
const BINDINGS: [&str; 3] = ["paddock-c", "paddock-godot", "paddock-web"];
/// Only users' files need these.
const DECODERS: [&str; 4] = ["draco", "meshopt", "webp", "mikktspace"];
const DEVICES: [&str; 5] = ["wgpu", "winit", "cpal", "gilrs", "egui"];

fn metadata(flags: &[&str]) -> Value {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(root()).args(["metadata", "--locked", "--format-version=1", "--filter-platform=host-tuple"]);
    serde_json::from_str(&run(cargo.args(flags))).unwrap()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

/// Every package that `package` needs in order to build, by name.
fn needs(metadata: &Value, package: &str) -> BTreeSet<String> {
    let names: BTreeMap<_, _> =
        list(&metadata["packages"]).iter().map(|each| (each["id"].as_str(), each["name"].as_str())).collect();
    let nodes: BTreeMap<_, _> =
        list(&metadata["resolve"]["nodes"]).iter().map(|node| (node["id"].as_str(), node)).collect();
    let start = *names.iter().find(|(_, name)| **name == Some(package)).unwrap().0;
    let (mut waiting, mut reached) = (vec![start], BTreeSet::new());
    while let Some(id) = waiting.pop() {
        let built = list(&nodes[&id]["deps"])
            .iter()
            .filter(|dep| list(&dep["dep_kinds"]).iter().any(|kind| kind["kind"] != "dev"));
        waiting.extend(built.map(|dep| dep["pkg"].as_str()).filter(|id| reached.insert(*id)));
    }
    reached.iter().map(|id| names[id].unwrap().to_owned()).collect()
}

fn assert_free_of(metadata: &Value, package: &str, banned: &[&[&str]]) {
    let needs = needs(metadata, package);
    assert!(needs.contains("serde"), "the walk from {package} found too little: {needs:?}");
    let found: Vec<_> =
        banned.concat().into_iter().filter(|name| needs.iter().any(|need| need.contains(name))).collect();
    assert!(found.is_empty(), "{package} depends on {found:?}");
}

#[test]
fn crates_keep_to_their_side() {
    let metadata = metadata(&[]);
    for package in RUNTIME {
        assert_free_of(&metadata, package, &[&GENERATORS, &["paddock-pipeline", "yaml", "saphyr"], &DECODERS]);
    }
    for package in GENERATORS {
        assert_free_of(&metadata, package, &[&GENERATORS, &["paddock-sim", "wgpu", "winit"]]);
        assert!(!needs(&metadata, package).contains("runtime"));
    }
    for package in RUNTIME.into_iter().chain(GENERATORS) {
        assert_free_of(&metadata, package, &[&["paddock-interop"]]);
    }
    assert_free_of(&metadata, "paddock-interop", &[&["paddock-sim", "paddock-net", "wgpu", "winit"]]);
    for package in ["paddock-sim", "paddock-net", "gen-map", "gen-fx", "gen-pose"] {
        assert_free_of(&metadata, package, &[&DEVICES]);
    }
    for package in GENERATORS.into_iter().chain(["paddock-sim"]) {
        assert_free_of(&metadata, package, &[&["paddock-net", "renet"]]);
    }
}

#[test]
fn every_crate_but_the_bindings_is_a_default_member_and_the_sound_device_is_optional() {
    let metadata = metadata(&["--no-deps"]);
    let others = list(&metadata["packages"])
        .iter()
        .filter(|it| !list(&metadata["workspace_default_members"]).contains(&it["id"]));
    assert_eq!(others.map(|it| it["name"].as_str().unwrap()).collect::<BTreeSet<_>>(), BINDINGS.into());
    let synth = list(&metadata["packages"]).iter().find(|package| package["name"] == "paddock-synth").unwrap();
    assert_eq!(list(&synth["dependencies"]).iter().find(|dep| dep["name"] == "cpal").unwrap()["optional"], true);
}

/// What a build of `package` alone compiles, a line for each, with its features.
fn tree(package: &str, flags: &[&str]) -> String {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(root()).args([
        "tree",
        "--locked",
        "--edges=no-dev",
        "--prefix=none",
        "--format={p} {f}",
        "-p",
        package,
    ]);
    run(cargo.args(flags))
}

#[test]
fn the_core_needs_no_physics_engine_or_folder_and_the_command_needs_no_binding() {
    let lacks = |tree: String, banned: &[&str]| {
        let mut words = tree.split([' ', ',', '\n']);
        assert!(tree.contains("serde") && !words.any(|word| banned.contains(&word)), "{banned:?} in\n{tree}");
    };
    let of_a_folder = ["blake3", "gltf", "paddock-files", "exhaustive"];
    for package in CORE.into_iter().chain(["paddock-c"]) {
        lacks(
            tree(package, &["--no-default-features"]),
            &[&of_a_folder[..], &["rapier3d", "parry3d", "cpal"]].concat(),
        );
    }
    lacks(tree("paddock-web", &[]), &of_a_folder);
    lacks(tree("paddock-godot", &[]), &["blake3", "rapier3d", "paddock-pipeline"]);
    lacks(tree("paddock", &[]), &BINDINGS);
}

/// If it fails, add the features that it shows to `features/Cargo.toml`, or to `features/devices/Cargo.toml` for a crate
/// that only a sound device or a window needs.
#[test]
fn no_program_alone_compiles_a_dependency_again() {
    for platform in ["x86_64-unknown-linux-gnu", "x86_64-pc-windows-msvc", "aarch64-apple-darwin"] {
        let builds = |flags: &[&str]| -> BTreeSet<String> {
            let mut cargo = Command::new(env!("CARGO"));
            cargo.current_dir(root()).args(["tree", "--locked", "--edges=no-dev", "--prefix=none", "--format={p} {f}"]);
            let tree = run(cargo.args(["--target", platform]).args(flags));
            tree.lines().map(|line| line.trim_end_matches(" (*)").to_owned()).collect()
        };
        let all = builds(&[]);
        for package in GENERATORS.into_iter().chain(["runtime", "paddock"]) {
            let alone = builds(&["-p", package]);
            let again: Vec<_> = alone.difference(&all).collect();
            let name = |line: &str| line.split(' ').take(2).collect::<String>();
            let wanted: Vec<_> = all.iter().filter(|line| again.iter().any(|it| name(it) == name(line))).collect();
            assert!(alone.len() > 50 && again.is_empty(), "{package} on {platform} has {again:#?}, not {wanted:#?}");
        }
    }
}

/// Each file of a crate's `src`, less its tests, by its path from there.
fn sources(folder: &str) -> Vec<(String, String)> {
    let read = |file: String| {
        let text = std::fs::read_to_string(root().join(folder).join(&file)).unwrap();
        (file, text.split("#[cfg(test)]\nmod tests {").next().unwrap().to_owned())
    };
    files_under(&root().join(folder)).into_iter().filter(|file| !file.contains("test")).map(read).collect()
}

#[test]
fn the_modules_of_gen_map_make_no_circle() {
    let mut uses: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for (file, text) in sources("gen-map/src") {
        let module = file.split(['/', '.']).next().unwrap();
        let named = text
            .split("crate::")
            .skip(1)
            .map(|rest| rest.split(|it: char| !it.is_alphanumeric() && it != '_').next().unwrap());
        uses.entry(module.to_owned()).or_default().extend(named.filter(|it| *it != module).map(str::to_owned));
    }
    assert!(uses["lint"].contains("model"));
    // Those that use none of the others are taken away, until only a circle could be left.
    while let Some(leaf) =
        uses.iter().find(|(_, used)| used.iter().all(|it| !uses.contains_key(it))).map(|it| it.0.clone())
    {
        uses.remove(&leaf);
    }
    assert!(uses.is_empty(), "{uses:?}");
}

#[test]
fn each_type_that_formats_shows_can_gain_a_key_or_a_variant() {
    // Geometry that users make themselves, the grammar of formulas, and types with no public field.
    let closed = "Adjustment Bounds GroupPose Place Sample Curve Prop Side Bone Collision CollisionMesh Solid Signal Course Bulk Out";
    let hidden = [
        "json.rs",
        "manifest.rs",
        "setup.rs",
        "tunable.rs",
        "unit.rs",
        "Lod",
        "Resting",
        "Turning",
        "Port",
        "PortUnit",
    ];
    let mut open = 0;
    for (file, text) in sources("runtime/formats/src").into_iter().filter(|(file, _)| !hidden.contains(&&**file)) {
        for (above, line) in text.lines().zip(text.lines().skip(1)) {
            let Some(name) = line.strip_prefix("pub struct ").or(line.strip_prefix("pub enum ")) else { continue };
            let name = name.split(|it: char| !it.is_alphanumeric()).next().unwrap();
            let is_excused = hidden.contains(&name) || closed.split(' ').any(|it| it == name);
            assert!(above.contains("non_exhaustive") || is_excused, "`{name}` in {file} is exhaustive");
            open += usize::from(!is_excused);
        }
    }
    assert!(open > 80, "only {open} types were found");
}

/// Scratch folders, lock files, a build's journal and cached steps, and the renaming of a damaged save.
const WRITE_DIRECTLY: [&str; 6] = [
    "pipeline/src/scratch.rs",
    "pipeline/src/memo/store.rs",
    "pipeline/src/project/commit.rs",
    "runtime/src/save/mod.rs",
    "runtime/src/save/file.rs",
    "runtime/src/network/identity.rs",
];

#[test]
fn only_the_writer_changes_files() {
    let calls = ["fs::write", "File::create", "File::options", "OpenOptions", "fs::rename", "fs::remove_", "fs::copy"];
    let mut writers = BTreeSet::new();
    for package in list(&metadata(&["--no-deps"])["packages"]) {
        if package["name"] == "paddock-files" || !package["publish"].is_null() {
            continue;
        }
        let folder = Path::new(package["manifest_path"].as_str().unwrap()).with_file_name("src");
        // Tests may write as they like, and `schema/reference.rs` is one.
        for file in files_under(&folder).iter().filter(|it| !it.contains("test") && *it != "schema/reference.rs") {
            let text = std::fs::read_to_string(folder.join(file)).unwrap();
            let product = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
            writers.extend(calls.iter().any(|call| product.contains(call)).then(|| folder.join(file)));
        }
    }
    assert_eq!(writers, WRITE_DIRECTLY.iter().map(|file| root().join(file)).collect());
}
