//! Running water as a texture.

use glam::Vec2;
use ridgeline_scenery::{Reach, Streams, samples_near};
use ridgeline_terrain::Grid;

use crate::texture::{Texel, texel};

/// The shader's `stream_map`. It holds the way to each stream, so banks are smooth from any distance.
pub(crate) fn stream_map(streams: &Streams) -> Grid<Texel> {
    let (surface, damp) = (&streams.above_sea_cells, streams.damp_cells());
    let span = surface.span();
    // For each cell, the way to the nearest stream, and its half width.
    let mut nearest = surface.map(|_| Vec2::new(damp, 0.0).extend(0.0));
    for Reach { ends, width } in streams.reaches() {
        samples_near(ends.map(|end| end * span), damp, Vec2::ONE, surface.size()).for_each(|(at, way)| {
            if way.length_squared() < nearest[at].truncate().length_squared() {
                nearest[at] = way.extend(0.5 * width * span.max_element());
            }
        });
    }
    nearest.map(|known| {
        let way = known.truncate() / damp;
        texel((0.5 + 0.5 * way).extend(way.length()).extend(known.z / damp))
    })
}

#[cfg(test)]
mod tests {
    use ridgeline_terrain::{Field, Heightfield, Terrain};

    use super::*;

    /// 1 where a sample lies in a stream.
    fn water(heights_m: &Field, rivers: &[Vec<Vec2>]) -> Field {
        let ground = Heightfield { heights_m: heights_m.clone(), cell_m: 1.0 };
        let map = stream_map(&Streams::of(&Terrain { rivers: rivers.into(), ..Terrain::new(ground, 0.0) }));
        map.map(|[.., distance, half_width]| f32::from(distance < half_width))
    }

    /// Valleys every 8 cells, too narrow to gather a stream by y = 60, that fall to the south.
    fn furrows() -> Field {
        Field::from_fn([257, 257], |x, y| 100.0 + (x % 8).abs_diff(4) as f32 - 0.1 * y as f32)
    }

    #[test]
    fn a_drawn_river_has_water_in_its_bed_from_its_source() {
        let beside_a_bed = vec![Vec2::new(101.5, 20.0) / 256.0, Vec2::new(101.5, 200.0) / 256.0];
        let water = water(&furrows(), &[beside_a_bed]);
        assert!(water[(100, 25)] > 0.5 && water[(100, 60)] > 0.5);
        assert!(water[(100, 10)] < 0.1 && water[(102, 60)] < 0.1 && water[(108, 60)] < 0.1);
    }

    #[test]
    fn no_stream_climbs_out_of_a_dammed_valley() {
        let dammed = Field::from_fn([65, 65], |x, y| {
            100.0 + 3.0 * x.abs_diff(32) as f32 - 0.5 * y as f32
                + (20.0 - 2.0 * y.abs_diff(54) as f32).max(0.0)
        });
        let water = water(&dammed, &[]);
        assert!(water[(32, 35)] > 0.5 && water[(32, 52)] < 0.5);
    }
}
