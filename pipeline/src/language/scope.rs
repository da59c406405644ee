//! The names that `let`, `with` and `repeat` bring into view.

use std::sync::{Arc, OnceLock};

use indexmap::IndexMap;

use super::expression::Quantity;
use super::tree::Tree;

#[derive(Debug, Default)]
pub(crate) struct Scope {
    pub(crate) parent: Option<Arc<Scope>>,
    pub(crate) bindings: IndexMap<String, Binding>,
}

#[derive(Debug)]
pub(crate) struct Binding {
    pub(crate) tree: Arc<Tree>,
    /// Where a `with` value was written, as its names are the caller's. `None` means the binding's own scope.
    pub(crate) written_in: Option<Arc<Scope>>,
    pub(crate) number: OnceLock<Quantity>,
}

impl Binding {
    pub(crate) fn new(tree: Arc<Tree>) -> Self {
        Self { tree, written_in: None, number: OnceLock::new() }
    }
}

impl Scope {
    /// The bindings of a `let` map.
    pub(crate) fn bindings_of(lets: &Tree) -> IndexMap<String, Binding> {
        let entries = lets.entries().into_iter().flat_map(|entries| entries.values());
        entries.map(|entry| (entry.key.value.clone(), Binding::new(entry.value.clone()))).collect()
    }

    /// The binding of `name`, and the scope that its value is read in.
    pub(crate) fn find<'a>(self: &'a Arc<Self>, name: &str) -> Option<(&'a Binding, &'a Arc<Self>)> {
        match self.bindings.get(name) {
            Some(binding) => Some((binding, binding.written_in.as_ref().unwrap_or(self))),
            None => self.parent.as_ref()?.find(name),
        }
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        let scopes = std::iter::successors(Some(self), |scope| scope.parent.as_deref());
        scopes.flat_map(|scope| scope.bindings.keys().map(String::as_str))
    }
}
