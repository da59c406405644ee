//! Results of costly pure functions, kept by a hash of their arguments for as long as the process runs. A car in five
//! colours, and the level that they stand in, then cut one body between them. Only Paddock's own generators use it.

use std::any::Any;
use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, OnceLock, PoisonError};

/// Past this many bytes all is forgotten, which bounds what a long `paddock watch` holds.
const MOST_BYTES: usize = 256 << 20;

#[derive(Default)]
struct Kept {
    results: HashMap<blake3::Hash, Arc<OnceLock<Arc<dyn Any + Send + Sync>>>>,
    bytes: usize,
}

fn kept() -> MutexGuard<'static, Kept> {
    static KEPT: LazyLock<Mutex<Kept>> = LazyLock::new(Mutex::default);
    KEPT.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Names a function and everything that its result depends on.
#[derive(Clone)]
pub struct Key(blake3::Hasher);

impl Key {
    pub fn new(function: &str) -> Self {
        Self(blake3::Hasher::new()).with(function.as_bytes())
    }

    #[must_use]
    pub fn with<T: bytemuck::NoUninit>(mut self, values: &[T]) -> Self {
        self.0.update(&values.len().to_le_bytes()).update(bytemuck::cast_slice(values));
        self
    }

    /// For small arguments.
    #[must_use]
    pub fn with_debug(self, value: &impl std::fmt::Debug) -> Self {
        self.with(format!("{value:?}").as_bytes())
    }

    /// What `make` gives, now or when it was last called for this key. A second thread waits for the first, so `make`
    /// must not use rayon, whose threads take up other jobs while they wait.
    pub fn remember<T: Any + Send + Sync>(
        self,
        bytes_of: impl FnOnce(&T) -> usize,
        make: impl FnOnce() -> T,
    ) -> Arc<T> {
        let slot =
            kept().results.entry(self.with_debug(&std::any::TypeId::of::<T>()).0.finalize()).or_default().clone();
        let result = slot.get_or_init(|| {
            let result = make();
            let mut kept = kept();
            kept.bytes += bytes_of(&result) + size_of::<T>() + size_of::<blake3::Hash>();
            if kept.bytes > MOST_BYTES {
                *kept = Kept::default();
            }
            Arc::new(result)
        });
        result.clone().downcast().expect("the key holds the result's type")
    }
}

#[test]
fn a_result_is_made_once_for_each_list_of_arguments() {
    let calls = std::cell::Cell::new(0);
    let call = |first: &[u8], second: &[u8]| {
        *Key::new("test").with(first).with(second).remember(|_| 0, || calls.replace(calls.get() + 1))
    };
    assert_eq!([call(&[1], &[2]), call(&[1, 2], &[]), call(&[1], &[2])], [0, 1, 0]);
}
