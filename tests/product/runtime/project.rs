//! A small project, and a game that plays it while a test changes and rebuilds it.

use std::io::{BufRead, BufReader, Lines};
use std::process::{Child, ChildStdout, Command, Stdio};

use super::QUICK;
use crate::support::{Sandbox, run};

pub(super) const CAR: &str = "recipes/car.yaml";
pub(super) const LEVEL: &str = "recipes/yard.yaml";

const YARD: &str = "\
extends: builtin:outdoors
ground: { size: 900 m, material: concrete }
player: { seated_in: car }
vehicles:
  car: { use: car, at: { along: 0 m } }
";

/// The player sits in `car`, on a wide, empty yard. `files` add to that, or replace it.
pub(super) fn project(files: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::new();
    for (file, text) in [(CAR, "extends: builtin:car\n"), (LEVEL, YARD)].iter().chain(files) {
        sandbox.write(file, text);
    }
    build(&sandbox);
    sandbox
}

pub(super) fn build(sandbox: &Sandbox) {
    run(sandbox.paddock().arg("build"));
}

pub(super) fn append(sandbox: &Sandbox, file: &str, lines: &str) {
    sandbox.write(file, format!("{}{lines}\n", sandbox.read(file)));
}

pub(super) fn headless(sandbox: &Sandbox, script: &str) -> Command {
    let mut command = sandbox.paddock();
    command.args(["play", "--headless", "--script"]).arg(sandbox.write("test.play", script)).args(QUICK);
    command.env("XDG_RUNTIME_DIR", sandbox.dir());
    command
}

pub(super) struct Playing {
    game: Child,
    lines: Lines<BufReader<ChildStdout>>,
}

impl Playing {
    pub(super) fn start(command: &mut Command) -> Self {
        let mut game = command.stdout(Stdio::piped()).spawn().unwrap();
        Self { lines: BufReader::new(game.stdout.take().unwrap()).lines(), game }
    }

    /// Waits for the script to `print` the fact.
    #[track_caller]
    pub(super) fn cue(&mut self, fact: &str) -> String {
        let start = format!("{fact} = ");
        let found = self.lines.find_map(|line| line.unwrap().strip_prefix(&start).map(str::to_owned));
        found.unwrap_or_else(|| panic!("the script ended before it printed `{fact}`"))
    }

    #[track_caller]
    pub(super) fn number(&mut self, fact: &str) -> f32 {
        self.cue(fact).parse().unwrap()
    }

    #[track_caller]
    pub(super) fn passes(mut self) {
        assert!(self.game.wait().unwrap().success(), "the script failed");
    }
}

impl Drop for Playing {
    fn drop(&mut self) {
        let _ = self.game.kill().and_then(|()| self.game.wait());
    }
}
