//! A level being played: the game, with the riders, effects and sounds that follow it.

mod cast;
mod entering;
mod reload;
mod screen;

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use glam::Vec3;
use paddock_formats::Out;
use paddock_formats::collision::Collision;
use paddock_formats::effect::Effect;
use paddock_formats::level::Level;
use paddock_presentation::{Riders, Sounds};
use paddock_sim::{Mount, MountId};
use serde_json::Value;

use self::cast::Cast;
use crate::Cli;
use crate::audio::Audio;
use crate::figures::Figures;
use crate::game::{self, Frame, Game, Home, Lobby, Pad, Wish};
use crate::hud::race::{Map, lap_time};
use crate::network::Session;
use crate::particles::Particles;
use crate::preferences::Preferences;
use crate::reload::Follower;
use crate::render::{Camera, Renderer, Scene};
use crate::selection::{Selection, starts_in_a_race};
use crate::show::{Asked, Input, Show};
use crate::stats::Stats;

/// Seconds that a headless run lasts when it has no script and no race.
const GLIMPSE: f64 = 1.0;

/// In m/s: a headless race that averages less has failed, and is given up.
const SLOWEST_RACE: f32 = 2.0;

/// What ends the game, apart from the player and a script.
#[derive(Clone, Copy, PartialEq)]
enum Ending {
    Never,
    Glimpse,
    Race,
}

pub(crate) struct Play {
    cli: Cli,
    out: Out,
    level: Level,
    /// The level that the game started in.
    first_level: String,
    game: Game,
    ending: Ending,
    /// As the mixer has them, and as their file does.
    preferences: [Preferences; 2],

    figures: Figures,
    /// The renderer has models of another level or build.
    has_stale_models: bool,
    riders: Riders,
    particles: Particles,
    sounds: Sounds,
    audio: Audio,
    map: Option<Map>,
    /// What stands for each mount in the standings and on the map.
    colours: BTreeMap<MountId, Vec3>,
    /// What the last scene showed.
    drawn: Frame,
    follower: Option<Follower<reload::Build>>,
}

impl Play {
    pub(crate) fn new(cli: &Cli, out: Out) -> Result<Self> {
        let session = Session::open(cli, &out)?;
        let selection = match session.as_ref().map(|session| session.guest.invitation()) {
            Some(invitation) => Selection { level: invitation.level.clone(), laps: invitation.laps, vehicle: None },
            None => Selection::of(cli, &out)?,
        };
        let (mut level, name) = (selection.load(&out)?, selection.level.clone());
        if cli.race.is_some() && cli.is_headless() && cli.script.is_none() && session.is_none() {
            // Nobody will drive the player's car, which would stand on pole in the way of every lap.
            let car = level.player.seated_in.take();
            level.vehicles.retain(|name, _| Some(name) != car.as_ref());
        }
        // A headless run with no script is over before anyone could want another build.
        let follows = !cli.is_headless() || cli.script.is_some();
        let out = if follows { reload::hold(out, &name, &level, None)? } else { out };
        let collision = Collision::load(&out, &name)?;
        let mut game = Game::new(&out, &level, &collision, Lobby::new(cli, selection))?;
        game.suit(cli);
        if session.is_none() {
            game.name_player(cli.network.name.as_ref());
            game.keep(cli, (&name, &level));
            if cli.is_packed() && follows {
                if starts_in_a_race(&level) {
                    game.ready_vehicle();
                }
                game.open_front(Home::Title);
            }
        }
        match &cli.script {
            Some(script) => game.run_script(script)?,
            None if cli.is_interactive() => game.run_controls_file()?,
            None => {}
        }
        // Only a picture or a script can tell whether effects ran.
        let watched = !cli.is_headless() || cli.shot.is_some() || cli.draw.is_some() || cli.script.is_some();
        let effects = if watched { out.names::<Effect>() } else { Vec::new() };
        let mut riders = Riders::default();
        riders.step(game.world(), &out, 0.0)?;
        let mut play = Self {
            ending: match (cli.is_headless() && cli.script.is_none(), cli.race) {
                (false, _) => Ending::Never,
                (true, None) => Ending::Glimpse,
                (true, Some(_)) => Ending::Race,
            },
            cli: cli.clone(),
            first_level: name,
            preferences: [cli.preferences; 2],
            has_stale_models: false,
            figures: Figures::new(out.clone()),
            riders,
            particles: Particles::new(&out, effects)?,
            sounds: Sounds::default(),
            audio: Audio::new(&out, cli)?,
            colours: BTreeMap::new(),
            map: game.world().race().map(|race| Map::new(race.course())),
            out,
            level,
            game,
            drawn: Frame::default(),
            follower: None,
        };
        match session {
            Some(session) => play.game.join(session)?,
            None if follows => play.follow(),
            None => {}
        }
        Ok(play)
    }

    fn name(&self) -> &str {
        &self.game.lobby().selection.level
    }

    /// The volume changes at once. The file waits until the menu is shut, or the game ends.
    fn follow_preferences(&mut self, is_ending: bool) {
        let ([heard, kept], now) = (&mut self.preferences, self.game.preferences());
        if std::mem::replace(heard, now) != now {
            self.audio.set_gain(now.gain());
        }
        if (is_ending || !self.game.paused())
            && std::mem::replace(kept, now) != now
            && let Err(cause) = now.keep(&self.cli)
        {
            self.game.announce(&format!("the settings are not saved\n{cause:#}"));
        }
    }

    fn camera(&self, frame: &Frame, alpha: f32) -> game::Camera {
        let player = self.riders.pose(self.game.world(), frame, self.game.rider(), alpha);
        self.game.camera(frame, alpha, player.map(|posed| posed.eyes()))
    }

    /// Near the middle of the mount that is just ahead of the camera, or at the camera if there is none. It is a
    /// weighted mean, so that reflections never jump from one mount to another.
    fn focus(&self, frame: &Frame, camera: &Camera) -> Vec3 {
        let (mut sum, mut weights) = (camera.position * 1e-5, 1e-5);
        for (mount, now) in self.game.world().mounts().zip(&frame.mounts) {
            let bounds = mount.vehicle().model.bounds;
            let middle = now.transform.point(bounds.min.midpoint(bounds.max));
            let squared = middle.distance_squared(camera.position + camera.forward() * 3.0) + 1.0;
            sum += middle / (squared * squared);
            weights += 1.0 / (squared * squared);
        }
        sum / weights
    }

    fn has_ended(&self) -> Result<bool> {
        let world = self.game.world();
        match (self.ending, world.race()) {
            (Ending::Glimpse, _) => Ok(self.game.played() >= GLIMPSE),
            (Ending::Race, Some(race)) => {
                let waiting = race.timing().interval * race.standings().len() as f32;
                let limit = waiting + (race.laps() + 1) as f32 * race.course().length() / SLOWEST_RACE;
                ensure!(world.time() < f64::from(limit), "the race was not over after {limit:.0} s: a car is stuck");
                Ok(race.standings().iter().all(|standing| !standing.ai || standing.finish_time.is_some()))
            }
            _ => Ok(false),
        }
    }
}

impl Show for Play {
    fn dt(&self) -> f32 {
        self.game.world().dt()
    }

    fn owed(&mut self) -> Result<Option<f32>> {
        self.game.owed()
    }

    fn input(&mut self, input: Input) {
        match input {
            Input::Key { name, down } => self.game.key(&name, down),
            Input::Text(text) => self.game.text(&text),
            Input::Mouse(counts) => self.game.mouse(counts),
            Input::Wheel(notches) => self.game.wheel(notches),
            Input::Pad { left, right, throttle, brake } => self.game.pad(Pad { left, right, throttle, brake }),
            Input::FocusLost => self.game.lose_focus(),
        }
    }

    fn step(&mut self, stats: &mut Stats) -> Result<Asked> {
        self.game.set_fact("draws", stats.last.draws as f64);
        self.game.set_fact("triangles", stats.last.triangles as f64);
        self.game.set_fact("voices", self.audio.voices() as f64);
        if self.cli.script.is_some() {
            let (world, frame) = (self.game.world(), self.game.frame(1.0));
            let eyes = self.riders.pose(world, &frame, self.game.rider(), 1.0).map(|posed| posed.eyes());
            self.game.set_fact("eyes.y", eyes.unwrap_or_default().y.into());
        }
        for (name, system) in self.particles.effects.systems() {
            self.game.set_fact(&format!("particles.{name}"), system.count() as f64);
        }
        let stepped = stats.time("simulation", || self.game.step())?;
        self.take_news(stepped.awaits_build, stats)?;
        if let Some(Wish::Enter(selection, waits)) = &stepped.wish {
            self.enter(selection.clone(), *waits)?;
        }
        self.follow_preferences(false);
        self.audio.news().into_iter().for_each(|news| self.game.announce(&news));
        let world = self.game.world();
        stats.time("riders", || self.riders.step(world, &self.out, if stepped.advanced { world.dt() } else { 0.0 }))?;
        if stepped.advanced {
            let camera = self.camera(&self.game.frame(1.0), 1.0);
            let (listener, velocity) =
                (camera.listener(world, self.game.rider()), self.game.mount().map(Mount::velocity));
            let eye = (camera.position, velocity.unwrap_or_default());
            stats.time("effects", || self.particles.effects.follow(world, &self.level.effects, eye));
            stats.time("sound", || {
                self.sounds.step(world, &self.level.ambience, listener);
                self.audio.play(self.sounds.take_cues());
                self.audio.advance(world.dt());
            });
            self.audio.check()?;
        } else {
            if self.game.is_stopped() {
                self.sounds.hush();
            }
            self.audio.play(self.sounds.take_cues());
        }
        let end = stepped.end || stepped.wish == Some(Wish::Quit) || self.has_ended()?;
        Ok(Asked { shots: stepped.shot.into_iter().collect(), end, waiting: stepped.held })
    }

    fn wants_mouse(&self) -> bool {
        self.game.wants_mouse()
    }

    fn scene(&mut self, renderer: &mut Renderer, alpha: f32) -> Result<Scene> {
        let quality = self.game.preferences().quality;
        if std::mem::take(&mut self.has_stale_models) || renderer.quality() != quality {
            renderer.start_afresh(quality)?;
            self.figures = Figures::new(self.out.clone());
            self.particles.upload_again();
        }
        let mut frame = self.game.frame(alpha);
        self.riders.adjust_seats(self.game.world(), &mut frame);
        let game::Camera { position, rotation, fov_y, first_person } = self.camera(&frame, alpha);
        let camera = Camera { position, rotation, fov_y };
        let Cast { figures, mut lights, beams } = self.cast(renderer, &frame, alpha, first_person)?;
        let quads = self
            .particles
            .quads(renderer, &camera, &self.level.effects, |point| frame.lag(self.game.world(), point))?;
        lights.extend_from_slice(&self.level.lights);
        self.drawn = frame;
        Ok(Scene {
            camera,
            focus: self.focus(&self.drawn, &camera),
            sky: self.level.sky.clone(),
            time: self.game.world().time() as f32,
            scenery: vec![self.figures.scenery(renderer, &self.game.lobby().selection.level)?],
            figures,
            lights,
            beams,
            quads,
        })
    }

    fn hud(&mut self, painter: &egui::Painter, scene: &Scene, stats: &Stats) {
        self.paint(painter, &scene.camera, stats);
        self.show_tuning(painter);
        self.show_menu(painter);
    }

    fn finish(&mut self) -> Result<serde_json::Map<String, Value>> {
        self.follow_preferences(true);
        self.game.save().and(self.audio.finish())?;
        let world = self.game.world();
        let cars = world.race().map_or_else(Vec::new, |race| race.report().cars);
        for (place, car) in (1..).zip(&cars).filter(|_| self.ending == Ending::Race) {
            let [total, best] = [car.finish_s, car.best_lap_s].map(|seconds| seconds.map_or("-".to_owned(), lap_time));
            let name = car.driver.as_ref().unwrap_or(&car.name);
            println!("{place:>2}  {name:<16} {total:>9}  best lap {best:>8}  resets {}", car.resets);
        }
        for (asset, tune) in self.game.tuning().unsaved().filter(|_| self.cli.is_interactive()) {
            println!("# The tuning of `{asset}`, which was not saved\n{}", tune.lines());
        }
        let tuned: BTreeMap<_, _> = self.game.tuning().changed().map(|(asset, tune)| (asset, tune.vehicle())).collect();
        let fields = [
            ("level", self.name().into()),
            ("seconds", world.time().into()),
            ("state_hash", format!("{:016x}", world.state_hash()).into()),
            ("cars", serde_json::to_value(cars)?),
            ("tuned", serde_json::to_value(tuned)?),
        ];
        let network = self.game.session().map(|session| ("network", session.report()));
        Ok(fields.into_iter().chain(network).map(|(key, value)| (key.to_owned(), value)).collect())
    }
}
