//! `map/NAME.json` of a track, and the [`Course`] that its GLB carries as bulk data.
//!
//! A distance is measured in plan, along the centreline, from the start line. Offsets, curvature and headings
//! are positive to the left.

use bytemuck::{Pod, Zeroable};
use glam::{Vec3, Vec3Swizzles};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::bulk::Bulk;
use crate::level::{Level, Water};
use crate::model::{Bounds, Light};
use crate::palette::Surface;
use crate::{Baked, Error, Out, require};

/// In metres. A driver's plan takes memory for each one.
const LONGEST_COURSE: f32 = 1e6;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Track {
    pub length: f32,
    pub closed: bool,
    /// Of the tarmac.
    pub bounds: Bounds,
    /// The radius of the centreline's tightest corner, at most 10 km.
    pub tightest_radius: f32,
    /// Rise over run on the steepest stretch.
    pub steepest_grade: f32,
    /// What the licence of its map asks a game to show.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub credit: Option<String>,
    /// For review: what was assumed of the points, or changed to make a road of them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// Keyed by palette material.
    pub surfaces: IndexMap<String, Surface>,
    /// What the road is made of, in driving order. With none, it grips as dry tarmac does.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub road: Vec<Stretch>,
    /// Pole first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub grid: Vec<Slot>,
    /// In driving order. The first is the start line; on an open road the last is the finish.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub checkpoints: Vec<Checkpoint>,
    /// The distances at which split times are taken, in driving order.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub splits: IndexMap<String, f32>,
    /// The distance of each named point.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub points: IndexMap<String, f32>,
    /// Where each section, feature, bridge and junction lies.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub sections: IndexMap<String, Section>,
    /// For review: how many props each feature, row and scatter placed.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub dressing: IndexMap<String, u32>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub lights: Vec<Light>,
    /// Its lakes and its sea. A level that has the track lists them too.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub water: IndexMap<String, Water>,
}

/// Road of one surface. It lasts until the next stretch, or the road's end.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Stretch {
    pub from: f32,
    /// A key of [`Track::surfaces`].
    pub surface: String,
}

/// Where a car's origin stands at the start. It faces +Z, turned left by `heading`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Slot {
    pub position: Vec3,
    pub heading: f32,
    pub distance: f32,
}

/// A gate across the road.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Checkpoint {
    pub distance: f32,
    /// The road's left edge.
    pub left: Vec3,
    /// The road's right edge.
    pub right: Vec3,
}

/// A stretch of road. On a circuit, `to` is less than `from` when it passes the start line.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Section {
    pub from: f32,
    pub to: f32,
}

impl Baked for Track {
    const FORMAT: &'static str = "paddock/track";
    const FOLDER: &'static str = "map";

    fn validate(&self) -> Result<(), String> {
        require(self.length > 0.0, || "the length must be above zero".to_owned())?;
        self.surfaces.iter().try_for_each(|(name, surface)| surface.validate(name))?;
        let on_road = |distance: f32| (0.0..=self.length).contains(&distance);
        require(self.grid.iter().all(|slot| on_road(slot.distance)), || "a grid slot is off the road".to_owned())?;
        require(self.checkpoints.iter().all(|gate| on_road(gate.distance)), || "a checkpoint is off the road".into())?;
        let is_sound = |stretch: &Stretch| on_road(stretch.from) && self.surfaces.contains_key(&stretch.surface);
        require(self.road.iter().all(is_sound) && self.road.is_sorted_by_key(|stretch| stretch.from), || {
            "a stretch of `road` is out of order, or has no such surface".to_owned()
        })?;
        require(self.splits.values().is_sorted() && self.splits.values().copied().all(on_road), || {
            "a split is out of order, or off the road".to_owned()
        })?;
        let in_order = self.checkpoints.is_sorted_by(|a, b| a.distance < b.distance);
        require(in_order, || "the checkpoints are out of order".to_owned())
    }
}

/// The road at one distance. As bulk data it is these thirteen little-endian `f32`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Sample {
    pub distance: f32,
    /// On the centreline.
    pub position: Vec3,
    /// A unit vector along the road, climbing with it.
    pub forward: Vec3,
    /// From the centreline to the tarmac's left edge, in plan.
    pub left_width: f32,
    pub right_width: f32,
    /// Radians, positive when the left edge is the higher.
    pub banking: f32,
    /// One over the centreline's radius in plan.
    pub curvature: f32,
    /// The racing line's offset from the centreline.
    pub line_offset: f32,
    /// One over the racing line's radius in plan.
    pub line_curvature: f32,
}

impl Sample {
    /// The level unit vector towards the left edge.
    pub fn leftward(&self) -> Vec3 {
        Vec3::Y.cross(self.forward).normalize_or(Vec3::X)
    }

    /// The turn to the left from +Z.
    pub fn heading(&self) -> f32 {
        libm::atan2f(self.forward.x, self.forward.z)
    }

    /// The point of the road's surface that lies `offset` to the left of the centreline.
    pub fn point(&self, offset: f32) -> Vec3 {
        self.position + (self.leftward() + Vec3::Y * libm::tanf(self.banking)) * offset
    }

    fn towards(&self, next: &Self, share: f32) -> Self {
        let mix = |from: f32, to: f32| from + (to - from) * share;
        Self {
            distance: mix(self.distance, next.distance),
            position: self.position.lerp(next.position, share),
            forward: self.forward.lerp(next.forward, share).normalize_or(self.forward),
            left_width: mix(self.left_width, next.left_width),
            right_width: mix(self.right_width, next.right_width),
            banking: mix(self.banking, next.banking),
            curvature: mix(self.curvature, next.curvature),
            line_offset: mix(self.line_offset, next.line_offset),
            line_curvature: mix(self.line_curvature, next.line_curvature),
        }
    }
}

/// Where a point is, in the road's own terms.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Place {
    pub distance: f32,
    /// Metres to the left of the centreline.
    pub offset: f32,
}

/// A track's centreline and racing line, and how its road grips.
#[derive(Clone, Debug, PartialEq)]
pub struct Course {
    samples: Vec<Sample>,
    closed: bool,
    /// Each stretch's start, grip and drag.
    stretches: Vec<[f32; 3]>,
}

impl Course {
    /// The name of the course in the bulk data of a track's GLB.
    pub const BULK_NAME: &str = "course";

    /// The name of the course of `track` in the bulk data of a level's GLB.
    pub fn bulk_name_in_level(track: &str) -> String {
        format!("{}.{track}", Self::BULK_NAME)
    }

    /// The course of `track`, which is called `name`, from its own GLB or from that of a level that has it.
    pub fn from_glb(glb: &[u8], name: &str, track: &Track) -> Result<Self, String> {
        let bulk = Bulk::read(glb)?;
        let array =
            [Self::bulk_name_in_level(name), Self::BULK_NAME.to_owned()].into_iter().find(|it| bulk.contains(it));
        let array = array.ok_or_else(|| format!("it has no course for a track `{name}`"))?;
        let course = Self::from_bytes(bulk.bytes(&array)?, track.closed)?;
        require((course.length() - track.length).abs() < 1.0, || {
            format!("its course is {:.0} m long, and the track's JSON says {:.0} m", course.length(), track.length)
        })?;
        Ok(course.on(track, &track.surfaces))
    }

    /// The course with the grip that `surfaces` give to the road of `track`. A wet level's differ from the track's own.
    #[must_use]
    pub fn on(self, track: &Track, surfaces: &IndexMap<String, Surface>) -> Self {
        let stretch = |Stretch { from, surface }: &Stretch| {
            surfaces.get(surface).or(track.surfaces.get(surface)).map(|surface| [*from, surface.grip, surface.drag])
        };
        Self { stretches: track.road.iter().filter_map(stretch).collect(), ..self }
    }

    /// The road's grip at any distance, where dry tarmac's is 1.
    pub fn grip_at(&self, distance: f32) -> f32 {
        self.stretch_at(distance).map_or(1.0, |[_, grip, _]| *grip)
    }

    /// The road's rolling resistance at any distance, as a share of a wheel's load.
    pub fn drag_at(&self, distance: f32) -> f32 {
        self.stretch_at(distance).map_or(0.0, |[.., drag]| *drag)
    }

    fn stretch_at(&self, distance: f32) -> Option<&[f32; 3]> {
        let distance = self.wrap(distance);
        self.stretches.get(self.stretches.partition_point(|[from, ..]| *from <= distance).saturating_sub(1))
    }

    /// The track `name` with its course. A game that ships a level can leave out the GLBs of its tracks.
    pub fn load(out: &Out, name: &str) -> Result<(Track, Self), Error> {
        let (track, glb): (Track, _) = (out.load(name)?, |asset: &str| format!("map/{asset}.glb"));
        let has_it = |level: &String| {
            out.contains(&glb(level)) && out.load::<Level>(level).is_ok_and(|it| it.tracks.iter().any(|it| it == name))
        };
        let level = if out.contains(&glb(name)) { None } else { out.names::<Level>().into_iter().find(has_it) };
        let file = glb(level.as_deref().unwrap_or(name));
        let course = Self::from_glb(&out.bytes(&file)?, name, &track).map_err(|cause| out.damaged(&file, cause))?;
        Ok((track, course))
    }

    /// `samples` run from distance zero to the full length, so a circuit's last one repeats its first.
    pub fn new(samples: Vec<Sample>, closed: bool) -> Result<Self, String> {
        let numbers: &[f32] = bytemuck::cast_slice(&samples);
        require(numbers.iter().all(|number| number.is_finite()), || "the course holds a non-number".to_owned())?;
        require(samples.len() >= 2, || "the course has under two samples".to_owned())?;
        let rises = samples[0].distance == 0.0 && samples.is_sorted_by(|a, b| a.distance < b.distance);
        require(rises, || "the course's distances must rise from zero".to_owned())?;
        let is_short_enough = samples[samples.len() - 1].distance <= LONGEST_COURSE;
        require(is_short_enough, || format!("the course is over {} km long", LONGEST_COURSE / 1000.0))?;
        Ok(Self { samples, closed, stretches: Vec::new() })
    }

    pub fn from_bytes(bytes: &[u8], closed: bool) -> Result<Self, String> {
        let records = bytes.chunks_exact(size_of::<Sample>());
        require(records.remainder().is_empty(), || "the course is cut short".to_owned())?;
        Self::new(records.map(bytemuck::pod_read_unaligned).collect(), closed)
    }

    pub fn as_bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.samples)
    }

    pub fn samples(&self) -> &[Sample] {
        &self.samples
    }

    pub fn closed(&self) -> bool {
        self.closed
    }

    pub fn length(&self) -> f32 {
        self.samples[self.samples.len() - 1].distance
    }

    /// `distance` brought into range: wrapped round a circuit, or held at an open road's ends.
    pub fn wrap(&self, distance: f32) -> f32 {
        if self.closed { distance.rem_euclid(self.length()) } else { distance.clamp(0.0, self.length()) }
    }

    /// How far `to` is ahead of `from`, the shorter way round a circuit. It is negative when `to` is behind.
    pub fn gap(&self, from: f32, to: f32) -> f32 {
        let half = self.length() / 2.0;
        if self.closed { (to - from + half).rem_euclid(self.length()) - half } else { to - from }
    }

    /// The road at any distance, which is wrapped first.
    pub fn at(&self, distance: f32) -> Sample {
        let distance = self.wrap(distance);
        let index = self.segment_at(distance);
        let (from, to) = (&self.samples[index], &self.samples[index + 1]);
        from.towards(to, (distance - from.distance) / (to.distance - from.distance))
    }

    /// Where `point` is, searching every sample. Height counts, so it tells a bridge from the road beneath.
    pub fn find(&self, point: Vec3) -> Place {
        let away = |sample: &&Sample| sample.position.distance_squared(point);
        let nearest = self.samples.iter().min_by(|a, b| away(a).total_cmp(&away(b)));
        self.follow(point, nearest.map_or(0.0, |sample| sample.distance))
    }

    /// Where `point` is, walking from the distance at which it last was. It costs a step or two, and never jumps
    /// to another stretch that passes close by.
    pub fn follow(&self, point: Vec3, last_distance: f32) -> Place {
        let ahead_of = |index: usize| {
            let sample = &self.samples[index];
            (point - sample.position).xz().dot(sample.forward.xz().normalize_or_zero())
        };
        let segments = self.samples.len() - 1;
        let mut index = self.segment_at(self.wrap(last_distance));
        let forwards = ahead_of(index) >= 0.0;
        for _ in 0..segments {
            index = match forwards {
                true if ahead_of(index + 1) > 0.0 && (self.closed || index + 1 < segments) => (index + 1) % segments,
                false if ahead_of(index) < 0.0 && (self.closed || index > 0) => (index + segments - 1) % segments,
                _ => break,
            };
        }
        let (behind, before) = (ahead_of(index).max(0.0), (-ahead_of(index + 1)).max(0.0));
        let share = behind / (behind + before).max(f32::MIN_POSITIVE);
        let sample = self.samples[index].towards(&self.samples[index + 1], share);
        Place { distance: self.wrap(sample.distance), offset: (point - sample.position).dot(sample.leftward()) }
    }

    fn segment_at(&self, distance: f32) -> usize {
        self.samples.partition_point(|sample| sample.distance <= distance).clamp(1, self.samples.len() - 1) - 1
    }
}

#[cfg(test)]
mod tests {
    use std::f32::consts::TAU;

    use super::*;

    const RADIUS: f32 = 50.0;

    /// Starts at the origin, heading along +Z, and turns left.
    fn ring() -> Course {
        let sample = |step: u16| {
            let turn = TAU * f32::from(step) / 200.0;
            let (sin, cos) = libm::sincosf(turn);
            Sample {
                distance: turn * RADIUS,
                position: Vec3::new(1.0 - cos, 0.0, sin) * RADIUS,
                forward: Vec3::new(sin, 0.0, cos),
                ..Sample::default()
            }
        };
        Course::new((0..=200).map(sample).collect(), true).unwrap()
    }

    #[test]
    fn a_point_is_followed_both_ways_across_the_start_line() {
        let course = ring();
        for (distance, hint) in [(3.0, -20.0), (-3.0, 20.0), (150.0, 149.0)] {
            let place = course.follow(course.at(distance).point(4.0), hint);
            assert!(course.gap(place.distance, distance).abs() < 0.02, "{place:?}");
            assert!((place.offset - 4.0).abs() < 0.02, "{place:?}");
        }
    }

    #[test]
    fn left_is_plus_x_when_heading_along_plus_z() {
        assert!(ring().find(Vec3::new(2.0, 0.0, 0.1)).offset > 1.9);
    }

    #[test]
    fn an_open_road_ends() {
        let course = Course::new(ring().samples[..50].to_vec(), false).unwrap();
        assert_eq!(course.follow(Vec3::new(0.0, 0.0, -9.0), 30.0).distance, 0.0);
        assert_eq!(course.at(1e6).distance, course.length());
    }

    #[test]
    fn damaged_bytes_are_refused() {
        let course = ring();
        assert_eq!(Course::from_bytes(course.as_bytes(), true).as_ref(), Ok(&course));
        assert!(Course::from_bytes(&course.as_bytes()[..70], true).is_err());
        assert!(Course::from_bytes(&[0xff; 104], true).is_err());
    }
}
