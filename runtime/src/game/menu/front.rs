//! The game's own menu: its title page, the pause and the results, with the lists of levels and vehicles behind them.

use paddock_formats::Out;
use paddock_formats::level::Level;
use paddock_formats::vehicle::Vehicle;

use super::pages::{Row, row};
use super::{Choice, Menu, Page};
use crate::Cli;
use crate::game::keys::Action;
use crate::game::{Game, title};
use crate::render::Quality;
use crate::selection::{Selection, starting_vehicle, starts_in_a_race, suits};

/// What one tap changes the volume by, and what the slider is rounded to.
const VOLUME_TAP: f32 = 0.1;
const VOLUME_GRAIN: f32 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Home {
    /// Before a packed game has begun.
    Title,
    Pause,
    /// The world goes on behind them, so that the others finish.
    Results,
}

/// What a row does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Step {
    Resume,
    Restart,
    RaceAgain,
    Levels,
    Vehicles,
    /// Each by its place in the lobby's list. No vehicle is whatever the level gives the player.
    Level(usize),
    Vehicle(Option<usize>),
    Quality,
    Volume,
    Back,
    Quit,
}

#[derive(Debug, PartialEq)]
pub(crate) enum Wish {
    /// With whether it is to wait at the title page.
    Enter(Selection, bool),
    Quit,
}

/// What is being played, and what could be in its place.
#[derive(Clone, Default)]
pub(crate) struct Lobby {
    pub(crate) selection: Selection,
    pub(crate) is_packed: bool,
    title: String,
    /// The levels and the vehicles that the game's makers chose, if they did.
    listed: [Option<Vec<String>>; 2],
    levels: Vec<String>,
    /// Without `own_vehicle`.
    vehicles: Vec<String>,
    /// What the level itself starts the player in.
    own_vehicle: Option<String>,
}

impl Lobby {
    pub(crate) fn new(cli: &Cli, selection: Selection) -> Self {
        let listed = cli.game.as_ref().map(|game| [game.levels.clone(), game.vehicles.clone()]).unwrap_or_default();
        Self { selection, is_packed: cli.is_packed(), title: cli.title().to_owned(), listed, ..Self::default() }
    }

    pub(in crate::game) fn has_chosen_vehicle(&self) -> bool {
        self.selection.vehicle.is_some()
    }

    /// What cannot be read is not offered.
    fn restock(&mut self, out: &Out) {
        let offered = |listed: &Option<Vec<String>>, built: Vec<String>| match listed {
            Some(listed) => listed.iter().filter(|name| built.contains(name)).cloned().collect(),
            None => built,
        };
        self.levels = offered(&self.listed[0], out.names::<Level>());
        let Ok(level) = out.load::<Level>(&self.selection.level) else { return self.vehicles.clear() };
        self.own_vehicle = starting_vehicle(&level).map(str::to_owned);
        self.vehicles = offered(&self.listed[1], out.names::<Vehicle>());
        let is_other = |name: &String| Some(name) != self.own_vehicle.as_ref();
        self.vehicles
            .retain(|name| is_other(name) && out.load(name).is_ok_and(|it| suits(&it, starts_in_a_race(&level))));
    }

    fn level_index(&self) -> Option<usize> {
        self.levels.iter().position(|name| *name == self.selection.level)
    }

    fn vehicle_index(&self) -> Option<usize> {
        self.vehicles.iter().position(|name| Some(name) == self.selection.vehicle.as_ref())
    }

    fn vehicle_label(&self, index: Option<usize>) -> String {
        index
            .map(|index| &self.vehicles[index])
            .or(self.own_vehicle.as_ref())
            .map_or("On foot".to_owned(), |it| title(it))
    }
}

fn step(label: impl Into<String>, detail: impl Into<String>, step: Step) -> Row {
    row(label, detail, Choice::Front(step))
}

/// `3rd` for 3.
fn ordinal(place: usize) -> String {
    let ending = ["th", "st", "nd", "rd"].get(place % 10).filter(|_| place % 100 / 10 != 1);
    format!("{place}{}", ending.unwrap_or(&"th"))
}

impl Game {
    pub(crate) fn lobby(&self) -> &Lobby {
        &self.lobby
    }

    /// The page of the game's own menu that is open, or that the open one was reached from.
    pub(crate) fn home(&self) -> Option<Home> {
        self.front.as_ref()?.home()
    }

    pub(crate) fn open_front(&mut self, home: Home) {
        self.front = Some(Menu::at(Page::Home(home)));
        self.restock_lobby();
    }

    /// In a network game, the level is the host's and so are its vehicles.
    pub(in crate::game) fn restock_lobby(&mut self) {
        if self.front.is_some() && self.session.is_none() {
            self.lobby.restock(&self.out);
        }
    }

    pub(super) fn home_heading(&self, home: Home) -> (String, String) {
        let level = title(&self.lobby.selection.level);
        match (home, self.standing().zip(self.world.race())) {
            (Home::Title, _) => (self.lobby.title.clone(), String::new()),
            (Home::Pause, _) if self.session.is_some() => ("Menu".to_owned(), "The game goes on".to_owned()),
            (Home::Pause, _) => ("Paused".to_owned(), level),
            (Home::Results, Some(((place, _), race))) => {
                ("Results".to_owned(), format!("You finished {} of {}", ordinal(place), race.standings().len()))
            }
            (Home::Results, None) => ("Results".to_owned(), level),
        }
    }

    pub(super) fn home_rows(&self, home: Home) -> Vec<Row> {
        let (lobby, volume) = (&self.lobby, self.preferences.volume);
        let next = lobby.level_index().map(|index| index + 1).filter(|next| *next < lobby.levels.len());
        let first = match home {
            Home::Title => vec![Some(step("Start", "", Step::Resume))],
            Home::Pause => {
                vec![
                    Some(step("Resume", "", Step::Resume)),
                    self.session.is_none().then(|| step("Restart", "", Step::Restart)),
                ]
            }
            Home::Results => vec![
                self.is_driving().then(|| step("Race again", "", Step::RaceAgain)),
                next.map(|next| step("Next level", title(&lobby.levels[next]), Step::Level(next))),
                Some(step("Drive on", "", Step::Resume)),
            ],
        };
        let has_other_levels = lobby.levels.iter().any(|name| *name != lobby.selection.level);
        let has_settings = home != Home::Results;
        let rest = [
            has_other_levels.then(|| step("Level", title(&lobby.selection.level), Step::Levels)),
            (!lobby.vehicles.is_empty())
                .then(|| step("Vehicle", lobby.vehicle_label(lobby.vehicle_index()), Step::Vehicles)),
            has_settings.then(|| step("Quality", format!("{:?}", self.preferences.quality), Step::Quality)),
            has_settings.then(|| Row {
                slider: Some(volume),
                ..step("Volume", format!("{:.0}%", volume * 100.0), Step::Volume)
            }),
            Some(step("Quit", "", Step::Quit)),
        ];
        first.into_iter().chain(rest).flatten().collect()
    }

    pub(super) fn level_rows(&self) -> Vec<Row> {
        let now = |index| if Some(index) == self.lobby.level_index() { "current" } else { "" };
        let levels = self.lobby.levels.iter().enumerate().map(|(at, name)| step(title(name), now(at), Step::Level(at)));
        levels.chain([step("Back", "", Step::Back)]).collect()
    }

    pub(super) fn vehicle_rows(&self) -> Vec<Row> {
        let now = |index| if index == self.lobby.vehicle_index() { "current" } else { "" };
        let all = [None].into_iter().chain((0..self.lobby.vehicles.len()).map(Some));
        let vehicles = all.map(|index| step(self.lobby.vehicle_label(index), now(index), Step::Vehicle(index)));
        vehicles.chain([step("Back", "", Step::Back)]).collect()
    }

    pub(super) fn take(&mut self, step: Step) {
        let Some(home) = self.home() else { return };
        let now = self.lobby.selection.clone();
        let enter = |selection| Some(Wish::Enter(selection, home == Home::Title));
        match step {
            Step::Resume => self.front = None,
            Step::Restart => self.wish = enter(now),
            Step::RaceAgain => match self.request(Action::Race) {
                Ok(()) => {
                    self.front = None;
                    // As Restart would. In a level that is entered on foot, fuel and repairs are part of the game.
                    if self.lobby.own_vehicle.is_some() {
                        self.ready_vehicle();
                    }
                }
                Err(reason) => self.notify(&reason.to_string()),
            },
            Step::Levels => self.turn_to(Page::Levels(home), self.lobby.level_index().unwrap_or(0)),
            Step::Vehicles => {
                self.turn_to(Page::Vehicles(home), self.lobby.vehicle_index().map_or(0, |index| index + 1))
            }
            Step::Level(index) => {
                let level = self.lobby.levels[index].clone();
                self.wish = enter(Selection { laps: now.laps.filter(|_| level == now.level), level, ..now });
            }
            Step::Vehicle(index) => {
                self.wish = enter(Selection { vehicle: index.map(|index| self.lobby.vehicles[index].clone()), ..now });
            }
            Step::Quality => self.adjust_setting(step, 1.0),
            Step::Volume => {}
            Step::Back => self.go_back(),
            Step::Quit => self.wish = Some(Wish::Quit),
        }
    }

    fn turn_to(&mut self, page: Page, row: usize) {
        self.front = Some(Menu::at(page));
        self.point_at(row);
    }

    pub(in crate::game) fn can_go_back(&self) -> bool {
        self.front.as_ref().is_some_and(|menu| menu.page != Page::Home(Home::Title))
    }

    /// To the page before, with the cursor where it was, or else to the game.
    pub(in crate::game) fn go_back(&mut self) {
        let (home, from) = match self.front.as_ref().map(|menu| menu.page) {
            Some(Page::Levels(home)) => (home, Step::Levels),
            Some(Page::Vehicles(home)) => (home, Step::Vehicles),
            _ if self.can_go_back() => return self.front = None,
            _ => return,
        };
        let row = self.home_rows(home).iter().position(|row| row.choice == Choice::Front(from));
        self.turn_to(Page::Home(home), row.unwrap_or(0));
    }

    pub(super) fn adjust_setting(&mut self, step: Step, way: f32) {
        match (step, self.preferences.quality) {
            // `photo` is too slow to play at, and a player who chose it might not get back to this row.
            (Step::Quality, Quality::High) => self.preferences.quality = Quality::Low,
            (Step::Quality, _) => self.preferences.quality = Quality::High,
            (Step::Volume, _) => self.set_volume(self.preferences.volume + way * VOLUME_TAP),
            _ => {}
        }
    }

    pub(super) fn set_volume(&mut self, share: f32) {
        self.preferences.volume = (share.clamp(0.0, 1.0) / VOLUME_GRAIN).round() * VOLUME_GRAIN;
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn places_have_their_english_endings() {
        let places = [1, 2, 3, 4, 11, 12, 13, 21, 22, 111].map(super::ordinal).join(" ");
        assert_eq!(places, "1st 2nd 3rd 4th 11th 12th 13th 21st 22nd 111th");
    }
}
