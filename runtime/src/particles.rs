//! The running effects, and their particles as quads for the renderer.

use anyhow::{Result, ensure};
use glam::{Vec2, Vec3, Vec4};
use indexmap::IndexMap;
use paddock_formats::effect::{Blend, Effect, Space};
use paddock_formats::{Error, Out};
use paddock_particles::{Emitter, Segment, Sprite, System};

use crate::model::MOST_LAYERS;
use crate::render::{Camera, Quad, Renderer};

/// The share of a sprite's size over which it fades into what it meets.
const SOFTNESS: f32 = 0.3;

pub(crate) struct Particles {
    out: Out,
    systems: IndexMap<String, System>,
    /// Whether the renderer has the textures: a layer for each frame of each system, in order.
    uploaded: bool,
    /// Those textures, if they have been read ahead of the first picture.
    read: Option<Vec<image::RgbaImage>>,
}

impl Particles {
    pub(crate) fn new(out: &Out, names: impl IntoIterator<Item = String>) -> Result<Self> {
        let load =
            |(seed, name): (u64, String)| out.load::<Effect>(&name).map(|effect| (name, System::new(&effect, seed)));
        let systems = (0..).zip(names).map(load).collect::<Result<_, _>>()?;
        Ok(Self { out: out.clone(), systems, uploaded: false, read: None })
    }

    /// All the effects of `out`, with their textures read, if any differs from `old`'s.
    pub(crate) fn changed(old: &Out, out: &Out) -> Result<Option<Self>> {
        let mut files = old.manifest().files.keys().chain(out.manifest().files.keys());
        if !files.any(|file| file.starts_with("fx/") && out.differs_from(old, file)) {
            return Ok(None);
        }
        let particles = Self::new(out, out.names::<Effect>())?;
        Ok(Some(Self { read: Some(particles.frames()?), ..particles }))
    }

    /// Becomes `new`. An effect that is as it was keeps its particles and its marks.
    pub(crate) fn reload(&mut self, new: Self) {
        for (name, running) in std::mem::replace(self, new).systems {
            if let Some(system) = self.systems.get_mut(&name).filter(|system| system.effect() == running.effect()) {
                *system = running;
            }
        }
    }

    /// Runs the emitter `key` of `effect` through the next step.
    pub(crate) fn emit(&mut self, effect: &str, key: u64, emitter: &Emitter, inputs: &[(&str, f32)]) {
        if let Some(system) = self.systems.get_mut(effect) {
            system.emit(key, emitter, inputs);
        }
    }

    pub(crate) fn step(&mut self, dt: f32) {
        self.systems.values_mut().for_each(|system| system.step(dt));
    }

    pub(crate) fn systems(&self) -> impl Iterator<Item = (&str, &System)> {
        self.systems.iter().map(|(name, system)| (name.as_str(), system))
    }

    /// `lag` says how far the emitter that is near a point is drawn from where the last step left it.
    pub(crate) fn quads(
        &mut self,
        renderer: &mut Renderer,
        camera: &Camera,
        lag: impl Fn(Vec3) -> Vec3,
    ) -> Result<Vec<Quad>> {
        if !std::mem::replace(&mut self.uploaded, true) {
            renderer.set_quad_textures(self.read.take().map_or_else(|| self.frames(), Ok)?);
        }
        let (mut quads, mut first_layer) = (Vec::new(), 0);
        for system in self.systems.values() {
            let effect = system.effect();
            quads.extend(system.segments().map(|segment| mark(&segment, effect, first_layer)));
            quads.extend(system.sprites().map(|mut sprite| {
                if effect.space == Space::Local {
                    sprite.position += lag(sprite.position);
                }
                facing(&sprite, camera, effect, first_layer)
            }));
            first_layer += effect.frames;
        }
        Ok(quads)
    }

    /// Each frame has a layer to itself, so that its mipmaps take nothing from its neighbours.
    fn frames(&self) -> Result<Vec<image::RgbaImage>> {
        let mut frames = Vec::new();
        for (name, system) in &self.systems {
            let (file, count) = (format!("fx/{name}.png"), system.effect().frames);
            ensure!(frames.len() + count as usize <= MOST_LAYERS, "the effects have over {MOST_LAYERS} frames in all");
            let damaged = |cause: image::ImageError| Error::Damaged {
                path: self.out.dir().join(&file),
                cause: cause.to_string(),
            };
            let strip = image::load_from_memory(&self.out.bytes(&file)?).map_err(damaged)?;
            let width = (strip.width() / count).max(1);
            frames.extend((0..count).map(|frame| strip.crop_imm(frame * width, 0, width, strip.height()).into_rgba8()));
        }
        Ok(frames)
    }
}

fn premultiplied(colour: Vec4, effect: &Effect) -> [f32; 4] {
    (colour.truncate() * colour.w).extend(if effect.blend == Blend::Additive { 0.0 } else { colour.w }).into()
}

fn mark(Segment { from, to, .. }: &Segment, effect: &Effect, layer: u32) -> Quad {
    Quad {
        corners: [from.left, from.right, to.left, to.right],
        colours: [from.colour, to.colour].map(|colour| premultiplied(colour, effect)),
        uvs: [0.0, from.along, 1.0, to.along],
        layer: layer as f32,
        lit: f32::from(effect.lit),
        softness: 0.0,
        lying: 1.0,
    }
}

fn facing(sprite: &Sprite, camera: &Camera, effect: &Effect, first_layer: u32) -> Quad {
    let (right, up) = (camera.rotation * Vec3::NEG_X, camera.rotation * Vec3::Y);
    let half = sprite.size / 2.0;
    let (along, across) = match sprite.stretch.cross(sprite.position - camera.position).try_normalize() {
        Some(across) => (sprite.stretch / 2.0 + sprite.stretch.normalize() * half, across * half),
        None => {
            let turn = Vec2::from_angle(sprite.rotation) * half;
            (right * turn.x + up * turn.y, up * turn.x - right * turn.y)
        }
    };
    Quad {
        corners: [across - along, across + along, -across - along, along - across]
            .map(|corner| sprite.position + corner),
        colours: [premultiplied(sprite.colour, effect); 2],
        uvs: [0.0, 0.0, 1.0, 1.0],
        layer: (first_layer + sprite.frame) as f32,
        lit: f32::from(effect.lit),
        softness: sprite.size * SOFTNESS,
        lying: 0.0,
    }
}
