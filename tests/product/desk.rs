//! A private X server and a private sound server, for a game in a real window.

use std::fs::File;
use std::io::{BufRead, BufReader, Lines};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

use crate::support::{Sandbox, run};

/// A process that ends with the test, however that ends.
pub(crate) struct Running(pub(crate) Child);

impl Running {
    pub(crate) fn start(command: &mut Command) -> Self {
        Self(command.spawn().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}")))
    }

    /// Its exit status.
    pub(crate) fn ends(&mut self) -> Option<i32> {
        wait_for("it to end", || self.0.try_wait().unwrap().is_some());
        self.0.wait().unwrap().code()
    }

    pub(crate) fn lines(&mut self) -> Lines<BufReader<ChildStdout>> {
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

#[track_caller]
pub(crate) fn wait_for(what: &str, mut ready: impl FnMut() -> bool) {
    let start = Instant::now();
    while !ready() {
        assert!(start.elapsed() < Duration::from_secs(90), "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}

/// A screen and a loudspeaker.
pub(crate) struct Desk {
    pub(crate) sandbox: Sandbox,
    display: String,
    _servers: Vec<Running>,
}

impl Desk {
    pub(crate) fn new() -> Self {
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

    pub(crate) fn joined(&self, mut command: Command) -> Command {
        let dir = self.sandbox.dir();
        command
            .env("DISPLAY", &self.display)
            .env_remove("WAYLAND_DISPLAY")
            .env("XDG_RUNTIME_DIR", dir)
            .env("HOME", dir);
        command.env("PULSE_SERVER", format!("unix:{}/pulse.socket", dir.display()));
        command
    }

    pub(crate) fn xdotool(&self, words: &str) -> String {
        run(self.joined(Command::new("xdotool")).args(words.split(' ')))
    }

    /// The one that has `word` in its title, once it is on the screen.
    pub(crate) fn window(&self, word: &str) -> String {
        let mut search = self.joined(Command::new("xdotool"));
        search.args(["search", "--onlyvisible", "--name", word]);
        wait_for("a window", || search.output().unwrap().status.success());
        run(&mut search).trim().to_owned()
    }

    pub(crate) fn pactl(&self, words: &str) -> String {
        run(self.joined(Command::new("pactl")).args(words.split(' ')))
    }

    /// What is on the screen. Xvfb keeps it in an XWD file, which ends with the pixels.
    pub(crate) fn screen(&self) -> image::RgbImage {
        let dump = std::fs::read(self.sandbox.dir().join("Xvfb_screen0")).unwrap();
        let pixels = dump[dump.len() - 640 * 480 * 4..].as_chunks().0.iter();
        image::RgbImage::from_vec(640, 480, pixels.flat_map(|[blue, green, red, _]| [*red, *green, *blue]).collect())
            .unwrap()
    }

    /// The next second of sound.
    pub(crate) fn listen(&self) -> Vec<f32> {
        let path = self.sandbox.dir().join("heard.raw");
        let length = || std::fs::metadata(&path).unwrap().len() as usize / 4 * 4;
        let (start, second) = (length(), 4 * 48_000);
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
