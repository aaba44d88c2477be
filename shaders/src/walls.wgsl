// The four sides of the map, cut like a block of earth.

struct WallVertex {
    @builtin(position) clip: vec4f,
    @location(0) position_m: vec3f,
    @location(1) ground_m: f32,
    @location(2) normal: vec3f,
}

// One side of a tile, from the first row of its quads.
@vertex
fn walls_vertex(@builtin(vertex_index) index: u32, tile: Tile) -> WallVertex {
    let side = tile.side;
    let outward = select(vec2u(0u, 1u), vec2u(1u, 0u), side >= 2u);
    let ground_m = mesh_position_m(sample_of(tile, outward.yx * (index % TILE_ROW) + outward * TILE_ROW * (side & 1u)), tile.depth);
    let height_m = select(max(ground_m.y, land.sea_level_m), land.base_m, index >= TILE_ROW);
    let position_m = vec3f(ground_m.x, height_m, ground_m.z);
    let normal = vec3f(f32(outward.x), 0.0, f32(outward.y)) * (2.0 * f32(side & 1u) - 1.0);
    return WallVertex(frame.clip_from_world * vec4f(position_m, 1.0), position_m, ground_m.y, normal);
}

@fragment
fn walls_fragment(vertex: WallVertex) -> @location(0) u32 {
    let position_m = vertex.position_m;
    // The beds follow the ground above them a little, as folded rock does.
    let bed_m = position_m.y - 0.35 * vertex.ground_m;
    let bed = noise(vec2f(0.03 * (position_m.x + position_m.z), bed_m), map_width_m() / 8.0, spot_at(position_m).pixel_m).z;
    let buried = (vertex.ground_m - position_m.y) / map_width_m();
    let stone = mix(paints.palettes[0].rock.rgb, paints.palettes[0].strata.rgb, smoothstep(-0.5, 0.7, bed));
    let earth = 0.4 * mix(stone, vec3f(0.11, 0.08, 0.06), 0.4) * mix(0.55, 1.0, smoothstep(0.001, 0.004, buried));
    let depth = (land.sea_level_m - position_m.y) / map_width_m();
    let sea = mix(0.6 * SHALLOW_WATER, DEEP_WATER, smoothstep(0.0, 0.012, depth));
    let colour = select(earth, sea, buried < 0.0) * (light(vertex.normal, 0.5, 1.0) + 0.35);
    return found_colour(colour, position_m);
}
