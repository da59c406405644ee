//! What can be told of an install without making one. `./dev installs` makes them.

use std::process::Command;

use serde_json::Value;

use crate::support::{root, run};

/// Parts of the names of crates that reach a sound device, a gamepad, a window or a graphics card.
const DEVICES: [&str; 10] = ["alsa", "cpal", "pulse", "udev", "gilrs", "winit", "x11", "wayland", "wgpu", "egui"];
/// The most that a package's files may come to, in bytes. The source of `gen-map` is 1.7 MB.
const LARGEST: u64 = 2_000_000;

fn cargo(arguments: &[&str]) -> String {
    run(Command::new(env!("CARGO")).current_dir(root()).args(arguments).arg("--locked"))
}

fn devices(flags: &[&str]) -> Vec<&'static str> {
    let tree = cargo(&[&["tree", "--package=paddock", "--edges=no-dev", "--prefix=none"], flags].concat());
    let names: Vec<&str> = tree.lines().filter_map(|line| line.split(' ').next()).collect();
    DEVICES.into_iter().filter(|device| names.iter().any(|name| name.contains(device))).collect()
}

#[test]
fn with_no_default_features_it_needs_no_sound_or_graphics_library() {
    assert_eq!(devices(&["--no-default-features"]), [""; 0]);
    assert!(["cpal", "wgpu"].iter().all(|name| devices(&[]).contains(name)));
}

#[test]
fn each_package_is_small_and_has_the_licences() {
    let metadata: Value = serde_json::from_str(&cargo(&["metadata", "--no-deps", "--format-version=1"])).unwrap();
    for package in metadata["packages"].as_array().unwrap().iter().filter(|package| package["publish"].is_null()) {
        let (name, manifest) = (package["name"].as_str().unwrap(), package["manifest_path"].as_str().unwrap());
        let folder = std::path::Path::new(manifest).parent().unwrap();
        let list = cargo(&["package", "--list", "--allow-dirty", "--package", name]);
        for licence in ["LICENSE-MIT", "LICENSE-APACHE"] {
            assert!(list.lines().any(|file| file == licence), "{name} has no {licence}");
        }
        let is_generated =
            |file: &&str| file.starts_with("out/") || [".png", ".glb", ".wav"].iter().any(|it| file.ends_with(it));
        assert_eq!(list.lines().find(is_generated), None, "in {name}");
        let size: u64 = list.lines().filter_map(|file| folder.join(file).metadata().ok()).map(|file| file.len()).sum();
        assert!(size < LARGEST, "{name} has {size} bytes:\n{list}");
    }
}
