//! OSM XML, with the positions that Overpass adds for `out geom`, and the deletions that JOSM saves.

use std::io::{BufRead, Read};

use quick_xml::encoding::DecodingReader;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::{Element, Kind, MOST_PARTS, Member, NodeRef, Visit, check_remark, position};
use crate::track::archive::{Archive, unreadable};
use crate::track::survey::Fault;

/// A member's node is at depth 4.
const DEEPEST: usize = 64;

enum Stop {
    /// It lacks its line.
    Syntax(String),
    Other(Fault),
}

pub(super) fn scan((archive, entry): (&mut Archive, usize), kinds: &[Kind], visit: Visit) -> Result<(), Fault> {
    let mut reader = Reader::from_reader(DecodingReader::new(archive.reader(entry)?));
    let (result, offset) = (elements(&mut reader, kinds, visit), reader.buffer_position());
    drop(reader);
    match result {
        Ok(()) => Ok(()),
        Err(Stop::Other(fault)) => Err(fault),
        Err(Stop::Syntax(cause)) => {
            let before = DecodingReader::new(archive.reader(entry)?).take(offset);
            let line = before.split(b'\n').map_while(Result::ok).count().max(1);
            Err(Fault::new(format!("line {line}: {cause}")))
        }
    }
}

fn elements(reader: &mut Reader<DecodingReader<impl BufRead>>, kinds: &[Kind], visit: Visit) -> Result<(), Stop> {
    let (mut buffer, mut depth, mut open, mut in_remark) = (Vec::new(), 0, None::<Element>, false);
    loop {
        buffer.clear();
        let event = reader.read_event_into(&mut buffer).map_err(|error| match error {
            quick_xml::Error::Io(cause) if cause.kind() != std::io::ErrorKind::InvalidData => {
                Stop::Other(unreadable(cause))
            }
            error => Stop::Syntax(format!("this is not a whole OSM file: {error}")),
        })?;
        match &event {
            Event::Decl(declaration) => {
                declaration.encoder().into_iter().for_each(|it| reader.get_mut().set_encoding(it))
            }
            Event::Start(tag) | Event::Empty(tag) => {
                in_remark = tag.name().0 == "remark";
                match &mut open {
                    Some(element) => add_part(element, tag, depth).map_err(Stop::Syntax)?,
                    None if depth == 1 => open = begin(tag, kinds).map_err(Stop::Syntax)?,
                    None => {}
                }
                depth += usize::from(matches!(event, Event::Start(_)));
            }
            Event::End(_) => (depth, in_remark) = (depth.saturating_sub(1), false),
            Event::Text(text) if in_remark => check_remark(text).map_err(Stop::Other)?,
            Event::Eof if depth > 0 => return Err(Stop::Syntax("the file is cut short".to_owned())),
            Event::Eof => return Ok(()),
            _ => {}
        }
        if depth > DEEPEST {
            return Err(Stop::Syntax(format!("elements are nested more than {DEEPEST} deep")));
        }
        if let Some(element) = open.take_if(|it| depth == 1 || it.nodes.len().max(it.members.len()) > MOST_PARTS) {
            visit(element).map_err(Stop::Other)?;
        }
    }
}

/// The attributes of a node, a way, a relation or a part of one.
#[derive(Default)]
struct Attributes {
    node: NodeRef,
    kind: Option<Kind>,
    role: String,
    is_deleted: bool,
}

fn attributes(tag: &BytesStart) -> Result<Attributes, String> {
    let (mut all, mut lon, mut lat) = (Attributes::default(), None, None);
    for attribute in tag.attributes().with_checks(false) {
        let attribute = attribute.map_err(|cause| cause.to_string())?;
        let (key, value) = (attribute.key.0, attribute.value.trim());
        let wrong = || format!("this element's `{key}` is not a number");
        match key {
            "id" | "ref" => all.node.id = Some(value.parse().map_err(|_| wrong())?),
            "lon" => lon = Some(value.parse().map_err(|_| wrong())?),
            "lat" => lat = Some(value.parse().map_err(|_| wrong())?),
            "type" => all.kind = Kind::named(value),
            "role" => all.role = value.to_lowercase(),
            "action" | "visible" => all.is_deleted |= ["delete", "false"].contains(&value),
            _ => {}
        }
    }
    all.node.at = lon.zip(lat).map(|(lon, lat)| position(lon, lat)).transpose()?;
    Ok(all)
}

fn begin(tag: &BytesStart, kinds: &[Kind]) -> Result<Option<Element>, String> {
    let Some(kind) = Kind::named(tag.name().0).filter(|kind| kinds.contains(kind)) else { return Ok(None) };
    let Attributes { node: NodeRef { id, at }, is_deleted, .. } = attributes(tag)?;
    Ok((!is_deleted).then_some(Element { kind, id: id.ok_or("this element has no `id`")?, at, ..Element::default() }))
}

fn add_part(element: &mut Element, tag: &BytesStart, depth: usize) -> Result<(), String> {
    match (tag.name().0, element.members.last_mut()) {
        ("nd", Some(member)) if depth > 2 => member.nodes.push(attributes(tag)?.node),
        ("nd", _) => element.nodes.push(attributes(tag)?.node),
        ("member", _) => {
            let Attributes { node, kind, role, .. } = attributes(tag)?;
            let nodes = node.at.map(|_| node).into_iter().collect();
            element.members.extend(kind.zip(node.id).map(|(kind, id)| Member { kind, id, role, nodes }));
        }
        ("tag", _) => {
            let text = |name: &str| {
                let attribute = tag.try_get_attribute(name).map_err(|cause| cause.to_string())?;
                let value = attribute.map(|it| it.normalized_value(XmlVersion::Implicit1_0));
                value.transpose().map(Option::unwrap_or_default).map_err(|cause| cause.to_string())
            };
            element.tags.insert(&text("k")?, &text("v")?);
        }
        _ => {}
    }
    Ok(())
}
