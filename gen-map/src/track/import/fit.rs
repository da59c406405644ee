//! Reads Garmin's Flexible and Interoperable Data Transfer files. The numbers are those of the FIT SDK's profile.

use fitparser::Value;
use fitparser::de::{FitObject, FitStreamProcessor};
use glam::DVec2;

use super::{Reading, too_many};
use crate::track::survey::{Fault, MOST_POINTS, Waypoint};

const LAP: u16 = 19;
const RECORD: u16 = 20;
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
    while !bytes.is_empty() {
        let (rest, object) = match parser.deserialize_next(bytes) {
            Ok(next) => next,
            // A flat battery leaves a file with no end.
            Err(error) if matches!(*error, fitparser::ErrorKind::UnexpectedEof(_)) && !points.is_empty() => {
                notes.push("read the log as far as it goes, since it is cut short".to_owned());
                break;
            }
            Err(error) => {
                let cause = match *error {
                    fitparser::ErrorKind::InvalidCrc(_) => "its checksum is wrong".to_owned(),
                    other => other.to_string(),
                };
                return Err(Fault::new(format!("this FIT file is damaged by byte {}: {cause}", size - bytes.len())));
            }
        };
        bytes = rest;
        let message = match object {
            FitObject::DataMessage(message) => message,
            FitObject::Crc(_) => {
                parser.reset();
                continue;
            }
            FitObject::Header(_) | FitObject::DefinitionMessage(_) => continue,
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
            _ => {}
        }
    }
    // The first lap starts wherever the log does.
    Reading::of_log(points, lap_starts.get(1..).unwrap_or_default())
}
