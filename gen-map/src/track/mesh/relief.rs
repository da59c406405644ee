//! The shape of the land away from the road.

use glam::{DVec2, Vec3};

use crate::track::series::{mix, smoothstep};
use crate::track::survey::to_plan;

/// Hills reach their full height this many of their own sizes from a road.
const FOOTHILLS: f64 = 0.6;
/// The rim starts to rise, and is at its full height, this many metres from a road.
const RIM: [f64; 2] = [200.0, 1100.0];

/// Smooth random values that depend only on a seed and a place.
#[derive(Clone, Copy, Debug)]
pub(in crate::track) struct Noise(pub(in crate::track) u64);

impl Noise {
    /// A value from -1 to 1 for a lattice point, mixed by SplitMix64's finaliser.
    pub(super) fn lattice(self, x: i64, y: i64) -> f64 {
        let mut bits =
            self.0 ^ (x as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ (y as u64).wrapping_mul(0xc2b2_ae3d_27d4_eb4f);
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        (bits >> 11) as f64 / (1_u64 << 52) as f64 - 1.0
    }

    /// From -1 to 1, with features about one unit across.
    pub(in crate::track) fn at(self, point: DVec2) -> f64 {
        let cell = point.floor();
        let row = |y: i64| {
            let [from, to] = [0, 1].map(|x| self.lattice(cell.x as i64 + x, cell.y as i64 + y));
            mix(from, to, smoothstep(point.x - cell.x))
        };
        mix(row(0), row(1), smoothstep(point.y - cell.y))
    }

    /// Three octaves, each turned so that their lattices do not line up.
    fn rough(self, point: DVec2) -> f64 {
        let octave = DVec2::new(1.7, 1.2);
        let finer = octave.rotate(point);
        (self.at(point) + 0.45 * self.at(finer) + 0.2 * self.at(octave.rotate(finer))) / 1.3
    }

    /// Patches of lusher and drier grass, as a colour to multiply by.
    pub(in crate::track) fn tint(self, position: Vec3) -> Vec3 {
        let dryness = (0.5 + 0.5 * self.rough(to_plan(position) / 70.0 + 31.0)).clamp(0.0, 1.0);
        Vec3::new(0.74, 0.84, 0.78).lerp(Vec3::ONE, dryness as f32)
    }
}

/// A picture whose brightness is height.
#[derive(Clone, Debug)]
pub(in crate::track) struct HeightMap {
    pub(in crate::track) pixels: image::ImageBuffer<image::Luma<u16>, Vec<u16>>,
    /// The plan points of the picture's top left and bottom right pixels.
    pub(in crate::track) corners: [DVec2; 2],
    /// The heights of black and of white.
    pub(in crate::track) heights: [f64; 2],
}

impl HeightMap {
    /// Beyond the picture, its edge carries on.
    pub(in crate::track) fn at(&self, point: DVec2) -> f64 {
        let last = DVec2::new((self.pixels.width() - 1).into(), (self.pixels.height() - 1).into());
        let pixel =
            ((point - self.corners[0]) / (self.corners[1] - self.corners[0])).clamp(DVec2::ZERO, DVec2::ONE) * last;
        let value = |x: f64, y: f64| f64::from(self.pixels.get_pixel(x as u32, y as u32).0[0]) / f64::from(u16::MAX);
        let row = |y: f64| mix(value(pixel.x.floor(), y), value(pixel.x.ceil(), y), pixel.x.fract());
        mix(self.heights[0], self.heights[1], mix(row(pixel.y.floor()), row(pixel.y.ceil()), pixel.y.fract()))
    }
}

#[derive(Clone, Debug)]
pub(in crate::track) enum Relief {
    Flat,
    Hills { height: f64, size: f64, rim: f64 },
    Map(HeightMap),
}

impl Relief {
    /// The land's own height, `away` metres from the nearest road. `lie` gives the height that the roads suggest.
    pub(super) fn height(&self, noise: Noise, point: DVec2, away: f64, lie: impl FnOnce() -> f64) -> f64 {
        match *self {
            Self::Flat => lie(),
            Self::Hills { height, size, rim } => {
                let hills = height * (0.35 + 0.65 * noise.rough(point / size)) * smoothstep(away / (FOOTHILLS * size));
                let far = smoothstep((away - RIM[0]) / (RIM[1] - RIM[0]));
                lie() + hills + rim * far * (0.7 + 0.45 * noise.rough(point / (0.7 * RIM[1]) + 17.0))
            }
            Self::Map(ref map) => map.at(point),
        }
    }
}
