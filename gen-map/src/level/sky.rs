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
    let clear = Sky {
        zenith,
        horizon,
        ground,
        clouds: checks.within(&spec.clouds, 0.0..=1.0),
        visibility: checks.within(&spec.visibility, 1.0..=1e6),
        sun: Sun { direction, colour, intensity: checks.within(&spec.sun.intensity, 0.0..=100.0) },
    };
    overcast(clear, checks.or(&spec.overcast, 0.0, 0.0..=1.0))
}

/// Cloud spreads the sun's light over the whole sky, and takes the colour out of both.
fn overcast(sky: Sky, share: f32) -> Sky {
    let grey = |colour: Vec3| Vec3::new(0.9, 0.98, 1.12) * colour.dot(Vec3::new(0.2126, 0.7152, 0.0722));
    let towards = |colour: Vec3, cloud: Vec3| colour.lerp(cloud, share * 0.9);
    Sky {
        zenith: towards(sky.zenith, grey(sky.horizon) * 0.55),
        horizon: towards(sky.horizon, grey(sky.horizon) * 0.8),
        ground: sky.ground * (1.0 - 0.45 * share),
        clouds: sky.clouds + (1.0 - sky.clouds) * share,
        sun: Sun {
            colour: towards(sky.sun.colour, grey(sky.sun.colour)),
            intensity: sky.sun.intensity * (1.0 - 0.9 * share),
            ..sky.sun
        },
        ..sky
    }
}
