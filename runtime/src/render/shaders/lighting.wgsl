// The sky's light, the sun's shadows and haze, for everything in the main pass.

@group(1) @binding(0) var<uniform> frame: Frame;
@group(1) @binding(1) var shadow_maps: texture_depth_2d_array;
@group(1) @binding(2) var shadow_sampler: sampler_comparison;
// Red: how open a point is to what is near it. Green: how much of the sky it sees.
@group(1) @binding(3) var openness_map: texture_2d<f32>;
@group(1) @binding(4) var distance_map: texture_2d<f32>;
// Red: billows. Green: smooth fractal noise.
@group(1) @binding(5) var noise_map: texture_2d<f32>;
@group(1) @binding(6) var noise_sampler: sampler;

@group(2) @binding(0) var page: texture_2d_array<f32>;
@group(2) @binding(1) var page_sampler: sampler;

@group(3) @binding(0) var probe: texture_cube<f32>;

// The sky without clouds. At the horizon it is also the colour of haze.
fn clear_sky(direction: vec3f) -> vec3f {
    let low = 1.0 - saturate(direction.y);
    let low2 = low * low;
    let low4 = low2 * low2;
    let thick = 0.45 * low2 * low + 0.55 * low4 * low4 * low2;
    // Air scatters forwards, so it is brighter and warmer round the sun.
    let towards = saturate(dot(direction, frame.sun_direction));
    let towards2 = towards * towards;
    let towards8 = towards2 * towards2 * towards2 * towards2;
    let glow = 0.07 * towards2 * thick + 0.09 * towards8 * (0.4 + thick);
    // Green thickens sooner than red, so the blue pales through turquoise and not through lilac.
    return mix(frame.zenith, frame.horizon, thick + thick * (1.0 - thick) * vec3f(-0.3, 0.15, 0.7)) + frame.sun * glow;
}

// Where a ray meets the cloud layer, in repeats of the noise. The layer curves down as the Earth does.
fn cloud_point(direction: vec3f, height: f32) -> vec2f {
    let drift = vec2f(0.31, 0.57) + frame.time * vec2f(0.0006, 0.0002);
    return direction.xz * (0.15 * height / (max(direction.y, 0.0) + 0.11)) + drift;
}

// Noise above this is cloud. The noise is evenly spread, so the share above it is the cover.
fn cloud_level() -> f32 {
    return 1.0 - 0.85 * frame.clouds;
}

// What a surface at `position` mirrors: the sky and its clouds, and the scenery in front of them. Where the probe is
// too far off or too sharp to serve, a dark skyline stands in for the scenery.
fn surroundings(position: vec3f, direction: vec3f, roughness: f32, open_sky: f32) -> vec3f {
    let blur = roughness * roughness;
    let noise = textureSampleLevel(noise_map, noise_sampler, cloud_point(direction, 1.1), 1.0 + roughness * 7.0);
    let above = smoothstep(0.0, 0.2, direction.y);
    let cloud = smoothstep(cloud_level() - blur, cloud_level() + 0.12 + blur, noise.r) * above;
    let clouded = mix(clear_sky(direction), frame.sky_light * 0.7 + frame.sun * 0.4, cloud * 0.9);
    let sky = mix(clouded, frame.sky_light, saturate(blur * 1.2));
    // Along the horizon the lookup circles the noise, which gives the skyline its ups and downs.
    let width = 0.012 + 0.9 * blur;
    let land = frame.ground * mix(0.4, 0.9, saturate(-direction.y * 4.0 + blur));
    let guess = mix(land, sky, smoothstep(-width, width, direction.y - 0.01 - 0.06 * noise.g));
    let near = textureSampleLevel(probe, noise_sampler, direction * vec3f(1.0, 1.0, -1.0), 0.0);
    let trust = (1.0 - smoothstep(12.0, 45.0, distance(position, frame.focus)))
        * (1.0 - smoothstep(0.15, 0.4, roughness));
    // The probe has a tunnel's darkness in it already, but not that of a car's own roof.
    return mix(guess * open_sky, sky * (1.0 - near.a) * open_sky + near.rgb * mix(0.65, 1.0, open_sky), trust);
}

// The light from sky and ground on a matte surface.
fn ambient(normal: vec3f) -> vec3f {
    // A wall also faces the bright band along the horizon, and whatever stands in the sun opposite it.
    let level = (0.12 * frame.horizon + 0.25 * frame.ground) * (1.0 - normal.y * normal.y);
    return mix(frame.ground, frame.sky_light, 0.5 + 0.5 * normal.y) + level;
}

fn shadow_tap(uv: vec2f, layer: u32, depth: f32) -> f32 {
    return textureSampleCompareLevel(shadow_maps, shadow_sampler, uv, layer, depth);
}

// How much of the sun reaches a point, from 0 to 1.
fn sunlight(position: vec3f, normal: vec3f, pixel: vec2f) -> f32 {
    let range = length(position);
    // Dithering the range blends each cascade into the next.
    let past = step(frame.cascade_ends, vec4f(range * (1.0 + 0.1 * dither(pixel))));
    let cascade = min(u32(dot(past, vec4f(1.0))), frame.cascade_count - 1u);
    let texel = frame.cascade_texels[cascade];
    let grazing = 1.0 - abs(dot(normal, frame.sun_direction));
    let lifted = position + normal * texel * (0.8 + 1.7 * grazing) + frame.sun_direction * texel * 0.6;
    let at = (frame.to_shadow[cascade + 1u] * vec4f(lifted, 1.0)).xyz;
    // Four filtered taps, placed and weighted to make a tent three texels wide (Castano, The Witness).
    let texels = at.xy * frame.shadow_size + 0.5;
    let within = fract(texels);
    let weight_low = 3.0 - 2.0 * within;
    let weight_high = 1.0 + 2.0 * within;
    let low = (floor(texels) - 1.5 + (2.0 - within) / weight_low) / frame.shadow_size;
    let high = (floor(texels) + 0.5 + within / weight_high) / frame.shadow_size;
    let layer = cascade + 1u;
    let lit = weight_low.x * weight_low.y * shadow_tap(low, layer, at.z)
        + weight_high.x * weight_low.y * shadow_tap(vec2f(high.x, low.y), layer, at.z)
        + weight_low.x * weight_high.y * shadow_tap(vec2f(low.x, high.y), layer, at.z)
        + weight_high.x * weight_high.y * shadow_tap(high, layer, at.z);
    let end = frame.cascade_ends[frame.cascade_count - 1u];
    return mix(lit / 16.0, 1.0, smoothstep(0.75 * end, end, range));
}

// One tap of one of the shadow maps. A point outside the map is in the light.
fn unshadowed(position: vec3f, layer: u32) -> f32 {
    let at = (frame.to_shadow[layer] * vec4f(position, 1.0)).xyz;
    let outside = f32(any(abs(at - 0.5) > vec3f(0.5)));
    return max(shadow_tap(at.xy, layer, at.z), outside);
}

// 0 if something is straight above the point, else 1. For what is not in the openness map.
fn under_open_sky(position: vec3f) -> f32 {
    return unshadowed(position + vec3f(0.0, 1.6, 0.0), OVERHEAD);
}

// The share of a lamp's light that is left at `offset` back from it. It reaches zero at the lamp's range.
fn falloff(light: Light, offset: vec3f) -> f32 {
    let squared = dot(offset, offset);
    // A beam is full within 14 degrees of its middle, and gone by 32.
    let aim = smoothstep(0.85, 0.97, -dot(light.direction, offset) * inverseSqrt(squared + 1e-6));
    // It is dipped, and spread out over its first eight metres, so that it lights the road and spares the car ahead.
    let dip = mix(1.0, 0.12, smoothstep(-0.02, 0.06, -offset.y * inverseSqrt(squared + 1e-6) - light.direction.y));
    let beam = select(aim * dip / (squared + 70.0), 1.0 / (squared + 0.25), all(light.direction == vec3f()));
    let reach = squared / (light.range * light.range);
    let window = saturate(1.0 - reach * reach);
    return beam * window * window;
}

// The colour of the haze in front of a point, and the share of the point that it hides.
fn haze(position: vec3f) -> vec4f {
    let range = length(position);
    let direction = position / range;
    return vec4f(clear_sky(direction), 1.0 - exp(-range / frame.visibility));
}
