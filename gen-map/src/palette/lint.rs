//! Warns of colours, grains and materials that nothing uses.

use std::collections::HashSet;

use paddock_pipeline::{Diagnostic, Job, Kind, Spanned};

use super::sheet::{Sheet, in_full};

/// `stock` is the built-in palette. Built-in props and track defaults may wear its materials, though no recipe of
/// the project names them.
pub(super) fn unused(job: &Job, sheet: &Sheet, stock: Option<&Sheet>) {
    let spec = &sheet.spec;
    let elsewhere = words_of_other_recipes(job);
    let materials: Vec<_> = spec.materials.values().map(in_full).collect();
    let tints = spec.grains.values().flat_map(|grain| grain.layers.value.values()).map(|layer| &layer.rest.tint);
    let worn = materials.iter().map(|material| &material.colour).chain(tints).flatten();
    let derived = spec.colours.iter().filter(|(name, text)| name.value != text.value).map(|(_, text)| text);
    let colours: HashSet<&str> = worn.chain(derived).map(|text| text.as_str()).collect();
    let grains: HashSet<&str> =
        materials.iter().filter_map(|material| Some(material.grain.as_ref()?.as_str())).collect();

    let warn = |what: &str, name: &Spanned<String>, is_used: bool| {
        if !is_used && !name.starts_with('_') {
            let warning = Diagnostic::warning(&name.span, format!("the {what} `{name}` is never used"));
            job.report(warning.hint(format!("remove it, or call it `_{name}` to keep it")));
        }
    };
    for name in spec.colours.keys() {
        warn("colour", name, colours.contains(name.as_str()) || elsewhere.contains(name.as_str()));
    }
    for name in spec.grains.keys() {
        warn("grain", name, grains.contains(name.as_str()));
    }
    for name in spec.materials.keys() {
        let is_stock = stock.is_some_and(|stock| stock.materials.contains_key(name.as_str()));
        warn("material", name, is_stock || elsewhere.contains(name.as_str()));
    }
}

fn words_of_other_recipes(job: &Job) -> HashSet<String> {
    let mut words = HashSet::new();
    for kind in [Kind::Palette, Kind::Prop, Kind::Vehicle, Kind::Track, Kind::Level] {
        for name in job.names(kind).iter().filter(|name| *name != job.name()) {
            // A recipe that does not load fails its own job.
            let scalars = job.stock(name, kind).map(|recipe| recipe.scalars()).unwrap_or_default();
            words.extend(scalars.into_iter().map(|scalar| scalar.value));
        }
    }
    words
}
