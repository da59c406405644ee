//! `game.json` of a packed game, which lies beside the manifest of its files.

use serde::{Deserialize, Serialize};

use crate::{Baked, require};

/// The folder, beside a packed game's program, that stands for `out/`.
pub const FOLDER: &str = "data";
/// Also beside the program.
pub const LICENCES: &str = "licences";
pub const FILE_NAME: &str = "game.json";

/// In bytes. With an extension it must fit in a file's name.
const LONGEST_NAME: usize = 120;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Game {
    pub title: String,
    /// The one that it opens on. With none, that is `demo`, or else the first by name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub level: Option<String>,
    /// What its menu offers, in order. With no list, it offers all that there are.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub levels: Option<Vec<String>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub vehicles: Option<Vec<String>>,
}

impl Game {
    /// The title as a name that a file can have on every system: that of its program, and of its folder of saves.
    pub fn file_name(&self) -> String {
        // From Microsoft's "Naming Files, Paths, and Namespaces", whose rules take in those of the others.
        let words = self.title.split(|it: char| it.is_whitespace() || it.is_control() || r#"<>:"/\|?*"#.contains(it));
        let name = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
        let name = name[..name.floor_char_boundary(LONGEST_NAME)].trim_matches(['.', ' ', '-']);
        let stem = name.split('.').next().unwrap_or_default().trim_end().to_uppercase();
        let port = stem.strip_prefix("COM").or(stem.strip_prefix("LPT"));
        let is_device = ["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"].contains(&stem.as_str())
            || port.is_some_and(|number| number.chars().count() == 1 && number.chars().all(char::is_numeric));
        match name {
            "" => "Game".to_owned(),
            _ if is_device || [FOLDER, LICENCES].iter().any(|folder| name.eq_ignore_ascii_case(folder)) => {
                format!("Play {name}")
            }
            _ => name.to_owned(),
        }
    }
}

impl Baked for Game {
    const FORMAT: &'static str = "paddock/game";
    const FOLDER: &'static str = "";

    fn validate(&self) -> Result<(), String> {
        require(!self.title.trim().is_empty(), || "the title is empty".to_owned())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_title_gives_a_name_that_every_system_takes() {
        let name = |title: &str| Game { title: title.into(), level: None, levels: None, vehicles: None }.file_name();
        for (title, expected) in [
            ("Zoë's Grand Prix", "Zoë's Grand Prix"),
            ("Rally 2: Who's next?", "Rally 2 Who's next"),
            ("../..\\up", "up"),
            ("Wait for it...", "Wait for it"),
            ("--help", "help"),
            ("???", "Game"),
            ("con", "Play con"),
            ("Com1.5", "Play Com1.5"),
            ("Comet", "Comet"),
            ("Data", "Play Data"),
            ("licences", "Play licences"),
        ] {
            assert_eq!(name(title), expected);
        }
        assert_eq!(name(&"鈴".repeat(200)).len(), LONGEST_NAME);
    }
}
