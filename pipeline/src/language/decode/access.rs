//! serde's views of lists, maps and variants. They step over values already found at fault.

use std::sync::Arc;
use std::vec::IntoIter;

use serde::Deserialize;
use serde::de::value::StrDeserializer;
use serde::de::{DeserializeSeed, Deserializer, EnumAccess, MapAccess, SeqAccess, VariantAccess, Visitor};

use super::{Decoder, Fault};
use crate::language::Node;
use crate::language::node::Field;
use crate::language::tree::{Tree, Value};

pub(super) struct Items {
    pub(super) parent: Decoder,
    pub(super) rest: IntoIter<Node>,
}

impl<'de> SeqAccess<'de> for Items {
    type Error = Fault;

    fn next_element_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<Option<T::Value>, Fault> {
        for item in self.rest.by_ref() {
            if !self.parent.is_faulty(&item) {
                return self.parent.of(item).attempt(|item| seed.deserialize(item)).map(Some);
            }
            self.parent.excuse("");
        }
        Ok(None)
    }
}

pub(super) struct Entries {
    parent: Decoder,
    rest: IntoIter<Field>,
    value: Option<Node>,
}

impl Entries {
    pub(super) fn new(parent: Decoder, fields: Vec<Field>) -> Self {
        Self { parent, rest: fields.into_iter(), value: None }
    }

    fn next_key_decoder(&mut self) -> Option<Decoder> {
        for Field { key, node, .. } in self.rest.by_ref() {
            if !self.parent.is_faulty(&node) {
                let key = self.parent.of(node.child(&Tree::scalar(&key), &node.scope));
                self.value = Some(node);
                return Some(key);
            }
            self.parent.excuse(&key);
            self.parent.excuse("");
        }
        None
    }

    /// A key's tree lasts for one attempt only, so its fault is marked on the value.
    fn blame_value(&self, key: &Decoder) {
        let mut faulty = self.parent.findings.faulty.borrow_mut();
        faulty.remove(&Arc::as_ptr(&key.node.tree));
        faulty.extend(self.value.iter().map(|value| Arc::as_ptr(&value.tree)));
    }
}

impl<'de> MapAccess<'de> for Entries {
    type Error = Fault;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>, Fault> {
        let Some(key) = self.next_key_decoder() else { return Ok(None) };
        key.attempt(|key| seed.deserialize(key)).map(Some).inspect_err(|_| self.blame_value(&key))
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, Fault> {
        let node = self.value.take().ok_or(Fault::Inherited)?;
        self.parent.of(node).attempt(|value| seed.deserialize(value))
    }
}

/// `box: { ... }`, or a bare word such as `corners`.
pub(super) struct Variant {
    name: String,
    content: Decoder,
    is_word: bool,
}

impl Variant {
    pub(super) fn keyed(parent: &Decoder, field: Field) -> Self {
        Self { name: field.key.value, content: parent.of(field.node), is_word: false }
    }

    pub(super) fn word(parent: &Decoder, name: &str) -> Self {
        let nothing = Arc::new(Tree { span: parent.node.span().clone(), value: Value::Empty });
        let content = parent.of(parent.node.child(&nothing, &parent.node.scope));
        Self { name: name.to_owned(), content, is_word: true }
    }

    fn read<T>(self, read: impl FnOnce(Decoder) -> Result<T, Fault>) -> Result<T, Fault> {
        if self.content.is_faulty(&self.content.node) {
            return Err(Fault::Inherited);
        }
        let result = self.content.attempt(read);
        if self.is_word && result.is_err() {
            // As with a key, the empty content lasts for this attempt only.
            self.content.findings.faulty.borrow_mut().remove(&Arc::as_ptr(&self.content.node.tree));
            return Err(Fault::Inherited);
        }
        result
    }
}

impl<'de> EnumAccess<'de> for Variant {
    type Error = Fault;
    type Variant = Self;

    fn variant_seed<V: DeserializeSeed<'de>>(self, seed: V) -> Result<(V::Value, Self), Fault> {
        Ok((seed.deserialize(StrDeserializer::<Fault>::new(&self.name))?, self))
    }
}

impl<'de> VariantAccess<'de> for Variant {
    type Error = Fault;

    fn unit_variant(self) -> Result<(), Fault> {
        self.read(<()>::deserialize)
    }

    fn newtype_variant_seed<T: DeserializeSeed<'de>>(self, seed: T) -> Result<T::Value, Fault> {
        self.read(|content| seed.deserialize(content))
    }

    fn tuple_variant<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Fault> {
        self.read(|content| content.deserialize_tuple(length, visitor))
    }

    fn struct_variant<V: Visitor<'de>>(self, keys: &'static [&'static str], visitor: V) -> Result<V::Value, Fault> {
        self.read(|content| content.deserialize_struct("", keys, visitor))
    }
}
