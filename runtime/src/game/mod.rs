//! The game: one player in a world, with the keys, cameras and console that play it. It knows no window or GPU.

mod builds;
mod console;
mod controls;
mod finish;
mod frame;
mod help;
mod keys;
mod menu;
mod placing;
mod prompts;
mod script;
mod together;
mod tuning;

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Result;
use paddock_formats::Out;
use paddock_formats::collision::Collision;
use paddock_formats::level::Level;
use paddock_formats::vehicle::Role;
use paddock_presentation::CameraRig;
pub(crate) use paddock_presentation::{Camera, Frame};
use paddock_sim::{Condition, Event, Mount, Offer, Phase, Rider, RiderId, STEP, World};
use paddock_vehicle::race::TimeTrial;

pub(crate) use builds::changed_recipes;
pub(crate) use console::Console;
pub(crate) use controls::Pad;
pub(crate) use frame::Fit;
pub(crate) use menu::{Home, Lobby, MOST_ROWS, MenuView, Wish, colour_of};
pub(crate) use tuning::{TuneRequest, Tuning};

use crate::Cli;
use crate::network::Session;
use crate::preferences::Preferences;
use crate::save::Keeper;
use builds::Builds;
use controls::Controls;
use finish::Finish;
use menu::Menu;
use placing::Placing;
use script::{FreeCamera, Memory, Runner};

/// Seconds that a notice stays on the screen.
const NOTICE_TIME: f32 = 3.0;

/// Which overlays are on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shown {
    pub(crate) hud: bool,
    pub(crate) stats: bool,
    pub(crate) tuning: bool,
    help: bool,
    seats: bool,
}

/// What a step did, and what it asks of the loop that runs it.
#[derive(Debug, Default)]
pub(crate) struct Stepped {
    /// The world moved on by one step, and has new events. It does not while paused, nor for a shot.
    pub(crate) advanced: bool,
    pub(crate) shot: Option<PathBuf>,
    /// The script has run to its end, or `quit` was given.
    pub(crate) end: bool,
    /// A script waits for something that takes real time, so the world stands still.
    pub(crate) held: bool,
    pub(crate) awaits_build: bool,
    /// What was chosen in the menu that this game cannot do by itself.
    pub(crate) wish: Option<Wish>,
}

pub(crate) struct Game {
    out: Out,
    world: World,
    player: RiderId,
    controls: Controls,
    rig: CameraRig,
    free_camera: Option<FreeCamera>,
    /// The world before the last step.
    before: Frame,
    /// The seat that the prompt shows, and so the one that the key takes.
    offer: Option<Offer>,
    /// Of a vehicle or a lift.
    menu: Option<Menu>,
    /// The title, the pause or the results. It covers the other.
    front: Option<Menu>,
    lobby: Lobby,
    wish: Option<Wish>,
    preferences: Preferences,
    finish: Finish,
    time_trial: TimeTrial,
    placing: Option<Placing>,
    keeper: Option<Keeper>,
    /// With the seconds that it has left.
    notice: Option<(String, f32)>,
    shown: Shown,
    console: Console,
    /// A script from the command line. When it ends or fails, so does the game.
    script: Option<Runner>,
    /// What was typed at the console and has yet to finish.
    typed: Runner,
    memory: Memory,
    /// Facts that only the rest of the runtime knows.
    outside_facts: BTreeMap<String, f64>,
    builds: Builds,
    tuning: Tuning,
    session: Option<Session>,
    /// The world's time when this player came in.
    began: f64,
}

impl Game {
    pub(crate) fn new(out: &Out, level: &Level, collision: &Collision, lobby: Lobby) -> Result<Self> {
        let (world, player) = World::from_level(out, level, collision, STEP)?;
        let rider = world.rider(player).expect("a level has its player");
        let mut game = Self {
            out: out.clone(),
            player,
            controls: Controls::default(),
            rig: CameraRig::new(&world, rider),
            free_camera: None,
            before: Frame::of(&world),
            offer: None,
            menu: None,
            front: None,
            lobby,
            wish: None,
            preferences: Preferences::default(),
            finish: Finish::default(),
            time_trial: TimeTrial::default(),
            placing: None,
            keeper: None,
            notice: None,
            shown: Shown { hud: true, stats: false, tuning: false, help: false, seats: false },
            console: Console::default(),
            script: None,
            typed: Runner::default(),
            memory: Memory::new(level),
            outside_facts: BTreeMap::new(),
            builds: Builds::default(),
            tuning: Tuning::default(),
            session: None,
            began: 0.0,
            world,
        };
        game.refresh_offer();
        Ok(game)
    }

    /// Takes what the flags and the player's preferences say of how it is played.
    pub(crate) fn suit(&mut self, cli: &Cli) {
        self.preferences = cli.preferences;
        self.save_tuning_with(cli.saver.clone());
        if cli.is_packed() {
            self.controls.bindings.unbind_tools();
        }
    }

    /// Takes the place of `old`, whose save must have been written. What is the player's, and not the level's, stays.
    pub(crate) fn succeed(&mut self, old: Self) -> Result<()> {
        self.rig.set_first_person(old.rig.is_first_person());
        // With no save, these last for as long as the program does.
        self.time_trial = TimeTrial::new(old.time_trial.best_times().clone());
        (self.controls, self.console, self.shown) = (old.controls, old.console, old.shown);
        (self.script, self.typed, self.outside_facts) = (old.script, old.typed, old.outside_facts);
        (self.preferences, self.tuning, self.builds.loaded) = (old.preferences, old.tuning, old.builds.loaded);
        self.rebase_tuning(&old.out)?.iter().for_each(|dropped| self.announce(dropped));
        Ok(())
    }

    /// Gives the vehicle that the player starts in its fuel and its health, whatever the save says, and room to stand in.
    pub(crate) fn ready_vehicle(&mut self) {
        let Some(mount) = self.mount() else { return };
        let (id, at, new) = (mount.id(), mount.transform(), Condition::new(&mount.vehicle().upkeep));
        let mut condition = mount.condition().clone();
        (condition.fuel, condition.health) = (condition.fuel.max(new.fuel), new.health);
        if self.lobby.has_chosen_vehicle() && self.world.berth(mount, at.translation, at.heading()).refusal.is_some() {
            self.world.reset_mount(id);
        }
        self.world.set_condition(id, condition);
        self.cut();
    }

    /// Takes up the level's save, if the flags give it one, and keeps that current from now on.
    pub(crate) fn keep(&mut self, cli: &Cli, level: (&str, &Level)) {
        let (mut keeper, mut notes) = Keeper::open(cli, level, &mut self.world);
        if let Some((best_times, note)) = keeper.as_mut().map(Keeper::best_times) {
            self.time_trial = TimeTrial::new(best_times);
            notes.extend(note);
        }
        self.keeper = keeper;
        self.before = Frame::of(&self.world);
        self.refresh_offer();
        notes.iter().for_each(|note| self.announce(note));
    }

    pub(crate) fn save(&mut self) -> Result<()> {
        self.keeper.as_mut().map_or(Ok(()), |keeper| keeper.finish(&self.world))
    }

    /// Runs the commands that are due, and then one step of the world. The error is a script's failure.
    pub(crate) fn step(&mut self) -> Result<Stepped> {
        self.follow_tuning();
        let mut stepped = self.run_commands()?;
        self.follow_stick();
        stepped.wish = self.wish.take();
        self.before = Frame::of(&self.world);
        if self.is_stopped() || stepped.held || stepped.end || stepped.shot.is_some() || stepped.wish.is_some() {
            self.rig.hold_still();
            return Ok(stepped);
        }
        self.apply_controls();
        let ran = self.mount().is_some_and(Mount::runs);
        self.step_world();
        if ran {
            self.explain_stall();
        }
        for note in self.keeper.as_mut().map(|keeper| keeper.follow(&mut self.world)).unwrap_or_default() {
            self.announce(&note);
        }
        stepped.advanced = true;
        let own_mount = self.mount().map(Mount::id).or(self.rider().last_mount());
        for event in self.world.events().to_vec() {
            self.memory.count(&event, self.player, own_mount);
            if let Event::Refused { rider, reason } = event
                && rider == self.player
            {
                self.notify(&reason.to_string());
            }
        }
        self.rig.step(&self.world, self.world.rider(self.player).expect("the player is never removed"));
        self.refresh_offer();
        self.follow_finish();
        self.follow_time_trial();
        self.update_watches();
        self.notice = self.notice.take().map(|(text, left)| (text, left - STEP)).filter(|(_, left)| *left > 0.0);
        Ok(stepped)
    }

    pub(crate) fn world(&self) -> &World {
        &self.world
    }

    pub(crate) fn player(&self) -> RiderId {
        self.player
    }

    pub(crate) fn rider(&self) -> &Rider {
        self.world.rider(self.player).expect("the player is never removed")
    }

    /// The mount that the player holds a seat on.
    pub(crate) fn mount(&self) -> Option<&Mount> {
        self.world.mount(self.rider().seat()?.mount)
    }

    pub(crate) fn is_driving(&self) -> bool {
        let seat = self.rider().seat().and_then(|seat| self.world.seat(seat));
        self.rider().phase() == Phase::Seated && seat.is_some_and(|(_, seat)| seat.role == Role::Driver)
    }

    pub(crate) fn paused(&self) -> bool {
        matches!(self.home(), Some(Home::Title | Home::Pause))
    }

    pub(crate) fn preferences(&self) -> Preferences {
        self.preferences
    }

    pub(crate) fn shown(&self) -> Shown {
        self.shown
    }

    pub(crate) fn console(&self) -> &Console {
        &self.console
    }

    /// Whether the pointer should be hidden and held in the window.
    pub(crate) fn wants_mouse(&self) -> bool {
        !self.console.open && !self.is_in_a_menu() && (!self.shown.tuning || self.controls.is_looking())
    }

    /// Why the player's last request was refused, and the seconds left to show that for.
    pub(crate) fn notice(&self) -> Option<(&str, f32)> {
        self.notice.as_ref().map(|(text, left)| (text.as_str(), *left))
    }

    /// Gives scripts a number to `expect`, such as a count of particles.
    pub(crate) fn set_fact(&mut self, name: &str, value: f64) {
        self.outside_facts.insert(name.to_owned(), value);
    }

    /// Says why the player's mount does not run, if it does not.
    fn explain_stall(&mut self) {
        if let Some(stopped) = self.mount().filter(|mount| !mount.runs()) {
            self.notify(if stopped.condition().health > 0.0 {
                "out of fuel"
            } else {
                "it is wrecked, and needs a repair"
            });
        }
    }

    pub(crate) fn notify(&mut self, text: &str) {
        self.notice = Some((sentence(text), NOTICE_TIME));
    }

    /// Catches up with a player who has been put somewhere else.
    fn cut(&mut self) {
        self.finish.forget_the_road();
        self.rig.cut(&self.world, self.world.rider(self.player).expect("the player is never removed"));
        self.before = Frame::of(&self.world);
        self.refresh_offer();
    }
}

/// `text` with a capital.
pub(crate) fn sentence(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}

/// A key of a recipe as a name: `blue_car` is `Blue car`.
pub(crate) fn title(key: &str) -> String {
    sentence(&key.replace('_', " "))
}
