//! The `effect` kind: its keys, and the baked effect that they give.

use glam::Vec3;
use image::RgbaImage;
use paddock_formats::effect::{self, Action, Blend, Curve, Draw, Effect, MAX_CAP, Module, Space};
use paddock_pipeline::units::{Acceleration, Angle, Frequency, Length, Speed, Time, TurnRate};
use paddock_pipeline::{Diagnostic, Form, Job, Named, OneOf, Pairs, Point, Result, Spanned};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::texture::TextureSpec;

const DEFAULT_CAP: u32 = 1000;
const MAX_LIFE: f32 = 600.0;

/// One value, or `[least, most]`.
type Between<T> = Form<T, [T; 2], [T; 2]>;
/// One value, a list spread evenly over life, or `{ share of life: value }`.
type OverLife<T> = Form<T, Vec<T>, Pairs<f32, T>>;

#[derive(Deserialize, JsonSchema)]
pub(crate) struct EffectSpec {
    /// How long a particle lives, from 1 ms to 600 s: one time, or `[least, most]`.
    life: Spanned<Between<Time>>,
    /// The most alive at once over all emitters, up to a million. Past it the oldest go first. Default: `1000`.
    cap: Option<Spanned<u32>>,
    /// Whether particles follow their emitter.
    #[serde(default)]
    space: Space,
    /// The shape of a particle. Default: `billboard`.
    draw: Option<Spanned<DrawSpec>>,
    /// How particles mix with what is behind them.
    #[serde(default)]
    blend: Blend,
    /// Whether the scene's light falls on it. Default: true with `blend: alpha`.
    lit: Option<bool>,
    /// The picture on each particle.
    texture: TextureSpec,
    /// Numbers that scale modules. The game sets `slip` (0 to 1) and `speed` (m/s).
    #[serde(default)]
    inputs: Named<InputSpec>,
    /// What makes, moves and colours the particles. Modules of one kind add up, except that sizes, colours and
    /// opacities multiply.
    #[serde(default)]
    modules: Named<OneOf<ActionSpec, Scaling>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum DrawSpec {
    /// A square that faces the camera.
    Billboard,
    /// A square that is drawn out along its velocity.
    Stretched {
        /// It is longer by the distance that it covers in this time. Default: `20 ms`.
        time: Option<Time>,
    },
    /// A strip along the emitter's path. It takes only `size`, `colour`, `brightness` and `opacity` modules.
    Ribbon {
        /// From one edge to the next along the path. Default: `25 cm`.
        spacing: Option<Length>,
        /// How far it lies above the surface. Default: `1 cm`.
        lift: Option<Length>,
    },
}

#[derive(Deserialize, JsonSchema)]
struct InputSpec {
    /// Its least and its most. Default: `[0, 1]`.
    range: Option<[f32; 2]>,
    /// Its value until it is set. Default: its most.
    default: Option<f32>,
}

#[derive(Deserialize, JsonSchema)]
struct Scaling {
    /// Inputs that multiply the amount of a `rate`, `distance`, `burst`, `launch`, `inherit`, `size` or `opacity`, by 0
    /// at their least and 1 at their most. `{ slip: [0.3, 1] }` gives other factors.
    by: Option<By>,
}

/// An input's name, several, or `{ input: [factor at its least, factor at its most] }`.
type By = Form<Spanned<String>, Vec<Spanned<String>>, Named<[f32; 2]>>;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum ActionSpec {
    /// Makes particles over time.
    Rate(Frequency),
    /// Makes one each time the emitter has moved so far.
    Distance(Length),
    /// Makes this many as the emitter starts.
    Burst(u32),
    /// Starts them within a ball.
    Sphere {
        /// The ball's radius.
        radius: Length,
    },
    /// Starts them within a disc.
    Disc {
        /// The disc's radius.
        radius: Length,
    },
    /// Starts them within a box of this size.
    Box(Point),
    /// Throws them in a cone round the emitter's normal.
    Launch {
        /// One speed, or `[least, most]` for each particle to draw from.
        speed: Between<Speed>,
        /// How far from the normal they may go. Default: `0`.
        spread: Option<Angle>,
    },
    /// Adds a share of the emitter's velocity: one share, or `[least, most]`.
    Inherit(Between<f32>),
    /// Pulls them down, or below zero lifts them.
    Gravity(Acceleration),
    /// Slows them to the wind's velocity.
    Drag(Frequency),
    /// The air's velocity, which acts through `drag`.
    Wind {
        /// Forward. Default: `0`.
        along: Option<Speed>,
        /// Upward. Default: `0`.
        up: Option<Speed>,
        /// To the left. Default: `0`.
        across: Option<Speed>,
    },
    /// Carries them in eddies.
    Curl {
        /// The flow's root mean square speed.
        speed: Speed,
        /// How wide an eddy is.
        size: Length,
        /// How often the eddies change. Default: `0.3/s`.
        rate: Option<Frequency>,
    },
    /// Bounces them on the ground under the emitter.
    Bounce {
        /// The share of the speed into the ground that comes back. Default: `0.4`.
        keep: Option<f32>,
        /// The share of the speed along the ground that is kept. Default: `0.8`.
        slide: Option<f32>,
    },
    /// A particle's side, or a ribbon's width. Without this module it is 10 cm.
    Size {
        /// One size, or `[least, most]` for each particle to draw from.
        start: Between<Length>,
        /// Multiplies it: one factor, a list spread evenly over life, or `{ share of life: factor }`. Default: `1`.
        over_life: Option<OverLife<f32>>,
    },
    /// Tints the texture: one CSS colour, a list spread evenly over life, or `{ share of life: colour }`.
    Colour(OverLife<Colour>),
    /// Multiplies the colour, and above 1 it glows: one factor, a list spread evenly over life, or `{ share of life:
    /// factor }`.
    Brightness(OverLife<f32>),
    /// From 0 to 1: one value, a list spread evenly over life, or `{ share of life: value }`.
    Opacity(OverLife<f32>),
    /// Turns each particle.
    Rotation {
        /// One angle, or `[least, most]`. Default: any angle.
        start: Option<Between<Angle>>,
        /// One rate, or `[least, most]`. Default: `0`.
        rate: Option<Between<TurnRate>>,
    },
    /// Plays the texture's frames. Without it each particle keeps a random one.
    Flipbook {
        /// How many times they play in a life. Default: `1`.
        cycles: Option<f32>,
        /// Whether each particle starts at a frame of its own. Default: `false`.
        random_start: Option<bool>,
    },
}

/// Linear RGB, from any CSS spelling.
#[derive(Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(with = "String")]
struct Colour(Vec3);

impl TryFrom<String> for Colour {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let unknown = |_| format!("`{text}` is not a colour: write it as CSS does, such as \"#ff8800\" or `orange`");
        let colour = csscolorparser::parse(&text).map_err(unknown)?;
        if colour.a < 1.0 {
            return Err(format!("`{text}` is partly clear: give that in an `opacity` module"));
        }
        Ok(Self(Vec3::new(colour.r, colour.g, colour.b).map(paddock_pipeline::colour::linear)))
    }
}

fn range<T>(between: &Between<T>, value: impl Fn(&T) -> f32) -> effect::Range {
    match between {
        Form::Scalar(only) => [value(only); 2],
        Form::List(ends) | Form::Map(ends) => ends.each_ref().map(value),
    }
}

fn curve<T, V>(over_life: &OverLife<T>, value: impl Fn(&T) -> V) -> Curve<V> {
    let mut keys: Curve<V> = match over_life {
        Form::Scalar(only) => vec![(0.0, value(only))],
        Form::List(all) => {
            let gaps = all.len().saturating_sub(1).max(1) as f32;
            all.iter().enumerate().map(|(at, each)| (at as f32 / gaps, value(each))).collect()
        }
        Form::Map(Pairs(keys)) => keys.iter().map(|(at, each)| (*at, value(each))).collect(),
    };
    // `extends` adds its keys at the end.
    keys.sort_by(|a, b| a.0.total_cmp(&b.0));
    keys
}

impl ActionSpec {
    fn bake(&self) -> Action {
        let speed = |speed: &Option<Speed>| speed.unwrap_or_default().0;
        match self {
            Self::Rate(rate) => Action::Rate(rate.0),
            Self::Distance(gap) => Action::Distance(gap.0),
            Self::Burst(count) => Action::Burst(*count),
            Self::Sphere { radius } => Action::Sphere(radius.0),
            Self::Disc { radius } => Action::Disc(radius.0),
            Self::Box(size) => Action::Box(size.vec3()),
            Self::Launch { speed, spread } => {
                Action::Launch { speed: range(speed, |speed| speed.0), spread: spread.unwrap_or_default().0 }
            }
            Self::Inherit(share) => Action::Inherit(range(share, |share| *share)),
            Self::Gravity(down) => Action::Gravity(down.0),
            Self::Drag(rate) => Action::Drag(rate.0),
            Self::Wind { along, up, across } => Action::Wind(Vec3::new(speed(across), speed(up), speed(along))),
            Self::Curl { speed, size, rate } => {
                Action::Curl { speed: speed.0, size: size.0, rate: rate.map_or(0.3, |rate| rate.0) }
            }
            Self::Bounce { keep, slide } => Action::Bounce { keep: keep.unwrap_or(0.4), slide: slide.unwrap_or(0.8) },
            Self::Size { start, over_life } => Action::Size {
                start: range(start, |size| size.0),
                over_life: curve(over_life.as_ref().unwrap_or(&Form::Scalar(1.0)), |factor| *factor),
            },
            Self::Colour(colours) => Action::Colour(curve(colours, |colour| colour.0)),
            Self::Brightness(factors) => Action::Colour(curve(factors, |factor| Vec3::splat(*factor))),
            Self::Opacity(opacities) => Action::Opacity(curve(opacities, |opacity| *opacity)),
            Self::Rotation { start, rate } => Action::Rotation {
                start: start.as_ref().map_or([0.0, std::f32::consts::TAU], |start| range(start, |angle| angle.0)),
                rate: rate.as_ref().map_or([0.0; 2], |rate| range(rate, |rate| rate.0)),
            },
            Self::Flipbook { cycles, random_start } => {
                Action::Flipbook { cycles: cycles.unwrap_or(1.0), random_start: random_start.unwrap_or(false) }
            }
        }
    }
}

/// The job's effect and its texture.
pub(crate) fn read(job: &Job) -> Result<(Effect, RgbaImage)> {
    let spec: EffectSpec = job.recipe().decode()?;
    let life = range(&spec.life, |life| life.0);
    if !(1e-3 <= life[0] && life[0] <= life[1] && life[1] <= MAX_LIFE) {
        let hint = "write one time, or `[shortest, longest]`";
        job.error(&spec.life.span, format!("a life is from 1 ms to {MAX_LIFE} s"), hint);
    }
    if let Some(cap) = spec.cap.as_ref().filter(|cap| !(1..=MAX_CAP).contains(&cap.value)) {
        job.error(&cap.span, format!("the cap is from 1 to {MAX_CAP}"), "it is the most particles alive at once");
    }
    let draw = draw(job, &spec);
    let modules =
        spec.modules.iter().map(|(name, module)| (name.value.clone(), self::module(job, &spec, name, module)));
    let inputs = spec.inputs.iter().map(|(name, input)| (name.value.clone(), self::input(job, name, input)));
    let (texture, frames) = spec.texture.paint(job)?;
    let effect = Effect {
        cap: spec.cap.as_ref().map_or(DEFAULT_CAP, |cap| cap.value),
        life,
        space: spec.space,
        draw,
        blend: spec.blend,
        lit: spec.lit.unwrap_or(spec.blend == Blend::Alpha),
        frames,
        inputs: inputs.collect(),
        modules: modules.collect(),
    };
    check_stack(job, &spec, &effect);
    job.stop_on_error()?;
    Ok((effect, texture))
}

fn draw(job: &Job, spec: &EffectSpec) -> Draw {
    let Some(draw) = &spec.draw else { return Draw::Billboard };
    match draw.value {
        DrawSpec::Billboard => Draw::Billboard,
        DrawSpec::Stretched { time } => Draw::Stretched { time: time.map_or(0.02, |time| time.0) },
        DrawSpec::Ribbon { spacing, lift } => {
            let spacing = spacing.map_or(0.25, |spacing| spacing.0);
            if spacing < 0.01 {
                job.error(&draw.span, "a ribbon's spacing is at least 1 cm", "about its width is a good spacing");
            }
            if spec.space == Space::Local {
                job.error(&draw.span, "a ribbon stays where it was laid", "remove `space: local`");
            }
            Draw::Ribbon { spacing, lift: lift.map_or(0.01, |lift| lift.0) }
        }
    }
}

fn input(job: &Job, name: &Spanned<String>, spec: &InputSpec) -> effect::Input {
    let range = spec.range.unwrap_or([0.0, 1.0]);
    let default = spec.default.unwrap_or(range[1]);
    if !(range[0] < range[1] && (range[0]..=range[1]).contains(&default)) {
        let hint = "write `range: [least, most]`, with the default inside it";
        job.error(&name.span, format!("`{name}` has the range {range:?} and the default {default}"), hint);
    }
    effect::Input { range, default }
}

fn module(job: &Job, spec: &EffectSpec, name: &Spanned<String>, module: &OneOf<ActionSpec, Scaling>) -> Module {
    let action = module.variant.bake();
    if let Some(rule) = action.fault() {
        job.error(&name.span, format!("`{name}` has a value out of range"), rule);
    }
    let by: Vec<(&Spanned<String>, [f32; 2])> = match &module.rest.by {
        None => Vec::new(),
        Some(Form::Scalar(input)) => vec![(input, [0.0, 1.0])],
        Some(Form::List(inputs)) => inputs.iter().map(|input| (input, [0.0, 1.0])).collect(),
        Some(Form::Map(inputs)) => inputs.iter().map(|(input, factors)| (input, *factors)).collect(),
    };
    for (input, _) in &by {
        if !spec.inputs.contains_key(*input) {
            let known = spec.inputs.keys().map(|name| name.as_str());
            job.report(
                Diagnostic::unknown(&input.span, "input", input, known).hint("inputs are listed under `inputs:`"),
            );
        } else if !action.has_amount() {
            let hint = "`by` goes with rate, distance, burst, launch, inherit, size and opacity";
            job.error(&input.span, format!("`{name}` has no amount that an input could scale"), hint);
        }
    }
    Module { action, by: by.into_iter().map(|(input, factors)| (input.value.clone(), factors)).collect() }
}

/// Modules that would do nothing in this effect.
fn check_stack(job: &Job, spec: &EffectSpec, effect: &Effect) {
    let has = |wanted: fn(&Action) -> bool| effect.modules.values().any(|module| wanted(&module.action));
    let is_ribbon = matches!(effect.draw, Draw::Ribbon { .. });
    if !is_ribbon && !has(|action| matches!(action, Action::Rate(_) | Action::Distance(_) | Action::Burst(_))) {
        job.error(
            job.recipe().span(),
            "this effect makes no particles",
            "add a module with `rate`, `distance` or `burst`",
        );
    }
    for (name, module) in spec.modules.keys().zip(effect.modules.values()) {
        let (message, hint) = match module.action {
            _ if is_ribbon && !module.action.suits_ribbon() => {
                ("does nothing on a ribbon", "a ribbon takes size, colour, brightness and opacity")
            }
            Action::Wind(_) if !has(|action| matches!(action, Action::Drag(_))) => {
                ("does nothing without drag", "add a module such as `air: { drag: 2/s }`")
            }
            Action::Inherit(_) if effect.space == Space::Local => {
                ("does nothing in local space", "local particles already move with their emitter")
            }
            _ => continue,
        };
        job.report(Diagnostic::warning(&name.span, format!("`{name}` {message}")).hint(hint));
    }
}
