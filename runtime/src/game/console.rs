//! The console's line, its history and its log.

use std::collections::VecDeque;

use super::Game;
use super::keys::Key;

const LOG_LINES: usize = 400;
const LONGEST_LINE: usize = 500;

#[derive(Default)]
pub(crate) struct Console {
    pub(crate) open: bool,
    /// What has been typed so far.
    pub(crate) line: String,
    /// Oldest first.
    pub(crate) log: VecDeque<String>,
    history: Vec<String>,
    /// How far back in the history the line came from.
    recalled: usize,
}

impl Console {
    pub(super) fn toggle(&mut self) {
        self.open = !self.open;
        self.line.clear();
        self.recalled = 0;
    }

    pub(super) fn write(&mut self, text: &str) {
        self.log.extend(text.lines().map(str::to_owned));
        self.log.drain(..self.log.len().saturating_sub(LOG_LINES));
    }

    fn recall(&mut self, back: isize) {
        self.recalled = self.recalled.saturating_add_signed(back).min(self.history.len());
        self.line = self.history.get(self.history.len() - self.recalled).cloned().unwrap_or_default();
    }
}

impl Game {
    /// What a key typed. It matters only while the console is open.
    pub(crate) fn text(&mut self, text: &str) {
        let console = &mut self.console;
        for character in text.chars().filter(|_| console.open) {
            match character {
                // As text, and not as a key, so that holding it repeats.
                '\u{8}' => drop(console.line.pop()),
                _ if character.is_control() || console.line.len() >= LONGEST_LINE => {}
                _ => console.line.push(character),
            }
        }
    }

    pub(super) fn console_key(&mut self, key: Key) {
        let console = &mut self.console;
        match key.name() {
            "Escape" => console.toggle(),
            "ArrowUp" => console.recall(1),
            "ArrowDown" => console.recall(-1),
            "Tab" => {
                if let Some(command) = super::script::commands().find(|command| command.starts_with(&console.line)) {
                    console.line = format!("{command} ");
                }
            }
            "Enter" | "NumpadEnter" if !console.line.trim().is_empty() => {
                let line = std::mem::take(&mut console.line);
                console.write(&format!("> {line}"));
                console.history.push(line.clone());
                console.recalled = 0;
                self.enter(&line);
            }
            _ => {}
        }
    }
}
