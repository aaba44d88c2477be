// The finer ground near the eye.

// An inset gives way to the one above over this many cells.
const INSET_FADE_CELLS = 64.0;

// The height of the finest triangles.
fn surface_m(position_m: vec2f) -> f32 {
    let across = saturate(position_m / land.extent_m);
    var depth = land.deepest.x;
    for (; depth > 0u; depth--) {
        let position = across * vec2f(last_sample(depth));
        if all(position >= land.insets[depth - 1u].xy) && all(position < land.insets[depth - 1u].zw) {
            break;
        }
    }
    let span = vec2f(last_sample(depth));
    let corner = vec2u(min(across * span, span - 1.0));
    let within = across * span - vec2f(corner);
    let is_far_half = within.x + within.y > 1.0;
    let share = select(within, 1.0 - within.yx, is_far_half);
    let apex_m = sample_height_m(corner + u32(is_far_half), depth);
    let sides_m = vec2f(sample_height_m(corner + vec2u(1u, 0u), depth), sample_height_m(corner + vec2u(0u, 1u), depth));
    return apex_m + dot(sides_m - apex_m, share);
}

// What the insets show at a spot, as finely as its pixel can.
struct Closer {
    // The means of the layers of `inset_looks`, times the share.
    look: vec4f,
    weights: vec4f,
    plain: vec4f,
    // How much of the spot they show. The rest is the whole map's.
    share: f32,
}

fn closer_at(spot: Spot) -> Closer {
    var closer = Closer();
    let across = spot.position_m.xz / land.extent_m;
    let wanted = log2(land.extent_m.x / (f32(last_sample(0u).x) * spot.pixel_m));
    for (var depth = min(land.deepest.x, u32(max(wanted + 1.0, 0.0))); depth > 0u && closer.share < 0.999; depth--) {
        let corners = land.insets[depth - 1u];
        let span = vec2f(last_sample(depth));
        let position = clamp(across * span, vec2f(0.0), span);
        // An edge that is the map's needs no fading.
        let inside = min(
            select(position - corners.xy, vec2f(INSET_FADE_CELLS), corners.xy == vec2f(0.0)),
            select(corners.zw - position, vec2f(INSET_FADE_CELLS), corners.zw == span),
        );
        let share = (1.0 - closer.share) * saturate(min(inside.x, inside.y) / INSET_FADE_CELLS) * saturate(wanted + 1.0 - f32(depth));
        let on_layer = (position - corners.xy + 0.5) / vec2f(textureDimensions(inset_looks));
        closer.look += share * textureSampleLevel(inset_looks, clamped, on_layer, 3u * depth - 3u, 0.0);
        closer.weights += share * textureSampleLevel(inset_looks, clamped, on_layer, 3u * depth - 2u, 0.0);
        closer.plain += share * textureSampleLevel(inset_looks, clamped, on_layer, 3u * depth - 1u, 0.0);
        closer.share += share;
    }
    return closer;
}

// A texel of the light map, with the slopes and the hollows of the insets.
fn lit_closer(lighting: vec4f, closer: Closer) -> vec4f {
    let bulge = closer.look.z - 0.5 * closer.share;
    return vec4f(closer.look.xy + (1.0 - closer.share) * lighting.xy, lighting.z, lighting.w * saturate(1.0 + 1.5 * bulge));
}

// `flooding`, which is positive in still water, with the shore where the insets have it.
fn flooded_closer(flooding: f32, closer: Closer) -> f32 {
    let fine = closer.look.w - 0.5 * closer.share + (1.0 - closer.share) * flooding;
    return select(min(flooding, fine), max(flooding, min(fine, 0.01)), fine > 0.0);
}
