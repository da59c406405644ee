//! The recipe's `motion: { hover: ... }`.

use paddock_formats::flight::Hover;
use paddock_formats::model::Model;
use paddock_pipeline::units::{Acceleration, Angle, Frequency, Length, Rpm, Speed, TurnRate};
use paddock_pipeline::{Diagnostic, Result, Span, Spanned};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::checks::Checks;

#[derive(Deserialize, JsonSchema)]
pub(super) struct HoverSpec {
    /// Its acceleration at full throttle. Its top speed is this over `drag`, unless it has `speed_caps`.
    thrust: Spanned<Acceleration>,
    /// Its deceleration on the brake.
    braking: Spanned<Acceleration>,
    /// The fastest that the brake drives it backwards.
    reverse_speed: Spanned<Speed>,
    /// The share of its forward speed that it loses each second.
    drag: Spanned<f32>,
    /// The same, sideways. Less drifts more.
    grip: Spanned<f32>,
    /// How fast it turns at full lock.
    turn_rate: Spanned<TurnRate>,
    /// How far it leans into the hardest turn.
    bank: Spanned<Angle>,
    /// Its speed up under the jump key, and down under the descend key.
    climb: Spanned<Speed>,
    /// Its speed down with neither. 0 holds its height.
    sink: Spanned<Speed>,
    /// The highest that it climbs over the floor beneath it.
    ceiling: Spanned<Length>,
    /// How stiff the soft floor is. At 1 Hz it wallows, and at 4 Hz it follows every bump.
    floor_frequency: Spanned<Frequency>,
    /// What its sound and its rev counter get, at rest and flat out.
    rpm: (Spanned<Rpm>, Spanned<Rpm>),
}

impl HoverSpec {
    pub(super) fn bake(&self, span: &Span, model: &Model) -> Result<Hover> {
        let mut checks = Checks::default();
        if model.colliders.is_empty() {
            let error = Diagnostic::error(span, "a vehicle with no collider would hover through walls");
            checks.fault(error.hint("add one under `colliders`"));
        }
        let idle = checks.within(&self.rpm.0, 1.0..=50_000.0);
        let hover = Hover {
            thrust: checks.within(&self.thrust, 0.1..=100.0),
            braking: checks.within(&self.braking, 0.1..=100.0),
            reverse_speed: checks.within(&self.reverse_speed, 0.0..=100.0),
            drag: checks.within(&self.drag, 0.01..=20.0),
            grip: checks.within(&self.grip, 0.01..=50.0),
            turn_rate: checks.within(&self.turn_rate, 1.0..=720.0),
            bank: checks.within(&self.bank, 0.0..=45.0),
            climb: checks.within(&self.climb, 0.1..=40.0),
            sink: checks.within(&self.sink, 0.0..=40.0),
            ceiling: checks.within(&self.ceiling, 0.0..=1000.0),
            floor_frequency: checks.within(&self.floor_frequency, 0.2..=10.0),
            rpm: [idle, checks.within(&self.rpm.1, idle..=100_000.0)],
        };
        checks.finish(hover)
    }
}
