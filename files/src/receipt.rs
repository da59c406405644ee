//! Receipts: how a later run, on any machine, knows which files Paddock wrote and that nobody has edited them.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};

use paddock_formats::manifest::hash;
use serde::{Deserialize, Serialize};

use crate::{merge, real_path};

const FORMAT: &str = "paddock/receipt";

#[derive(Serialize, Deserialize)]
struct Receipt {
    format: String,
    version: u32,
    purpose: String,
    /// Hashes, by path from the receipt's folder with forward slashes.
    files: BTreeMap<String, String>,
}

type Hashes = BTreeMap<PathBuf, BTreeSet<String>>;

/// Files that are generated together and for one reason, such as the ladder of one engine. Their receipt lies beside
/// them, so that it goes where they go.
pub struct Purpose {
    path: PathBuf,
    wording: String,
    /// The purpose in the receipt that is there, if there is one.
    last: Option<String>,
    /// A file has two hashes if both sides of a merge changed it.
    listed: Hashes,
    /// What the caller knows to be of this purpose.
    vouched: Hashes,
    /// Hashes of what this run writes.
    written: BTreeMap<PathBuf, String>,
}

impl Purpose {
    /// The receipt is `.paddock-SLOT.json` in `folder`, so two purposes of one `slot` cannot share a folder. `wording`
    /// tells them apart, and is shown: "the ladder of `v8`".
    pub fn new(folder: &Path, slot: &str, wording: impl Into<String>) -> Self {
        let path = folder.join(format!(".paddock-{slot}.json"));
        let text = std::fs::read_to_string(real_path(&path)).unwrap_or_default();
        let (mut last, mut listed) = (None, Hashes::new());
        for receipt in merge::sides(&text).iter().flat_map(|side| serde_json::from_str::<Receipt>(side)) {
            last = Some(receipt.purpose);
            add_inside(&mut listed, folder, receipt.files);
        }
        Self { path, wording: wording.into(), last, listed, vouched: Hashes::new(), written: BTreeMap::new() }
    }

    /// For `file` and any that go with it in its folder.
    pub fn of_file(file: &Path, wording: impl Into<String>) -> Self {
        Self::new(&file.with_file_name(""), &file.file_name().unwrap_or_default().to_string_lossy(), wording)
    }

    pub fn receipt_path(&self) -> &Path {
        &self.path
    }

    pub fn has_receipt(&self) -> bool {
        self.last.is_some()
    }

    /// Adds files that the receipt may not list, each with the hash that it had when Paddock wrote it for this purpose.
    /// A relative path starts at the receipt's folder. Any that leads out of that folder is passed over.
    pub fn vouch_for(&mut self, files: impl IntoIterator<Item = (impl AsRef<Path>, String)>) {
        add_inside(&mut self.vouched, &self.path.with_file_name(""), files);
    }

    /// Why the file at `path`, which holds `found`, is not this purpose's to replace or delete.
    pub(crate) fn objection(&self, path: &Path, found: &[u8]) -> Option<String> {
        let listed = self.listed.get(path).filter(|_| self.last.as_ref() == Some(&self.wording));
        let own: Vec<&String> = listed.into_iter().chain(self.vouched.get(path)).flatten().collect();
        let is_as_written = [hash(found), hash(&with_unix_line_ends(found))].iter().any(|found| own.contains(&found));
        // Git mixes two versions of a text, with or without markers, and that is nobody's edit.
        let is_merged = |text: &str| listed.is_some_and(|hashes| hashes.len() > 1 || merge::has_conflict(text));
        if is_as_written || as_text(found).is_some_and(is_merged) {
            return None;
        }
        Some(match self.last.as_ref().filter(|_| self.listed.contains_key(path)) {
            _ if !own.is_empty() => "was edited after Paddock wrote it".to_owned(),
            Some(other) => format!("is part of {other}"),
            None => format!("was not written by Paddock as part of {}", self.wording),
        })
    }

    pub(crate) fn record(&mut self, path: &Path, bytes: &[u8]) {
        self.written.insert(path.to_owned(), hash(&with_unix_line_ends(bytes)));
    }

    /// The files of the last run that this one does not write, and would leave out of its receipt.
    pub(crate) fn left_over(&self) -> BTreeSet<&PathBuf> {
        let earlier = self.listed.keys().chain(self.vouched.keys());
        earlier.filter(|file| !self.written.contains_key(*file)).collect()
    }

    pub(crate) fn receipt_text(&self) -> Result<String, String> {
        let folder = self.path.with_file_name("");
        let name = |file: &Path| {
            let parts = file.strip_prefix(&folder).unwrap_or(file).iter().map(|part| part.to_string_lossy());
            parts.collect::<Vec<_>>().join("/")
        };
        paddock_formats::json::to_text(&Receipt {
            format: FORMAT.to_owned(),
            version: 1,
            purpose: self.wording.clone(),
            files: self.written.iter().map(|(file, hash)| (name(file), hash.clone())).collect(),
        })
    }
}

/// Adds those of `files` that are in `folder` or below it. What is listed may be deleted, and a list may be edited.
fn add_inside(all: &mut Hashes, folder: &Path, files: impl IntoIterator<Item = (impl AsRef<Path>, String)>) {
    for (file, hash) in files {
        let name = file.as_ref().strip_prefix(folder).ok().filter(|_| file.as_ref().is_absolute());
        let name = name.unwrap_or(file.as_ref());
        if name.components().all(|part| matches!(part, Component::Normal(_))) {
            all.entry(folder.join(name)).or_default().insert(hash);
        }
    }
}

/// Whether two files are the same but for the line ends of text, which git may change at a checkout.
pub fn is_same(one: &[u8], other: &[u8]) -> bool {
    one == other || with_unix_line_ends(one) == with_unix_line_ends(other)
}

/// As git does, this takes a file with a zero byte for a binary.
fn as_text(bytes: &[u8]) -> Option<&str> {
    str::from_utf8(bytes).ok().filter(|text| !text.contains('\0'))
}

fn with_unix_line_ends(bytes: &[u8]) -> Cow<'_, [u8]> {
    as_text(bytes).map_or(bytes.into(), |text| text.replace("\r\n", "\n").into_bytes().into())
}
