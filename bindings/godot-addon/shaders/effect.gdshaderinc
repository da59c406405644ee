// Draws the instances of a PaddockEffect3D, whose transforms hold numbers and are not placements.
// Define RIBBON for marks, and LIT unless the shader is unshaded.

render_mode skip_vertex_transform, cull_disabled, depth_draw_never, specular_disabled;

uniform sampler2D picture : source_color, filter_linear_mipmap_anisotropic;
// Side by side in the picture.
uniform float frames = 1.0;

#ifndef RIBBON
uniform sampler2D depths : hint_depth_texture;
// Metres over which a particle fades, where it cuts into something or nears the lens.
varying flat float softness;
#endif

void vertex() {
	vec2 corner = UV;
#ifdef RIBBON
	// The columns lead from one corner to the other three.
	vec3 near = MODEL_MATRIX[0].xyz * corner.x;
	vec3 far = mix(MODEL_MATRIX[1].xyz, MODEL_MATRIX[2].xyz, corner.x);
	VERTEX = (VIEW_MATRIX * vec4(MODEL_MATRIX[3].xyz + mix(near, far, corner.y), 1.0)).xyz;
	// Along its ray, which lifts it off the road by a share that is the same at any range.
	VERTEX *= 0.996;
	NORMAL = VIEW_MATRIX[1].xyz;
	COLOR.a = mix(COLOR.a, INSTANCE_CUSTOM.x, corner.y);
	UV = vec2(corner.x / frames, mix(INSTANCE_CUSTOM.y, INSTANCE_CUSTOM.z, corner.y));
#else
	// The columns are its stretch; its size, rotation and frame; nothing; and its place.
	vec3 centre = (VIEW_MATRIX * MODEL_MATRIX[3]).xyz;
	vec3 stretch = mat3(VIEW_MATRIX) * MODEL_MATRIX[0].xyz;
	float size = MODEL_MATRIX[1].x;
	vec3 along = vec3(cos(MODEL_MATRIX[1].y), sin(MODEL_MATRIX[1].y), 0.0) * size;
	vec3 across = vec3(-along.y, along.x, 0.0);
	if (length(cross(stretch, centre)) > 1e-6) {
		along = stretch + normalize(stretch) * size;
		across = normalize(cross(stretch, centre)) * size;
	}
	vec3 outward = along * (corner.x - 0.5) + across * (0.5 - corner.y);
	VERTEX = centre + outward;
	NORMAL = normalize(normalize(outward) * 0.6 + VIEW_MATRIX[1].xyz * 0.7);
	UV = vec2((MODEL_MATRIX[1].z + corner.x) / frames, corner.y);
	softness = 0.3 * size;
#endif
}

void fragment() {
	vec4 colour = COLOR * texture(picture, UV);
	ALBEDO = colour.rgb;
	ALPHA = colour.a;
	// Both faces are lit as the front is.
	NORMAL *= FRONT_FACING ? 1.0 : -1.0;
#ifndef RIBBON
	float depth = texture(depths, SCREEN_UV).x;
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	depth = depth * 2.0 - 1.0;
#endif
	vec4 behind = INV_PROJECTION_MATRIX * vec4(SCREEN_UV * 2.0 - 1.0, depth, 1.0);
	ALPHA *= clamp((VERTEX.z - behind.z / behind.w) / softness, 0.0, 1.0);
	ALPHA *= clamp((-VERTEX.z - 0.3) / (2.0 * softness), 0.0, 1.0);
#endif
}

#if defined(LIT) && !defined(RIBBON)
// A puff is lit as a ball that light also passes through.
void light() {
	DIFFUSE_LIGHT += LIGHT_COLOR / PI * ATTENUATION * (0.5 + 0.25 * dot(NORMAL, LIGHT));
}
#endif
