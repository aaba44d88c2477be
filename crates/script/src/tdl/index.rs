//! Finding rectangles among many, without looking at them all.

use crate::plan::Region;

/// A tree of bounding boxes over numbered rectangles.
pub(super) struct Index {
    bounds: Region,
    /// The lowest and the highest number in it.
    first: usize,
    last: usize,
    /// The half with the highest number comes first. One rectangle has no halves.
    halves: Option<Box<[Self; 2]>>,
}

impl Index {
    pub(super) fn of(numbered: &mut [(usize, Region)]) -> Option<Self> {
        let bounds = numbered.iter().map(|(_, region)| *region).reduce(Region::union)?;
        if let [(number, _)] = *numbered {
            return Some(Self { bounds, first: number, last: number, halves: None });
        }
        let (axis, middle) = (bounds.size().max_position(), numbered.len() / 2);
        numbered.select_nth_unstable_by(middle, |(a, region_a), (b, region_b)| {
            region_a.centre()[axis].total_cmp(&region_b.centre()[axis]).then(a.cmp(b))
        });
        let (low, high) = numbered.split_at_mut(middle);
        let mut halves = [Self::of(low)?, Self::of(high)?];
        halves.sort_by_key(|half| std::cmp::Reverse(half.last));
        let (first, last) = (halves[0].first.min(halves[1].first), halves[0].last);
        Some(Self { bounds, first, last, halves: Some(halves.into()) })
    }

    /// The highest number below `limit`, and above `best`, whose rectangle holds `inner`. Failing that, `best`.
    pub(super) fn last_holding(&self, inner: Region, limit: usize, best: Option<usize>) -> Option<usize> {
        if self.first >= limit || Some(self.last) <= best || !self.bounds.holds(inner) {
            return best;
        }
        match &self.halves {
            None => Some(self.last),
            Some(halves) => halves.iter().fold(best, |best, half| half.last_holding(inner, limit, best)),
        }
    }

    /// Any number below `limit` that `counts`, and whose rectangle overlaps `region`.
    pub(super) fn any_overlapping(
        &self,
        region: Region,
        limit: usize,
        counts: &impl Fn(usize) -> bool,
    ) -> Option<usize> {
        if self.first >= limit || !self.bounds.overlaps(region) {
            return None;
        }
        match &self.halves {
            None => Some(self.last).filter(|&number| counts(number)),
            Some(halves) => halves.iter().find_map(|half| half.any_overlapping(region, limit, counts)),
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec2;
    use ridgeline_terrain::Seed;

    use super::*;

    #[test]
    fn it_finds_what_looking_at_every_rectangle_finds() {
        let region = |number: u64| {
            let [x, y, width, height] = [0, 1, 2, 3].map(|part| Seed::new(number).nth(part).below(40) as f32);
            Region::between(Vec2::new(x, y), Vec2::new(x + width / 4.0, y + height / 4.0))
        };
        let regions: Vec<_> = (0..400).map(region).collect();
        let index = Index::of(&mut regions.iter().copied().enumerate().collect::<Vec<_>>()).unwrap();
        for (number, &region) in regions.iter().enumerate() {
            let earlier = &regions[..number];
            let holder = earlier.iter().rposition(|outer| outer.holds(region));
            assert_eq!(index.last_holding(region, number, None), holder);
            let overlaps = earlier.iter().any(|other| other.overlaps(region));
            assert_eq!(index.any_overlapping(region, number, &|_| true).is_some(), overlaps);
        }
    }
}
