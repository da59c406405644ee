//! The shape that the land has of itself, before any road.

use glam::DVec2;
use paddock_pipeline::{Diagnostic, Result};

use super::corners;
use super::elevation::Elevation;
use super::spec::{HollowsSpec, ReliefSpec, TerrainSpec};
use crate::track::context::Context;
use crate::track::noise::{Noise, OCTAVE};
use crate::track::series::{mix, smoothstep};
use crate::track::spec::Size;
use crate::track::survey::Waypoint;

/// Metres.
const HILL_SIZE: f64 = 220.0;
const RIDGE_SIZE: f64 = 900.0;
const VALLEY_SIZE: f64 = 1200.0;
const GULLY_SIZE: f64 = 170.0;
const RIM_SIZE: f64 = 700.0;
/// Gullies have their full depth on a slope of this rise over run.
const ERODING_SLOPE: f64 = 0.25;

/// A picture whose brightness is height.
#[derive(Clone, Debug)]
struct HeightMap {
    pixels: image::ImageBuffer<image::Luma<u16>, Vec<u16>>,
    /// The plan points of the picture's top left and bottom right pixels.
    corners: [DVec2; 2],
    /// The heights of black and of white.
    heights: [f64; 2],
}

impl HeightMap {
    /// Beyond the picture, its edge carries on.
    fn at(&self, point: DVec2) -> f64 {
        let last = DVec2::new((self.pixels.width() - 1).into(), (self.pixels.height() - 1).into());
        let pixel =
            ((point - self.corners[0]) / (self.corners[1] - self.corners[0])).clamp(DVec2::ZERO, DVec2::ONE) * last;
        let value = |x: f64, y: f64| f64::from(self.pixels.get_pixel(x as u32, y as u32).0[0]) / f64::from(u16::MAX);
        let row = |y: f64| mix(value(pixel.x.floor(), y), value(pixel.x.ceil(), y), pixel.x.fract());
        mix(self.heights[0], self.heights[1], mix(row(pixel.y.floor()), row(pixel.y.ceil()), pixel.y.fract()))
    }
}

/// One kind of feature: how far it rises or falls, and how wide it is.
#[derive(Clone, Copy)]
struct Swell {
    height: f64,
    size: f64,
    noise: Noise,
}

#[derive(Default)]
pub(in crate::track) struct Relief {
    elevation: Option<Elevation>,
    level: Option<f64>,
    /// Rise over run.
    tilt: DVec2,
    map: Option<HeightMap>,
    hills: Option<Swell>,
    ridges: Option<Swell>,
    valleys: Option<Swell>,
    gullies: Option<Swell>,
    rim: Option<Swell>,
}

impl Relief {
    pub(super) fn read(context: &Context, form: Option<&ReliefSpec>, spec: &TerrainSpec, noise: Noise) -> Result<Self> {
        let swell = |nth: i64, height: Option<&Size>, size: &Option<Size>, usual: f64| Swell {
            height: context.size(height, 0.0, 0.0..=2000.0),
            size: context.size(size.as_ref(), usual, 10.0..=20e3),
            noise: noise.fork(nth, 0),
        };
        let hollows = |nth, spec: &HollowsSpec, usual| swell(nth, Some(&spec.depth), &spec.size, usual);
        let rise = |rise| context.number(rise, 0.0, -1.0..=1.0);
        let mut relief = Self {
            level: spec.level.as_ref().map(|level| context.size(Some(level), 0.0, -10e3..=10e3)),
            tilt: spec.slope.as_ref().map_or(DVec2::ZERO, |slope| DVec2::new(rise(&slope.across), -rise(&slope.along))),
            ridges: spec.ridges.as_ref().map(|ridges| swell(1, Some(&ridges.height), &ridges.size, RIDGE_SIZE)),
            valleys: spec.valleys.as_ref().map(|valleys| hollows(2, valleys, VALLEY_SIZE)),
            gullies: spec.erosion.as_ref().map(|gullies| hollows(3, gullies, GULLY_SIZE)),
            ..Self::default()
        };
        match form {
            None | Some(ReliefSpec::Flat {}) => {}
            Some(ReliefSpec::Hills { height, size, rim }) => {
                relief.hills = Some(swell(4, Some(height), size, HILL_SIZE));
                relief.rim = rim.as_ref().map(|rim| swell(5, Some(rim), &None, RIM_SIZE));
            }
            Some(ReliefSpec::HeightMap { file, along, across, up }) => {
                let picture = image::load_from_memory(&context.job.read_file(file)?).map_err(|cause| {
                    Diagnostic::error(&file.span, format!("cannot read `{file}` as a picture: {cause}"))
                        .hint("a height map is a grey PNG, best in 16 bits")
                })?;
                let (corners, heights) = (corners(along, across, f32::MAX)?, up.map(|height| height.0.into()));
                relief.map = Some(HeightMap { pixels: picture.into_luma16(), corners, heights });
            }
        }
        Ok(relief)
    }

    /// Real heights, with nothing invented on top of them.
    pub(super) fn real(elevation: Elevation) -> Self {
        Self { elevation: Some(elevation), ..Self::default() }
    }

    /// Metres between its heights, if they are real ones.
    pub(in crate::track) fn resolution(&self) -> Option<f64> {
        self.elevation.as_ref().map(|elevation| elevation.resolution)
    }

    /// Gives the land its level, if neither the recipe nor a height map has.
    pub(super) fn meet(&mut self, first: &Waypoint) {
        let level = || first.height.unwrap_or(0.0) - self.tilt.dot(first.at);
        self.level = self.level.or_else(|| (!self.is_mapped()).then(level));
    }

    /// Whether its heights are the designer's own or the Earth's, and so must not bend to suit the road.
    pub(super) fn is_mapped(&self) -> bool {
        self.map.is_some() || self.elevation.is_some()
    }

    /// Whether a road with no heights follows it. Among mere hills, such a road stays level.
    pub(in crate::track) fn leads_roads(&self) -> bool {
        self.is_mapped() || self.tilt != DVec2::ZERO || self.ridges.is_some() || self.valleys.is_some()
    }

    /// The height with no gullies. `far` goes from 0 near the roads to 1 where the distant hills stand.
    pub(in crate::track) fn broad(&self, point: DVec2, far: f64) -> f64 {
        let of = |swell: Option<Swell>, shape: &dyn Fn(Noise, DVec2) -> f64| {
            swell.map_or(0.0, |swell| swell.height * shape(swell.noise, point / swell.size))
        };
        self.level.unwrap_or(0.0)
            + self.tilt.dot(point)
            + self.map.as_ref().map_or(0.0, |map| map.at(point))
            + self.elevation.as_ref().map_or(0.0, |elevation| elevation.at(point))
            + of(self.hills, &|noise, at| 0.3 + 0.7 * noise.rough(at))
            + of(self.ridges, &|noise, at| ridged(noise, at) - 0.45)
            + of(self.valleys, &|noise, at| smoothstep(noise.rough(at).abs() / 0.3) - 1.0)
            + of(self.rim.filter(|_| far > 0.0), &|noise, at| far * (0.35 + 0.9 * ridged(noise, at)))
    }

    pub(super) fn height(&self, point: DVec2, far: impl Fn(DVec2) -> f64) -> f64 {
        let broad = |point: DVec2| self.broad(point, far(point));
        let height = broad(point);
        let Some(Swell { height: depth, size, noise }) = self.gullies else { return height };
        let run = size / 4.0;
        let rise = DVec2::new(broad(point + DVec2::X * run), broad(point + DVec2::Y * run)) - height;
        let (uphill, slope) = (rise / run).normalize_and_length();
        let furrows = furrows(noise, point / size, uphill) + 0.35 * furrows(noise, point / size * 2.3, uphill);
        height + depth * (furrows - 0.68) * smoothstep(slope / ERODING_SLOPE)
    }
}

/// Musgrave's ridged multifractal, from 0 to about 1: each octave has a crease, and is strongest on the last one's tops.
fn ridged(noise: Noise, mut point: DVec2) -> f64 {
    let (mut sum, mut weight) = (0.0, 0.68);
    for _ in 0..3 {
        let crease = (1.0 - noise.at(point).abs()).max(0.0);
        sum += weight * crease * crease;
        (weight, point) = (weight * 0.45 * crease, OCTAVE.rotate(point));
    }
    sum
}

/// From 0 in a furrow to 1 between two. It is Gabor noise with a V for its wave, whose furrows run along `uphill`.
fn furrows(noise: Noise, point: DVec2, uphill: DVec2) -> f64 {
    let cell = point.floor();
    let wave = |x: f64, y: f64| {
        let corner = cell + DVec2::new(x, y);
        let phase = (point - corner).perp_dot(uphill) + noise.fork(corner.x as i64, corner.y as i64).pair().x;
        2.0 * (phase - phase.round()).abs()
    };
    let row = |y: f64| mix(wave(0.0, y), wave(1.0, y), smoothstep(point.x - cell.x));
    mix(row(0.0), row(1.0), smoothstep(point.y - cell.y))
}
