//! The core's time trial, with its best times in one of Godot's files.

use godot::classes::file_access::ModeFlags;
use godot::classes::{DirAccess, FileAccess};
use godot::global::Error;
use godot::prelude::*;
use paddock_formats::Baked;
use paddock_formats::best_times::BestTimes;
use paddock_vehicle::Transform;
use paddock_vehicle::race::{Race, TimeTrial};

use crate::asset::Fault;

#[derive(Default)]
pub(crate) struct KeptTrial {
    pub(crate) trial: TimeTrial,
    /// The file that was read, and whether it may be written. One that could not be read is left as it is.
    file: (GString, bool),
}

impl KeptTrial {
    /// After each step of the race, for its car `number`.
    pub(crate) fn follow(
        &mut self,
        file: &GString,
        (race, number): (&Race, usize),
        vehicle: &str,
        at: Transform,
    ) -> Result<(), Fault> {
        if self.file.0 != *file {
            self.file = (file.clone(), false);
            let read = || BestTimes::from_bytes(FileAccess::get_file_as_bytes(file).as_slice());
            let best_times = FileAccess::file_exists(file).then(read).transpose();
            let best_times =
                best_times.map_err(|cause| format!("Best times are not saved, as {file} cannot be read: {cause}"))?;
            (self.trial, self.file.1) = (TimeTrial::new(best_times.unwrap_or_default()), !file.is_empty());
        }
        let is_best = self.trial.follow(race.timing(), vehicle, race.laps(number), at);
        if is_best && self.file.1 { write(file, &self.trial.best_times().to_json()) } else { Ok(()) }
    }
}

/// Whatever stops this, the file is whole.
fn write(file: &GString, json: &str) -> Result<(), Fault> {
    let staged = format!("{file}.new");
    let is_staged = FileAccess::open(&staged, ModeFlags::WRITE).is_some_and(|mut opened| opened.store_string(json));
    let is_saved = is_staged && DirAccess::rename_absolute(&staged, file) == Error::OK;
    if is_saved { Ok(()) } else { Err(format!("Cannot save the best times to {file}.")) }
}
