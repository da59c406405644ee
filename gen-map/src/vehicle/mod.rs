//! `kind: vehicle`: a model with seats, and perhaps wheels.

mod adjust;
pub(crate) mod body;
mod livery;
mod motion;
mod seat;
#[cfg(test)]
mod tests;
mod traits;
mod upkeep;
mod wheel;

use std::mem::take;

use glam::{Affine3A, Quat, Vec3};
use indexmap::IndexMap;
use paddock_formats::motion::Motion;
use paddock_formats::setup::Setup;
use paddock_formats::vehicle::{AttachedEffect, Occasion, Seat, Vehicle, Wheel};
use paddock_pipeline::scene::{self, Scene};
use paddock_pipeline::units::Length;
use paddock_pipeline::{Diagnostic, Diagnostics, Job, Kind, Named, Node, Recipe, Result, Spanned};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use self::body::Purpose;
pub(crate) use self::livery::no_place_for;
use crate::lint::{Fitted, Survey};
use crate::model::spec::{ColliderSpec, GroupSpec, LightSpec, ModelSpec, PartSpec, Several, SocketSpec, Table};
use crate::model::{self, Built, Draft, add};
use crate::palette::Palette;
use crate::solid::bounds_of;

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct VehicleSpec {
    /// The palette, if it is not the project's.
    palette: Option<Spanned<String>>,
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

/// A vehicle's geometry, in its recipe's frame.
struct Shell {
    draft: Draft,
    wheels: Vec<Fitted<Wheel>>,
    /// Those that its `body` suggests.
    seats: Named<seat::SeatSpec>,
    table: Table,
    /// On the ground, midway between the axles.
    origin: Vec3,
}

impl Shell {
    /// Takes the keys that a vehicle shares with a prop out of `spec`.
    fn make(job: &Job, recipe: &Recipe, spec: &mut VehicleSpec, palette: &Palette, purpose: Purpose) -> Result<Self> {
        let mut shared = ModelSpec {
            tools: take(&mut spec.tools),
            parts: take(&mut spec.parts),
            groups: take(&mut spec.groups),
            sockets: take(&mut spec.sockets),
            colliders: take(&mut spec.colliders),
            lights: take(&mut spec.lights),
            ..ModelSpec::default()
        };
        let mut draft = Draft::default();
        let mut wheels = wheel::add_wheels(&mut draft, &spec.wheels, palette)?;
        let add_body = |written| body::add_body(job, written, (palette, purpose), &mut draft, &mut wheels);
        let body::Suggested { seats, groups, parts } = spec.body.take().map(add_body).transpose()?.unwrap_or_default();
        if spec.seats.is_empty() || spec.seats.values().any(|seat| seat.holds(body::STOCK_WHEEL)) {
            shared.groups.extend(groups);
            shared.parts.extend(parts);
        }
        let mut draft = model::make(job, recipe, &shared, palette, draft)?;
        let lowest = wheels.iter().map(|wheel| wheel.value.hub.y - wheel.value.radius).reduce(f32::min);
        let axles = bounds_of(wheels.iter().map(|wheel| wheel.value.hub)).unwrap_or_default();
        let ground = spec.ground.map(|ground| ground.0).or(lowest).unwrap_or(0.0);
        let ground = ground + traits::raise_running_gear(spec, &mut draft, &mut wheels)?;
        let origin = Vec3::new(0.0, ground, axles.min.z.midpoint(axles.max.z));
        Ok(Self { draft, wheels, seats, table: take(&mut spec.table), origin })
    }
}

/// A vehicle's model, for placing.
pub(crate) struct Measured {
    pub built: Built,
    /// Where they touch the ground.
    pub tyres: Vec<Vec3>,
    /// The materials of its livery, which `built` lacks, and those that are its paint.
    pub livery: Vec<String>,
    pub paint: Vec<String>,
}

/// `palette` serves unless the recipe names its own.
pub(crate) fn build(job: &Job, recipe: &Recipe, palette: &Palette) -> Result<Measured> {
    let mut spec: VehicleSpec = recipe.decode()?;
    let own = spec.palette.as_ref().map(|name| Palette::of(job, Some(name))).transpose()?;
    let Shell { draft, origin, wheels, .. } =
        Shell::make(job, recipe, &mut spec, own.as_ref().unwrap_or(palette), Purpose::Measuring)?;
    let tyres = wheels.iter().map(|wheel| wheel.value.hub - Vec3::Y * wheel.value.radius - origin).collect();
    let built = draft.transformed(Affine3A::from_translation(-origin)).finish(recipe.name());
    let paint = spec.paint.0.iter().filter_map(|name| worn(name.clone(), &built).ok()).collect();
    Ok(Measured { built, tyres, livery: livery::materials(&spec.livery), paint })
}

pub(crate) fn bake(job: &Job) -> Result<()> {
    bake_scene(job).map(|scene| crate::write_scene(job, &scene))
}

/// Writes the JSON and the drawing of the job's vehicle, and gives its scene in place of a GLB. It is for exporters.
pub fn bake_scene(job: &Job) -> Result<Scene> {
    let mut spec: VehicleSpec = job.recipe().decode()?;
    let palette = Palette::of(job, spec.palette.as_ref())?;
    if spec.seats.is_empty() && spec.body.is_none() {
        let error = Diagnostic::error(job.recipe().span(), format!("`{}` has no seats", job.name()));
        job.report(error.hint("add `seats:`, or make it `kind: prop`"));
    }
    let has_body = spec.body.is_some();
    let has_written_wheels = !spec.wheels.is_empty();
    let Shell { mut draft, wheels, seats, table, origin } =
        Shell::make(job, job.recipe(), &mut spec, &palette, Purpose::Drawing)?;
    let seats = if spec.seats.is_empty() { &seats } else { &spec.seats };
    let mut seats = seat::add_seats(&mut draft, seats, origin.y, spec.fallback_exit.unwrap_or(true))?;

    job.report(survey(&draft, origin.y, &wheels, &mut seats));
    job.write(&format!("{}.svg", job.name()), model::three_view(job.name(), &draft, &table, &palette));

    let mut built = draft.transformed(Affine3A::from_translation(-origin)).finish(job.name());
    let turning: Vec<&str> = wheels.iter().map(|wheel| wheel.value.group.as_str()).collect();
    let livery = livery::paint(job, &spec, (&mut built, origin, &turning), &palette)?;
    let steered =
        wheels.iter().filter(|wheel| has_written_wheels && wheel.value.lock != 0.0 && is_written(&wheel.name));
    let steered = steered.map(|wheel| (wheel.baked_name.clone(), wheel.name.value.clone())).collect();
    let wheels = by_name(wheels, |wheel| Wheel { hub: wheel.hub - origin, ..wheel })?;
    let seats = by_name(seats, |seat| {
        let moved = |points: Vec<Vec3>| points.into_iter().map(|point| point - origin).collect();
        Seat {
            hips: seat.hips - origin,
            camera: seat.camera - origin,
            entries: moved(seat.entries),
            exits: moved(seat.exits),
            ..seat
        }
    })?;
    let traits = traits::bake(&spec)?;
    let motion = spec
        .motion
        .as_ref()
        .map(|node| motion::bake(job, node, &wheels, &built.model, (&traits, has_body)))
        .transpose()?;
    let (motion, running_gear) = motion.unwrap_or((Motion::Fixed, None));

    mark_seats(&mut built, &seats);
    built.scene.collision.add_model(&built.model, 1.0, Quat::IDENTITY, Vec3::ZERO);
    built.scene.body = match &motion {
        Motion::Wheeled(it) => {
            scene::Body::Dynamic { mass: it.mass, centre_of_mass: it.centre_of_mass, inertia: it.inertia }
        }
        Motion::Hover(_) | Motion::Walker(_) => scene::Body::Kinematic,
        Motion::Fixed | Motion::Turret(_) => scene::Body::Fixed,
    };

    let upkeep = upkeep::bake(job, &spec, (&built, &motion), &palette)?;
    let Sounds { door, horn, impact, step } = spec.sounds;
    let sounds = [("door", door), ("horn", horn), ("impact", impact), ("step", step)].into_iter();
    let vehicle = Vehicle {
        tags: spec.tags.0,
        sound: spec.sound.map(|sound| job.need(&sound, Kind::Sound)),
        sounds: sounds.filter_map(|(when, sound)| Some((when.to_owned(), job.need(&sound?, Kind::Sound)))).collect(),
        effects: effects(job, &spec.effects, &built)?,
        brake_lights: spec.brake_lights.0.into_iter().map(|name| worn(name, &built)).collect::<Result<_, _>>()?,
        livery,
        seats,
        wheels,
        motion,
        traits,
        upkeep,
        setup: Setup { origin, seats: seat::setups(&spec.seats), steered, running_gear },
        model: built.model,
    };
    job.write_baked(job.name(), &vehicle)?;
    Ok(built.scene)
}

/// Whether it is a key of the recipe, and not the name of a copy that `repeat` made.
fn is_written(name: &Spanned<String>) -> bool {
    name.span.text().contains(name.as_str())
}

/// Measures each seat's headroom, and lints. Findings name their own recipe, so only a shape with none is spared a
/// second look.
fn survey(draft: &Draft, ground: f32, wheels: &[Fitted<Wheel>], seats: &mut [Fitted<Seat>]) -> Diagnostics {
    let pieces: Vec<_> =
        draft.pieces.iter().map(|piece| (&piece.name, &*piece.part, &piece.group, piece.host, &piece.allow)).collect();
    let key = draft.shape_key("survey").with_debug(&(ground, pieces, &draft.model.groups, wheels, &*seats));
    let look = |seats: &mut [Fitted<Seat>]| {
        let survey = Survey::new(draft);
        seat::measure_headroom(&survey, seats);
        survey.vehicle(ground, wheels, seats)
    };
    let mut findings = None;
    let measured_if_sound = key.remember(
        |_| 0,
        || {
            findings
                .insert(look(seats))
                .is_empty()
                .then(|| seats.iter().map(|seat| seat.value.clone()).collect::<Vec<_>>())
        },
    );
    let Some(measured) = &*measured_if_sound else { return findings.unwrap_or_else(|| look(seats)) };
    seats.iter_mut().zip(measured).for_each(|(seat, measured)| seat.value.clone_from(measured));
    Diagnostics::default()
}

fn by_name<T>(all: Vec<Fitted<T>>, moved: impl Fn(T) -> T) -> Result<IndexMap<String, T>> {
    let mut named = IndexMap::new();
    all.into_iter().try_for_each(|each| add(&mut named, each.baked_name, moved(each.value), &each.name.span))?;
    Ok(named)
}

/// Empty nodes that tell another engine where riders sit, get in and get out, and what they hold.
fn mark_seats(built: &mut Built, seats: &IndexMap<String, Seat>) {
    for (name, seat) in seats {
        let (group, facing) = (seat.group.as_ref(), Quat::from_rotation_y(seat.facing));
        let mut extras =
            json!({ "seat": name, "role": seat.role, "door": seat.door, "hands": seat.hands, "feet": seat.feet });
        extras.as_object_mut().into_iter().for_each(|extras| extras.retain(|_, value| !value.is_null()));
        built.mark(&format!("seat_{name}"), group, seat.hips, facing, extras);
        for (what, points) in [("entry", &seat.entries), ("exit", &seat.exits)] {
            for (number, &point) in (1..).zip(points) {
                built.mark(&format!("{what}_{name}_{number}"), group, point, facing, json!({ what: name }));
            }
        }
    }
}

fn effects(job: &Job, specs: &Named<EffectSpec>, built: &Built) -> Result<IndexMap<String, AttachedEffect>> {
    let sockets = &built.model.sockets;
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
fn worn(name: Spanned<String>, built: &Built) -> Result<String, Diagnostic> {
    let materials = &built.scene.materials;
    let spellings = [name.value.clone(), format!("{}{name}", body::PREFIX)];
    spellings.into_iter().find(|spelling| materials.contains_key(spelling)).ok_or_else(|| {
        let known = materials.keys().map(|known| known.strip_prefix(body::PREFIX).unwrap_or(known));
        Diagnostic::unknown(&name.span, "material of this vehicle", &name, known)
    })
}
