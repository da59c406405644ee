//! Writes one lap in each format, with whatever that format leaves to its writer chosen at random.

use std::io::{Cursor, Write};

use glam::DVec3;
use paddock_pipeline::random::Random;
use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use serde_json::json;

/// It is given longitudes, latitudes and heights, and a lap's first point is its last too.
pub(super) type Writer = fn(&[DVec3], &mut Random) -> Vec<u8>;

fn pick<'a>(random: &mut Random, choices: &[&'a str]) -> &'a str {
    choices.choose(random).unwrap()
}

fn each(lap: &[DVec3], row: impl FnMut(&DVec3) -> String) -> String {
    lap.iter().map(row).collect()
}

pub(super) fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

pub(super) fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut packer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        packer.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        packer.write_all(bytes).unwrap();
    }
    packer.finish().unwrap().into_inner()
}

pub(super) fn kml(lap: &[DVec3], random: &mut Random) -> Vec<u8> {
    let (comma, gap) = (pick(random, &[",", ", "]), pick(random, &[" ", "\r\n\t"]));
    let tuples = format!(
        "<coordinates>{}</coordinates>",
        each(lap, |at| format!("{}{comma}{}{comma}{}{gap}", at.x, at.y, at.z))
    );
    let geometry = match random.random_range(0..3) {
        0 => format!("<LineString>{tuples}</LineString>"),
        1 => format!("<Polygon><outerBoundaryIs><LinearRing>{tuples}</LinearRing></outerBoundaryIs></Polygon>"),
        _ => format!(
            "<gx:Track>{}</gx:Track>",
            each(lap, |at| format!("<when/><gx:coord>{} {} {}</gx:coord>", at.x, at.y, at.z))
        ),
    };
    let pin = "<Placemark><name>Café</name><Point><coordinates>1,2</coordinates></Point></Placemark>";
    format!("<kml xmlns='urn:kml' xmlns:gx='urn:gx'><Folder>{pin}<Placemark>{geometry}</Placemark></Folder></kml>")
        .into()
}

pub(super) fn kmz(lap: &[DVec3], random: &mut Random) -> Vec<u8> {
    zip(&[("__MACOSX/._doc.kml", b"\0"), ("files/pin.png", b"\x89PNG"), ("doc.kml", &kml(lap, random))])
}

pub(super) fn tcx(lap: &[DVec3], random: &mut Random) -> Vec<u8> {
    let points = each(lap, |at| {
        let position =
            format!("<LatitudeDegrees>{}</LatitudeDegrees><LongitudeDegrees>{}</LongitudeDegrees>", at.y, at.x);
        let pulse = pick(random, &["", "<Trackpoint><HeartRateBpm><Value>90</Value></HeartRateBpm></Trackpoint>"]);
        format!(
            "{pulse}<Trackpoint><Position>{position}</Position><AltitudeMeters>{}</AltitudeMeters></Trackpoint>\n",
            at.z
        )
    });
    let holder = pick(random, &["Lap", "Course"]);
    format!(
        "<TrainingCenterDatabase xmlns='urn:tcx'><{holder}><Track>{points}</Track></{holder}></TrainingCenterDatabase>"
    )
    .into()
}

/// With a record that has no fix first, and an app's own field in each.
pub(super) fn fit(lap: &[DVec3], random: &mut Random) -> Vec<u8> {
    let is_big_endian = random.random_bool(0.5);
    let bytes = |value: u32| if is_big_endian { value.to_be_bytes() } else { value.to_le_bytes() };
    let number = if is_big_endian { [0, 20] } else { [20, 0] };
    let description = [0x41, 0, 0, 206, 0, 3, 0, 1, 2, 1, 1, 2, 2, 1, 2, 1, 0, 7, 0x88];
    let definition = [0x60, 0, is_big_endian.into(), number[0], number[1], 3, 0, 4, 0x85, 1, 4, 0x85, 78, 4, 0x86];
    let mut body = [&description[..], &definition, &[1, 7, 4, 0]].concat();
    let semicircles = |degrees: f64| (degrees / 180.0 * 2_147_483_648.0).round() as i32 as u32;
    let records = lap.iter().map(|at| [semicircles(at.y), semicircles(at.x), ((at.z + 500.0) * 5.0).round() as u32]);
    for record in std::iter::once([0x7fff_ffff, 0x7fff_ffff, u32::MAX]).chain(records) {
        body.push(0);
        body.extend(record.into_iter().chain([1.5_f32.to_bits()]).flat_map(bytes));
    }
    let mut file = [&[12, 0x20, 0x54, 0x08][..], &(body.len() as u32).to_le_bytes(), b".FIT", &body].concat();
    let bit = |sum: u16, _| if sum & 1 == 1 { sum >> 1 ^ 0xa001 } else { sum >> 1 };
    file.extend(file.iter().fold(0, |sum, byte| (0..8).fold(sum ^ u16::from(*byte), bit)).to_le_bytes());
    file
}

pub(super) fn vbo(lap: &[DVec3], random: &mut Random) -> Vec<u8> {
    let mut columns = [("sats", 0), ("lat", 1), ("long", 2), ("height", 3), ("velocity", 4)];
    columns.shuffle(random);
    let (names, end) = (columns.map(|(name, _)| name).join(" "), pick(random, &["\n", " \r\n"]));
    let row = |values: [f64; 5]| columns.map(|(_, nth)| format!("{:+012.5}", values[nth])).join(" ") + end;
    // The flag for differential GPS, with no satellites and then with nine.
    let rows =
        row([128.0, 60.0, 60.0, 0.0, 0.0]) + &each(lap, |at| row([137.0, at.y * 60.0, -at.x * 60.0, at.z, 80.0]));
    format!("File created on 01/02/2024 @ 10:00{end}{end}[header]{end}satellites{end}[column names]{end}{names}{end}[data]{end}{rows}").into()
}

pub(super) fn nmea(lap: &[DVec3], random: &mut Random) -> Vec<u8> {
    let (talker, stamp) = (pick(random, &["GP", "GN"]), pick(random, &["", "1700000000: "]));
    let sentence = |body: String| format!("{stamp}${body}*{:02X}\r\n", body.bytes().fold(0, |sum, byte| sum ^ byte));
    let angle = |degrees: f64, digits: usize, letters: [char; 2]| {
        let (whole, minutes) = (degrees.abs().trunc(), degrees.abs().fract() * 60.0);
        format!("{whole:0digits$}{minutes:09.6},{}", letters[usize::from(degrees < 0.0)])
    };
    let fixes = each(lap, |at| {
        let place = format!("{},{}", angle(at.y, 2, ['N', 'S']), angle(at.x, 3, ['E', 'W']));
        sentence(format!("{talker}RMC,101010.00,A,{place},40.0,,010224,,,A"))
            + &sentence(format!("{talker}GGA,101010.00,{place},1,09,0.9,{:.1},M,47.0,M,,", at.z))
            + &sentence(format!("{talker}GSV,1,1,00"))
    });
    let damaged = "$GPGGA,101010.00,1000.0,N,02000.0,E,1,09,0.9,5.0,M,47.0,M,,*00\r\n";
    (sentence(format!("{talker}GGA,101009.00,,,,,0,00,,,M,,M,,")) + damaged + &fixes).into()
}

pub(super) fn typed_coordinates(lap: &[DVec3], random: &mut Random) -> Vec<u8> {
    let letter = |degrees: f64, letters: &str| letters.as_bytes()[usize::from(degrees < 0.0)] as char;
    let sexagesimal = |degrees: f64, letters: &str| {
        let seconds = degrees.abs() * 3600.0;
        format!(
            "{}°{}'{:.4}\"{}",
            (seconds / 3600.0).floor(),
            (seconds / 60.0).floor() % 60.0,
            seconds % 60.0,
            letter(degrees, letters)
        )
    };
    let style = random.random_range(0..9);
    let header = [
        "Lat,Lon",
        "",
        "latitude;longitude",
        "LATITUDE,N/S,LONGITUDE,E/W",
        "Coordinates",
        "id,lon lat",
        "WKT,name",
        "",
        "My lap\n\nid;Location",
    ];
    let rows = each(lap, |&DVec3 { x, y, .. }| {
        let ([east, north], [e, n]) = ([x.abs(), y.abs()], [letter(x, "EW"), letter(y, "NS")]);
        let row = match style {
            0 => format!("{north}{n},{east}{e}"),
            1 => format!("{} {}", sexagesimal(y, "NS"), sexagesimal(x, "EW")),
            2 => format!("{n} {north};{e} {east}").replace('.', ",").to_lowercase(),
            3 => format!("{north},{n},{east},{e}"),
            4 => format!("{y}, {x}"),
            5 => format!("7,\"{x} {y}\""),
            6 => format!("POINT ({x} {y}),a"),
            7 => format!("{east}{e},{north}{n}"),
            _ => format!("7;({y}, {x})"),
        };
        row + "\n"
    });
    format!("{}\n{rows}", header[style]).into()
}

/// A way, as its nodes' numbers and its `oneway`.
type Piece = (Vec<usize>, &'static str);

/// The lap as ways in any order, of which some are drawn backwards. The first begins at its first point.
fn pieces(lap: &[DVec3], random: &mut Random) -> Vec<Piece> {
    let (count, mut pieces, mut from) = (lap.len() - 1, Vec::new(), 0);
    while from < count {
        let to = (from + random.random_range(1..40)).min(count);
        let nodes = (from..=to).map(|node| node % count + 1);
        pieces.push(if from > 0 && random.random_bool(0.3) {
            (nodes.rev().collect(), "-1")
        } else {
            (nodes.collect(), "yes")
        });
        from = to;
    }
    pieces[1..].shuffle(random);
    pieces
}

pub(super) fn osm_xml(lap: &[DVec3], random: &mut Random) -> Vec<u8> {
    let is_inline = random.random_bool(0.3);
    let place = |node: usize| format!("lat='{}' lon='{}'", lap[node - 1].y, lap[node - 1].x);
    let nodes: String =
        (1..lap.len()).filter(|_| !is_inline).map(|node| format!("<node id='-{node}' {}/>\n", place(node))).collect();
    let way = |(id, (nodes, oneway)): (usize, Piece)| {
        let nodes: String = nodes
            .iter()
            .map(|node| format!("<nd ref='-{node}' {}/>", if is_inline { place(*node) } else { String::new() }))
            .collect();
        format!("<way id='{id}'>{nodes}<tag k='highway' v='raceway'/><tag k='oneway' v='{oneway}'/></way>\n")
    };
    let deleted =
        "<way id='999' action='delete'><nd ref='-1'/><nd ref='-30'/><tag k='highway' v='raceway'/></way>".to_owned();
    let mut parts = [nodes, (1..).zip(pieces(lap, random)).map(way).collect(), deleted];
    parts.shuffle(random);
    format!("<?xml version='1.0'?>\n<osm version='0.6'><note>A note.</note>{}</osm>", parts.concat()).into()
}

pub(super) fn overpass(lap: &[DVec3], random: &mut Random) -> Vec<u8> {
    let is_inline = random.random_bool(0.5);
    let place = |node: &usize| json!({ "type": "node", "id": node, "lat": lap[node - 1].y, "lon": lap[node - 1].x });
    let way = |(id, (nodes, oneway)): (usize, Piece)| {
        let geometry: Vec<_> = nodes.iter().filter(|_| is_inline).map(place).collect();
        json!({ "type": "way", "id": id, "nodes": nodes, "geometry": geometry, "tags": { "highway": "raceway", "oneway": oneway } })
    };
    let nodes = (1..lap.len()).filter(|_| !is_inline).map(|node| place(&node));
    let elements: Vec<_> =
        (1..).zip(pieces(lap, random)).map(way).chain(nodes).chain([json!({ "type": "count", "id": 0 })]).collect();
    json!({ "version": 0.6, "osm3s": { "copyright": "ODbL" }, "elements": elements }).to_string().into()
}

pub(super) fn osm_pbf(lap: &[DVec3], random: &mut Random) -> Vec<u8> {
    fn varint(value: u64) -> Vec<u8> {
        if value < 128 { vec![value as u8] } else { [vec![value as u8 | 128], varint(value >> 7)].concat() }
    }
    let number = |field: u64, value: u64| [varint(field << 3), varint(value)].concat();
    let bytes = |field: u64, bytes: &[u8]| [&varint(field << 3 | 2), &varint(bytes.len() as u64), bytes].concat();
    let deltas = |field: u64, values: Vec<i64>| {
        let steps = values.iter().scan(0, |last, value| Some(value - std::mem::replace(last, *value)));
        bytes(field, &steps.flat_map(|step| varint((step << 1 ^ step >> 63) as u64)).collect::<Vec<_>>())
    };
    let blob = |kind: &str, data: Vec<u8>| {
        let body = bytes(1, &data);
        let header = [bytes(1, kind.as_bytes()), number(3, body.len() as u64)].concat();
        [(header.len() as u32).to_be_bytes().to_vec(), header, body].concat()
    };
    let strings =
        bytes(1, &["", "highway", "raceway", "oneway", "yes", "-1"].map(|it| bytes(1, it.as_bytes())).concat());
    let block = |group: Vec<u8>| blob("OSMData", [strings.clone(), bytes(2, &group)].concat());
    let column = |of: fn(&DVec3) -> f64| lap[..lap.len() - 1].iter().map(|at| (of(at) * 1e7).round() as i64).collect();
    let nodes =
        [deltas(1, (1..lap.len() as i64).collect()), deltas(8, column(|at| at.y)), deltas(9, column(|at| at.x))];
    let way = |(id, (nodes, oneway)): (u64, Piece)| {
        let tags = [bytes(2, &[1, 3]), bytes(3, &[2, if oneway == "yes" { 4 } else { 5 }])].concat();
        block(bytes(3, &[number(1, id), tags, deltas(8, nodes.into_iter().map(|node| node as i64).collect())].concat()))
    };
    let ways: Vec<u8> = (1..).zip(pieces(lap, random)).flat_map(way).collect();
    [blob("OSMHeader", bytes(4, b"DenseNodes")), block(bytes(2, &nodes.concat())), ways].concat()
}
