//! What is refused, with its line, and leaves nothing behind.

use super::fixture;
use crate::support::{Sandbox, exits, fails, files_under, run};

/// The message must have each of `expected`.
#[track_caller]
fn refused(xml: &str, expected: &[&str]) -> String {
    let folder = Sandbox::new();
    folder.write("vehicles.xml", xml);
    folder.write("private.txt", "not for the recipe");
    let message = fails(folder.paddock().args(["import", "7dtd", "vehicles.xml", "-o", "made"]));
    assert!(expected.iter().all(|part| message.contains(part)), "{expected:?} is not in\n{message}");
    assert!(!folder.dir().join("made").exists());
    message
}

/// The cart's file with one change, and the place of that in messages.
fn cart_with(from: &str, to: &str) -> (String, String) {
    let text = std::fs::read_to_string(fixture("dune_cart.xml")).unwrap();
    let line = text[..text.find(from).unwrap()].matches('\n').count() + 1;
    (text.replacen(from, to, 1), format!("vehicles.xml:{line}:"))
}

#[test]
fn malformed_xml_is_refused_at_its_line() {
    for (from, to) in [("</vehicle>", "</vehicel>"), ("Honk &amp; Go", "Honk & Go"), ("value=\"31\"", "value=31")] {
        let (xml, place) = cart_with(from, to);
        refused(&xml, &["not well-formed", &place]);
    }
    refused("<configs>\n<append xpath=\"/vehicles\">\n<vehicle name=\"a\">\n", &["vehicles.xml:3:", "ends before"]);
    refused("", &["vehicles.xml", "not well-formed"]);
}

#[test]
fn a_byte_that_is_not_utf8_is_refused_unless_it_is_in_a_comment() {
    let import = |xml: &str| {
        let folder = Sandbox::new();
        folder.write("vehicles.xml", xml.chars().map(|letter| letter as u8).collect::<Vec<_>>());
        folder.paddock().args(["import", "7dtd", "vehicles.xml", "-o", "made"]).output().unwrap()
    };
    assert!(import(&cart_with("</vehicle>", "<!-- pequeña --></vehicle>").0).status.success());
    let (xml, place) = cart_with("Honk", "Bocina pequeña");
    let message = String::from_utf8(import(&xml).stderr).unwrap();
    assert!(message.contains("not UTF-8") && message.contains(&place), "{message}");
}

#[test]
fn a_gear_string_of_the_wrong_length_or_with_no_loop_is_refused() {
    let (_, place) = cart_with("name=\"gear2\"", "");
    refused(&cart_with("-.25, 0, .5, .9,", "-.25, 0,").0, &["`gear2` has 17 fields", &place]);
    refused(&cart_with("-.25, 0, .5, .9, -1, 1, .1, cart/run_lp,", "").0, &["`gear2` has no loop", &place]);
    refused(&cart_with("-1800,", "fast,").0, &["`gear2` has `fast` for a number in field 3", &place]);
}

#[test]
fn a_value_that_is_no_number_is_refused() {
    for value in ["lots", "NaN", "1e30"] {
        let (xml, place) = cart_with("4400", value);
        refused(&xml, &[&format!("`{value}` in `brakeTorque`"), &place]);
    }
}

#[test]
fn a_file_of_patches_alone_or_of_something_else_is_refused() {
    let patch = "<configs>\n\n<set xpath=\"//vehicle[@name='vehicleMinibike']/@name\">x</set>\n</configs>";
    refused(patch, &["only patches", "vehicleMinibike", "vehicles.xml:3:"]);
    refused("<items>\n<item name=\"a\"/></items>", &["no `<vehicle>`", "vehicles.xml:1:"]);
    refused("<vehicles>\n<vehicle/></vehicles>", &["no `name`", "vehicles.xml:2:"]);
}

#[test]
fn the_a16_schema_is_refused_even_after_a_good_vehicle() {
    let old = "<vehicle name=\"scooter\">\n<property name=\"prefab\" value=\"Entities/scooter\"/>
        <property class=\"driver\"><property name=\"class\" value=\"Seat\"/></property></vehicle>";
    refused(&format!("<vehicles>\n<vehicle name=\"good\"/>\n{old}</vehicles>"), &["A16", "vehicles.xml:4:"]);
}

#[test]
fn no_entity_is_expanded() {
    let body = "<vehicles><vehicle name=\"&e;\"/></vehicles>";
    for declaration in ["[<!ENTITY e SYSTEM \"private.txt\">]", "SYSTEM \"private.txt\"", "[<!ENTITY e \"a\">]"] {
        let message =
            refused(&format!("\n<!DOCTYPE vehicles {declaration}>\n{body}"), &["entities", "vehicles.xml:2:"]);
        assert!(!message.contains("not for the recipe"));
    }
}

#[test]
fn a_file_past_a_limit_is_refused() {
    refused(&"<a>".repeat(100_000), &["nested more than 32 deep"]);
    refused(&" ".repeat(9 << 20), &["limit of 8 MiB"]);
    let many: String = (0..201).map(|number| format!("<vehicle name=\"v{number}\"/>")).collect();
    refused(&format!("<vehicles>{many}</vehicles>"), &["at most 200 vehicles"]);
    let doubling = "<append xpath=\"//*\"><property/><property/></append>".repeat(30);
    refused(&format!("<configs><vehicle name=\"a\"/>{doubling}</configs>"), &["do too much"]);
}

#[test]
fn what_the_game_would_pass_over_is_a_warning() {
    let folder = Sandbox::new();
    let (xml, _) = cart_with("class=\"wheel2\"", "class=\"wheel7\"");
    let motor = "<property class=\"motor0\"><property name=\"trigger\" value=\"relative\"/></property>";
    folder.write("vehicles.xml", xml.replace("gear2", "gear9").replace("</vehicle>", &format!("{motor}</vehicle>")));
    let output = exits(folder.paddock().args(["import", "7dtd", "vehicles.xml", "-o", "."]), 0);
    let message = String::from_utf8_lossy(&output.stderr);
    for warning in ["does not read `wheel3`", "does not read `gear9`", "`relative` is taken as `on`"] {
        assert!(message.contains(warning), "{message}");
    }
}

#[test]
fn an_export_that_cannot_be_made_or_would_replace_an_edit_writes_nothing() {
    let project = Sandbox::new();
    project.write("recipes/cart.yaml", "extends: builtin:stand_in\nsound: null\n");
    let export = |vehicle: &str| {
        let mut command = project.paddock();
        command.args(["export", "7dtd", vehicle, "-o", "mod"]);
        command
    };
    assert!(fails(&mut export("turret")).contains("has no `motion: wheeled`"));
    assert!(fails(&mut export("cartt")).contains("did you mean `cart`?"));
    project.write("recipes/odd.yaml", "extends: cart\nexports:\n  7dtd:\n    titel: Odd\n");
    assert!(fails(&mut export("odd")).contains("odd.yaml:4:"));
    assert!(!project.dir().join("mod").exists());

    run(&mut export("cart"));
    project.write("mod/Config/items.xml", "<mine/>");
    project.write("mod/Resources/vehicleCart.unity3d", "the bundle");
    let (files, vehicles) = (files_under(project.dir()), project.read("mod/Config/vehicles.xml"));
    assert!(fails(export("cart").args(["--set", "top_speed=9m/s"])).contains("items.xml"));
    assert_eq!(
        (project.read("mod/Config/items.xml"), project.read("mod/Config/vehicles.xml")),
        ("<mine/>".into(), vehicles)
    );
    run(export("cart").arg("--force"));
    assert!(project.read("mod/Config/items.xml").contains("vehicleCartPlaceable"));
    assert_eq!(files_under(project.dir()), files);
}
