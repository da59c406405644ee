// The sky behind everything: a gradient, the sun, and a layer of cumulus drawn as a stack of slices.

// Radians from the sun's centre to its edge: a little over life size.
const SUN_RADIUS = 0.009;
// The height of the tallest cloud's top, as a multiple of that of its base.
const CLOUD_TOP = 1.3;

fn billows(at: vec2f, level: f32) -> f32 {
    return textureSampleLevel(noise_map, noise_sampler, at, level).r;
}

// The noise that is cloud at this share of the layer's height. It rises, so each cloud is a dome on a rounded base.
fn level_at(height: f32) -> f32 {
    let base = saturate(1.0 - height * 5.0);
    return cloud_level() + (0.85 * height * height + 0.22 * base * base) * (1.1 - cloud_level());
}

// Premultiplied colour and opacity.
fn cumulus(direction: vec3f, pixel: vec2f) -> vec4f {
    let slices = f32(frame.cloud_slices);
    // Towards the horizon the slices are seen edge on, and the noise is blurred to hide the gaps between them.
    let blur = 1.2 + 2.0 * saturate(1.0 - direction.y * 2.5);
    let to_sun = frame.sun_direction * vec3f(0.016, 0.4, 0.016);
    let towards = saturate(dot(direction, frame.sun_direction));
    let lit = frame.sun * (0.46 + 0.3 * pow(towards, 8.0)) + frame.sky_light * 0.55;
    let shaded = mix(frame.sky_light, frame.horizon, 0.3) * 0.9 + frame.sun * 0.04;
    // Fine detail is looked up once for all slices, in a projection that keeps it round.
    let dome = direction.xz / (0.75 + direction.y) * 0.9 + frame.time * vec2f(0.0015, 0.0005);
    let wisps = textureSampleLevel(noise_map, noise_sampler, dome, 0.0).rg - 0.5;
    let lumps = wisps.r - billows(dome + frame.sun_direction.xz * 0.002 - direction.xz * 0.005, 0.0) + 0.5;
    var sum = vec4f(0.0);
    for (var slice = 0u; slice < frame.cloud_slices && sum.a < 0.99; slice++) {
        let height = (f32(slice) + 0.35 + 0.3 * dither(pixel)) / slices;
        let at = cloud_point(direction, mix(1.0, CLOUD_TOP, height));
        let depth = max(billows(at, blur) + 0.09 * wisps.r + 0.11 * wisps.g - level_at(height), 0.0);
        let sunward = max(billows(at + to_sun.xz, 3.0) - level_at(height + to_sun.y) + 0.06, 0.0);
        let light = exp(-5.0 * sunward - 2.2 * depth * (1.0 - height)) * (0.8 + 0.5 * height + 0.4 * lumps);
        let opacity = (1.0 - exp(-depth * (depth + 0.015) * 700.0 / slices)) * (1.0 - sum.a);
        sum += vec4f(mix(shaded, lit, light), 1.0) * opacity;
    }
    return sum;
}

// One in a few cells of a lattice on the sky has a star. They are too faint to show in any but a dark sky.
fn stars(direction: vec3f) -> f32 {
    let at = direction * 140.0;
    var bits = fract(floor(at) * vec3f(0.1031, 0.1030, 0.0973));
    bits += dot(bits, bits.yxz + 33.33);
    let random = fract((bits.xxy + bits.yxx) * bits.zyx);
    let off = length(fract(at) - 0.5);
    let dark = 1.0 - smoothstep(0.01, 0.04, luminance(frame.zenith));
    return dark * pow(random.x, 24.0) * (1.0 - smoothstep(0.05, 0.3, off)) * smoothstep(0.0, 0.3, direction.y) * (1.0 - frame.clouds);
}

@fragment
fn sky(screen: Screen) -> @location(0) vec4f {
    let across = screen.uv * 2.0 - 1.0;
    let direction = normalize(frame.forward + across.x * frame.right - across.y * frame.up);
    let off_sun = length(direction - frame.sun_direction);
    let disc = 30.0 * (1.0 - smoothstep(0.8 * SUN_RADIUS, 1.2 * SUN_RADIUS, off_sun)) + 0.7 * exp(-off_sun * 22.0);
    // Under full cover the gaps between the billows are cloud too.
    let open = 1.0 - smoothstep(0.8, 1.0, frame.clouds);
    let clear = clear_sky(direction) + frame.sun * disc * open * step(0.0, direction.y) + stars(direction);
    // Far clouds sink into the haze.
    let cloud = cumulus(direction, screen.position.xy) * smoothstep(0.005, 0.17, direction.y);
    let land = mix(frame.ground, frame.horizon, 0.5);
    return vec4f(mix(clear * (1.0 - cloud.a) + cloud.rgb, land, saturate(-direction.y * 5.0)), 1.0);
}
