//! What a table's header says that each column holds.

use paddock_files::text::STRAY;

use super::degrees::Axis;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Column {
    X,
    Y,
    Z,
    Longitude,
    Latitude,
    /// Both in one cell, with this one first unless the cell says otherwise.
    Position(Axis),
    /// The letter that goes with one of them.
    Hemisphere(Axis),
    Lap,
    Width,
    LeftWidth,
    RightWidth,
    Bank,
    /// One axis of a point on the left edge, or on the right.
    LeftEdge(usize),
    RightEdge(usize),
}

/// Words that say nothing about which column this is.
const FILLER: [&str; 14] = [
    "tr", "track", "road", "bound", "boundary", "edge", "pos", "position", "centre", "center", "coord", "gps", "in",
    "angle",
];

/// Each with its size in metres or radians.
const LENGTHS: [(&str, f64); 8] = [
    ("m", 1.0),
    ("metres", 1.0),
    ("meters", 1.0),
    ("km", 1e3),
    ("cm", 0.01),
    ("mm", 0.001),
    ("ft", 0.3048),
    ("feet", 0.3048),
];
const DEGREE: f64 = std::f64::consts::PI / 180.0;
const ANGLES: [(&str, f64); 5] = [("rad", 1.0), ("radians", 1.0), ("deg", DEGREE), ("degrees", DEGREE), ("°", DEGREE)];

fn words(cell: &str) -> Vec<String> {
    let words = cell.split(|character: char| !character.is_alphanumeric() && !['°', STRAY].contains(&character));
    // A stray byte is some letter of the word that it is in, and on its own is a sign such as `°`.
    words.filter(|word| word.chars().any(|character| character != STRAY)).map(str::to_lowercase).collect()
}

fn size_of(units: &[(&str, f64)], word: &str) -> Option<f64> {
    units.iter().find(|(name, _)| *name == word).map(|(_, size)| *size)
}

/// Whether a cell holds a unit and nothing else, as in the row that some programs write under the names.
pub(super) fn is_unit(cell: &str) -> bool {
    matches!(&words(cell)[..], [word] if size_of(&LENGTHS, word).or(size_of(&ANGLES, word)).is_some())
}

/// The words of a name that runs them together, as `PosX`, `posx` and `trackWidth` do.
fn joined_words(cell: &str) -> Vec<String> {
    let mut spaced = String::new();
    for character in cell.chars() {
        if character.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(character);
    }
    let bare = |word: String| {
        let rest = ["position", "pos", "track", "road"].iter().find_map(|filler| word.strip_prefix(*filler));
        rest.unwrap_or(&word).to_owned()
    };
    words(&spaced).into_iter().map(bare).filter(|word| !word.is_empty()).collect()
}

/// Whether a cell names the z axis, which in some programs is not the height.
pub(super) fn is_z(cell: &str) -> bool {
    joined_words(cell).iter().any(|word| word == "z")
}

/// The column that a header's cell names, and the size of its unit if it gives one that suits it.
pub(super) fn recognise(cell: &str) -> Option<(Column, Option<f64>)> {
    named(words(cell)).or_else(|| named(joined_words(cell)))
}

fn named(words: Vec<String>) -> Option<(Column, Option<f64>)> {
    let (units, mut name): (Vec<String>, Vec<String>) = words.into_iter().partition(|word| is_unit(word));
    name.retain(|word| !FILLER.contains(&word.as_str()));
    name.sort();
    let unit = |table: &[(&str, f64)]| units.iter().find_map(|word| size_of(table, word));
    let axis = |word: &str| ["x", "y", "z"].iter().position(|axis| *axis == word);
    let column = match name.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["x" | "east" | "easting"] => Column::X,
        ["y" | "north" | "northing"] => Column::Y,
        ["z" | "height" | "ele" | "elev" | "elevation" | "alt" | "altitude"] => Column::Z,
        ["lon" | "lng" | "long" | "longitude"] | ["e", "lon" | "longitude", "w"] => {
            return Some((Column::Longitude, None));
        }
        ["lat" | "latitude"] | ["lat" | "latitude", "n", "s"] => return Some((Column::Latitude, None)),
        ["e", "w"] | ["ew"] => Column::Hemisphere(Axis::Longitude),
        ["n", "s"] | ["ns"] => Column::Hemisphere(Axis::Latitude),
        ["lap"] | ["lap", "number" | "no" | "num"] | ["index", "lap"] => Column::Lap,
        ["w" | "width"] => Column::Width,
        ["left", "w" | "width"] | ["wl" | "left" | "leftwidth" | "widthleft"] => Column::LeftWidth,
        ["right", "w" | "width"] | ["wr" | "right" | "rightwidth" | "widthright"] => Column::RightWidth,
        ["bank" | "banking"] => return Some((Column::Bank, unit(&ANGLES))),
        ["left", word] => Column::LeftEdge(axis(word)?),
        ["right", word] => Column::RightEdge(axis(word)?),
        _ => return None,
    };
    Some((column, unit(&LENGTHS)))
}

/// Which comes first in a column of both, if its name says.
pub(super) fn first_axis(cell: &str) -> Option<Axis> {
    let name = cell.to_lowercase();
    let lon = name.find("lon").or(name.find("lng"));
    name.find("lat").zip(lon).map(|(lat, lon)| if lat < lon { Axis::Latitude } else { Axis::Longitude })
}
