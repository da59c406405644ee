//! `paddock watch`.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use serde_json::{Value, json};

use super::{cold, hashes, small_project};
use crate::support::Sandbox;

/// Only a broken watcher takes this long.
const PATIENCE: Duration = Duration::from_secs(120);

struct Watcher {
    process: Child,
    reports: Receiver<Value>,
}

impl Watcher {
    fn start(sandbox: &Sandbox) -> Self {
        let mut process =
            sandbox.paddock().args(["watch", "--json"]).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let (lines, (sender, reports)) = (BufReader::new(process.stdout.take().unwrap()).lines(), mpsc::channel());
        std::thread::spawn(move || {
            lines.map_while(Result::ok).try_for_each(|line| sender.send(serde_json::from_str(&line).unwrap()))
        });
        Self { process, reports }
    }

    /// The next report in which `key` mentions `text`. A build may catch a save half done, so others can come first.
    fn until(&self, key: &str, text: &str) -> Value {
        let mut reports = std::iter::from_fn(|| self.reports.recv_timeout(PATIENCE).ok());
        reports.find(|report| report[key].to_string().contains(text)).unwrap_or_else(|| panic!("no {key} with {text}"))
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

#[test]
fn it_follows_renames_broken_saves_and_deletions_and_builds_only_what_they_affect() {
    let sandbox = small_project();
    let (watcher, path) = (Watcher::start(&sandbox), |file: &str| sandbox.dir().join(file));
    watcher.until("built", "yard");

    let hum = sandbox.read("recipes/hum.yaml");
    for gain in ["gain: 0.2", "gain: 0.3"] {
        fs::rename(sandbox.write("recipes/.hum.yaml.new", hum.replace("gain: 0.1", gain)), path("recipes/hum.yaml"))
            .unwrap();
        assert_eq!(watcher.until("written", "hum.wav")["built"], json!(["hum"]));
    }

    let whole = hashes(&sandbox, "out");
    sandbox.replace("recipes/crate.yaml", "side: 80 cm", "side: [80 cm");
    watcher.until("errors", "crate.yaml");
    assert_eq!(hashes(&sandbox, "out"), whole);
    sandbox.replace("recipes/crate.yaml", "side: [80 cm", "side: 90 cm");
    // The palette's job looks for colours that no recipe uses.
    assert_eq!(watcher.until("written", "crate.glb")["built"], json!(["crate", "palette", "yard"]));

    sandbox.write("recipes/new folder/box.yml", "extends: crate");
    watcher.until("written", "box.glb");
    fs::remove_dir_all(path("recipes/new folder")).unwrap();
    watcher.until("removed", "box.glb");

    // A file outside the recipes goes with its whole folder, and comes back changed.
    let survey = sandbox.read("survey/loop.csv");
    fs::remove_dir_all(path("survey")).unwrap();
    watcher.until("errors", "loop.csv");
    sandbox.write("survey/loop.csv", survey.replace("\n60.0,0.0", "\n70.0,0.0"));
    watcher.until("written", "loop.glb");

    fs::rename(path("recipes"), path("away")).unwrap();
    watcher.until("errors", "recipes");
    sandbox.replace("away/crate.yaml", "side: 90 cm", "side: 1 m");
    fs::rename(path("away"), path("recipes")).unwrap();
    watcher.until("written", "crate.glb");

    sandbox.write("paddock.yaml", "deliveries:\n  crate: { asset: { name: crate }, to: game/crate.glb }");
    watcher.until("delivered", "crate.glb");
    sandbox.replace("recipes/palette.yaml", "#8a6a40", "#a0a0a0");
    watcher.until("delivered", "crate.glb");
    assert_eq!(hashes(&sandbox, "out"), cold(&sandbox, &[]));
}

#[test]
fn a_save_made_just_as_a_build_ends_is_never_lost() {
    let sandbox = small_project();
    let watcher = Watcher::start(&sandbox);
    watcher.until("built", "yard");

    let (hum, path) = (sandbox.read("recipes/hum.yaml"), sandbox.dir().join("recipes/hum.yaml"));
    for step in 0..60 {
        fs::rename(sandbox.write("saving", hum.replace("gain: 0.1", &format!("gain: 0.{}", 20 + step))), &path)
            .unwrap();
        assert_eq!(watcher.until("written", "hum.wav")["built"], json!(["hum"]));
    }
    assert_eq!(hashes(&sandbox, "out"), cold(&sandbox, &[]));
}

#[test]
fn what_is_deleted_from_out_or_a_delivery_is_made_again() {
    let sandbox = small_project();
    sandbox.write("paddock.yaml", "deliveries:\n  crate: { asset: { name: crate }, to: game/props }");
    let (watcher, path) = (Watcher::start(&sandbox), |file: &str| sandbox.dir().join(file));
    watcher.until("delivered", "crate.glb");
    let whole = hashes(&sandbox, "out");
    fs::remove_dir_all(path("out/map")).unwrap();
    watcher.until("written", "map/yard.glb");
    fs::remove_file(path("out/map/crate.glb")).unwrap();
    watcher.until("written", "map/crate.glb");
    fs::remove_dir_all(path("game")).unwrap();
    watcher.until("delivered", "crate.glb");
    fs::rename(path("out"), path("bin")).unwrap();
    watcher.until("written", "audio/hum.wav");
    assert_eq!(hashes(&sandbox, "out"), whole);
}
