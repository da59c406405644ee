//! A recipe as written: every scalar is still text, so `000000` can be a colour.

use std::sync::Arc;

use indexmap::IndexMap;

use crate::{Span, Spanned};

#[derive(Debug)]
pub(crate) struct Tree {
    pub(crate) span: Span,
    pub(crate) value: Value,
}

#[derive(Debug)]
pub(crate) enum Value {
    /// `null`, which deletes what a base recipe gave.
    Null,
    /// A key with nothing after it.
    Empty,
    Scalar(String),
    List(Vec<Arc<Tree>>),
    Map(Entries),
}

/// Keyed by [`identity`].
pub(crate) type Entries = IndexMap<String, Entry>;

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub(crate) key: Spanned<String>,
    pub(crate) value: Arc<Tree>,
    /// Which recipe of an `extends` chain last wrote it, counted from the base.
    pub(crate) layer: usize,
}

/// What makes two keys the same: `1.50` and `1.5` are one number.
pub(crate) fn identity(key: &str) -> String {
    key.parse::<f64>().ok().filter(|number| number.is_finite()).map_or_else(|| key.to_owned(), |n| n.to_string())
}

impl Tree {
    pub(crate) fn scalar(text: &Spanned<String>) -> Arc<Self> {
        Arc::new(Self { span: text.span.clone(), value: Value::Scalar(text.value.clone()) })
    }

    pub(crate) fn text(&self) -> Option<&str> {
        match &self.value {
            Value::Scalar(text) => Some(text),
            _ => None,
        }
    }

    pub(crate) fn entries(&self) -> Option<&Entries> {
        match &self.value {
            Value::Map(entries) => Some(entries),
            _ => None,
        }
    }

    pub(crate) fn get(&self, key: &str) -> Option<&Arc<Tree>> {
        Some(&self.entries()?.get(key)?.value)
    }

    /// Calls `visit` with the text and place of every scalar, and whether it is a key.
    pub(crate) fn for_each_scalar<'a>(&'a self, visit: &mut impl FnMut(&'a str, &'a Span, bool)) {
        match &self.value {
            Value::Null | Value::Empty => {}
            Value::Scalar(text) => visit(text, &self.span, false),
            Value::List(items) => items.iter().for_each(|item| item.for_each_scalar(visit)),
            Value::Map(entries) => {
                for entry in entries.values() {
                    visit(&entry.key, &entry.key.span, true);
                    entry.value.for_each_scalar(visit);
                }
            }
        }
    }

    /// For "expected ..., found ...".
    pub(crate) fn description(&self) -> String {
        match &self.value {
            Value::Null | Value::Empty => "nothing".to_owned(),
            Value::Scalar(text) => format!("`{}`", text.chars().take(40).collect::<String>()),
            Value::List(items) => format!("a list of {}", items.len()),
            Value::Map(_) => "a map".to_owned(),
        }
    }
}
