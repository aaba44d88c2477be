// What covers dry ground.

const SNOW = vec3f(0.78, 0.81, 0.86);

struct Material {
    colour: vec3f,
    // Its own unevenness.
    slope: vec3f,
    // How much sun its trees let through.
    sunlight: f32,
}

fn layered(under: Material, colour: vec3f, slope: vec3f, share: f32) -> Material {
    return Material(mix(under.colour, colour, share), mix(under.slope, slope, share), under.sunlight);
}

// A weight as patches that are too small for its map, which cover about as much. `unevenness` is from -1 to 1.
fn patchy(weight: f32, under: f32, unevenness: f32) -> f32 {
    let share = saturate(weight / max(weight + under, 0.004));
    let shifted = share + 1.6 * share * (1.0 - share) * unevenness;
    return mix(share, smoothstep(0.25, 0.75, shifted), 0.75);
}

fn material(site: Site, grain: vec4f) -> Material {
    let bed = bed_at(site);
    // From the bottom up, each lies on all that is under it: the soil, sand, rock, snow, and then the plain colours.
    let weights = site.weights;
    let soil_weight = saturate(1.0 - weights.y - weights.z - weights.w - site.plain.a);
    var ground = soil(site, grain, bed, patchy(weights.y, soil_weight, 0.6 * grain.w));

    var ledges = 0.0;
    if weights.z > 0.02 {
        let rock = crags(site);
        ledges = dot(rock.slope.xz, site.normal.xz) + 0.5 * rock.tone;
        // Gentle rock is the debris of the cliffs.
        let is_crag = smoothstep(0.5, 0.7, site.slope + 0.3 * site.convexity + 0.12 * grain.w + 0.24 * ledges);
        let scree = mix(stone(bed, site), paint.strata.rgb, 0.35) * exp(0.2 * grain.z + 0.15 * rock.tone);
        let crag = stone(bed, site) * exp(0.4 * rock.tone + 1.1 * rock.relief + 0.2 * grain.z + 0.3 * site.convexity);
        let roughness = 1.25 * rock.slope + site.normal.y * vec3f(0.0, 0.9 * paint.banding * bed.x, 0.0);
        let share = patchy(weights.z, soil_weight + weights.y, 0.6 * grain.w + ledges) * smoothstep(0.02, 0.06, weights.z);
        ground = layered(ground, mix(scree, crag, is_crag), mix(level_slope(0.15 * grain.xy) + 0.2 * rock.slope, roughness, is_crag), share);
    }

    let snow = patchy(weights.w, soil_weight + weights.y + weights.z, 0.6 * grain.w - 1.5 * ledges);
    ground = layered(ground, SNOW, 0.12 * ground.slope + level_slope(0.06 * grain.xy), snow);
    if site.plain.a > 0.0 {
        let root = site.plain.rgb / site.plain.a;
        let plain = root * root * exp(0.3 * grain.z + 0.25 * site.fine.w);
        ground = layered(ground, plain, level_slope(0.13 * grain.xy), patchy(site.plain.a, 1.0 - site.plain.a, 0.5 * grain.w));
    }
    if site.spot.pixel_m < 0.25 {
        ground = underfoot(ground, site, grain);
    }
    return wooded(marked(ground, site, grain), site, grain);
}

// Grass, gravel and `sand`.
fn soil(site: Site, grain: vec4f, bed: vec3f, sand: f32) -> Material {
    let moisture = 0.45 * site.wetness + 0.6 * site.stream.nearness - 0.25 * site.convexity - 0.15 * site.normal.z;
    let dryness = site.altitude + 0.2 + 0.4 * site.broad.w + 0.22 * site.fine.z + 0.14 * grain.w - moisture;
    let mottling = vec3f(0.45, 0.36, 0.3) * (site.fine.w + 0.8 * grain.z) + vec3f(0.3, 0.08, 0.0) * site.broad.z;
    let grass = mix(paint.meadow.rgb, paint.upland.rgb, smoothstep(-0.1, 0.75, dryness)) * exp(mottling);
    // Rock shows through thin soil, above the trees and where its beds are bold.
    let stain = saturate(0.55 * paint.banding + 0.6 * max(site.altitude - paint.tree_line, 0.0));
    let thinness = smoothstep(-0.2, 0.9, site.slope + site.convexity + 0.6 * site.fine.z + 0.5 * grain.w);
    let colour = mix(grass, stone(bed, site), thinness * stain);
    var ground = Material(colour, level_slope(0.07 * site.fine.xy + 0.13 * grain.xy), 1.0);

    let bank = falloff(0.2, 0.9, site.stream.distance_m / (site.stream.half_width_m + 0.01) + 1.2 * site.fine.w + 0.4 * grain.w);
    let gravel = mix(paint.strata.rgb, paint.sand.rgb, 0.4) * exp(0.25 * grain.z);
    ground = layered(ground, gravel, ground.slope, bank * site.stream.nearness);

    ground = layered(ground, paint.sand.rgb * exp(0.12 * grain.z + 0.3 * site.fine.w), level_slope(0.07 * grain.xy), sand);
    // The water's edge is dark with damp.
    ground.colour *= 1.0 - 0.4 * smoothstep(-0.09, 0.0, site.flooding);
    return ground;
}

// Blades and stones, for a walker's eye.
fn underfoot(ground: Material, site: Site, grain: vec4f) -> Material {
    let spot = site.spot;
    let smoothness = saturate(site.weights.y + 1.5 * site.weights.w + site.weights.z);
    let blades = turned_noise(spot, 0.9, vec2f(0.96, 0.28));
    let turf = Material(ground.colour * exp((0.7 - 0.5 * smoothness) * blades.z), ground.slope + level_slope((0.3 - 0.2 * smoothness) * blades.xy), 1.0);
    let pebble = tiled(crown_tile, spot.position_m.xz + 0.05 * blades.zw, 11.0, spot.pixel_m);
    let stoniness = 0.5 * grain.w + 0.6 * site.weights.z - 1.05;
    let shows = smoothstep(0.0, 0.1, stoniness - pebble.w) * smoothstep(-0.5, -0.2, pebble.z);
    let colour = mix(paint.rock.rgb, paint.strata.rgb, 0.7 + blades.w);
    return layered(turf, colour, level_slope(pebble.xy + 0.3 * blades.xy), shows * falloff(0.08, 0.25, spot.pixel_m));
}

// Trees from above, and their shadows. Near the eye they stand up, and only the shadows stay here.
fn wooded(open: Material, site: Site, grain: vec4f) -> Material {
    let density = tree_density(site);
    if density <= 0.0 {
        return open;
    }
    let spot = site.spot;
    let blur = smoothstep(0.15, 1.2, spot.pixel_m / TREE_SPACING_M);
    let crown = tiled(crown_tile, spot.position_m.xz, GROVE_M, spot.pixel_m);
    let far = smoothstep(0.05, 0.3, distance(spot.position_m, frame.eye_m) / tree_range_m());
    let leaves = foliage(site, crown.w) * exp(0.3 * grain.z + 0.3 * crown.z);
    let clumps = saturate(density + 0.5 * grain.w * (density + 0.3 * min(4.0 * density, 1.0)));
    let canopy = mix(crown_cover(crown, density), clumps, blur);

    var ground = layered(open, mix(open.colour, paint.forest.rgb, 0.6), open.slope, density * density);
    if blur < 1.0 {
        let sunward_m = 0.25 * paint.tree_height_m * land.to_sun.xz / max(land.to_sun.y, 0.6);
        let overhead = tiled(crown_tile, spot.position_m.xz + sunward_m + 0.4 * grain.zw, GROVE_M, spot.pixel_m);
        ground.sunlight = 1.0 - 0.85 * crown_cover(overhead, density) * (1.0 - blur) * (1.0 - 0.6 * canopy * far);
    }
    return layered(ground, leaves, level_slope(1.2 * crown.xy + 0.35 * grain.xy), canopy * far);
}

fn crown_cover(crown: vec4f, density: f32) -> f32 {
    return smoothstep(0.0, 0.12, 2.2 * density - 1.1 - crown.w) * smoothstep(-0.9, -0.5, crown.z);
}

// `rank` tells one tree from the next.
fn foliage(site: Site, rank: f32) -> vec3f {
    let paleness = 0.5 * site.broad.w + 0.5 * site.fine.w + 0.35 * rank + 0.8 * (0.3 - site.altitude);
    return paint.forest.rgb * exp(vec3f(0.8, 0.55, 0.15) * paleness);
}
