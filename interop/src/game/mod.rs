//! What 7 Days to Die makes of a `vehicles.xml`.

pub(crate) mod axes;
pub(crate) mod devices;
pub(crate) mod gear;
pub(crate) mod modlet;
pub(crate) mod properties;
pub(crate) mod speed;

/// The number of the game's animation for a rider, by the name of the recipe's seat.
pub(crate) type Poses = std::collections::BTreeMap<String, u32>;

/// Steps of the game's physics in a second. Its forces and drags are given by the step.
pub(crate) const TICKS: f32 = 50.0;
/// The share of `motorTorque_turbo` that reaches a wheel without turbo.
pub(crate) const WITHOUT_TURBO: f32 = 0.5;

// What the game takes where a vehicle does not say.
pub(crate) const STEER_ANGLE: f32 = 25.0;
pub(crate) const STEER_RATES: [f32; 2] = [130.0, 90.0];
pub(crate) const BRAKE_TORQUE: f32 = 4000.0;
pub(crate) const AIR_DRAG: [f32; 2] = [0.997, 1.0];

// Scales that match the stock vehicles' values to Paddock's usual ones.
/// A recipe's `righting.rate` for an `upForce` of 1.
pub(crate) const RIGHTING_RATE: f32 = 6.0;
/// A recipe's `headlights.intensity` for a `bright` of 1.
pub(crate) const BRIGHTNESS: f32 = 320.0;

/// The rate of decay, per second, of what is multiplied by `kept` at every tick.
pub(crate) fn decay_rate(kept: f32) -> f32 {
    -libm::logf(kept.clamp(0.01, 1.0)) * TICKS
}

/// The inverse of [`decay_rate`].
pub(crate) fn kept_each_tick(rate: f32) -> f32 {
    libm::expf(-rate / TICKS)
}

/// A new player's food. `foodDrain` is taken to be the points of it that a second uses, without turbo and with.
pub(crate) const FULL_STOMACH: f32 = 100.0;
