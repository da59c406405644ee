// What a material is like at one point.

// A finish's maps, in the order of `Slot`.
const COLOUR = 0;
const EMISSIVE = 1;
const NORMAL = 2;
const METALLIC_ROUGHNESS = 3;
const OCCLUSION = 4;
const TRANSMISSION = 5;
const CLEAR_COAT = 6;
const CLEAR_COAT_ROUGHNESS = 7;

// A map's flags, which are zero if there is none. A tiled one is a pattern of the palette's.
const TILED = 2u;
const CLAMPED = vec2u(4u, 8u);
const MIRRORED = vec2u(16u, 32u);
const SECOND_UVS = 64u;
const PIXELATED = 128u;

// Both are in finish.rs.
struct Map {
    u: vec3f,
    layer: u32,
    v: vec3f,
    flags: u32,
}

struct Finish {
    emission: vec3f,
    cutoff: f32,
    factors: vec4f,
    transmission: f32,
    normal_scale: f32,
    occlusion_strength: f32,
    has_alpha: f32,
    maps: array<Map, 8>,
}

@group(2) @binding(2) var numbers: texture_2d_array<f32>;
@group(2) @binding(3) var<storage, read> finishes: array<Finish>;

struct Surface {
    colour: vec4f,
    // The share of it that its texture leaves in place.
    present: f32,
    normal: vec3f,
    // As in `Point`.
    factors: vec4f,
    emission: vec3f,
    // What multiplies the light of the sky, and of the sun.
    occlusion: f32,
    relief: f32,
}

// The sampler always repeats.
fn wrapped(uv: vec2f, flags: u32, size: vec2f) -> vec2f {
    let folded = select(uv, 1.0 - abs(1.0 - 2.0 * fract(uv / 2.0)), (vec2u(flags) & MIRRORED) != vec2u());
    return select(folded, clamp(folded, 0.5 / size, 1.0 - 0.5 / size), (vec2u(flags) & CLAMPED) != vec2u());
}

fn base_colour(point: Point) -> vec4f {
    let flags = point.picture.y;
    let uv = wrapped(point.uvs.xy, flags & ~(MIRRORED.x | MIRRORED.y), vec2f(textureDimensions(page)));
    let texel = textureSampleBias(page, page_sampler, uv, point.picture.x, frame.sharpening);
    // Broad, faint patches hide the repeats of a tiled texture on open ground.
    let patches = textureSampleLevel(noise_map, noise_sampler, (point.position.xz + frame.eye.xz) / 173.0, 0.0).g - 0.5;
    let weathering = 1.0 + patches * vec3f(0.30, 0.22, 0.12) * f32((flags & TILED) != 0u) * saturate(point.normal.y);
    return point.colour * select(texel * vec4f(weathering, 1.0), vec4f(1.0), flags == 0u);
}

// How much more or less sun a tiled texture catches, if what is darker in it lies lower: joints, pits and grain.
fn relief(point: Point) -> f32 {
    let across = dpdx(point.position);
    let down = dpdy(point.position);
    let face = cross(across, down);
    let in_pixels = vec2f(dot(cross(frame.sun_direction, down), face), dot(cross(across, frame.sun_direction), face));
    let sunward = (in_pixels.x * dpdx(point.uvs.xy) + in_pixels.y * dpdy(point.uvs.xy)) * vec2f(textureDimensions(page));
    let step = sunward / (length(sunward) + 1e-30) * 0.5 / vec2f(textureDimensions(page));
    let here = textureSample(page, page_sampler, point.uvs.xy, point.picture.x).g;
    let next = textureSample(page, page_sampler, point.uvs.xy + step, point.picture.x).g;
    return select(1.0, clamp(1.0 + 0.8 * (here - next) / (here + 0.05), 0.5, 1.4), (point.picture.y & TILED) != 0u);
}

fn plain_surface(point: Point) -> Surface {
    let colour = base_colour(point);
    let present = saturate(colour.a / max(point.colour.a, 1e-3));
    return Surface(colour, present, normalize(point.normal), point.factors, point.emission, 1.0, relief(point));
}

// Both sets of UVs, and how they change across and down a pixel. A branch cannot ask for that.
struct Footprint {
    at: vec4f,
    across: vec4f,
    down: vec4f,
}

fn footprint(point: Point) -> Footprint {
    return Footprint(point.uvs, dpdx(point.uvs), dpdy(point.uvs));
}

// `w` is 1 for a place, and 0 for a step.
fn on_map(map: Map, uvs: vec4f, w: f32) -> vec2f {
    let uv = vec3f(select(uvs.xy, uvs.zw, (map.flags & SECOND_UVS) != 0u), w);
    return vec2f(dot(map.u, uv), dot(map.v, uv));
}

// White where there is no map.
fn texel(layers: texture_2d_array<f32>, map: Map, foot: Footprint) -> vec4f {
    if map.flags == 0u {
        return vec4f(1.0);
    }
    let size = vec2f(textureDimensions(layers));
    let uv = wrapped(on_map(map, foot.at, 1.0), map.flags, size);
    let snapped = select(uv, (floor(uv * size) + 0.5) / size, (map.flags & PIXELATED) != 0u);
    return textureSampleGrad(layers, page_sampler, snapped, map.layer, on_map(map, foot.across, 0.0), on_map(map, foot.down, 0.0));
}

// The colour with its own alpha, and the share of that which transmission leaves.
struct Covering {
    colour: vec4f,
    solidity: f32,
}

fn covering(point: Point, foot: Footprint) -> Covering {
    let finish = &finishes[point.picture.z];
    let colour = point.colour * texel(page, (*finish).maps[COLOUR], foot);
    let solidity = 1.0 - (*finish).transmission * texel(numbers, (*finish).maps[TRANSMISSION], foot).r;
    return Covering(vec4f(colour.rgb, mix(1.0, colour.a, (*finish).has_alpha)), solidity);
}

fn is_solid(point: Point, alpha: f32) -> bool {
    return alpha >= finishes[point.picture.z].cutoff;
}

fn mapped_surface(point: Point) -> Surface {
    let foot = footprint(point);
    let across = dpdx(point.position);
    let down = dpdy(point.position);
    let finish = &finishes[point.picture.z];
    var normal = normalize(point.normal);
    let map = (*finish).maps[NORMAL];
    if map.flags != 0u {
        // Schüler's cotangent frame: the directions on the surface in which U and V grow. A map's green is towards -V.
        let square = mat2x3f(cross(down, normal), cross(normal, across)) * sign(dot(across, cross(down, normal)));
        let steps = transpose(mat2x2f(on_map(map, foot.across, 0.0), on_map(map, foot.down, 0.0)));
        let u = square * steps[0];
        let v = square * steps[1];
        let tilt = (texel(numbers, map, foot).xyz * 2.0 - 1.0) * vec3f(vec2f((*finish).normal_scale), 1.0);
        let tilted = tilt.x * u / (length(u) + 1e-30) - tilt.y * v / (length(v) + 1e-30);
        normal = normalize(tilted + max(tilt.z, 0.01) * normal);
    }
    let factors = point.factors * vec4f(
        texel(numbers, (*finish).maps[METALLIC_ROUGHNESS], foot).gb,
        texel(numbers, (*finish).maps[CLEAR_COAT], foot).r,
        texel(numbers, (*finish).maps[CLEAR_COAT_ROUGHNESS], foot).g,
    );
    let emission = point.emission * texel(page, (*finish).maps[EMISSIVE], foot).rgb;
    let occlusion = mix(1.0, texel(numbers, (*finish).maps[OCCLUSION], foot).r, (*finish).occlusion_strength);
    let cover = covering(point, foot);
    let present = saturate(cover.colour.a / max(point.colour.a, 1e-3));
    return Surface(vec4f(cover.colour.rgb, cover.colour.a * cover.solidity), present, normal, factors, emission, occlusion, 1.0);
}
