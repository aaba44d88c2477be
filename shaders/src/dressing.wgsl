// What objects and roads do to everything else: their shadows, and their marks on the ground.

// All zero on bare land.
struct Dressing {
    shadow_from_world: mat4x4f,
    // The side of one repeat of each texture.
    tiles_m: array<vec4f, 3>,
    // How far from the eye objects cast shadows.
    shadow_reach_m: f32,
    shadow_texel_m: f32,
    // How many times larger than usual an object must look to get each level of detail.
    coarseness: f32,
}

@group(2) @binding(0) var<uniform> dressing: Dressing;
// Placed forest, in red.
@group(2) @binding(1) var marks_map: texture_2d<f32>;
@group(2) @binding(2) var surfaces: texture_2d_array<f32>;
@group(2) @binding(3) var shadow_map: texture_depth_2d;
@group(2) @binding(4) var nearer_to_sun: sampler_comparison;

fn planted_at(spot: Spot) -> f32 {
    if dressing.coarseness == 0.0 {
        return 0.0;
    }
    return map_at(marks_map, spot).r;
}

// The share of the sun that objects let through. Whatever is within `slack_m` casts no shadow here.
fn unshaded(position_m: vec3f, normal: vec3f, slack_m: f32) -> f32 {
    let distance_m = distance(position_m, frame.eye_m);
    if distance_m >= dressing.shadow_reach_m {
        return 1.0;
    }
    let lifted_m = position_m + 1.3 * dressing.shadow_texel_m * normal + (slack_m + 0.5 * dressing.shadow_texel_m) * land.to_sun;
    let seen = (dressing.shadow_from_world * vec4f(lifted_m, 1.0)).xyz;
    if any(abs(seen.xy) > vec2f(0.999)) {
        return 1.0;
    }
    let at = 0.5 + vec2f(0.5, -0.5) * seen.xy;
    let aside = vec2f(0.55, 0.3) / vec2f(textureDimensions(shadow_map));
    let depth = min(seen.z, 1.0);
    let lit = textureSampleCompareLevel(shadow_map, nearer_to_sun, at + aside, depth)
        + textureSampleCompareLevel(shadow_map, nearer_to_sun, at - aside, depth);
    return mix(0.5 * lit, 1.0, smoothstep(0.75, 1.0, distance_m / dressing.shadow_reach_m));
}

// The floor of a placed forest, which becomes its canopy as the trees grow too small to draw.
fn marked(open: Material, site: Site, grain: vec4f) -> Material {
    if site.planted <= 0.0 {
        return open;
    }
    let distance_m = distance(site.spot.position_m, frame.eye_m);
    let far = smoothstep(1.0, 7.0, distance_m * frame.pixel_rad * dressing.coarseness);
    let crown = tiled(crown_tile, site.spot.position_m.xz, GROVE_M, site.spot.pixel_m);
    let leaves = foliage(site, far * crown.w) * exp(0.3 * grain.z + 0.3 * far * crown.z);
    let slope = mix(open.slope, level_slope(1.2 * crown.xy + 0.35 * grain.xy), far);
    return layered(open, leaves, slope, site.planted * mix(0.4, 1.0, far));
}
