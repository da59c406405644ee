//! What each of serde's types looks like in a recipe.

use serde::de::{Deserializer, Visitor};

use super::access::{Entries, Items, Variant};
use super::{Decoder, Fault, HANDED_OVER, HANDOVER};
use crate::Diagnostic;
use crate::diagnostic::nearest;
use crate::language::node::Field;
use crate::language::surprises::has_decimal_commas;
use crate::language::tree::Value;

macro_rules! read_as {
    ($target:ident: $($method:ident)*) => {
        $(fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
            self.$target(visitor)
        })*
    };
}

impl Decoder {
    fn text(&self, expected: &str) -> Result<&str, Diagnostic> {
        self.node.tree.text().ok_or_else(|| self.node.mismatch(expected))
    }

    /// The fields whose keys are `known`. The rest are reported, unless a [`super::OneOf`] reads them.
    fn known_fields(&self, known: &[&'static str]) -> Result<Vec<Field>, Diagnostic> {
        let mut fields = self.node.fields()?;
        let allowed = || known.iter().chain(&self.variants).copied();
        for Field { key, .. } in fields.iter().filter(|field| !allowed().any(|name| name == *field.key)) {
            if self.has_reported_enough() {
                self.excuse("");
                break;
            }
            self.report(Diagnostic::unknown(&key.span, "key", key, allowed()));
            self.excuse(nearest(key, allowed()).unwrap_or_default());
            self.excuse("");
        }
        fields.retain(|field| known.contains(&field.key.as_str()));
        Ok(fields)
    }

    /// Of the variants given, the one from the latest recipe in an `extends` chain.
    pub(super) fn latest(&self, mut given: Vec<Field>) -> Result<Option<Field>, Diagnostic> {
        given.sort_by_key(|field| field.layer);
        match given.as_slice() {
            [.., one, other] if one.layer == other.layer => {
                let message = format!("`{}` and `{}` cannot both be given", one.key, other.key);
                Err(Diagnostic::error(&other.key.span, message).hint("keep one of them"))
            }
            _ => Ok(given.pop()),
        }
    }

    pub(super) fn no_variant(&self, variants: &[&str]) -> Fault {
        Fault::Message(format!("this needs one of `{}`", variants.join("`, `")))
    }
}

impl<'de> Deserializer<'de> for Decoder {
    type Error = Fault;

    read_as!(deserialize_i64: deserialize_i8 deserialize_i16 deserialize_i32);
    read_as!(deserialize_i64: deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64);
    read_as!(deserialize_f64: deserialize_f32);
    read_as!(deserialize_str: deserialize_string deserialize_char deserialize_identifier);
    read_as!(deserialize_seq: deserialize_bytes deserialize_byte_buf);

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match &self.node.tree.value {
            Value::Null | Value::Empty => visitor.visit_unit(),
            Value::List(_) => self.deserialize_seq(visitor),
            Value::Map(_) => self.deserialize_map(visitor),
            Value::Scalar(text) => match (text.parse(), self.node.quantity()) {
                (Ok(truth), _) => visitor.visit_bool(truth),
                (_, Ok(number)) => visitor.visit_f64(number.value),
                _ => self.deserialize_str(visitor),
            },
        }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        const EXPECTED: &str = "`true` or `false`";
        match self.text(EXPECTED)?.to_lowercase().as_str() {
            "true" | "yes" | "on" => visitor.visit_bool(true),
            "false" | "no" | "off" => visitor.visit_bool(false),
            _ => Err(self.node.mismatch(EXPECTED).into()),
        }
    }

    fn deserialize_i64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_i64(self.node.whole_number()?)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_f64(self.node.quantity()?.plain(self.node.span())?)
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        let text = self.text("text")?;
        visitor.visit_str(if text.starts_with("$$") { &text[1..] } else { text })
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self.node.tree.value {
            Value::Null | Value::Empty => visitor.visit_none(),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        self.known_fields(&[])?;
        visitor.visit_unit()
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value, Fault> {
        self.deserialize_unit(visitor)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, name: &str, visitor: V) -> Result<V::Value, Fault> {
        if name == HANDOVER {
            HANDED_OVER.set(Some(self));
            visitor.visit_unit()
        } else {
            visitor.visit_newtype_struct(self)
        }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_seq(Items { rest: self.node.items()?.into_iter(), parent: self })
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Fault> {
        match self.node.items() {
            Ok(items) if items.len() == length => visitor.visit_seq(Items { rest: items.into_iter(), parent: self }),
            _ => {
                let error = self.node.mismatch(&format!("a list of {length}"));
                let is_split = has_decimal_commas(&self.node.tree, length);
                Err(Fault::from(if is_split {
                    error.hint("write decimals with a point, as in `[0, 1.5]`")
                } else {
                    error
                }))
            }
        }
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(self, _: &str, length: usize, visitor: V) -> Result<V::Value, Fault> {
        self.deserialize_tuple(length, visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        let mut fields = self.node.named()?;
        fields.retain(|field| !self.variants.contains(&field.key.as_str()));
        visitor.visit_map(Entries::new(self, fields))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        keys: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        let fields = self.known_fields(keys)?;
        visitor.visit_map(Entries::new(self, fields))
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        if let Some(word) = self.node.tree.text() {
            let unknown = || Diagnostic::unknown(self.node.span(), "choice", word, variants.iter().copied());
            let name = variants.iter().find(|name| name.eq_ignore_ascii_case(word)).ok_or_else(unknown)?;
            return visitor.visit_enum(Variant::word(&self, name));
        }
        if matches!(self.node.tree.value, Value::List(_)) {
            return Err(self.no_variant(variants));
        }
        let field = self.latest(self.known_fields(variants)?)?.ok_or_else(|| self.no_variant(variants))?;
        visitor.visit_enum(Variant::keyed(&self, field))
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_unit()
    }
}
