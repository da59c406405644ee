//! What each command does.

use std::fmt::Write;
use std::sync::Arc;
use std::time::Instant;

use glam::Vec2;
use paddock_formats::motion::Motion;
use paddock_formats::vehicle::Vehicle;
use paddock_sim::{Mount, Spot, heading_of, wrap_angle};

use super::command::{COMMANDS, Command, Overlay, PadPart};
use super::condition::{Condition, Value};
use super::words::{Result, unknown};
use crate::game::{Frame, Game, Stepped};

/// How far a command that takes time has got.
#[derive(Default)]
pub(super) struct Progress {
    pub(super) steps: u32,
    /// See [`Game::walk_towards`].
    side: f32,
    /// Of a command that waits by the clock.
    started: Option<Instant>,
}

impl Game {
    /// Does this step's share of `command`, and says whether it has finished.
    pub(super) fn perform(
        &mut self,
        command: &Command,
        progress: &mut Progress,
        stepped: &mut Stepped,
    ) -> Result<bool> {
        let steps = progress.steps;
        let has_lasted = |seconds: f32| steps as f32 >= (seconds / paddock_sim::STEP).round();
        let in_time = |done: bool, within: f32, state: String| match done || !has_lasted(within) {
            true => Ok(done),
            false => Err(format!("gave up after {within} s: {state}")),
        };
        match command {
            Command::Hold(keys, seconds) if steps == 0 => {
                keys.iter().for_each(|key| self.press(*key));
                return Ok(seconds.is_none());
            }
            Command::Hold(_, seconds) if !has_lasted(seconds.unwrap_or_default()) => return Ok(false),
            Command::Release(keys) if keys.is_empty() => self.release_all(),
            Command::Hold(keys, _) | Command::Release(keys) => keys.iter().for_each(|key| self.release(*key)),
            Command::Wait(seconds) => return Ok(has_lasted(*seconds)),
            Command::WaitUntil(condition, within) => {
                let (holds, state) = self.test(condition)?;
                return in_time(holds, *within, state);
            }
            Command::WalkTo(place, within) | Command::DriveTo { place, within, .. } => {
                let goal = self.locate_now(place)?;
                let arrived = match command {
                    Command::DriveTo { speed, .. } => self.drive_towards(goal, *speed)?,
                    _ => self.walk_towards(goal, &mut progress.side)?,
                };
                let left = (goal - self.rider().state().transform.translation).with_y(0.0).length();
                return in_time(arrived, *within, format!("the player is still {left:.1} m away"));
            }
            Command::WaitForBuild { broken, within } => {
                self.require_alone("reloading")?;
                let has_come = std::mem::take(&mut self.builds.unclaimed[usize::from(*broken)]);
                if !has_come && progress.started.get_or_insert_with(Instant::now).elapsed().as_secs_f32() > *within {
                    let state = self.build_fault().unwrap_or("out/ holds the build that is playing");
                    return Err(format!("gave up after {within} s: {state}"));
                }
                stepped.held |= !has_come;
                stepped.awaits_build |= !has_come;
                return Ok(has_come);
            }
            Command::Tune(command) => {
                let finished = self.perform_tune(command, steps > 0)?;
                stepped.held |= !finished;
                return Ok(finished);
            }
            Command::Shot(path) => stepped.shot = Some(path.clone()),
            Command::Quit => stepped.end = true,
            _ => self.perform_at_once(command)?,
        }
        Ok(true)
    }

    fn perform_at_once(&mut self, command: &Command) -> Result<()> {
        match command {
            Command::Type(text) => self.text(text),
            Command::Choose(label) => {
                let labels: Vec<_> =
                    self.menu().ok_or("no menu is open")?.rows.into_iter().map(|row| row.label).collect();
                let row = labels.iter().position(|known| known.eq_ignore_ascii_case(label));
                self.choose(row.ok_or_else(|| format!("the menu has no row `{label}`, only: {}", labels.join(", ")))?);
            }
            Command::Mouse(counts) => self.mouse(*counts),
            Command::Pad(PadPart::Left, stick) => self.controls.pad.left = *stick,
            Command::Pad(PadPart::Right, stick) => self.controls.pad.right = *stick,
            Command::Pad(PadPart::Throttle, amount) => self.controls.pad.throttle = amount.x,
            Command::Pad(PadPart::Brake, amount) => self.controls.pad.brake = amount.x,
            Command::Look(angles) => {
                let yaw = if self.rider().seat().is_some() { self.rig.look().yaw } else { self.rig.heading() };
                self.turn_view(*angles - Vec2::new(yaw, self.rig.look().pitch));
            }
            Command::LookAt(place) => {
                let way = self.sight(place)? - self.rider().state().transform.translation;
                self.turn_view(Vec2::new(wrap_angle(heading_of(way) - self.rig.heading()), 0.0));
            }
            Command::Expect(condition) => {
                let (holds, state) = self.test(condition)?;
                holds.then_some(()).ok_or(format!("not so: {state}"))?;
            }
            Command::Watch(fact) => {
                let Value::Number(number) = self.fact(fact)? else { return Err(format!("`{fact}` is not a number")) };
                self.memory.watches.insert(fact.clone(), [number; 2]);
            }
            Command::Mark(name, place) => {
                self.memory.marks.insert(name.clone(), self.frame_at(place, &Frame::of(&self.world))?);
            }
            Command::Print(facts) => {
                let lines = facts.iter().map(|fact| Ok(format!("{fact} = {}", self.fact(fact)?)));
                self.print(lines.collect::<Result<Vec<_>>>()?.join("\n"));
            }
            Command::Dump(Some(name)) => self.print(self.dump(self.named_mount(name)?)),
            Command::Dump(None) => {
                self.print(self.world.mounts().map(|mount| self.dump(mount)).collect::<Vec<_>>().join("\n"))
            }
            Command::Help => self.print(COMMANDS.map(|(usage, _)| usage).join("\n")),
            Command::FirstPerson(first_person) => {
                self.free_camera = None;
                self.rig.set_first_person(*first_person);
            }
            Command::FreeCamera(camera) => {
                self.locate_now(&camera.eye).and(self.locate_now(&camera.target))?;
                self.free_camera = Some(camera.clone());
            }
            Command::Show(overlay, state) => {
                let shown = match overlay {
                    Overlay::Hud => &mut self.shown.hud,
                    Overlay::Stats => &mut self.shown.stats,
                    Overlay::Help => &mut self.shown.help,
                    Overlay::Tuning => return self.show_tuning(*state),
                    Overlay::Seats => &mut self.shown.seats,
                };
                *shown = state.unwrap_or(!*shown);
            }
            Command::Bind(key, Some(action)) => self.controls.bindings.bind(*key, *action),
            Command::Bind(key, None) => self.controls.bindings.unbind(*key),
            Command::Autopilot(on) => {
                let is_wheeled = self.mount().is_some_and(|mount| matches!(mount.vehicle().motion, Motion::Wheeled(_)));
                if *on && !(self.is_driving() && is_wheeled && self.world.race().is_some()) {
                    return Err("the player must be driving something with wheels, in a level with a track".to_owned());
                }
                self.finish.is_asked_to_drive = *on;
            }
            Command::Sensitivity(sensitivity) => self.controls.sensitivity = *sensitivity,
            Command::Assist(name, on) => drop(self.controls.aids.set(name, *on)),
            _ => self.rearrange(command)?,
        }
        self.refresh_offer();
        Ok(())
    }

    /// The commands that change the world as no key can.
    fn rearrange(&mut self, command: &Command) -> Result<()> {
        self.require_alone("rearranging the world")?;
        let said = |reason: paddock_sim::Refusal| reason.to_string();
        match command {
            Command::Teleport(stance) => {
                let at = self.stance(stance)?;
                match self.rider().seat() {
                    Some(seat) => self.world.place_mount(seat.mount, at),
                    None => self.world.place_rider(self.player, at.translation, at.heading()).map_err(said)?,
                }
                self.cut();
            }
            Command::Sit(name) => {
                let (seat, from) = (self.named_seat(name)?.1, self.rider().state().transform);
                self.world.place_rider(self.player, from.translation, from.heading()).map_err(said)?;
                self.world.seat_at_once(self.player, seat).map_err(said)?;
                self.cut();
            }
            Command::Put(name, stance) => self.world.place_mount(self.named_mount(name)?.id(), self.stance(stance)?),
            Command::Spawn { asset, name, stance } => {
                let assets = self.out.names::<Vehicle>();
                if !assets.contains(asset) {
                    return Err(unknown("vehicle", asset, assets));
                }
                if self.world.mount_named(name).is_some() {
                    return Err(format!("there is already a mount called `{name}`: give another with `as NAME`"));
                }
                let vehicle = self.out.load(asset).map_err(|error| error.to_string())?;
                self.world.add_mount(name, asset, Arc::new(vehicle), self.stance(stance)?);
                self.fit_tunes();
            }
            Command::Remove(name) => self.world.remove_mount(self.named_mount(name)?.id()),
            Command::Fuel(name, share) => {
                let mount = self.named_mount(name)?;
                let tank = mount.vehicle().upkeep.fuel.ok_or_else(|| format!("`{name}` has no tank"))?;
                let (id, mut condition) = (mount.id(), mount.condition().clone());
                condition.fuel = share * tank.capacity;
                self.world.set_condition(id, condition);
            }
            Command::Tags(tags) => self.world.set_tags(self.player, tags.clone()).map_err(said)?,
            _ => {}
        }
        Ok(())
    }

    /// Whether `condition` holds, and the value of its fact in words.
    fn test(&self, condition: &Condition) -> Result<(bool, String)> {
        let actual = self.fact(&condition.fact)?;
        Ok((condition.holds(&actual, |other| self.fact(other))?, format!("`{}` is {actual}", condition.fact)))
    }

    pub(in crate::game) fn print(&mut self, text: String) {
        use std::io::Write;
        // A reader that has gone away, as `head` does, is no reason to stop playing.
        let _ = writeln!(std::io::stdout(), "{text}");
        self.console.write(&text);
        self.memory.output = text;
    }

    /// What `draw-seats` shows of `mount`, in words.
    fn dump(&self, mount: &Mount) -> String {
        let at = mount.transform().translation;
        let mut text = format!("{} ({}) at {:.1},{:.1},{:.1}", mount.name(), mount.asset(), at.x, at.y, at.z);
        let spots = |spots: &[Spot]| {
            spots.iter().map(|spot| if spot.fits { "free" } else { "blocked" }).collect::<Vec<_>>().join(", ")
        };
        for ((_, name, _), seat) in mount.seats().zip(self.world.survey(mount.id())) {
            let state = match seat.occupant.and_then(|rider| self.world.rider(rider)) {
                Some(rider) => format!("taken by {} ({})", rider.name(), rider.phase().name()),
                None => if seat.is_offered() { "free" } else { "blocked" }.to_owned(),
            };
            let _ =
                write!(text, "\n  {name}: {state}; entries: {}; exits: {}", spots(&seat.entries), spots(&seat.exits));
            if !seat.exits.iter().any(|exit| exit.fits) {
                let _ = match self.world.exit_for(seat.seat) {
                    Some(feet) => write!(text, "; falls back to {:.1},{:.1},{:.1}", feet.x, feet.y, feet.z),
                    None => write!(text, "; no way out"),
                };
            }
        }
        text
    }
}
