//! A hash of all that decoding a value could depend on, but not of where in its files that is written. So it outlasts
//! a comment, and a change to a `let` that the value never comes to.

use std::path::Path;
use std::sync::Arc;

use indexmap::IndexMap;

use super::Node;
use super::expression::is_name_character;
use super::scope::{Binding, Scope};
use super::tree::{Tree, Value};
use crate::{Source, Span};

#[derive(Default)]
struct Writer<'a> {
    bytes: Vec<u8>,
    /// Of the last span. It says what a name or a path means there.
    source: Option<&'a Source>,
    /// Every `let` that some word could mean, in the order met, with the scope that its value is read in.
    named: IndexMap<*const Binding, (&'a Tree, &'a Arc<Scope>)>,
}

impl Node {
    pub(super) fn digest(&self, name: &str) -> [u8; 32] {
        let mut writer = Writer::default();
        writer.text(name);
        writer.tree(&self.tree, &self.scope);
        let mut next = 0;
        while let Some((_, &(tree, scope))) = writer.named.get_index(next) {
            writer.tree(tree, scope);
            next += 1;
        }
        blake3::hash(&writer.bytes).into()
    }
}

impl<'a> Writer<'a> {
    fn mark(&mut self, kind: u8, number: usize) {
        self.bytes.push(kind);
        self.bytes.extend((number as u32).to_le_bytes());
    }

    fn text(&mut self, text: &str) {
        self.mark(b'"', text.len());
        self.bytes.extend(text.as_bytes());
    }

    fn source(&mut self, span: &'a Span) {
        if !self.source.replace(&span.source).is_some_and(|last| last.is(&span.source)) {
            self.mark(b'@', 0);
            // The rest of the path depends on the current folder.
            self.text(&format!("{:?} {:?}", span.source.home(), Path::new(span.source.path()).file_name()));
        }
    }

    fn scalar(&mut self, text: &str, span: &'a Span, scope: &'a Arc<Scope>) {
        self.source(span);
        self.text(text);
        // A drawing's labels are as they were typed.
        self.text(if span.text() == text { "" } else { span.text() });
        for word in text.split(|letter| !is_name_character(letter)).filter(|word| !word.is_empty()) {
            // An inner `let` may hide this one, but that is among the text.
            if let Some((binding, scope)) = scope.find(word) {
                let (number, _) = self.named.insert_full(binding, (&binding.tree, scope));
                self.text(word);
                self.mark(b'$', number);
            }
        }
    }

    fn tree(&mut self, tree: &'a Tree, scope: &'a Arc<Scope>) {
        self.source(&tree.span);
        match &tree.value {
            Value::Null => self.mark(b'~', 0),
            Value::Empty => self.mark(b'_', 0),
            Value::Scalar(text) => self.scalar(text, &tree.span, scope),
            Value::List(items) => {
                self.mark(b'[', items.len());
                items.iter().for_each(|item| self.tree(item, scope));
            }
            Value::Map(entries) => {
                self.mark(b'{', entries.len());
                for entry in entries.values() {
                    self.mark(b':', entry.layer);
                    self.scalar(&entry.key, &entry.key.span, scope);
                    self.tree(&entry.value, scope);
                }
            }
        }
    }
}
