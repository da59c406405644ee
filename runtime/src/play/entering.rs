//! Starting a level from the menu, in place of the one that is being played.

use anyhow::Result;
use paddock_formats::Out;
use paddock_formats::collision::Collision;
use paddock_formats::effect::Effect;
use paddock_formats::level::Level;
use paddock_presentation::{Library, Riders, SoundBank};

use super::{Play, reload};
use crate::game::{Game, Home, Lobby};
use crate::hud::race::Map;
use crate::particles::Particles;
use crate::selection::Selection;

/// All that can fail to load.
struct Loaded {
    out: Out,
    level: Level,
    game: Game,
    riders: Riders,
    particles: Particles,
    sounds: Library,
}

impl Play {
    /// If the level cannot be read, the player is told and stays where they are. With `waits`, it opens on the title page.
    pub(super) fn enter(&mut self, selection: Selection, waits: bool) -> Result<()> {
        let loaded = match self.load(selection) {
            Ok(loaded) => loaded,
            Err(error) => {
                self.game.announce(&format!("that cannot be started\n{}", self.cli.explain(&error)));
                return Ok(());
            }
        };
        let Loaded { out, level, game, riders, particles, sounds } = loaded;
        self.has_stale_models |= game.lobby().selection.level != self.name() || out.manifest() != self.out.manifest();
        let saved = self.game.save();
        let old = std::mem::replace(&mut self.game, game);
        self.game.succeed(old)?;
        saved.unwrap_or_else(|cause| self.game.announce(&format!("{cause:#}")));

        // The flags that name a save, or change one, were meant for the level that the game started in.
        let (name, mut flags) = (self.name().to_owned(), self.cli.clone());
        flags.hand_over.clear();
        flags.no_save |= flags.save.take_if(|_| name != self.first_level).is_some();
        self.game.name_player(flags.network.name.as_ref());
        self.game.keep(&flags, (&name, &level));
        self.game.ready_vehicle();
        if waits {
            self.game.open_front(Home::Title);
        }

        self.sounds.hush();
        self.audio.bank.reload(sounds);
        self.map = self.game.world().race().map(|race| Map::new(race.course()));
        self.colours.clear();
        (self.out, self.level, self.riders, self.particles) = (out, level, riders, particles);
        self.follow();
        Ok(())
    }

    /// It takes the newest build, as only the level that is playing has been kept of any other.
    fn load(&self, selection: Selection) -> Result<Loaded> {
        let out = Out::open(self.out.dir())?;
        let level = selection.load(&out)?;
        let out = reload::hold(out, &selection.level, &level, Some(&self.out))?;
        let collision = Collision::load(&out, &selection.level)?;
        let (game, mut riders) =
            (Game::new(&out, &level, &collision, Lobby::new(&self.cli, selection))?, Riders::default());
        riders.step(game.world(), &out, 0.0)?;
        let particles = Particles::new(&out, out.names::<Effect>())?;
        let sounds = SoundBank::read(&out, Some((&self.out, self.audio.bank.library())))?;
        Ok(Loaded { out, level, game, riders, particles, sounds })
    }
}
