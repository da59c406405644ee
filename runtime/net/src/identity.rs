//! Who a player is: a secret that never leaves them, the public key that follows from it, and a name to be shown by.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use x25519_dalek::{PublicKey, StaticSecret};

/// A player's own X25519 key. Whoever has its secret is that player, on every host.
#[derive(Clone)]
pub struct Identity {
    pub(crate) secret: StaticSecret,
    name: Option<Name>,
}

impl Identity {
    pub fn new(secret: [u8; 32], name: Option<Name>) -> Self {
        Self { secret: secret.into(), name }
    }

    /// One that nobody has had before.
    pub fn random(name: Option<Name>) -> Self {
        Self::new(random_secret(), name)
    }

    pub fn profile(&self) -> Profile {
        Profile { key: PublicKey::from(&self.secret).to_bytes(), name: self.name.clone() }
    }
}

/// From the operating system.
pub fn random_secret() -> [u8; 32] {
    renetcode::generate_random_bytes()
}

/// What a host learns of an [`Identity`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Profile {
    pub key: [u8; 32],
    pub name: Option<Name>,
}

/// One short line of text, which a terminal or a screen shows as it is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Name(String);

impl Name {
    /// In characters.
    const LONGEST: usize = 24;

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// With a player's number, to tell it from the same name of another.
    pub(crate) fn numbered(&self, number: u8) -> Self {
        let number = format!(" ({number})");
        Self(self.0.chars().take(Self::LONGEST - number.len()).chain(number.chars()).collect())
    }
}

/// Unicode's line and paragraph separators, its controls of writing direction, and its spaces of no width.
fn is_layout(letter: char) -> bool {
    matches!(letter, '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{feff}')
}

impl FromStr for Name {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if let Some(letter) = text.chars().find(|letter| letter.is_control() || is_layout(*letter)) {
            return Err(format!("a name is one line of plain text, and cannot hold U+{:04X}", u32::from(letter)));
        }
        match text.trim().chars().count() {
            1..=Self::LONGEST => Ok(Self(text.trim().to_owned())),
            count => Err(format!("a name has 1 to {} characters, and this has {count}", Self::LONGEST)),
        }
    }
}

impl TryFrom<String> for Name {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl fmt::Display for Name {
    fn fmt(&self, text: &mut fmt::Formatter) -> fmt::Result {
        text.write_str(&self.0)
    }
}

#[test]
fn a_name_is_a_short_line_of_text_however_it_arrives() {
    let sent = |text: &str| postcard::from_bytes::<Name>(&postcard::to_allocvec(text).unwrap());
    for good in ["Ann", "Zoë O'Neil", "../<b>\"x\"", &"🏁".repeat(24)] {
        assert_eq!(sent(good).unwrap().as_str(), good);
        assert!(sent(sent(good).unwrap().numbered(16).as_str()).unwrap().as_str().ends_with(" (16)"));
    }
    for bad in ["", "  ", "two\nlines", "\u{1b}[2J", "\u{9b}2J", "Ann\u{202e}", "A\u{200b}nn", &"x".repeat(25)] {
        assert!(bad.parse::<Name>().is_err() && sent(bad).is_err(), "{bad:?}");
    }
}
