//! Work on each of many vehicles, over all the processor's cores. No item's work sees another's, so the result is the
//! same on any number of threads.

/// With fewer items than this for a thread, to wake it costs more than it saves.
#[cfg(not(target_family = "wasm"))]
const SHARE: usize = 32;

pub(crate) fn for_each<T: Send>(items: &mut [T], work: impl Fn(&mut T) + Sync + Send) {
    #[cfg(not(target_family = "wasm"))]
    if items.len() >= 2 * SHARE {
        use rayon::prelude::*;
        return items.par_iter_mut().with_min_len(SHARE).for_each(work);
    }
    items.iter_mut().for_each(work);
}
