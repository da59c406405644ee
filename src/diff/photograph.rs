//! Pictures of an asset from the game's own renderer.

use std::process::{Command, Stdio};

use glam::{Vec3, Vec3Swizzles};
use paddock_formats::Out;
use paddock_formats::track::Sample;
use paddock_pipeline::{Kind, scratch};
use serde_json::Value;

const SIZE: [u32; 2] = [800, 450];
/// Of the turntable's usual lens, in degrees from top to bottom.
const FIELD_OF_VIEW: f32 = 30.0;
/// A close-up of a road is taken from this many of its widths away.
const CLOSE_UP: f32 = 6.0;

/// The flags that frame an asset alike on both sides, so that a change of size shows. `None` if it is nothing to
/// look at.
pub(super) fn framing(kind: Kind, name: &str, data: &[&Value]) -> Option<Vec<String>> {
    let mut flags = match kind {
        Kind::Level => vec![format!("--level={name}")],
        Kind::Vehicle | Kind::Prop | Kind::Track | Kind::Rig | Kind::Effect => vec![format!("--view={name}")],
        _ => return None,
    };
    let corner = |data: &Value, end: &str| {
        serde_json::from_value::<Vec3>(data.get("model").unwrap_or(data)["bounds"][end].clone()).ok()
    };
    let low = data.iter().filter_map(|data| corner(data, "min")).reduce(Vec3::min);
    let high = data.iter().filter_map(|data| corner(data, "max")).reduce(Vec3::max);
    if let (Some(low), Some(high), Kind::Vehicle | Kind::Prop | Kind::Track) = (low, high, kind) {
        let (middle, half) = (low.midpoint(high), (high - low) / 2.0);
        let (radius, aspect) = (half.xz().length(), SIZE[0] as f32 / SIZE[1] as f32);
        // The sine of the angle by which the camera looks down, which adds to the height that it sees.
        let tilt = if kind == Kind::Track { 0.57 } else { 0.24 };
        let seen = (radius / aspect).max(half.y + radius * tilt);
        let distance = radius * 0.7 + seen / libm::tanf(FIELD_OF_VIEW.to_radians() / 2.0);
        flags.extend([format!("--target={},{},{}", middle.x, middle.y, middle.z), format!("--distance={distance}")]);
    }
    Some(flags)
}

/// The flags that look down the road at one place of a track, where the change is `across` metres wide.
pub(super) fn close_up(name: &str, place: &Sample, across: f32) -> Vec<String> {
    let distance = (CLOSE_UP * (place.left_width + place.right_width)).max(2.5 * across);
    let eye = place.position + (Vec3::Y * 0.8 - place.forward.with_y(0.0)) * distance;
    let point = |flag: &str, at: Vec3| format!("--{flag}={},{},{}", at.x, at.y, at.z);
    vec![format!("--view={name}"), point("eye", eye), point("target", place.position), "--fov=45".to_owned()]
}

/// A PNG, or why there is none. A process of its own keeps a graphics driver's failure from ending the review.
pub(super) fn take(built: &Out, framing: &[String]) -> Result<Vec<u8>, String> {
    if cfg!(not(feature = "play")) {
        return Err("this `paddock` was built without the game".to_owned());
    }
    let scratch = scratch::folder().map_err(|errors| errors.to_string())?;
    let picture = scratch.path().join("picture.png");
    let mut command = Command::new(std::env::current_exe().map_err(|cause| cause.to_string())?);
    command.args(["play", "--headless", &format!("--size={}x{}", SIZE[0], SIZE[1])]).args(framing);
    command.arg("--out").arg(built.dir()).arg("--shot").arg(&picture).stdin(Stdio::null());
    let output = command.output().map_err(|cause| cause.to_string())?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    let cause = complaint.lines().find_map(|line| line.strip_prefix("error: ")).unwrap_or("the renderer failed");
    std::fs::read(&picture).map_err(|_| cause.to_owned())
}
