//! What `expect` and `wait until` test.

use std::fmt;

use super::words::{ALL_UNITS, Result, Words};

/// A fact's value.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Value {
    Number(f64),
    Text(String),
}

impl From<f32> for Value {
    fn from(number: f32) -> Self {
        Self::Number(number.into())
    }
}

impl From<usize> for Value {
    fn from(count: usize) -> Self {
        Self::Number(count as f64)
    }
}

impl From<bool> for Value {
    fn from(holds: bool) -> Self {
        Self::Text(holds.to_string())
    }
}

impl From<Option<&str>> for Value {
    fn from(text: Option<&str>) -> Self {
        Self::Text(text.unwrap_or("none").to_owned())
    }
}

impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(number) => write!(formatter, "{}", (number * 1e4).round() / 1e4 + 0.0),
            Self::Text(text) => formatter.write_str(text),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Test {
    Is,
    IsNot,
    Contains,
    Below,
    AtMost,
    Above,
    AtLeast,
}

/// A fact, and the tests that it must all pass.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Condition {
    pub(super) fact: String,
    tests: Vec<(Test, Value)>,
}

impl Condition {
    pub(super) fn read(words: &mut Words) -> Result<Self> {
        const SIGNS: [(&str, Test); 9] = [
            ("is", Test::Is),
            ("=", Test::Is),
            ("==", Test::Is),
            ("!=", Test::IsNot),
            ("contains", Test::Contains),
            ("<", Test::Below),
            ("<=", Test::AtMost),
            (">", Test::Above),
            (">=", Test::AtLeast),
        ];
        let value = |words: &mut Words| match words.try_number(&ALL_UNITS) {
            Some(number) => Ok(Value::Number(number)),
            None => words.word("a value").map(Value::Text),
        };
        let denied = words.take("not");
        let fact = words.word("a fact")?;
        let tests = if denied {
            vec![(Test::Is, false.into())]
        } else if words.take("between") {
            let low = value(words)?;
            words.require("and")?;
            vec![(Test::AtLeast, low), (Test::AtMost, value(words)?)]
        } else {
            match words.one_of(&SIGNS) {
                Ok(Test::Is) if words.take("not") => vec![(Test::IsNot, value(words)?)],
                Ok(test) => vec![(test, value(words)?)],
                Err(_) => vec![(Test::Is, true.into())],
            }
        };
        Ok(Self { fact, tests })
    }

    /// Whether `actual` passes. A number is compared with a number or with another fact, which `look_up` finds.
    pub(super) fn holds(&self, actual: &Value, look_up: impl Fn(&str) -> Result<Value>) -> Result<bool> {
        let mut holds = true;
        for (test, wanted) in &self.tests {
            holds &= match (actual, wanted) {
                (Value::Text(actual), wanted) => {
                    let (actual, wanted) = (actual.to_lowercase(), wanted.to_string().to_lowercase());
                    match test {
                        Test::Is => actual == wanted,
                        Test::IsNot => actual != wanted,
                        Test::Contains => actual.contains(&wanted),
                        _ => return Err(format!("`{}` is text, which is neither above nor below anything", self.fact)),
                    }
                }
                (Value::Number(actual), Value::Number(wanted)) => self.compare(*test, *actual, *wanted)?,
                (Value::Number(actual), Value::Text(other)) => match look_up(other) {
                    Ok(Value::Number(wanted)) => self.compare(*test, *actual, wanted)?,
                    _ => return Err(format!("`{}` is a number, and `{other}` is not", self.fact)),
                },
            };
        }
        Ok(holds)
    }

    fn compare(&self, test: Test, actual: f64, wanted: f64) -> Result<bool> {
        // As close as `print` shows, or as an angle's trip through radians keeps.
        let same = (actual - wanted).abs() < 5e-5 + 1e-5 * wanted.abs();
        Ok(match test {
            Test::Is => same,
            Test::IsNot => !same,
            Test::Below => actual < wanted,
            Test::AtMost => actual <= wanted,
            Test::Above => actual > wanted,
            Test::AtLeast => actual >= wanted,
            Test::Contains => return Err(format!("`{}` is a number, which contains nothing", self.fact)),
        })
    }
}
