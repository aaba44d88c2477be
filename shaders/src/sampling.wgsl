// Reading the maps and the tiles. Each read names its own mipmap, as neighbouring pixels may show
// places that are far apart.

// What one pixel shows.
struct Spot {
    position_m: vec3f,
    pixel_m: f32,
}

fn spot_at(position_m: vec3f) -> Spot {
    return Spot(position_m, distance(position_m, frame.eye_m) * frame.pixel_rad);
}

// A pixel covers more of a surface that it meets at a low angle.
fn foreshortened(spot: Spot, normal: vec3f) -> Spot {
    let facing = abs(dot(normal, normalize(frame.eye_m - spot.position_m)));
    return Spot(spot.position_m, spot.pixel_m * inverseSqrt(facing + 0.02));
}

// The map's edges pass through the centres of the outermost texels.
fn map_at(map: texture_2d<f32>, spot: Spot) -> vec4f {
    let texels = vec2f(textureDimensions(map));
    let per_m = (texels - 1.0) / land.extent_m;
    return textureSampleLevel(map, clamped, (spot.position_m.xz * per_m + 0.5) / texels, log2(spot.pixel_m * per_m.x) - 0.6);
}

fn materials_at(spot: Spot, layer: u32) -> vec4f {
    let texels = vec2f(textureDimensions(material_maps));
    let per_m = (texels - 1.0) / land.extent_m;
    return textureSampleLevel(material_maps, clamped, (spot.position_m.xz * per_m + 0.5) / texels, layer, log2(spot.pixel_m * per_m.x) - 0.6);
}

// From -1 to 1, for a tile that repeats every `side_m`.
fn tiled(tile: texture_2d<f32>, position_m: vec2f, side_m: f32, pixel_m: f32) -> vec4f {
    let level = log2(max(pixel_m * f32(textureDimensions(tile).x) / side_m, 1.0)) - 0.6;
    return 2.0 * textureSampleLevel(tile, repeated, position_m / side_m, level) - 1.0;
}

fn noise(position_m: vec2f, side_m: f32, pixel_m: f32) -> vec4f {
    return tiled(noise_tile, position_m, side_m, pixel_m);
}

// Noise on the ground, turned by the unit vector `turn`. Layers that differ in size and in turn never
// repeat together.
fn turned_noise(spot: Spot, side_m: f32, turn: vec2f) -> vec4f {
    let rotation = mat2x2f(turn, vec2f(-turn.y, turn.x));
    let value = noise(rotation * spot.position_m.xz, side_m, spot.pixel_m);
    return vec4f(value.xy * rotation, value.zw);
}

// `normal`, on a surface that is roughened by `slope`.
fn bumped(normal: vec3f, slope: vec3f) -> vec3f {
    return normalize(normal - slope + normal * dot(normal, slope));
}

fn level_slope(slope: vec2f) -> vec3f {
    return vec3f(slope.x, 0.0, slope.y);
}
