//! The kinds of node, and the ports of each: their units, defaults and ranges.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub enum NodeKind {
    Signal,
    Sine,
    Saw,
    Triangle,
    Pulse,
    Partials,
    Noise,
    PinkNoise,
    BrownNoise,
    Lowpass,
    Highpass,
    Bandpass,
    Ladder,
    Envelope,
    Adsr,
    Delay,
    Comb,
    Pipe,
    Shaper,
    Compressor,
    Limiter,
    Player,
    Engine,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PortUnit {
    Plain,
    Hertz,
    Seconds,
    Metres,
    Decibels,
    Rpm,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Port {
    pub name: &'static str,
    pub unit: PortUnit,
    /// `None` if the port must be given.
    pub default: Option<f32>,
    /// A number outside it is an error; a formula's value is clamped to it.
    pub range: [f32; 2],
}

/// No signal within a patch is ever larger than this.
pub const MAX_SIGNAL: f32 = 1e6;
/// An `engine` node can follow revs up to this, which is past any redline that a vehicle may have.
pub const MAX_RPM: f32 = 120_000.0;

const fn required(name: &'static str, unit: PortUnit, range: [f32; 2]) -> Port {
    Port { name, unit, default: None, range }
}

const fn optional(name: &'static str, unit: PortUnit, default: f32, range: [f32; 2]) -> Port {
    Port { name, unit, default: Some(default), range }
}

const fn amount(name: &'static str, default: f32) -> Port {
    optional(name, Plain, default, [0.0, 1.0])
}

const fn time(name: &'static str, default: f32) -> Port {
    optional(name, Seconds, default, [0.0, 60.0])
}

use PortUnit::{Decibels, Hertz, Metres, Plain, Rpm, Seconds};

const ANY: [f32; 2] = [-MAX_SIGNAL, MAX_SIGNAL];
const PIPE: [f32; 2] = [0.05, 20.0];
const IN: Port = required("in", Plain, ANY);
const GAIN: Port = optional("gain", Plain, 1.0, ANY);
const FREQUENCY: Port = required("frequency", Hertz, [0.0, 24_000.0]);
const CUTOFF: Port = required("cutoff", Hertz, [5.0, 24_000.0]);
const Q: Port = optional("q", Plain, std::f32::consts::FRAC_1_SQRT_2, [0.1, 200.0]);
const DELAY: Port = required("time", Seconds, [0.0, 2.0]);
const DAMPING: Port = optional("damping", Hertz, 6000.0, [20.0, 24_000.0]);
const TRIGGER: Port = optional("trigger", Plain, 1.0, ANY);

const ENGINE: &[Port] = &[
    required("rpm", Rpm, [0.0, MAX_RPM]),
    amount("throttle", 1.0),
    amount("running", 1.0),
    amount("starter", 0.0),
    optional("starter_time", Seconds, 0.7, [0.0, 10.0]),
    amount("cut", 0.0),
    optional("rev_limit", Rpm, 24_000.0, [100.0, MAX_RPM]),
    optional("exhaust_length", Metres, 2.0, PIPE),
    optional("bank_offset", Metres, 0.3, [0.0, 5.0]),
    optional("tailpipe_length", Metres, 0.6, PIPE),
    optional("intake_length", Metres, 0.45, PIPE),
    amount("resonance", 0.5),
    amount("muffler", 0.5),
    optional("sharpness", Plain, 1.0, [0.25, 4.0]),
    amount("intake", 0.3),
    amount("clatter", 0.2),
    amount("rasp", 0.5),
    amount("turbulence", 0.4),
    amount("variation", 0.3),
    amount("imbalance", 0.3),
    amount("pops", 0.0),
    amount("turbo", 0.0),
    optional("turbo_pitch", Hertz, 6000.0, [500.0, 16_000.0]),
    amount("blow_off", 0.5),
    amount("anti_lag", 0.0),
    optional("behind", Plain, 0.0, [-1.0, 1.0]),
    amount("inside", 0.0),
    GAIN,
];

impl NodeKind {
    pub const ALL: [Self; 23] = [
        Self::Signal,
        Self::Sine,
        Self::Saw,
        Self::Triangle,
        Self::Pulse,
        Self::Partials,
        Self::Noise,
        Self::PinkNoise,
        Self::BrownNoise,
        Self::Lowpass,
        Self::Highpass,
        Self::Bandpass,
        Self::Ladder,
        Self::Envelope,
        Self::Adsr,
        Self::Delay,
        Self::Comb,
        Self::Pipe,
        Self::Shaper,
        Self::Compressor,
        Self::Limiter,
        Self::Player,
        Self::Engine,
    ];

    /// As recipes and baked files spell it.
    pub fn name(self) -> String {
        serde_json::to_value(self).ok().and_then(|name| name.as_str().map(str::to_owned)).unwrap_or_default()
    }

    pub fn ports(self) -> &'static [Port] {
        match self {
            Self::Signal => &[IN, GAIN],
            Self::Sine | Self::Saw | Self::Triangle => &[FREQUENCY, GAIN],
            Self::Pulse => const { &[FREQUENCY, optional("width", Plain, 0.5, [0.01, 0.99]), GAIN] },
            Self::Partials => const { &[required("base", Hertz, [0.0, 24_000.0]), GAIN] },
            Self::Noise | Self::PinkNoise | Self::BrownNoise => &[GAIN],
            Self::Lowpass | Self::Highpass => &[IN, CUTOFF, Q, GAIN],
            Self::Bandpass => {
                const { &[IN, Port { name: "centre", ..CUTOFF }, Port { default: Some(2.0), ..Q }, GAIN] }
            }
            Self::Ladder => const { &[IN, CUTOFF, optional("resonance", Plain, 0.0, [0.0, 0.99]), GAIN] },
            Self::Envelope => const { &[TRIGGER, time("attack", 0.001), time("hold", 0.0), time("decay", 0.2), GAIN] },
            Self::Adsr => {
                const {
                    &[
                        required("gate", Plain, ANY),
                        time("attack", 0.01),
                        time("decay", 0.2),
                        amount("sustain", 1.0),
                        time("release", 0.2),
                        GAIN,
                    ]
                }
            }
            Self::Delay => &[IN, DELAY, GAIN],
            Self::Comb => const { &[IN, DELAY, optional("feedback", Plain, 0.5, [-0.99, 0.99]), DAMPING, GAIN] },
            Self::Pipe => {
                const {
                    &[
                        IN,
                        required("length", Metres, PIPE),
                        optional("reflection", Plain, -0.7, [-0.99, 0.99]),
                        DAMPING,
                        GAIN,
                    ]
                }
            }
            Self::Shaper => const { &[IN, optional("drive", Plain, 1.0, [0.0, 100.0]), GAIN] },
            Self::Compressor => {
                const {
                    &[
                        IN,
                        optional("threshold", Decibels, -18.0, [-80.0, 20.0]),
                        optional("ratio", Plain, 4.0, [1.0, 100.0]),
                        time("attack", 0.01),
                        time("release", 0.15),
                        GAIN,
                    ]
                }
            }
            Self::Limiter => {
                const { &[IN, optional("ceiling", Decibels, -1.0, [-80.0, 20.0]), time("release", 0.1), GAIN] }
            }
            Self::Player => {
                const { &[TRIGGER, optional("pitch", Plain, 1.0, [0.0, 256.0]), amount("loop", 0.0), GAIN] }
            }
            Self::Engine => ENGINE,
        }
    }

    pub fn port(self, name: &str) -> Option<&'static Port> {
        self.ports().iter().find(|port| port.name == name)
    }
}
