//! A player's time trial in a world, and the ghost that there is to see of it.

use paddock_sim::{Mount, RiderId, Transform, World};
use paddock_vehicle::race::TimeTrial;

/// How much of what is behind it a ghost hides.
const OPACITY: f32 = 0.3;
/// Metres from the player's car between which it fades in. Any nearer, and it would be in the driver's way.
const FADE: [f32; 2] = [1.5, 7.0];

fn driven(world: &World, player: RiderId) -> Option<&Mount> {
    world.mount(world.mount_driven_by(player)?)
}

/// After each step of `world`. Returns whether `player` has just set a best time.
pub fn follow_time_trial(trial: &mut TimeTrial, world: &World, player: RiderId) -> bool {
    let Some((race, mount)) = world.race().zip(driven(world, player)) else { return false };
    let laps = race.standing(mount.id()).map(|(_, standing)| &standing.laps);
    trial.follow(race.timing(), mount.asset(), laps, mount.transform())
}

/// The mount that the ghost looks like, where it is `alpha` of the way through the last step, and its opacity.
pub fn ghost<'a>(
    trial: &TimeTrial,
    world: &'a World,
    player: RiderId,
    alpha: f32,
) -> Option<(&'a Mount, Transform, f32)> {
    let (mount, at) = (driven(world, player)?, trial.ghost((alpha - 1.0) * world.dt())?);
    let share = (at.translation.distance(mount.transform().translation) - FADE[0]) / (FADE[1] - FADE[0]);
    (share > 0.0).then(|| (mount, at, OPACITY * share.min(1.0)))
}
