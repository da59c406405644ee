//! Results of costly work, kept by a hash of all that they were made from: in memory, and during a build in its
//! [`Store`] too. A car in five colours is then cut once, and not again by the next build. Only Paddock's own generators
//! use it.
//!
//! [`Key::remember`] is for a pure function of its arguments. Work that reads more as it goes is a
//! [step](crate::Job::step).

mod store;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::convert::Infallible;
use std::io::BufWriter;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use serde::Serialize;
use serde::de::DeserializeOwned;

pub(crate) use self::store::Store;

/// Past this many bytes in memory all is forgotten there, which bounds what a long `paddock watch` holds.
const MOST_BYTES: usize = 256 << 20;
/// A larger result is not kept.
const LARGEST: usize = 64 << 20;
/// About what it takes to write a result and read it back: for its file, and for each kilobyte.
const STORING: [Duration; 2] = [Duration::from_micros(200), Duration::from_micros(2)];

/// A result as MessagePack, which keeps every bit of a float and lets a struct leave keys out.
type Encoded = Arc<Vec<u8>>;

#[derive(Default)]
struct Memory {
    /// A slot is locked while its result is made.
    slots: HashMap<blake3::Hash, Arc<Mutex<Option<Encoded>>>>,
    bytes: usize,
}

fn memory() -> MutexGuard<'static, Memory> {
    static MEMORY: LazyLock<Mutex<Memory>> = LazyLock::new(Mutex::default);
    locked(&MEMORY)
}

pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Names a function and everything that its result depends on.
#[derive(Clone)]
pub struct Key {
    function: &'static str,
    hasher: blake3::Hasher,
}

/// Which results go to the store.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Keep {
    Always,
    /// Those that are quicker to read than to make.
    IfSlow,
}

impl Key {
    /// No two functions may have one name.
    pub fn new(function: &'static str) -> Self {
        Self { function, hasher: blake3::Hasher::new() }.with(function.as_bytes())
    }

    #[must_use]
    pub fn with<T: bytemuck::NoUninit>(mut self, values: &[T]) -> Self {
        self.hasher.update(&values.len().to_le_bytes()).update(bytemuck::cast_slice(values));
        self
    }

    /// For an argument that is no plain array.
    #[must_use]
    pub fn with_value(mut self, value: &impl Serialize) -> Self {
        // MessagePack says where a value ends, so this needs no length.
        rmp_serde::encode::write_named(&mut BufWriter::new(&mut self.hasher), value)
            .expect("an argument is plain data");
        self
    }

    /// For a small argument that cannot be serialised.
    #[must_use]
    pub fn with_debug(self, value: &impl std::fmt::Debug) -> Self {
        self.with(format!("{value:?}").as_bytes())
    }

    /// Stands for all that has been added, in another key.
    pub fn digest(&self) -> [u8; 32] {
        self.hasher.finalize().into()
    }

    /// What `make` gives, now or when it was last called for this key. A second thread waits for the first, so `make`
    /// must not use rayon, whose threads take up other jobs while they wait.
    pub fn remember<T: Serialize + DeserializeOwned>(self, make: impl FnOnce() -> T) -> T {
        let Ok(value) = self.try_remember(|| Ok::<T, Infallible>(make()));
        value
    }

    /// The same, but an error is not kept.
    pub fn try_remember<T: Serialize + DeserializeOwned, E>(self, make: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
        self.recall(Keep::IfSlow, |_| true, make)
    }

    /// The last result for this key if it `holds`, or else a new one.
    pub(crate) fn recall<T: Serialize + DeserializeOwned, E>(
        self,
        keep: Keep,
        holds: impl FnOnce(&T) -> bool,
        make: impl FnOnce() -> Result<T, E>,
    ) -> Result<T, E> {
        let (hash, store) = (self.hasher.finalize(), Store::current());
        let slot = memory().slots.entry(hash).or_default().clone();
        let mut slot = locked(&slot);
        if slot.is_none() {
            *slot = store.as_ref().and_then(|store| store.read(&hash)).map(counted);
        }
        if let Some(value) = slot.as_ref().and_then(|bytes| rmp_serde::from_slice(bytes).ok()).filter(holds) {
            return Ok(value);
        }
        let started = Instant::now();
        let value = make()?;
        let took = started.elapsed();
        *slot = encoded(&value).map(counted);
        if let Some(store) = store {
            let is_slow = |bytes: &Encoded| took > STORING[0] + STORING[1] * (bytes.len() >> 10) as u32;
            store.add(self.function, hash, slot.clone().filter(|bytes| keep == Keep::Always || is_slow(bytes)));
        }
        Ok(value)
    }
}

fn encoded(value: &impl Serialize) -> Option<Vec<u8>> {
    struct Bounded(Vec<u8>);
    impl std::io::Write for Bounded {
        fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
            if self.0.len() + bytes.len() > LARGEST { Ok(0) } else { self.0.write(bytes) }
        }

        fn flush(&mut self) -> std::io::Result<()> {
            Ok(())
        }
    }
    let mut bytes = Bounded(Vec::new());
    rmp_serde::encode::write_named(&mut bytes, value).ok()?;
    bytes.0.shrink_to_fit();
    Some(bytes.0)
}

fn counted(bytes: Vec<u8>) -> Encoded {
    let mut memory = memory();
    memory.bytes += bytes.len() + size_of::<blake3::Hash>();
    if memory.bytes > MOST_BYTES {
        *memory = Memory::default();
    }
    Arc::new(bytes)
}
