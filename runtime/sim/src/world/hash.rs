//! One number for the whole state, to tell whether two runs agree.

use crate::World;

/// FNV-1a, which gives the same value on every platform and with every Rust.
pub(crate) fn fnv(bytes: impl IntoIterator<Item = u8>) -> u64 {
    bytes.into_iter().fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3))
}

impl World {
    /// A hash of the exact position, motion and seat of everything. The same inputs give the same hash.
    pub fn state_hash(&self) -> u64 {
        let mut numbers: Vec<f32> = Vec::new();
        for mount in self.mounts() {
            let (at, body) = (mount.transform(), &self.physics.world.bodies[mount.body()]);
            numbers.extend([at.translation, body.linvel(), body.angvel()].iter().flat_map(|vector| vector.to_array()));
            numbers.extend(at.rotation.to_array());
            for group in mount.groups() {
                numbers.extend(group.rotation.to_array().into_iter().chain(group.offset.to_array()));
            }
            numbers.extend(mount.occupants.iter().map(|rider| rider.map_or(-1.0, |rider| rider.0 as f32)));
        }
        for rider in self.riders() {
            let state = rider.state();
            numbers
                .extend(state.transform.translation.to_array().into_iter().chain(state.transform.rotation.to_array()));
            numbers.extend(rider.character.velocity.to_array());
            numbers.extend([rider.character.mover.rise, state.progress, f32::from(state.phase as u8)]);
        }
        fnv(self.tick.to_le_bytes().into_iter().chain(numbers.into_iter().flat_map(f32::to_le_bytes)))
    }
}
