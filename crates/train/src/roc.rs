//! Receiver operating characteristics.

/// The false and the true positive rate at every threshold, from (0, 0) to (1, 1).
#[derive(Debug)]
pub(crate) struct Roc(pub(crate) Vec<[f32; 2]>);

impl Roc {
    /// The curve for scores that should be high where their flag is set. It needs some of both kinds.
    pub(crate) fn of(scores: impl IntoIterator<Item = (f32, bool)>) -> Option<Self> {
        let mut scores: Vec<_> = scores.into_iter().collect();
        scores.sort_by(|a, b| b.0.total_cmp(&a.0));
        let (mut passed, mut corners) = ([0_u32; 2], vec![[0; 2]]);
        for tied in scores.chunk_by(|a, b| a.0 == b.0) {
            for &(_, is_positive) in tied {
                passed[usize::from(is_positive)] += 1;
            }
            corners.push(passed);
        }
        let rates = |corner: [u32; 2]| [0, 1].map(|kind| corner[kind] as f32 / passed[kind] as f32);
        (!passed.contains(&0)).then(|| Self(corners.into_iter().map(rates).collect()))
    }

    /// The chance that a positive outscores a negative, with a tie as half.
    pub(crate) fn area(&self) -> f32 {
        self.0.windows(2).map(|pair| (pair[1][0] - pair[0][0]) * (pair[0][1] + pair[1][1]) / 2.0).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_area_counts_pairs_in_order_and_half_of_the_ties() {
        let roc = Roc::of([(0.9, true), (0.5, true), (0.5, false), (0.1, false)]).unwrap();
        assert_eq!(roc.area(), 3.5 / 4.0);
        assert!(Roc::of([(0.9, true)]).is_none());
    }
}
