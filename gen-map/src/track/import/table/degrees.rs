//! Longitudes and latitudes as people write them: `43.7347N`, `W 7 25.23`, `43°44'05"N 7°25'14"E`, `POINT(7.42 43.73)`.

use glam::DVec2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Axis {
    Longitude,
    Latitude,
}

/// The axis and the sign that a letter stands for.
pub(super) fn hemisphere(letter: char) -> Option<(Axis, f64)> {
    match letter.to_ascii_uppercase() {
        'N' => Some((Axis::Latitude, 1.0)),
        'S' => Some((Axis::Latitude, -1.0)),
        'E' => Some((Axis::Longitude, 1.0)),
        'W' => Some((Axis::Longitude, -1.0)),
        _ => None,
    }
}

/// One angle in degrees, with its axis if it has a letter.
pub(super) fn angle(text: &str) -> Option<(f64, Option<Axis>)> {
    let text = text.trim();
    let letter =
        [text.chars().next()?, text.chars().next_back()?].into_iter().find_map(|it| Some((it, hemisphere(it)?)));
    let bare = letter.map_or(text, |(it, _)| text.strip_prefix(it).or(text.strip_suffix(it)).unwrap_or(text)).trim();
    let (minus, digits) =
        bare.strip_prefix(['-', '\u{2212}']).map_or((false, bare.trim_start_matches('+')), |it| (true, it));
    // The last is a degree sign that was not saved as UTF-8.
    let marks = [' ', '°', 'º', '\'', '"', '′', '″', '’', '”', char::REPLACEMENT_CHARACTER];
    let parts: Vec<&str> = digits.split(marks).filter(|part| !part.is_empty()).collect();
    let mut degrees = 0.0;
    for (nth, (part, unit)) in parts.iter().zip([1.0, 60.0, 3600.0]).enumerate() {
        let is_plain = |it: char| it.is_ascii_digit() || nth + 1 == parts.len() && ['.', ','].contains(&it);
        let number = part.replace(',', ".").parse::<f64>().ok().filter(|_| part.chars().all(is_plain))?;
        degrees += Some(number / unit).filter(|_| nth == 0 || number <= 60.0)?;
    }
    let sign = match (letter, minus) {
        (Some((_, (_, sign))), true) if sign > 0.0 => return None,
        (_, true) => -1.0,
        (letter, false) => letter.map_or(1.0, |(_, (_, sign))| sign),
    };
    ((1..=3).contains(&parts.len()) && degrees.is_finite())
        .then_some((sign * degrees, letter.map(|(_, (axis, _))| axis)))
}

/// The longitude and latitude in one piece of text, and whether that says which is which. If not, `first` comes first.
pub(super) fn pair(text: &str, first: Axis) -> Option<(DVec2, bool)> {
    let text = text.trim();
    let as_wkt = text.get(..5).filter(|word| word.eq_ignore_ascii_case("point")).map(|_| &text[5..]);
    let text = as_wkt.unwrap_or(text).trim_matches([' ', '(', ')', '[', ']']);
    if text.len() > 80 {
        return None;
    }
    let readings = text.char_indices().filter_map(|(at, mark)| {
        let parts = match mark {
            ',' | ';' | '/' | ' ' | '\t' => [&text[..at], &text[at + 1..]],
            _ => return None,
        };
        let [(a, a_axis), (b, b_axis)] = [angle(parts[0])?, angle(parts[1])?];
        let is_decimal = |part: &str| part.contains(['.', ',', '°']);
        let is_lettered = a_axis.zip(b_axis).is_some_and(|(a, b)| a != b);
        let is_bare = a_axis.is_none() && b_axis.is_none() && parts.into_iter().all(is_decimal);
        let first = a_axis.unwrap_or(if as_wkt.is_some() { Axis::Longitude } else { first });
        let at = if first == Axis::Longitude { DVec2::new(a, b) } else { DVec2::new(b, a) };
        (is_lettered || is_bare).then_some((at, is_lettered || as_wkt.is_some()))
    });
    let mut readings: Vec<_> = readings.collect();
    readings.dedup();
    if let [only] = readings[..] { Some(only) } else { None }
}

/// A place as a web map copies it, with the latitude first. This and the next give the longitude first.
pub(in crate::track) fn coordinates(text: &str) -> Option<DVec2> {
    pair(text, Axis::Latitude).map(|(at, _)| at)
}

pub(in crate::track) fn latitude_and_longitude(lat: &str, lon: &str) -> Option<DVec2> {
    let of = |text: &str, axis: Axis| angle(text).filter(|(_, own)| own.is_none_or(|own| own == axis)).map(|it| it.0);
    Some(DVec2::new(of(lon, Axis::Longitude)?, of(lat, Axis::Latitude)?))
}
