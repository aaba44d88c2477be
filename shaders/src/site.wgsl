// What a place on the land is like, which decides what covers it. Exports follow the same rules, in
// scenery's `site.rs`.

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
    // From the map of marks.
    marks: vec3f,
}

fn normal_of(lighting: vec4f) -> vec3f {
    let lean = 2.0 * lighting.xy - 1.0;
    return vec3f(lean.x, sqrt(max(1.0 - dot(lean, lean), 0.0)), lean.y);
}

fn site_at(head_on: Spot) -> Site {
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
        stream_at(head_on, tufts.z), broad, fine, tufts, marks_at(head_on),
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

// Positive where rock shows: on cliffs and ribs, and ever more above the trees.
fn exposure(site: Site) -> f32 {
    let alpine = smoothstep(0.0, 0.45, site.altitude - paint.tree_line);
    let steepest_soil = 0.72 + 0.65 * paint.woodland - 0.25 * paint.banding - 0.5 * alpine;
    return site.slope + 0.3 * site.convexity + 0.2 * site.fine.w - steepest_soil;
}

// Positive where snow lies. It lasts in gullies and on north faces, and slides off cliffs.
fn snowiness(site: Site) -> f32 {
    let cold = site.altitude - 0.13 * site.convexity + 0.08 * site.wetness - 0.1 * site.normal.z;
    return cold + 0.06 * site.broad.z + 0.05 * site.fine.w - paint.snow_line - 0.28 * max(site.slope - 0.9, 0.0);
}

// From 1 on the sand to 0 inland.
fn beach(site: Site) -> f32 {
    let above_sea = (site.spot.position_m.y - land.sea_level_m) / (land.exaggeration * map_width_m());
    let low = falloff(0.0006, 0.0016, above_sea + 0.0006 * site.broad.z);
    return smoothstep(0.6, 0.9, site.shore + 0.2 * site.fine.w) * low * falloff(0.25, 0.5, site.slope);
}

// The share of a grove's trees that grow. They leave level land to meadows, line the streams, and
// climb highest in sheltered places.
fn tree_density(site: Site) -> f32 {
    let below_line = paint.tree_line - site.altitude - 0.1 * site.convexity + 0.1 * site.broad.z + 0.1 * site.fine.w;
    let shelter = 0.3 * site.wetness - 0.25 * site.convexity - 0.15 * site.normal.z + 0.5 * site.stream.nearness;
    let suits = 0.45 * site.broad.z + 0.3 * site.fine.z + 1.3 * min(site.slope, 0.35) + shelter;
    let wood = smoothstep(-0.12, 0.14, suits + paint.woodland - 0.8) + 0.12 * smoothstep(-0.5, 0.3, suits);
    // Crowns would hide a narrow river.
    let bank_m = 0.6 * site.stream.half_width_m + 1.0 + min(2.0 * site.stream.half_width_m, 8.0);
    let past_bank = smoothstep(0.5 * bank_m, bank_m, site.stream.distance_m);
    let is_dry = falloff(-0.25, -0.1, site.flooding) * past_bank;
    let has_soil = falloff(-0.15, 0.1, exposure(site)) * (1.0 - beach(site));
    let is_wild = saturate(1.0 - site.marks.b - 3.0 * site.marks.g);
    return saturate(wood) * smoothstep(-0.07, 0.06, below_line) * step(0.5, paint.tree_height_m) * is_dry * has_soil * is_wild;
}
