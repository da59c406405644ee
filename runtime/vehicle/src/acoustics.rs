//! How a place reverberates, from how far away its walls and roof are.

use std::f32::consts::FRAC_1_SQRT_2 as SLANT;

use glam::Vec3;
use serde::Serialize;

/// The share of a sound's energy that a hard wall and the air take at each bounce.
const ABSORPTION: f32 = 0.05;
/// Seconds to fall 60 dB for each metre between bounces, if each leaves 1/e of the energy: ln(10^6) / 343 m/s.
const EYRING: f32 = 0.0403;
/// The reverberation of a place that is closed all round at arm's length. A road tunnel has about half of it.
const MOST_REVERB: f32 = 1.4;
/// The share of the wind and the birds that is still heard under a roof.
const UNDER_COVER: f32 = 0.15;
/// The last of [`Acoustics::RAYS`] point at the sky.
const SKYWARD: usize = 5;

/// What the scenery round a listener does to what they hear. The default is an open field.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Acoustics {
    /// The level of the reverberation, as a multiple of the direct sound's.
    pub reverb: f32,
    /// The seconds in which that falls 60 dB.
    pub decay: f32,
    /// Multiplies the ambience that has no place of its own.
    pub outdoors: f32,
}

impl Default for Acoustics {
    fn default() -> Self {
        Self { reverb: 0.0, decay: 0.0, outdoors: 1.0 }
    }
}

impl Acoustics {
    /// The unit vectors along which to cast rays from the listener, at the scenery alone. None points down, as there is
    /// always ground.
    pub const RAYS: [Vec3; 13] = [
        Vec3::X,
        Vec3::new(SLANT, 0.0, SLANT),
        Vec3::Z,
        Vec3::new(-SLANT, 0.0, SLANT),
        Vec3::NEG_X,
        Vec3::new(-SLANT, 0.0, -SLANT),
        Vec3::NEG_Z,
        Vec3::new(SLANT, 0.0, -SLANT),
        Vec3::new(SLANT, SLANT, 0.0),
        Vec3::new(0.0, SLANT, SLANT),
        Vec3::new(-SLANT, SLANT, 0.0),
        Vec3::new(0.0, SLANT, -SLANT),
        Vec3::Y,
    ];
    /// Their length, in metres.
    pub const REACH: f32 = 40.0;

    /// From the distance at which each of [`Self::RAYS`] hit. One that is not from 0 to [`Self::REACH`] is a miss.
    pub fn from_hits(distances: [Option<f32>; Self::RAYS.len()]) -> Self {
        let distances = distances.map(|hit| hit.filter(|distance| (0.0..Self::REACH).contains(distance)));
        let (hits, rays) = (distances.iter().flatten().count() as f32, distances.len() as f32);
        if hits == 0.0 {
            return Self::default();
        }
        let free_path = distances.iter().flatten().sum::<f32>() / hits;
        // Half of all directions meet the ground, so the rays stand for the other half.
        let lost = ABSORPTION + (1.0 - hits / rays) / 2.0;
        let closeness = hits / rays * (1.0 - free_path / Self::REACH);
        let roofed = distances.iter().rev().take(SKYWARD).flatten().count() as f32 / SKYWARD as f32;
        Self {
            reverb: MOST_REVERB * closeness * closeness.sqrt(),
            decay: EYRING * free_path / -libm::logf(1.0 - lost),
            outdoors: 1.0 - (1.0 - UNDER_COVER) * roofed * roofed,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Among planes, each of which is given by the way from the listener to its nearest point.
    fn among(planes: &[Vec3]) -> Acoustics {
        let hit = |ray: Vec3| {
            let facing = planes.iter().filter(|plane| plane.dot(ray) > 0.0);
            facing.map(|plane| plane.length_squared() / plane.dot(ray)).reduce(f32::min)
        };
        Acoustics::from_hits(Acoustics::RAYS.map(hit))
    }

    #[test]
    fn a_tunnel_rings_longer_and_louder_than_a_street_and_a_street_than_a_wall() {
        let planes = [Vec3::X * 7.0, Vec3::X * -7.0, Vec3::Y * 4.0];
        let [field, wall, street, tunnel] = [0, 1, 2, 3].map(|count| among(&planes[..count]));
        assert_eq!(field, Acoustics::default());
        assert!(0.1 < wall.reverb && wall.reverb < street.reverb && street.reverb < tunnel.reverb);
        assert!(wall.decay < 0.8 && wall.decay < street.decay && (1.5..3.0).contains(&tunnel.decay), "{tunnel:?}");
        assert!(wall.outdoors > 0.9 && tunnel.outdoors < 0.2);
    }

    #[test]
    fn a_distance_that_makes_no_sense_is_a_miss() {
        for distance in [f32::NAN, -1.0, f32::INFINITY] {
            assert_eq!(Acoustics::from_hits([Some(distance); 13]), Acoustics::default());
        }
    }
}
