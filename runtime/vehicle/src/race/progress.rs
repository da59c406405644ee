//! How far round a car has honestly come.
//!
//! Distance counts with its sign, so reversing over the line and crossing it again gains nothing. Time off the road
//! counts only if the car drove about as far as the road does.

use glam::Vec3;
use paddock_formats::track::{Course, Place};

/// Metres beyond the tarmac within which a car's middle is still on the road.
const MARGIN: f32 = 2.0;
/// Metres that a trip off the road may save, by accident.
const FORGIVEN: f32 = 4.0;
/// Metres off the road beyond which another stretch of it may be the nearer.
const LOST: f32 = 6.0;
/// Metres that a lost car moves between searches of the whole course.
const SEARCH_EVERY: f32 = 3.0;
/// Metres above or below the road at which a car is not on it.
const OVERHEAD: f32 = 4.0;

#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    pub place: Place,
    /// The offset in half road widths.
    pub offset_share: f32,
    /// Metres beyond the tarmac.
    pub outside: f32,
    pub on_road: bool,
    /// The distance along the course up to which the car is credited.
    pub credited: f32,
    /// It has come back to the road by a short cut, and gains nothing until it returns to `credited`.
    pub cut: bool,
    position: Vec3,
    searched_at: Vec3,
    driven_off_road: f32,
}

impl Progress {
    pub fn new(course: &Course, position: Vec3) -> Self {
        let place = course.find(position);
        let mut progress = Self {
            place,
            offset_share: 0.0,
            outside: 0.0,
            on_road: false,
            credited: place.distance,
            cut: false,
            position,
            searched_at: position,
            driven_off_road: 0.0,
        };
        progress.follow(course, position);
        progress
    }

    /// Follows the car to `position`, and returns the metres that it is credited with.
    pub fn follow(&mut self, course: &Course, position: Vec3) -> f32 {
        self.place = course.follow(position, self.place.distance);
        let mut outside = self.measure(course, position);
        if outside > LOST && position.distance(self.searched_at) > SEARCH_EVERY {
            (self.place, self.searched_at) = (course.find(position), position);
            outside = self.measure(course, position);
        }
        (self.outside, self.on_road) = (outside, outside < MARGIN);
        if !self.cut {
            self.driven_off_road += position.distance(self.position);
        }
        self.position = position;
        if !self.on_road {
            return 0.0;
        }
        let gain = course.gap(self.credited, self.place.distance);
        self.cut = if self.cut { gain.abs() > FORGIVEN } else { gain > self.driven_off_road + FORGIVEN };
        if self.cut {
            return 0.0;
        }
        (self.credited, self.driven_off_road) = (self.place.distance, 0.0);
        gain
    }

    /// Returns how far outside the tarmac the car is.
    fn measure(&mut self, course: &Course, position: Vec3) -> f32 {
        let (sample, offset) = (course.at(self.place.distance), self.place.offset);
        let half_width = if offset > 0.0 { sample.left_width } else { sample.right_width };
        self.offset_share = offset.abs() / half_width.max(f32::EPSILON);
        let away = position - sample.point(offset);
        (offset.abs() - half_width).max(away.y.abs() - OVERHEAD).max(away.with_y(0.0).length() - MARGIN)
    }
}
