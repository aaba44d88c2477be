//! Narrow peaks and ridges. Each joins the ground at the level where it is a few dozen cells wide, and the
//! doublings below that give it the same grain as its surroundings.

use std::ops::Range;
use std::sync::{Arc, LazyLock};

use glam::Vec2;

use super::pond::SHORE_M;
use super::{Bearing, Passes, Relief, Spine, Spurs};
use crate::{Field, Footprint, Patch, River, Seed, Waves, lerp, smoothstep, soft_clamped};

/// A hill joins the first level on which it is this many cells wide.
const JOINING_CELLS: f32 = 28.0;
/// The doublings spread a change over about this many cells of the level where it is made.
const SPREAD_CELLS: f32 = 44.0;
/// Its foot comes in by up to this share of its radius, in bays of about its own width.
const BAYS: f32 = 0.1;
/// How much of a large hill's shape is that of its spurs, how far that varies, and in patches of how many radii.
const SPURRED: f32 = 0.72;
const SPURRED_SPREAD: f32 = 0.08;
const PATCH_RADII: f32 = 0.9;
/// Less of it is on a hill that rises by more than this many radii, or its spurs would be fins.
const STEEP_RADII: f32 = 0.55;
/// Hills up to the first of these widths are round knolls, and from the second on they are peaks with spurs.
const RUGGED_WIDTHS_M: [f32; 2] = [30.0, 900.0];
/// Its top is rounded over this many radii. A sharper one would fall between the samples where it joins, and lose height.
const ROUNDING: f32 = 0.06;
/// In deep water its shore is this far down from its top to its foot, and follows its spurs by this share.
const SHORE_DESCENT: f32 = 0.62;
const SHOAL_SPURS: f32 = 0.5;
/// Its own valleys are at most the first of these shares of its rise deep, and its spurs the second high.
const ROOM: [f32; 2] = [0.8, 0.3];
/// No valley is cut within the first of these distances of its crest, and they are whole past the second.
const CREST_CELLS: [f32; 2] = [0.5, 2.5];

static SHAPES: LazyLock<Waves> = LazyLock::new(|| Seed::new(0).named("hills").waves());

/// A summit, or a crest along a line.
#[derive(Clone)]
pub struct Hill {
    /// With the rise at each point. A negative one makes a hollow.
    crest: Spine,
    radius_m: f32,
    /// Whether it rises to set heights, and so is not stacked on another that does.
    is_set: bool,
    passes: Passes,
    /// The lakes around it, unless it stands in one.
    lakes: Option<Patch>,
    is_island: bool,
    /// How much of its rise is under the sea.
    draught_m: f32,
}

impl Hill {
    /// One that is `width_m` from foot to foot, and has these rises along its `crest_m`. It keeps clear of
    /// `rivers` and of `lakes`, whose heights are how much of each sample is lake.
    pub fn new(
        crest_m: Vec<(Vec2, f32)>,
        width_m: f32,
        is_set: bool,
        rivers: &[River],
        lakes: Option<&Patch>,
    ) -> Self {
        let (crest, radius_m) = (Spine::new(crest_m), 0.5 * width_m);
        let passes = Passes::through(&crest, radius_m, rivers);
        let lakes = lakes.and_then(|Patch { footprint, heights_m }| {
            let (corner, footprint) =
                footprint.clipped(crest.bounds_m, radius_m + 3.0 * footprint.cell_m())?;
            Some(Patch { footprint, heights_m: heights_m.cropped(corner, footprint.size) })
        });
        let lakes = lakes.filter(|lakes| lakes.heights_m.range().1 > 0.0);
        let is_in = |lakes: &Patch| crest.points.iter().all(|&(at_m, _)| lakes.height_at_m(at_m) > 0.5);
        let is_island = lakes.as_ref().is_some_and(is_in);
        let lakes = lakes.filter(|_| !is_island);
        Self { passes, lakes, is_island, crest, radius_m, is_set, draught_m: 0.0 }
    }

    /// The same where the sea is `depth_m` deep. One that comes out of it is steeper below, or only its tip would show.
    #[must_use]
    pub fn in_sea(self, depth_m: f32) -> Self {
        let emerges = self.crest.points.iter().all(|&(_, rise_m)| rise_m > depth_m);
        Self { draught_m: if emerges { depth_m } else { 0.0 }, ..self }
    }

    /// How far from its crest a hill of `width_m` can change the finished ground.
    pub fn reach_m(width_m: f32) -> f32 {
        width_m * (0.5 + SPREAD_CELLS / JOINING_CELLS)
    }

    /// Whether it stands on the station of a stream at a place.
    pub fn buries(&self, position_m: Vec2) -> bool {
        let rise_m = |bearing| self.rise_m(position_m, bearing, self.spurs().descent_at(position_m));
        self.passes.has_buried_head_at(position_m)
            || self.passes.buries_streams
                && self
                    .crest
                    .bearing(position_m, self.radius_m)
                    .is_some_and(|it| rise_m(it) >= River::BURIED_M)
    }

    /// Where the crest of a ridge of `width_m` runs, if it was drawn through a place.
    pub fn wandered_m(position_m: Vec2, width_m: f32) -> Vec2 {
        let push = |at_m| 0.07 * SHAPES.at(at_m, 3.5 * width_m, 2) + 0.05 * SHAPES.at(at_m, 1.1 * width_m, 1);
        position_m + width_m * Vec2::from([-position_m, -position_m.perp()].map(push))
    }

    /// The share of its full rise that a ridge of `width_m` has at a place on its crest: it has summits and saddles.
    pub fn skyline(position_m: Vec2, width_m: f32) -> f32 {
        let [swell, notch] = [5.0, 1.3].map(|widths| SHAPES.at(position_m.perp(), widths * width_m, 1));
        lerp(0.62, 1.0, smoothstep(-1.9, 1.4, swell + 0.8 * notch))
    }

    /// A ridge with no set heights has a skyline of summits and saddles, which valleys may notch.
    fn keeps_its_top(&self) -> bool {
        self.is_set || self.crest.points.len() == 1
    }

    fn spurs(&self) -> Spurs<'_> {
        Spurs { crest: &self.crest, radius_m: self.radius_m, has_saddles: !self.keeps_its_top() }
    }

    fn joining_cell_m(&self) -> f32 {
        2.0 * self.radius_m / JOINING_CELLS
    }

    /// Its rise on as much of `footprint` as it covers, with the corner of that.
    fn rise_on(&self, footprint: &Footprint) -> Option<([usize; 2], Field)> {
        let (corner, part) = footprint.clipped(self.crest.bounds_m, self.radius_m)?;
        let sampled = |footprint: &Footprint| {
            let (mut rise_m, descents) =
                (Field::filled(footprint.size, 0.0), self.spurs().descents(footprint));
            for (at, bearing) in self.crest.bearings(footprint, self.radius_m) {
                rise_m[at] = self.rise_m(footprint.position_m(at), bearing, descents[at]);
            }
            rise_m
        };
        // It has no finer shapes than these, so on fine cells enlarging is as good and far quicker.
        let finest_m = 0.5 * self.joining_cell_m();
        let mut rise_m = if footprint.cell_m() < 0.5 * finest_m {
            let coarse = Footprint::around(part.corners_m(), finest_m.into());
            sampled(&coarse).carried(&coarse, &part)
        } else {
            sampled(&part)
        };
        if let Some(Patch { footprint: coarse, heights_m: lakes }) = &self.lakes {
            let bank = (0.3 * self.radius_m / coarse.cell_m()).min(0.45);
            rise_m.update(&lakes.carried(coarse, &part), |rise_m, lake| {
                rise_m * smoothstep(0.45, 0.45 - bank, lake)
            });
        }
        Some((corner, rise_m))
    }

    /// `on_spurs` is the descent that its spurs alone would give that place.
    fn rise_m(&self, position_m: Vec2, bearing: Bearing, on_spurs: f32) -> f32 {
        let (Bearing { distance_m, way_m, value: top_m }, radius_m) = (bearing, self.radius_m);
        let bay = SHAPES.at(position_m, 4.0 * radius_m, 2);
        let on_cone = distance_m / (radius_m * (1.0 - BAYS * smoothstep(1.5, -1.5, bay)));
        if on_cone >= 1.0 {
            return 0.0;
        }
        let [knoll_m, peak_m] = RUGGED_WIDTHS_M;
        let ruggedness = smoothstep(knoll_m.ln(), peak_m.ln(), (2.0 * radius_m).ln());
        let profile = |descent: f32| {
            let rounded = |descent: f32| descent.hypot(ROUNDING) - ROUNDING;
            let concave = (1.0 - rounded(descent) / rounded(1.0)).powf(1.3);
            lerp(smoothstep(1.0, 0.0, descent), concave, 0.8 * ruggedness)
        };
        let spurred = ruggedness
            * (SPURRED + SPURRED_SPREAD * SHAPES.at(position_m, PATCH_RADII * radius_m, 1))
            * (STEEP_RADII * radius_m / top_m.abs()).min(1.0).sqrt();
        // With any of the cone, an island would have a round shore.
        let spurred = if self.is_island { 1.0 } else { spurred };
        let descents = [on_cone, on_spurs.max(on_cone)];
        let shore = lerp(1.0, SHORE_DESCENT, self.draught_m / top_m.max(f32::MIN_POSITIVE));
        let [cone, spurs] = descents.map(|descent| profile((descent / shore).min(1.0)));
        let mut rise_m = (top_m - self.draught_m) * lerp(cone, spurs, spurred);
        if self.draught_m > 0.0 {
            rise_m += self.draught_m * smoothstep(1.0, shore, lerp(descents[0], descents[1], SHOAL_SPURS));
        }
        rise_m
            * self.passes.share_left(position_m, rise_m, self.keeps_its_top().then_some(position_m + way_m))
    }
}

/// What rises over the coarse ground of a map.
#[derive(Clone, Default)]
pub struct Hills {
    /// Each is part of the ground from its own level down.
    pub hills: Vec<Arc<Hill>>,
    /// The doublings only read these, and they are laid on last, so that they stay sharp.
    pub reliefs: Vec<Arc<Relief>>,
}

/// What [`Hills`] make of the samples of one level.
pub(crate) struct HillCover {
    pub(crate) rise_m: Field,
    /// From 0 on a crest that keeps its height, to 1 away from it.
    freedom: Field,
}

impl HillCover {
    /// As much of `change_m` as the hills have room for. It fades toward their feet, or they would stand on a step.
    pub(crate) fn eased(&self, change_m: &Field) -> Field {
        let room = |change_m: f32, rise_m: f32| {
            soft_clamped(change_m, ROOM[usize::from(change_m > 0.0)] * rise_m.max(0.0))
        };
        &change_m.zip(&self.rise_m, room) * &self.freedom
    }
}

impl Hills {
    /// Adds to `ground` those that join on `cells_m`. The wider ones are on it already, and are lifted off
    /// while `settle` changes the land around them.
    pub fn join(&self, ground: &mut Patch, cells_m: Range<f32>, settle: impl FnOnce(&mut Patch)) {
        match self.rise_on(&ground.footprint, cells_m.end) {
            Some(joined_m) => {
                ground.heights_m.update(&joined_m, |height_m, rise_m| height_m - rise_m);
                let unsettled_m = ground.heights_m.clone();
                settle(ground);
                // What lies under a hill is its detail, and no lake's bed or coastal plain.
                let detail_m = (&unsettled_m - &ground.heights_m).zip(&joined_m, |detail_m, rise_m| {
                    detail_m.min(ROOM[1] * rise_m.max(0.0)).max(-ROOM[0] * rise_m.max(0.0))
                });
                ground.heights_m = &ground.heights_m + &detail_m;
            }
            None => settle(ground),
        }
        if let Some(rise_m) = self.rise_on(&ground.footprint, cells_m.start) {
            ground.heights_m.update(&rise_m, |height_m, rise_m| height_m + rise_m);
        }
    }

    /// Takes the islands out of `lakes`, which is how much of each sample of `footprint` is lake.
    pub fn drain(&self, lakes: &mut Field, footprint: &Footprint) {
        self.reliefs.iter().for_each(|relief| relief.drain(lakes, footprint));
        let hills = self.hills.iter().filter(|hill| hill.is_island).cloned().collect();
        let islands = Self { hills, reliefs: Vec::new() };
        if let Some(rise_m) = islands.rise_on(footprint, 0.0) {
            lakes.update(&rise_m, |lake, rise_m| lake * smoothstep(SHORE_M, 0.0, rise_m));
        }
    }

    /// Where those that have joined on the cells of `footprint` stand, if any is on it.
    pub(crate) fn cover(&self, footprint: &Footprint) -> Option<HillCover> {
        let cell_m = footprint.cell_m();
        let rise_m = self.rise_on(footprint, cell_m)?;
        let [held_m, free_m] = CREST_CELLS.map(|cells| cells * cell_m);
        let mut freedom = Field::filled(footprint.size, 1.0);
        for hill in self.hills.iter().filter(|hill| hill.joining_cell_m() >= cell_m && hill.keeps_its_top()) {
            for (at, Bearing { distance_m, .. }) in hill.crest.bearings(footprint, free_m) {
                freedom[at] = freedom[at].min(smoothstep(held_m, free_m, distance_m));
            }
        }
        Some(HillCover { rise_m, freedom })
    }

    /// The rise of all that have joined on cells of `cell_m`, if any is on `footprint`.
    fn rise_on(&self, footprint: &Footprint, cell_m: f32) -> Option<Field> {
        let joined = self.hills.iter().filter(|hill| hill.joining_cell_m() >= cell_m);
        let mut rises = joined.filter_map(|hill| Some((hill.is_set, hill.rise_on(footprint)?))).peekable();
        rises.peek()?;
        let [mut stacked_m, mut set_m] = [(); 2].map(|()| Field::filled(footprint.size, 0.0));
        for (is_set, ([west, north], rise_m)) in rises {
            for (cell, &rise_m) in rise_m
                .cells()
                .iter()
                .enumerate()
                .map(|(cell, it)| ((cell % rise_m.columns(), cell / rise_m.columns()), it))
            {
                let at = (west + cell.0, north + cell.1);
                if is_set {
                    set_m[at] = set_m[at].max(rise_m).max(0.0) + set_m[at].min(rise_m).min(0.0);
                } else {
                    stacked_m[at] += rise_m;
                }
            }
        }
        Some(&stacked_m + &set_m)
    }
}
