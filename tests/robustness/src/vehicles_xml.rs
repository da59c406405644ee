//! Any file as a 7 Days to Die `vehicles.xml` gives recipes that build and export with nothing changed, or a message
//! that names the file.

use std::sync::LazyLock;

use paddock_pipeline::{Builtins, Project};

use crate::{Target, assert_explained, files};

pub const VEHICLES_XML: Target = Target { name: "vehicles_xml", check, more_seeds };

static BUILTINS: LazyLock<Builtins> = LazyLock::new(|| {
    let in_one_folder =
        |(path, bytes): (std::path::PathBuf, Vec<u8>)| (path.file_name().unwrap().into(), &*bytes.leak());
    Builtins::new(files("recipes").map(in_one_folder))
});

fn more_seeds() -> Vec<Vec<u8>> {
    files("tests/product/seven_days/fixtures").map(|(_, bytes)| bytes).collect()
}

fn check(input: &[u8]) -> bool {
    let file = tempfile::Builder::new().prefix("modlet").tempfile().unwrap();
    std::fs::write(&file, input).unwrap();
    let import = match paddock_interop::import(file.path(), &[], &BUILTINS) {
        Ok(import) => import,
        Err(errors) => {
            assert_explained(&errors, &["modlet"]);
            assert!(errors.iter().all(|error| !error.message().contains("would not build")), "{errors}");
            return false;
        }
    };
    // An export takes far longer than an import, so one vehicle stands for all.
    let recipe = &import.vehicles[input.len() % import.vehicles.len()].recipe;
    let mut project = Project::builtin("unused", BUILTINS.clone());
    project.overlay(recipe, &import.files[&format!("{recipe}.yaml")]).unwrap();
    assert_eq!(paddock_interop::export(&mut project, recipe, &BUILTINS).unwrap().changed, Some(Vec::new()));
    true
}
