//! Runs with no window, as fast as it can or may. The GPU is opened only if a picture is asked for.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;

use crate::outputs::Output;
use crate::render::{Gpu, Renderer};
use crate::show::{Show, shoot};
use crate::stats::Stats;
use crate::{Cli, interrupt};

/// Between steps in which a script only waits for a build or a save.
const WAIT: Duration = Duration::from_millis(20);

pub(crate) fn run(show: &mut dyn Show, cli: &Cli, stats: &mut Stats) -> Result<()> {
    interrupt::catch();
    let mut renderer = None;
    let mut picture = |show: &mut dyn Show, output: Output, path: &Path, stats: &mut Stats| {
        let renderer = match &mut renderer {
            Some(renderer) => renderer,
            None => {
                let gpu = Gpu::open(&Gpu::instance(), None)?;
                stats.adapter = Some(gpu.adapter.get_info().name);
                renderer.insert(Renderer::new(gpu, wgpu::TextureFormat::Rgba8Unorm, cli.preferences.quality)?)
            }
        };
        shoot(show, renderer, cli.size, (cli, output, path), stats)
    };
    let mut play = || loop {
        while let Some(owed) = show.owed()?.filter(|owed| *owed < show.dt() && !interrupt::is_asked()) {
            std::thread::sleep(Duration::from_secs_f32(show.dt() - owed));
        }
        let asked = show.step(stats)?;
        asked.shots.iter().try_for_each(|path| picture(show, Output::Snapshot, path, stats))?;
        if asked.end || interrupt::is_asked() {
            return Ok(());
        }
        if asked.waiting {
            std::thread::sleep(WAIT);
        }
    };
    // The picture of a script that failed is the one most wanted.
    let played: Result<()> = play();
    played.and(cli.shot.as_ref().map_or(Ok(()), |path| picture(show, Output::Shot, path, stats)))
}
