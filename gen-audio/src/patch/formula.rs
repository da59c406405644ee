//! From the recipe language's expressions to signals.

use indexmap::IndexMap;
use paddock_formats::sound::{Function, MAX_TERMS, Port, PortUnit, Signal};
use paddock_pipeline::{Diagnostic, Expr, Node, Operator, Quantity, Result, Span, Spanned, Term};

/// What each name in a patch stands for.
pub(super) type Names = IndexMap<String, Signal>;

/// Checks that a formula could name an input or a node.
pub(super) fn check_name(name: &Spanned<String>, lets: &[(String, Node)]) -> Result<()> {
    let word = name.starts_with(|c: char| c.is_alphabetic() || c == '_');
    if !word || !name.chars().all(|c| c.is_alphanumeric() || c == '_') {
        let error = Diagnostic::error(&name.span, format!("`{name}` cannot be used as a name"));
        return Err(error.hint("use letters, digits and `_`, and start with a letter").into());
    }
    if name.value == "pi" || lets.iter().any(|(other, _)| *other == name.value) {
        let error = Diagnostic::error(&name.span, format!("`{name}` is also a `let`, which would hide it"));
        return Err(error.hint("rename one of them").into());
    }
    Ok(())
}

/// A number in any unit.
pub(crate) fn constant(written: &Node) -> Result<f32> {
    let signal = convert(&written.expression()?, PortUnit::Plain, &Names::new())?;
    Ok(signal.number().unwrap_or_default())
}

pub(super) fn read(written: &Node, unit: PortUnit, names: &Names) -> Result<Signal> {
    let expression = written.expression()?;
    if unit != PortUnit::Plain || matches!(expression.term, Term::Constant(_)) {
        check_unit(&expression, unit)?;
    }
    sized(convert(&expression, unit, names)?, written.span())
}

pub(super) fn sized(signal: Signal, span: &Span) -> Result<Signal> {
    if signal.terms().count() > MAX_TERMS {
        let error = Diagnostic::error(span, format!("this comes to more than {MAX_TERMS} terms"));
        return Err(error.hint("make a part of it a node of its own").into());
    }
    Ok(signal)
}

/// Whether it also takes `true` and `false`.
pub(super) fn is_switch(port: &Port) -> bool {
    port.name == "loop"
}

/// A port's formula. If that is a plain number, it must be in the port's range.
pub(super) fn read_port(written: &Node, port: &Port, names: &Names) -> Result<Signal> {
    let signal = if is_switch(port) {
        let truths = [("true", 1.0), ("false", 0.0)].map(|(word, value)| (word.to_owned(), Signal::Number(value)));
        // An input or node of either name comes later, and so stands.
        read(written, port.unit, &truths.into_iter().chain(names.clone()).collect::<Names>())?
    } else {
        read(written, port.unit, names)?
    };
    let [low, high] = port.range;
    let Some(number) = signal.number().filter(|number| !(low..=high).contains(number)) else { return Ok(signal) };
    let unit = symbol(port.unit).map_or(String::new(), |symbol| format!(" {symbol}"));
    let hint = match port.name {
        "feedback" | "reflection" | "resonance" if number.abs() >= 1.0 => "at 1 or beyond it would ring for ever",
        _ => "a formula's value is clamped to that range, but a number must lie in it",
    };
    let message = format!("`{}` must be from {low} to {high}{unit}, and this is {number}", port.name);
    Err(Diagnostic::error(written.span(), message).hint(hint).into())
}

pub(super) fn symbol(unit: PortUnit) -> Option<&'static str> {
    match unit {
        PortUnit::Plain => None,
        PortUnit::Hertz => Some("Hz"),
        PortUnit::Seconds => Some("s"),
        PortUnit::Metres => Some("m"),
        PortUnit::Decibels => Some("dB"),
        PortUnit::Rpm => Some("rpm"),
    }
}

/// Signals have no units, so only literals that are added straight into the result can be checked.
fn check_unit(expression: &Expr, unit: PortUnit) -> Result<()> {
    match &expression.term {
        Term::Constant(quantity) if !quantity.fits(symbol(unit).unwrap_or("dB")) => {
            let error = Diagnostic::error(&expression.span, format!("`{}` has the wrong unit", expression.span.text()));
            Err(match symbol(unit) {
                Some(symbol) => error.hint(format!("write it in a unit such as `{symbol}`")),
                None => error.hint("write a plain number, a percentage or a level in `dB`"),
            }
            .into())
        }
        Term::Binary(Operator::Add | Operator::Subtract, left, right) => {
            check_unit(left, unit).and(check_unit(right, unit))
        }
        _ => Ok(()),
    }
}

fn number(quantity: Quantity, unit: PortUnit) -> f32 {
    // Elsewhere a level stands for its gain. A number with no unit fits any.
    let level = unit == PortUnit::Decibels && quantity.fits("dB") && !quantity.fits("m");
    (if level { 20.0 * libm::log10(quantity.signal()) } else { quantity.signal() }) as f32
}

fn convert(expression: &Expr, unit: PortUnit, names: &Names) -> Result<Signal> {
    let (span, part) = (&expression.span, |part: &Expr| convert(part, unit, names));
    let signal = match &expression.term {
        Term::Constant(quantity) => Signal::Number(number(*quantity, unit)),
        Term::Name(name) => names.get(name).cloned().ok_or_else(|| {
            let what = if names.is_empty() { "name" } else { "input or node" };
            Diagnostic::unknown(span, what, name, names.keys().map(String::as_str))
        })?,
        Term::Negate(operand) => Signal::call(Function::Multiply, vec![part(operand)?, Signal::Number(-1.0)]),
        Term::Binary(operator, left, right) => {
            let function = match operator {
                Operator::Add => Function::Add,
                Operator::Subtract => Function::Subtract,
                Operator::Multiply => Function::Multiply,
                Operator::Divide => Function::Divide,
                Operator::Power => Function::Pow,
            };
            let arguments = vec![part(left)?, part(right)?];
            if function == Function::Divide && arguments[1].number() == Some(0.0) {
                let error = Diagnostic::error(&right.span, "this divides by zero");
                return Err(error
                    .hint("change it, or keep it above zero with `max`, as in `max(count - 1, 1)`")
                    .into());
            }
            Signal::call(function, arguments)
        }
        Term::Call(name, arguments) => {
            let unknown = || Diagnostic::unknown(span, "function", name, Function::names());
            let function = Function::named(name).ok_or_else(unknown)?;
            let arguments = arguments.iter().map(part).collect::<Result<Vec<_>>>()?;
            match function {
                _ if arguments.len() == function.arity() => Signal::call(function, arguments),
                Function::Min | Function::Max if arguments.len() > 2 => combine(function, arguments),
                _ => {
                    let message = format!("`{name}` takes {} values, not {}", function.arity(), arguments.len());
                    return Err(Diagnostic::error(span, message).into());
                }
            }
        }
    };
    if signal.number().is_some_and(|number| !number.is_finite()) {
        return Err(Diagnostic::error(span, "this does not come to a finite number").into());
    }
    Ok(signal)
}

/// `function` of the first two, then of that and the third, and so on. Zero if there are none.
pub(super) fn combine(function: Function, all: Vec<Signal>) -> Signal {
    all.into_iter().reduce(|left, right| Signal::call(function, vec![left, right])).unwrap_or(Signal::Number(0.0))
}
