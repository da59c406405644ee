//! OpenStreetMap's Protocolbuffer Binary Format.

use std::io::Read;

use osmpbf::{BlobDecode, BlobReader, PrimitiveBlock, RelMemberType};

use super::{Element, Kind, Member, NodeRef, Visit, position};
use crate::track::survey::Fault;

const KNOWN_FEATURES: [&str; 2] = ["OsmSchema-V0.6", "DenseNodes"];

/// The kinds in each block that has been read, so that a later pass need not unpack those that it has no use for.
#[derive(Default)]
pub(super) struct Index(Vec<Vec<Kind>>);

pub(super) fn scan(reader: impl Read + Send, index: &mut Index, kinds: &[Kind], visit: Visit) -> Result<(), Fault> {
    for (number, blob) in BlobReader::new(reader).enumerate() {
        let damaged = |cause: &dyn std::fmt::Display| {
            Fault::new(format!("block {} of this PBF file cannot be read: {cause}", number + 1))
        };
        let blob = blob.map_err(|cause| damaged(&cause))?;
        if index.0.get(number).is_some_and(|held| !held.iter().any(|kind| kinds.contains(kind))) {
            continue;
        }
        let mut held = Vec::new();
        match blob.decode().map_err(|cause| damaged(&cause))? {
            BlobDecode::OsmHeader(header) => {
                if let Some(feature) =
                    header.required_features().iter().find(|it| !KNOWN_FEATURES.contains(&it.as_str()))
                {
                    let fault = Fault::new(format!("this PBF file needs the feature {feature:?}"));
                    return Err(fault.hint("use an extract of the map as it is today, with no history"));
                }
            }
            BlobDecode::OsmData(block) => {
                for element in elements(&block, kinds, &mut held) {
                    visit(element.map_err(|cause| damaged(&cause))?)?;
                }
            }
            BlobDecode::Unknown(_) => {}
        }
        if number == index.0.len() {
            index.0.push(held);
        }
    }
    Ok(())
}

/// Those of these `kinds`. Every kind that it passes is added to `held`.
fn elements(
    block: &PrimitiveBlock,
    kinds: &[Kind],
    held: &mut Vec<Kind>,
) -> impl Iterator<Item = Result<Element, String>> {
    block.elements().filter_map(|element| {
        let kind = match element {
            osmpbf::Element::Node(_) | osmpbf::Element::DenseNode(_) => Kind::Node,
            osmpbf::Element::Way(_) => Kind::Way,
            osmpbf::Element::Relation(_) => Kind::Relation,
        };
        if !held.contains(&kind) {
            held.push(kind);
        }
        kinds.contains(&kind).then(|| convert(kind, &element))
    })
}

fn convert(kind: Kind, element: &osmpbf::Element) -> Result<Element, String> {
    let mut own = Element { kind, ..Element::default() };
    let tag = |(key, value)| own.tags.insert(key, value);
    // From whole numbers, so that each position is the one that the XML has.
    let at = |lon: i64, lat: i64| position(lon as f64 / 1e9, lat as f64 / 1e9).map(Some);
    match element {
        osmpbf::Element::Node(node) => {
            node.tags().for_each(tag);
            (own.id, own.at) = (node.id(), at(node.nano_lon(), node.nano_lat())?);
        }
        osmpbf::Element::DenseNode(node) => {
            node.tags().for_each(tag);
            (own.id, own.at) = (node.id(), at(node.nano_lon(), node.nano_lat())?);
        }
        osmpbf::Element::Way(way) => {
            way.tags().for_each(tag);
            (own.id, own.nodes) = (way.id(), way.refs().map(|id| NodeRef { id: Some(id), at: None }).collect());
            for (node, place) in own.nodes.iter_mut().zip(way.node_locations()) {
                node.at = at(place.nano_lon(), place.nano_lat())?;
            }
        }
        osmpbf::Element::Relation(relation) => {
            relation.tags().for_each(tag);
            own.id = relation.id();
            for member in relation.members() {
                let kind = match member.member_type {
                    RelMemberType::Node => Kind::Node,
                    RelMemberType::Way => Kind::Way,
                    RelMemberType::Relation => Kind::Relation,
                };
                let role = member.role().map_err(|cause| cause.to_string())?.to_lowercase();
                own.members.push(Member { kind, id: member.member_id, role, nodes: Vec::new() });
            }
        }
    }
    Ok(own)
}
