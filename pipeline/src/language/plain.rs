//! The language's trees as other programs want them.

use serde::de::DeserializeOwned;

use super::tree::{Tree, Value};
use super::{Node, yaml};
use crate::{Result, Source, Span};

/// A file that is in the recipe language but is not a recipe.
pub(crate) fn decode_source<T: DeserializeOwned>(source: &Source) -> Result<T> {
    Node::root(yaml::parse(source)?, Default::default()).decode()
}

/// Every scalar stays the text that was written.
pub(super) fn to_json(tree: &Tree) -> serde_json::Value {
    match &tree.value {
        Value::Null | Value::Empty => serde_json::Value::Null,
        Value::Scalar(text) => text.as_str().into(),
        Value::List(items) => items.iter().map(|item| to_json(item)).collect(),
        Value::Map(entries) => entries.values().map(|entry| (&entry.key.value, to_json(&entry.value))).collect(),
    }
}

/// Where each value that is exactly `text` stands.
pub(crate) fn find_scalar(source: &Source, text: &str) -> Result<Vec<Span>> {
    let mut found = Vec::new();
    yaml::parse(source)?
        .for_each_scalar(&mut |each, span, is_key| found.extend((!is_key && each == text).then(|| span.clone())));
    Ok(found)
}
