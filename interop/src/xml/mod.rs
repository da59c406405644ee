//! The XML of a mod, as a tree that can be patched and written again.

mod read;
mod write;
mod xpath;

use std::ops::Range;

use indexmap::IndexMap;

pub(crate) use read::parse;
pub(crate) use xpath::XPath;

#[derive(Clone, Debug, Default)]
pub(crate) struct Element {
    pub(crate) tag: String,
    pub(crate) attributes: IndexMap<String, String>,
    pub(crate) children: Vec<Element>,
    /// All its own text, trimmed.
    pub(crate) text: String,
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
