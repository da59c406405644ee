//! Reads the fixes of an NMEA 0183 log.

use glam::DVec2;
use nmea::sentences::rmc::RmcStatusOfFix;
use nmea::sentences::{parse_gga, parse_gll, parse_rmc};
use nmea::{NmeaSentence, SentenceType};

use super::{Reading, lines, too_many};
use crate::track::survey::{Fault, MOST_POINTS, Waypoint};

/// The sentences that have a position. A receiver sends several for each fix, and only the first of these has a height.
const KINDS: [(&str, SentenceType); 3] =
    [("GGA,", SentenceType::GGA), ("RMC,", SentenceType::RMC), ("GLL,", SentenceType::GLL)];

/// The sentence with a position in `line`, and whether it has a checksum. An app may put a time before it.
pub(super) fn sentence_in(line: &str) -> Option<(NmeaSentence<'_>, bool)> {
    let (talker_id, rest) = line.split_once('$')?.1.split_at_checked(2)?;
    let (data, message_id) = KINDS.iter().find_map(|(name, kind)| Some((rest.strip_prefix(name)?, *kind)))?;
    let (data, sum) = data.split_once('*').unwrap_or((data, ""));
    let sum = sum.get(..2).and_then(|hex| u8::from_str_radix(hex, 16).ok());
    // The crate's parsers slice by bytes.
    data.is_ascii().then_some((NmeaSentence { talker_id, message_id, data, checksum: sum.unwrap_or(0) }, sum.is_some()))
}

pub(super) fn read(text: &str, notes: &mut Vec<String>) -> Result<Reading, Fault> {
    let sentences = || lines(text).filter_map(|(place, line)| Some((place, sentence_in(line)?)));
    let is_sound =
        |(sentence, has_sum): &(NmeaSentence, bool)| *has_sum && sentence.calc_checksum() == sentence.checksum;
    // Converters write no checksums, or always the same. Then there is nothing to check.
    let is_checked = 2 * sentences().filter(|(_, it)| is_sound(it)).count() > sentences().count();
    let (mut by_kind, mut damaged) = (KINDS.map(|_| Vec::new()), 0);
    for (place, sentence) in sentences() {
        let kind = KINDS.iter().position(|(_, kind)| *kind == sentence.0.message_id).unwrap_or_default();
        match (!is_checked || is_sound(&sentence)).then(|| fix(sentence.0)).flatten() {
            _ if by_kind[kind].len() == MOST_POINTS => return Err(too_many(place)),
            Some(point) => by_kind[kind].extend(point.map(|point| Waypoint { place, ..point })),
            None => damaged += 1,
        }
    }
    let most = by_kind.iter().map(Vec::len).max().unwrap_or_default();
    if damaged > most {
        let place = sentences().next().map(|(place, _)| place);
        return Err(Fault { place, ..Fault::new("most of the file's sentences are damaged, or are not NMEA 0183") });
    }
    if damaged > 0 {
        notes.push(format!("left out {damaged} of {} sentences, which are damaged", sentences().count()));
    }
    // One kind may be sent less often than another.
    Reading::of_log(by_kind.into_iter().find(|points| 10 * points.len() >= 9 * most).unwrap_or_default(), &[])
}

/// `None` if it is damaged, and `Some(None)` if the receiver had no fix.
fn fix(sentence: NmeaSentence) -> Option<Option<Waypoint>> {
    let (is_valid, position, height) = match sentence.message_id {
        SentenceType::GGA => {
            let data = parse_gga(sentence).ok()?;
            (
                data.fix_type.is_some_and(|it| it != nmea::sentences::FixType::Invalid),
                data.longitude.zip(data.latitude),
                data.altitude,
            )
        }
        SentenceType::RMC => {
            let data = parse_rmc(sentence).ok()?;
            (data.status_of_fix != RmcStatusOfFix::Invalid, data.lon.zip(data.lat), None)
        }
        _ => {
            let data = parse_gll(sentence).ok()?;
            (data.valid, data.longitude.zip(data.latitude), None)
        }
    };
    let height = height.filter(|it| it.is_finite()).map(f64::from);
    let at = position.map(DVec2::from).filter(|at| is_valid && at.is_finite());
    Some(at.map(|at| Waypoint { at, height, ..Waypoint::default() }))
}
