//! The console's language. A play script is a file of its commands, one a line.

mod command;
mod condition;
mod effects;
mod facts;
mod pilot;
mod places;
mod tune;
mod words;

use std::collections::VecDeque;
use std::io::Read;
use std::path::Path;

use anyhow::anyhow;
use paddock_files::text::{Decoded, STRAY, STRAY_CAUSE, STRAY_FIX, decode};

pub(super) use command::{FreeCamera, commands};
pub(super) use facts::Memory;

use super::{Game, Stepped};
use command::Command;
use effects::Progress;
use words::{Result, Words};

const LARGEST_FILE: u64 = 1 << 20;
/// Of a script with all that it runs.
const MOST_LINES: usize = 100_000;
const DEEPEST_RUN: usize = 8;
/// A file that is no script at all has a fault on every line.
const MOST_FAULTS: usize = 10;

#[derive(Debug)]
struct Line {
    /// `FILE:LINE`.
    origin: String,
    text: String,
    command: Command,
}

/// Reads scripts, and gathers every fault in them before any command runs.
#[derive(Default)]
struct Reader {
    lines: Vec<Line>,
    faults: Vec<String>,
    lines_read: usize,
}

impl Reader {
    fn file(&mut self, path: &Path, depth: usize) -> Result<()> {
        if depth > DEEPEST_RUN {
            return Err(format!("scripts run one another more than {DEEPEST_RUN} deep: does one run itself?"));
        }
        let mut bytes = Vec::new();
        let read = std::fs::File::open(path).and_then(|file| file.take(LARGEST_FILE + 1).read_to_end(&mut bytes));
        if read.map_err(|error| format!("cannot read {}: {error}", path.display()))? as u64 > LARGEST_FILE {
            return Err(format!("{} is over the limit of 1 MB for a script", path.display()));
        }
        let Decoded { text, has_strays } = decode(&bytes);
        for (index, line) in text.replace("\r\n", "\n").split(['\n', '\r']).enumerate() {
            if self.faults.len() >= MOST_FAULTS || self.lines_read > MOST_LINES {
                break;
            }
            let origin = format!("{}:{}", path.display(), index + 1);
            if has_strays && Words::split(line).is_ok_and(|mut words| words.rest().concat().contains(STRAY)) {
                self.faults.push(report(&origin, line, &format!("this line has {STRAY_CAUSE}: {STRAY_FIX}")));
            } else {
                self.line(origin, line, path.parent().unwrap_or(Path::new("")), depth);
            }
        }
        Ok(())
    }

    /// The scripts that it runs are looked for in `folder`.
    fn line(&mut self, origin: String, text: &str, folder: &Path, depth: usize) {
        self.lines_read += 1;
        let fault = match Command::read(text) {
            _ if self.lines_read > MOST_LINES => Some(format!("the script is over the limit of {MOST_LINES} lines")),
            Ok(Some(Command::Run(file))) => self.file(&folder.join(file), depth + 1).err(),
            Ok(Some(command)) => return self.lines.push(Line { origin, text: text.trim().to_owned(), command }),
            other => other.err(),
        };
        self.faults.extend(fault.map(|cause| report(&origin, text, &cause)));
    }

    fn finish(self) -> Result<Vec<Line>> {
        if self.faults.is_empty() { Ok(self.lines) } else { Err(self.faults.join("\n")) }
    }
}

fn report(origin: &str, line: &str, cause: &str) -> String {
    format!("{origin}: {cause}\n  | {}", line.trim().chars().take(120).collect::<String>())
}

/// Commands that are waiting their turn.
#[derive(Default)]
pub(super) struct Runner {
    lines: VecDeque<Line>,
    /// Of the first line.
    progress: Progress,
}

impl Runner {
    /// Runs commands until one needs time to pass, or asks something of the loop.
    fn advance(&mut self, game: &mut Game, stepped: &mut Stepped) -> Result<()> {
        while let Some(line) =
            self.lines.front().filter(|_| stepped.shot.is_none() && !stepped.end && game.wish.is_none())
        {
            let finished = game.perform(&line.command, &mut self.progress, stepped);
            if !finished.map_err(|cause| report(&line.origin, &line.text, &cause))? {
                self.progress.steps += 1;
                break;
            }
            self.lines.pop_front();
            self.progress = Progress::default();
        }
        Ok(())
    }
}

impl Game {
    /// Reads a script, which then plays as the game steps. The game ends with it.
    pub(crate) fn run_script(&mut self, path: &Path) -> anyhow::Result<()> {
        let lines = read(path)?;
        // An empty script would pass, and so hide whatever emptied it.
        anyhow::ensure!(!lines.is_empty(), "{} has no commands in it", path.display());
        self.script = Some(Runner { lines: lines.into(), ..Runner::default() });
        Ok(())
    }

    /// Runs the `controls.play` that is beside `out/`, if there is one. That is where a player keeps their keys.
    pub(crate) fn run_controls_file(&mut self) -> anyhow::Result<()> {
        let path = self.out.dir().with_file_name("controls.play");
        if path.exists() {
            self.typed.lines.extend(read(&path)?);
        }
        Ok(())
    }

    /// Takes a line that was typed at the console. It ends whatever the last one left running.
    pub(super) fn enter(&mut self, line: &str) {
        let mut reader = Reader::default();
        reader.line("console".to_owned(), line, Path::new(""), 0);
        match reader.finish() {
            Ok(lines) => {
                if !self.typed.lines.is_empty() {
                    self.release_all();
                }
                self.typed = Runner { lines: lines.into(), ..Runner::default() };
            }
            Err(faults) => self.console.write(&faults),
        }
    }

    pub(super) fn run_commands(&mut self) -> anyhow::Result<Stepped> {
        let mut stepped = Stepped::default();
        if let Some(mut script) = self.script.take() {
            script.advance(self, &mut stepped).map_err(|report| anyhow!(report))?;
            stepped.end |= script.lines.is_empty() && stepped.shot.is_none();
            self.script = Some(script);
        }
        let mut typed = std::mem::take(&mut self.typed);
        // A typed `press` or `hold` is meant for the game, and not for the console that it was typed into.
        let was_open = !typed.lines.is_empty() && std::mem::take(&mut self.console.open);
        let held = stepped.held;
        match typed.advance(self, &mut stepped) {
            Ok(()) => self.typed = typed,
            Err(report) => {
                self.console.write(&report);
                self.release_all();
            }
        }
        self.console.open |= was_open;
        // Only a script has to play the same each time. Someone at the console drives on while they wait.
        stepped.held = held;
        Ok(stepped)
    }
}

fn read(path: &Path) -> anyhow::Result<Vec<Line>> {
    let mut reader = Reader::default();
    reader.file(path, 0).and_then(|()| reader.finish()).map_err(|faults| anyhow!(faults))
}

#[cfg(test)]
mod tests;
