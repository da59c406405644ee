//! Field types that check their unit. Each holds SI, unless its name says otherwise.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer};

use super::decode::with_node;
use super::expression::{Dimension, Quantity};
use crate::{Diagnostic, Span};

macro_rules! measures {
    ($($name:ident: $what:literal, bare $bare:literal, held $held:literal;)*) => {
        $(
            #[doc = concat!("A number that is ", $what, ", held in `", $held, "`. A bare number is in `", $bare, "`.")]
            #[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
            pub struct $name(pub f32);

            impl<'de> Deserialize<'de> for $name {
                fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                    with_node(deserializer, |node| measure(node.quantity()?, node.span(), $what, $bare, $held)).map(Self)
                }
            }

            impl JsonSchema for $name {
                fn inline_schema() -> bool {
                    true
                }

                fn schema_name() -> Cow<'static, str> {
                    stringify!($name).into()
                }

                fn json_schema(_: &mut SchemaGenerator) -> Schema {
                    json_schema!({ "type": "number", "x-measure": $what, "x-unit": $bare })
                }
            }
        )*

        /// What a dimension is called, with a unit to show it in.
        pub(crate) fn describe(dimension: Dimension) -> Option<(&'static str, &'static str)> {
            let all = [$(($what, $bare)),*];
            all.into_iter().find(|(_, unit)| Quantity::unit(unit).is_some_and(|unit| unit.dimension == dimension))
        }
    };
}

measures! {
    Length: "a length", bare "m", held "m";
    Area: "an area", bare "m2", held "m2";
    Volume: "a volume", bare "l", held "m3";
    Angle: "an angle", bare "deg", held "rad";
    Time: "a time", bare "s", held "s";
    Frequency: "a frequency", bare "Hz", held "Hz";
    Speed: "a speed", bare "m/s", held "m/s";
    Acceleration: "an acceleration", bare "m/s2", held "m/s2";
    Rpm: "a rate of turn", bare "rpm", held "rpm";
    TurnRate: "a rate of turn", bare "deg/s", held "rad/s";
    TurnAcceleration: "an angular acceleration", bare "deg/s2", held "rad/s2";
    Mass: "a mass", bare "kg", held "kg";
    Inertia: "a moment of inertia", bare "kg*m2", held "kg*m2";
    Density: "a density", bare "kg/m3", held "kg/m3";
    Force: "a force", bare "N", held "N";
    Torque: "a torque", bare "Nm", held "Nm";
    Energy: "an energy", bare "kWh", held "kWh";
    Power: "a power", bare "kW", held "W";
    Stiffness: "a stiffness", bare "N/m", held "N/m";
    Damping: "a damping rate", bare "Ns/m", held "Ns/m";
    PerLength: "a count per length", bare "/m", held "/m";
    PerAngle: "a number per angle", bare "/deg", held "/rad";
    Decibels: "a level", bare "dB", held "dB";
}

fn measure(quantity: Quantity, span: &Span, what: &str, bare: &str, held: &str) -> Result<f32, Diagnostic> {
    let [bare_unit, held_unit] = [bare, held].map(|unit| Quantity::unit(unit).expect("the table's units all exist"));
    if quantity.bare {
        Ok((quantity.value * bare_unit.value / held_unit.value) as f32)
    } else if quantity.dimension == held_unit.dimension {
        Ok((quantity.value / held_unit.value) as f32)
    } else {
        let error = Diagnostic::error(span, format!("expected {what}, found {}", quantity.description()));
        Err(error.hint(format!("write it in a unit such as `{bare}`")))
    }
}
