//! Running water as lines. They are settled once, on coarse ground, and carried down to every size.

mod bed;
mod confluence;
mod course;
mod downhill;
mod gully;
mod meander;
mod splice;
mod strokes;
#[cfg(test)]
mod tests;
mod watershed;

use glam::Vec2;
use serde::{Deserialize, Serialize};

pub use self::bed::carve;
pub use self::downhill::keep_downhill;
pub(crate) use self::gully::open;
pub(crate) use self::meander::bend;
pub use self::splice::spliced;
pub use self::watershed::Watershed;
use crate::{bounds, lerp};

/// Where a river comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum RiverKind {
    /// A stroke that shaped the land.
    Drawn,
    /// A stroke that was traced from a survey.
    Traced,
    /// A valley that drains enough land to show water.
    Stream,
    /// A dry valley, which is only kept open.
    Gully,
}

impl RiverKind {
    /// Whether the user can select it, and so expects it to keep its bed.
    pub fn is_stroke(self) -> bool {
        matches!(self, Self::Drawn | Self::Traced)
    }
}

/// A line of running water, from its source to its mouth. It never rises, and never narrows.
#[derive(Clone, Debug, PartialEq)]
pub struct River {
    /// Where it comes from.
    pub kind: RiverKind,
    /// At least two.
    pub stations: Vec<Station>,
}

/// A place on a river.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Station {
    /// East and south of the map's north-west corner.
    pub position_m: Vec2,
    /// The height of the water.
    pub level_m: f32,
    /// The height of the top of its banks.
    pub brink_m: f32,
    /// From bank to bank.
    pub width_m: f32,
}

impl Station {
    /// The height of the bed on cells of `cell_m`. One that is much wider than the river is mostly bank.
    pub fn bed_m(&self, cell_m: f32) -> f32 {
        self.level_m + (self.brink_m - self.level_m) * (1.0 - self.width_m / (1.5 * cell_m)).max(0.0)
    }

    fn lerp(self, other: Self, share: f32) -> Self {
        Self {
            position_m: self.position_m.lerp(other.position_m, share),
            level_m: lerp(self.level_m, other.level_m, share),
            brink_m: lerp(self.brink_m, other.brink_m, share),
            width_m: lerp(self.width_m, other.width_m, share),
        }
    }
}

impl River {
    /// A stream ends where a landform moves its bed by this much.
    pub const BURIED_M: f32 = 0.5;

    /// The corners of the rectangle around its line.
    pub fn bounds_m(&self) -> [Vec2; 2] {
        bounds(self.stations.iter().map(|station| station.position_m))
    }

    /// Its runs of the stations that `keeps`.
    pub fn parts(&self, keeps: impl Fn(&Station) -> bool) -> impl Iterator<Item = Self> {
        let runs = self.stations.split(move |station| !keeps(station)).filter(|run| run.len() > 1);
        runs.map(|run| Self { kind: self.kind, stations: run.into() })
    }

    /// Its parts within the rectangle between two corners, each right up to the edge.
    pub fn clipped(&self, [least_m, most_m]: [Vec2; 2]) -> Vec<Self> {
        let (mut parts, mut is_inside) = (Vec::<Self>::new(), false);
        for &[from, to] in self.stations.array_windows() {
            let way_m = to.position_m - from.position_m;
            let [a, b] = [least_m, most_m].map(|edge_m| (edge_m - from.position_m) / way_m);
            let [enters, leaves] = [a.min(b).max_element().max(0.0), a.max(b).min_element().min(1.0)];
            if enters < leaves {
                if !is_inside {
                    parts.push(Self { kind: self.kind, stations: vec![from.lerp(to, enters)] });
                }
                let end = if leaves < 1.0 { from.lerp(to, leaves) } else { to };
                parts.last_mut().into_iter().for_each(|part| part.stations.push(end));
            }
            is_inside = enters < leaves && leaves == 1.0;
        }
        parts
    }

    /// The same on ground that has risen by `rise_m` at each place, with more stations where it falls.
    #[must_use]
    pub fn lifted(&self, rise_m: impl Fn(Vec2) -> f32) -> Self {
        const STEP_M: f32 = 2.0;
        const MOST_STEPS: f32 = 16.0;
        let lifted = |station: Station| {
            let rise_m = rise_m(station.position_m);
            Station { level_m: station.level_m + rise_m, brink_m: station.brink_m + rise_m, ..station }
        };
        let mut stations = vec![lifted(self.stations[0])];
        for &[from, to] in self.stations.array_windows() {
            let change_m = rise_m(to.position_m) - rise_m(from.position_m);
            let steps = (change_m.abs() / STEP_M).ceil().min(MOST_STEPS);
            stations.extend(
                (1..steps as usize).map(|step| from.lerp(to, step as f32 / steps)).chain([to]).map(lifted),
            );
        }
        Self { kind: self.kind, stations }
    }

    /// What is left of it on ground that has been dug down to `ground_m` of each station. It ends in any
    /// hollow that is deeper than `highest_sill_m`, and starts again beyond.
    pub fn over(&self, ground_m: impl Fn(&Station) -> f32, highest_sill_m: f32) -> Vec<Self> {
        let mut parts = vec![Self { kind: self.kind, stations: Vec::new() }];
        let mut lowest = Station { level_m: f32::MAX, brink_m: f32::MAX, ..Station::default() };
        for station in &self.stations {
            let brink_m = ground_m(station).min(station.brink_m);
            let station = Station { brink_m, level_m: station.level_m.min(brink_m), ..*station };
            if station.level_m > lowest.level_m + highest_sill_m {
                parts.push(Self { kind: self.kind, stations: Vec::new() });
                lowest = station;
            }
            lowest = Station {
                level_m: station.level_m.min(lowest.level_m),
                brink_m: station.brink_m.min(lowest.brink_m),
                ..station
            };
            parts.last_mut().into_iter().for_each(|part| part.stations.push(lowest));
        }
        parts.retain(|part| part.stations.len() >= course::FEWEST_STATIONS.min(self.stations.len()));
        parts
    }

    /// The same with its water no higher than `level_m` of each station. It ends wherever it would then climb, and starts
    /// again beyond. Unlike [`River::over`], that changes no station for the sake of a far one.
    pub fn sunk(mut self, level_m: impl Fn(&Station) -> f32) -> Vec<Self> {
        for station in &mut self.stations {
            let level_m = level_m(station).min(station.level_m);
            (station.level_m, station.brink_m) = (level_m, station.brink_m - (station.level_m - level_m));
        }
        let runs = self.stations.chunk_by(|above, below| below.level_m <= above.level_m);
        let fewest = course::FEWEST_STATIONS.min(self.stations.len());
        runs.filter(|run| run.len() >= fewest)
            .map(|run| Self { kind: self.kind, stations: run.into() })
            .collect()
    }

    /// Its stretches that climb more than `sill_m` over the lowest water before them, each held down to that level.
    pub fn dammed(&self, sill_m: f32) -> Vec<Self> {
        let (mut lowest_m, mut stretches) = (f32::MAX, vec![Vec::new()]);
        for station in &self.stations {
            lowest_m = lowest_m.min(station.level_m);
            let climb_m = station.level_m - lowest_m;
            match stretches.last_mut().filter(|_| climb_m > sill_m) {
                Some(stretch) => stretch.push(Station {
                    level_m: lowest_m,
                    brink_m: station.brink_m - climb_m,
                    ..*station
                }),
                None => stretches.push(Vec::new()),
            }
        }
        stretches
            .into_iter()
            .filter(|it| it.len() > 1)
            .map(|stations| Self { kind: self.kind, stations })
            .collect()
    }

    fn mouth(&self) -> Station {
        self.stations[self.stations.len() - 1]
    }
}
