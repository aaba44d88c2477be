// What a place on the land is like. What covers it is worked out once, in scenery's `cover.rs`, and only read here.

struct Stream {
    // From its bank; negative in the water.
    distance_m: f32,
    half_width_m: f32,
    // How much of the pixel is water.
    cover: f32,
    // From 1 beside a large river to 0 out of its reach.
    nearness: f32,
}

// Its bank is moved by `raggedness`, from -1 to 1.
fn stream_at(spot: Spot, raggedness: f32) -> Stream {
    let nearest = map_at(stream_map, spot);
    // The way to the middle blends exactly between texels, however thin the stream. Between two
    // streams it also passes through zero, which its length rules out.
    let texel_m = land.extent_m.x / f32(textureDimensions(stream_map).x);
    let middle_m = max(length(2.0 * nearest.xy - 1.0) * land.stream_reach_m, nearest.z * land.stream_reach_m - 0.8 * texel_m);
    let half_width_m = nearest.w * land.stream_reach_m * (1.0 + 0.3 * raggedness);
    // From far off it is drawn wider, or a river would vanish from the overview. A wide map's are the thinnest.
    let bold_m = half_width_m * sqrt(max(map_width_m() / 16000.0, 1.0));
    let drawn_m = clamp(0.9 * spot.pixel_m, half_width_m, 2.5 * bold_m);
    let cover = saturate((drawn_m - middle_m) / spot.pixel_m + 0.5) * saturate(3.0 * bold_m / spot.pixel_m);
    let nearness = falloff(0.0, 1.0, nearest.z) * smoothstep(0.0, 0.0008, bold_m / map_width_m());
    return Stream(middle_m - half_width_m, half_width_m, cover, nearness);
}

struct Site {
    spot: Spot,
    normal: vec3f,
    sunlight: f32,
    skylight: f32,
    altitude: f32,
    slope: f32,
    // Positive in the sea or a lake.
    flooding: f32,
    shore: f32,
    wetness: f32,
    convexity: f32,
    stream: Stream,
    // Noise at two scales. They are sized by the map, as a small map has the shapes of a larger one.
    broad: vec4f,
    fine: vec4f,
    // Noise the size of bushes, at any size of map.
    tufts: vec4f,
    // How much of it is under placed trees.
    planted: f32,
    // The first two layers of `material_maps`.
    weights: vec4f,
    plain: vec4f,
}

fn normal_of(lighting: vec4f) -> vec3f {
    let lean = 2.0 * lighting.xy - 1.0;
    return vec3f(lean.x, sqrt(max(1.0 - dot(lean, lean), 0.0)), lean.y);
}

fn palette_at(spot: Spot) -> Palette {
    let shares = materials_at(spot, 2u);
    var mixed = paints.palettes[0];
    var total = saturate(1.0 - dot(shares, vec4f(1.0)));
    for (var climate = 0; climate < 4 && total < 0.999; climate++) {
        let other = paints.palettes[climate + 1];
        total += shares[climate];
        let share = shares[climate] / max(total, 1e-4);
        mixed = Palette(
            mix(mixed.meadow, other.meadow, share), mix(mixed.upland, other.upland, share), mix(mixed.forest, other.forest, share),
            mix(mixed.rock, other.rock, share), mix(mixed.strata, other.strata, share), mix(mixed.sand, other.sand, share),
            mix(mixed.tree_line, other.tree_line, share), mix(mixed.snow_line, other.snow_line, share),
            mix(mixed.banding, other.banding, share), mix(mixed.tree_height_m, other.tree_height_m, share),
            mix(mixed.woodland, other.woodland, share),
        );
    }
    return mixed;
}

fn site_at(head_on: Spot) -> Site {
    paint = palette_at(head_on);
    let closer = closer_at(head_on);
    let lighting = lit_closer(map_at(light_map, head_on), closer);
    let normal = normal_of(lighting);
    let spot = foreshortened(head_on, normal);
    let broad = turned_noise(spot, map_width_m() / 1.3, vec2f(1.0, 0.0));
    let fine = turned_noise(spot, map_width_m() / 7.9, vec2f(0.8, 0.6));
    let tufts = turned_noise(spot, 53.0, vec2f(0.92, -0.39));
    let cover = map_at(cover_map, head_on);
    let slope = length(normal.xz) / max(normal.y, 0.05) / land.exaggeration;
    return Site(
        spot, normal, lighting.z, lighting.w, altitude_of(spot.position_m.y), slope,
        flooded_closer(cover.r - 0.5 + 0.05 * fine.z + 0.02 * tufts.z, closer), cover.g, cover.b, 2.0 * cover.a - 1.0,
        stream_at(head_on, tufts.z), broad, fine, tufts, planted_at(head_on),
        closer.weights + (1.0 - closer.share) * materials_at(head_on, 0u), closer.plain + (1.0 - closer.share) * materials_at(head_on, 1u),
    );
}

// Noise from the size of a copse down to that of a leaf.
fn grain_at(site: Site) -> vec4f {
    let copses = turned_noise(site.spot, map_width_m() / 47.0, vec2f(0.28, 0.96));
    return copses + 0.8 * site.tufts + 0.6 * turned_noise(site.spot, 6.1, vec2f(0.6, 0.8));
}

fn is_water(site: Site) -> bool {
    return site.flooding > 0.0 || site.stream.cover > frame.least_cover;
}

// The share of a grove's trees that grow.
fn tree_density(site: Site) -> f32 {
    // Crowns would hide a narrow river.
    let bank_m = 0.6 * site.stream.half_width_m + 1.0 + min(2.0 * site.stream.half_width_m, 8.0);
    let is_dry = falloff(-0.25, -0.1, site.flooding) * smoothstep(0.5 * bank_m, bank_m, site.stream.distance_m);
    return site.weights.x * step(0.5, paint.tree_height_m) * is_dry * saturate(1.0 - 3.0 * site.planted);
}
