//! Puts a build's files into `out/` so that a failure, a kill or a second build cannot leave a mixture unnoticed.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Component, Path};

use paddock_files::{Claim, Writer};
use paddock_formats::Baked;
use paddock_formats::manifest::{self, Manifest};

use super::cache::{self, Cache, Records};
use super::{Project, file_error, shown};
use crate::{Diagnostic, Result, SVG_MARK};

/// How every baked JSON file starts, once its white space is taken out.
const JSON_MARK: &str = "{\"format\":\"paddock/";

/// In the cache: the files that are being moved in, one a line.
const JOURNAL: &str = "unfinished";

pub(super) struct Changes {
    pub(super) written: Vec<String>,
    pub(super) removed: Vec<String>,
}

/// Waits for any other build of `out`. The system frees the lock however its holder ends.
pub(super) fn lock(out: &Path) -> Result<File> {
    let path = out.join(cache::FOLDER).join("lock");
    let file = fs::create_dir_all(out.join(cache::FOLDER)).and_then(|()| File::create(&path));
    let file = file.map_err(|cause| file_error("write to", out, cause))?;
    if let Err(fs::TryLockError::WouldBlock) = file.try_lock() {
        eprintln!("waiting for another build of {}", shown(out));
        file.lock().map_err(|cause| file_error("lock", &path, cause))?;
    }
    Ok(file)
}

/// Whether it is committed and reviewed, rather than ignored and rebuilt.
pub(super) fn is_text(file: &str) -> bool {
    file.ends_with(".json") || file.ends_with(".svg")
}

/// The files that earlier builds wrote in a folder of `out`.
pub(super) fn written_before(out: &Path, manifest: &Manifest, folder: &str) -> Vec<String> {
    let listed: Vec<String> = manifest.files.keys().filter(|file| in_folder(file, folder)).cloned().collect();
    // A fresh clone has the committed text, but no manifest to say who wrote it.
    let mut files = if listed.is_empty() { marked_files(out, folder) } else { listed };
    files.extend(unfinished(out).into_iter().filter(|file| in_folder(file, folder)));
    files
}

/// The text of the assets in a folder of `out`, whoever built them. Git brings some that no manifest here lists.
pub(super) fn baked_text(out: &Path, folder: &str) -> Vec<String> {
    let marked = marked_files(out, folder);
    let assets: BTreeSet<String> =
        marked.iter().filter(|file| file.ends_with(".json")).map(|file| asset_of(file)).collect();
    marked.into_iter().filter(|file| assets.contains(&asset_of(file))).collect()
}

/// The files that an interrupted build may have moved in without living to list them in the manifest.
fn unfinished(out: &Path) -> Vec<String> {
    let journal = fs::read_to_string(out.join(cache::FOLDER).join(JOURNAL)).unwrap_or_default();
    let is_inside = |file: &&str| Path::new(file).components().all(|part| matches!(part, Component::Normal(_)));
    journal.lines().filter(is_inside).map(str::to_owned).collect()
}

fn in_folder(file: &str, folder: &str) -> bool {
    file.split('/').next() == Some(folder)
}

/// The text files in a folder of `out` that say they are generated.
fn marked_files(out: &Path, folder: &str) -> Vec<String> {
    let names = fs::read_dir(out.join(folder)).into_iter().flatten().flatten().map(|entry| entry.file_name());
    names
        .filter_map(|name| Some(format!("{folder}/{}", name.to_str()?)))
        .filter(|file| is_text(file))
        .filter(|file| is_marked(&out.join(file)))
        .collect()
}

fn is_marked(path: &Path) -> bool {
    let mut start = Vec::new();
    let _ = File::open(path).and_then(|file| file.take(400).read_to_end(&mut start));
    let start = String::from_utf8_lossy(&start);
    start.contains(SVG_MARK) || start.split_whitespace().collect::<String>().starts_with(JSON_MARK)
}

/// `map/car`, from `map/car.glb`. In one case, as a disk may ignore it.
fn asset_of(file: &str) -> String {
    file.split('.').next().unwrap_or(file).to_lowercase()
}

/// Those of `written` that would replace a file that no build made. With no manifest or cache to go by, a file is
/// taken for a build's if its asset has marked text.
fn foreign<'a>(out: &Path, cache: &Cache, manifest: &Manifest, written: &'a [String]) -> BTreeSet<&'a String> {
    let unfinished = unfinished(out);
    let is_listed = |file: &String| {
        manifest.files.contains_key(file)
            || unfinished.contains(file)
            || cache.records().values().any(|record| record.outputs.contains_key(file))
    };
    let unlisted: Vec<&String> = written.iter().filter(|file| out.join(file).is_file() && !is_listed(file)).collect();
    let folders: BTreeSet<&str> = unlisted.iter().filter_map(|file| file.split('/').next()).collect();
    let marked = folders.into_iter().flat_map(|folder| marked_files(out, folder));
    let ours: BTreeSet<String> = marked.map(|file| asset_of(&file)).collect();
    unlisted.into_iter().filter(|file| !ours.contains(&asset_of(file))).collect()
}

/// The last build's manifest, or an empty one if that is missing or damaged. `None` if another program has a file of
/// that name.
pub(super) fn last_manifest(out: &Path) -> Option<Manifest> {
    let path = out.join(manifest::FILE_NAME);
    let text = fs::read(&path).unwrap_or_default();
    let is_theirs = match serde_json::from_slice::<serde_json::Value>(&text) {
        Ok(json) => json["format"] != Manifest::FORMAT,
        // Theirs may have a byte order mark or comments.
        Err(_) => !text.is_empty() && !is_marked(&path) && !out.join(cache::FOLDER).join(cache::FILE).exists(),
    };
    (!is_theirs).then(|| paddock_formats::from_text(&text, &path).unwrap_or_default())
}

/// `complete` are the folders for which `records` lists every file, so that anything else written there before goes.
pub(super) fn commit(project: &Project, cache: &Cache, records: Records, complete: &[&str]) -> Result<Changes> {
    let out = &project.out;
    let superseded = |file: &str, recipe: &str| {
        records.contains_key(recipe) || complete.iter().any(|folder| in_folder(file, folder))
    };
    let last = last_manifest(out);
    let manifest_claim = if last.is_some() { Claim::Own } else { Claim::New };
    let mut manifest = last.unwrap_or_default();
    let differs = |path: &Path, bytes: &[u8]| !fs::read(path).is_ok_and(|stored| stored == bytes);
    let changed = cache.fresh.keys().filter(|file| !cache.is_in_out(file, &cache.made[*file]));
    let written: Vec<String> = changed.cloned().collect();
    let foreign = foreign(out, cache, &manifest, &written);

    let mut removed: Vec<String> = complete.iter().flat_map(|folder| written_before(out, &manifest, folder)).collect();
    removed.extend(manifest.files.extract_if(.., |file, entry| superseded(file, &entry.recipe)).map(|(file, _)| file));
    let mut all_records = cache.records().clone();
    all_records.retain(|recipe, record| !record.outputs.keys().any(|file| superseded(file, recipe)));
    manifest.files.extend(records.values().flat_map(|record| record.outputs.clone()));
    all_records.extend(records);
    removed.retain(|file| !manifest.files.contains_key(file) && out.join(file).exists());
    removed.sort();
    removed.dedup();

    let records_text = cache::records_text(&all_records).map_err(Diagnostic::failure)?;
    let manifest_text = paddock_formats::to_text(&manifest).map_err(Diagnostic::failure)?;
    let journal = out.join(cache::FOLDER).join(JOURNAL);
    let mut in_doubt = unfinished(out);
    in_doubt.extend(written.iter().cloned());

    // Under the lock, whatever is there was left by a build that was killed.
    let stage = out.join(cache::FOLDER).join("stage");
    let _ = fs::remove_dir_all(&stage);
    if Cache::records_path(project).is_dir() {
        let _ = fs::remove_dir_all(Cache::records_path(project));
    }
    let mut writer = Writer::new(project.force).staged_in(stage);
    if !written.is_empty() {
        writer.write(&journal, in_doubt.join("\n").as_bytes(), Claim::Own)?;
    }
    for file in &written {
        let claim = if foreign.contains(file) { Claim::New } else { Claim::Own };
        writer.write(&out.join(file), &cache.fresh[file], claim)?;
    }
    // The manifest is last: until it is in, every changed file fails its hash, and the runtime says to rebuild.
    let books = [
        (Cache::records_path(project), &records_text[..], Claim::Own),
        (out.join(manifest::FILE_NAME), manifest_text.as_bytes(), manifest_claim),
    ];
    for (path, bytes, claim) in books.into_iter().filter(|(path, bytes, _)| differs(path, bytes)) {
        writer.write(&path, bytes, claim)?;
    }
    removed.iter().for_each(|file| writer.remove(out.join(file)));
    writer.commit()?;
    if in_doubt.iter().all(|file| manifest.files.contains_key(file) || !out.join(file).exists()) {
        let _ = fs::remove_file(journal);
    }
    Ok(Changes { written, removed })
}
