//! What the user says about the cover of a map: its climates, its own layers, and what is brushed on.

use std::sync::Arc;

use ridgeline_terrain::{Field, Footprint, Patch, Zone, smoothstep};
use serde::{Deserialize, Serialize};

use crate::{Climate, Material, Palette};

/// The [`Material`]s and the user's own layers together.
pub const MOST_LAYERS: usize = 16;
/// The ground beside a road, in sRGB.
const VERGE: [u8; 3] = [114, 108, 95];

/// All that covers a map, besides the lie of its land. Positions are from the map's north-west corner.
#[derive(Clone, Debug, PartialEq)]
pub struct Painting {
    /// That of the whole map.
    pub climate: Climate,
    /// Its colours and bands.
    pub palette: Palette,
    /// The parts that have another, each on those before it.
    pub climates: Vec<(Zone, Climate)>,
    /// Where no woods grow by themselves.
    pub clearings: Vec<Zone>,
    /// The user's own, which come after the [`Material`]s.
    pub layers: Vec<Layer>,
    /// What landforms are made of. Erased paint goes back to these.
    pub natural_coats: Vec<Coat>,
    /// What is brushed on, each on those before it.
    pub coats: Vec<Coat>,
}

/// A kind of ground that the user has added.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a layer with a name and a colour")]
pub struct Layer {
    /// What its file is called.
    pub name: Arc<str>,
    /// In sRGB.
    pub colour: [u8; 3],
    /// Where it lies by itself. Without one, only where it is painted.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rule: Option<Rule>,
}

impl Layer {
    /// Those of the materials and then of `own` layers, in the order of their weights.
    pub fn names(own: &[Self]) -> impl Iterator<Item = &str> {
        Material::ALL.iter().map(|material| material.name()).chain(own.iter().map(|layer| &*layer.name))
    }
}

/// The least and the most of each thing that a place may have.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rule {
    /// Its height.
    pub heights_m: [f32; 2],
    /// From 0 on the level to 90.
    pub slopes_deg: [f32; 2],
    /// From 0 on dry slopes to 1 in gullies and beside rivers.
    pub wetness: [f32; 2],
}

impl Default for Rule {
    /// Everywhere.
    fn default() -> Self {
        Self { heights_m: [-20_000.0, 20_000.0], slopes_deg: [0.0, 90.0], wetness: [0.0, 1.0] }
    }
}

impl Rule {
    /// How much of a place it covers, on a map with this relief.
    pub(crate) fn share(&self, [height_m, slope_deg, wetness]: [f32; 3], relief_m: f32) -> f32 {
        let within = |value: f32, [least, most]: [f32; 2], [floor, ceiling]: [f32; 2], soft: f32| {
            let over = if least > floor { smoothstep(-soft, soft, value - least) } else { 1.0 };
            over * if most < ceiling { smoothstep(-soft, soft, most - value) } else { 1.0 }
        };
        let all = Self::default();
        within(height_m, self.heights_m, all.heights_m, 0.01 * relief_m)
            * within(slope_deg, self.slopes_deg, all.slopes_deg, 2.5)
            * within(wetness, self.wetness, all.wetness, 0.08)
    }
}

/// One layer over a part of the map.
#[derive(Clone, Debug, PartialEq)]
pub struct Coat {
    /// Where it lies.
    pub zone: Zone,
    /// Its place among [all the layers](Painting::names). With none, it brings back the automatic ones.
    pub layer: Option<usize>,
    /// From 0 to 1.
    pub strength: f32,
    /// It keeps to the ground under this height.
    pub under_m: Option<f32>,
}

/// The coats on one patch. With the automatic share, they sum to 1.
pub struct Coats {
    /// How much of each sample is left to the rules.
    pub automatic: Field,
    /// Each layer that is painted there, and how much of each sample it covers.
    pub painted: Vec<(usize, Field)>,
}

impl From<Climate> for Painting {
    fn from(climate: Climate) -> Self {
        Self {
            climate,
            palette: climate.palette(),
            climates: Vec::new(),
            clearings: Vec::new(),
            layers: Vec::new(),
            natural_coats: Vec::new(),
            coats: Vec::new(),
        }
    }
}

impl Default for Painting {
    fn default() -> Self {
        Climate::default().into()
    }
}

impl Painting {
    /// Those of all its layers, in the order of their weights.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        Layer::names(&self.layers)
    }

    /// The usual colour of one of those, in sRGB.
    pub fn colour(&self, layer: usize) -> [u8; 3] {
        let Palette { meadow, forest, sand, strata, .. } = self.palette;
        let own = || self.layers[layer - Material::ALL.len()].colour;
        [meadow, forest, sand, strata, [228, 232, 238], VERGE].get(layer).copied().unwrap_or_else(own)
    }

    /// How much of each sample of `footprint` has each of [`Climate::ALL`], where it has not the map's own.
    pub fn climates_on(&self, footprint: &Footprint) -> Vec<(Climate, Field)> {
        let mut all = Vec::new();
        for (zone, climate) in &self.climates {
            if let Some((corner, shares)) = zone.shares(footprint, 0.0) {
                lay(&mut all, Some(*climate), footprint, corner, &shares);
            }
        }
        all
    }

    /// How much of each sample of `footprint` is in a clearing, if any is.
    pub(crate) fn clearings_on(&self, footprint: &Footprint) -> Option<Field> {
        let mut all = None;
        for (corner, shares) in
            self.clearings.iter().filter_map(|zone| zone.shares(footprint, 2.0 * footprint.cell_m()))
        {
            all.get_or_insert_with(|| Field::filled(footprint.size, 0.0)).update_part(
                corner,
                &shares,
                f32::max,
            );
        }
        all
    }

    /// The natural coats on `ground` and then the brushed ones, where it has any.
    pub fn coats_on(&self, ground: &Patch) -> Vec<Coats> {
        [&self.natural_coats, &self.coats].into_iter().filter_map(|coats| Coats::on(coats, ground)).collect()
    }
}

impl Coats {
    fn on(coats: &[Coat], Patch { footprint, heights_m }: &Patch) -> Option<Self> {
        let mut painted = Vec::new();
        for Coat { zone, layer, strength, under_m } in coats {
            let Some((corner, shares)) = zone.shares(footprint, footprint.cell_m()) else { continue };
            let mut shares = shares.map(|share| strength * share);
            if let Some(under_m) = under_m {
                shares.update(&heights_m.cropped(corner, shares.size()), |share, height_m| {
                    share * smoothstep(1.0, -1.0, height_m - under_m)
                });
            }
            lay(&mut painted, *layer, footprint, corner, &shares);
        }
        let mut automatic = painted.first()?.1.map(|_| 1.0);
        painted
            .iter()
            .for_each(|(_, shares)| automatic.update(shares, |left, share| (left - share).max(0.0)));
        Some(Self { automatic, painted })
    }
}

/// Lays `shares` of `new` over `all`, from `corner`. With nothing new, that much of them is taken off.
fn lay<T: PartialEq + Copy>(
    all: &mut Vec<(T, Field)>,
    new: Option<T>,
    footprint: &Footprint,
    corner: [usize; 2],
    shares: &Field,
) {
    if let Some(new) = new.filter(|&new| all.iter().all(|(known, _)| *known != new)) {
        all.push((new, Field::filled(footprint.size, 0.0)));
    }
    for (known, field) in all {
        let wanted = f32::from(Some(*known) == new);
        field.update_part(corner, shares, |was, share| was + (wanted - was) * share);
    }
}
