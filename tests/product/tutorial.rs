//! Follows `docs/tutorial.md` and `docs/car-from-scratch.md` as they are written.
//!
//! | On the page | Is |
//! |---|---|
//! | `sh` | Commands to run. The game is run headless |
//! | `yaml`, `diff` | A new text for, or an edit of, the file that the first line names |
//! | `text` | Pieces of what the step before printed |
//! | A picture | What the last `--view` showed. `PADDOCK_BLESS=1` remakes it |
#![cfg(unix)]

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use crate::support::{Sandbox, exits, root, search_path};

/// A build that takes this long has hung.
const PATIENCE: Duration = Duration::from_secs(600);

/// `paddock watch`, with the lines that it prints.
struct Watcher(Child, Receiver<String>);

impl Watcher {
    fn start(mut command: Command) -> Self {
        let ((reader, writer), (sender, lines)) = (std::io::pipe().unwrap(), mpsc::channel());
        let child = command.stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
        std::thread::spawn(move || BufReader::new(reader).lines().try_for_each(|line| sender.send(line.unwrap())));
        Self(child, lines)
    }

    /// All that it prints up to the end of its next build, which must succeed.
    fn next_build(&self) -> String {
        let mut printed = String::new();
        loop {
            let line = self.1.recv_timeout(PATIENCE).unwrap_or_else(|error| panic!("{error} after: {printed}"));
            printed += &format!("{line}\n");
            assert!(!line.contains("The build failed"), "{printed}");
            if line.starts_with("out: ") {
                return printed;
            }
        }
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

struct Reader {
    watcher: Option<Watcher>,
    sandbox: Sandbox,
    folder: PathBuf,
    /// By the last step.
    printed: String,
}

impl Reader {
    fn shell(&self, line: &str) -> Command {
        let mut shell = Command::new("sh");
        shell.arg("-c").arg(format!("exec {line}")).current_dir(&self.folder).env("PATH", search_path(&[]));
        shell.env("NO_COLOR", "1").env("SHOT", self.sandbox.dir().join("shot.png"));
        let settings = self.sandbox.write("gitconfig", "[user]\nname = Reader\nemail = reader@example.com\n");
        shell.env("GIT_CONFIG_GLOBAL", settings);
        shell
    }

    fn run(&mut self, line: &str) {
        let (flags, status) = match line.split(' ').collect::<Vec<_>>()[..] {
            ["cd", folder] => return self.folder.push(folder),
            ["paddock", "watch"] => {
                self.printed = self.watcher.insert(Watcher::start(self.shell(line))).next_build();
                return;
            }
            ["paddock", "play"] => ("--headless", 0),
            ["paddock", "play", "--view", ..] => ("--size 800x450 --shot \"$SHOT\"", 0),
            ["paddock", "diff", ..] => ("", 3),
            _ => ("", 0),
        };
        let output = exits(&mut self.shell(&format!("{line} {flags}")), status);
        self.printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    }

    fn edit(&mut self, language: &str, lines: &[&str]) {
        let path = self.folder.join(lines[0].strip_prefix("# ").unwrap());
        let marked =
            |mark: char| lines.iter().filter_map(|line| line.strip_prefix(mark)).collect::<Vec<_>>().join("\n");
        let old = fs::read_to_string(&path).unwrap_or_default();
        let new = if language == "diff" { old.replacen(&marked('-'), &marked('+'), 1) } else { lines.join("\n") };
        assert_ne!(old, new, "{lines:?}");
        fs::rename(self.sandbox.write("saving", new), path).unwrap();
        self.printed = self.watcher.as_ref().unwrap().next_build();
    }
}

fn follow(page: &str) -> Reader {
    let sandbox = Sandbox::new();
    let mut reader = Reader { watcher: None, folder: sandbox.dir().to_owned(), sandbox, printed: String::new() };
    let page = fs::read_to_string(root().join("docs").join(page)).unwrap();
    let mut lines = page.lines();
    while let Some(line) = lines.next() {
        if let Some((_, file)) = line.strip_prefix("![").and_then(|line| line.strip_suffix(')')?.split_once("](")) {
            let picture = root().join("docs").join(file);
            if std::env::var_os("PADDOCK_BLESS").is_some() {
                fs::copy(reader.sandbox.dir().join("shot.png"), &picture).unwrap();
            }
            assert!(picture.exists(), "{file} is missing");
        }
        let Some(language) = line.strip_prefix("```") else { continue };
        let block: Vec<&str> = lines.by_ref().take_while(|line| *line != "```").collect();
        let printed = std::mem::take(&mut reader.printed);
        if language == "text" {
            block.iter().for_each(|piece| assert!(printed.contains(piece), "`{piece}` is not in:\n{printed}"));
            continue;
        }
        assert!(!printed.contains("warning:"), "the page does not show this:\n{printed}");
        match language {
            "sh" => block.iter().for_each(|line| reader.run(line)),
            "yaml" | "diff" => reader.edit(language, &block),
            other => panic!("a block of `{other}` would go untested"),
        }
    }
    reader
}

#[test]
fn a_car_is_made_from_scratch_as_the_manual_shows() {
    let car = follow("car-from-scratch.md").sandbox.read("roadster/out/map/car.json");
    assert!(["\"door_left\"", "\"dials_speed\"", "\"number\": 27"].iter().all(|key| car.contains(key)), "{car}");
}

#[test]
fn the_tutorial_works_as_written() {
    let reader = follow("tutorial.md");
    let built = |file: &str| reader.sandbox.read(&format!("my-game/out/{file}"));
    assert!(built("map/palette.json").contains("#0f8b8d") && !built("map/car.json").contains("\"handle_1_left\""));
    assert_eq!(built("audio/engine.json").matches("fires_at").count(), 5);
    assert!(["\"bridge_1\"", "\"tunnel\""].iter().all(|section| built("map/circuit.json").contains(section)));
    assert!(reader.sandbox.read("review.html").contains("<audio"));
}
