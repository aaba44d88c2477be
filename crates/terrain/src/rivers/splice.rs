//! Renewing the rivers in one part of a map, and keeping the rest as they are.

use glam::Vec2;

use super::{River, Station};
use crate::smoothstep;

/// A new stretch is bent toward the kept one that it meets over this many stations.
const EASING_STATIONS: f32 = 16.0;

/// `fresh` wherever a position `is_new`, and `kept` elsewhere, joined where their ends come within `gap_m`.
pub fn spliced(kept: &[River], fresh: &[River], is_new: impl Fn(Vec2) -> bool, gap_m: f32) -> Vec<River> {
    let mut rivers: Vec<_> = kept.iter().flat_map(|river| river.parts(|it| !is_new(it.position_m))).collect();
    for mut stretch in fresh.iter().flat_map(|river| river.parts(|it| is_new(it.position_m))) {
        let nearest = |end: fn(&River) -> Station, to: Station, highest_m: f32| {
            let ends = rivers.iter().map(end).enumerate();
            let distance_m = |(_, end): &(usize, Station)| end.position_m.distance(to.position_m);
            ends.filter(|it| !is_new(it.1.position_m) && it.1.level_m <= highest_m && distance_m(it) < gap_m)
                .min_by(|a, b| distance_m(a).total_cmp(&distance_m(b)))
        };
        let above = nearest(River::mouth, stretch.stations[0], f32::MAX);
        let below = nearest(|it| it.stations[0], stretch.mouth(), above.map_or(f32::MAX, |it| it.1.level_m));
        let below = below.filter(|&(index, _)| above.is_none_or(|(above, _)| above != index));
        stretch.meet(above.map(|it| it.1), below.map(|it| it.1));

        // A kept stretch of another kind stays a river of its own, since its kind says whether it is cut.
        let [above, below] =
            [above, below].map(|it| it.map(|it| it.0).filter(|&it| rivers[it].kind == stretch.kind));
        if let Some(below) = below {
            stretch.stations.extend(&rivers[below].stations[1..]);
        }
        match above {
            Some(above) => rivers[above].stations.extend(&stretch.stations[1..]),
            None => rivers.push(stretch),
        }
        below.into_iter().for_each(|below| _ = rivers.remove(below));
    }
    rivers
}

impl River {
    /// Makes it start at `above` and end at `below`, with its levels and widths between theirs.
    fn meet(&mut self, above: Option<Station>, below: Option<Station>) {
        let (first, last, count) = (self.stations[0], self.mouth(), self.stations.len());
        let easing = EASING_STATIONS.min(0.5 * count as f32);
        for (index, station) in self.stations.iter_mut().enumerate() {
            if let Some(above) = above {
                station.position_m +=
                    0.8 * (above.position_m - first.position_m) * smoothstep(easing, 0.0, index as f32);
                (station.level_m, station.brink_m) =
                    (station.level_m.min(above.level_m), station.brink_m.min(above.brink_m));
                station.width_m = station.width_m.max(above.width_m);
            }
            if let Some(below) = below {
                let share = smoothstep(easing, 0.0, (count - 1 - index) as f32);
                station.position_m += 0.8 * (below.position_m - last.position_m) * share;
                (station.level_m, station.brink_m) =
                    (station.level_m.max(below.level_m), station.brink_m.max(below.brink_m));
                station.width_m = station.width_m.min(below.width_m);
            }
        }
        self.stations.splice(..0, above);
        self.stations.extend(below);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::RiverKind;

    fn eastward(south_m: f32, level_m: impl Fn(f32) -> f32) -> River {
        let station = |east_m: f32| Station {
            position_m: Vec2::new(east_m, south_m),
            level_m: level_m(east_m),
            brink_m: level_m(east_m) + 1.0,
            width_m: 2.0,
        };
        River { kind: RiverKind::Stream, stations: (0..100).map(|step| station(step as f32)).collect() }
    }

    #[test]
    fn a_renewed_stretch_joins_the_kept_ones_and_never_rises() {
        let (kept, fresh) = (eastward(0.0, |x| 100.0 - x), eastward(1.5, |x| 200.0 - 3.0 * x));
        let rivers =
            spliced(std::slice::from_ref(&kept), &[fresh], |at_m| (30.0..70.0).contains(&at_m.x), 3.0);
        let [River { stations, .. }] = &rivers[..] else { panic!("{} rivers", rivers.len()) };
        assert_eq!((&stations[..30], &stations[70..]), (&kept.stations[..30], &kept.stations[70..]));
        assert_eq!(stations[50].position_m.y, 1.5);
        assert!(stations.array_windows().all(|[from, to]| to.level_m <= from.level_m));
    }
}
