// What the renderer binds. Positions are metres: x east, y up, z south. Colours are linear.

struct Frame {
    clip_from_world: mat4x4f,
    // The ray through a pixel is `forward + x * right + y * up`, for x and y from -1 to 1.
    forward: vec4f,
    right: vec4f,
    up: vec4f,
    eye_m: vec3f,
    mode: u32,
}

const CONTOURS = 2u;
const WIREFRAME = 3u;

// A square of the mesh. Its vertices are a grid with one more ring than it has quads for.
struct Tile {
    // Its north-west sample.
    @location(0) corner: vec2u,
    // Samples from one vertex to the next.
    @location(1) step: u32,
    // For a wall: north, south, west or east.
    @location(2) side: u32,
}

const TILE_QUADS = 32u;
const TILE_ROW = TILE_QUADS + 3u;

struct Land {
    meadow: vec4f,
    upland: vec4f,
    forest: vec4f,
    rock: vec4f,
    strata: vec4f,
    sand: vec4f,
    to_sun: vec4f,
    extent_m: vec2f,
    sea_level_m: f32,
    // The materials' bands run from the floor, at altitude 0, to the summit, at 1.
    floor_m: f32,
    summit_m: f32,
    // The bottom of the walls.
    base_m: f32,
    tree_line: f32,
    snow_line: f32,
    // 1 if the sea goes on to the horizon.
    open_sea: f32,
    banding: f32,
    // How many times their true size heights above the sea are.
    exaggeration: f32,
    // The true height from one contour to the next.
    contour_m: f32,
}

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var<uniform> land: Land;
// One texel for each vertex of the finest mesh.
@group(0) @binding(2) var heights_m: texture_2d<f32>;
// The normal's x and z, sunlight, and skylight.
@group(0) @binding(3) var light_map: texture_2d<f32>;
// Water (0.5 at the shore), nearness to a sea's or a lake's shore, wetness, and convexity (0.5 if flat).
@group(0) @binding(4) var cover_map: texture_2d<f32>;
// Tiling fractal noise: its slope in x and y, its value, and an unrelated value.
@group(0) @binding(5) var noise_tile: texture_2d<f32>;
@group(0) @binding(6) var clamped: sampler;
@group(0) @binding(7) var repeated: sampler;

fn map_width_m() -> f32 {
    return max(land.extent_m.x, land.extent_m.y);
}

// Noise from -1 to 1. Details are sized by the map, as a small map has the shapes of a larger one.
fn noise(position_m: vec2f, repeats_per_map: f32) -> vec4f {
    return 2.0 * textureSample(noise_tile, repeated, position_m * repeats_per_map / map_width_m()) - 1.0;
}

// Noise that is laid on from above or from the side, whichever the ground faces, so cliffs do not stretch it.
fn solid_noise(position_m: vec3f, normal: vec3f, repeats_per_map: f32) -> vec4f {
    let facing = normalize(pow(abs(normal), vec3f(4.0)));
    return facing.x * noise(position_m.zy, repeats_per_map)
        + facing.y * noise(position_m.xz, repeats_per_map)
        + facing.z * noise(position_m.xy, repeats_per_map);
}

// Where a vertex of the mesh lies, on the sea bed if it is under the sea.
fn mesh_position_m(vertex: vec2u) -> vec3f {
    let across_m = vec2f(vertex) / vec2f(textureDimensions(heights_m) - 1u) * land.extent_m;
    return vec3f(across_m.x, textureLoad(heights_m, vertex, 0).r, across_m.y);
}

// The sample under a vertex of a tile. The outer ring, and whatever is off the map, repeats the edge.
fn sample_of(tile: Tile, vertex: vec2u) -> vec2u {
    let within = clamp(vertex, vec2u(1u), vec2u(TILE_QUADS + 1u)) - 1u;
    return min(tile.corner + within * tile.step, textureDimensions(heights_m) - 1u);
}
