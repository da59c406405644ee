//! What a level takes from the rest of its build.

use std::collections::BTreeSet;

use glam::Vec3;
use indexmap::IndexMap;
use paddock_formats::level::Level;
use paddock_formats::pose::Rig;
use paddock_formats::sound::Sound;
use paddock_formats::vehicle::Vehicle;
use paddock_formats::{Baked, Error, Out};
use paddock_sim::Mount;

/// The colours that the level gives to this one mount.
pub fn livery<'a>(level: &'a Level, mount: &Mount) -> Option<&'a IndexMap<String, Vec3>> {
    let racer = level.race.as_ref().and_then(|race| race.racers.get(mount.name()));
    level.vehicles.get(mount.name()).map(|placed| &placed.colours).or(racer.map(|racer| &racer.colours))
}

/// The files that it takes to play the level `name`, by their paths in `out/`, as far as those in `out` tell.
///
/// A host with no folder to list fetches those that `out` lacks, and asks again until there are none.
pub fn needed_files(out: &Out, name: &str) -> Result<BTreeSet<String>, Error> {
    let mut needs = Needs { out, files: BTreeSet::new() };
    let Some(level) = needs.asset::<Level>(name, Some("glb"))? else { return Ok(needs.files) };
    needs.files.extend(level.tracks.iter().map(|track| format!("map/{track}.json")));
    needs.files.extend(level.lifts.values().map(|lift| format!("map/{}.glb", lift.asset)));
    let mut effects: Vec<_> =
        level.surfaces.values().flat_map(|it| it.sliding.iter().chain(&it.rolling)).cloned().collect();

    let racers = || level.race.iter().flat_map(|race| race.racers.values());
    for rig in racers().map(|racer| &racer.rig).chain([&level.player.rig]).collect::<BTreeSet<_>>() {
        let glb = format!("pose/{rig}.glb");
        if out.contains(&glb) {
            let poses = Rig::poses_from_glb(&out.bytes(&glb)?).map_err(|cause| out.damaged(&glb, cause))?;
            needs.files.extend(poses.iter().map(|pose| format!("pose/{pose}.json")));
        }
        needs.files.extend([glb, format!("pose/{rig}.json")]);
    }
    let placed = level.vehicles.values().map(|placed| &placed.asset);
    for asset in placed.chain(racers().map(|racer| &racer.vehicle)).collect::<BTreeSet<_>>() {
        let Some(vehicle) = needs.asset::<Vehicle>(asset, Some("glb"))? else { continue };
        effects.extend(vehicle.effects.values().map(|attached| attached.effect.clone()));
        for sound in vehicle.sound.iter().chain(vehicle.sounds.values()) {
            if needs.asset::<Sound>(sound, None)?.is_some_and(|sound| sound.has_recordings()) {
                needs.files.insert(format!("audio/{sound}.bin"));
            }
        }
    }
    needs.files.extend(effects.iter().flat_map(|effect| ["json", "png"].map(|end| format!("fx/{effect}.{end}"))));
    Ok(needs.files)
}

struct Needs<'a> {
    out: &'a Out,
    files: BTreeSet<String>,
}

impl Needs<'_> {
    /// Notes an asset's JSON and any `other` file of it, and loads the JSON if that is there.
    fn asset<T: Baked>(&mut self, name: &str, other: Option<&str>) -> Result<Option<T>, Error> {
        let file = |end: &str| format!("{}/{name}.{end}", T::FOLDER);
        self.files.extend(other.into_iter().chain(["json"]).map(file));
        self.out.contains(&file("json")).then(|| self.out.load(name)).transpose()
    }
}
