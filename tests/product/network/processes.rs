//! The command as a server and as its clients, on loopback. Each server has the system choose its port.

use std::io::{BufRead, BufReader, Lines, Read};
use std::net::UdpSocket;
use std::process::{Child, ChildStderr, Command, Stdio};

use paddock_net::{Error, Guest, Identity, Invitation, MOST_PLAYERS};

use crate::support::{Sandbox, demo, exits, fails, paddock, run};

/// It is killed when the test ends.
pub(super) struct Process(pub(super) Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

impl Process {
    pub(super) fn start(command: &mut Command) -> Self {
        Self(command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap())
    }

    /// Waits for the next line of its stdout, and reads no further.
    #[track_caller]
    pub(super) fn prints(&mut self, line: &str) {
        let mut said = vec![0; line.len() + 1];
        if self.0.stdout.as_mut().unwrap().read_exact(&mut said).is_err() {
            panic!("it ended before `{line}`: {:?}", self.0.stderr.take().map(std::io::read_to_string));
        }
        assert_eq!(String::from_utf8_lossy(&said).trim_end(), line);
    }

    /// Its stderr, once it has ended with status 1.
    #[track_caller]
    pub(super) fn fails(mut self) -> String {
        let stderr = std::io::read_to_string(self.0.stderr.take().unwrap()).unwrap();
        assert_eq!(self.0.wait().unwrap().code(), Some(1), "{stderr}");
        stderr
    }

    /// Its stdout, once it has ended with `status`.
    #[track_caller]
    pub(super) fn ends_with(mut self, status: i32) -> String {
        let [stdout, stderr] = [
            std::io::read_to_string(self.0.stdout.take().unwrap()).unwrap(),
            self.0.stderr.take().map(|stderr| std::io::read_to_string(stderr).unwrap()).unwrap_or_default(),
        ];
        assert_eq!(self.0.wait().unwrap().code(), Some(status), "{stdout}\n{stderr}");
        stdout
    }
}

pub(super) struct Host {
    pub(super) process: Process,
    pub(super) address: String,
    pub(super) log: Lines<BufReader<ChildStderr>>,
}

impl Host {
    pub(super) fn start(command: &mut Command) -> Self {
        let mut process = Process::start(command.args(["--host", "0"]));
        let mut log = BufReader::new(process.0.stderr.take().unwrap()).lines();
        let line = log.next().unwrap().unwrap();
        let address = line.split(' ').find(|word| word.starts_with("127.0.0.1:")).expect(&line).to_owned();
        Self { process, address, log }
    }

    #[track_caller]
    pub(super) fn says(&mut self, line: &str) {
        assert_eq!(self.log.next().unwrap().unwrap(), line);
    }
}

pub(super) fn headless() -> Command {
    let mut command = paddock();
    // Servers that ran at once would share the demo's save.
    command.env_remove("PADDOCK_PASSWORD").args(["play", "--headless", "--no-save", "--out"]).arg(demo());
    command
}

fn scripted(sandbox: &Sandbox, name: &str, script: &str) -> Command {
    let mut command = headless();
    command.arg("--script").arg(sandbox.write(name, script));
    command
}

#[test]
fn two_processes_press_e_on_one_tick_and_one_is_rolled_back_and_told_why() {
    // On a busy machine a player may not be at the door by the agreed time, and then nothing has been tried.
    for time in [7, 20, 60] {
        let (sandbox, host) = (Sandbox::new(), Host::start(&mut headless()));
        let players = ["2.3,0,0.3", "1.7,0,1.7"].map(|place| {
            let script = format!(
                "walk to car+{place}\nlook at car.driver\nwait until time >= {time} within 90 s\nprint time\n\
                 press E\nprint phase\nwait 2 s\nprint phase notice events.seated car.driver.taken players\nwait 2 s"
            );
            Process::start(scripted(&sandbox, place, &script).args(["--join", &host.address]))
        });
        let mut said = players.map(|player| player.ends_with(0));
        said.sort();
        let [(loser_pressed, loser), (winner_pressed, winner)] = [0, 1].map(|it| said[it].split_once('\n').unwrap());
        if loser_pressed == winner_pressed {
            let outcome = |phase, notice, count| {
                format!(
                    "phase = entering\nphase = {phase}\nnotice = {notice}\nevents.seated = {count}\n\
                     car.driver.taken = true\nplayers = 2\n"
                )
            };
            assert_eq!([loser, winner], [outcome("on_foot", "That seat is taken", 0), outcome("seated", "none", 1)]);
            return;
        }
    }
    panic!("the players never pressed on the same tick");
}

#[test]
fn a_passenger_hears_and_sees_the_hosts_driving_and_is_told_when_the_game_closes() {
    let sandbox = Sandbox::new();
    let driving = "walk to car.driver\nlook at car.driver\npress E\nwait until car.passenger.taken within 90 s\n\
                   wait 3 s\nhold W A for 3 s\nhold Space for 1 s\nwait until players < 2 within 90 s\n\
                   expect not car.passenger.taken\nwait until players > 1 within 90 s";
    let mut host = Host::start(scripted(&sandbox, "host.play", driving).args(["--password", "two words"]));
    // Numbers go in the order of joining, and the host's own player joins only when it has loaded the level.
    // It and the server say so from two threads.
    let mut lines: Vec<_> = host.log.by_ref().take(3).map(Result::unwrap).collect();
    lines.sort();
    assert_eq!(lines, ["player 1 joined", "reloading and tuning are off in a network game", "you are player 1"]);
    let riding = "walk to 3,0\nwait until car.driver.taken within 90 s\nwalk to car+0,0,3.6\nwalk to car+-1.8,0,2.5\n\
                  walk to car.passenger\nlook at car.passenger\npress E\n\
                  wait until events.seated > 0\nwatch rpm\nwatch steer\nwatch particles.tyre_smoke\nhold S\n\
                  wait until speed > 5\nwait until speed < 4\nwait 0.5\nexpect seat is passenger\n\
                  expect rpm.max > 3000\nexpect steer.max > 0.9\nexpect particles.tyre_smoke.max > 0\nexpect voices > 0";
    let join = |name, script| {
        let mut command = scripted(&sandbox, name, script);
        command.env("PADDOCK_PASSWORD", "two words").args(["--join", &host.address]);
        command
    };
    let heard = sandbox.dir().join("heard.wav");
    run(join("rider.play", riding).arg("--report").arg(sandbox.dir().join("report.json")).arg("--wav").arg(&heard));
    let loudest = hound::WavReader::open(heard).unwrap().into_samples::<i16>().map(Result::unwrap).max();
    assert!(loudest > Some(3000), "{loudest:?}");
    let report: serde_json::Value = serde_json::from_str(&sandbox.read("report.json")).unwrap();
    assert_eq!(report["network"]["player"], 2);
    assert!(report["network"]["bytes_received"].as_u64() > Some(10_000), "{report}");
    std::thread::sleep(std::time::Duration::from_secs(1));
    assert!(fails(&mut join("late.play", "wait 90 s")).contains("the host has closed the game"));
    ["player 2 joined", "player 2 left", "player 2 joined"].iter().for_each(|line| host.says(line));
    host.process.ends_with(0);
}

#[test]
fn a_player_who_falls_silent_times_out_and_frees_the_seat() {
    let (sandbox, mut host) = (Sandbox::new(), Host::start(&mut headless()));
    let script = "walk to car.driver\nlook at car.driver\npress E\nwait 2 s\nprint phase\nwait 90 s";
    let mut player = Process::start(scripted(&sandbox, "a.play", script).args(["--join", &host.address]));
    let said = BufReader::new(player.0.stdout.take().unwrap()).lines().next();
    assert_eq!(said.unwrap().unwrap(), "phase = seated");
    drop(player);
    host.says("player 1 joined");
    host.says("player 1 timed out");
    run(scripted(&sandbox, "b.play", "wait 0.5\nexpect car.driver.offered").args(["--join", &host.address]));
}

#[test]
fn whoever_cannot_join_is_told_why() {
    let (sandbox, host) = (Sandbox::new(), Host::start(headless().args(["--password", "sesame"])));
    let refusal = |command: &mut Command| fails(command.args(["--join", &host.address]));
    assert_eq!(refusal(&mut headless()), "error: the host needs a password: give it with --password\n");
    assert_eq!(refusal(headless().args(["--password", "Sesame"])), "error: the host refused the password\n");
    for command in ["sit car", "put car at 0,0", "tune list", "wait for build"] {
        let said = refusal(scripted(&sandbox, "a.play", command).args(["--password", "sesame"]));
        assert!(said.contains("in a network game"), "{said}");
    }

    // Binaries may differ between platforms, so only the text is compared.
    sandbox.copy_in(demo(), "out");
    let mut manifest: serde_json::Value = serde_json::from_str(&sandbox.read("out/manifest.json")).unwrap();
    for file in ["map/car.json", "map/car.glb", "audio/v8.json"] {
        manifest["files"][file]["hash"] = "0".repeat(32).into();
    }
    sandbox.write("out/manifest.json", manifest.to_string());
    let said = refusal(sandbox.paddock().args(["play", "--headless", "--password", "sesame", "--out", "out"]));
    assert!(said.contains("differs from the host's in audio/v8.json, map/car.json: build"), "{said}");

    let said = fails(headless().args(["--host", &host.address]));
    assert!(said.contains(&format!("cannot listen on {}", host.address)), "{said}");
    exits(headless().args(["--password", "sesame"]), 2);
    exits(headless().args(["--host", "--join", &host.address]), 2);
}

#[test]
fn a_player_who_lacks_the_hosts_level_is_told_how_to_get_it() {
    let said = Invitation::new(&super::OUT, "played_level", None).check(&super::OUT).unwrap_err().to_string();
    assert!(said.contains("`played_level`") && said.ends_with("or give the same --track"), "{said}");
}

#[test]
fn a_full_game_says_so() {
    let host = Host::start(&mut headless());
    let connect = || Guest::connect(host.address.parse().unwrap(), None, &Identity::random(None));
    let _guests: Vec<_> = (0..MOST_PLAYERS).map(|_| connect().unwrap()).collect();
    assert!(matches!(connect(), Err(Error::Full)));
    assert_eq!(fails(headless().args(["--join", &host.address])), "error: the game is full: it has 16 players\n");
}

/// The test stands between a player and the host, where it hears everything and can send as either.
#[test]
fn the_password_is_never_on_the_wire_and_noise_harms_neither_end() {
    const PASSWORD: &str = "correct horse";
    let (sandbox, host) = (Sandbox::new(), Host::start(headless().args(["--password", PASSWORD])));
    let relay = UdpSocket::bind("127.0.0.1:0").unwrap();
    relay.set_read_timeout(Some(std::time::Duration::from_millis(100))).unwrap();
    let mut command = scripted(&sandbox, "a.play", "hold W for 2 s\nwait 0.5\nexpect z > 2");
    let mut player =
        Process::start(command.args(["--password", PASSWORD, "--join"]).arg(relay.local_addr().unwrap().to_string()));
    let (server, mut client, mut heard, mut buffer) = (host.address.parse().unwrap(), None, Vec::new(), [0; 2048]);
    let mut prefixes = (1..=255_u8).cycle();
    while player.0.try_wait().unwrap().is_none() {
        let Ok((length, from)) = relay.recv_from(&mut buffer) else { continue };
        let to = if from == server { client.unwrap() } else { (client.insert(from), server).1 };
        relay.send_to(&buffer[..length], to).unwrap();
        heard.extend_from_slice(&buffer[..length]);
        for length in [0, 18, 40] {
            relay.send_to(&vec![prefixes.next().unwrap(); length], to).unwrap();
        }
    }
    player.ends_with(0);
    let has = |text: &str| heard.windows(text.len()).any(|bytes| bytes == text.as_bytes());
    assert!(heard.len() > 20_000 && has("PADDOCK") && !has(PASSWORD) && !has("map/car.json"));
}

#[cfg(target_os = "linux")]
#[test]
fn playing_alone_opens_no_socket() {
    let sandbox = Sandbox::new();
    let sockets = |command: &mut Command| {
        let mut process = Process::start(command.stdin(Stdio::null()));
        let mut printed = BufReader::new(process.0.stdout.take().unwrap());
        printed.read_line(&mut String::new()).unwrap();
        let files = std::fs::read_dir(format!("/proc/{}/fd", process.0.id())).unwrap();
        let targets = files.filter_map(|file| std::fs::read_link(file.ok()?.path()).ok());
        targets.filter(|target| target.to_string_lossy().starts_with("socket:")).count()
    };
    let script = "wait 1 s\nprint time\nwait 60 min";
    assert_eq!(sockets(&mut scripted(&sandbox, "a.play", script)), 0);
    assert_eq!(sockets(scripted(&sandbox, "a.play", script).args(["--host", "0"])), 2);
}
