//! Adds a seat's pose to a user's own file.

use paddock_formats::pose::{Bone, Side};
use paddock_gltf::Fault;
use serde_json::json;

use super::Rider;
use crate::import::Imported;

impl Imported {
    /// Appends the nodes `grip.l` and `grip.r`, then the pose and the sweep as animations, and returns their names.
    /// The scene's origin becomes the vehicle's while they play.
    pub(crate) fn append_seat(&mut self, rider: &Rider, name: &str) -> Result<Vec<String>, Fault> {
        let grips = Side::BOTH.map(|side| self.add_grip(rider, side));
        let taken = |name: &str| self.document.list("animations").iter().any(|animation| animation["name"] == name);
        let numbered = (2..).map(|number| format!("{name}.{number}"));
        let name = std::iter::once(name.to_owned()).chain(numbered).find(|name| !taken(name)).unwrap_or_default();
        let clips = rider.clips(&name, grips);
        clips.iter().try_for_each(|clip| self.binding.append(&mut self.document, rider.character, clip))?;
        Ok(clips.into_iter().map(|clip| clip.name).collect())
    }

    /// Its `extras` say which node holds it, and at which point of that node's own frame.
    fn add_grip(&mut self, rider: &Rider, side: Side) -> Option<usize> {
        let target = rider.at(0.0).1.hands[side as usize]?;
        let (name, hand) = (format!("grip.{}", side.letter()), self.map[Bone::hand(side)]);
        // Every clip sets these nodes, so a file that is fitted to a second seat shares those of the first.
        let earlier = self
            .document
            .list("nodes")
            .iter()
            .position(|node| node["name"] == *name && node["extras"]["palm"].is_array());
        earlier.or_else(|| {
            let to_hand = (self.binding.to_rig * self.binding.armature.bind[hand]).inverse();
            let palm = rider.character.rig().palms[side as usize];
            Some(self.document.push_root(json!({
                "name": name,
                "translation": target.position / self.binding.metres_per_unit,
                "rotation": target.rotation.normalize(),
                "extras": {"hand": hand, "palm": (to_hand * palm.extend(1.0)).truncate()},
            })))
        })
    }
}
