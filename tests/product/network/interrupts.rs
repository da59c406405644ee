//! Ctrl-C and SIGTERM end a game as quitting does.

use std::process::Command;

use super::identity::{game, lock_the_car, playing, save, yard};
use super::processes::{Host, Process};
use crate::support::run;

fn signal(process: &Process, name: &str) {
    run(Command::new("sh").args(["-c", &format!("kill -s {name} {}", process.0.id())]));
}

#[test]
fn a_server_saves_and_tells_its_guests() {
    for (name, has_player, status) in [("INT", false, 0), ("TERM", false, 0), ("TERM", true, 143)] {
        let project = yard();
        let mut server = game(&project, &project, "host");
        if has_player {
            server = playing(server, &project, "wait 5 min");
        }
        let mut host = Host::start(server.args(["--save", "saves/yard.json", "--report", "report.json"]));
        if has_player {
            host.log.by_ref().find(|line| line.as_ref().unwrap() == "you are player 1");
        }
        let guest = lock_the_car(game(&project, &project, "guest"), &project, &["--join", &host.address]);
        signal(&host.process, name);
        assert!(guest.fails().ends_with("error: the host has closed the game\n"));
        host.process.ends_with(status);
        assert_eq!(save(&project)["vehicles"]["car"]["locked_by"], 2);
        assert!(project.read("report.json").contains("\"yard\""));
    }
}

#[test]
fn a_guest_tells_the_host_and_finishes_its_recording() {
    let project = yard();
    let mut host = Host::start(&mut game(&project, &project, "host"));
    let mut guest = playing(game(&project, &project, "guest"), &project, "wait 0.5 s\nprint players\nwait 5 min");
    let mut guest = Process::start(guest.args(["--join", &host.address, "--wav", "heard.wav"]));
    guest.prints("players = 1");
    signal(&guest, "INT");
    guest.ends_with(130);
    ["player 1 joined", "player 1 left"].iter().for_each(|line| host.says(line));
    assert!(hound::WavReader::open(project.dir().join("heard.wav")).unwrap().duration() > 20_000);
}

#[test]
fn a_game_alone_saves_though_the_signal_comes_twice_and_a_later_one_ends_it_if_it_is_stuck() {
    let project = yard();
    let start = |script: &str| {
        let mut game = playing(game(&project, &project, "me"), &project, script);
        let mut game = Process::start(game.args(["--save", "saves/yard.json"]));
        game.prints("players = 1");
        game
    };
    // Paused, it never comes to its next save.
    let game = start(&format!("fuel bike 0.5\npress Esc\nprint players\n{}", "wait 60 min\n".repeat(1000)));
    run(Command::new("sh").args(["-c", &format!("kill {0}; kill {0}; true", game.0.id())]));
    game.ends_with(143);
    assert!(save(&project)["vehicles"]["bike"]["litres"].is_number());

    // Nobody reads what it prints, so it stops when the pipe is full.
    let mut game = start(&"print players\n".repeat(50_000));
    while game.0.try_wait().unwrap().is_none() {
        signal(&game, "INT");
        std::thread::sleep(std::time::Duration::from_millis(300));
    }
    assert_eq!(game.0.wait().unwrap().code(), Some(130));
}
