//! The XML of a mod, as a tree that can be patched and written again.

mod read;
mod write;
mod xpath;

use std::ops::Range;

use indexmap::IndexMap;

pub(crate) use read::{parse, parse_document};
pub(crate) use xpath::XPath;

/// The tag of a comment, which no element can have.
const COMMENT: &str = "!--";

/// An element, or a comment among elements.
#[derive(Clone, Debug, Default)]
pub(crate) struct Element {
    pub(crate) tag: String,
    pub(crate) attributes: IndexMap<String, String>,
    pub(crate) children: Vec<Element>,
    /// All its own text, trimmed. That of a comment is as it was written.
    pub(crate) text: String,
    /// Whether it is a comment on the same line as what is before it.
    pub(crate) trails: bool,
    /// The bytes of the source that messages about it point at.
    pub(crate) place: Range<usize>,
}

impl Element {
    pub(crate) fn new(tag: &str, attributes: &[(&str, &str)]) -> Self {
        let attributes = attributes.iter().map(|&(name, value)| (name.to_owned(), value.to_owned())).collect();
        Self { tag: tag.to_owned(), attributes, ..Self::default() }
    }

    pub(crate) fn with(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        self.children.extend(children);
        self
    }

    pub(crate) fn is_comment(&self) -> bool {
        self.tag == COMMENT
    }

    /// Whether it is a comment on a line of its own, and so about what comes next.
    pub(crate) fn leads(&self) -> bool {
        self.is_comment() && !self.trails
    }

    /// Every comment in it, in order.
    pub(crate) fn comments(&self) -> Vec<&Self> {
        if self.is_comment() { vec![self] } else { self.children.iter().flat_map(Self::comments).collect() }
    }

    pub(crate) fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.get(name).map(String::as_str)
    }

    /// How many elements it is, with all that it holds.
    pub(crate) fn count(&self) -> usize {
        1 + self.children.iter().map(Self::count).sum::<usize>()
    }

    /// How many levels it has, its own included.
    pub(crate) fn height(&self) -> usize {
        1 + self.children.iter().map(Self::height).max().unwrap_or_default()
    }
}
