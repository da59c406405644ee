//! Follows names through scopes, to a number or to an expression with no `let` left in it.

use std::sync::Arc;

use super::parse::parse;
use super::quantity::LENGTH;
use super::tyre_size::TyreSize;
use super::{Expr, Quantity, Term, functions, substituted_name};
use crate::language::scope::{Binding, Scope};
use crate::language::tree::Tree;
use crate::{Diagnostic, Span};

/// Of operators and names followed, so that the stack holds.
const MAX_DEPTH: usize = 400;
/// Terms in an expression once its names are put in.
const MAX_TERMS: usize = 10_000;
/// Far above any real measure, and low enough that products of a few still fit an `f32`.
const MAX_SIZE: f64 = 1e10;

pub(crate) fn evaluate(tree: &Tree, scope: &Arc<Scope>) -> Result<Quantity, Diagnostic> {
    Walk::default().value(&read(tree)?, scope)
}

pub(crate) fn expand(tree: &Tree, scope: &Arc<Scope>) -> Result<Expr, Diagnostic> {
    Walk::default().expanded(read(tree)?, scope)
}

/// The error, if the value of `tree` runs into a cycle.
pub(crate) fn find_cycle(tree: &Tree, scope: &Arc<Scope>) -> Option<Diagnostic> {
    let mut walk = Walk::default();
    walk.value(&read(tree).ok()?, scope).err().filter(|_| walk.cycled)
}

fn read(tree: &Tree) -> Result<Expr, Diagnostic> {
    match tree.text().and_then(substituted_name) {
        Some(name) => Ok(Expr { span: tree.span.clone(), term: Term::Name(name.to_owned()) }),
        None => parse(tree),
    }
}

#[derive(Default)]
pub(super) struct Walk {
    /// The names being worked out, outermost first, each with its binding's address and place.
    open: Vec<(String, *const Binding, Span)>,
    depth: usize,
    terms: usize,
    cycled: bool,
}

impl Walk {
    pub(super) fn count(&mut self, span: &Span) -> Result<(), Diagnostic> {
        self.terms += 1;
        let too_many = || Diagnostic::error(span, format!("this expands to more than {MAX_TERMS} terms"));
        if self.terms > MAX_TERMS { Err(too_many()) } else { Ok(()) }
    }

    pub(super) fn deeper<T>(
        &mut self,
        span: &Span,
        step: impl FnOnce(&mut Self) -> Result<T, Diagnostic>,
    ) -> Result<T, Diagnostic> {
        if self.depth == MAX_DEPTH {
            return Err(Diagnostic::error(
                span,
                format!("this goes through more than {MAX_DEPTH} names and operators"),
            ));
        }
        self.depth += 1;
        let result = step(self);
        self.depth -= 1;
        result
    }

    fn inside<T>(
        &mut self,
        name: &str,
        (binding, home): (&Binding, &Arc<Scope>),
        step: impl FnOnce(&mut Self, Expr) -> Result<T, Diagnostic>,
    ) -> Result<T, Diagnostic> {
        if let Some(start) = self.open.iter().position(|(_, open, _)| std::ptr::eq(*open, binding)) {
            self.cycled = true;
            return Err(cycle(self.open[start..].iter().map(|(name, _, span)| (name.as_str(), span)).collect()));
        }
        self.open.push((name.to_owned(), binding, binding.tree.span.clone()));
        let result =
            self.chosen(&binding.tree, home).and_then(|tree| read(tree)).and_then(|expression| step(self, expression));
        self.open.pop();
        result
    }

    fn value(&mut self, expression: &Expr, scope: &Arc<Scope>) -> Result<Quantity, Diagnostic> {
        let span = &expression.span;
        let result = self.deeper(span, |walk| match &expression.term {
            Term::Constant(constant) => Ok(*constant),
            Term::Name(name) => walk.named(name, span, scope),
            Term::Negate(operand) => Ok(walk.value(operand, scope)?.times(Quantity::number(-1.0), 1)),
            Term::Binary(operator, left, right) => {
                let (a, b) = (walk.value(left, scope)?, walk.value(right, scope)?);
                functions::operate(*operator, (a, origin(left, a, scope)), (b, origin(right, b, scope)))
            }
            Term::Call(name, arguments) if let Some(result) = of_words(walk, name, arguments, scope) => result,
            Term::Call(name, arguments) => {
                let values = arguments.iter().map(|each| Ok((walk.value(each, scope)?, &each.span)));
                functions::call(name, span, &values.collect::<Result<Vec<_>, Diagnostic>>()?)
            }
        })?;
        in_range(result, span)
    }

    pub(super) fn named(&mut self, name: &str, span: &Span, scope: &Arc<Scope>) -> Result<Quantity, Diagnostic> {
        let Some((binding, home)) = scope.find(name) else {
            return match name {
                "pi" => Ok(Quantity::number(std::f64::consts::PI)),
                "true" | "yes" => Ok(functions::truth(true)),
                "false" | "no" => Ok(functions::truth(false)),
                _ if scope.names().next().is_none() => {
                    Err(Diagnostic::unknown(span, "name", name, []).hint("write a number, or define it under `let:`"))
                }
                _ => Err(Diagnostic::unknown(span, "name", name, scope.names())),
            };
        };
        if let Some(known) = binding.number.get() {
            return Ok(*known);
        }
        let value = self.inside(name, (binding, home), |walk, expression| walk.value(&expression, home))?;
        Ok(*binding.number.get_or_init(|| value))
    }

    fn expanded(&mut self, expression: Expr, scope: &Arc<Scope>) -> Result<Expr, Diagnostic> {
        let Expr { span, term } = expression;
        self.count(&span)?;
        let term = self.deeper(&span, |walk| {
            let mut boxed = |operand: Box<Expr>| walk.expanded(*operand, scope).map(Box::new);
            Ok(match term {
                Term::Constant(constant) => Term::Constant(in_range(constant, &span)?),
                Term::Negate(operand) => Term::Negate(boxed(operand)?),
                Term::Binary(operator, left, right) => Term::Binary(operator, boxed(left)?, boxed(right)?),
                Term::Call(ref name, _) if functions::CONSTANT.contains(&name.as_str()) => {
                    Term::Constant(walk.value(&Expr { span: span.clone(), term }, scope)?)
                }
                Term::Call(name, arguments) => {
                    let arguments = arguments.into_iter().map(|each| walk.expanded(each, scope));
                    Term::Call(name, arguments.collect::<Result<_, _>>()?)
                }
                Term::Name(name) => match (walk.named(&name, &span, scope), scope.find(&name)) {
                    (Ok(constant), _) => Term::Constant(constant),
                    (Err(_), None) => Term::Name(name),
                    (Err(_), Some((binding, home))) => {
                        return walk
                            .inside(&name, (binding, home), |walk, inner| walk.expanded(inner, home))
                            .map(|e| e.term);
                    }
                },
            })
        })?;
        Ok(Expr { span, term })
    }
}

/// The result of a call that reads the text of a `let`, as `drive is front` and `tyre_width(tyres)` do.
fn of_words(
    walk: &mut Walk,
    call: &str,
    arguments: &[Expr],
    scope: &Arc<Scope>,
) -> Option<Result<Quantity, Diagnostic>> {
    let [Expr { span, term: Term::Name(name) }, rest @ ..] = arguments else { return None };
    let measure: fn(TyreSize) -> f64 = match (call, rest) {
        ("is" | "is not", [Expr { term: Term::Name(wanted), .. }]) => {
            let holds = |word: &str| word.eq_ignore_ascii_case(wanted) == (call == "is");
            return Some(walk.word(name, span, scope).map(|(word, _)| functions::truth(holds(word))));
        }
        ("tyre_width", []) => |size| size.width,
        ("tyre_radius", []) => |size| size.radius,
        ("rim_radius", []) => |size| size.rim_radius,
        _ => return None,
    };
    Some(walk.word(name, span, scope).and_then(|(text, span)| {
        let size = TyreSize::parse(text).ok_or_else(|| {
            Diagnostic::error(span, format!("`{text}` is not a tyre's size"))
                .hint("write it as the sidewall has it: `225/45R17`, `305/720R18` or `31x10.5R15`")
        })?;
        Ok(Quantity { value: measure(size), dimension: LENGTH, bare: false })
    }))
}

/// Where to point if `value` lacks a unit: for a name, at its `let`, which may be in another recipe.
fn origin<'a>(expression: &'a Expr, value: Quantity, scope: &'a Arc<Scope>) -> &'a Span {
    let Term::Name(name) = &expression.term else { return &expression.span };
    let tree = scope.find(name).map(|(binding, _)| &binding.tree);
    // A counter of `repeat` is written nowhere.
    tree.filter(|tree| value.bare && tree.text() == Some(tree.span.text())).map_or(&expression.span, |tree| &tree.span)
}

fn in_range(quantity: Quantity, span: &Span) -> Result<Quantity, Diagnostic> {
    match quantity.value {
        value if value.is_nan() => Err(Diagnostic::error(span, "this has no value: it works out as NaN")
            .hint("look for the root of a negative number, or `asin` or `acos` of more than 1")),
        value if value.abs() > MAX_SIZE => Err(Diagnostic::error(span, format!("this is larger than {MAX_SIZE:e}"))),
        _ => Ok(quantity),
    }
}

/// Starts at the first in the file, so that every way into one cycle gives one message.
fn cycle(mut members: Vec<(&str, &Span)>) -> Diagnostic {
    let first = (0..members.len()).min_by_key(|&at| (members[at].1.source.path(), members[at].1.start));
    members.rotate_left(first.unwrap_or(0));
    let (name, span) = members[0];
    let path: Vec<&str> = members.iter().map(|(name, _)| *name).chain([name]).collect();
    Diagnostic::error(span, format!("`{name}` depends on itself: {}", path.join(" -> ")))
        .hint("give one of them a value that does not use the others")
}
