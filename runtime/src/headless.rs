//! Runs with no window, as fast as it can or may. The GPU is opened only if something is to be drawn.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;

use crate::outputs::Output;
use crate::render::{Gpu, Renderer};
use crate::show::{Show, draw, shoot};
use crate::stats::Stats;
use crate::{Cli, interrupt};

/// Between steps in which a script only waits for a build or a save.
const WAIT: Duration = Duration::from_millis(20);

/// What stands in for a window.
struct Offscreen<'a> {
    cli: &'a Cli,
    renderer: Option<Renderer>,
    canvas: Option<wgpu::Texture>,
}

impl Offscreen<'_> {
    fn renderer(&mut self, stats: &mut Stats) -> Result<&mut Renderer> {
        let renderer = match self.renderer.take() {
            Some(renderer) => renderer,
            None => {
                let gpu = Gpu::open(&Gpu::instance(), None)?;
                stats.set_adapter(&gpu);
                Renderer::new(gpu, wgpu::TextureFormat::Rgba8Unorm, self.cli.preferences.quality)?
            }
        };
        Ok(self.renderer.insert(renderer))
    }

    fn picture(&mut self, show: &mut dyn Show, (output, path): (Output, &Path), stats: &mut Stats) -> Result<()> {
        let cli = self.cli;
        shoot(show, self.renderer(stats)?, cli.size, (cli, output, path), stats)
    }

    /// A frame that nobody sees. The GPU draws it during the next step.
    fn frame(&mut self, show: &mut dyn Show, stats: &mut Stats) -> Result<()> {
        let (canvas, size) = (self.canvas.take(), self.cli.size);
        let renderer = self.renderer(stats)?;
        let canvas = canvas.map_or_else(|| renderer.canvas(size), Ok)?;
        stats.time("wait", || renderer.gpu().wait())?;
        let cost = draw(show, renderer, (&canvas, 1.0), stats)?;
        stats.end_frame(cost, renderer);
        self.canvas = Some(canvas);
        Ok(())
    }

    fn finish(&mut self, show: &mut dyn Show, stats: &mut Stats) -> Result<()> {
        self.cli.shot.iter().try_for_each(|path| self.picture(show, (Output::Shot, path), stats))?;
        let Some(renderer) = &mut self.renderer else { return Ok(()) };
        renderer.gpu().wait().map(|()| stats.take_pass_times(renderer))
    }
}

pub(crate) fn run(show: &mut dyn Show, cli: &Cli, stats: &mut Stats) -> Result<()> {
    interrupt::catch();
    let (mut offscreen, mut steps) = (Offscreen { cli, renderer: None, canvas: None }, 0_u64);
    let mut play = || loop {
        while let Some(owed) = show.owed()?.filter(|owed| *owed < show.dt() && !interrupt::is_asked()) {
            std::thread::sleep(Duration::from_secs_f32(show.dt() - owed));
        }
        let asked = show.step(stats)?;
        asked.shots.iter().try_for_each(|path| offscreen.picture(show, (Output::Snapshot, path), stats))?;
        if cli.draw.is_some_and(|every| steps.is_multiple_of(every)) {
            offscreen.frame(show, stats)?;
        }
        steps += 1;
        if asked.end || interrupt::is_asked() {
            return Ok(());
        }
        if asked.waiting {
            std::thread::sleep(WAIT);
        }
    };
    // The picture of a script that failed is the one most wanted.
    let played: Result<()> = play();
    played.and(offscreen.finish(show, stats))
}
