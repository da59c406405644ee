//! A value of a recipe together with the names in view there. `let`, `$name`, `repeat` and `if` take effect here.

use std::collections::HashSet;
use std::sync::Arc;

use serde::de::DeserializeOwned;

use super::expression::{self, Expr, Quantity, choice};
use super::scope::{Binding, Scope};
use super::tree::{Tree, Value};
use crate::{Diagnostic, Result, Span, Spanned};

/// Of one thing, through all the `repeat`s around it.
const MAX_COPIES: usize = 100_000;
/// Only a `$name` whose value contains itself goes deeper than YAML's own limit allows.
const MAX_DEPTH: usize = 100;
/// `$name`s within `$name`s can stand for far more than a recipe holds.
const MAX_MEANING_BYTES: usize = 2000;

/// A part of a recipe that has not been decoded yet.
#[derive(Clone, Debug)]
pub struct Node {
    pub(crate) tree: Arc<Tree>,
    pub(crate) scope: Arc<Scope>,
    depth: usize,
    copies: usize,
    /// This is one copy, so its `repeat` key has been dealt with.
    repeated: bool,
}

pub(crate) struct Field {
    pub(crate) key: Spanned<String>,
    pub(crate) node: Node,
    pub(crate) layer: usize,
}

impl Node {
    pub(crate) fn root(tree: Arc<Tree>, scope: Arc<Scope>) -> Self {
        Self { tree, scope, depth: 0, copies: 1, repeated: false }
    }

    pub fn span(&self) -> &Span {
        &self.tree.span
    }

    /// Decodes it, and reports every fault found.
    pub fn decode<T: DeserializeOwned>(&self) -> Result<T> {
        super::decode::decode(self)
    }

    /// A scalar as an expression with every `let` put in. The names that remain are the caller's to resolve.
    pub fn expression(&self) -> Result<Expr> {
        let node = self.resolved()?;
        Ok(expression::expand(&node.tree, &node.scope)?)
    }

    /// Text that two values share only if they mean the same, wherever each is written. `None` if it is large, or if
    /// that cannot be told without decoding it.
    #[doc(hidden)]
    pub fn meaning(&self) -> Option<String> {
        let mut text = String::new();
        self.write_meaning(&mut text).map(|()| text)
    }

    fn write_meaning(&self, out: &mut String) -> Option<()> {
        let node = self.resolved().ok().filter(|_| out.len() < MAX_MEANING_BYTES)?;
        let write = |tree: &Arc<Tree>, out: &mut String| node.child(tree, &node.scope).write_meaning(out);
        out.push('[');
        match &node.tree.value {
            Value::Scalar(text) => {
                let mut words = text.split(|letter| !expression::is_name_character(letter));
                let has_names = words.any(|word| node.scope.find(word).is_some());
                let number = has_names.then(|| node.quantity()).transpose().ok()?;
                *out += &format!("{text:?} {number:?}");
            }
            Value::Null | Value::Empty => *out += &format!("{:?}", node.tree.value),
            Value::List(items) => items.iter().try_for_each(|item| write(item, out))?,
            Value::Map(entries) if ["let", "repeat", "if"].iter().any(|key| entries.contains_key(*key)) => return None,
            Value::Map(entries) => {
                for entry in entries.values() {
                    // A key may be arithmetic too.
                    write(&Tree::scalar(&entry.key), out)?;
                    out.push(':');
                    write(&entry.value, out)?;
                }
            }
        }
        out.push(']');
        Some(())
    }

    pub(crate) fn quantity(&self) -> Result<Quantity, Diagnostic> {
        let node = self.resolved()?;
        expression::evaluate(&node.tree, &node.scope)
    }

    pub(crate) fn child(&self, tree: &Arc<Tree>, scope: &Arc<Scope>) -> Self {
        Self { tree: tree.clone(), scope: scope.clone(), depth: self.depth + 1, copies: self.copies, repeated: false }
    }

    /// The value that `$name` stands for, or the node itself.
    pub(crate) fn resolved(&self) -> Result<Self, Diagnostic> {
        if self.depth > MAX_DEPTH {
            let error = Diagnostic::error(self.span(), format!("values are nested more than {MAX_DEPTH} deep"));
            return Err(error.hint("look for a `let` whose value contains its own `$name`"));
        }
        let Some(name) = self.tree.text().and_then(expression::substituted_name) else {
            return Ok(self.clone());
        };
        let unknown = || Diagnostic::unknown(self.span(), "name", name, self.scope.names());
        let (binding, scope) = self.scope.find(name).ok_or_else(unknown)?;
        self.child(choice::chosen(&binding.tree, scope)?, scope).resolved()
    }

    pub(crate) fn mismatch(&self, expected: &str) -> Diagnostic {
        Diagnostic::error(self.span(), format!("expected {expected}, found {}", self.tree.description()))
    }

    /// The scope inside a map, which may have a `let` of its own.
    fn inner_scope(&self) -> Result<Arc<Scope>, Diagnostic> {
        let Some(lets) = self.tree.get("let") else {
            return Ok(self.scope.clone());
        };
        expression::check_names(lets)?;
        Ok(Arc::new(Scope { parent: Some(self.scope.clone()), bindings: Scope::bindings_of(lets) }))
    }

    /// The entries of a resolved map, apart from the language's own keys.
    pub(crate) fn fields(&self) -> Result<Vec<Field>, Diagnostic> {
        let entries = match &self.tree.value {
            Value::Map(entries) => entries,
            Value::Empty => return Ok(Vec::new()),
            _ => return Err(self.mismatch("a map").hint("write `{ key: value }`, or indented `key: value` lines")),
        };
        let scope = self.inner_scope()?;
        let own = |key: &str| {
            key == "let" || (self.repeated && key == "repeat") || (key == "if" && self.condition().is_some())
        };
        let mut fields = Vec::with_capacity(entries.len());
        for entry in entries.values().filter(|entry| !own(&entry.key) && !matches!(entry.value.value, Value::Null)) {
            let node = self.child(&entry.value, &scope);
            // Each copy is asked in its turn.
            if node.tree.get("repeat").is_some() || node.is_wanted()? {
                fields.push(Field { key: entry.key.clone(), node, layer: entry.layer });
            }
        }
        Ok(fields)
    }

    fn condition(&self) -> Option<&Arc<Tree>> {
        self.tree.get("if").filter(|tree| tree.text().is_some())
    }

    /// Whether it has no `if`, or one that holds.
    fn is_wanted(&self) -> Result<bool, Diagnostic> {
        if self.tree.text().and_then(expression::substituted_name).is_some() {
            // A name that is wrong is reported where its value is decoded.
            return self.resolved().map_or(Ok(true), |node| node.is_wanted());
        }
        let Some(condition) = self.condition() else { return Ok(true) };
        Ok(self.child(condition, &self.inner_scope()?).quantity()?.plain(&condition.span)? != 0.0)
    }

    /// The entries of a map of named things, with a numbered copy for each `repeat`.
    pub(crate) fn named(&self) -> Result<Vec<Field>, Diagnostic> {
        let mut all = Vec::new();
        let mut names = HashSet::new();
        for Field { key, node, layer } in self.fields()? {
            for (suffix, node) in node.copies()? {
                let key = Spanned { value: format!("{key}{suffix}"), span: key.span.clone() };
                if !names.insert(key.value.clone()) {
                    let error = Diagnostic::error(&key.span, format!("`{key}` is also the name of a repeated copy"));
                    return Err(error.hint("rename one of them"));
                }
                all.push(Field { key, node, layer });
            }
            self.limit_copies(all.len().saturating_sub(self.tree.entries().map_or(0, |entries| entries.len())))?;
        }
        Ok(all)
    }

    /// The items of a resolved list, with a copy for each `repeat`.
    pub(crate) fn items(&self) -> Result<Vec<Self>, Diagnostic> {
        let items = match &self.tree.value {
            Value::List(items) => items,
            Value::Empty => return Ok(Vec::new()),
            _ => return Err(self.mismatch("a list").hint("write `[first, second]`")),
        };
        let mut all = Vec::with_capacity(items.len());
        for item in items {
            all.extend(self.child(item, &self.scope).copies()?.into_iter().map(|(_, copy)| copy));
            self.limit_copies(all.len().saturating_sub(items.len()))?;
        }
        Ok(all)
    }

    fn limit_copies(&self, more: usize) -> Result<(), Diagnostic> {
        if self.copies.saturating_mul(more) <= MAX_COPIES {
            return Ok(());
        }
        Err(Diagnostic::error(self.span(), format!("`repeat` makes more than {MAX_COPIES} copies here")))
    }

    /// Each copy with the suffix of its name. `repeat: 4` counts in `index`; `repeat: { row: 2, column: 3 }`
    /// counts in the names given.
    fn copies(self) -> Result<Vec<(String, Self)>, Diagnostic> {
        let Some(repeat) = self.tree.get("repeat") else {
            return Ok(self.is_wanted()?.then(|| (String::new(), self)).into_iter().collect());
        };
        let repeat = self.child(repeat, &self.inner_scope()?).resolved()?;
        let named = repeat.tree.entries().is_some();
        let counters: Vec<(String, Self)> = if named {
            expression::check_names(&repeat.tree)?;
            repeat.fields()?.into_iter().map(|field| (field.key.value, field.node)).collect()
        } else {
            vec![("index".to_owned(), repeat.clone())]
        };
        let counts = counters.iter().map(|(_, count)| count.count()).collect::<Result<Vec<_>, _>>()?;
        let total = counts.iter().fold(1, |total: usize, &count| total.saturating_mul(count));
        repeat.limit_copies(total)?;
        let number = |value: usize| {
            Binding::new(Tree::scalar(&Spanned { value: value.to_string(), span: repeat.span().clone() }))
        };
        let copy = |serial: usize| {
            let mut scope = Scope { parent: Some(self.scope.clone()), ..Scope::default() };
            let (mut suffix, mut stride) = (String::new(), total);
            for ((name, _), count) in counters.iter().zip(&counts) {
                stride /= count;
                let index = serial / stride % count;
                scope.bindings.insert(name.clone(), number(index));
                suffix += &format!("_{}", index + 1);
            }
            if !named {
                scope.bindings.insert("count".to_owned(), number(total));
            }
            (suffix, Self { scope: Arc::new(scope), copies: self.copies * total, repeated: true, ..self.clone() })
        };
        let wanted =
            |(suffix, node): (String, Self)| node.is_wanted().map(|is| is.then_some((suffix, node))).transpose();
        (0..total).map(copy).filter_map(wanted).collect()
    }

    fn count(&self) -> Result<usize, Diagnostic> {
        let count = self.whole_number()?;
        usize::try_from(count).map_err(|_| Diagnostic::error(self.span(), format!("cannot make {count} copies")))
    }

    pub(crate) fn whole_number(&self) -> Result<i64, Diagnostic> {
        let number = self.quantity()?.plain(self.span())?;
        // `0.3 m / 10 cm` is a hair under 3.
        if (number - number.round()).abs() > 1e-9 {
            let error = Diagnostic::error(self.span(), format!("expected a whole number, found {number}"));
            return Err(error.hint("use `round(...)`, `floor(...)` or `ceil(...)`"));
        }
        Ok(number.round() as i64)
    }
}
