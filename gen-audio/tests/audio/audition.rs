//! `audition` through a sound server of the test's own.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use crate::support::*;

/// A process that ends with the test.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// `command`, set to reach only the server in `home`, and no sound card.
fn at_home<'a>(command: &'a mut Command, home: &Path) -> &'a mut Command {
    fs::write(home.join("no-cards.conf"), "").unwrap();
    command.env("HOME", home).env("XDG_RUNTIME_DIR", home).env("ALSA_CONFIG_PATH", home.join("no-cards.conf"));
    command.env("PULSE_SERVER", format!("unix:{}", home.join("socket").display())).stdin(Stdio::null())
}

fn wait_for(what: &str, mut done: impl FnMut() -> bool) {
    let start = Instant::now();
    while !done() {
        assert!(start.elapsed() < Duration::from_secs(60), "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}

fn start_server(home: &Path) -> Running {
    let mut server = Command::new("pulseaudio");
    at_home(&mut server, home).args(["-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no", "-L"]);
    server.arg(format!("module-native-protocol-unix socket={} auth-anonymous=1", home.join("socket").display()));
    for (name, rate) in [("first", 48_000), ("second", 48_000), ("slow", 22_050)] {
        let properties = format!("sink_name={name} sink_properties=device.description=Sink_{name}");
        server.args(["-L", &format!("module-null-sink {properties} rate={rate} format=float32le norewinds=1")]);
    }
    let server = Running(server.stderr(Stdio::null()).spawn().expect("pulseaudio is not installed"));
    wait_for("the server", || at_home(&mut Command::new("pactl"), home).arg("info").output().unwrap().status.success());
    server
}

fn recipe(second_tone: f32) -> String {
    format!(
        "kind: sound\nnodes:\n  tones: {{ partials: {{ base: 250, orders: {{ 1: 0.3, 3: {second_tone} }} }} }}\noutput: tones\n"
    )
}

/// Checks that 250 Hz plays throughout without a flaw, and that 750 Hz comes in once.
fn assert_changes_cleanly(heard: &[f32]) {
    let start = heard.iter().position(|sample| sample.abs() > 0.25).unwrap() + RATE / 10;
    let windows: Vec<Spectrum> = heard[start..].windows(2400).step_by(600).map(Spectrum::of).collect();
    assert!(windows.len() > 200);
    for (nth, window) in windows.iter().enumerate() {
        assert_near(&format!("the steady tone in window {nth}"), window.tone(250.0), -10.46, 0.1);
        assert!(window.band(1500.0, 24_000.0) < -75.0, "a click in window {nth}");
    }
    let second: Vec<f64> = windows.iter().map(|window| window.tone(750.0).max(-70.0)).collect();
    assert!(second.windows(2).all(|pair| pair[1] > pair[0] - 0.1), "the new tone wavers");
    assert_eq!(second[0], -70.0);
    assert_near("the new tone", second[second.len() - 1], -13.98, 0.1);
}

#[test]
fn a_saved_recipe_is_heard_with_no_dropout_and_a_broken_one_changes_nothing() {
    let home = tempfile::tempdir().unwrap();
    let path = |name: &str| home.path().join(name);
    fs::create_dir(path("recipes")).unwrap();
    fs::write(path("recipes/tone.yaml"), recipe(0.0)).unwrap();
    let _server = start_server(home.path());

    let audition = || {
        let mut audition = command(&path("recipes"));
        at_home(&mut audition, home.path()).args(["audition", "tone"]);
        audition
    };
    assert!(exits(audition().args(["--device", "third"]), 1).contains("there are: Sink_first, Sink_second"));

    // The buffers are long, since other tests keep every core busy.
    let mut parec = Command::new("parec");
    at_home(&mut parec, home.path()).args([
        "-d",
        "second.monitor",
        "--format=float32le",
        "--rate=48000",
        "--channels=1",
    ]);
    let _recorder =
        Running(parec.arg("--latency-msec=200").stdout(File::create(path("heard")).unwrap()).spawn().unwrap());
    let mut playing = audition();
    playing.args(["--device", "SECOND", "--buffer", "1500", "--record"]).arg(path("recorded.wav"));
    let _playing = Running(playing.stderr(File::create(path("log")).unwrap()).spawn().unwrap());

    let heard = || -> Vec<f32> {
        fs::read(path("heard")).unwrap().as_chunks().0.iter().map(|bytes| f32::from_le_bytes(*bytes)).collect()
    };
    let said = |text: &str| fs::read_to_string(path("log")).unwrap().contains(text);
    let listen_for = |seconds: usize| {
        let until = heard().len() + seconds * RATE;
        wait_for("the recording", || heard().len() >= until);
    };
    wait_for("sound", || peak(&heard()) > 0.25);
    fs::write(path("recipes/tone.yaml"), recipe(0.2).replace("base", "bass")).unwrap();
    wait_for("the error", || said("unknown port `bass`") && said("tone.yaml:3") && said("plays on"));
    listen_for(1);
    fs::write(path("recipes/tone.yaml"), recipe(0.2)).unwrap();
    wait_for("the reload", || said("Reloaded"));
    listen_for(3);

    assert_changes_cleanly(&heard());
    assert_changes_cleanly(&read_wav(&path("recorded.wav")));
}

#[test]
fn the_sound_moves_to_each_new_default_device_and_outlives_its_server() {
    let home = tempfile::tempdir().unwrap();
    let path = |name: &str| home.path().join(name);
    fs::create_dir(path("recipes")).unwrap();
    fs::write(path("recipes/tone.yaml"), recipe(0.0)).unwrap();
    let server = start_server(home.path());
    let mut audition = command(&path("recipes"));
    at_home(&mut audition, home.path()).args(["audition", "tone", "--buffer", "1500"]);
    let _playing = Running(audition.stderr(File::create(path("log")).unwrap()).spawn().unwrap());
    let says = |text: &str| wait_for(text, || fs::read_to_string(path("log")).unwrap().trim_end().ends_with(text));
    let is_heard_on = |sink: &str| {
        let mut parec = Command::new("parec");
        at_home(&mut parec, home.path()).args([
            "--format=float32le",
            "--rate=48000",
            "--channels=1",
            "--latency-msec=200",
        ]);
        parec.arg(format!("--device={sink}.monitor")).stdout(File::create(path(sink)).unwrap());
        let _recorder = Running(parec.spawn().unwrap());
        wait_for(&format!("the tone, at its pitch and level, on {sink}"), || {
            let bytes = fs::read(path(sink)).unwrap();
            let heard: Vec<f32> = bytes.as_chunks().0.iter().map(|bytes| f32::from_le_bytes(*bytes)).collect();
            heard.last_chunk::<9600>().is_some_and(|last| (Spectrum::of(last).tone(250.0) + 10.46).abs() < 0.2)
        });
    };
    is_heard_on("first");

    exits(at_home(&mut Command::new("pactl"), home.path()).args(["set-default-sink", "slow"]), 0);
    says("The sound is now on Sink_slow.");
    is_heard_on("slow");

    drop(server);
    says("The sound will be back when there is one.");
    let _server = start_server(home.path());
    says("The sound is now on Sink_first.");
    is_heard_on("first");
}

#[test]
fn with_no_device_it_points_to_render() {
    let home = tempfile::tempdir().unwrap();
    let said = exits(at_home(&mut command(&recipes()), home.path()).args(["audition", "v8"]), 1);
    assert!(said.starts_with("error: there is no sound device") && said.contains("paddock audio render v8"), "{said}");
}

#[cfg(unix)]
#[test]
fn a_recording_replaces_an_older_one_only_when_it_is_finished() {
    let home = tempfile::tempdir().unwrap();
    let (path, _server) = (home.path().join("take.wav"), start_server(home.path()));
    fs::write(&path, "the last take").unwrap();
    let audition = |limit: &str| {
        let (inner, mut shell) = (command(&recipes()), Command::new("sh"));
        at_home(&mut shell, home.path()).args(["-c", &format!("trap '' XFSZ; ulimit -f {limit}; exec \"$0\" \"$@\"")]);
        shell.arg(inner.get_program()).args(inner.get_args()).args(["audition", "six", "--record"]).arg(&path);
        shell
    };
    assert!(exits(&mut audition("20"), 1).contains("cannot write"));
    assert_eq!(fs::read(&path).unwrap(), b"the last take");

    let mut playing = Running(audition("unlimited").stderr(Stdio::null()).spawn().unwrap());
    let sizes = || fs::read_dir(home.path()).unwrap().flatten().filter_map(|file| Some(file.metadata().ok()?.len()));
    wait_for("half a second of sound", || sizes().any(|size| size > RATE as u64));
    assert_eq!(fs::read(&path).unwrap(), b"the last take");
    assert!(Command::new("kill").args(["-INT", &playing.0.id().to_string()]).status().unwrap().success());
    assert!(playing.0.wait().unwrap().success());
    assert!(peak(&read_wav(&path)) > 0.02);
}
