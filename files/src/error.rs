use std::fmt::Display;
use std::path::Path;

use crate::shown;

/// Why a file was not written, and what the user can do about it.
#[derive(Debug, thiserror::Error)]
#[error("{message}{}", hint.as_ref().map(|hint| format!("; {hint}")).unwrap_or_default())]
pub struct Error {
    pub message: String,
    pub hint: Option<String>,
}

impl Error {
    /// For a write that was tried and failed.
    pub fn cannot_write(path: &Path, cause: impl Display) -> Self {
        Self { message: format!("cannot write {}: {cause}", shown(path)), hint: None }
    }

    pub(crate) fn refusal(path: &Path, cause: impl Display, hint: impl Into<String>) -> Self {
        Self { message: format!("will not write {}: {cause}", shown(path)), hint: Some(hint.into()) }
    }
}
