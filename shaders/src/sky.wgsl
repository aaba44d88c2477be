// The sky, the haze and the light that they give.

const SKYLIGHT = vec3f(0.4, 0.52, 0.74);
const ZENITH = vec3f(0.06, 0.19, 0.62);
const HORIZON = vec3f(0.52, 0.72, 1.05);
const BACKDROP = vec3f(0.016, 0.026, 0.048);

// A low sun warms the haze, most of all around itself.
fn horizon(ray: vec3f) -> vec3f {
    let toward_sun = 0.5 + 0.5 * dot(ray, land.to_sun);
    return mix(HORIZON, 0.42 * land.sunlight, toward_sun * toward_sun * falloff(0.0, 0.8, land.to_sun.y));
}

fn sky(ray: vec3f) -> vec3f {
    let toward_sun = max(dot(ray, land.to_sun), 0.0);
    let glow = 0.1 * pow(toward_sun, 12.0) + 2.0 * pow(toward_sun, 900.0);
    return mix(ZENITH, horizon(ray), exp(-6.0 * max(ray.y, 0.0))) + glow * land.sunlight;
}

// The sky with a layer of clouds, which are too far off to move with the eye.
fn clouded_sky(ray: vec3f) -> vec3f {
    let range = 1.0 / (max(ray.y, 0.0) + 0.09);
    let overhead = ray.xz * range;
    let pixel = frame.pixel_rad * range * sqrt(range);
    let billows = noise(overhead, 4.3, pixel);
    let banks = noise(overhead + 0.12 * billows.zw, 23.0, pixel);
    let thickness = banks.z + 0.3 * billows.z - 0.14;
    let shade = saturate(0.75 - 0.9 * thickness - 0.5 * dot(banks.xy + 0.3 * billows.xy, land.to_sun.xz));
    let cloud = 0.8 * SKYLIGHT + 0.08 + 0.4 * shade * land.sunlight;
    return mix(sky(ray), cloud, 0.9 * smoothstep(0.0, 0.35, thickness) * smoothstep(0.01, 0.14, ray.y));
}

fn light(normal: vec3f, sunlight: f32, skylight: f32) -> vec3f {
    let facing = dot(normal, land.to_sun);
    // Slopes that face away from the sun see the sunlit ones across the valley.
    let bounce = 0.075 * land.sunlight * max(0.45 - facing, 0.0);
    return land.sunlight * max(facing, 0.0) * sunlight + (SKYLIGHT * (0.45 + 0.55 * normal.y + 0.2 * facing) + bounce) * skylight;
}

fn hazed(colour: vec3f, position_m: vec3f) -> vec3f {
    let distance_m = distance(position_m, frame.eye_m);
    // Haze lies low, so a view from above or of a summit passes through little of it.
    let heights = max(vec2f(frame.eye_m.y, position_m.y) - land.floor_m, vec2f(0.0)) / map_width_m();
    let depth = distance_m / map_width_m() * (0.004 + 0.24 / (1.0 + 45.0 * heights.x + 10.0 * heights.y));
    return mix(horizon((position_m - frame.eye_m) / distance_m), colour, exp(-depth * vec3f(0.7, 0.95, 1.35)));
}

// A film-like curve, then the display's gamma.
fn displayed(colour: vec3f) -> vec4f {
    let toned = colour * (1.0 + 0.9 * colour) / (0.75 + colour * (0.8 + 0.9 * colour));
    return vec4f(pow(saturate(toned), vec3f(1.0 / 2.2)), 1.0);
}
