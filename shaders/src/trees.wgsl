// The trees near the eye. Each is one triangle that faces it, and each instance is a grove.

const GROVE_TREES = 32u;
const TREE_SPACING_M = 8.0;
const GROVE_M = f32(GROVE_TREES) * TREE_SPACING_M;

// Further off, trees are only painted on the ground.
fn tree_range_m() -> f32 {
    return 140.0 * paint.tree_height_m;
}

struct TreeVertex {
    @builtin(position) clip: vec4f,
    // From -1 to 1 across the crown, and from 0 to 1 up the tree.
    @location(0) within: vec2f,
    @location(1) @interpolate(flat, either) foot_m: vec3f,
    @location(2) @interpolate(flat, either) colour: vec3f,
    // Sunlight, skylight, 1 for a conifer, and the share of its height that a pixel covers.
    @location(3) @interpolate(flat, either) traits: vec4f,
}

@vertex
fn trees_vertex(@builtin(vertex_index) index: u32, tile: Tile) -> TreeVertex {
    let square = vec2u(index / 3u % GROVE_TREES, index / 3u / GROVE_TREES);
    let tree = textureLoad(grove, square, 0);
    let place_m = (vec2f(tile.corner * GROVE_TREES + square) + tree.xy) * TREE_SPACING_M;
    let foot_m = vec3f(place_m.x, surface_m(place_m), place_m.y);
    let site = site_at(Spot(foot_m, 2.0));
    let distance_m = distance(foot_m, frame.eye_m);

    // A tree sinks into its painted crown at the end of the range, and makes way for the eye.
    let shows = falloff(0.7, 1.0, distance_m / tree_range_m()) * smoothstep(0.8, 1.3, distance_m / paint.tree_height_m);
    let density = tree_density(site);
    let grows = f32(tree.w < 1.1 * density - 0.05 && all(place_m < land.extent_m));
    // Conifers take over toward the tree line, and sooner where that is low. Scrub has none.
    let cold = site.altitude / max(paint.tree_line, 0.01) - paint.tree_line + 0.6 * site.broad.w;
    let is_conifer = f32(cold + fract(37.0 * tree.w) > 0.3 && paint.tree_height_m > 7.0);
    let growth = (0.55 + 0.6 * tree.z) * mix(0.75, 1.0, is_conifer) * mix(0.75, 1.0, density);
    let height_m = paint.tree_height_m * growth * shows * grows;
    let radius_m = height_m * mix(0.42, 0.23, is_conifer);

    let outline = mix(vec2f(2.1, 1.65), vec2f(1.45, 1.1), is_conifer);
    let corner = f32(index % 3u) - 1.0;
    let within = vec2f(corner * outline.x, select(-0.08, outline.y, corner == 0.0));
    let toward_eye = (frame.eye_m - foot_m) / distance_m;
    let across = normalize(vec3f(toward_eye.z, 0.0, -toward_eye.x));
    // Seen from above, it leans back so as not to be a line.
    let up = normalize(vec3f(0.0, 1.0, 0.0) - 0.7 * toward_eye * max(toward_eye.y, 0.0));
    let position_m = foot_m + across * within.x * radius_m + up * within.y * height_m;
    let colour = foliage(site, 2.0 * fract(91.0 * tree.w) - 1.0) * mix(1.25, 0.95, is_conifer);
    let traits = vec4f(site.sunlight, site.skylight, is_conifer, distance_m * frame.pixel_rad / max(height_m, 0.01));
    return TreeVertex(frame.clip_from_world * vec4f(position_m, 1.0), within, foot_m, colour, traits);
}

@fragment
fn trees_fragment(vertex: TreeVertex) -> @location(0) u32 {
    let within = vertex.within;
    let is_conifer = vertex.traits.z;
    let pixel = vertex.traits.w;
    // A conifer's boughs droop from the trunk.
    let along = mix(within * vec2f(0.42, 1.0), vec2f(0.2 * within.x, 2.0 * within.y + 0.22 * abs(within.x)), is_conifer);
    let leaves = noise(along + 0.37 * vertex.foot_m.xz, 1.1, pixel);

    let ball = (within - vec2f(0.0, 0.6)) / vec2f(1.0, 0.4);
    let cone = min((1.0 - within.y) * 1.15 * (1.0 + 0.7 * leaves.z) - abs(within.x), 6.0 * (within.y - 0.14) + leaves.w);
    let depth = mix(0.92 - length(ball) + 0.35 * leaves.z, cone, is_conifer);
    let crown = saturate(depth / (3.0 * pixel) + 0.5);
    let trunk = saturate((0.06 * (1.0 - within.y) - abs(within.x)) / (3.0 * pixel) + 0.3) * step(within.y, 0.5);
    if max(crown, trunk) < frame.least_cover {
        discard;
    }

    let toward_eye = normalize(frame.eye_m - vertex.foot_m);
    let across = normalize(vec3f(toward_eye.z, 0.0, -toward_eye.x));
    let bulge = mix(ball, vec2f(within.x / max(1.15 - within.y, 0.1), 0.5), is_conifer) - 0.8 * leaves.xy;
    let normal = normalize(across * bulge.x + vec3f(0.0, bulge.y + 0.2, 0.0) + 0.55 * toward_eye);
    // The lower boughs lie in their neighbours' shade.
    let openness = smoothstep(-0.1, 0.85, within.y + 0.3 * leaves.z);
    let lit = light(normal, vertex.traits.x * openness, vertex.traits.y * (0.5 + 0.7 * openness));
    let bark = vec3f(0.09, 0.07, 0.05) * exp(leaves.w) * (0.25 + 0.3 * vertex.traits.x);
    return found_colour(select(bark, vertex.colour * exp(0.6 * leaves.w) * lit, crown >= frame.least_cover), vertex.foot_m);
}
