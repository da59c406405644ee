mod formats;
mod logs;
mod maps;
mod writers;

use std::f64::consts::TAU;

use glam::DVec2;

use super::*;
use crate::track::survey::rotor;

const USUAL: Options = Options {
    scale: 1.0,
    width: None,
    usual_width: 12.0,
    closed: None,
    length: None,
    layout: None,
    reverse: false,
    scenery: true,
    frame: None,
};

fn import(bytes: impl Into<Vec<u8>>, options: &Options, notes: &mut Vec<String>) -> Result<Imported, Fault> {
    read((Box::new(std::io::Cursor::new(bytes.into())), "road"), options, &mut Places::Numbered("point"), notes)
}

fn read_with(text: &str, options: &Options) -> (Survey, Vec<String>) {
    let mut notes = Vec::new();
    let mut survey = import(text, options, &mut notes).unwrap().survey;
    survey.points.iter_mut().for_each(|point| (point.place, point.way) = (0, 0));
    (survey, notes)
}

fn survey(text: &str) -> Survey {
    read_with(text, &USUAL).0
}

/// The cause, and the line that it is on.
fn refusal(text: &str) -> (String, usize) {
    let fault = import(text, &USUAL, &mut Vec::new()).err().unwrap();
    (fault.cause, fault.place.map_or(0, |place| 1 + text[..place].matches('\n').count()))
}

/// Points on a circle of 200 m, `per_lap` to the lap.
fn ring(steps: std::ops::Range<u32>, per_lap: u32) -> Vec<DVec2> {
    steps.map(|step| rotor(TAU * f64::from(step) / f64::from(per_lap)) * 200.0).collect()
}

fn degrees(point: &DVec2) -> DVec2 {
    DVec2::new(7.0, 45.0) + point / DVec2::new(78_847.0, 111_132.0)
}

fn gpx(points: &[DVec2], tag: &str) -> String {
    let point = |at: DVec2| format!("<{tag} lat=\"{:.8}\" lon=\"{:.8}\"><ele>300</ele></{tag}>\n", at.y, at.x);
    points.iter().map(degrees).map(point).collect()
}

fn logged(points: &[DVec2]) -> String {
    format!("<gpx><trk><trkseg>{}</trkseg></trk></gpx>", gpx(points, "trkpt"))
}

fn line_string(points: &[DVec2]) -> serde_json::Value {
    serde_json::json!({ "type": "LineString", "coordinates": points.iter().map(degrees).collect::<Vec<_>>() })
}

#[test]
fn a_table_reads_the_same_however_it_is_saved() {
    let clean = survey("# x_m,y_m,w_tr_right_m,w_tr_left_m\n0,0,4,5.5\n100.5,0,4,5.5\n100,-80,4,5.5\n0,-80,4,5.5\n");
    assert!(clean.closed && clean.points[1].at.x == 100.5 && clean.points[1].widths == Some([5.5, 4.0]));
    for text in [
        "# id\r\n# more, words\r\n# x_m, y_m, w_tr_right_m, w_tr_left_m\r\n0, 0, 4, 5.5\n100.5, 0, 4, 5.5\n100, -80, 4, 5.5\r0, -80, 4, 5.5",
        "Left Width (m);Y;Name;X;Right width\n5,5;0;a;0;4\n\n5,5;0;b;100,5;4\n;;;;\n5,5;-80;c;100;4\n5,5;-80;d;0;4\n",
        "My circuit, 2020, 7\n\nx,y,w_tr_right,w_tr_left\nm,m,cm,cm\n0,0,400,550\n\"100,5\",0,400,550\n100,-80,400,550\n0,-80,400,550\n0,0,400,550\n",
        "# x y w_tr_right_m w_tr_left_m\n  0  0 4 5.5\n100.5 0 4 5.5\n100 \u{2212}80 4 5.5\n0 -80 4 5.5\n",
        "```csv\nx,y,wr,wl,name\n-,-,[-],[-],\n0,0,4,5.5,a\0\n100.5,0,4,5.5,\n100,-80,4,5.5,\n0,-80,4,5.5,\n```\n",
        "0\t0\t4\t5.5\n100.5\t0\t4\t5.5\n100.5\t0\t4\t5.5\n100\t-80\t4\t5.5\n0\t-80\t4\t5.5\n",
    ] {
        let read = survey(text);
        assert_eq!((read.closed, read.points), (true, clean.points.clone()), "{text}");
    }
}

#[test]
fn a_mark_before_three_digits_is_read_as_the_rest_of_the_table_shows() {
    for (text, x) in [
        ("x\ty\n1,650\t0\n995.5\t0\n900\t80\n", 1650.0),
        ("x,y\n\"1,650.5\",0\n995,0\n900,80\n", 1650.5),
        ("x;y\n1.650;0\n995,5;0\n900;80\n", 1650.0),
        ("x;y\n1 650;0\n995;0\n900;80\n", 1650.0),
        ("x;y\n1,650;0\n95,5;0\n90;80\n", 1.65),
        ("x;y\n1,650;0,5\n95;0\n90;80\n", 1.65),
        ("x;y;width\n1,650;0;8,000\n95;0;8,000\n90;80;8,000\n", 1.65),
        ("x;y\n1,650;1,000\n450,000;1,000\n900,000;80,000\n", 1.65),
        ("x y\n1.650 1.000\n95.000 1.000\n90.000 80.000\n", 1.65),
        ("x,y\n1.650,0\n95,0\n90,80\n", 1.65),
    ] {
        assert_eq!(survey(text).points[0].at.x, x, "{text}");
    }
}

#[test]
fn a_number_that_could_be_thousands_or_decimals_is_refused() {
    for (text, cause, line) in [
        ("x\ty\n995\t900\n1,650\t1,200\n1,200\t1,500\n", "`1,650` in column 1 could be 1650 or 1.650", 3),
        ("x;y\n995;900\n950;1.200\n800;1.500\n", "`1.200` in column 2 could be 1200 or 1.200", 3),
        ("x,y,z\n\"1,650\",0,2.5\n\"1,200\",0,2\n\"1,100\",80,2\n", "`1,650` in column 1 could be 1650 or 1.650", 2),
    ] {
        assert_eq!(refusal(text), (cause.to_owned(), line));
    }
}

#[test]
fn tags_in_cdata_and_comments_are_no_nesting() {
    let clean = logged(&ring(0..40, 40));
    let html = "<wpt lat='45' lon='7'><desc><![CDATA[3<br>4<br><trkpt>]]></desc><!-- <a><b> --><a b='>'/></wpt>";
    assert_eq!(survey(&clean.replace("<trk>", &(html.repeat(70) + "<trk>"))).points, survey(&clean).points);
}

#[test]
fn a_stray_byte_in_a_columns_name_is_a_letter_of_it() {
    let points = survey("x,y,w\u{fffd}\n0,0,1\n90,0,1\n90,80,1\n").points;
    assert_eq!(points[0].widths, None);
    assert_eq!(survey("lon (\u{fffd}),lat (\u{fffd})\n7,45\n7.01,45\n7.01,45.01\n").points.len(), 3);
}

#[test]
fn edges_give_a_centreline_with_width_height_and_banking() {
    let header = "right_bound_x,right_bound_y,right_bound_z,left_bound_x,left_bound_y,left_bound_z\n";
    let point = survey(&format!("{header}0,-5,10,0,5,11\n50,-5,10,50,5,11\n99,-5,10,99,5,11\n")).points[1];
    assert_eq!((point.at, point.height, point.widths), (DVec2::new(50.0, 0.0), Some(10.5), Some([5.0; 2])));
    assert!((point.bank.unwrap() - 0.0997).abs() < 1e-4);
}

#[test]
fn banking_takes_its_unit_from_the_header() {
    let bank =
        |name: &str, value: f64| survey(&format!("x,y,{name}\n0,0,{value}\n50,0,0\n99,9,0\n")).points[0].bank.unwrap();
    assert!((bank("banking_rad", -0.15708) - bank("Bank (deg)", -9.0)).abs() < 1e-5);
}

#[test]
fn scale_multiplies_every_length_and_width_replaces_the_files() {
    let text = "x,y,z,width\n0,0,0,1\n10,0,0.1,1\n20,5,0,1\n";
    let point = read_with(text, &Options { scale: 10.0, ..USUAL }).0.points[1];
    assert_eq!((point.at.x, point.height, point.widths), (100.0, Some(1.0), Some([5.0; 2])));
    assert_eq!(read_with(text, &Options { width: Some(3.0), ..USUAL }).0.points[1].widths, None);
}

#[test]
fn grid_coordinates_are_brought_near_the_origin_and_written_back() {
    let text = "easting,northing\n500000.25,5000000\n500100,5000000\n500200,5000050\n";
    let Imported { survey, frame, .. } = import(text, &USUAL, &mut Vec::new()).unwrap();
    assert_eq!(survey.points[0].at, DVec2::new(0.25, 0.0));
    assert_eq!(frame.csv([survey.points[2].at].into_iter()), "# x_m,y_m\n500200.0000,5000050.0000\n");
}

#[test]
fn a_bad_table_is_refused_with_its_row() {
    for (text, cause, line) in [
        ("x,y\n0,0\n5,5\n0,0\n", "three distinct points", 4),
        ("x,y\n0,0\n50,abc\n9,90\n", "`abc` in column 2 is not a number", 3),
        ("x,y\n0,0\n50,NaN\n9,90\n", "not a number", 3),
        ("x,y\n0,0\n#DIV/0!,5\n50,0\n9,90\n", "not a number", 3),
        ("x,y,width\n0,0,8\n50,0,8\n9,90,-8\n", "negative", 4),
        ("x,y\n7.42,43.73\n7.43,43.73\n7.43,43.74\n", "degrees, not metres", 2),
        ("x,y\n0,5,0,5\n50,5,0,5\n9,5,90,5\n", "4 cells", 2),
        ("0,0,8\n50,0,8\n9,90,8\n", "a height or a width", 1),
        ("x,y,bank\n0,0,1\n50,0,1\n9,90,1\n", "radians or in degrees", 1),
        ("x,y,z\n0,0,0\n300,2,0\n300,5,200\n0,1,200\n", "y seems to be up", 2),
        ("rpm,torque\n1000,300\n2000,350\n3000,400\n", "give a position", 1),
        ("x,y\n0,0\n50,0\n9e9,90\n", "limit", 4),
        ("// exported\n{ \"type\": \"LineString\" }", "other text before it", 2),
        ("Dear reader,\nthis is a letter.\n", "no rows of numbers", 1),
        ("\u{fffd}PNG\r\n\0\0", "not text", 0),
    ] {
        let (found, at) = refusal(text);
        assert!(found.contains(cause) && at == line, "{text:?}: {found} on line {at}");
    }
}

#[test]
fn more_points_than_the_limit_are_refused() {
    assert!(refusal(&format!("<gpx>{}", "<trkpt/>".repeat(MOST_POINTS + 1))).0.contains("limit"));
    assert!(refusal(&"<gpx>".repeat(100_000)).0.contains("nested"));
    assert!(refusal(&r#"{"type": "Feature", "geometry": "#.repeat(100_000)).0.contains("recursion"));
}

#[test]
fn geojson_has_longitude_first_and_may_repeat_points() {
    let mut points = ring(0..41, 40);
    points.insert(5, points[5]);
    let read = survey(&serde_json::json!({ "type": "Feature", "geometry": line_string(&points) }).to_string());
    assert!(read.closed && read.points.len() == 40);
    assert!(read.points[10].at.distance(DVec2::new(-200.0, 200.0)) < 0.1, "{}", read.points[10].at);
}

#[test]
fn pieces_of_a_line_are_joined_and_a_pit_lane_is_left_out() {
    let collection = |lines: &[Vec<DVec2>]| {
        let features: Vec<_> =
            lines.iter().map(|line| serde_json::json!({ "type": "Feature", "geometry": line_string(line) })).collect();
        serde_json::json!({ "type": "FeatureCollection", "features": features }).to_string()
    };
    let backwards: Vec<DVec2> = ring(10..31, 40).into_iter().rev().collect();
    let pit_lane = vec![DVec2::ZERO, DVec2::X * 90.0];
    let (read, notes) = read_with(&collection(&[ring(0..11, 40), pit_lane, ring(30..41, 40), backwards]), &USUAL);
    assert_eq!(read.points, survey(&line_string(&ring(0..41, 40)).to_string()).points);
    assert!(notes[0].contains("longest"));
    assert!(refusal(&collection(&[ring(0..15, 40), ring(20..35, 40)])).0.contains("2 separate lines"));
    assert!(
        refusal(r#"{"type": "LineString", "coordinates": [[500000, 4000], [500100, 4000], [500100, 4100]]}"#)
            .0
            .contains("no longitude")
    );
}

#[test]
fn gpx_uses_tracks_then_routes_and_never_waypoints() {
    let (lap, stray) = (ring(0..60, 60), gpx(&[DVec2::splat(900.0)], "wpt"));
    let (first, second) = (gpx(&lap[..30], "trkpt"), gpx(&lap[30..], "trkpt"));
    let split = format!(
        "\n<?xml version=\"1.0\"?><gpx xmlns=\"urn:gpx\">{stray}<trk><trkseg>{first}</trkseg><trkseg/><trkseg>{second}</trkseg></trk></gpx>"
    );
    assert_eq!(survey(&split).points, survey(&logged(&lap)).points);
    assert_eq!(survey(&format!("<gpx><trk/><rte>{}</rte></gpx>", gpx(&lap, "rtept"))).points.len(), 60);
    assert!(refusal(&format!("<gpx>{stray}</gpx>")).0.contains("only waypoints"));
    assert!(refusal("<feed/>").0.contains("holds <feed>"));
}

#[test]
fn a_logged_lap_is_closed_across_a_gap_unless_told_otherwise() {
    let lap: Vec<DVec2> = ring(0..190, 200).iter().map(|point| point * 2.4).collect();
    assert!((165.0..170.0).contains(&lap[0].distance(lap[189])));
    assert!(survey(&logged(&lap)).closed);
    assert!(!read_with(&logged(&lap), &Options { closed: Some(false), ..USUAL }).0.closed);
    assert!(!survey(&logged(&lap[..150])).closed);
}

#[test]
fn a_log_of_several_laps_or_of_a_return_trip_gives_the_road_once() {
    let laps: Vec<DVec2> =
        ring(0..330, 100).iter().zip(0..).map(|(point, step)| point * (1.0 + f64::from(step) * 5e-5)).collect();
    let read = survey(&logged(&laps));
    assert!(read.closed && (99..=101).contains(&read.points.len()), "{}", read.points.len());

    let out = ring(0..40, 100);
    let read = survey(&logged(&out.iter().chain(out.iter().rev()).copied().collect::<Vec<_>>()));
    assert!(!read.closed && read.points.len() == 40, "{}", read.points.len());
}

#[test]
fn noisy_heights_are_smoothed_to_a_drivable_grade() {
    let mut text = "lat,lon,ele\n".to_owned();
    for (point, step) in ring(0..200, 200).iter().zip(0..) {
        // A hill 20 m high, under noise that makes grades of over 100%.
        text +=
            &format!("{},{},{}\n", degrees(point).y, degrees(point).x, point.x / 20.0 + f64::from(step * step % 11));
    }
    let defaults = crate::track::centreline::Defaults { width: 12.0, land: None, resolution: None };
    let road = crate::track::centreline::fit(&survey(&text), &defaults, &mut Vec::new()).unwrap();
    assert!((0..road.stations.len()).all(|index| road.grade(index).abs() < 0.08));
    assert!((road.stations[0].height - road.stations[road.stations.len() / 2].height - 20.0).abs() < 1.5);
}

#[test]
fn scattered_fixes_give_the_road_and_not_their_zigzag() {
    use rand::Rng;
    let mut random = paddock_pipeline::random::seeded("fixes");
    let mut scatter = || DVec2::new(random.random_range(-5.0..5.0), random.random_range(-5.0..5.0));
    let fixes: Vec<DVec2> = ring(0..520, 500).into_iter().map(|point| point + scatter()).collect();
    let defaults = crate::track::centreline::Defaults { width: 12.0, land: None, resolution: None };
    let road = crate::track::centreline::fit(&survey(&logged(&fixes)), &defaults, &mut Vec::new()).unwrap();
    assert!(road.closed && (road.length() - TAU * 200.0).abs() < 10.0, "{}", road.length());
    let sharpest = road.stations.iter().map(|station| station.curvature.abs()).fold(0.0, f64::max);
    assert!(sharpest < 1.0 / 20.0, "{sharpest}");
}

#[test]
fn a_lap_keeps_off_a_pit_lane_or_a_dead_end_that_joins_it_in_whatever_order_they_come() {
    let lap = ring(0..41, 40);
    let pit_lane = vec![lap[36], DVec2::X * 100.0, lap[4]];
    let dead_end = vec![lap[20], lap[20] - DVec2::Y * 150.0];
    for branch in [pit_lane, dead_end] {
        let mut lines = [ring(4..21, 40), branch, ring(20..37, 40), ring(36..45, 40)];
        for turn in 0..lines.len() {
            lines.rotate_left(1);
            let pieces: Vec<_> = lines.iter().map(|line| line_string(line)).collect();
            let text = serde_json::json!({ "type": "GeometryCollection", "geometries": pieces }).to_string();
            let (read, notes) = read_with(&text, &USUAL);
            assert_eq!((read.closed, read.points.len()), (true, 40), "order {turn}");
            assert!(notes.iter().any(|note| note.contains("fork")), "{notes:?}");
        }
    }
}

#[test]
fn a_log_with_a_track_for_each_lap_gives_one_lap() {
    let track =
        |lap: u32| format!("<trk><trkseg>{}</trkseg></trk>", gpx(&ring(100 * lap..100 * lap + 100, 100), "trkpt"));
    let read = survey(&format!("<gpx>{}</gpx>", (0..3).map(track).collect::<String>()));
    assert!(read.closed && (99..=101).contains(&read.points.len()), "{}", read.points.len());
}

#[test]
fn a_lap_out_of_a_session_starts_beside_the_pits() {
    let from_the_pits = (0..10).map(|step| DVec2::X * (320.0 - 12.0 * f64::from(step)));
    let read = survey(&logged(&from_the_pits.chain(ring(0..330, 100)).collect::<Vec<_>>()));
    assert!(read.closed && read.points[0].at.distance(DVec2::X * -120.0) < 1.0, "{}", read.points[0].at);
}

#[test]
fn what_a_receiver_logs_without_a_fix_is_left_out() {
    let rows = |height_at: fn(usize) -> u32| -> String {
        let row = |(step, at): (usize, DVec2)| format!("{step},{},{},{}\n", at.y, at.x, height_at(step));
        ring(0..60, 60).iter().map(degrees).enumerate().map(row).collect()
    };
    let clean = survey(&format!("time,lat,lon,ele\n{}", rows(|_| 400)));
    let read = survey(&format!("time,lat,lon,ele\n1,,,\n2,0,0,0\n{}3,0.0,0.0,0\n", rows(|_| 400)));
    assert_eq!(read.points, clean.points);
    assert_eq!(refusal(&format!("time,lat,lon,ele\n1,45,,\n{}", rows(|_| 400))).1, 2);

    let heights = |height_at: fn(usize) -> u32| {
        let read = survey(&format!("time,lat,lon,ele\n{}", rows(height_at)));
        [read.points[0].height, read.points[9].height]
    };
    assert_eq!(heights(|step| if step < 4 { 0 } else { 400 }), [None, Some(0.0)]);
    assert_eq!(heights(|step| if step < 4 { 0 } else { 2 }), [Some(0.0), Some(2.0)]);
}

#[test]
fn a_lap_timers_table_reads_the_same_as_a_plain_one() {
    let table = |header: &str, more: &str| {
        let row = |at: DVec2| format!("{},{},300{more}\n", at.y, at.x);
        survey(&format!("{header}\n{}", ring(0..60, 60).iter().map(degrees).map(row).collect::<String>())).points
    };
    let plain = table("lat,lon,ele", "");
    for (header, more) in [
        ("Format,3\n\nlatitude,longitude,altitude,x_acc\ndeg,deg,m,G\n100: gps,100: gps,100: gps,101: acc", ",0.2"),
        ("Latitude,Longitude,Altitude (m),Altitude (ft)", ",984"),
        ("Latitude,Longitude,Altitude,X,Y,Z", ",0.1,-0.8,1.0"),
    ] {
        assert_eq!(table(header, more), plain, "{header}");
    }
    assert_eq!(survey("lat,lon,x,y\n45,7,0,0\n45,7,50,0\n45,7,99,9\n").points[1].at, DVec2::X * 50.0);
    assert!(refusal("x,y,z,height\n0,0,1,2\n50,0,1,2\n9,90,1,2\n").0.contains("mean the same"));
}

#[test]
fn a_raceway_or_a_line_is_taken_before_the_boundary_round_it() {
    use serde_json::{Value, json};
    let polygon = |points: &[DVec2]| json!({ "type": "Polygon", "coordinates": [line_string(points)["coordinates"]] });
    let feature = |geometry: Value, tags: Value| json!({ "type": "Feature", "geometry": geometry, "properties": tags });
    let road =
        |features: [Value; 2]| survey(&json!({ "type": "FeatureCollection", "features": features }).to_string()).points;
    let alone = |points: &[DVec2]| survey(&line_string(points).to_string()).points;
    let lap = ring(0..41, 40);
    let fence = |times: f64| lap.iter().map(|point| point * times).collect::<Vec<_>>();

    for times in [1.2, 3.0, 20.0] {
        assert_eq!(road([polygon(&fence(times)), line_string(&lap)]), alone(&lap), "{times}");
    }
    assert_eq!(road([polygon(&fence(2.0)), line_string(&lap[..30])]), alone(&lap[..30]));
    assert_eq!(road([line_string(&[DVec2::ZERO, DVec2::X * 150.0]), polygon(&lap)]), alone(&lap));
    for tags in [json!({ "highway": "raceway" }), json!({ "tags": { "highway": "raceway" } })] {
        let ring_road = feature(line_string(&fence(3.0)), json!({ "highway": "service" }));
        assert_eq!(road([ring_road, feature(polygon(&lap), tags)]), alone(&lap));
    }
}

#[test]
fn fixes_that_jump_aside_for_a_second_are_put_back() {
    let centre = DVec2::X * -200.0;
    for jump in [DVec2::new(60.0, 40.0), DVec2::new(-70.0, 0.0), DVec2::new(0.0, -30.0)] {
        let mut fixes = ring(0..400, 400);
        fixes[100..110].iter_mut().for_each(|fix| *fix += jump);
        let (read, notes) = read_with(&logged(&fixes), &USUAL);
        let worst = read.points.iter().map(|point| (point.at.distance(centre) - 200.0).abs()).fold(0.0, f64::max);
        assert!(read.closed && worst < 0.5, "{jump}: {worst}");
        assert!(notes.iter().any(|note| note.contains("put back 10 of 400")), "{notes:?}");
    }
}

#[test]
fn the_straights_of_a_hairpin_are_no_jump_when_each_is_one_step() {
    let bend = |centre: f64, steps: std::ops::Range<u32>| {
        ring(steps, 40).into_iter().map(move |point| point / 5.0 + DVec2::Y * centre)
    };
    let fixes: Vec<DVec2> = bend(0.0, 20..41).chain(bend(300.0, 0..21)).chain(bend(0.0, 20..30)).collect();
    let (read, notes) = read_with(&logged(&fixes), &Options { closed: Some(false), ..USUAL });
    assert!(read.points.iter().any(|point| point.at.y > 339.0), "{notes:?}");
}

#[test]
fn a_log_saved_as_geojson_reads_as_it_does_from_gpx() {
    let assert_same = |saved: serde_json::Value, fixes: &[DVec2]| {
        let (read, from_gpx) = (survey(&saved.to_string()), survey(&logged(fixes)));
        assert_eq!((read.source, read.closed, read.points.len()), (Source::Logged, true, from_gpx.points.len()));
        assert!(read.points.iter().zip(&from_gpx.points).all(|(a, b)| a.at.distance(b.at) < 0.01));
    };
    // Each lap is 4 m outside the last.
    let laps: Vec<DVec2> =
        ring(0..165, 50).iter().zip(0..).map(|(point, step)| point * (1.0 + f64::from(step) * 4e-4)).collect();
    assert_same(line_string(&laps), &laps);

    let lap = ring(0..48, 50);
    let times = serde_json::json!({ "coordinateProperties": { "times": ["2024-05-01T10:00:00Z"] } });
    assert_same(serde_json::json!({ "type": "Feature", "properties": times, "geometry": line_string(&lap) }), &lap);
    assert_eq!(survey(&line_string(&ring(0..55, 50)).to_string()).source, Source::Mapped);
}

#[test]
fn a_header_may_run_its_words_together_or_have_z_for_north() {
    let table = |header: &str| format!("{header}\n0,0,1,9\n100,0,2,9\n100,80,3,9\n0,80,2,9\n");
    let plain = survey(&table("x,y,z,width")).points;
    assert_eq!((plain[2].at.y, plain[2].height, plain[2].widths), (80.0, Some(3.0), Some([4.5; 2])));
    for header in ["PosX,PosY,PosZ,trackWidth", "posx,posy,posz,TRACKWIDTH", "xPos,PositionZ,height,RoadWidth"] {
        assert_eq!(survey(&table(header)).points, plain, "{header}");
    }
    let (read, notes) = read_with("x,z\n0,0\n100,0\n100,80\n0,80\n", &USUAL);
    assert_eq!((read.points[2].at, read.points[2].height), (DVec2::new(100.0, 80.0), None));
    assert!(notes[0].contains("z to be north"), "{notes:?}");
    assert!(refusal("x,elevation\n0,0\n100,5\n200,80\n").0.contains("give a position"));
}
