//! `match`, on sounds of our own whose revs and settings it is not told.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

use crate::support::*;

const HIDDEN: &str = "kind: sound
extends: builtin:road_engine
nodes:
  motor:
    engine:
      cylinders: 6
      firing_order: [1, 4, 2, 5, 3, 6]
      banks: [[1, 2, 3], [4, 5, 6]]
      headers: [38 cm, 57 cm, 71 cm, 44 cm, 63 cm, 49 cm]
      exhaust_length: 1.63 m
      bank_offset: 41 cm
      tailpipe_length: 73 cm
      resonance: 0.55
      muffler: 0.38
      intake: 0.2
      rasp: 0.35
";

/// A folder to work in, whose project has the recipe `hidden`.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        fs::create_dir(desk.path("recipes")).unwrap();
        for part in fs::read_dir(recipes().join("parts")).unwrap().map(Result::unwrap) {
            fs::copy(part.path(), desk.path("recipes").join(part.file_name())).unwrap();
        }
        fs::write(desk.path("recipes/hidden.yaml"), HIDDEN).unwrap();
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn audio(&self, line: &str) -> Command {
        let mut command = command(Path::new("recipes"));
        command.current_dir(self.0.path()).args(line.split(' '));
        command
    }

    fn render(&self, sound: &str, rpm: u32, seconds: f32, file: &str) {
        let line = format!("render {sound} --set rpm={rpm} --set throttle=1 --seconds {seconds} -o {file}");
        exits(&mut self.audio(&line), 0);
    }

    fn ffmpeg(&self, line: &str) {
        let mut ffmpeg = Command::new("ffmpeg");
        exits(ffmpeg.current_dir(self.0.path()).args(["-nostdin", "-v", "error"]).args(line.split(' ')), 0);
    }

    /// The first recording's part of the report.
    fn matched(&self, arguments: &str) -> Value {
        let output = self.audio(&format!("match --json {arguments}")).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        serde_json::from_slice::<Value>(&output.stdout).unwrap()["recordings"][0].take()
    }
}

fn revs(report: &Value) -> Vec<[f64; 2]> {
    serde_json::from_value(report["revs"].clone()).unwrap()
}

#[test]
fn a_sweep_is_tracked_and_its_engine_is_found_at_other_speeds() {
    let desk = Desk::new();
    exits(&mut desk.audio("render hidden --sweep -o sweep.wav"), 0);
    let report = desk.matched("sweep.wav --cylinders 6 -o recipes/found.yaml");
    // The input `rpm` is smoothed, and so lags the sweep.
    let lag = f64::from(shipped("six").inputs["rpm"].smoothing);
    let errors = revs(&report).into_iter().map(|[time, heard]| {
        let played = 850.0 + 6150.0 * (1.0 - ((time - lag) / 5.0 - 1.0).abs());
        (heard / played - 1.0).abs()
    });
    assert!(revs(&report).len() > 180, "{report}");
    assert_below("the worst error in the revs", errors.reduce(f64::max).unwrap(), 0.01);

    for rpm in [2370, 3910, 5840] {
        ["hidden", "found"].iter().for_each(|sound| desk.render(sound, rpm, 6.0, &format!("{sound}.wav")));
        let mut check = python();
        check.args(["-c", "import sys, timbre; print(*timbre.distance(*sys.argv[1:3], float(sys.argv[3])))"]);
        let output = check.args(["hidden.wav", "found.wav"].map(|it| desk.path(it))).arg(rpm.to_string()).output();
        let distances = String::from_utf8(output.unwrap().stdout).unwrap();
        let (bands, orders) = distances.trim().split_once(' ').unwrap();
        assert_below(&format!("bands at {rpm} RPM"), bands.parse().unwrap(), 2.0);
        assert_below(&format!("orders at {rpm} RPM"), orders.parse().unwrap(), 2.0);
    }
    assert!(fs::read_to_string(desk.path("recipes/found.yaml")).unwrap().lines().count() < 50);
}

#[test]
fn every_kind_of_file_gives_the_same_revs() {
    let desk = Desk::new();
    desk.render("hidden", 4321, 1.5, "plain.wav");
    let kinds = [("", "a.flac"), ("-ac 2 ", "a.mp3"), ("-ar 22050 ", "a.ogg"), ("-ac 2 -ar 44100 ", "A.M4A")];
    for (flags, file) in kinds.into_iter().chain([("-f mp3 ", "misnamed.wav"), ("-c:a alac ", "lossless.m4a")]) {
        desk.ffmpeg(&format!("-i plain.wav {flags}{file}"));
        let revs = revs(&desk.matched(&format!("{file} --cylinders 6 --effort 0.05 -o found.yaml")));
        assert_near(file, revs[revs.len() / 2][1], 4321.0, 20.0);
    }
}

#[test]
fn the_page_has_both_sounds_and_a_files_name_stays_text() {
    let desk = Desk::new();
    let name = if cfg!(unix) { "<b>&\nkind:" } else { "&" };
    desk.render("hidden", 3000, 1.5, name);
    desk.matched(&format!("{name} --cylinders 6 --effort 0.05 -o recipes/found.yaml --page page.html"));
    let page = fs::read_to_string(desk.path("page.html")).unwrap();
    assert_eq!(["data:audio/wav", "data:image/png", "<polyline"].map(|part| page.matches(part).count()), [2, 2, 4]);
    assert!(page.contains("&amp;") && !page.contains("<b>&"));
    desk.render("found", 900, 0.5, "idle.wav");
}

#[test]
fn a_recipe_is_replaced_only_until_it_is_edited() {
    let desk = Desk::new();
    desk.render("hidden", 3000, 1.0, "engine.wav");
    let again = |flag: &str, status: i32| {
        exits(&mut desk.audio(&format!("match engine.wav --cylinders 6 --effort 0.05 {flag}-o found.yaml")), status)
    };
    [0, 0].iter().for_each(|status| _ = again("", *status));
    let edited = fs::read_to_string(desk.path("found.yaml")).unwrap().replace("pops: 0.3", "pops: 0.9");
    fs::write(desk.path("found.yaml"), &edited).unwrap();
    assert!(again("", 1).contains("--force") && fs::read_to_string(desk.path("found.yaml")).unwrap() == edited);
    again("--force ", 0);
}

#[test]
fn silence_has_no_revs_and_twice_the_cylinders_gets_a_note() {
    let desk = Desk::new();
    desk.render("hidden", 4000, 2.0, "engine.wav");
    desk.ffmpeg("-i engine.wav -af adelay=2000 late.wav");
    let revs = revs(&desk.matched("late.wav --cylinders 6 --effort 0.05 -o found.yaml"));
    assert!(revs.len() > 30 && revs.iter().all(|[time, rpm]| *time > 1.6 && (rpm - 4000.0).abs() < 80.0), "{revs:?}");
    let said = exits(&mut desk.audio("match engine.wav --cylinders 12 --effort 0.05 -o found.yaml"), 0);
    assert!(said.contains("note") && said.contains("cylinders than 12"), "{said}");
}

#[test]
fn what_is_no_such_engine_is_refused_with_what_was_heard() {
    let desk = Desk::new();
    desk.render("hidden", 4000, 3.0, "engine.wav");
    desk.render("hidden", 4000, 0.2, "short.wav");
    desk.ffmpeg("-i engine.wav -af volume=24dB clipped.wav");
    desk.ffmpeg("-i engine.wav -af volume=0 silence.wav");
    desk.ffmpeg("-i engine.wav engine.opus");
    desk.ffmpeg("-f lavfi -i anoisesrc=d=3:c=pink:seed=1 noise.wav");
    desk.ffmpeg("-f lavfi -i sine=f=220:d=3 tone.wav");
    let words = "This is the engine of my car, which I recorded in the garage on a cold morning.";
    exits(Command::new("espeak-ng").arg("-w").arg(desk.path("speech.wav")).arg(words), 0);
    fs::write(desk.path("notes.wav"), "It is a six.").unwrap();
    for (arguments, heard) in [
        ("silence.wav --cylinders 6", "silence.wav is silent"),
        ("short.wav --cylinders 6", "short.wav is too short"),
        ("clipped.wav --cylinders 6", "clipped.wav is heavily clipped"),
        ("speech.wav --cylinders 4", "speech.wav sounds like speech"),
        ("noise.wav --cylinders 6", "noise.wav is noise"),
        ("tone.wav --cylinders 6", "where an engine has dozens"),
        ("engine.wav --cylinders 5", "and not like 5"),
        ("engine.wav --cylinders 8", "and not like 8"),
        ("engine.wav --cylinders 6 --rpm 5500", "sounds like 4000 RPM"),
        ("engine.opus --cylinders 6", "such as Opus"),
        ("notes.wav --cylinders 6", "cannot read notes.wav"),
    ] {
        let said = exits(&mut desk.audio(&format!("match {arguments} -o found.yaml")), 1);
        assert!(said.contains(heard) && !desk.path("found.yaml").exists(), "{arguments}: {said}");
    }
}
