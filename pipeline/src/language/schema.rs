//! JSON Schemas of the field types. They say what a value is once `let`, `$name`, `repeat` and `extends` have had
//! their effect, so a schema for an editor must be loosened to admit those.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};

use super::{Form, Node, OneOf, Pairs};
use crate::Spanned;

macro_rules! schemas {
    ($($name:ident $(<$($part:ident),*>)? = |$generator:pat_param| $schema:expr;)*) => {$(
        impl $(<$($part: JsonSchema),*>)? JsonSchema for $name $(<$($part),*>)? {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> Cow<'static, str> {
                stringify!($name).into()
            }

            fn schema_id() -> Cow<'static, str> {
                std::any::type_name::<Self>().into()
            }

            fn json_schema($generator: &mut SchemaGenerator) -> Schema {
                $schema
            }
        }
    )*};
}

schemas! {
    Node = |_| Schema::default();
    Spanned<T> = |generator| generator.subschema_for::<T>();
    Form<S, L, M> = |generator| json_schema!({
        "anyOf": [generator.subschema_for::<S>(), generator.subschema_for::<L>(), generator.subschema_for::<M>()]
    });
    Pairs<K, V> = |generator| json_schema!({
        "type": "object",
        "propertyNames": generator.subschema_for::<K>(),
        "additionalProperties": generator.subschema_for::<V>(),
    });
    // No keyword of JSON Schema joins the keys of two maps that each refuse the other's.
    OneOf<E, R> = |generator| json_schema!({
        "type": "object",
        "x-keysOf": [generator.subschema_for::<E>(), generator.subschema_for::<R>()],
    });
}
