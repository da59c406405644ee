//! A new build under a level that is being played. The slow work is done before the game is touched.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use paddock_formats::Out;
use paddock_formats::collision::Collision;
use paddock_formats::level::Level;
use paddock_formats::pose::Rig;
use paddock_presentation::{Library, SoundBank};
use paddock_sim::{Revision, STEP};

use super::Play;
use crate::figures::{self, read_model};
use crate::hud::race::Map;
use crate::model::Model;
use crate::particles::Particles;
use crate::reload::{self, Follower, News};
use crate::stats::Stats;

/// What has changed, ready to swap in.
pub(super) struct Build {
    out: Out,
    level: Level,
    revision: Revision,
    models: BTreeMap<String, Model>,
    sounds: Library,
    particles: Option<Particles>,
}

/// `out`, with what the level `name` can need of it in memory.
pub(super) fn hold(out: Out, name: &str, level: &Level, earlier: Option<&Out>) -> Result<Out> {
    let platforms: Vec<_> = level.lifts.values().map(|lift| lift.asset.clone()).collect();
    reload::hold(out, &[&[name.to_owned()], &level.tracks[..], &platforms].concat(), earlier)
}

impl Play {
    /// Starts following `out/`. A packed game's files do not change.
    pub(super) fn follow(&mut self) {
        if self.cli.is_packed() {
            return;
        }
        let selection = self.game.lobby().selection.clone();
        let (mut before, mut sounds) = (self.level.clone(), self.audio.bank.library().clone());
        self.follower = Some(Follower::new(self.out.clone(), self.cli.is_headless(), move |old, out| {
            let level = selection.load(&out)?;
            let out = hold(out, &selection.level, &level, Some(old))?;
            let build = Build::read((old, &before), (out.clone(), level), &selection.level, &sounds)?;
            (before, sounds) = (build.level.clone(), build.sounds.clone());
            Ok((out, build))
        }));
    }

    /// Acts on what has become of `out/`.
    pub(super) fn take_news(&mut self, awaited: bool, stats: &mut Stats) -> Result<()> {
        match self.follower.as_mut().and_then(|follower| follower.news(awaited)) {
            Some(News::Build(build)) => stats.time("reload", || self.swap_in(build))?,
            Some(News::Fault(cause)) => self.game.set_build_fault(Some(cause)),
            Some(News::Mended) => self.game.set_build_fault(None),
            None => {}
        }
        Ok(())
    }

    fn swap_in(&mut self, build: Build) -> Result<()> {
        let Build { out, level, revision, models, sounds, particles } = build;
        self.game.reload(&out, &level, revision)?;
        self.sounds.forget(&self.audio.bank.reload(sounds));
        self.figures.reload(out.clone(), models);
        self.riders.forget_rigs();
        self.riders.step(self.game.world(), &out, 0.0)?;
        particles.into_iter().for_each(|particles| self.particles.reload(particles));
        self.map = self.game.world().race().map(|race| Map::new(race.course()));
        self.colours.clear();
        (self.out, self.level) = (out, level);
        Ok(())
    }
}

impl Build {
    fn read((old, before): (&Out, &Level), (out, level): (Out, Level), name: &str, sounds: &Library) -> Result<Self> {
        let same_grip = before.surfaces == level.surfaces;
        let mut ground = None;
        if !same_grip || out.differs_from(old, &format!("map/{name}.glb")) {
            // A new colour changes the file, and nothing that a wheel can feel.
            let new = Collision::load(&out, name)?;
            ground = (!same_grip || new != Collision::load(old, name)?).then_some(new);
        }
        let mut models = reload::changed_models(old, &out, name)?;
        for file in level.lifts.values().map(|lift| format!("map/{}.glb", lift.asset)) {
            if out.differs_from(old, &file) {
                models.insert(file.clone(), read_model(&out, &file, figures::Build::Grouped(&Default::default()))?);
            }
        }
        let rigs = level.race.iter().flat_map(|race| race.racers.values()).map(|racer| &racer.rig);
        for rig in rigs.chain([&level.player.rig]) {
            out.names::<Rig>().contains(rig).then_some(()).with_context(|| format!("it has no rig `{rig}`"))?;
        }
        Ok(Self {
            revision: Revision::new((old, before), (&out, &level), ground.as_ref(), STEP)?,
            models,
            sounds: SoundBank::read(&out, Some((old, sounds)))?,
            particles: Particles::changed(old, &out)?,
            out,
            level,
        })
    }
}
