// Ambient occlusion at two scales: creases from the depth on screen, and roofs from a depth map drawn from above.

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var depth_map: DepthMap;
@group(0) @binding(2) var distance_map: texture_2d<f32>;
@group(0) @binding(3) var shadow_maps: texture_depth_2d_array;
@group(0) @binding(4) var shadow_sampler: sampler_comparison;
@group(0) @binding(5) var noisy_map: texture_2d<f32>;

// How far, in metres, a crease darkens, and how far to the side a roof is looked for.
const CREASE = 0.7;
const ROOF = 3.2;
const ROOF_SAMPLES = 6u;
const GOLDEN_TURN = mat2x2f(-0.7373688, 0.6754903, -0.6754903, -0.7373688);

// Metres along the view's axis.
@fragment
fn distances(screen: Screen) -> @location(0) f32 {
    return frame.near / max(textureLoad(depth_map, vec2u(screen.position.xy), 0), 1e-7);
}

fn seen_at(pixel: vec2f) -> vec3f {
    let inside = floor(clamp(pixel, vec2f(0.0), frame.size - 1.0));
    let across = (inside + 0.5) / frame.size * 2.0 - 1.0;
    let ray = frame.forward + across.x * frame.right - across.y * frame.up;
    return ray * textureLoad(distance_map, vec2u(inside), 0).r;
}

// The step to whichever neighbour is more likely to be on the same surface.
fn slope(pixel: vec2f, here: vec3f, step: vec2f) -> vec3f {
    let ahead = seen_at(pixel + step) - here;
    let behind = here - seen_at(pixel - step);
    let edge = any(pixel + step >= frame.size);
    let shorter = dot(ahead, ahead) < dot(behind, behind) || any(pixel - step < vec2f(0.0));
    return select(behind, ahead, shorter && !edge);
}

@fragment
fn openness(screen: Screen) -> @location(0) vec2f {
    let pixel = floor(screen.uv * frame.size);
    let here = seen_at(pixel);
    let normal = normalize(cross(slope(pixel, here, vec2f(0.0, 1.0)), slope(pixel, here, vec2f(1.0, 0.0))));
    let depth = dot(here, frame.forward);
    // Each pixel of a 4 by 4 block turns its samples differently, and `smoothed` averages the block.
    let block = vec2u(screen.position.xy) & vec2u(3u);
    let rank = f32((block.x * 4u + block.y * 9u) & 15u);
    let shift = fract(rank * 0.618034 + 0.3);
    var turn = vec2f(cos(rank * PI / 8.0), sin(rank * PI / 8.0));

    let per_metre = frame.size.y / (2.0 * length(frame.up) * depth);
    let pixels = min(CREASE * (1.0 + depth * 0.03) * per_metre, frame.size.y * 0.09);
    let reach = pixels / per_metre;
    var closed = 0.0;
    for (var index = 0u; index < frame.occlusion_samples; index++) {
        let out = (f32(index) + shift) / f32(frame.occlusion_samples);
        let offset = seen_at(pixel + 0.5 + turn * (1.5 + pixels * out * sqrt(out))) - here;
        let span = length(offset) + 1e-5;
        closed += saturate((dot(offset, normal) - 0.0012 * depth) / span - 0.12) * saturate(1.6 - 0.8 * span / reach);
        turn = GOLDEN_TURN * turn;
    }
    let creases = saturate(1.0 - 2.1 * closed / f32(frame.occlusion_samples));

    var sky = 0.0;
    for (var index = 0u; index < ROOF_SAMPLES; index++) {
        let out = (f32(index) + shift) / f32(ROOF_SAMPLES);
        let ray = normal + vec3f(turn.x, 0.0, turn.y) * 0.95;
        let clear_of_it = here + normal * 0.16 + vec3f(0.0, 0.05, 0.0);
        let probe = clear_of_it + vec3f(ray.x, 0.45 + 0.2 * normal.y, ray.z) * (ROOF * out * out);
        let at = (frame.to_shadow[OVERHEAD] * vec4f(probe, 1.0)).xyz;
        sky += textureSampleCompareLevel(shadow_maps, shadow_sampler, at.xy, OVERHEAD, at.z);
        turn = GOLDEN_TURN * turn;
    }
    let from_middle = abs((frame.to_shadow[OVERHEAD] * vec4f(here, 1.0)).xyz - 0.5);
    let unknown = smoothstep(0.4, 0.49, max(max(from_middle.x, from_middle.y), from_middle.z - 0.01));
    let roofs = mix(sqrt(sky / f32(ROOF_SAMPLES)), 1.0, unknown);
    return select(vec2f(creases, roofs), vec2f(1.0), depth > 5000.0);
}

@fragment
fn smoothed(screen: Screen) -> @location(0) vec2f {
    let size = vec2i(textureDimensions(noisy_map));
    let scale = frame.size / vec2f(size);
    let depth = textureLoad(distance_map, vec2u(screen.position.xy * scale), 0).r;
    var sum = vec3f(0.0);
    for (var index = 0; index < 16; index++) {
        let at = clamp(vec2i(screen.position.xy) + vec2i(index & 3, index >> 2u) - 2, vec2i(0), size - 1);
        let apart = abs(textureLoad(distance_map, vec2u((vec2f(at) + 0.5) * scale), 0).r - depth);
        sum += vec3f(textureLoad(noisy_map, at, 0).rg, 1.0) * max(1.0 - apart / (0.07 * depth), 1e-3);
    }
    return sum.xy / sum.z;
}
