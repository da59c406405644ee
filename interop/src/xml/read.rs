//! Text to a tree.

use std::ops::Range;

use paddock_pipeline::xml::{Kind, markup};
use paddock_pipeline::{Diagnostic, Result, Source};
use roxmltree::{Document, Node, ParsingOptions};

use super::{COMMENT, Element};

/// A vehicle's properties are at depth 5. The parser recurses, so more than this is refused before it starts.
const DEEPEST: usize = 32;
const MOST_NODES: u32 = 400_000;

/// The root element.
pub(crate) fn parse(source: &Source) -> Result<Element> {
    Ok(parse_document(source)?.into_iter().find(|node| !node.is_comment()).unwrap_or_default())
}

/// The root element, among the comments that are outside it.
pub(crate) fn parse_document(source: &Source) -> Result<Vec<Element>> {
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
    Ok(children(document.root(), skipped))
}

fn children(parent: Node, skipped: usize) -> Vec<Element> {
    let kept = |node: Node| match node.text().filter(|_| node.is_comment()) {
        Some(text) => {
            let before = parent.document().input_text()[..node.range().start].trim_end_matches([' ', '\t']);
            Some(Element {
                text: text.replace("\r\n", "\n").replace('\r', "\n"),
                trails: !parent.is_root() && !before.ends_with(['\n', '\r']),
                place: skipped + node.range().start..skipped + node.range().end,
                ..Element::new(COMMENT, &[])
            })
        }
        None => node.is_element().then(|| element(node, skipped)),
    };
    parent.children().filter_map(kept).collect()
}

fn element(node: Node, skipped: usize) -> Element {
    let (tag, start) = (node.tag_name().name(), skipped + node.range().start);
    let value = node.attribute_node("value").map(|value| value.range());
    let text: String = node.children().filter(Node::is_text).filter_map(|child| child.text()).collect();
    Element {
        tag: tag.to_owned(),
        attributes: node.attributes().map(|each| (each.name().to_owned(), each.value().to_owned())).collect(),
        children: children(node, skipped),
        text: text.trim().to_owned(),
        trails: false,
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

/// Refuses what would cost the parser too much, and stray bytes outside comments. Other faults are left for it to name.
fn check_markup(source: &Source) -> Result<(), Diagnostic> {
    let (text, mut past_comment) = (source.text(), 0);
    for each in markup(text) {
        let Range { start, end } = each.range;
        let fault = |message: &str| Diagnostic::error(&source.span(start..start + 1), message);
        each.excess(DEEPEST).map_or(Ok(()), |cause| Err(fault(&cause)))?;
        if each.kind == Kind::Comment {
            source.span(past_comment..start).check_encoding()?;
            past_comment = end;
        }
        // Only a bare `<!DOCTYPE name>` is let by, as anything more may define or fetch entities.
        if each.kind == Kind::Declaration && text[start + 1..end].contains(['[', '<', '"', '\'']) {
            let error = fault("this declares entities or names another file, and neither is read");
            return Err(error.hint("remove it, and write each entity's text where it is used"));
        }
    }
    source.span(past_comment..text.len()).check_encoding()
}
