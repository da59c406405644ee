//! Seeded laps, anywhere on Earth, come back from every format as they went in.

use glam::DVec3;
use paddock_pipeline::random::{self, Random};
use rand::Rng;

use super::writers::{self, Writer};
use super::*;

const SEEDS: u32 = 24;

/// A lap of about 3 km in metres, anticlockwise from the origin, with heights. It ends on its first point.
fn plan(random: &mut Random) -> Vec<DVec3> {
    let (lobes, phase) = (f64::from(random.random_range(2..5)), random.random_range(0.0..TAU));
    let point = |nth: u32| {
        let turn = TAU * f64::from(nth % 150) / 150.0;
        (rotor(turn) * (450.0 + 70.0 * libm::sin(lobes * turn + phase))).extend(200.0 + 15.0 * libm::sin(turn))
    };
    (0..=150).map(|nth| point(nth) - point(0).with_z(0.0)).collect()
}

fn holds(name: &str, writer: Writer, has_heights: bool) {
    for seed in 0..SEEDS {
        let random = &mut random::seeded(&format!("{name} {seed}"));
        let origin = DVec2::new(random.random_range(-179.0..179.0), random.random_range(-70.0..70.0));
        let (plan, frame) = (plan(random), Frame::about(origin));
        let lap: Vec<DVec3> =
            plan.iter().map(|at| ((frame.source(at.truncate()) * 1e7).round() / 1e7).extend(at.z)).collect();
        let bytes = writer(&lap, random);
        let bytes = if seed % 4 == 3 && name != "kmz" { writers::gzip(&bytes) } else { bytes };
        let Imported { survey, frame, .. } =
            import(bytes, &USUAL, &mut Vec::new()).unwrap_or_else(|it| panic!("{name} {seed}: {it:?}"));
        assert!(frame.origin.distance(origin) < 1e-6, "{name} {seed}: {} for {origin}", frame.origin);
        assert_eq!((survey.closed, survey.points.len()), (true, 150), "{name} {seed}");
        for (point, truth) in survey.points.iter().zip(&plan) {
            let rise = point.height.map(|height| (height - (truth.z - 200.0)).abs() < 0.21);
            assert!(
                point.at.distance(truth.truncate()) < 0.05 && rise == has_heights.then_some(true),
                "{name} {seed}: {point:?} for {truth}"
            );
        }
    }
}

#[test]
fn a_lap_comes_back_from_each_loggers_format() {
    for (name, writer) in
        [("tcx", writers::tcx as Writer), ("fit", writers::fit), ("vbo", writers::vbo), ("nmea", writers::nmea)]
    {
        holds(name, writer, true);
    }
}

#[test]
fn a_lap_comes_back_from_google_earths_formats() {
    holds("kml", writers::kml, true);
    holds("kmz", writers::kmz, true);
}

#[test]
fn a_lap_comes_back_from_each_encoding_of_a_map_however_its_ways_are_cut() {
    for (name, writer) in [("xml", writers::osm_xml as Writer), ("pbf", writers::osm_pbf), ("json", writers::overpass)]
    {
        holds(name, writer, false);
    }
}

#[test]
fn a_lap_comes_back_from_coordinates_as_people_type_them() {
    for round in ["typed", "typed again", "typed once more"] {
        holds(round, writers::typed_coordinates, false);
    }
    assert!(refusal("lat,lon\n10.0E,20.0N\n10.1E,20.0N\n10.1E,20.1N\n").0.contains("letter of the other"));
    assert_eq!(survey("10.5,20.5\n300.5,20.5\n300.5,200.5\n").points[1].at.x, 300.5, "plain numbers are metres");
}

#[test]
fn a_drawing_comes_back_at_its_length_and_the_right_way_up() {
    for seed in 0..SEEDS {
        let random = &mut random::seeded(&format!("svg {seed}"));
        let plan: Vec<DVec2> = plan(random).iter().map(|at| at.truncate()).collect();
        let (length, size) =
            (plan.windows(2).map(|pair| pair[0].distance(pair[1])).sum::<f64>(), random.random_range(0.01..50.0));
        // The group's transform undoes the swap.
        let pairs =
            |points: &[DVec2]| points.iter().map(|at| format!("{},{} ", -at.y * size, at.x * size)).collect::<String>();
        let steps: Vec<DVec2> = plan.windows(2).map(|pair| pair[1] - pair[0]).collect();
        let road = match seed % 4 {
            0 => format!("<path d='M{}z'/>", pairs(&plan[..150])),
            1 => format!("<path d='m0 0l{}'/>", pairs(&steps)).repeat(2),
            2 => format!("<polygon points='{}'/>", pairs(&plan[..150])),
            _ => [0..=60, 60..=100, 100..=150]
                .map(|sector| format!("<polyline points='{}'/>", pairs(&plan[sector])))
                .concat(),
        };
        let clutter =
            "<rect width='9e5' height='9e5'/><path d='M0 0H9e5V9e5H0z'/><circle r='9e5' style='display: none'/>";
        let text =
            format!("<!DOCTYPE svg><svg>{clutter}<g transform='translate(40 9) matrix(0 1 1 0 0 0)'>{road}</g></svg>");
        let read = read_with(&text, &Options { length: Some(length), ..USUAL }).0;
        assert_eq!((read.closed, read.points.len()), (true, 150), "{seed}");
        let offset = |index: usize| read.points[index].at - plan[index];
        let shift = (0..150).find(|at| {
            (0..150).all(|nth| {
                (read.points[nth].at - plan[(nth + at) % 150]).distance(read.points[0].at - plan[*at]) < 0.05
            })
        });
        assert!(shift.is_some(), "{seed}: {} and {}", offset(0), offset(75));
    }
}

#[test]
fn a_drawing_may_have_curves_or_both_edges_of_its_road() {
    let radii = |text: &str| {
        let read = read_with(text, &Options { length: Some(TAU * 200.0), ..USUAL }).0;
        let (min, max) = crate::track::survey::extents(read.points.iter().map(|point| point.at));
        read.points.iter().map(|point| (point.at.distance(min.midpoint(max)) - 200.0).abs()).fold(0.0, f64::max)
    };
    let ring = |r: u32| format!("M{r} 0A{r} {r} 0 1 1 -{r} 0A{r} {r} 0 1 1 {r} 0z");
    assert!(radii(&format!("<svg><path d='{}'/></svg>", ring(50))) < 0.5);
    assert!(radii(&format!("<svg><path d='{}{}'/></svg>", ring(52), ring(50))) < 0.5);
    assert!(radii(&format!("<svg><defs><path id='a' d='{}'/></defs><use href=\"#a\"/></svg>", ring(50))) < 0.5);
    for (sheet, layer) in [
        (".st0{display:none}", "class='old st0'"),
        ("<![CDATA[g { display: inline } #old { display : none; }]]>", "id='old'"),
        ("", "style='visibility: hidden'"),
    ] {
        let old = format!("<style>{sheet}</style><g {layer}><ellipse rx='900' ry='300'/></g>");
        assert!(radii(&format!("<svg>{old}<path d='{}'/></svg>", ring(50))) < 0.5, "{layer}");
    }
    assert!(refusal("<svg><circle r='5'/></svg>").0.contains("how long"));
}

#[test]
fn a_format_that_is_not_read_is_named() {
    for (bytes, cause) in [
        (b"<?xml version='1.0'?><OpenDRIVE><header/></OpenDRIVE>".to_vec(), "OpenDRIVE"),
        (b"<!DOCTYPE html><html>Too many requests".to_vec(), "a web page"),
        (b"\0\0\x27\x0a\0\0\0\0".to_vec(), "Shapefile"),
        (b"BZh91AY&SY".to_vec(), "bzip2"),
        (br#"{"type": "Topology", "arcs": []}"#.to_vec(), "TopoJSON"),
        (br#"{"elements": [], "remark": "runtime error: Query timed out"}"#.to_vec(), "Query timed out"),
        (writers::zip(&[("road.shp", b"1"), ("road.dbf", b"2")]), "Shapefile"),
        (writers::zip(&[("a.gpx", b"1"), ("b.gpx", b"2")]), "several files"),
        (b"<osm>\n<node id='1'/>\n<way id='x'/></osm>".to_vec(), "line 3: this element's `id`"),
        (b"<osm>\n<way id='1'><nd ref='1'/>".to_vec(), "cut short"),
    ] {
        let fault = import(bytes, &USUAL, &mut Vec::new()).err().unwrap();
        assert!(fault.cause.contains(cause), "{fault:?}");
    }
}

#[test]
fn an_archive_that_unpacks_to_too_much_is_refused() {
    // Members of a gzip file follow one another.
    let spaces = writers::gzip(&vec![b' '; 1 << 20]).repeat(70);
    for start in ["<osm>", "x,y\n"] {
        let fault =
            import([writers::gzip(start.as_bytes()), spaces.clone()].concat(), &USUAL, &mut Vec::new()).err().unwrap();
        assert!(fault.cause.contains("unpacks to more than 64 MiB"), "{fault:?}");
    }
}

#[test]
fn a_fit_file_that_is_cut_short_is_read_and_one_that_is_damaged_is_not() {
    let lap: Vec<DVec3> = ring(0..100, 100).iter().map(|at| degrees(at).extend(0.0)).collect();
    let (mut bytes, mut notes) = (writers::fit(&lap, &mut random::seeded("fit")), Vec::new());
    assert_eq!(import(&bytes[..bytes.len() - 20], &USUAL, &mut notes).ok().unwrap().survey.points.len(), 98);
    assert!(notes[0].contains("cut short"));
    bytes[200] ^= 1;
    assert!(import(bytes, &USUAL, &mut notes).err().unwrap().cause.contains("checksum"));
}

#[test]
fn a_fit_header_of_a_wrong_size_is_refused_in_a_chained_file_too() {
    let lap: Vec<DVec3> = ring(0..100, 100).iter().map(|at| degrees(at).extend(0.0)).collect();
    let whole = writers::fit(&lap, &mut random::seeded("fit"));
    for before in [&[][..], &whole] {
        for size in (0..=u8::MAX).filter(|size| ![12, 14].contains(size)) {
            let cause = import([before, &[size], &whole[1..20]].concat(), &USUAL, &mut Vec::new()).err().unwrap().cause;
            assert!(cause.contains(&format!("byte {}: its header claims {size} bytes", before.len())), "{cause}");
        }
    }
}
