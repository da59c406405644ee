//! The recipe's `motion: {walker: ...}`: a mount on legs.

use paddock_formats::model::Model;
use paddock_formats::mount_motion::{Gait, Knee, Leg, Walker, Wander};
use paddock_pipeline::units::{Acceleration, Angle, Length, Speed, Time, TurnRate};
use paddock_pipeline::{Diagnostic, Named, Result, Spanned};
use schemars::JsonSchema;
use serde::Deserialize;

use super::turret::group;
use crate::checks::Checks;

#[derive(Deserialize, JsonSchema)]
pub(super) struct WalkerSpec {
    /// The radius of the upright capsule that it stands on. The vehicle's colliders keep its head and rump out of
    /// walls.
    radius: Spanned<Length>,
    /// The height of that capsule.
    height: Spanned<Length>,
    /// The highest ledge that it walks up.
    step_height: Spanned<Length>,
    /// How high it jumps. 0 means no jump.
    jump_height: Spanned<Length>,
    /// How fast it gains speed.
    acceleration: Spanned<Acceleration>,
    /// How fast it loses speed. With no input it slows at half of this.
    braking: Spanned<Acceleration>,
    /// Its speed going backwards.
    reverse_speed: Spanned<Speed>,
    /// How fast it turns.
    turn_rate: TurnRateSpec,
    /// The group that bobs and rocks. Put the seats on it.
    body: Spanned<String>,
    /// Keyed by the upper leg's group, which is a child of `body`.
    legs: Named<LegSpec>,
    /// Groups that nod with the stride, and how far at top speed.
    #[serde(default)]
    nods: Named<Spanned<Angle>>,
    /// Its ways of going. The speed chooses among them.
    gaits: Spanned<Named<GaitSpec>>,
    /// Makes it steer itself while nobody is on it.
    wander: Option<WanderSpec>,
}

#[derive(Deserialize, JsonSchema)]
struct TurnRateSpec {
    /// At a standstill.
    at_rest: Spanned<TurnRate>,
    /// At top speed.
    at_speed: Spanned<TurnRate>,
}

#[derive(Deserialize, JsonSchema)]
struct LegSpec {
    /// The lower leg's group. At rest the foot is on the ground under its pivot.
    shin: Spanned<String>,
    /// The way that the knee points as it bends.
    knee: Knee,
}

#[derive(Deserialize, JsonSchema)]
struct GaitSpec {
    /// The fastest that it goes in this gait.
    speed: Spanned<Speed>,
    /// The ground covered in one cycle at that speed.
    stride: Spanned<Length>,
    /// The share of the cycle that each foot is down.
    stance: Spanned<f32>,
    /// How high a foot is raised.
    lift: Spanned<Length>,
    /// How far the body rises and falls from its mean, twice in a cycle. Default: `0`.
    bob: Option<Spanned<Length>>,
    /// How far the body rises and falls from its mean, once in a cycle. Default: `0`.
    bound: Option<Spanned<Length>>,
    /// How far the body pitches each way, once in a cycle. Default: `0`.
    rock: Option<Spanned<Angle>>,
    /// When each leg lands, as a share of the cycle, keyed by leg.
    footfalls: Spanned<Named<Spanned<f32>>>,
}

#[derive(Deserialize, JsonSchema)]
struct WanderSpec {
    /// It picks points within this distance of where it started, or was last left.
    radius: Spanned<Length>,
    /// How fast it walks to them.
    speed: Spanned<Speed>,
    /// The least and the most time that it stands between walks.
    rest: [Spanned<Time>; 2],
    /// How long it goes without getting nearer before it gives up a walk.
    patience: Spanned<Time>,
    /// How long it stands after the last rider gets off.
    linger: Spanned<Time>,
}

impl WalkerSpec {
    pub(super) fn bake(&self, model: &Model) -> Result<Walker> {
        let mut checks = Checks::default();
        let radius = checks.within(&self.radius, 0.05..=10.0);
        group(&self.body, model, &mut checks);
        let nods = self.nods.iter().map(|(name, angle)| {
            group(name, model, &mut checks);
            (name.value.clone(), checks.within(angle, -90.0..=90.0))
        });
        let nods = nods.collect();
        let legs = self.legs.iter().map(|(name, leg)| (name.value.clone(), self.leg(name, leg, model, &mut checks)));
        let legs = legs.collect();
        let mut gaits: Vec<_> = self.gaits.iter().map(|(name, gait)| (name, self.gait(gait, &mut checks))).collect();
        gaits.sort_by(|a, b| a.1.speed.total_cmp(&b.1.speed));
        if gaits.is_empty() {
            checks.fault(Diagnostic::error(&self.gaits.span, "a walker needs at least one gait"));
        }
        for pair in gaits.windows(2).filter(|pair| pair[0].1.speed == pair[1].1.speed) {
            let error = Diagnostic::error(&pair[1].0.span, format!("this gait has the speed of `{}`", pair[0].0));
            checks.fault(error.hint("the speed chooses the gait, so each needs its own"));
        }
        let top_speed = gaits.last().map_or(100.0, |(_, gait)| gait.speed);
        let walker = Walker {
            radius,
            height: checks.within(&self.height, 2.0 * radius..=30.0),
            step_height: checks.within(&self.step_height, 0.05..=5.0),
            jump_height: checks.within(&self.jump_height, 0.0..=50.0),
            acceleration: checks.within(&self.acceleration, 0.1..=100.0),
            braking: checks.within(&self.braking, 0.1..=100.0),
            reverse_speed: checks.within(&self.reverse_speed, 0.0..=top_speed),
            turn_rate: [&self.turn_rate.at_rest, &self.turn_rate.at_speed].map(|rate| checks.within(rate, 1.0..=720.0)),
            body: self.body.value.clone(),
            legs,
            nods,
            gaits: gaits.into_iter().map(|(name, gait)| (name.value.clone(), gait)).collect(),
            wander: self.wander.as_ref().map(|wander| wander.bake(top_speed, &mut checks)),
        };
        checks.finish(walker)
    }

    fn leg(&self, name: &Spanned<String>, leg: &LegSpec, model: &Model, checks: &mut Checks) -> Leg {
        if let (Some(thigh), Some(shin)) = (group(name, model, checks), group(&leg.shin, model, checks)) {
            for (child, group, parent) in [(name, thigh, &self.body), (&leg.shin, shin, name)] {
                if group.parent.as_ref() != Some(&parent.value) {
                    let error = Diagnostic::error(&child.span, format!("`{child}` does not hang from `{parent}`"));
                    checks.fault(error.hint(format!("give that group `parent: {parent}`")));
                }
            }
            if shin.pivot.y <= 0.0 || shin.pivot.y >= thigh.pivot.y {
                let error = Diagnostic::error(&leg.shin.span, "this knee is not between its hip and the ground");
                checks.fault(error.hint("a leg's groups pivot at the hip and the knee, with the walker standing"));
            }
        }
        Leg { shin: leg.shin.value.clone(), knee: leg.knee }
    }

    fn gait(&self, gait: &GaitSpec, checks: &mut Checks) -> Gait {
        for name in gait.footfalls.keys().filter(|name| !self.legs.contains_key(*name)) {
            checks.fault(Diagnostic::unknown(&name.span, "leg", name, self.legs.keys().map(|leg| leg.as_str())));
        }
        let footfalls = self.legs.keys().map(|leg| match gait.footfalls.get(leg) {
            Some(footfall) => checks.within(footfall, 0.0..=1.0),
            None => {
                let error = Diagnostic::error(&gait.footfalls.span, format!("the leg `{leg}` has no footfall"));
                checks.fault(error.hint("say when it lands, as a share of the stride from 0 to 1"));
                0.0
            }
        });
        Gait {
            footfalls: footfalls.collect(),
            speed: checks.within(&gait.speed, 0.1..=100.0),
            stride: checks.within(&gait.stride, 0.05..=50.0),
            stance: checks.within(&gait.stance, 0.05..=0.95),
            lift: checks.within(&gait.lift, 0.0..=5.0),
            bob: gait.bob.as_ref().map_or(0.0, |bob| checks.within(bob, 0.0..=1.0)),
            bound: gait.bound.as_ref().map_or(0.0, |bound| checks.within(bound, 0.0..=1.0)),
            rock: gait.rock.as_ref().map_or(0.0, |rock| checks.within(rock, -30.0..=30.0)),
        }
    }
}

impl WanderSpec {
    fn bake(&self, top_speed: f32, checks: &mut Checks) -> Wander {
        let shortest = checks.within(&self.rest[0], 0.0..=3600.0);
        Wander {
            radius: checks.within(&self.radius, 1.0..=1000.0),
            speed: checks.within(&self.speed, 0.1..=top_speed),
            rest: [shortest, checks.within(&self.rest[1], shortest..=3600.0)],
            patience: checks.within(&self.patience, 0.5..=600.0),
            linger: checks.within(&self.linger, 0.0..=3600.0),
        }
    }
}
