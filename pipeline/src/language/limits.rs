//! `limits`: what a recipe allows its `let`s to be. Only the first that is broken is reported, at the line that broke it.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::sync::Arc;

use serde::Deserialize;

use super::expression::{Quantity, choice, is_name_character, same_kind};
use super::scope::Scope;
use super::tree::Tree;
use super::{Named, Node};
use crate::{Diagnostic, Result, Span, Spanned};

#[derive(Deserialize)]
struct Limit {
    range: Option<[Node; 2]>,
    one_of: Option<Vec<String>>,
    why: Option<String>,
}

/// `lateness` says how far down the `extends` chain a `let` was last written.
pub(super) fn check(limits: &Node, lateness: impl Fn(&str) -> usize) -> Result<()> {
    let scope = &limits.scope;
    let mut all: Vec<_> = limits.decode::<Named<Limit>>()?.into_iter().collect();
    // The user's own `let`s come before those that follow from them.
    all.sort_by_key(|(name, _)| Reverse(lateness(name)));
    // A missing unit comes first, as it stops every sum that it goes into.
    for (name, Limit { range, .. }) in &all {
        let Ok(value) = limits.child(&Tree::scalar(name), scope).quantity() else { continue };
        let mut ends = range.iter().flatten().rev().filter_map(|end| end.quantity().ok());
        if let Some(end) = ends.find(|end| !same_kind(&[value, *end])) {
            let span = scope.find(name).map_or(&name.span, |(binding, _)| &binding.tree.span);
            let message = format!("`{name}` is {}, and must be {}", value.description(), end.description());
            let hint = match usual_unit(end) {
                "" => "leave the unit out".to_owned(),
                unit => format!("give it a unit, such as `{unit}`"),
            };
            return Err(Diagnostic::error(span, message).hint(hint).into());
        }
    }
    for (name, Limit { range, one_of, why }) in all {
        let explained = |error: Diagnostic| why.iter().cloned().fold(error, Diagnostic::hint);
        if let Some(words) = &one_of {
            let (word, span) = choice::word(&name, &name.span, scope)?;
            if !words.iter().any(|known| known.eq_ignore_ascii_case(word)) {
                let message = format!("`{name}` cannot be `{word}`: it is one of `{}`", words.join("`, `"));
                return Err(explained(Diagnostic::error(span, message)).into());
            }
        }
        let Some(ends) = &range else { continue };
        let own = limits.child(&Tree::scalar(&name), scope);
        let (value, [low, high]) = (own.quantity()?, [ends[0].quantity()?, ends[1].quantity()?]);
        let (culprit, span) = latest(&name, ends, scope, &lateness);
        let slack = 1e-9 * value.value.abs();
        if !(low.value - slack..=high.value + slack).contains(&value.value) {
            let is =
                if culprit == *name { format!("`{name}` is") } else { format!("with this `{culprit}`, `{name}` is") };
            let [value, low, high] = [shown(value, f64::round), shown(low, f64::ceil), shown(high, f64::floor)];
            let message = format!("{is} {value}, but it must be from {low} to {high}");
            return Err(explained(Diagnostic::error(&span, message)).into());
        }
    }
    Ok(())
}

/// Of the `let`s that go into a limit, the one that was written latest, and its value's place.
fn latest(
    name: &Spanned<String>,
    ends: &[Node; 2],
    scope: &Arc<Scope>,
    lateness: impl Fn(&str) -> usize,
) -> (String, Span) {
    let add_words = |tree: &Tree, names: &mut Vec<String>| {
        tree.for_each_scalar(&mut |text, _, _| {
            names.extend(text.split(|it| !is_name_character(it)).map(str::to_owned))
        });
    };
    let (mut names, mut seen, mut next) = (vec![name.value.clone()], HashSet::new(), 0);
    ends.iter().for_each(|end| add_words(&end.tree, &mut names));
    let mut found = (name.value.clone(), name.span.clone(), None);
    while let Some(word) = names.get(next).cloned() {
        next += 1;
        let Some((binding, _)) = scope.find(&word).filter(|_| seen.insert(word.clone())) else { continue };
        add_words(&binding.tree, &mut names);
        let own = Some(lateness(&word));
        if own > found.2 {
            found = (word, binding.tree.span.clone(), own);
        }
    }
    (found.0, found.1)
}

fn usual_unit(quantity: Quantity) -> &'static str {
    super::units::describe(quantity.dimension).map_or("", |(_, unit)| unit)
}

/// To three figures or a whole number, in the usual unit of its kind. An end of a range is rounded inwards.
fn shown(quantity: Quantity, round: fn(f64) -> f64) -> String {
    let unit = usual_unit(quantity);
    let value = quantity.value / Quantity::unit(unit).map_or(1.0, |unit| unit.value);
    let by = [100.0, 10.0, 1.0].into_iter().filter(|size| value.abs() < *size).fold(1.0, |by, _| by * 10.0);
    format!("{} {unit}", round((value * by * 1e6).round() / 1e6) / by + 0.0).trim_end().to_owned()
}
