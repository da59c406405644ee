//! One node of a recipe.

use paddock_formats::sound::{Function, MAX_PARTIALS, MAX_TERMS, Node, NodeKind, PortUnit, Signal};
use paddock_pipeline::{Diagnostic, Diagnostics, Form, OneOf, Pairs, Result, Spanned};

use super::formula::{self, Names};
use super::spec::{Formula, NodeSpec, Ports, Variant};
use super::{Builder, layout, recording, setting};

/// Unknown ports to report from one node.
const MOST_FAULTS: usize = 50;

pub(super) fn signal(formula: Signal) -> Node {
    Node { ports: [("in".to_owned(), formula)].into(), ..Node::new(NodeKind::Signal) }
}

/// The value of a key that the node cannot do without.
pub(super) fn required<'a>(ports: &'a Ports, key: &str) -> Result<&'a paddock_pipeline::Node> {
    let missing = || Diagnostic::error(&ports.span, format!("this node needs `{key}`")).hint(format!("add `{key}:`"));
    Ok(ports.get(key).ok_or_else(missing)?)
}

impl Builder<'_> {
    pub(super) fn node(&mut self, written: &NodeSpec, name: &str, names: &Names) -> Result<Node> {
        let OneOf { variant, rest } = match written {
            Form::Scalar(text) | Form::List(text) => return Ok(signal(formula::read(text, PortUnit::Plain, names)?)),
            Form::Map(map) => map,
        };
        let (kind, ports) = match variant {
            Variant::Use(used) => return Ok(signal(self.sub_patch(used, rest, name, names)?)),
            Variant::Mix(parts) => (NodeKind::Signal, parts),
            Variant::Sine(ports) => (NodeKind::Sine, ports),
            Variant::Saw(ports) => (NodeKind::Saw, ports),
            Variant::Triangle(ports) => (NodeKind::Triangle, ports),
            Variant::Pulse(ports) => (NodeKind::Pulse, ports),
            Variant::Partials(ports) => (NodeKind::Partials, ports),
            Variant::Noise(ports) => (NodeKind::Noise, ports),
            Variant::PinkNoise(ports) => (NodeKind::PinkNoise, ports),
            Variant::BrownNoise(ports) => (NodeKind::BrownNoise, ports),
            Variant::Lowpass(ports) => (NodeKind::Lowpass, ports),
            Variant::Highpass(ports) => (NodeKind::Highpass, ports),
            Variant::Bandpass(ports) => (NodeKind::Bandpass, ports),
            Variant::Ladder(ports) => (NodeKind::Ladder, ports),
            Variant::Envelope(ports) => (NodeKind::Envelope, ports),
            Variant::Adsr(ports) => (NodeKind::Adsr, ports),
            Variant::Delay(ports) => (NodeKind::Delay, ports),
            Variant::Comb(ports) => (NodeKind::Comb, ports),
            Variant::Pipe(ports) => (NodeKind::Pipe, ports),
            Variant::Shaper(ports) => (NodeKind::Shaper, ports),
            Variant::Compressor(ports) => (NodeKind::Compressor, ports),
            Variant::Limiter(ports) => (NodeKind::Limiter, ports),
            Variant::Player(ports) => (NodeKind::Player, ports),
            Variant::Engine(ports) => (NodeKind::Engine, ports),
        };
        if rest.with.is_some() || rest.inputs.is_some() {
            let error = Diagnostic::error(&self.places[name], "`with` and `inputs` go only beside `use`");
            return Err(error.hint("write a node's ports inside its kind, as in `lowpass: { in: x }`").into());
        }
        if kind == NodeKind::Signal { mix(ports, names) } else { self.with_ports(kind, ports, names) }
    }

    fn with_ports(&mut self, kind: NodeKind, ports: &Ports, names: &Names) -> Result<Node> {
        let settings = setting::keys(kind);
        let known = || kind.ports().iter().map(|port| port.name).chain(settings.iter().map(|key| key.name));
        let unknown = ports.keys().filter(|key| !known().any(|name| name == key.as_str()));
        // A misspelt port is also a missing one, which needs no message of its own.
        unknown
            .take(MOST_FAULTS)
            .map(|key| Diagnostic::unknown(&key.span, "port", key, known()))
            .collect::<Diagnostics>()
            .or_ok(())?;

        let mut node = Node::new(kind);
        for port in kind.ports().iter().filter(|port| port.default.is_none() || ports.contains_key(port.name)) {
            let signal = required(ports, port.name).and_then(|written| formula::read_port(written, port, names));
            node.ports.extend(self.keep(signal).map(|signal| (port.name.to_owned(), signal)));
        }
        match kind {
            NodeKind::Partials => node.orders = orders(&setting::ORDERS.required(ports)?, names)?,
            NodeKind::Player => {
                node.clip = Some(recording::load(self.job, &setting::FILE.required(ports)?, &mut self.samples)?);
            }
            NodeKind::Engine => node.layout = Some(layout::read(ports)?),
            _ => {}
        }
        Ok(node)
    }
}

fn mix(parts: &Ports, names: &Names) -> Result<Node> {
    let terms = parts.iter().take(MAX_TERMS).map(|(name, gain)| {
        let unknown = || Diagnostic::unknown(&name.span, "input or node", name, names.keys().map(String::as_str));
        let source = names.get(name.as_str()).ok_or_else(unknown)?.clone();
        Ok(match formula::read(gain, PortUnit::Plain, names)? {
            Signal::Number(1.0) => source,
            gain => Signal::call(Function::Multiply, vec![source, gain]),
        })
    });
    Ok(signal(formula::sized(formula::combine(Function::Add, terms.collect::<Result<_>>()?), &parts.span)?))
}

fn orders(written: &Spanned<Pairs<Spanned<f32>, Formula>>, names: &Names) -> Result<Vec<(f32, Signal)>> {
    let Pairs(pairs) = &written.value;
    if !(1..=MAX_PARTIALS).contains(&pairs.len()) {
        let error = Diagnostic::error(&written.span, format!("there must be from 1 to {MAX_PARTIALS} orders"));
        return Err(error.hint("write each with its amplitude: `orders: { 1: 1, 2: 0.5 }`").into());
    }
    let read = |(order, amplitude): &(Spanned<f32>, Formula)| {
        if !(0.01..=10_000.0).contains(&order.value) {
            return Err(Diagnostic::error(&order.span, "an order must be from 0.01 to 10000").into());
        }
        Ok((order.value, formula::read(amplitude, PortUnit::Plain, names)?))
    };
    let mut orders = pairs.iter().map(read).collect::<Result<Vec<_>>>()?;
    orders.sort_by(|a, b| a.0.total_cmp(&b.0));
    Ok(orders)
}
