// The sea, the lakes and the streams.

const DEEP_WATER = vec3f(0.003, 0.026, 0.062);
const SHALLOW_WATER = vec3f(0.012, 0.15, 0.16);
const DEEP_LAKE = vec3f(0.002, 0.022, 0.036);
const SHALLOW_LAKE = vec3f(0.015, 0.085, 0.085);
const FOAM = vec3f(0.7, 0.74, 0.76);

fn water_on(site: Site, grain: vec4f) -> vec3f {
    let still = smoothstep(-0.4, 0.0, site.flooding);
    let position_m = site.spot.position_m;
    // The open sea beyond the map is deep and unshaded, so the map's own must meet it so.
    let to_edge = min(position_m.xz, land.extent_m - position_m.xz) / land.extent_m;
    let inshore = mix(1.0, smoothstep(0.0, 0.05, min(to_edge.x, to_edge.y)), land.open_sea);
    let is_sea = falloff(0.0002, 0.0006, (position_m.y - land.sea_level_m) / map_width_m()) * still;

    let lake = mix(DEEP_LAKE, SHALLOW_LAKE, saturate(site.shore * site.shore * (0.8 + site.broad.z + 0.4 * site.fine.z)));
    // Gusts ruffle a lake in patches, which show more of the sky.
    let gust = smoothstep(-0.05, 0.45, site.broad.w + 0.5 * site.fine.w) * still;
    let shelving = mix(lake + 0.012 * gust * SKYLIGHT, bed_colour(), 0.4 * falloff(0.0, 0.3, site.flooding));
    let foam = smoothstep(0.1, 1.1, churn(site) * (0.8 + 0.7 * grain.w)) * falloff(0.7, 1.5, site.slope);
    let fresh = mix(mix(stream_body(site, grain), shelving, still), FOAM, 0.85 * foam);
    let body = mix(fresh, sea_body(site, site.shore * inshore, grain), is_sea);
    let normal = rippled(site.spot, mix(0.15 + 0.5 * gust, 1.0, is_sea));
    let mirrored = mirrored_ray(position_m, normal);
    // A stream mostly mirrors its own dark banks.
    let openness = mix(0.5 * site.skylight * site.skylight, 1.0, still);
    let image = mix(sky(mirrored) * openness, land_in_mirror(site.spot, mirrored), still * inshore);
    return water(position_m, normal, body, image, mix(1.0, site.sunlight, inshore));
}

fn open_sea(spot: Spot) -> vec3f {
    let normal = rippled(spot, 1.0);
    return water(spot.position_m, normal, DEEP_WATER, sky(mirrored_ray(spot.position_m, normal)), 1.0);
}

// A surface that mirrors `image`, over water of the colour `body`.
fn water(position_m: vec3f, normal: vec3f, body: vec3f, image: vec3f, sunlight: f32) -> vec3f {
    let ray = normalize(position_m - frame.eye_m);
    let fresnel = 0.025 + 0.7 * pow(1.0 - saturate(-dot(ray, normal)), 4.5);
    let glint = 0.6 * pow(max(dot(reflect(ray, normal), land.to_sun), 0.0), 220.0) * sunlight;
    return mix(body * light(normal, mix(0.35, 1.0, sunlight), 1.0), image, fresnel) + glint * land.sunlight;
}

fn rippled(spot: Spot, wind: f32) -> vec3f {
    let crests_m = spot.position_m.xz * vec2f(1.0, 2.2);
    var slope = 0.7 * noise(crests_m, map_width_m() / 9.0, spot.pixel_m).xy * smoothstep(0.0, 3.0, spot.pixel_m);
    slope += noise(crests_m + 0.4 * crests_m.yx, 170.0, spot.pixel_m).xy;
    if spot.pixel_m < 2.0 {
        slope += noise(crests_m, 19.0, spot.pixel_m).xy;
    }
    return normalize(vec3f(0.0, 1.0, 0.0) - level_slope(0.09 * wind * slope));
}

fn mirrored_ray(position_m: vec3f, normal: vec3f) -> vec3f {
    let ray = reflect(normalize(position_m - frame.eye_m), normal);
    return vec3f(ray.x, abs(ray.y), ray.z);
}

// The hills along `ray` in plain colours, or else the sky.
fn land_in_mirror(spot: Spot, ray: vec3f) -> vec3f {
    let span = vec2f(textureDimensions(heights_m) - 1u);
    var distance_m = 0.003 * map_width_m();
    var before = vec2f(0.0, 0.01);
    // Seen from straight above, water mirrors too little for this to show.
    for (var stride = 0; stride < 20 && ray.y < 0.7; stride++) {
        let position_m = spot.position_m + ray * distance_m;
        let across = position_m.xz / land.extent_m;
        if any(across != saturate(across)) || position_m.y > land.summit_m {
            break;
        }
        let clearance_m = position_m.y - textureLoad(heights_m, vec2u(across * span + 0.5), 0).r;
        if clearance_m < 0.0 {
            let hit_m = spot.position_m + ray * mix(before.x, distance_m, before.y / (before.y - clearance_m));
            return hazed(plain_land(Spot(hit_m, 0.02 * distance_m)), hit_m);
        }
        before = vec2f(distance_m, clearance_m);
        distance_m *= 1.32;
    }
    return sky(ray);
}

fn plain_land(spot: Spot) -> vec3f {
    let altitude = altitude_of(spot.position_m.y);
    let green = mix(paint.meadow.rgb, paint.forest.rgb, paint.woodland);
    let green_line = paint.tree_line * min(2.0 * paint.woodland, 1.0) - 0.3 * (paint.banding - 0.3);
    let bare = mix(green, 0.5 * (paint.rock.rgb + paint.strata.rgb), smoothstep(-0.1, 0.2, altitude - green_line));
    let colour = mix(bare, SNOW, 0.7 * smoothstep(-0.05, 0.15, altitude - paint.snow_line));
    let lighting = map_at(light_map, spot);
    return colour * light(normal_of(lighting), lighting.z, lighting.w);
}

fn bed_colour() -> vec3f {
    return paint.sand.rgb * vec3f(0.3, 0.5, 0.5);
}

// From deep blue through turquoise to sand, with lines of surf along the shore.
fn sea_body(site: Site, shore: f32, grain: vec4f) -> vec3f {
    // Banks of sand and dark patches of reef break up the shallows.
    let shallowness = sqrt(shore) * (0.92 + 0.14 * site.fine.z + 0.42 * site.broad.z) * smoothstep(0.0, 0.12, shore);
    let reef = smoothstep(0.05, 0.2, site.fine.w + 0.6 * site.broad.w + 0.25 * grain.z) * smoothstep(0.35, 0.5, site.flooding);
    let body = mix(DEEP_WATER, SHALLOW_WATER, smoothstep(0.1, 1.1, shallowness) * (1.0 - 0.5 * reef));
    let over_sand = mix(body, 2.2 * bed_colour(), 0.7 * smoothstep(0.8, 1.1, shallowness) * (1.0 - reef));
    let offshore = site.flooding;
    let breakers = smoothstep(0.5, 1.0, sin(38.0 * offshore + 5.0 * site.fine.w)) * falloff(0.2, 0.48, offshore);
    let surf = max(falloff(0.0, 0.07, offshore), 0.7 * breakers);
    return mix(over_sand, FOAM, 0.8 * smoothstep(0.3, 0.9, surf + 0.5 * grain.w * min(3.0 * surf, 1.0)));
}

// Clear at the banks, and white where it falls.
fn stream_body(site: Site, grain: vec4f) -> vec3f {
    let stream = site.stream;
    let depth = (2.0 * site.spot.pixel_m - stream.distance_m) / (stream.half_width_m + 0.01);
    // A stream that is only a pixel or two wide needs more colour to read as water.
    let deep = vec3f(0.012, 0.05, 0.065) * (1.0 + smoothstep(0.1, 1.0, site.spot.pixel_m / (stream.half_width_m + 0.01)));
    let body = mix(0.7 * bed_colour(), deep, smoothstep(0.0, 0.5, depth));
    let rapids = 0.4 * smoothstep(0.35, 0.9, min(site.slope, 0.6) * (1.0 + 1.2 * grain.w));
    let falling = smoothstep(0.7, 1.5, site.slope);
    let veil = smoothstep(-0.45, 0.35, strands(site) + 0.5 * min(depth, 0.7) - 0.2);
    return mix(mix(body, 0.3 * paint.rock.rgb, falling), FOAM, max(rapids * (1.0 - falling), falling * mix(0.1, 1.0, veil)));
}

// From -1 to 1: noise that is drawn out down a fall, as its water is.
fn strands(site: Site) -> f32 {
    let position_m = site.spot.position_m;
    // Along the two axes of the map, since the face of a fall turns too much to follow.
    let facing = smoothstep(-0.3, 0.3, abs(site.normal.x) - abs(site.normal.z));
    let across = vec2f(
        noise(vec2f(position_m.x, 0.09 * position_m.y), 37.0, 0.5 * site.spot.pixel_m).z,
        noise(vec2f(position_m.z, 0.09 * position_m.y), 37.0, 0.5 * site.spot.pixel_m).z,
    );
    return mix(across.x, across.y, facing);
}

// From 0 to 1: how near the foot of a waterfall is.
fn churn(site: Site) -> f32 {
    let reach_m = 3.0 * site.stream.half_width_m + 2.0;
    if site.stream.distance_m > reach_m || site.spot.pixel_m > 0.5 * reach_m {
        return 0.0;
    }
    var steepest = 0.0;
    for (var turn = 0; turn < 12; turn++) {
        let way = vec2f(cos(0.5236 * f32(turn)), sin(0.5236 * f32(turn)));
        let beside = Spot(site.spot.position_m + reach_m * level_slope(way), site.spot.pixel_m);
        let normal = normal_of(map_at(light_map, beside));
        let faces_here = smoothstep(0.0, 0.5, -dot(normal.xz, way));
        let is_stream = falloff(0.0, reach_m / 2.0, stream_at(beside, 0.0).distance_m);
        steepest = max(steepest, is_stream * faces_here * length(normal.xz) / max(normal.y, 0.05));
    }
    return smoothstep(0.5, 2.5, steepest / land.exaggeration);
}
