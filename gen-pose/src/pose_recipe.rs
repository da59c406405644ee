//! `kind: pose`: where limbs point or what they reach for.

use glam::Vec3;
use paddock_formats::pose::{Limb, Measure, Pose, Reach, Side, Torso, When};
use paddock_pipeline::units::Angle;
use paddock_pipeline::{Diagnostic, Pairs, Recipe, Result, Spanned};
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct PoseSpec {
    /// Which seats it is for. Each seat takes the most specific pose that matches. Default: any seat.
    when: When,
    /// The spine and the head.
    torso: TorsoSpec,
    /// Both arms.
    arms: LimbSpec,
    /// Both legs.
    legs: LimbSpec,
    /// Overrides `arms` for one side.
    left_arm: LimbSpec,
    /// Overrides `arms` for one side.
    right_arm: LimbSpec,
    /// Overrides `legs` for one side.
    left_leg: LimbSpec,
    /// Overrides `legs` for one side.
    right_leg: LimbSpec,
    /// How far the hands follow a wheel, up to 135 deg. Past that the rim slides through them. Default: `120 deg`.
    follow: Option<Spanned<Angle>>,
    /// Ranges as `[least, most]`, outside which the fit report warns. A straight limb is 180 deg.
    comfort: Option<Pairs<Measure, Spanned<[Angle; 2]>>>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
struct TorsoSpec {
    /// Forwards from the seat's `recline`. Default: `0`.
    lean: Angle,
    /// The spine's curve from pelvis to shoulders. Default: `0`.
    slouch: Angle,
    /// The head, down from level. Default: `0`.
    nod: Angle,
    /// The most that the spine adds when an arm runs short, up to 80 deg. Default: `20 deg`.
    max_lean: Option<Spanned<Angle>>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
struct LimbSpec {
    /// What it reaches for. It takes the first that is on offer. Default: nothing.
    reach: Option<Vec<Spanned<Reach>>>,
    /// Where the elbow or knee points while reaching. Default: elbows back and down, knees forward and up.
    bend: Option<Spanned<Direction>>,
    /// Where the upper bone points with nothing to reach for. Default: sitting square.
    upper: Option<Spanned<Direction>>,
    /// Where the lower bone points with nothing to reach for. Default: sitting square.
    lower: Option<Spanned<Direction>>,
    /// While pointing: how far the palm turns down, or the toes point. Default: 0.
    turn: Option<Angle>,
    /// For an arm: how far the fingers close on a grip, from 0 to 1. Default: 1.
    grasp: Option<Spanned<f32>>,
}

/// `{ along, up, out }`, of any length: forward, up and away from the body's middle.
#[derive(Clone, Copy, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(title = "direction")]
struct Direction {
    /// The forward part. Default: `0`.
    along: f32,
    /// The upward part. Default: `0`.
    up: f32,
    /// The part away from the body's middle, so that one direction serves both sides. Default: `0`.
    out: f32,
}

/// An angle from zero to `most` degrees, or `usual` degrees if it is left out.
fn limit(angle: Option<&Spanned<Angle>>, usual: f32, most: f32) -> Result<f32> {
    match angle {
        Some(angle) if !(0.0..=most + 1e-3).contains(&angle.value.0.to_degrees()) => {
            Err(Diagnostic::error(&angle.span, format!("this must be from 0 to {most} deg")).into())
        }
        _ => Ok(angle.map_or(usual.to_radians(), |angle| angle.value.0)),
    }
}

/// Takes each key from the limb's `own` entry, else from that for `both` sides.
fn limb(own: &LimbSpec, both: &LimbSpec, side: Side, is_arm: bool) -> Result<Limb> {
    let direction = |key: fn(&LimbSpec) -> &Option<Spanned<Direction>>, usual: Vec3| {
        let Some(Spanned { value, span }) = key(own).as_ref().or(key(both).as_ref()) else { return Ok(usual) };
        let nowhere =
            || Diagnostic::error(span, "this direction points nowhere").hint("give `along`, `up` or `out` a value");
        Vec3::new(value.out * side.sign(), value.up, value.along).try_normalize().ok_or_else(nowhere)
    };
    let reach = own.reach.as_ref().or(both.reach.as_ref()).map_or(&[][..], Vec::as_slice);
    if let Some(lap) = reach.iter().find(|reach| !is_arm && reach.value == Reach::Lap) {
        return Err(Diagnostic::error(&lap.span, "only a hand can rest in the lap")
            .hint("a leg may reach for `seat`")
            .into());
    }
    let grasp = own.grasp.as_ref().or(both.grasp.as_ref());
    if let Some(grasp) = grasp.filter(|grasp| !is_arm || !(0.0..=1.0).contains(&grasp.value)) {
        return Err(Diagnostic::error(&grasp.span, "`grasp` is for arms, from 0 (flat) to 1 (closed)").into());
    }
    // Left to itself a limb sits square: a forearm or a thigh level, and the other bone upright.
    let (upper, lower) = if is_arm { (Vec3::NEG_Y, Vec3::Z) } else { (Vec3::Z, Vec3::NEG_Y) };
    Ok(Limb {
        reach: reach.iter().map(|reach| reach.value).collect(),
        bend: direction(|limb| &limb.bend, (upper - lower).normalize())?,
        upper: direction(|limb| &limb.upper, upper)?,
        lower: direction(|limb| &limb.lower, lower)?,
        turn: own.turn.or(both.turn).unwrap_or_default().0,
        grasp: grasp.map_or(f32::from(is_arm), |grasp| grasp.value),
    })
}

pub(crate) fn read(recipe: &Recipe) -> Result<Pose> {
    let spec: PoseSpec = recipe.decode()?;
    let range = |(measure, range): &(Measure, Spanned<[Angle; 2]>)| match range.value {
        [least, most] if least.0 <= most.0 => Ok((*measure, [least.0, most.0])),
        _ => Err(Diagnostic::error(&range.span, "this range is backwards").hint("put the lesser angle first")),
    };
    let TorsoSpec { lean, slouch, nod, max_lean } = &spec.torso;
    Ok(Pose {
        torso: Torso { lean: lean.0, slouch: slouch.0, nod: nod.0, max_lean: limit(max_lean.as_ref(), 20.0, 80.0)? },
        arms: [
            limb(&spec.left_arm, &spec.arms, Side::Left, true)?,
            limb(&spec.right_arm, &spec.arms, Side::Right, true)?,
        ],
        legs: [
            limb(&spec.left_leg, &spec.legs, Side::Left, false)?,
            limb(&spec.right_leg, &spec.legs, Side::Right, false)?,
        ],
        // Much past this a wrist would have to turn right over.
        follow: limit(spec.follow.as_ref(), 120.0, 135.0)?,
        comfort: spec.comfort.iter().flat_map(|pairs| &pairs.0).map(range).collect::<Result<_, _>>()?,
        when: spec.when,
    })
}
