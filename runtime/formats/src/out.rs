use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::json::Header;
use crate::manifest::{Entry, Manifest};
use crate::{Baked, Error, from_text};

/// The files of a build, by their paths in `out/`.
///
/// [`Out::open`] reads them from the folder, and checks each against the manifest, so files of two builds are never
/// mixed. A packed game has no folder: it starts from `Out::default()`, and hands each file to [`Out::insert`].
#[derive(Clone, Debug, Default)]
pub struct Out {
    dir: PathBuf,
    manifest: Manifest,
    /// Files that have been read and checked, by path.
    held: BTreeMap<String, Arc<[u8]>>,
}

impl Out {
    #[cfg(feature = "folder")]
    pub fn open(dir: impl Into<PathBuf>) -> Result<Self, Error> {
        let dir = dir.into();
        let path = dir.join(crate::manifest::FILE_NAME);
        match std::fs::read(&path) {
            Ok(text) => Ok(Self { manifest: from_text(&text, &path)?, dir, held: BTreeMap::new() }),
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => Err(Error::NotBuilt { dir }),
            Err(source) => Err(Error::Unreadable { path, source }),
        }
    }

    /// Takes `bytes` as a file such as `map/car.json`. It fails for JSON that is not one of Paddock's.
    pub fn insert(&mut self, file: &str, bytes: impl Into<Arc<[u8]>>) -> Result<(), Error> {
        let (file, bytes) = (file.replace('\\', "/"), bytes.into());
        let header = file.ends_with(".json").then(|| Header::read(&bytes)).transpose();
        let header = header.map_err(|cause| self.damaged(&file, cause))?;
        let entry = Entry { hash: String::new(), recipe: String::new(), format: header.map(|header| header.format) };
        self.manifest.files.insert(file.clone(), entry);
        self.held.insert(file, bytes);
        Ok(())
    }

    pub fn contains(&self, file: &str) -> bool {
        self.manifest.files.contains_key(file)
    }

    /// The error for a `file` whose content is wrong.
    pub fn damaged(&self, file: &str, cause: impl ToString) -> Error {
        Error::Damaged { path: self.dir.join(file), cause: cause.to_string() }
    }

    pub fn dir(&self) -> &Path {
        &self.dir
    }

    #[doc(hidden)]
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

    /// Whether `file` has other content in another `build`, or is in only one of the two.
    pub fn differs_from(&self, build: &Self, file: &str) -> bool {
        let [own, other] = [self, build].map(|out| out.manifest.files.get(file).map(|entry| &entry.hash));
        own != other || (own.is_some_and(String::is_empty) && self.held.get(file) != build.held.get(file))
    }

    /// The bytes of a file such as `map/car.glb`.
    pub fn bytes(&self, file: &str) -> Result<Vec<u8>, Error> {
        match (self.held.get(file), self.manifest.files.get(file)) {
            (Some(bytes), _) => Ok(bytes.to_vec()),
            #[cfg(feature = "folder")]
            (None, Some(entry)) => self.read(file, entry),
            _ => Err(Error::Missing { path: self.dir.join(file) }),
        }
    }

    #[cfg(feature = "folder")]
    fn read(&self, file: &str, entry: &Entry) -> Result<Vec<u8>, Error> {
        let path = self.dir.join(file);
        let bytes = std::fs::read(&path).map_err(|source| Error::Unreadable { path: path.clone(), source })?;
        if crate::manifest::hash(&bytes) == entry.hash {
            return Ok(bytes);
        }
        // After a `git pull`, a newer version is the likelier cause, and has another remedy.
        match Header::read(&bytes) {
            Ok(header) if header.version > crate::VERSION => Err(Error::Newer { path, version: header.version }),
            _ => Err(self.damaged(file, "it is not what the last build wrote")),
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::palette::Palette;

    const PALETTE: &str = r#"{"format": "paddock/palette", "version": 1, "colours": {}, "a_later_key": 1,
        "surface": {"grip": 0.5, "drag": 0}, "materials": {}}"#;

    #[test]
    fn files_that_are_handed_over_load_with_no_folder_and_no_manifest() {
        let mut out = Out::default();
        out.insert("map\\mine.json", format!("\u{feff}{PALETTE}").into_bytes()).unwrap();
        assert_eq!(out.names::<Palette>(), ["mine"]);
        assert_eq!(out.load::<Palette>("mine").unwrap().surface.grip, 0.5);
        assert!(matches!(out.load::<Palette>("other"), Err(Error::Missing { .. })));

        let mut later = out.clone();
        assert!(!later.differs_from(&out, "map/mine.json"));
        later.insert("map/mine.json", PALETTE.replace("0.5", "0.6").into_bytes()).unwrap();
        assert!(later.differs_from(&out, "map/mine.json"));
    }

    #[test]
    fn a_c_strings_zero_is_ignored_and_utf_16_is_named() {
        assert_eq!(Palette::from_bytes(format!("{PALETTE}\0").as_bytes()).unwrap().surface.grip, 0.5);
        let wide: Vec<u8> = format!("\u{feff}{PALETTE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let error = Palette::from_bytes(&wide).unwrap_err();
        assert!(error.to_string().contains("(it is UTF-16, and must be UTF-8)"), "{error}");
    }

    #[test]
    fn a_servers_error_page_is_refused_by_name() {
        let error = Out::default().insert("map/car.json", b"<!doctype html>".to_vec()).unwrap_err();
        assert!(error.to_string().starts_with("map/car.json is damaged (expected value at line 1"), "{error}");
    }
}
