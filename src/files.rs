//! Paths and writes that several commands share.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use paddock_pipeline::{Diagnostic, Result, shown};

/// With links and dots resolved, as far as the path exists.
pub(crate) fn real_path(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let resolved = |known: &Path| {
        let mut real = known.canonicalize().ok()?;
        for part in path.strip_prefix(known).ok()?.components() {
            match part {
                std::path::Component::ParentDir => drop(real.pop()),
                part => real.push(part),
            }
        }
        Some(real)
    };
    path.ancestors().find_map(resolved).unwrap_or_else(|| path.clone())
}

/// Writes beside `path` and renames, so that a reader or a full disk never meets half a file.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    replace_all(&[(path, bytes)])
}

/// As [`replace`], but renames none until all are written. A failed write leaves no new file or folder.
pub(crate) fn replace_all(files: &[(&Path, &[u8])]) -> Result<()> {
    let part = |index: usize| files[index].0.with_file_name(format!(".paddock-{}-{index}.part", std::process::id()));
    let folders = files.iter().flat_map(|&(path, _)| path.ancestors().skip(1));
    let new_folders: BTreeSet<&Path> = folders.filter(|folder| !folder.exists()).collect();
    let stage = |index: usize| {
        let (path, bytes) = files[index];
        path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(part(index), bytes))
    };
    // Only once all are staged, as one file's place may have become the folder of another.
    let refuse_folder = |index: usize| -> io::Result<()> {
        let is_folder = files[index].0.symlink_metadata().is_ok_and(|found| found.is_dir());
        if is_folder { Err(io::ErrorKind::IsADirectory.into()) } else { Ok(()) }
    };
    let rename = |index: usize| fs::rename(part(index), files[index].0);
    let steps: [&dyn Fn(usize) -> io::Result<()>; 3] = [&stage, &refuse_folder, &rename];
    for step in steps {
        if let Some((failed, cause)) = (0..files.len()).find_map(|index| Some((files[index].0, step(index).err()?))) {
            for index in 0..files.len() {
                let _ = fs::remove_file(part(index));
            }
            for folder in new_folders.iter().rev() {
                let _ = fs::remove_dir(folder);
            }
            return Err(Diagnostic::failure(format!("cannot write {}: {cause}", shown(failed))).into());
        }
    }
    Ok(())
}

pub(crate) fn scratch_folder() -> Result<tempfile::TempDir> {
    Ok(tempfile::tempdir().map_err(|cause| Diagnostic::failure(format!("cannot make a temporary folder: {cause}")))?)
}
