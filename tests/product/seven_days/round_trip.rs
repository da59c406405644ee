//! An import and then an export changes what was edited in between, and nothing else.

use std::path::Path;

use super::{Properties, assert_near, exported, fixture, imported};
use crate::support::{Sandbox, corpus, exits, files_under, run};

const RECIPE: &str = "recipes/dune_cart.yaml";

fn written(file: &Path, nth: usize) -> Properties {
    Properties::of(&std::fs::read_to_string(file).unwrap(), nth)
}

/// With its export before any edit.
fn cart() -> (Sandbox, Properties) {
    let (project, _) = imported(&fixture("dune_cart.xml"));
    let untouched = exported(&project, &["vehicleDuneCart"]);
    (project, untouched)
}

#[test]
fn with_no_edit_every_property_comes_out_as_the_mod_had_it() {
    let (project, after) = cart();
    let patched = ["storage", "storage.class", "velocityMax_turbo"];
    assert_eq!(after.differences(&written(&fixture("dune_cart.xml"), 0)), patched);
    assert_eq!(after.text("velocityMax_turbo"), "14, 5, 19, 6.5");
    let text = project.read("mod/Config/vehicles.xml");
    assert!(text.contains("param1=\"metres\"") && text.contains("vehicleMinibike"), "{text}");
    assert!(!files_under(&project.dir().join("mod")).iter().any(|file| file.ends_with(".wav")));
}

#[test]
fn older_spellings_stay_and_gain_the_current_one() {
    let (project, _) = imported(&fixture("older.xml"));
    let current = [
        ("hauler", [1500.0, 750.0, 2250.0, 750.0], [8.0, 3.0, 12.0, 3.0]),
        ("boneshaker", [600.0; 4], [6.0, 6.0, 9.0, 9.0]),
        ("whirler", [2.0; 4], [12.0, 12.0, 17.0, 17.0]),
    ];
    for (nth, (name, torques, caps)) in current.into_iter().enumerate() {
        let after = exported(&project, &[name, "--force"]);
        assert_eq!(after.differences(&written(&fixture("older.xml"), nth)), ["motorTorque_turbo", "velocityMax_turbo"]);
        assert_eq!(
            (after.numbers("motorTorque_turbo"), after.numbers("velocityMax_turbo")),
            (torques.into(), caps.into())
        );
    }
    assert!(exported(&project, &["bare", "--force"]).0.is_empty());

    project.replace("recipes/whirler.yaml", "along: 6 m/s2", "along: 8 m/s2");
    let after = exported(&project, &["whirler", "--force"]);
    assert_eq!(after.differences(&written(&fixture("older.xml"), 2)).len(), 3);
    assert_eq!(after.numbers("force1.force"), [0.0, 0.0, 0.16]);
}

#[test]
fn an_edit_changes_its_own_values_alone() {
    let (project, before) = cart();
    let faster = exported(&project, &["dune_cart", "--set", "top_speed=25m/s"]);
    assert_eq!(faster.differences(&before), ["velocityMax_turbo"]);
    assert_eq!(faster.text("velocityMax_turbo"), "25, 5, 19, 6.5");

    project.replace(RECIPE, "brake_torque: 13200 Nm", "brake_torque: 19800 Nm");
    project.replace(RECIPE, "wheel_torque: 3360 Nm", "wheel_torque: 4200 Nm");
    project.replace(RECIPE, "driver_up: 1.1 m", "driver_up: 1.2 m");
    project.replace(RECIPE, "tank: 90 l", "tank: 120 l");
    project.replace(RECIPE, "headlights:", "# headlights:");
    project.replace(RECIPE, "name=\"winchReach\" value=\"12\"", "name=\"winchReach\" value=\"15\"");
    let after = exported(&project, &["dune_cart"]);
    let lamp = ["headlight", "headlight.bright", "headlight.class"];
    let rest = ["motorTorque_turbo", "seat0.position", "winchReach"];
    assert_eq!(after.differences(&before), [&["brakeTorque", "fuelTank.capacity"][..], &lamp, &rest].concat());
    assert_eq!(after.0["brakeTorque"], ["1", "6600"]);
    assert_near(&after.numbers("motorTorque_turbo"), &[4000.0, 1600.0, 5000.0, 1700.0]);
    assert_near(&after.numbers("seat0.position"), &[-0.4, 0.4, 0.2]);

    project.replace(RECIPE, "- { across: -1.7 m }", "- { across: -2 m }");
    let moved = exported(&project, &["dune_cart"]);
    assert_eq!(moved.text("seat0.exit"), "-1.7,0,0 ~ 2,0,0 ~ 0,0,-3 ~ 0,2.2,0");
}

#[test]
fn naming_another_sound_replaces_the_mods_and_going_back_removes_the_files() {
    let (project, before) = cart();
    project.replace(RECIPE, "kind: vehicle\n", "kind: vehicle\nsound: builtin:straight_six\n");
    let after = exported(&project, &["dune_cart"]);
    assert!(after.differences(&before).iter().all(|name| name.starts_with("engine.")));
    assert!(!after.text("engine.gear1").contains("cart/") && !after.0.contains_key("engine.gear2"));
    let sounds = project.dir().join("mod/Unity/Sounds");
    assert!(files_under(&sounds).contains(&format!("{}.wav", after.text("engine.sound_start"))));

    project.replace(RECIPE, "sound: builtin:straight_six\n", "");
    assert_eq!(exported(&project, &["dune_cart"]), before);
    assert_eq!(files_under(&sounds), [""; 0]);
}

#[test]
fn any_name_stays_text_in_every_file() {
    let name = "../a\"/><b c='&'>: #{x}, $y\nz";
    let escaped = "../a&quot;/>&lt;b c='&amp;'>: #{x}, $y&#10;z";
    let folder = Sandbox::new();
    let xml = format!(
        "<vehicles><vehicle name=\"{escaped}\"><property name=\"{escaped}\" value=\"{escaped}\"/></vehicle></vehicles>"
    );
    let (project, report) = imported(&folder.write("odd.xml", xml));
    assert_eq!(exported(&project, &[report["vehicles"][0]["recipe"].as_str().unwrap()]).text(name), name);
    for (file, tag) in [("vehicles", "vehicle"), ("entityclasses", "entity_class")] {
        let text = project.read(&format!("mod/Config/{file}.xml"));
        let document = roxmltree::Document::parse(&text).unwrap();
        assert_eq!(document.descendants().find(|node| node.has_tag_name(tag)).unwrap().attribute("name"), Some(name));
    }
    assert_eq!(project.read("mod/Config/Localization.txt").lines().count(), 4);
    let is_plain = |file: &String| file.chars().all(|letter| letter.is_ascii_alphanumeric() || "/._-".contains(letter));
    assert!(files_under(project.dir()).iter().all(is_plain));
    run(project.paddock().arg("map"));
}

#[test]
fn a_seat_keeps_the_mods_pose_through_edits_and_a_new_seat_gets_the_games() {
    let seat = |index: usize, pose: u32| {
        format!(
            r#"<property class="seat{index}"><property name="pose" value="{pose}"/><property name="position" value="0, .3, -{index}"/></property>"#
        )
    };
    let folder = Sandbox::new();
    let xml = format!(r#"<vehicle name="vehicleQuad">{}{}{}</vehicle>"#, seat(0, 30), seat(1, 21), seat(2, 51));
    let (project, _) = imported(&folder.write("quad.xml", xml));
    let edits = "seats: { seat1: null, extra: { hips: { along: 1 m, up: 1 m }, allow: [seat] } }";
    project.write("recipes/edited.yaml", format!("extends: quad\n{edits}\n"));
    let after = exported(&project, &["edited"]);
    assert_eq!([0, 1, 2].map(|seat| after.text(&format!("seat{seat}.pose"))), ["30", "51", "42"]);
}

fn comments(xml: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(xml).unwrap();
    document
        .descendants()
        .filter(|node| node.is_comment())
        .map(|node| node.text().unwrap().replace("\r\n", "\n"))
        .collect()
}

#[test]
fn every_comment_comes_out_once_as_it_was_written_and_beside_what_it_was_about() {
    let awkward = "\n\t$top_speed ${x} # a: [b\n\n...\nkind: prop\n  ]]> <property name=\"x\" value=\"&\"/> é 鈴 🚗 \n";
    let xml = format!(
        r#"<!-- By Sam. Share alike. -->
<configs> <!-- top -->
  <append xpath="/vehicles">
    <!-- the first -->
    <vehicle name="vehicleOne">
      <!--{awkward}-->
      <property name="velocityMax_turbo" value="9, 3, 12, 4"/> <!-- was 20 -->
      <!-- seats -->
      <property class="seat0"><!----></property>
    </vehicle> <!-- end of one -->
    <!-- the second -->
    <vehicle name="vehicleTwo"/>
  </append>
  <!-- stock brakes -->
  <set xpath="//vehicle[@name='vehicleMinibike']/property[@name='brakeTorque']/@value">9<!-- not 5 -->00</set>
  <set xpath="//vehicle[@name='vehicleOne']/*/@value">10, 3, 12, 4</set>
</configs>
<!-- the end -->"#
    );
    let folder = Sandbox::new();
    let (project, report) = imported(&folder.write("mod.xml", xml.replace('\n', "\r\n")));
    assert_eq!((&report["other_patches"], &report["vehicles"][0]["unused"]), (&1.into(), &serde_json::json!([])));
    let [one, two] = [&["one", "--set", "top_speed=11m/s", "--set", "lock=30deg"][..], &["two"]].map(|arguments| {
        exported(&project, &[arguments, &["--force"]].concat());
        project.read("mod/Config/vehicles.xml")
    });
    assert_eq!(comments(&two), [" the second ", " the end "]);
    let [mut written, mut kept] = [comments(&xml), [comments(&one), comments(&two)].concat()];
    written.sort();
    kept.sort();
    assert_eq!(kept, written);
    let unbroken = one.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(
        one.contains(r#"value="11, 3, 12, 4"/> <!-- was 20 -->"#) && one.contains(">900<!-- not 5 --></set>"),
        "{one}"
    );
    assert!(unbroken.contains("<!-- seats --> <property class") && unbroken.contains("brakes --> <set"), "{one}");
}

#[test]
fn unseen_characters_in_a_comment_cannot_end_the_recipes_text() {
    let folder = Sandbox::new();
    let xml = "<vehicle name=\"vehicleOdd\"><!--a\rkind: prop\u{85}b\u{2028}c\u{feff}\u{7f}--></vehicle>";
    let (project, _) = imported(&folder.write("odd.xml", xml));
    exported(&project, &["odd"]);
    assert_eq!(comments(&project.read("mod/Config/vehicles.xml")), ["a\nkind: prop&#133;b&#8232;c&#65279;&#127;"]);
}

#[test]
fn a_stray_byte_in_a_comment_is_a_warning_and_the_rest_of_the_comment_is_kept() {
    let project = Sandbox::new();
    project.write("mod.xml", b"<vehicle name=\"vehicleOld\"><!-- f\xfcr Sam --></vehicle>");
    let said = exits(project.paddock().args(["import", "7dtd", "mod.xml", "-o", "."]), 0).stderr;
    assert!(String::from_utf8(said).unwrap().contains("this comment has a byte that is not UTF-8"));
    exported(&project, &["old"]);
    assert_eq!(comments(&project.read("mod/Config/vehicles.xml")), [" f\u{fffd}r Sam "]);
}

#[test]
#[ignore = "needs PADDOCK_CORPUS"]
fn the_real_bobcat_comes_out_unchanged() {
    let file = corpus().join("7dtd/bobcat.xml");
    assert_eq!(exported(&imported(&file).0, &["bobcat"]), written(&file, 0));
}

#[test]
fn food_and_a_larger_store_come_back_from_a_mod() {
    let project = Sandbox::new();
    project.write(
        "recipes/mine.yaml",
        "extends: builtin:bicycle\nfood: { lasts: 500 s, under_turbo: 125 s }\nstorage: 4\nexpansions: 1",
    );
    let written = exported(&project, &["mine"]);
    assert_near(&written.numbers("pedals.foodDrain"), &[0.2, 0.8]);
    let (back, _) = imported(&project.dir().join("mod/Config/vehicles.xml"));
    let upkeep = super::baked(&back, "mine").0.upkeep;
    let food = upkeep.food.unwrap();
    assert_eq!((food.lasts, food.under_turbo, upkeep.expansions, upkeep.keypad), (500.0, 125.0, 1, true));
}
