use paddock_pipeline::Kind;

use crate::model::testing::{Bake, checkout};

fn faulty(name: &str) -> String {
    std::fs::read_to_string(checkout().join(format!("tests/bad-recipes/lint/{name}.yaml"))).unwrap()
}

fn findings(yaml: &str) -> Vec<String> {
    Bake::of(if yaml.contains("kind: prop") { Kind::Prop } else { Kind::Vehicle }, yaml).messages
}

#[test]
fn each_rule_measures_its_fault_and_allow_silences_it() {
    let cases = [
        ("floating", "floating", "lamp", "`lamp` touches nothing: it is 10 cm from `post`"),
        ("coplanar", "coplanar", "poster", "`poster` and `wall` share 2000 cm² of one surface"),
        ("grounded", "grounded", "skirt", "`skirt` is 3 cm under the road"),
        ("tyre_bump", "tyre", "mudguard", "the `rear` tyre hits `mudguard` after 5 cm of its 8 cm of bump"),
        ("tyre_lock", "tyre", "front", "the `front` tyre hits `engine` at 11 deg of its 35 deg of lock"),
        ("dashboard", "dashboard", "dashboard", "`dashboard` reaches 30 cm ahead of `windscreen`"),
        ("seat", "seat", "driver", "no room for its rider's head: `roof` is 70 cm above the hips"),
        ("door_through_body", "door", "door", "cm into `scuttle` when it is open"),
    ];
    for (recipe, rule, entry, expected) in cases {
        let yaml = faulty(recipe);
        let found = findings(&yaml);
        assert!(found.len() == 1 && found[0].contains(expected), "{recipe}: {found:?}");
        let at = yaml.rfind(&format!("\n  {entry}: {{")).unwrap() + entry.len() + 6;
        let allowed = format!("{} allow: [{rule}],{}", &yaml[..at], &yaml[at..]);
        assert_eq!(findings(&allowed), [""; 0], "{recipe}");
    }
}

#[test]
fn a_car_drawn_without_a_table_shows_all_its_faults() {
    let found = findings(&faulty("first_car"));
    let expected = [
        "`floor_pan` is level with the road",
        "`rear_bumper` is 2 cm under the road",
        "`spoiler` touches nothing",
        "`tail_light` floats, with `lamp_post`",
        "`front` tyre hits `fender` after 1 cm of its 8 cm of bump",
        "`rear` tyre hits `fender` after 1 cm of its 8 cm of bump",
        "`dashboard` reaches 34 cm ahead of `windscreen`",
        "`roof` is 62 cm above the hips",
    ];
    for fault in expected {
        assert!(found.iter().any(|message| message.contains(fault)), "{fault} is not in {found:#?}");
    }
}

#[test]
fn faces_that_nobody_sees_and_faces_of_one_material_do_not_flicker() {
    let pair = |up: &str, second: &str, more: &str| {
        findings(&format!(
            "kind: prop\nparts:\n  a: {{box: {{along: [0, 2], up: [0, 1], across: [0, 2]}}, material: brick}}\n  \
             b: {{box: {{along: [1, 3], up: {up}, across: [0.5, 1.5]}}, material: {second}}}\n{more}"
        ))
    };
    assert_eq!(pair("[0.5, 1]", "iron", "").len(), 1);
    assert_eq!(pair("[0.5, 1]", "brick", ""), [""; 0]);
    assert_eq!(pair("[0, 0.5]", "iron", ""), [""; 0], "their undersides are on the ground");
    assert_eq!(pair("[1, 2]", "iron", ""), [""; 0], "they face each other");
    let lid = "  lid: {box: {along: [-1, 4], up: [0.9, 1.2], across: [-1, 3]}, material: timber}";
    assert_eq!(pair("[0.5, 1]", "iron", lid), [""; 0]);
}

#[test]
fn a_door_that_opens_inward_is_caught_on_the_real_car() {
    let found = findings("extends: car\ngroups: {front_door: {hinge: {range: [0 deg, 62 deg]}}}");
    assert!(found.iter().any(|message| message.contains("swings")), "{found:?}");
}

#[test]
fn parts_are_not_compared_in_pairs_where_hundreds_lie_in_one_place() {
    let pile = |more: &str| {
        let cube = "box: {along: [0, 1], up: [0, 1], across: [0, 1]}, repeat: 200";
        findings(&format!(
            "kind: prop\nparts:\n  a: {{{cube}, material: brick}}\n  b: {{{cube}, material: iron{more}}}"
        ))
    };
    assert_eq!(pile(""), ["`b_54` lies among 253 other parts, too many to check for `floating` and `coplanar`"]);
    assert_eq!(pile(", allow: [coplanar]"), [""; 0]);
}

#[test]
fn the_nearest_of_many_parts_is_the_one_that_is_named() {
    let row =
        |up: &str| format!("repeat: 40, box: {{along: [index, index + 1], up: {up}, across: [0, 1]}}, material: brick");
    let (low, high) = (row("[0, 1]"), row("[2 + abs(index - 30) / 100, 3]"));
    let found = findings(&format!("kind: prop\nparts:\n  low: {{{low}}}\n  high: {{{high}}}"));
    assert!(found[0].starts_with("`high_31` floats") && found[0].contains("it is 100 cm from `low_3"), "{found:?}");
}
