//! Every command that writes, against a file of the user's own, an edited file and a full disk.
//!
//! `audio audition --record` needs a sound server, so it is with the tests of `gen-audio`.

use std::collections::BTreeMap;
use std::fs;
use std::process::{Command, Output};

use super::{hashes, small_project};
use crate::support::{Sandbox, demo, exits, fails, root, run};

/// Whose the file of a row is.
#[derive(Clone, Copy, PartialEq)]
enum Owner {
    /// The user named it, so it is replaced.
    Named,
    /// It is replaced only while it is as Paddock left it.
    Paddock,
    /// It is the user's once it is written.
    User,
    /// It is in `out/`, where a build mends what it once wrote.
    Build,
    /// The game reads it and writes it back changed, so it is never simply replaced.
    Both,
}

const PLAY: &str = "play --headless --quality low --size 64x36";
const LADDER: &str = "audio ladder hum --rungs 1 --seconds 0.1 --rate 8000 -o game";

const DELIVERIES: &str = "\
deliveries:
  folder: { asset: { name: crate }, to: game }
  file: { asset: { name: hum }, to: game/hum.wav }
  ladder: { ladder: { sound: hum, rungs: 1, seconds: 100 ms, rate: 8 kHz }, to: game }
  fit: { fit: { file: hero.glb, vehicle: cart }, to: game/hero.glb }
";

/// A command, one file that it writes, and whose that is.
const TABLE: [(&str, &str, Owner); 28] = [
    ("build --out game", "game/map/crate.glb", Owner::Build),
    ("build", "game/crate.glb", Owner::Paddock),
    ("build", "game/hum.wav", Owner::Paddock),
    ("build", "game/on_00_1000.wav", Owner::Paddock),
    ("build", "game/hero.glb", Owner::Paddock),
    ("new game", "game/paddock.schema.json", Owner::User),
    ("schema -o game/a.json", "game/a.json", Owner::Named),
    ("diff --old before --out out --html game/a.html", "game/a.html", Owner::Named),
    ("map track survey/loop.csv -o game/lap.glb", "game/lap.glb", Owner::Named),
    ("map track survey/loop.csv -o game/lap.glb", "game/lap.json", Owner::Paddock),
    ("map track survey/loop.csv -o game/lap.glb", "game/lap.svg", Owner::Paddock),
    ("map track survey/loop.csv -o game/lap.glb", "game/lap.raceline.csv", Owner::Paddock),
    ("audio render hum -o game/a.wav", "game/a.wav", Owner::Named),
    ("audio render hum -o game/a.wav --seconds 0.05 --spectrogram game/a.png", "game/a.png", Owner::Named),
    ("audio render hum", "hum.wav", Owner::Paddock),
    (LADDER, "game/on_00_1000.wav", Owner::Paddock),
    (LADDER, "game/start.wav", Owner::Paddock),
    ("fx preview smoke -o game/a.png", "game/a.png", Owner::Named),
    ("fx preview smoke", "smoke.png", Owner::Paddock),
    ("pose fit hero.glb --vehicle cart -o game/a.glb", "game/a.glb", Owner::Named),
    ("import 7dtd vehicles.xml -o game", "game/recipes/dune_cart.yaml", Owner::User),
    ("export 7dtd cart -o game", "game/Config/vehicles.xml", Owner::Paddock),
    ("PLAY --shot game/a.png", "game/a.png", Owner::Named),
    ("PLAY --script shot.play", "game/a.png", Owner::Named),
    ("PLAY --wav game/a.wav", "game/a.wav", Owner::Named),
    ("PLAY --report game/a.json", "game/a.json", Owner::Named),
    ("PLAY --script fuel.play --save game/a.json", "game/a.json", Owner::Both),
    ("PLAY --script tune.play", "recipes/cart.yaml", Owner::Both),
];

struct Project {
    sandbox: Sandbox,
    words: Vec<String>,
    file: &'static str,
}

impl Project {
    /// A built project with something for every command to work on.
    fn template() -> Sandbox {
        let sandbox = small_project();
        sandbox.write(
            "recipes/cart.yaml",
            "extends: builtin:stand_in\nsound: null\nfuel: { capacity: 10 l, range: 9 km }\n",
        );
        sandbox.write("recipes/smoke.yaml", "extends: builtin:tyre_smoke\n");
        sandbox.write("recipes/mannequin.yaml", "extends: builtin:mannequin\nvehicles: []\n");
        sandbox.replace("recipes/yard.yaml", "vehicles:\n", "vehicles:\n  cart: { use: cart, at: { along: -9 m } }\n");
        sandbox.write("hero.glb", fs::read(demo().join("pose/mannequin.glb")).unwrap());
        sandbox
            .write("vehicles.xml", fs::read(root().join("tests/product/seven_days/fixtures/dune_cart.xml")).unwrap());
        sandbox.write("shot.play", "shot game/a.png");
        sandbox.write("fuel.play", "fuel cart 0.5");
        sandbox.write("tune.play", "sit cart\ntune mass 2000\ntune save");
        run(sandbox.paddock().arg("build"));
        sandbox.write("before/map/crate.json", sandbox.read("out/map/crate.json"));
        sandbox
    }

    fn new(template: &Sandbox, command: &str, file: &'static str) -> Self {
        let sandbox = Sandbox::new();
        sandbox.copy_in(template.dir(), ".");
        if command == "build" {
            sandbox.write("paddock.yaml", DELIVERIES);
        }
        Self { sandbox, words: command.replace("PLAY", PLAY).split(' ').map(str::to_owned).collect(), file }
    }

    fn command(&self) -> Command {
        let mut command = self.sandbox.paddock();
        command.args(&self.words).env("XDG_RUNTIME_DIR", std::env::temp_dir());
        command
    }

    /// `new` would stop at its own recipes before it came to the file.
    fn clear_the_way(&self) {
        if self.words[0] == "new" {
            let _ = fs::remove_dir_all(self.sandbox.dir().join("game/recipes"));
        }
    }

    #[track_caller]
    fn succeeds(&self, flags: &[&str]) {
        self.clear_the_way();
        exits(self.command().args(flags), if self.words[0] == "diff" { 3 } else { 0 });
    }

    fn content(&self) -> Vec<u8> {
        fs::read(self.sandbox.dir().join(self.file)).unwrap()
    }

    /// All that is the user's.
    fn files(&self) -> BTreeMap<String, String> {
        let mut all = hashes(&self.sandbox, ".");
        all.retain(|file, _| !file.starts_with("out/") && !file.contains(".cache/") && !file.ends_with(".lock"));
        all
    }

    #[track_caller]
    fn is_refused(&self) {
        self.clear_the_way();
        let before = self.files();
        let message = fails(&mut self.command());
        assert!(message.contains(self.file) && message.contains("--force"), "{:?}: {message}", self.words);
        assert_eq!(self.files(), before, "{:?}", self.words);
    }

    /// Changes what every command would write, and leaves `out/` current.
    fn change_recipes(&self, round: u8) {
        self.sandbox.replace("recipes/crate.yaml", "side: 8", &format!("side: 8{round}.{round} * 1 cm # "));
        self.sandbox.replace("recipes/hum.yaml", "gain: 0.1", &format!("gain: 0.1{round}"));
        self.sandbox.replace("recipes/cart.yaml", "capacity: 1", &format!("capacity: 1{round}"));
        self.sandbox.replace("survey/loop.csv", "\n60.", &format!("\n60.{}", 9 - round));
        self.sandbox.write("fuel.play", format!("fuel cart 0.{round}"));
        self.sandbox.write("tune.play", format!("sit cart\ntune mass 200{round}\ntune save"));
        self.sandbox
            .write("recipes/smoke.yaml", format!("extends: builtin:{}\n", ["dust", "sparks"][usize::from(round % 2)]));
        self.sandbox.write(
            "hero.glb",
            fs::read(demo().join(["pose/car.mannequin.glb", "pose/horse.mannequin.glb"][usize::from(round % 2)]))
                .unwrap(),
        );
        run(self.sandbox.paddock().args([
            "build",
            "crate",
            "hum",
            "cart",
            "smoke",
            "loop",
            "yard",
            "palette",
            "mannequin",
        ]));
    }

    /// A write past the limit fails as one to a full disk does. The limit falls within the file.
    fn on_a_full_disk(&self, size: usize) -> Output {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("trap '' XFSZ; ulimit -f {}; exec \"$0\" \"$@\"", size / 2048)]);
        shell.arg(env!("CARGO_BIN_EXE_paddock")).args(&self.words).current_dir(self.sandbox.dir());
        exits(shell.env("XDG_RUNTIME_DIR", std::env::temp_dir()).env("MESA_SHADER_CACHE_DISABLE", "true"), 1)
    }
}

fn try_row(template: &Sandbox, (command, file, owner): (&str, &'static str, Owner)) {
    let project = Project::new(template, command, file);
    let sandbox = &project.sandbox;

    // A file of the user's own is in the way.
    match owner {
        Owner::Named => {
            sandbox.write(file, "mine");
            project.succeeds(&[]);
        }
        Owner::Paddock | Owner::User | Owner::Build => {
            sandbox.write(file, "mine");
            project.is_refused();
            project.succeeds(&["--force"]);
        }
        Owner::Both if file.ends_with(".json") => {
            sandbox.write(file, r#"{"name": "mine"}"#);
            project.succeeds(&[]);
            assert_eq!(project.content(), br#"{"name": "mine"}"#);
            fs::remove_file(sandbox.dir().join(file)).unwrap();
            project.succeeds(&[]);
        }
        Owner::Both => project.succeeds(&[]),
    }
    let first = project.content();
    assert_ne!(first, b"mine", "{command}");

    // The recipes change, and the disk is full.
    project.change_recipes(1);
    if owner == Owner::User {
        fs::remove_dir_all(sandbox.dir().join("game")).unwrap();
    }
    let before = project.files();
    let message = String::from_utf8(project.on_a_full_disk(first.len()).stderr).unwrap();
    assert!(message.contains("cannot write") && message.contains("File too large"), "{command}: {message}");
    assert_eq!(project.files(), before, "{command}");

    // With room, it just works.
    project.succeeds(&[]);
    assert!(
        project.content() != first || matches!(owner, Owner::Named | Owner::User),
        "{command}: {file} is as it was"
    );

    // The user edits the file.
    project.change_recipes(2);
    let edited = [project.content(), b"\n\n\n".to_vec()].concat();
    sandbox.write(file, &edited);
    if matches!(owner, Owner::Paddock | Owner::User) {
        project.is_refused();
    } else {
        project.succeeds(&[]);
        assert_ne!(project.content(), edited, "{command}");
    }
}

#[test]
fn no_command_loses_a_foreign_file_an_edit_or_its_own_last_good_file() {
    let template = Project::template();
    std::thread::scope(|scope| {
        for half in [0, 1] {
            let (template, rows) = (&template, TABLE.into_iter().skip(half).step_by(2));
            scope.spawn(move || rows.for_each(|row| try_row(template, row)));
        }
    });
}

#[test]
fn no_output_replaces_an_input_another_output_or_a_file_of_another_type() {
    let sandbox = Project::template();
    sandbox.write("lap.json", fs::read(root().join("tests/robustness/seeds/track_file/polygon.geojson")).unwrap());
    sandbox.write("saves/yard.json", "a save");
    sandbox.write("Makefile", "all:");
    let before = hashes(&sandbox, ".");
    for (command, cause) in [
        ("PLAY --track lap.json --report lap.json", "this command reads it"),
        ("PLAY --track lap.json --save lap.json", "this command reads it"),
        ("PLAY --save a.json --report ./a.json", "the file of `--save`"),
        ("PLAY --report saves/yard.json", "saves are kept there"),
        ("PLAY --report out/map/yard.json", "part of the build"),
        ("PLAY --shot out/fx/smoke.png", "part of the build"),
        ("schema -o recipes/crate.yaml", "end its name in `.json`"),
        ("schema -o Makefile", "end its name in `.json`"),
        ("audio render hum -o Makefile --force", "end its name in `.wav`"),
        ("map track lap.json -o lap.glb --force", "the circuit file itself"),
        ("pose fit hero.glb --vehicle cart -o hero.glb --force", "the character itself"),
    ] {
        let message = fails(sandbox.paddock().args(command.replace("PLAY", PLAY).split(' ')));
        assert!(message.contains(cause), "{command}: {message}");
        assert_eq!(hashes(&sandbox, "."), before, "{command}");
    }
}

#[test]
fn a_ladder_or_a_mod_does_not_replace_that_of_another_recipe() {
    let sandbox = Project::template();
    sandbox.write("recipes/drone.yaml", "extends: hum\nredline: 1500 rpm\n");
    sandbox.write("recipes/wagon.yaml", "extends: cart\n");
    for (command, [first, second], purpose) in [
        (LADDER, ["hum", "drone"], "the ladder of `hum`"),
        ("export 7dtd cart -o game", ["cart", "wagon"], "the mod of `cart`"),
    ] {
        let other = command.replace(first, second);
        run(sandbox.paddock().args(other.replace("game", second).split(' ')));
        run(sandbox.paddock().args(command.replace("game", first).split(' ')));
        let (before, into_first) = (hashes(&sandbox, first), other.replace("game", first));
        let message = fails(sandbox.paddock().args(into_first.split(' ')));
        assert!(message.contains(purpose) && message.contains("--force"), "{message}");
        assert_eq!(hashes(&sandbox, first), before);
        run(sandbox.paddock().args(into_first.split(' ')).arg("--force"));
        assert_eq!(hashes(&sandbox, first), hashes(&sandbox, second));
    }
}

#[test]
fn deliveries_follow_the_recipes_in_a_fresh_clone_and_after_a_pull() {
    let template = Project::template();
    let [mine, theirs] = [(); 2].map(|()| Project::new(&template, "build", "game/crate.glb"));
    mine.succeeds(&[]);

    // A clone has the files and their receipts, and no cache.
    theirs.sandbox.copy_in(&mine.sandbox.dir().join("game"), "game");
    theirs.change_recipes(1);
    theirs.succeeds(&[]);
    assert_ne!(theirs.content(), mine.content());

    // Git brings their receipts, but not the binaries that it ignores.
    for file in hashes(&theirs.sandbox, "game").keys().filter(|file| file.ends_with(".json")) {
        mine.sandbox.write(&format!("game/{file}"), theirs.sandbox.read(&format!("game/{file}")));
    }
    mine.change_recipes(2);
    mine.succeeds(&[]);
    run(mine.sandbox.paddock().arg("check"));
}
