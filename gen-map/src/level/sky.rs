use glam::{Quat, Vec3};
use paddock_formats::level::{Sky, Sun};

use super::spec::SkySpec;
use crate::checks::Checks;
use crate::palette::Palette;

pub(super) fn bake(spec: &SkySpec, palette: &Palette, checks: &mut Checks) -> Sky {
    let [zenith, horizon, ground, colour] = [&spec.zenith, &spec.horizon, &spec.ground, &spec.sun.colour]
        .map(|text| checks.ok(palette.colour(text)).unwrap_or_default());
    let (rise, reach) = libm::sincosf(checks.within(&spec.sun.elevation, -90.0..=90.0));
    let direction = Quat::from_rotation_y(spec.sun.heading.0) * Vec3::new(0.0, rise, reach);
    Sky {
        zenith,
        horizon,
        ground,
        clouds: checks.within(&spec.clouds, 0.0..=1.0),
        visibility: checks.within(&spec.visibility, 1.0..=1e6),
        sun: Sun { direction, colour, intensity: checks.within(&spec.sun.intensity, 0.0..=100.0) },
    }
}
