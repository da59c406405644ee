//! Carries a recipe's edits into the XML that it was imported from.
//!
//! A recipe cannot say all that the XML did, so writing it afresh would lose things. Instead, what the recipe gives now
//! is compared with what it gave as imported, and only the differences are laid on the original.

use crate::game::properties::{self, OWN, Table, number};
use crate::xml::Element;

/// Numbers nearer than this share of their size differ only by rounding.
const ROUNDING: f32 = 1e-4;

/// Gives the properties that it changed, as `name` or `part.name`.
pub(super) fn apply(vehicle: &mut Element, before: &Table<String>, now: &Table<String>) -> Vec<String> {
    let original = vehicle.clone();
    let original = properties::table(&original);
    let mut changed = Vec::new();
    let mut note = |part: &str, name: &str| changed.push([part, name].join(".").trim_matches('.').to_owned());
    for (part, old) in before {
        let Some(new) = now.get(part) else {
            vehicle.children.retain(|child| child.attribute("class") != Some(part));
            note(part, "");
            continue;
        };
        for name in old.keys().filter(|name| !new.contains_key(*name)) {
            properties::remove(vehicle, part, name);
            note(part, name);
        }
    }
    for (part, new) in now {
        let old = |name: &String| before.get(part).and_then(|old| old.get(name));
        let is_edited = |name: &String, value: &String| old(name).is_none_or(|old| !is_same(old, value));
        // Half a part would be of no use to the game.
        let is_added =
            part != OWN && !original.contains_key(part) && new.iter().any(|(name, new)| is_edited(name, new));
        for (name, value) in new.iter().filter(|(name, value)| is_added || is_edited(name, value)) {
            let written = original.get(part).and_then(|part| part.get(name)?.attribute("value"));
            let merged = written.zip(old(name)).map(|(written, old)| merged(written, old, value, &['~', ',']));
            properties::set(vehicle, part, name, merged.as_ref().unwrap_or(value));
            note(part, name);
        }
    }
    changed
}

fn is_same(a: &str, b: &str) -> bool {
    let [a, b] = [a, b].map(|text| text.split([',', '~']).map(str::trim).collect::<Vec<_>>());
    let is_near = |(a, b): (f32, f32)| (a - b).abs() <= ROUNDING * a.abs().max(0.2);
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| *a == b || number(a).zip(number(b)).is_some_and(is_near))
}

/// `new`, but with each field that is as it was in `old` left as the author wrote it.
fn merged(written: &str, old: &str, new: &str, separators: &[char]) -> String {
    if is_same(old, new) {
        return written.to_owned();
    }
    let Some((&separator, finer)) = separators.split_first() else {
        return format!("{}{}", &written[..written.len() - written.trim_start().len()], new.trim());
    };
    let [written, old, fields] = [written, old, new].map(|text| text.split(separator).collect::<Vec<_>>());
    if written.len() != fields.len() || old.len() != fields.len() {
        return new.to_owned();
    }
    let fields = written.into_iter().zip(old).zip(fields).map(|((written, old), new)| merged(written, old, new, finer));
    fields.collect::<Vec<_>>().join(&separator.to_string())
}
