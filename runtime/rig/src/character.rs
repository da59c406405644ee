//! A rig with its animation set.

use glam::{Mat4, Vec3};
use paddock_formats::pose::{Bone, Pose, Rig, Side};
use paddock_formats::vehicle::{Role, Vehicle};
use paddock_formats::{Baked, Error, Out};

use crate::skeleton::{Skeleton, local};
use crate::{Place, Posture, Seating};

/// Whether [`Character::skin`] draws the head. A camera at the eyes needs it hidden.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Head {
    Shown,
    Hidden,
}

/// Holds no state of any one person, so all who wear a rig can share it.
#[derive(Clone, Debug)]
pub struct Character {
    pub(crate) rig: Rig,
    pub(crate) skeleton: Skeleton,
    /// Sorted by name.
    poses: Vec<(String, Pose)>,
}

impl Character {
    /// The error says what is wrong with `rig` or a pose.
    pub fn new(rig: Rig, poses: impl IntoIterator<Item = (String, Pose)>) -> Result<Self, String> {
        let mut poses: Vec<_> = poses.into_iter().collect();
        poses.sort_by(|a, b| a.0.cmp(&b.0));
        rig.validate()?;
        poses.iter().try_for_each(|(_, pose)| pose.validate())?;
        Ok(Self { skeleton: Skeleton::new(&rig), rig, poses })
    }

    /// The rig `name`, with every pose in `out`. Its mesh is `pose/NAME.glb`.
    pub fn load(out: &Out, name: &str) -> Result<Self, Error> {
        let poses = out.names::<Pose>().into_iter().map(|name| out.load(&name).map(|pose| (name, pose)));
        Self::new(out.load(name)?, poses.collect::<Result<Vec<_>, _>>()?)
            .map_err(|cause| Error::Damaged { path: out.dir().join(Rig::FOLDER), cause })
    }

    pub fn rig(&self) -> &Rig {
        &self.rig
    }

    /// The most specific pose for a seat, with its name and score. Of equals, the first by name wins.
    pub fn pose_for(&self, role: Role, tags: &[String]) -> Option<(&str, &Pose, u32)> {
        let matches = self.poses.iter().filter_map(|(name, pose)| Some((&**name, pose, pose.when.score(role, tags)?)));
        matches.rev().max_by_key(|(_, _, score)| *score)
    }

    /// This character in the seat with that index in [`Vehicle::seats`], or `None` if no pose matches it. A seat
    /// that adjusts is set to suit, which takes about a millisecond, so keep the result.
    pub fn seating(&self, vehicle: &Vehicle, seat: usize) -> Option<Seating> {
        let (_, seat) = vehicle.seats.get_index(seat)?;
        let (_, pose, _) = self.pose_for(seat.role, &vehicle.tags)?;
        Some(Seating::new(
            &self.skeleton,
            pose,
            &vehicle.model,
            seat,
            crate::adjust::best(self, pose, &vehicle.model, seat),
        ))
    }

    /// Where each bone starts and its turn from standing to attention, by [`Bone::index`].
    pub fn places(&self, posture: &Posture) -> [Place; Bone::COUNT] {
        self.skeleton.places(posture)
    }

    /// Fills `matrices`, one for each joint of the GLB's skin (at most [`Bone::COUNT`]). Each takes a vertex as
    /// stored to the posture's frame, so the inverse bind matrix is already in it.
    pub fn skin(&self, posture: &Posture, head: Head, matrices: &mut [Mat4]) {
        let places = self.places(posture);
        for (matrix, (bone, joint)) in matrices.iter_mut().zip(&self.rig.bones) {
            let place = places[bone.index()];
            let rotation = (place.rotation * joint.rotation.conjugate()).normalize();
            // Not zero, which would leave no normal to shade with.
            let scale = if head == Head::Hidden && *bone == Bone::HEAD { 1e-3 } else { 1.0 };
            let translation = place.position - rotation * joint.position * scale;
            *matrix = Mat4::from_scale_rotation_translation(Vec3::splat(scale), rotation, translation);
        }
    }

    /// Where the first-person camera goes.
    pub fn eyes(&self, posture: &Posture) -> Vec3 {
        self.carried(posture, Bone::HEAD, self.rig.eyes)
    }

    /// The centre of [`Rig::skull`].
    pub fn skull(&self, posture: &Posture) -> Vec3 {
        self.carried(posture, Bone::HEAD, self.rig.skull.centre)
    }

    pub fn palm(&self, posture: &Posture, side: Side) -> Vec3 {
        self.carried(posture, Bone::hand(side), self.rig.palms[side as usize])
    }

    pub fn sole(&self, posture: &Posture, side: Side) -> Vec3 {
        self.carried(posture, Bone::foot(side), self.rig.soles[side as usize])
    }

    fn carried(&self, posture: &Posture, bone: Bone, point: Vec3) -> Vec3 {
        self.skeleton.position(posture, bone) + posture.turns[bone] * local(&self.rig, bone, point)
    }
}
