shader_type spatial;

// Give a layer a texture of your own, and lower its tint to see the texture's own colours.
group_uniforms layers;
uniform sampler2D NAME_texture : source_color, filter_linear_mipmap_anisotropic; uniform float NAME_repeat_m = 12.0; uniform float NAME_tint : hint_range(0, 1) = 1.0;

group_uniforms map;
uniform vec2 corner_m;
uniform vec2 cell_m;
uniform sampler2D colours : source_color, repeat_disable;
uniform sampler2D NAME_weights : repeat_disable;

varying vec3 place_m;
varying vec3 facing;

void vertex() {
	place_m = VERTEX;
	facing = NORMAL;
}

// From three sides, so that cliffs do not stretch it. The map's colour tints a texture of middle grey to itself.
vec3 layer(sampler2D picture, vec3 at, vec3 sides, vec3 colour, float tint) {
	vec3 own = sides.x * texture(picture, at.zy).rgb + sides.y * texture(picture, at.xz).rgb + sides.z * texture(picture, at.xy).rgb;
	return own * mix(vec3(1.0), 2.0 * colour, tint);
}

void fragment() {
	vec2 on_map = ((place_m.xz - corner_m) / cell_m + 0.5) / vec2(textureSize(colours, 0));
	vec3 colour = texture(colours, on_map).rgb;
	vec3 sides = pow(abs(facing), vec3(4.0));
	sides /= sides.x + sides.y + sides.z;
	vec4 sum = vec4(0.0);
	sum += texture(NAME_weights, on_map).r * vec4(layer(NAME_texture, place_m / NAME_repeat_m, sides, colour, NAME_tint), 1.0);
	ALBEDO = sum.rgb / max(sum.a, 0.001);
	ROUGHNESS = 1.0;
	SPECULAR = 0.1;
}
