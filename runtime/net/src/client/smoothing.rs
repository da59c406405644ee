//! Hides a correction. The simulation takes it at once, and what is drawn starts from where it was and closes the gap.

use std::collections::BTreeMap;

use glam::{Quat, Vec3};
use paddock_sim::{Mount, MountId, Rider, RiderId, Transform, World};

/// The share of the gap that is left after each step. A tenth is left after 0.3 s.
const KEPT: f32 = 0.88;
/// In metres. A gap is closed under the first. Over the second, the body was put somewhere else, and is shown there.
const GAPS: [f32; 2] = [0.0002, 5.0];

#[derive(Default)]
pub(super) struct Smoothing {
    /// As of the last step, before any gap was added: each mount, the player's feet, the mount that they drove and
    /// the cars beside it.
    mounts: Vec<(MountId, Transform)>,
    feet: Option<Vec3>,
    driven: Option<MountId>,
    predicted: Vec<MountId>,
    mount_gaps: BTreeMap<MountId, Transform>,
    rider_gap: Vec3,
}

fn feet(rider: &Rider) -> Option<Vec3> {
    (rider.state().seated < 1.0).then_some(rider.state().standing.translation)
}

impl Smoothing {
    /// After the world has been corrected. Returns the metres by which the player or their mount moved.
    pub(super) fn absorb(&mut self, world: &World, player: RiderId) -> f32 {
        let mut moved = 0.0;
        if let Some((before, after)) = self.feet.zip(world.rider(player).and_then(feet)) {
            moved = before.distance(after);
            self.rider_gap += before - after;
        }
        // A mount also jumps between the past and the present when the player takes or gives up its controls.
        let own = [self.driven, world.simulated_mount()];
        self.predicted.extend(world.predicted_mounts());
        for (id, before) in self.mounts.iter().filter(|(id, _)| own.contains(&Some(*id)) || self.predicted.contains(id))
        {
            let Some(after) = world.mount(*id).map(Mount::transform) else { continue };
            let gap = self.mount_gaps.entry(*id).or_default();
            gap.translation += before.translation - after.translation;
            gap.rotation = (gap.rotation * before.rotation * after.rotation.inverse()).normalize();
            if own.contains(&Some(*id)) {
                moved = moved.max(before.translation.distance(after.translation));
            }
        }
        moved
    }

    /// After each step.
    pub(super) fn apply(&mut self, world: &mut World, player: RiderId) {
        self.mounts.clear();
        self.mounts.extend(world.mounts().map(|mount| (mount.id(), mount.transform())));
        (self.feet, self.driven) = (world.rider(player).and_then(feet), world.simulated_mount());
        self.predicted = world.predicted_mounts().collect();
        let [least, most] = GAPS;
        self.mount_gaps.retain(|id, gap| {
            *gap = Transform { translation: gap.translation * KEPT, rotation: Quat::IDENTITY.lerp(gap.rotation, KEPT) };
            let is_open = (least..most).contains(&gap.translation.length().max(gap.rotation.xyz().length()));
            is_open.then(|| world.displace_mount(*id, *gap)).is_some()
        });
        self.rider_gap *= if (least..most).contains(&self.rider_gap.length()) { KEPT } else { 0.0 };
        world.displace_rider(player, self.rider_gap);
    }
}
