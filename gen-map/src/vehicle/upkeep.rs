//! The keys for living with a vehicle: fuel, damage, storage, food, paint, headlights, a lock and picking it up.

use glam::Vec3;
use paddock_formats::motion::{GRAVITY, Motion, ROLLING_RESISTANCE};
use paddock_formats::upkeep::{Damage, Food, Fuel, Headlights, Upkeep};
use paddock_pipeline::units::{Energy, Length, Speed, Time, Volume};
use paddock_pipeline::{Diagnostic, Job, Result, Spanned};
use schemars::JsonSchema;
use serde::Deserialize;

use super::shape::Frame;
use super::{VehicleSpec, worn};
use crate::checks::Checks;
use crate::model::spec::Several;
use crate::palette::Palette;

/// Linear RGB: a halogen lamp's warm white.
const HALOGEN: Vec3 = Vec3::new(1.0, 0.9, 0.72);
/// In m/s: the speed at which a battery's range is estimated, with the share of its energy that then reaches the road.
const CRUISE: (f32, f32) = (25.0, 0.86);
const JOULES_IN_A_KWH: f32 = 3.6e6;

#[derive(Deserialize, JsonSchema)]
pub(super) struct FuelSpec {
    /// What the tank holds.
    capacity: Spanned<Volume>,
    /// How far a full tank goes, without the turbo. Idling burns as 1 m/s does.
    range: Spanned<Length>,
    /// The share of the tank that is full at first. Default: `1`.
    start: Option<Spanned<f32>>,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct BatterySpec {
    /// What it holds. The motor takes the power that it gives, and regeneration puts some back.
    capacity: Spanned<Energy>,
    /// The share of it that is charged at first. Default: `1`.
    start: Option<Spanned<f32>>,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct FoodSpec {
    /// How long a driver's food lasts at full throttle. With none left, a rider pedals at half strength.
    lasts: Spanned<Time>,
    /// The same with the turbo held. Default: a quarter of `lasts`.
    under_turbo: Option<Spanned<Time>>,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct DamageSpec {
    /// A crash that changes its speed by less does no harm.
    from: Spanned<Speed>,
    /// One crash of this size wrecks it, and it does not run. Short of that it loses up to half its drive.
    wrecked_by: Spanned<Speed>,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct HeadlightsSpec {
    /// Up to 8 sockets. A beam shines the way that each faces.
    sockets: Spanned<Several<Spanned<String>>>,
    /// Materials that glow brighter while they are on.
    #[serde(default)]
    glow: Several<Spanned<String>>,
    /// A CSS colour, or a name from the palette. Default: warm white.
    colour: Option<Spanned<String>>,
    /// The light on a surface 1 m away, on the scale of the sun's `intensity`. Default: `400`.
    intensity: Option<Spanned<f32>>,
    /// Where the light has faded to nothing. Default: `80 m`.
    range: Option<Spanned<Length>>,
}

pub(super) fn bake(
    job: &Job,
    spec: &VehicleSpec,
    (frame, motion): (&Frame, &Motion),
    palette: &Palette,
) -> Result<Upkeep> {
    let mut checks = Checks::default();
    let battery = spec.battery.as_ref().map(|battery| battery.bake(motion, &mut checks)).transpose()?;
    let upkeep = Upkeep {
        fuel: battery.or(spec.fuel.as_ref().map(|fuel| Fuel {
            electric: false,
            capacity: checks.within(&fuel.capacity, 0.01..=1e6),
            range: checks.within(&fuel.range, 10.0..=1e9),
            start: checks.or(&fuel.start, 1.0, 0.0..=1.0),
        })),
        damage: spec.damage.as_ref().map(|damage| {
            let from = checks.within(&damage.from, 1.0..=100.0);
            Damage { from, wrecked_by: checks.within(&damage.wrecked_by, from.ceil() + 1.0..=10_000.0) }
        }),
        storage: checks.or(&spec.storage, 0.0, 0.0..=1000.0) as u32,
        expansions: checks.or(&spec.expansions, 0.0, 0.0..=16.0) as u32,
        food: spec.food.as_ref().map(|food| {
            let lasts = checks.within(&food.lasts, 1.0..=1e7);
            Food { lasts, under_turbo: checks.or(&food.under_turbo, lasts / 4.0, 1.0..=1e7) }
        }),
        paint: spec.paint.0.iter().map(|name| paintable(job, name, frame)).collect::<Result<_, _>>()?,
        headlights: spec.headlights.as_ref().map(|lights| lights.bake(frame, palette, &mut checks)).transpose()?,
        lockable: spec.lockable,
        keypad: spec.keypad && spec.lockable,
        portable: spec.portable,
    };
    checks.finish(upkeep)
}

fn paintable(job: &Job, name: &Spanned<String>, frame: &Frame) -> Result<String, Diagnostic> {
    let material = worn(name.clone(), &frame.materials)?;
    if frame.materials[&material].is_glass {
        let error = Diagnostic::error(&name.span, format!("`{name}` can be seen through, and glass is never painted"));
        return Err(error.hint("list only the bodywork's materials"));
    }
    if material.starts_with(super::body::PREFIX) && frame.materials[&material].has_texture {
        let message = format!("paint will tint all that the texture of `{name}` shows, with any glass or lamps");
        let hint = "under `body`, give the panels' colour as `bodywork` and list `paint` here; or drop the texture";
        job.report(Diagnostic::warning(&name.span, message).hint(hint));
    }
    Ok(material)
}

impl BatterySpec {
    fn bake(&self, motion: &Motion, checks: &mut Checks) -> Result<Fuel, Diagnostic> {
        let car = match motion {
            Motion::Wheeled(car) if car.electric => car,
            _ => {
                let error = Diagnostic::error(&self.capacity.span, "a `battery` needs an electric motor to drive");
                return Err(error.hint("add `electric` under `motion.wheeled`, or give it `fuel`"));
            }
        };
        let kwh = checks.within(&self.capacity, 0.01..=2000.0);
        let resistance = car.drag(CRUISE.0.min(car.spec_sheet.top_speed)) + ROLLING_RESISTANCE * car.mass * GRAVITY;
        let range = (CRUISE.1 * kwh * JOULES_IN_A_KWH / resistance).ceil();
        Ok(Fuel { electric: true, capacity: kwh / 1000.0, range, start: checks.or(&self.start, 1.0, 0.0..=1.0) })
    }
}

impl HeadlightsSpec {
    fn bake(&self, frame: &Frame, palette: &Palette, checks: &mut Checks) -> Result<Headlights> {
        let (known, sockets) = (&frame.model.sockets, &self.sockets.value.0);
        for name in sockets.iter().filter(|name| !known.contains_key(name.as_str())) {
            checks.fault(Diagnostic::unknown(&name.span, "socket", name, known.keys().map(String::as_str)));
        }
        if !(1..=8).contains(&sockets.len()) {
            checks.fault(Diagnostic::error(&self.sockets.span, "headlights shine from 1 to 8 sockets"));
        }
        Ok(Headlights {
            sockets: sockets.iter().map(|name| name.value.clone()).collect(),
            glow: self.glow.0.iter().map(|name| worn(name.clone(), &frame.materials)).collect::<Result<_, _>>()?,
            colour: self.colour.as_ref().map_or(Ok(HALOGEN), |colour| palette.colour(colour))?,
            intensity: checks.or(&self.intensity, 400.0, 0.0..=100_000.0),
            range: checks.or(&self.range, 80.0, 1.0..=200.0),
        })
    }
}
