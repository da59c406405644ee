// A gradient, the sun, and a layer of cumulus. It does not move, so Godot works out its light only once.
shader_type sky;

uniform vec3 zenith : source_color = vec3(0.35, 0.55, 0.84);
uniform vec3 horizon : source_color = vec3(0.81, 0.87, 0.95);
// The light that comes back from below.
uniform vec3 ground : source_color = vec3(0.51, 0.51, 0.44);
uniform float clouds : hint_range(0.0, 1.0) = 0.4;
uniform sampler2D billows : hint_default_black, filter_linear_mipmap, repeat_enable;

const int SLICES = 16;
// Radians from the sun's centre to its edge.
const float SUN_RADIUS = 0.009;

// The Compatibility renderer gives and takes sRGB.
vec3 to_light(vec3 colour) {
	return CURRENT_RENDERER == RENDERER_COMPATIBILITY ? pow(colour, vec3(2.2)) : colour;
}

vec3 from_light(vec3 light) {
	return CURRENT_RENDERER == RENDERER_COMPATIBILITY ? pow(light, vec3(1.0 / 2.2)) : light;
}

// How far into a cloud a point is, at this share of the layer's height. Each is a dome on a rounded base.
float cloud_depth(vec2 at, float height, float blur) {
	float base = clamp(1.0 - height * 5.0, 0.0, 1.0);
	float level = 0.78 - 0.55 * clouds + 0.3 * height * height + 0.07 * base * base;
	return max(textureLod(billows, at, blur).r - level, 0.0);
}

// Premultiplied. The layer is a stack of slices, which curves down as the Earth does.
vec4 cumulus(vec3 direction, vec3 to_sun, vec3 lit, vec3 shaded, float jitter) {
	vec4 sum = vec4(0.0);
	for (int slice = 0; slice < SLICES; slice++) {
		float height = (float(slice) + jitter) / float(SLICES);
		vec2 at = direction.xz * (0.1 + 0.025 * height) / (max(direction.y, 0.0) + 0.11) + vec2(0.31, 0.57);
		float depth = cloud_depth(at, height, 0.0);
		float sunward = cloud_depth(at + to_sun.xz * 0.011, height + 0.4 * to_sun.y, 2.0);
		float light = exp(-9.0 * sunward - 4.0 * depth * (1.0 - height)) * (0.8 + 0.5 * height);
		float opacity = 1.0 - exp(-depth * (depth + 0.015) * 2000.0 / float(SLICES));
		sum += vec4(mix(shaded, lit, light), 1.0) * opacity * (1.0 - sum.a);
	}
	return sum;
}

void sky() {
	vec3 sun = LIGHT0_ENABLED ? to_light(LIGHT0_COLOR) * LIGHT0_ENERGY : vec3(0.0);
	float low = 1.0 - clamp(EYEDIR.y, 0.0, 1.0);
	float thick = 0.45 * pow(low, 3.0) + 0.55 * pow(low, 10.0);
	float towards = clamp(dot(EYEDIR, LIGHT0_DIRECTION), 0.0, 1.0);
	// Green thickens sooner than red, so the blue pales through turquoise and not through lilac.
	vec3 clear = mix(to_light(zenith), to_light(horizon), thick + thick * (1.0 - thick) * vec3(-0.3, 0.15, 0.7));
	clear += sun * (0.07 * towards * towards * thick + 0.09 * pow(towards, 8.0) * (0.4 + thick));
	if (!AT_CUBEMAP_PASS) {
		float off_sun = distance(EYEDIR, LIGHT0_DIRECTION);
		clear += sun * (30.0 * (1.0 - smoothstep(0.8, 1.2, off_sun / SUN_RADIUS)) + 0.7 * exp(-off_sun * 22.0));
	}
	vec3 sky_light = mix(to_light(zenith), to_light(horizon), 0.55) * 0.9;
	// Interleaved gradient noise (Jimenez, 2014) hides the gaps between the slices.
	float jitter = 0.2 + 0.6 * fract(52.9829189 * fract(dot(FRAGCOORD.xy, vec2(0.06711056, 0.00583715))));
	vec4 cloud = cumulus(EYEDIR, LIGHT0_DIRECTION, sun * 0.6 + sky_light * 0.55, sky_light + sun * 0.08, jitter);
	// Far clouds sink into the haze.
	cloud *= smoothstep(0.005, 0.17, EYEDIR.y) * step(0.001, clouds);
	// The eye sees land fade into haze.
	vec3 land = mix(to_light(ground), to_light(horizon), 0.5);
	float below = clamp(-EYEDIR.y * 5.0, 0.0, 1.0);
	if (AT_CUBEMAP_PASS) {
		// Paint mirrors a dark skyline, which stands in for the scenery.
		float skyline = 0.16 * textureLod(billows, normalize(EYEDIR.xz + 1e-6) * 0.3, 1.0).r;
		land = to_light(ground) * mix(0.3, 1.0, below);
		below = smoothstep(-0.01, 0.01, skyline - EYEDIR.y);
	}
	COLOR = from_light(mix(clear * (1.0 - cloud.a) + cloud.rgb, land, below));
}
