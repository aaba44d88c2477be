// The land and the water on it, as one opaque surface.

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
    var position_m = mesh_position_m(at);
    position_m.y = max(position_m.y, land.sea_level_m);

    // The outer ring hangs down as a skirt, except where the map's edge has a wall.
    let last = textureDimensions(heights_m) - 1u;
    let is_ring = any(vertex % (TILE_ROW - 1u) == vec2u(0u));
    let is_skirt = is_ring && all(at % last != vec2u(0u));
    let drop_m = select(0.0, 3.0 * f32(tile.step) * land.exaggeration * land.extent_m.x / f32(last.x), is_skirt);
    let hung_m = vec3f(position_m.x, max(position_m.y - drop_m, land.base_m), position_m.z);
    return GroundVertex(frame.clip_from_world * vec4f(hung_m, 1.0), position_m, vec2f(at) / f32(tile.step));
}

fn normal_of(lighting: vec4f) -> vec3f {
    let lean = 2.0 * lighting.xy - 1.0;
    return vec3f(lean.x, sqrt(max(1.0 - dot(lean, lean), 0.0)), lean.y);
}

// The map's edges pass through the centres of the outermost texels.
fn map_at(map: texture_2d<f32>, across: vec2f) -> vec4f {
    let texels = vec2f(textureDimensions(map));
    return textureSampleBias(map, clamped, (across * (texels - 1.0) + 0.5) / texels, -0.9);
}

@fragment
fn ground_fragment(vertex: GroundVertex) -> @location(0) vec4f {
    let position_m = vertex.position_m;
    let across = position_m.xz / land.extent_m;
    let lighting = map_at(light_map, across);
    let cover = map_at(cover_map, across);
    let normal = normal_of(lighting);

    // Each scale of noise is bent by the one above, which hides the tile's repeats.
    let broad = noise(position_m.xz, 1.7);
    let fine = noise(position_m.xz + 0.006 * map_width_m() * broad.zw, 11.3);
    let coarse_grit = solid_noise(position_m + 0.0007 * map_width_m() * fine.zwz, normal, 67.0);
    let grit = coarse_grit + 0.7 * noise(position_m.xz + 0.0001 * map_width_m() * coarse_grit.zw, 409.0);

    let ground = material(position_m, normal, cover, broad, fine, grit);
    // Tufts and stones are their true size, for a walker's eye. From the air they average to nothing.
    let tufts = noise(position_m.xz + position_m.y * vec2f(0.6, 0.4) + grit.zw, map_width_m() / 4.3);
    let bump = ground.bumpiness * (0.7 * fine.xy + grit.xy + tufts.xy) + 0.25 * tufts.xy;
    let dry = ground.colour * (1.0 + 0.3 * tufts.z) * light(normalize(normal - vec3f(bump.x, 0.0, bump.y)), lighting.z, lighting.w);

    // The open sea beyond the map is deep and unshaded, so the map's own must meet it so.
    let to_edge = min(across, 1.0 - across);
    let inshore = mix(1.0, smoothstep(0.0, 0.05, min(to_edge.x, to_edge.y)), land.open_sea);
    let above_sea = smoothstep(0.0002, 0.0006, (position_m.y - land.sea_level_m) / map_width_m());
    let fresh = mix(SHALLOW_LAKE, DEEP_LAKE, smoothstep(0.8, 1.0, cover.r) * (1.0 - cover.g * cover.g));
    let body = mix(sea_body(cover.g * inshore, grit.z), fresh, above_sea);
    let wet = water(position_m, body, mix(1.0, lighting.z, inshore));

    let softness = max(fwidth(cover.r), 0.02);
    let flooded = smoothstep(-softness, softness, cover.r - 0.5 + 0.05 * fine.z);
    return displayed(hazed(mix(dry, wet, flooded), position_m));
}
