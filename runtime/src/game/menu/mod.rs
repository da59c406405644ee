//! The menus: the game's own, a vehicle's commands, its store, its paint, its keypad, and a lift's floors. While one is open, the
//! keys drive nothing.

mod front;
mod pages;

use egui::ecolor::Hsva;
use paddock_sim::{Command, Cone, Landing, MountId, Phase, Refusal, Request};

use super::Game;
use super::keys::{Action, Key};
use front::Step;
pub(crate) use front::{Home, Lobby, Wish};
pub(crate) use pages::Row;

/// A longer list scrolls with its cursor.
pub(crate) const MOST_ROWS: usize = 12;

/// The share of a slider that one tap moves, and that a held key moves in a second.
const SLIDER_TAP: f32 = 1.0 / 48.0;
const SLIDER_RATE: f32 = 0.45;

pub(super) struct Menu {
    page: Page,
    cursor: usize,
    /// The first row that is shown.
    first: usize,
}

impl Menu {
    fn at(page: Page) -> Self {
        Self { page, cursor: 0, first: 0 }
    }

    pub(super) fn home(&self) -> Option<Home> {
        match self.page {
            Page::Home(home) | Page::Levels(home) | Page::Vehicles(home) => Some(home),
            Page::Commands(_) | Page::Store(_) | Page::Paint(..) | Page::Keypad(..) | Page::Floors(_) => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Page {
    Home(Home),
    /// Each with the page that it was reached from.
    Levels(Home),
    Vehicles(Home),
    /// Of the mount at hand, and of those that the player carries.
    Commands(Option<MountId>),
    Store(MountId),
    /// With the hue, saturation and brightness that are being tried.
    Paint(MountId, [f32; 3]),
    /// With the digits that are dialled.
    Keypad(MountId, [u8; 4]),
    Floors(usize),
}

/// What a row does.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Choice {
    /// With the page to go on to, if it is granted.
    Ask(Request, Option<Page>),
    Turn(Page),
    Place(MountId),
    /// Moves this one of the paint's three numbers.
    Slide(usize),
    /// Turns this one of the keypad's digits.
    Dial(usize),
    Front(Step),
}

/// What there is to draw of the open menu.
pub(crate) struct MenuView {
    pub(crate) title: String,
    pub(crate) status: String,
    pub(crate) rows: Vec<Row>,
    pub(crate) cursor: usize,
    pub(crate) first: usize,
    /// The colour that is being tried.
    pub(crate) paint: Option<[f32; 3]>,
}

/// In sRGB, from the brightness that the eye sees.
pub(crate) fn colour_of([h, s, v]: [f32; 3]) -> [u8; 3] {
    egui::ecolor::rgb_from_hsv((h, s, v)).map(|channel| (channel * 255.0).round() as u8)
}

fn sliders_of(colour: [u8; 3]) -> [f32; 3] {
    let Hsva { h, s, v, .. } = Hsva::from_rgb(colour.map(|channel| f32::from(channel) / 255.0));
    [h, s, v]
}

impl Game {
    pub(super) fn mount_at_hand(&self) -> Option<MountId> {
        self.world.mount_at_hand(self.player, Cone::prompt(self.rig.heading()))
    }

    /// Whether the menu's key would open anything.
    pub(super) fn has_commands(&self) -> bool {
        !self.rows(Page::Commands(self.mount_at_hand())).is_empty()
    }

    pub(super) fn open_commands(&mut self) -> Result<(), Refusal> {
        let mount = self.mount_at_hand();
        if !self.has_commands() {
            let reason = mount.and_then(|mount| self.world.may_tend(self.player, mount, Command::Lock).err());
            return Err(reason.unwrap_or(Refusal::NoVehicle));
        }
        self.menu = Some(Menu::at(Page::Commands(mount)));
        Ok(())
    }

    /// The lift that the player is aboard, or could call from another floor.
    pub(super) fn landing(&self) -> Option<Landing> {
        let is_useful = |landing: &Landing| landing.call != Some(self.world.lifts()[landing.lift].target());
        self.world.landing(self.player).filter(is_useful)
    }

    /// Opens the floors of the lift that the player is aboard, or calls it.
    pub(super) fn use_lift(&mut self, Landing { lift, call, .. }: Landing) -> Result<(), Refusal> {
        match call {
            Some(floor) => {
                self.ask(Request::Lift { lift, floor })?;
                self.notify("the lift is on its way");
            }
            None => self.menu = Some(Menu::at(Page::Floors(lift))),
        }
        Ok(())
    }

    /// The one that has the keys.
    fn top_menu(&mut self) -> Option<&mut Menu> {
        self.front.as_mut().or(self.menu.as_mut())
    }

    pub(super) fn is_in_a_menu(&self) -> bool {
        self.front.is_some() || self.menu.is_some()
    }

    pub(crate) fn menu(&self) -> Option<MenuView> {
        let Menu { page, cursor, first } = *self.front.as_ref().or(self.menu.as_ref())?;
        let ((title, status), rows) = (self.heading(page), self.rows(page));
        let paint = if let Page::Paint(_, sliders) = page { Some(sliders) } else { None };
        let (cursor, first) =
            (cursor.min(rows.len().saturating_sub(1)), first.min(rows.len().saturating_sub(MOST_ROWS)));
        Some(MenuView { title, status, cursor, first, rows, paint })
    }

    /// The colour that `mount` is to be drawn in, if it is not its own: the one being tried, or else its paint.
    pub(crate) fn paint_of(&self, mount: &paddock_sim::Mount) -> Option<[u8; 3]> {
        match self.menu {
            Some(Menu { page: Page::Paint(id, sliders), .. }) if id == mount.id() => Some(colour_of(sliders)),
            _ => mount.condition().paint,
        }
    }

    /// Takes a key that went down while a menu is open. Returns whether it was the menu's.
    pub(super) fn menu_key(&mut self, key: Key, action: Option<Action>) -> bool {
        let Some(MenuView { cursor, .. }) = self.menu() else { return false };
        let is_front = self.front.is_some();
        let dialled =
            self.pointed_at().and_then(|row| if let Choice::Dial(place) = row.choice { Some(place) } else { None });
        if let Some((place, digit)) = dialled.zip(key.name().trim_start_matches("Numpad").parse::<u8>().ok()) {
            self.dial(place, |_| digit);
            self.point_at(place + 1);
            return true;
        }
        match (key.name(), action) {
            ("PadDPadRight", _) if dialled.is_some() => self.adjust(1.0),
            ("PadDPadUp" | "ArrowUp", _) | (_, Some(Action::Forward)) => self.move_cursor(-1),
            ("PadDPadDown" | "ArrowDown", _) | (_, Some(Action::Back)) => self.move_cursor(1),
            // Elsewhere, the first is the key that shuts the menu.
            ("PadDPadLeft", _) if is_front => self.adjust(-1.0),
            ("PadDPadRight", _) if is_front => self.adjust(1.0),
            ("ArrowLeft", _) | (_, Some(Action::Left)) => self.adjust(-1.0),
            ("ArrowRight", _) | (_, Some(Action::Right)) => self.adjust(1.0),
            ("Enter" | "NumpadEnter" | "PadSouth", _) | (_, Some(Action::Use | Action::Jump)) => self.choose(cursor),
            ("Escape" | "PadEast", _) if is_front => self.go_back(),
            ("Escape" | "PadEast", _) | (_, Some(Action::Menu)) if !is_front => self.menu = None,
            ("PadStart", _) if !self.can_go_back() && is_front => self.take(Step::Resume),
            (_, Some(Action::Race)) if self.home() == Some(super::Home::Results) => self.take(Step::RaceAgain),
            (_, Some(Action::Tune)) if self.paused() => return false,
            (name, None) => name.parse::<usize>().into_iter().for_each(|number| self.choose(number.wrapping_sub(1))),
            (_, Some(action)) => return !action.is_of_screen(),
        }
        true
    }

    /// Down by `rows`, and round from one end to the other.
    pub(super) fn move_cursor(&mut self, rows: isize) {
        let Some(MenuView { rows: all, cursor, .. }) = self.menu() else { return };
        self.point_at((cursor as isize + rows).rem_euclid(all.len().max(1) as isize) as usize);
    }

    /// The mouse's wheel, which stops at the ends.
    pub(super) fn scroll_menu(&mut self, notches: f32) {
        let Some(MenuView { rows, cursor, .. }) = self.menu() else { return };
        self.point_at(((cursor as f32 - notches.signum()) as usize).min(rows.len().saturating_sub(1)));
    }

    pub(crate) fn point_at(&mut self, row: usize) {
        if let Some(menu) = self.top_menu() {
            (menu.cursor, menu.first) = (row, menu.first.clamp(row.saturating_sub(MOST_ROWS - 1), row));
        }
    }

    fn pointed_at(&self) -> Option<Row> {
        self.menu().and_then(|menu| menu.rows.into_iter().nth(menu.cursor))
    }

    /// Sets the slider that is pointed at.
    pub(crate) fn slide_to(&mut self, share: f32) {
        match (self.pointed_at().map(|row| row.choice), &mut self.menu) {
            (Some(Choice::Front(Step::Volume)), _) => self.set_volume(share),
            (Some(Choice::Slide(slider)), Some(Menu { page: Page::Paint(_, sliders), .. })) => {
                sliders[slider] = share.clamp(0.0, 1.0);
            }
            _ => {}
        }
    }

    /// One tap to the right, or with -1 to the left, on the row that is pointed at.
    pub(super) fn adjust(&mut self, way: f32) {
        match self.pointed_at().map(|row| row.choice) {
            Some(Choice::Front(step)) => self.adjust_setting(step, way),
            Some(Choice::Dial(place)) => self.dial(place, |digit| digit + if way > 0.0 { 1 } else { 9 }),
            _ => self.slide_paint(way * SLIDER_TAP),
        }
    }

    fn dial(&mut self, place: usize, turn: impl Fn(u8) -> u8) {
        if let Some(Menu { page: Page::Keypad(_, digits), .. }) = &mut self.menu {
            digits[place] = turn(digits[place]) % 10;
        }
    }

    fn slide_paint(&mut self, change: f32) {
        if let Some(Row { choice: Choice::Slide(slider), slider: Some(share), .. }) = self.pointed_at() {
            // Hue goes round.
            self.slide_to(if slider == 0 { (share + change).rem_euclid(1.0) } else { share + change });
        }
    }

    pub(crate) fn choose(&mut self, row: usize) {
        let Some(choice) = self.menu().and_then(|menu| Some(menu.rows.get(row)?.choice)) else { return };
        self.point_at(row);
        match choice {
            Choice::Ask(request, next) => match self.ask(request) {
                Ok(()) => self.menu = self.menu.take().filter(|menu| Some(menu.page) == next),
                Err(reason) => self.notify(&reason.to_string()),
            },
            Choice::Turn(page) => self.menu = Some(Menu::at(page)),
            Choice::Front(step) => self.take(step),
            Choice::Place(mount) => {
                self.menu = None;
                self.begin_placing(mount);
            }
            Choice::Slide(row) | Choice::Dial(row) => self.point_at(row + 1),
        }
    }

    /// Once a step: moves a slider under a held key or stick, and shuts a menu that no longer applies.
    pub(super) fn follow_menu(&mut self, leftwards: f32) {
        self.slide_paint(-leftwards * SLIDER_RATE * self.world.dt());
        let is_settled = matches!(self.rider().phase(), Phase::OnFoot | Phase::Seated);
        if self.menu.as_ref().is_some_and(|menu| !is_settled || self.rows(menu.page).is_empty()) {
            self.menu = None;
        }
    }
}
