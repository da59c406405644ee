//! Best times, and the ghost of the best run.

use std::ffi::c_char;

use paddock_formats::best_times::BestTimes;
use paddock_vehicle::race::TimeTrial;

use crate::boundary::{create, fill, given, text, value};
use crate::{PaddockBodyState, PaddockBytes, PaddockRace, PaddockTransform};

/// One player's best times, by course and vehicle, each with the ghost of its run.
pub struct PaddockTimeTrial(TimeTrial);

/// The best run on the course, and in the vehicle, that a time trial last followed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct PaddockGhost {
    /// From line to line, or zero if there is no such run yet.
    pub best_time: f32,
    /// Whether it is on the road at this time of the lap.
    pub is_running: bool,
    pub transform: PaddockTransform,
}

/// From what paddock_time_trial_save wrote, or from no bytes for a player who has no times yet.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn paddock_time_trial_create(json: PaddockBytes) -> Option<Box<PaddockTimeTrial>> {
    create(|| {
        let best_times = if json.size == 0 { BestTimes::default() } else { unsafe { json.load() }? };
        Ok(PaddockTimeTrial(TimeTrial::new(best_times)))
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn paddock_time_trial_destroy(trial: Option<Box<PaddockTimeTrial>>) {
    drop(trial);
}

/// Call it after each paddock_race_step, for the player's `car`. `vehicle` is the name to keep its times under. Returns
/// whether it has just set a best time, which is when to save. It allocates as the recording grows.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn paddock_time_trial_follow(
    trial: Option<&mut PaddockTimeTrial>,
    race: Option<&PaddockRace>,
    car: usize,
    vehicle: *const c_char,
    body: Option<&PaddockBodyState>,
) -> bool {
    value(|| {
        let (race, vehicle, body) = (&given!(race).race, unsafe { text(vehicle) }?, given!(body).checked()?);
        let laps = race.laps(car).ok_or("the race has no such car")?;
        Ok(given!(trial).0.follow(race.timing(), vehicle, Some(laps), body.transform))
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn paddock_time_trial_get_ghost(trial: Option<&PaddockTimeTrial>) -> PaddockGhost {
    value(|| {
        let trial = &given!(trial).0;
        let (best_time, at) = (trial.best().map_or(0.0, |best| best.time), trial.ghost(0.0));
        Ok(PaddockGhost { best_time, is_running: at.is_some(), transform: at.unwrap_or_default().into() })
    })
}

/// Writes all its best times as JSON, with no zero at the end.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn paddock_time_trial_save(
    trial: Option<&PaddockTimeTrial>,
    json: *mut u8,
    capacity: usize,
) -> usize {
    value(|| unsafe { fill(json, capacity, given!(trial).0.best_times().to_json().bytes()) })
}
