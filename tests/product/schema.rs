//! `paddock schema`, as a validator and an editor take it.

use std::path::PathBuf;

use serde_json::{Value, json};

use crate::support::{Sandbox, fails, files_under, node, root, run};

fn examine_files(sandbox: &Sandbox, files: impl IntoIterator<Item = PathBuf>) -> Vec<Value> {
    run(sandbox.paddock().args(["schema", "-o", "schema.json"]));
    let report = run(node().arg("checks/editor.mjs").arg(sandbox.dir().join("schema.json")).args(files));
    serde_json::from_str(&report).unwrap()
}

fn examine<'a>(recipes: impl IntoIterator<Item = &'a str>) -> Vec<Value> {
    let sandbox = Sandbox::new();
    let write = |(number, text)| sandbox.write(&format!("{number}.yaml"), text);
    examine_files(&sandbox, recipes.into_iter().enumerate().map(write))
}

fn assert_sound(results: &[Value]) {
    for result in results {
        assert_eq!((&result["valid"], &result["problems"]), (&json!(true), &json!([])), "{}", result["file"]);
    }
}

#[test]
fn the_schema_goes_to_stdout_or_a_file_with_no_project() {
    let sandbox = Sandbox::new();
    assert_eq!(run(sandbox.paddock().args(["schema", "-o", "schema.json"])), "");
    assert_eq!(run(sandbox.paddock().arg("schema")), sandbox.read("schema.json"));
    let message = fails(sandbox.paddock().args(["schema", "-o", "schema.json/a.json"]));
    assert!(message.contains("cannot write schema.json/a.json"), "{message}");
}

#[test]
fn a_new_project_has_the_schema_and_keeps_an_editors_settings() {
    let sandbox = Sandbox::new();
    sandbox.write("old/.vscode/settings.json", "// Mine\n{}");
    run(sandbox.paddock().args(["new", "old"]));
    assert_eq!(sandbox.read("old/.vscode/settings.json"), "// Mine\n{}");
    run(sandbox.paddock().args(["new", "game"]));
    let settings: Value = serde_json::from_str(&sandbox.read("game/.vscode/settings.json")).unwrap();
    let schema = settings["yaml.schemas"].as_object().unwrap().keys().next().unwrap();
    assert_eq!(sandbox.read(&format!("game/{schema}")), run(sandbox.paddock().arg("schema")));
}

#[test]
fn every_shipped_recipe_is_valid() {
    let folders = ["recipes", "starter", "tests/driving", "tests/play/recipes", "tests/bench/recipes"];
    let files = folders.map(|folder| root().join(folder)).into_iter().flat_map(|folder| {
        files_under(&folder).into_iter().filter(|file| file.ends_with(".yaml")).map(move |file| folder.join(file))
    });
    let results = examine_files(&Sandbox::new(), files);
    assert!(results.len() > 80);
    assert_sound(&results);
}

#[test]
fn what_the_language_allows_builds_and_is_valid() {
    let recipes = [
        (
            "posts",
            "kind: Prop
let: { tall: '1.5', span: [0, 10 cm], look: { material: iron, box: { along: $span, up: $span, across: $span } }, way: across }
parts:
  foot: $look
  post:
    repeat: { row: 2 }
    cylinder: { let: { r: 2 cm }, from: {}, to: { up: tall * 1 m }, radius: 'max(r, 1 cm)', segments: '8' }
    at: { along: row * 9 cm }
    mirror: $way
    flat: yes
    material: iron
  rope: { sweep: { radius: 1 cm, path: [{ repeat: 3, along: index * 1 m }] }, material: iron, allow: [Floating] }
  number: { text: { text: 42, height: 10 cm }, material: iron }",
        ),
        ("fewer", "extends: posts\nlet: { tall: 2 }\nparts: { rope: null, post: { cylinder: { segments: null } } }"),
        ("heavy", "extends: [builtin:car]\nmotion: { wheeled: { mass: 2 t, assists: { turn_in: ~ } } }\nsounds:"),
        ("puff", "extends: builtin:dust\ntexture: Flame\ndraw: { billboard: }"),
    ];
    let sandbox = Sandbox::new();
    let files = recipes.map(|(name, text)| sandbox.write(&format!("recipes/{name}.yaml"), text));
    run(sandbox.paddock().args(["build", "posts", "fewer", "heavy", "puff"]));
    assert_sound(&examine_files(&sandbox, files));
}

#[test]
fn a_wrong_key_or_word_is_the_one_thing_flagged() {
    let cases = [
        ("kind: palette\nmaterials: { rope: { rougness: 1 } }", "Property rougness is not allowed"),
        ("kind: prop\nparts: { a: { box: { bevle: 1 } } }", "Property bevle is not allowed"),
        ("kind: prop\nseats: {}", "Property seats is not allowed"),
        ("kind: prop\nparts: { a: { at: { repeat: 2 } } }", "Property repeat is not allowed"),
        ("kind: prop\nparts: { a: { box: { up: [1, 2, 3] } } }", "too many items"),
        ("kind: prop\nparts: { a: { at: here } }", "Expected a map or $name"),
        ("kind: prop\nparts: { a: { mirror: up } }", "Valid values: \"along\", \"across\""),
        ("kind: track\ncentreline: { points: [{ alnog: 1 }] }", "Property alnog is not allowed"),
        ("kind: level\nrace: { racers: { a: { line: fast } } }", "Valid values: \"centre\", \"racing\""),
        ("kind: sound\nnodes: { a: { lowpass: { centre: 1 } } }", "Property centre is not allowed"),
        ("kind: sound\nnodes: { a: { engine: { cilinders: 6 } } }", "Property cilinders is not allowed"),
        ("kind: effect\nmodules: { a: { launch: { sped: 1 } } }", "Property sped is not allowed"),
        ("kind: rig\nbones: { hand.x: a }", "Property hand.x is not allowed"),
        ("kind: pose\ncomfort: { elbo: [1, 2] }", "Property elbo is not allowed"),
        ("extends: builtin:car\nlife: 1 s", "Property life is not allowed"),
        ("extends: mine\nmotion: { wheeled: { tyres: { gripp: 1 } } }", "Property gripp is not allowed"),
        ("extends: mine\nwheeles: {}", "Property wheeles is not allowed"),
        ("deliveries: { a: { asset: { nmae: car }, to: game } }", "Property nmae is not allowed"),
        ("parts: {}", "Missing property \"kind\""),
    ];
    for ((recipe, message), result) in cases.iter().zip(examine(cases.map(|case| case.0))) {
        let problems = result["problems"].as_array().unwrap();
        let is_named = matches!(&problems[..], [only] if only.as_str().unwrap().contains(message));
        assert!(result["valid"] == false && is_named, "{recipe}\n{result}");
    }
}

#[test]
fn an_editor_completes_the_keys_and_words_of_that_place() {
    // Each with a completion, the text that it inserts, and one that does not belong.
    let cases = [
        ("kind: ▮", "vehicle", "vehicle", "box"),
        ("extends: ▮", "builtin:car", "builtin:car", "vehicle"),
        ("extends: builtin:car\n▮", "seats", "seats:\n  ", "centreline"),
        ("extends: mine\nmotion:\n  wheeled:\n    ▮", "mass", "mass: ", "let"),
        ("kind: prop\nparts:\n  post:\n    ▮", "cylinder", "cylinder:\n  ", "radius"),
        ("kind: prop\nparts:\n  post:\n    rep▮", "repeat", "repeat: ", "radius"),
        ("deliveries:\n  a:\n    ▮", "ladder", "ladder:\n  ", "kind"),
        ("kind: track\nrails:\n  where: ▮", "straights", "straights", "left"),
        ("kind: sound\nnodes:\n  a:\n    lowpass:\n      ▮", "cutoff", "cutoff: ", "cylinders"),
        ("kind: vehicle\nseats:\n  a:\n    ▮", "recline", "recline: ${1:20 deg}", "hub"),
    ];
    for ((recipe, label, inserted, absent), result) in cases.iter().zip(examine(cases.map(|case| case.0))) {
        let completions = &result["completions"];
        assert!(completions[label] == *inserted && completions[absent].is_null(), "{recipe}\n{completions}");
    }
}

#[test]
fn an_editor_explains_a_key_with_its_unit_and_default() {
    let cases = [
        ("extends: mine\nseats: { a: { rec▮line: 5 } }", "from upright.\n\nValue: angle (`deg`). Default: `20 deg`."),
        ("kind: prop\nparts: { a: { box: { u▮p: [0, 1] } } }", "Value: span (`m`). Required.\n\n*span*: `[from, to]`"),
        (
            "kind: sound\nnodes: { a: { comb: { dam▮ping: 5 } } }",
            "From 20 to 24000 Hz.\n\nValue: formula. Default: `6000 Hz`.",
        ),
        ("kind: effect\nble▮nd: alpha", "`additive`: Particles add their light"),
    ];
    for ((recipe, text), result) in cases.iter().zip(examine(cases.map(|case| case.0))) {
        assert!(result["hover"]["value"].as_str().unwrap().contains(text), "{recipe}\n{}", result["hover"]);
    }
}

#[test]
fn every_link_into_the_reference_finds_its_heading() {
    let docs = root().join("docs");
    let read = |page: &str| std::fs::read_to_string(docs.join(page)).unwrap();
    let mut links = 0;
    for page in files_under(&docs).iter().filter(|page| page.ends_with(".md")) {
        let text = read(page);
        for link in text.split("](reference/").skip(1).filter_map(|rest| rest.split(')').next()) {
            let (target, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = read(&format!("reference/{target}")).to_lowercase().replace(['`', '.'], "");
            let has_heading = target.lines().any(|line| line.ends_with(&format!("# {anchor}")));
            assert!(anchor.is_empty() || has_heading, "{page}: {link}");
            links += 1;
        }
    }
    assert!(links > 20);
}
