//! What there is to draw, between the last two steps.

use glam::Vec3;
use paddock_sim::Clearance;

use super::{Camera, Frame, Game};

/// `draw-seats` marks the mounts within this many metres of the player.
const SURVEY_RANGE: f32 = 40.0;

/// What `draw-seats` shows of one seat, entry or exit: an upright capsule.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Marker {
    pub(crate) feet: Vec3,
    pub(crate) radius: f32,
    pub(crate) height: f32,
    pub(crate) fit: Fit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fit {
    Free,
    Blocked,
    Taken,
}

impl Game {
    /// Everything that moves, `alpha` of the way from the step before last to the last.
    pub(crate) fn frame(&self, alpha: f32) -> Frame {
        self.before.towards(&self.world, alpha)
    }

    /// The camera for `frame`, which was made with `alpha`. `eyes` is where the posed player's are, if that is known.
    pub(crate) fn camera(&self, frame: &Frame, alpha: f32, eyes: Option<Vec3>) -> Camera {
        let free = self.free_camera.as_ref().and_then(|free| {
            Some(Camera::aimed(self.locate(&free.eye, frame).ok()?, self.locate(&free.target, frame).ok()?, free.fov_y))
        });
        free.unwrap_or_else(|| {
            self.rig.camera(&self.world, frame.rider(self.player).unwrap_or(self.rider().state()), eyes, alpha)
        })
    }

    /// Nothing, unless `draw-seats` is on.
    pub(crate) fn markers(&self) -> Vec<Marker> {
        let here = self.rider().state().transform.translation;
        let near = self
            .world
            .mounts()
            .filter(|mount| self.shown.seats && mount.transform().translation.distance(here) < SURVEY_RANGE);
        let fit = |fits: bool| if fits { Fit::Free } else { Fit::Blocked };
        let Clearance { radius, height } = Clearance::RIDER;
        let (mut seats, mut spots) = (Vec::new(), Vec::<Marker>::new());
        for seat in near.flat_map(|mount| self.world.survey(mount.id())) {
            let seat_fit = if seat.occupant.is_some() { Fit::Taken } else { fit(seat.is_offered()) };
            seats.push(Marker { feet: seat.hips - Vec3::Y * 0.12, radius: 0.16, height: 0.6, fit: seat_fit });
            for spot in seat.entries.iter().chain(&seat.exits) {
                let marker = Marker { feet: spot.feet, radius, height, fit: fit(spot.fits) };
                // Seats share their exits, and an entry is usually an exit too.
                if !spots.iter().any(|other| other.fit == marker.fit && other.feet.distance(marker.feet) < 0.1) {
                    spots.push(marker);
                }
            }
        }
        seats.extend(spots);
        seats
    }
}
