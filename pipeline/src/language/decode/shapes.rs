//! Field types for what serde's `flatten` and `untagged` would do, if they kept positions.

use std::fmt;
use std::marker::PhantomData;

use indexmap::IndexMap;
use serde::de::{DeserializeOwned, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::access::Variant;
use super::{Decoder, Fault, with_decoder};
use crate::Spanned;
use crate::language::Node;
use crate::language::tree::Value;

/// Things keyed by name, in the order written. Look one up by `&str`.
pub type Named<T> = IndexMap<Spanned<String>, T>;

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Spanned<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        with_decoder(deserializer, |decoder| {
            Ok(Self { span: decoder.node.span().clone(), value: T::deserialize(decoder)? })
        })
    }
}

impl<'de> Deserialize<'de> for Node {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        with_decoder(deserializer, |decoder| Ok(decoder.node))
    }
}

/// A value that may be written in several shapes. Give a shape that is not allowed the type of one that is, and its
/// error will say what was expected.
#[derive(Clone, Debug, PartialEq)]
pub enum Form<S, L, M> {
    Scalar(S),
    List(L),
    Map(M),
}

impl<'de, S: Deserialize<'de>, L: Deserialize<'de>, M: Deserialize<'de>> Deserialize<'de> for Form<S, L, M> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        with_decoder(deserializer, |decoder| match decoder.node.tree.value {
            Value::Scalar(_) => S::deserialize(decoder).map(Self::Scalar),
            Value::List(_) => L::deserialize(decoder).map(Self::List),
            _ => M::deserialize(decoder).map(Self::Map),
        })
    }
}

/// A map whose keys are values too, such as a torque curve: `{ 1000 rpm: 300 Nm, 5000 rpm: 450 Nm }`.
#[derive(Clone, Debug, PartialEq)]
pub struct Pairs<K, V>(pub Vec<(K, V)>);

impl<K, V> Default for Pairs<K, V> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<'de, K: Deserialize<'de>, V: Deserialize<'de>> Deserialize<'de> for Pairs<K, V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Collect<K, V>(PhantomData<(K, V)>);
        impl<'de, K: Deserialize<'de>, V: Deserialize<'de>> Visitor<'de> for Collect<K, V> {
            type Value = Pairs<K, V>;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a map")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
                std::iter::from_fn(|| map.next_entry().transpose()).collect::<Result<_, _>>().map(Pairs)
            }
        }
        deserializer.deserialize_map(Collect(PhantomData))
    }
}

/// A variant's key among other keys: `{ box: { ... }, material: paint }`. `E` is an enum, or an `Option` of one.
/// `R` is a struct of the other keys, or another `OneOf`.
#[derive(Clone, Debug, PartialEq)]
pub struct OneOf<E, R> {
    pub variant: E,
    pub rest: R,
}

impl<'de, E: DeserializeOwned, R: Deserialize<'de>> Deserialize<'de> for OneOf<E, R> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        with_decoder(deserializer, |decoder| {
            let mut variants: &[&str] = &[];
            // This first pass only learns the variants' names.
            let _ = E::deserialize(Choice::Probe(&mut variants));
            let mut others = decoder.clone();
            others.variants.extend(variants);
            // Both halves are tried before either fails, so that the faults of both are found.
            let rest = R::deserialize(others);
            let mut given = decoder.node.fields()?;
            given.retain(|field| variants.contains(&field.key.as_str()));
            let given = decoder.latest(given)?.map(|field| Variant::keyed(&decoder, field));
            match (E::deserialize(Choice::Read(&decoder, given)), rest) {
                (Ok(variant), Ok(rest)) => Ok(Self { variant, rest }),
                (Err(Fault::Recorded), _) | (_, Err(Fault::Recorded)) => Err(Fault::Recorded),
                (_, Err(fault)) | (Err(fault), _) => Err(fault),
            }
        })
    }
}

/// The variant half of a [`OneOf`].
enum Choice<'a> {
    Probe(&'a mut &'static [&'static str]),
    Read(&'a Decoder, Option<Variant>),
}

impl<'de> Deserializer<'de> for Choice<'_> {
    type Error = Fault;

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Fault> {
        Err(Fault::Message("the first type of `OneOf` must be an enum, or an `Option` of one".to_owned()))
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        if matches!(self, Self::Read(_, None)) { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        match self {
            Self::Probe(found) => {
                *found = variants;
                Err(Fault::Inherited)
            }
            Self::Read(_, Some(variant)) => visitor.visit_enum(variant),
            Self::Read(decoder, None) => Err(decoder.no_variant(variants)),
        }
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit unit_struct newtype_struct
        seq tuple tuple_struct map struct identifier ignored_any
    }
}
