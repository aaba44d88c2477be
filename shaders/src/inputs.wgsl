// What the renderer binds. Positions are metres: x east, y up, z south. Colours are linear.

struct Frame {
    clip_from_world: mat4x4f,
    // The ray through a pixel is `forward + x * right + y * up`, for x and y from -1 to 1.
    right: vec4f,
    up: vec4f,
    forward: vec3f,
    // How much of a pixel a thin thing must cover to show. It differs from one sample to the next.
    least_cover: f32,
    eye_m: vec3f,
    // The angle that a pixel covers.
    pixel_rad: f32,
}

const CONTOURS = 2u;
const WIREFRAME = 3u;

// A square of the mesh. Its vertices are a grid with one more ring than it has quads for.
struct Tile {
    // Its north-west sample; or for a grove, how many lie to its west and north.
    @location(0) corner: vec2u,
    // Samples from one vertex to the next.
    @location(1) step: u32,
    // For a wall: north, south, west or east.
    @location(2) side: u32,
    // 0 on the whole map's samples, and otherwise the inset that it is of.
    @location(3) depth: u32,
}

const TILE_QUADS = 32u;
const TILE_ROW = TILE_QUADS + 3u;

struct Land {
    to_sun: vec3f,
    // 1 if the sea goes on to the horizon.
    open_sea: f32,
    sunlight: vec3f,
    // The bottom of the walls.
    base_m: f32,
    extent_m: vec2f,
    sea_level_m: f32,
    // The materials' bands run from the floor, at altitude 0, to the summit, at 1.
    floor_m: f32,
    summit_m: f32,
    // How many times their true size heights above the sea are.
    exaggeration: f32,
    // The true height from one contour to the next.
    contour_m: f32,
    // The distance that 1 stands for in the stream map.
    stream_reach_m: f32,
    // The first and the last sample of each inset. Each has half the spacing of the one before it.
    insets: array<vec4f, 12>,
    // How many there are, in x.
    deepest: vec4u,
}

struct Palette {
    meadow: vec4f,
    upland: vec4f,
    forest: vec4f,
    rock: vec4f,
    strata: vec4f,
    sand: vec4f,
    tree_line: f32,
    snow_line: f32,
    banding: f32,
    tree_height_m: f32,
    // The share of the land below the tree line that is wooded, roughly.
    woodland: f32,
}

struct Paints {
    // The map's own, and then each climate's.
    palettes: array<Palette, 5>,
    mode: u32,
}

// That of the place in hand, which `site_at` sets.
var<private> paint: Palette;

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var<uniform> land: Land;
@group(0) @binding(2) var<uniform> paints: Paints;
@group(0) @binding(3) var clamped: sampler;
@group(0) @binding(4) var repeated: sampler;
// One texel for each vertex of the finest mesh.
@group(0) @binding(5) var heights_m: texture_2d<f32>;
// The normal's x and z, sunlight, and skylight.
@group(0) @binding(6) var light_map: texture_2d<f32>;
// Still water (0.5 at the shore), nearness to its shore, wetness, and convexity (0.5 if flat).
@group(0) @binding(7) var cover_map: texture_2d<f32>;
// The way to the middle of the nearest stream (0.5 if none), its length, and the stream's half width.
@group(0) @binding(8) var stream_map: texture_2d<f32>;
// Fractal noise: its slope in x and y, its value, and an unrelated value.
@group(0) @binding(9) var noise_tile: texture_2d<f32>;
// Broken rock: its slope in x and y, its cracks, and its tone.
@group(0) @binding(10) var rock_tile: texture_2d<f32>;
// A grove from above: each crown's slope in x and y, its height, and its rank.
@group(0) @binding(11) var crown_tile: texture_2d<f32>;
// The same grove, a texel to a tree: where it stands in its square, its size, and its rank.
@group(0) @binding(12) var grove: texture_2d<f32>;
// The heights of each inset.
@group(0) @binding(13) var inset_heights_m: texture_2d_array<f32>;
// Three layers for each. The first has its normal's x and z, its bulge (0.5 if flat), and still water (0.5 at
// the shore). The others are as the first two of `material_maps`.
@group(0) @binding(14) var inset_looks: texture_2d_array<f32>;
// The weights that an export has. Layer 0: forest, sand, rock and snow. Layer 1: the root of the colour of the roads and
// the user's layers, times their weight, and that weight. Layer 2: the share of each climate.
@group(0) @binding(15) var material_maps: texture_2d_array<f32>;

// From 1 down to 0. Some drivers leave `smoothstep` undefined with its edges reversed.
fn falloff(start: f32, end: f32, value: f32) -> f32 {
    return 1.0 - smoothstep(start, end, value);
}

fn map_width_m() -> f32 {
    return max(land.extent_m.x, land.extent_m.y);
}

fn altitude_of(height_m: f32) -> f32 {
    return (height_m - land.floor_m) / (land.summit_m - land.floor_m);
}

// The map's south-east sample at a depth.
fn last_sample(depth: u32) -> vec2u {
    return (textureDimensions(heights_m) - 1u) << vec2u(depth);
}

fn sample_height_m(at: vec2u, depth: u32) -> f32 {
    if depth == 0u {
        return textureLoad(heights_m, at, 0).r;
    }
    return textureLoad(inset_heights_m, at - vec2u(land.insets[depth - 1u].xy), depth - 1u, 0).r;
}

// Where a vertex of the mesh lies, on the sea bed if it is under the sea.
fn mesh_position_m(vertex: vec2u, depth: u32) -> vec3f {
    let across_m = vec2f(vertex) / vec2f(last_sample(depth)) * land.extent_m;
    return vec3f(across_m.x, sample_height_m(vertex, depth), across_m.y);
}

// The sample under a vertex of a tile. The outer ring, and whatever is off the map, repeats the edge.
fn sample_of(tile: Tile, vertex: vec2u) -> vec2u {
    let within = clamp(vertex, vec2u(1u), vec2u(TILE_QUADS + 1u)) - 1u;
    return min(tile.corner + within * tile.step, last_sample(tile.depth));
}
