//! The recipe's `motion: {turret: ...}`: groups that turn while the mount stays put.

use paddock_formats::model::{Group, Joint, Model};
use paddock_formats::mount_motion::{Axis, Control, Turret};
use paddock_pipeline::units::{Time, TurnRate};
use paddock_pipeline::{Diagnostic, Named, Result, Spanned};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::checks::Checks;

#[derive(Deserialize, JsonSchema)]
pub(super) struct TurretSpec {
    /// Keyed by group, which needs a `spin` or a `hinge`.
    axes: Named<AxisSpec>,
}

#[derive(Deserialize, JsonSchema)]
struct AxisSpec {
    /// What turns it.
    control: Control,
    /// How fast it turns at full input. A negative speed reverses it.
    speed: Spanned<TurnRate>,
    /// The time from rest to full speed. Default: `0.25 s`.
    spin_up: Option<Spanned<Time>>,
}

/// Seconds. Short enough to feel direct, and long enough that a tap of a key aims finely.
const SPIN_UP: f32 = 0.25;

impl TurretSpec {
    pub(super) fn bake(&self, model: &Model) -> Result<Turret> {
        let mut checks = Checks::default();
        let mut turret = Turret::default();
        for (name, spec) in &self.axes {
            let joint = group(name, model, &mut checks).map(|group| group.joint);
            if matches!(joint, Some(Joint::Fixed | Joint::Steer { .. } | Joint::Follow { .. })) {
                let error = Diagnostic::error(&name.span, format!("the group `{name}` cannot be turned by an axis"));
                checks.fault(error.hint("give it a `spin` or a `hinge`"));
            }
            let speed = checks.within(&spec.speed, -1440.0..=1440.0);
            if speed == 0.0 {
                let error = Diagnostic::error(&spec.speed.span, "an axis with no speed never turns");
                checks.fault(error.hint(format!("to keep it still, write `{name}: null`")));
            }
            let spin_up = spec.spin_up.as_ref().map_or(SPIN_UP, |time| checks.within(time, 0.01..=60.0));
            turret.axes.insert(name.value.clone(), Axis { control: spec.control, speed, spin_up });
        }
        checks.finish(turret)
    }
}

/// The group that `name` names. If there is none, that is one more fault.
pub(super) fn group<'a>(name: &Spanned<String>, model: &'a Model, checks: &mut Checks) -> Option<&'a Group> {
    let group = model.groups.get(&name.value);
    if group.is_none() {
        checks.fault(Diagnostic::unknown(&name.span, "group", name, model.groups.keys().map(String::as_str)));
    }
    group
}
