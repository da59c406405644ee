//! Temporary files that become the real ones by a rename, which no reader can see half done.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::{NamedTempFile, TempPath};

use crate::patiently;

/// The dot makes builds, watchers and game engines pass them over.
const PREFIX: &str = ".paddock-";
const SUFFIX: &str = ".part";
/// One that has not been written to for this long was left by a run that was killed.
const ABANDONED_AFTER: Duration = Duration::from_hours(24);

/// When it is dropped, the folders that it made go again if they are empty.
#[derive(Default)]
pub(crate) struct Stage {
    /// Where the temporary files go, if not beside their places.
    pub(crate) folder: Option<PathBuf>,
    made: BTreeSet<PathBuf>,
    swept: BTreeSet<PathBuf>,
}

impl Stage {
    /// An empty file that can be renamed to `place`.
    pub(crate) fn create(&mut self, place: &Path, is_private: bool) -> io::Result<NamedTempFile> {
        let beside = std::path::absolute(place)?.with_file_name("");
        let folder = self.folder.clone().unwrap_or_else(|| beside.clone());
        for needed in [&beside, &folder] {
            self.made.extend(needed.ancestors().take_while(|above| !above.exists()).map(Path::to_owned));
            fs::create_dir_all(needed)?;
        }
        if self.swept.insert(folder.clone()) {
            remove_abandoned(&folder);
        }
        let mut builder = tempfile::Builder::new();
        builder.prefix(PREFIX).suffix(SUFFIX);
        // The builder's own files are private to their owner.
        if is_private { builder.tempfile_in(folder) } else { builder.make_in(folder, |path| File::create_new(path)) }
    }
}

impl Drop for Stage {
    fn drop(&mut self) {
        self.made.iter().rev().for_each(|folder| drop(fs::remove_dir(folder)));
    }
}

/// Renames a staged file to `place`. With `only_if_free`, that fails if there is a file there.
pub(crate) fn move_in(mut staged: TempPath, place: &Path, only_if_free: bool) -> io::Result<()> {
    if only_if_free {
        return staged.persist_noclobber(place).map_err(|failed| failed.error);
    }
    // On Windows, `TempPath::persist` takes no long path, and cannot replace a file that a game is reading.
    patiently(|| fs::rename(&staged, place))?;
    staged.disable_cleanup(true);
    Ok(())
}

/// For whoever may read it. Windows goes by a file's name.
pub(crate) fn allow_running(file: &File) -> io::Result<()> {
    let permissions = file.metadata()?.permissions();
    #[cfg(unix)]
    let permissions = {
        use std::os::unix::fs::PermissionsExt;
        fs::Permissions::from_mode(permissions.mode() | (permissions.mode() & 0o444) >> 2)
    };
    file.set_permissions(permissions)
}

fn remove_abandoned(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let is_staged =
            entry.file_name().to_str().is_some_and(|name| name.starts_with(PREFIX) && name.ends_with(SUFFIX));
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        if is_staged && age().is_some_and(|age| age > ABANDONED_AFTER) {
            let _ = fs::remove_file(entry.path());
        }
    }
}
