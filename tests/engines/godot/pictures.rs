//! What each of Godot's two main renderers draws, and in how many calls.

use std::path::Path;

use super::{demo, figures, godot, scripted};
use crate::game::{number, share};
use crate::support::root;

fn draws(renderer: &str, most_calls: f32) {
    let is_for_docs = std::env::var_os("PADDOCK_BLESS").is_some() && renderer == "forward_plus";
    let (size, features) = if is_for_docs { ("1280x720", "") } else { ("480x270", "quick") };
    let (mut command, stem) = (godot(demo(), Some(size)), Path::new(env!("CARGO_TARGET_TMPDIR")).join(renderer));
    command.args(["--rendering-method", renderer]);
    let calls = figures(scripted(command, "pictures", features, 60).arg(&stem));
    println!("{renderer}: {calls}");
    assert!(["start", "plaza"].iter().all(|view| (50.0..=most_calls).contains(&number(&calls[view]))), "{calls}");

    let [plaza, drift] =
        ["plaza", "drift"].map(|view| image::open(format!("{}_{view}.png", stem.display())).unwrap().to_rgb8());
    let is_sky = |[red, _, blue]: [f32; 3]| blue > 150.0 && blue > red + 30.0;
    let is_paint = |[red, green, _]: [f32; 3]| red > 120.0 && red > 2.0 * green;
    let is_smoke = |colour: [f32; 3]| colour.iter().all(|channel| *channel > 150.0);
    assert!(
        share(&plaza, [0.0, 1.0], [0.0, 0.2], is_sky) > 0.3 && share(&plaza, [0.4, 0.75], [0.6, 0.8], is_paint) > 0.3
    );
    assert!(
        share(&drift, [0.65, 0.95], [0.6, 0.66], is_smoke) > 0.6
            && share(&drift, [0.1, 0.5], [0.4, 0.6], is_paint) > 0.3
    );
    if is_for_docs {
        drift.save(root().join("docs/gallery/godot.png")).unwrap();
    }
}

#[test]
fn forward_plus_draws_the_plaza_in_400_calls_and_a_drift_with_smoke() {
    draws("forward_plus", 400.0);
}

#[test]
fn compatibility_draws_the_plaza_in_800_calls_and_a_drift_with_smoke() {
    draws("gl_compatibility", 800.0);
}
