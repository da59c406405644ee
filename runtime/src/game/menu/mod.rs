//! The menus: a vehicle's commands, its store, its paint, and a lift's floors. While one is open, nothing is driven.

mod pages;

use egui::ecolor::Hsva;
use paddock_sim::{Command, Cone, Landing, MountId, Phase, Refusal, Request};

use super::Game;
use super::keys::{Action, Key};
pub(crate) use pages::Row;

/// The share of a slider that one tap moves, and that a held key moves in a second.
const SLIDER_TAP: f32 = 1.0 / 48.0;
const SLIDER_RATE: f32 = 0.45;

pub(super) struct Menu {
    page: Page,
    cursor: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Page {
    /// Of the mount at hand, and of those that the player carries.
    Commands(Option<MountId>),
    Store(MountId),
    /// With the hue, saturation and brightness that are being tried.
    Paint(MountId, [f32; 3]),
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
}

/// What there is to draw of the open menu.
pub(crate) struct MenuView {
    pub(crate) title: String,
    pub(crate) status: String,
    pub(crate) rows: Vec<Row>,
    pub(crate) cursor: usize,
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
        self.menu = Some(Menu { page: Page::Commands(mount), cursor: 0 });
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
            None => self.menu = Some(Menu { page: Page::Floors(lift), cursor: 0 }),
        }
        Ok(())
    }

    pub(crate) fn menu(&self) -> Option<MenuView> {
        let Menu { page, cursor } = *self.menu.as_ref()?;
        let ((title, status), rows) = (self.heading(page), self.rows(page));
        let paint = if let Page::Paint(_, sliders) = page { Some(sliders) } else { None };
        Some(MenuView { title, status, cursor: cursor.min(rows.len().saturating_sub(1)), rows, paint })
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
        let Some(MenuView { rows, cursor, .. }) = self.menu() else { return false };
        let count = rows.len().max(1);
        match (key.name(), action) {
            ("PadDPadUp", _) | (_, Some(Action::Forward)) => self.point_at((cursor + count - 1) % count),
            ("PadDPadDown", _) | (_, Some(Action::Back)) => self.point_at((cursor + 1) % count),
            (_, Some(Action::Left)) => self.slide_by(-SLIDER_TAP),
            (_, Some(Action::Right)) => self.slide_by(SLIDER_TAP),
            ("Enter" | "NumpadEnter", _) | (_, Some(Action::Use | Action::Jump)) => self.choose(cursor),
            ("Escape" | "PadEast", _) | (_, Some(Action::Menu)) => self.menu = None,
            (name, None) => name.parse::<usize>().into_iter().for_each(|number| self.choose(number.wrapping_sub(1))),
            (_, Some(action)) => return !action.is_of_screen(),
        }
        true
    }

    pub(crate) fn point_at(&mut self, row: usize) {
        self.menu.iter_mut().for_each(|menu| menu.cursor = row);
    }

    /// Sets the slider that is pointed at.
    pub(crate) fn slide_to(&mut self, share: f32) {
        if let Some(Menu { page: Page::Paint(_, sliders), cursor }) = &mut self.menu
            && let Some(slider) = sliders.get_mut(*cursor)
        {
            *slider = share.clamp(0.0, 1.0);
        }
    }

    fn slide_by(&mut self, change: f32) {
        if let Some(Menu { page: Page::Paint(_, sliders), cursor }) = self.menu
            && let Some(share) = sliders.get(cursor).map(|share| share + change)
        {
            // Hue goes round.
            self.slide_to(if cursor == 0 { share.rem_euclid(1.0) } else { share });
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
            Choice::Turn(page) => self.menu = Some(Menu { page, cursor: 0 }),
            Choice::Place(mount) => {
                self.menu = None;
                self.begin_placing(mount);
            }
            Choice::Slide(slider) => self.point_at(slider + 1),
        }
    }

    /// Once a step: moves a slider under a held key or stick, and shuts a menu that no longer applies.
    pub(super) fn follow_menu(&mut self, leftwards: f32) {
        self.slide_by(-leftwards * SLIDER_RATE * self.world.dt());
        let is_settled = matches!(self.rider().phase(), Phase::OnFoot | Phase::Seated);
        if self.menu.as_ref().is_some_and(|menu| !is_settled || self.rows(menu.page).is_empty()) {
            self.menu = None;
        }
    }
}
