//! JSON laid out for a reviewer: stable order, rounded numbers, and short values on one line.

use std::fmt::Write;

use serde::{Deserialize, Serialize};
use serde_json::Value;

/// A nested value with at most this many leaves stays on one line. Counting leaves, not columns, means that
/// a changed number never re-flows the lines around it.
const INLINE_LEAVES: usize = 12;

/// The two fields that every baked file starts with.
#[derive(Debug, Deserialize)]
pub struct Header {
    pub format: String,
    pub version: u32,
}

impl Header {
    pub fn read(text: &[u8]) -> serde_json::Result<Self> {
        if let [0xff, 0xfe, ..] | [0xfe, 0xff, ..] = text {
            return Err(serde::de::Error::custom("it is UTF-16, and must be UTF-8"));
        }
        serde_json::from_slice(bare(text))
    }
}

/// Without what engines add to the text that they pack: a byte order mark, which RFC 8259 lets a parser ignore, and the
/// zero that ends a C string.
pub(crate) fn bare(text: &[u8]) -> &[u8] {
    let text = text.strip_suffix(&[0]).unwrap_or(text);
    text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text)
}

pub fn to_text(value: &impl Serialize) -> Result<String, String> {
    let value = serde_json::to_value(value).map_err(|error| error.to_string())?;
    let mut text = String::new();
    write_value(&mut text, &value, Some(0));
    text.push('\n');
    Ok(text)
}

/// Five decimals (a hundredth of a millimetre) but no more than the seven digits that an `f32` holds. Small
/// values keep four digits, and those under a millionth are rounding noise.
fn rounded(number: f64) -> f64 {
    let text = match number.abs() {
        size if size < 1e-6 => return 0.0,
        size if size < 0.01 => format!("{number:.3e}"),
        size if size < 100.0 => format!("{number:.5}"),
        _ => format!("{number:.6e}"),
    };
    text.parse().unwrap_or(number)
}

fn leaves(value: &Value) -> usize {
    match value {
        Value::Array(items) => items.iter().map(leaves).sum(),
        Value::Object(fields) => fields.values().map(leaves).sum(),
        _ => 1,
    }
}

/// `depth` is the indentation, or `None` within a value that is on one line.
fn write_value(text: &mut String, value: &Value, depth: Option<usize>) {
    let (open, close, members): (_, _, Vec<(Option<&String>, &Value)>) = match value {
        Value::Array(items) => ('[', ']', items.iter().map(|item| (None, item)).collect()),
        Value::Object(fields) => ('{', '}', fields.iter().map(|(key, item)| (Some(key), item)).collect()),
        Value::Number(number) if number.is_f64() => {
            let _ = write!(text, "{}", rounded(number.as_f64().unwrap_or_default()));
            return;
        }
        _ => {
            let _ = write!(text, "{value}");
            return;
        }
    };
    // The top two levels are what a reader scans by name, so a map there has a line for each key.
    let outline = |depth: usize| depth < 2 && value.is_object() && !members.is_empty();
    let depth = depth.filter(|&depth| outline(depth) || leaves(value) > INLINE_LEAVES);
    text.push(open);
    for (index, (key, member)) in members.iter().enumerate() {
        if index > 0 {
            text.push(',');
        }
        match depth {
            Some(depth) => new_line(text, depth + 1),
            None if index > 0 => text.push(' '),
            None => {}
        }
        if let Some(key) = key {
            let _ = write!(text, "{}: ", Value::from(key.as_str()));
        }
        write_value(text, member, depth.map(|depth| depth + 1));
    }
    if let Some(depth) = depth {
        new_line(text, depth);
    }
    text.push(close);
}

fn new_line(text: &mut String, depth: usize) {
    text.push('\n');
    text.extend(std::iter::repeat_n("  ", depth));
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn vectors_stay_on_one_line_and_named_things_get_one_each() {
        let value = json!({"seats": {"a": {"at": [0.1_f32, -0.0, 2.0]}, "b \"": {}}, "none": []});
        let expected =
            "{\n  \"seats\": {\n    \"a\": {\"at\": [0.1, 0, 2]},\n    \"b \\\"\": {}\n  },\n  \"none\": []\n}\n";
        assert_eq!(to_text(&value).unwrap(), expected);
    }

    #[test]
    fn numbers_lose_noise_but_not_small_values() {
        assert_eq!(rounded(f64::from(0.88_f32)), 0.88);
        assert_eq!(rounded(f64::from(7004.123_f32)), 7004.123);
        assert_eq!(rounded(0.000_123_456), 0.000_123_5);
        assert_eq!(rounded(-4.4e-8), 0.0);
    }
}
