// Particles and marks. Colours are premultiplied, so one blend serves both smoke and flame.

// `Quad` in scene.rs.
struct Quad {
    @location(0) corner_a: vec3f,
    @location(1) corner_b: vec3f,
    @location(2) corner_c: vec3f,
    @location(3) corner_d: vec3f,
    @location(4) colour_ab: vec4f,
    @location(5) colour_cd: vec4f,
    @location(6) uv_box: vec4f,
    // The texture's layer, whether it is lit, its softness, and whether it lies on a surface.
    @location(7) style: vec4f,
}

struct Fleck {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) colour: vec4f,
    // What the sun adds, where it is not in shadow.
    @location(2) sunlit: vec3f,
    @location(3) position: vec3f,
    @location(4) @interpolate(flat) style: vec4f,
}

@vertex
fn quad(@builtin(vertex_index) index: u32, quad: Quad) -> Fleck {
    let side = vec2f(f32(index & 1u), f32(index >> 1u));
    let a = quad.corner_a - frame.eye;
    let b = quad.corner_b - frame.eye;
    let c = quad.corner_c - frame.eye;
    let d = quad.corner_d - frame.eye;
    let position = mix(mix(a, b, side.x), mix(c, d, side.x), side.y);
    let centre = (a + b + c + d) / 4.0;
    let lying = quad.style.w;

    // A puff is lit as a ball that light also passes through; a mark, as the surface under it.
    let across = cross(b - a, c - a);
    let flat = normalize(across * sign(dot(across, -centre)) + vec3f(0.0, 1e-9, 0.0));
    let outward = normalize(position - centre + vec3f(1e-6));
    let behind = saturate(dot(normalize(centre), frame.sun_direction));
    let puff = 0.34 + 0.3 * dot(normalize(outward + 0.5 * flat), frame.sun_direction) + 0.25 * behind * behind;
    let sun = frame.sun * mix(puff, saturate(dot(flat, frame.sun_direction)), lying);
    let normal = normalize(mix(outward * 0.6 + vec3f(0.0, 0.7, 0.0), flat, lying));
    var light = ambient(normal) * mix(0.15, 1.0, under_open_sky(position));
    for (var lamp = 0u; lamp < frame.light_count; lamp++) {
        let offset = frame.lights[lamp].position - centre;
        light += 0.6 * frame.lights[lamp].colour * falloff(frame.lights[lamp], offset);
    }

    let lit = saturate(quad.style.y);
    let colour = mix(quad.colour_ab, quad.colour_cd, side.y) * select(1.0, unshadowed(centre, OVERHEAD), quad.style.y > 1.0);
    let fog = haze(position);
    let seen = colour.rgb * (1.0 - fog.a);
    let shaded = seen * mix(vec3f(1.0), light, lit) + fog.rgb * fog.a * colour.a;
    // Sliding a mark along its ray changes its depth and nothing else, by a share that is the same at any range.
    let drawn = position * (1.0 - 0.004 * lying);
    let uv = mix(quad.uv_box.xy, quad.uv_box.zw, side);
    let clip = frame.to_clip * vec4f(drawn, 1.0);
    return Fleck(clip, uv, vec4f(shaded, colour.a), seen * sun * lit, position, quad.style);
}

@fragment
fn fleck(fleck: Fleck) -> @location(0) vec4f {
    let texel = textureSample(page, page_sampler, fleck.uv, u32(fleck.style.x));
    let depth = dot(fleck.position, frame.forward);
    let behind = textureLoad(distance_map, vec2u(fleck.clip.xy), 0).r - depth;
    // It fades where it cuts into something, and as it nears the lens.
    let softness = fleck.style.z;
    let fade = select(1.0, saturate(behind / softness) * saturate((depth - 0.3) / (2.0 * softness)), softness > 0.0);
    // Light that has scattered through a cloud keeps a shadow on it from being black.
    let sun = mix(0.25 * (1.0 - fleck.style.w), 1.0, sunlight(fleck.position, vec3f(0.0, 1.0, 0.0), fleck.clip.xy));
    return vec4f((fleck.colour.rgb + fleck.sunlit * sun) * texel.rgb, fleck.colour.a) * (texel.a * fade);
}
