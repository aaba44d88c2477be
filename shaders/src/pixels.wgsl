// A picture takes two passes. The first finds what each pixel shows; the second shades it, once, with
// one entry point for each kind of thing. Shading the mesh itself would cost several times as much,
// since its triangles are only a few pixels wide.

// The first pass's result: 0 for the sky, a colour with this bit set, or else the bits of a distance.
@group(1) @binding(0) var findings: texture_2d<u32>;
const PAINTED = 0x80000000u;

fn found_ground(position_m: vec3f) -> u32 {
    return bitcast<u32>(distance(position_m, frame.eye_m));
}

// For what is cheap enough to shade as it is found.
fn found_colour(colour: vec3f, position_m: vec3f) -> u32 {
    let levels = vec3u(255.0 * displayed(hazed(colour, position_m)).rgb + 0.5);
    return PAINTED | (levels.r << 16u) | (levels.g << 8u) | levels.b;
}

struct Pixel {
    @builtin(position) clip: vec4f,
    @location(0) ray: vec3f,
}

// One triangle over the whole view.
@vertex
fn pixel_vertex(@builtin(vertex_index) index: u32) -> Pixel {
    let corner = vec2f(vec2u(index & 1u, index >> 1u)) * 4.0 - 1.0;
    let ray = frame.forward + corner.x * frame.right.xyz + corner.y * frame.up.xyz;
    return Pixel(vec4f(corner, 0.0, 1.0), ray);
}

fn finding_at(pixel: Pixel) -> u32 {
    return textureLoad(findings, vec2u(pixel.clip.xy), 0).r;
}

fn ground_at(pixel: Pixel) -> Spot {
    let finding = finding_at(pixel);
    if finding == 0u || finding >= PAINTED {
        discard;
    }
    let distance_m = bitcast<f32>(finding);
    return Spot(frame.eye_m + normalize(pixel.ray) * distance_m, distance_m * frame.pixel_rad);
}

@fragment
fn painted_fragment(pixel: Pixel) -> @location(0) vec4f {
    let finding = finding_at(pixel);
    if finding < PAINTED {
        discard;
    }
    return vec4f(vec3f((vec3u(finding) >> vec3u(16u, 8u, 0u)) & vec3u(255u)) / 255.0, 1.0);
}

@fragment
fn land_fragment(pixel: Pixel) -> @location(0) vec4f {
    let site = site_at(ground_at(pixel));
    if is_water(site) {
        discard;
    }
    let ground = material(site, grain_at(site));
    let sunlight = site.sunlight * ground.sunlight * smoothstep(-0.1, 0.1, dot(site.normal, land.to_sun));
    let past_objects = unshaded(site.spot.position_m, site.normal, 0.0);
    let colour = ground.colour * light(bumped(site.normal, ground.slope), sunlight * past_objects, site.skylight);
    return displayed(hazed(colour, site.spot.position_m));
}

@fragment
fn water_fragment(pixel: Pixel) -> @location(0) vec4f {
    let spot = ground_at(pixel);
    if map_at(cover_map, spot).r < 0.15 && stream_at(spot, 1.0).cover <= 0.0 {
        discard;
    }
    var site = site_at(spot);
    if !is_water(site) {
        discard;
    }
    site.sunlight *= unshaded(spot.position_m, site.normal, 0.0);
    return displayed(hazed(water_on(site, grain_at(site)), spot.position_m));
}

@fragment
fn sky_fragment(pixel: Pixel) -> @location(0) vec4f {
    let ray = normalize(pixel.ray);
    if finding_at(pixel) != 0u || ray.y < 0.0 {
        discard;
    }
    return dithered(clouded_sky(ray), pixel);
}

@fragment
fn backdrop_fragment(pixel: Pixel) -> @location(0) vec4f {
    let ray = ray_below_horizon(pixel);
    return dithered(mix(BACKDROP, horizon(ray), exp(11.0 * ray.y)), pixel);
}

@fragment
fn ocean_fragment(pixel: Pixel) -> @location(0) vec4f {
    let ray = ray_below_horizon(pixel);
    let dip = max(-ray.y, 1e-4);
    let distance_m = (frame.eye_m.y - land.sea_level_m) / dip;
    let sea = foreshortened(Spot(frame.eye_m + ray * distance_m, distance_m * frame.pixel_rad), vec3f(0.0, 1.0, 0.0));
    return dithered(hazed(open_sea(sea), sea.position_m), pixel);
}

fn ray_below_horizon(pixel: Pixel) -> vec3f {
    let ray = normalize(pixel.ray);
    if finding_at(pixel) != 0u || ray.y >= 0.0 {
        discard;
    }
    return ray;
}

// Noise of under one level keeps a gradient free of bands.
fn dithered(colour: vec3f, pixel: Pixel) -> vec4f {
    let dither = fract(dot(pixel.clip.xy, vec2f(0.7548777, 0.5698403))) - 0.5;
    return displayed(colour) + vec4f(vec3f(dither / 255.0), 0.0);
}
