//! Recipes as people save them, and recipes past the limits.

use crate::support::{Sandbox, fails, files_under, run};

const SIGN: &str = "kind: prop
let:
  größe: 1.5
parts:
  board:
    box: { along: [0, 0.05], up: [0, größe], across: [-2, 2] }
    material: iron
  words:
    text:
      text: |
        Café Señal
        Αθήνα Москва
      height: 0.2
      centre: { along: 0.05, up: 0.8 }
    material: line_white
";
const YARD: &str = "kind: track
centreline: { file: mes données/tracé 鈴鹿.csv }
features:
  sign: { use: Señal 鈴鹿, at: 50, side: left }
";
const LINE: &str = "0,0\n100,0\n200,10\n300,40\n";

/// As macOS stores a file's name.
fn accents_apart(text: &str) -> String {
    text.replace('é', "e\u{301}").replace('ñ', "n\u{303}").replace('ö', "o\u{308}").replace('ή', "η\u{301}")
}

/// Every file of `out/map`, from a project whose paths and recipes went through these.
fn built(path: fn(&str) -> String, recipe: fn(&str) -> String) -> Vec<(String, Vec<u8>)> {
    let sandbox = Sandbox::new();
    sandbox.write(&path("my game/recipes/Señal 鈴鹿.yaml"), recipe(SIGN));
    sandbox.write(&path("my game/recipes/yard.yaml"), recipe(YARD));
    sandbox.write(&path("my game/recipes/mes données/tracé 鈴鹿.csv"), LINE);
    run(sandbox.paddock().args(["map", "--recipes", "my game/recipes"]));
    let out = sandbox.dir().join("my game/out/map");
    files_under(&out).into_iter().map(|file| (file.clone(), std::fs::read(out.join(file)).unwrap())).collect()
}

#[test]
fn every_way_of_saving_gives_the_same_bytes() {
    let same = str::to_owned;
    let clean = built(same, same);
    let sign = &clean.iter().find(|(name, _)| name == "Señal 鈴鹿.json").unwrap().1;
    assert_eq!(serde_json::from_slice::<serde_json::Value>(sign).unwrap()["bounds"]["max"][1], 1.5);

    let windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n").replace("données/", "données\\"));
    let quoted = |text: &str| text.replace("1.5", "\"1.5\"").replace("0.05", "'0.05'").replace("50", "\"50\"");
    assert!(built(|path| path.replace(".yaml", ".yml"), windows) == clean, "from Windows");
    assert!(built(same, quoted) == clean, "with quoted numbers");
    assert!(built(accents_apart, same) == clean, "with names from macOS");
    assert!(built(same, accents_apart) == clean, "with text pasted on macOS");
}

fn refusal(recipe: &str) -> String {
    let sandbox = Sandbox::new();
    sandbox.write("recipes/bad.yaml", recipe);
    let message = fails(sandbox.paddock().args(["build", "bad"]));
    assert!(message.contains("bad.yaml"), "{message}");
    message
}

#[test]
fn what_yaml_would_misread_is_refused_with_its_cause() {
    let cases = [
        (SIGN.replace("  board:", "\tboard:"), "indented with a tab"),
        (SIGN.replace("up: 0.8", "up:0.8"), "a space after this colon"),
        (SIGN.replace("height: 0.2", "height:0.2"), "a space after this colon"),
        (SIGN.replace("  größe: 1.5", "<<<<<<< HEAD\n  größe: 1\n=======\n  größe: 2\n>>>>>>> main"), "merge conflict"),
        (SIGN.replace("material: iron", "<<: { material: iron }"), "YAML's merge key"),
        ("extends: vehicles/car.yaml".to_owned(), "without its folder or ending: `car`"),
        (SIGN.replace("1.5", "1,5"), "write decimals with a point"),
        (SIGN.replace("up: 0.8", "up: 0,8"), "write decimals with a point"),
        (SIGN.replace("[0, größe]", "[0, 1,5]"), "write decimals with a point"),
        (SIGN.replace("Café", "鈴鹿"), "the font has no '鈴'"),
        ("kind: palette\ncolours:\n  orange: #ff8800\n".to_owned(), "quote it: \"#ff8800\""),
        ("kind: palette\nmaterials:\n  a: { colour: #ff8800 }\n".to_owned(), "quote it: \"#ff8800\""),
        ("extends: builtin:dust\nmodules:\n  a:\n    colour: [red, #ff8800]\n".to_owned(), "quote it: \"#ff8800\""),
        ("extends: builtin:dust\nmodules:\n  a:\n    colour:\n      - #ff8800\n".to_owned(), "quote it: \"#ff8800\""),
    ];
    for (recipe, cause) in cases {
        let message = refusal(&recipe);
        assert!(message.contains(cause), "{recipe}\n{message}");
    }
}

#[test]
fn a_recipe_past_a_limit_is_refused_with_the_limit() {
    let part = |keys: &str| format!("kind: prop\nparts:\n  a: {{ material: iron, {keys} }}\n");
    let coil =
        "{ repeat: 2000, along: 100 m * cos(index * 80 deg), across: 100 m * sin(index * 80 deg), up: index * 20 cm }";
    let cases = [
        (format!("kind: prop\n#{}", "-".repeat(2 << 20)), "the limit of 2 MiB"),
        (format!("kind: prop\nlet: {{ a: {}{} }}", "[".repeat(64), "]".repeat(64)), "nested more than 64 deep"),
        (part("repeat: 100001, sphere: { radius: 1 }"), "more than 100000 copies"),
        (part("ring: { count: 360 }, sphere: { radius: 1, segments: 256 }"), "over 2000000 triangles"),
        (
            part(&format!("sweep: {{ radius: 5 cm, segments: 256, bend: 20 m, path: [{coil}] }}")),
            "over 2000000 triangles",
        ),
        (part("ring: { count: 30 }, mirror: across, sphere: { radius: 1, segments: 256 }"), "with its 60 copies"),
        (
            part("ring: { count: 360 }, mirror: [along, across], use: builtin:grandstand")
                .replace("material: iron,", ""),
            "with its 1440 copies",
        ),
        ("kind: sound\nduration: 121 s\noutput: 0".to_owned(), "from 0 to 120 s"),
    ];
    for (recipe, limit) in cases {
        let message = refusal(&recipe);
        assert!(message.contains(limit), "{limit}: {message}");
    }
}

#[test]
fn a_recipe_full_of_faults_gets_the_first_fifty() {
    let unknown_keys: String = (0..5000).map(|number| format!("key_{number}: 1\n")).collect();
    assert_eq!(refusal(&format!("kind: prop\n{unknown_keys}")).matches("unknown key").count(), 50);
    assert_eq!(refusal(&"kind: prop\n".repeat(5000)).matches("is given twice").count(), 50);
}
