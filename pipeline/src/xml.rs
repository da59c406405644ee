//! What Paddock's readers of XML do before they call the parser, whose cost grows with the depth of the elements and
//! with the square of an element's attributes.

use std::ops::Range;

use paddock_files::text::{self, Decoded};

/// Bytes of a file in which its declaration must name its encoding.
const HEAD: usize = 200;
const MOST_ATTRIBUTES: usize = 64;

/// A file's text, in the encoding that its XML declaration names if it starts with one.
pub fn decode(bytes: &[u8]) -> Decoded<'_> {
    let head = text::decode(&bytes[..bytes.len().min(HEAD)]).text;
    let declaration = head.trim_start().strip_prefix("<?xml").and_then(|rest| rest.split("?>").next());
    let label = declaration.and_then(|all| all.split_once("encoding")?.1.split(['"', '\'']).nth(1));
    text::decode_declared(bytes, label.map(str::as_bytes))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A start tag, or an empty element's. The root's `depth` is 1.
    Start {
        depth: usize,
        attributes: usize,
    },
    End,
    Comment,
    /// `<!DOCTYPE ...>` and the like, as far as its first `>`.
    Declaration,
    /// CDATA or a processing instruction.
    Verbatim,
}

pub struct Markup {
    pub kind: Kind,
    pub range: Range<usize>,
}

impl Markup {
    /// Why the parser should not be given it, if so.
    pub fn excess(&self, deepest: usize) -> Option<String> {
        let Kind::Start { depth, attributes } = self.kind else { return None };
        if depth > deepest {
            return Some(format!("elements are nested more than {deepest} deep"));
        }
        (attributes > MOST_ATTRIBUTES).then(|| format!("this element has more than {MOST_ATTRIBUTES} attributes"))
    }
}

/// Each piece of markup in turn. Whether the text is well-formed is for the parser to say.
pub fn markup(text: &str) -> impl Iterator<Item = Markup> {
    let (mut at, mut open) = (0, 0_usize);
    std::iter::from_fn(move || {
        let start = at + text[at..].find('<')?;
        let rest = &text[start..];
        let between = |first: &str, last: &str| {
            Some(rest.strip_prefix(first)?.find(last).map_or(rest.len(), |found| first.len() + found + last.len()))
        };
        let (kind, length) = if let Some(length) = between("<!--", "-->") {
            (Kind::Comment, length)
        } else if let Some(length) = between("<![CDATA[", "]]>").or_else(|| between("<?", "?>")) {
            (Kind::Verbatim, length)
        } else if let Some(length) = between("<!", ">") {
            (Kind::Declaration, length)
        } else if rest.starts_with("</") {
            open = open.saturating_sub(1);
            (Kind::End, tag(rest).0)
        } else {
            let ((length, attributes), depth) = (tag(rest), open + 1);
            open += usize::from(!rest[..length].ends_with("/>"));
            (Kind::Start { depth, attributes }, length)
        };
        at = start + length;
        Some(Markup { kind, range: start..at })
    })
}

/// The length of the tag that `text` starts with, and how many attributes it has.
fn tag(text: &str) -> (usize, usize) {
    let (mut quote, mut attributes) = (None, 0);
    for (at, byte) in text.bytes().enumerate().skip(1) {
        match (byte, quote) {
            (b'<', _) => return (at, attributes),
            (b'>', None) => return (at + 1, attributes),
            (b'"' | b'\'', None) => (quote, attributes) = (Some(byte), attributes + 1),
            _ if Some(byte) == quote => quote = None,
            _ => {}
        }
    }
    (text.len(), attributes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_elements_count_as_nesting() {
        let text =
            "<?p <q> ?><!DOCTYPE a><a><!-- <q><q> --><![CDATA[<q></a>]]><b c='>'/><b c='/>' d=\"\"><e/></b><f/></a>";
        let starts: Vec<_> = markup(text)
            .filter_map(|each| match each.kind {
                Kind::Start { depth, attributes } => Some((depth, attributes)),
                _ => None,
            })
            .collect();
        assert_eq!(starts, [(1, 0), (2, 1), (2, 2), (3, 0), (2, 0)]);
    }

    #[test]
    fn only_a_declaration_names_the_encoding() {
        assert!(decode(b"\n<?xml version='1.0' encoding = 'windows-1251'?><a>\xe4\xe0</a>").text.contains("да"));
        assert!(decode(b"<?xml version='1.0'?><a encoding='windows-1251'>\xe4\xe0</a>").has_strays);
    }
}
