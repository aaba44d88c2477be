// What covers dry ground, by its height, slope and wetness.

const SNOW = vec3f(0.74, 0.77, 0.82);

struct Material {
    colour: vec3f,
    // How strongly the noise roughens it.
    bumpiness: f32,
}

fn layered(under: Material, colour: vec3f, bumpiness: f32, share: f32) -> Material {
    return Material(mix(under.colour, colour, share), mix(under.bumpiness, bumpiness, share));
}

// `broad`, `fine` and `grit` are noise at three scales.
fn material(position_m: vec3f, normal: vec3f, cover: vec4f, broad: vec4f, fine: vec4f, grit: vec4f) -> Material {
    let altitude = (position_m.y - land.floor_m) / (land.summit_m - land.floor_m);
    let slope = length(normal.xz) / max(normal.y, 0.05) / land.exaggeration;
    let wetness = cover.b;
    let convexity = 2.0 * cover.a - 1.0;
    let speckle = 0.6 * fine.w + 0.4 * grit.w;

    let dryness = smoothstep(0.05, 0.65, altitude + 0.1 + 0.5 * broad.w + 0.15 * convexity - 0.25 * wetness);
    var ground = Material(mix(land.meadow.rgb, land.upland.rgb, dryness) * (1.0 + 0.3 * speckle), 0.1);

    // Trees leave the level land to meadows, and climb highest in the gullies.
    let below_tree_line = land.tree_line - altitude - 0.12 * convexity + 0.1 * broad.z + 0.22 * speckle;
    let wooded = 0.5 * broad.z + 0.5 * speckle + 1.5 * min(slope, 0.35) + 0.3 * wetness - 0.3 * convexity;
    let forest = smoothstep(-0.03, 0.04, below_tree_line) * smoothstep(0.08, 0.36, wooded);
    ground = layered(ground, land.forest.rgb * (1.0 + 0.7 * grit.z + 0.4 * fine.z), 0.5, forest);

    let beach = smoothstep(0.55, 0.9, cover.g + 0.25 * speckle) * (1.0 - smoothstep(0.008, 0.022, altitude));
    ground = layered(ground, land.sand.rgb * (1.0 + 0.12 * grit.w), 0.05, beach * (1.0 - smoothstep(0.25, 0.5, slope)));

    // Beds of rock lie level, so this noise runs up a cliff and is not stretched by it.
    let bed = noise(vec2f(position_m.y + 0.002 * map_width_m() * broad.w, 0.02 * (position_m.x + position_m.z)), 14.0).z;
    let stone = mix(land.rock.rgb, land.strata.rgb, saturate(0.4 + land.banding * bed + 0.5 * broad.w));
    let exposure = slope + 0.2 * convexity + 0.35 * speckle + 0.75 * smoothstep(0.0, 0.4, altitude - land.tree_line);
    let bare = smoothstep(0.72, 0.92, exposure + 0.3 * land.banding - 0.1);
    ground = layered(ground, stone * (1.0 + 0.35 * fine.z + 0.3 * grit.z + 0.2 * convexity), 0.6, bare);

    // Snow lasts in hollows and on north faces, and slides off cliffs.
    let cold = altitude - 0.09 * convexity - 0.1 * normal.z + 0.06 * broad.z + 0.12 * speckle;
    let snow = smoothstep(-0.02, 0.02, cold - land.snow_line - 0.28 * max(slope - 0.75, 0.0));
    return layered(ground, SNOW, 0.12, snow);
}
