//! Statistics of the bands. Noise is alike at every scale, in every place and upside down; land is not.

use super::{MeasuredGround, log_ratio};
use crate::Field;

pub(super) const MEASURES: usize = 29;

/// The finest band over that of whole slopes.
pub(super) fn roughness(surface: &MeasuredGround) -> f32 {
    log_ratio(surface.strength(&surface.bands[0]), surface.strength(&surface.bands[2]))
}

/// The logarithm of how much a band's strength differs from place to place.
pub(super) fn variety(surface: &MeasuredGround, band: usize) -> f32 {
    let local = surface.local_strength(&surface.bands[band], 6.0);
    let mean = surface.mean(&local);
    log_ratio(surface.mean_of(&local, &local, |strength, _| (strength - mean).abs()), mean)
}

/// How heavy the tails of a band are, next to its strength close by.
pub(super) fn creasing(surface: &MeasuredGround, band: usize) -> f32 {
    tails(surface, &evened(surface, band))
}

/// A band in units of its strength close by.
pub(super) fn evened(surface: &MeasuredGround, band: usize) -> Field {
    let band = &surface.bands[band];
    let floor = 0.05 * surface.strength(band) + f32::MIN_POSITIVE;
    band.zip(&surface.local_strength(band, 6.0), |value, strength| value / (strength + floor))
}

/// The rest, which only the network reads.
pub(super) fn measures(surface: &MeasuredGround) -> Vec<f32> {
    let MeasuredGround { bands, blurs, .. } = surface;
    let strengths = bands.each_ref().map(|band| surface.strength(band));
    let slopes = blurs[0].steepness();
    let grain = surface.local_strength(&bands[0], 1.5);

    let mut measures: Vec<_> = strengths.windows(2).map(|pair| log_ratio(pair[0], pair[1])).collect();
    measures.push(log_ratio(strengths[1], surface.mean(&slopes)));
    measures.extend(bands[..4].iter().map(|band| skew(surface, band)));
    measures.extend([&bands[0], &bands[1], &bands[2], &slopes].map(|field| tails(surface, field)));
    measures.extend([variety(surface, 0), creasing(surface, 1)]);
    for field in [&grain, &slopes] {
        measures
            .extend([&bands[2], &bands[4], &surface.heights].map(|other| surface.correlation(field, other)));
    }
    measures.push(surface.correlation(&grain, &slopes));
    measures.push(surface.correlation(&bands[0].map(f32::abs), &bands[2].map(f32::abs)));
    measures.extend([&blurs[0], &blurs[1]].into_iter().flat_map(|heights| bends(surface, heights)));
    measures
}

/// From −1, where valleys are the sharp features, to 1, where crests are.
fn skew(surface: &MeasuredGround, band: &Field) -> f32 {
    let squares = surface.mean_of(band, band, |a, b| a * b);
    surface.mean_of(band, band, |a, b| a * b.abs()) / squares.max(f32::MIN_POSITIVE)
}

fn tails(surface: &MeasuredGround, field: &Field) -> f32 {
    log_ratio(surface.mean_of(field, field, |a, b| a * b).sqrt(), surface.strength(field))
}

/// How much the ground bends like a line and not a blob, how much more so in hollows than on crests,
/// and how much more it bends across the slope than down it, as gullies do.
fn bends(surface: &MeasuredGround, heights: &Field) -> [f32; 3] {
    let [mut round, mut oblong, mut across] = [(); 3].map(|()| Field::filled(heights.size(), 0.0));
    for y in 1..heights.rows() - 1 {
        let [north, here, south] = [y - 1, y, y + 1].map(|y| heights.row(y));
        for x in 1..heights.columns() - 1 {
            let (xx, yy) = (here[x - 1] + here[x + 1] - 2.0 * here[x], north[x] + south[x] - 2.0 * here[x]);
            let xy = (north[x - 1] + south[x + 1] - north[x + 1] - south[x - 1]) / 4.0;
            let (dx, dy) = (here[x + 1] - here[x - 1], south[x] - north[x]);
            round[(x, y)] = xx + yy;
            oblong[(x, y)] = ((xx - yy).powi(2) + 4.0 * xy * xy).sqrt();
            across[(x, y)] =
                (xx * dy * dy + yy * dx * dx - 2.0 * xy * dx * dy) / (dx * dx + dy * dy).max(1e-20);
        }
    }
    let oblong_where = |sign: f32| {
        let only = |value: f32, round: f32| if sign * round > 0.0 { value.abs() } else { 0.0 };
        log_ratio(surface.mean_of(&oblong, &round, only), surface.mean_of(&round, &round, only))
    };
    let down = surface.mean_of(&round, &across, |round, across| (round - across).abs());
    [
        surface.correlation(&round.map(f32::abs), &oblong),
        oblong_where(1.0) - oblong_where(-1.0),
        log_ratio(surface.strength(&across), down),
    ]
}
