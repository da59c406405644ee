//! What a level paints its vehicles.

use glam::{Vec2, Vec3};
use indexmap::IndexMap;
use paddock_formats::level::Level;
use paddock_sim::Mount;

/// The colours that the level gives to this one mount, and the shift of UVs that shows its race number.
pub fn livery(level: &Level, mount: &Mount) -> (IndexMap<String, Vec3>, Vec2) {
    let racer = level.race.as_ref().and_then(|race| race.racers.get(mount.name()));
    let placed = level.vehicles.get(mount.name()).map(|placed| (&placed.colours, placed.number));
    let own = placed.or(racer.map(|racer| (&racer.colours, racer.number)));
    own.map(|(colours, number)| (colours.clone(), mount.vehicle().livery.number_shift(number))).unwrap_or_default()
}
