//! Typed decoding through serde, with positions kept and every fault reported.
//!
//! serde stops at the first error. So a failed attempt records its fault and marks the value at fault, and the next
//! attempt steps over that value, until one gets through.

mod access;
mod deserializer;
mod shapes;

use std::cell::{Cell, RefCell};
use std::collections::HashSet;
use std::fmt;
use std::rc::Rc;
use std::sync::Arc;

use serde::de::{self, DeserializeOwned, Deserializer, Visitor};

pub use shapes::{Form, Named, OneOf, Pairs};

use super::tree::Tree;
use super::{MAX_FAULTS, Node};
use crate::{Diagnostic, Diagnostics, Result};

/// Values visited in one decoding, which `$name` and `repeat` can multiply.
const MAX_VISITS: usize = 10_000_000;
/// The newtype name by which our own field types ask for the decoder itself.
const HANDOVER: &str = "$paddock::Decoder";

thread_local! {
    /// serde has no way to pass a visitor a value of our own type.
    static HANDED_OVER: RefCell<Option<Decoder>> = const { RefCell::new(None) };
}

pub(super) fn decode<T: DeserializeOwned>(node: &Node) -> Result<T> {
    let decoder = Decoder { node: node.clone(), findings: Rc::default(), variants: Vec::new() };
    for _ in 0..MAX_FAULTS {
        match decoder.attempt(T::deserialize) {
            Ok(value) => return decoder.findings.errors.take().or_ok(value),
            Err(_) if decoder.is_faulty(node) || decoder.has_reported_enough() => break,
            Err(_) if decoder.findings.visits.get() > MAX_VISITS => break,
            Err(_) => {}
        }
    }
    Err(decoder.findings.errors.take())
}

#[derive(Default)]
struct Findings {
    errors: RefCell<Diagnostics>,
    faulty: RefCell<HashSet<*const Tree>>,
    /// Keys that a map lacks only because they were misspelt or stepped over. `""` stands for any other complaint.
    excused: RefCell<HashSet<(*const Tree, String)>>,
    visits: Cell<usize>,
}

#[derive(Clone)]
struct Decoder {
    node: Node,
    findings: Rc<Findings>,
    /// Keys of this map that a [`OneOf`] decodes apart.
    variants: Vec<&'static str>,
}

#[derive(Debug)]
enum Fault {
    /// Already recorded, further in.
    Recorded,
    /// Something inside was at fault, and this value cannot do without it.
    Inherited,
    Missing(&'static str),
    Message(String),
    Located(Diagnostic),
}

impl Decoder {
    fn of(&self, node: Node) -> Self {
        Self { node, findings: self.findings.clone(), variants: Vec::new() }
    }

    fn report(&self, diagnostic: Diagnostic) {
        self.findings.errors.borrow_mut().push(diagnostic);
    }

    fn has_reported_enough(&self) -> bool {
        self.findings.errors.borrow().iter().nth(MAX_FAULTS - 1).is_some()
    }

    fn is_faulty(&self, node: &Node) -> bool {
        self.findings.faulty.borrow().contains(&Arc::as_ptr(&node.tree))
    }

    fn excuse(&self, key: &str) {
        self.findings.excused.borrow_mut().insert((Arc::as_ptr(&self.node.tree), key.to_owned()));
    }

    fn is_excused(&self, key: &str) -> bool {
        self.findings.excused.borrow().contains(&(Arc::as_ptr(&self.node.tree), key.to_owned()))
    }

    /// Runs `read` on this value with `$name` resolved, and records what goes wrong.
    fn attempt<T>(&self, read: impl FnOnce(Self) -> Result<T, Fault>) -> Result<T, Fault> {
        let (mut read, mut value) = (Some(read), None);
        self.attempt_any(&mut |inner| read.take().map_or(Ok(()), |read| read(inner).map(|it| value = Some(it))));
        value.ok_or(Fault::Recorded)
    }

    /// Not generic, as a copy for each of the generators' hundreds of types would be a tenth of their code.
    #[inline(never)]
    fn attempt_any(&self, read: &mut dyn FnMut(Self) -> Result<(), Fault>) {
        self.findings.visits.set(self.findings.visits.get() + 1);
        let mut inner = self.clone();
        let result = match self.node.resolved() {
            _ if self.findings.visits.get() > MAX_VISITS => {
                Err(Fault::Message(format!("the recipe expands to more than {MAX_VISITS} values")))
            }
            Ok(node) => {
                inner.node = node;
                read(inner.clone())
            }
            Err(error) => Err(error.into()),
        };
        let span = inner.node.span();
        match result {
            Ok(()) | Err(Fault::Recorded) => return,
            Err(Fault::Missing(key)) if !inner.is_excused(key) => {
                self.report(
                    Diagnostic::error(span, format!("`{key}` is missing here")).hint(format!("add `{key}: ...`")),
                );
            }
            Err(Fault::Message(message)) if !inner.is_excused("") => self.report(Diagnostic::error(span, message)),
            Err(Fault::Located(diagnostic)) => self.report(diagnostic),
            Err(_) => {}
        }
        self.findings.faulty.borrow_mut().insert(Arc::as_ptr(&self.node.tree));
    }
}

/// For a `Deserialize` impl that needs the decoder behind serde's interface.
fn with_decoder<'de, D: Deserializer<'de>, T>(
    deserializer: D,
    read: impl FnOnce(Decoder) -> Result<T, Fault>,
) -> Result<T, D::Error> {
    struct Handover;
    impl Visitor<'_> for Handover {
        type Value = Option<Decoder>;

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("a value in a recipe")
        }

        fn visit_unit<E>(self) -> Result<Self::Value, E> {
            Ok(HANDED_OVER.take())
        }
    }
    let decoder = deserializer.deserialize_newtype_struct(HANDOVER, Handover)?;
    let decoder = decoder.ok_or_else(|| de::Error::custom("this type can only be read from a recipe"))?;
    // `D::Error` is `Fault`, but only its constructors can be reached from here. No message means `Recorded`.
    decoder.attempt(read).map_err(|_| de::Error::custom(""))
}

pub(super) fn with_node<'de, D: Deserializer<'de>, T>(
    deserializer: D,
    read: impl FnOnce(&Node) -> Result<T, Diagnostic>,
) -> Result<T, D::Error> {
    with_decoder(deserializer, |decoder| Ok(read(&decoder.node)?))
}

impl From<Diagnostic> for Fault {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Located(diagnostic)
    }
}

impl de::Error for Fault {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Some(message.to_string()).filter(|text| !text.is_empty()).map_or(Self::Recorded, Self::Message)
    }

    fn missing_field(key: &'static str) -> Self {
        Self::Missing(key)
    }

    fn invalid_value(found: de::Unexpected, expected: &dyn de::Expected) -> Self {
        Self::Message(match found {
            de::Unexpected::Signed(number) if number < 0 => format!("this cannot be negative, but it is {number}"),
            de::Unexpected::Signed(number) => format!("{number} is out of range here"),
            _ => format!("expected {expected}, found {found}"),
        })
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Recorded | Self::Inherited => Ok(()),
            Self::Missing(key) => write!(f, "`{key}` is missing here"),
            Self::Message(message) => f.write_str(message),
            Self::Located(diagnostic) => f.write_str(diagnostic.message()),
        }
    }
}

impl std::error::Error for Fault {}
