//! The formulas that join a patch's nodes, stored as text such as `300 + rpm * 0.35`.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// The most numbers, names and operations in one formula, which also bounds how deep it nests.
pub const MAX_TERMS: usize = 512;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Stored", into = "Stored")]
pub enum Signal {
    Number(f32),
    /// An input or a node.
    Name(String),
    Call(Function, Vec<Signal>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Function {
    Add,
    Subtract,
    Multiply,
    Divide,
    Abs,
    Min,
    Max,
    Clamp,
    Sqrt,
    Pow,
    Exp,
    Sin,
    Cos,
    Tanh,
    Floor,
    Lerp,
    Step,
    Smoothstep,
    Db,
}

/// Each function with how it is written and how many arguments it takes. The operators come first.
const FUNCTIONS: [(Function, &str, usize); 19] = [
    (Function::Add, "+", 2),
    (Function::Subtract, "-", 2),
    (Function::Multiply, "*", 2),
    (Function::Divide, "/", 2),
    (Function::Abs, "abs", 1),
    (Function::Min, "min", 2),
    (Function::Max, "max", 2),
    (Function::Clamp, "clamp", 3),
    (Function::Sqrt, "sqrt", 1),
    (Function::Pow, "pow", 2),
    (Function::Exp, "exp", 1),
    (Function::Sin, "sin", 1),
    (Function::Cos, "cos", 1),
    (Function::Tanh, "tanh", 1),
    (Function::Floor, "floor", 1),
    (Function::Lerp, "lerp", 3),
    (Function::Step, "step", 2),
    (Function::Smoothstep, "smoothstep", 3),
    (Function::Db, "db", 1),
];

impl Function {
    pub fn named(name: &str) -> Option<Self> {
        FUNCTIONS.iter().find(|entry| entry.1 == name).map(|entry| entry.0)
    }

    /// The functions that are called by name.
    pub fn names() -> impl Iterator<Item = &'static str> {
        FUNCTIONS.iter().filter(|entry| entry.0.precedence().is_none()).map(|entry| entry.1)
    }

    pub fn name(self) -> &'static str {
        FUNCTIONS[self as usize].1
    }

    pub fn arity(self) -> usize {
        FUNCTIONS[self as usize].2
    }

    fn precedence(self) -> Option<u8> {
        match self {
            Self::Add | Self::Subtract => Some(1),
            Self::Multiply | Self::Divide => Some(2),
            _ => None,
        }
    }

    /// Arguments beyond the function's arity are ignored.
    #[inline]
    pub fn apply(self, a: f32, b: f32, c: f32) -> f32 {
        // `f32::min` leaves the sign of a zero to the platform.
        let min = |a: f32, b: f32| if b < a { b } else { a };
        let max = |a: f32, b: f32| if b > a { b } else { a };
        match self {
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a * b,
            Self::Divide => a / b,
            Self::Abs => a.abs(),
            Self::Min => min(a, b),
            Self::Max => max(a, b),
            Self::Clamp => min(max(a, b), c),
            Self::Sqrt => max(a, 0.0).sqrt(),
            Self::Pow => libm::powf(a, b),
            Self::Exp => libm::expf(a),
            Self::Sin => libm::sinf(a),
            Self::Cos => libm::cosf(a),
            Self::Tanh => libm::tanhf(a),
            Self::Floor => libm::floorf(a),
            Self::Lerp => a + (b - a) * c,
            Self::Step => f32::from(u8::from(b >= a)),
            Self::Smoothstep => {
                let t = min(max((c - a) / (b - a), 0.0), 1.0);
                t * t * (3.0 - 2.0 * t)
            }
            Self::Db => libm::exp10f(a / 20.0),
        }
    }
}

impl Signal {
    /// A call, or its value if every argument is a number.
    pub fn call(function: Function, arguments: Vec<Self>) -> Self {
        let numbers: Option<Vec<f32>> = arguments.iter().map(Self::number).collect();
        let Some(numbers) = numbers else { return Self::Call(function, arguments) };
        let [a, b, c] = [0, 1, 2].map(|index| numbers.get(index).copied().unwrap_or_default());
        Self::Number(function.apply(a, b, c))
    }

    pub fn number(&self) -> Option<f32> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

    /// The formula and all its parts, outermost first.
    pub fn terms(&self) -> impl Iterator<Item = &Self> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let term = pending.pop()?;
            if let Self::Call(_, arguments) = term {
                pending.extend(arguments.iter().rev());
            }
            Some(term)
        })
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.terms().filter_map(|term| if let Self::Name(name) = term { Some(name.as_str()) } else { None })
    }

    /// Writes the formula, in brackets if it binds less tightly than `outer`.
    fn write(&self, text: &mut fmt::Formatter<'_>, outer: u8) -> fmt::Result {
        match self {
            Self::Number(number) => write!(text, "{number}"),
            Self::Name(name) => text.write_str(name),
            Self::Call(function, arguments) => match (function.precedence(), arguments.as_slice()) {
                (Some(own), _) if own < outer => write!(text, "({self})"),
                (Some(own), [left, right]) => {
                    left.write(text, own)?;
                    write!(text, " {} ", function.name())?;
                    right.write(text, own + 1)
                }
                _ => {
                    let arguments: Vec<String> = arguments.iter().map(Self::to_string).collect();
                    write!(text, "{}({})", function.name(), arguments.join(", "))
                }
            },
        }
    }
}

impl fmt::Display for Signal {
    fn fmt(&self, text: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(text, 0)
    }
}

impl FromStr for Signal {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut parser = Parser { rest: text, operands: 0 };
        let signal = parser.operation(1).filter(|_| parser.rest.trim().is_empty());
        signal.ok_or_else(|| format!("`{text}` is not a formula of at most {MAX_TERMS} terms"))
    }
}

struct Parser<'a> {
    rest: &'a str,
    operands: usize,
}

impl Parser<'_> {
    fn take(&mut self, symbol: &str) -> bool {
        self.rest.trim_start().strip_prefix(symbol).map(|rest| self.rest = rest).is_some()
    }

    fn operation(&mut self, precedence: u8) -> Option<Signal> {
        let side = |parser: &mut Self| if precedence == 1 { parser.operation(2) } else { parser.operand() };
        let mut left = side(self)?;
        while let Some(entry) =
            FUNCTIONS.iter().find(|entry| entry.0.precedence() == Some(precedence) && self.take(entry.1))
        {
            left = Signal::Call(entry.0, vec![left, side(self)?]);
        }
        Some(left)
    }

    fn operand(&mut self) -> Option<Signal> {
        self.operands += 1;
        if self.operands > MAX_TERMS {
            return None;
        }
        if self.take("(") {
            return self.operation(1).filter(|_| self.take(")"));
        }
        let text = self.rest.trim_start();
        let in_word = |(at, c): &(usize, char)| c.is_alphanumeric() || "_.".contains(*c) || (*at, *c) == (0, '-');
        let end = text.char_indices().find(|entry| !in_word(entry)).map_or(text.len(), |(at, _)| at);
        let word;
        (word, self.rest) = text.split_at(end);
        if !word.starts_with(|c: char| c.is_alphabetic() || c == '_') {
            return word.parse().ok().map(Signal::Number);
        }
        if !self.take("(") {
            return Some(Signal::Name(word.to_owned()));
        }
        let function = Function::named(word)?;
        let mut arguments = vec![self.operation(1)?];
        while self.take(",") {
            arguments.push(self.operation(1)?);
        }
        (self.take(")") && arguments.len() == function.arity()).then_some(Signal::Call(function, arguments))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "expected a number or a formula")]
enum Stored {
    Number(f32),
    Formula(String),
}

impl From<Signal> for Stored {
    fn from(signal: Signal) -> Self {
        signal.number().map_or_else(|| Self::Formula(signal.to_string()), Self::Number)
    }
}

impl TryFrom<Stored> for Signal {
    type Error = String;

    fn try_from(stored: Stored) -> Result<Self, String> {
        match stored {
            Stored::Number(number) => Ok(Self::Number(number)),
            Stored::Formula(text) => text.parse(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_formula_reads_back_as_it_was_written() {
        for text in
            ["300 + rpm * 0.35", "a - (b - c)", "(a + b) * -2", "a / (b * c) - -0.5", "clamp(road.wind, 0, a + 1)"]
        {
            assert_eq!(text.parse::<Signal>().unwrap().to_string(), text);
        }
    }

    #[test]
    fn broken_and_endless_formulas_are_refused() {
        for text in ["", "a +", "(a", "min(a)", "nope(a)", "a b", &"(".repeat(100_000)] {
            assert!(text.parse::<Signal>().is_err(), "{text}");
        }
    }

    #[test]
    fn the_table_is_in_the_order_of_the_enum() {
        assert!(FUNCTIONS.iter().enumerate().all(|(index, entry)| entry.0 as usize == index));
    }
}
