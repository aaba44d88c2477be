// Bare rock, and the beds that it lies in.

struct Crag {
    slope: vec3f,
    // Negative in a crack.
    relief: f32,
    tone: f32,
}

// Rock that is laid on from above or from the side, whichever the ground faces, so cliffs do not stretch it.
fn crag(position_m: vec3f, facing: vec3f, side_m: f32, pixel_m: f32) -> Crag {
    var slope = vec3f(0.0);
    var marks = vec2f(0.0);
    if facing.x > 0.0 {
        let face = facing.x * tiled(rock_tile, position_m.zy, side_m, pixel_m);
        slope += vec3f(0.0, face.y, face.x);
        marks += face.zw;
    }
    if facing.y > 0.0 {
        let face = facing.y * tiled(rock_tile, position_m.xz, side_m, pixel_m);
        slope += vec3f(face.x, 0.0, face.y);
        marks += face.zw;
    }
    if facing.z > 0.0 {
        let face = facing.z * tiled(rock_tile, position_m.xy, side_m, pixel_m);
        slope += vec3f(face.xy, 0.0);
        marks += face.zw;
    }
    return Crag(slope, marks.x, marks.y);
}

// Buttresses, blocks and stones, as far as the pixel can tell them apart.
fn crags(site: Site) -> Crag {
    let squares = site.normal * site.normal;
    let facing = normalize(max(squares - 0.6 * max(squares.x, max(squares.y, squares.z)), vec3f(0.0)));
    var side_m = map_width_m() / 7.0;
    var position_m = site.spot.position_m + 0.03 * side_m * site.broad.zwz;
    var all = Crag(vec3f(0.0), 0.0, 0.0);
    for (var scale = 0; scale < 5 && side_m > 24.0 * site.spot.pixel_m; scale++) {
        let one = crag(position_m, facing, side_m, site.spot.pixel_m);
        // Blocks that fill the view would blur, and drown the smaller ones.
        let weight = 0.3 + 0.7 * falloff(500.0, 4000.0, side_m / site.spot.pixel_m);
        all = Crag(all.slope + weight * one.slope, all.relief + weight * weight * one.relief, all.tone + weight * one.tone);
        side_m /= 6.3;
        // Each block has its own part of the finer rock, which hides the tile's repeats.
        position_m += 0.15 * side_m * one.tone;
    }
    return all;
}

// The bed at this height: its slope upward, and two values. Beds lie nearly level, so they follow a
// cliff's contours.
fn bed_at(site: Site) -> vec3f {
    let position_m = site.spot.position_m;
    let height_m = position_m.y / land.exaggeration + map_width_m() * (0.0005 * site.broad.w + 0.00015 * site.fine.z);
    let along = vec2f(height_m, 0.006 * (position_m.x + position_m.z));
    let rise_m = site.spot.pixel_m * length(site.normal.xz);
    return noise(along, map_width_m() / 11.0, rise_m).xzw + 0.45 * noise(along, map_width_m() / 97.0, rise_m).xzw;
}

fn stone(bed: vec3f, site: Site) -> vec3f {
    let layering = smoothstep(-0.45, 0.65, paint.banding * bed.y + 0.5 * site.broad.w * (1.3 - paint.banding));
    return mix(paint.rock.rgb, paint.strata.rgb, layering) * exp(0.45 * paint.banding * bed.z);
}
