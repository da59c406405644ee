//! `paddock import 7dtd` and `paddock export 7dtd`.

mod bad_input;
mod exporting;
mod gears;
mod importing;
mod round_trip;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use paddock_formats::Out;
use paddock_formats::motion::{Motion, Wheeled};
use paddock_formats::vehicle::Vehicle;
use serde_json::Value;

use crate::support::{Sandbox, paddock, root, run};

fn fixture(name: &str) -> PathBuf {
    root().join("tests/product/seven_days/fixtures").join(name)
}

/// A project made of a `vehicles.xml`, with the command's report.
fn imported(file: &Path) -> (Sandbox, Value) {
    let project = Sandbox::new();
    let report = run(project.paddock().args(["import", "7dtd", "--json", "-o", "."]).arg(file));
    (project, serde_json::from_str(&report).unwrap())
}

fn baked(project: &Sandbox, name: &str) -> (Vehicle, Wheeled) {
    run(project.paddock().args(["map", name]));
    let vehicle: Vehicle = Out::open(project.dir().join("out")).unwrap().load(name).unwrap();
    let Motion::Wheeled(motion) = vehicle.motion.clone() else { panic!("`{name}` is not wheeled") };
    (vehicle, *motion)
}

/// Exports into the project's folder `mod`, and gives the vehicle's properties.
fn exported(project: &Sandbox, arguments: &[&str]) -> Properties {
    run(project.paddock().args(["export", "7dtd", "-o", "mod"]).args(arguments));
    Properties::of(&project.read("mod/Config/vehicles.xml"), 0)
}

/// The folder of the built-in car's mod, and the command's report. Tests only read it.
fn car_mod() -> &'static (PathBuf, Value) {
    static MOD: LazyLock<(PathBuf, Value)> = LazyLock::new(|| {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("car_mod");
        let _ = std::fs::remove_dir_all(&folder);
        let report = run(paddock().args(["export", "7dtd", "car", "--json", "-o"]).arg(&folder));
        (folder, serde_json::from_str(&report).unwrap())
    });
    &MOD
}

fn car_file(name: &str) -> String {
    std::fs::read_to_string(car_mod().0.join(name)).unwrap()
}

/// Every value under `name` or `part.name`, in the order written, read without the product's help.
#[derive(Clone, Debug, PartialEq)]
struct Properties(BTreeMap<String, Vec<String>>);

impl Properties {
    /// Of the `nth` vehicle in a file.
    fn of(text: &str, nth: usize) -> Self {
        let document = roxmltree::Document::parse(text).unwrap();
        let vehicle = document.descendants().filter(|node| node.has_tag_name("vehicle")).nth(nth).unwrap();
        let mut all: BTreeMap<String, Vec<String>> = BTreeMap::new();
        for node in vehicle.descendants().filter(|node| node.has_tag_name("property")) {
            let mut path: Vec<&str> = node.ancestors().filter_map(|each| each.attribute("class")).collect();
            path.reverse();
            path.extend(node.attribute("name"));
            all.entry(path.join(".")).or_default().extend(node.attribute("value").map(str::to_owned));
        }
        Self(all)
    }

    fn text(&self, name: &str) -> &str {
        self.0
            .get(name)
            .and_then(|values| values.last())
            .unwrap_or_else(|| panic!("no `{name}` in {:?}", self.0.keys()))
    }

    fn numbers(&self, name: &str) -> Vec<f32> {
        numbers(self.text(name))
    }

    /// The names of those that are not as in `other`.
    fn differences(&self, other: &Self) -> Vec<String> {
        let names: std::collections::BTreeSet<&String> = self.0.keys().chain(other.0.keys()).collect();
        names.into_iter().filter(|name| self.0.get(*name) != other.0.get(*name)).cloned().collect()
    }
}

fn numbers(text: &str) -> Vec<f32> {
    text.split(',').map(|field| field.trim().parse().unwrap()).collect()
}

#[track_caller]
fn assert_near(found: &[f32], expected: &[f32]) {
    let is_near = |(a, b): (&f32, &f32)| (a - b).abs() <= 0.002 * b.abs().max(0.05);
    assert!(found.len() == expected.len() && found.iter().zip(expected).all(is_near), "{found:?} is not {expected:?}");
}
