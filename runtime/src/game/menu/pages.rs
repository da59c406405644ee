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
                    mount(id).map(|it| format!("{} of {} used", self.world.stored(it), self.world.store_size(it)));
                ("Storage".to_owned(), room.unwrap_or_default())
            }
            Page::Paint(_, sliders) => {
                let [red, green, blue] = colour_of(sliders);
                ("Paint".to_owned(), format!("#{red:02x}{green:02x}{blue:02x}"))
            }
            Page::Keypad(_, digits) => ("Keypad".to_owned(), format!("{:04}", code_of(digits))),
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
            Page::Keypad(id, digits) => self.keypad(id, digits),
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
                Err(Refusal::NoCharger) => Some(row(label, "at a depot", choice)),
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
            (!self.keypad(id, [0; 4]).is_empty()).then(|| row("Keypad", "", Choice::Turn(Page::Keypad(id, [0; 4])))),
            command(if has_battery(mount) { "Charge" } else { "Refuel" }, Command::Refuel, Some(page)),
            command("Repair", Command::Repair, Some(page)),
            command("Eat", Command::Eat, Some(page)),
            has_store.then(|| row("Storage", "", Choice::Turn(Page::Store(id)))),
            may(Command::Paint(None)).ok().map(|()| row("Paint", "", Choice::Turn(Page::Paint(id, sliders)))),
            command("Pick up", Command::PickUp, None),
        ];
        rows.into_iter().flatten().collect()
    }

    /// Empty, unless the player can set a code or needs one.
    fn keypad(&self, id: MountId, digits: [u8; 4]) -> Vec<Row> {
        let has_code = self.world.mount(id).is_some_and(|mount| mount.condition().keypad.is_some());
        let commands = [
            Some(("Set the code", Command::SetCode(Some(code_of(digits))))),
            has_code.then_some(("No code", Command::SetCode(None))),
            Some(("Enter the code", Command::EnterCode(code_of(digits)))),
        ];
        let ends = commands.into_iter().flatten().filter(|(_, it)| self.world.may_tend(self.player, id, *it).is_ok());
        let ends: Vec<Row> = ends.map(|(label, it)| row(label, "", Choice::Ask(Request::Tend(id, it), None))).collect();
        let dial =
            |(place, name): (usize, &str)| row(format!("{name} digit"), digits[place].to_string(), Choice::Dial(place));
        let dials = ["First", "Second", "Third", "Fourth"].into_iter().enumerate().map(dial);
        if ends.is_empty() { ends } else { dials.chain(ends).collect() }
    }

    /// The share of the player's food that is left.
    pub(crate) fn food(&self) -> Option<f32> {
        self.rider().player().map(|player| self.world.food(player))
    }

    /// What the player carries.
    pub(in crate::game) fn pack(&self) -> Option<&Items> {
        self.world.packs().get(&self.rider().player()?)
    }

    /// Two rows for each item that the pack or the store has, so that none moves under the cursor as it is emptied.
    fn store(&self, mount: &Mount, page: Page) -> Vec<Row> {
        let mut rows = Vec::new();
        let (now, is_open) = (mount.condition(), self.world.may_open(self.player, mount.id()).is_ok());
        for (index, (name, item)) in (0..=u8::MAX).zip(self.world.items()).filter(|_| is_open) {
            let [carried, stored, fitted] = [self.pack(), Some(&now.store), Some(&now.fitted)]
                .map(|items| items.and_then(|it| it.get(name)).map_or(0, |it| *it));
            let (name, ask) =
                (name.replace('_', " "), |command| Choice::Ask(Request::Tend(mount.id(), command), Some(page)));
            if (carried, stored, fitted) != (0, 0, 0) {
                rows.push(row(format!("Store {name}"), format!("{carried} carried"), ask(Command::Store(index))));
                rows.push(row(format!("Take {name}"), format!("{stored} stored"), ask(Command::Take(index))));
            }
            let fits = item.storage.filter(|_| mount.vehicle().upkeep.expansions > 0 && (carried, stored) != (0, 0));
            if fits.is_some() || fitted > 0 {
                let more = format!("{} more", item.storage.unwrap_or_default());
                rows.push(row(format!("Fit {name}"), more, ask(Command::Fit(index))));
                rows.push(row(format!("Remove {name}"), format!("{fitted} fitted"), ask(Command::Unfit(index))));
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

fn code_of(digits: [u8; 4]) -> u16 {
    digits.into_iter().fold(0, |code, digit| 10 * code + u16::from(digit))
}

fn has_battery(mount: &Mount) -> bool {
    mount.vehicle().upkeep.fuel.is_some_and(|fuel| fuel.electric)
}

/// Its fuel, its health and its lock.
fn state(mount: &Mount) -> String {
    let (upkeep, now) = (&mount.vehicle().upkeep, mount.condition());
    let (store, unit) = if has_battery(mount) { ("Battery", "kWh") } else { ("Fuel", "l") };
    let parts = [
        upkeep.fuel.map(|fuel| format!("{store} {:.1} of {:.0} {unit}", now.fuel * 1000.0, fuel.capacity * 1000.0)),
        upkeep.damage.map(|_| format!("Health {:.0}%", now.health * 100.0)),
        now.locked_by.map(|_| "Locked".to_owned()),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join("    ")
}
