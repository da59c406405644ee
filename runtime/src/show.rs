//! What the window and the headless loop both run: the game, or the turntable.

use std::path::{Path, PathBuf};

use anyhow::Result;
use glam::Vec2;

use crate::Cli;
use crate::outputs::Output;
use crate::render::{Cost, Renderer, Scene};
use crate::stats::Stats;

pub(crate) enum Input {
    /// A key by its place on the keyboard (`KeyW`), a mouse button (`MouseLeft`) or a pad's button (`PadSouth`).
    Key { name: String, down: bool },
    /// What a key typed.
    Text(String),
    /// Counts to the right and down.
    Mouse(Vec2),
    /// Notches away from the user.
    Wheel(f32),
    /// Sticks are positive to the right and up. Triggers run from 0 to 1.
    Pad { left: Vec2, right: Vec2, throttle: f32, brake: f32 },
    /// The window will not hear of keys being let go.
    FocusLost,
}

/// What a step asks of the loop that runs it.
#[derive(Default)]
pub(crate) struct Asked {
    pub(crate) shots: Vec<PathBuf>,
    pub(crate) end: bool,
    /// Nothing will happen until something outside the game has.
    pub(crate) waiting: bool,
}

pub(crate) trait Show {
    /// The seconds in one step.
    fn dt(&self) -> f32;

    /// The seconds of steps that are due, if it keeps to another machine's time and not to the loop's.
    fn owed(&mut self) -> Result<Option<f32>> {
        Ok(None)
    }

    fn input(&mut self, input: Input);

    fn step(&mut self, stats: &mut Stats) -> Result<Asked>;

    /// Whether the pointer should be hidden and held in the window.
    fn wants_mouse(&self) -> bool;

    /// The scene, `alpha` of the way from the step before last to the last. It loads the models that it needs.
    fn scene(&mut self, renderer: &mut Renderer, alpha: f32) -> Result<Scene>;

    /// Paints over the last [`Show::scene`].
    fn hud(&mut self, painter: &egui::Painter, scene: &Scene, stats: &Stats);

    /// Writes what is left to write, and returns its own fields of the report.
    fn finish(&mut self) -> Result<serde_json::Map<String, serde_json::Value>>;
}

/// Sends the GPU a frame, `alpha` of the way from the step before last to the last.
pub(crate) fn draw(
    show: &mut dyn Show,
    renderer: &mut Renderer,
    (picture, alpha): (&wgpu::Texture, f32),
    stats: &mut Stats,
) -> Result<Cost> {
    let scene = stats.time("scene", || show.scene(renderer, alpha))?;
    let started = std::time::Instant::now();
    let cost = renderer.draw(&scene, picture, &mut |painter| show.hud(painter, &scene, stats))?;
    stats.add("draw", started.elapsed());
    Ok(cost)
}

/// Writes the last step's picture as a PNG.
pub(crate) fn shoot(
    show: &mut dyn Show,
    renderer: &mut Renderer,
    size: [u32; 2],
    (cli, output, path): (&Cli, Output, &Path),
    stats: &mut Stats,
) -> Result<()> {
    let scene = stats.time("scene", || show.scene(renderer, 1.0))?;
    let started = std::time::Instant::now();
    let (picture, cost) = renderer.capture(&scene, size, &mut |painter| show.hud(painter, &scene, stats))?;
    stats.add("draw", started.elapsed());
    stats.end_frame(cost, renderer);
    let mut png = std::io::Cursor::new(Vec::new());
    picture.write_to(&mut png, image::ImageFormat::Png)?;
    cli.write(output, path, png.get_ref())
}
