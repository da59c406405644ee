//! Starts, finishes and splits, and the drawing of a stage.

use super::*;

#[test]
fn a_start_a_finish_and_splits_go_where_they_are_placed() {
    let race = "race: { start: 50 m, finish: end - 100 m, splits: { late: finish - 50 m, early: start + 100 m } }";
    let track = build(&format!("{STRAIGHT}{race}")).built.track;
    assert_eq!([track.checkpoints[0].distance, track.checkpoints.last().unwrap().distance], [50.0, 500.0]);
    assert_eq!(Vec::from_iter(track.splits), [("early".to_owned(), 150.0), ("late".to_owned(), 450.0)]);
    assert_eq!(track.grid.iter().map(|slot| slot.distance).collect::<Vec<_>>(), [44.0, 36.0, 28.0, 20.0, 12.0]);
}

#[test]
fn an_open_road_leaves_room_for_its_grid_to_stop_and_is_split_in_three() {
    let track = build(STRAIGHT).built.track;
    assert_eq!((track.grid.len(), track.checkpoints.last().unwrap().distance), (12, 484.0));
    assert_eq!(Vec::from_iter(track.splits.into_values()), [228.0, 356.0]);
    assert!(build(OVAL).built.track.splits.is_empty());
}

#[test]
fn the_drawing_has_the_heights_and_each_surface() {
    let plan = build_named("stage", &[]).unwrap().built.plan;
    assert!(plan.contains("height from 0 m to 140 m"), "{plan}");
    for surface in ["tarmac", "dirt", "snow"] {
        // Once on the map, and once in the profile.
        assert_eq!(plan.matches(&format!("class=\"m_{surface}\"")).count(), 2, "{surface}");
    }
}

#[test]
fn what_is_changed_or_hidden_is_noted() {
    let named = "centreline: { closed: false, points: { start: { along: 0, up: 0 }, far: { along: 600 } } }";
    let lane = "{ crossroads: true, centreline: { points: [{ along: 300, across: -200, up: 9 }, { along: 300, across: 200 }] } }";
    let humps = "jumps: { leap: { at: 150 m } }\ncrests: { brow: { at: leap + 300 m } }";
    let track = build(&format!("{named}\nside_roads: {{ lane: {lane} }}\n{humps}")).built.track;
    assert!(track.notes[0].contains("the point at 0 m, though the race's start is at 100 m"), "{:?}", track.notes);
    assert!(track.notes[1].starts_with("lowered it by 9 m") && track.points["brow"] == 450.0, "{:?}", track.notes);
}
