//! Bytes to text, and text to a tree.

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};
use paddock_pipeline::{Diagnostic, Result, Source};
use roxmltree::{Document, Node, ParsingOptions};

use super::Element;

/// A vehicle's properties are at depth 5. The parser recurses, so more than this is refused before it starts.
const DEEPEST: usize = 32;
/// The parser compares each attribute of an element with every other.
const MOST_ATTRIBUTES: usize = 64;
const MOST_NODES: u32 = 400_000;

/// By its byte order mark, or as UTF-8, or else in the encoding that it declares or that Notepad calls ANSI.
pub(crate) fn decode(bytes: &[u8]) -> String {
    let head = String::from_utf8_lossy(&bytes[..bytes.len().min(100)]);
    let label = head.split_once("encoding=").and_then(|(_, rest)| rest.split(['"', '\'']).nth(1));
    let declared = label.and_then(|label| Encoding::for_label(label.as_bytes())).map(Encoding::output_encoding);
    let legacy = declared.filter(|declared| *declared != UTF_8).unwrap_or(WINDOWS_1252);
    let encoding = if std::str::from_utf8(bytes).is_ok() { UTF_8 } else { legacy };
    encoding.decode(bytes).0.into_owned()
}

/// The root element.
pub(crate) fn parse(source: &Source) -> Result<Element> {
    check_markup(source)?;
    // XML allows nothing before its declaration, but people's files have a blank line there.
    let text = source.text().trim_start();
    let skipped = source.text().len() - text.len();
    let options = ParsingOptions { allow_dtd: true, nodes_limit: MOST_NODES, ..ParsingOptions::default() };
    let document = Document::parse_with_options(text, options).map_err(|error| malformed(source, skipped, &error))?;
    // XML takes this unseen mark for a letter, and a recipe cannot keep it.
    let has_mark = |node: &Node| {
        let attributes = node.attributes().map(|each| each.name());
        attributes.chain([node.tag_name().name()]).any(|name| name.contains('\u{feff}'))
    };
    if let Some(start) = document.descendants().find(has_mark).map(|node| skipped + node.range().start) {
        let error = Diagnostic::error(&source.span(start..start + 1), "a name here has a byte order mark in it");
        return Err(error.hint("type this element again").into());
    }
    Ok(element(document.root_element(), skipped))
}

fn element(node: Node, skipped: usize) -> Element {
    let (tag, start) = (node.tag_name().name(), skipped + node.range().start);
    let value = node.attribute_node("value").map(|value| value.range());
    let text: String = node.children().filter(Node::is_text).filter_map(|child| child.text()).collect();
    Element {
        tag: tag.to_owned(),
        attributes: node.attributes().map(|each| (each.name().to_owned(), each.value().to_owned())).collect(),
        children: node.children().filter(Node::is_element).map(|child| element(child, skipped)).collect(),
        text: text.trim().to_owned(),
        place: value.map_or(start..start + 1 + tag.len(), |value| skipped + value.start..skipped + value.end),
    }
}

fn malformed(source: &Source, skipped: usize, error: &roxmltree::Error) -> Diagnostic {
    use roxmltree::Error::*;
    let text = &source.text()[skipped..];
    let line: usize = text.split_inclusive('\n').take(error.pos().row as usize - 1).map(str::len).sum();
    let column: usize = text[line..].chars().take(error.pos().col as usize - 1).map(char::len_utf8).sum();
    let is_cut_short = matches!(error, UnclosedRootNode | UnexpectedEndOfStream);
    let at = skipped + if is_cut_short { text.trim_end().len().saturating_sub(1) } else { line + column };
    let span = source.span(at..at + 1);
    let hint = match error {
        NodesLimitReached => return Diagnostic::error(&span, format!("this file has more than {MOST_NODES} nodes")),
        NoRootNode => "a vehicles.xml has `<vehicle>` elements inside one root, such as `<configs>`",
        UnknownEntityReference(..) | MalformedEntityReference(..) => "write `&` as `&amp;`",
        InvalidComment(..) => "a comment may not have `--` or another comment in it",
        _ if is_cut_short => "the file ends before all its elements are closed",
        _ => "check the quotes and the closing tags here and above",
    };
    let cause = error.to_string().replace(&format!(" at {}", error.pos()), "");
    Diagnostic::error(&span, format!("this is not well-formed XML: {cause}")).hint(hint)
}

/// Refuses what would cost the parser too much. Other faults are left for it to name.
fn check_markup(source: &Source) -> Result<(), Diagnostic> {
    let text = source.text();
    let (mut at, mut depth) = (0, 0_usize);
    while let Some(start) = text[at..].find('<').map(|found| at + found) {
        let rest = &text[start..];
        let fault = |message: String| Diagnostic::error(&source.span(start..start + 1), message);
        let past = |end: &str| rest.find(end).map_or(rest.len(), |found| found + end.len());
        at = start
            + match rest.as_bytes().get(1) {
                _ if rest.starts_with("<!--") => rest[4..].find("-->").map_or(rest.len(), |found| found + 7),
                _ if rest.starts_with("<![CDATA[") => past("]]>"),
                Some(b'!') => {
                    // Only a bare `<!DOCTYPE name>` is let by, as anything more may define or fetch entities.
                    if rest[1..past(">")].contains(['[', '<', '"', '\'']) {
                        let error =
                            fault("this declares entities or names another file, and neither is read".to_owned());
                        return Err(error.hint("remove it, and write each entity's text where it is used"));
                    }
                    past(">")
                }
                Some(b'?') => past("?>"),
                Some(b'/') => {
                    depth = depth.saturating_sub(1);
                    1
                }
                _ => {
                    let (length, attributes) = start_tag(rest);
                    depth += usize::from(!rest[..length].ends_with("/>"));
                    if depth > DEEPEST {
                        return Err(fault(format!("elements are nested more than {DEEPEST} deep")));
                    } else if attributes > MOST_ATTRIBUTES {
                        return Err(fault(format!("this element has more than {MOST_ATTRIBUTES} attributes")));
                    }
                    length
                }
            };
    }
    Ok(())
}

/// The length of the tag that `text` starts with, and how many attributes it has.
fn start_tag(text: &str) -> (usize, usize) {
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
