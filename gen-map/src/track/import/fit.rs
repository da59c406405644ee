//! Reads Garmin's Flexible and Interoperable Data Transfer files. The numbers are those of the FIT SDK's profile.

use fitparser::de::{FitObject, FitStreamProcessor};
use fitparser::{ErrorKind, Value};
use glam::DVec2;

use super::{Reading, too_many};
use crate::track::survey::{Fault, MOST_POINTS, Waypoint};

const LAP: u16 = 19;
const RECORD: u16 = 20;
const FIELD_DESCRIPTION: u16 = 206;
/// Its fields for whose field it describes and which, and for that field's type.
const DESCRIBED: [u8; 2] = [0, 1];
const BASE_TYPE: u8 = 2;
const BYTE: u8 = 13;
/// Without a checksum of its own, and with one.
const HEADER_SIZES: [u8; 2] = [12, 14];
/// The short header, and the file's checksum.
const SHORTEST_FILE: usize = 14;
/// Fields for a longitude and a latitude: of a record, and of a lap's start.
const POSITION: [u8; 2] = [1, 0];
const LAP_START: [u8; 2] = [4, 3];
/// A record's `enhanced_altitude` and `altitude`, each in fifths of a metre above 500 m below the sea.
const ALTITUDES: [u8; 2] = [78, 2];
const DEGREES_PER_SEMICIRCLE: f64 = 180.0 / (1_u64 << 31) as f64;

/// A point's place is its number among the records.
pub(super) fn read(mut bytes: &[u8], notes: &mut Vec<String>) -> Result<Reading, Fault> {
    let (mut parser, mut points, mut lap_starts, mut place) = (FitStreamProcessor::new(), Vec::new(), Vec::new(), 0);
    let size = bytes.len();
    // Of the messages of the file that is being read. Another file may be chained after it.
    let mut end = None;
    while !bytes.is_empty() {
        let offset = size - bytes.len();
        let damaged = |cause: &str| Fault::new(format!("this FIT file is damaged by byte {offset}: {cause}"));
        // fitparser slices a header by the size that it claims, and panics if that is wrong.
        let is_header = end.is_none_or(|end| offset > end);
        let next = if is_header && bytes.len() < SHORTEST_FILE {
            None
        } else if is_header && !HEADER_SIZES.contains(&bytes[0]) {
            return Err(damaged(&format!("its header claims {} bytes, and a header has 12 or 14", bytes[0])));
        } else {
            match parser.deserialize_next(bytes).map_err(|error| *error) {
                Ok(next) => Some(next),
                Err(ErrorKind::UnexpectedEof(_)) => None,
                Err(ErrorKind::InvalidCrc(_)) => return Err(damaged("its checksum is wrong")),
                Err(other) => return Err(damaged(&other.to_string())),
            }
        };
        let Some((rest, object)) = next else {
            if points.is_empty() {
                return Err(damaged("it is cut short before its first position"));
            }
            // A flat battery leaves a file with no end.
            notes.push("read the log as far as it goes, since it is cut short".to_owned());
            break;
        };
        bytes = rest;
        let mut message = match object {
            FitObject::DataMessage(message) => message,
            FitObject::Header(header) => {
                end = Some(offset + usize::from(header.header_size()) + header.data_size() as usize);
                continue;
            }
            FitObject::Crc(_) => {
                parser.reset();
                continue;
            }
            FitObject::DefinitionMessage(_) => continue,
        };
        let number = |field: u8| match message.fields().get(&field)? {
            Value::SInt32(value) => Some(f64::from(*value)),
            Value::UInt32(value) => Some(f64::from(*value)),
            Value::UInt16(value) => Some(f64::from(*value)),
            _ => None,
        };
        let position = |[lon, lat]: [u8; 2]| Some(DVec2::new(number(lon)?, number(lat)?) * DEGREES_PER_SEMICIRCLE);
        match message.global_message_number() {
            LAP => lap_starts.extend(position(LAP_START)),
            RECORD if points.len() == MOST_POINTS => return Err(too_many(place)),
            RECORD => {
                place += 1;
                let height = ALTITUDES.into_iter().find_map(number).map(|fifths| fifths / 5.0 - 500.0);
                points.extend(position(POSITION).map(|at| Waypoint { at, height, place, ..Waypoint::default() }));
            }
            // An app adds fields of its own, which the parser can pass only once it has decoded their descriptions.
            // It is told that they are plain bytes, since those fit any size.
            FIELD_DESCRIPTION => {
                message.fields_mut().retain(|field, _| DESCRIBED.contains(field));
                message.fields_mut().insert(BASE_TYPE, Value::UInt8(BYTE));
                parser.decode_message(message).map_err(|error| damaged(&error.to_string()))?;
            }
            _ => {}
        }
    }
    // The first lap starts wherever the log does.
    Reading::of_log(points, lap_starts.get(1..).unwrap_or_default())
}
