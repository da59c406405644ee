//! The results that outlast a process: a file for each, in a folder of the cache.
//!
//! A file starts with a checksum, so one that is cut short or damaged is just not found. No failure here fails a build.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

use blake3::{Hash, OUT_LEN};

use super::{Encoded, LARGEST, locked};
use crate::{Diagnostic, Result};

/// Past either, the files that were used longest ago are removed. The demo needs about a quarter of each.
pub(super) const BOUND: Bound = Bound { bytes: 512 << 20, files: 10_000 };
/// A file's time says when it was last used, to within this.
const USE_NOTED_EVERY: Duration = Duration::from_secs(60);

#[derive(Clone, Copy)]
pub(super) struct Bound {
    pub(super) bytes: u64,
    pub(super) files: usize,
}

thread_local! {
    static CURRENT: RefCell<Option<Arc<Store>>> = const { RefCell::new(None) };
}

pub(crate) struct Store {
    folder: PathBuf,
    /// A result is of use only to the program that made it.
    program: String,
    new: Mutex<New>,
}

#[derive(Default)]
struct New {
    results: HashMap<Hash, Encoded>,
    bytes: usize,
    /// How many times each function ran.
    made: BTreeMap<String, usize>,
}

impl Store {
    pub(crate) fn new(folder: PathBuf, program: &str) -> Arc<Self> {
        Arc::new(Self { folder, program: program.to_owned(), new: Mutex::default() })
    }

    /// Runs `work`, and all that it does in parallel, with this store behind every [`Key`](super::Key).
    pub(crate) fn install<T: Send>(self: &Arc<Self>, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
        let store = self.clone();
        let pool = rayon::ThreadPoolBuilder::new().start_handler(move |_| CURRENT.set(Some(store.clone()))).build();
        pool.map_err(|cause| Diagnostic::failure(format!("cannot start the build's threads: {cause}")))?.install(work)
    }

    pub(super) fn current() -> Option<Arc<Self>> {
        CURRENT.with_borrow(Clone::clone)
    }

    fn name(&self, key: &Hash) -> Hash {
        blake3::keyed_hash(key.as_bytes(), self.program.as_bytes())
    }

    pub(crate) fn read(&self, key: &Hash) -> Option<Vec<u8>> {
        let (name, mut checksum) = (self.name(key), [0; OUT_LEN]);
        let path = self.folder.join(name.to_hex());
        let found = fs::metadata(&path).ok().filter(|it| it.is_file() && it.len() <= (OUT_LEN + LARGEST) as u64)?;
        let (mut file, mut bytes) = (File::open(&path).ok()?, Vec::new());
        file.read_exact(&mut checksum).and_then(|()| file.read_to_end(&mut bytes)).ok()?;
        if found.modified().ok().and_then(|time| time.elapsed().ok()).is_none_or(|age| age > USE_NOTED_EVERY) {
            let _ = File::options().write(true).open(&path).and_then(|file| file.set_modified(SystemTime::now()));
        }
        (blake3::keyed_hash(name.as_bytes(), &bytes) == checksum).then_some(bytes)
    }

    /// Counts a run of `function`. Its `result` waits for [`Self::save`], so as to take no room that `out/` needs.
    pub(super) fn add(&self, function: &str, key: Hash, result: Option<Encoded>) {
        let mut new = locked(&self.new);
        *new.made.entry(function.to_owned()).or_default() += 1;
        if let Some(result) = result.filter(|result| new.bytes + result.len() <= super::MOST_BYTES) {
            new.bytes += result.len();
            new.results.insert(key, result);
        }
    }

    /// Writes the new results, and says how many times each function ran. The caller holds the build's lock.
    pub(crate) fn save(&self) -> BTreeMap<String, usize> {
        self.save_within(BOUND)
    }

    pub(super) fn save_within(&self, bound: Bound) -> BTreeMap<String, usize> {
        let New { results, made, .. } = std::mem::take(&mut *locked(&self.new));
        if !results.is_empty() {
            let _ = results.iter().take(bound.files).try_for_each(|(key, result)| self.write(key, result));
            self.trim(bound);
        }
        made
    }

    pub(crate) fn write(&self, key: &Hash, bytes: &[u8]) -> io::Result<()> {
        let name = self.name(key);
        let path = self.folder.join(name.to_hex());
        let mut file = File::create_new(&path).or_else(|_| {
            let _ = fs::remove_file(&self.folder);
            fs::create_dir_all(&self.folder)?;
            let _ = fs::remove_file(&path);
            File::create_new(&path)
        })?;
        let checksum = blake3::keyed_hash(name.as_bytes(), bytes);
        let written = file.write_all(checksum.as_bytes()).and_then(|()| file.write_all(bytes));
        drop(file);
        written.inspect_err(|_| drop(fs::remove_file(&path)))
    }

    fn trim(&self, bound: Bound) {
        let entries = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let ours = entries.filter(|entry| Hash::from_hex(entry.file_name().as_encoded_bytes()).is_ok());
        let described = |entry: fs::DirEntry| {
            let found = entry.metadata().ok()?;
            Some((found.modified().ok()?, found.len(), entry))
        };
        let mut files: Vec<_> = ours.filter_map(described).collect();
        files.sort_by_key(|(used, ..)| std::cmp::Reverse(*used));
        let mut bytes = 0;
        for (newer, (_, size, entry)) in files.into_iter().enumerate() {
            bytes += size;
            if bytes > bound.bytes || newer >= bound.files {
                let _ = fs::remove_file(entry.path());
            }
        }
    }
}
