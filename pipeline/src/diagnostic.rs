//! Errors, warnings and notes, shown as rustc shows them.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use serde::{Deserialize, Serialize};

use crate::Span;

/// Bytes of a very long line, such as minified JSON's, that are shown on each side of a fault.
const CONTEXT_BYTES: usize = 400;

pub type Result<T, E = Diagnostics> = std::result::Result<T, E>;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Diagnostic(Box<Content>);

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Content {
    severity: Severity,
    message: String,
    place: Option<Place>,
    hints: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Severity {
    Error,
    Warning,
    Note,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Place {
    file: String,
    line: usize,
    text: String,
    /// Bytes of `text`.
    underline: Range<usize>,
    builtin: bool,
}

impl Place {
    fn of(span: &Span) -> Self {
        let all = span.source.text();
        let line_start = all[..span.start].rfind('\n').map_or(0, |at| at + 1);
        let line_end = all[span.start..].find(['\r', '\n']).map_or(all.len(), |at| span.start + at);
        let from = line_start.max(all.floor_char_boundary(span.start.saturating_sub(CONTEXT_BYTES)));
        let to = line_end.min(all.floor_char_boundary(span.start + CONTEXT_BYTES));
        Self {
            file: span.source.path().to_owned(),
            line: all[..line_start].matches('\n').count() + 1,
            text: all[from..to].to_owned(),
            underline: span.start - from..span.end.min(to) - from,
            builtin: span.is_builtin(),
        }
    }
}

impl Diagnostic {
    fn new(severity: Severity, span: Option<&Span>, message: String) -> Self {
        Self(Box::new(Content { severity, message, place: span.map(Place::of), hints: Vec::new() }))
    }

    pub fn error(span: &Span, message: impl Into<String>) -> Self {
        Self::new(Severity::Error, Some(span), message.into())
    }

    pub fn warning(span: &Span, message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, Some(span), message.into())
    }

    /// Something that a build assumed or changed by itself, and that may well be right. It is shown on one line.
    pub fn note(message: impl Into<String>) -> Self {
        Self::new(Severity::Note, None, message.into())
    }

    /// An error that has no place in any text, such as a file that cannot be written.
    pub fn failure(message: impl fmt::Display) -> Self {
        Self::new(Severity::Error, None, message.to_string())
    }

    /// "unknown `what` `name`", with the nearest of `known` as a hint, or else a list of them.
    pub fn unknown<'a>(span: &Span, what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        const LISTED: usize = 24;
        let name = &name[..name.floor_char_boundary(CONTEXT_BYTES)];
        let known: Vec<&str> = known.into_iter().collect();
        let error = Self::error(span, format!("unknown {what} `{name}`"));
        match nearest(name, known.iter().copied()) {
            Some(near) => error.hint(format!("did you mean `{near}`?")),
            None if known.is_empty() => error,
            None => {
                let more = if known.len() > LISTED { " and more" } else { "" };
                error.hint(format!("expected one of `{}`{more}", known[..known.len().min(LISTED)].join("`, `")))
            }
        }
    }

    #[must_use]
    pub fn hint(mut self, hint: impl Into<String>) -> Self {
        self.0.hints.push(hint.into());
        self
    }

    pub fn is_error(&self) -> bool {
        self.0.severity == Severity::Error
    }

    pub fn is_note(&self) -> bool {
        self.0.severity == Severity::Note
    }

    pub fn message(&self) -> &str {
        &self.0.message
    }

    pub(crate) fn has_hint(&self, start: &str) -> bool {
        self.0.hints.iter().any(|hint| hint.starts_with(start))
    }

    pub(crate) fn has_place(&self) -> bool {
        self.0.place.is_some()
    }

    pub(crate) fn is_in(&self, file: &str) -> bool {
        self.0.place.as_ref().is_some_and(|place| place.file == file)
    }

    pub(crate) fn is_in_builtin(&self) -> bool {
        self.0.place.as_ref().is_some_and(|place| place.builtin)
    }

    fn render(&self, renderer: &Renderer) -> String {
        let level = match self.0.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            Severity::Note => Level::NOTE,
        };
        let mut group = Group::with_title(level.primary_title(&self.0.message));
        if let Some(place) = &self.0.place {
            let snippet = Snippet::source(&place.text).path(&place.file).line_start(place.line);
            group = group.element(snippet.annotation(AnnotationKind::Primary.span(place.underline.clone())));
        }
        renderer.render(&[group.elements(self.0.hints.iter().map(|hint| Level::HELP.message(hint)))])
    }
}

/// The candidate that `name` is most likely a misspelling of.
pub(crate) fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name = name[..name.floor_char_boundary(CONTEXT_BYTES)].to_lowercase();
    let allowed = name.chars().count().div_ceil(3).min(4);
    let distance = |candidate: &str| strsim::osa_distance(&name, &candidate.to_lowercase());
    let scored = candidates.into_iter().map(|candidate| (distance(candidate), candidate));
    scored.filter(|&(distance, _)| distance <= allowed).min_by_key(|&(distance, _)| distance).map(|(_, near)| near)
}

/// All that went wrong in a run, each thing once.
#[derive(Clone, Default, PartialEq)]
pub struct Diagnostics(indexmap::IndexSet<Diagnostic>);

impl Diagnostics {
    pub fn push(&mut self, diagnostic: Diagnostic) {
        self.0.insert(diagnostic);
    }

    pub fn iter(&self) -> impl Iterator<Item = &Diagnostic> {
        self.0.iter()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn has_errors(&self) -> bool {
        self.iter().any(Diagnostic::is_error)
    }

    /// `Err(self)` if any is an error.
    pub fn or_ok<T>(self, value: T) -> Result<T> {
        if self.has_errors() { Err(self) } else { Ok(value) }
    }

    /// Writes them to stderr, in colour on a terminal.
    pub fn print(&self) {
        for diagnostic in self.iter() {
            let gap = if diagnostic.is_note() { "" } else { "\n" };
            anstream::eprintln!("{}{gap}", diagnostic.render(&Renderer::styled()));
        }
    }

    pub(crate) fn sort(&mut self) {
        let place = |at: &Place| (at.file.clone(), at.line, at.underline.start);
        self.0.sort_by_cached_key(|each| (each.is_note(), each.0.place.as_ref().map(place)));
    }
}

impl From<Diagnostic> for Diagnostics {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::from_iter([diagnostic])
    }
}

impl From<paddock_formats::Error> for Diagnostics {
    fn from(error: paddock_formats::Error) -> Self {
        Diagnostic::failure(error).into()
    }
}

impl From<paddock_files::Error> for Diagnostics {
    fn from(error: paddock_files::Error) -> Self {
        error.hint.into_iter().fold(Diagnostic::failure(error.message), Diagnostic::hint).into()
    }
}

impl FromIterator<Diagnostic> for Diagnostics {
    fn from_iter<I: IntoIterator<Item = Diagnostic>>(all: I) -> Self {
        Self(all.into_iter().collect())
    }
}

impl Extend<Diagnostic> for Diagnostics {
    fn extend<I: IntoIterator<Item = Diagnostic>>(&mut self, more: I) {
        self.0.extend(more);
    }
}

impl IntoIterator for Diagnostics {
    type Item = Diagnostic;
    type IntoIter = indexmap::set::IntoIter<Diagnostic>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(&Renderer::plain()))
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.iter().map(Diagnostic::to_string).collect::<Vec<_>>().join("\n\n"))
    }
}

// An `unwrap` in a build script or a test should show the messages, not their fields.
impl fmt::Debug for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl std::error::Error for Diagnostics {}
