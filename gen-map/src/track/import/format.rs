//! Tells a file's format from its first bytes.

use paddock_pipeline::xml::{self, Kind};

use crate::track::archive::extension;
use crate::track::survey::Fault;

/// Bytes that are looked at. A drawing program may write a long preamble.
pub(super) const HEAD: u64 = 64 << 10;
/// Of the files that are looked for in a zip.
pub(super) const EXTENSIONS: [&str; 14] =
    ["csv", "tsv", "geojson", "json", "gpx", "kml", "tcx", "fit", "vbo", "nmea", "nma", "svg", "osm", "pbf"];
pub(super) const READABLE: &str =
    "a circuit is read from OSM (XML, PBF or Overpass JSON), GeoJSON, KML, KMZ, GPX, TCX, FIT, VBO, NMEA, CSV or SVG";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Format {
    Text(TextFormat),
    Osm(OsmFormat),
    Fit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TextFormat {
    Table,
    GeoJson,
    Gpx,
    Kml,
    Tcx,
    Vbo,
    Nmea,
    Svg,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum OsmFormat {
    Xml,
    Pbf,
    Json,
}

const UNPACK: &str = "unpack it first: only gzip and zip are opened";
const TRACE: &str = "trace the road's middle in a drawing program, save that as SVG, and give its --length";
const FROM_GIS: &str = "convert it with `ogr2ogr -t_srs EPSG:4326 road.geojson FILE`";
const FROM_LOGGER: &str = "export it from the logger's own program as CSV, VBO or GPX";
const AS_POINTS: &str = "export the road's middle as a CSV file of x and y";
const AS_CSV: &str = "save the sheet as CSV";

/// Formats that are not read: how each starts, what it is, and what to do about it.
const MAGIC: [(&[u8], &str, &str); 19] = [
    (b"BZh", "a bzip2 archive", UNPACK),
    (b"\xfd7zXZ", "an xz archive", UNPACK),
    (b"7z\xbc\xaf", "a 7-Zip archive", UNPACK),
    (b"Rar!", "a RAR archive", UNPACK),
    (b"\x28\xb5\x2f\xfd", "a Zstandard archive", UNPACK),
    (b"\x1f\x8b", "an archive in an archive", UNPACK),
    (b"PK\x03\x04", "an archive in an archive", UNPACK),
    (b"\x89PNG", "a PNG picture", TRACE),
    (b"\xff\xd8\xff", "a JPEG picture", TRACE),
    (b"%PDF", "a PDF document", TRACE),
    (b"II*\0", "a TIFF picture", "heights go after --elevation"),
    (b"MM\0*", "a TIFF picture", "heights go after --elevation"),
    (b"\0\0\x27\x0a", "a Shapefile", FROM_GIS),
    (b"SQLite format 3", "a GeoPackage or another SQLite database", FROM_GIS),
    (b"\xff\xe0\x04o5m", "an o5m map", "convert it with `osmconvert FILE -o=map.osm.pbf`"),
    (b"\xd0\xcf\x11\xe0", "an Excel workbook", AS_CSV),
    (b"glTF", "a glTF model", AS_POINTS),
    (b"Kaydara FBX", "an FBX model", AS_POINTS),
    (b"sc6969", "an Assetto Corsa model", AS_POINTS),
];
/// The same, by the root element of an XML file.
const ROOTS: [(&str, &str, &str); 6] = [
    ("opendrive", "an OpenDRIVE road network", AS_POINTS),
    ("openscenario", "an OpenSCENARIO file", AS_POINTS),
    ("landxml", "a LandXML survey", AS_POINTS),
    ("featurecollection", "a GML file", FROM_GIS),
    ("osmchange", "a list of changes to OpenStreetMap", "use an extract of the map itself"),
    ("html", "a web page", "the download may have failed: open it in a browser to see why"),
];
/// The same, by the extension of a file that has no mark of its own.
const ENDINGS: [(&str, &str, &str); 12] = [
    ("xlsx", "an Excel workbook", AS_CSV),
    ("ods", "an OpenDocument spreadsheet", AS_CSV),
    ("shp", "a Shapefile", FROM_GIS),
    ("dxf", "a DXF drawing", "save it as SVG, and give its --length"),
    ("dwg", "a DWG drawing", "save it as SVG, and give its --length"),
    ("hgt", "a tile of SRTM heights", "heights go after --elevation"),
    ("ld", "a MoTeC log", FROM_LOGGER),
    ("xrk", "an AiM log", FROM_LOGGER),
    ("drk", "an AiM log", FROM_LOGGER),
    ("rcz", "a RaceChrono session", FROM_LOGGER),
    ("ibt", "an iRacing log", FROM_LOGGER),
    ("ubx", "a u-blox log", "convert it to NMEA or GPX"),
];

fn refusal((_, what, fix): &(impl Sized, &str, &str)) -> Fault {
    Fault::new(format!("this is {what}, from which no road is read")).hint(*fix)
}

/// The refusal of a file whose name says that it is of a format that is not read.
pub(super) fn refusal_by_name(name: &str) -> Option<Fault> {
    ENDINGS.iter().find(|(ending, ..)| *ending == extension(name)).map(refusal)
}

pub(super) fn recognise(head: &[u8], name: &str) -> Result<Format, Fault> {
    if head.get(8..12) == Some(b".FIT") {
        return Ok(Format::Fit);
    }
    if head.get(4..15) == Some(b"\x0a\x09OSMHeader") {
        return Ok(Format::Osm(OsmFormat::Pbf));
    }
    if let Some(fault) = MAGIC.iter().find(|(magic, ..)| head.starts_with(magic)).map(refusal) {
        return Err(fault);
    }
    let text = xml::decode(head).text;
    let has_line = |is: fn(&str) -> bool| text.split(['\r', '\n']).any(|line| is(line.trim()));
    Ok(Format::Text(match text.trim_start().bytes().next() {
        Some(b'<') => return of_xml(&text, name),
        Some(b'{') => {
            let keys = ["\"elements\"", "\"arcs\"", "\"features\"", "\"coordinates\""];
            match (0..keys.len()).filter_map(|nth| Some((text.find(keys[nth])?, nth))).min() {
                Some((_, 0)) => return Ok(Format::Osm(OsmFormat::Json)),
                Some((_, 1)) => return Err(refusal(&((), "a TopoJSON file", FROM_GIS))),
                _ => TextFormat::GeoJson,
            }
        }
        _ if has_line(|line| ["[header]", "[column names]"].iter().any(|it| line.eq_ignore_ascii_case(it))) => {
            TextFormat::Vbo
        }
        _ if has_line(|line| super::nmea::sentence_in(line).is_some()) => TextFormat::Nmea,
        _ => refusal_by_name(name).map_or(Ok(TextFormat::Table), Err)?,
    }))
}

fn of_xml(text: &str, name: &str) -> Result<Format, Fault> {
    let tag = xml::markup(text).find(|each| matches!(each.kind, Kind::Start { .. })).map(|each| &text[each.range]);
    let tag = tag.and_then(|tag| tag[1..].split([' ', '\t', '\r', '\n', '/', '>']).next()?.rsplit(':').next());
    let root = tag.unwrap_or_default().to_lowercase();
    Ok(Format::Text(match root.as_str() {
        "osm" => return Ok(Format::Osm(OsmFormat::Xml)),
        "gpx" => TextFormat::Gpx,
        "kml" | "document" | "placemark" => TextFormat::Kml,
        "trainingcenterdatabase" => TextFormat::Tcx,
        "svg" => TextFormat::Svg,
        _ => {
            let known = ROOTS.iter().find(|(known, ..)| *known == root).map(refusal).or_else(|| refusal_by_name(name));
            let shown: String = tag.unwrap_or_default().chars().filter(|it| !it.is_control()).take(40).collect();
            return Err(known.unwrap_or_else(|| Fault::new(format!("this XML file holds <{shown}>")).hint(READABLE)));
        }
    }))
}
