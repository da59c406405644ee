//! The keys that any vehicle may have, however it moves.

use glam::{Affine3A, Quat, Vec3};
use paddock_formats::traits::{SpeedCaps, Traits, Unstick, Wading};
use paddock_formats::vehicle::Wheel;
use paddock_pipeline::units::{Acceleration, Length, Speed, Time};
use paddock_pipeline::{Diagnostic, Result, Spanned};
use schemars::JsonSchema;
use serde::Deserialize;

use super::VehicleSpec;
use crate::checks::Checks;
use crate::lint::Fitted;
use crate::model::Draft;

/// In m/s.
const SLOWEST_CAP: f32 = 0.1;
const FASTEST_CAP: f32 = 300.0;

#[derive(Deserialize, JsonSchema)]
pub(super) struct SpeedCapsSpec {
    /// The fastest that it goes ahead.
    forward: Spanned<Speed>,
    /// The fastest that it goes backwards. Default: as `forward`.
    reverse: Option<Spanned<Speed>>,
    /// How fast a cap climbs when the turbo comes on. Default: `2.5 m/s2`.
    rise: Option<Spanned<Acceleration>>,
    /// How fast it comes back down. Default: `1.5 m/s2`.
    fall: Option<Spanned<Acceleration>>,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct TurboSpec {
    /// What multiplies its torque or thrust, and its thirst. Default: `1.5`.
    drive: Option<Spanned<f32>>,
    /// The cap ahead, under turbo. Default: as without.
    forward: Option<Spanned<Speed>>,
    /// The cap backwards, under turbo. Default: as without.
    reverse: Option<Spanned<Speed>>,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct WaterSpec {
    /// Water that is this deep has its full effect, and shallower water has less.
    depth: Spanned<Length>,
    /// The share of its speed that it loses each second.
    drag: Spanned<f32>,
    /// What multiplies its `speed_caps`. Default: `1`.
    cap: Option<Spanned<f32>>,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct UnstickSpec {
    /// The speed that it is given, both up and onwards.
    push: Spanned<Speed>,
    /// How long the throttle must have been down, with a wheel off the ground and no movement. Default: `1 s`.
    after: Option<Spanned<Time>>,
}

#[derive(Default, Deserialize, JsonSchema)]
pub(super) struct CameraSpec {
    /// How far behind it is, at rest. Default: by the vehicle's length.
    distance: Option<Spanned<Length>>,
    /// How fast it swings in behind, per second. Default: `5`.
    turn_rate: Option<Spanned<f32>>,
}

pub(super) fn bake(spec: &VehicleSpec) -> Result<Traits> {
    let mut checks = Checks::default();
    let raised = spec.turbo.as_ref().map_or([None; 2], |turbo| [turbo.forward.as_ref(), turbo.reverse.as_ref()]);
    let of_water = spec.water.as_ref().and_then(|water| water.cap.as_ref()).map(|cap| &cap.span);
    let mut changes = raised.into_iter().flatten().map(|cap| &cap.span).chain(of_water);
    if let Some(span) = changes.next().filter(|_| spec.speed_caps.is_none()) {
        let error = Diagnostic::error(span, "there is no speed cap for this to change");
        checks.fault(error.hint("add `speed_caps: { forward: ... }`"));
    }
    let traits = Traits {
        speed_caps: spec.speed_caps.as_ref().map(|caps| caps.bake(raised, &mut checks)),
        turbo: spec.turbo.as_ref().map(|turbo| checks.or(&turbo.drive, 1.5, 0.1..=20.0)),
        water: spec.water.as_ref().map(|water| Wading {
            depth: checks.within(&water.depth, 0.01..=100.0),
            drag: checks.within(&water.drag, 0.001..=50.0),
            cap: checks.or(&water.cap, 1.0, 0.01..=1.0),
        }),
        unstick: spec.unstick.as_ref().map(|unstick| Unstick {
            push: checks.within(&unstick.push, 0.1..=20.0),
            after: checks.or(&unstick.after, 1.0, 0.1..=60.0),
        }),
        camera_distance: spec.camera.distance.as_ref().map(|distance| checks.within(distance, 0.5..=100.0)),
        camera_turn_rate: spec.camera.turn_rate.as_ref().map(|rate| checks.within(rate, 0.1..=100.0)),
    };
    checks.finish(traits)
}

impl SpeedCapsSpec {
    /// `raised` are the turbo's caps, ahead and backwards.
    fn bake(&self, raised: [Option<&Spanned<Speed>>; 2], checks: &mut Checks) -> SpeedCaps {
        let forward = checks.within(&self.forward, SLOWEST_CAP..=FASTEST_CAP);
        let reverse = checks.or(&self.reverse, forward, SLOWEST_CAP..=FASTEST_CAP);
        let mut pair = |usual: f32, raised: Option<&Spanned<Speed>>| {
            [usual, raised.map_or(usual, |cap| checks.within(cap, SLOWEST_CAP..=FASTEST_CAP))]
        };
        SpeedCaps {
            forward: pair(forward, raised[0]),
            reverse: pair(reverse, raised[1]),
            rise: checks.or(&self.rise, 2.5, 0.01..=1000.0),
            fall: checks.or(&self.fall, 1.5, 0.01..=1000.0),
        }
    }
}

/// Lifts the wheels and colliders by `lowered`, and returns that. With the ground lifted as far, all else is lower.
pub(super) fn raise_running_gear(spec: &VehicleSpec, draft: &mut Draft, wheels: &mut [Fitted<Wheel>]) -> Result<f32> {
    let Some(lowered) = &spec.lowered else { return Ok(0.0) };
    let mut checks = Checks::default();
    let lift = Vec3::Y * checks.within(lowered, -1.0..=1.0);
    let on_wheel = |group: Option<&String>| wheels.iter().any(|wheel| draft.moves_with(group, &wheel.value.group));
    let pieces: Vec<bool> = draft.pieces.iter().map(|piece| on_wheel(piece.group.as_ref())).collect();
    let groups: Vec<bool> = draft.model.groups.keys().map(|name| on_wheel(Some(name))).collect();
    for (piece, _) in draft.pieces.iter_mut().zip(pieces).filter(|(_, rises)| *rises) {
        *piece = piece.clone().transformed(Affine3A::from_translation(lift));
    }
    draft.model.groups.values_mut().zip(groups).filter(|(_, rises)| *rises).for_each(|(it, _)| it.pivot += lift);
    draft.model.colliders.values_mut().for_each(|it| it.shape = it.shape.placed(1.0, Quat::IDENTITY, lift));
    wheels.iter_mut().for_each(|wheel| wheel.value.hub += lift);
    checks.finish(lift.y)
}
