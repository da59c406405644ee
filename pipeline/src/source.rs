//! Text that a user wrote, and places in it.

use std::borrow::Borrow;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::{Deref, Range};
use std::path::PathBuf;
use std::sync::Arc;

use paddock_files::text::{Decoded, STRAY, STRAY_CAUSE, STRAY_FIX};

use crate::Diagnostic;

/// Where the files that a source names are looked for.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Home {
    /// A folder, relative to the recipes.
    Project(PathBuf),
    /// A folder, relative to the built-in recipes.
    Builtin(PathBuf),
    /// Text made from a command's arguments, whose paths are relative to the current folder.
    Command,
}

struct Text {
    path: String,
    text: String,
    home: Home,
    /// See [`Decoded::has_strays`].
    has_strays: bool,
}

/// A file's text, with the path that messages show.
#[derive(Clone)]
pub struct Source(Arc<Text>);

impl Source {
    pub fn new(path: impl Into<String>, text: impl Into<String>) -> Self {
        Self::decoded(path, Decoded { text: text.into().into(), has_strays: false })
    }

    #[doc(hidden)]
    pub fn decoded(path: impl Into<String>, file: Decoded) -> Self {
        Self::at(Home::Command, path.into(), file)
    }

    pub(crate) fn at(home: Home, path: String, Decoded { text, has_strays }: Decoded) -> Self {
        Self(Arc::new(Text { path, text: text.into_owned(), home, has_strays }))
    }

    pub fn path(&self) -> &str {
        &self.0.path
    }

    pub fn text(&self) -> &str {
        &self.0.text
    }

    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub(crate) fn home(&self) -> &Home {
        &self.0.home
    }

    /// The span of a range of bytes, cut to the text.
    pub fn span(&self, bytes: Range<usize>) -> Span {
        let start = self.text().floor_char_boundary(bytes.start);
        Span { source: self.clone(), start, end: self.text().ceil_char_boundary(bytes.end.max(start)) }
    }

    /// The span of a line, counted from 1.
    pub fn line(&self, number: usize) -> Span {
        let start = self.text().split_inclusive('\n').take(number.saturating_sub(1)).map(str::len).sum();
        self.span(start..start + self.text()[start..].lines().next().map_or(0, str::len))
    }
}

/// A stretch of a [`Source`].
#[derive(Clone)]
pub struct Span {
    pub(crate) source: Source,
    pub(crate) start: usize,
    pub(crate) end: usize,
}

impl Span {
    pub fn text(&self) -> &str {
        &self.source.text()[self.start..self.end]
    }

    /// Of its file.
    pub fn path(&self) -> &str {
        self.source.path()
    }

    /// An error at the first byte in it that was not of its file's encoding, if there is one.
    pub fn check_encoding(&self) -> Result<(), Diagnostic> {
        let Some(at) = self.source.0.has_strays.then(|| self.text().find(STRAY)).flatten() else { return Ok(()) };
        let stray = self.source.span(self.start + at..self.start + at + 1);
        Err(Diagnostic::error(&stray, format!("this is {STRAY_CAUSE}")).hint(STRAY_FIX))
    }

    pub(crate) fn is_builtin(&self) -> bool {
        matches!(self.source.home(), Home::Builtin(_))
    }

    pub fn is_in_project(&self) -> bool {
        matches!(self.source.home(), Home::Project(_))
    }
}

impl fmt::Debug for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}..{}", self.source.path(), self.start, self.end)
    }
}

/// A value and where it was written. It compares and hashes as the value alone.
#[derive(Clone, Debug)]
pub struct Spanned<T> {
    pub value: T,
    pub span: Span,
}

impl Spanned<String> {
    /// Text from the command line, which messages show under the name `argument`.
    pub fn argument(argument: &str, value: &str) -> Self {
        Self { value: value.to_owned(), span: Source::new(argument, value).span(0..value.len()) }
    }
}

impl<T> Deref for Spanned<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T: PartialEq> PartialEq for Spanned<T> {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

impl<T: Eq> Eq for Spanned<T> {}

impl<T: Hash> Hash for Spanned<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.value.hash(state);
    }
}

impl Borrow<str> for Spanned<String> {
    fn borrow(&self) -> &str {
        &self.value
    }
}

impl<T: fmt::Display> fmt::Display for Spanned<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value.fmt(f)
    }
}
