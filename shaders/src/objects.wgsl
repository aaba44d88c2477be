// Instances of meshes: models, houses, placed trees, roads and bridges.

// In a corner's flags. The low byte is its texture, or else this for the instance's.
const OWN_TEXTURE = 0xFFu;
// Its outline is ragged.
const LEAFY = 0x100u;
// Each instance has a tint of its own.
const VARIED = 0x200u;
// It lies on the ground.
const DRAPED = 0x400u;

struct Corner {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    // From 0 to 1 over a face whose width and height follow.
    @location(2) across: vec2f,
    @location(3) width: vec3f,
    @location(4) height: vec3f,
    @location(5) tint: vec3f,
    @location(6) flags: u32,
}

struct Instance {
    @location(7) position_m: vec3f,
    @location(8) rotation: vec4f,
    @location(9) size_m: vec3f,
    @location(10) texture: u32,
}

struct ObjectVertex {
    @builtin(position) clip: vec4f,
    @location(0) position_m: vec3f,
    @location(1) normal: vec3f,
    @location(2) on_texture: vec2f,
    @location(3) tint: vec3f,
    // The sunlight and the skylight that the land lets through.
    @location(4) lighting: vec2f,
    @location(5) @interpolate(flat, either) flags: u32,
}

fn rotated(quaternion: vec4f, vector: vec3f) -> vec3f {
    return vector + 2.0 * cross(quaternion.xyz, cross(quaternion.xyz, vector) + quaternion.w * vector);
}

fn placed_m(corner: Corner, instance: Instance) -> vec3f {
    return instance.position_m + rotated(instance.rotation, corner.position * instance.size_m);
}

@vertex
fn shadows_vertex(corner: Corner, instance: Instance) -> @builtin(position) vec4f {
    return dressing.shadow_from_world * vec4f(placed_m(corner, instance), 1.0);
}

@vertex
fn objects_vertex(corner: Corner, instance: Instance) -> ObjectVertex {
    let position_m = placed_m(corner, instance);
    let texture = select(corner.flags & OWN_TEXTURE, instance.texture, (corner.flags & OWN_TEXTURE) == OWN_TEXTURE);
    let sides_m = vec2f(length(corner.width * instance.size_m), length(corner.height * instance.size_m));
    let repeats = sides_m / dressing.tiles_m[texture / 4u][texture % 4u];
    let on_texture = corner.across * select(round(repeats), repeats, repeats < vec2f(0.6));

    var tint = corner.tint;
    if (corner.flags & VARIED) != 0u {
        let chance = fract(instance.position_m.xz * vec2f(3.71, 5.13) + f32(texture) * 0.37) - 0.5;
        tint *= exp(vec3f(0.55 * chance.x) + vec3f(0.35, 0.1, -0.25) * chance.y);
    }
    // Far off, the ground's mesh is coarser than a road's. Coming toward the eye keeps the road on top.
    let spot = spot_at(position_m);
    var drawn_m = position_m;
    if (corner.flags & DRAPED) != 0u {
        drawn_m = mix(position_m, frame.eye_m, 0.004 + 5.0 * frame.pixel_rad);
    }
    return ObjectVertex(
        frame.clip_from_world * vec4f(drawn_m, 1.0), position_m, rotated(instance.rotation, normalize(corner.normal / instance.size_m)),
        on_texture, tint, map_at(light_map, spot).zw, (corner.flags & ~OWN_TEXTURE) | texture,
    );
}

@fragment
fn objects_fragment(vertex: ObjectVertex) -> @location(0) u32 {
    let colour = vertex.tint * textureSampleBias(surfaces, repeated, vertex.on_texture, vertex.flags & OWN_TEXTURE, -0.8).rgb;
    let position_m = vertex.position_m;
    let facet = normalize(cross(dpdy(position_m), dpdx(position_m)));
    var normal = normalize(vertex.normal);
    var slack_m = 0.03;
    if (vertex.flags & LEAFY) != 0u {
        // Sprays of leaves catch the light, and fall away where the crown turns from the eye.
        let lean = abs(normal);
        let plane_m = select(select(position_m.xy, position_m.zy, lean.x > lean.z), position_m.xz, lean.y > 0.75);
        let sprays = noise(plane_m, 11.0, spot_at(position_m).pixel_m);
        if abs(dot(facet, normalize(frame.eye_m - position_m))) + 1.3 * sprays.z < 0.3 {
            discard;
        }
        normal = normalize(normal - 0.9 * vec3f(sprays.x, sprays.w, sprays.y));
        slack_m = 1.2 + 2.0 * sprays.z;
    }
    // Walls see the sunlit ground as well as the sky.
    let bounce = 0.07 * land.sunlight * vertex.lighting.x * (1.0 - normal.y) * f32((vertex.flags & LEAFY) == 0u);
    let lit = light(normal, vertex.lighting.x * unshaded(position_m, normal, slack_m), vertex.lighting.y) + bounce;
    return found_colour(colour * lit, position_m);
}
