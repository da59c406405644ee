//! What a level takes from the rest of its build.

use std::collections::BTreeSet;

use crate::level::Level;
use crate::pose::Rig;
use crate::sound::Sound;
use crate::vehicle::Vehicle;
use crate::{Baked, Error, Out};

/// The files that it takes to play the level `name`, with any more `vehicles`, as far as those in `out` tell. They are
/// given by their paths in `out/`.
///
/// A host with no folder to list fetches those that `out` lacks, and asks again until there are none.
pub fn needed_files(out: &Out, name: &str, vehicles: &[String]) -> Result<BTreeSet<String>, Error> {
    let mut needs = Needs { out, files: BTreeSet::new() };
    let Some(level) = needs.asset::<Level>(name, Some("glb"))? else { return Ok(needs.files) };
    needs.files.extend(level.tracks.iter().map(|track| format!("map/{track}.json")));
    needs.files.extend(level.lifts.values().map(|lift| format!("map/{}.glb", lift.asset)));
    let mut effects: Vec<_> =
        level.surfaces.values().flat_map(|it| it.sliding.iter().chain(&it.rolling)).cloned().collect();
    effects.extend(level.effects.values().map(|placed| placed.asset.clone()));
    let mut sounds: BTreeSet<_> = level.surfaces.values().flat_map(|it| it.sounds.names()).cloned().collect();
    sounds.extend(level.ambience.values().map(|ambient| ambient.asset.clone()));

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
    for asset in placed.chain(racers().map(|racer| &racer.vehicle)).chain(vehicles).collect::<BTreeSet<_>>() {
        let Some(vehicle) = needs.asset::<Vehicle>(asset, Some("glb"))? else { continue };
        effects.extend(vehicle.effects.values().map(|attached| attached.effect.clone()));
        sounds.extend(vehicle.sound.iter().chain(vehicle.sounds.values()).cloned());
    }
    for sound in &sounds {
        if needs.asset::<Sound>(sound, None)?.is_some_and(|sound| sound.has_recordings()) {
            needs.files.insert(format!("audio/{sound}.bin"));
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
