//! Baking a recipe in memory, among the demo's, for the tests of models, vehicles and the linter.

use std::path::{Path, PathBuf};

use paddock_formats::Baked;
use paddock_pipeline::{Builtins, Kind, Project};

pub(crate) fn checkout() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

pub(crate) struct Bake {
    /// The message of each error and warning.
    pub messages: Vec<String>,
    files: Vec<(String, Vec<u8>)>,
}

impl Bake {
    pub(crate) fn of(kind: Kind, yaml: &str) -> Self {
        let mut project = Project::open(checkout().join("recipes"), "out", Builtins::default()).unwrap();
        project.overlay("sample", yaml).unwrap();
        let outcome = project.with_job("sample", kind, crate::GENERATOR.build);
        let diagnostics = outcome.result.err().into_iter().flatten().chain(outcome.warnings);
        let messages = diagnostics.map(|diagnostic| diagnostic.message().to_owned()).collect();
        Self { messages, files: outcome.files.into_iter().collect() }
    }

    pub(crate) fn file(&self, extension: &str) -> &[u8] {
        let file = self.files.iter().find(|(name, _)| name.ends_with(extension));
        &file.unwrap_or_else(|| panic!("no {extension} file: {:?}", self.messages)).1
    }

    pub(crate) fn baked<T: Baked>(&self) -> T {
        paddock_formats::from_text(self.file(".json"), Path::new("sample.json")).unwrap()
    }
}
