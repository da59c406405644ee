//! What a level paints its vehicles.

use glam::Vec3;
use indexmap::IndexMap;
use paddock_formats::level::Level;
use paddock_sim::Mount;

/// The colours that the level gives to this one mount.
pub fn livery<'a>(level: &'a Level, mount: &Mount) -> Option<&'a IndexMap<String, Vec3>> {
    let racer = level.race.as_ref().and_then(|race| race.racers.get(mount.name()));
    level.vehicles.get(mount.name()).map(|placed| &placed.colours).or(racer.map(|racer| &racer.colours))
}
