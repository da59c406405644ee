//! The spine with real key presses, in a real window on a private X server, heard through a private sound server.

mod live;

use std::fs::File;
use std::io::{BufRead, BufReader, Lines};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

use super::{QUICK, SAMPLE_RATE, assert_fires_at, is_red, picture, play, share};
use crate::support::{Sandbox, root, run};

/// A process that ends with the test, however that ends.
struct Running(Child);

impl Running {
    fn start(command: &mut Command) -> Self {
        Self(command.spawn().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}")))
    }

    fn lines(&mut self) -> Lines<BufReader<ChildStdout>> {
        BufReader::new(self.0.stdout.take().unwrap()).lines()
    }
}

impl Drop for Running {
    /// By a signal that it can catch, so that a server takes its socket away with it.
    fn drop(&mut self) {
        if let Ok(None) = self.0.try_wait() {
            let _ = Command::new("sh").args(["-c", &format!("kill {}", self.0.id())]).status();
            let _ = self.0.wait();
        }
    }
}

fn wait_for(what: &str, mut ready: impl FnMut() -> bool) {
    let mut tries = (0..1200).inspect(|_| std::thread::sleep(Duration::from_millis(50)));
    assert!(tries.any(|_| ready()), "gave up waiting for {what}");
}

/// A screen and a loudspeaker.
struct Desk {
    sandbox: Sandbox,
    display: String,
    _servers: Vec<Running>,
}

impl Desk {
    fn new() -> Self {
        let mut screen = Command::new("Xvfb");
        screen.args(["-displayfd", "1", "-screen", "0", "640x480x24", "-nolisten", "tcp", "-noreset"]);
        let sandbox = Sandbox::new();
        screen.arg("-fbdir").arg(sandbox.dir());
        let mut screen = Running::start(screen.stdout(Stdio::piped()).stderr(Stdio::null()));
        let display = format!(":{}", screen.lines().next().expect("Xvfb did not start").unwrap());
        let mut desk = Self { sandbox, display, _servers: vec![screen] };

        let socket = format!(
            "module-native-protocol-unix socket={}/pulse.socket auth-anonymous=1",
            desk.sandbox.dir().display()
        );
        let mut server = desk.joined(Command::new("pulseaudio"));
        server.args(["-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no", "-L", &socket]);
        server.args(["-L", "module-null-sink sink_name=speaker rate=48000 norewinds=1"]).stderr(Stdio::null());
        desk._servers.push(Running::start(&mut server));
        wait_for("the sound server", || {
            desk.joined(Command::new("pactl")).arg("info").output().unwrap().status.success()
        });

        let mut recorder = desk.joined(Command::new("parec"));
        recorder.args([
            "-d",
            "speaker.monitor",
            "--latency-msec=20",
            "--format=float32le",
            "--rate=48000",
            "--channels=1",
        ]);
        desk._servers
            .insert(0, Running::start(recorder.stdout(File::create(desk.sandbox.dir().join("heard.raw")).unwrap())));
        desk
    }

    fn joined(&self, mut command: Command) -> Command {
        let dir = self.sandbox.dir();
        command
            .env("DISPLAY", &self.display)
            .env_remove("WAYLAND_DISPLAY")
            .env("XDG_RUNTIME_DIR", dir)
            .env("HOME", dir);
        command.env("PULSE_SERVER", format!("unix:{}/pulse.socket", dir.display()));
        command
    }

    fn xdotool(&self, words: &str) -> String {
        run(self.joined(Command::new("xdotool")).args(words.split(' ')))
    }

    /// What is on the screen. Xvfb keeps it in an XWD file, which ends with the pixels.
    fn screen(&self) -> image::RgbImage {
        let dump = std::fs::read(self.sandbox.dir().join("Xvfb_screen0")).unwrap();
        let pixels = dump[dump.len() - 640 * 480 * 4..].as_chunks().0.iter();
        image::RgbImage::from_vec(640, 480, pixels.flat_map(|[blue, green, red, _]| [*red, *green, *blue]).collect())
            .unwrap()
    }

    /// The next second of sound.
    fn listen(&self) -> Vec<f32> {
        let path = self.sandbox.dir().join("heard.raw");
        let length = || std::fs::metadata(&path).unwrap().len() as usize / 4 * 4;
        let (start, second) = (length(), 4 * SAMPLE_RATE as usize);
        wait_for("a second of sound", || length() >= start + second);
        std::fs::read(&path).unwrap()[start..start + second]
            .as_chunks()
            .0
            .iter()
            .copied()
            .map(f32::from_le_bytes)
            .collect()
    }
}

#[test]
fn real_keys_play_the_spine_in_a_real_window_and_it_is_heard() {
    let desk = Desk::new();
    let mut game = desk.joined(play(&desk.sandbox));
    game.args(QUICK)
        .args(["--shot", "last.png", "--script"])
        .arg(root().join("tests/product/runtime/watch_the_keys.play"));
    let mut game = Running::start(game.stdout(Stdio::piped()));
    let mut lines = game.lines();
    // The script presses nothing. It prints a fact when it has seen what the last keys should have done.
    let mut cue = |fact: &str| {
        let line = lines.next().unwrap_or_else(|| panic!("the script ended before it printed `{fact}`")).unwrap();
        line.strip_prefix(&format!("{fact} = ")).unwrap_or_else(|| panic!("expected `{fact}`, not `{line}`")).to_owned()
    };

    assert_eq!(cue("phase"), "on_foot");
    let window = desk.xdotool("search --sync --name Paddock").trim().to_owned();
    desk.xdotool(&format!("windowfocus --sync {window} keydown w"));
    assert_eq!(cue("prompt"), "car.driver");
    desk.xdotool("keyup w key e");
    let idle: f32 = cue("rpm").parse().unwrap();
    assert_fires_at(&desk.listen(), idle, 0.03);

    desk.xdotool("key z keydown w");
    let revs: f32 = cue("rpm").parse().unwrap();
    assert!(revs > 5.0 * idle, "{revs} rpm");
    // It bounces off the rev limiter.
    assert_fires_at(&desk.listen(), revs, 0.06);

    desk.xdotool("key x");
    cue("speed");
    desk.xdotool("keyup w keydown space keydown d");
    cue("particles.tyre_smoke");
    desk.xdotool("keyup d");
    cue("speed");
    desk.xdotool("keyup space key e");
    assert_eq!(cue("phase"), "on_foot");

    desk.xdotool("mousemove_relative 150 0");
    cue("camera.heading");
    desk.xdotool(&format!("windowunmap --sync {window} sleep 0.5 windowmap --sync {window}"));
    desk.xdotool(&format!("windowsize --sync {window} 400 300 windowfocus --sync {window} sleep 0.5 key v"));
    assert_eq!(cue("camera"), "first-person");
    assert!(game.0.wait().unwrap().success());
    let last = picture(&desk.sandbox, "last.png");
    assert_eq!(last.dimensions(), (400, 300));
    assert!(share(&last, [0.3, 0.7], is_red) > 0.03, "the car is not in the last picture");
}

#[test]
fn sigterm_closes_the_window_of_a_bare_paddock_and_saves() {
    let desk = Desk::new();
    desk.sandbox.copy_in(&root().join("tests/product/network/rejoin/recipes"), "recipes");
    desk.sandbox.write("controls.play", "fuel bike 0.5\nprint players\n");
    let mut game = Running::start(desk.joined(desk.sandbox.paddock()).stdout(Stdio::piped()));
    let mut lines = game.lines();
    assert!(lines.any(|line| line.unwrap() == "players = 1"));
    run(Command::new("sh").args(["-c", &format!("kill {}", game.0.id())]));
    assert!(game.0.wait().unwrap().success());
    assert!(desk.sandbox.read("saves/yard.json").contains("litres"));
}
