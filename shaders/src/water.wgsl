// The sea and the lakes.

const DEEP_WATER = vec3f(0.004, 0.03, 0.075);
const SHALLOW_WATER = vec3f(0.02, 0.2, 0.21);
const DEEP_LAKE = vec3f(0.005, 0.04, 0.075);
const SHALLOW_LAKE = vec3f(0.025, 0.11, 0.14);

// A rippled surface over water of the colour `body`.
fn water(position_m: vec3f, body: vec3f, sunlight: f32) -> vec3f {
    let ripple = noise(position_m.xz * vec2f(1.0, 1.7), 17.0).xy + noise(position_m.xz, 130.0).xy;
    let normal = normalize(vec3f(0.07 * ripple.x, 1.0, 0.07 * ripple.y));
    let ray = normalize(position_m - frame.eye_m);
    let mirrored = reflect(ray, normal);
    let fresnel = 0.025 + 0.6 * pow(1.0 - saturate(-dot(ray, normal)), 5.0);
    let glint = 0.5 * pow(max(dot(mirrored, land.to_sun.xyz), 0.0), 160.0) * sunlight;
    return mix(body * light(normal, mix(0.45, 1.0, sunlight), 1.0), sky(mirrored), fresnel) + glint * SUNLIGHT;
}

// The colour of the sea, from deep blue through turquoise to sand and surf at the shore.
fn sea_body(shore: f32, froth: f32) -> vec3f {
    let body = mix(DEEP_WATER, SHALLOW_WATER, shore * shore);
    let over_sand = mix(body, land.sand.rgb * vec3f(0.4, 0.8, 0.9), 0.7 * smoothstep(0.78, 1.0, shore));
    return mix(over_sand, vec3f(0.7), 0.55 * smoothstep(0.95, 1.02, shore + 0.06 * froth));
}
