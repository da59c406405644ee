// Scenery, vehicles and characters: glTF's metallic-roughness material, with a clear coat.

struct View {
    to_clip: mat4x4f,
}

@group(0) @binding(0) var<uniform> view: View;
// For each figure, three rows for each joint, then a shift of UVs with the material that it is for, then each
// material's colour and the gain of its emission.
@group(0) @binding(1) var<storage, read> figures: array<vec4f>;

struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec4i,
    @location(2) uvs: vec4f,
    @location(3) colour: vec4f,
}

struct Instance {
    @location(6) row_x: vec4f,
    @location(7) row_y: vec4f,
    @location(8) row_z: vec4f,
    // Where its joints and its materials start in `figures`.
    @location(9) starts: vec2u,
}

struct Influence {
    @location(10) joints: vec4u,
    @location(11) weights: vec4f,
}

struct Point {
    @builtin(position) @invariant clip: vec4f,
    @location(0) position: vec3f,
    // Multisampling may shade at a point outside a thin triangle, where these would run wild.
    @location(1) @interpolate(perspective, centroid) normal: vec3f,
    @location(2) @interpolate(perspective, centroid) colour: vec4f,
    @location(3) uvs: vec4f,
    // Enough of its finish to draw a material that has only a colour texture, with no lookup for each pixel.
    // Roughness, metalness, the clear coat and its roughness; then the texture's layer and flags, and the material.
    @location(4) @interpolate(flat) factors: vec4f,
    @location(5) @interpolate(flat) picture: vec3u,
    @location(6) @interpolate(flat) emission: vec3f,
}

fn placed(instance: Instance, local: vec4f) -> vec3f {
    return local * mat3x4f(instance.row_x, instance.row_y, instance.row_z);
}

fn skin(instance: Instance, influence: Influence) -> mat3x4f {
    var rows = mat3x4f();
    for (var index = 0; index < 4; index++) {
        let at = instance.starts.x + 3u * influence.joints[index];
        rows += mat3x4f(figures[at], figures[at + 1u], figures[at + 2u]) * influence.weights[index];
        if dot(influence.weights.yzw, vec3f(1.0)) == 0.0 {
            break;
        }
    }
    return rows * (1.0 / dot(influence.weights, vec4f(1.0)));
}

fn point(vertex: Vertex, position: vec3f, normal: vec3f, material: vec4f) -> Point {
    let colour = vec4f(vertex.colour.rgb * vertex.colour.rgb * material.rgb, vertex.colour.a * select(1.0, -material.a, material.a < 0.0));
    let finish = &finishes[vertex.normal.w];
    let picture = vec3u((*finish).maps[COLOUR].layer, (*finish).maps[COLOUR].flags, u32(vertex.normal.w));
    let clip = view.to_clip * vec4f(position, 1.0);
    let emission = (*finish).emission * max(material.a, 0.0);
    return Point(clip, position, normalize(normal), colour, vertex.uvs, (*finish).factors, picture, emission);
}

@vertex
fn rigid(vertex: Vertex, instance: Instance) -> Point {
    let normal = placed(instance, vec4f(vec3f(vertex.normal.xyz), 0.0));
    return point(vertex, placed(instance, vec4f(vertex.position, 1.0)), normal, vec4f(1.0));
}

@vertex
fn jointed(vertex: Vertex, instance: Instance, influence: Influence) -> Point {
    let rows = skin(instance, influence);
    let position = placed(instance, vec4f(vec4f(vertex.position, 1.0) * rows, 1.0));
    let normal = placed(instance, vec4f(vec4f(vec3f(vertex.normal.xyz), 0.0) * rows, 0.0));
    let shift = figures[instance.starts.y - 1u];
    var shifted = vertex;
    shifted.uvs += vec4f(shift.xy * f32(i32(shift.z) == vertex.normal.w), 0.0, 0.0);
    return point(shifted, position, normal, figures[instance.starts.y + u32(vertex.normal.w)]);
}

@vertex
fn rigid_depth(@location(0) position: vec3f, instance: Instance) -> @builtin(position) @invariant vec4f {
    return view.to_clip * vec4f(placed(instance, vec4f(position, 1.0)), 1.0);
}

@vertex
fn jointed_depth(@location(0) position: vec3f, instance: Instance, influence: Influence)
    -> @builtin(position) @invariant vec4f {
    return view.to_clip * vec4f(placed(instance, vec4f(vec4f(position, 1.0) * skin(instance, influence), 1.0)), 1.0);
}

fn fresnel(cosine: f32) -> f32 {
    let grazing = 1.0 - cosine;
    let squared = grazing * grazing;
    return squared * squared * grazing;
}

// GGX's distribution times Hammon's fit of Smith's visibility, scaled by pi as the lights are.
fn highlight(roughness: f32, normal_half: f32, normal_light: f32, normal_view: f32) -> f32 {
    let alpha = roughness * roughness;
    let spread = alpha / (normal_half * normal_half * (alpha * alpha - 1.0) + 1.0);
    let visibility = 0.5 / (mix(2.0 * normal_light * normal_view, normal_light + normal_view, alpha) + 1e-4);
    return min(spread * spread * visibility, 300.0);
}

// Karis's fit of the share of its surroundings that a rough surface mirrors.
fn mirrored(specular: vec3f, roughness: f32, normal_view: f32) -> vec3f {
    let fit = roughness * vec4f(-1.0, -0.0275, -0.572, 0.022) + vec4f(1.0, 0.0425, 1.04, -0.04);
    let edge = min(fit.x * fit.x, exp2(-9.28 * normal_view)) * fit.x + fit.y;
    return specular * (fit.z - 1.04 * edge) + max(fit.w + 1.04 * edge, 0.0);
}

// The lamps' light on a matte surface, and their glints on one of this roughness.
fn lamplight(position: vec3f, normal: vec3f, roughness: f32) -> mat2x3f {
    var sum = mat2x3f();
    for (var index = 0u; index < frame.light_count; index++) {
        let light = frame.lights[index];
        let offset = light.position - position;
        let squared = dot(offset, offset);
        let to_light = offset * inverseSqrt(squared);
        let arriving = light.colour * falloff(light, offset);
        let facing = saturate(dot(normal, to_light));
        let normal_half = saturate(dot(normal, normalize(to_light - normalize(position))));
        // The constant part stands for the light that bounces, which is all that a tunnel's roof gets.
        sum += mat2x3f(arriving * (facing + 0.1), arriving * facing * highlight(roughness, normal_half, 0.7, 0.7));
    }
    return sum;
}

struct Shade {
    // Light from within the surface, and light off it. Glass lets the first through and keeps the second.
    body: vec3f,
    gloss: vec3f,
    // The share of the light from behind that is mirrored away.
    mirror: f32,
}

fn shade(point: Point, surface: Surface, near_and_sky: vec2f) -> Shade {
    let colour = surface.colour.rgb;
    let normal = surface.normal;
    let openness = near_and_sky * vec2f(surface.occlusion, 1.0);
    let to_eye = -normalize(point.position);
    let normal_view = clamp(abs(dot(normal, to_eye)), 1e-3, 1.0);
    let metalness = surface.factors.y;
    // A highlight narrower than a pixel would sparkle, so it widens where the normal turns quickly.
    let turning = min(sqrt(length(fwidth(normalize(point.normal)))) * 0.55, 0.45);
    let stated = surface.factors.x;
    let roughness = max(max(stated, 0.07), turning);
    let coat = surface.factors.z;
    let diffuse = colour * (1.0 - metalness);
    // A rough surface hides part of its own sheen, without which dark colours would look dusty.
    let specular = mix(vec3f(0.04 - 0.025 * stated), colour, metalness);

    let normal_light = saturate(dot(normal, frame.sun_direction));
    let sun = frame.sun * normal_light * surface.relief * sunlight(point.position, normalize(point.normal), point.clip.xy);
    let half = normalize(to_eye + frame.sun_direction);
    let normal_half = saturate(dot(normal, half));
    let glancing = fresnel(saturate(dot(to_eye, half)));
    var body = sun * diffuse;
    let sheen = mix(specular, vec3f(1.0), glancing * (1.0 - 0.7 * roughness));
    var gloss = sun * (sheen * highlight(roughness, normal_half, normal_light, normal_view)
        + coat * mix(0.04, 1.0, glancing) * highlight(max(max(surface.factors.w, 0.07), turning), normal_half, normal_light, normal_view));

    // Some light still bounces into the most covered place.
    let open_sky = mix(0.1, 1.0, openness.y);
    body += diffuse * ambient(normal) * open_sky * openness.x;
    let reflected = reflect(-to_eye, normal);
    let blur = mix(max(stated, turning * 0.7), max(turning * 0.5, surface.factors.w - 0.09), coat);
    let around = surroundings(point.position, reflected, blur, open_sky);
    let blurred = mix(around, ambient(reflected) * open_sky, coat * saturate(roughness * 1.6));
    let share = mirrored(specular, roughness, normal_view);
    let coat_share = coat * mix(0.035, 0.55, fresnel(normal_view));
    body *= 1.0 - coat_share;
    gloss += (blurred * share * (1.0 - coat * (1.0 - metalness)) + around * coat_share) * openness.x;

    let lamps = lamplight(point.position, normal, max(roughness * (1.0 - 0.4 * coat), 0.17));
    // Lamps cast no shadows, so occlusion counts three times over, to keep a car on the road.
    let unshaded = openness.x * openness.x * openness.x;
    return Shade(body + lamps[0] * diffuse * unshaded, gloss + lamps[1] * specular * unshaded, share.g);
}

// Half floats overflow, and one very bright sample would undo the smoothing of an edge.
const BRIGHTEST = vec3f(40.0);

fn solid(point: Point, surface: Surface) -> vec4f {
    let lit = shade(point, surface, textureSampleLevel(openness_map, noise_sampler, point.clip.xy / frame.size, 0.0).rg);
    let fog = haze(point.position);
    return vec4f(min(mix(lit.body + lit.gloss + surface.emission, fog.rgb, fog.a), BRIGHTEST), 1.0);
}

fn seen_through(point: Point, surface: Surface) -> vec4f {
    let lit = shade(point, surface, vec2f(1.0, under_open_sky(point.position)));
    let alpha = surface.colour.a;
    // Glass within reach is seen from the inside, where it mirrors a dark cabin and the eye has got used to its tint.
    let outside = smoothstep(1.3, 2.2, length(point.position));
    let tint = alpha * mix(alpha, 1.0, outside);
    // Where a texture cuts the surface away, there is nothing to mirror with.
    // Blended metal is a gauze and not a pane: it mirrors only as much as it covers.
    let metalness = surface.factors.y;
    let opacity = mix(tint, 1.0, lit.mirror * (1.0 - metalness) * surface.present * outside);
    let fog = haze(point.position);
    // A pane mirrors from both its faces.
    let light = lit.body * tint + (lit.gloss * mix(2.0 - alpha, alpha, metalness) * outside + surface.emission) * surface.present;
    return vec4f(min(mix(light, fog.rgb * opacity, fog.a), BRIGHTEST), opacity);
}

// For the probe, in which everything is matte.
fn matte(point: Point, light: vec3f, colour: vec3f) -> vec4f {
    let normal = normalize(point.normal);
    let cascade = max(frame.cascade_count - 2u, 1u);
    let lifted = point.position + normal * 2.5 * frame.cascade_texels[cascade];
    let sun = frame.sun * saturate(dot(normal, frame.sun_direction)) * unshadowed(lifted, cascade + 1u);
    let sky = ambient(normal) * mix(0.1, 0.85, unshadowed(point.position + normal * 1.2, OVERHEAD));
    return vec4f(min(colour * (sun + sky + lamplight(point.position, normal, 1.0)[0]) + light, BRIGHTEST), 1.0);
}

@fragment
fn opaque(point: Point) -> @location(0) vec4f {
    return solid(point, plain_surface(point));
}

@fragment
fn opaque_mapped(point: Point) -> @location(0) vec4f {
    let surface = mapped_surface(point);
    let light = solid(point, surface);
    if !is_solid(point, surface.colour.a) {
        discard;
    }
    return light;
}

@fragment
fn cut_out(point: Point) {
    let cover = covering(point, footprint(point));
    if !is_solid(point, cover.colour.a * cover.solidity) {
        discard;
    }
}

@fragment
fn blended(point: Point) -> @location(0) vec4f {
    return seen_through(point, plain_surface(point));
}

// What is solid of it has been drawn already.
@fragment
fn blended_mapped(point: Point) -> @location(0) vec4f {
    let surface = mapped_surface(point);
    return seen_through(point, surface) * f32(!is_solid(point, surface.colour.a));
}

@fragment
fn reflected(point: Point) -> @location(0) vec4f {
    return matte(point, point.emission, base_colour(point).rgb);
}

@fragment
fn reflected_mapped(point: Point) -> @location(0) vec4f {
    let foot = footprint(point);
    let cover = covering(point, foot);
    if !is_solid(point, cover.colour.a * cover.solidity) {
        discard;
    }
    return matte(point, point.emission * texel(page, finishes[point.picture.z].maps[EMISSIVE], foot).rgb, cover.colour.rgb);
}
