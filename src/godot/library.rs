//! The add-on's native library, which comes from beside this program.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::{Path, PathBuf};

use paddock_pipeline::{Diagnostic, Result};

use super::{ADDON, Folder};

/// What is particular to one machine, so git ignores it. `None` keeps the project's library, if this program has none.
pub(super) fn folder(project: &Path, recipes: &Path) -> Result<Option<Folder>> {
    let (name, path) = (format!("{DLL_PREFIX}paddock_godot{DLL_SUFFIX}"), project.join(ADDON).join("bin"));
    let program = crate::this_program()?;
    let library = match std::fs::read(program.with_file_name(&name)) {
        Ok(library) => library,
        Err(_) if path.join(&name).exists() => return Ok(None),
        Err(cause) => return Err(missing(&program.with_file_name(name), cause).into()),
    };
    // The editor's plugin reads these two, since an editor that starts from a desktop may have another PATH.
    let [program, recipes] = [&program, recipes].map(|path| path.to_string_lossy().into_owned().into_bytes());
    let files = [(".gitignore", b"*\n".to_vec()), ("program.txt", program), ("recipes.txt", recipes), (&name, library)];
    Ok(Some(Folder {
        path,
        wording: "the Godot library",
        files: files.map(|(file, it)| (PathBuf::from(file), it)).into(),
    }))
}

fn missing(library: &Path, cause: std::io::Error) -> Diagnostic {
    let (folder, name) = (library.with_file_name(""), library.file_name().unwrap_or_default().display());
    let command = match (folder.join("deps").is_dir(), folder.ends_with("release")) {
        (true, false) => "cargo build -p paddock-godot".to_owned(),
        (true, true) => "cargo build --release -p paddock-godot".to_owned(),
        // For sh, or for the PowerShell that Windows comes with, which has no `&&`.
        (false, _) => {
            let (quote, then) = if cfg!(windows) { ("''", ";") } else { (r"'\''", " &&") };
            let folder = folder.to_string_lossy().replace('\'', quote);
            format!("cargo build --release -p paddock-godot{then} cp target/release/{name} '{folder}'")
        }
    };
    Diagnostic::failure(format!("cannot read the Godot library, {}: {cause}", library.display()))
        .hint(format!("a release's archive has it. To build it, run this in Paddock's source:\n{command}"))
}
