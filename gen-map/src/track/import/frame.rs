//! How a file's coordinates map to the track's plan, and back.

use glam::DVec2;

/// WGS 84: the equator's radius in metres, and the square of the eccentricity.
pub(in crate::track) const EQUATOR: f64 = 6_378_137.0;
pub(in crate::track) const ECCENTRICITY_SQUARED: f64 = 6.694_379_99e-3;

#[derive(Clone, Copy, Debug)]
pub(in crate::track) struct Frame {
    /// The file's coordinates of the plan's origin.
    pub(super) origin: DVec2,
    /// The file has longitude and latitude, in degrees.
    pub(in crate::track) geographic: bool,
    pub(in crate::track) scale: f64,
}

/// Metres east and north from one longitude and latitude to another.
pub(super) fn offset(from: DVec2, to: DVec2) -> DVec2 {
    Frame::about(from).plan(to)
}

impl Frame {
    pub(in crate::track) const PLAIN: Self = Self { origin: DVec2::ZERO, geographic: false, scale: 1.0 };

    /// In metres from a longitude and latitude.
    pub(in crate::track) fn about(origin: DVec2) -> Self {
        Self { origin, geographic: true, scale: 1.0 }
    }

    /// Metres in a degree east at `latitude`, and in a degree north at the origin. This is the sinusoidal
    /// projection about the origin, which errs by under 0.1% across a circuit.
    fn metres_per_unit(&self, latitude: f64) -> DVec2 {
        if !self.geographic {
            return DVec2::splat(self.scale);
        }
        let sine = libm::sin(self.origin.y.to_radians());
        let flattening = 1.0 - ECCENTRICITY_SQUARED * sine * sine;
        let degree = (EQUATOR / flattening.sqrt()).to_radians() * self.scale;
        DVec2::new(libm::cos(latitude.to_radians()), (1.0 - ECCENTRICITY_SQUARED) / flattening) * degree
    }

    /// A longitude brought within half a turn, so that a road may cross the date line.
    fn wrapped(&self, point: DVec2) -> DVec2 {
        if self.geographic { point.with_x(point.x - 360.0 * (point.x / 360.0).round()) } else { point }
    }

    pub(in crate::track) fn plan(&self, source: DVec2) -> DVec2 {
        self.wrapped(source - self.origin) * self.metres_per_unit(source.y)
    }

    pub(in crate::track) fn source(&self, plan: DVec2) -> DVec2 {
        let latitude = self.origin.y + plan.y / self.metres_per_unit(0.0).y;
        self.wrapped(self.origin + plan / self.metres_per_unit(latitude))
    }

    /// Plan points as a CSV file in the source's own coordinates, good to a millimetre.
    pub(in crate::track) fn csv(&self, points: impl Iterator<Item = DVec2>) -> String {
        let (header, places) = if self.geographic { ("# lon_deg,lat_deg\n", 8) } else { ("# x_m,y_m\n", 4) };
        let rows = points.map(|point| self.source(point)).map(|at| format!("{:.places$},{:.places$}\n", at.x, at.y));
        std::iter::once(header.to_owned()).chain(rows).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_degree_at_45_north_has_its_tabled_lengths() {
        let frame = Frame { origin: DVec2::new(179.995, 45.0), geographic: true, scale: 1.0 };
        let plan = frame.plan(DVec2::new(-179.995, 45.01));
        assert!((plan - DVec2::new(788.33, 1111.32)).length() < 0.1, "{plan}");
        assert!((frame.source(plan) - DVec2::new(-179.995, 45.01)).length() < 1e-9);
    }
}
