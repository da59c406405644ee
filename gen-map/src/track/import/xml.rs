//! What the readers of GPX, KML, TCX and SVG share.

use paddock_pipeline::xml::{Kind, markup};
use roxmltree::{Document, Node, ParsingOptions};

use super::{stray_in, syntax_fault, too_many};
use crate::track::survey::{Fault, MOST_POINTS};

/// A point is at a depth of about 7, and a maker's extensions add a few levels. The parser recurses, so more is refused.
const DEEPEST: usize = 64;

pub(super) struct Xml<'a> {
    pub(super) document: Document<'a>,
    /// Bytes before the document.
    skipped: usize,
}

impl<'a> Xml<'a> {
    /// `format` is for messages. Each tag that holds one of `point_tags` counts as a point.
    pub(super) fn parse(text: &'a str, format: &str, point_tags: &[&str]) -> Result<Self, Fault> {
        let mut points = 0;
        for each in markup(text).filter(|each| matches!(each.kind, Kind::Start { .. })) {
            points += usize::from(point_tags.iter().any(|tag| text[each.range.clone()].contains(tag)));
            if points > MOST_POINTS {
                return Err(too_many(each.range.start));
            }
            each.excess(DEEPEST).map_or(Ok(()), |cause| Err(Fault::at(each.range.start, cause)))?;
        }
        // XML allows nothing before its declaration, but people's files have a blank line there.
        let skipped = text.len() - text.trim_start().len();
        // Drawing programs declare a DTD. The parser fetches nothing, and bounds what entities expand to.
        let options = ParsingOptions { allow_dtd: format == "SVG", ..ParsingOptions::default() };
        let document = Document::parse_with_options(&text[skipped..], options).map_err(|error| {
            let lines = text[skipped..].split_inclusive('\n').take(error.pos().row as usize - 1);
            let line = skipped + lines.map(str::len).sum::<usize>();
            let column = text[line..].chars().take(error.pos().col as usize - 1).map(char::len_utf8).sum::<usize>();
            syntax_fault(text, line + column, format!("this is not a whole {format} file: {error}"))
        })?;
        Ok(Self { document, skipped })
    }

    /// Its byte offset in the file.
    pub(super) fn place(&self, node: Node) -> usize {
        self.skipped + node.range().start
    }

    pub(super) fn root_place(&self) -> usize {
        self.place(self.document.root_element())
    }

    /// The value `name` of the point `node`.
    pub(super) fn number(&self, node: Node, name: &str, text: &str) -> Result<f64, Fault> {
        text.trim().parse::<f64>().ok().filter(|number| number.is_finite()).ok_or_else(|| {
            let (what, place) = (format!("this point's `{name}`"), self.place(node));
            stray_in(text, place, &what).unwrap_or_else(|| Fault::at(place, format!("{what} is not a number")))
        })
    }

    /// The number in the child `name` of `node`, unless there is no such child or it is empty.
    pub(super) fn child_number(&self, node: Node, name: &str) -> Result<Option<f64>, Fault> {
        child_text(node, name).map(|text| self.number(node, name, text)).transpose()
    }
}

/// Every element under `node` of this name, in any namespace.
pub(super) fn all<'a, 'b>(node: Node<'a, 'b>, name: &'static str) -> impl Iterator<Item = Node<'a, 'b>> {
    node.descendants().filter(move |it| it.has_tag_name(name))
}

pub(super) fn child_text<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    node.children().find(|child| child.has_tag_name(name))?.text().map(str::trim).filter(|text| !text.is_empty())
}
