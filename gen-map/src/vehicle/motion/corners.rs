//! The recipe's axles, each with its own suspension and tyres or else the shared ones.

use glam::Vec3;
use indexmap::IndexMap;
use paddock_formats::motion::GRAVITY;
use paddock_formats::setup::{self, Axle, LEAST_LOAD, Tyres, axle_of, weight_shares};
use paddock_formats::tunable;
use paddock_formats::vehicle::Wheel;
use paddock_pipeline::units::{Acceleration, Frequency, Length, Mass, Stiffness};
use paddock_pipeline::{Diagnostic, Named, Span, Spanned};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::checks::Checks;

#[derive(Deserialize, JsonSchema)]
pub(super) struct SuspensionSpec {
    /// How stiff each wheel's spring is.
    spring: Spring,
    /// From a slack spring to the bump stop. The weight takes the sag out of it, and the wheel's `bump` caps the rest.
    travel: Spanned<Length>,
    /// Shares of critical damping.
    damping: DampingSpec,
}

#[derive(Default, Deserialize, JsonSchema)]
struct SuspensionOverride {
    /// How stiff this axle's springs are. Default: the vehicle's.
    spring: Option<Spring>,
    /// From a slack spring to the bump stop. Default: the vehicle's.
    travel: Option<Spanned<Length>>,
    /// Shares of critical damping. Default: the vehicle's.
    damping: Option<DampingSpec>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Spring {
    /// The ride frequency, which follows the load. 1 Hz is a limousine, and 3 Hz a racing car.
    Frequency(Spanned<Frequency>),
    /// The spring's own rate, at each wheel.
    Rate(Spanned<Stiffness>),
}

#[derive(Deserialize, JsonSchema)]
struct DampingSpec {
    /// As the wheel rises.
    bump: Spanned<f32>,
    /// As the wheel drops.
    rebound: Spanned<f32>,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct TyreSpec {
    /// Peak friction under the mean wheel load. A surface's `grip` multiplies it.
    grip: Spanned<f32>,
    /// The share of the grip that is left in a full slide.
    sliding_grip: Spanned<f32>,
    /// Side force over load, per radian. The force peaks at `2 * grip / cornering_stiffness` radians.
    cornering_stiffness: Spanned<f32>,
    /// Driving force over load, per unit of slip ratio.
    slip_stiffness: Spanned<f32>,
    /// At twice the mean load, friction is divided by one plus this.
    load_sensitivity: Spanned<f32>,
    /// The mass of one whole wheel, for its inertia.
    mass: Spanned<Mass>,
}

#[derive(Default, Deserialize, JsonSchema)]
struct TyreOverride {
    /// Peak friction under the mean wheel load. Default: the vehicle's.
    grip: Option<Spanned<f32>>,
    /// The share of the grip that is left in a full slide. Default: the vehicle's.
    sliding_grip: Option<Spanned<f32>>,
    /// Side force over load, per radian. Default: the vehicle's.
    cornering_stiffness: Option<Spanned<f32>>,
    /// Driving force over load, per unit of slip ratio. Default: the vehicle's.
    slip_stiffness: Option<Spanned<f32>>,
    /// At twice the mean load, friction is divided by one plus this. Default: the vehicle's.
    load_sensitivity: Option<Spanned<f32>>,
    /// The mass of one whole wheel. Default: the vehicle's.
    mass: Option<Spanned<Mass>>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct AxleSpec {
    /// Its share of the engine's torque, relative to the other axles'. Default: `0`.
    drive: Option<Spanned<f32>>,
    /// Its share of the pedal's braking, relative to the other axles'. Default: its share of the weight.
    brake: Option<Spanned<f32>>,
    /// Its share of the handbrake, relative to the other axles'. Default: `0`.
    handbrake: Option<Spanned<f32>>,
    /// The rate of its anti-roll bar, as a share of the spring's. Default: `0`.
    anti_roll: Option<Spanned<f32>>,
    /// Overrides the vehicle's `suspension` for this axle alone.
    suspension: SuspensionOverride,
    /// Overrides the vehicle's `tyres` for this axle alone.
    tyres: TyreOverride,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct BrakeSpec {
    /// The deceleration that the pedal would give with grip enough, such as `1.7 g`.
    pedal: Spanned<Acceleration>,
    /// The deceleration that the handbrake would give with grip enough.
    handbrake: Spanned<Acceleration>,
}

/// The parts of a recipe that decide the corners.
pub(super) struct RunningGear<'a> {
    pub(super) mass: f32,
    pub(super) centre_of_mass: &'a Spanned<Vec3>,
    pub(super) suspension: &'a SuspensionSpec,
    pub(super) tyres: &'a TyreSpec,
    pub(super) axles: &'a Spanned<Named<AxleSpec>>,
    pub(super) brakes: &'a BrakeSpec,
}

impl RunningGear<'_> {
    /// Where an axle's travel is given.
    pub(super) fn travel_span(&self, axle: &str) -> &Span {
        let own = self.axles.value.get(axle).and_then(|axle| axle.suspension.travel.as_ref());
        &own.unwrap_or(&self.suspension.travel).span
    }

    pub(super) fn axles(&self, wheels: &IndexMap<String, Wheel>, checks: &mut Checks) -> IndexMap<String, Axle> {
        let mut names: Vec<&str> = wheels.keys().map(|name| axle_of(name)).collect();
        names.dedup();
        for axle in self.axles.value.keys().filter(|axle| !names.contains(&axle.value.as_str())) {
            let error = Diagnostic::unknown(&axle.span, "axle", &axle.value, names.iter().copied());
            checks.fault(error.hint("an axle has the name of its entry in `wheels`; `null` removes an inherited one"));
        }
        let plain = AxleSpec::default();
        let mut axles = IndexMap::new();
        for (name, share) in wheels.keys().zip(weight_shares(wheels, self.centre_of_mass.value)) {
            let least = LEAST_LOAD / wheels.len() as f32;
            if share < least {
                let message = format!("this centre of mass leaves the `{}` wheels no weight", axle_of(name));
                let hint = "it is measured from the ground midway between the axles, and must lie among the wheels";
                checks.fault(Diagnostic::error(&self.centre_of_mass.span, message).hint(hint));
            }
            let axle = self.axles.value.get(axle_of(name)).unwrap_or(&plain);
            axles.insert(axle_of(name).to_owned(), self.axle(axle, share.max(least) * self.mass * GRAVITY, checks));
        }
        if axles.values().all(|axle| axle.drive == 0.0) {
            checks.fault(Diagnostic::error(&self.axles.span, "no axle is driven").hint("give one `drive: 1`"));
        }
        axles
    }

    /// What the pedal gives, and the lever.
    pub(super) fn decelerations(&self, checks: &mut Checks) -> [f32; 2] {
        [checks.tunable(&self.brakes.pedal, tunable::PEDAL), checks.tunable(&self.brakes.handbrake, tunable::HANDBRAKE)]
    }

    /// `load` is on one of its wheels.
    fn axle(&self, axle: &AxleSpec, load: f32, checks: &mut Checks) -> Axle {
        let (own, shared) = (&axle.suspension, self.suspension);
        let [drive, brake, handbrake] = [
            (&axle.drive, tunable::DRIVE_SHARE),
            (&axle.brake, tunable::BRAKE_SHARE),
            (&axle.handbrake, tunable::HANDBRAKE_SHARE),
        ]
        .map(|(given, share)| given.as_ref().map(|weight| checks.tunable(weight, share)));
        let damping = own.damping.as_ref().unwrap_or(&shared.damping);
        Axle {
            drive: drive.unwrap_or_default(),
            brake,
            handbrake: handbrake.unwrap_or_default(),
            spring: match own.spring.as_ref().unwrap_or(&shared.spring) {
                Spring::Frequency(frequency) => setup::Spring::Frequency(checks.tunable(frequency, tunable::FREQUENCY)),
                Spring::Rate(rate) => setup::Spring::Rate(checks.tunable(rate, tunable::spring_rate(&[load]))),
            },
            travel: checks.tunable(own.travel.as_ref().unwrap_or(&shared.travel), tunable::TRAVEL),
            damping: [&damping.bump, &damping.rebound].map(|share| checks.tunable(share, tunable::DAMPING)),
            anti_roll: axle.anti_roll.as_ref().map_or(0.0, |share| checks.tunable(share, tunable::ANTI_ROLL)),
            tyres: self.tyres(&axle.tyres, checks),
        }
    }

    fn tyres(&self, own: &TyreOverride, checks: &mut Checks) -> Tyres {
        let shared = self.tyres;
        let mass = checks.tunable(own.mass.as_ref().unwrap_or(&shared.mass), tunable::WHEEL_MASS);
        let mut pick =
            |own: &Option<Spanned<f32>>, shared, number| checks.tunable(own.as_ref().unwrap_or(shared), number);
        Tyres {
            grip: pick(&own.grip, &shared.grip, tunable::GRIP),
            sliding_grip: pick(&own.sliding_grip, &shared.sliding_grip, tunable::SLIDING_GRIP),
            cornering_stiffness: pick(
                &own.cornering_stiffness,
                &shared.cornering_stiffness,
                tunable::CORNERING_STIFFNESS,
            ),
            slip_stiffness: pick(&own.slip_stiffness, &shared.slip_stiffness, tunable::SLIP_STIFFNESS),
            load_sensitivity: pick(&own.load_sensitivity, &shared.load_sensitivity, tunable::LOAD_SENSITIVITY),
            mass,
        }
    }
}
