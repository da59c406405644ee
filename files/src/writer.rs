//! The rule: which files a run may replace or delete, and doing that to all of them or to none.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::paths::is_device;
use crate::stage::{Stage, allow_running, move_in};
use crate::{Error, Purpose, check_extension, is_same, patiently, real_path, shown};

/// A refusal names at most this many files.
const MOST_NAMED: usize = 40;

/// What gives a run the right to replace a file that is there already.
#[derive(Clone, Copy)]
pub enum Claim<'a> {
    /// The user named it, with `-o` or the like, and it has one of these extensions. See [`check_extension`].
    Named(&'a [&'a str]),
    /// Paddock wrote it for the same purpose, and nobody has edited it since.
    Generated(PurposeId),
    /// Nothing does.
    New,
    /// Nothing does, even with `force` or in a race with another process. Only its owner can read the new file.
    Secret,
    /// It still holds these bytes, from which the new ones were made.
    Edit(&'a [u8]),
    /// The caller has its own proof, as a build has the manifest of `out/` and a game has its save's lock.
    Own,
}

/// From [`Writer::purpose`].
#[derive(Clone, Copy)]
pub struct PurposeId(usize);

/// What a [`Writer`] did, without its receipts. A file that would not change is in neither list.
#[derive(Debug, Default)]
pub struct Changes {
    pub written: Vec<PathBuf>,
    pub removed: Vec<PathBuf>,
}

/// The part of a [`Claim`] that is judged last of all, so that it holds of the file as it is replaced.
enum Proof {
    Given,
    Receipt(usize),
    Absence,
    Content(Vec<u8>),
}

struct Pending {
    /// As the caller gave it.
    path: PathBuf,
    /// What is renamed over. That is the target of a link that the user named or is editing.
    place: PathBuf,
    staged: TempPath,
    proof: Proof,
    is_streamed: bool,
    is_secret: bool,
}

/// The files of one run. Nothing changes until [`Writer::commit`], and dropping it leaves all as it was.
#[derive(Default)]
pub struct Writer {
    force: bool,
    /// Real paths of files and folders, each with the reason that it must not change.
    spared: BTreeMap<PathBuf, String>,
    /// Real paths, by the same in one case, as a disk may ignore it.
    outputs: BTreeMap<String, PathBuf>,
    purposes: Vec<Purpose>,
    removals: Vec<PathBuf>,
    /// Before `stage`, so that they are gone when that removes its empty folders.
    pending: Vec<Pending>,
    stage: Stage,
}

impl Writer {
    /// With `force`, files are replaced and deleted whoever wrote them. Those that are spared never are.
    pub fn new(force: bool) -> Self {
        Self { force, ..Self::default() }
    }

    /// For files that can be checked and made again, as those of `out/` can: they wait in `folder`, and not beside
    /// their places, and the disk is not waited for.
    #[must_use]
    pub fn staged_in(mut self, folder: PathBuf) -> Self {
        self.stage.folder = Some(folder);
        self
    }

    /// Keeps the run's inputs safe: files, or folders with all that is in them. `reason` follows "will not write X:".
    pub fn spare(&mut self, paths: impl IntoIterator<Item = impl AsRef<Path>>, reason: &str) {
        self.spared.extend(paths.into_iter().map(|path| (real_path(path.as_ref()), reason.to_owned())));
    }

    /// The commit will write the purpose's receipt, and delete the files that it no longer makes.
    pub fn purpose(&mut self, purpose: Purpose) -> PurposeId {
        self.purposes.push(purpose);
        PurposeId(self.purposes.len() - 1)
    }

    /// Refuses now what [`Self::write`] would refuse whatever the bytes, for a run that would otherwise work in vain.
    pub fn check(&self, path: &Path, claim: Claim) -> Result<(), Error> {
        match claim {
            Claim::Named(_) if is_device(path) => return Ok(()),
            Claim::Named(extensions) => check_extension(path, extensions)?,
            _ => {}
        }
        let real = real_path(path);
        let is_second =
            || self.outputs.contains_key(&folded(&real)).then_some("this command writes another file there");
        if let Some(reason) = self.reason_to_spare(&real).or_else(is_second) {
            return Err(Error::refusal(path, reason, "choose another name or folder"));
        }
        match (claim, fs::metadata(real)) {
            (Claim::Own, _) | (_, Err(_)) => Ok(()),
            (_, Ok(found)) if found.is_dir() => Err(Error::cannot_write(path, "it is a folder")),
            (Claim::Named(_) | Claim::Edit(_), Ok(found)) if found.permissions().readonly() => {
                Err(Error::cannot_write(path, "it is read-only"))
            }
            _ => Ok(()),
        }
    }

    /// Adds a file. Unless the user named it, one that would not change is not touched, so an engine does not import
    /// it again.
    pub fn write(&mut self, path: &Path, bytes: &[u8], claim: Claim) -> Result<(), Error> {
        self.reserve(path, claim)?;
        if let Claim::Generated(PurposeId(index)) = claim {
            self.purposes[index].record(path, bytes);
        }
        if matches!(claim, Claim::Generated(_) | Claim::New) && holds(path, bytes) {
            return Ok(());
        }
        self.open(path, claim, false).and_then(|mut file| file.write_all(bytes)).map_err(|cause| Error::io(path, cause))
    }

    /// Adds a file that can be run.
    pub fn write_program(&mut self, path: &Path, bytes: &[u8], claim: Claim) -> Result<(), Error> {
        let mut file = self.create(path, claim)?;
        file.write_all(bytes).and_then(|()| allow_running(&file)).map_err(|cause| Error::io(path, cause))
    }

    /// Adds a file that the caller fills, for one that is too long to hold in memory. Flush it before the commit.
    pub fn create(&mut self, path: &Path, claim: Claim) -> Result<File, Error> {
        self.reserve(path, claim)?;
        self.open(path, claim, true).map_err(cannot_write(path))
    }

    /// Deletes a file of which the caller has its own proof, as for [`Claim::Own`].
    pub fn remove(&mut self, path: PathBuf) {
        self.removals.push(path);
    }

    /// Judges every claim, and then deletes the old files and renames the new ones in, in the order they were added.
    pub fn commit(mut self) -> Result<Changes, Error> {
        self.judge()?;
        let mut changes = Changes::default();
        changes.written.extend(self.pending.iter().map(|file| file.path.clone()));
        for purpose in std::mem::take(&mut self.purposes) {
            let path = purpose.receipt_path();
            let text = purpose.receipt_text().map_err(cannot_write(path))?;
            if !holds(path, text.as_bytes()) {
                self.write(path, text.as_bytes(), Claim::Own)?;
            }
        }
        for file in self.pending.iter().filter(|_| self.stage.folder.is_none()) {
            // Or a power cut could leave an empty file under the new name. Some disks report being full only now.
            let synced = File::options().write(true).open(&file.staged).and_then(|staged| staged.sync_all());
            synced.map_err(cannot_write(&file.path))?;
        }
        // Before the renames, as on a disk that ignores case `Car.json` and a new `car.json` are one file.
        for path in std::mem::take(&mut self.removals) {
            let failure = |cause| Error::new(format!("cannot remove {}: {cause}", shown(&path)), None);
            patiently(|| fs::remove_file(&path)).map_err(failure)?;
            changes.removed.push(path);
        }
        for Pending { path, place, staged, is_secret, .. } in std::mem::take(&mut self.pending) {
            move_in(staged, &place, is_secret).map_err(|cause| Error::io(&path, cause))?;
        }
        Ok(changes)
    }

    /// Writes the only file of a run.
    pub fn save(mut self, path: &Path, bytes: &[u8], claim: Claim) -> Result<(), Error> {
        self.write(path, bytes, claim)?;
        self.commit().map(drop)
    }

    fn reason_to_spare(&self, real: &Path) -> Option<&str> {
        real.ancestors().find_map(|above| self.spared.get(above)).map(String::as_str)
    }

    fn reserve(&mut self, path: &Path, claim: Claim) -> Result<(), Error> {
        self.check(path, claim)?;
        let real = real_path(path);
        self.outputs.insert(folded(&real), real);
        Ok(())
    }

    fn open(&mut self, path: &Path, claim: Claim, is_streamed: bool) -> io::Result<File> {
        let is_users = matches!(claim, Claim::Named(_) | Claim::Edit(_));
        if is_users && is_device(path) {
            return File::options().write(true).open(path);
        }
        let is_secret = matches!(claim, Claim::Secret);
        let place = if is_users { real_path(path) } else { path.to_owned() };
        let found = fs::metadata(&place).ok().filter(|_| is_users);
        let (file, staged) = self.stage.create(&place, is_secret)?.into_parts();
        found.into_iter().try_for_each(|found| file.set_permissions(found.permissions()))?;
        let proof = match claim {
            Claim::Named(_) | Claim::Own | Claim::Secret => Proof::Given,
            Claim::Generated(PurposeId(index)) => Proof::Receipt(index),
            Claim::New => Proof::Absence,
            Claim::Edit(before) => Proof::Content(before.to_vec()),
        };
        self.pending.push(Pending { path: path.to_owned(), place, staged, proof, is_streamed, is_secret });
        Ok(file)
    }

    /// Refuses unless every claim holds, and adds what the purposes no longer make to the removals.
    fn judge(&mut self) -> Result<(), Error> {
        let mut in_the_way = Vec::new();
        for Pending { path, staged, proof, is_streamed, .. } in &self.pending {
            if matches!(proof, Proof::Given) {
                continue;
            }
            // Only now, as one file's place may have become the folder of another.
            if path.is_dir() {
                return Err(Error::cannot_write(path, "it is a folder"));
            }
            let found = content(path);
            let objection = match proof {
                Proof::Content(before) if found.as_ref() != Some(before) => {
                    return Err(Error::cannot_write(path, "it changed while this command ran"));
                }
                Proof::Receipt(index) if *is_streamed => {
                    let bytes = fs::read(staged).map_err(cannot_write(path))?;
                    self.purposes[*index].record(path, &bytes);
                    found.filter(|found| *found != bytes).and_then(|it| self.purposes[*index].objection(path, &it))
                }
                Proof::Receipt(index) => found.and_then(|found| self.purposes[*index].objection(path, &found)),
                Proof::Absence => found.map(|_| "was not written by Paddock, or has been edited".to_owned()),
                Proof::Given | Proof::Content(_) => None,
            };
            in_the_way.extend(objection.map(|objection| format!("{} {objection}", shown(path))));
        }
        for purpose in &self.purposes {
            for path in purpose.left_over() {
                let real = real_path(path);
                let is_this = |output: &PathBuf| same_file::is_same_file(output, &real).unwrap_or(false);
                let is_in_use =
                    self.reason_to_spare(&real).is_some() || self.outputs.get(&folded(&real)).is_some_and(is_this);
                let Some(found) = content(path).filter(|_| path.is_file() && !is_in_use) else { continue };
                in_the_way.extend(purpose.objection(path, &found).map(|it| format!("{} {it}", shown(path))));
                self.removals.push(path.clone());
            }
        }
        self.removals.sort();
        self.removals.dedup();
        if self.force || in_the_way.is_empty() { Ok(()) } else { Err(refusal(in_the_way)) }
    }
}

fn refusal(mut in_the_way: Vec<String>) -> Error {
    let count = in_the_way.len();
    if count > MOST_NAMED {
        in_the_way.splice(MOST_NAMED.., [format!("and {} more", count - MOST_NAMED)]);
    }
    let (message, them) = match &in_the_way[..] {
        [only] => (format!("{only}, so nothing is written"), "it"),
        all => (format!("nothing is written, as these files would be lost:\n{}", all.join("\n")), "them"),
    };
    Error::new(message, Some(format!("move {them}, write to another place, or pass `--force` to give {them} up")))
}

/// What is at `path`, if anything is. One that cannot be read, or is no file, counts as empty.
fn content(path: &Path) -> Option<Vec<u8>> {
    path.symlink_metadata().ok()?;
    Some(path.is_file().then(|| fs::read(path).ok()).flatten().unwrap_or_default())
}

fn holds(path: &Path, bytes: &[u8]) -> bool {
    path.is_file() && fs::read(path).is_ok_and(|found| is_same(&found, bytes))
}

fn folded(real: &Path) -> String {
    real.to_string_lossy().to_lowercase()
}

fn cannot_write<Cause: std::fmt::Display>(path: &Path) -> impl Fn(Cause) -> Error {
    move |cause| Error::cannot_write(path, cause)
}
