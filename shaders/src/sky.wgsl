// The sky, the haze and the light that they give.

const SUNLIGHT = vec3f(2.9, 2.5, 1.95);
const SKYLIGHT = vec3f(0.3, 0.43, 0.68);
const ZENITH = vec3f(0.06, 0.19, 0.62);
const HORIZON = vec3f(0.52, 0.72, 1.05);
const BACKDROP = vec3f(0.016, 0.026, 0.048);

fn sky(ray: vec3f) -> vec3f {
    let toward_sun = max(dot(ray, land.to_sun.xyz), 0.0);
    let glow = 0.12 * pow(toward_sun, 8.0) + 2.0 * pow(toward_sun, 900.0);
    return mix(ZENITH, HORIZON, exp(-7.0 * max(ray.y, 0.0))) + glow * SUNLIGHT;
}

fn light(normal: vec3f, sunlight: f32, skylight: f32) -> vec3f {
    let facing = dot(normal, land.to_sun.xyz);
    // Slopes that face away from the sun see the sunlit ones across the valley.
    let bounce = vec3f(0.16, 0.14, 0.1) * max(0.45 - facing, 0.0);
    return SUNLIGHT * max(facing, 0.0) * sunlight + (SKYLIGHT * (0.4 + 0.6 * normal.y) + bounce) * skylight;
}

fn hazed(colour: vec3f, position_m: vec3f) -> vec3f {
    let map_widths = distance(position_m, frame.eye_m) / map_width_m();
    // Haze lies low, so a view from above passes through little of it.
    let eye_height = max(frame.eye_m.y - land.floor_m, 0.0) / map_width_m();
    let depth = map_widths * (0.006 + 0.26 / (1.0 + 45.0 * eye_height));
    return mix(HORIZON, colour, exp(-depth * vec3f(0.7, 0.95, 1.35)));
}

// A film-like curve, then the display's gamma.
fn displayed(colour: vec3f) -> vec4f {
    let toned = colour * (1.0 + 0.9 * colour) / (0.75 + colour * (0.8 + 0.9 * colour));
    return vec4f(pow(saturate(toned), vec3f(1.0 / 2.2)), 1.0);
}

struct SkyVertex {
    @builtin(position) clip: vec4f,
    @location(0) ray: vec3f,
}

// One triangle over the whole view, infinitely far away.
@vertex
fn sky_vertex(@builtin(vertex_index) index: u32) -> SkyVertex {
    let corner = vec2f(vec2u(index & 1u, index >> 1u)) * 4.0 - 1.0;
    let ray = frame.forward + corner.x * frame.right + corner.y * frame.up;
    return SkyVertex(vec4f(corner, 0.0, 1.0), ray.xyz);
}

@fragment
fn sky_fragment(vertex: SkyVertex) -> @location(0) vec4f {
    let ray = normalize(vertex.ray);
    var below = mix(BACKDROP, HORIZON, exp(9.0 * min(ray.y, 0.0)));
    if land.open_sea > 0.5 {
        let sea_m = frame.eye_m + ray * (frame.eye_m.y - land.sea_level_m) / max(-ray.y, 1e-4);
        below = hazed(water(sea_m, DEEP_WATER, 1.0), sea_m);
    }
    // Noise of under one level keeps the gradients free of bands.
    let dither = fract(dot(vertex.clip.xy, vec2f(0.7548777, 0.5698403))) - 0.5;
    return displayed(select(sky(ray), below, ray.y < 0.0)) + vec4f(vec3f(dither / 255.0), 0.0);
}
