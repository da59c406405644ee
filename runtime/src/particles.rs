//! The running effects, with their textures, as the renderer takes them.

use anyhow::{Result, ensure};
use glam::Vec3;
use indexmap::IndexMap;
use paddock_formats::Out;
use paddock_formats::effect::{Blend, Draw, Effect};
use paddock_formats::level::PlacedEffect;
use paddock_presentation::Effects;

use crate::model::MOST_LAYERS;
use crate::render::{Camera, Quad, Renderer};

/// The share of a sprite's size over which it fades into what it meets.
const SOFTNESS: f32 = 0.3;

pub(crate) struct Particles {
    out: Out,
    pub(crate) effects: Effects,
    /// Whether the renderer has the textures: a layer for each frame of each system, in order.
    uploaded: bool,
    /// Those textures, if they have been read ahead of the first picture.
    read: Option<Vec<image::RgbaImage>>,
}

impl Particles {
    pub(crate) fn new(out: &Out, names: impl IntoIterator<Item = String>) -> Result<Self> {
        Ok(Self { out: out.clone(), effects: Effects::load(out, names)?, uploaded: false, read: None })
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
        let old = std::mem::replace(self, new);
        self.effects.carry_on(old.effects);
    }

    /// For a renderer that has started afresh.
    pub(crate) fn upload_again(&mut self) {
        self.uploaded = false;
    }

    /// `lag` says how far the emitter that is near a point is drawn from where the last step left it.
    pub(crate) fn quads(
        &mut self,
        renderer: &mut Renderer,
        camera: &Camera,
        placed: &IndexMap<String, PlacedEffect>,
        lag: impl Fn(Vec3) -> Vec3,
    ) -> Result<Vec<Quad>> {
        if !std::mem::replace(&mut self.uploaded, true) {
            renderer.set_quad_textures(self.read.take().map_or_else(|| self.frames(), Ok)?);
        }
        let (mut quads, mut first_layer) = (Vec::new(), 0);
        for (name, system) in self.effects.systems() {
            let (effect, is_weather) = (system.effect(), placed.values().any(|it| it.weather && it.asset == name));
            let seen = system.quads(camera.position, camera.rotation, &lag).map(|it| drawn(&it, effect, first_layer));
            quads.extend(seen.map(|quad| Quad { lit: quad.lit * if is_weather { 2.0 } else { 1.0 }, ..quad }));
            first_layer += effect.frames;
        }
        Ok(quads)
    }

    /// Each frame has a layer to itself, so that its mipmaps take nothing from its neighbours.
    fn frames(&self) -> Result<Vec<image::RgbaImage>> {
        let mut frames = Vec::new();
        for (name, system) in self.effects.systems() {
            let (file, count) = (format!("fx/{name}.png"), system.effect().frames);
            ensure!(frames.len() + count as usize <= MOST_LAYERS, "the effects have over {MOST_LAYERS} frames in all");
            let strip =
                image::load_from_memory(&self.out.bytes(&file)?).map_err(|cause| self.out.damaged(&file, cause))?;
            let width = (strip.width() / count).max(1);
            frames.extend((0..count).map(|frame| strip.crop_imm(frame * width, 0, width, strip.height()).into_rgba8()));
        }
        Ok(frames)
    }
}

fn drawn(quad: &paddock_particles::Quad, effect: &Effect, first_layer: u32) -> Quad {
    let covers = f32::from(effect.blend != Blend::Additive);
    Quad {
        corners: quad.corners,
        colours: quad.colours.map(|colour| (colour.truncate() * colour.w).extend(colour.w * covers).into()),
        uvs: [0.0, quad.v[0], 1.0, quad.v[1]],
        layer: (first_layer + quad.frame) as f32,
        lit: f32::from(effect.lit),
        softness: quad.size * SOFTNESS,
        lying: f32::from(matches!(effect.draw, Draw::Ribbon { .. })),
    }
}
