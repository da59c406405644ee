//! Which lap is taken from a map, and which way round.

use serde_json::{Value, json};

use super::*;
use crate::track::polygon::area;

fn way(id: u32, points: &[DVec2], tags: Value) -> Value {
    let geometry: Vec<Value> = points.iter().map(degrees).map(|at| json!({ "lon": at.x, "lat": at.y })).collect();
    json!({ "type": "way", "id": id, "geometry": geometry, "tags": tags })
}

fn raceway(id: u32, points: &[DVec2], name: &str) -> Value {
    way(id, points, json!({ "highway": "raceway", "oneway": "yes", "name": name }))
}

fn circuit(members: &[(u32, &str)]) -> Value {
    let members: Vec<Value> =
        members.iter().map(|(id, role)| json!({ "type": "way", "ref": id, "role": role })).collect();
    json!({ "type": "relation", "id": 1, "members": members, "tags": { "type": "circuit", "name": "Grand Prix" } })
}

/// The length, whether it runs anticlockwise, and the notes. A refusal is given as its cause.
fn lap(elements: &[Value], options: &Options) -> Result<(f64, bool, String), String> {
    let mut notes = Vec::new();
    let survey =
        import(json!({ "elements": elements }).to_string(), options, &mut notes).map_err(|fault| fault.cause)?.survey;
    let points: Vec<DVec2> = survey.points.iter().map(|point| point.at).collect();
    let gap = if survey.closed { points[0].distance(points[points.len() - 1]) } else { 0.0 };
    Ok(((path_length(&survey.points) + gap).round(), area(&points) > 0.0, notes.join("\n")))
}

fn layout(text: &str) -> Options {
    Options { layout: Some(text.to_owned()), ..USUAL }
}

/// The ring of 1,255 m, with a link across it that makes a lap of 1,028 m, a longer chicane, and a long track for karts.
fn complex() -> Vec<Value> {
    let all = ring(0..41, 40);
    let karts: Vec<DVec2> = all.iter().map(|at| at * 2.0 + 2000.0).collect();
    vec![
        raceway(1, &all, "Main"),
        raceway(2, &[all[20], DVec2::ZERO, all[0]], "Club Link"),
        raceway(3, &[all[24], all[25] * 1.15, all[26]], ""),
        way(4, &karts, json!({ "highway": "raceway", "sport": "karting", "name": "Karts" })),
        raceway(5, &[all[30], all[32] * 1.1, all[35] * 1.1, all[38] * 1.1, all[0]], "Boxengasse"),
    ]
}

#[test]
fn the_main_circuit_is_taken_and_another_is_chosen_by_number_name_or_length() {
    let (length, _, notes) = lap(&complex(), &USUAL).unwrap();
    assert_eq!(length, 1255.0);
    assert!(
        notes.contains("layout 3: Main by way of Club Link, 1028 m") && notes.contains("layout 4: Karts"),
        "{notes}"
    );
    for text in ["3", "club link", "1030", "1.03 km"] {
        assert_eq!(lap(&complex(), &layout(text)).unwrap().0, 1028.0, "{text}");
    }
    assert!(lap(&complex(), &layout("oval")).unwrap_err().contains("no layout \"oval\""));
}

#[test]
fn a_relation_comes_before_any_raceway_and_may_be_of_streets() {
    let street = |id: u32, steps, oneway: &str| {
        way(
            id,
            &ring(steps, 40).iter().map(|at| at * 0.8 - 900.0).collect::<Vec<_>>(),
            json!({ "highway": "primary", "oneway": oneway }),
        )
    };
    let mut elements = complex();
    elements.extend([street(6, 0..31, "-1"), street(7, 30..41, "yes"), circuit(&[(7, ""), (6, "")])]);
    let (length, is_anticlockwise, notes) = lap(&elements, &USUAL).unwrap();
    assert_eq!((length, is_anticlockwise), (1004.0, false));
    assert!(
        notes.contains("took layout 1: Grand Prix") && notes.contains("gives no direction, so the road runs clockwise"),
        "{notes}"
    );
    elements[7] = circuit(&[(7, "forward"), (6, "forward")]);
    let (_, is_anticlockwise, notes) = lap(&elements, &USUAL).unwrap();
    assert!(is_anticlockwise && !notes.contains("no direction"), "{notes}");
}

#[test]
fn oneway_gives_the_direction_and_reverse_turns_it() {
    let one = |oneway: &str, reverse: bool| {
        let elements = [way(1, &ring(0..41, 40), json!({ "highway": "raceway", "oneway": oneway }))];
        lap(&elements, &Options { reverse, ..USUAL })
            .map(|(_, way, notes)| (way, notes.contains("no direction")))
            .unwrap()
    };
    assert_eq!(
        [one("yes", false), one("-1", false), one("-1", true), one("no", false)],
        [(true, false), (false, false), (true, false), (true, true)]
    );
    let backwards: Vec<DVec2> = ring(30..41, 40).into_iter().rev().collect();
    assert!(
        lap(&[raceway(1, &ring(0..31, 40), ""), raceway(2, &backwards, "")], &USUAL).unwrap().1,
        "most of its length decides"
    );
}

#[test]
fn a_lap_may_cross_itself_at_a_shared_node() {
    let point = |step: u32| {
        DVec2::new(400.0 * libm::sin(TAU * f64::from(step) / 40.0), 150.0 * libm::sin(TAU * f64::from(step) / 20.0))
    };
    let eight: Vec<DVec2> = (5..46).map(point).collect();
    let length = eight.windows(2).map(|pair| pair[0].distance(pair[1])).sum::<f64>();
    assert!(
        (lap(&[raceway(1, &eight[..11], ""), raceway(2, &eight[10..], "")], &USUAL).unwrap().0 - length).abs() < 2.0
    );
}

#[test]
fn a_fragment_is_never_a_circuit() {
    let (part, small) =
        (raceway(1, &ring(0..35, 40), "Main"), ring(0..41, 40).iter().map(|at| at / 3.0 + 900.0).collect::<Vec<_>>());
    for (elements, cause) in [
        (vec![part.clone()], "only a fragment of a circuit: \"Main\" runs for 1067 m"),
        (vec![part.clone(), raceway(2, &small, "Skid Pan")], "only shorter laps are whole"),
        (vec![way(1, &ring(0..35, 40), json!({})), circuit(&[(1, ""), (2, "")])], "lacks 1 of its ways"),
        (vec![circuit(&[(1, "")])], "not its ways"),
        (vec![raceway(1, &ring(0..9, 40), "Pit Lane")], "only a pit lane"),
        (vec![way(1, &ring(0..41, 40), json!({ "highway": "service" }))], "no circuit"),
        (
            vec![json!({ "type": "way", "id": 1, "nodes": [1, 2, 3, 1], "tags": { "highway": "raceway" } })],
            "not where they are",
        ),
    ] {
        let found = lap(&elements, &USUAL).unwrap_err();
        assert!(found.contains(cause), "{found}");
    }
    assert_eq!(lap(&[part], &Options { closed: Some(false), ..USUAL }).unwrap().0, 1067.0);
}

#[test]
fn a_maps_names_become_names_that_a_recipe_can_write() {
    let names = ["La Source", "Courbe Paul Frère", "130R", "Speaker's Corner", "スプーン", "$x: {a}"].map(identifier);
    assert_eq!(names, ["la_source", "courbe_paul_frere", "turn_130r", "speaker_s_corner", "スプーン", "x_a"]);
}

#[test]
fn a_short_lap_does_not_stand_in_for_the_long_one_that_lacks_a_way() {
    let all = ring(0..41, 40);
    let with_stubs = |end: usize, start: usize| {
        let (out, back) = (raceway(3, &all[..end], "Loop"), raceway(4, &all[start..21], "Loop"));
        lap(&[raceway(1, &all[20..], "Main"), raceway(2, &[all[0], DVec2::ZERO, all[20]], "Link"), out, back], &USUAL)
    };
    let cause = with_stubs(10, 11).unwrap_err();
    assert!(cause.contains("only shorter laps are whole"), "{cause}");
    let (length, _, notes) = with_stubs(9, 19).unwrap();
    assert!(length == 1028.0 && notes.contains("251 m of raceway branch off the lap"), "{notes}");
    assert!(!with_stubs(3, 19).unwrap().2.contains("branch off"), "an escape road is no gap");
}

#[test]
fn an_oval_has_its_own_name_beside_a_longer_road_course() {
    let all = ring(0..41, 40);
    let infield: Vec<DVec2> = (0..=80u32)
        .map(|step| f64::from(step) / 80.0)
        .map(|share| rotor(TAU * share / 2.0) * (170.0 + 30.0 * libm::cos(TAU * 5.0 * share)))
        .collect();
    let elements = [
        raceway(1, &all[..21], "Oval"),
        raceway(2, &all[20..], "Oval"),
        raceway(3, &infield[..41], "Esses"),
        raceway(4, &infield[40..], "Horseshoe"),
    ];
    assert!(lap(&elements, &USUAL).unwrap().0 > 1300.0);
    assert_eq!(lap(&elements, &layout("oval")).unwrap().0, 1255.0);
}

#[test]
fn a_pit_lane_may_be_a_service_road_and_a_corner_may_be_named_for_it() {
    let all = ring(0..41, 40);
    let pit_lane = |highway: &str| {
        let lane = [all[30], all[32] * 1.1, all[35] * 1.1, all[38] * 1.1, all[0]];
        let elements = [
            raceway(1, &all[..31], "Main"),
            raceway(2, &all[30..], "Pit Entry Corner"),
            way(3, &lane, json!({ "highway": highway, "name": "Pit Lane" })),
        ];
        let read = import(json!({ "elements": elements }).to_string(), &USUAL, &mut Vec::new()).unwrap();
        read.site.unwrap().pit_lane.len()
    };
    assert_eq!([pit_lane("service"), pit_lane("residential")], [5, 0]);
}

#[test]
fn a_lap_that_is_wanted_open_stops_short_of_its_start() {
    let elements = [raceway(1, &ring(0..41, 40), "Main")];
    assert_eq!(lap(&elements, &Options { closed: Some(false), ..USUAL }).unwrap().0, 1195.0);
}
