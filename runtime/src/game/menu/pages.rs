//! What each page of a vehicle's or a lift's menu says. It is worked out afresh each time, so it lists only what applies now.

use std::cmp::Reverse;

use paddock_formats::vehicle::Role;
use paddock_sim::{Command, Items, Mount, MountId, Refusal, Request};

use super::{Choice, Page, colour_of, sliders_of};
use crate::game::{Game, title};

/// Hue, saturation and brightness for a vehicle that has never been painted: a strong orange.
const FIRST_PAINT: [f32; 3] = [0.07, 0.9, 0.85];

pub(crate) struct Row {
    pub(crate) label: String,
    pub(crate) detail: String,
    /// How far along its slider is, if it has one.
    pub(crate) slider: Option<f32>,
    pub(super) choice: Choice,
}

pub(super) fn row(label: impl Into<String>, detail: impl Into<String>, choice: Choice) -> Row {
    Row { label: label.into(), detail: detail.into(), slider: None, choice }
}

impl Game {
    /// A page's title, and the line under that.
    pub(super) fn heading(&self, page: Page) -> (String, String) {
        let mount = |id: MountId| self.world.mount(id);
        let name = |id: MountId| mount(id).map(|mount| title(mount.name())).unwrap_or_default();
        match page {
            Page::Home(home) => self.home_heading(home),
            Page::Levels(_) => ("Level".to_owned(), String::new()),
            Page::Vehicles(_) => ("Vehicle".to_owned(), String::new()),
            Page::Commands(None) => ("Carried".to_owned(), String::new()),
            Page::Commands(Some(id)) => (name(id), mount(id).map(state).unwrap_or_default()),
            Page::Store(id) => {
                let room =
                    mount(id).map(|it| format!("{} of {} used", self.world.stored(it), it.vehicle().upkeep.storage));
                ("Storage".to_owned(), room.unwrap_or_default())
            }
            Page::Paint(_, sliders) => {
                let [red, green, blue] = colour_of(sliders);
                ("Paint".to_owned(), format!("#{red:02x}{green:02x}{blue:02x}"))
            }
            Page::Floors(lift) => {
                (self.world.lifts().get(lift).map(|it| title(it.name())).unwrap_or_default(), String::new())
            }
        }
    }

    pub(super) fn rows(&self, page: Page) -> Vec<Row> {
        match page {
            Page::Home(home) => self.home_rows(home),
            Page::Levels(_) => self.level_rows(),
            Page::Vehicles(_) => self.vehicle_rows(),
            Page::Commands(mount) => {
                let place = |mount: &Mount| {
                    row(format!("Place {}", mount.name().replace('_', " ")), "", Choice::Place(mount.id()))
                };
                let own = mount.and_then(|id| self.world.mount(id)).map(|mount| self.commands(mount, page));
                own.into_iter().flatten().chain(self.world.carried_by(self.player).map(place)).collect()
            }
            Page::Store(id) => self.world.mount(id).map(|mount| self.store(mount, page)).unwrap_or_default(),
            Page::Paint(id, _) if self.world.may_tend(self.player, id, Command::Paint(None)).is_err() => Vec::new(),
            Page::Paint(id, sliders) => {
                let paint = |colour| Choice::Ask(Request::Tend(id, Command::Paint(colour)), None);
                let sliding = ["Hue", "Saturation", "Brightness"].into_iter().enumerate();
                let ends =
                    [row("Paint it", "", paint(Some(colour_of(sliders)))), row("Its own colour", "", paint(None))];
                let slider =
                    |(index, name)| Row { slider: Some(sliders[index]), ..row(name, "", Choice::Slide(index)) };
                sliding.map(slider).chain(ends).collect()
            }
            Page::Floors(lift) => self.floors(lift),
        }
    }

    fn commands(&self, mount: &Mount, page: Page) -> Vec<Row> {
        let (id, may) = (mount.id(), |command| self.world.may_tend(self.player, mount.id(), command));
        let seat = |label: &str, role: Role| {
            let free =
                mount.seats().filter(|(id, _, it)| it.role == role && self.world.may_mount(self.player, *id).is_ok());
            let (seat, ..) = free.min_by_key(|(.., seat)| Reverse(seat.priority))?;
            Some(row(label, "", Choice::Ask(Request::Mount(seat), None)))
        };
        let command = |label: &str, command: Command, next: Option<Page>| {
            let choice = Choice::Ask(Request::Tend(id, command), next);
            match may(command) {
                Ok(()) => Some(row(label, "", choice)),
                // It applies, and the player should learn what it takes.
                Err(Refusal::Lacks(item)) => Some(row(label, format!("no {item}"), choice)),
                Err(_) => None,
            }
        };
        let sliders = mount.condition().paint.map_or(FIRST_PAINT, sliders_of);
        let has_store = self.world.may_open(self.player, id).is_ok() && !self.store(mount, page).is_empty();
        let rows = [
            seat("Drive", Role::Driver),
            seat("Ride", Role::Passenger),
            command("Lock", Command::Lock, None),
            command("Unlock", Command::Unlock, None),
            command("Refuel", Command::Refuel, Some(page)),
            command("Repair", Command::Repair, Some(page)),
            has_store.then(|| row("Storage", "", Choice::Turn(Page::Store(id)))),
            may(Command::Paint(None)).ok().map(|()| row("Paint", "", Choice::Turn(Page::Paint(id, sliders)))),
            command("Pick up", Command::PickUp, None),
        ];
        rows.into_iter().flatten().collect()
    }

    /// What the player carries.
    pub(in crate::game) fn pack(&self) -> Option<&Items> {
        self.world.packs().get(&self.rider().player()?)
    }

    /// Two rows for each item that the pack or the store has, so that none moves under the cursor as it is emptied.
    fn store(&self, mount: &Mount, page: Page) -> Vec<Row> {
        let mut rows = Vec::new();
        for (index, name) in (0..=u8::MAX).zip(self.world.items().keys()) {
            let [carried, stored] = [self.pack(), Some(&mount.condition().store)]
                .map(|items| items.and_then(|it| it.get(name)).map_or(0, |it| *it));
            if (carried, stored) != (0, 0) && self.world.may_open(self.player, mount.id()).is_ok() {
                let (name, ask) =
                    (name.replace('_', " "), |command| Choice::Ask(Request::Tend(mount.id(), command), Some(page)));
                rows.push(row(format!("Store {name}"), format!("{carried} carried"), ask(Command::Store(index))));
                rows.push(row(format!("Take {name}"), format!("{stored} stored"), ask(Command::Take(index))));
            }
        }
        rows
    }

    /// The top floor first, and without the one that it is at or going to.
    fn floors(&self, lift: usize) -> Vec<Row> {
        let is_aboard = self.world.landing(self.player).is_some_and(|it| (it.lift, it.call) == (lift, None));
        let Some(found) = self.world.lifts().get(lift).filter(|_| is_aboard) else { return Vec::new() };
        let others = found.spec().floors.iter().enumerate().rev().filter(|(floor, _)| *floor != found.target());
        let ask = |floor| Choice::Ask(Request::Lift { lift, floor }, None);
        others.map(|(floor, (name, height))| row(title(name), format!("{height} m"), ask(floor))).collect()
    }
}

/// Its fuel, its health and its lock.
fn state(mount: &Mount) -> String {
    let (upkeep, now) = (&mount.vehicle().upkeep, mount.condition());
    let parts = [
        upkeep.fuel.map(|fuel| format!("Fuel {:.1} of {:.0} l", now.fuel * 1000.0, fuel.capacity * 1000.0)),
        upkeep.damage.map(|_| format!("Health {:.0}%", now.health * 100.0)),
        now.locked_by.map(|_| "Locked".to_owned()),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join("    ")
}
