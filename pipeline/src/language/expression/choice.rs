//! `match`: a `let` whose value is chosen by the word or the number that another `let` holds.

use std::sync::Arc;

use super::evaluate::Walk;
use super::substituted_name;
use crate::language::scope::Scope;
use crate::language::tree::Tree;
use crate::{Diagnostic, Span};

/// The value of a `let`, after any choices.
pub(crate) fn chosen<'a>(tree: &'a Arc<Tree>, scope: &Arc<Scope>) -> Result<&'a Arc<Tree>, Diagnostic> {
    Walk::default().chosen(tree, scope)
}

/// The text that the `let` of this name holds, and where it is written.
pub(crate) fn word<'a>(name: &str, span: &Span, scope: &'a Arc<Scope>) -> Result<(&'a str, &'a Span), Diagnostic> {
    Walk::default().word(name, span, scope)
}

impl Walk {
    pub(super) fn chosen<'a>(&mut self, tree: &'a Arc<Tree>, scope: &Arc<Scope>) -> Result<&'a Arc<Tree>, Diagnostic> {
        let Some((subject, name)) = tree.get("match").and_then(|subject| Some((&subject.span, subject.text()?))) else {
            return Ok(tree);
        };
        let (word, span) = self.word(name, subject, scope)?;
        let arms = || tree.entries().into_iter().flat_map(|all| all.values()).filter(|arm| *arm.key != "match");
        let mut arm = arms().find(|arm| arm.key.eq_ignore_ascii_case(word));
        if arm.is_none() && arms().any(|arm| arm.key.parse::<f64>().is_ok()) {
            let number = self.deeper(subject, |walk| walk.named(name, subject, scope))?.plain(span)?;
            arm = arms().find(|arm| arm.key.parse() == Ok(number));
        }
        let known = || arms().map(|arm| arm.key.as_str());
        let unknown = || Diagnostic::unknown(span, &format!("choice of `{name}`"), word, known());
        let arm = arm.or_else(|| arms().find(|arm| *arm.key == "else")).ok_or_else(unknown)?;
        self.chosen(&arm.value, scope)
    }

    pub(super) fn word<'a>(
        &mut self,
        name: &str,
        span: &Span,
        scope: &'a Arc<Scope>,
    ) -> Result<(&'a str, &'a Span), Diagnostic> {
        self.count(span)?;
        let (binding, home) = scope.find(name).ok_or_else(|| Diagnostic::unknown(span, "name", name, scope.names()))?;
        self.deeper(span, |walk| {
            let tree = walk.chosen(&binding.tree, home)?;
            let not_text = || Diagnostic::error(&tree.span, format!("expected a word, found {}", tree.description()));
            let text = tree.text().ok_or_else(not_text)?;
            substituted_name(text).map_or(Ok((text, &tree.span)), |next| walk.word(next, &tree.span, home))
        })
    }
}
