//! The lesser crests that branch from a hill's own. Its valleys are where the flanks of two meet.
//!
//! Lengths are in radii of the hill, and a *descent* runs from 0 on its crest to 1 at its foot.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::Vec2;

use super::Spine;
use crate::{Field, Footprint, Seed, gap, lerp, share_along};

/// How many leave a summit, and how far to either side of a ridge's own heading the two at each of its ends do.
const SUMMIT_SPURS: usize = 6;
const END_ANGLE: f32 = 0.5;
/// The most that one leans from that heading, and that each of its links then turns.
const LEAN: f32 = 0.5;
const TURN: f32 = 0.5;
const LINK_LENGTH: [f32; 2] = [0.24, 0.42];
/// The descent along one radius of a long spur, of the short ones between those, of a branch, and of any flank.
const LONG_FALL: [f32; 2] = [0.8, 1.15];
const SHORT_FALL: [f32; 2] = [1.05, 2.0];
const BRANCH_FALL: [f32; 2] = [1.2, 1.8];
const FLANK_FALL: f32 = 2.7;
/// Soil rounds each over about this width, so spurs are broad and the valleys between them narrow.
const ROUNDING: f32 = 0.06;
/// Each link falls this many times as fast as its spur, which gives it shoulders.
const SHOULDERS: [f32; 2] = [0.7, 1.3];
const BRANCH_ANGLE: [f32; 2] = [0.7, 1.2];
/// The descent of a saddle.
const SADDLES: [f32; 2] = [0.02, 0.26];
/// No spur is felt further from its root.
const REACH: f32 = 1.0 / (LONG_FALL[0] * SHOULDERS[0]) + ROUNDING;

/// Those of one hill. They are grown anew for each place, since a long ridge has too many to keep.
pub(super) struct Spurs<'a> {
    pub(super) crest: &'a Spine,
    pub(super) radius_m: f32,
    /// Whether the crest dips between the roots of its spurs.
    pub(super) has_saddles: bool,
}

/// A straight piece of a spur.
struct Link {
    ends_m: [Vec2; 2],
    descents: [f32; 2],
}

/// Where a spur has got to.
#[derive(Clone, Copy)]
struct Tip {
    position_m: Vec2,
    heading: Vec2,
    descent: f32,
}

impl Spurs<'_> {
    /// The descent of the highest flank at each sample of `footprint`.
    pub(super) fn descents(&self, footprint: &Footprint) -> Field {
        let mut descents = Field::filled(footprint.size, 1.0);
        for link in self.links_near(footprint.corners_m().map(|corner_m| corner_m.as_vec2())) {
            let reach_m = self.radius_m * ((1.0 - link.descents[0]) / FLANK_FALL + ROUNDING);
            for (at, way_m, along) in footprint.samples_near(link.ends_m, reach_m) {
                descents[at] = descents[at].min(self.beside(&link, way_m, along));
            }
        }
        descents
    }

    /// The same at one place.
    pub(super) fn descent_at(&self, position_m: Vec2) -> f32 {
        let descent = |link: Link| {
            let [from_m, to_m] = link.ends_m;
            let along = share_along(from_m, to_m, position_m);
            self.beside(&link, from_m.lerp(to_m, along) - position_m, along)
        };
        self.links_near([position_m; 2]).into_iter().map(descent).fold(1.0, f32::min)
    }

    fn beside(&self, link: &Link, way_m: Vec2, along: f32) -> f32 {
        let aside = ((way_m / self.radius_m).length_squared() + ROUNDING * ROUNDING).sqrt() - ROUNDING;
        lerp(link.descents[0], link.descents[1], along) + FLANK_FALL * aside
    }

    /// Those of the crest itself and of its spurs that may be felt between two corners.
    fn links_near(&self, corners_m: [Vec2; 2]) -> Vec<Link> {
        let points = &self.crest.points;
        let (last, [east, south]) = (points.len() - 1, points[0].0.round().to_array());
        let seed = Seed::new(east as i64 as u64).nth(south as i64 as u64);
        let mut links = Vec::new();
        for (index, &(position_m, _)) in points.iter().enumerate() {
            let [before_m, after_m] = [index.saturating_sub(1), (index + 1).min(last)].map(|at| points[at].0);
            if gap(corners_m, [position_m.min(after_m), position_m.max(after_m)]) > REACH * self.radius_m {
                continue;
            }
            let seed = seed.nth(index as u64);
            let saddle = if self.has_saddles { between(SADDLES, seed.named("saddle")) } else { 0.0 };
            links.extend([position_m, after_m].map(|root_m| Link {
                ends_m: [root_m, position_m.midpoint(after_m)],
                descents: [0.0, saddle],
            }));
            let ahead = (after_m - before_m).normalize_or(Vec2::from_angle(TAU * seed.uniform()));
            for (count, angle) in root_angles(index, last).into_iter().enumerate() {
                let seed = seed.nth(count as u64);
                let heading = Vec2::from_angle(angle + between([-LEAN, LEAN], seed.nth(0))).rotate(ahead);
                let falls = if (index + count) % 2 == 0 { LONG_FALL } else { SHORT_FALL };
                self.grow(Tip { position_m, heading, descent: 0.0 }, falls, seed.nth(1), &mut links);
            }
        }
        links
    }

    /// Adds a spur that zigzags down from `tip`. One that starts on the crest branches on the outside of each bend.
    fn grow(&self, mut tip: Tip, falls: [f32; 2], seed: Seed, links: &mut Vec<Link>) {
        let (has_branches, fall) = (tip.descent == 0.0, between(falls, seed));
        let mut side = if seed.named("side").uniform() < 0.5 { -1.0 } else { 1.0 };
        for seed in (0..).map(|link| seed.nth(link)) {
            let turned = |angles, seed| Vec2::from_angle(side * between(angles, seed)).rotate(tip.heading);
            let fall = fall * between(SHOULDERS, seed.nth(0));
            let descent = (tip.descent + fall * between(LINK_LENGTH, seed.nth(1))).min(1.0);
            let length_m = self.radius_m * (descent - tip.descent) / fall;
            let position_m = tip.position_m + length_m * turned([0.0, TURN], seed.nth(2));
            links.push(Link { ends_m: [tip.position_m, position_m], descents: [tip.descent, descent] });
            if descent == 1.0 {
                return;
            }
            if has_branches {
                let heading = turned(BRANCH_ANGLE, seed.nth(3));
                self.grow(Tip { position_m, heading, descent }, BRANCH_FALL, seed.nth(4), links);
            }
            (tip.position_m, tip.descent, side) = (position_m, descent, -side);
        }
    }
}

/// The ways that spurs leave point `index` of a crest, against the way that it runs.
fn root_angles(index: usize, last: usize) -> Vec<f32> {
    match (index == 0, index == last) {
        (true, true) => (0..SUMMIT_SPURS).map(|spur| TAU * spur as f32 / SUMMIT_SPURS as f32).collect(),
        (true, false) => vec![FRAC_PI_2, -FRAC_PI_2, PI - END_ANGLE, PI + END_ANGLE],
        (false, true) => vec![FRAC_PI_2, -FRAC_PI_2, -END_ANGLE, END_ANGLE],
        (false, false) => vec![FRAC_PI_2, -FRAC_PI_2],
    }
}

fn between([least, most]: [f32; 2], seed: Seed) -> f32 {
    lerp(least, most, seed.uniform())
}
