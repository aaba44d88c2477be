//! What is wrong with a terrain, in plain words, and where.

use super::reason::NEIGHBOURHOOD_CELLS;
use super::{Aspect, Flaw, Norms, Reason, Shape, log_ratio, texture};
use crate::{Class, Field, Grid};

/// A flaw is named when its measure is this far from real ground's median, with 1 at the bound.
const NOTABLE: f32 = 1.0;
/// The same for land that is unconvincing, which is owed an explanation.
const SUSPECT: f32 = 0.6;
/// Less of a map than this is not worth pointing at, and more is the map as a whole.
const PLACE_SHARES: std::ops::Range<f32> = 0.02..0.6;
const MOST_REASONS: usize = 3;
/// A flaw on this share of the land has no place to point at.
const EVERYWHERE: f32 = 0.9;

impl Shape {
    /// The chief ways in which it is unlike real ground of `class`, whose `norms` these are, worst first.
    /// Land that is not `convincing` always gets a reason, and so does land with places that look `artificial`.
    pub fn reasons(
        &self,
        norms: &Norms,
        class: Class,
        convincing: bool,
        artificial: Option<Grid<bool>>,
    ) -> Vec<Reason> {
        let mut deviations =
            Aspect::ALL.map(|aspect| (aspect, norms.deviation(&self.measures, aspect as usize)));
        deviations.sort_by(|a, b| b.1.abs().total_cmp(&a.1.abs()));
        // Steps upset every other measure, so they are the cause to name first.
        deviations.sort_by_key(|&(aspect, _)| aspect != Aspect::Terracing);
        let real = ["real coasts", "real lowland", "real mountains"][class as usize];
        let mut reasons: Vec<_> = deviations
            .into_iter()
            .filter(|(_, deviation)| deviation.abs() > if convincing { NOTABLE } else { SUSPECT })
            .filter_map(|(aspect, deviation)| self.reason(aspect, deviation > 0.0, norms, real))
            .collect();
        let share = artificial.as_ref().map_or(0.0, share_of);
        if PLACE_SHARES.contains(&share) {
            let words = format!("{:.0}% of the map looks artificial", 100.0 * share);
            reasons
                .insert(reasons.len().min(1), Reason { flaw: Flaw::Artificial, words, places: artificial });
        } else if reasons.is_empty() && !convincing {
            reasons
                .push(Flaw::Artificial.everywhere(format!("its slopes and bends are not those of {real}")));
        }
        reasons.truncate(MOST_REASONS);
        reasons
    }

    /// None where an aspect strays in a direction that is no fault, as in draining unusually well.
    fn reason(&self, aspect: Aspect, is_high: bool, norms: &Norms, real: &str) -> Option<Reason> {
        let (surface, bands) = (&self.surface, &self.surface.bands);
        let local = |band: usize| surface.local_strength(&bands[band], NEIGHBOURHOOD_CELLS);
        let [low, median, high] = norms.0[aspect as usize];
        let roughness = || local(0).zip(&local(2), log_ratio);
        let (flaw, words, places) = match (aspect, is_high) {
            (Aspect::Undrained, true) => {
                let words =
                    format!("{:.0}% of the land does not drain", (100.0 * self.hollows.share).max(1.0));
                (Flaw::Undrained, words, Some(self.hollows.flooded.clone()))
            }
            (Aspect::Carving, false) => (
                Flaw::Uncarved,
                format!("its valleys join up less than in {real}"),
                Some(self.hollows.flooded.clone()),
            ),
            (Aspect::Roughness, false) => {
                let places = roughness().map(|roughness| roughness < (low + median) / 2.0);
                (Flaw::Smooth, format!("smoother than {real}"), Some(places))
            }
            (Aspect::Roughness, true) => {
                let places = roughness().map(|roughness| roughness > (median + high) / 2.0);
                (Flaw::Rough, format!("rougher than {real}"), Some(places))
            }
            (Aspect::Variety, false) => (Flaw::Uniform, format!("more alike all over than {real}"), None),
            (Aspect::Variety, true) => {
                let bare = 0.3 * surface.strength(&bands[1]);
                (
                    Flaw::Patchy,
                    format!("barer in places than {real}"),
                    Some(local(1).map(|strength| strength < bare)),
                )
            }
            (Aspect::Creasing, true) => {
                let places =
                    spread(&texture::evened(surface, 0).map(|bend| f32::from(bend.abs() > 3.5)), 0.1);
                (Flaw::Creased, format!("has sharper creases or spikes than {real}"), Some(places))
            }
            (Aspect::Terracing, true) => (
                Flaw::Terraced,
                "has level steps, as an 8-bit file does".into(),
                Some(spread(&surface.treads.map(f32::from), 0.4)),
            ),
            _ => return None,
        };
        let on_land =
            places.map(|places| places.zip(&surface.land, |is_flawed, land| is_flawed && land > 0.0));
        let most = EVERYWHERE * surface.land.mean();
        let is_somewhere = |places: &Grid<bool>| places.cells().contains(&true) && share_of(places) < most;
        Some(Reason { flaw, words, places: on_land.filter(is_somewhere) })
    }
}

fn share_of(places: &Grid<bool>) -> f32 {
    places.map(f32::from).mean()
}

/// The samples around which over `least_share` of the `marks` are set.
fn spread(marks: &Field, least_share: f32) -> Grid<bool> {
    marks.blurred(1.0).map(|share| share > least_share)
}
