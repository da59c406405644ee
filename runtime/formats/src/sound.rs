//! `audio/NAME.json`: a sound patch. Named inputs feed a graph of nodes, joined by formulas.
//!
//! Signals are plain numbers, so an engine's speed is in RPM and a level in decibels, as in the recipe.

mod fit;
mod kind;
mod signal;

use std::collections::BTreeSet;
use std::sync::Arc;

use indexmap::IndexMap;
pub use kind::{MAX_RPM, MAX_SIGNAL, NodeKind};
#[doc(hidden)]
pub use kind::{Port, PortUnit};
use serde::{Deserialize, Serialize};
pub use signal::{Function, MAX_TERMS, Signal};

use crate::{Baked, Error, Out, require};

/// Limits of one patch, with its sub-patches.
pub const MAX_INPUTS: usize = 32;
pub const MAX_NODES: usize = 256;
pub const MAX_PARTIALS: usize = 256;
pub const MAX_CYLINDERS: usize = 24;
pub const MAX_BANKS: usize = 4;
/// Metres.
pub const MAX_HEADER: f32 = 3.0;
pub const MAX_STRENGTH: f32 = 2.0;
pub const MAX_RESONANCES: usize = 8;
/// The longest one-shot, fade or smoothing time, in seconds.
pub const MAX_SECONDS: f32 = 120.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Sound {
    /// How long a one-shot lasts. Without it, the sound plays until it is stopped.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub duration: Option<f32>,
    pub fade_in: f32,
    pub fade_out: f32,
    /// Within this distance the sound is at full level. Beyond it, twice as far is half as loud.
    pub radius: f32,
    /// The top of an engine's working range, in RPM. The bottom is the default of its `rpm` input.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub redline: Option<f32>,
    pub inputs: IndexMap<String, Input>,
    /// Those of a sub-patch are named `PARENT.NODE`.
    pub nodes: IndexMap<String, Node>,
    pub output: Signal,
    /// For reviewers, by operating point. Nothing plays from it.
    #[serde(default)]
    pub measured: IndexMap<String, Measurement>,
    /// What the clips index. [`Sound::load`] reads it from `audio/NAME.bin`, as little-endian floats.
    #[serde(skip)]
    pub samples: Arc<[f32]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Input {
    /// Values outside it are clamped.
    pub range: [f32; 2],
    pub default: f32,
    /// The mean time, in seconds, by which the patch lags a change.
    pub smoothing: f32,
    /// A trigger is 1 for the one sample on which it fires, and otherwise 0.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub trigger: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Node {
    pub kind: NodeKind,
    /// A port that is left out has its default.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub ports: IndexMap<String, Signal>,
    /// Of `partials`: each multiple of the base frequency, with its amplitude.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub orders: Vec<(f32, Signal)>,
    /// Of an `engine`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub layout: Option<EngineLayout>,
    /// Of a `player`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub clip: Option<Clip>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct EngineLayout {
    /// Two or four.
    pub strokes: u8,
    pub cylinders: Vec<Cylinder>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub resonances: Vec<Resonance>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Cylinder {
    /// The crank's angle, from the start of the cycle.
    pub fires_at: f32,
    /// Which exhaust it shares, from zero.
    pub bank: usize,
    /// The length of its own pipe, from the valve to that exhaust.
    pub header: f32,
    /// Of its pulses, against the usual.
    #[serde(default = "usual_strength", skip_serializing_if = "is_usual_strength")]
    pub strength: f32,
}

fn usual_strength() -> f32 {
    1.0
}

fn is_usual_strength(strength: &f32) -> bool {
    *strength == usual_strength()
}

/// A peak or a dip at a fixed pitch, as of a silencer's chamber or a body panel.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Resonance {
    pub frequency: f32,
    /// In decibels.
    pub gain: f32,
    /// The frequency over the width of the band that gets at least half the decibels.
    pub q: f32,
}

impl Resonance {
    /// The ranges of `frequency`, `gain` and `q`.
    #[doc(hidden)]
    pub const PORTS: [Port; 3] = [
        Port { name: "frequency", unit: PortUnit::Hertz, default: None, range: [20.0, 20_000.0] },
        Port { name: "gain", unit: PortUnit::Decibels, default: None, range: [-24.0, 24.0] },
        Port { name: "q", unit: PortUnit::Plain, default: Some(2.0), range: [0.2, 30.0] },
    ];

    fn is_in_range(&self) -> bool {
        let values = [self.frequency, self.gain, self.q];
        Self::PORTS.iter().zip(values).all(|(port, value)| (port.range[0]..=port.range[1]).contains(&value))
    }
}

/// A mono recording within [`Sound::samples`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Clip {
    pub start: usize,
    pub frames: usize,
    pub rate: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Measurement {
    /// Integrated loudness by EBU R 128. Absent for silence.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub loudness_lufs: Option<f32>,
    pub peak_db: f32,
    /// Of an engine: multiples of the crank's rate, strongest first, each with its level in dB below full scale.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub strongest_orders: Vec<[f32; 2]>,
    /// Of anything else: third-octave bands by their centre in hertz, likewise.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub strongest_bands: Vec<[f32; 2]>,
}

impl Node {
    pub fn new(kind: NodeKind) -> Self {
        Self { kind, ports: IndexMap::new(), orders: Vec::new(), layout: None, clip: None }
    }

    pub fn signals(&self) -> impl Iterator<Item = &Signal> {
        self.ports.values().chain(self.orders.iter().map(|(_, amplitude)| amplitude))
    }

    fn validate(&self) -> Result<(), String> {
        for name in self.ports.keys() {
            require(self.kind.port(name).is_some(), || format!("there is no port `{name}`"))?;
        }
        for Port { name, default, .. } in self.kind.ports() {
            require(default.is_some() || self.ports.contains_key(*name), || format!("`{name}` is missing"))?;
        }
        let orders = self.orders.len() <= MAX_PARTIALS && self.orders.iter().all(|(order, _)| *order > 0.0);
        require(orders, || format!("it needs at most {MAX_PARTIALS} orders, all above zero"))?;
        require(self.layout.is_some() == (self.kind == NodeKind::Engine), || "an engine has a layout".into())?;
        require(self.clip.is_some() == (self.kind == NodeKind::Player), || "a player has a clip".into())?;
        require(self.clip.is_none_or(|clip| clip.frames > 0 && clip.rate > 0), || "its clip is empty".into())?;
        let Some(EngineLayout { strokes, cylinders, resonances }) = &self.layout else { return Ok(()) };
        let fits = |c: &Cylinder| c.bank < MAX_BANKS && (0.0..=MAX_HEADER).contains(&c.header) && c.fires_at >= 0.0;
        let sound = [2, 4].contains(strokes) && (1..=MAX_CYLINDERS).contains(&cylinders.len());
        let strong = cylinders.iter().all(|cylinder| (0.0..=MAX_STRENGTH).contains(&cylinder.strength));
        let tuned = resonances.len() <= MAX_RESONANCES && resonances.iter().all(Resonance::is_in_range);
        require(sound && strong && tuned && cylinders.iter().all(fits), || "its layout is out of range".into())
    }
}

impl Sound {
    /// The sound `name`, with the recordings that it plays.
    pub fn load(out: &Out, name: &str) -> Result<Self, Error> {
        let sound: Self = out.load(name)?;
        match sound.has_recordings() {
            true => Ok(sound.with_recordings(&out.bytes(&format!("{}/{name}.bin", Self::FOLDER))?)),
            false => Ok(sound),
        }
    }

    /// Whether it needs `audio/NAME.bin`.
    pub fn has_recordings(&self) -> bool {
        self.nodes.values().any(|node| node.clip.is_some())
    }

    /// With the bytes of `audio/NAME.bin`.
    #[must_use]
    pub fn with_recordings(self, bin: &[u8]) -> Self {
        Self { samples: bin.as_chunks().0.iter().map(|bytes| f32::from_le_bytes(*bytes)).collect(), ..self }
    }

    /// Idle and redline in RPM, if the sound has an `rpm` input.
    pub fn rev_range(&self) -> Option<[f32; 2]> {
        self.inputs.get("rpm").map(|rpm| [rpm.default, self.redline.unwrap_or(rpm.range[1])])
    }

    /// Whether `name` is a `delay` that hears its own output.
    pub fn feeds_back(&self, name: &str) -> bool {
        let delay = self.nodes.get(name).is_some_and(|node| node.kind == NodeKind::Delay);
        delay && self.path_back(name, |_, node| node.signals().collect()).is_some()
    }

    /// A ring of nodes, each listening to the next, that no `delay` breaks.
    pub fn cycle_without_delay(&self) -> Option<Vec<&str>> {
        self.nodes.keys().find_map(|name| {
            self.path_back(name, |kind, node| match kind {
                NodeKind::Delay => node.ports.iter().filter(|(port, _)| *port != "in").map(|entry| entry.1).collect(),
                _ => node.signals().collect(),
            })
        })
    }

    /// The shortest way from `start` back to itself, along the signals that `heard` picks from each node.
    fn path_back<'a>(&'a self, start: &str, heard: fn(NodeKind, &Node) -> Vec<&Signal>) -> Option<Vec<&'a str>> {
        let start = self.nodes.get_key_value(start)?.0.as_str();
        let (mut paths, mut seen) = (std::collections::VecDeque::from([vec![start]]), BTreeSet::new());
        while let Some(path) = paths.pop_front() {
            let Some(node) = self.nodes.get(*path.last()?) else { continue };
            for name in heard(node.kind, node).into_iter().flat_map(Signal::names) {
                if name == start {
                    return Some(path);
                }
                if seen.insert(name) {
                    paths.push_back([path.as_slice(), &[name]].concat());
                }
            }
        }
        None
    }

    fn validate_signal(&self, signal: &Signal) -> Result<(), String> {
        require(signal.terms().count() <= MAX_TERMS, || format!("a formula has over {MAX_TERMS} terms"))?;
        signal.terms().try_for_each(|term| match term {
            Signal::Number(number) => require(number.is_finite(), || "a number is not finite".into()),
            Signal::Name(name) => require(self.inputs.contains_key(name) || self.nodes.contains_key(name), || {
                format!("`{name}` is neither an input nor a node")
            }),
            Signal::Call(function, arguments) => require(arguments.len() == function.arity(), || {
                format!("`{}` takes {} arguments", function.name(), function.arity())
            }),
        })
    }
}

impl Baked for Sound {
    const FORMAT: &'static str = "paddock/sound";
    const FOLDER: &'static str = "audio";

    fn validate(&self) -> Result<(), String> {
        let time = |seconds: f32| (0.0..=MAX_SECONDS).contains(&seconds);
        require(self.inputs.len() <= MAX_INPUTS, || format!("there are over {MAX_INPUTS} inputs"))?;
        require(self.nodes.len() <= MAX_NODES, || format!("there are over {MAX_NODES} nodes"))?;
        // As in `require_positive`, the box keeps valgrind from seeing the content of a `None` compared.
        let times = self.duration.into_iter().chain([self.fade_in, self.fade_out]).map(std::hint::black_box).all(time);
        require(times && self.radius > 0.0, || "a duration, fade or radius is out of range".into())?;
        for (name, Input { range: [low, high], default, smoothing, .. }) in &self.inputs {
            let ordered = [-MAX_SIGNAL, *low, *default, *high, MAX_SIGNAL].is_sorted();
            require(ordered && time(*smoothing), || format!("input `{name}` is out of range"))?;
            require(!self.nodes.contains_key(name), || format!("`{name}` is both an input and a node"))?;
        }
        for (name, node) in &self.nodes {
            let signals = node.signals().try_for_each(|signal| self.validate_signal(signal));
            signals.and_then(|()| node.validate()).map_err(|cause| format!("node `{name}`: {cause}"))?;
        }
        self.validate_signal(&self.output).map_err(|cause| format!("output: {cause}"))?;
        self.cycle_without_delay()
            .map_or(Ok(()), |ring| Err(format!("`{}` is a cycle with no delay", ring.join(" -> "))))
    }
}
