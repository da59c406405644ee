//! The recipe's `motion: { wheeled: ... }`.

use glam::Vec3;
use indexmap::IndexMap;
use paddock_formats::model::Model;
use paddock_formats::motion::{Aero, Engine, Gearbox, Hop, MOST_WHEELS, Righting, SpecSheet, Steering, Wheeled};
use paddock_formats::setup::{self, BOX_SHARE, box_inertia};
use paddock_formats::traits::Traits;
use paddock_formats::tunable;
use paddock_formats::vehicle::Wheel;
use paddock_pipeline::units::{Angle, Area, Inertia, Length, Mass, Rpm, Speed, Time, Torque};
use paddock_pipeline::{Diagnostic, Job, Named, Point, Result, Span, Spanned};
use schemars::JsonSchema;
use serde::Deserialize;

use super::assists::AssistsSpec;
use super::corners::{AxleSpec, BrakeSpec, RunningGear, SuspensionSpec, TyreSpec};
use super::electric::ElectricSpec;
use super::flight::{self, DampingSpec, ForceSpec, MotorSpec};
use super::lint;
use super::pedals::PedalsSpec;
use crate::checks::{Checks, Points};

const MOST_GEARS: usize = 24;
/// In metres. Wheels that span less than this lie in one line.
const LEAST_SPAN: f32 = 0.05;

#[derive(Deserialize, JsonSchema)]
pub(super) struct WheeledSpec {
    /// The whole vehicle's.
    mass: Spanned<Mass>,
    /// From the ground midway between the axles, whatever the recipe's datum.
    centre_of_mass: Spanned<Point>,
    /// How hard it is to turn about each axis. Default: 80% of a solid box of the model's size.
    inertia: Option<InertiaSpec>,
    /// The springs and dampers of every axle.
    suspension: SuspensionSpec,
    /// The tyres of every axle.
    tyres: TyreSpec,
    /// What each axle does, under the name of its entry in `wheels`.
    axles: Spanned<Named<AxleSpec>>,
    /// How strong the brakes are.
    brakes: BrakeSpec,
    /// How input becomes steering.
    steering: SteeringSpec,
    /// Its torque and its range of speeds. It needs this and a `gearbox`, or `electric`, or `pedals`.
    engine: Option<EngineSpec>,
    /// The gears and the differentials.
    gearbox: Option<GearboxSpec>,
    /// An electric motor, with no idle and no gears. It takes the place of any `engine` and `gearbox` that are inherited.
    electric: Option<ElectricSpec>,
    /// The rider's legs, in place of `engine` and `gearbox`.
    pedals: Option<PedalsSpec>,
    /// Drag and downforce.
    aero: AeroSpec,
    /// Help for the driver. An assist is fitted if its key is there, and `null` takes an inherited one out.
    #[serde(default)]
    assists: AssistsSpec,
    /// A jump, on the key that is otherwise the handbrake.
    hop: Option<HopSpec>,
    /// Turns the body upright, on the ground and in the air.
    righting: Option<RightingSpec>,
    /// Rotors and propellers: things that spin up, for forces to follow.
    #[serde(default)]
    motors: Named<MotorSpec>,
    /// Thrusts and torques on the body.
    #[serde(default)]
    forces: Named<ForceSpec>,
    /// How the air holds the body to its course.
    #[serde(default)]
    damping: DampingSpec,
}

#[derive(Deserialize, JsonSchema)]
struct HopSpec {
    /// How high it jumps.
    height: Spanned<Length>,
    /// How far ahead of the centre of mass the push is, which lifts the nose. Default: `0`.
    ahead: Option<Spanned<Length>>,
}

#[derive(Deserialize, JsonSchema)]
struct RightingSpec {
    /// The tilt past which it acts. Default: `0`.
    from: Option<Spanned<Angle>>,
    /// How fast it levels the body, per second. Lifting one off its side takes about 6.
    rate: Spanned<f32>,
}

#[derive(Deserialize, JsonSchema)]
struct InertiaSpec {
    /// About the axis `across`.
    pitch: Spanned<Inertia>,
    /// About the axis `up`.
    yaw: Spanned<Inertia>,
    /// About the axis `along`.
    roll: Spanned<Inertia>,
}

#[derive(Deserialize, JsonSchema)]
struct SteeringSpec {
    /// 0 keeps steered wheels parallel, and 1 points each along its own circle.
    ackermann: Spanned<f32>,
    /// How much of the tightest turn full input asks for, as `[speed, share]` in rising order. Steering into a slide
    /// adds the slide's angle.
    by_speed: Points<Speed>,
    /// For wheels in one line: the vehicle is held up, and leans this far.
    lean: Option<Spanned<Angle>>,
}

#[derive(Deserialize, JsonSchema)]
struct EngineSpec {
    /// The peak torque.
    torque: Spanned<Torque>,
    /// The share of that torque by engine speed, as `[rpm, share]` in rising order.
    curve: Points<Rpm>,
    /// The lowest engine speed.
    idle: Spanned<Rpm>,
    /// The clutch slips at this speed until the wheels catch up.
    launch: Spanned<Rpm>,
    /// The highest engine speed.
    redline: Spanned<Rpm>,
    /// The engine's drag at the redline, with the throttle shut.
    braking: Spanned<Torque>,
    /// The inertia of all that turns with the crank.
    flywheel: Spanned<Inertia>,
}

#[derive(Deserialize, JsonSchema)]
struct GearboxSpec {
    /// Whether it changes gear by itself.
    automatic: bool,
    /// Up to 24 forward gears, first gear first.
    ratios: Spanned<Vec<Spanned<f32>>>,
    /// The ratio of reverse gear.
    reverse: Spanned<f32>,
    /// Multiplies every gear's ratio.
    final_drive: Spanned<f32>,
    /// The share of the torque that reaches the wheels.
    efficiency: Spanned<f32>,
    /// How long a change takes.
    shift_time: Spanned<Time>,
    /// The share of the drive that is kept meanwhile: none in a manual box, and most in a dual-clutch or a modern
    /// automatic. Default: `0`.
    shift_drive: Option<Spanned<f32>>,
    /// The share of an axle's torque that can move to its slower wheel. 0 is an open differential.
    differential_lock: Spanned<f32>,
}

#[derive(Deserialize, JsonSchema)]
struct AeroSpec {
    /// The drag coefficient times the frontal area.
    drag_area: Spanned<Area>,
    /// The downforce coefficient times the frontal area.
    downforce_area: Spanned<Area>,
    /// How far ahead of the centre of mass the downforce acts.
    downforce_ahead: Spanned<Length>,
}

impl WheeledSpec {
    pub(super) fn bake(
        &self,
        job: &Job,
        span: &Span,
        wheels: &IndexMap<String, Wheel>,
        model: &Model,
        (traits, has_body): (&Traits, bool),
    ) -> Result<(Wheeled, setup::RunningGear)> {
        self.check_layout(span, wheels, model)?;
        let mut checks = Checks::default();
        let mass = checks.tunable(&self.mass, tunable::MASS);
        let centre_of_mass =
            Spanned { value: self.centre_of_mass.value.vec3(), span: self.centre_of_mass.span.clone() };
        if !(0.01..=model.bounds.max.y).contains(&centre_of_mass.value.y) {
            let error = Diagnostic::error(&centre_of_mass.span, "the centre of mass is below or above the vehicle");
            checks.fault(error.hint("its `up` is measured from the ground"));
        }
        let gear = RunningGear {
            mass,
            centre_of_mass: &centre_of_mass,
            suspension: &self.suspension,
            tyres: &self.tyres,
            axles: &self.axles,
            brakes: &self.brakes,
        };
        let (engine, gearbox, torque) = self.drivetrain(span, &mut checks)?;
        let [pedal, handbrake] = gear.decelerations(&mut checks);
        let setup = setup::RunningGear {
            inertia_given: self.inertia.is_some(),
            torque: torque.value,
            pedal,
            handbrake,
            axles: gear.axles(wheels, &mut checks),
        };
        let mut car = Wheeled {
            spec_sheet: SpecSheet::default(),
            mass,
            centre_of_mass: centre_of_mass.value,
            inertia: self.inertia(mass, model, &mut checks),
            corners: setup.corners(wheels, mass, centre_of_mass.value),
            steering: Steering {
                ackermann: checks.tunable(&self.steering.ackermann, tunable::ACKERMANN),
                by_speed: checks.curve(&self.steering.by_speed, tunable::BY_SPEED, 1.0),
                lean: self.steering.lean.as_ref().map(|lean| checks.tunable(lean, tunable::LEAN)),
            },
            engine,
            gearbox,
            aero: Aero {
                drag_area: checks.tunable(&self.aero.drag_area, tunable::DRAG_AREA),
                downforce_area: checks.tunable(&self.aero.downforce_area, tunable::DOWNFORCE_AREA),
                downforce_ahead: checks.tunable(&self.aero.downforce_ahead, tunable::DOWNFORCE_AHEAD),
            },
            assists: self.assists.bake(&mut checks),
            pedals: self.pedals.as_ref().map(|pedals| pedals.fitting(model, &mut checks)),
            electric: self.electric.is_some(),
            hop: self.hop.as_ref().map(|hop| Hop {
                height: checks.within(&hop.height, 0.01..=10.0),
                ahead: checks.or(&hop.ahead, 0.0, -2.0..=2.0),
            }),
            righting: self.righting.as_ref().map(|righting| Righting {
                from: checks.or(&righting.from, 0.0, 0.0..=170.0),
                rate: checks.within(&righting.rate, 0.01..=15.0),
            }),
            flight: flight::bake(&self.motors, &self.forces, &self.damping, model, &mut checks),
        };
        checks.finish(())?;
        car.spec_sheet = SpecSheet::of(&car, wheels, model, traits);
        // Stock running gear cannot know the shape of a user's model. A height that they wrote is theirs.
        if has_body && !centre_of_mass.span.is_in_project() {
            car.centre_of_mass.y = lint::steady_height(&car, wheels);
            car.spec_sheet = SpecSheet::of(&car, wheels, model, traits);
        }
        if car.spec_sheet.top_speed <= 0.0 {
            let error = Diagnostic::error(&torque.span, "this engine is too weak to move the vehicle");
            return Err(error.hint("raise `torque` or the gear ratios, or lower `mass`").into());
        }
        lint::check(&car, &gear, span).into_iter().for_each(|warning| job.report(warning));
        Ok((car, setup))
    }

    /// With the peak torque, at the place in the recipe that decides it.
    fn drivetrain(&self, span: &Span, checks: &mut Checks) -> Result<(Engine, Gearbox, Spanned<f32>)> {
        let error = match (&self.engine, &self.gearbox, &self.pedals) {
            (.., None) if let Some(motor) = &self.electric => return Ok(motor.drivetrain(checks)),
            (.., Some(_)) if self.electric.is_some() => {
                Diagnostic::error(span, "it has both `pedals` and an `electric` motor").hint("keep one of them")
            }
            (Some(engine), Some(gearbox), None) => {
                let torque = Spanned { value: engine.torque.value.0, span: engine.torque.span.clone() };
                return Ok((engine.bake(checks), gearbox.bake(checks), torque));
            }
            (None, None, Some(pedals)) => return Ok(pedals.drivetrain(checks)),
            (.., Some(_)) => Diagnostic::error(span, "`pedals` take the place of `engine` and `gearbox`")
                .hint("remove those two, or write `engine: null` and `gearbox: null` if they are inherited"),
            (.., None) => Diagnostic::error(span, "nothing drives these wheels")
                .hint("add both `engine` and `gearbox`, or else `electric` or `pedals`"),
        };
        Err(error.into())
    }

    fn check_layout(&self, span: &Span, wheels: &IndexMap<String, Wheel>, model: &Model) -> Result<()> {
        let hubs = || wheels.values().map(|wheel| wheel.hub);
        let size = hubs().fold(Vec3::MIN, Vec3::max) - hubs().fold(Vec3::MAX, Vec3::min);
        let (message, hint) = if wheels.len() > MOST_WHEELS {
            (format!("a vehicle may have at most {MOST_WHEELS} wheels"), "make the rest plain parts")
        } else if size.z < LEAST_SPAN {
            ("`wheeled` needs at least two axles".to_owned(), "list them under `wheels`, at different places `along`")
        } else if size.x < LEAST_SPAN && self.steering.lean.is_none() {
            ("wheels in one line would fall over".to_owned(), "give them `mirror: across`, or give `steering` a `lean`")
        } else if model.colliders.is_empty() {
            ("a wheeled vehicle with no collider would pass through walls".to_owned(), "add one under `colliders`")
        } else {
            return Ok(());
        };
        Err(Diagnostic::error(span, message).hint(hint).into())
    }

    fn inertia(&self, mass: f32, model: &Model, checks: &mut Checks) -> Vec3 {
        let of_box = box_inertia(model.bounds, mass);
        self.inertia.as_ref().map_or(of_box * BOX_SHARE, |given| {
            let mut near = |key, given, of_box| checks.tunable(given, tunable::inertia(key, of_box));
            let pitch = near("pitch", &given.pitch, of_box.x);
            Vec3::new(pitch, near("yaw", &given.yaw, of_box.y), near("roll", &given.roll, of_box.z))
        })
    }
}

impl EngineSpec {
    fn bake(&self, checks: &mut Checks) -> Engine {
        let idle_rpm = checks.tunable(&self.idle, tunable::IDLE);
        let redline_rpm = checks.tunable(&self.redline, tunable::redline(idle_rpm));
        let torque = checks.tunable(&self.torque, tunable::TORQUE);
        Engine {
            torque: checks.curve(&self.curve, tunable::CURVE, torque),
            idle_rpm,
            launch_rpm: checks.tunable(&self.launch, tunable::launch(idle_rpm, redline_rpm)),
            redline_rpm,
            braking: checks.tunable(&self.braking, tunable::ENGINE_BRAKING),
            inertia: checks.tunable(&self.flywheel, tunable::FLYWHEEL),
        }
    }
}

impl GearboxSpec {
    fn bake(&self, checks: &mut Checks) -> Gearbox {
        let ratios = &self.ratios.value;
        if !(1..=MOST_GEARS).contains(&ratios.len()) {
            checks.fault(Diagnostic::error(&self.ratios.span, format!("a gearbox has from 1 to {MOST_GEARS} gears")));
        }
        for pair in ratios.windows(2).filter(|pair| pair[1].value >= pair[0].value) {
            let error = Diagnostic::error(&pair[1].span, "this gear is no taller than the one before it");
            checks.fault(error.hint("list first gear first: it has the greatest ratio"));
        }
        Gearbox {
            automatic: self.automatic,
            ratios: ratios.iter().map(|ratio| checks.tunable(ratio, tunable::RATIO)).collect(),
            reverse: checks.tunable(&self.reverse, tunable::REVERSE),
            final_drive: checks.tunable(&self.final_drive, tunable::FINAL_DRIVE),
            efficiency: checks.tunable(&self.efficiency, tunable::EFFICIENCY),
            shift_time: checks.tunable(&self.shift_time, tunable::SHIFT_TIME),
            shift_drive: self.shift_drive.as_ref().map_or(0.0, |it| checks.tunable(it, tunable::SHIFT_DRIVE)),
            differential_lock: checks.tunable(&self.differential_lock, tunable::DIFFERENTIAL_LOCK),
        }
    }
}
