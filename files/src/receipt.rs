//! Receipts: how a later run, on any machine, knows which files Paddock wrote and that nobody has edited them.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};

use paddock_formats::manifest::hash;
use serde::{Deserialize, Serialize};

const FORMAT: &str = "paddock/receipt";

#[derive(Default, Serialize, Deserialize)]
struct Receipt {
    format: String,
    version: u32,
    purpose: String,
    /// Hashes, by path from the receipt's folder with forward slashes.
    files: BTreeMap<String, String>,
}

/// Files that are generated together and for one reason, such as the ladder of one engine. Their receipt lies beside
/// them, so that it goes where they go.
pub struct Purpose {
    path: PathBuf,
    wording: String,
    /// The purpose in the receipt that is there, if there is one.
    last: Option<String>,
    listed: BTreeMap<PathBuf, String>,
    /// Paths and hashes that the caller knows to be of this purpose.
    vouched: BTreeSet<(PathBuf, String)>,
    /// Hashes of what this run writes.
    written: BTreeMap<PathBuf, String>,
}

impl Purpose {
    /// The receipt is `.paddock-SLOT.json` in `folder`, so two purposes of one `slot` cannot share a folder. `wording`
    /// tells them apart, and is shown: "the ladder of `v8`".
    pub fn new(folder: &Path, slot: &str, wording: impl Into<String>) -> Self {
        let path = folder.join(format!(".paddock-{slot}.json"));
        // One that a merge has damaged vouches for nothing.
        let receipt = std::fs::read(&path).ok().and_then(|text| serde_json::from_slice::<Receipt>(&text).ok());
        let last = receipt.as_ref().map(|receipt| receipt.purpose.clone());
        let listed = inside(folder, receipt.unwrap_or_default().files).collect();
        Self { path, wording: wording.into(), last, listed, vouched: BTreeSet::new(), written: BTreeMap::new() }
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
        self.vouched.extend(inside(&self.path.with_file_name(""), files));
    }

    fn is_as_last(&self) -> bool {
        self.last.as_ref() == Some(&self.wording)
    }

    /// Why the file at `path`, which holds `found`, is not this purpose's to replace or delete.
    pub(crate) fn objection(&self, path: &Path, found: &[u8]) -> Option<String> {
        let vouched = self.vouched.iter().filter(|(file, _)| file == path).map(|(_, hash)| hash);
        let own: Vec<&String> =
            self.listed.get(path).filter(|_| self.is_as_last()).into_iter().chain(vouched).collect();
        if [hash(found), hash(&with_unix_line_ends(found))].iter().any(|found| own.contains(&found)) {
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
        let earlier = self.listed.keys().chain(self.vouched.iter().map(|(file, _)| file));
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

/// Those of `files` that are in `folder` or below it. What is listed may be deleted, and a list may have been edited.
fn inside(
    folder: &Path,
    files: impl IntoIterator<Item = (impl AsRef<Path>, String)>,
) -> impl Iterator<Item = (PathBuf, String)> {
    files.into_iter().filter_map(move |(file, hash)| {
        let file = file.as_ref();
        let name = if file.is_absolute() { file.strip_prefix(folder).ok()? } else { file };
        name.components().all(|part| matches!(part, Component::Normal(_))).then(|| (folder.join(name), hash))
    })
}

/// Whether two files are the same but for the line ends of text, which git may change at a checkout.
pub fn is_same(one: &[u8], other: &[u8]) -> bool {
    one == other || with_unix_line_ends(one) == with_unix_line_ends(other)
}

fn with_unix_line_ends(bytes: &[u8]) -> Cow<'_, [u8]> {
    // As git does, this takes a file with a zero byte for a binary.
    match str::from_utf8(bytes) {
        Ok(text) if !text.contains('\0') => text.replace("\r\n", "\n").into_bytes().into(),
        _ => bytes.into(),
    }
}
