use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use paddock_formats::Out;
use rand::Rng;
use rand::seq::IndexedRandom;
use serde::Deserialize;

use crate::units::Length;
use crate::{
    Built, Builtins, Generator, Job, Kind, Named, Node, OneOf, Project, Recipe, Result, SVG_MARK, Spanned, random,
};

/// A generator that writes out what it read.
const ECHO: Generator = Generator::new("gen-map", "map", &[Kind::Prop, Kind::Vehicle, Kind::Level], echo);
const READER: Generator = Generator::new("gen-pose", "pose", &[Kind::Rig], |job| {
    job.baked_bytes("map/a.svg").map(|bytes| job.write("copy.bin", bytes))
});

#[derive(Deserialize)]
struct Spec {
    #[serde(default)]
    parts: Named<OneOf<Source, Extra>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Source {
    Size(Length),
    List(Vec<u8>),
    File(Spanned<String>),
    Use(Spanned<String>),
    Vehicle(Spanned<String>),
}

#[derive(Deserialize)]
struct Extra {
    with: Option<Node>,
}

fn describe(job: &Job, recipe: &Recipe) -> Result<String> {
    let describe_part = |(name, part): (Spanned<String>, OneOf<Source, Extra>)| {
        let value = match part.variant {
            Source::Size(size) => size.0.to_string(),
            Source::List(items) => format!("{items:?}"),
            Source::File(path) => String::from_utf8_lossy(&job.read_file(&path)?).into_owned(),
            Source::Use(name) => describe(job, &job.load_with(&name, Kind::Prop, part.rest.with.as_ref())?)?,
            Source::Vehicle(name) => job.need(&name, Kind::Vehicle),
        };
        Ok(format!("{name}={value}"))
    };
    Ok(recipe.decode::<Spec>()?.parts.into_iter().map(describe_part).collect::<Result<Vec<_>>>()?.join(" "))
}

fn echo(job: &Job) -> Result<()> {
    job.write(&format!("{}.svg", job.name()), format!("{SVG_MARK} {}", describe(job, job.recipe())?));
    Ok(())
}

struct Folder(tempfile::TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(file, text)| folder.write(&format!("recipes/{file}"), text));
        folder
    }

    fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    fn write(&self, file: &str, text: &str) {
        fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        fs::write(self.path(file), text).unwrap();
    }

    fn project(&self, out: &str) -> Result<Project> {
        let builtins: [(&str, &[u8]); 3] = [
            ("stock/van.yaml", b"kind: vehicle\nparts: { load: { use: crate }, plate: { file: ../plate.txt } }"),
            ("stock/crate.yaml", b"kind: prop\nparts: { side: { size: 1 } }"),
            ("plate.txt", b"AB12"),
        ];
        Project::open(
            self.path("recipes"),
            self.path(out),
            Builtins::new(builtins.map(|(path, text)| (path.into(), text))),
        )
    }

    fn build(&self) -> Result<Built> {
        self.project("out")?.build(&[ECHO, READER], &[])
    }

    fn built(&self, name: &str) -> String {
        let bytes = Out::open(self.path("out")).unwrap().bytes(&format!("map/{name}.svg")).unwrap();
        String::from_utf8(bytes).unwrap().replace(SVG_MARK, "").trim().to_owned()
    }

    fn snapshot(&self, out: &str) -> BTreeMap<PathBuf, Vec<u8>> {
        let entries =
            walkdir::WalkDir::new(self.path(out)).into_iter().filter_entry(|entry| entry.file_name() != ".cache");
        let files = entries.map(|entry| entry.unwrap().into_path()).filter(|path| path.is_file());
        files.map(|path| (path.strip_prefix(self.path(out)).unwrap().to_owned(), fs::read(path).unwrap())).collect()
    }
}

const BASE: &str = "kind: prop\nabstract: true\nlet: { low: 1 m, high: low * 2 }
parts: { top: { size: high }, row: { list: [1, 2] }, old: { size: 5 }, swap: { size: 3 } }";

#[test]
fn extends_merges_maps_replaces_lists_and_variants_and_binds_late() {
    let child = "extends: base\nlet: { low: 4 m }\nparts: { row: { list: [9] }, old: null, swap: { list: [] }, new: { size: low } }";
    let folder = Folder::with(&[("base.yaml", BASE), ("a.yaml", child)]);
    assert_eq!(folder.build().unwrap().built, ["a"]);
    assert_eq!(folder.built("a"), "top=8 row=[9] swap=[] new=4");

    let mut project = folder.project("out").unwrap();
    project.set("a.low=50cm").unwrap();
    project.build(&[ECHO], &[]).unwrap();
    assert_eq!(folder.built("a"), "top=1 row=[9] swap=[] new=0.5");
    assert!(project.set("lwo=1").unwrap_err().to_string().contains("did you mean `low`?"));
}

#[test]
fn a_null_that_just_misses_a_key_of_the_base_gets_a_warning() {
    let child = "extends: base\nparts: { swpa: null, old: null, never_there: null }";
    let folder = Folder::with(&[("base.yaml", BASE), ("a.yaml", child)]);
    let warnings = folder.build().unwrap().warnings;
    assert_eq!(warnings.iter().map(|each| each.message()).collect::<Vec<_>>(), ["there is no `swpa` to delete"]);
    assert!(warnings.to_string().contains("did you mean `swap`?"));
}

#[test]
fn use_passes_parameters_in_the_callers_own_names() {
    let caller = "kind: prop\nlet: { low: 3 m }\nparts: { x: { use: base, with: { low: low + 1 m } } }";
    let folder = Folder::with(&[("base.yaml", BASE), ("a.yaml", caller)]);
    folder.build().unwrap();
    assert!(folder.built("a").starts_with("x=top=8 "));
    folder.write("recipes/a.yaml", &caller.replace("with: { low", "with: { lo"));
    assert!(folder.build().err().unwrap().to_string().contains("unknown parameter `lo`"));
}

#[test]
fn a_builtin_that_is_named_is_built_and_uses_the_projects_props() {
    let folder = Folder::with(&[("a.yaml", "kind: level\nparts: { x: { vehicle: builtin:van } }")]);
    folder.build().unwrap();
    assert_eq!((&*folder.built("a"), &*folder.built("van")), ("x=van", "load=side=1 plate=AB12"));
    folder.write("recipes/crate.yaml", "extends: builtin:crate\nparts: { side: { size: 2 } }");
    folder.build().unwrap();
    assert_eq!(folder.built("van"), "load=side=2 plate=AB12");
    folder.write("recipes/van.yaml", "kind: vehicle");
    assert!(folder.build().err().unwrap().to_string().contains("has a `van` of its own"));
}

#[test]
fn recipes_as_people_save_them_give_the_same_result() {
    let saved =
        "\u{feff}---\r\n\r\nkind: Prop\r\nparts:\r\n  x: { size: \"2\" }\r\n  y: { file: data\\n é.txt }\r\n...\r\n";
    let folder =
        Folder::with(&[("my props/Señal 1.YML", saved), ("my props/data/n é.txt", "hello"), (".#a.yaml", "{")]);
    folder.build().unwrap();
    assert_eq!(folder.built("Señal 1"), "x=2 y=hello");
}

#[cfg(unix)]
#[test]
fn an_editors_lock_is_passed_over_but_another_broken_link_is_not() {
    let folder = Folder::with(&[("a.yaml", "kind: prop")]);
    std::os::unix::fs::symlink("user@host.123:456", folder.path("recipes/.#a.yaml")).unwrap();
    assert_eq!(folder.build().unwrap().built, ["a"]);
    std::os::unix::fs::symlink("gone", folder.path("recipes/shared")).unwrap();
    assert!(folder.build().err().unwrap().to_string().contains("shared"));
}

#[test]
fn names_that_would_not_work_everywhere_are_refused() {
    let cases = [("sub/A.yaml", "same name"), ("b.c.yaml", "'.'"), ("Com1.yaml", "Windows"), ("x?.yaml", "'?'")];
    // Windows cannot have the last two at all.
    for (file, cause) in cases.into_iter().take(if cfg!(windows) { 2 } else { 4 }) {
        let message =
            Folder::with(&[("a.yaml", "kind: prop"), (file, "kind: prop")]).build().err().unwrap().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_failed_build_reports_every_recipe_and_changes_nothing() {
    let folder = Folder::with(&[("a.yaml", "kind: prop"), ("b.yaml", "kind: prop"), ("rig.yaml", "kind: rig")]);
    folder.build().unwrap();
    let before = folder.snapshot("out");
    folder.write("recipes/a.yaml", "kind: prop\nparts: { x: { file: gone.txt } }");
    folder.write("recipes/b.yaml", "kind: prop\nparts: { x: { size: 1 } }");
    folder.write("recipes/c.yaml", "extends: c");
    let errors = folder.build().err().unwrap();
    let starts: Vec<&str> = errors.iter().map(|error| &error.message()[..18]).collect();
    assert_eq!(starts, ["cannot read `gone.", "`c` extends itself"]);
    assert_eq!(folder.snapshot("out"), before);
}

#[test]
fn a_build_removes_its_own_leftovers_and_nothing_else() {
    let folder = Folder::with(&[("a.yaml", "kind: prop"), ("b.yaml", "kind: prop")]);
    folder.write("out/map/mine.svg", "<svg/>");
    folder.write("out/map/cloned.svg", SVG_MARK);
    assert_eq!(folder.build().unwrap().removed, ["map/cloned.svg"]);
    fs::remove_file(folder.path("recipes/b.yaml")).unwrap();
    folder.write("out/map/my_copy.svg", SVG_MARK);
    assert_eq!(folder.project("out").unwrap().check(&[ECHO]).unwrap().0, ["map/b.svg"]);
    assert_eq!(folder.build().unwrap().removed, ["map/b.svg"]);
    assert!(folder.path("out/map/mine.svg").exists() && folder.path("out/map/my_copy.svg").exists());

    folder.write("out/manifest.json", "{\"name\": \"a web app\"}");
    assert!(folder.build().err().unwrap().to_string().contains("was not written by Paddock"));
}

#[test]
fn a_build_writes_over_no_file_that_it_did_not_make() {
    for (file, theirs) in [("out/map/a.svg", "<svg/>"), ("out/manifest.json", "\u{feff}{ \"name\": \"a web app\" }")] {
        let folder = Folder::with(&[("a.yaml", "kind: prop")]);
        folder.write(file, theirs);
        assert!(folder.build().err().unwrap().to_string().contains("was not written by Paddock"));
        assert_eq!(fs::read_to_string(folder.path(file)).unwrap(), theirs);
    }

    // As a fresh clone has it, and then with a damaged manifest.
    let folder = Folder::with(&[("a.yaml", "kind: prop")]);
    folder.write("out/map/a.svg", &format!("{SVG_MARK} older"));
    assert_eq!(folder.build().unwrap().written, ["map/a.svg"]);
    folder.write("out/manifest.json", "\0\0");
    folder.write("out/map/a.svg", "");
    assert_eq!(folder.build().unwrap().written, ["map/a.svg"]);
}

#[test]
fn a_generator_says_what_to_run_when_what_it_reads_is_missing_or_stale() {
    let folder = Folder::with(&[("a.yaml", "kind: vehicle"), ("rig.yaml", "kind: rig")]);
    let build = |generator| folder.project("out").unwrap().build(&[generator], &[]);
    let refusal = || build(READER).err().unwrap().to_string();
    assert!(refusal().contains("has not been built") && refusal().contains("cargo run -p gen-map"));
    build(ECHO).unwrap();
    assert_eq!(build(READER).unwrap().written, ["pose/copy.bin"]);
    folder.write("recipes/a.yaml", "kind: vehicle\nparts: { x: { size: 1 } }");
    assert!(refusal().contains("is older than its recipes"));
}

#[test]
fn only_what_an_edit_touches_is_rebuilt_and_warnings_outlast_the_cache() {
    let files = [("base.yaml", BASE), ("a.yaml", "extends: base"), ("b.yaml", "kind: prop\nlet: { spare: 1 }")];
    let folder = Folder::with(&files);
    folder.build().unwrap();
    folder.write("recipes/base.yaml", &BASE.replace("1 m", "2 m"));
    let built = folder.build().unwrap();
    assert_eq!((built.built, built.cached), (vec!["a".to_owned()], vec!["b".to_owned()]));
    assert_eq!(built.warnings.iter().map(|each| each.message()).collect::<Vec<_>>(), ["`spare` is never used"]);
}

#[test]
fn warm_and_cold_builds_agree_after_any_edits() {
    let edits = [
        ("recipes/a.yaml", ["extends: base", "kind: prop\nparts: { x: { use: b } }", "kind: prop\nparts: {"]),
        ("recipes/b.yaml", ["kind: prop\nparts: { x: { file: n.txt } }", "extends: builtin:van", "extends: base"]),
        ("recipes/c.yaml", ["kind: level\nparts: { x: { vehicle: b } }", "kind: rig", "kind: prop"]),
        ("recipes/base.yaml", [BASE, "kind: prop", "kind: vehicle"]),
        ("recipes/crate.yaml", ["kind: prop", "extends: base", "kind: sound"]),
        ("recipes/n.txt", ["1", "2", "3"]),
        ("out/map/a.svg", ["", "cut sho", SVG_MARK]),
        ("out/.cache/jobs.json", ["", "{}", "[1"]),
    ];
    let folder = Folder::with(&[("n.txt", "0")]);
    let mut random = random::seeded("edits");
    let mut compared = 0;
    for _ in 0..300 {
        let (file, texts) = edits.choose(&mut random).unwrap();
        if file.starts_with("out/map") && !folder.path(file).exists() || random.random_ratio(1, 6) {
            let _ = fs::remove_file(folder.path(file));
        } else {
            folder.write(file, texts.choose(&mut random).unwrap());
        }
        let _ = fs::remove_dir_all(folder.path("cold"));
        let cold = folder.project("cold").unwrap().build(&[ECHO, READER], &[]);
        assert_eq!(folder.build().is_ok(), cold.is_ok());
        if cold.is_ok() {
            assert_eq!(folder.snapshot("out"), folder.snapshot("cold"));
            compared += 1;
        }
    }
    assert!(compared > 30, "{compared}");
}

#[test]
fn builds_at_the_same_time_leave_one_whole_result() {
    let folder = Folder::with(&[("base.yaml", BASE), ("a.yaml", "extends: base"), ("b.yaml", "extends: base")]);
    std::thread::scope(|scope| {
        for low in 1..=8 {
            let mut project = folder.project("out").unwrap();
            project.set(&format!("low={low}")).unwrap();
            scope.spawn(move || project.build(&[ECHO], &[]).unwrap());
        }
    });
    assert_eq!(folder.built("a"), folder.built("b"));
}
