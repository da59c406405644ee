//! The map projections that files of heights come in. Datums that are within about two metres of WGS 84 are taken as it.

use glam::DVec2;

use crate::track::import::{ECCENTRICITY_SQUARED, EQUATOR};

/// UTM's scale on a zone's meridian, and its false easting and southern false northing, in metres.
const UTM_SCALE: f64 = 0.9996;
const UTM_ORIGIN: DVec2 = DVec2::new(500e3, 10e6);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Projection {
    Degrees,
    WebMercator,
    Utm { zone: u16, is_south: bool },
}

impl Projection {
    /// By the EPSG's code for a projected system.
    pub(super) fn of_code(code: u16) -> Option<Self> {
        let utm = |first: u16, is_south: bool| Some(Self::Utm { zone: code - first, is_south });
        match code {
            3857 | 3785 => Some(Self::WebMercator),
            // WGS 84, ETRS89, NAD83, NAD83(2011), GDA94 and GDA2020.
            32601..=32660 => utm(32600, false),
            32701..=32760 => utm(32700, true),
            25828..=25838 => utm(25800, false),
            26901..=26923 => utm(26900, false),
            6330..=6348 => utm(6329, false),
            28348..=28358 => utm(28300, true),
            7846..=7859 => utm(7800, true),
            _ => None,
        }
    }

    /// From a longitude and latitude in degrees.
    pub(super) fn apply(self, place: DVec2) -> DVec2 {
        let sine = libm::sin(place.y.to_radians());
        match self {
            Self::Degrees => place,
            Self::WebMercator => DVec2::new(place.x.to_radians(), libm::atanh(sine)) * EQUATOR,
            Self::Utm { zone, is_south } => {
                let from_meridian = (place.x - (6.0 * f64::from(zone) - 183.0)).to_radians();
                transverse_mercator(from_meridian, sine) * UTM_SCALE
                    + UTM_ORIGIN * DVec2::new(1.0, f64::from(u8::from(is_south)))
            }
        }
    }
}

/// Krüger's series to the third order, as Karney (2011) gives it, which is good to a millimetre in a zone.
fn transverse_mercator(longitude: f64, latitude_sine: f64) -> DVec2 {
    let (eccentricity, polar) = (ECCENTRICITY_SQUARED.sqrt(), (1.0 - ECCENTRICITY_SQUARED).sqrt());
    let n = (1.0 - polar) / (1.0 + polar);
    let tangent = libm::sinh(libm::atanh(latitude_sine) - eccentricity * libm::atanh(eccentricity * latitude_sine));
    let (sin, cos) = libm::sincos(longitude);
    let (east, north) = (libm::atanh(sin / libm::hypot(1.0, tangent)), libm::atan2(tangent, cos));
    let terms = [
        n / 2.0 - n * n * 2.0 / 3.0 + n * n * n * 5.0 / 16.0,
        n * n * 13.0 / 48.0 - n * n * n * 3.0 / 5.0,
        n * n * n * 61.0 / 240.0,
    ];
    let term = |(k, size): (f64, f64)| {
        let (sin, cos) = libm::sincos(k * north);
        DVec2::new(cos * libm::sinh(k * east), sin * libm::cosh(k * east)) * size
    };
    (DVec2::new(east, north) + [2.0, 4.0, 6.0].into_iter().zip(terms).map(term).sum::<DVec2>())
        * (EQUATOR / (1.0 + n) * (1.0 + n * n / 4.0))
}
