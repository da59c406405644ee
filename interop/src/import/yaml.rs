//! Writes a recipe's text. A user's own text goes through [`quoted`] or [`block`].

use indexmap::IndexMap;

use crate::game::properties::short;

/// A map, with a line for each entry that is not a map itself.
#[derive(Default)]
pub(super) struct Yaml {
    value: Option<String>,
    entries: IndexMap<String, Yaml>,
}

impl Yaml {
    /// `path` has dots between its keys.
    pub(super) fn set(&mut self, path: &str, value: impl Into<String>) {
        let entry = path.split('.').fold(self, |map, key| map.entries.entry(key.to_owned()).or_default());
        entry.value = Some(value.into());
    }

    /// Sets a name under `let`.
    pub(super) fn name(&mut self, name: &str, number: f32, unit: &str) {
        self.set(&format!("let.{name}"), format!("{} {unit}", short(number)).trim_end());
    }

    pub(super) fn text(&self) -> String {
        let mut text = String::new();
        let mut follows_map = false;
        for (key, entry) in &self.entries {
            let is_map = entry.value.is_none();
            text += if is_map || follows_map { "\n" } else { "" };
            entry.write(key, 0, &mut text);
            follows_map = is_map;
        }
        text
    }

    fn write(&self, key: &str, depth: usize, text: &mut String) {
        let value = self.value.as_ref().map(|value| format!(" {value}")).unwrap_or_default();
        *text += &format!("{}{key}:{value}\n", "  ".repeat(depth));
        self.entries.iter().for_each(|(key, entry)| entry.write(key, depth + 1, text));
    }
}

/// Any text as a scalar.
pub(super) fn quoted(text: &str) -> String {
    let letter = |letter: char| match letter {
        '"' | '\\' => format!("\\{letter}"),
        ' '..='~' => letter.to_string(),
        _ if letter.is_alphanumeric() => letter.to_string(),
        _ => format!("\\U{:08x}", u32::from(letter)),
    };
    format!("\"{}\"", text.chars().map(letter).collect::<String>())
}

/// Lines of printable text as a literal block. The first must not start with a space.
pub(super) fn block(text: &str, indent: usize) -> String {
    text.lines().fold("|\n".to_owned(), |block, line| block + &" ".repeat(indent) + line + "\n")
}
