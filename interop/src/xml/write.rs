//! A tree to text.

use std::fmt::{self, Display, Formatter};

use super::Element;

impl Element {
    /// A whole file with this as its root.
    pub(crate) fn document(&self) -> Vec<u8> {
        format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{self}").into_bytes()
    }

    fn write(&self, f: &mut Formatter<'_>, depth: usize) -> fmt::Result {
        let (indent, tag) = ("  ".repeat(depth), &self.tag);
        if self.is_comment() {
            return write!(f, "<!--{}-->", comment(&self.text));
        }
        write!(f, "<{tag}")?;
        for (name, value) in &self.attributes {
            // A reader takes a line break in an attribute for a space, so this lays out a gear string as its author
            // did and changes no value.
            let value = escaped(value);
            let breaks = |(at, letter): (usize, char)| {
                let is_indent = value[..at].ends_with(|before| before != ' ') || at == 0;
                if name == "value" && is_indent && value[at..].starts_with("     ") { '\n' } else { letter }
            };
            write!(f, " {name}=\"{}\"", value.char_indices().map(breaks).collect::<String>())?;
        }
        if self.children.is_empty() && self.text.is_empty() {
            return write!(f, "/>");
        }
        write!(f, ">{}", escaped(&self.text))?;
        // White space beside a text would become part of it.
        let is_laid_out = self.text.is_empty();
        for child in &self.children {
            if is_laid_out {
                if child.trails { write!(f, " ") } else { write!(f, "\n{indent}  ") }?;
            }
            child.write(f, depth + 1)?;
        }
        if is_laid_out { write!(f, "\n{indent}</{tag}>") } else { write!(f, "</{tag}>") }
    }
}

impl Display for Element {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.write(f, 0)?;
        writeln!(f)
    }
}

/// A comment has no escapes, so its text goes as it is, but for the unseen characters that a block of YAML cannot hold.
/// Those are spelt out.
fn comment(text: &str) -> String {
    let letter = |letter: char| match letter {
        '\n' | '\t' => letter.to_string(),
        '\0'..='\x1f' | '\x7f'..='\u{9f}' | '\u{2028}' | '\u{2029}' | '\u{feff}' => format!("&#{};", u32::from(letter)),
        _ => letter.to_string(),
    };
    text.chars().map(letter).collect()
}

/// Safe in XML, and in a block of YAML, whose reader composes accents and has line breaks of its own.
fn escaped(text: &str) -> String {
    let is_composed = unicode_normalization::is_nfc(text);
    let letter = |letter: char| match letter {
        '&' => "&amp;".to_owned(),
        '<' => "&lt;".to_owned(),
        '>' => "&gt;".to_owned(),
        '"' => "&quot;".to_owned(),
        // XML has no way to write these.
        '\0'..='\x08' | '\x0b' | '\x0c' | '\x0e'..='\x1f' | '\u{fffe}' | '\u{ffff}' => "\u{fffd}".to_owned(),
        ' '..='~' => letter.to_string(),
        _ if is_composed && letter.is_alphanumeric() => letter.to_string(),
        _ => format!("&#{};", u32::from(letter)),
    };
    text.chars().map(letter).collect()
}

#[cfg(test)]
mod tests {
    use paddock_pipeline::Source;

    use super::*;

    #[test]
    fn any_value_is_read_back_as_it_was() {
        for value in ["a\"/><b c='&amp;", "      1,2,        3  ", "tab\tline\nend\r", "e\u{301} é 鈴\u{2028}\u{85}"]
        {
            let text = Element::new("property", &[("value", value)]).to_string();
            let read = crate::xml::parse(&Source::new("test", text)).unwrap();
            assert_eq!((read.attribute("value"), read.children.len()), (Some(value), 0));
        }
    }
}
