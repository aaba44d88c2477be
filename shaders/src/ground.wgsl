// The mesh of the land and the water on it, which are one opaque surface.

struct GroundVertex {
    @builtin(position) clip: vec4f,
    @location(0) position_m: vec3f,
    // The position in the tile's quads.
    @location(1) quads: vec2f,
}

@vertex
fn ground_vertex(@builtin(vertex_index) index: u32, tile: Tile) -> GroundVertex {
    let vertex = vec2u(index % TILE_ROW, index / TILE_ROW);
    let at = sample_of(tile, vertex);
    var position_m = mesh_position_m(at, tile.depth);
    position_m.y = max(position_m.y, land.sea_level_m);

    // The outer ring hangs down as a skirt, except where the map's edge has a wall.
    let last = last_sample(tile.depth);
    let is_ring = any(vertex % (TILE_ROW - 1u) == vec2u(0u));
    let is_skirt = is_ring && all(at % last != vec2u(0u));
    let drop_m = select(0.0, 3.0 * f32(tile.step) * land.exaggeration * land.extent_m.x / f32(last.x), is_skirt);
    let hung_m = vec3f(position_m.x, max(position_m.y - drop_m, land.base_m), position_m.z);
    return GroundVertex(frame.clip_from_world * vec4f(hung_m, 1.0), position_m, vec2f(at) / f32(tile.step));
}

@fragment
fn ground_fragment(vertex: GroundVertex) -> @location(0) u32 {
    return found_ground(vertex.position_m);
}
