// From light to a picture: the glow round bright things, then the tone curve.

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var source: texture_2d<f32>;
@group(0) @binding(2) var smooth_sampler: sampler;
@group(0) @binding(3) var glow: texture_2d<f32>;

// The share of the light above white that spreads.
const GLOW = 0.085;

fn four_taps(uv: vec2f, texels: f32) -> vec3f {
    let step = texels / vec2f(textureDimensions(source));
    return (textureSampleLevel(source, smooth_sampler, uv + step, 0.0).rgb
        + textureSampleLevel(source, smooth_sampler, uv - step, 0.0).rgb
        + textureSampleLevel(source, smooth_sampler, uv + vec2f(step.x, -step.y), 0.0).rgb
        + textureSampleLevel(source, smooth_sampler, uv - vec2f(step.x, -step.y), 0.0).rgb) / 4.0;
}

@fragment
fn brightest(screen: Screen) -> @location(0) vec4f {
    let light = four_taps(screen.uv, 1.0) * frame.exposure;
    let peak = max(light.r, max(light.g, light.b));
    return vec4f(light * smoothstep(0.9, 3.0, peak) / (1.0 + peak / 14.0), 1.0);
}

@fragment
fn shrunk(screen: Screen) -> @location(0) vec4f {
    return vec4f(four_taps(screen.uv, 1.0), 1.0);
}

// Blended by addition onto the next larger level.
@fragment
fn spread(screen: Screen) -> @location(0) vec4f {
    return vec4f(four_taps(screen.uv, 0.75), 0.0);
}

// A little contrast about mid grey, applied to all channels alike so that a palette's hues stay themselves. Above the
// knee the brightest channel eases towards 1 and the colour pales, as on film.
fn tone(light: vec3f) -> vec3f {
    let knee = 0.6;
    let toed = light * (light + 0.014) / (light + 0.028) * pow(luminance(light) / 0.25 + 1e-4, 0.13);
    let peak = max(toed.r, max(toed.g, toed.b)) + 1e-6;
    let eased = min(peak, knee) + (1.0 - knee) * (1.0 - exp(-max(peak - knee, 0.0) / (1.0 - knee)));
    return mix(toed * (eased / peak), vec3f(eased), 1.0 - 1.0 / (1.0 + 0.035 * (peak - eased)));
}

fn to_srgb(linear: vec3f) -> vec3f {
    return select(1.055 * pow(linear, vec3f(1.0 / 2.4)) - 0.055, 12.92 * linear, linear < vec3f(0.0031308));
}

@fragment
fn picture(screen: Screen) -> @location(0) vec4f {
    let halo = GLOW * textureSampleLevel(glow, smooth_sampler, screen.uv, 0.0).rgb;
    let off_centre = dot(screen.uv - 0.5, screen.uv - 0.5);
    let vignette = 1.0 - 0.9 * off_centre * off_centre;
    // Where more pixels were drawn than are shown, they are averaged after the curve, so bright edges are smooth too.
    let side = u32(round(dpdx(screen.uv.x) * frame.size.x));
    let first = vec2u(screen.uv * frame.size - 0.5 * f32(side - 1u));
    var sum = vec3f(0.0);
    for (var index = 0u; index < side * side; index++) {
        let light = textureLoad(source, first + vec2u(index % side, index / side), 0).rgb * frame.exposure + halo;
        sum += tone(max(light, vec3f(0.0)) * vignette);
    }
    let shown = to_srgb(sum / f32(side * side));
    // Half a step of noise keeps the sky from banding.
    return vec4f(shown + (dither(screen.position.xy) - 0.5) / 255.0, 1.0);
}
