//! Any text as a recipe, of any kind, either builds or gets a message with its place.

use std::cell::RefCell;

use gen_audio::Take;
use paddock_pipeline::{Builtins, Job, Kind, Project, Result};

use crate::{Target, assert_explained, files};

pub const RECIPE: Target = Target { name: "recipe", check, more_seeds };

/// Longer recipes take too long to build to be worth mutating.
const LONGEST_SEED: usize = 2000;

/// The demo's small recipes and the bad ones, but for whole vehicles and circuits, which take seconds.
fn more_seeds() -> Vec<Vec<u8>> {
    let folders = ["recipes/effects", "recipes/poses", "recipes/props", "recipes/rigs", "recipes/sounds"];
    let bad = ["tests/bad-recipes/language", "tests/bad-recipes/models", "tests/bad-recipes/palette"];
    let recipes = folders.into_iter().chain(bad).flat_map(files);
    let small = recipes.filter(|(path, text)| path.extension() == Some("yaml".as_ref()) && text.len() <= LONGEST_SEED);
    small.map(|(_, text)| text).collect()
}

thread_local! {
    /// Kept between inputs, so that the built-in recipes are parsed once.
    static PROJECT: RefCell<Project> = {
        let recipes = files("recipes").map(|(path, text)| (path.file_name().unwrap().into(), &*text.leak()));
        RefCell::new(Project::builtin("unused", Builtins::new(recipes)))
    };
}

fn build(job: &Job) -> Result<()> {
    if job.kind() == Kind::Sound {
        // Its whole build would render and measure ten seconds.
        let samples = Take::new(0.05, &[]).render(&gen_audio::compile(job)?)?;
        assert!(samples.iter().all(|sample| sample.abs() <= 1.0));
        return Ok(());
    }
    let generators = [gen_map::GENERATOR, gen_fx::GENERATOR, gen_pose::GENERATOR];
    (generators.iter().find(|generator| generator.kinds.contains(&job.kind())).unwrap().build)(job)
}

fn check(input: &[u8]) -> bool {
    use Kind::*;
    PROJECT.with_borrow_mut(|project| {
        project.overlay("trial", String::from_utf8_lossy(input)).unwrap();
        let kinds = [Palette, Prop, Vehicle, Track, Level, Sound, Effect, Rig, Pose];
        // All kinds but its own are refused at once.
        kinds.into_iter().any(|kind| {
            let outcome = project.with_job("trial", kind, build);
            assert!(outcome.warnings.is_empty() || outcome.warnings.to_string().contains("warning"));
            outcome.result.inspect_err(|errors| assert_explained(errors, &["-->", "paddock map"])).is_ok()
        })
    })
}
