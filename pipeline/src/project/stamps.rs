//! The hashes of the files in `out/`, by their sizes and times, so that a build need not read them all to find that
//! none has changed. Git's index works in the same way.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::Path;
use std::sync::Mutex;
use std::time::{Duration, UNIX_EPOCH};

use paddock_formats::manifest;
use serde::{Deserialize, Serialize};

use crate::memo::{Store, locked};

/// A second write within one tick of a disk's clock would leave the same time, so a younger file gets no stamp. The
/// first is for the system's clock, and the second for disks that keep whole seconds, of which FAT keeps every other.
const TICK: [Duration; 2] = [Duration::from_millis(20), Duration::from_secs(2)];

#[derive(PartialEq, Serialize, Deserialize)]
struct Stamp {
    size: u64,
    modified: Duration,
    /// Where the system has one, the time that no program can set back.
    changed: [i64; 2],
}

impl Stamp {
    fn of(path: &Path) -> Option<Self> {
        let found = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
        let (time, changed) = (found.modified().ok()?, changed(&found));
        let modified = time.duration_since(UNIX_EPOCH).ok()?;
        let tick = TICK[usize::from(modified.subsec_nanos().is_multiple_of(10_000_000))];
        (time.elapsed().ok()? > tick).then_some(Self { size: found.len(), modified, changed })
    }
}

#[cfg(unix)]
fn changed(file: &fs::Metadata) -> [i64; 2] {
    use std::os::unix::fs::MetadataExt;
    [file.ctime(), file.ctime_nsec()]
}

#[cfg(not(unix))]
fn changed(_: &fs::Metadata) -> [i64; 2] {
    [0; 2]
}

/// By path in `out/`.
#[derive(Default)]
pub(super) struct Stamps(Mutex<BTreeMap<String, (Stamp, String)>>);

fn key() -> blake3::Hash {
    blake3::hash(b"stamps")
}

impl Stamps {
    pub(super) fn load(store: &Store) -> Self {
        Self(Mutex::new(store.read(&key()).and_then(|bytes| rmp_serde::from_slice(&bytes).ok()).unwrap_or_default()))
    }

    /// The hash of a file of `out`, if it can be read.
    pub(super) fn hash(&self, out: &Path, file: &str) -> Option<String> {
        let (path, stamp) = (out.join(file), Stamp::of(&out.join(file)));
        if let Some((_, hash)) = locked(&self.0).get(file).filter(|(known, _)| Some(known) == stamp.as_ref()) {
            return Some(hash.clone());
        }
        let hash = manifest::hash_stream(File::open(path).ok()?).ok()?;
        locked(&self.0).extend(stamp.map(|stamp| (file.to_owned(), (stamp, hash.clone()))));
        Some(hash)
    }

    /// For a file that this build has written.
    pub(super) fn add(&self, out: &Path, file: &str, hash: &str) {
        locked(&self.0).extend(Stamp::of(&out.join(file)).map(|stamp| (file.to_owned(), (stamp, hash.to_owned()))));
    }

    pub(super) fn save(&self, store: &Store, removed: &[String]) {
        let mut stamps = locked(&self.0);
        removed.iter().for_each(|file| drop(stamps.remove(file)));
        if let Some(bytes) = rmp_serde::to_vec(&*stamps).ok().filter(|new| store.read(&key()).as_ref() != Some(new)) {
            let _ = store.write(&key(), &bytes);
        }
    }
}
