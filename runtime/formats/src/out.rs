use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use crate::manifest::{self, Manifest};
use crate::{Baked, Error, from_text};

/// A built `out/` folder. Every read is checked against the manifest, so files of two builds are never mixed.
#[derive(Clone, Debug)]
pub struct Out {
    dir: PathBuf,
    manifest: Manifest,
    /// Files that have been read and checked, by path.
    held: BTreeMap<String, Arc<[u8]>>,
}

impl Out {
    pub fn open(dir: impl Into<PathBuf>) -> Result<Self, Error> {
        let dir = dir.into();
        let path = dir.join(manifest::FILE_NAME);
        match fs::read(&path) {
            Ok(text) => Ok(Self { manifest: from_text(&text, &path)?, dir, held: BTreeMap::new() }),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Err(Error::NotBuilt { dir }),
            Err(source) => Err(Error::Unreadable { path, source }),
        }
    }

    pub fn dir(&self) -> &Path {
        &self.dir
    }

    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    /// Reads `files` into memory, so that they outlast the next build. What `earlier` holds of them is not read again.
    pub fn held(mut self, files: impl IntoIterator<Item = String>, earlier: Option<&Self>) -> Result<Self, Error> {
        for file in files {
            let same = earlier.filter(|earlier| !self.differs_from(earlier, &file));
            let bytes = match same.and_then(|earlier| earlier.held.get(&file)) {
                Some(bytes) => bytes.clone(),
                None => self.bytes(&file)?.into(),
            };
            self.held.insert(file, bytes);
        }
        Ok(self)
    }

    /// Whether `file` has other content in the build `other`, or is in only one of the two.
    pub fn differs_from(&self, other: &Self, file: &str) -> bool {
        let [own, other] = [self, other].map(|out| out.manifest.files.get(file).map(|entry| &entry.hash));
        own != other
    }

    /// The bytes of a file such as `map/car.glb`.
    pub fn bytes(&self, file: &str) -> Result<Vec<u8>, Error> {
        if let Some(bytes) = self.held.get(file) {
            return Ok(bytes.to_vec());
        }
        let path = self.dir.join(file);
        let Some(entry) = self.manifest.files.get(file) else {
            return Err(Error::Missing { path });
        };
        let bytes = fs::read(&path).map_err(|source| Error::Unreadable { path: path.clone(), source })?;
        if manifest::hash(&bytes) == entry.hash {
            return Ok(bytes);
        }
        // After a `git pull`, a newer version is the likelier cause, and has another remedy.
        match crate::json::Header::read(&bytes) {
            Ok(header) if header.version > crate::VERSION => Err(Error::Newer { path, version: header.version }),
            _ => Err(Error::Damaged { path, cause: "it is not what the last build wrote".to_owned() }),
        }
    }

    /// The asset `name`, validated.
    pub fn load<T: Baked>(&self, name: &str) -> Result<T, Error> {
        let file = format!("{}/{name}.json", T::FOLDER);
        from_text(&self.bytes(&file)?, &self.dir.join(file))
    }

    /// The names of all assets of one type, sorted.
    pub fn names<T: Baked>(&self) -> Vec<String> {
        let files = self.manifest.files.iter().filter(|(_, entry)| entry.format.as_deref() == Some(T::FORMAT));
        files.filter_map(|(path, _)| Some(Path::new(path).file_stem()?.to_str()?.to_owned())).collect()
    }
}
