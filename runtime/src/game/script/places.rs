//! Finds the mounts, seats and places that a script names.

use glam::Vec3;
use paddock_formats::vehicle::{Role, Seat};
use paddock_sim::{Mount, SeatId, Transform};

use super::command::Stance;
use super::words::{Place, Result, unknown};
use crate::game::{Frame, Game};

impl Game {
    /// `mount` is the one that the player is on.
    pub(super) fn named_mount(&self, name: &str) -> Result<&Mount> {
        match self.world.mount_named(name) {
            Some(mount) => Ok(mount),
            None if name == "mount" => self.mount().ok_or_else(|| "the player is on no mount".to_owned()),
            None => Err(unknown("mount", name, self.world.mounts().map(Mount::name))),
        }
    }

    /// `MOUNT.SEAT`, or a mount alone for its driver's seat.
    pub(super) fn named_seat(&self, name: &str) -> Result<(&Mount, SeatId, &Seat)> {
        let (mount, seat) = name.split_once('.').map_or((name, None), |(mount, seat)| (mount, Some(seat)));
        let mount = self.named_mount(mount)?;
        let found = match seat {
            Some(seat) => mount.seats().find(|(_, name, _)| *name == seat),
            None => mount.seats().min_by_key(|(.., seat)| seat.role != Role::Driver),
        };
        let names = mount.seats().map(|(_, seat, _)| format!("{}.{seat}", mount.name()));
        found.map(|(id, _, seat)| (mount, id, seat)).ok_or_else(|| unknown("seat", name, names))
    }

    /// The frame of what `name` names. That of a seat is at its first entry, facing the seat.
    fn anchor(&self, name: &str, frame: &Frame) -> Result<Transform> {
        if name.contains('.') {
            let (mount, _, seat) = self.named_seat(name)?;
            let (frame, entry) = (mount.seat_frame(seat), seat.entries.first().copied().unwrap_or(seat.hips));
            return Ok(Transform::upright(
                frame.point(entry),
                paddock_sim::heading_of(frame.rotation * (seat.hips - entry)),
            ));
        }
        let moving = match name {
            "player" => frame.rider(self.player).map(|rider| rider.transform),
            _ => self.named_mount(name).ok().and_then(|mount| frame.mount(mount.id())).map(|mount| mount.transform),
        };
        // It is kept upright, so that a camera beside a car does not roll with it.
        let upright = moving.map(|at| Transform::upright(at.translation, at.heading()));
        upright.or_else(|| self.memory.marks.get(name).copied()).ok_or_else(|| {
            let marks = self.memory.marks.keys().map(String::as_str);
            unknown("mount, prop or mark", name, self.world.mounts().map(Mount::name).chain(marks).chain(["player"]))
        })
    }

    /// Where `place` is in `frame`, facing the way that its anchor does.
    pub(super) fn frame_at(&self, place: &Place, frame: &Frame) -> Result<Transform> {
        let anchor = place.anchor.as_ref().map_or(Ok(Transform::default()), |name| self.anchor(name, frame))?;
        Ok(anchor * Transform::upright(place.offset, 0.0))
    }

    pub(in crate::game) fn locate(&self, place: &Place, frame: &Frame) -> Result<Vec3> {
        self.frame_at(place, frame).map(|at| at.translation)
    }

    pub(super) fn locate_now(&self, place: &Place) -> Result<Vec3> {
        self.locate(place, &Frame::of(&self.world))
    }

    /// What to look at for `place`. For a seat that is its door, and not the ground beside it.
    pub(super) fn sight(&self, place: &Place) -> Result<Vec3> {
        let spot = self.locate_now(place)?;
        match place.anchor.as_deref().filter(|name| name.contains('.')) {
            Some(name) => self.named_seat(name).map(|(mount, _, seat)| spot.midpoint(mount.hips(seat).translation)),
            None => Ok(spot),
        }
    }

    /// A `facing` is measured from the heading of the place's anchor.
    pub(super) fn stance(&self, stance: &Stance) -> Result<Transform> {
        let mut at = self.frame_at(&stance.place, &Frame::of(&self.world))?;
        at.rotation *= glam::Quat::from_rotation_y(stance.facing) * glam::Quat::from_rotation_z(stance.roll);
        Ok(at)
    }
}
