use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::SystemTime;

use super::store::{BOUND, Bound};
use super::*;

#[test]
fn a_result_is_made_once_for_each_list_of_arguments() {
    let calls = std::cell::Cell::new(0);
    let call = |first: &[u8], second: &[u8]| {
        Key::new("test").with(first).with(second).remember(|| calls.replace(calls.get() + 1))
    };
    assert_eq!([call(&[1], &[2]), call(&[1, 2], &[]), call(&[1], &[2])], [0, 1, 0]);
}

/// As a new process of `program` would: gets a kilobyte for each number, and says how many it had to make.
fn made(folder: &Path, program: &str, numbers: std::ops::Range<u8>, bound: Bound) -> u32 {
    let (store, made) = (Store::new(folder.to_owned(), program), AtomicU32::new(0));
    let get = |number: u8| {
        let key = Key::new("kilobyte").with_debug(&folder).with(&[number]);
        memory().slots.remove(&key.hasher.finalize());
        let make = || {
            made.fetch_add(1, Ordering::Relaxed);
            Ok(vec![number; 1000])
        };
        key.recall(Keep::Always, |_| true, make).map(|result: Vec<u8>| assert_eq!(result, [number; 1000]))
    };
    store.install(|| numbers.into_iter().try_for_each(get)).unwrap();
    store.save_within(bound);
    made.into_inner()
}

fn files(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

#[test]
fn a_result_outlasts_its_process_but_not_its_program_or_any_damage() {
    let folder = tempfile::tempdir().unwrap();
    let made = |program| made(folder.path(), program, 0..5, BOUND);
    assert_eq!([made("first"), made("first")], [5, 0]);
    let files = files(folder.path());
    let mut bytes = fs::read(&files[0]).unwrap();
    fs::write(&files[1], &bytes).unwrap();
    fs::write(&files[2], &bytes[..10]).unwrap();
    fs::write(&files[3], "").unwrap();
    bytes[500] ^= 1;
    fs::write(&files[0], &bytes).unwrap();
    assert_eq!([made("first"), made("first"), made("second")], [4, 0, 5]);
}

#[test]
fn past_its_bound_the_store_loses_what_was_used_longest_ago_and_no_file_of_anyone_else() {
    for bound in [Bound { files: 6, ..BOUND }, Bound { bytes: 6500, ..BOUND }] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("notes.txt"), "mine").unwrap();
        let made = |numbers| made(folder.path(), "", numbers, bound);
        assert_eq!(made(0..6), 6);
        for file in files(folder.path()) {
            File::options()
                .write(true)
                .open(file)
                .unwrap()
                .set_modified(SystemTime::now() - Duration::from_hours(1))
                .unwrap();
        }
        assert_eq!([made(0..3), made(6..9)], [0, 3]);
        assert_eq!(files(folder.path()).len(), 7);
        assert_eq!([made(0..3), made(6..9), made(3..6)], [0, 0, 3]);
    }
}
