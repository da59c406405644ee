//! Recognises what version 0.1 delivered, in a fresh clone, which lacks its cache. It left no receipts.
//!
//! That version replaced a delivered file at every build, so nobody kept an edit in one. What must be told apart is a
//! file of the user's own, and that is done by Paddock's marks and layout, which no editor leaves as they were.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use paddock_files::is_same;
use paddock_formats::manifest::hash;
use serde_json::Value;

use crate::GENERATORS;

/// The text of the delivered assets as `out/` had it before the build, by file name.
pub(super) struct FormerText(BTreeMap<String, Vec<u8>>);

impl FormerText {
    pub(super) fn read<'a>(out: &Path, assets: impl Iterator<Item = &'a str>) -> Self {
        let names = assets.flat_map(|asset| ["json", "svg"].map(|end| format!("{asset}.{end}")));
        let read = |name: &str| GENERATORS.iter().find_map(|it| fs::read(out.join(it.folder).join(name)).ok());
        Self(names.filter_map(|name| Some((name.clone(), read(&name)?))).collect())
    }
}

/// The files that an earlier run of this delivery made, with their hashes. `fresh` are those that it makes now.
pub(super) fn recognise(
    fresh: &[(PathBuf, Vec<u8>)],
    former: &FormerText,
    asset: Option<&str>,
) -> Vec<(PathBuf, String)> {
    let found = fresh.iter().filter_map(|(path, new)| Some((path, fs::read(path).ok()?, new)));
    let (mut ours, mut unmarked, mut tables) = (Vec::new(), Vec::new(), Vec::new());
    for (path, old, new) in found {
        let end = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let is_ours = match (&*end, asset.and_then(|asset| former.0.get(&format!("{asset}.{end}")))) {
            (_, Some(text)) => is_same(&old, text) || is_same(&old, new),
            ("json", None) => is_same_table(&old, new),
            ("glb" | "vrm" | "gltf", None) => is_same_model(&old, new),
            _ => {
                unmarked.push((path.clone(), old, new));
                continue;
            }
        };
        if is_ours {
            tables.extend(serde_json::from_slice::<Value>(&old).ok().map(|table| (path, table)));
            ours.push((path.clone(), hash(&old)));
        }
    }
    // Sounds and pictures have no mark, so they count only beside the JSON that they came with.
    if let Some((path, table)) = tables.first() {
        let is_alike = |old: &[u8], new: &[u8]| layout(old).is_some_and(|old| Some(old) == layout(new));
        ours.extend(
            unmarked.into_iter().filter(|(_, old, new)| is_alike(old, new)).map(|(it, old, _)| (it, hash(&old))),
        );
        ours.extend(rungs(table).filter_map(|(name, frames)| {
            let (file, old) = (path.with_file_name(name), fs::read(path.with_file_name(name)).ok()?);
            let chunks = chunks(&old)?;
            (chunks.len() == 3 && chunks[1] == (b"data", 2 * frames) && chunks[2].0 == b"smpl")
                .then(|| (file, hash(&old)))
        }));
    }
    ours
}

/// Of one format and one sound, and laid out as Paddock writes it.
fn is_same_table(old: &[u8], new: &[u8]) -> bool {
    let [Ok(before), Ok(now)] = [old, new].map(serde_json::from_slice::<Value>) else { return false };
    ["format", "sound"].iter().all(|key| before[key] == now[key])
        && paddock_formats::json::to_text(&before).is_ok_and(|text| is_same(text.as_bytes(), old))
}

/// Whole, by the same maker, and with the same animations and most of the same nodes.
fn is_same_model(old: &[u8], new: &[u8]) -> bool {
    let json = |file: &[u8]| match paddock_gltf::container::split(file) {
        Ok((json, _)) => {
            serde_json::from_slice::<Value>(json).ok().filter(|_| file[8..12] == (file.len() as u32).to_le_bytes())
        }
        Err(_) => serde_json::from_slice(file).ok(),
    };
    let [Some(before), Some(now)] = [old, new].map(json) else { return false };
    let names = |file: &Value, list: &str| -> BTreeSet<String> {
        file[list].as_array().into_iter().flatten().map(|item| item["name"].to_string()).collect()
    };
    let (nodes, new_nodes) = (names(&before, "nodes"), names(&now, "nodes"));
    before["asset"] == now["asset"]
        && names(&before, "animations") == names(&now, "animations")
        && 2 * nodes.intersection(&new_nodes).count() > nodes.len().min(new_nodes.len())
}

/// What a change of recipe seldom alters: the chunks of a WAV file and their sizes, or the header of a PNG file.
fn layout(file: &[u8]) -> Option<String> {
    /// The signature, and `IHDR` with its checksum.
    const PNG_HEADER: usize = 33;
    let picture =
        || file.get(..PNG_HEADER).filter(|_| file.starts_with(b"\x89PNG") && file.ends_with(b"IEND\xaeB`\x82"));
    chunks(file).map(|chunks| format!("{chunks:?}")).or_else(|| Some(format!("{:?}", picture()?)))
}

/// The tag and size of each chunk of a RIFF file, if they fill it exactly.
fn chunks(file: &[u8]) -> Option<Vec<(&[u8; 4], usize)>> {
    let (mut rest, mut all) = (file.strip_prefix(b"RIFF")?.get(8..)?, Vec::new());
    while !rest.is_empty() {
        let (tag, after) = rest.split_first_chunk()?;
        let (size, after) = after.split_first_chunk()?;
        let size = u32::from_le_bytes(*size) as usize;
        all.push((tag, size));
        rest = after.get(size..)?;
    }
    Some(all)
}

/// The name and the frames of each loop in a ladder's table.
fn rungs(table: &Value) -> impl Iterator<Item = (&str, usize)> {
    let rungs = table["rungs"].as_array().into_iter().flatten();
    rungs
        .flat_map(|rung| {
            ["on_load", "off_load"].map(|load| Some((rung[load].as_str()?, rung["frames"].as_u64()? as u32 as usize)))
        })
        .flatten()
}
