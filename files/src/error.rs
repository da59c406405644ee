use std::fmt::Display;
use std::io;
use std::path::Path;

use crate::shown;

/// Why a file was not written, and what the user can do about it.
#[derive(Debug, thiserror::Error)]
#[error("{message}{}", hint.as_ref().map(|hint| format!("; {hint}")).unwrap_or_default())]
pub struct Error {
    pub message: String,
    pub hint: Option<String>,
    kind: Option<io::ErrorKind>,
}

impl Error {
    /// For a write that was tried and failed.
    pub fn cannot_write(path: &Path, cause: impl Display) -> Self {
        Self::new(format!("cannot write {}: {cause}", shown(path)), None)
    }

    /// Whether the place is one where nothing may be written, as against a disk that is full or failing.
    pub fn is_forbidden(&self) -> bool {
        use io::ErrorKind::{NotADirectory, PermissionDenied, ReadOnlyFilesystem};
        matches!(self.kind, Some(PermissionDenied | ReadOnlyFilesystem | NotADirectory))
    }

    pub(crate) fn new(message: String, hint: Option<String>) -> Self {
        Self { message, hint, kind: None }
    }

    pub(crate) fn io(path: &Path, cause: io::Error) -> Self {
        Self { kind: Some(cause.kind()), ..Self::cannot_write(path, cause) }
    }

    pub(crate) fn refusal(path: &Path, cause: impl Display, hint: impl Into<String>) -> Self {
        Self::new(format!("will not write {}: {cause}", shown(path)), Some(hint.into()))
    }
}
