// What every pass that lights knows. Positions are relative to the eye, which keeps them exact far from the origin.

const PI = 3.14159265;
const MOST_LIGHTS = 32;
// The layer of the shadow maps that is drawn from straight above.
const OVERHEAD = 0;

struct Light {
    position: vec3f,
    range: f32,
    colour: vec3f,
    // Zero for one that shines all round.
    direction: vec3f,
}

// `FrameUniform` in uniform.rs.
struct Frame {
    to_clip: mat4x4f,
    // The ray through a pixel is forward + x * right + y * up, for x and y from -1 to 1.
    right: vec3f,
    near: f32,
    up: vec3f,
    time: f32,
    forward: vec3f,
    exposure: f32,
    eye: vec3f,
    visibility: f32,
    sun_direction: vec3f,
    clouds: f32,
    sun: vec3f,
    cloud_slices: u32,
    zenith: vec3f,
    light_count: u32,
    horizon: vec3f,
    cascade_count: u32,
    ground: vec3f,
    shadow_size: f32,
    sky_light: vec3f,
    occlusion_samples: u32,
    size: vec2f,
    // Added to the mipmap level of a base colour.
    sharpening: f32,
    focus: vec3f,
    cascade_ends: vec4f,
    cascade_texels: vec4f,
    to_shadow: array<mat4x4f, 5>,
    lights: array<Light, MOST_LIGHTS>,
}

// One triangle that covers the screen, at the far plane.
struct Screen {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn whole_screen(@builtin(vertex_index) index: u32) -> Screen {
    let uv = vec2f(f32(index & 2u), f32((index << 1u) & 2u));
    return Screen(vec4f(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.0, 1.0), uv);
}

// Jimenez's interleaved gradient noise, from 0 to 1.
fn dither(pixel: vec2f) -> f32 {
    return fract(52.9829189 * fract(dot(pixel, vec2f(0.06711056, 0.00583715))));
}

fn luminance(colour: vec3f) -> f32 {
    return dot(colour, vec3f(0.2126, 0.7152, 0.0722));
}
