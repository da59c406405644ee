//! `kind: vehicle`: a model with seats, and perhaps wheels.

mod adjust;
pub(crate) mod body;
mod livery;
mod motion;
mod seat;
mod shape;
#[cfg(test)]
mod tests;
mod traits;
mod upkeep;
mod wheel;

use indexmap::IndexMap;
use paddock_formats::model::Model;
use paddock_formats::motion::Motion;
use paddock_formats::setup::Setup;
use paddock_formats::vehicle::{AttachedEffect, Occasion, Vehicle};
use paddock_pipeline::memo::Key;
use paddock_pipeline::scene::{Body, Profile, Scene};
use paddock_pipeline::units::Length;
use paddock_pipeline::{Diagnostic, Job, Kind, Named, Node, Recipe, Result, Spanned};
use schemars::JsonSchema;
use serde::Deserialize;

pub(crate) use self::livery::no_place_for;
use self::shape::{Frame, Shape};
pub(crate) use self::shape::{Placing, measure};
use crate::model::spec::{ColliderSpec, GroupSpec, LightSpec, PartSpec, Several, SocketSpec, Table};
use crate::palette::Palette;

/// The keys that no geometry is made from. The step that makes it is not shown them.
pub(crate) const BEHAVIOUR: [&str; 22] = [
    "tags",
    "sound",
    "sounds",
    "effects",
    "brake_lights",
    "motion",
    "speed_caps",
    "turbo",
    "water",
    "unstick",
    "camera",
    "fuel",
    "battery",
    "food",
    "damage",
    "storage",
    "expansions",
    "headlights",
    "lockable",
    "keypad",
    "portable",
    "exports",
];

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct VehicleSpec {
    /// The palette, if it is not the project's.
    #[serde(rename = "palette")]
    _palette: Option<Spanned<String>>,
    /// Your own `.glb` or `.gltf`. It brings its wheels, colliders and seats, unless the recipe has its own.
    body: Option<body::Written>,
    /// What is drawn. Parts are made in the order written, and one can name only earlier ones. Default: none, which
    /// needs a `body`.
    parts: Named<PartSpec>,
    /// Solids that are not drawn, for parts to copy or be cut by. They are made before the parts.
    tools: Named<PartSpec>,
    /// Sets of parts that move as one.
    groups: Named<GroupSpec>,
    /// Named places, such as a grip.
    sockets: Named<SocketSpec>,
    /// Shapes that replace those derived from the parts.
    colliders: Option<Named<ColliderSpec>>,
    /// Point lights.
    lights: Named<LightSpec>,
    /// Lengths to rule across the three-view drawing. Each is labelled with its text, so list `let` names.
    table: Table,

    /// The height of the road, in the recipe's frame. Default: the bottom of the lowest tyre, or 0.
    ground: Option<Length>,
    /// Words that poses and access rules match on, such as `horse`.
    tags: Several<String>,
    /// The sound that plays while a driver sits.
    sound: Option<Spanned<String>>,
    /// Sounds for other occasions.
    sounds: Sounds,
    /// Effects that it gives off.
    effects: Named<EffectSpec>,
    /// Materials that glow brighter under braking.
    brake_lights: Several<Spanned<String>>,
    /// Stripes, panels, lettering, pictures and numbers, laid on the bodywork in the order written.
    livery: Named<livery::MarkSpec>,
    /// The race number that the livery shows, from 1 to 99. A level can give each copy its own. Default: `0`, for none.
    number: Option<Spanned<u32>>,
    /// What the race number stands on. Default: `disc`.
    roundel: livery::Roundel,
    /// Where riders sit. Default: those that the `body` suggests. With no `body` they are required.
    seats: Named<seat::SeatSpec>,
    /// The `fallback_exit` of seats that do not say. Default: `true`.
    fallback_exit: Option<bool>,
    /// Each entry is an axle, and makes a group `wheel_NAME` for each of its wheels.
    wheels: Named<wheel::WheelSpec>,
    /// How it answers its driver. Default: `fixed`.
    motion: Option<motion::Written>,

    /// Hard limits on its level speed.
    speed_caps: Option<traits::SpeedCapsSpec>,
    /// More drive and higher caps, while the run key is held.
    turbo: Option<traits::TurboSpec>,
    /// How a level's `water` slows it. Default: not at all.
    water: Option<traits::WaterSpec>,
    /// A push for when it is beached.
    unstick: Option<traits::UnstickSpec>,
    /// Draws the body and seats this much lower, and leaves the wheels and colliders where they ride. Default: `0`.
    lowered: Option<Spanned<Length>>,
    /// How the chase camera follows it.
    camera: traits::CameraSpec,

    /// A tank that empties as it goes. Default: it needs no fuel.
    fuel: Option<upkeep::FuelSpec>,
    /// The battery of an `electric` motor. It takes the place of any `fuel`. Default: it needs no charge.
    battery: Option<upkeep::BatterySpec>,
    /// Driving it uses up the driver's food, as pedalling does. Default: it does not.
    food: Option<upkeep::FoodSpec>,
    /// How crashes weaken it, until it is repaired. Default: they do not.
    damage: Option<upkeep::DamageSpec>,
    /// How many items its store holds, up to 1,000. Default: `0`.
    storage: Option<Spanned<u32>>,
    /// How many items that enlarge its store can be fitted, up to 16. Default: `0`.
    expansions: Option<Spanned<u32>>,
    /// Materials that a player may recolour. None may be glass.
    paint: Several<Spanned<String>>,
    /// Beams that the driver switches on.
    headlights: Option<upkeep::HeadlightsSpec>,
    /// Whether a player may lock it.
    lockable: bool,
    /// Whether its lock takes a code, with which others can use it while it is locked.
    keypad: bool,
    /// Whether a player may pick it up, and place it somewhere else.
    portable: bool,
    /// What `paddock export` needs and Paddock's own game does not, by target.
    #[schemars(with = "Option<Named<Node>>")]
    #[serde(rename = "exports")]
    _exports: Option<Node>,
}

#[derive(Default, Deserialize, JsonSchema)]
struct Sounds {
    /// Plays as a door opens or shuts. It gets the input `shut`.
    door: Option<Spanned<String>>,
    /// Plays while the horn is held.
    horn: Option<Spanned<String>>,
    /// Plays in a crash. It gets the input `speed`.
    impact: Option<Spanned<String>>,
    /// Plays as a walker's foot lands. It gets the input `speed`.
    step: Option<Spanned<String>>,
}

#[derive(Deserialize, JsonSchema)]
struct EffectSpec {
    /// The effect.
    effect: Spanned<String>,
    /// When it plays.
    when: Occasion,
    /// The socket that it comes from.
    socket: Option<Spanned<String>>,
}

pub(crate) fn bake(job: &Job) -> Result<()> {
    let (body, recipe, palette) = bake_text(job)?;
    // Only this profile writes a body, so in the others a change of mass leaves the GLB alone.
    let body = if job.profile() == Profile::Godot { body } else { Body::default() };
    palette.step(job, (Key::new("vehicle GLB").with_value(&body), &recipe), |job, palette| {
        crate::write_scene(job, &Scene { body, ..Shape::of(job, job.recipe(), palette)?.scene });
        Ok(())
    })
}

/// Writes the JSON and the drawing of the job's vehicle, and gives its scene in place of a GLB. It is for exporters.
pub fn bake_scene(job: &Job) -> Result<Scene> {
    let (body, recipe, palette) = bake_text(job)?;
    Ok(Scene { body, ..Shape::of(job, &recipe, &palette)?.scene })
}

/// Gives what the scene is to a physics engine, and the recipe and the palette of its [`Shape`].
fn bake_text(job: &Job) -> Result<(Body, Recipe, Palette)> {
    let recipe = job.recipe().without(&BEHAVIOUR)?;
    let spec = job.recipe().only(&[&BEHAVIOUR[..], &["paint"]].concat()).decode::<VehicleSpec>();
    // The whole has every fault.
    let spec = spec.or_else(|errors| job.recipe().decode::<VehicleSpec>().and(Err(errors)))?;
    let palette = Palette::of_recipe::<VehicleSpec>(job, &recipe, None)?;
    let frame: Frame = palette.step(job, (Key::new("vehicle frame"), &recipe), |job, palette| {
        let Shape { frame, drawing, .. } = Shape::of(job, job.recipe(), palette)?;
        job.write(&format!("{}.svg", job.name()), drawing);
        Ok(frame)
    })?;

    let traits = traits::bake(&spec)?;
    let bake_motion = |node| motion::bake(job, node, &frame.wheels, &frame.model, (&traits, frame.has_body));
    let (motion, running_gear) = spec.motion.as_ref().map(bake_motion).transpose()?.unwrap_or((Motion::Fixed, None));
    let body = match &motion {
        Motion::Wheeled(it) => Body::Dynamic { mass: it.mass, centre_of_mass: it.centre_of_mass, inertia: it.inertia },
        Motion::Hover(_) | Motion::Walker(_) => Body::Kinematic,
        Motion::Fixed | Motion::Turret(_) => Body::Fixed,
    };

    let upkeep = upkeep::bake(job, &spec, (&frame, &motion), &palette)?;
    let Sounds { door, horn, impact, step } = spec.sounds;
    let sounds = [("door", door), ("horn", horn), ("impact", impact), ("step", step)].into_iter();
    let brake_lights = spec.brake_lights.0.into_iter().map(|name| worn(name, &frame.materials));
    let vehicle = Vehicle {
        tags: spec.tags.0,
        sound: spec.sound.map(|sound| job.need(&sound, Kind::Sound)),
        sounds: sounds.filter_map(|(when, sound)| Some((when.to_owned(), job.need(&sound?, Kind::Sound)))).collect(),
        effects: effects(job, &spec.effects, &frame.model)?,
        brake_lights: brake_lights.collect::<Result<_, _>>()?,
        livery: frame.livery,
        seats: frame.seats,
        wheels: frame.wheels,
        motion,
        traits,
        upkeep,
        setup: Setup { running_gear, ..frame.setup },
        model: frame.model,
    };
    job.write_baked(job.name(), &vehicle)?;
    Ok((body, recipe, palette))
}

/// Whether it is a key of the recipe, and not the name of a copy that `repeat` made.
fn is_written(name: &Spanned<String>) -> bool {
    name.span.text().contains(name.as_str())
}

fn effects(job: &Job, specs: &Named<EffectSpec>, model: &Model) -> Result<IndexMap<String, AttachedEffect>> {
    let sockets = &model.sockets;
    let attach = |(name, spec): (&Spanned<String>, &EffectSpec)| {
        if let Some(socket) = spec.socket.as_ref().filter(|socket| !sockets.contains_key(socket.as_str())) {
            return Err(Diagnostic::unknown(&socket.span, "socket", socket, sockets.keys().map(String::as_str)).into());
        }
        let (effect, socket) = (job.need(&spec.effect, Kind::Effect), spec.socket.clone().map(|socket| socket.value));
        Ok((name.value.clone(), AttachedEffect { effect, when: spec.when, socket }))
    };
    specs.iter().map(attach).collect()
}

/// A material that some part wears. One of the body's may go by its name in the file.
fn worn<T>(name: Spanned<String>, materials: &IndexMap<String, T>) -> Result<String, Diagnostic> {
    let spellings = [name.value.clone(), format!("{}{name}", body::PREFIX)];
    spellings.into_iter().find(|spelling| materials.contains_key(spelling)).ok_or_else(|| {
        let known = materials.keys().map(|known| known.strip_prefix(body::PREFIX).unwrap_or(known));
        Diagnostic::unknown(&name.span, "material of this vehicle", &name, known)
    })
}
