//! From a recipe to a [`Sound`]: names resolved, units converted, and sub-patches laid out flat.

mod formula;
mod layout;
mod node;
mod ports;
mod recording;
mod setting;
mod spec;

use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexMap;
use paddock_formats::sound::{
    Function, Input, MAX_INPUTS, MAX_NODES, MAX_SECONDS, Node, NodeKind, PortUnit, Signal, Sound,
};
use paddock_pipeline::units::Time;
use paddock_pipeline::{Diagnostic, Diagnostics, Job, Kind, Result, Span, Spanned};

use self::formula::Names;
pub(crate) use self::formula::constant;
pub(crate) use self::spec::SoundSpec;
use self::spec::Use;

/// How deep sub-patches may nest.
const MAX_NESTING: usize = 16;

/// The job's sound, exactly as a game would load it from `out/`, but not yet measured.
pub fn compile(job: &Job) -> Result<Sound> {
    compile_with_lets(job).map(|(sound, _)| sound)
}

/// Also names every `let` of the sound and of its sub-patches.
pub(crate) fn compile_with_lets(job: &Job) -> Result<(Sound, BTreeSet<String>)> {
    let spec: SoundSpec = job.recipe().decode()?;
    let mut builder = Builder::new(job);
    builder.inputs = builder.inputs_of(&spec);
    let bound = builder.inputs.keys().map(|name| (name.clone(), Signal::Name(name.clone()))).collect();
    let output = builder.patch(&spec, &job.recipe().lets(), "", bound);

    let mut seconds = |time: &Option<Spanned<Time>>| time.as_ref().and_then(|time| builder.keep(within_limit(time)));
    let duration = seconds(&spec.duration);
    let fade_in = seconds(&spec.fade_in).unwrap_or(if duration.is_some() { 0.0 } else { 0.01 });
    let fade_out = seconds(&spec.fade_out).unwrap_or(0.02);
    let mut sound = Sound {
        duration,
        fade_in,
        fade_out,
        radius: spec.radius.as_ref().map_or(5.0, |radius| radius.0),
        redline: spec.redline.as_ref().map(|redline| redline.0),
        inputs: std::mem::take(&mut builder.inputs),
        nodes: std::mem::take(&mut builder.nodes),
        output,
        measured: IndexMap::new(),
        samples: Default::default(),
    };
    builder.check(&spec, &sound);
    builder.errors.or_ok(())?;

    // The text rounds numbers, and a preview must play what the game will.
    let unusable = |cause: String| Diagnostic::error(job.recipe().span(), format!("this sound is unusable: {cause}"));
    let text = paddock_formats::to_text(&sound).map_err(unusable)?;
    sound = paddock_formats::from_text(text.as_bytes(), job.name().as_ref()).map_err(|error| match error {
        paddock_formats::Error::Damaged { cause, .. } => unusable(cause),
        other => unusable(other.to_string()),
    })?;
    Ok((Sound { samples: builder.samples.into(), ..sound }, builder.lets))
}

fn within_limit(time: &Spanned<Time>) -> Result<f32> {
    if (0.0..=MAX_SECONDS).contains(&time.0) {
        return Ok(time.0);
    }
    Err(Diagnostic::error(&time.span, format!("this time must be from 0 to {MAX_SECONDS} s")).into())
}

struct Builder<'a> {
    job: &'a Job<'a>,
    /// Of the outermost patch.
    inputs: IndexMap<String, Input>,
    nodes: IndexMap<String, Node>,
    /// Where each node was named.
    places: BTreeMap<String, Span>,
    samples: Vec<f32>,
    lets: BTreeSet<String>,
    /// The recipes being laid out, outermost first.
    open: Vec<String>,
    errors: Diagnostics,
}

impl<'a> Builder<'a> {
    fn new(job: &'a Job<'a>) -> Self {
        let (inputs, nodes, places, samples, lets, errors) = Default::default();
        Self { job, inputs, nodes, places, samples, lets, open: vec![job.name().to_owned()], errors }
    }

    /// Notes a failure and carries on, so that one run finds every fault.
    fn keep<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|errors| self.errors.extend(errors)).ok()
    }

    fn inputs_of(&mut self, spec: &SoundSpec) -> IndexMap<String, Input> {
        if let Some((name, _)) = spec.inputs.get_index(MAX_INPUTS) {
            self.errors.push(Diagnostic::error(&name.span, format!("a sound has at most {MAX_INPUTS} inputs")));
        }
        let stand_in = Input { range: [0.0, 1.0], default: 0.0, smoothing: 0.0, trigger: false };
        spec.inputs
            .iter()
            .map(|(name, input)| (name.value.clone(), self.keep(spec::input(input)).unwrap_or(stand_in)))
            .collect()
    }

    /// Adds a patch's nodes under `prefix`, and gives its output. `bound` says what each of its inputs stands for.
    fn patch(
        &mut self,
        spec: &SoundSpec,
        lets: &[(String, paddock_pipeline::Node)],
        prefix: &str,
        bound: Names,
    ) -> Signal {
        let mut names = bound;
        self.lets.extend(lets.iter().map(|(name, _)| name.clone()));
        for name in spec.inputs.keys().chain(spec.nodes.keys()) {
            self.keep(formula::check_name(name, lets));
        }
        for name in spec.nodes.keys() {
            if names.insert(name.value.clone(), Signal::Name(format!("{prefix}{name}"))).is_some() {
                let error = Diagnostic::error(&name.span, format!("`{name}` is both an input and a node"));
                self.errors.push(error.hint("rename one of them"));
            }
        }
        for (name, written) in &spec.nodes {
            if self.places.len() > MAX_NODES {
                break;
            }
            let full = format!("{prefix}{name}");
            self.reserve(&full, &name.span);
            let node = self.node(written, &full, &names);
            let node = self.keep(node).unwrap_or_else(|| node::signal(Signal::Number(0.0)));
            self.nodes.insert(full, node);
        }
        self.keep(formula::read(&spec.output, PortUnit::Plain, &names)).unwrap_or(Signal::Number(0.0))
    }

    fn reserve(&mut self, name: &str, span: &Span) {
        self.places.insert(name.to_owned(), span.clone());
        if self.places.len() == MAX_NODES + 1 {
            let error = Diagnostic::error(span, format!("a sound has at most {MAX_NODES} nodes, with its sub-patches"));
            self.errors.push(error.hint("one `partials` node can stand for many sines"));
        }
    }

    /// Lays out a sub-patch as the node `name`, and gives its output.
    fn sub_patch(&mut self, used: &Spanned<String>, rest: &Use, name: &str, outer: &Names) -> Result<Signal> {
        if self.open.contains(&used.value) || self.open.len() > MAX_NESTING {
            let message = format!("sub-patches nest without end: {} -> {used}", self.open.join(" -> "));
            let hint = format!("a sound cannot use itself, nor nest over {MAX_NESTING} deep");
            return Err(Diagnostic::error(&used.span, message).hint(hint).into());
        }
        let recipe = self.job.load_with(used, Kind::Sound, rest.with.as_ref())?;
        let spec: SoundSpec = recipe.decode()?;
        let inputs = self.inputs_of(&spec);
        let given = rest.inputs.clone().unwrap_or_default();
        for key in given.keys().filter(|key| !inputs.contains_key(key.as_str())) {
            self.errors.push(Diagnostic::unknown(&key.span, "input", key, inputs.keys().map(String::as_str)));
        }
        let mut bound = Names::new();
        for (key, input) in &inputs {
            let source = match given.get(key.as_str()) {
                Some(written) => formula::read(written, PortUnit::Plain, outer)?,
                None => outer
                    .get(key)
                    .filter(|same| !matches!(same, Signal::Name(node) if node == name))
                    .cloned()
                    .unwrap_or(Signal::Number(input.default)),
            };
            bound.insert(key.clone(), self.clamped(source, input, &format!("{name}.{key}"), &used.span));
        }
        self.open.push(used.value.clone());
        let output = self.patch(&spec, &recipe.lets(), &format!("{name}."), bound);
        self.open.pop();
        Ok(output)
    }

    /// `source` held to an input's range: as it is if that is certain, and otherwise through a node of its own.
    fn clamped(&mut self, source: Signal, input: &Input, name: &str, span: &Span) -> Signal {
        let [low, high] = input.range;
        let outer = if let Signal::Name(name) = &source { self.inputs.get(name) } else { None };
        if outer.is_some_and(|outer| [low, outer.range[0], outer.range[1], high].is_sorted()) {
            return source;
        }
        let clamped = Signal::call(Function::Clamp, vec![source, Signal::Number(low), Signal::Number(high)]);
        if clamped.number().is_some() {
            return clamped;
        }
        self.reserve(name, span);
        self.nodes.insert(name.to_owned(), node::signal(clamped));
        Signal::Name(name.to_owned())
    }

    /// What can only be judged of the whole.
    fn check(&mut self, spec: &SoundSpec, sound: &Sound) {
        if let Some(radius) = spec.radius.as_ref().filter(|radius| radius.0 < 0.01) {
            self.errors.push(Diagnostic::error(&radius.span, "the radius must be at least 1 cm"));
        }
        if let Some(redline) = &spec.redline {
            let rpm = sound.inputs.get("rpm");
            if !rpm.is_some_and(|rpm| rpm.default < redline.0 && redline.0 <= rpm.range[1]) {
                let error = Diagnostic::error(&redline.span, "the redline is not within the `rpm` input's range");
                self.errors.push(error.hint("it needs an input `rpm`, whose default is the idle, below the redline"));
            }
        }
        if self.errors.has_errors() {
            return;
        }
        if let Some(ring) = sound.cycle_without_delay() {
            let message = format!("`{}` hears itself with no delay: {} -> {0}", ring[0], ring.join(" -> "));
            let error = Diagnostic::error(&self.places[ring[0]], message);
            self.errors.push(error.hint("put a `delay` node in the loop, or use a `comb` or a `pipe`"));
        }
        let (mut heard, mut pending) = (BTreeSet::new(), sound.output.names().collect::<Vec<_>>());
        while let Some(name) = pending.pop() {
            if let Some(node) = sound.nodes.get(name).filter(|_| heard.insert(name)) {
                pending.extend(node.signals().flat_map(Signal::names));
            }
        }
        for name in spec.nodes.keys().filter(|name| !heard.contains(name.as_str())) {
            let warning = Diagnostic::warning(&name.span, format!("`{name}` is never heard"));
            self.job.report(warning.hint("add it to `output`, or to a node that leads there"));
        }
    }
}

/// The turns of the crank in one engine cycle. A patch with no `engine` node is taken for a four-stroke.
pub(crate) fn turns_a_cycle(sound: &Sound) -> f64 {
    let engines = sound.nodes.values().filter(|node| node.kind == NodeKind::Engine);
    engines.flat_map(|node| &node.layout).map(|layout| layout.strokes / 2).max().map_or(2.0, f64::from)
}
