//! The shape of a sound's recipe.

use std::ops::Deref;

use paddock_formats::sound::{Input, MAX_SIGNAL};
use paddock_pipeline::units::{Length, Rpm, Time};
use paddock_pipeline::{Diagnostic, Form, Named, Node, OneOf, Result, Spanned};
use schemars::JsonSchema;
use serde::Deserialize;

use super::formula::constant;
use super::within_limit;

/// Long enough to hide steps that come once a frame, and too short to feel.
const SMOOTHING: f32 = 0.025;

#[derive(Deserialize, JsonSchema)]
pub(crate) struct SoundSpec {
    /// Makes it a one-shot of this length, up to 120 s.
    pub(super) duration: Option<Spanned<Time>>,
    /// The fade as it starts. Default: 10 ms, or 0 for a one-shot.
    pub(super) fade_in: Option<Spanned<Time>>,
    /// The fade as it is stopped or ends. Default: `20 ms`.
    pub(super) fade_out: Option<Spanned<Time>>,
    /// It is at full level within this distance. Default: `5 m`.
    pub(super) radius: Option<Spanned<Length>>,
    /// The top of the range that is swept and baked, whose idle is the default of the input `rpm`. Default: the top of
    /// that input's range.
    pub(super) redline: Option<Spanned<Rpm>>,
    /// Numbers that the game sets, such as `rpm` and `throttle`.
    #[serde(default)]
    pub(super) inputs: Named<InputSpec>,
    /// The graph. Each node is a formula, or one kind with its ports.
    #[serde(default)]
    pub(super) nodes: Named<NodeSpec>,
    /// What is heard.
    pub(super) output: Formula,
}

pub(super) type InputSpec = Form<Trigger, Level, Level>;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum Trigger {
    /// An input that is 1 for one exact sample when it is fired.
    Trigger,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct Level {
    /// Its least and its most. It is held to them. Default: `[0, 1]`.
    #[schemars(with = "Option<[f32; 2]>")]
    range: Option<Spanned<[Node; 2]>>,
    /// Its value until it is set. Default: the value in range nearest zero.
    #[schemars(with = "Option<f32>")]
    default: Option<Node>,
    /// The mean lag with which the patch follows a change. Default: `25 ms`.
    smoothing: Option<Spanned<Time>>,
}

pub(super) fn input(spec: &InputSpec) -> Result<Input> {
    let (Form::List(level) | Form::Map(level)) = spec else {
        return Ok(Input { range: [0.0, 1.0], default: 0.0, smoothing: 0.0, trigger: true });
    };
    let mut range = [0.0, 1.0];
    if let Some(written) = &level.range {
        range = [constant(&written[0])?, constant(&written[1])?];
        if range[0] >= range[1] || range.iter().any(|end| end.abs() > MAX_SIGNAL) {
            let hint = format!("write `[low, high]`, with neither beyond {MAX_SIGNAL} in size");
            return Err(Diagnostic::error(&written.span, "this is not a range").hint(hint).into());
        }
    }
    let mut default = 0.0_f32.clamp(range[0], range[1]);
    if let Some(written) = &level.default {
        default = constant(written)?;
        if !(range[0]..=range[1]).contains(&default) {
            let message = format!("the default is outside the input's range, {} to {}", range[0], range[1]);
            return Err(Diagnostic::error(written.span(), message).hint("change it, or widen `range`").into());
        }
    }
    let smoothing = level.smoothing.as_ref().map_or(Ok(SMOOTHING), within_limit)?;
    Ok(Input { range, default, smoothing, trigger: false })
}

/// Arithmetic over inputs, nodes, `let`s and numbers, worked out as the sound plays: `300 + rpm * 0.35`.
#[derive(Clone, Deserialize, JsonSchema)]
#[serde(transparent)]
#[schemars(title = "formula")]
pub(super) struct Formula(#[schemars(with = "f32")] Node);

impl Deref for Formula {
    type Target = Node;

    fn deref(&self) -> &Node {
        &self.0
    }
}

/// A formula, or a kind of node with its ports.
pub(super) type NodeSpec = Form<Formula, Formula, OneOf<Variant, Use>>;

pub(super) type Ports = Spanned<Named<Node>>;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(transform = super::ports::describe)]
pub(super) enum Variant {
    /// A sine wave from -1 to 1.
    Sine(Ports),
    /// A band-limited sawtooth from -1 to 1.
    Saw(Ports),
    /// A band-limited triangle wave from -1 to 1.
    Triangle(Ports),
    /// A band-limited pulse wave, 2 high, with no offset.
    Pulse(Ports),
    /// Sines on one phase, at multiples of a base frequency.
    Partials(Ports),
    /// White noise, seeded by the node's name.
    Noise(Ports),
    /// Pink noise, seeded by the node's name.
    PinkNoise(Ports),
    /// Brown noise, seeded by the node's name.
    BrownNoise(Ports),
    /// A two-pole filter that passes what is below its cutoff.
    Lowpass(Ports),
    /// A two-pole filter that passes what is above its cutoff.
    Highpass(Ports),
    /// A filter that passes a band, with a gain of one at its centre.
    Bandpass(Ports),
    /// A linear four-pole lowpass filter.
    Ladder(Ports),
    /// A level that rises, holds and decays each time it is triggered.
    Envelope(Ports),
    /// A level that rises and sustains while its gate is open.
    Adsr(Ports),
    /// Its input, later. It may close a loop, and is then at least 64 samples.
    Delay(Ports),
    /// An echo that feeds back on itself.
    Comb(Ports),
    /// A tube that rings at the pitches that its length fixes.
    Pipe(Ports),
    /// Soft saturation: x / √(1 + x²).
    Shaper(Ports),
    /// Turns loud passages down, by the RMS of about 20 ms.
    Compressor(Ports),
    /// Keeps peaks under a ceiling, and adds no delay.
    Limiter(Ports),
    /// Plays a recording of your own.
    Player(Ports),
    /// A piston engine, with its exhaust and intake.
    Engine(Ports),
    /// The sum of inputs and nodes, as `{ name: gain }`.
    Mix(#[schemars(with = "Named<Formula>")] Ports),
    /// Another sound, as a sub-patch.
    Use(Spanned<String>),
}

/// The keys that go beside `use`.
#[derive(Deserialize, JsonSchema)]
pub(super) struct Use {
    /// Beside `use`: overrides that sound's `let`s.
    #[schemars(with = "Option<Named<Node>>")]
    pub(super) with: Option<Node>,
    /// Beside `use`: formulas for that sound's inputs. Any other takes the input or node of the same name, or else its
    /// default.
    pub(super) inputs: Option<Named<Formula>>,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct ResonanceSpec {
    /// Its pitch, from 20 Hz to 20 kHz.
    #[schemars(with = "paddock_pipeline::units::Frequency")]
    pub(super) frequency: Node,
    /// How far it lifts that pitch, or cuts it: from `-24 dB` to `24 dB`.
    #[schemars(with = "f32")]
    pub(super) gain: Node,
    /// How narrow it is, from 0.2 to 30. Default: `2`.
    #[schemars(with = "Option<f32>")]
    pub(super) q: Option<Node>,
}
