//! Temporary folders, for builds and copies that are none of the user's.

use std::fs;
use std::path::Path;

use crate::{Diagnostic, Result};

pub fn folder() -> Result<tempfile::TempDir> {
    Ok(tempfile::tempdir().map_err(|cause| Diagnostic::failure(format!("cannot make a temporary folder: {cause}")))?)
}

/// Writes a file in such a folder.
pub fn put(path: &Path, bytes: &[u8]) -> Result<()> {
    let written = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(path, bytes));
    Ok(written.map_err(|cause| paddock_files::Error::cannot_write(path, cause))?)
}
