//! A save's text, and how it is read and replaced.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use glam::Vec3;
use paddock_files::{Claim, Writer};
use paddock_sim::{CODES, GuestRecord, HOST, Items, Keypad, PlayerId};
use serde::{Deserialize, Serialize};

const FORMAT: &str = "paddock/save";
/// Version 1 has no `guests`, `hunger`, `keypad` or `fitted`, and is otherwise the same.
const VERSION: u32 = 2;
/// In bytes. A level's thousand vehicles, each with a full store, take an eighth of it.
const LARGEST: u64 = 16 << 20;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Save {
    format: String,
    version: u32,
    /// By their keys in the level.
    #[serde(default)]
    pub(super) vehicles: BTreeMap<String, Kept>,
    /// Each player who is mentioned has one, though it may be empty.
    #[serde(default)]
    pub(super) packs: BTreeMap<PlayerId, Items>,
    /// The share of their food that each hungry player has used up.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) hunger: BTreeMap<PlayerId, f32>,
    /// A player who is neither here nor the host is from version 1, and nobody can prove to be them.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) guests: BTreeMap<PlayerId, Guest>,
    /// The floor of each that is not at its lowest.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) lifts: BTreeMap<String, String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Kept {
    /// Of a battery, it is kWh.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) litres: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) health: Option<f32>,
    pub(super) lights: bool,
    /// In sRGB.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) paint: Option<[u8; 3]>,
    #[serde(skip_serializing_if = "Items::is_empty")]
    pub(super) store: Items,
    #[serde(skip_serializing_if = "Items::is_empty")]
    pub(super) fitted: Items,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) locked_by: Option<PlayerId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) keypad: Option<Keypad>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) carried_by: Option<PlayerId>,
    pub(super) placed: bool,
    /// Where it was left, if it has been placed or is locked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) parked: Option<Parked>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Parked {
    pub(super) position: Vec3,
    pub(super) heading: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Guest {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    /// Public, in hexadecimal.
    key: String,
}

impl Guest {
    pub(super) fn of(record: &GuestRecord) -> Self {
        Self { name: record.name.clone(), key: key_to_text(&record.key) }
    }

    pub(super) fn record(&self) -> Option<GuestRecord> {
        Some(GuestRecord { key: key_from_text(&self.key)?, name: self.name.clone() })
    }
}

pub(crate) fn key_to_text(key: &[u8; 32]) -> String {
    blake3::Hash::from(*key).to_string()
}

pub(crate) fn key_from_text(text: &str) -> Option<[u8; 32]> {
    blake3::Hash::from_hex(text).ok().map(Into::into)
}

impl Default for Save {
    fn default() -> Self {
        let (vehicles, packs, hunger, guests, lifts) = Default::default();
        Self { format: FORMAT.to_owned(), version: VERSION, vehicles, packs, hunger, guests, lifts }
    }
}

impl Save {
    /// What `path` holds. If it is damaged it is renamed, and that is said beside an empty save. After an error it is
    /// as it was, and must not be written.
    pub(super) fn read(path: &Path) -> Result<(Self, Option<String>)> {
        let size = match std::fs::metadata(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok((Self::default(), None)),
            found => found?.len(),
        };
        ensure!(size <= LARGEST, "it is over {} MB, so it is no save", LARGEST >> 20);
        let bytes = std::fs::read(path)?;
        // A stray byte is an editor's doing, which its user can undo, so the save is not set aside for it.
        let text = paddock_files::text::decode(&bytes);
        let is_json = serde_json::from_str::<serde::de::IgnoredAny>(&text.text).is_ok();
        let text =
            if is_json { text.whole().map_err(|cause| anyhow!("{cause}: save it as UTF-8"))? } else { text.text };
        let bytes = text.as_bytes();
        let value = serde_json::from_slice::<serde_json::Value>(bytes).unwrap_or_default();
        if value.is_object() && value["format"] != FORMAT && value["vehicles"].is_null() {
            bail!("it is not a Paddock save");
        }
        if let Some(version) = value["version"].as_u64().filter(|version| *version > VERSION.into()) {
            bail!("it has version {version}, which needs a newer Paddock");
        }
        match serde_json::from_slice::<Self>(bytes).map_err(anyhow::Error::from).and_then(Self::checked) {
            Ok(save) => Ok(save.upgraded()),
            Err(cause) => {
                let aside =
                    set_aside(path).with_context(|| format!("it is damaged ({cause}), and cannot be renamed"))?;
                let (path, aside) = (path.display(), aside.display());
                Ok((
                    Self::default(),
                    Some(format!("the save is damaged, so this is a new game\n{path}: {cause}. It is now {aside}")),
                ))
            }
        }
    }

    fn checked(mut self) -> Result<Self> {
        ensure!(self.format == FORMAT && self.version > 0, "it needs the format `{FORMAT}`, and a version");
        for (name, kept) in &self.vehicles {
            let parked = kept.parked.iter().flat_map(|it| it.position.extend(it.heading).to_array());
            let mut numbers = parked.chain(kept.litres).chain(kept.health);
            ensure!(numbers.all(|number| number.abs() < 1e7), "`{name}` has a number that is out of range");
            ensure!(kept.keypad.iter().all(|it| it.code < CODES), "the code of `{name}` has more than four digits");
        }
        for (player, guest) in &self.guests {
            ensure!(*player > HOST, "a guest has the id {}, and theirs start at 2", player.0);
            ensure!(guest.record().is_some(), "the key of guest {} is not 64 hexadecimal digits", player.0);
        }
        // Ids are given out above the last that has a pack, so a lock on a vehicle that has left the level is safe too.
        let owners = self.vehicles.values().flat_map(|kept| [kept.locked_by, kept.carried_by]).flatten();
        let keypads = self.vehicles.values().filter_map(|kept| kept.keypad.as_ref());
        let friends = keypads.flat_map(|keypad| keypad.friends.iter().chain([&keypad.owner]));
        for player in owners
            .chain(friends.chain(self.hunger.keys()).chain(self.guests.keys()).copied())
            .filter(|player| *player != HOST)
        {
            self.packs.entry(player).or_default();
        }
        ensure!(self.packs.keys().all(|player| *player <= PlayerId::LAST), "a player's id is out of range");
        Ok(self)
    }

    /// As the current version, with what to tell the player of that.
    fn upgraded(self) -> (Self, Option<String>) {
        let former = self.packs.keys().filter(|player| self.version == 1 && **player != HOST);
        let former: Vec<_> = former.map(|player| player.0.to_string()).collect();
        let note = former.first().map(|first| {
            format!(
                "the save has guests who were known only by number: {}\nTheir packs and locks are kept, and no newcomer \
                 gets them. `--hand-over {first}:1` gives those of {first} to the host",
                former.join(", ")
            )
        });
        (Self { version: VERSION, ..self }, note)
    }

    /// Whatever stops this, `path` holds the whole of the old save or the whole of the new.
    pub(super) fn write(&self, path: &Path) -> Result<()> {
        let text = paddock_formats::json::to_text(self).map_err(|cause| anyhow!(cause))?;
        Ok(Writer::default().save(path, text.as_bytes(), Claim::Own)?)
    }
}

pub(super) fn set_aside(path: &Path) -> Result<PathBuf> {
    let mut names = (1..).map(|number| path.with_extension(format!("damaged-{number}.json")));
    let aside = names.find(|name| name.symlink_metadata().is_err()).context("no name is free")?;
    paddock_files::patiently(|| std::fs::rename(path, &aside))?;
    Ok(aside)
}
