//! Every kind of text file, as UTF-16 and with bytes that are not UTF-8.

use std::fs;

use crate::support::{Sandbox, exits, fails, files_under, root, run};

const FILES: [(&str, &str); 7] = [
    ("paddock.yaml", "# côté\n{}\n"),
    ("recipes/look.yaml", "kind: palette # 20°\nimport: { a: a.gpl, b: b.pal }\nmaterials: { x: a.red, y: b.2 }\n"),
    ("recipes/a.gpl", "GIMP Palette\r\nName: Équipe\r\n255 0 77\tRed\r\n"),
    ("recipes/b.pal", "JASC-PAL\n0100\n2\n0 0 0\n200 30 40\n"),
    ("recipes/road.yaml", "kind: track\nterrain: { extent: 50 }\ncentreline: { file: road.txt, closed: false }\n"),
    ("recipes/road.txt", "# Tracé\r\nx\ty\tname\r\n0\t0\tdépart\r\n90\t0\t\r\n200\t9\tarrivée\r\n"),
    (
        "recipes/block.yaml",
        "kind: prop\nparts:\n  # là\n  a: { box: { along: [0, 1], up: [0, 1], across: [0, 1] }, material: x }\n",
    ),
];

fn utf16(text: &str, in_order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(in_order).collect()
}

fn unicode(text: &str) -> Vec<u8> {
    utf16(text, u16::to_le_bytes)
}

/// Windows-1252, of text that is all in Latin-1.
fn ansi(text: &str) -> Vec<u8> {
    text.chars().map(|letter| u8::try_from(letter).unwrap()).collect()
}

fn project(save: fn(&str) -> Vec<u8>) -> Sandbox {
    let sandbox = Sandbox::new();
    FILES.iter().for_each(|(file, text)| drop(sandbox.write(file, save(text))));
    sandbox
}

#[test]
fn a_project_builds_to_the_same_bytes_however_it_was_saved() {
    let built = |save| {
        let sandbox = project(save);
        run(sandbox.paddock().arg("build"));
        assert!(sandbox.read("out/map/look.json").contains("#c81e28"));
        let out = sandbox.dir().join("out/map");
        files_under(&out).into_iter().map(|file| fs::read(out.join(file)).unwrap()).collect::<Vec<_>>()
    };
    let clean = built(|text| text.into());
    assert!(built(unicode) == clean && built(|text| utf16(text, u16::to_be_bytes)) == clean && built(ansi) == clean);
}

#[test]
fn a_stray_byte_in_what_is_used_is_refused_with_its_file_and_line() {
    for (file, text, place) in [
        ("paddock.yaml", "\ndéliver: {}\n", "paddock.yaml:2:2"),
        ("recipes/block.yaml", "kind: prop\nparts:\n  côté: { use: a }\n", "block.yaml:3:4"),
        ("recipes/block.yaml", "kind: prop\nlet:\n  a: |\n    x\n    é\n", "block.yaml:5:5"),
        ("recipes/block.yaml", "kind: prop\nparts:\u{a0}{ a: 1 }\n", "block.yaml:2:7"),
        ("recipes/a.gpl", "GIMP Palette\n41 173 255\tBleu été\n", "`a.gpl`: line 2"),
        ("recipes/road.txt", "x;y\n0;0\n1\u{a0}000;0\n2000;9\n", "road.txt:3"),
        ("recipes/road.txt", "x,y,bank °\n0,0,0\n90,0,1\n200,9,0\n", "road.txt:1"),
        ("recipes/road.txt", "{ \"type\": \"LineString\",\n\"coordinates\": [[7°, 45]] }", "road.txt:2"),
        ("recipes/road.txt", "<gpx><rte>\n<rtept lat='45°' lon='7'/></rte></gpx>", "road.txt:2"),
    ] {
        let sandbox = project(|text| text.into());
        sandbox.write(file, ansi(text));
        let message = fails(sandbox.paddock().arg("build"));
        assert!(message.contains(place) && message.contains("a byte that is not UTF-8"), "{text}\n{message}");
    }
}

#[test]
fn a_zero_byte_does_not_end_a_recipe_early() {
    let sandbox = project(|text| text.into());
    sandbox.write("recipes/block.yaml", format!("{}\0  b: {{ use: builtin:wall }}\n", FILES[6].1));
    assert!(fails(sandbox.paddock().arg("build")).contains("zero byte"));
}

#[test]
fn diff_reads_text_that_an_editor_saved_as_utf16() {
    let (old, new) = (project(unicode), project(|text| text.into()));
    run(old.paddock().arg("build"));
    old.write("out/map/block.json", unicode(&old.read("out/map/block.json")));
    exits(new.paddock().args(["diff", "--old"]).arg(old.dir().join("out")), 0);
}

#[test]
fn saving_a_tuned_vehicle_changes_no_other_byte_and_a_save_may_be_utf16() {
    let car =
        |mass: &str| format!("# côté 20°\r\nextends: builtin:car\r\nmotion: {{ wheeled: {{ mass: {mass} }} }} # é\r\n");
    let sandbox = Sandbox::new();
    let yard = "extends: builtin:outdoors\nground: { size: 90 m, material: concrete }\nplayer: { seated_in: car }\n\
                vehicles: { car: { use: car } }\n";
    sandbox.write("recipes/yard.yaml", yard);
    let play = |script: Vec<u8>| {
        let script = sandbox.write("a.play", script);
        exits(sandbox.paddock().args(["play", "--headless", "--save", "save.json", "--script"]).arg(script), 0).stderr
    };
    for save in [ansi, unicode] {
        let file = sandbox.write("recipes/car.yaml", save(&car("1300 kg")));
        run(sandbox.paddock().arg("build"));
        play(save("tune mass 1450 # légère\ntune save"));
        assert_eq!(fs::read(file).unwrap(), save(&car("1450 kg")));
    }
    let saved = fs::read_to_string(root().join("tests/product/garage/version-1.json")).unwrap();
    sandbox.write("save.json", unicode(&saved));
    assert_eq!(String::from_utf8(play("wait 0.1".into())).unwrap(), "");
    let edited = ansi(&saved.replace("bike", "vélo"));
    let file = sandbox.write("save.json", &edited);
    assert!(String::from_utf8(play("wait 0.1".into())).unwrap().contains("not UTF-8"));
    assert_eq!(fs::read(file).unwrap(), edited);
}
