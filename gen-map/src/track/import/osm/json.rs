//! The JSON of Overpass and of OpenStreetMap's own API, read one element at a time.

use std::fmt;
use std::io::{BufRead, BufReader};

use glam::DVec2;
use quick_xml::encoding::DecodingReader;
use serde::Deserialize;
use serde::de::{DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};

use super::{Element, Kind, Member, NodeRef, Visit, check_remark, position};
use crate::track::archive::unreadable;
use crate::track::survey::Fault;

#[derive(Deserialize)]
struct Point {
    lon: f64,
    lat: f64,
}

/// An element, or a member of one.
#[derive(Deserialize)]
struct Written {
    #[serde(rename = "type")]
    kind: String,
    #[serde(default, alias = "ref")]
    id: i64,
    lon: Option<f64>,
    lat: Option<f64>,
    #[serde(default)]
    nodes: Vec<i64>,
    /// A point outside the query's box is null.
    #[serde(default)]
    geometry: Vec<Option<Point>>,
    #[serde(default)]
    members: Vec<Written>,
    #[serde(default)]
    role: String,
    #[serde(default)]
    tags: Map<String, Value>,
}

impl Written {
    fn at(&self) -> Result<Option<DVec2>, String> {
        self.lon.zip(self.lat).map(|(lon, lat)| position(lon, lat)).transpose()
    }

    fn nodes(&self) -> Result<Vec<NodeRef>, String> {
        let node = |nth: usize| {
            let at = self.geometry.get(nth).and_then(Option::as_ref).map(|it| position(it.lon, it.lat)).transpose()?;
            Ok(NodeRef { id: self.nodes.get(nth).copied(), at })
        };
        (0..self.nodes.len().max(self.geometry.len())).map(node).collect()
    }

    /// `None` for Overpass's own kinds, such as an area or a count.
    fn element(self) -> Result<Option<Element>, String> {
        let Some(kind) = Kind::named(&self.kind) else { return Ok(None) };
        let mut element = Element { kind, id: self.id, at: self.at()?, nodes: self.nodes()?, ..Element::default() };
        self.tags.iter().for_each(|(key, value)| element.tags.insert_json(key, value));
        for member in &self.members {
            let Some(kind) = Kind::named(&member.kind) else { continue };
            let nodes =
                member.at()?.map_or_else(|| member.nodes(), |at| Ok(vec![NodeRef { id: None, at: Some(at) }]))?;
            element.members.push(Member { kind, id: member.id, role: member.role.to_lowercase(), nodes });
        }
        Ok(Some(element))
    }
}

/// Visits the whole answer, and then its list of elements.
struct Answer<'a> {
    visit: Visit<'a>,
    /// Why it stopped, if that was no fault of the JSON.
    fault: Option<Fault>,
}

impl Answer<'_> {
    fn stop<E: Error>(&mut self, fault: Fault) -> E {
        self.fault = Some(fault);
        E::custom("")
    }
}

impl<'de> DeserializeSeed<'de> for &mut Answer<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_seq(self)
    }
}

impl<'de> Visitor<'de> for &mut Answer<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list of elements")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some(key) = map.next_key::<String>()? {
            match key.as_str() {
                "elements" => map.next_value_seed(&mut *self)?,
                "remark" => check_remark(&map.next_value::<String>()?).map_err(|fault| self.stop(fault))?,
                _ => _ = map.next_value::<IgnoredAny>()?,
            }
        }
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        while let Some(written) = list.next_element::<Written>()? {
            if let Some(element) = written.element().map_err(A::Error::custom)? {
                (self.visit)(element).map_err(|fault| self.stop(fault))?;
            }
        }
        Ok(())
    }
}

pub(super) fn scan(reader: impl BufRead, visit: Visit) -> Result<(), Fault> {
    let mut answer = Answer { visit, fault: None };
    // It honours a byte order mark, which PowerShell gives to all that it saves.
    let mut parser = serde_json::Deserializer::from_reader(BufReader::new(DecodingReader::new(reader)));
    parser.deserialize_map(&mut answer).and_then(|()| parser.end()).map_err(|error| match answer.fault {
        Some(fault) => fault,
        None if error.is_io() => unreadable(error),
        None => Fault::new(format!("this is not a whole answer from Overpass: {error}")),
    })
}
