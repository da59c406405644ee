//! What is to be played: a level, with the laps and the vehicle that the flags or the menu chose.

use anyhow::{Context, Result, ensure};
use paddock_formats::Out;
use paddock_formats::level::{Level, Placement};
use paddock_formats::motion::Motion;
use paddock_formats::vehicle::{Role, Vehicle};

use crate::{Cli, named};

/// The level that is played when none is named, if there is one.
const USUAL_LEVEL: &str = "demo";

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Selection {
    pub(crate) level: String,
    /// In place of its race's own.
    pub(crate) laps: Option<u32>,
    /// What the player starts in, in place of what the level gives them. One that does not suit it is passed over.
    pub(crate) vehicle: Option<String>,
}

impl Selection {
    pub(crate) fn of(cli: &Cli, out: &Out) -> Result<Self> {
        let levels = out.names::<Level>();
        let usual = levels.iter().find(|name| *name == USUAL_LEVEL).or(levels.first()).with_context(|| {
            format!("{} has no level: write a recipe with `kind: level`, and run `paddock build`", out.dir().display())
        })?;
        let listed = cli.game.iter().flat_map(|game| game.level.iter().chain(game.levels.iter().flatten()));
        let asked = cli.level.iter().chain(listed.filter(|name| levels.contains(name))).next();
        let level = named(out, "level", asked.unwrap_or(usual), &levels)?;
        let can_race = cli.race.is_none() || out.load::<Level>(&level)?.race.is_some_and(|it| !it.racers.is_empty());
        ensure!(
            can_race,
            "the level `{level}` has no racers: give its recipe a `race`, and its track a grid with room for them"
        );
        Ok(Self { level, laps: cli.race, vehicle: None })
    }

    pub(crate) fn load(&self, out: &Out) -> Result<Level> {
        let mut level: Level = out.load(&named(out, "level", &self.level, &out.names::<Level>())?)?;
        level.race.iter_mut().zip(self.laps).for_each(|(race, laps)| race.laps = laps);
        if let Some(asset) = self.vehicle.as_deref().filter(|asset| Some(*asset) != starting_vehicle(&level))
            && out.names::<Vehicle>().iter().any(|name| name == asset)
            && suits(&out.load(asset)?, starts_in_a_race(&level))
        {
            seat_player_in(&mut level, asset);
        }
        Ok(level)
    }
}

/// The asset that the player starts in.
pub(crate) fn starting_vehicle(level: &Level) -> Option<&str> {
    Some(&level.vehicles.get(level.player.seated_in.as_ref()?)?.asset)
}

pub(crate) fn starts_in_a_race(level: &Level) -> bool {
    level.race.is_some() && level.player.seated_in.is_some()
}

/// Whether anyone may drive it somewhere. Only what is driven on wheels is timed in a race.
pub(crate) fn suits(vehicle: &Vehicle, in_a_race: bool) -> bool {
    let travels = match vehicle.motion {
        Motion::Wheeled(_) => true,
        Motion::Walker(_) | Motion::Hover(_) => !in_a_race,
        Motion::Fixed | Motion::Turret(_) => false,
    };
    travels && vehicle.seats.values().any(|seat| seat.role == Role::Driver && seat.requires.is_empty())
}

/// It takes the place of the vehicle that the player would start in, or else stands where they would. It has a key of
/// its own, so a save keeps its fuel and paint apart from the other's.
fn seat_player_in(level: &mut Level, asset: &str) {
    let replaced = level.player.seated_in.take().and_then(|key| level.vehicles.shift_remove(&key));
    let (position, heading) =
        replaced.map_or((level.player.position, level.player.heading), |it| (it.position, it.heading));
    let mut key = format!("your_{asset}");
    while level.vehicles.contains_key(&key) || level.race.iter().any(|race| race.racers.contains_key(&key)) {
        key.push('_');
    }
    let placement = Placement {
        asset: asset.to_owned(),
        position,
        heading,
        rotation: None,
        colours: Default::default(),
        number: None,
    };
    level.vehicles.insert(key.clone(), placement);
    level.player.seated_in = Some(key);
}
