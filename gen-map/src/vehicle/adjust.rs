//! A seat's `adjust`.

use glam::Vec3;
use paddock_formats::adjust::{Adjust, Adjustment};
use paddock_formats::model::Joint;
use paddock_pipeline::units::{Angle, Length};
use paddock_pipeline::{Diagnostic, Result, Spanned};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::checks::{Checks, Measure};
use crate::model::Draft;

/// Each range is `[least, most]`, from where the seat is written.
#[derive(Deserialize, JsonSchema)]
pub(super) struct AdjustSpec {
    /// How far it slides back and forward, such as `[-12 cm, 15 cm]`. Default: not at all.
    slide: Option<[Spanned<Length>; 2]>,
    /// How far it sinks and rises. Default: not at all.
    height: Option<[Spanned<Length>; 2]>,
    /// How far its back comes up and leans further. Default: not at all.
    recline: Option<[Spanned<Angle>; 2]>,
    /// How far the steering wheel goes in and comes out along its column. Default: not at all.
    reach: Option<[Spanned<Length>; 2]>,
    /// The group that holds the seat's parts, and moves with it. Default: none, and only the rider moves.
    group: Option<Spanned<String>>,
    /// A group inside that one, which reclines alone. Default: the whole seat tilts, as a racing bucket does.
    back: Option<Spanned<String>>,
}

fn range<T: Measure>(given: &Option<[Spanned<T>; 2]>, limit: f32, checks: &mut Checks) -> [f32; 2] {
    given
        .as_ref()
        .map_or([0.0; 2], |[least, most]| [checks.within(least, -limit..=0.0), checks.within(most, 0.0..=limit)])
}

impl AdjustSpec {
    /// `hands` are the sockets that its rider holds.
    pub(super) fn bake(&self, draft: &Draft, hips: Vec3, hands: Option<&[String; 2]>) -> Result<Adjust> {
        let mut checks = Checks::default();
        let held = hands.and_then(|[left, _]| draft.model.sockets[left].group.clone());
        let is_steered = |name: &String| matches!(draft.model.groups[name].joint, Joint::Steer { .. });
        let wheel = held.filter(|name| self.reach.is_some() && is_steered(name));
        let reach = range(&self.reach, 0.5, &mut checks);
        let ranges = [
            range(&self.slide, 1.0, &mut checks),
            range(&self.height, 0.5, &mut checks),
            range(&self.recline, 45.0, &mut checks),
            // A recipe may inherit `reach` and give the hands something else to hold.
            if wheel.is_some() { reach } else { [0.0; 2] },
        ];
        let group = draft.optional_group(self.group.as_ref(), hips)?;
        let back = draft.optional_group(self.back.as_ref(), hips)?;
        for (written, name) in [(&self.group, &group), (&self.back, &back)] {
            let is_jointed = |name: &&String| draft.model.groups[*name].joint != Joint::Fixed;
            if let Some((written, name)) = written.as_ref().zip(name.as_ref().filter(is_jointed)) {
                let error = Diagnostic::error(&written.span, format!("`{name}` already moves on a joint of its own"));
                checks.fault(error.hint("give the seat a group that has only a `pivot`"));
            }
        }
        if let Some((written, group)) = self.back.as_ref().zip(group.as_ref())
            && (back.as_ref() == Some(group) || !draft.moves_with(back.as_ref(), group))
        {
            let error =
                Diagnostic::error(&written.span, format!("the back `{written}` would not slide with `{group}`"));
            checks.fault(error.hint("make it a group of its own, with the seat's group as its `parent`"));
        }
        let [least, most] = [0, 1].map(|end| Adjustment::from_array(ranges.map(|range| range[end])));
        checks.finish(Adjust { least, most, group, back, wheel, headroom: None })
    }
}
