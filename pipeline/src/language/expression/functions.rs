//! What operators and functions do to values and to their units.

use super::quantity::{ANGLE, PLAIN};
use super::{Operator, Quantity};
use crate::{Diagnostic, Span};

/// A value, and the text that gave it.
pub(super) type Argument<'a> = (Quantity, &'a Span);

const FUNCTIONS: &[(&str, &str)] = &[
    ("min", "a, b, ..."),
    ("max", "a, b, ..."),
    ("abs", "x"),
    ("clamp", "x, low, high"),
    ("lerp", "from, to, share"),
    ("mod", "x, period"),
    ("hypot", "a, b"),
    ("sqrt", "x"),
    ("round", "x"),
    ("floor", "x"),
    ("ceil", "x"),
    ("sin", "angle"),
    ("cos", "angle"),
    ("tan", "angle"),
    ("asin", "x"),
    ("acos", "x"),
    ("atan", "x"),
    ("atan2", "y, x"),
    ("if", "condition, then, otherwise"),
    ("tyre_width", "size"),
    ("tyre_radius", "size"),
    ("rim_radius", "size"),
];
/// The calls that only the recipe can work out, and a sound's graph cannot.
pub(super) const CONSTANT: [&str; 12] =
    ["or", "and", "is", "is not", "<", ">", "<=", ">=", "if", "tyre_width", "tyre_radius", "rim_radius"];

pub(crate) fn same_kind(values: &[Quantity]) -> bool {
    let mut telling = values.iter().filter(|each| !(each.bare && each.value == 0.0));
    telling.next().is_none_or(|first| telling.all(|each| each.dimension == first.dimension))
}

/// A condition is 1 if it holds, and otherwise 0.
pub(super) fn truth(holds: bool) -> Quantity {
    Quantity::number(holds.into())
}

/// `value`, in the dimension that all of `arguments` must share. A bare zero is zero of anything.
fn alike(arguments: &[Argument], value: f64) -> Result<Quantity, Diagnostic> {
    let mut telling = arguments.iter().filter(|(each, _)| !(each.bare && each.value == 0.0));
    let Some(first) = telling.next() else {
        return Ok(Quantity::number(value));
    };
    let Some(other) = telling.find(|(each, _)| each.dimension != first.0.dimension) else {
        return Ok(Quantity { value, dimension: first.0.dimension, bare: arguments.iter().all(|(each, _)| each.bare) });
    };
    let (odd, usual) = if first.0.bare { (first, other) } else { (other, first) };
    let [found, wanted] = [odd, usual].map(|(each, span)| format!("`{}` is {}", span.text(), each.description()));
    let error = Diagnostic::error(odd.1, format!("{found}, but {wanted}"));
    Err(match crate::units::describe(usual.0.dimension) {
        Some((_, unit)) if odd.0.bare => error.hint(format!("give the number a unit, such as `{unit}`")),
        _ => error.hint("only values of one kind can be added or compared"),
    })
}

pub(super) fn operate(operator: Operator, left: Argument, right: Argument) -> Result<Quantity, Diagnostic> {
    let (a, b) = (left.0, right.0);
    match operator {
        Operator::Add => alike(&[left, right], a.value + b.value),
        Operator::Subtract => alike(&[left, right], a.value - b.value),
        Operator::Multiply => Ok(a.times(b, 1)),
        Operator::Divide if b.value == 0.0 => Err(Diagnostic::error(right.1, "this divides by zero")
            .hint("change it, or keep it above zero with `max`, as in `max(count - 1, 1)`")),
        Operator::Divide => Ok(a.times(b, -1)),
        Operator::Power => match b.plain(right.1)? {
            power if a.dimension == PLAIN => Ok(Quantity { value: libm::pow(a.value, power), ..a }),
            power if power.fract() == 0.0 => Ok(Quantity::number(1.0).times(a, power as i32)),
            _ => Err(Diagnostic::error(right.1, "a value with a unit can only be raised to a whole power")),
        },
    }
}

pub(super) fn call(name: &str, span: &Span, arguments: &[Argument]) -> Result<Quantity, Diagnostic> {
    let values: Vec<f64> = arguments.iter().map(|(each, _)| each.value).collect();
    let (first, first_span) = arguments[0];
    let angle = |value| Quantity { value, dimension: ANGLE, bare: false };
    let of_plain = |function: fn(f64) -> f64| first.plain(first_span).map(function);
    let of_angle = |function: fn(f64) -> f64| {
        if first.dimension == ANGLE || first.value == 0.0 {
            return Ok(Quantity::number(function(first.value)));
        }
        let error = Diagnostic::error(first_span, format!("`{name}` takes an angle, not {}", first.description()));
        Err(error.hint("write it in `deg` or `rad`"))
    };
    let compared = |holds: bool| alike(arguments, 0.0).map(|_| truth(holds));
    match (name, values.as_slice()) {
        ("or", _) => Ok(truth(values.iter().any(|value| *value != 0.0))),
        ("and", _) => Ok(truth(values.iter().all(|value| *value != 0.0))),
        ("is" | "is not", [a, b]) => compared(((a - b).abs() <= 1e-9 * a.abs()) == (name == "is")),
        ("<", [a, b]) => compared(a < b),
        (">", [a, b]) => compared(a > b),
        ("<=", [a, b]) => compared(a <= b),
        (">=", [a, b]) => compared(a >= b),
        ("if", [_, then, otherwise]) => {
            alike(&arguments[1..], if first.plain(first_span)? != 0.0 { *then } else { *otherwise })
        }
        ("tyre_width" | "tyre_radius" | "rim_radius", [_]) => {
            Err(Diagnostic::error(first_span, format!("`{name}` takes the name of a `let`"))
                .hint(format!("write `tyres: 225/45R17` under `let`, and then `{name}(tyres)`")))
        }
        ("min", [_, _, ..]) => alike(arguments, values.iter().copied().fold(f64::MAX, f64::min)),
        ("max", [_, _, ..]) => alike(arguments, values.iter().copied().fold(f64::MIN, f64::max)),
        ("abs", [x]) => alike(arguments, x.abs()),
        ("clamp", [x, low, high]) => alike(arguments, x.max(*low).min(*high)),
        ("lerp", [from, to, _]) => alike(&arguments[..2], from + (to - from) * arguments[2].0.plain(arguments[2].1)?),
        ("mod", [x, period]) => alike(arguments, x.rem_euclid(*period)),
        ("hypot", [a, b]) => alike(arguments, libm::hypot(*a, *b)),
        ("sqrt", [x]) if first.dimension.iter().all(|power| power % 2 == 0) => {
            Ok(Quantity { value: x.sqrt(), dimension: first.dimension.map(|power| power / 2), ..first })
        }
        ("sqrt", [_]) => Err(Diagnostic::error(span, format!("{} has no square root", first.description()))),
        ("round", [_]) => of_plain(f64::round).map(Quantity::number),
        // The slack keeps `floor(0.3 m / 10 cm)` at 3.
        ("floor", [_]) => of_plain(|x| (x + 1e-9).floor()).map(Quantity::number),
        ("ceil", [_]) => of_plain(|x| (x - 1e-9).ceil()).map(Quantity::number),
        ("sin", [_]) => of_angle(libm::sin),
        ("cos", [_]) => of_angle(libm::cos),
        ("tan", [_]) => of_angle(libm::tan),
        ("asin", [_]) => of_plain(libm::asin).map(angle),
        ("acos", [_]) => of_plain(libm::acos).map(angle),
        ("atan", [_]) => of_plain(libm::atan).map(angle),
        ("atan2", [y, x]) => alike(arguments, 0.0).map(|_| angle(libm::atan2(*y, *x))),
        _ => Err(match FUNCTIONS.iter().find(|(known, _)| *known == name) {
            Some((_, takes)) => Diagnostic::error(span, format!("`{name}` cannot take {} values", values.len()))
                .hint(format!("write `{name}({takes})`")),
            None => Diagnostic::unknown(span, "function", name, FUNCTIONS.iter().map(|(known, _)| *known)),
        }),
    }
}
