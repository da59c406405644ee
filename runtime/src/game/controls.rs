//! The one path from keys, mouse and pad to the player's rider. Scripts press the same keys.

use std::collections::BTreeSet;

use glam::{IVec2, Quat, Vec2, Vec3};
use paddock_sim::{Aids, Command, Cone, DriveInput, Phase, Refusal, Request, WalkInput};

use super::keys::{Action, Bindings, Key};
use super::{Game, Home};

/// Radians of view for one count of the mouse, at a sensitivity of 1.
const MOUSE_TURN: f32 = 0.0022;
/// Radians a second with the right stick fully over.
const STICK_TURN: f32 = 3.0;
/// A stick rests anywhere within this share of its travel.
const DEAD_ZONE: f32 = 0.12;
/// In a menu, a stick counts as pushed from the second of these shares, until it is back within the first.
const PUSH: [f32; 2] = [0.35, 0.65];

/// Sticks are positive to the right and up. Triggers run from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Pad {
    pub(crate) left: Vec2,
    pub(crate) right: Vec2,
    pub(crate) throttle: f32,
    pub(crate) brake: f32,
}

pub(super) struct Controls {
    pub(super) bindings: Bindings,
    pub(super) pad: Pad,
    /// Multiplies the turn of the view to the right, and up. A negative value inverts it.
    pub(super) sensitivity: Vec2,
    pub(super) aids: Aids,
    /// The last button pressed was a pad's, so prompts name those.
    pub(super) on_pad: bool,
    held: BTreeSet<Key>,
    /// Since the last step. A tap that is over before the step still counts for one.
    pressed: Vec<Action>,
    /// The driver asked to get out at speed, and is braking to do so.
    pulling_up: bool,
    /// Which way the left stick was pushed at the last step, to the right and up.
    pushed: IVec2,
}

impl Default for Controls {
    fn default() -> Self {
        Self {
            bindings: Bindings::default(),
            pad: Pad::default(),
            sensitivity: Vec2::ONE,
            aids: Aids::default(),
            on_pad: false,
            held: BTreeSet::new(),
            pressed: Vec::new(),
            pulling_up: false,
            pushed: IVec2::ZERO,
        }
    }
}

impl Controls {
    /// With the tuning panel open, the mouse turns the view only while its right button is down.
    pub(super) fn is_looking(&self) -> bool {
        self.held.iter().any(|key| key.name() == "MouseRight")
    }

    fn is_on(&self, action: Action) -> bool {
        self.pressed.contains(&action) || self.held.iter().any(|key| self.bindings.action(*key) == Some(action))
    }

    fn amount(&self, action: Action) -> f32 {
        f32::from(self.is_on(action))
    }

    /// To the left and forward.
    fn movement(&self) -> Vec2 {
        let keys = |plus, minus| self.amount(plus) - self.amount(minus);
        Vec2::new(keys(Action::Left, Action::Right), keys(Action::Forward, Action::Back))
            + live(self.pad.left) * Vec2::new(-1.0, 1.0)
    }

    fn drive_input(&self) -> DriveInput {
        DriveInput {
            steer: self.movement().x,
            throttle: self.amount(Action::Forward).max(self.pad.throttle),
            brake: self.amount(Action::Back).max(self.pad.brake),
            handbrake: self.is_on(Action::Jump),
            descend: self.is_on(Action::Descend) || self.is_on(Action::GearDown),
            turbo: self.is_on(Action::Run),
            shift: i8::from(self.pressed.contains(&Action::GearUp))
                - i8::from(self.pressed.contains(&Action::GearDown)),
            horn: self.is_on(Action::Horn),
            aids: self.aids,
        }
    }
}

/// A stick's travel beyond its dead zone, stretched back to the full range.
fn live(stick: Vec2) -> Vec2 {
    stick.normalize_or_zero() * ((stick.length() - DEAD_ZONE) / (1.0 - DEAD_ZONE)).clamp(0.0, 1.0)
}

impl Game {
    /// A key, a mouse button or a pad's button went down or up. One with an unknown name is ignored.
    pub(crate) fn key(&mut self, name: &str, down: bool) {
        match Key::named(name) {
            Some(key) if down => self.press(key),
            Some(key) => self.release(key),
            None => {}
        }
    }

    /// The mouse moved by `counts`, to the right and down.
    pub(crate) fn mouse(&mut self, counts: Vec2) {
        if self.wants_mouse() && counts.is_finite() {
            self.turn_view(-counts * MOUSE_TURN * self.controls.sensitivity);
        }
    }

    /// The mouse's wheel turned away from the user.
    pub(crate) fn wheel(&mut self, notches: f32) {
        if self.wants_mouse() {
            self.rig.zoom(notches);
        } else if !self.shown.tuning {
            self.scroll_menu(notches);
        }
    }

    pub(crate) fn pad(&mut self, pad: Pad) {
        self.controls.pad = pad;
    }

    /// Once a step: each push of the left stick is a step through the open menu.
    pub(super) fn follow_stick(&mut self) {
        let (stick, before) = (self.controls.pad.left, self.controls.pushed);
        let push = |amount: f32, before: i32| {
            let way = amount.signum() as i32;
            way * i32::from(amount.abs() > PUSH[usize::from(way != before)])
        };
        self.controls.pushed = IVec2::new(push(stick.x, before.x), push(stick.y, before.y));
        let new = IVec2::select(self.controls.pushed.cmpne(before), self.controls.pushed, IVec2::ZERO);
        self.controls.on_pad |= new != IVec2::ZERO;
        match (new.x, new.y) {
            (0, 0) => {}
            (right, 0) => self.adjust(right as f32),
            (_, up) => self.move_cursor(-up as isize),
        }
    }

    /// The window has lost the focus, or the pad has gone. A game's maker may be watching it from their editor.
    pub(crate) fn lose_focus(&mut self) {
        self.release_all();
        if self.lobby.is_packed && self.script.is_none() && self.front.is_none() {
            self.open_front(Home::Pause);
        }
    }

    /// Lets go of everything.
    pub(crate) fn release_all(&mut self) {
        self.controls.held.clear();
        self.controls.pad = Pad::default();
    }

    pub(super) fn press(&mut self, key: Key) {
        let action = self.controls.bindings.action(key);
        if self.console.open && action != Some(Action::Console) {
            return self.console_key(key);
        }
        if (self.shown.tuning && key.name() == "MouseLeft") || !self.controls.held.insert(key) {
            return;
        }
        self.controls.on_pad = key.is_on_pad();
        if self.menu_key(key, action) || (self.front.is_none() && self.placing_key(key, action)) {
            // The key that shuts a menu must not also hop or honk.
            if !self.is_in_a_menu() {
                self.release(key);
            }
            return;
        }
        match action {
            Some(Action::Pause) if self.front.is_some() => self.go_back(),
            Some(Action::Pause) => self.open_front(Home::Pause),
            Some(Action::Help) => self.shown.help = !self.shown.help,
            Some(Action::Stats) => self.shown.stats = !self.shown.stats,
            Some(Action::DrawSeats) => self.shown.seats = !self.shown.seats,
            Some(Action::Tune) => self.show_tuning(None).unwrap_or_else(|cause| self.notify(&cause)),
            Some(Action::View) => self.rig.next_view(),
            Some(Action::Console) => {
                self.console.toggle();
                self.controls.held.retain(|held| *held == key);
            }
            Some(action) => self.controls.pressed.push(action),
            None => {}
        }
    }

    pub(super) fn release(&mut self, key: Key) {
        self.controls.held.remove(&key);
    }

    /// Turns the view to the left and up, in radians, as far as the player's seat allows.
    pub(super) fn turn_view(&mut self, turn: Vec2) {
        let limits = self.rider().seat().and_then(|seat| self.world.seat(seat)).map(|(_, seat)| seat.look);
        self.rig.turn(turn, limits);
    }

    /// Hands the world what is held and what was pressed since the last step.
    pub(super) fn apply_controls(&mut self) {
        let stick = live(self.controls.pad.right) * Vec2::new(-1.0, 1.0);
        if stick != Vec2::ZERO {
            self.turn_view(stick * stick.length() * STICK_TURN * self.controls.sensitivity * self.world.dt());
        }
        for action in self.controls.pressed.clone() {
            if let Err(reason) = self.request(action) {
                self.notify(&reason.to_string());
            }
        }
        self.follow_menu(self.controls.movement().x);
        self.controls.pulling_up &= self.is_driving() && !self.is_in_a_menu();
        let autopilot = self.autopilot_input();
        // Walking in a seat and driving as a passenger are refused, and a player needs no telling.
        let _ = match self.rider().phase() {
            _ if let Some(input) = autopilot => self.world.drive(self.player, input),
            Phase::OnFoot if self.is_in_a_menu() => self.world.walk(self.player, WalkInput::default()),
            _ if self.is_in_a_menu() => {
                // The honk that opened a lift's menu is heard out.
                let DriveInput { horn, aids, .. } = self.controls.drive_input();
                self.world.drive(self.player, DriveInput { horn, aids, ..DriveInput::default() })
            }
            Phase::OnFoot => self.world.walk(self.player, self.walk_input()),
            Phase::Seated if self.controls.pulling_up => self.pull_up(),
            _ => self.world.drive(self.player, self.controls.drive_input()),
        };
        let _ = self.world.look(self.player, self.rig.head_look(self.rider().state()));
        self.controls.pressed.clear();
    }

    pub(super) fn request(&mut self, action: Action) -> Result<(), Refusal> {
        let seat = self.rider().seat();
        match action {
            Action::Use if seat.is_none() => match self.offer.clone() {
                // The key takes the seat that the prompt shows, and never another.
                Some(offer) => self.ask(Request::Mount(offer.seat)),
                None if let Some(landing) = self.landing() => self.use_lift(landing),
                None => {
                    self.world.offer(self.player, None).ok_or(Refusal::OutOfReach)?;
                    self.notify("look at a door to get in");
                    Ok(())
                }
            },
            Action::Use => match self.ask(Request::Dismount) {
                Err(Refusal::TooFast) if self.is_driving() => {
                    self.controls.pulling_up = !self.controls.pulling_up;
                    Ok(())
                }
                answer => answer,
            },
            Action::Horn if self.is_driving() => self.landing().map_or(Ok(()), |landing| self.use_lift(landing)),
            Action::Menu => self.open_commands(),
            Action::Lights => self.ask(Request::Tend(self.mount_at_hand().ok_or(Refusal::NoVehicle)?, Command::Lights)),
            Action::Shuffle => self.ask(Request::Shuffle),
            Action::Reset | Action::Race => {
                self.ask(if action == Action::Race { Request::Race } else { Request::Reset })?;
                self.cut();
                Ok(())
            }
            Action::Forward => {
                self.controls.pulling_up = false;
                self.explain_stall();
                Ok(())
            }
            _ => Ok(()),
        }
    }

    /// Brakes until the mount is slow enough to leave, and then leaves it.
    fn pull_up(&mut self) -> Result<(), Refusal> {
        match self.ask(Request::Dismount) {
            Err(Refusal::TooFast) => {
                // Going backwards, the brake would only drive it faster.
                let reversing = self.mount().is_some_and(|mount| mount.telemetry().speed < 0.0);
                let input = self.controls.drive_input();
                let braking = DriveInput { throttle: f32::from(reversing), brake: f32::from(!reversing), ..input };
                self.world.drive(self.player, braking)
            }
            answer => {
                self.controls.pulling_up = false;
                answer.inspect_err(|reason| self.notify(&reason.to_string()))
            }
        }
    }

    fn walk_input(&self) -> WalkInput {
        let (movement, heading) = (self.controls.movement().clamp_length_max(1.0), self.rig.heading());
        WalkInput {
            direction: Quat::from_rotation_y(heading) * Vec3::new(movement.x, 0.0, movement.y),
            run: self.controls.is_on(Action::Run),
            jump: self.controls.pressed.contains(&Action::Jump),
            face: self.rig.is_first_person().then_some(heading),
        }
    }

    /// Finds the seat whose door the player is looking at.
    pub(super) fn refresh_offer(&mut self) {
        let is_free = self.menu.is_none() && self.placing.is_none();
        self.offer = self.world.offer(self.player, Some(Cone::prompt(self.rig.heading()))).filter(|_| is_free);
    }
}
