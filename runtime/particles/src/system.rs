//! One effect with all its emitters.

use glam::Vec3;
use paddock_formats::effect::{Draw, Effect, Space};
use rand::SeedableRng;
use rand_pcg::Pcg32;

use crate::cloud::Cloud;
use crate::emitter::Run;
use crate::program::Program;
use crate::ribbon::Ribbons;
use crate::{Emitter, Segment, Sprite};

/// An emitter that moves further in a step than at this speed, in m/s, and a metre more, was put there.
const FASTEST: f32 = 200.0;

enum Store {
    Cloud(Box<Cloud>),
    Ribbons(Ribbons),
}

/// It allocates when it is made, and when more emitters run at once than have before, unless it is made
/// [with a limit](System::with_emitters) on those.
pub struct System {
    effect: Effect,
    program: Program,
    store: Store,
    runs: Vec<Run>,
    most_runs: usize,
    seeds: Pcg32,
}

impl System {
    /// `effect` must be valid, as one from `Out::load` is.
    pub fn new(effect: &Effect, seed: u64) -> Self {
        let cap = effect.cap as usize;
        let store = match effect.draw {
            Draw::Ribbon { spacing, lift } => Store::Ribbons(Ribbons::new(cap, spacing, lift)),
            _ => Store::Cloud(Box::new(Cloud::new(cap))),
        };
        let (program, seeds) = (Program::new(effect, seed), Pcg32::seed_from_u64(seed));
        Self { effect: effect.clone(), program, store, runs: Vec::new(), most_runs: usize::MAX, seeds }
    }

    /// With room for `count` emitters at once, so that it never allocates again. Any more are ignored.
    #[must_use]
    pub fn with_emitters(mut self, count: usize) -> Self {
        let idle = || Run {
            idle: f32::INFINITY,
            asked: false,
            ..Run::new(
                0,
                Emitter::new(Vec3::ZERO, Vec3::Y, Vec3::ZERO),
                Pcg32::seed_from_u64(0),
                Vec::with_capacity(self.effect.inputs.len()),
            )
        };
        self.runs.resize_with(count.max(self.runs.len()), idle);
        Self { most_runs: self.runs.len(), ..self }
    }

    pub fn effect(&self) -> &Effect {
        &self.effect
    }

    /// Runs the emitter `key` through the next step. Inputs that are left out have their defaults, values are held
    /// to their ranges, and names that the effect does not have are ignored.
    pub fn emit(&mut self, key: u64, emitter: &Emitter, inputs: &[(&str, f32)]) {
        if !(emitter.position.is_finite() && emitter.velocity.is_finite()) {
            return;
        }
        let running = self.runs.iter().position(|run| run.key == key && run.idle == 0.0);
        let Some(index) = running.or_else(|| self.start(key, emitter)) else { return };
        let run = &mut self.runs[index];
        (run.now, run.asked) = (*emitter, true);
        run.inputs.clear();
        run.inputs.extend(self.effect.inputs.iter().map(|(name, input)| {
            let given = inputs.iter().find(|(given, value)| given == name && value.is_finite());
            let [low, high] = input.range;
            ((given.map_or(input.default, |(_, value)| *value) - low) / (high - low)).clamp(0.0, 1.0)
        }));
    }

    fn start(&mut self, key: u64, emitter: &Emitter) -> Option<usize> {
        // Particles in local space need their run until the last has gone.
        let kept_for = if self.effect.space == Space::Local { self.effect.life[1] } else { 0.0 };
        let free = self.runs.iter().position(|run| run.idle > kept_for);
        if free.is_none() && self.runs.len() == self.most_runs {
            return None;
        }
        let inputs = free.map(|index| std::mem::take(&mut self.runs[index].inputs)).unwrap_or_default();
        let run = Run::new(key, *emitter, Pcg32::from_rng(&mut self.seeds), inputs);
        match free {
            Some(index) => self.runs[index] = run,
            None => self.runs.push(run),
        }
        Some(free.unwrap_or(self.runs.len() - 1))
    }

    /// Advances by `dt` seconds.
    pub fn step(&mut self, dt: f32) {
        if !(dt > 0.0 && dt.is_finite()) {
            return;
        }
        match &mut self.store {
            Store::Cloud(cloud) => cloud.advance(&self.program, dt),
            Store::Ribbons(ribbons) => ribbons.advance(dt),
        }
        self.program.curls.iter_mut().for_each(|curl| curl.advance(dt));
        for (index, run) in self.runs.iter_mut().enumerate() {
            let asked = std::mem::take(&mut run.asked);
            let jumped =
                run.before.is_some_and(|before| before.position.distance(run.now.position) > FASTEST * dt + 1.0);
            if let (Store::Ribbons(ribbons), true) = (&mut self.store, jumped || !asked) {
                ribbons.finish(&mut run.strip);
            }
            if !asked {
                run.idle += dt;
                run.now.position += run.now.velocity * dt;
                continue;
            }
            if jumped {
                run.before = Some(run.now);
            }
            match &mut self.store {
                Store::Cloud(cloud) => spawn(cloud, &self.program, &self.effect, (index, run), dt),
                Store::Ribbons(ribbons) => ribbons.extend(run, &self.program, dt),
            }
            run.before = Some(run.now);
        }
        if let Store::Cloud(cloud) = &mut self.store {
            cloud.shade(&self.program);
        }
    }

    /// Living particles, or segments of ribbon.
    pub fn count(&self) -> usize {
        match &self.store {
            Store::Cloud(cloud) => cloud.count(),
            Store::Ribbons(_) => self.segments().count(),
        }
    }

    /// The particles in world space, oldest first. A ribbon has none.
    pub fn sprites(&self) -> impl Iterator<Item = Sprite> {
        let cloud = if let Store::Cloud(cloud) = &self.store { Some(cloud) } else { None };
        let stretch = if let Draw::Stretched { time } = self.effect.draw { time } else { 0.0 };
        let sprites =
            cloud.into_iter().flat_map(move |cloud| cloud.sprites(self.program.cycles, self.effect.frames, stretch));
        sprites.map(|(owner, sprite)| match self.effect.space {
            Space::Local => {
                let emitter = &self.runs[owner].now;
                let turn = emitter.rotation();
                Sprite { position: emitter.position + turn * sprite.position, stretch: turn * sprite.stretch, ..sprite }
            }
            _ => sprite,
        })
    }

    /// A ribbon's segments in world space, oldest first. Other effects have none.
    pub fn segments(&self) -> impl Iterator<Item = Segment> {
        let ribbons = if let Store::Ribbons(ribbons) = &self.store { Some(ribbons) } else { None };
        ribbons.into_iter().flat_map(|ribbons| ribbons.segments(&self.runs, &self.program))
    }
}

/// Each particle is born at its own moment within the step, where the emitter then was, so none clump.
fn spawn(cloud: &mut Cloud, program: &Program, effect: &Effect, (owner, run): (usize, &mut Run), dt: f32) {
    let before = run.before.unwrap_or(Emitter { position: run.now.position - run.now.velocity * dt, ..run.now });
    let cap = effect.cap as usize;
    let burst = if run.before.is_none() { program.burst(&run.inputs).min(cap) } else { 0 };
    let due = program.due(&run.inputs, dt, before.position.distance(run.now.position));
    let count = (run.owed + due) as usize;
    cloud.make_room(burst + count.min(cap));
    // Any before the last `cap` would be pushed out at once.
    let steady = (count.saturating_sub(cap)..count).map(|serial| ((serial as f64 + 1.0 - run.owed) / due) as f32);
    for share in std::iter::repeat_n(0.0, burst).chain(steady) {
        let at = match effect.space {
            Space::Local => Emitter::new(Vec3::ZERO, Vec3::Y, Vec3::ZERO),
            _ => run.now.since(&before, share),
        };
        let birth = program.birth(&at, &run.inputs, &mut run.random);
        cloud.add(program, &birth, dt * (1.0 - share).max(0.0), owner, at.ground);
    }
    run.owed = (run.owed + due).fract();
}
