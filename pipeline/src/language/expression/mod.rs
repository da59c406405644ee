//! Arithmetic over names, with checked units.

pub(crate) mod choice;
mod evaluate;
mod functions;
mod parse;
mod quantity;
mod tyre_size;

pub(crate) use evaluate::{evaluate, expand, find_cycle};
pub(crate) use functions::same_kind;
pub(crate) use quantity::Dimension;
pub use quantity::Quantity;

use unicode_normalization::char::is_combining_mark;

use super::tree::{Tree, Value};
use crate::{Diagnostic, Span};

#[derive(Clone, Debug)]
pub struct Expr {
    pub span: Span,
    pub term: Term,
}

#[derive(Clone, Debug)]
pub enum Term {
    Constant(Quantity),
    /// May have dots in it, as `engine.left` has.
    Name(String),
    Negate(Box<Expr>),
    Binary(Operator, Box<Expr>, Box<Expr>),
    Call(String, Vec<Expr>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
}

pub(crate) fn is_name_character(character: char) -> bool {
    character.is_alphanumeric() || character == '_' || is_combining_mark(character)
}

fn is_name(text: &str) -> bool {
    text.starts_with(|first: char| !first.is_numeric()) && text.chars().all(is_name_character)
}

/// `paint`, from `$paint`.
pub(crate) fn substituted_name(text: &str) -> Option<&str> {
    text.strip_prefix('$').filter(|name| is_name(name))
}

/// Checks that a `let` is a map whose keys an expression could name.
pub(crate) fn check_names(lets: &Tree) -> Result<(), Diagnostic> {
    let entries = match &lets.value {
        Value::Map(entries) => entries,
        Value::Empty | Value::Null => return Ok(()),
        _ => {
            return Err(Diagnostic::error(
                &lets.span,
                format!("expected a map of names, found {}", lets.description()),
            ));
        }
    };
    entries.values().find(|entry| !is_name(&entry.key)).map_or(Ok(()), |entry| {
        let error = Diagnostic::error(&entry.key.span, format!("`{}` cannot be used as a name", entry.key));
        Err(error.hint("use letters, digits and `_`, and start with a letter"))
    })
}
