// The ground with no materials: clay, contours or a wireframe.

const CLAY = vec3f(0.19, 0.165, 0.14);
const PLAIN_WATER = vec3f(0.05, 0.13, 0.22);

// How much of a pixel is on a line at each whole number. Lines too close to tell apart fade out.
fn ruled(value: f32, width_px: f32) -> f32 {
    let per_px = max(length(vec2f(dpdx(value), dpdy(value))), 1e-6);
    let distance_px = abs(value - round(value)) / per_px;
    // Level ground exactly at a line's height is no line.
    return saturate(0.5 + 0.5 * width_px - distance_px) * (1.0 - smoothstep(0.25, 0.6, per_px)) * step(2e-6, per_px);
}

@fragment
fn plain_fragment(vertex: GroundVertex) -> @location(0) u32 {
    let position_m = vertex.position_m;
    let spot = spot_at(position_m);
    let lighting = lit_closer(map_at(light_map, spot), closer_at(spot));
    let lit = light(normal_of(lighting), lighting.z, lighting.w);
    let flooded = max(smoothstep(0.45, 0.55, map_at(cover_map, spot).r), stream_at(spot, 0.0).cover);
    // Sun and sky are both coloured, which would tint one flat material.
    let shade = mix(lit, vec3f(dot(lit, vec3f(0.33))), 0.6);

    var colour = CLAY * shade;
    if paints.mode == CONTOURS {
        let altitude = saturate(altitude_of(position_m.y));
        let low = mix(vec3f(0.2, 0.36, 0.16), vec3f(0.56, 0.46, 0.24), smoothstep(0.0, 0.5, altitude));
        let tint = mix(low, vec3f(0.66, 0.62, 0.58), smoothstep(0.5, 1.0, altitude));
        let contours = (land.sea_level_m + (position_m.y - land.sea_level_m) / land.exaggeration) / land.contour_m;
        let ink = max(0.7 * ruled(contours, 0.9), ruled(contours / 5.0, 1.7));
        colour = mix(mix(tint * (0.4 + 0.45 * shade), vec3f(0.06, 0.025, 0.01), ink), PLAIN_WATER, flooded);
    } else if paints.mode == WIREFRAME {
        let quads = vertex.quads;
        let edges = max(max(ruled(quads.x, 1.0), ruled(quads.y, 1.0)), 0.4 * ruled(quads.x + quads.y, 1.0));
        colour = mix(vec3f(0.006, 0.009, 0.016), vec3f(0.1, 0.3, 0.36), edges) * (0.4 + shade);
    }
    return found_colour(colour, position_m);
}
