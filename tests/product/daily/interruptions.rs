//! Builds that are killed, run out of room, or meet each other.

use std::collections::BTreeMap;
use std::fs;
use std::process::Stdio;
use std::time::Instant;

use paddock_formats::Out;
use rand::{Rng, SeedableRng};

use super::{cold, hashes, small_project};
use crate::support::{Sandbox, fails, run};

/// Changes files of two generators, and adds an asset.
fn edit(sandbox: &Sandbox) {
    sandbox.replace("recipes/crate.yaml", "side: 80 cm", "side: 90 cm");
    sandbox.replace("recipes/hum.yaml", "gain: 0.1", "gain: 0.2");
    sandbox.write("recipes/box.yaml", "extends: crate");
}

/// A project built and then edited, with the old build kept to start again from.
struct Edited {
    sandbox: Sandbox,
    before: BTreeMap<String, String>,
    after: BTreeMap<String, String>,
}

impl Edited {
    fn new() -> Self {
        let sandbox = small_project();
        run(sandbox.paddock().args(["build", "--out", "before"]));
        edit(&sandbox);
        let edited = Self { before: hashes(&sandbox, "before"), after: cold(&sandbox, &[]), sandbox };
        edited.start_again();
        edited
    }

    fn start_again(&self) {
        let _ = fs::remove_dir_all(self.sandbox.dir().join("out"));
        self.sandbox.copy_in(&self.sandbox.dir().join("before"), "out");
    }

    /// Whatever the runtime is given is all of one build, and the next build mends the rest. Says if any was refused.
    fn assert_never_mixed_and_then_mended(&self) -> bool {
        let out = Out::open(self.sandbox.dir().join("out")).unwrap();
        let (given, refused): (Vec<_>, Vec<_>) =
            out.manifest().files.iter().partition(|(file, _)| out.bytes(file).is_ok());
        let is_from =
            |build: &BTreeMap<String, String>| given.iter().all(|(file, entry)| build.get(*file) == Some(&entry.hash));
        assert!(is_from(&self.before) || is_from(&self.after));
        run(self.sandbox.paddock().arg("build"));
        assert_eq!(hashes(&self.sandbox, "out"), self.after);
        !refused.is_empty()
    }

    /// A build that stops as it comes to move `file` in, just as if it were killed there.
    fn stop_at(&self, file: &str) {
        let path = self.sandbox.dir().join("out").join(file);
        let old = fs::read(&path).ok();
        let _ = fs::remove_file(&path);
        fs::create_dir(&path).unwrap();
        assert!(fails(self.sandbox.paddock().arg("build")).contains(file));
        fs::remove_dir(&path).unwrap();
        old.into_iter().for_each(|old| fs::write(&path, old).unwrap());
    }
}

#[test]
fn a_build_that_stops_between_any_two_files_is_reported_and_mended() {
    let edited = Edited::new();
    let changed = edited.after.iter().filter(|(file, hash)| edited.before.get(*file) != Some(hash));
    let mut reported = 0;
    for (file, _) in changed {
        edited.start_again();
        edited.stop_at(file);
        if file == "manifest.json" {
            let message = fails(edited.sandbox.paddock().args(["play", "--headless", "--level", "yard"]));
            assert!(message.contains("yard.glb") && message.contains("paddock build"), "{message}");
        }
        reported += usize::from(edited.assert_never_mixed_and_then_mended());
    }
    assert!(reported >= 8, "{reported}");
}

#[test]
fn a_new_asset_of_an_interrupted_build_is_not_left_behind() {
    let edited = Edited::new();
    edited.stop_at("manifest.json");
    assert!(edited.sandbox.dir().join("out/map/box.glb").exists());
    fs::remove_file(edited.sandbox.dir().join("recipes/box.yaml")).unwrap();
    run(edited.sandbox.paddock().arg("build"));
    assert_eq!(hashes(&edited.sandbox, "out"), cold(&edited.sandbox, &[]));
}

#[test]
fn a_build_that_is_killed_is_mended() {
    let (edited, mut random) = (Edited::new(), rand_pcg::Pcg64::seed_from_u64(1));
    let start = Instant::now();
    run(edited.sandbox.paddock().arg("build"));
    let whole = start.elapsed();
    for _ in 0..8 {
        edited.start_again();
        let mut build = edited.sandbox.paddock().arg("build").stdout(Stdio::null()).spawn().unwrap();
        std::thread::sleep(whole.mul_f64(random.random()));
        build.kill().unwrap();
        build.wait().unwrap();
        edited.assert_never_mixed_and_then_mended();
    }
}

#[cfg(unix)]
#[test]
fn a_build_with_no_room_changes_nothing() {
    let edited = Edited::new();
    // A write past the limit fails as one to a full disk does, or else its signal kills the build in mid-file.
    for (signal, blocks) in [("trap '' XFSZ", 1), ("trap '' XFSZ", 600), (":", 1), (":", 600)] {
        let mut build = std::process::Command::new("sh");
        build.args([
            "-c",
            &format!("{signal}; ulimit -c 0; ulimit -f {blocks}; exec \"$0\" build"),
            env!("CARGO_BIN_EXE_paddock"),
        ]);
        let output = build.current_dir(edited.sandbox.dir()).output().unwrap();
        assert_eq!(output.status.code(), (signal != ":").then_some(1));
        assert_eq!(String::from_utf8_lossy(&output.stderr).contains("cannot write out"), signal != ":");
        assert_eq!(hashes(&edited.sandbox, "out"), edited.before);
    }
    assert!(!edited.assert_never_mixed_and_then_mended());
}

#[test]
fn builds_at_the_same_time_leave_one_of_their_results_whole() {
    let sandbox = small_project();
    let settings = ["side=70cm", "side=1m", "side=2m"];
    let start = |setting| {
        sandbox.paddock().args(["build", "--set", setting]).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
    };
    assert!(settings.map(start).iter_mut().all(|build| build.wait().unwrap().success()));
    assert!(settings.iter().any(|setting| cold(&sandbox, &["--set", setting]) == hashes(&sandbox, "out")));
}
