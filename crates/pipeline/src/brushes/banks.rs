//! The room that brushes leave for rivers, so that they dam none, and the banks that they leave lakes.

use glam::Vec2;
use ridgeline_document::{Effect, Retouch};
use ridgeline_terrain::{Field, Footprint, River, RiverKind, Station, Zone, bounds, gap, smoothstep};

use super::Lakes;

/// The slope of the sides of a gap through raised ground: 31°.
const GAP_SLOPE: f32 = 0.6;
/// They reach no further than this many of the brush's radii.
const MOST_RADII: f32 = 3.0;
const STRETCH_STATIONS: usize = 24;
/// The distance to a lake is found on up to this many cells across its bank.
const BANK_CELLS: f32 = 32.0;

/// Rivers in short stretches, each with its corners.
#[derive(Default)]
pub(super) struct RiverStretches(Vec<(RiverKind, Vec<Station>, [Vec2; 2])>);

impl RiverStretches {
    pub(super) fn of(rivers: &[River]) -> Self {
        let stretches = rivers.iter().flat_map(|River { kind, stations }| {
            (0..stations.len() - 1).step_by(STRETCH_STATIONS).map(move |first| {
                let stretch = &stations[first..stations.len().min(first + STRETCH_STATIONS + 1)];
                let ends_m = |it: &Station| [it.position_m - it.width_m, it.position_m + it.width_m];
                (*kind, stretch.to_vec(), bounds(stretch.iter().flat_map(ends_m)))
            })
        });
        Self(stretches.collect())
    }

    /// How far from a river `retouch` leaves it room.
    pub(super) fn reach_m(retouch: &Retouch) -> f32 {
        MOST_RADII * retouch.radius_m
    }

    /// How far `retouch`, over its `zone`, may raise each sample of `footprint`, if it spares any river of `all` near there.
    pub(super) fn room_m(
        all: [&Self; 2],
        retouch: &Retouch,
        zone: &Zone,
        footprint: &Footprint,
    ) -> Option<Field> {
        let (radius_m, mut room_m) = (retouch.radius_m, None::<Field>);
        let spared = all.into_iter().flat_map(|banks| &banks.0).filter(|(kind, _, corners_m)| {
            gap(*corners_m, zone.bounds_m()) < 0.0
                && footprint.nears(*corners_m, Self::reach_m(retouch) + footprint.cell_m())
                && (kind.is_stroke() || !buries_streams(retouch))
        });
        for &[from, to] in spared.flat_map(|(_, stations, _)| stations.array_windows()) {
            let rise_m = match retouch.effect {
                Effect::Raise { rise_m } => rise_m,
                Effect::Flatten { height_m } => height_m - from.level_m,
                Effect::Ramp { heights_m } => heights_m[0].max(heights_m[1]) - from.level_m,
                Effect::Terrace { step_m } => 0.5 * step_m,
                _ => 0.2 * radius_m,
            };
            let floor_m = (0.75 * to.width_m).max(footprint.cell_m());
            let side_m = (2.0 * rise_m / GAP_SLOPE).clamp(0.1 * radius_m, Self::reach_m(retouch));
            for (at, way_m, _) in footprint.samples_near([from.position_m, to.position_m], floor_m + side_m) {
                let room_m = &mut room_m.get_or_insert_with(|| Field::filled(footprint.size, f32::MAX))[at];
                // The side steepens without bound, so that nothing shows where it ends.
                let aside_m = (way_m.length() - floor_m).max(0.0);
                *room_m = room_m.min(GAP_SLOPE * aside_m / (1.0 - aside_m / side_m).max(1e-6).sqrt());
            }
        }
        room_m
    }
}

/// The width of the bank that `retouch` leaves a lake, if it lowers the land.
pub(super) fn lake_bank_m(retouch: &Retouch) -> Option<f32> {
    let Effect::Raise { rise_m: rise_m @ ..0.0 } = retouch.effect else { return None };
    Some((-2.0 * rise_m / GAP_SLOPE).min(retouch.radius_m))
}

/// The share of its depth that a `retouch` which lowers the land digs at each sample of `footprint`, where any of `lakes`
/// is near. Without this bank, the water would stand over the hollow as a wall.
pub(super) fn beside_lakes(retouch: &Retouch, footprint: &Footprint, lakes: Lakes<'_>) -> Option<Field> {
    let bank_m = lake_bank_m(retouch)?;
    let (cell_m, [least_m, most_m]) = (footprint.cell_m().max(bank_m / BANK_CELLS), footprint.corners_m());
    let margin_m = f64::from(bank_m + 3.0 * cell_m);
    let around = Footprint::around([least_m - margin_m, most_m + margin_m], cell_m.into());
    let is_lake = lakes(&around).filter(|lakes| lakes.range().1 >= 0.5)?.map(|lake| lake >= 0.5);
    let to_lake_cells = is_lake.distance_cells((bank_m / cell_m) as usize + 2);
    let shares = to_lake_cells.map(|cells| smoothstep(0.0, bank_m, (cells - 1.0) * cell_m));
    Some(shares.carried_bounded(&around, footprint))
}

/// Whether a stream passes under it, where the other brushes leave one its bed.
pub(super) fn buries_streams(retouch: &Retouch) -> bool {
    matches!(retouch.effect, Effect::Flatten { .. } | Effect::Ramp { .. } | Effect::Raise { .. })
}
