//! The keys of a node that are no ports, because they are fixed when the sound is built.

use std::marker::PhantomData;

use paddock_formats::sound::NodeKind;
use paddock_pipeline::units::{Angle, Length};
use paddock_pipeline::{Form, Pairs, Result, Spanned};
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::de::DeserializeOwned;

use super::node::required;
use super::spec::{Formula, Ports, ResonanceSpec};

pub(super) const ORDERS: Setting<Pairs<Spanned<f32>, Formula>> =
    Setting::new("orders", "Up to 256 multiples of `base`, each with its amplitude: `{ 1: 1, 2: 0.5 }`. Required.");
pub(super) const FILE: Setting<String> =
    Setting::new("file", "Your recording, played in mono: WAV, FLAC, MP3, Ogg Vorbis or M4A, at any rate. Required.");
pub(super) const CYLINDERS: Setting<usize> = Setting::new("cylinders", "From 1 to 24. Required.");
pub(super) const STROKES: Setting<u8> = Setting::new("strokes", "2 or 4. Default: `4`.");
pub(super) const FIRING_ORDER: Setting<Vec<usize>> =
    Setting::new("firing_order", "The cylinders' numbers, in the order that they fire. Default: 1, 2, 3 and so on.");
pub(super) const FIRING_INTERVALS: Setting<Vec<Angle>> = Setting::new(
    "firing_intervals",
    "The crank's turn from each firing to the next, adding up to 720 deg, or 360 for a two-stroke. Default: even.",
);
pub(super) const BANKS: Setting<Vec<Vec<usize>>> =
    Setting::new("banks", "Up to four lists of the cylinders that share an exhaust. Default: one bank.");
pub(super) const HEADERS: Setting<Form<Length, Vec<Length>, Length>> = Setting::new(
    "headers",
    "The pipe from each cylinder to its bank: one length, or one for each by number, up to 3 m. Unequal ones bring \
     out half orders. Default: `50 cm`.",
);

pub(super) const STRENGTHS: Setting<Vec<f32>> = Setting::new(
    "strengths",
    "How hard each cylinder fires, by number, from 0 to 2. Unequal ones bring out half orders. Default: 1 each.",
);
pub(super) const RESONANCES: Setting<Vec<ResonanceSpec>> = Setting::new(
    "resonances",
    "Up to eight peaks or dips at fixed pitches, as of a silencer's chambers or the body. Default: none.",
);

pub(super) fn keys(kind: NodeKind) -> &'static [Key] {
    match kind {
        NodeKind::Partials => &[ORDERS.key],
        NodeKind::Player => &[FILE.key],
        NodeKind::Engine => &[
            CYLINDERS.key,
            STROKES.key,
            FIRING_ORDER.key,
            FIRING_INTERVALS.key,
            BANKS.key,
            HEADERS.key,
            STRENGTHS.key,
            RESONANCES.key,
        ],
        _ => &[],
    }
}

/// A [`Setting`] without its type.
pub(super) struct Key {
    pub(super) name: &'static str,
    pub(super) meaning: &'static str,
    pub(super) schema: fn(&mut SchemaGenerator) -> Schema,
}

pub(super) struct Setting<T> {
    key: Key,
    value: PhantomData<fn() -> T>,
}

impl<T: DeserializeOwned + JsonSchema> Setting<T> {
    const fn new(name: &'static str, meaning: &'static str) -> Self {
        Self { key: Key { name, meaning, schema: SchemaGenerator::subschema_for::<T> }, value: PhantomData }
    }

    pub(super) fn required(&self, ports: &Ports) -> Result<Spanned<T>> {
        required(ports, self.key.name)?.decode()
    }

    pub(super) fn optional(&self, ports: &Ports) -> Result<Option<Spanned<T>>> {
        ports.get(self.key.name).map(|written| written.decode()).transpose()
    }
}
